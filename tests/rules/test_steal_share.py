import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.model import Left
from lanarcade.engine.refusal import Refusal
from lanarcade.games.steal_share.model import Choose, RoundScored, StealShareOptions, UseAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.games.steal_share.scoring import SHARE, STEAL


def new_game(picks=(None, None), pace=1, **options):
    return StealShare(StealShareOptions(**options), Setup(tuple(map(Entrant, picks)), 1, pace), 0)


def choose(game, seat, choice):
    game.play(seat, Choose(game.view(seat).round, choice), game.timer.start)


def play(game, *rounds):
    """Plays each round through its reveal. None lets the time run out."""
    for choices in rounds:
        for seat, choice in enumerate(choices):
            if choice is not None:
                choose(game, seat, choice)
        if None in choices:
            game.expire(game.deadline)
        if not game.outcome:
            game.expire(game.deadline)
    return game


def refusal(game, seat, move):
    with pytest.raises(Refusal) as caught:
        game.play(seat, move, game.timer.start)
    return caught.value.code


@pytest.mark.parametrize(
    ("picks", "fixed", "rounds"),
    [((200, 200), 0, 200), ((200, 15), 0, 15), ((200, None), 0, 15), ((7, 200), 0, 15), ((200, 200), 4, 4)],
)
def test_the_smaller_valid_pick_is_played_unless_the_table_fixes_it(picks, fixed, rounds):
    game = play(new_game(picks, rounds=fixed), *[(SHARE, SHARE)] * rounds)
    assert game.outcome.scores == (3 * rounds, 3 * rounds)


@pytest.mark.parametrize(
    ("choices", "usual", "custom", "winners"),
    [
        ((SHARE, SHARE), (3, 3), (17, 17), (0, 1)),
        ((STEAL, STEAL), (1, 1), (12, 12), (0, 1)),
        ((STEAL, SHARE), (5, 0), (19, 11), (0,)),
        (("nonsense", "steal"), (0, 5), (11, 19), (1,)),
    ],
)
def test_payoffs_and_starting_coins(choices, usual, custom, winners):
    outcome = play(new_game(rounds=1), choices).outcome
    assert (outcome.scores, outcome.winners) == (usual, winners)
    game = new_game(rounds=1, coins=10, both_share=7, both_steal=2, thief=9, victim=1)
    assert play(game, choices).outcome.scores == custom


def test_the_first_move_stands_and_counts_only_in_its_round():
    game = new_game()
    choose(game, 0, STEAL)
    assert refusal(game, 0, Choose(1, SHARE)) == "already_moved"
    assert refusal(game, 1, Choose(2, STEAL)) == "stale"
    choose(game, 1, SHARE)
    assert refusal(game, 1, Choose(1, STEAL)) == refusal(game, 1, Choose(2, STEAL)) == "stale"
    assert game.scores == [5, 0]


def test_a_timeout_is_a_flagged_share_and_two_in_a_row_are_leaving():
    game = new_game(move_time=7)
    assert game.deadline == 7
    play(game, (None, STEAL))
    assert RoundScored(1, (SHARE, STEAL), (True, False), (0, 5), (0, 5)) in game.take_events()
    assert not play(game, (SHARE, SHARE), (None, SHARE)).outcome
    assert play(game, (None, SHARE)).outcome.forfeits == (0,)
    assert Left(0, "timeout") in game.take_events()


@pytest.mark.parametrize(("made", "scores", "places"), [(None, (3, 3), [2, 1]), (STEAL, (5, 0), [2, 1])])
def test_a_leavers_round_is_played_out_and_the_leaver_comes_last(made, scores, places):
    game = new_game()
    if made:
        choose(game, 0, made)
    game.leave(0, 0)
    assert not game.outcome
    choose(game, 1, SHARE)
    assert (game.outcome.scores, game.outcome.forfeits, game.outcome.places()) == (scores, (0,), places)


def test_leaving_during_the_reveal_adds_no_round():
    game = new_game()
    choose(game, 0, SHARE)
    choose(game, 1, SHARE)
    game.leave(1, 0)
    assert game.outcome.scores == (3, 3)


@pytest.mark.parametrize(("rounds", "pace", "pause"), [(15, 1, 1.5), (15, 2, 3), (15, 0, 0), (200, 1, 0)])
def test_the_reveal_pauses_only_a_short_match(rounds, pace, pause):
    game = new_game(rounds=rounds, pace=pace)
    choose(game, 0, SHARE)
    choose(game, 1, SHARE)
    assert game.deadline == pause


def test_an_algorithm_is_chosen_once_before_the_first_move_and_ends_manual_play():
    game = new_game()
    assert refusal(game, 0, UseAlgorithm("nonsense")) == "unknown_strategy"
    assert game.view(0).may_automate
    game.play(0, UseAlgorithm("pavlov"), 0)
    choose(game, 1, STEAL)
    assert refusal(game, 0, UseAlgorithm("joss")) == refusal(game, 1, UseAlgorithm("joss")) == "too_late"
    assert refusal(game, 0, Choose(1, STEAL)) == "automatic"
    assert [game.view(viewer).algorithm for viewer in (0, 1, None)] == ["pavlov", None, None]
    assert [game.view(viewer).choice for viewer in (0, 1, None)] == [None, STEAL, None]
    assert not any(game.view(viewer).may_automate for viewer in (0, 1, None))
    assert refusal(new_game(algorithms=False), 0, UseAlgorithm("joss")) == "barred"


@pytest.mark.parametrize(
    ("settings", "at", "due"),
    [({}, 0, 3), ({"rounds": 200}, 0, 0.2), ({"pace": 0}, 0, 0), ({"move_time": 2}, 0, 1), ({}, 29, 29.5)],
)
def test_an_algorithm_thinks_but_never_runs_out_of_time(settings, at, due):
    game = new_game(**settings)
    game.play(0, UseAlgorithm("always-steal"), at)
    assert game.deadline == due
    game.expire(due)
    assert game.view(0).choice == STEAL


def test_the_summary():
    game = play(new_game(rounds=4, coins=10), (STEAL, SHARE), (STEAL, SHARE), (None, STEAL), (STEAL, STEAL))
    view = game.view(None)
    mine, theirs = view.summary(0), view.summary(1)
    assert (mine.coins, mine.their_coins, mine.verdict, mine.hits, mine.misses) == (21, 16, "WIN", 2, 1)
    assert (mine.rates, theirs.rates, theirs.verdict) == ((50, 25, 25), (25, 50, 25), "LOSE")
    assert view.totals(0) == [10, 15, 20, 20, 21]
    unplayed = new_game().view(0).summary(0)
    assert (unplayed.verdict, unplayed.rates) == ("DRAW", (0, 0, 0))


@pytest.mark.parametrize(("choice", "scores"), [(None, (0, 0)), (STEAL, (0, 5))])
def test_the_last_to_leave_a_lesson_is_paid_for_a_choice_and_for_nothing_else(choice, scores):
    game = StealShare(StealShareOptions(), Setup((Entrant(), Entrant()), 1, 1, in_event=True, in_lesson=True), 0)
    game.leave(0, 0)
    if choice:
        choose(game, 1, choice)
    game.leave(1, 0)
    assert game.outcome.scores == scores
