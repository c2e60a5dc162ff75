"""Where one message ends and the next begins."""

from abc import ABC, abstractmethod

from ..engine.refusal import Refusal
from ..engine.words import t

LONGEST_REQUEST = 16 * 1024
# How a TLS port says that it has no room, with no handshake: the fatal alert `internal_error`.
NO_ROOM_ALERT = b"\x15\x03\x03\x00\x02\x02\x50"


class Framing(ABC):
    """Turns a byte stream into frames and back. Not thread-safe."""

    # Set once nothing more can be read. The frames before that point are still delivered.
    broken: Refusal | None = None

    @abstractmethod
    def unpack(self, data: bytes) -> list[bytes]: ...

    @abstractmethod
    def pack(self, frames: list[bytes], last: bool = False) -> bytes:
        """The bytes to send for these frames, with whatever the framing itself owes the peer."""


def oversized(limit: int) -> Refusal:
    return Refusal("oversized", t("A message may be at most {size} KiB.", size=limit // 1024))


class Lines(Framing):
    """A frame a line. Spaces around it, a CR before the LF and blank lines are all passed over."""

    def __init__(self, limit: int = LONGEST_REQUEST) -> None:
        self._limit = limit
        self._partial = b""

    def unpack(self, data: bytes) -> list[bytes]:
        *lines, self._partial = (self._partial + data).split(b"\n")
        frames = []
        for line in lines:
            if len(line) > self._limit:
                self._partial = line
                break
            if frame := line.strip():
                frames.append(frame)
        if len(self._partial) > self._limit:
            self.broken = oversized(self._limit)
        return frames

    def pack(self, frames: list[bytes], last: bool = False) -> bytes:
        return b"\n".join(frames) + b"\n" if frames else b""
