"""One client's thread: it reads, decodes, submits, and waits for each answer."""

import time

from ..games.rules import Refusal
from ..protocol.codec import Malformed
from ..protocol.dialect import Dialect
from ..protocol.framing import Framing
from ..protocol.messages import Accepted, Refused
from ..protocol.requests import Hello, Play, Request
from .config import Config, Limits
from .connection import Connection
from .link import Link
from .lobby import Lobby
from .player import Player


class Allowance:
    """A token bucket for messages that no game asked for."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._tokens = float(limits.message_burst)
        self._counted = time.monotonic()
        self._held_up = 0.0

    def spend(self, more_waiting: bool) -> float:
        """Returns the seconds to pause. A client that waits for each answer is only ever slowed."""
        now = time.monotonic()
        earned = (now - self._counted) * self._limits.messages_a_second
        self._tokens = min(self._tokens + earned, self._limits.message_burst) - 1
        self._counted = now
        if self._tokens >= self._limits.message_burst / 2:
            self._held_up = 0
        pause = max(0.0, -self._tokens / self._limits.messages_a_second)
        if more_waiting:
            self._held_up += pause
        return pause

    @property
    def flooded(self) -> bool:
        return self._held_up > self._limits.flood_seconds


class ClientThread:
    def __init__(self, link: Link, framing: Framing, dialect: Dialect, lobby: Lobby, config: Config) -> None:
        self._link = link
        self._lobby = lobby
        self._config = config
        self._connection = Connection(link, framing, dialect, lobby.disconnected)
        self._allowance = Allowance(config.limits)
        self._player: Player | None = None
        self._deadline: float | None = time.monotonic() + config.limits.hello_seconds

    def run(self) -> None:
        try:
            for request in self._connection.open():
                self._answer(request)
            while not self._connection.ended and (data := self._read()):
                self._digest(data)
        finally:
            self._connection.close()

    def _read(self) -> bytes:
        while self._deadline is None or time.monotonic() < self._deadline:
            timeout = None if self._deadline is None else self._deadline - time.monotonic()
            if (data := self._link.read(self._config.read_size, timeout)) is not None:
                return data
        self._connection.close(Refusal("no_hello", "The first message must be a hello, and come promptly."))
        return b""

    def _digest(self, data: bytes) -> None:
        items = self._connection.decode(data)
        for waiting, item in zip(range(len(items) - 1, -1, -1), items, strict=True):
            if self._connection.ended or self._link.aborted.is_set():
                return
            if not (self._answer(item) and isinstance(item, Play) and item.move.prompted):
                self._charge(more_waiting=waiting > 0)
        if not items and len(data) == self._config.read_size:
            self._charge(more_waiting=True)  # Blank lines cost time too.
        if self._connection.broken:
            self._connection.close(self._connection.broken)

    def _charge(self, more_waiting: bool) -> None:
        if pause := self._allowance.spend(more_waiting):
            self._link.aborted.wait(pause)
            if self._allowance.flooded:
                self._connection.close(Refusal("flood", "Too many messages. Send fewer than 200 a second."))

    def _answer(self, item: Request | Refusal) -> bool:
        """Tells whether it was accepted."""
        ref = item.ref if isinstance(item, Request | Malformed) else None
        try:
            if isinstance(item, Refusal):
                raise item
            self._submit(item)
        except Refusal as refusal:
            if self._player is None:
                self._connection.close(refusal)
            else:
                self._connection.send(Refused(refusal.code, refusal.reason, ref))
            return False
        if ref is not None:
            self._connection.send(Accepted(ref))
        return True

    def _submit(self, request: Request) -> None:
        if self._player is None:
            if not isinstance(request, Hello):
                raise Refusal("no_hello", "The first message must be a hello.")
            self._player = self._lobby.admit(self._connection, request)
            self._deadline = None
        elif isinstance(request, Play):
            self._player.play(request).result()
        else:
            self._lobby.request(self._player, request).result()
