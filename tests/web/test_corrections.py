"""Correcting a quiz, and saying who is who, on the host's page."""

import sqlite3
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from lanarcade.protocol.requests import BeginQuiz
from lanarcade.records.database import records_file
from tests.lessons.test_corrections import ANN, BO, CY, DI, Marking, serving, three_pupils
from tests.lessons.test_quiz import RIGHT, saying
from tests.web.host_page import HostTab, dedicated, link_of
from tests.web.phone import PATIENCE, PORTRAIT

pytestmark = pytest.mark.usefixtures("no_child")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def marks(host):
    return {row["name"]: f"{row['correct']}/{row['out_of']}" for row in host.sheet("Marks")}


def mark_of(name, mark):
    return f"{mark}: change the mark of {name}"


def open_record(host):
    host.open("Records")
    host.page.get_by_role("button", name="Results of Test").click()
    host.sees("Pupil by question")


@pytest.mark.timeout(300)
def test_a_quiz_is_corrected_after_a_restart_and_the_sheet_has_the_changes(browser):
    with dedicated("--pace", "0.02") as arcade:
        three_pupils(arcade).sit().correct({"type": "leave_out", "question": 4})
        arcade.process.kill()
    with dedicated() as arcade, HostTab(browser, arcade.link) as host:
        open_record(host)
        host.sees("1 correction in force")
        host.click("Change question 3")
        host.button("Accept Five-sider").dblclick(delay=100)
        host.sees("2 corrections in force")
        host.click("Change question 1")
        host.page.get_by_label("Cat (1)").check()
        host.click("Mark it this way", mark_of(DI, "0/3"))
        host.fill("Total, out of 3", "2")
        host.click("Set the total", mark_of(CY, "2/3"), "Mark right: question 2")
        host.sees("5 corrections in force")
        assert marks(host) == {ANN: "3/3", BO: "2/3", CY: "3/3", DI: "2/3"}

        host.page.reload()
        open_record(host)
        host.page.get_by_text("5 corrections in force").click()
        for left in range(5, 0, -1):
            undo = host.page.get_by_role("button", name="Undo")
            expect(undo).to_have_count(left, timeout=PATIENCE * 1000)
            undo.first.click()
        host.page.get_by_text("in force").wait_for(state="detached")
        assert marks(host) == {ANN: "4/4", BO: "0/4", CY: "2/4", DI: "0/4"}


def test_a_report_that_comes_late_does_not_hide_a_later_correction(browser, stack):
    arcade = serving(stack)
    three_pupils(arcade).sit().correct({"type": "leave_out", "question": 4})
    with HostTab(browser, link_of(arcade)) as host:
        host.open("Records")
        with host.overtaking("results", host.page.get_by_role("button", name="Results of Test").click):
            open_record(host)
            host.click("Change question 3", "Accept Five-sider")
            host.sees("2 corrections in force")
        assert "2 corrections in force" in host.page.inner_text("main")


def test_a_double_click_corrects_once_and_a_phone_can_say_who_is_who(browser, stack):
    arcade = serving(stack)
    room = three_pupils(arcade).sit()
    with HostTab(browser, link_of(arcade), PORTRAIT) as host:
        host.click("Change question 4")
        host.button("Leave this question out").dblclick(delay=80)
        host.click(mark_of(ANN, "3/3"))
        assert not host.is_too_wide()
        host.page.get_by_text("Who is who").click()
        host.page.get_by_role("button", name="Change who Cy").click()
        host.click("Save")
        host.sees("Say who it is first.")
        host.page.get_by_label("This player is really").select_option(label=DI)
        host.click("Save")
        host.button(mark_of(DI, "2/3")).wait_for()
        host.sees(f"This device was also used as {CY}.")
        assert not host.is_too_wide()
        host.click(f"Undo {DI}")
        host.button(mark_of(CY, "2/3")).wait_for()

        host.open("People")
        host.click(f"More about {BO}", "Say who this is")
        host.page.get_by_label("This player is really").select_option(label="Someone else…")
        host.fill("Their name", "Eve New")
        host.click("Save")
        host.button("More about Eve New").wait_for()
        host.page.get_by_label("Pupils may share a device").click()
        room.until(lambda: room.look("sharing"))
        host.open("Room")
        assert marks(host) == {ANN: "3/3", BO: "0/3", CY: "2/3", DI: "0/3", "Eve New": "0/3"}


