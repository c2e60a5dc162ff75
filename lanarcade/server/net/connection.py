"""A link, a framing and a dialect together: requests come in and messages go out."""

import threading
import time
from collections.abc import Callable

from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...protocol.dialect import Dialect
from ...protocol.framing import Framing
from ...protocol.messages import Closed, LessonStep, LiveEvent, LobbyState, Message, Results, TableState
from ...protocol.requests import Request
from .buffered_socket import BufferedSocket
from .trace import is_tracing, trace

_STATES = (LobbyState, TableState, LiveEvent, LessonStep, Results)
_LARGE = 4096
# The latest large state, with its bytes in one framing and language. A thousand connections may share that copy.
_shared: dict[tuple[type[Framing], Language], tuple[Message, bytes]] = {}


class ClientConnection:
    """Any thread may send, and none is ever blocked by the peer."""

    def __init__(
        self, link: BufferedSocket, framing: Framing, dialect: Dialect, on_end: Callable[["ClientConnection"], object]
    ) -> None:
        self.caller = link.caller
        self.classic = dialect.classic
        self.ended = False
        self.heard: float | None = None
        self.sent_bytes = 0
        self.hang_up_by: float | None = None  # Set if it has ended, and closing is left to the peer until then.
        self._socket = link
        self._framing = framing
        self._dialect = dialect
        self._on_end = on_end
        self._traced = is_tracing()
        self._lock = threading.Lock()  # Guards the framing, the dialect and `ended`, and keeps output in order.

    @property
    def language(self) -> Language:
        return self._dialect.language

    def speak(self, language: Language) -> None:
        with self._lock:
            self._dialect.language = language

    def open(self) -> list[Request]:
        with self._lock:
            return self._dialect.open()

    def decode(self, data: bytes) -> list[Request | Refusal]:
        decoded: list[Request | Refusal] = []
        with self._lock:
            for frame in self._framing.unpack(data):
                try:
                    decoded += self._dialect.read(frame)
                except Refusal as refusal:
                    decoded.append(refusal)
            if owed := self._framing.pack([]):  # Such as the answer to a ping.
                self._socket.write(owed)
        for item in decoded if self._traced else ():
            trace(self.caller.address, "<-", item)
        return decoded

    @property
    def broken(self) -> Refusal | None:
        return self._framing.broken

    def send(self, message: Message) -> int:
        with self._lock:
            if self.ended:
                return 0
            if self._traced:
                trace(self.caller.address, "->", message)
            before = self.sent_bytes
            if self.classic or not isinstance(message, _STATES) or self._framing.broken:
                self._write(self._dialect.write(message), last=isinstance(message, Closed))
            else:
                self._write_state(message)
            return self.sent_bytes - before

    def wake(self) -> None:
        with self._lock:
            if not self.ended:
                self._write(self._dialect.wake(), last=False)

    def close(self, why: Refusal | None = None) -> None:
        """With a reason, the peer is told not to come back. Without, it is free to."""
        if why:
            self.send(Closed(why.code, why.reason))
        with self._lock:
            if not self.ended:
                self._write([], last=True)

    def _write_state(self, state: Message) -> None:
        latest, data = _shared.get(form := (type(self._framing), self.language), (None, b""))
        if latest is not state:
            data = self._framing.pack(self._dialect.write(state))
            if len(data) >= _LARGE:
                _shared[form] = state, data
        self.sent_bytes += len(data)
        self._socket.write(data, type(state).__name__)

    def _write(self, frames: list[bytes], last: bool) -> None:
        leave_open = self._dialect.awaits_hang_up and not last
        last = last or self._dialect.finished
        if frames or last:
            self.sent_bytes += len(data := self._framing.pack(frames, last))
            self._socket.write(data)
        if last:
            if leave_open:
                self.hang_up_by = time.monotonic() + self._dialect.hang_up_seconds
            else:
                self._socket.finish()
            self.ended = True
            self._on_end(self)
