"""A term on the host's page: two classes, their gradebooks, and the files for the school's system."""

import csv
import io
from datetime import date

import pytest
from playwright.sync_api import expect

from lanarcade.worker.child_jobs import run_in_child
from tests.lessons.test_quiz import RIGHT, WRONG
from tests.term.teacher import Teacher
from tests.web.host_page import HostTab, link_of
from tests.web.phone import PORTRAIT

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (71)
    Points Possible,,,,,10
"Lee, Ann",11,00412345,alee,7B,9
"Ray, Bo",12,00412346,bray,7B,7
{}
"Student, Test",99,,0a1b2c3d4e5f60718293a4b5c6d7e8f901234567,7B,
"""
CY, DORA = '"Young, Cy",13,00412347,cyoung,7B,', '"=New, Dora",14,00412348,dnew,7B,'
MOODLE = "First name,Last name,ID number,Email address\nDi,Moss,801,di@school.test\nEd,Park,,\n"
BEGAN = date.today()
pytestmark = pytest.mark.usefixtures("no_child")


def undated(text):
    """Midnight may pass during a run."""
    return text.replace(str(BEGAN), "TODAY").replace(str(date.today()), "TODAY")


def load(host, text, name=""):
    if name:
        host.fill("Its name", name)
    host.page.locator("input[type=file]").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    host.click("Use this list")


def pick(host, teacher, name):
    host.open("Room")
    host.page.get_by_label("For which class").select_option(label=name)
    teacher.until(lambda: dict(teacher.host.mirror.lessons.classes)[teacher.host.mirror.lessons.class_key] == name[:2])


def open_gradebook(host, name):
    host.open("Classes")
    host.page.get_by_role("link", name=f"Gradebook of {name}").click()
    host.sees("Counts in the total")


def grid(host):
    rows = host.page.locator(".gradebook tbody tr:not(.counting)").all()
    return [[" ".join(text.split()) for text in row.locator("th, td").all_inner_texts()] for row in rows]


def upload(host, system):
    host.page.get_by_label("Your school's system").select_option(label=system)
    with host.page.expect_download() as waiting:
        host.click("Download to import")
    assert undated(waiting.value.suggested_filename).endswith(f"-TODAY-{system.lower()}.csv")
    return list(csv.reader(io.StringIO(undated(waiting.value.path().read_text("utf-8-sig")))))


@pytest.mark.timeout(400)
def test_two_classes_go_through_three_events_each_and_into_every_system(browser, recorded, monkeypatch):
    with HostTab(browser, link_of(recorded)) as host:
        teacher = Teacher(recorded)
        host.open("Classes")
        load(host, CANVAS.format(CY), "7B")
        host.sees("7B has 3 students.")
        load(host, MOODLE, "8A")
        host.sees("8A has 2 students.")
        teacher.quiz({"801": RIGHT, "Ed Park": WRONG})
        pick(host, teacher, "7B (3 students)")
        teacher.quiz({"00412345": RIGHT, "00412347": RIGHT})
        teacher.lesson("Ann Lee", "Bo Ray")

        open_gradebook(host, "7B")
        load(host, CANVAS.format(DORA))
        host.sees("Added (1): =New, Dora")
        host.sees("Gone (1): Young, Cy")
        teacher.quiz({"00412345": WRONG, "00412346": RIGHT, "00412348": RIGHT})
        host.catch_up()
        with host.page.expect_download() as waiting:
            host.open("Room")
            host.click("For the school's system")
        assert undated(waiting.value.suggested_filename) == "7b-test-no-3-TODAY-canvas.csv"
        pick(host, teacher, "8A (2 students)")
        teacher.lesson("di@school.test", "Ed Park")
        teacher.quiz({"Ed Park": RIGHT})

        open_gradebook(host, "7B")
        host.page.reload()
        host.sees("3 events")
        assert grid(host) == [
            ["Lee, Ann", "56%5 of 9", "", "0", "1", "4"],
            ["Ray, Bo", "56%5 of 9", "1", "4", "1", "Absent"],
            ["=New, Dora", "100%4 of 4", "", "4", "–", "–"],
            ["Young, Cy No longer on the list", "80%4 of 5", "1", "–", "Absent", "4"],
        ]
        title, marks = "Test TODAY", [["4", "1", "0"], ["", "1", "4"], ["", "", "4"]]
        canvas, moodle, brightspace, blackboard = (
            upload(host, one) for one in ("Canvas", "Moodle", "Brightspace", "Blackboard")
        )
        assert canvas[0][:6] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
        assert canvas[1] == ["Points Possible", "", "", "", "", "4", "1", "4"]
        assert canvas[2][:5] == ["Lee, Ann", "11", "00412345", "alee", "7B"] and canvas[4][0] == "'=New, Dora"
        assert [row[5:] for row in canvas[2:]] == [row[3:] for row in blackboard[1:]] == marks
        assert [row[1:] for row in moodle[1:]] == [["100", "100", "0"], ["-", "100", "100"], ["-", "-", "100"]]
        assert (brightspace[0][0], brightspace[0][-1], brightspace[1][0]) == (
            "OrgDefinedId",
            "End-of-Line Indicator",
            "00412345",
        )
        assert [row[-4:] for row in brightspace[1:]] == [[*row, "#"] for row in marks]
        assert [row[2] for row in blackboard] == ["Username", "alee", "bray", "dnew"]

        open_gradebook(host, "8A")
        assert grid(host) == [
            ["Di Moss", "56%5 of 9", "1", "Absent", "1", "4"],
            ["Ed Park", "56%5 of 9", "", "4", "1", "0"],
        ]
        monkeypatch.setattr("lanarcade.worker.child_jobs.run_in_child", run_in_child)  # One file is made for real.
        assert upload(host, "Moodle")[1:] == [["801", "100", "100", "-"]]
        host.sees("leaves out 1 student whom Moodle would not know: Ed Park")
        host.page.locator(".counting input").first.click()  # It is drawn ticked until the server has answered.
        host.sees("5 of 5")

        host.page.set_viewport_size(PORTRAIT)
        assert not host.is_too_wide()
        host.page.get_by_role("link", name="Ed Park").click()
        host.sees("20%: 1 of 5, with no absences")
        assert "Park" not in host.page.url and not host.is_too_wide()
        host.click("Delete this student for good")
        expect(host.page.locator(".gradebook tbody th")).to_have_text(
            ["Di Moss", "Counts in the total"], timeout=60_000
        )


def test_a_make_up_is_opened_from_the_column_that_holds_its_marks(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        teacher = Teacher(recorded)
        host.open("Classes")
        load(host, MOODLE, "8A")
        host.sees("8A has 2 students.")
        teacher.quiz({"801": RIGHT})
        teacher.quiz({"Ed Park": RIGHT})
        open_gradebook(host, "8A")
        host.page.get_by_role("link", name="make-up").click()
        host.button("4/4: change the mark of Ed Park").wait_for()


def test_a_list_that_shares_only_some_students_with_a_class_is_asked_about(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        host.open("People")
        for names in ("Ann Lee\nBo Ray\nCy Young\nDi Moss\nEd Park", "Ann Lee\nBo Ray\nFlo Fox"):
            host.fill("Paste the names", names)
            host.click("Read the list", "Use this list")
            host.sees("Paste the names" if "Cy" in names else "Is this a newer list of My class?")
        host.click("No, it is a new class")
        expect(host.page.get_by_label("For which class").locator("option")).to_have_text(
            ["Class 2 (3 students)", "My class (5 students)", "No class list"]
        )


def test_a_newcomer_with_a_leavers_likely_name_does_not_get_their_marks(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        host.open("Classes")
        load(host, "Name\nJan Smith\nBoris Ray\nCy Young", "7B")
        host.page.get_by_role("link", name="Gradebook of 7B").click()
        host.sees("Load a newer list")
        load(host, "Name\nIan Smith\nBoris Rey\nCy Young")
        host.page.get_by_label("Jan Smith is now Ian Smith").uncheck()
        host.click("Yes, replace its list")
        for words in ("Added (1): Ian Smith", "Gone (1): Jan Smith", "Renamed (1): Boris Ray is now Boris Rey"):
            host.sees(words)


def test_a_gradebook_that_comes_late_does_not_take_the_place_of_the_next(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        host.open("Classes")
        load(host, CANVAS.format(CY), "7B")
        host.sees("7B has 3 students.")
        load(host, MOODLE, "8A")
        host.sees("8A has 2 students.")
        with host.overtaking("gradebook", host.page.get_by_role("link", name="Gradebook of 7B").click):
            host.open("Classes")
            host.page.get_by_role("link", name="Gradebook of 8A").click()
            host.page.get_by_role("link", name="◀ All classes").wait_for()
        assert host.page.locator("main h2").first.inner_text() == "8A"
