"""Whom a phone is taken for, and a quiz that keeps its answers until the end."""

import pytest
from playwright.sync_api import expect

from lanarcade.protocol.requests import BeginQuiz, Identify, Nudge
from tests.lessons.test_who_is_who import School
from tests.web.conftest import patient_arcade
from tests.web.phone import OVERFLOW, SMALL_PHONE, Phone, new_handset
from tests.web.wording import in_made_up

pytestmark = pytest.mark.usefixtures("no_child")
IN_THE_EVENT = "async ({ mirror }) => { while (!mirror.standing) await new Promise(requestAnimationFrame); }"


@pytest.fixture
def school(server):
    school = School(server)
    questions = [
        {"question": f"What is {n} and {n}?", "choices": [f"{2 * n}", "Fish"], "correct": 1} for n in range(1, 13)
    ]
    school.page("save-pack", title="Sums", questions=questions)
    school.page("packs")
    return school


def give(phone, typed):
    phone.typed |= {"Sums", "What is", "and", "Fish", "Ann L.", "Bo R."}  # The teacher wrote these.
    expect(phone.page.get_by_role("textbox", name=phone.reads("Your real name"))).to_have_value("")
    phone.module("/mirror.js", IN_THE_EVENT)  # A name that is given before then is asked about again.
    phone.type("Your real name", typed)
    phone.tap("OK")


def is_taken_for(phone, name):
    expect(phone.page.locator(".taken-for bdi")).to_have_text(name)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def begin(school, phone, typed="Ann Lee"):
    school.host.do(BeginQuiz("Sums", {"pace": "self"}))
    give(phone, typed)
    is_taken_for(phone, typed)
    school.next("names")
    phone.sees("What is 1 and 1?")


@in_made_up
def test_a_mistyped_id_is_seen_and_undone(school, phone):
    school.open()
    give(phone, "102")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Bo R.")
    assert phone.faults() == []
    phone.answer("NOT ME")
    give(phone, "101")
    phone.tap("THAT'S ME")
    is_taken_for(phone, "Ann L.")
    phone.page.reload()
    phone.sees("YOU ARE IN")
    is_taken_for(phone, "Ann L.")


@in_made_up
def test_the_next_pupil_on_a_tablet_cannot_miss_the_question(school, phone):
    begin(school, phone)
    school.steer("finish")
    school.reach("over")
    school.host.do(BeginQuiz("Sums", {"pace": "self"}))
    phone.sees("IS THIS YOU?")
    school.next("names")
    phone.sees("What is 1 and 1?")
    phone.page.reload()
    phone.sees("IS THIS YOU?")
    phone.page.keyboard.press("Escape")
    phone.answer("NOT ME")
    phone.answer("Close")
    phone.answer("NOT ME")
    give(phone, "Nobody Known")
    phone.sees("not on the class list")
    phone.type("Your real name", "Bo Ray")
    phone.tap("OK")
    is_taken_for(phone, "Bo Ray")
    assert phone.faults() + phone.overflow(OVERFLOW, sizes=SMALL_PHONE) == []
    phone.tap("Fish")
    phone.sees("What is 2 and 2?")
    phone.tap("NOT ME")
    phone.sees("only the host can change")
    phone.tap("OK")
    is_taken_for(phone, "Bo Ray")


@in_made_up
def test_after_wrong_student_the_phone_is_asked_again_even_after_the_end(school, phone):
    begin(school, phone)
    phone.tap("2")
    phone.sees("What is 2 and 2?")
    player = phone.module("/mirror.js", "({ mirror }) => mirror.welcome.player")
    for name in ("Bo Ray", "Cy Young"):
        school.host.do(Identify(player))
        give(phone, name)
        is_taken_for(phone, name)
        if name == "Bo Ray":
            school.steer("finish")
            phone.sees("THAT'S ALL")
    phone.sees("You got 1 of 12 right.")
    assert phone.faults() == []
    last = phone.page.get_by_text(phone.reads("The answer: 24"))
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()


def test_a_second_pupil_on_the_device_is_told_why_they_have_no_seat(school, phone):
    begin(school, phone)
    phone.module("/visit.js", "(it) => it.switchPlayer()")
    phone.tap("PLAY")
    give(phone, "Bo Ray")
    phone.sees("This device has another pupil")
    expect(phone.page.get_by_text("WELL DONE")).to_have_count(0)


def test_an_answer_is_locked_in_and_a_double_tap_does_not_answer_the_next(browser, monkeypatch):
    monkeypatch.setattr("lanarcade.games.trivia.rules.LOCKED_SECONDS", 1e6)  # It lasts until the host moves it on.
    with patient_arcade(pace=0.005) as arcade, new_handset(browser) as handset:
        school, phone = School(arcade), Phone(handset, arcade.port).enter()
        school.open(pace="self")
        give(phone, "Ann Lee")
        is_taken_for(phone, "Ann Lee")
        school.next("names")
        phone.tap("Dog")
        phone.sees("Locked in.")
        phone.guard_taps(3600)
        expect(phone.page.locator(".answers .right, .answers .wrong, .desks")).to_have_count(0)
        school.host.do(Nudge(phone.module("/mirror.js", "({ mirror }) => mirror.table.table")))
        phone.sees("Which are even")
        phone.page.locator(".answers button").nth(1).tap()
        expect(phone.page.locator(".answers [aria-pressed=true]")).to_have_count(0)
        assert phone.errors == []


def test_the_next_pupil_on_a_tablet_is_not_shown_a_half_typed_answer(school, phone):
    school.page("save-pack", title="Words", questions=[{"question": "Who?", "type": "typed", "answers": ["Ada"]}])
    school.page("packs")
    school.host.do(BeginQuiz("Words", {"pace": "self"}))
    give(phone, "Ann Lee")
    is_taken_for(phone, "Ann Lee")
    school.next("names")
    box = phone.page.get_by_role("textbox", name="Type your answer")
    box.fill("Ad")
    phone.page.reload()
    expect(box).to_have_value("Ad")
    school.host.do(Identify(phone.module("/mirror.js", "({ mirror }) => mirror.welcome.player")))
    give(phone, "Bo Ray")
    is_taken_for(phone, "Bo Ray")
    expect(box).to_have_value("")
