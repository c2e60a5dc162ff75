import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.model import Reply
from lanarcade.engine.refusal import Refusal
from lanarcade.games.cards.model import SHARE, STEAL, TRAP
from lanarcade.games.vault.model import Bet, PlayCard, Plead, VaultOptions
from lanarcade.games.vault.rules import Vault

POINTS = (30, 28, 24, 20, 2)


def new_game(points=POINTS):
    game = Vault(VaultOptions(), Setup(tuple(Entrant(points=held) for held in points), 1), 0)
    game.expire(game.deadline)
    return game


def play(game, *moves):
    for seat, move in enumerate(moves):
        game.take(seat, move, game.timer.start)
    return game


def scores(game):
    while not game.outcome:
        game.expire(game.deadline)
    return game.outcome.scores


@pytest.mark.parametrize(
    ("cards", "won"),
    [
        ((SHARE, SHARE), (10, 10, 15, -4, 0)),
        ((STEAL, SHARE), (20, 0, -5, -4, 0)),
        ((SHARE, STEAL), (0, 20, -5, -4, 0)),
        ((STEAL, STEAL), (-10, -10, -5, 12, 0)),
    ],
)
def test_the_top_two_play_for_the_pot_and_a_right_bet_pays_three_to_one(cards, won):
    assert scores(play(new_game(), *map(PlayCard, cards), Bet(0, 5), Bet(3, 4))) == won


def test_two_alone_have_a_trap_each():
    assert scores(play(new_game((26, 22)), PlayCard(STEAL), PlayCard(TRAP))) == (-10, 20)


def test_the_pot_grows_with_the_party():
    assert [new_game([held] * 3).view(None).pot for held in (0, 6, 24, 60)] == [4, 4, 20, 50]


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (4, Bet(0, 3), "too_poor"),
        (2, Bet(0, 6), "out_of_range"),
        (2, Bet(0, -1), "out_of_range"),
        (2, Bet(4, 1), "out_of_range"),
        (0, Bet(0, 1), "finalist"),
        (2, PlayCard(STEAL), "not_finalist"),
        (2, Plead(0), "not_finalist"),
        (0, PlayCard(TRAP), "no_such_card"),
    ],
)
def test_a_bad_move_is_refused(seat, move, code):
    with pytest.raises(Refusal) as caught:
        new_game().take(seat, move, 5)
    assert caught.value.code == code


def test_a_stake_that_is_typed_at_a_prompt_is_held_to_what_the_player_has():
    game = new_game()
    game.take(4, Reply(game.view(4).prompt(4).id, 0), 5)
    with pytest.raises(Refusal, match="more than you have, which is 2 points"):
        game.take(4, Reply(game.view(4).prompt(4).id, 3), 5)


def test_nothing_gives_the_second_card_away_while_the_first_is_on_show():
    told = []
    for card in SHARE, STEAL:
        game, seen = play(new_game(), PlayCard(STEAL), PlayCard(card), Bet(1, 5)), []
        while game.view(None).beat != "second":
            seen.append(([(game.view(one), game.board(one)) for one in (None, 0, 2)], game.take_events(), game.tally()))
            game.expire(game.deadline)
        told.append(seen)
    assert told[0] == told[1] and len(told[0]) == 3


def test_a_finalist_who_leaves_is_replaced_and_the_bets_are_off():
    game = play(new_game(), Plead(0), Plead(0), Bet(0, 5), Bet(0, 5))
    game.leave(0, 5)
    view = game.view(None)
    assert ([one.seat for one in view.finalists], any(view.wagers)) == ([1, 2], False)
