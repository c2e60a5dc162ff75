"""Table manners: double taps, what a player is told, and what stays on the screen."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import BeginClass, Chat, Configure, Create, Join, Leave, Nudge, Ready, Steer
from tests.web.ann import JOIN, UNHURRIED, against_ann
from tests.web.phone import SMALL_PHONE, TOO_SMALL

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
# In each column of the coin plot, the top row of each player's colour.
PLOT_TOPS = """async (canvas) => {
    const [{ palette }, { colourOf }, { visit }] =
        await Promise.all(["/art.js", "/look.js", "/visit.js"].map((it) => import(it)));
    const column = canvas.getContext("2d").getImageData(canvas.width - 1, 0, 1, canvas.height).data;
    const colours = Array.from({ length: canvas.height }, (_, y) =>
        `#${[...column.slice(4 * y, 4 * y + 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`);
    return visit.result.info.roster.map((person) => colours.indexOf(palette.get(colourOf(person)).toLowerCase()));
}"""


def finish_a_match(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    ann.play(Choose(1, "SHARE"))
    phone.tap("STEAL")
    phone.sees("YOU WIN!")
    return ann


def test_a_second_tap_on_rematch_makes_no_move(server, phone):
    ann = finish_a_match(server, phone)
    ann.do(Ready())
    phone.tap("REMATCH")
    phone.guard_taps(3600)
    phone.sees("Share, or steal?")
    phone.tap("STEAL", "LEAVE")
    phone.guard_taps(0)
    phone.tap("SHARE")
    ann.sees(lambda view: view.open)
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (3, 3)


def test_the_guard_is_set_by_each_dialog_and_round(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=2)
    phone.sees("Share, or steal?")

    def let_time_pass():
        phone.page.evaluate(
            "(() => { const now = performance.now.bind(performance); performance.now = () => now() + 2e6; })()"
        )

    phone.guard_taps(1000)
    let_time_pass()
    phone.tap("LEAVE")
    phone.answer("LEAVE")
    let_time_pass()
    phone.answer("STAY")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    let_time_pass()
    phone.tap("SHARE")
    ann.play(Choose(1, "SHARE"))
    phone.sees("Round 2/2")
    phone.tap("STEAL")
    let_time_pass()
    phone.tap("SHARE")
    ann.play(Choose(2, "SHARE"))
    assert ann.outcome().scores == (6, 6)


def test_the_guard_lasts_400_ms(open_tab):
    assert open_tab(guarded=True).module("/guard.js", "(it) => it.guard.seconds") == 0.4


@pytest.mark.parametrize("size", SMALL_PHONE, ids=["landscape", "portrait"])
def test_nothing_that_undoes_ready_appears_under_the_finger(server, phone, size):
    finish_a_match(server, phone)
    phone.page.set_viewport_size(size)
    assert phone.button("REMATCH").evaluate(DOUBLE_TAP) in (None, "READY")
    phone.tap("WAIT FOR ME")
    assert phone.button("READY").evaluate(DOUBLE_TAP) is None
    phone.sees("YOU ARE READY")


def test_changed_options_are_shown_before_a_player_can_be_ready_again(server, phone):
    ann = finish_a_match(server, phone)
    phone.hold_toasts()
    ann.outcome()
    ann.do(Configure({"thief": 9}))
    phone.sees("The options have changed.")
    expect(phone.button("REMATCH")).to_have_count(0)
    phone.tap("SEE THE TABLE")
    expect(phone.page.locator(".changed li")).to_have_text(["Lone thief9", "PayoffsYour own"])
    assert phone.faults() == []
    phone.tap("READY")
    expect(phone.page.locator(".changed")).to_have_count(0)
    ann.do(Leave())
    phone.sees("Ann has left the table.")


def test_notices_wait_their_turn_and_outlast_a_change_of_screen(phone):
    phone.hold_toasts()
    notices = [{"type": "notice", "text": text} for text in ("First.", "Second.", "Third.")]
    phone.module("/visit.js", "({ visit }, notices) => notices.forEach((one) => visit.link.receive(one))", notices)
    phone.tap("Steal or Share", "Chat")
    expect(phone.page.locator("dialog .toast")).to_have_text(["First.", "Second."])
    phone.module("/toasts.js", "({ toasts }) => { toasts.lines.shift(); }")
    phone.tap("Close")
    expect(phone.page.locator(".toast")).to_have_text(["Second.", "Third."])


def test_a_move_that_waits_for_the_link_says_so(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.sees("Share, or steal?")
    phone.lose_link()
    phone.tap("STEAL")
    phone.sees("Your move is waiting for the link.")
    phone.mend_link()
    expect(phone.page.locator(".unsent")).to_have_count(0)
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (0, 5)


def test_a_result_outlasts_its_event_table_and_a_lost_link(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, **UNHURRIED}))
    phone.tap("STEAL")
    host.sees(bool)
    host.play(Choose(1, "SHARE"))
    phone.sees("is over.")
    phone.lose_link()
    phone.mend_link()
    phone.sees("+5 COINS")
    phone.tap("TO THE PODIUM")
    phone.sees("Guest wins!")


def test_running_out_of_time_is_not_called_leaving(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=5)
    host = server.host()
    for number in (1, 2):
        phone.sees(f"Round {number}/5")
        phone.tap("SHARE")
        ann.sees(lambda view, number=number: view.round == number and view.committed[1])
        host.do(Nudge(ann.table.table))
    expect(phone.page.locator("table")).to_contain_text("ResultWINOUT OF TIME")


def test_after_a_reload_the_pick_is_the_one_that_the_server_holds(server, phone):
    server.table("steal-share", 1)
    phone.tap(JOIN, "200 ROUNDS", "READY")
    phone.sees("READY FOR 200 ROUNDS")
    phone.module("/identity.js", "(it) => it.keepRole({ pick: 15 })")
    phone.page.reload()
    phone.sees("READY FOR 200 ROUNDS")
    phone.tap("WAIT FOR ME")
    expect(phone.button("200 ROUNDS")).to_have_attribute("aria-pressed", "true")


def test_a_dialog_goes_when_its_reason_does(server, phone):
    dialog = phone.page.get_by_role("dialog")
    ann, bob = server.player("Ann"), server.player("Bob")
    phone.tap("Steal or Share", re.compile("^ADD BOT"))
    expect(dialog).to_have_count(1)
    ann.do(Join(ann.until(lambda mirror: mirror.lobby.tables)[0].table))
    expect(dialog).to_have_count(0)
    phone.tap("LEAVE")
    ann.do(Leave())

    bob.do(Create("rps", UNHURRIED))
    phone.tap("Join Rock Paper Scissors with Bob")
    phone.sees("YOUR THROW!")
    phone.tap("LEAVE")
    expect(dialog).to_have_count(1)
    bob.do(Leave())
    phone.sees("YOU WIN")
    expect(dialog).to_have_count(0)


def test_the_offer_to_sit_out_goes_when_the_event_does(server, phone):
    host = server.host()
    host.do(BeginClass({"real_names": True}))
    phone.tap("Close", "SIT OUT")
    phone.sees("SIT OUT?")
    host.do(Steer("finish"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_watcher_takes_a_free_seat_in_a_running_match(server, phone):
    first, _ = server.match("rps", **UNHURRIED)
    phone.tap(re.compile("^Watch "), re.compile("free seat"))
    phone.sees("You are next!")
    assert first.until(lambda mirror: mirror.table.members[2:])[0].name == "Guest"


def test_a_watcher_takes_a_seat_when_one_comes_free(server, phone):
    owner, other = server.table("steal-share")
    phone.tap(re.compile("^Watch "))
    expect(phone.button("SIT DOWN")).to_be_disabled()
    other.do(Leave())
    phone.tap("SIT DOWN")
    owner.until(lambda mirror: mirror.table.members[-1].name == "Guest")


def test_chat_lines_stay_under_the_room_they_were_said_in(server, phone):
    ann, log = server.player("Ann"), phone.page.get_by_role("log")
    ann.do(Chat("In the lobby"))
    expect(phone.page.locator(".count")).to_have_text("1")
    ann.do(Create("steal-share"))
    phone.tap(JOIN)
    phone.sees("Press READY")
    expect(phone.page.locator(".count")).to_have_count(0)
    ann.do(Chat("At the table"))
    phone.tap("Chat")
    expect(log).to_have_text("Ann At the table")
    phone.tap("Close", "LEAVE")
    phone.sees("QUICK PLAY")
    phone.tap("Chat")
    expect(log).to_have_text("Ann In the lobby")


def test_a_list_that_scrolls_shows_which_way(phone):
    arrow = phone.page.locator(".more")
    phone.tap("Steal or Share")
    expect(arrow).to_have_count(0)
    phone.tap(re.compile("^ADD BOT"))
    expect(arrow).to_have_attribute("data-way", "down")
    phone.page.locator("dialog .inside").evaluate("(list) => list.scrollTo(0, list.scrollHeight)")
    expect(phone.page.locator(".more[data-way=down]")).to_have_count(0)
    expect(arrow).to_have_attribute("data-way", "up")


def test_every_target_is_44_px_on_a_small_phone(server, open_tab):
    phone = open_tab()

    def check():
        assert phone.overflow(TOO_SMALL, SMALL_PHONE) + phone.overflow(sizes=SMALL_PHONE) == []

    phone.sees("Pick a face")
    check()
    phone.enter()
    for taps in (["Change your name or avatar"], ["Close", "Chat"], ["Close", "Steal or Share", "OPTIONS"]):
        phone.tap(*taps)
        check()
    phone.tap("Close", re.compile("^ADD BOT"))
    phone.answer("Pavlov")
    phone.button("Remove Pavlov").wait_for()
    check()
    phone.tap("LEAVE")
    for game in ("steal-share", "trivia", "rps", "three", "deny-conquer"):
        ann = against_ann(server, phone, game)
        phone.button("How to play").wait_for()
        check()
        phone.tap("LEAVE")
        phone.answer("LEAVE")
        ann.ask(Leave())
        phone.sees("No tables yet")


@pytest.mark.parametrize("thief", ["Ann", "Guest"])
def test_the_coin_plot_draws_503_above_498(server, phone, thief):
    ann = against_ann(server, phone, "steal-share", rounds=2, thief=503, victim=498)
    ann.play(Choose(1, "SHARE"))
    phone.tap("SHARE")
    ann.sees(lambda view: view.round == 2)
    phone.sees("Round 2/2")
    ann.play(Choose(2, "STEAL" if thief == "Ann" else "SHARE"))
    phone.tap("SHARE" if thief == "Ann" else "STEAL")
    phone.button("REMATCH").wait_for()
    tops = dict(zip(("Ann", "Guest"), phone.page.locator(".plot canvas").evaluate(PLOT_TOPS), strict=True))
    assert 0 <= tops.pop(thief) < tops.popitem()[1]


def test_the_loser_of_a_duel_is_told_so(server, phone):
    phone.module("/scene.js", "({ Scene }) => { Scene.prototype.begin = function () { this.busyUntil = Infinity; }; }")
    ann = against_ann(server, phone, "rps", wins=1)
    ann.play(Throw(1, "paper"))
    phone.tap("ROCK")
    expect(phone.page.locator(".stage .headline")).to_have_text("BEATEN!")


def test_a_move_that_is_tapped_twice_is_sent_once(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=2)
    phone.sees("Share, or steal?")
    sent = phone.button("STEAL").evaluate("""async (button) => {
        const { visit: { link } } = await import("/visit.js");
        const before = link.refs;
        button.click();
        button.click();
        return link.refs - before;
    }""")
    assert sent == 1 and ann.sees(lambda view: any(view.committed))
