"""Class lists as schools' systems export them."""

import csv
import io
import random

import pytest

from lanarcade.lessons.roster_file import read_roster
from lanarcade.lessons.students import matching
from lanarcade.reports.school_systems import system_of

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Adeyemi, Tola",8801,00412345,tadey,ECON 1,9,90
"Brandt, Kai",8802,00412346,kbran,ECON 1,8,80
"Student, Test",8899,,4f1c9e0a7b,ECON 1,,"""
TEAMS = """1. Summary
Meeting title\tEcon 1
Start time\t9/1/26, 9:00:00 AM

2. Participants
Name\tFirst Join\tIn-Meeting Duration\tEmail\tParticipant ID (UPN)\tRole
Ida Moss\t9/1/26, 9:00:00 AM\t50m\ti@s.example\ti@s.example\tOrganizer
Tola Adeyemi\t9/1/26, 9:00:00 AM\t50m\tt@s.example\tt@s.example\tAttendee
Kai Brandt\t9/1/26, 9:00:00 AM\t50m\tk@s.example\tk@s.example\tPresenter

3. In-Meeting Activities
Name\tJoin Time\tDuration\tEmail\tRole
Tola Adeyemi\t9/1/26, 9:00:00 AM\t50m\tt@s.example\tAttendee"""
BY_EMAIL = "Tola Adeyemi t@s.example|Kai Brandt k@s.example"
BY_ID = "Tola Adeyemi 4711|Kai Brandt 4712"
# Each has its text, its students, and the system that it is from.
EXPORTS = {
    "canvas": (CANVAS, "Adeyemi, Tola 00412345|Brandt, Kai 00412346", "canvas"),
    "canvas in German": (
        "Student;ID;Section;Essay (5)\n  Mögliche Punkte;;;10,00\nAdeyemi, Tola;81;E1;9,5\nBrandt, Kai;82;E1;8,0",
        "Adeyemi, Tola 81|Brandt, Kai 82",
        "canvas",
    ),
    "canvas with names apart": (
        "LastName,FirstName,ID,SIS Login ID,Section\nPoints Possible,,,,\nAdeyemi,Tola,4711,t,E\nBrandt,Kai,4712,k,E\n"
        "Student,Test,4799,4f1c,E",
        BY_ID,
        "canvas",
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Essay\nDate,,,Sep 1\nPoints,,,100\nClass average,,,79\n"
        "Adeyemi,Tola,t@s.example,88\nBrandt,Kai,k@s.example,70",
        BY_EMAIL,
        None,
    ),
    "classroom in French": (
        "Nom,Prénom,Adresse e-mail,Essai\nÉchéance,,,1 sept.\nAdeyemi,Tola,t@s.example,88\nBrandt,Kai,k@s.example,70",
        BY_EMAIL,
        None,
    ),
    "teams": (TEAMS.encode("utf-16"), BY_EMAIL, None),
    "zoom": (
        "Name (Original Name),User Email,Duration (Minutes),Guest\nTola Adeyemi,t@s.example,9,No\n"
        "Kai Brandt,k@s.example,50,No\nTola Adeyemi,t@s.example,40,No",
        BY_EMAIL,
        None,
    ),
    "moodle": (
        '"First name","Last name","ID number",Institution,Department,"Email address","Course total"\n'
        "Tola,Adeyemi,,,,t@s.example,-\nKai,Brandt,,,,k@s.example,-",
        BY_EMAIL,
        "moodle",
    ),
    "moodle in German": (
        "Vorname,Nachname,E-Mail-Adresse,Gruppen\nTola,Adeyemi,t@s.example,\nKai,Brandt,k@s.example,",
        BY_EMAIL,
        "moodle",
    ),
    "moodle in Spanish": (
        'Nombre,Apellido(s),"Número de ID","Dirección de correo"\nTola,Adeyemi,4711,\nKai,Brandt,4712,',
        BY_ID,
        "moodle",
    ),
    "namesakes": (
        '"First name","Last name","Email address",Groups\nYu,Chen,y1@s.example,\nYu,Chen,y2@s.example,',
        "Yu Chen y1@s.example|Yu Chen y2@s.example",
        "moodle",
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
        "#20412345,#tadey,Adeyemi,Tola,t@s.example,#\n#20412346,#kbran,Brandt,Kai,k@s.example,#",
        "Tola Adeyemi 20412345 t@s.example|Kai Brandt 20412346 k@s.example",
        "brightspace",
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Total [Total Pts: 9] |12"\n'
        "Adeyemi\tTola\ttadey\t\t2026-09-01\t8\nBrandt\tKai\tkbran\t\t\t7\nMoss_PreviewUser\tIda\tim_previewuser\t\t\t",
        "Tola Adeyemi tadey|Kai Brandt kbran",
        "blackboard",
    ),
    "German": ("Matrikelnummer;Name;Vorname\n4711;Adeyemi;Tola\n4712;Brandt;Kai", BY_ID, None),
    "siblings": ("Name;Vorname;Klasse\nBrandt;Kai;7b\nBrandt;Mia;7b", "Kai Brandt|Mia Brandt", None),
    "a parent's address": (
        "Name,Email\nKai Brandt,b@home.example\nMia Brandt,b@home.example",
        "Kai Brandt|Mia Brandt",
        None,
    ),
    "Dutch": ("Roepnaam;Tussenvoegsel;Achternaam\nJan;de;Vries\nEva;;Bos", "Jan de Vries|Eva Bos", None),
    "Turkish": ("Öğrenci No;Adı;Soyadı\n4711;Tola;Adeyemi\n4712;Kai;Brandt", BY_ID, None),
    "Vietnamese": ("STT,Họ,Tên,MSSV\n1,Đặng,Minh,4711\n2,Lê,An,4712", "Đặng Minh 4711|Lê An 4712", None),
    "Chinese": ("序号,学号,姓名,性别\n1,4711,王芳,女\n2,4712,李伟,男", "王芳 4711|李伟 4712", None),
    "Russian": ("№;Фамилия;Имя\n1;Иванова;Мария\n2;Петров;Сергей", "Иванова Мария|Петров Сергей", None),
    "an unknown language": ("Jina;Ukoo;Barua\nTola;Adeyemi;t@s.example\nKai;Brandt;k@s.example", BY_EMAIL, None),
    "pages and a footer": (
        "Students,,\nTeacher:,Ida Moss,\nName,ID,Form\nTola Adeyemi,4711,7B\nName,ID,Form\nKai Brandt,4712,7B\n"
        "Total,2,\nPrinted by the office,,",
        BY_ID,
        None,
    ),
    "an e-mail's recipients": ("Tola Adeyemi <t@s.example>; Kai Brandt <k@s.example>", BY_EMAIL, None),
    "commas in one column": ("Name\nAdeyemi, Tola\nBrandt, Kai", "Adeyemi, Tola|Brandt, Kai", None),
    "names that are headings": ("Ho,Mark\nLast,Sid", "Ho Mark|Last Sid", None),
    "roles and no headings": ("Ann Lee,Student\nBo Ray,Student\nCy Li,Student", "Ann Lee|Bo Ray|Cy Li", None),
    "groups": ("Group A\nAnn Lee\nBo Ray\nGroup B\nCy Li", "Ann Lee|Bo Ray|Cy Li", None),
    "a course's number": ("Econ 101\nAnn Lee 20260001\nBo Ray 20260002", "Ann Lee 20260001|Bo Ray 20260002", None),
    "a newcomer": (
        "Name,ID,Email,Form\nAnn Lee,,,7B\nBo Ray,102,b@s.example,7B\nCy Li,103,c@s.example,7B",
        "Ann Lee|Bo Ray 102 b@s.example|Cy Li 103 c@s.example",
        None,
    ),
    "marks and no headings": ("Ann Lee,88\nBo Ray,70", "Ann Lee|Bo Ray", None),
}


@pytest.mark.parametrize(("source", "expected", "system"), EXPORTS.values(), ids=EXPORTS)
def test_an_export_gives_its_students_and_nobody_else(source, expected, system):
    reading = read_roster(source)
    assert "|".join(" ".join(filter(None, (s.name, s.student_id, s.email))) for s in reading.students) == expected
    assert system_of(reading.students) == system


def test_what_identifies_a_student_is_kept_and_their_marks_are_not():
    assert dict(read_roster(CANVAS).students[0].cells) == {
        "Student": "Adeyemi, Tola",
        "ID": "8801",
        "SIS User ID": "00412345",
        "SIS Login ID": "tadey",
        "Section": "ECON 1",
    }


def test_names_match_as_they_are_typed_on_any_keyboard():
    students = read_roster("Name,ID\nŁukasz Wójcik,1001\nĐặng Minh,1003".encode()).students
    assert [matching(typed, students) for typed in ("Lukasz Wojcik", "Dang Minh")] == [[one] for one in students]


@pytest.mark.parametrize("seed", range(150))
def test_each_row_and_column_is_used_for_what_it_is_or_shown_as_not_used(seed):
    rng = random.Random(seed)
    words = rng.choice(
        [("First name", "Surname", "Student ID", "Email"), ("Vorname", "Name", "Matrikelnummer", "E-Mail")]
    )
    given, family, number, email = words
    headings = [given, family, *rng.sample([number, email], rng.randint(1, 2))]
    extras = rng.sample(["Essay", "Form", "Born", "House"], rng.randint(0, 4))
    headings = rng.sample(headings + extras, len(headings + extras))
    # So few names make namesakes and siblings.
    people = [
        {given: rng.choice(["Yu", "Kai", "Mark"]), family: rng.choice(["Chen", "de Vries", "Ho"])}
        | {number: f"00{400 + n}", email: f"p{n}@s.example"}
        | {
            "Essay": f"{rng.randrange(99)}",
            "Form": "7B",
            "Born": f"2012-01-{n + 10}",
            "House": rng.choice(["Oak", "Elm"]),
        }
        for n in range(rng.randint(4, 12))
    ]
    rows = [[person[heading] for heading in headings] for person in people]
    strays = [[], ["Total"], ["Page 2 of 3"], ["Printed by the office"], ["Group B"], headings]
    for stray in rng.sample(strays, rng.randint(0, 3)):
        rows.insert(rng.randint(0, len(rows)), stray)
    rows = [*rng.sample([["Class list"], ["Teacher:", "Ida Moss"], []], rng.randint(0, 3)), headings, *rows]
    csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(rows)

    reading = read_roster(text.getvalue())
    assert [(one.name, one.student_id, one.email) for one in reading.students] == [
        (f"{one[given]} {one[family]}", one[number] * (number in headings), one[email] * (email in headings))
        for one in people
    ]
    assert [line.number for line in reading.lines] == [number for number, row in enumerate(rows, 1) if row]
    assert sum(not line.why_not for line in reading.lines) == len(people)
    assert all(f'("{extra}")' in reading.notes[-1] for extra in extras)
    assert {heading for heading, _ in reading.students[0].cells} == {*headings} - {*extras}


@pytest.mark.parametrize("title", ["Class list", "Mrs Fox's class"])
def test_a_title_directly_above_the_names_is_no_student(title):
    assert [one.name for one in read_roster(f"{title}\nAnn Lee\nBo Kim").students] == ["Ann Lee", "Bo Kim"]


@pytest.mark.parametrize("text", ["Mwanafunzi\nAnn Lee\nBo Kim", "Enw;Grŵp\nAnn Lee;Coch\nBo Kim;Coch\nCy Ray;Coch"])
def test_a_first_row_that_may_be_an_unknown_heading_is_pointed_out(text):
    assert "If row 1 holds them" in " ".join(read_roster(text).notes)
