"""A double tap counts once."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import BeginParty, Ready
from lanarcade.quiz.stock import Stock
from tests.lan.proxy import Proxy
from tests.web.ann import UNHURRIED, against_ann
from tests.web.layout import resize
from tests.web.phone import LANDSCAPE, SMALL_PHONE
from tests.web.steps import finish_a_match

# Presses a button, and presses whatever is in the same spot in the first frame in which it has gone.
DOUBLE_TAP = """async (button) => {
    const { left, top, width, height } = button.getBoundingClientRect();
    const words = button.textContent;
    const press = (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    button.click();
    do await new Promise(requestAnimationFrame); while (button.isConnected && button.textContent === words);
    const under = document.elementFromPoint(left + width / 2, top + height / 2).closest("button");
    if (under) press(under);
    return under?.textContent ?? null;
}"""
NOTE_REQUESTS = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        const { type } = JSON.parse(text);
        if (type !== "ping") noteSent(type);
        send.call(this, text);
    };
}"""


def let_time_pass(phone):
    phone.page.evaluate(
        "(() => { const now = performance.now.bind(performance); performance.now = () => now() + 2e6; })()"
    )


def test_a_second_tap_on_rematch_makes_no_move(server, phone):
    ann = finish_a_match(server, phone)
    ann.do(Ready())
    phone.tap("REMATCH")
    phone.sees("Share, or steal?")
    phone.guard_taps(3600)
    phone.tap("STEAL", "LEAVE")
    phone.guard_taps(0)
    phone.tap("SHARE")
    ann.sees(lambda view: view.open)
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (3, 3)


def test_the_guard_is_set_by_each_dialog_and_round(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=2)
    phone.sees("Share, or steal?")
    phone.guard_taps(1000)
    let_time_pass(phone)
    phone.tap("LEAVE")
    phone.answer("LEAVE")
    let_time_pass(phone)
    phone.answer("STAY")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    let_time_pass(phone)
    phone.tap("SHARE")
    ann.play(Choose(1, "SHARE"))
    phone.sees("Round 2/2")
    phone.tap("STEAL")
    let_time_pass(phone)
    phone.tap("SHARE")
    ann.play(Choose(2, "SHARE"))
    assert ann.outcome().scores == (6, 6)


def test_the_guard_lasts_400_ms(open_tab):
    assert open_tab(guarded=True).module("/guard.js", "(it) => it.guard.seconds") == 0.4


@pytest.mark.parametrize("size", SMALL_PHONE, ids=["landscape", "portrait"])
def test_nothing_that_undoes_ready_appears_under_the_finger(server, phone, size):
    finish_a_match(server, phone)
    resize(phone.page, size)
    assert phone.button("REMATCH").evaluate(DOUBLE_TAP) in (None, "READY")
    phone.tap("WAIT FOR ME")
    assert phone.button("READY").evaluate(DOUBLE_TAP) is None
    phone.sees("YOU ARE READY")


def test_a_move_that_is_tapped_twice_is_sent_once(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=2)
    phone.sees("Share, or steal?")
    sent = phone.button("STEAL").evaluate("""async (button) => {
        const { visit: { link } } = await pageModule("/visit.js");
        const before = link.refs;
        button.click();
        button.click();
        return link.refs - before;
    }""")
    assert sent == 1 and ann.sees(lambda view: any(view.committed))


def double_tap(button):
    """Both taps fall within the guard, however slow the browser."""
    button.evaluate("""(button) => {
        for (const detail of [1, 2]) button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
        return new Promise(requestAnimationFrame);
    }""")


def test_a_double_tap_switches_a_toggle_once_and_a_later_tap_switches_it_back(server, phone):
    server.server.restock(Stock({"Own": [Question("Which?", ("Right", "Wrong"), (0,))]}))
    host = server.host()
    host.until(lambda mirror: any("Own" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    options = {"trivia": {"questions": 1, "pack": "Own", **UNHURRIED}, "rps": {"wins": 1, **UNHURRIED}}
    host.do(BeginParty(tuple(options), options))
    phone.tap("Right")  # The podium has its toggle only if someone wins an award.
    host.sees(lambda view: view.answered)
    host.reply(host.view.question.choices.index("Wrong"))
    phone.tap("PAPER")
    host.until(lambda mirror: mirror.match.info.game == "rps")
    host.reply(0)
    phone.sees("BACK TO THE LOBBY")
    phone.guard_taps(1000)
    phone.page.set_viewport_size(LANDSCAPE)  # Only a wide header has the mute.
    for toggle, is_on in (("Mute", ".mute[aria-pressed=true]"), (re.compile("STANDINGS|AWARDS"), ".standings")):
        for count in (1, 0):
            let_time_pass(phone)
            double_tap(phone.button(toggle))
            expect(phone.page.locator(is_on)).to_have_count(count)


def test_on_a_slow_link_a_request_goes_once_but_every_step_of_a_stepper_counts(server, open_tab):
    ann = server.player("Ann")
    with Proxy(server.address, 0.075) as link:
        phone = open_tab(port=link.address.port).enter()
        sent = []
        phone.page.expose_function("noteSent", sent.append)
        phone.page.evaluate(NOTE_REQUESTS)
        # The guard is off, so these stand for taps that are too far apart for it.
        double_tap(phone.button("Steal or Share"))
        phone.sees("Press READY")
        phone.tap("OPTIONS")
        dial = ann.mirror.games["steal-share"].dials[0]
        stops = [words for _, words in dial.stops]
        output = phone.page.locator("dialog output").first
        third = stops[(stops.index(output.inner_text()) + 2) % len(stops)]
        phone.guard_taps(1000)
        let_time_pass(phone)
        double_tap(phone.button(f"{dial.label}: next"))
        expect(output).to_have_text(third)
        phone.guard_taps(0)
        phone.tap("Close")
        for name in ("READY", "WAIT FOR ME", "LEAVE"):
            double_tap(phone.button(name))
        phone.sees("QUICK PLAY")
        assert sent == ["quick_play", "configure", "configure", "ready", "ready", "leave"]
        expect(phone.page.locator(".toast.red")).to_have_count(0)
        phone.page.close()
