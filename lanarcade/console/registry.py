"""The narrator of each game. The first is the game that a bot plays unless told otherwise."""

from typing import Any

from .deny_conquer import DenyConquerNarrator
from .narrator import Narrator
from .rps import RpsNarrator
from .steal_share import StealShareNarrator
from .three import ThreeNarrator
from .trivia import TriviaNarrator

NARRATORS: dict[str, type[Narrator[Any]]] = {
    "steal-share": StealShareNarrator,
    "deny-conquer": DenyConquerNarrator,
    "trivia": TriviaNarrator,
    "rps": RpsNarrator,
    "three": ThreeNarrator,
}
