"""Over a slow link, paint shows at once and nothing is promised that the server then takes away."""

import pytest

from lanarcade.games.painting.brush import DOTS
from lanarcade.games.painting.model import Claim, Lock, Paint
from tests.slow_painting import APART, GAMES, SIZE, duel, stroke_of
from tests.web.ann import WHOLE_CELL


@pytest.fixture(params=["page", "window"])
def client(request, home, lasting_locks):
    return request.getfixturevalue("browser") if request.param == "page" else None


@pytest.mark.parametrize("game", GAMES)
def test_paint_shows_in_the_next_frame_and_only_what_is_won_is_shown_as_won(client, game):
    half, over, lost, raced, twice = APART[:5]
    with duel(game, client) as it:
        hand = it.hand
        assert it.alone(half, stroke_of(DOTS // 2)) == 1
        assert it.alone(over, stroke_of(DOTS // 2 + 1)) == 1
        assert it.contest(lost, rival_is_first=True) == 1
        assert it.won() == hand.shown_won == {over}
        assert hand.told_enough <= {over}
        assert it.contest(raced, rival_is_first=False) == 1
        assert it.won() == hand.shown_won
        assert raced in it.won() or game == "turf"  # There, the rival's press is a splat if it beats the claim.

        with it.link.stalled():
            hand.paint(twice, WHOLE_CELL)
            hand.lift()
            hand.paint(twice, [(0, 0)])
            assert hand.painted(twice) > 0.5
            hand.lift()
        hand.catch_up()
        assert twice in it.won()


def test_in_turf_the_mark_is_the_one_that_the_server_set_at_the_press(client):
    """The rival fortifies the cell while it is being painted."""
    cell = 5 * SIZE + 5
    with duel("turf", client) as it:
        it.rival.play(Lock(cell), Paint(cell, WHOLE_CELL), Claim(cell))
        it.hand.catch_up()
        it.hand.paint(cell, [(8, 8), (9, 9)])
        it.hand.catch_up()
        it.rival.play(Lock(cell + 1), Paint(cell + 1, WHOLE_CELL), Claim(cell + 1))
        it.hand.catch_up()
        assert it.view().need(cell) == 55 and it.view().held_by(1).need == 50
        assert it.hand.mark() == 50


def test_in_turf_a_splat_that_comes_too_late_holds_nothing(client):
    """The rival's claim is on its way when the cell is pressed."""
    with duel("turf", client) as it:
        it.rival.play(Lock(0))
        it.hand.catch_up()
        with it.link.stalled():
            it.rival.play(Paint(0, WHOLE_CELL), Claim(0))
            it.hand.press(0)
        it.hand.catch_up()
        assert it.view().owners[0] == 0 and not it.view().held_by(1)
        it.hand.paint(0, WHOLE_CELL)
        it.hand.lift()
        it.hand.catch_up()
        assert it.won() == {0}
