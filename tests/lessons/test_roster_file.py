import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade.lessons.roster_file import Choices, read_roster
from lanarcade.lessons.students import Student, matching
from lanarcade.sheets.text import Unreadable

NAMES = [("Ann Lee", ""), ("José Núñez", ""), ("王芳", "")]
WITH_IDS = [("Ann Lee", "007"), ("José Núñez", "s1234"), ("王芳", "20260001")]


def students(source, choices=None):
    return [(one.name, one.student_id) for one in read_roster(source, choices).students]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nJosé Núñez\n王芳",
        "\n  Ann  Lee \r\n\r\nJosé Núñez\r\n\r\n王芳\r\n",
        "Name\nAnn Lee\nJosé Núñez\n王芳",
        "Econ 101, spring\nAnn Lee\nJosé Núñez\n王芳",
        "My tutor group\n\nAnn Lee\nJosé Núñez\n王芳",
        "1. Ann Lee\n2. José Núñez\n3) 王芳",
        "Ann Lee, José Núñez, 王芳",
        "Ann Lee <ann@school.example>\nJosé Núñez <j@school.example>\n王芳",
        "No.\tName\tClass\n1\tAnn Lee\t7B\n2\tJosé Núñez\t7B\n3\t王芳\t7B",
        "First name,Last name\nAnn,Lee\nJosé,Núñez\n王芳,",
        "Ann Lee\nJosé Núñez\nann lee\n王芳",
    ],
)
def test_names_as_people_paste_them(text):
    assert students(text) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "007,Ann Lee\ns1234,José Núñez\n20260001,王芳",
        "Ann Lee\t007\nJosé Núñez\ts1234\n王芳\t20260001",
        "Ann Lee (007)\nJosé Núñez (s1234)\n王芳 20260001",
        "Econ 101;;\n;;\nMatrikel;Vorname;Nachname\n007;Ann;Lee\ns1234;José;Núñez\n20260001;王芳;",
        "Class list\nStudent,ID,SIS User ID,Email\nAnn Lee,51,007,a@b.example\nJosé Núñez,52,s1234,\n王芳,53,20260001,",
        'id,name\n007,"Ann\nLee"\ns1234,José Núñez\n20260001.0,王芳',
        "student_id,name\n007,Ann Lee\n007,Ann Lee\ns1234,José Núñez\n20260001,王芳",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_and_ids_as_people_save_them(text, encoding):
    assert students(text.encode(encoding)) == WITH_IDS


def test_an_old_encoding_is_read_and_named():
    names = ["Иванова Мария", "Петров Сергей", "Смирнова Ольга", "Кузнецов Дмитрий"]
    reading = read_roster("\r\n".join(f"{name};{100 + at}" for at, name in enumerate(names)).encode("cp1251"))
    assert [one.name for one in reading.students] == names and "1251" in reading.notes[0]


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Register"], [], ["Student ID", "Name"], [7, "Ann Lee"]):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.save(file)
    assert students(file.getvalue()) == WITH_IDS[:1]


def test_each_students_own_address_is_kept():
    text = "Name,Tutor,Email\nAnn Lee,t@s.example,<a@s.example>\nBo Ray,t@s.example,b@s.example\nCy Young,t@s.example,"
    assert [one.email for one in read_roster(text).students] == ["a@s.example", "b@s.example", ""]


def test_whatever_is_left_out_is_said():
    reading = read_roster("Econ\nName,Form\nAnn Lee,7B\n,7C\nann lee,")
    assert [line.why_not for line in reading.lines] == [
        "It is above the first student.",
        "It holds the headings.",
        "",
        "It has no name.",
        "It has the same name as row 3.",
    ]
    assert reading.notes[0].startswith("Rows 3 and 5 are both")
    assert reading.notes[1] == 'Columns that were not used: 2 ("Form").'


