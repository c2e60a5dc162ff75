"""Several classes, and which of them an event is for."""

import pytest

from lanarcade.archive.classes import save_class
from lanarcade.lessons.students import Student
from lanarcade.protocol.messages import Lessons
from lanarcade.protocol.requests import GiveName, UseClass
from tests.events.test_restart import journalled
from tests.lessons.test_quiz import RIGHT
from tests.term.teacher import EIGHT, SEVEN, Teacher

pytestmark = pytest.mark.usefixtures("no_child")


def in_use(teacher):
    room = teacher.page("look")
    return next((one["name"] for one in room["classes"][1] if one["key"] == room["class_key"][1]), None)


def test_the_last_class_used_is_remembered_and_so_is_using_none(home):
    with journalled(home) as arcade:
        seven = (teacher := Teacher(arcade)).load(SEVEN, "7B")["key"]
        teacher.load(EIGHT, "10A")
        assert in_use(teacher) == "10A"
        teacher.pick(seven)
    with journalled(home) as arcade:
        teacher = Teacher(arcade)
        assert in_use(teacher) == "7B"
        assert [name for _, name in teacher.host.mirror.lessons.classes] == ["7B", "10A"]
        teacher.pick("")
    with journalled(home) as arcade:
        assert in_use(Teacher(arcade)) is None


def test_a_list_finds_its_own_class_and_says_who_came_and_went(teacher):
    seven = teacher.load(SEVEN)
    assert (seven["name"], teacher.load(EIGHT)["name"]) == ("My class", "Class 2")
    newer = {"00412345": "Annika Lee", "102": "Boris Rey", "104": "Dora New"}
    assert teacher.load(newer) == {
        "key": seven["key"],
        "name": "My class",
        "added": ["Dora New"],
        "gone": ["Cyrus Young"],
        "renamed": {teacher.book(seven["key"])["rows"][1]["identity"]: "Boris Ray is now Boris Rey"},
    }
    assert teacher.load(newer, "")["name"] == "Class 3"


def test_bad_names_and_keys_are_refused(teacher):
    seven = teacher.load(SEVEN, "7B")["key"]
    eight = teacher.load(EIGHT, "8A")["key"]
    assert "already a class called 7B" in teacher.refusal("change-class", key=eight, name=" 7b")
    assert "40" in teacher.refusal("change-class", key=seven, name="x" * 41)
    for route in ("change-class", "gradebook", "delete-for-good"):
        assert "no such class" in teacher.refusal(route, key="none")
    assert teacher.host.refusal(UseClass("none")) == "no_such_class"
    guest = teacher.pupil()
    assert guest.refusal(UseClass(seven)) == "not_host" and not guest.received(Lessons)


def test_an_event_keeps_its_class_while_another_is_loaded_and_after_a_restart(home):
    with journalled(home) as arcade:
        seven = (teacher := Teacher(arcade)).load(SEVEN, "7B")["key"]
        teacher.pupil("102")
        teacher.alone()
        teacher.finished(1)
        eight = teacher.load(EIGHT, "8A")["key"]
        assert in_use(teacher) == "7B" and teacher.host.refusal(UseClass(eight)) == "running"
    save_class("8A", [Student(name, number) for number, name in EIGHT.items()])
    with journalled(home) as arcade:
        teacher = Teacher(arcade)
        assert in_use(teacher) == "7B"
        teacher.steer("resume")
        late = teacher.pupil("", RIGHT)
        assert late.refusal(GiveName("Diana Moss")) == "not_listed"
        late.do(GiveName("103"))
        teacher.end(2)
        assert teacher.marks_of(seven) == {"Annika Lee": ["absent"], "Boris Ray": [4], "Cyrus Young": [4]}
        assert teacher.book(eight)["columns"] == []


def test_a_class_saved_from_the_command_line_reaches_a_running_server(teacher):
    save_class("7B", [Student("Annika Lee")])
    teacher.page("classes")
    assert in_use(teacher) == "7B"
