"""What real phones do: an address bar, a screen that sleeps, Back, a keyboard that corrects, and reloads."""

import re
from pathlib import Path

from playwright.sync_api import expect

import lanarcade
from lanarcade.engine.library import Question
from lanarcade.protocol.messages import Said
from lanarcade.quiz.stock import Stock
from tests.web.ann import against_ann
from tests.web.layout import layout_faults
from tests.web.test_party_games import seated

SPOIL = "([selector, style]) => { document.querySelector(selector).style.cssText = style; }"
SPY_ON_VIDEO = """() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () { window.played = this; return play.call(this); };
}"""
FAKE_WAKE_LOCK = """window.locks = [];
navigator.wakeLock = { request: async () => locks[locks.push({ released: false }) - 1] };"""
COUNT_PUSHES = """() => {
    const push = history.pushState.bind(history);
    window.pushes = 0;
    history.pushState = (...entry) => { pushes++; push(...entry); };
}"""


def test_the_layout_check_finds_each_kind_of_fault(phone, monkeypatch):
    monkeypatch.delenv("LANARCADE_SCREENS", raising=False)
    assert layout_faults(phone.page) == []
    for selector, style, fault in (
        (".crowd", "translate: 0 100px", "is cut off by main"),
        (".tables", "translate: -90px -90px", "overlaps"),
        (".tables h2 button", "pointer-events: none", 'NEW TABLE" cannot be tapped'),
        (".tables h2 button", "width: 44px; white-space: nowrap", "is cut off by button"),
        (".cabinets", "max-height: 12px", "is cut off by div.cabinets"),
    ):
        phone.page.evaluate(SPOIL, [selector, style])
        assert any(fault in one for one in layout_faults(phone.page)), style
        phone.page.evaluate(SPOIL, [selector, ""])


def test_nothing_is_sized_by_the_space_under_the_address_bar():
    package = Path(lanarcade.__file__).parent
    files = [*package.glob("web/page/*.js"), *package.glob("web/page/s*/*"), *package.glob("games/*/*.[cj]s*")]
    lines = [line for file in files for line in file.read_text().splitlines() if re.search(r"\dl?v(h|min|max)", line)]
    assert lines == ["html { --tall: 100vh; } @supports (height: 100svh) { html { --tall: 100svh; } }"]


def test_turfs_bottom_row_shows_below_an_address_bar(server, phone):
    seated(server, phone, "turf", seconds=600)
    phone.sees("YOU ARE BLUE")
    phone.page.set_viewport_size({"width": 802, "height": 349})
    phone.show_address_bar(56)
    phone.page.evaluate(SPOIL, ["body", "height: 100svh"])  # A phone does this to whatever is fixed.
    phone.page.wait_for_function("() => document.body.offsetHeight === 293")
    board = phone.page.get_by_role("img", name="The board").bounding_box()
    assert board["height"] > 200 and board["y"] + board["height"] <= 293


def test_over_http_a_tap_starts_a_video_with_sound_that_never_ends(open_tab):
    phone = open_tab()
    phone.page.evaluate(SPY_ON_VIDEO)
    phone.enter()
    phone.page.wait_for_function("() => played.webkitAudioDecodedByteCount > 0 && played.videoWidth > 0")
    phone.page.evaluate("() => { played.currentTime = 2; }")
    phone.page.wait_for_function("() => played.currentTime < 1")
    assert phone.page.evaluate("[played.paused, played.muted, played.loop, played.playsInline]") == [0, 0, 0, 1]


def test_a_wake_lock_is_asked_for_after_a_tap_and_again_once_it_is_lost(open_tab):
    phone = open_tab()
    phone.page.add_init_script(FAKE_WAKE_LOCK)
    phone.page.reload()
    phone.sees("Pick a face")
    assert phone.page.evaluate("locks.length") == 0
    phone.enter().tap("Chat")
    assert phone.page.evaluate("locks.length") == 1
    phone.page.evaluate("locks[0].released = true")
    phone.tap("Close")
    assert phone.page.evaluate("locks.length") == 2


def test_back_again_and_again_stays_in_the_match_and_adds_no_history_without_a_tap(server, phone):
    against_ann(server, phone, "rps")
    phone.sees("YOUR THROW!")
    phone.page.evaluate(COUNT_PUSHES)
    for dialogs in (1, 0) * 3:
        phone.back()
        expect(phone.page.get_by_role("dialog")).to_have_count(dialogs)
    assert phone.page.evaluate("pushes") == 0
    phone.tap("PAPER")
    assert phone.page.evaluate("pushes") == 6


def quiz(server, phone, *questions):
    server.server.restock(Stock({"Own": questions}))
    server.player("Bob").until(lambda mirror: any("Own" in dict(one.stops) for one in mirror.games["trivia"].dials))
    return against_ann(server, phone, "trivia", questions=len(questions), pack="Own")


def test_a_half_typed_answer_outlasts_a_reload_but_not_its_question(server, phone):
    ann = quiz(server, phone, *(Question(f"Who is {n}?", (), (), kind="typed", answers=("O'Neil",)) for n in "AB"))
    box = phone.page.get_by_role("textbox")
    box.fill("O'Ne")
    assert box.evaluate("(it) => [it.spellcheck, it.getAttribute('autocorrect')]") == [False, "off"]
    phone.page.reload()
    expect(box).to_have_value("O'Ne")
    phone.tap("LOCK IT IN")
    ann.reply("x")
    phone.sees("Question 2/2")
    expect(box).to_have_value("")


def test_ticks_outlast_a_reload(server, phone):
    quiz(server, phone, Question("Which?", ("One", "Two", "Six"), (0, 1), kind="several"))
    phone.tap("One", "Six", "Two", "Six")
    ticked = phone.page.locator(".answers [aria-pressed=true]")
    expect(ticked).to_have_text([re.compile("One|Two")] * 2)
    phone.page.reload()
    expect(ticked).to_have_text([re.compile("One|Two")] * 2)


def test_half_a_line_of_chat_is_kept_for_its_writer_alone(server, phone):
    ann, box = server.player("Ann"), phone.page.get_by_role("textbox", name="Say something")

    def after_a_reload():
        phone.page.reload()
        phone.tap("Chat")
        return box.input_value()

    phone.tap("Chat")
    box.fill("Hello")
    assert after_a_reload() == "Hello"
    phone.tap("SEND")
    assert ann.expect(Said).text == "Hello"
    assert after_a_reload() == ""
    box.fill("A secret")
    phone.tap("Close", "Change your name or avatar", "I AM SOMEONE ELSE", "ADD A NEW PLAYER")
    phone.enter("Next").tap("Chat")
    expect(box).to_have_value("")
    assert after_a_reload() == ""
