"""A dialect is one protocol's way of spelling requests and messages. It holds no rules and does no I/O."""

from abc import ABC, abstractmethod
from typing import ClassVar

from ..engine.phrase import ENGLISH
from .codec import decode_request
from .messages import Message
from .requests import Request


class Dialect(ABC):
    """One connection's translator. The connection calls it under a lock."""

    classic: ClassVar[bool] = False
    language = ENGLISH
    # Set to have the connection closed once the frames just returned are sent.
    finished = False
    # With `finished`, the player is gone at once, but the peer has `hang_up_seconds` to close the connection itself.
    awaits_hang_up = False
    hang_up_seconds: ClassVar[float] = 0
    # If set, `wake` is called once: this long after the peer is seated, or as soon as it speaks.
    wake_seconds: ClassVar[float] = 0

    def open(self) -> list[Request]:
        """What connecting alone asks for: a hello, and perhaps a seat."""
        return []

    def wake(self) -> list[bytes]:
        """Frames that were being held back."""
        return []

    @abstractmethod
    def read(self, frame: bytes) -> list[Request]:
        """Raises Refusal for a frame that deserves one; it comes back to `write` as Refused."""

    @abstractmethod
    def write(self, message: Message) -> list[bytes]: ...


class Native(Dialect):
    def read(self, frame: bytes) -> list[Request]:
        return [decode_request(frame)]

    def write(self, message: Message) -> list[bytes]:
        return [self.language.encode(message)]
