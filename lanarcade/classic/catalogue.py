"""The registry of classic protocols."""

from collections.abc import Callable
from typing import NamedTuple

from ..protocol.dialect import Dialect
from .deny_conquer import DenyConquerTranslator
from .steal_share import StealShareTranslator
from .three import ThreeTranslator
from .trivia import TriviaTranslator


class ClassicProtocol(NamedTuple):
    port: int
    translator: Callable[[], Dialect]
    path: str = ""  # Set for one that runs over WebSocket. The others are lines over TCP.
    shares_main_port: bool = False  # Its client speaks first, and never with the brace that a native one opens with.


CLASSIC: dict[str, ClassicProtocol] = {
    "steal-share": ClassicProtocol(8080, StealShareTranslator, shares_main_port=True),
    "deny-conquer": ClassicProtocol(7070, DenyConquerTranslator),
    "trivia": ClassicProtocol(8000, TriviaTranslator),
    "three": ClassicProtocol(8080, ThreeTranslator, path="/game"),
}
