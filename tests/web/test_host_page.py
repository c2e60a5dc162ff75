"""The host's page, and a student's phone in a lesson."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.lessons.shelf import lessons_folder, read_shelf
from lanarcade.protocol.requests import AllowPage
from tests.lessons.classroom import Classroom
from tests.quiz.test_packs import write
from tests.web.conftest import patient_arcade
from tests.web.host_page import HostTab, link_of
from tests.web.phone import HOST, PORTRAIT, Phone, new_handset

HOSTILE = '<img src=x onerror="alert(1)">'
# Two looks are answered in the wrong order, each with a piece of its own making.
OVERTAKE = """async () => {
    const [{ look, room }, real, answers] = [await pageModule("/host/server.js"), fetch, []];
    window.fetch = () => new Promise((done) => answers.push(done));
    const looks = [look(), look()];
    window.fetch = real;
    for (const turn of [1, 0]) {
        answers[turn]({ ok: true, json: async () => ({ probe: ["mark", turn] }) });
        await looks[turn];
    }
    delete room.known.probe;
    return room.probe;
}"""
pytestmark = pytest.mark.usefixtures("no_child")


def test_a_phone_is_let_in_by_its_number_and_fits_every_section(browser, server):
    server.player(HOSTILE[:20])
    with (
        HostTab(browser, link_of(server)) as laptop,
        HostTab(browser, f"http://{HOST}:{server.port}/host", PORTRAIT) as phone,
    ):
        number = phone.page.locator(".big-number", has_text=re.compile(r"\d")).text_content()
        laptop.fill("The number on your phone", number)
        laptop.click("Let it in")
        for section, words in (
            ("People", HOSTILE[:20]),
            ("Lessons", "New lesson"),
            ("Records", "No event"),
            ("Room", "The door"),
        ):
            phone.open(section)
            phone.sees(words)
            assert not phone.is_too_wide()
        assert server.server.config.host_secret not in laptop.page.url + laptop.page.content()


def test_the_windows_link_opens_it_signed_in(browser, server):
    server.host().do(AllowPage("x" * 32))
    with HostTab(browser, f"http://{HOST}:{server.port}/host#lessons/{'x' * 32}") as host:
        host.sees("New lesson")
        assert host.page.url.endswith("/host#lessons")


def test_an_answer_that_was_overtaken_does_not_turn_the_page_back(browser, server):
    with HostTab(browser, link_of(server)) as host:
        host.sees("Start something")  # The made-up answers must not be the first that the page draws from.
        assert host.page.evaluate(OVERTAKE) == 1


def test_a_switch_shares_a_pack_and_takes_it_back(browser, server, home):
    write(home / "packs" / "pub_night.txt")
    guest = server.player()
    with HostTab(browser, link_of(server)) as host:
        host.open("Quizzes")
        for shared in (True, False):
            switch = host.page.get_by_label("Share Pub Night with guests")
            expect(switch).to_be_checked(checked=not shared)
            switch.click()
            guest.until(lambda mirror, shared=shared: ("Pub Night" in str(mirror.games["trivia"])) == shared)
            host.page.reload()


def test_a_lesson_is_edited_outlasts_a_reload_and_is_saved_as_a_file(browser, server):
    with HostTab(browser, link_of(server)) as host:
        host.open("Lessons")
        host.click("New lesson")
        host.fill("Title", HOSTILE)
        host.page.get_by_label("Payoffs").select_option("Chicken")
        host.fill("Lone sharer", "-3")
        host.page.reload()
        host.page.get_by_label("Split the class").check()
        host.page.get_by_role("group", name="Treatment 2").get_by_label("Noise").fill("10")
        host.click("Add a part")
        second = host.page.get_by_role("group", name="Part 2")
        second.get_by_label("Game").select_option("Public Goods")
        second.get_by_label("Matching").select_option(index=2)
        host.click("Save the lesson")
        host.sees("Part 2: A round robin needs a game for two.")
        second.get_by_label("Matching").select_option(index=1)
        host.click("Save the lesson", f"Start {HOSTILE}")
        host.sees("Students are joining")
    first, second = list(read_shelf(lessons_folder()).plans.values())[-1].parts
    assert [(one.payoffs, one.noise) for one in map(first.options_for, (0, 1))] == [
        ((3, -2, 5, -3), 0),
        ((3, -2, 5, -3), 10),
    ]
    assert (second.game, second.matching, second.pairings) == ("public-goods", "strangers", 5)


def test_a_student_signs_in_passes_the_check_changes_phone_and_gets_a_recap(browser):
    with patient_arcade() as arcade, new_handset(browser) as first, new_handset(browser) as second:
        room, phone = Classroom(arcade, 1), Phone(first, arcade.port).enter()
        room.page("set-roster", closed=True, students=[{"name": "Student Aa"}, {"name": "Zoë Li", "student_id": "77"}])
        phone.type("Your real name", "Zed")
        phone.tap("OK")
        phone.sees("That is not on the class list.")
        phone.type("Your real name", "zoe li")
        phone.tap("OK")
        room.begin(
            'game = "steal-share"\ncheck = true\noptions = { rounds = 3, talk = true, neutral = true, move_time = 600 }'
        )
        phone.tap("THAT'S ME")
        phone.sees("YOU ARE IN")
        room.next("names")
        phone.tap("5")
        phone.sees("Not quite.")
        assert phone.faults() == []
        phone.tap("0")
        room.until(lambda: room.step.status.startswith("1 of 2"))
        room.next("instructions")
        for number in (1, 2, 3):
            room.until(lambda: (match := room.players[0].match) and match.view.round == number and not match.prompt)
            if number == 2:
                player = next(
                    one["player"]
                    for one in room.page("look")["attendees"][1]
                    if one.get("student", {}).get("student_id")
                )
                phone, old = Phone(second, arcade.port), phone
                phone.tap("PLAY")
                phone.type("Your real name", room.page("code", player=player)["code"])
                phone.tap("OK")
                old.sees("is playing in another tab")
                phone.tap("THAT'S ME")
            phone.type("Your answer", HOSTILE)
            phone.tap("SEND")
            phone.sees(HOSTILE)
            expect(phone.page.get_by_text("steal")).to_have_count(0)
            assert phone.faults() == []
            phone.tap("B")
        room.at("debrief")
        phone.sees("You played most like Always Steal, in 3 of 3 moves.")
        phone.sees("15 coins")
        assert phone.faults() == [] and phone.errors == []
