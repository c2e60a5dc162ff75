"""The registry of scenes."""

from typing import Any

from .deny_conquer import DenyConquerScene
from .scene import Scene
from .steal_share import StealShareScene

SCENES: dict[str, type[Scene[Any]]] = {
    "steal-share": StealShareScene,
    "deny-conquer": DenyConquerScene,
}
