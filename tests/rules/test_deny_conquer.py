import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.refusal import Refusal, TooSoon
from lanarcade.games.deny_conquer.model import FREE, Claim, DenyConquerOptions, Lock, Paint, Unlock, Wiped
from lanarcade.games.deny_conquer.rules import DenyConquer
from lanarcade.games.painting.brush import DOTS, FARTHEST, GRID, NEAREST, WIDTHS, stroke

# With the normal brush, these sweeps cover the top ten rows and nothing else.
HALF = ((0, 1), (19, 1), (19, 4), (0, 4), (0, 7), (19, 7), (19, 8), (0, 8))
ONE_MORE = ((-1, 8), (-1, 9))
POINTS = st.tuples(st.integers(NEAREST, FARTHEST), st.integers(NEAREST, FARTHEST))


def new_game(players=2, pace=1, **options):
    """A board that opens at time 0."""
    game = DenyConquer(DenyConquerOptions(**options), Setup((Entrant(),) * players, 1, pace), -3 * pace)
    game.expire(0)
    return game


def paint(game, seat, cell, points=HALF + ONE_MORE):
    game.play(seat, Lock(cell), 0)
    game.play(seat, Paint(cell, points), 0)
    return game.view(None).held_by(seat).paint.bit_count()


def take(game, seat, *cells):
    for cell in cells:
        paint(game, seat, cell)
        game.play(seat, Claim(cell), 1)


def refusal(game, seat, move):
    with pytest.raises(Refusal) as caught:
        game.play(seat, move, 1)
    return caught.value.code


