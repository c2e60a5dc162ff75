"""Drawing with a finger: Forgery, and a kit game on the plain scene."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from lanarcade.engine.drawing import PATTERNED_INKS, strokes_of
from lanarcade.games.forgery import rules
from lanarcade.games.forgery.sheet import new_sheet
from lanarcade.protocol.requests import Ready
from tests.addons.conftest import serve  # noqa: F401 - a fixture
from tests.forging import UNHURRIED, keep_up
from tests.support import eventually
from tests.web.conftest import PATIENT
from tests.web.phone import Phone, new_handset

DOODLES = Path(__file__).parents[2] / "examples" / "games" / "doodles.py"
SEND = "({ send }, requests) => requests.forEach((request) => send(request))"
AT_REST = "[scrollX, scrollY, visualViewport.scale, visualViewport.offsetTop]"
CENTRE = "(it) => [...it.getContext('2d').getImageData(it.width / 2, it.height / 2, 1, 1).data].slice(0, 3)"
# The timers that would turn the card down again wait in `peeks`.
HOLD_PEEKS = """() => {
    const start = setTimeout;
    window.peeks = [];
    window.setTimeout = (act, ms) =>
        (window.event?.type === "click" && event.target.closest(".peek, .secret") ? peeks.push(act) : start(act, ms));
}"""
PAPER = [0xFD, 0xF6, 0xEE]


def sit_down(phone, rivals):
    for rival in rivals:
        rival.do(Ready())
    phone.module("/visit.js", SEND, [{"type": "join", "table": rivals[0].table.table}, {"type": "ready"}])
    for rival in rivals:
        rival.until(lambda mirror: mirror.match)


def draw(phone, *shares):
    """Through points that are given as shares of the sheet's width and height."""
    box = phone.page.get_by_role("img", name="Your drawing").bounding_box()
    for step, (x, y) in enumerate(shares):
        phone.touch("Move" if step else "Start", (box["x"] + x * box["width"], box["y"] + y * box["height"]))
        phone.page.evaluate("new Promise(requestAnimationFrame)")
    phone.touch("End")


@pytest.mark.parametrize("reduced_motion", ["no-preference"])
def test_the_forger_at_a_table_of_ten_plays_by_touch(server, phone, monkeypatch):
    monkeypatch.setattr(
        rules, "new_sheet", lambda number, card, seats, _, rng: new_sheet(number, card, seats, {9: 0}, rng)
    )
    rivals, seat = server.table("forgery", 9, **UNHURRIED), 9
    sit_down(phone, rivals)
    word = rivals[0].view.card.strip()

    def wait_for(locator):
        eventually(lambda: keep_up(rivals, seat) or locator.count(), 60)

    phone.sees("Peek at your card")
    expect(phone.page.get_by_text("Forger", exact=True)).to_have_count(0)
    phone.page.evaluate(HOLD_PEEKS)
    phone.tap("PEEK")
    phone.page.locator(".secret").tap()  # The second of two taps must not turn it down again.
    expect(phone.page.locator(".secret bdi")).to_have_text("Forger")
    phone.page.wait_for_function("() => peeks.length === 2")
    phone.page.evaluate("peeks.forEach((act) => act())")
    expect(phone.page.locator(".secret")).to_have_count(0)
    pad = phone.page.get_by_role("img", name="Your drawing")
    wait_for(pad)
    assert phone.faults() == []
    draw(phone, (0.1, 0.9), (0.9, 0.9))
    rivals[0].sees(lambda view: view.wet.startswith(PATTERNED_INKS[seat]) and len(view.wet) == 9)
    phone.lose_link()
    draw(phone, (0.5, 0.1), (0.5, 0.5), (0.5, 1.2))  # It takes the place of the first, and runs off the sheet.
    assert pad.evaluate(CENTRE) != PAPER and phone.page.evaluate(AT_REST) == [0, 0, 1, 0]
    phone.mend_link()
    wet = rivals[0].sees(lambda view: view.wet.endswith("bf") and view.wet)
    assert len(strokes_of(wet)[0].points) == 2
    phone.tap("HAND IN")
    rivals[0].sees(lambda view: wet in view.strokes.split())
    expect(pad).to_have_count(0)
    expect(phone.button("HAND IN")).to_be_disabled()
    wait_for(pad)
    draw(phone, (0.2, 0.2))
    phone.tap("HAND IN")
    wait_for(phone.page.locator(".suspects"))
    assert phone.faults() == []
    phone.tap("Player 3")
    wait_for(phone.page.locator(".guesses"))
    assert phone.faults() == []
    phone.tap(word)
    wait_for(phone.button("REMATCH"))
    assert rivals[0].outcome().scores == (2,) * 9 + (3,) and (seat, 2) in rivals[0].view.votes
    expect(phone.page.get_by_role("img", name=word)).to_be_visible()


def test_a_kit_drawing_outlasts_a_lost_link_and_a_reload(browser, serve):  # noqa: F811
    arcade = serve({"doodles": DOODLES.read_text(encoding="utf-8")}, limits=PATIENT)
    rivals = arcade.table("doodles", 2, seats=3, rounds=1, move_time=600)
    with new_handset(browser) as handset:
        phone = Phone(handset, arcade.port).enter()
        sit_down(phone, rivals)
        phone.tap("red")
        assert phone.faults() == []
        draw(phone, (0.1, 0.1), (0.9, 0.1))
        draw(phone, (0.1, 0.5), (0.9, 0.5))
        pad = phone.page.get_by_role("img", name="Your drawing")
        assert pad.evaluate(CENTRE) == [0xEA, 0x3A, 0x52]
        draw(phone, (0.1, 0.3), (0.9, 0.3))
        phone.tap("UNDO")  # Straight after a quick stroke, which the browser must not take for a fling.
        draw(phone, (0.1, 0.3), (0.9, 0.3))
        phone.tap("UNDO", "UNDO")
        phone.lose_link()
        draw(phone, (0.1, 0.9), (0.9, 0.9))
        phone.page.reload()
        phone.tap("blue")
        assert pad.evaluate(CENTRE) == PAPER
        phone.tap("HAND IN")
        for rival, strokes in zip(rivals, ("20000ffbf", "3ff0000bf"), strict=True):
            rival.reply(strokes)
        hung = rivals[0].until(lambda mirror: mirror.match.board.drawings)
        (own,) = [strokes_of(one.strokes) for one in hung if one.strokes[0] == "1"]
        assert [round(stroke.points[0][1] / 19.2) for stroke in own] == [1, 9]
        expect(phone.page.locator(".drawings canvas")).to_have_count(3)
        assert phone.faults() + phone.errors == []
