import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Configure, Leave, QuickPlay, Ready, Watch
from lanarcade.server.net import protocol_detection as reception
from tests.classic.terminal import ClassicArcade

GAME = "steal-share"


def ready(arcade, *first):
    terminal = arcade.dial(GAME)
    terminal.say(*first, "READY_STATE:true")
    return terminal


def starts(*terminals, rounds=15):
    for terminal in terminals:
        terminal.hears("OPPONENT_READY:true", f"GAME_CONFIG:{rounds}", "GAME_START", "ROUND:1")
    return terminals


def test_a_whole_match(typed):
    ann, bob = starts(ready(typed, "ROUND_SELECTION:15"), ready(typed, "ROUND_SELECTION:200"))
    for number in range(1, 16):
        ann.say("STEAL" if number == 1 else "SHARE")
        bob.say("SHARE" if number % 2 else "READY_STATE:false")  # Any other line is SHARE.
        shared = 3 * (number - 1)
        after = f"ROUND:{number + 1}" if number < 15 else "GAME_OVER"
        ann.hears(f"RESULT:{'STEAL' if number == 1 else 'SHARE'}:SHARE:{5 + shared}:{shared}", after)
        bob.hears(f"RESULT:SHARE:{'STEAL' if number == 1 else 'SHARE'}:{shared}:{5 + shared}", after)
    ann.hears("FINAL_SUMMARY:47:42:1:0:6.67:0.00:93.33:WIN")
    bob.hears("FINAL_SUMMARY:42:47:0:1:0.00:6.67:93.33:LOSE")
    ann.ends()
    bob.ends()


@pytest.mark.parametrize(("pick", "rounds"), [("200", 200), ("7", 15), ("9" * 5000, 15), ("", 15)], ids=range(4))
def test_the_smaller_pick_is_played_and_a_bad_one_is_15(arcade, pick, rounds):
    starts(ready(arcade, f"ROUND_SELECTION:{pick}"), ready(arcade, "ROUND_SELECTION:200"), rounds=rounds)


def test_a_move_is_dropped_with_no_round_open_and_the_first_stands(typed):
    ann, bob = starts(ready(typed, "STEAL"), ready(typed))
    ann.say("SHARE", "STEAL")
    bob.drop()
    ann.hears("RESULT:SHARE:SHARE:3:3", "GAME_OVER", "FINAL_SUMMARY:3:3:0:0:0.00:0.00:100.00:DRAW")
    ann.ends()


def test_only_the_late_player_hears_timeout(game_clock):
    with ClassicArcade(defaults={GAME: {"move_time": 600, "rounds": 1}}) as arcade:
        ann, bob = starts(ready(arcade), ready(arcade), rounds=1)
        ann.say("STEAL")
        bob.send(b"STEA")  # Half a line is no move.
        (watcher := arcade.player()).do(Watch(1))
        watcher.sees(lambda view: any(view.committed))
        game_clock.jump(arcade, 601)
        ann.hears("RESULT:STEAL:SHARE:5:0", "GAME_OVER", "FINAL_SUMMARY:5:0:1:0:100.00:0.00:0.00:WIN")
        bob.hears("RESULT:SHARE:STEAL:0:5:TIMEOUT", "GAME_OVER")


def test_a_silent_client_hears_who_is_ready_and_blocks_nobody(arcade, monkeypatch):
    monkeypatch.setattr(reception, "SILENCE_SECONDS", 0.05)
    idle, ann = arcade.dial(GAME), ready(arcade)
    idle.hears("OPPONENT_READY:true")
    ann.say("READY_STATE:false")
    idle.hears("OPPONENT_READY:false")
    ann.say("READY_STATE:true", "READY_STATE:false", "READY_STATE:true")
    idle.hears("OPPONENT_READY:true")
    native = arcade.player()
    native.do(QuickPlay(GAME))
    idle.hears("OPPONENT_READY:false")


@pytest.mark.parametrize("seat", [0, 1])
def test_cross_play(arcade, seat):
    native = arcade.player()
    if seat == 0:
        classic = ready(arcade)
        native.until(lambda mirror: any(table.ready for table in mirror.lobby.tables))
    native.do(QuickPlay(GAME))
    native.do(Ready())
    if seat == 1:
        classic = ready(arcade)
    starts(classic)
    for number in range(1, 16):
        native.sees(lambda view, number=number: view.round == number)
        native.play(Choose(number, "SHARE"))
        classic.say("STEAL")
        classic.hears(f"RESULT:STEAL:SHARE:{5 * number}:0", f"ROUND:{number + 1}" if number < 15 else "GAME_OVER")
    classic.hears("FINAL_SUMMARY:75:0:15:0:100.00:0.00:0.00:WIN")
    classic.ends()
    outcome = native.outcome()
    assert (outcome.winners, outcome.scores[seat], outcome.scores[1 - seat]) == ((seat,), 75, 0)


def finished_table(arcade):
    """A native player, alone and still reading a result."""
    native, other = arcade.match(GAME)
    other.do(Leave())
    native.play(Choose(1, "SHARE"))
    native.outcome()
    return native


def test_classic_players_pass_by_a_finished_table(arcade):
    finished_table(arcade)
    starts(ready(arcade), ready(arcade))


def test_a_waiting_classic_player_comes_over_when_a_finished_table_plays_again(arcade):
    native, onlooker = finished_table(arcade), arcade.player()
    classic = ready(arcade)
    onlooker.until(lambda mirror: any(table.ready for table in mirror.lobby.tables))
    native.do(Ready())
    starts(classic)


def test_two_who_are_left_waiting_apart_are_brought_together_with_their_picks(arcade):
    native = arcade.player()
    native.do(QuickPlay(GAME))
    ann = ready(arcade, "ROUND_SELECTION:200")
    native.until(lambda mirror: any(member.ready for member in mirror.table.members))
    assert native.refusal(Configure(game="three")) == "classic"
    bob = ready(arcade, "ROUND_SELECTION:200")
    arcade.player().until(lambda mirror: sum(table.ready for table in mirror.lobby.tables) == 2)
    native.do(Leave())
    starts(ann, bob, rounds=200)
