"""Each game, to its end, between the window and a real console."""

import pytest

from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.games.three.model import right_addition
from lanarcade.games.three.window import signed
from tests.support import Arcade
from tests.window.driver import zigzag

SHORT = {
    "deny-conquer": {"size": 4, "seats": 2},
    "rps": {"wins": 1},
    "steal-share": {"rounds": 2},
    "trivia": {"questions": 2},
}
TYPED = {
    "steal-share": "15\nshare\nshare\n",
    "trivia": "a\nb\n",
    "rps": "scissors\n",
    "three": "auto\n",
    "deny-conquer": None,
}


def move(window, game):
    view = window.view
    if game == "deny-conquer":
        if view.open and view.free_cells() and not view.held_by(window.scene.seat):
            window.drag(zigzag(window.scene.board.cell_rect(view.free_cells()[-1])))
            window.release()
    elif game == "three":
        if view.number and window.scene.awaits_me():
            window.click_if_there(signed(right_addition(view.number)))
    else:
        window.click_if_there({"steal-share": "STEAL", "trivia": "B", "rps": "rock"}[game])


@pytest.mark.parametrize("game", TYPED)
def test_a_whole_match(window, console, game):
    with Arcade(defaults=SHORT) as server:
        how = [] if TYPED[game] else ["--bot"]
        rival = console(server, "--game", game, "--name", "Tty", "--matches", 1, *how, lines=TYPED[game])
        window.app.settings.reduce_motion = True
        window.join(server)
        window.until(lambda: window.mirror.lobby.tables)
        window.click(game)
        if window.until(lambda: window.mirror.match or window.find("ready")) is not window.mirror.match:
            window.click("ready")
        window.reaches(MatchScreen)
        match = window.mirror.match
        outcome = window.until(lambda: match.outcome or move(window, game))
        assert rival.ending() == (0, "")
    assert "Match over" in rival.text
    assert outcome.forfeits == ()
    scores = outcome.scores[match.seat], outcome.scores[1 - match.seat]
    if game == "trivia":
        assert len(match.view.recap) == 2 and match.view.reveal.answers == (1, 1)
    elif game == "three":
        assert match.view.number == 1
    elif game == "deny-conquer":
        assert sum(scores) == 16
    else:
        assert scores == {"steal-share": (10, 0), "rps": (1, 0)}[game]
