import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.outcome import Outcome
from lanarcade.engine.refusal import Refusal
from lanarcade.games.three.model import Add, Added, Automatic, Open, Slipped, ThreeOptions
from lanarcade.games.three.rules import LARGEST_OPENING, GameOfThree

SLIPS = [Add(1, 0), Add(1, -1), Add(1, 4), Add(1, -2), Add(1, 1, 18)]  # From 56.


def start(opening=56, **options):
    game = GameOfThree(ThreeOptions(**options), Setup((Entrant(classic=True), Entrant()), 1), 0)
    if opening:
        game.play(0, Open(opening), 0)
    return game


def refusal(game, seat, move):
    with pytest.raises(Refusal) as caught:
        game.play(seat, move, 0)
    return caught.value.code


def test_from_56():
    game = start()
    steps = (Added(1, 1, 19), Added(0, -1, 6), Added(1, 0, 2), Added(0, 1, 1))
    for turn, step in enumerate(steps, 1):
        game.play(step.seat, Add(turn, step.added, step.result), 0)
    assert (game.view(None).chain, game.outcome) == (steps, Outcome((1, 0), (0,), ()))


@given(st.integers())
def test_the_server_opens_for_the_first_seat(seed):
    game = GameOfThree(ThreeOptions(), Setup((Entrant(),) * 2, seed), 0)
    assert 10 <= game.view(None).opening <= 9999
    assert refusal(game, 0, Open(56)) == refusal(game, 1, Open(56)) == "not_your_turn"


@pytest.mark.parametrize("move", [Open(1), Open(0), Open(-9), Open(LARGEST_OPENING + 1), Add(0, 0)])
def test_a_bad_opening_is_refused(move):
    assert refusal(start(None), 0, move) == "wrong_move"


@pytest.mark.parametrize("slip", SLIPS)
def test_a_wrong_move_can_be_tried_again_on_the_same_clock(slip):
    game = start(move_time=7)
    assert (refusal(game, 1, slip), game.deadline) == ("wrong_move", 7)
    game.play(1, Add(1, 1), 1)
    assert (game.view(None).number, game.deadline) == (19, 8)


@pytest.mark.parametrize("slip", SLIPS)
def test_in_blitz_a_wrong_move_loses(slip):
    game = start(blitz=True)
    assert game.deadline == 3
    game.play(1, slip, 0)
    assert (game.take_events()[-1], game.outcome) == (Slipped(1), Outcome((1, 0), (0,), ()))


def test_a_move_out_of_turn_or_sent_twice_is_no_slip():
    game = start(blitz=True)
    assert refusal(game, 0, Add(1, 1)) == refusal(game, 1, Add(2, 1)) == "not_your_turn"
    game.play(1, Add(1, 1), 0)
    assert refusal(game, 1, Add(1, 1)) == "stale"


def test_leaving_or_running_out_of_time_loses():
    left, idle = start(), start()
    left.leave(0, 0)
    idle.expire(30)
    assert (left.outcome, idle.outcome) == (Outcome((0, 1), (1,), (0,)), Outcome((1, 0), (0,), (1,)))


@given(st.integers(2, LARGEST_OPENING), st.booleans())
def test_two_automatic_players_reach_one(opening, blitz):
    game = start(opening, blitz=blitz)
    for seat in (0, 1):
        game.play(seat, Automatic(True), 0)
    while not game.outcome:
        assert game.deadline < game.timer.end
        game.expire(game.deadline)
    number = opening
    for step in game.view(None).chain:
        assert step.added in (-1, 0, 1) and step.result * 3 == number + step.added
        number = step.result
    assert (number, game.outcome.winners) == (1, (step.seat,))


def test_switching_to_automatic_and_back_wins_no_time():
    game = start()
    game.play(1, Automatic(True), 20)
    assert game.deadline == 20
    game.play(1, Automatic(False), 20)
    assert game.deadline == 30