def test_an_unanswered_question_is_asked_again_and_every_pupil_of_500_can_be_reached(browser, stack):
    arcade = serving(stack)
    room = Marking(arcade, None)
    room.page("set-roster", closed=False, students=[{"name": f"Pupil {n}"} for n in range(1, 500)])
    room.sit(questions=0, listed=False).ask(1, 0)
    room.habits[room.players[0]] = saying(RIGHT)
    with HostTab(browser, link_of(arcade)) as host:
        host.click("Change question 1", "Ask it again")
        host.page.get_by_label("The questions").get_by_text("To be asked again").wait_for()
        host.click("Do not ask it again", "Ask it again")
        host.page.get_by_label("The questions").get_by_text("To be asked again").wait_for()
        room.ask(5, 1)
        host.button(mark_of(ANN, "4/4")).wait_for()
        host.click(*["Later ▶"] * 12)
        host.sees("481 to 500 of 500")
        host.fill("Find a pupil", "pupil 321")
        host.click(mark_of("Pupil 321", "0/4"), "Mark right: question 3")
        host.button(mark_of("Pupil 321", "1/4")).wait_for()


def test_an_unfinished_and_damaged_quiz_says_so_has_its_marks_and_is_picked_up(browser):
    with dedicated("--pace", "0.02") as arcade:
        room = three_pupils(arcade).sit(questions=2)
        room.check_report(room.page("results", event=room.quiz_id)["report"], {ANN: 2, BO: 0, CY: 1, DI: 0}, 2)
        arcade.process.kill()
    for note in (records_file().parent / "journal").glob("*.json"):
        note.unlink()  # Without it, the next server does not pick the quiz up by itself.
    with closing(sqlite3.connect(records_file())) as database, database:
        database.execute("UPDATE lines SET data = '{' WHERE data LIKE '%\"phase\":\"countdown\"%'")
    with dedicated() as arcade, HostTab(browser, arcade.link) as host:
        open_record(host)
        host.sees("Unfinished")
        host.sees("Part of this event's record was damaged")
        assert marks(host) == {ANN: "2/2", BO: "0/2", CY: "1/2", DI: "0/2"}
        host.page.get_by_role("button", name="Pick it up").click()
        host.button("Resume").wait_for()
        host.sees("Part of this event's record was damaged")
        host.open("Records")
        host.sees("Under way")


def test_every_section_says_when_nothing_is_being_saved(browser, stack):
    records_file().parent.mkdir()
    records_file().write_bytes(b"This is no database. " * 100)
    room = Marking(serving(stack, warn=lambda _: None))
    room.host.do(BeginQuiz("Test", {}))
    with HostTab(browser, link_of(room.arcade), PORTRAIT) as host:
        for section in ("People", "Lessons", "Quizzes", "Records", "Room"):
            host.open(section)
            host.page.locator(".trouble", has_text="are not being saved").wait_for()
            assert not host.is_too_wide()
        records_file().unlink()
        host.page.locator(".trouble").wait_for(state="detached")


def test_a_corrected_key_can_go_into_the_pack_and_namesakes_are_told_apart(browser, stack):
    arcade = serving(stack)
    room = three_pupils(arcade)
    namesakes = [{"name": DI, "student_id": number} for number in ("7", "8")]
    room.page("set-roster", students=[*({"name": name} for name in (ANN, BO, CY)), *namesakes])
    room.sit(listed=False)
    [file] = [pack["file"] for pack in room.page("packs")["packs"] if pack["name"] == "Test"]
    pack = room.page("open-pack", file=file)
    pack["questions"][0]["choices"] = ["Hen", "Dog", "Cat"]
    room.page("save-pack", **pack)
    with HostTab(browser, link_of(arcade)) as host:
        host.click("Change question 1")
        host.page.get_by_label("Cat (1)").check()
        host.page.get_by_label("Dog (2)").uncheck()
        host.click("Mark it this way")
        host.page.get_by_text("Saved", exact=True).wait_for()
        pack["questions"][0]["correct"] = [3]
        assert room.page("open-pack", file=file)["questions"] == pack["questions"]
        host.click("Change question 3")
        asked = []
        host.page.on("dialog", lambda dialog: asked.append(dialog.message))
        for verb, answers in (("Accept", ["Pentágono", "Five-sider"]), ("Undo", ["Pentágono"])):
            with host.page.expect_response("**/save-pack"):
                host.click(f"{verb} Five-sider")
            assert room.page("open-pack", file=file)["questions"][2]["answers"] == answers
        assert asked == [f"{verb} “Five-sider” in Test too, for the next class?" for verb in ("Accept", "Reject")]

        host.click(mark_of(f"{DI} (8)", "0/4"), "Mark right: question 2")
        host.button(mark_of(f"{DI} (8)", "1/4")).wait_for()
        host.open("Classes")
        host.page.get_by_role("link", name="Gradebook of").click()
        expect(host.page.get_by_role("row", name=f"{DI} (8)")).to_contain_text("1 of 4")
