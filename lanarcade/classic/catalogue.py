"""The registry of classic protocols."""

from collections.abc import Callable
from typing import NamedTuple

from ..protocol.dialect import Dialect


class ClassicProtocol(NamedTuple):
    port: int
    translator: Callable[[], Dialect]
    path: str = ""  # Set for one that runs over WebSocket. The others are lines over TCP.
    shares_main_port: bool = False  # Its client speaks first, and never with the brace that a native one opens with.


CLASSIC: dict[str, ClassicProtocol] = {}
