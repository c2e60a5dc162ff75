"""One client's thread: it reads, decodes and submits, one request at a time.

It goes back to reading while a move is with the game thread, which sends the answer itself. Waking this
thread just to hear "accepted" would cost more than the move does. The next request waits for that answer.
"""

import threading
import time
from concurrent.futures import Future
from functools import partial

from ...engine.refusal import Refusal
from ...engine.words import t
from ...languages import language_for
from ...protocol.codec import Malformed
from ...protocol.dialect import Dialect
from ...protocol.framing import Framing
from ...protocol.messages import Accepted, Pong, Refused, ServerId
from ...protocol.requests import Hello, Knock, Ping, Play, Request, SetLanguage
from ..config import Config, Limits
from ..lobby.thread import Lobby
from ..people.player import Player
from .buffered_socket import BufferedSocket
from .connection import ClientConnection

ANSWER_BYTES_A_MESSAGE = 1024  # A small request for a large answer uses up the room's link.
GREETING_SECONDS = 0.5  # How long a client for which there is no room may take to name its language.
_WITH_REF = (Request, Malformed)
IDLE_BYTES_A_MESSAGE = 4096  # Input that makes no message, such as blank lines, costs time too.


class Allowance:
    """A token bucket for messages that no game asked for."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._tokens = float(limits.message_burst)
        self._counted = time.monotonic()
        self._held_up = 0.0

    def spend(self, more_waiting: bool) -> float:
        """Returns the seconds to pause. A client that waits for each answer is only ever slowed."""
        now, rate, burst = time.monotonic(), self._limits.messages_a_second, self._limits.message_burst
        self._tokens = min(self._tokens + (now - self._counted) * rate, burst) - 1
        self._counted = now
        if self._tokens >= burst / 2:
            self._held_up = 0
            return 0
        pause = max(0.0, -self._tokens / rate)
        if more_waiting:
            self._held_up += pause
        return pause

    def surcharge(self, messages: int) -> None:
        self._tokens -= messages

    def refund(self) -> None:
        self._tokens += 1

    @property
    def flooded(self) -> bool:
        return self._held_up > self._limits.flood_seconds


class ClientThread:
    def __init__(self, link: BufferedSocket, framing: Framing, dialect: Dialect, lobby: Lobby, config: Config) -> None:
        self._socket = link
        self._lobby = lobby
        self._config = config
        self._connection = ClientConnection(link, framing, dialect, lobby.disconnected)
        self._allowance = Allowance(config.limits)
        self._player: Player | None = None
        self._wake_seconds = dialect.wake_seconds
        self._hang_up_seconds = dialect.hang_up_seconds
        self._deadline: float | None = None  # For saying hello, and later for the next heartbeat.
        self._pings = False
        self._prompted = False  # Whether the move that is with the game thread was asked for.
        self._idle_bytes = 0
        self._turn = threading.Lock()  # Held from the moment a request is taken up until it has been answered.
        self._alarm: float | None = None  # For waking the dialect.

    def run(self, data: bytes, hello_deadline: float, why_not: Refusal | None) -> None:
        """Begins with whatever has been read already."""
        self._deadline = hello_deadline
        try:
            if why_not:
                self._turn_away(why_not, data)
                return
            self._open()
            while not self._connection.ended and (data := data or self._read()):
                if self._alarm is not None:
                    self._wake()
                self._digest(data)
                data = b""
                if self._pings:
                    self._connection.heard = time.monotonic()
                    self._deadline = self._connection.heard + self._config.limits.silent_seconds
            self._await_hang_up()
        finally:
            with self._turn:
                self._connection.close()

    def _turn_away(self, why: Refusal, data: bytes) -> None:
        """A first message that comes at once may name the language in which to say it."""
        if not self._connection.classic:
            data = data or self._socket.read(self._config.read_size, GREETING_SECONDS) or b""
            for item in self._connection.decode(data)[:1]:
                self._note_language(item)
        self._connection.close(why)

    def _note_language(self, item: Request | Refusal) -> None:
        """On this thread, since there may be a catalogue to read."""
        greets = self._player is None and isinstance(item, Hello | Knock | Malformed)
        if greets or isinstance(item, SetLanguage):
            self._connection.speak(language_for(getattr(item, "language", "")))

    def _open(self) -> None:
        settle = self._config.limits.settle_seconds
        for request in self._connection.open():
            if self._player:
                self._lobby.request_later(self._player, request, settle)
            elif not self._connection.ended:
                self._take_up(request, more_waiting=False)
        if self._wake_seconds:
            self._alarm = time.monotonic() + settle + self._wake_seconds

    def _await_hang_up(self) -> None:
        """A move or two may have been on its way. A peer that says much more is not waited for."""
        heard = 0
        while self._connection.hang_up_by and heard < IDLE_BYTES_A_MESSAGE and (data := self._read()):
            heard += len(data)

    def _wake(self) -> None:
        self._alarm = None
        self._connection.wake()

    def _read(self) -> bytes:
        while True:
            due = self._alarm or self._deadline or self._connection.hang_up_by
            # Another thread may set `hang_up_by` during the read, which must not outlast it.
            timeout = (self._hang_up_seconds or None) if due is None else max(due - time.monotonic(), 0)
            if timeout == 0 and self._alarm:
                self._wake()
            elif timeout == 0:
                if self._player is None:
                    self._connection.close(Refusal("no_hello", "The first message must be a hello, and come promptly."))
                return b""
            elif (data := self._socket.read(self._config.read_size, timeout)) is not None:
                return data

    def _digest(self, data: bytes) -> None:
        items = self._connection.decode(data)
        for number, item in enumerate(items, 1):
            if self._connection.ended or self._socket.aborted:
                return
            self._take_up(item, more_waiting=number < len(items))
        self._idle_bytes = 0 if items else self._idle_bytes + len(data)
        while self._idle_bytes >= IDLE_BYTES_A_MESSAGE and not self._connection.ended:
            self._idle_bytes -= IDLE_BYTES_A_MESSAGE
            with self._turn:
                self._charge(more_waiting=True)
        if self._connection.broken:
            with self._turn:
                self._connection.close(self._connection.broken)

    def _charge(self, more_waiting: bool) -> None:
        if pause := self._allowance.spend(more_waiting):
            time.sleep(pause)
            if self._allowance.flooded:
                self._connection.close(Refusal("flood", t("Too many messages. Send fewer than 200 a second.")))

    def _take_up(self, item: Request | Refusal, more_waiting: bool) -> None:
        self._pings |= isinstance(item, Ping)
        # The rules can hold a move for seconds. A client whose pings wait behind it must not think the link dead.
        while not self._turn.acquire(True, self._config.limits.silent_seconds / 4):
            if self._pings:
                self._connection.send(Pong())
        try:
            self._charge(more_waiting)
            self._note_language(item)
            if isinstance(item, Refusal):
                raise item
            answer = None if self._connection.ended else self._submit(item)
        except Refusal as refusal:
            self._reply(item, refusal)
        except Exception:
            self._turn.release()
            raise
        else:
            if answer:
                answer.add_done_callback(partial(self._hear_back, item))
            else:
                self._reply(item, None)

    def _hear_back(self, item: Request | Refusal, answer: Future[None]) -> None:
        """On the game thread, as a rule."""
        error = answer.exception()
        if error is None and self._prompted:
            self._allowance.refund()
        self._reply(item, error if isinstance(error, Refusal) else None)

    def _reply(self, item: Request | Refusal, refusal: Refusal | None) -> None:
        try:
            ref = item.ref if isinstance(item, _WITH_REF) else None
            if refusal and self._player is None:
                self._connection.close(refusal)
            elif refusal:
                self._connection.send(Refused(refusal.code, refusal.reason, ref))
            elif ref is not None:
                self._connection.send(Accepted(ref))
        finally:
            self._turn.release()

    def _submit(self, request: Request) -> Future[None] | None:
        """A move's answer is still to come. Anything else has been accepted by now, or raises Refusal."""
        if self._player is None:
            if isinstance(request, Knock):
                self._connection.send(ServerId(self._lobby.identity_for(self._connection.caller, request)))
                return None
            if not isinstance(request, Hello):
                raise Refusal("no_hello", "The first message must be a hello.")
            self._player = self._lobby.admit(self._connection, request)
            self._deadline, self._socket.admitted = None, True
        elif isinstance(request, Play):
            move, answer = self._player.play(request)
            self._prompted = move.prompted
            return answer
        elif isinstance(request, Ping):
            self._connection.send(Pong())
        else:
            before = self._connection.sent_bytes
            self._lobby.request(self._player, request).result()
            self._allowance.surcharge((self._connection.sent_bytes - before) // ANSWER_BYTES_A_MESSAGE)
        return None
