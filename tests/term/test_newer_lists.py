"""Who is taken for whom when a class's list is replaced."""

import pytest

from lanarcade.archive.classes import compared, save_class
from lanarcade.lessons.students import ClassList, Student, with_list
from lanarcade.reports.school_systems import Column, system_of, upload_for

pytestmark = pytest.mark.usefixtures("no_child")
BO = Student("Bo Ray", "2")


@pytest.mark.parametrize(
    ("number", "before", "after", "same"),
    [
        ("1", "Lee, Ann", "Ann Lee", True),
        ("1", "Ann Lee", "Anne Leigh", True),
        ("1", "Mia Brown", "Mia Wojciechowska", True),
        ("00412345", "Robert Ng", "Bo Ng", True),
        ("1", "Ann Lee", "Dan Levy", False),
        ("1", "Ann Martinez", "Joe Martinez", False),
        ("00412345", "Ann Lee", "Cy Young", False),
    ],
)
def test_an_id_keeps_its_marks_through_a_change_of_name_but_not_of_student(number, before, after, same):
    known = with_list(ClassList(), [Student(before, number), BO])
    saved = compared(known, [Student(after, number), BO])
    assert (saved.chosen.students[0].key == known.students[0].key) == same
    assert tuple(saved.renamed.values()) == ((f"{before} is now {after}",) if same and "," not in before else ())


def test_two_whose_names_differ_only_in_order_keep_their_own_marks():
    students = [Student("Wei Li"), Student("Li Wei")]
    known = with_list(ClassList(), students)
    assert with_list(known, students) == known


@pytest.mark.parametrize("headed", [False, True])
def test_a_list_of_names_alone_loses_no_ids(headed):
    cells = (("Student", "Lee, Ann"), ("ID", "77"), ("SIS User ID", "0041"), ("Section", "B"))
    known = with_list(ClassList(), [Student("Ann Lee", "0041", "ann@example.org", cells=cells)])
    newer = with_list(known, [Student(name, cells=(("Name", name),) * headed) for name in ("Al New", "Ann Lee")])
    assert newer.students[1] == known.students[0] and system_of(newer.students) == "canvas"
    upload = upload_for("canvas", newer.students, [Column("Sums", 4, {known.students[0].key: 3})])
    assert b'"Lee, Ann",77,0041,ann@example.org,B,3' in upload.data


def test_what_a_newer_list_says_of_an_id_is_not_overruled():
    known = with_list(ClassList(), [Student("Ann Lee", "1", cells=(("ID number", "1"),)), Student("Cy Young", "3")])
    ann, cy, _ = with_list(known, [Student("Ann Lee", "9"), Student("Cy Young"), Student("Di Moss", "3")]).students
    assert (ann.student_id, ann.cells, cy.student_id) == ("9", (), "")


def test_a_namesake_with_another_id_is_pointed_out_and_can_be_told_apart():
    known, newer = save_class("7B", [Student("Ann Lee", "101")]).chosen, [Student("Ann Lee", "205")]
    ((key, doubt),) = compared(known, newer).renamed.items()
    assert doubt == "Ann Lee (101) is now Ann Lee (205)"
    assert compared(known, newer, [key]).gone == known.students
