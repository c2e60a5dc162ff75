from random import Random

import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.games.steal_share.model import StealShareOptions, UseAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.games.steal_share.scoring import SHARE, STEAL, Payoffs
from lanarcade.games.steal_share.strategies import STRATEGIES, History

# The row's coins after 200 rounds against each column. Columns are in the order of the rows.
COINS = {
    "tit-for-tat": (600, 498, 600, 600, 599, 600, 600, 199),
    "systematic": (503, 400, 107, 800, 503, 450, 800, 100),
    "friedman": (600, 597, 600, 600, 207, 600, 600, 199),
    "tit-for-two-tats": (600, 300, 600, 600, 300, 600, 600, 198),
    "tester": (599, 498, 202, 800, 598, 401, 800, 199),
    "pavlov": (600, 450, 600, 600, 401, 600, 600, 100),
    "always-share": (600, 300, 600, 600, 300, 600, 600, 0),
    "always-steal": (204, 600, 204, 208, 204, 600, 1000, 200),
}


def duel(*names, rounds=200, seed=1):
    game = StealShare(StealShareOptions(rounds=rounds), Setup((Entrant(), Entrant()), seed), 0)
    for seat, name in enumerate(names):
        game.play(seat, UseAlgorithm(name), 0)
    while not game.outcome:
        game.expire(game.deadline)
    return game.view(None)


@pytest.mark.parametrize("name", COINS)
def test_the_deterministic_strategies_earn_the_known_payoffs(name):
    assert tuple(duel(name, other).scores[0] for other in COINS) == COINS[name]


def test_every_strategy_is_tested():
    assert set(STRATEGIES) == {*COINS, "random", "joss", "graaskamp", "rakshitha"}


def test_random_is_even_and_differs_by_seat_and_seed():
    view = duel("random", "random", rounds=1000)
    assert 450 < view.choices(0).count(STEAL) < 550
    assert view.past[0] != view.past[1]
    assert view.past != duel("random", "random", rounds=1000, seed=2).past


def test_joss_always_hits_back_and_sneaks_one_steal_in_ten():
    assert set(duel("joss", "always-steal").choices(0)[1:]) == {STEAL}
    assert 70 < duel("joss", "always-share", rounds=1000).choices(0).count(STEAL) < 130


def test_graaskamp_copies_through_round_fifty_then_steals():
    view = duel("graaskamp", "systematic")
    assert view.choices(0) == (SHARE, *view.choices(1)[:49], *[STEAL] * 150)


def test_rakshitha_opens_with_ten_random_moves():
    matches = [duel("rakshitha", "always-share", rounds=11, seed=seed).choices(0) for seed in range(20)]
    assert [len(set(moves)) for moves in zip(*matches, strict=True)] == [2] * 10 + [1]


@pytest.mark.parametrize(
    ("rounds", "payoffs", "choice"),
    [
        ([(SHARE, SHARE)] * 2 + [(STEAL, STEAL)] * 8, Payoffs(), SHARE),  # Averages decide, not sums.
        ([(SHARE, SHARE)] * 9 + [(STEAL, SHARE)], Payoffs(), STEAL),
        ([(SHARE, SHARE)] * 9 + [(STEAL, SHARE)], Payoffs(both_share=6), SHARE),
        ([(STEAL, SHARE)] + [(SHARE, SHARE)] * 10, Payoffs(), SHARE),  # The steal is forgotten.
        ([(SHARE, STEAL)] * 10, Payoffs(), STEAL),  # A tie at nothing.
    ],
)
def test_rakshitha_then_plays_what_paid_best_in_the_last_ten(rounds, payoffs, choice):
    assert STRATEGIES["rakshitha"](History(*zip(*rounds, strict=True), payoffs), Random(0)) == choice
