"""A connection, as the lobby and the game threads know it."""

from typing import Protocol

from ..engine.phrase import Language
from ..engine.refusal import Refusal
from ..protocol.messages import Message
from .way_in import Caller


class Peer(Protocol):
    """All that the lobby and a match need of a connection."""

    caller: Caller
    classic: bool
    ended: bool
    heard: float | None  # When it last spoke, if it is a client that pings.

    @property
    def language(self) -> Language: ...

    def send(self, message: Message) -> int:
        """Returns the size in bytes."""

    def close(self, why: Refusal | None = None) -> None: ...
