"""What befalls a guest over an evening: events, full queues, locked screens and outsize questions."""

import contextlib
import socket

import pytest
from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.deny_conquer.model import Claim, Lock, Paint
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Automatic
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import (
    BeginClass,
    BeginParty,
    Configure,
    Create,
    Join,
    Leave,
    QuickPlay,
    Ready,
    RenamePlayer,
    Steer,
)
from lanarcade.quiz.stock import Stock
from lanarcade.server.lobby.event_runner import EventRunner
from lanarcade.server.net.buffered_socket import BufferedSocket
from tests.web.ann import JOIN, UNHURRIED, WHOLE_CELL, against_ann, guest_in_lobby
from tests.web.phone import CUT_OFF


def test_a_party_of_all_five_games(server, phone):
    host = server.host()
    options = {
        "steal-share": {"rounds": 1, **UNHURRIED},
        "deny-conquer": {"size": 4, "brush": "thick"},
        "trivia": {"questions": 1, **UNHURRIED},
        "rps": {"wins": 1, **UNHURRIED},
        "three": UNHURRIED,
    }
    host.do(BeginParty(tuple(options), options))

    def reach(game):
        host.until(lambda mirror: mirror.match and mirror.match.info.game == game)

    phone.tap("STEAL")
    reach("steal-share")
    host.play(Choose(1, "SHARE"))

    phone.sees("16 cells left")
    reach("deny-conquer")
    host.sees(lambda view: view.open)
    for cell in range(16):
        host.play(Lock(cell), Paint(cell, WHOLE_CELL), Claim(cell))

    phone.page.locator(".answers button").first.tap()
    reach("trivia")
    host.play(Answer(1, -1))

    phone.tap("PAPER")
    reach("rps")
    host.play(Throw(1, "rock"))

    phone.tap("AUTO")
    reach("three")
    host.play(Automatic(True))

    expect(phone.button("BACK TO THE LOBBY")).to_be_visible()
    standings = host.until(lambda mirror: mirror.event.phase == "over" and mirror.event.standings)
    assert phone.faults() == []
    if host.mirror.event.prizes:
        phone.tap("STANDINGS")
    expect(phone.page.locator(".standings .points")).to_have_text([str(one.points) for one in standings])
    assert phone.faults() == []


def test_an_anonymous_event_lists_every_stranger(server, phone):
    others = [server.host(), server.player("Ann"), server.player("Bob")]
    others[0].do(BeginClass({"rounds": 1, "pairings": 1, "anonymous": True, **UNHURRIED}))
    phone.sees("Round 1/1")
    table = phone.page.evaluate("import('/mirror.js').then((it) => it.mirror.table.table)")
    others[0].do(Steer("pause"))
    expect(phone.page.locator(".veil")).to_contain_text("The host has")
    others[0].do(Steer("resume"))
    phone.tap("STEAL")
    [opponent] = [one for one in others if one.sees(bool) and one.table.table == table]
    opponent.play(Choose(1, "SHARE"))
    phone.tap("STANDINGS")
    expect(phone.page.locator(".next")).to_contain_text("2still playing")
    phone.sees("Stay here for the podium.")
    expect(phone.page.locator(".standings .name")).to_have_text(["Guest", "Somebody", "Somebody", "Somebody"])
    assert phone.faults() == []


def test_a_pause_leaves_the_last_answer_of_a_quiz_clear(server, phone, monkeypatch):
    monkeypatch.setattr(EventRunner, "_clear", lambda *_: None)
    phone.page.evaluate("""import("/scene.js").then(({ Scene }) => {
        Object.defineProperty(Scene.prototype, "busy", { get: () => !window.revealed });
    })""")
    host = server.host()
    host.do(BeginParty(("trivia",), {"trivia": {"questions": 1, **UNHURRIED}}))
    phone.page.locator(".answers button").first.tap()
    host.sees(bool)
    host.play(Answer(1, -1))
    host.outcome()
    phone.page.evaluate("""async () => {
        const { mirror } = await import("/mirror.js");
        while (!mirror.match.outcome) await new Promise(requestAnimationFrame);
    }""")
    host.do(Steer("pause"))
    expect(phone.page.get_by_role("alert")).to_have_text("Paused")
    phone.page.evaluate("window.revealed = true; import('/frames.js').then((it) => it.redraw())")
    assert phone.faults() == []
    expect(phone.page.locator(".answers")).to_be_visible()
    expect(phone.page.locator(".veil")).to_have_count(0)
    host.do(Steer("resume"))
    expect(phone.button("STANDINGS")).to_be_visible()


@pytest.mark.parametrize("how", ["renamed", "finished"])
def test_the_question_goes_once_no_name_is_needed(server, phone, how):
    host = server.host()
    host.do(BeginClass({"real_names": True}))
    phone.sees("YOUR REAL NAME")
    host.do(RenamePlayer(guest_in_lobby(host).player, "Grace") if how == "renamed" else Steer("finish"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_pupil_who_earned_nothing_is_not_shown_gold(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, **UNHURRIED}))
    phone.tap("SHARE")
    host.sees(bool)
    host.play(Choose(1, "STEAL"))
    phone.sees("Nothing this time. The richest in the room wins.")
    expect(phone.page.locator(".takings > *")).to_have_count(1)


