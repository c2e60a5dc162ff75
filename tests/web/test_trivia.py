"""Estimates, the wager and a twist, on a phone that is made to stop at each reveal."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from lanarcade.engine.model import Reply
from lanarcade.games.trivia.model import STAKE
from lanarcade.protocol.requests import BeginParty
from lanarcade.quiz.stock import Stock
from tests.languages.made_up import TAG
from tests.rules.test_trivia_extras import ESTIMATE, FOUR
from tests.web.ann import UNHURRIED
from tests.web.conftest import patient_arcade

WHY = "It ferments leaves like a cow, which earns it the nickname 'stinkbird' among the people who live near it."
STOP_AT_REVEALS = """({ visit: { link } }) => {
    const receive = link.receive.bind(link);
    let held = null;
    link.receive = (message) => {
        if (held && message.type !== "pong") return held.push(message);
        if (message.view?.reveal) held = [];
        return receive(message);
    };
    window.goOn = () => {
        const waiting = held;
        held = null;
        waiting.forEach(link.receive);
    };
}"""


@pytest.fixture
def server(lasting_locks):
    with patient_arcade(pace=0.005) as arcade:
        yield arcade


@pytest.mark.parametrize("reduced_motion", ["no-preference"])
def test_a_partys_trivia_is_played_by_touch(server, open_tab):
    """In the made-up language, so the phone also checks each screen for English and for overflow."""
    content = {WHY, "Cats", "right", ESTIMATE.text, *(one.text for one in FOUR), "Guest", "Host", "Player"}
    phone = open_tab(locale=TAG, typed=content).enter()
    server.server.restock(Stock({"A": [replace(one, explanation=WHY) for one in (*FOUR[:3], ESTIMATE)]}))
    others = [server.host(), *(server.player(f"Player {number}") for number in range(5))]
    others[0].until(lambda mirror: any("A" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    phone.module("/visit.js", STOP_AT_REVEALS)
    others[0].do(BeginParty(("trivia",), {"trivia": {"questions": 4, "twist": "minefield", **UNHURRIED}}))

    def the_others_say(prompt, *values):
        for one, value in zip(others, values, strict=True):
            one.until(lambda mirror: mirror.match and mirror.match.prompt and mirror.match.prompt.id == prompt)
            one.play(Reply(prompt, value))

    def fits_and_goes_on(words):
        phone.sees(words)
        assert phone.faults() == []
        phone.page.evaluate("goOn()")

    the_others_say(1, 0, 0, 0, 0, 1, 1)
    phone.button("PASS").wait_for()
    assert phone.faults() == []
    phone.tap("PASS")
    expect(phone.page.locator(".right .pickers .portrait")).to_have_count(4)
    fits_and_goes_on(WHY)
    the_others_say(2, *[4] * 6)
    phone.sees("Question 2/4")
    phone.tap("right")
    fits_and_goes_on("Guest was first")

    the_others_say(3, "1", "20", "300", "300", "5000", "999999999999")
    phone.type("Type a number", "1.000")
    phone.tap("LOCK IT IN")
    phone.sees("1.000 can be read in two ways")
    phone.type("Type a number", "1,100")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator(".number-line b")).to_have_text(["1", "20", "300", "1000", "1100", "5000"])
    fits_and_goes_on("Guest was nearest, with 1100!")

    phone.sees("The last question's subject: Cats")
    assert phone.faults() == []
    phone.page.keyboard.press("4")
    phone.sees("You have staked 400.")
    the_others_say(STAKE, *[0] * 6)
    the_others_say(4, *[0] * 6)
    phone.tap("b")
    fits_and_goes_on("You staked 400, and lost.")
    phone.sees("THE ANSWERS")
