"""The lobby thread: the only owner of who is here and where they sit."""

import logging
import sched
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import islice

from ..games.library import Library
from ..games.rules import Refusal
from ..protocol import messages, requests
from ..records.record import Record
from .addresses import is_loopback
from .config import Config
from .director import Director, format_for
from .door import Door
from .floor import Floor
from .host_desk import HostDesk
from .mailbox import Job, Mailbox
from .people import People, identify
from .player import Peer, Player

log = logging.getLogger(__name__)

LISTING_SECONDS = 0.1  # However fast the lobby changes, it is sent out no more often than this.
LOCATE_SECONDS = 2  # No portable event tells of a change of network.
MOST_PEOPLE_LISTED = 200
CLOSING = ("closing", "The host has closed the server.")


class Lobby:
    def __init__(
        self,
        config: Config,
        library: Library,
        locate: Callable[[], tuple[str, ...]],
        advertise: Callable[[int, bool], object],
        keep: Callable[[Record], object],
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
        self._floor = Floor(config, library, self._mailbox.submit, self._changed, keep)
        self._door = Door(config)
        self._desk = HostDesk(self._door, self._people, self._floor, self._forget)
        self._director: Director | None = None
        self._listed_at = 0.0
        self._listing_due = False
        self._open = True
        self._thread = threading.Thread(target=self._run, name="lobby", daemon=True)
        self._thread.start()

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

    def disconnected(self, peer: Peer) -> None:
        self._mailbox.submit(partial(self._disconnected, peer))

    def restock(self, library: Library) -> None:
        self._mailbox.submit(partial(self._restock, library))

    def stop(self) -> None:
        self._mailbox.submit(self._shut)
        self._thread.join()
        self._floor.shut()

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

    def _later(self, seconds: float, job: Job) -> None:
        self._timers.enter(seconds, 0, self._do, (job, Future()))

    def _admit(self, peer: Peer, hello: requests.Hello) -> Player:
        if peer.ended:
            raise Refusal("gone", "The connection has ended.")
        player_id, secret = identify(hello)
        player = self._people.get(player_id)
        self._door.check(hello, player_id, peer.address, len(self._people), returning=player is not None)
        if player is None:
            real_name = self._director.real_name(player_id) if self._director else None
            player = self._people.add(player_id, real_name or hello.name, hello.avatar)
            player.classic, player.program = peer.classic, hello.program
        elif earlier := self._unlink(player):
            earlier.close(Refusal("replaced", "You have connected again from somewhere else."))
        player.peer, player.address = peer, peer.address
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
        self._desk.greet(player)
        peer.send(self._floor.catalogue)
        if self._director:
            self._director.tell(player)
        if player.table:
            player.table.link_mended(player)
        self._changed()
        return player

    def _handle(self, player: Player, request: requests.Request) -> None:
        if self._people.get(player.id) is not player:
            raise Refusal("gone", "You have left the server.")
        match request:
            case requests.Goodbye():
                self._forget(player)
            case requests.Chat() | requests.Emote():
                self._desk.say(player, request)
            case requests.ClaimHost():
                self._door.check_host(request.secret, player.address)
                player.host = True
                self._desk.greet(player)
                self._changed()
            case requests.Request(host_only=True):
                if not player.host:
                    raise Refusal("not_host", "Only the host can do that.")
                self._command(request)
                self._changed()
            case requests.SitOut():
                player.sits_out = request.out
                self._changed()
            case requests.Rename():
                if player.named_by_host and request.name != player.name:
                    raise Refusal("not_host", "The host has chosen your name.")
                self._people.rename(player, request.name, request.avatar)
                if self._director:
                    self._director.named(player.id)
                if player.table:
                    player.table.announce()
                self._changed()
            case _:
                self._floor.handle(player, request)

    def _command(self, request: requests.Request) -> None:
        running = self._director if self._director and not self._director.over else None
        if isinstance(request, requests.BeginParty | requests.BeginClass):
            if running:
                raise Refusal("running", "An event is under way. Finish it first.")
            form = format_for(request, self._floor)
            self._director = Director(form, self._people, self._floor, self._later, request.end_matches)
        elif isinstance(request, requests.Steer):
            if running is None:
                raise Refusal("no_event", "No event is under way.")
            running.steer(request.action)
        else:
            self._desk.command(request)
            if running and isinstance(request, requests.RenamePlayer):
                running.named(request.player)

    def _disconnected(self, peer: Peer) -> None:
        player = self._connected.get(peer)
        if player is None:
            return
        if player.classic or player.table is None or player not in player.table.members:
            self._forget(player)
            return
        self._unlink(player)
        log.info("%s dropped", player.name)
        player.table.announce()
        self._later(self._config.limits.seat_seconds, partial(self._give_up_on, player, player.drops))

    def _give_up_on(self, player: Player, drops: int) -> None:
        if player.away and player.drops == drops:
            self._forget(player)

    def _unlink(self, player: Player) -> Peer | None:
        peer = player.peer
        if peer:
            if player.table:
                player.table.link_lost(player)
            del self._connected[peer]
            player.peer = None
        player.drops += 1
        return peer

    def _forget(self, player: Player, why: Refusal | None = None) -> None:
        if peer := self._unlink(player):
            peer.close(why)
        if player.table:
            player.table.remove(player)
        self._people.forget(player)
        log.info("%s left", player.name)
        self._changed()

    def _restock(self, library: Library) -> None:
        self._floor.restock(library)
        for peer in self._connected:
            peer.send(self._floor.catalogue)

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
        if not self._listing_due:
            self._listing_due = True
            self._later(self._listed_at + LISTING_SECONDS - time.monotonic(), self._send_listing)

    def _send_listing(self) -> None:
        self._listing_due, self._listed_at = False, time.monotonic()
        if self._director:
            self._director.refresh()
        self._advertise(len(self._people), bool(self._door.password))
        self._floor.classic.gather()
        standing = [player for player in self._people if player.table is None or player.host]
        if standing:
            people = tuple(player.listed() for player in islice(self._people, MOST_PEOPLE_LISTED))
            listing = messages.Lobby(self._floor.listings(), people, len(self._people))
            for player in standing:
                player.send(listing)

    def _shut(self) -> None:
        self._open = False
        for peer in self._connected:
            peer.close(Refusal(*CLOSING))
