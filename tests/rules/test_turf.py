import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.refusal import Refusal
from lanarcade.games.painting.model import FREE, Claim, Lock, Paint, Unlock
from lanarcade.games.turf.ground import enclosed_by, need_for
from lanarcade.games.turf.model import Splat, TurfOptions
from lanarcade.games.turf.rules import Turf
from tests.rules.test_deny_conquer import HALF, ONE_MORE

WHOLE = tuple((x, y) for y in range(1, 20, 3) for x in ((0, 19), (19, 0))[y % 2])


def new_game(players=4, **options):
    """It opens at time 0. Even seats are one team."""
    game = Turf(TurfOptions(**options), Setup((Entrant(),) * players, 1, pace=0), 0)
    game.expire(0)
    return game


def take(game, seat, cell, now=0, points=WHOLE):
    for move in Lock(cell), Paint(cell, points), Claim(cell):
        game.take(seat, move, now)


def refusal(game, seat, move, now=0):
    with pytest.raises(Refusal) as caught:
        game.take(seat, move, now)
    assert caught.value.reason
    return caught.value.code


def ink(game, seat, now=0):
    return game.view(seat).tank.ink(game.timer.end - now)


def ground(picture):
    return [FREE if mark == "." else "ob".index(mark) for mark in "".join(picture.split())]


@pytest.mark.parametrize(("players", "size"), [(2, 8), (8, 8), (9, 10), (16, 10)])
def test_the_board_suits_the_room(players, size):
    assert new_game(players).view(None).size == size


def test_an_enemy_cell_needs_more_paint_and_ink_for_each_neighbour_of_its_colour():
    assert [need_for(ground("bb. bbb .bo"), 3, cell) for cell in (0, 2, 4, 8)] == [60, 50, 70, 50]
    game = new_game()
    take(game, 1, 9)
    take(game, 1, 10)
    take(game, 0, 9, points=HALF + ONE_MORE)
    assert (game.view(None).owners[9], ink(game, 0)) == (1, pytest.approx(3))
    take(game, 0, 9)
    assert (game.view(None).owners[9], ink(game, 0)) == (0, pytest.approx(1.9))


@pytest.mark.parametrize(
    ("picture", "cell", "pocket"),
    [
        ("bo.. .... .... ....", 4, [0]),
        ("b.o. .bo. o... ....", 9, [0, 1, 4, 5]),
        ("b..o .bo. o... ....", 9, []),
        ("bo.. .... .... ....", 5, []),
    ],
)
def test_a_pocket_of_up_to_four_is_enclosed_and_the_edges_are_walls(picture, cell, pocket):
    assert sorted(enclosed_by(ground(picture), 4, cell, 0)) == pocket


def test_an_enclosed_cell_costs_nothing_and_counts_for_whoever_closed_the_wall():
    game = new_game()
    for seat, cell in (1, 0), (0, 1), (2, 8):
        take(game, seat, cell)
    assert (game.view(None).totals, game.scores, ink(game, 2)) == ((3, 0), [1, 0, 2, 0], pytest.approx(2))


def test_an_empty_tank_refuses_a_lock_and_a_denial_until_it_has_refilled():
    game = new_game()
    for cell in (20, 30, 40):
        take(game, 0, cell)
    game.take(1, Lock(5), 0)
    assert [refusal(game, 0, Lock(cell), 0.8) for cell in (5, 6)] == ["no_ink", "no_ink"]
    assert game.view(None).held_by(1)
    game.take(0, Lock(5), 0.9)
    assert (game.view(None).locks, ink(game, 0, 0.9)) == ((), pytest.approx(0))


def test_a_splat_denies_a_painter_and_takes_nothing_once_they_have_finished():
    game = new_game()
    game.take(1, Lock(5), 0)
    game.take(0, Splat(5), 0)
    assert game.view(None).denials == (1, 0, 0, 0)
    take(game, 3, 5)
    game.take(0, Lock(20), 0)
    assert (refusal(game, 0, Splat(5)), refusal(game, 1, Splat(5))) == ("missed", "yours")
    assert game.view(None).held_by(0).cell == 20


