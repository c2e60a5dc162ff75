"""A visit to a server, run by its own thread so that no caller ever waits on the network.

It outlives any one socket: when the link fails it dials again, and gets its seat back with its secret.
"""

import contextlib
import hmac
import random
import selectors
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ..engine.refusal import Refusal
from ..engine.text import checked_name
from ..engine.words import sentences, t
from ..protocol.address import Address
from ..protocol.messages import (
    Accepted,
    Closed,
    LiveEvent,
    Message,
    Notice,
    Pong,
    PublicLink,
    Recognised,
    Refused,
    Welcome,
)
from ..protocol.person import name_to_match
from ..protocol.requests import Goodbye, Hello, Ping, Play, Rename, Request, SetLanguage
from ..wakeup import Wakeup
from .dialling import ANSWER_SECONDS, Ended, ServerSocket, dial
from .profile import Profile

PING_SECONDS = 3
SILENT_SECONDS = 8  # With no answer for this long, the link is dead.
DIAL_SECONDS = 2.5  # For each of several addresses, or after a failure. Windows takes 2 s to report a refusal.
REDIAL_SECONDS = 0.3  # The first wait. It doubles a few times, and varies so that a room does not dial as one.
MOST_DOUBLINGS = 3
OUTAGE_SECONDS = 120  # How long to keep dialling.
ABSENCE_SECONDS = 2  # How long, if the computer answers but no server does.
EVENT_SECONDS = 600  # How long in either case during an event, which a restarted server takes up again.
_OWN_REF = 2**53 - 1
_LOST = Closed("lost", t("The connection to the server was lost. Ask the host whether it is still running."))
_STILL_STOPPED = Closed("lost", t("The server has not come back yet. Join again when it has: your place is kept."))
_GOODBYE = Closed("goodbye", t("You have left."))


class Reconnecting(Notice, frozen=True):
    """The link has failed. A Welcome follows if it is mended, and a Closed if it is not."""


class CaughtUp(Pong, frozen=True):
    """Follows each Welcome, once any seat that was kept has been announced and any lost move has been made."""


