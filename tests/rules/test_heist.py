from itertools import combinations, pairwise, product

import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.model import Reply
from lanarcade.engine.refusal import Refusal
from lanarcade.games.cards.model import CARDS, SHARE, STEAL, TRAP
from lanarcade.games.heist.model import BUTLER, HeistOptions
from lanarcade.games.heist.rules import Heist


def new_game(players):
    return Heist(HeistOptions(seats=16), Setup((Entrant(),) * players, 1), 0)


def run_to(game, beat):
    while not game.outcome and game.view(None).beat != beat:
        game.expire(game.deadline)


def lay(game, cards, beat="choose"):
    run_to(game, beat)
    for seat, card in cards.items():
        game.take(seat, Reply(game.view(seat).prompt(seat).id, CARDS.index(card)), game.timer.start)


def play_round(game, cards):
    lay(game, cards)
    run_to(game, "talk")


def pairs(game):
    return [frozenset(side.seat for side in pair.sides) for pair in game.view(None).pairs]


@pytest.mark.parametrize(
    ("cards", "coins"),
    [
        ((SHARE, SHARE), [2, 2]),
        ((STEAL, SHARE), [4, 0]),
        ((TRAP, STEAL), [2, -4]),
        ((TRAP, SHARE), [0, 2]),
        ((STEAL, STEAL), [0, 0]),
        ((TRAP, TRAP), [0, 0]),
    ],
)
def test_what_a_pot_of_four_pays(cards, coins):
    for order in (1, -1):
        play_round(game := new_game(2), dict(enumerate(cards[::order])))
        assert game.scores == coins[::order]


def test_no_card_is_share_and_the_pots_grow():
    run_to(game := new_game(2), "the end")
    assert game.outcome.scores == (20, 20)


def test_a_third_trap_is_refused_and_another_card_can_still_be_played():
    game = new_game(2)
    for _ in range(2):
        play_round(game, {0: TRAP})
    with pytest.raises(Refusal, match="both of your traps") as refused:
        lay(game, {0: TRAP})
    assert refused.value.code == "no_traps"
    assert game.view(0).prompt(0).choices == (SHARE, STEAL)
    lay(game, {0: STEAL})


def test_a_broken_promise_and_a_wasted_trap_earn_hats():
    game = new_game(2)
    lay(game, {0: SHARE, 1: STEAL}, "talk")
    play_round(game, {0: STEAL, 1: STEAL})
    assert [record.hat for record in game.view(None).records] == ["LIAR", ""]
    play_round(game, {1: TRAP})
    assert [record.hat for record in game.view(None).records] == ["LIAR", "PARANOID"]


@pytest.mark.parametrize("players", [3, 4, 7, 16])
def test_partners_change_every_round_and_the_butler_fills_an_odd_seat(players):
    game, rounds = new_game(players), []
    while not game.outcome:
        rounds.append(pairs(game))
        assert sorted(seat for pair in rounds[-1] for seat in pair) == [*[BUTLER] * (players % 2), *range(players)]
        play_round(game, {})
    assert not any(set(one) & set(other) for one, other in pairwise(rounds))
    assert players < 7 or not any(set(one) & set(other) for one, other in combinations(rounds, 2))


def test_at_most_three_betrayals_are_turned_one_at_a_time():
    game, spotlit = new_game(16), []
    lay(game, {min(pair): STEAL for pair in pairs(game)[:5]})
    while (view := game.view(None)).round == 1:
        if view.beat == "betrayal":
            spotlit.append(sum(bool(pair.story) for pair in view.pairs))
        game.expire(game.deadline)
    assert spotlit == [6, 7, 8]


def test_nothing_that_others_are_told_depends_on_a_card_until_time_is_up():
    told = []
    for cards in product(CARDS, repeat=2):
        lay(game := new_game(4), {0: cards[0], 1: cards[1]})
        told.append(([(game.view(one), game.board(one)) for one in (None, 2, 3)], game.take_events(), game.deadline))
        assert game.view(0).card == cards[0]
    assert all(one == told[0] for one in told)


def test_leavers_and_latecomers_are_paired_afresh_in_the_next_round():
    game = new_game(4)
    game.leave(3, 0)
    play_round(game, {})
    assert set().union(*pairs(game)) == {0, 1, 2, BUTLER}
    game.rejoin(3, game.timer.start)
    game.join(Entrant(), game.timer.start)
    play_round(game, {})
    assert set().union(*pairs(game)) == {0, 1, 2, 3, 4, BUTLER}
