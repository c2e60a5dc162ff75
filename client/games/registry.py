"""The registry of scenes."""

from typing import Any

from .deny_conquer import DenyConquerScene
from .rps import RpsScene
from .scene import Scene
from .steal_share import StealShareScene
from .three import ThreeScene
from .trivia import TriviaScene

SCENES: dict[str, type[Scene[Any]]] = {
    "steal-share": StealShareScene,
    "deny-conquer": DenyConquerScene,
    "trivia": TriviaScene,
    "rps": RpsScene,
    "three": ThreeScene,
}
