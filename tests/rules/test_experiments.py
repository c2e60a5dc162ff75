"""The experiments' payoffs, against examples that were worked by hand."""

from collections import Counter
from random import Random

import pytest

from lanarcade.engine.game import Entrant, Setup, make_options
from lanarcade.engine.model import Reply
from lanarcade.engine.refusal import Refusal
from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.teaching import equilibria


def options_of(name, **values):
    return make_options(GAMES[name], values, {})


def played(name, *steps, players=2, in_lesson=False, **values):
    """Each step has the answers by seat. A seat that is asked and is left out runs out of time."""
    setup = Setup((Entrant(),) * players, 1, in_event=in_lesson, in_lesson=in_lesson)
    game = GAMES[name](options_of(name, **values), setup, 0)

    def asking():
        return {seat: prompt for seat in range(players) if (prompt := game.view(seat).prompt(seat))}

    for answers in steps:
        while not asking():
            game.expire(game.deadline)
        for seat, value in answers.items():
            game.take(seat, Reply(asking()[seat].id, value), game.timer.start + 1.5)
        if not answers or set(asking()) - set(answers) or name != "steal-share":
            game.expire(game.deadline)
    return game


@pytest.mark.parametrize(
    ("given", "options", "coins"),
    [
        ((20, 20, 20, 20), {}, [40, 40, 40, 40]),
        ((0, 20, 20, 20), {}, [50, 30, 30, 30]),  # The pot of 60 doubles to 120, which is 30 each.
        ((0, 5, 10, 20), {}, [38, 33, 28, 18]),  # 35 doubles to 70, and 17.5 goes up.
        ((10, 3, 0), {"seats": 3, "endowment": 10, "multiplier": 1.6}, [7, 14, 17]),  # 20.8 among three is 6.93.
    ],
)
def test_public_goods(given, options, coins):
    assert played("public-goods", dict(enumerate(given)), players=len(given), **options).scores == coins


def test_punishment_costs_one_and_takes_three():
    # Each gets 30 of the pot. Seats 1 and 2 spend 2 and 5 on seat 0, who spends 1 on seat 3.
    steps = {0: 0, 1: 20, 2: 20, 3: 20}, {0: 3, 1: 1, 2: 1, 3: 0}, {0: 1, 1: 2, 2: 5, 3: 0}
    assert played("public-goods", *steps, players=4, punishment=True).scores == [50 - 1 - 21, 28, 25, 27]


@pytest.mark.parametrize(
    ("steps", "options", "coins"),
    [
        (({0: 4}, {1: 5}), {}, [11, 7]),
        (({0: 10}, {1: 0}), {}, [0, 30]),
        (({0: 0},), {}, [10, 0]),
        (({0: 20}, {1: 40}), {"endowment": 20, "multiplier": 2}, [40, 0]),
        (({0: 4}, {1: 5}, {1: 10}, {0: 15}), {}, [11 + 15, 7 + 15]),
        (({0: 4}, {1: 5}, {0: 1}, {1: 3}), {"swap": False}, [11 + 12, 7]),
    ],
)
def test_trust(steps, options, coins):
    assert played("trust", *steps, **options).scores == coins


def test_a_receiver_cannot_return_more_than_reached_them():
    with pytest.raises(Refusal, match="from 0 to 12"):
        played("trust", {0: 4}, {1: 13})


@pytest.mark.parametrize(
    ("steps", "options", "coins"),
    [
        (({0: 3}, {1: 0}), {}, [7, 3]),
        (({0: 3}, {1: 1}), {}, [0, 0]),
        (({0: 3}, {1: 0}, {1: 1}, {0: 0}), {}, [8, 12]),
        (({0: 15},), {"pie": 100, "dictator": True}, [85, 15]),
    ],
)
def test_ultimatum(steps, options, coins):
    assert played("ultimatum", *steps, **options).scores == coins


def test_an_ultimatum_is_answered_with_accept_or_reject():
    assert played("ultimatum", {0: 3}).view(1).prompt(1).choices == ("ACCEPT", "REJECT")


@pytest.mark.parametrize(
    ("name", "steps", "coins"),
    [
        ("trust", ({0: 4}, {}), [10, 0]),  # The stand-in returns the 4 that were sent.
        ("ultimatum", ({}, {1: 0}), [0, 4]),
        ("steal-share", ({0: 1},), [5, 0]),
        ("steal-share", ({0: 0},), [3, 0]),
    ],
)
def test_a_move_that_a_timeout_made_is_marked_and_earns_nothing(name, steps, coins):
    game = played(name, *steps, in_lesson=True)
    assert game.scores == coins
    assert Counter((row.late, row.seconds) for row in game.played) == {(True, None): 1, (False, 1.5): 1}


@pytest.mark.parametrize(
    ("options", "coins"),
    [
        ({"preset": "dilemma"}, [3 + 5 + 1, 3 + 0 + 1]),
        ({"preset": "stag-hunt"}, [4 + 3 + 2, 4 + 0 + 2]),
        ({"preset": "chicken"}, [3 + 5 - 2, 3 + 1 - 2]),
        ({"both_share": -1, "thief": 0, "victim": -10, "both_steal": -5}, [-6, -16]),
    ],
)
def test_steal_or_share_as_any_two_by_two(options, coins):
    assert played("steal-share", {0: 0, 1: 0}, {0: 1, 1: 0}, {0: 1, 1: 1}, rounds=3, **options).scores == coins


@pytest.mark.parametrize(
    ("options", "rates"),
    [
        ({}, [0]),
        ({"ending": 50}, [0, 100]),  # Sharing for ever brings 3 / 0.5, and one theft 5 + 0.5 / 0.5.
        ({"ending": 51}, [0]),
        ({"preset": "stag-hunt"}, [0, 100]),
        ({"preset": "chicken"}, [60]),  # 3p + (1 - p) = 5p - 2(1 - p).
    ],
)
def test_equilibria(options, rates):
    assert equilibria(options_of("steal-share", **options)) == rates


def test_an_unknown_end_is_geometric_from_the_least_round():
    rng, options = Random(1), options_of("steal-share", ending=25)
    ends = Counter(options.last_round(6, rng) for _ in range(4000))
    assert min(ends) == 6 and [ends[end] / 4000 for end in (6, 7, 8)] == pytest.approx([0.25, 0.1875, 0.14], abs=0.02)


def test_noise_turns_some_choices_and_only_their_makers_are_told():
    game = played("steal-share", *[{0: 0, 1: 0}] * 150, rounds=150, noise=20)
    turned = [row for row in game.played if row.move == "STEAL"]
    assert {row.intended for row in game.played} == {"SHARE"} and 40 < len(turned) < 80
    assert [seat for seat, _ in game.notices] == [row.seat for row in turned]


def test_messages_are_shown_together_and_neutral_labels_name_no_theft():
    game = played("steal-share", rounds=1, talk=True, neutral=True)
    game.take(0, Reply(game.view(0).prompt(0).id, "Trust me"), 1)
    assert "Trust me" not in f"{game.board(1)}{game.view(1)}{game.take_events()}"
    game.take(1, Reply(game.view(1).prompt(1).id, ""), 2)
    shown = f"{game.board(1)}{game.view(1).prompt(1)}"
    assert "Trust me" in shown and "steal" not in shown.lower() and "share" not in shown.lower()
    assert "Trust me" not in str(game.board(None))