def test_a_splat_does_not_find_a_painter_under_the_fog():
    game = new_game(twist="fog")
    view = game.view(None)
    busy, empty = [cell for cell in view.fog if game.view(0).owners[cell] == game.view(1).owners[cell] == FREE][:2]
    game.take(1, Lock(busy), 0)
    assert refusal(game, 0, Splat(busy)) == refusal(game, 0, Splat(empty)) == "missed"


def test_someone_who_was_denied_is_safe_for_five_seconds():
    game = new_game()
    game.take(1, Lock(5), 0)
    game.take(0, Lock(5), 0)
    assert refusal(game, 1, Paint(5, WHOLE)) == "no_lock"
    game.take(1, Lock(5), 4)
    assert refusal(game, 2, Lock(5), 4.9) == "shielded"
    game.take(2, Lock(5), 5)
    assert game.view(None).denials == (1, 0, 1, 0)


def test_no_move_is_allowed_on_a_team_mates_cell():
    game = new_game()
    game.take(0, Lock(5), 0)
    assert {refusal(game, 2, move) for move in (Lock(5), Paint(5, WHOLE), Claim(5), Unlock(5))} == {"team_mate"}
    take(game, 0, 5)
    assert refusal(game, 2, Lock(5)) == "yours"


def test_a_small_team_and_one_that_is_six_behind_refill_sooner():
    game = new_game(3)
    assert [game.view(seat).tank.refill for seat in range(3)] == [0.9, 0.45, 0.9]
    for cell in range(24, 30):
        take(game, cell % 2 * 2, cell)
    assert [game.view(seat).tank.refill for seat in range(3)] == [0.9, 0.315, 0.9]


@pytest.mark.parametrize(("rounds", "hides_at", "given"), [(0, 25, 34), (1, 75, 0)])
def test_the_score_stands_still_for_the_last_sixth_of_a_round_and_then_counts(rounds, hides_at, given):
    game = new_game(rounds=rounds)
    take(game, 1, 50)
    assert game.deadline == hides_at
    game.expire(hides_at)
    for cell in range(24, 30):
        take(game, cell % 2 * 2, cell, hides_at + 1)
    take(game, 0, 30, hides_at + 4)
    for view in map(game.view, (None, 0, 1)):
        assert (view.totals, view.scores, view.boosted) == ((0, 1), (0, 1, 0, 0), None)
    while not game.outcome:
        game.expire(game.deadline)
    assert game.view(None).overall == (7 + given, 1 + given)  # The later maps give each team cells.
    assert (game.outcome.winners, game.outcome.places()) == ((0, 2), [1, 2, 1, 2])


def test_teams_are_mended_as_people_go_and_come():
    game = new_game()
    game.leave(1, 0)
    assert game.view(3).tank.refill == 0.45
    game.leave(3, 0)
    assert not game.outcome and {game.teams[0], game.teams[2]} == {0, 1}
    game.leave(2, 0)
    assert game.outcome.winners == (0,)
    game = new_game(3)
    game.join(Entrant(), 0)
    assert game.teams == (0, 1, 0, 1)


def test_a_runaway_leaders_ink_slows():
    game = new_game(2)
    for cell in range(23):
        take(game, 0, cell, cell)
    assert [game.view(seat).tank.refill for seat in range(2)] == [1.17, 0.63]


def test_a_single_round_has_slower_ink_and_no_splashes():
    game = new_game(2, rounds=1)
    assert game.view(0).tank.refill == 1.8
    for turn, (seat, cell) in enumerate([(0, 9), (0, 12), (0, 25), (0, 28), (1, 54)]):
        assert game.view(None).splashing is None
        take(game, seat, cell, 2 * turn)
    assert game.view(None).totals == (4, 1)
