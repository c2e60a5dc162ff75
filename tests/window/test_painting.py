import pygame
import pytest

from lanarcade.client.gfx import look
from lanarcade.client.gfx.art import PALETTE
from lanarcade.games.deny_conquer.model import FREE, Claimed, Lock, Paint, Wiped
from tests.window.driver import zigzag

CELL = 0


@pytest.fixture
def rival(window, server):
    [rival] = window.play_with(server, "deny-conquer", size=4)
    window.until(lambda: window.view.open and not window.scene.busy)
    return rival


def painted(window, seat, cell=CELL):
    """The share of the cell that shows this seat's colour."""
    cell = window.picture().subsurface(window.scene.board.cell_rect(cell).inflate(-24, -24))
    colour = PALETTE[look.colour_of(window.mirror.match.person(seat))]
    return pygame.mask.from_threshold(cell, colour, (1, 1, 1)).count() / (cell.width * cell.height)


def test_paint_shows_before_the_server_answers_and_then_claims(window, rival):
    seat = window.scene.seat
    assert painted(window, seat) == 0
    window.drag(zigzag(window.scene.board.cell_rect(CELL)))
    assert window.view.locks == ()
    assert painted(window, seat) > 0.5
    window.release()
    assert rival.expect(Claimed) == Claimed(seat, CELL)
    window.until(lambda: "claim" in window.app.sounds)


def test_too_little_paint_is_wiped(window, rival):
    window.drag(zigzag(window.scene.board.cell_rect(CELL), 3))
    assert painted(window, window.scene.seat) > 0
    window.release()
    window.until(lambda: "wipe" in window.app.sounds and not window.scene.busy)
    assert window.view.owners[CELL] == FREE
    assert painted(window, window.scene.seat) == 0


def test_paint_is_taken_back_when_the_lock_is_refused(window, rival):
    rival.play(Lock(CELL))
    window.drag(zigzag(window.scene.board.cell_rect(CELL)))  # It has not heard.
    assert painted(window, window.scene.seat) > 0.5
    window.until(lambda: "denied" in window.app.sounds and not window.scene.busy)
    window.release()
    assert painted(window, window.scene.seat) == 0
    assert window.toasts == []


def test_a_rivals_strokes_are_seen_live_and_their_cell_is_denied(window, rival):
    rival.play(Lock(CELL), Paint(CELL, ((0, 10), (19, 10))))
    window.until(lambda: painted(window, rival.match.seat) > 0.1)
    window.press(window.scene.board.cell_rect(CELL).center)
    assert window.app.sounds[-1] == "denied"


@pytest.mark.parametrize(("sweeps", "ending"), [(8, Claimed), (1, Wiped)])
@pytest.mark.parametrize("interruption", ["lost focus", "a dialog"])
def test_a_stroke_ends_when_it_is_interrupted(window, rival, interruption, sweeps, ending):
    rival.play(Lock(CELL + 1))
    window.drag(zigzag(window.scene.board.cell_rect(CELL), sweeps))
    if interruption == "lost focus":
        window.post(pygame.WINDOWFOCUSLOST)
    else:
        window.key(pygame.K_ESCAPE)
    # An abandoned lock would be wiped too in the end, but not before the rival's, which is older.
    assert rival.expect(ending) == ending(window.scene.seat, CELL)
    assert rival.view.held_by(rival.match.seat)
