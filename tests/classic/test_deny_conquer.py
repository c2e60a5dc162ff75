import select
import socket
import time

import pytest

from lanarcade.games.deny_conquer.classic import DenyConquerTranslator
from lanarcade.games.deny_conquer.model import Claim, Lock, Paint, Wiped
from lanarcade.games.painting import game as painting
from lanarcade.protocol.requests import Configure, Create, Leave, QuickPlay, Ready
from tests.classic.terminal import ClassicArcade

GAME = "deny-conquer"
SCRIBBLE = tuple((x, y) for y in range(0, 20, 2) for x in (0, 19))


@pytest.fixture
def no_hold(monkeypatch):
    monkeypatch.setattr(DenyConquerTranslator, "wake_seconds", 0.001)


def sit(arcade, *colours):
    terminals = []
    for colour in colours:
        terminals.append(arcade.dial(GAME))
        terminals[-1].hears(f"YOUR_COLOR({colour})")
    return terminals


def all_hear(terminals, *lines):
    for terminal in terminals:
        terminal.hears(*lines)


def hangs_up(terminal):
    terminal.socket.shutdown(socket.SHUT_WR)
    terminal.ends()


def claim(terminal, colour, cells, audience):
    terminal.say(*(f"{verb}({cell})" for cell in cells for verb in ("LOCK", "CLAIM")))
    all_hear(audience, *(line for cell in cells for line in (f"LOCKED({cell})", f"CLAIMED({cell}, {colour})")))


@pytest.mark.parametrize(("reds", "verdict"), [(33, "Red wins"), (32, "Tie between Red, Blue")])
def test_a_whole_match(typed, no_hold, reds, verdict):
    both = red, blue = sit(typed, "Red", "Blue")
    blue.say("LOCK(12)", "UNLOCK(12)")
    all_hear(both, "LOCKED(12)", "UNLOCKED(12)")
    claim(red, "Red", range(reds), both)
    claim(blue, "Blue", range(reds, 64), both)
    all_hear(both, f"GAME_OVER({verdict})")
    for terminal in both:
        hangs_up(terminal)


def winner(arcade):
    red, blue = sit(arcade, "Red", "Blue")
    claim(red, "Red", [0], [red, blue])
    blue.drop()
    red.hears("GAME_OVER(Red wins)")
    return red


def test_after_the_match_the_connection_stays_open_but_is_no_player(arcade, no_hold):
    red = winner(arcade)
    red.say("UNLOCK(1)")
    arcade.player().until(lambda mirror: mirror.lobby.online == 1 and not mirror.lobby.tables)
    assert select.select([red.socket], [], [], 0)[0] == []


def test_a_client_that_never_hangs_up_is_closed_in_the_end(arcade, no_hold, monkeypatch):
    monkeypatch.setattr(DenyConquerTranslator, "hang_up_seconds", 0.05)
    winner(arcade).ends()


def test_a_client_that_talks_on_after_the_match_is_closed(arcade, no_hold):
    red = winner(arcade)
    red.say(*["LOCK(1)"] * 2000)
    red.ends()


def test_a_refused_request_gets_no_reply_and_changes_nothing(typed, no_hold):
    both = red, blue = sit(typed, "Red", "Blue")
    red.say("LOCK(1)")
    all_hear(both, "LOCKED(1)")
    blue.say("LOCK(2)", "LOCK(1)", "CLAIM(1)", "UNLOCK(1)", "CLAIM(3)", "LOCK(64)", "LOCK(-1)", "LOCK(", "LOCK(٣)")
    blue.say("LOCKED(5)", "GAME_OVER(Blue wins)", "LOCK(4)")
    all_hear(both, "LOCKED(2)", "UNLOCKED(2)", "LOCKED(4)")


def test_late_joiners_are_sent_the_board_and_a_fifth_starts_a_new_table(typed, no_hold):
    red, blue = sit(typed, "Red", "Blue")
    claim(red, "Red", [12], [red, blue])
    blue.say("LOCK(3)")
    all_hear([red, blue], "LOCKED(3)")
    green, yellow, _ = sit(typed, "Green", "Yellow", "Red")
    all_hear([green, yellow], "CLAIMED(12, Red)", "LOCKED(3)")
    claim(yellow, "Yellow", [63], [red, blue, green, yellow])
    blue.drop()
    all_hear([red, green, yellow], "UNLOCKED(3)")


