"""Each upload is read back by the rules of the importer that it is for."""

import csv
import io
import re

import pytest

from lanarcade.engine.refusal import Refusal
from lanarcade.lessons.students import Student
from lanarcade.reports.school_systems import Column, system_of, upload_for

SYSTEMS = ["canvas", "moodle", "brightspace", "blackboard"]


def listed(headings, *rows):
    return [
        Student(name, key=name, cells=tuple(zip(headings.split("|"), row.split("|"), strict=True)), email=email)
        for name, email, row in rows
    ]


LISTS = {
    "canvas": listed(
        "Student|ID|SIS User ID|SIS Login ID|Section",
        ("Tola", "", "Adeyemi, Tola|8801|00412345|tadey|101"),
        ("Kai", "", "Brandt, Kai|8802||kbran|101"),
    ),
    "moodle": listed(
        "First name|Last name|ID number|Email address",
        ("Tola", "t@s.example", "Tola|Adeyemi|00412345|t@s.example"),
        ("Kai", "k@s.example", "Kai|Brandt||k@s.example"),
    ),
    "brightspace": listed(
        "OrgDefinedId|Username|Last Name|First Name",
        ("Tola", "", "#00412345|#tadey|Adeyemi|Tola"),
        ("Kai", "", "#|#kbran|Brandt|Kai"),
    ),
    "blackboard": listed(
        "Last Name|First Name|Username|Student ID",
        ("Tola", "", "Adeyemi|Tola|00412345|1"),
        ("Kai", "", "Brandt|Kai||2"),
    ),
}
QUIZ = [Column("Quiz", 3, {"Tola": 2})]
PLAIN = [Student("Tola", "00412345", key="Tola"), Student("Kai", key="Kai")]


def rows(system, students, columns=QUIZ):
    return list(csv.reader(io.StringIO(upload_for(system, students, columns).data.decode("utf-8-sig"), newline="")))


def as_canvas_reads(table):
    """By title, each new assignment's points possible and marks."""
    head, possible, *body = table
    assert "Student" in head[0] and "ID" in head[1] and "Points Possible" in possible[0]
    first = 5 + (head[4] == "Root Account") if head[2:4] == ["SIS User ID", "SIS Login ID"] else 3
    assert "Section" in head[first - 1] and not any("Points Possible" in row[0] for row in body)
    kept = [one for one in head[first:] if not re.search("(Current|Final|Override) (Score|Points|Grade)", one)]
    assert not any(re.search(r"\s\(\d+\)$", title) for title in kept)
    return {title: [row[head.index(title)] for row in (possible, *body)] for title in kept}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_list_tells_where_it_came_from(system):
    assert system_of([Student("Late"), *LISTS[system]]) == system


def test_other_lists_come_from_no_system():
    assert system_of(PLAIN) is system_of([]) is None
    assert system_of(listed("Last Name|First Name|Email Address", ("Tola", "", "Adeyemi|Tola|t@s.example"))) is None
    assert system_of(listed("Name|ID", ("Tola", "", "Tola|7"))) is None


def test_canvas_gets_its_own_columns_back():
    assert rows("canvas", LISTS["canvas"]) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz"],
        ["Points Possible", "", "", "", "", "3"],
        ["Adeyemi, Tola", "8801", "00412345", "tadey", "101", "2"],
        ["Brandt, Kai", "8802", "", "kbran", "101", ""],
    ]


def test_canvas_keeps_every_column_whatever_its_title():
    titles = ["Final Score", "My Current Points", "Quiz (501)", "Quiz", "Quiz", "ID", "Section", "", "=1+1"]
    columns = [Column(title, 10 + mark, {"Tola": mark}) for mark, title in enumerate(titles)]
    read = as_canvas_reads(rows("canvas", LISTS["canvas"], columns))
    assert list(read.values()) == [[str(10 + mark), str(mark), ""] for mark in range(len(titles))]


def test_canvas_never_takes_a_schools_id_for_its_own_nor_one_namesake_for_another():
    students = [*listed("Name|ID", ("Bo", "", "Bo|7")), *PLAIN, Student("Yu", key="a"), Student("Yu", key="b")]
    assert [row[:3] for row in rows("canvas", students)[2:]] == [
        ["Bo", "", ""],
        ["Tola", "", "00412345"],
        ["Kai", "", ""],
    ]
    assert upload_for("canvas", students, QUIZ).left_out == ("Yu", "Yu")


def test_moodle_gets_one_full_column_of_ids_percentages_and_a_dash_for_no_mark():
    students = [*LISTS["moodle"], Student("Late", "mistyped")]
    assert rows("moodle", students, [*QUIZ, Column("Game", 500, {"Tola": 600, "Kai": 0})]) == [
        ["Email address", "Quiz (%)", "Game (%)"],
        ["t@s.example", "66.67", "100"],
        ["k@s.example", "-", "0"],
    ]
    assert upload_for("moodle", students, QUIZ).left_out == ("Late",)


def test_brightspace_gets_ids_only_and_its_mark_at_the_end_of_each_line():
    assert rows("brightspace", LISTS["brightspace"], [Column("Supply, <demand>", 3, {"Tola": 2})]) == [
        ["OrgDefinedId", "Username", "Supply demand Points Grade <Numeric MaxPoints:3>", "End-of-Line Indicator"],
        ["#00412345", "#tadey", "2", "#"],
        ["", "#kbran", "", "#"],
    ]


def test_blackboard_gets_quoted_cells_and_no_blank_user_name():
    assert upload_for("blackboard", LISTS["blackboard"], [Column("Quiz |77", 3, {"Tola": 2})]) == (
        b'"Last Name","First Name","Username","Quiz 77 [Total Pts: 3 Score]"\r\n"Adeyemi","Tola","00412345","2"\r\n',
        ("Kai",),
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_ids_are_exact_and_nothing_runs_in_a_spreadsheet(system):
    students = [*PLAIN, Student("=Łu();@x", "s1"), Student("Eve", "=1+1")]
    columns = [Column(title, 3, {}) for title in ("=A1", "a;=A1", "＠x", "\t-1")]
    cells = [cell for row in rows(system, students, columns) for cell in row]
    assert "00412345" in cells and "s1" in cells
    assert not [cell for cell in cells if cell != "-" and re.search(r"(^|;)\s*[=+\-@＠]", cell)]
    data = upload_for(system, students, columns).data
    assert data.isascii() or data.startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_list_without_what_the_system_needs_is_refused_with_the_remedy(system):
    with pytest.raises(Refusal, match=f"from {system.title()}, and load") as refused:
        upload_for(system, [Student("Yu", key="a"), Student("Yu", key="b")], QUIZ)
    assert refused.value.code == "bad_file"
