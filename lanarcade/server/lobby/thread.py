"""The lobby thread: the only owner of who is here and where they sit."""

import logging
import sched
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from ...engine.refusal import Refusal
from ...engine.registry import Games
from ...lessons.shelf import lessons_folder, read_shelf
from ...protocol import messages, requests
from ...quiz.stock import Stock
from ...records.record import Kept
from ..addresses import is_loopback
from ..config import Config
from ..journal import Journal, Recovered
from ..mailbox import Job, Mailbox
from ..peer import Peer
from .admission import Admission
from .events import Events
from .host_controls import HostControls
from .listing import send_listings
from .merging import Merger
from .moderation import Moderation
from .people import People, device_of, identify
from .player import Player
from .real_names import RealNames
from .strategy_race import StrategyRace
from .tables import Tables

log = logging.getLogger(__name__)

LOCATE_SECONDS = 2  # No portable event tells of a change of network.
MOVING_SECONDS = 0.1
FINISH_SECONDS = 10  # An event whose matches take longer to end is kept instead.
FINISH_POLL_SECONDS = 0.01
ResultT = TypeVar("ResultT")
CLOSING = ("closing", "The host has closed the server.")


class Lobby:
    def __init__(
        self,
        config: Config,
        games: Games,
        stock: Stock,
        locate: Callable[[], tuple[str, ...]],
        advertise: Callable[[int, bool], object],
        keep: Callable[[Kept], object],
        journal: Journal | None,
    ) -> None:
        """`locate` tells where to join. `advertise` hears how many are here and whether there is a password."""
        self._advertise = advertise
        self._config = config
        self._locate = locate
        self._addresses = locate()
        self._mailbox: Mailbox[Job] = Mailbox(*CLOSING)
        self._timers = sched.scheduler(time.monotonic, lambda _: None)
        self._people = People()
        self._connected: dict[Peer, Player] = {}
        self._tables = Tables(config, games, stock, self._mailbox.submit, self._later, self._changed, keep)
        self._admission = Admission(config)
        self._names = RealNames(self._later, self._is_around)
        owners = self._people, self._names, self._tables
        self._moderation = Moderation(self._admission, *owners, self._forget)
        self._events = Events(*owners, self._moderation, journal, config.host_secret, self._changed)
        self._events.restock(read_shelf(lessons_folder()).plans)
        self._race = StrategyRace(self._people, self._mailbox.submit, self._later, self._changed, config.pace)
        self._controls = HostControls(
            self._admission, *owners, self._moderation, self._events, self._race, self._changed
        )
        self._journal = journal
        self._news = Merger(self._send_news, self._later)
        self._open = True
        self._thread = threading.Thread(target=self._run, name="lobby", daemon=True)
        self._thread.start()
        if journal and journal.recovered:
            self._mailbox.submit(partial(self._restore, journal.recovered))

    # For any thread.

    def admit(self, peer: Peer, hello: requests.Hello) -> Player:
        """The one admission check, whatever the route in. Raises Refusal."""
        admitted: list[Player] = []
        self._mailbox.submit(lambda: admitted.append(self._admit(peer, hello))).result()
        return admitted[0]

    def request(self, player: Player, request: requests.Request) -> Future[None]:
        return self._mailbox.submit(partial(self._handle, player, request))

    def request_later(self, player: Player, request: requests.Request, seconds: float) -> None:
        """Such requests are handled in the order in which they were made, and not at all for one who has left."""
        self._mailbox.submit(partial(self._later, seconds, partial(self._handle, player, request)))

    def for_host_page(self, job: Callable[[HostControls], ResultT]) -> ResultT:
        """Runs it on the lobby thread, and waits. Raises Refusal."""
        results: list[ResultT] = []
        self._mailbox.submit(lambda: results.append(job(self._controls))).result()
        return results[0]

    @property
    def addresses(self) -> tuple[str, ...]:
        return self._addresses

    def disconnected(self, peer: Peer) -> None:
        self._mailbox.submit(partial(self._disconnected, peer))

    def restock(self, stock: Stock) -> None:
        self._mailbox.submit(partial(self._restock, stock))

    def stop(self, finish: bool) -> bool:
        """Tells whether an event is left running, for the next server. Without a journal, it can only be finished."""
        self._mailbox.submit(self._finish_and_shut if finish or not self._journal else self._shut)
        self._thread.join()
        self._tables.shut()
        return self._events.running is not None

    # The lobby thread.

    def _run(self) -> None:
        if not is_loopback(self._config.address):
            self._later(LOCATE_SECONDS, self._relocate)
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
            answer.set_exception(Refusal("internal", "The server failed at that. Its log says why."))
        else:
            answer.set_result(None)
        finally:
            self._tables.cause = ""

    def _later(self, seconds: float, job: Job) -> None:
        self._timers.enter(seconds, 0, self._do, (job, Future()))

    def _admit(self, peer: Peer, hello: requests.Hello) -> Player:
        if peer.ended:
            raise Refusal("gone", "The connection has ended.")
        own_id, secret = identify(hello, self._names.moved)
        player_id = self._names.moved.get(own_id, own_id)
        player, device = self._people.get(player_id), device_of(hello)
        self._tables.cause = player_id
        self._admission.check(hello, {player_id, device}, peer.address, len(self._people), returning=player is not None)
        if player is None:
            real_name = self._events.latest.entrants.name_of(player_id) if self._events.latest else None
            player = self._people.add(player_id, real_name or hello.name, hello.avatar, device)
            player.classic, player.program, player.sits_out = peer.classic, hello.program, hello.sits_out
        elif earlier := self._unlink(player):
            earlier.close(Refusal("replaced", "You have connected again from somewhere else."))
        player.peer, player.address, player.own_id = peer, peer.address, own_id
        player.scenes, player.pictures = frozenset(hello.scenes), hello.pictures
        player.lean, player.device = hello.lean, device or player.device
        player.told.clear()
        player.host |= bool(hello.host_secret)
        self._connected[peer] = player
        log.info("%s connected from %s", player.name, peer.address)
        config = self._config
        peer.send(
            messages.Welcome(
                requests.VERSION,
                player.id,
                secret,
                player.name,
                config.name,
                config.pace,
                self._addresses,
                bool(config.tls),
                offline=not self._addresses and not is_loopback(config.address),
            )
        )
        self._moderation.greet(player)
        self._events.offer_lessons(player)
        player.update(self._tables.catalogue(player))
        self._race.tell(player)
        if self._events.latest:
            self._events.latest.arrived(player)
        if table := self._tables.of(player):
            table.link_mended(player)
        self._changed()
        return player

    def _handle(self, player: Player, request: requests.Request) -> None:
        if self._people.get(player.id) is not player:
            raise Refusal("gone", "You have left the server.")
        self._tables.cause = "" if player.host else player.id
        match request:
            case requests.Goodbye() if (
                player.peer and (table := self._tables.of(player)) and table.in_lesson and player.seat
            ):
                player.peer.close()  # A student who closes their window has their seat kept, as if the link had failed.
            case requests.Goodbye():
                self._forget(player)
            case requests.Chat() | requests.Emote():
                self._moderation.say(player, request)
            case requests.ClaimHost():
                self._admission.check_host(request.secret, player.address)
                player.host = True
                player.update(self._tables.catalogue(player))
                self._moderation.greet(player)
                self._changed()
            case requests.Request(host_only=True):
                if not player.host:
                    raise Refusal("not_host", "Only the host can do that.")
                self._controls.command(request)
            case requests.Vote():
                self._events.vote(player, request.to)
            case requests.GiveName():
                self._give_name(player, request.text)
            case requests.EnterRace():
                self._race.enter(player, request.chances)
                self._changed()
            case requests.Retry():
                self._events.retry(player)
            case requests.AnswerCheck():
                self._events.answer_check(player, request)
            case requests.SitOut():
                was_out, player.sits_out = player.sits_out, request.out
                if self._events.latest and was_out and not request.out:
                    self._events.latest.arrived(player)
                self._changed()
            case requests.Rename():
                if player.named_by_host and request.name != player.name:
                    raise Refusal("not_host", "The host has chosen your name.")
                self._people.rename(player, request.name, request.avatar)
                if table := self._tables.of(player):
                    table.announce(player)
                self._changed()
            case _:
                self._tables.handle(player, request)

    def _give_name(self, player: Player, typed: str) -> None:
        if player.id in self._names.students:
            raise Refusal("already_named", "You have given your name. Only the host can change it.")
        if self._names.give(player, typed):
            # They dial again, as whoever the code was for. Their request is answered first.
            self._later(MOVING_SECONDS, lambda: self._forget(player) if self._people.get(player.id) is player else None)
            return
        self._moderation.greet(player)
        if self._events.latest:
            self._events.latest.arrived(player)
        self._changed()

    def _restore(self, recovered: Recovered) -> None:
        self._events.restore(recovered)
        for player in list(self._people):
            if self._admission.has_banned(player.keys):  # A place that is kept would let them in.
                self._forget(player)
            else:
                self._wait_for(player)

    def _disconnected(self, peer: Peer) -> None:
        player = self._connected.get(peer)
        if player is None:
            return
        table, self._tables.cause = self._tables.of(player), player.id
        seated = table is not None and player in table.members
        if player.classic or not (seated or self._events.keeps(player)):
            self._forget(player)
            return
        self._unlink(player)
        player.dropped_at = time.monotonic()
        log.info("%s dropped", player.name)
        if table and seated:
            table.announce()
        elif table:
            table.remove(player)
        self._wait_for(player)
        self._changed()

    def _is_around(self, player_id: str) -> bool:
        running = self._events.running
        return self._people.get(player_id) is not None or (running is not None and player_id in running.state.entries)

    def _wait_for(self, player: Player) -> None:
        self._later(self._config.limits.seat_seconds, partial(self._give_up_on, player, player.drops))

    def _give_up_on(self, player: Player, drops: int) -> None:
        if player.away and player.drops == drops and self._events.keeps(player):
            self._wait_for(player)
        elif player.away and player.drops == drops:
            self._forget(player, lost=True)

    def _unlink(self, player: Player) -> Peer | None:
        peer = player.peer
        if peer:
            if table := self._tables.of(player):
                table.link_lost(player)
            del self._connected[peer]
            player.peer = None
        player.drops += 1
        return peer

    def _forget(self, player: Player, why: Refusal | None = None, lost: bool = False) -> None:
        if peer := self._unlink(player):
            peer.close(why)
        if table := self._tables.of(player):
            table.remove(player, lost=lost)
        self._people.forget(player)
        log.info("%s left", player.name)
        self._changed()

    def _restock(self, stock: Stock) -> None:
        self._tables.restock(stock)
        for player in self._connected.values():
            self._events.offer_lessons(player)
            player.update(self._tables.catalogue(player))

    def _relocate(self) -> None:
        self._later(LOCATE_SECONDS, self._relocate)
        try:
            addresses = self._locate()
        except OSError:  # Reading the interfaces takes a descriptor, and a full server may have none.
            return
        if addresses != self._addresses:
            self._addresses = addresses
            for player in self._connected.values():
                player.send(messages.Relocated(addresses))

    def _changed(self) -> None:
        self._news.changed(self._tables.cause)

    def _send_news(self) -> list[int]:
        event, sizes = self._events.latest, []
        if event:
            event.follow_people()
            sizes = event.news.tell_all(urgent=False)
        for player in self._connected.values():
            self._events.offer_lessons(player)
            if size := self._race.tell(player):
                sizes.append(size)
        self._advertise(len(self._people), bool(self._admission.password))
        self._tables.classic.gather()
        return sizes + send_listings(
            self._people, self._tables, lambda one: bool(event and event.entrants.takes_part(one))
        )

    def _finish_and_shut(self) -> None:
        if event := self._events.running:
            farewell = f"The host has finished {event.state.format.title} and closed the server."
            self._later(0, partial(self._shut_once_over, farewell, time.monotonic() + FINISH_SECONDS))
            event.steer("finish")
        else:
            self._shut()

    def _shut_once_over(self, farewell: str, deadline: float) -> None:
        """Each match ends on its own thread, and reaches the records only when the lobby has heard of that."""
        if self._events.running and time.monotonic() < deadline:
            self._later(FINISH_POLL_SECONDS, partial(self._shut_once_over, farewell, deadline))
        else:
            self._mailbox.submit(partial(self._shut, farewell))

    def _shut(self, farewell: str = CLOSING[1]) -> None:
        self._open = False
        kept = self._events.running if self._journal else None
        for peer in self._connected:
            if kept:
                words = f"The host has stopped the server. {kept.state.format.title} is kept, and so is your place."
                peer.send(messages.Notice(words, kept=True))
            peer.close(None if kept else Refusal(CLOSING[0], farewell))
        if self._journal:
            self._journal.seal()  # After the last move that a guest saw accepted, and before the matches are halted.
        self._names.save()
        if kept:
            log.warning("%s is kept. Start the server again to go on with it.", kept.state.format.title)
