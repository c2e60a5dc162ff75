"""Finding a table, taking a seat and getting ready."""

import re

from playwright.sync_api import expect

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import (
    Configure,
    Join,
    Leave,
    QuickPlay,
    Ready,
)
from tests.web.ann import JOIN, UNHURRIED, against_ann
from tests.web.steps import finish_a_match
from tests.web.wording import in_made_up


def test_changed_options_are_shown_before_a_player_can_be_ready_again(server, phone):
    ann = finish_a_match(server, phone)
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


@in_made_up
def test_after_a_reload_the_pick_is_the_one_that_the_server_holds(server, phone):
    server.table("steal-share", 1)
    phone.tap(JOIN, "200 ROUNDS", "READY")
    phone.sees("READY FOR 200 ROUNDS")
    phone.module("/identity.js", "(it) => it.keepRole({ pick: 15 })")
    phone.page.reload()
    phone.sees("READY FOR 200 ROUNDS")
    phone.tap("WAIT FOR ME")
    expect(phone.button("200 ROUNDS")).to_have_attribute("aria-pressed", "true")


def test_a_watcher_takes_a_free_seat_in_a_running_match(server, phone):
    first, _ = server.match("rps", **UNHURRIED)
    phone.tap(re.compile("^Watch "), re.compile("free seat"))
    phone.sees("You are next!")
    assert first.until(lambda mirror: mirror.table.members[2:])[0].name == "Guest"


@in_made_up
def test_a_watcher_takes_a_seat_when_one_comes_free(server, phone):
    owner, other = server.table("steal-share")
    phone.tap(re.compile("^Watch "))
    expect(phone.button("SIT DOWN")).to_be_disabled()
    other.do(Leave())
    phone.tap("SIT DOWN")
    owner.until(lambda mirror: mirror.table.members[-1].name == "Guest")


@in_made_up
def test_quick_play_offers_a_new_table_when_the_queue_is_full(server, phone):
    crowd = [server.player(f"Player {number}") for number in range(8)]
    for one in crowd:
        one.do(QuickPlay("rps"))
    relocated = {"type": "relocated", "addresses": ["192.0.2.7:7373"]}  # News for which the page has no use.
    phone.page.evaluate("(news) => pageModule('/visit.js').then((it) => it.visit.link.receive(news))", relocated)
    phone.tap("Rock Paper Scissors")
    phone.answer("NEW TABLE")
    phone.sees("Waiting for an opponent")
    assert phone.faults() == []
    phone.tap("LEAVE", "Trivia")
    phone.sees("Waiting for an opponent")
    crowd[-1].do(Leave())
    crowd[-1].do(QuickPlay("trivia"))
    assert crowd[-1].until(lambda mirror: mirror.match and mirror.match.info.roster)[0].name == "Guest"


@in_made_up
def test_an_owner_starts_early_and_a_pinch_on_the_board_paints_without_zooming(server, phone):
    ann, bob = server.player("Ann"), server.player("Bob")
    phone.tap("Deny and Conquer")
    [table] = ann.until(lambda mirror: mirror.lobby and mirror.lobby.tables)
    for one in (ann, bob):
        one.do(Join(table.table))
    ann.do(Ready())
    phone.tap("READY", "START NOW")
    phone.sees("This leaves out Bob.")
    phone.answer("START ANYWAY")
    phone.sees("64 cells left")
    assert [one.name for one in ann.until(lambda mirror: mirror.match).info.roster] == ["Guest", "Ann"]

    phone.page.locator(".easel .headline").wait_for(state="detached")
    for spread in (20, 50, 90, 140):
        phone.touch("Start" if spread == 20 else "Move", (180 - spread, 290 - spread), (180 + spread, 290 + spread))
    phone.sees("Scribble!")  # A browser that took the gesture for itself would have cancelled the stroke.
    phone.touch("End")
    assert phone.page.evaluate("[scrollY, visualViewport.pageTop, visualViewport.scale]") == [0, 0, 1]


def test_a_seat_left_to_an_algorithm_elsewhere_can_be_played_by_hand(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    move = {"type": "play", "move": {"type": "use_own_algorithm"}}
    phone.page.evaluate("(move) => pageModule('/visit.js').then((it) => it.send(move))", move)
    phone.tap("PLAY BY HAND", "STEAL")
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (0, 5)


@in_made_up
def test_a_games_card_offers_a_friends_table_that_has_options_of_its_own(server, phone):
    (friend,) = server.table("deny-conquer", 1, seats=8)
    phone.sees("1/8 Waiting")
    phone.tap("Deny and Conquer")
    phone.answer("JOIN IT")
    assert friend.until(lambda mirror: mirror.table.members[1:])[0].name == "Guest"


@in_made_up
def test_an_owner_sets_the_table(server, phone):
    phone.tap("+ NEW TABLE")
    phone.answer("Deny and Conquer")
    phone.tap("OPTIONS", "Board: next")
    assert phone.nameless() == []
    phone.sees("9 × 9")
    phone.tap("Close")
    expect(phone.button("OPTIONS")).to_be_focused()
    phone.tap("OPTIONS", "PLAY ANOTHER GAME")
    phone.answer("Steal or Share")
    phone.button("200 ROUNDS").wait_for()  # Until then, the bots on offer are the other game's.
    phone.tap(re.compile("^ADD BOT"))
    phone.answer("Pavlov")
    phone.tap("Remove Pavlov", re.compile("^ADD BOT"))
    phone.answer("Joss")
    phone.tap("200 ROUNDS", "READY")
    phone.sees("Round 1/200")
    phone.sees("Joss")


def test_a_spectator_sees_the_match_and_has_no_moves(server, phone):
    first, second = server.match("steal-share", rounds=1, **UNHURRIED)
    phone.tap(re.compile("^Watch "))
    phone.sees("Waiting for Player 1 and Player 2")
    expect(phone.button("STEAL")).to_have_count(0)
    first.play(Choose(1, "SHARE"))
    second.play(Choose(1, "STEAL"))
    phone.sees("Player 2 wins!")
    phone.tap("LEAVE")
    phone.sees("Player 1, Player 2")