class Remote:
    """Hands each message to `deliver`, on its own thread. The last is always a Closed."""

    def __init__(
        self,
        address: Address,
        hello: Hello,
        deliver: Callable[[Message], object],
        profile: Profile | None = None,
        others: Sequence[Address] = (),
    ) -> None:
        """`others` are more addresses of the same server, to try in turn."""
        self._addresses = [address, *others]
        self._answered = address
        self._hello = replace(hello, invitation=hello.invitation or address.invitation)
        self._deliver = deliver
        self._profile = profile or Profile(lasting=False)
        self._outbox: deque[Request] = deque()
        self._unanswered: set[int] = set()
        self._last_move: Play | None = None
        self._pinged_after: deque[Play | None] = deque()  # For each unanswered ping, the last move before it.
        self._caught_up = False
        self._event: LiveEvent | None = None  # The latest on this link.
        self._in_event = False  # It outlasts a link that fails before it has caught up.
        self._kept = ""  # What the server said as it stopped, if it has kept its event.
        self._wakeup = Wakeup()
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._run, name="remote", daemon=True)
        self._thread.start()

    @property
    def address(self) -> Address:
        """The one that last answered."""
        return self._answered

    def send(self, request: Request) -> None:
        self._outbox.append(request)
        self._wakeup.wake()

    def close(self, wait: float = 1.0) -> None:
        """Says goodbye, which gives up any seat."""
        self._leaving.set()
        self.send(Goodbye())
        self._thread.join(wait)

    def stop_dialling(self) -> None:
        """For a server that is about to stop. No goodbye is said, so any seat is kept."""
        self._leaving.set()

    def _run(self) -> None:
        try:
            line = self._enter(DIAL_SECONDS if self._addresses[1:] else ANSWER_SECONDS)
            while True:
                with line, contextlib.suppress(OSError):
                    self._converse(line)
                line = self._come_back()
        except Ended as ended:
            self._deliver(ended.closed)
        except Exception as error:  # Whoever waits for the last message must not wait for ever.
            self._deliver(Closed("internal", t("The connection failed at this end: {cause}.", cause=str(error))))
            raise
        finally:
            self._wakeup.close()

    def _enter(self, patience: float) -> ServerSocket:
        failures = []
        for address in self._addresses:
            try:
                line = self._call(address, patience)
            except Ended as ended:
                if ended.closed.code not in ("unreachable", "stranger"):
                    raise
                failures.append(ended)
            else:
                self._answered = address
                self._addresses.sort(key=lambda other: other != address)
                return line
        raise failures[0]

    def _call(self, address: Address, patience: float) -> ServerSocket:
        line = dial(address, self._profile, patience, self._hello)
        try:
            return self._say_hello(line, address)
        except Ended as ended:
            if ended.closed.code != "bad_secret":
                raise
        self._profile.remember(line.server, "", "")  # It would never be taken, so come in as someone new.
        return self._say_hello(dial(address, self._profile, patience, self._hello), address)

    def _say_hello(self, line: ServerSocket, address: Address) -> ServerSocket:
        player, secret = self._profile.credentials(line.server)
        hello = replace(self._hello, player=player, secret=secret) if player else self._hello
        if hello.device:  # Each server gets its own, so that no host can pass for this device elsewhere.
            hello = replace(hello, device=hmac.digest(hello.device.encode(), line.server.encode(), "sha256").hex()[:32])
        welcome = line.ask(hello, Welcome, address)
        self._profile.remember(line.server, welcome.player, welcome.secret)
        if hello.any_face and welcome.avatar:
            name = name_to_match(hello.name, hello.avatar, welcome.avatar)
            self._hello = replace(self._hello, name=name, avatar=welcome.avatar)
        self._deliver(welcome)
        return line

    def _come_back(self) -> ServerSocket:
        if self._leaving.is_set():
            raise Ended(_GOODBYE)
        self._deliver(Reconnecting(sentences(self._kept or t("The link is down."), t("Reconnecting…"))))
        while self._unanswered:
            self._deliver(Refused("stale", t("The link failed before that was answered."), self._unanswered.pop()))
        lost = hopeful = time.monotonic()
        doublings = 0
        while not self._leaving.wait(REDIAL_SECONDS * 2**doublings * random.uniform(0.5, 1.5)):
            doublings = min(doublings + 1, MOST_DOUBLINGS)
            try:
                line = self._enter(DIAL_SECONDS)
            except Ended as ended:
                if ended.closed.code not in ("unreachable", "stranger", "server_full", "bad_certificate"):
                    raise
                now = time.monotonic()
                hopeful = now if ended.passing or ended.closed.code == "server_full" else hopeful
                patient = self._in_event or self._kept
                outage, absence = (EVENT_SECONDS,) * 2 if patient else (OUTAGE_SECONDS, ABSENCE_SECONDS)
                if now - lost > outage or now - hopeful > absence:
                    raise Ended(_STILL_STOPPED if self._kept else _LOST) from None
            else:
                if self._last_move:  # It may have been lost. If it was not, it names its round and counts once.
                    self._outbox.appendleft(replace(self._last_move, ref=_OWN_REF))
                return line
        raise Ended(_GOODBYE)

    def _converse(self, line: ServerSocket) -> None:
        """Returns, or raises OSError, when the link has failed."""
        heard, ping_due = time.monotonic(), 0.0
        self._caught_up, self._event, self._kept = False, None, ""
        self._pinged_after.clear()
        with selectors.DefaultSelector() as selector:
            selector.register(line.socket, selectors.EVENT_READ)
            selector.register(self._wakeup, selectors.EVENT_READ)
            while True:
                while message := line.next_message():
                    self._receive(message)
                if (now := time.monotonic()) >= ping_due:
                    self._outbox.append(Ping())
                    ping_due = now + PING_SECONDS
                self._flush(line)
                ready = selector.select(max(min(ping_due, heard + SILENT_SECONDS) - time.monotonic(), 0))
                self._wakeup.clear()
                # Reading comes first, so that a process that was itself held up does not blame the link.
                if any(key.fileobj is line.socket for key, _ in ready):
                    line.read(0)
                    heard = time.monotonic()
                elif time.monotonic() - heard >= SILENT_SECONDS:
                    return

    def _flush(self, line: ServerSocket) -> None:
        while self._outbox:
            request = self._outbox.popleft()
            if request.ref is not None and request.ref != _OWN_REF:
                self._unanswered.add(request.ref)
            if isinstance(request, Play) and getattr(request.move, "prompted", False) and request.match is not None:
                self._last_move = request
            elif isinstance(request, Ping):
                self._pinged_after.append(self._last_move)
            elif isinstance(request, SetLanguage):
                self._hello = replace(self._hello, language=request.language)
            elif isinstance(request, Rename):
                with contextlib.suppress(Refusal):  # In a hello, a bad name would end the visit.
                    avatar = request.avatar or self._hello.avatar
                    self._hello = replace(self._hello, name=checked_name(request.name), avatar=avatar, any_face=False)
            line.send(request)
            if isinstance(request, Goodbye):
                self._leaving.set()
                while True:  # Until the server hangs up. Closing first could reset the link and lose the goodbye.
                    line.read(ANSWER_SECONDS)

    def _receive(self, message: Message) -> None:
        if isinstance(message, Accepted | Refused) and message.ref is not None:
            self._unanswered.discard(message.ref)
            if message.ref == _OWN_REF:
                return
        if isinstance(message, Notice) and message.kept:
            self._kept = message.text
            return
        if isinstance(message, PublicLink) and message.invitation:
            self._hello = replace(self._hello, invitation=message.invitation)
        if isinstance(message, Recognised):
            self._hello = replace(self._hello, name=message.name, avatar=message.avatar, any_face=False)
        if isinstance(message, LiveEvent):
            self._event = message
        if isinstance(message, LiveEvent | Pong):
            self._in_event = self._event is not None and self._event.phase != "over"
        if not isinstance(message, Pong):
            self._deliver(message)
            return
        if self._pinged_after and self._pinged_after.popleft() is self._last_move:
            self._last_move = None  # Requests are handled in order, so it has arrived.
        if not self._caught_up:
            self._caught_up = True
            self._deliver(CaughtUp())
