"""Steps that the tests of several features take."""

from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import Choose

PRACTISED = [name for name, game in GAMES.items() if game.about.offered in ("cabinet", "alone") and game.bots]


def join_in(window, server, game, **options):
    """For a game that starts as soon as it has two players."""
    [rival] = server.table(game, 1, **options)
    window.join(server)
    window.click(f"join {rival.table.table}")
    window.reaches(MatchScreen)
    rival.sees(lambda view: view)
    return rival


def give_real_name(window, typed):
    """Two messages ask for it, and a name that is typed between them is asked for again."""
    assert window.dialog("YOUR REAL NAME")._draft.value == ""
    window.until(lambda: window.mirror.standing.unnamed or not window.mirror.house.asks_name)
    window.enter(typed)


def finish_a_match(window, server):
    window.app.settings.reduce_motion = True
    [rival] = window.play_with(server, "steal-share", rounds=1)
    rival.play(Choose(1, "SHARE"))
    window.click("STEAL")
    window.widget("REMATCH")
    return rival
