from itertools import product

import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.outcome import Outcome
from lanarcade.engine.refusal import Refusal
from lanarcade.games.rps.model import HANDS, RpsOptions, Throw
from lanarcade.games.rps.rules import RockPaperScissors


def start(players=2, **options):
    return RockPaperScissors(RpsOptions(**options), Setup((Entrant(),) * players, 1), 0)


def throw(game, *hands):
    view = game.view(None)
    for seat, hand in zip(view.duellists, hands, strict=False):
        game.play(seat, Throw(view.bout, hand), game.timer.start)


def win(game, *winners):
    """A bout for each winner, or a draw for None."""
    for winner in winners:
        throw(game, *("paper" if seat == winner else "rock" for seat in game.view(None).duellists))
        if not game.outcome:
            game.expire(game.deadline)


def line(game):
    return game.view(None).duellists, game.view(None).queue


def refusal(game, seat, bout):
    with pytest.raises(Refusal) as caught:
        game.play(seat, Throw(bout, "rock"), 0)
    return caught.value.code


@pytest.mark.parametrize("hands", list(product(HANDS, repeat=2)))
def test_what_beats_what(hands):
    game = start()
    throw(game, *hands)
    first_wins = hands in {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}
    assert game.view(None).shown.winner == (None if hands[0] == hands[1] else 0 if first_wins else 1)


@pytest.mark.parametrize(("best_of", "bouts"), [(1, [None]), (3, [0, None, 1]), (5, [0, 0, 1, None, 1])])
def test_a_duel_goes_to_the_majority_and_a_draw_is_thrown_again(best_of, bouts):
    game = start(3, best_of=best_of)
    win(game, *bouts)
    assert (line(game), game.scores) == (((0, 1), (2,)), [0, 0, 0])
    win(game, 1)
    assert (line(game), game.scores) == (((1, 2), (0,)), [0, 1, 0])


def test_a_loss_ends_a_streak_but_not_the_record():
    game = start(3)
    win(game, 0, 0, 1)
    assert (game.view(None).streaks, game.view(None).best_streaks) == ((0, 1, 0), (2, 1, 0))


def test_three_wins_end_the_match():
    game = start()
    win(game, 0, 1, 0, 1, 1)
    assert game.outcome == Outcome((2, 3), (1,), ())


def test_the_match_waits_until_everyone_has_had_a_duel():
    game = start(3, wins=1)
    win(game, 0)
    game.join(Entrant(), game.timer.start)
    win(game, 0, 0)
    assert not game.outcome
    win(game, 3)
    assert game.outcome == Outcome((3, 0, 0, 1), (0,), ())


def test_an_endless_match_ends_with_one_player_left_who_wins():
    game = start(wins=0)
    win(game, *[0] * 120)
    game.leave(0, game.timer.start)
    assert game.outcome == Outcome((120, 0), (1,), (0,))


def test_one_throw_each_from_the_duellists_in_the_open_bout():
    game = start(3)
    throw(game, "paper")
    assert [refusal(game, *move) for move in ((0, 1), (2, 1), (1, 2))] == ["already_moved", "not_your_turn", "stale"]
    game.play(1, Throw(1, "paper"), 0)
    assert refusal(game, 1, 1) == "stale"
    game.expire(game.deadline)
    assert refusal(game, 1, 1) == "stale"


@pytest.mark.parametrize("timeout", [False, True])
def test_a_lost_duellist_is_replaced_and_the_duel_starts_afresh(timeout):
    game = start(4, best_of=3)
    win(game, 0)
    throw(game, "rock")
    game.expire(game.deadline) if timeout else game.leave(1, game.timer.start)
    view = game.view(0)
    assert (line(game), view.duel_score, view.hand, game.forfeits) == (((0, 2), (3,)), (0, 0), None, (1,))


def test_two_idle_duellists_both_go():
    game = start(4, move_time=5)
    assert game.deadline == 5
    game.expire(5)
    assert (line(game), game.forfeits) == (((2, 3), ()), (0, 1))


@pytest.mark.parametrize(("leaver", "after"), [(0, ((2, 3), (1,))), (1, ((0, 2), (3,)))])
def test_leaving_while_the_hands_are_shown(leaver, after):
    game = start(4)
    throw(game, "paper", "rock")
    game.leave(leaver, 1)
    game.expire(game.deadline)
    assert line(game) == after


def test_with_speed_everyone_has_one_duel_and_nobody_forfeits():
    game = start(4, speed=True, wins=1)
    win(game, 1, 2)
    assert game.outcome == Outcome((0, 1, 1, 0), (1, 2), ())
