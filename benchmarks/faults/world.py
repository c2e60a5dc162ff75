"""The real lobby, game threads and recorder, with a clock that is wound by hand and no sockets.

Threads take turns as greenlets, so a seed gives one order of events. A kill abandons them wherever they are.
"""

import errno
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from greenlet import greenlet
from msgspec.structs import replace

from lanarcade.archive.open_events import OpenEvent
from lanarcade.decks.dealer import Dealer
from lanarcade.decks.history import History
from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.refusal import Refusal
from lanarcade.events.kinds import KINDS
from lanarcade.games.built_in import GAMES
from lanarcade.home import home
from lanarcade.protocol.messages import Message
from lanarcade.protocol.requests import Hello, Request
from lanarcade.quiz.stock import Stock
from lanarcade.records import database
from lanarcade.records.record import Kept
from lanarcade.records.recorder import Recorder
from lanarcade.records.spool import Spool
from lanarcade.remote.mirror import Mirror
from lanarcade.server.config import Config
from lanarcade.server.host_page.routes import HostPage
from lanarcade.server.lobby.thread import Lobby
from lanarcade.server.mailbox import Mailbox
from lanarcade.server.people.player import Player
from lanarcade.server.tables.menu import Menu
from lanarcade.server.way_in import Caller

CONFIG = Config("127.0.0.1", 0, pace=0, host_secret="secret")


class Killed(BaseException):
    """The server died in the middle of a write."""


class World:
    def __init__(self, rng: Random) -> None:
        self.rng, self.now = rng, 1000.0
        self.full = 0  # At 1 the records file cannot be written, and at 2 nor can the spool.
        self.dies_in_write = False
        self.written = False  # Whether the write in which it died got to the disk whole.
        self.waiting: dict[greenlet, tuple[Callable[[], object], float]] = {}  # What each waits for, and until when.
        self._started: list[greenlet] = []

    def run(self, seconds: float = 0) -> None:
        """Until every thread is waiting."""
        self.now += seconds
        while due := [one for one, (ready, until) in self.waiting.items() if ready() or until <= self.now]:
            del self.waiting[thread := self.rng.choice(due)]
            self.now += 1e-6
            thread.switch()

    def run_until(self, done: Callable[[], object]) -> None:
        self.run()
        for _ in range(2000):
            if done():
                return
            self.run(0.01)
        raise TimeoutError("The simulated server is stuck.")

    @contextmanager
    def installed(self, home: Path) -> Iterator[None]:
        world, rng, append, spool = self, self.rng, database.append, Spool._append

        class Thread:
            def __init__(self, target: Callable[[], None], name: str, daemon: bool) -> None:
                self._greenlet, self._stepped = greenlet(target), name == "recorder"

            def start(self) -> None:
                if not self._stepped:
                    self._greenlet.parent = main
                    world.waiting[self._greenlet] = bool, 0
                    world._started.append(self._greenlet)

            def is_alive(self) -> bool:
                return not (self._greenlet.dead or self._stepped)

            def join(self) -> None:
                world.run_until(lambda: not self.is_alive())

        class Answer(Future[None]):
            def result(self, timeout: float | None = None) -> None:
                world.run_until(self.done)
                return super().result()

        def take(mailbox: Mailbox[Any], timeout: float | None) -> Any:
            if mailbox.empty and not mailbox._closed:
                until = math.inf if timeout is None else world.now + timeout
                world.waiting[greenlet.getcurrent()] = mailbox._queue.__len__, until
                main.switch()
            return None if mailbox.empty else mailbox._queue.popleft()

        def commit(path: Path, kept: Sequence[Kept], again: bool = False) -> None:
            if world.full:
                raise database.RecordsError("The disk is full.")
            world.written = not world.dies_in_write or rng.random() < 0.5
            if world.written:
                append(path, kept, again)
            if world.dies_in_write:
                raise Killed

        def set_aside(self: Spool, data: bytes) -> None:
            if world.full == 2:
                raise OSError(errno.ENOSPC, "No space left on device")
            world.written = not world.dies_in_write or rng.random() < 0.5
            spool(self, data if world.written else data[: rng.randrange(len(data))])
            if world.dies_in_write:
                raise Killed

        main, threads = greenlet.getcurrent(), SimpleNamespace(Thread=Thread, Condition=_Unlocked)
        clock = SimpleNamespace(monotonic=lambda: world.now, time=lambda: 1.8e9 + world.now, time_ns=time.time_ns)
        chance = SimpleNamespace(
            token_hex=lambda size: rng.randbytes(size).hex(),
            token_urlsafe=lambda size: rng.randbytes(size).hex(),
            randbits=rng.getrandbits,
            randbelow=rng.randrange,
            choice=rng.choice,
        )
        with ExitStack() as stack:
            for name, module in list(sys.modules.items()):
                for attribute, stand_in in (("time", clock), ("secrets", chance)):
                    if name.startswith(("lanarcade.server.", "lanarcade.archive.", "lanarcade.records.")) and hasattr(
                        module, attribute
                    ):
                        stack.enter_context(patch.object(module, attribute, stand_in))
            for target, replacement in {
                "server.lobby.thread.threading": threads,
                "server.match.thread.threading": threads,
                "records.recorder.threading": threads,
                "server.mailbox.Future": Answer,
                "server.mailbox.Mailbox.take": take,
                "records.recorder.append": commit,
                "records.database.append": commit,
                "records.spool.Spool._append": set_aside,
                "records.spool.RESERVE_BYTES": 1,
                "server.host_page.record_routes.run_or_refuse": lambda job: job.run(),
            }.items():
                stack.enter_context(patch(f"lanarcade.{target}", replacement))
            stack.enter_context(patch.dict("os.environ", LANARCADE_HOME=str(home)))
            stack.callback(self._unwind)
            yield

    def _unwind(self) -> None:
        """The collector cannot free a greenlet that was left waiting, nor the server that it refers to."""
        for thread in self._started:
            thread.throw()