def test_a_lock_before_the_start_is_ignored(no_hold):
    with ClassicArcade(pace=100) as arcade:  # The countdown outlasts the test.
        native = arcade.player()
        native.do(Create(GAME))
        native.do(Ready())
        (blue,) = sit(arcade, "Blue")
        blue.send(b"LOCK(1)\n" + b"x" * 20_000)  # The oversized line ends the connection once the LOCK is dealt with.
        blue.ends()


def test_there_is_no_countdown_among_classic_players_and_a_lock_lapses(no_hold, monkeypatch):
    monkeypatch.setattr(painting, "LONGEST_LOCK_SECONDS", 0.05)
    with ClassicArcade(pace=100) as arcade:
        both = sit(arcade, "Red", "Blue")
        both[1].say("LOCK(7)")
        all_hear(both, "LOCKED(7)", "UNLOCKED(7)")


def test_all_that_follows_the_colour_is_held_for_two_seconds_even_the_end(arcade):
    (red,) = sit(arcade, "Red")
    before = time.monotonic()
    (blue,) = sit(arcade, "Blue")
    claim(red, "Red", [0], [red])
    red.drop()
    blue.hears("LOCKED(0)")
    assert time.monotonic() - before >= 2
    blue.hears("CLAIMED(0, Red)", "GAME_OVER(Blue wins)")
    hangs_up(blue)


def test_speaking_ends_the_hold(arcade, monkeypatch):
    monkeypatch.setattr(DenyConquerTranslator, "wake_seconds", 600)
    red, blue = sit(arcade, "Red", "Blue")
    claim(red, "Red", [0], [red])
    blue.say("LOCK(1)")
    blue.hears("LOCKED(0)", "CLAIMED(0, Red)", "LOCKED(1)")


@pytest.mark.parametrize("seat", [0, 1])
def test_cross_play(arcade, no_hold, seat):
    colour, other = ("Red", "Blue")[seat], ("Blue", "Red")[seat]
    native = arcade.player()
    if seat == 0:
        (classic,) = sit(arcade, colour)
    native.do(QuickPlay(GAME))
    native.do(Ready())
    if seat == 1:
        (classic,) = sit(arcade, colour)
    native.sees(lambda view: view.open)
    assert [person.classic for person in native.match.info.roster] == [seat == 0, seat == 1]
    native.play(Lock(0), Claim(0), Lock(0), Paint(0, SCRIBBLE), Claim(0))  # Only a classic claim needs no paint.
    assert native.received(Wiped) == [Wiped(1 - seat, 0)]
    classic.hears("LOCKED(0)", "UNLOCKED(0)", "LOCKED(0)", f"CLAIMED(0, {other})")
    claim(classic, colour, range(1, 64), [classic])
    classic.hears(f"GAME_OVER({colour} wins)")
    hangs_up(classic)
    outcome = native.outcome()
    assert (outcome.winners, outcome.scores[seat], outcome.scores[1 - seat]) == ((seat,), 63, 1)


def test_a_classic_player_keeps_the_table_to_what_the_protocol_carries_and_stays_ready(arcade):
    native = arcade.player()
    native.do(QuickPlay(GAME))
    sit(arcade, "Blue")
    for change in (Configure({"size": 6}), Configure({"seats": 5}), Configure(game="trivia")):
        assert native.refusal(change) == "classic"
    native.do(Configure({"brush": "thick"}))
    native.do(Ready())
    native.sees(lambda view: view.brush == "thick")


def test_classic_players_sit_only_at_the_classic_board(no_hold):
    with ClassicArcade(defaults={GAME: {"size": 4}}) as arcade:
        arcade.player().do(QuickPlay(GAME))
        arcade.player().do(Create(GAME, {"size": 8, "seats": 3}))
        both = sit(arcade, "Red", "Blue")
        claim(both[1], "Blue", [63], both)


def test_a_player_who_is_moved_keeps_their_colour(arcade, no_hold):
    native, other = arcade.match(GAME)
    other.do(Leave())
    native.outcome()
    (red,) = sit(arcade, "Red")
    native.do(Ready())
    native.until(lambda mirror: mirror.match and mirror.match.info.running)
    assert [(person.classic, person.colour) for person in native.match.info.roster] == [(False, 1), (True, 0)]
    claim(red, "Red", [5], [red])
