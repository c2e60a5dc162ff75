"""People coming and going: the welcome, a lost link, and giving up on a seat."""

import logging
import time
from collections.abc import Callable
from functools import partial

from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol import requests
from ...protocol.messages import NightPicture, Relocated, Welcome
from ..addresses import is_loopback
from ..config import Config
from ..peer import Peer
from ..people.people import device_of, identify
from ..people.player import Player, cause_of
from .inviting import Inviting
from .naming import Naming
from .parts import Parts
from .regulars import Regulars

log = logging.getLogger(__name__)

LOCATE_SECONDS = 2  # No portable event tells of a change of network.


class Arrivals:
    def __init__(self, config: Config, parts: Parts, locate: Callable[[], tuple[str, ...]]) -> None:
        """`locate` tells where to join."""
        self.connected: dict[Peer, Player] = {}
        self.addresses = locate()  # Any thread may read these.
        self._config, self._parts, self._locate, self._later = config, parts, locate, parts.clock.later
        self.inviting = Inviting(parts)
        self.regulars = Regulars(parts, self.send_away, self.wait_for)
        self.naming = Naming(parts, self.regulars)
        if not is_loopback(config.address):
            self._later(LOCATE_SECONDS, self._relocate)

    def admit(self, peer: Peer, hello: requests.Hello) -> Player:
        """The one admission check, whatever the route in. Raises Refusal."""
        if peer.ended:
            raise Refusal("gone", t("The connection has ended."))
        parts, config, people = self._parts, self._config, self._parts.people
        own_id, secret = identify(hello)
        player_id = parts.names.moved.get(own_id, own_id)
        is_genuine = not (hello.secret or hello.player) or hello.player == own_id or own_id in parts.names.moved
        player, device = people.get(player_id), device_of(hello)
        if not (player and is_genuine):
            parts.admission.check_invited(peer.caller, hello.invitation, hello.host_secret)
        if not is_genuine:
            raise Refusal("bad_secret", t("That secret does not belong to that player."))
        parts.admission.check(hello, {player_id, device}, peer.caller, len(people), returning=player is not None)
        parts.moderation.tell_if_removed(player_id)
        is_new = player is None
        if player is None:
            running = parts.events.running
            name = running and running.event.entrants.given_name(player_id)
            player = people.add(player_id, name or hello.name, hello.avatar, device, hello.any_face)
            player.classic, player.program, player.sits_out = peer.classic, hello.program, hello.sits_out
        elif earlier := self._unlink(player):
            earlier.close(Refusal("replaced", t("You have connected again from somewhere else.")))
        self.naming.check(player)
        player.host &= player.own_id == own_id  # Another device of the same player must prove that it is a host's.
        player.peer, player.caller, player.own_id = peer, peer.caller, own_id
        player.scenes, player.pictures = hello.scenes, hello.pictures
        player.lean, player.device = hello.lean, device or player.device
        player.host |= bool(hello.host_secret)
        self.connected[peer] = player
        # No name is logged, since deleting a student for good cannot reach the log.
        log.info("Player %s connected from %s", player.id, peer.caller.address)
        offline = not self.addresses and not is_loopback(config.address)
        about = config.name, config.pace, self.addresses, bool(config.tls), offline, player.avatar
        peer.send(Welcome(requests.VERSION, player.id, secret, player.name, *about))
        if is_new:
            self.regulars.notice(player, hello.name)
        self.naming.ask_if_stranded(player)
        self.inviting.note_arrival(player)
        self._show_house(player, hello.catalogue)
        self._tell_event(player)
        if table := parts.tables.of(player):
            table.announce(player)
            table.show_match(player)
            table.start_if_ready(player)
        parts.changed(cause_of(player))
        return player

    def language_changed(self, player: Player, _: requests.SetLanguage) -> None:
        """Their connection speaks it already. This is no arrival: no event or match may take them to have come back."""
        picture = player.last_sent.get(NightPicture)  # It is large, and the same in every language.
        self._show_house(player)
        if picture:
            player.last_sent[NightPicture] = picture
        if latest := self._parts.events.latest:
            latest.tell(player)
        if table := self._parts.tables.of(player):
            table.show_again(player)
        if player.last_result and not (table and table.lineup and player.id in table.lineup.readers):
            player.send(player.last_result)

    def _show_house(self, player: Player, kept_catalogue: str = "") -> None:
        """Each state is sent afresh: these at once, and the lobby's with the next news."""
        parts = self._parts
        player.language = player.peer.language if player.peer else player.language
        player.last_sent.clear()
        parts.moderation.greet(player)
        self.inviting.greet(player)
        parts.events.offer(player, kept_catalogue)
        parts.race.tell(player)

    def disconnected(self, peer: Peer) -> None:
        if (player := self.connected.get(peer)) is None:
            return
        self.inviting.dropped(player)
        table = self._parts.tables.of(player)
        seated = table is not None and player in table.members
        if player.classic or not (seated or self._parts.events.keeps(player)):
            self.send_away(player)
            return
        self._unlink(player)
        player.dropped_at = time.monotonic()
        log.info("Player %s dropped", player.id)
        if table:
            table.announce(player) if seated else table.remove(player)
        self.wait_for(player)
        self._parts.changed(cause_of(player))

    def goodbye(self, player: Player, _: requests.Goodbye) -> None:
        """A student who closes their window has their seat kept, as if the link had failed."""
        if player.peer and player.seat and (table := self._parts.tables.of(player)) and table.manners.in_lesson:
            player.peer.close()
        else:
            self.send_away(player)

    def sit_out(self, player: Player, request: requests.SitOut) -> None:
        was_out, player.sits_out = player.sits_out, request.out
        if was_out and not request.out:
            self._tell_event(player)

    def wait_for(self, player: Player) -> None:
        self._later(self._config.limits.seat_seconds, partial(self._give_up_on, player, player.drops))

    def send_away(self, player: Player, why: Refusal | None = None, lost: bool = False) -> None:
        if peer := self._unlink(player):
            peer.close(why)
        if table := self._parts.tables.of(player):
            table.remove(player, lost=lost)
        self._parts.people.remove(player)
        log.info("Player %s left", player.id)
        self._parts.changed(cause_of(player))

    def _tell_event(self, player: Player) -> None:
        if latest := self._parts.events.latest:
            latest.arrived(player)

    def _give_up_on(self, player: Player, drops: int) -> None:
        if player.away and player.drops == drops:
            table = self._parts.tables.of(player)
            holds_nobody_up = player.seat and table and table.seats == 1 and not player.seat[0].game.outcome
            kept = holds_nobody_up or self._parts.events.keeps(player)
            self.wait_for(player) if kept else self.send_away(player, lost=True)

    def _unlink(self, player: Player) -> Peer | None:
        if peer := player.peer:
            if table := self._parts.tables.of(player):
                table.link_lost(player)
            del self.connected[peer]
            player.peer = None
        player.drops += 1
        return peer

    def _relocate(self) -> None:
        self._later(LOCATE_SECONDS, self._relocate)
        try:
            addresses = self._locate()
        except OSError:  # Reading the interfaces takes a descriptor, and a full server may have none.
            return
        if addresses != self.addresses:
            self.addresses = addresses
            for player in self.connected.values():
                player.send(Relocated(addresses))