class _Unlocked(ExitStack):
    def notify_all(self) -> None:
        pass


class SteppedRecorder(Recorder):
    """It writes when it is told to, and counts what it is given."""

    given = 0

    def keep(self, *kept: Kept) -> None:
        self.given += len(kept)
        super().keep(*kept)

    @property
    def safe(self) -> int:
        """How many of those would outlast a kill."""
        return self.given - len(self._waiting[self._spooled :])

    def flush(self, last: bool = False) -> list[Kept]:
        if self._waiting:
            self._save(self._waiting[:], last)
        return self._waiting[self._spooled :]


class Server:
    def __init__(self, world: World, stock: Stock) -> None:
        self.world, self.recorder, self._open = world, SteppedRecorder(lambda _: None), OpenEvent()
        picked, menu = self._open.pick_up(KINDS), Menu(GAMES, stock, {}, Dealer(home() / "lists", History()))
        self.lobby = Lobby(CONFIG, menu, KINDS, tuple, lambda *_: None, self.recorder.keep, None, self._open)
        self.page = HostPage(self.lobby, None, menu.dealer, CONFIG, self.recorder)  # type: ignore[arg-type]
        if picked:
            self.lobby.pick_up(picked).result()

    def stop(self) -> None:
        """As a signal does."""
        self._open.close(keep=self.lobby.stop(finish=False))
        self.recorder.flush(last=True)
        self.recorder._spool.close()

    def die(self) -> None:
        """The system frees its locks, and that is all."""
        self.recorder.keep = lambda *_: None  # type: ignore[method-assign]
        self.world.waiting.clear()
        self._open.close(keep=True)
        self.recorder._spool.close()


class Phone:
    """One client."""

    def __init__(self, hello: Hello) -> None:
        self.mirror, self.ended = Mirror(), True
        self._hello = hello

    @property
    def id(self) -> str:
        return self.mirror.welcome.player

    def connect(self, server: Server) -> None:
        welcome, self._server, self.ended = self.mirror.welcome, server, False
        self._link = _Link(self)
        hello = replace(self._hello, player=welcome.player, secret=welcome.secret)
        self.player: Player = server.lobby.admit(self._link, hello)

    def drop(self) -> None:
        self._link.close()
        self._server.lobby.disconnected(self._link)

    def ask(self, request: Request) -> bool:
        """Tells whether it was accepted."""
        try:
            self._server.lobby.request(self.player, request).result()
        except Refusal as refusal:
            if refusal.code == "internal":
                raise
            return False
        return True


class _Link:
    caller, classic, language = Caller("127.0.0.1"), False, ENGLISH
    heard: float | None = None

    def __init__(self, phone: Phone) -> None:
        self.ended, self._phone = False, phone

    def send(self, message: Message) -> int:
        if not self.ended:
            self._phone.mirror.apply(message, 0)
        return 1

    def close(self, why: Refusal | None = None) -> None:
        self.ended = True
        self._phone.ended |= self._phone._link is self