@pytest.mark.parametrize(("points", "dots", "owner"), [(HALF, DOTS // 2, FREE), (HALF + ONE_MORE, DOTS // 2 + 1, 0)])
def test_exactly_half_does_not_claim_and_one_dot_more_does(points, dots, owner):
    game = new_game()
    assert paint(game, 0, 5, points) == dots
    game.play(0, Claim(5), 1)
    assert (game.view(None).owners[5], game.view(None).locks) == (owner, ())


@given(POINTS, st.sampled_from(list(WIDTHS)))
def test_scribbling_on_one_spot_never_claims(spot, brush):
    game = new_game(brush=brush)
    x, y = spot
    for _ in range(10):
        paint(game, 0, 0, ((x, y), (x + 1, y), (x, y + 1), (x - 1, y)) * 16)
    game.play(0, Claim(0), 1)
    assert game.scores == [0, 0]


@given(st.lists(POINTS, min_size=1, max_size=8), st.sampled_from(list(WIDTHS)))
def test_paint_stays_in_its_cell_however_the_drag_is_cut_up(points, brush):
    game = new_game(brush=brush)
    for point in points:
        paint(game, 0, 0, (point,))
    assert game.view(None).held_by(0).paint == stroke(points, brush) < 1 << DOTS


def test_a_fast_drag_leaves_no_gap():
    assert stroke([(NEAREST, 5), (FARTHEST, 5)], "normal").bit_count() == 3 * GRID


def test_a_claim_needs_the_lock_and_paint():
    game = new_game()
    assert refusal(game, 0, Claim(0)) == refusal(game, 0, Paint(0, HALF)) == "no_lock"
    paint(game, 1, 0)
    assert refusal(game, 0, Claim(0)) == refusal(game, 0, Unlock(0)) == "no_lock"
    game.play(0, Lock(1), 0)
    game.play(0, Claim(1), 1)
    assert (game.take_events()[-1], game.scores) == (Wiped(0, 1), [0, 0])


def test_one_holder_a_cell_and_one_lock_a_player():
    game = new_game()
    take(game, 0, 9)
    paint(game, 0, 0)
    assert refusal(game, 1, Lock(0)) == refusal(game, 1, Lock(9)) == "denied"
    assert refusal(game, 1, Lock(64)) == refusal(game, 1, Lock(-1)) == "no_such_cell"
    game.play(0, Lock(1), 0)
    game.play(1, Lock(0), 0)
    assert [(lock.seat, lock.cell, lock.paint) for lock in game.view(None).locks] == [(0, 1, 0), (1, 0, 0)]


def test_nothing_is_locked_during_the_countdown():
    game = DenyConquer(DenyConquerOptions(), Setup((Entrant(),) * 2, 1), 0)
    assert (game.deadline, refusal(game, 0, Lock(0))) == (3, "not_started")


def test_only_new_paint_keeps_a_lock_from_lapsing():
    game = new_game()
    game.play(0, Lock(0), 0)
    assert game.deadline == 5
    game.play(0, Paint(0, ((3, 3),)), 2)
    game.play(0, Paint(0, ((3, 3),)), 4)
    game.play(0, Lock(0), 4)
    game.play(1, Lock(1), 4)
    assert game.deadline == 7
    game.expire(7)
    assert [lock.seat for lock in game.view(None).locks] == [1]


@pytest.mark.parametrize("pace", [1, 2])
def test_a_claim_waits_a_quarter_of_a_second(pace):
    game = new_game(pace=pace)
    paint(game, 0, 0)
    with pytest.raises(TooSoon) as caught:
        game.play(0, Claim(0), 0.24 * pace)
    assert (caught.value.until, game.scores) == (0.25 * pace, [0, 0])
    game.play(0, Claim(0), caught.value.until)
    assert game.scores == [1, 0]


def test_a_flood_of_locks_is_slowed_but_holds_up_nobody_else_and_a_claim_ends_it():
    game, now, locks = new_game(), 0, 0
    while now < 60:
        try:
            game.play(0, Lock(locks % 2), now)
            locks += 1
        except TooSoon as wait:
            now = wait.until
    assert 100 <= locks <= 112
    game.play(1, Lock(9), now)
    held = game.view(None).held_by(0).cell
    game.play(0, Paint(held, HALF + ONE_MORE), now)
    game.play(0, Claim(held), now)
    for cell in range(20, 30):
        game.play(0, Lock(cell), now)


@pytest.mark.parametrize(("last", "winners"), [(0, (0,)), (1, (0, 1))])
def test_the_match_ends_when_every_cell_is_claimed_not_locked(last, winners):
    game = new_game(size=4)
    take(game, 0, *range(8))
    take(game, 1, *range(8, 15))
    paint(game, last, 15)
    assert not game.outcome
    game.play(last, Claim(15), 1)
    assert game.outcome.winners == winners


def test_the_match_ends_after_ten_minutes():
    game = new_game()
    take(game, 1, 0)
    assert game.deadline == 600
    game.expire(600)
    assert game.outcome.winners == (1,)


def test_leavers_keep_cells_but_not_locks_and_the_last_to_stay_wins():
    game = new_game(3)
    take(game, 0, 0)
    paint(game, 0, 1)
    paint(game, 1, 2)
    game.leave(0, 1)
    game.drop(1, 1)
    assert (game.view(None).owners[0], game.view(None).locks, game.outcome) == (0, (), None)
    game.leave(1, 2)
    assert (game.outcome.winners, game.outcome.places()) == ((2,), [2, 2, 1])


def test_a_latecomer_takes_a_seat_not_yet_used():
    game = new_game(seats=3)
    assert DenyConquer.seating.admits_late(game.options, 2)
    game.join(Entrant(), 0)
    take(game, 2, 0)
    assert game.scores == [0, 0, 1]
    assert not DenyConquer.seating.admits_late(game.options, 3)


def test_a_lock_ends_after_fifteen_seconds_however_slowly_it_is_painted():
    game = DenyConquer(DenyConquerOptions(), Setup((Entrant(),) * 2, 1, pace=0), 0)
    game.expire(0)
    game.play(0, Lock(0), 0)
    for second in range(1, 15):
        game.play(0, Paint(0, ((second, second),)), second)
    assert game.deadline == 15
    game.expire(15)
    assert game.view(None).locks == ()


@pytest.mark.parametrize(("size", "players", "minutes"), [(11, 3, 4), (9, 8, 2), (12, 2, 6)])
def test_in_an_event_the_clock_suits_the_board_and_the_table(size, players, minutes):
    game = DenyConquer(DenyConquerOptions(size=size), Setup((Entrant(),) * players, 1, in_event=True), -3)
    game.expire(0)
    assert game.timer.end == 60 * minutes


@pytest.mark.parametrize(("in_event", "ends"), [(True, 140), (False, 600)])
def test_only_in_an_event_does_a_table_end_when_nobody_claims(in_event, ends):
    game = DenyConquer(DenyConquerOptions(), Setup((Entrant(),) * 2, 1, in_event=in_event), -3)
    game.expire(0)
    for move in (Lock(0), Paint(0, HALF + ONE_MORE)):
        game.play(0, move, 49)
    game.play(0, Claim(0), 50)
    assert game.deadline == ends
    game.expire(ends)
    assert game.outcome.scores == (1, 0)
