"""Which scene shows a match."""

from typing import Any

from lanarcade.games.built_in import parts
from lanarcade.remote.mirror import MatchState

from ...ui.app import App
from .plain_scene import PlainScene
from .scene import Scene, Sender

SCENES: dict[str, type[Scene[Any]]] = parts("window", Scene)


def scene_for(app: App, match: MatchState, send: Sender) -> Scene[Any]:
    own = None if match.board and match.board.only else SCENES.get(match.info.game)
    return (own or PlainScene)(app, match, send)
