"""The lobby thread: the only owner of who is here, where they sit and the event that they are in."""

import logging
import sched
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from ...archive.open_events import OpenEvent, PickedUp
from ...archive.writing import Keep
from ...engine.refusal import Refusal
from ...engine.words import t
from ...events.inputs import RoomChanged
from ...events.kinds import Kinds
from ...protocol import requests
from ...protocol.messages import Notice, PublicLink, Returning
from ...quiz.stock import Stock
from ..clock import Clock
from ..config import Config
from ..live.nights import Flush
from ..mailbox import Job, Mailbox
from ..merging import Merger
from ..peer import Peer
from ..people.player import Player
from ..tables.classic_seating import gather_classic
from ..tables.menu import Menu
from ..way_in import Caller, State
from .arrivals import Arrivals
from .handlers import Handlers
from .listing import send_listings
from .naming import Naming
from .parts import Parts

log = logging.getLogger(__name__)

FINISH_SECONDS = 10  # An event whose matches take longer to end is kept instead.
FINISH_POLL_SECONDS = 0.01
ResultT = TypeVar("ResultT")
CLOSING = ("closing", t("The host has closed the server."))


class Lobby:
    def __init__(
        self,
        config: Config,
        menu: Menu,
        kinds: Kinds,
        locate: Callable[[], tuple[str, ...]],
        advertise: Callable[[int, bool], object],
        keep: Keep,
        flush: Flush | None,
        open_event: OpenEvent | None,
    ) -> None:
        """`locate` tells where to join. `advertise` hears how many are here and whether there is a password."""
        self._advertise, self._can_keep = advertise, open_event is not None
        self._mailbox: Mailbox[Job] = Mailbox(*CLOSING)
        self._timers = sched.scheduler(time.monotonic, lambda _: None)
        self._news = Merger(self._send_news, self._later)
        clock = Clock(config.pace, self._later, self._mailbox.submit)
        self._parts = Parts(config, menu, kinds, clock, keep, flush, open_event, self._news.changed)
        self._arrivals = Arrivals(config, self._parts, locate)
        self._handlers = Handlers(self._parts, self._arrivals)
        self.way_in = self._parts.way_in
        self._open = True
        self._thread = threading.Thread(target=self._run, name="lobby", daemon=True)
        self._thread.start()

    # For any thread.

    @property
    def addresses(self) -> tuple[str, ...]:
        return self._arrivals.addresses

    @property
    def public(self) -> PublicLink:
        return self._arrivals.inviting.public

    def set_way_in(self, state: State, url: str) -> None:
        self.call(lambda _: self._arrivals.inviting.set_way_in(state, url))

    def identity_for(self, caller: Caller, knock: requests.Knock) -> str:
        """Raises Refusal."""
        return self._parts.admission.identity_for(caller, knock)

    def call(self, job: Callable[[Parts], ResultT]) -> ResultT:
        """Runs it on the lobby thread, and waits. Raises Refusal."""
        results: list[ResultT] = []
        self._mailbox.submit(lambda: results.append(job(self._parts))).result()
        return results[0]

    def admit(self, peer: Peer, hello: requests.Hello) -> Player:
        return self.call(lambda _: self._arrivals.admit(peer, hello))

    def command(self, request: requests.Request) -> None:
        """From the host's page."""
        self.call(lambda _: self._handlers.command(request))

    def with_naming(self, job: Callable[[Naming], object]) -> None:
        self.call(lambda _: job(self._arrivals.naming))

    def returning(self) -> tuple[Returning, ...]:
        return self.call(lambda _: self._arrivals.regulars.waiting())

    def request(self, player: Player, request: requests.Request) -> Future[None]:
        return self._mailbox.submit(partial(self._handlers.handle, player, request))

    def request_later(self, player: Player, request: requests.Request, seconds: float) -> None:
        """Such requests are handled in the order in which they were made, and not at all for one who has left."""
        self._mailbox.submit(partial(self._later, seconds, partial(self._handlers.handle, player, request)))

    def disconnected(self, peer: Peer) -> None:
        self._mailbox.submit(partial(self._arrivals.disconnected, peer))

    def pick_up(self, picked: PickedUp) -> Future[None]:
        return self._mailbox.submit(partial(self._pick_up, picked))

    def restock(self, stock: Stock) -> None:
        self._mailbox.submit(partial(self._restock, stock))

    def stop(self, finish: bool) -> bool:
        """Tells whether an event is left running, for the next server."""
        self._mailbox.submit(self._finish_and_shut if finish or not self._can_keep else self._shut)
        self._thread.join()
        self._parts.tables.matches.halt_all()
        self._parts.nights.close()
        self._parts.race.steer("close")  # Its rankings are saved with any names that have been given since.
        return self._parts.events.running is not None

    # The lobby thread.

    def _run(self) -> None:
        while self._open:
            if taken := self._mailbox.take(self._timers.run(blocking=False)):
                self._do(*taken)
        self._mailbox.close()

    def _do(self, job: Job, answer: Future[None]) -> None:
        try:
            job()
        except Refusal as refusal:
            answer.set_exception(refusal)
        except Exception:
            log.exception("The lobby failed at a request")
            answer.set_exception(Refusal("internal", t("The server failed at that. Its log says why.")))
        else:
            answer.set_result(None)

    def _later(self, seconds: float, job: Job) -> None:
        self._timers.enter(seconds, 0, self._do, (job, Future()))

    def _pick_up(self, picked: PickedUp) -> None:
        for player in self._parts.events.pick_up(picked):
            banned = self._parts.admission.has_banned(player.keys)  # A place that is kept would let them in.
            self._arrivals.send_away(player) if banned else self._arrivals.wait_for(player)

    def _restock(self, stock: Stock) -> None:
        self._parts.tables.restock(stock)
        self._parts.events.restock()
        for player in self._arrivals.connected.values():
            self._parts.events.offer(player)

    def _send_news(self) -> list[int]:
        parts = self._parts
        parts.nights.follow()
        sizes = self._arrivals.regulars.tell_all()
        if event := parts.events.latest:
            event.hear(RoomChanged())
            sizes += event.tell_all(urgent=False)
        for player in self._arrivals.connected.values():
            parts.events.offer(player)
            if size := parts.race.tell(player):
                sizes.append(size)
        self._advertise(len(parts.people), bool(parts.admission.password))
        gather_classic(parts.tables)
        return sizes + send_listings(
            parts.people, parts.tables, lambda one: parts.events.keeps(one) and not one.sits_out
        )

    def _finish_and_shut(self) -> None:
        running = self._parts.events.running
        self._later(0, partial(self._shut_once_over, running is not None, time.monotonic() + FINISH_SECONDS))
        if running:
            self._parts.events.ask(None, requests.Steer("finish"))

    def _shut_once_over(self, finished: bool, deadline: float) -> None:
        """Each match ends on its own thread, and reaches the records only when the lobby has heard of that."""
        if self._parts.events.running and time.monotonic() < deadline:
            self._later(FINISH_POLL_SECONDS, partial(self._shut_once_over, finished, deadline))
        else:
            self._mailbox.submit(partial(self._shut, finished))

    def _shut(self, finished: bool = False) -> None:
        self._open = False
        self._parts.nights.follow()
        latest, kept = self._parts.events.latest, self._can_keep and self._parts.events.running is not None
        for peer, player in self._arrivals.connected.items():
            title = latest.event.title_for(player) if latest else ""
            if kept:
                words = t("The host has stopped the server. {title} is kept, and so is your place.", title=title)
                peer.send(Notice(words, kept=True))
            farewell = (
                t("The host has finished {title} and closed the server.", title=title) if finished else CLOSING[1]
            )
            peer.close(None if kept else Refusal(CLOSING[0], farewell))
        if latest:
            latest.scribe.seal()  # After the last move that a guest saw accepted, and before the matches are halted.
            if kept:
                log.warning("%s is kept. Start the server again to go on with it.", latest.event.title)