def test_the_teacher_has_the_last_word_on_each_row():
    text = "Ann Lee\nTest Student\nAnn Lee\nBo Ray"
    assert students(text) == [("Ann Lee", ""), ("Bo Ray", "")]
    assert [name for name, _ in students(text, Choices(left_out={4}, kept={2, 3}))] == text.split("\n")[:3]


def test_she_can_choose_the_encoding_the_first_row_and_the_sheet():
    assert students("Işıl Yıldız".encode("cp1254"), Choices(encoding="cp1254")) == [("Işıl Yıldız", "")]
    assert students("Jina\nAnn Lee", Choices(first_row=2)) == [("Ann Lee", "")]
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Autumn term"])
    for sheet, name in (("7B", "Ann Lee"), ("7C", "Bo Ray")):
        for row in (["Name"], [name]):
            (book[sheet] if sheet in book else book.create_sheet(sheet)).append(row)
    book.save(file)
    assert students(file.getvalue()) == [("Ann Lee", "")]
    assert students(file.getvalue(), Choices(sheet="7C")) == [("Bo Ray", "")]
    assert 'The sheet "7C" was not used.' in read_roster(file.getvalue()).notes
    with pytest.raises(Unreadable, match=r'no sheet "8A"\. It has "Sheet", "7B", "7C"'):
        read_roster(file.getvalue(), Choices(sheet="8A"))


@pytest.mark.parametrize(
    ("member", "kind"), [("word/document.xml", "a Word file"), ("mimetype", "OpenDocument"), ("a.csv", "a zip file")]
)
def test_another_kind_of_zip_file_is_refused_for_what_it_is(member, kind):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "application/vnd.oasis.opendocument.spreadsheet")
    with pytest.raises(Unreadable, match=kind):
        read_roster(file.getvalue())


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("id,name\n17,Ann\n17,Bob", 'Rows 2 and 3 give the id "17" to different names.'),
        ("Ann,1001\n" + "x" * 61 + ",1002", "Row 2 has a name or an id of more than 60"),
        ("Ann,Lee,Leeds\nBob,Ray,York", "It is not clear which columns"),
        ("id,name\n2.02600E+11,Ann", "Row 2 has the id 2.02600E+11, which a spreadsheet has rounded."),
        ("Ann Lee,Red\nBo Ray,Blue", "It is not clear which columns"),
        ("Name;Xyzname\nBrandt;Kai\nBrandt;Mia", "It is not clear which columns"),
        ("id,name,email", "A class list needs 1 to 2000"),
        ("Name", "A class list needs 1 to 2000"),
    ],
)
def test_what_is_unclear_is_said_and_nothing_is_guessed(text, unclear):
    reading = read_roster(text)
    assert reading.unclear.startswith(unclear) and not reading.students


def test_the_host_can_point_at_the_columns():
    assert students("Ann,Lee,Leeds\nBob,Ray,York", Choices(uses=("name", "name"))) == [
        ("Ann Lee", ""),
        ("Bob Ray", ""),
    ]


@pytest.mark.parametrize(
    "source", ["", b"", "\n \n", "Ann\n" * 7000, b"x" * 3_000_000, b"PK\x03\x04junk", '"Ann\nBob\nCy\nDi'], ids=range(7)
)
def test_what_is_no_list_is_refused(source):
    with pytest.raises(Unreadable):
        read_roster(source)


@given(st.text('ab 1,;\t\n"@\0é', max_size=40))
def test_any_text_loads_or_says_why_not(text):
    try:
        reading = read_roster(text)
    except Unreadable:
        return
    assert bool(reading.students) != bool(reading.unclear)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("S12", [0]),
        ("nunez jose", [0]),
        ("Ann Lee", [1, 2]),
        ("ann marie lee", [1]),
        ("Ann", []),
        ("王 芳", [3]),
        ("-", []),
    ],
)
def test_a_student_is_found_by_id_or_by_name(typed, found):
    listed = [Student("José Núñez", "s12"), Student("Lee, Ann Marie"), Student("Ann B. Lee"), Student("王芳")]
    assert matching(typed, listed) == [listed[index] for index in found]