def test_quick_play_offers_a_new_table_when_the_queue_is_full(server, phone):
    crowd = [server.player(f"Player {number}") for number in range(8)]
    for one in crowd:
        one.do(QuickPlay("rps"))
    relocated = {"type": "relocated", "addresses": ["192.0.2.7:7373"]}  # News for which the page has no use.
    phone.page.evaluate("(news) => import('/visit.js').then((it) => it.visit.link.receive(news))", relocated)
    phone.tap("Rock Paper Scissors")
    phone.answer("NEW TABLE")
    phone.sees("Waiting for an opponent")
    assert phone.faults() == []
    phone.tap("LEAVE", "Trivia")
    phone.sees("Waiting for an opponent")
    crowd[-1].do(Leave())
    crowd[-1].do(QuickPlay("trivia"))
    assert crowd[-1].until(lambda mirror: mirror.match and mirror.match.info.roster)[0].name == "Guest"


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


def test_a_locked_phone_loses_its_socket_and_wakes_in_its_seat(server, open_tab, monkeypatch):
    sockets, make = [], BufferedSocket.__init__
    with monkeypatch.context() as patch:
        patch.setattr(
            BufferedSocket, "__init__", lambda link, sock, *rest: sockets.append(sock) or make(link, sock, *rest)
        )
        phone = open_tab().enter()
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.sees("Share, or steal?")
    phone.set_lifecycle("frozen")
    for sock in sockets:
        with contextlib.suppress(OSError):  # One that served a file has closed already.
            sock.shutdown(socket.SHUT_RDWR)
    ann.until(lambda mirror: mirror.table.members[1].away)
    ann.play(Choose(1, "SHARE"))
    phone.set_lifecycle("active")
    phone.sees("They have chosen. Your move!")
    phone.tap("STEAL")
    assert ann.outcome().scores == (0, 5)


def test_a_keyboard_alone_plays_and_keeps_its_place(server, open_tab):
    phone, ann = open_tab(), server.player("Ann")
    press = phone.page.keyboard.press
    ann.do(Create("rps", {"wins": 2, **UNHURRIED}))
    for name in ("PLAY", JOIN, "How to play"):
        phone.tab_to(name)
        assert phone.nameless() == []
        press("Enter")
    expect(phone.button("Close")).to_be_focused()
    press("Escape")
    expect(phone.page.locator("dialog")).to_have_count(0)
    expect(phone.button("How to play")).to_be_focused()

    assert phone.faults() == []
    phone.tab_to("PAPER")
    press("Space")
    ann.sees(lambda view: view.thrown)
    ann.play(Throw(1, "rock"))
    phone.sees("1 won")
    expect(phone.button("PAPER")).to_be_enabled()
    expect(phone.button("PAPER")).to_be_focused()
    press("s")
    ann.play(Throw(2, "paper"))
    phone.sees("YOU WIN!")
    assert phone.nameless() == []
    press("Escape")
    phone.sees("QUICK PLAY")


@pytest.mark.parametrize(
    ("words", "length", "answer_length"),
    [
        ("Which of the following statements about networks is right and why ", 700, 160),
        ("次のうち正しいものはどれ", 125, 8),
    ],
    ids=["longest", "wide"],
)
def test_a_long_question_is_read_without_scrolling(server, phone, words, length, answer_length):
    words *= 12
    choices = tuple(f"{number} {words}"[:answer_length] for number in range(6))
    server.server.restock(Stock({"Long": [Question(words[:length], choices, (0,))]}))
    probe = server.player("Bob")
    probe.until(lambda mirror: any("Long" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    against_ann(server, phone, "trivia", questions=1, pack="Long")
    phone.sees("Question 1/1")
    assert phone.overflow(CUT_OFF) + phone.faults() == []


def test_a_seat_left_to_an_algorithm_elsewhere_can_be_played_by_hand(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    move = {"type": "play", "move": {"type": "use_own_algorithm"}}
    phone.page.evaluate("(move) => import('/visit.js').then((it) => it.send(move))", move)
    phone.tap("PLAY BY HAND", "STEAL")
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (0, 5)


def test_a_pupil_is_shown_their_coins_and_not_a_defeat(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, **UNHURRIED}))
    host.sees(lambda view: view.open)
    host.play(Choose(1, "STEAL"))
    phone.tap("SHARE")
    phone.sees("+0 COINS")
    assert phone.faults() == []


def test_a_games_card_offers_a_friends_table_that_has_options_of_its_own(server, phone):
    (friend,) = server.table("deny-conquer", 1, seats=8)
    phone.sees("1/8 Waiting")
    phone.tap("Deny and Conquer")
    phone.answer("JOIN IT")
    assert friend.until(lambda mirror: mirror.table.members[1:])[0].name == "Guest"


def test_stealing_and_then_leaving_does_not_win(server, phone):
    (thief,) = server.table("steal-share", 1, **UNHURRIED)
    thief.do(Ready())
    phone.tap(JOIN, "READY")
    thief.sees(lambda view: view.open)
    thief.play(Choose(1, "STEAL"))
    thief.do(Leave())
    phone.tap("SHARE")
    phone.sees("YOU WIN BY FORFEIT")
    expect(phone.page.locator("table")).to_contain_text("ResultWINLEFT")


def test_a_change_of_game_takes_away_rematch_but_not_the_result(server, phone):
    (owner,) = server.table("steal-share", 1, rounds=1, **UNHURRIED)
    owner.do(Ready())
    phone.tap(JOIN, "READY", "SHARE")
    owner.sees(lambda view: view.open)
    owner.play(Choose(1, "SHARE"))
    phone.sees("REMATCH")
    owner.do(Configure(game="deny-conquer"))
    phone.sees("The game has changed.")
    phone.sees("IT'S A DRAW!")
    expect(phone.button("REMATCH")).to_have_count(0)
    phone.tap("SEE THE TABLE")
    phone.sees("Press a free cell")
