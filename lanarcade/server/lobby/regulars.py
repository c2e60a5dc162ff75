"""Someone on a device that the server does not know asks for their name back, and a host nods.

They may be a regular, or have a place in the running event. A browser keeps a player's secret for one address only,
so every phone is such a device once the host's address, or a tunnel's, has changed.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from ...engine.refusal import Refusal
from ...engine.words import t
from ...events.standings import totals
from ...protocol import requests
from ...protocol.messages import Notice, Recognised, Regular, RegularList, Remembered, Returning
from ...protocol.person import Person
from ...records.season import same_person
from ..addresses import is_loopback
from ..people.player import Player, cause_of
from ..people.rate_limiter import RateLimiter
from .parts import Parts

MOVING_SECONDS = 0.1
MOST_LISTED = 100
MOST_WAITING = 40
FROM_ONE_DEVICE, FROM_A_HALL = 2, 20  # How many may wait from one address. Outside the LAN, many share one.
_NOTHING = Remembered()


class Regulars:
    def __init__(self, parts: Parts, send_away: Callable[[Player], None], wait_for: Callable[[Player], None]) -> None:
        self._parts, self._send_away, self._wait_for = parts, send_away, wait_for
        self._waiting: dict[Player, str] = {}  # Whom each has asked to be.
        self._by_device, self._by_address = RateLimiter(3, 120), RateLimiter(FROM_A_HALL, 30)
        self._looks = RateLimiter(5, 2)

    def send_list(self, player: Player, _: requests.ListRegulars) -> None:
        if not self._looks.allows(player.id):
            raise Refusal("slow_down", t("Not so fast. Try again in a moment."))
        self._looks.count(player.id)
        self._check_free(player)
        player.send(RegularList(tuple(self._on_offer().values())))

    def ask(self, player: Player, request: requests.AskToBe) -> None:
        if not request.player:
            self._waiting.pop(player, None)
            return
        self._check_free(player, request.player)
        if request.player not in self._on_offer():
            raise Refusal("no_such_player", t("That name is not free. Whoever has it may be here already."))
        self._queue(player, request.player)

    def _queue(self, player: Player, wanted: str) -> None:
        """Every way of asking comes through here, so that none can flood the host. Raises Refusal."""
        device, address = player.device or player.id, player.caller.address
        others = [other for other in self._waiting if other is not player]
        most = FROM_A_HALL if player.outside or is_loopback(address) else FROM_ONE_DEVICE
        if not (self._by_device.allows(device) and self._by_address.allows(address)):
            raise Refusal("slow_down", t("You have asked too often. Try again in two minutes."))
        if len(others) >= MOST_WAITING or sum(other.caller.address == address for other in others) >= most:
            raise Refusal("slow_down", t("Too many are waiting for the host. Try again when they have been answered."))
        self._by_device.count(device)
        self._by_address.count(address)
        self._waiting[player] = wanted

    def notice(self, newcomer: Player, name: str) -> None:
        """Coming in under an absent player's name is asking for it, unless another has already."""
        if not self._why_not(newcomer):
            for key, one in (self._absent() | self._on_offer()).items():
                if one.person.name.casefold() == name.strip().casefold() and key not in self._waiting.values():
                    with suppress(Refusal):
                        self._queue(newcomer, key)
                    return

    def ask_for_pupil(self, player: Player, pupil: str) -> bool:
        """They have given that pupil's real name. Tells whether the host is asked."""
        if player.id not in self._parts.names.students and pupil in self._absent():
            with suppress(Refusal):
                self._queue(player, pupil)
                self._parts.changed(cause_of(player))
        return self._waiting.get(player) == pupil

    def nod(self, request: requests.Nod) -> None:
        """It names both, so that a guest cannot change their request under the host's finger."""
        parts, running = self._parts, self._parts.events.running
        asked = {(one.guest.player, one.regular.person.player): one.regular.person for one in self.waiting()}
        if (was := asked.get((request.player, request.regular))) is None:
            raise Refusal("stale", t("They are no longer asking for that name."))
        player, is_pupil = parts.people.by_id[request.player], was.player in parts.names.students
        if request.yes and not (is_pupil and running and running.event.needs_names):
            self._check_free(player, was.player)
        del self._waiting[player]
        if not request.yes:
            player.send(Notice(t("The host did not give you that name.")))
            return
        # An earlier nod is undone, in case it was a mistake, unless that device's own nights count for the regular.
        for own_id in [own_id for own_id, other in parts.names.moved.items() if other == was.player]:
            if own_id not in parts.nights.memory.players:
                parts.names.set_moved(own_id, "")
        parts.names.set_moved(player.own_id, was.player)
        self.redial(player)
        if is_pupil:  # A device must not keep a real name as its nickname.
            return
        player.send(Recognised(was.name, was.avatar))
        parts.people.rename(player, "Guest")  # They may have typed the very name.
        if kept := parts.people.get(was.player):
            parts.people.rename(kept, kept.name if kept.named_by_host else was.name)
        else:  # Their place is kept, so that they get in even if the door has been locked since they came.
            self._wait_for(parts.people.add(was.player, was.name, was.avatar, player.device))

    def redial(self, player: Player) -> None:
        """They dial again, as the player whom they have turned out to be. Their request is answered first."""
        people = self._parts.people
        self._parts.clock.later(MOVING_SECONDS, lambda: people.get(player.id) is player and self._send_away(player))

    def waiting(self) -> tuple[Returning, ...]:
        offered, students = self._on_offer() | self._absent() if self._waiting else {}, self._parts.names.students
        self._waiting = {
            one: key for one, key in self._waiting.items() if one.peer and key in offered and one.id not in students
        }
        return tuple(Returning(one.person(), offered[wanted]) for one, wanted in self._waiting.items())

    def tell_all(self) -> list[int]:
        """Returns how many bytes each was sent."""
        parts, returning = self._parts, self.waiting()
        asked = {one.guest.player: one.regular.person for one in returning}
        names = {guest: one.name for guest, one in asked.items() if one.player not in parts.names.students}
        champions = tuple(self._champions())
        shared, on_offer, sizes = Remembered(champions, parts.nights.picture), bool(self._on_offer()), []
        for player in (player for player in parts.people if player.peer and not (player.program or player.classic)):
            own = replace(
                shared,
                may_pick=on_offer and not self._why_not(player),
                asked=names.get(player.id, ""),
                returning=returning if player.host else (),
            )
            if (own != _NOTHING or Remembered in player.last_sent) and (size := player.update(own)):
                sizes.append(size)
        return sizes

    def _champions(self) -> Iterator[Person]:
        """As they look now, if they are here."""
        people = self._parts.people
        for key, person in self._parts.nights.memory.champions.items():
            if (player := same_person(key, self._parts.names.moved)) in people.crowned:
                looks = people.get(player) or person
                yield Person(player, looks.name, looks.avatar, crown=True)

    def _on_offer(self) -> dict[str, Regular]:
        """Guests are shown these, so none is a student, whose real name goes with their id."""
        parts, running = self._parts, self._parts.events.running
        free = (item for item in parts.nights.memory.regulars.items() if self._is_free(item[0]))
        offered = dict(islice(free, MOST_LISTED)) | (self._absent() if running and running.event.for_regulars else {})
        return {key: one for key, one in offered.items() if key not in parts.names.students}

    def _absent(self) -> dict[str, Regular]:
        """Those whose places in the running event are empty."""
        if (running := self._parts.events.running) is None:
            return {}
        event, real = running.event, self._parts.names.shown if running.event.needs_names else {}
        return {
            who.player: Regular(Person(who.player, real.get(who.player, who.name), who.avatar), 0, event.began.at)
            for who in (entry.who for entry in event.ledger.entrants())
            if not who.program and self._is_free(who.player)
        }

    def _is_free(self, key: str) -> bool:
        parts, here = self._parts, self._parts.people.get(key)
        return not (
            (here and (here.peer or here.host)) or key in parts.names.moved or parts.admission.has_banned({key})
        )

    def _why_not(self, player: Player) -> str:
        running = self._parts.events.running
        if player.host or player.program or player.classic or player.id in self._parts.names.students:
            return t("A host, a student or a program cannot take a regular's name.")
        known = self._parts.nights.memory.regulars.get(player.id)
        if player.own_id != player.id or (known and known.nights > 1):  # After one night, it may be a second name.
            return t("This device is known here already.")
        if running and not running.event.for_regulars:
            return t("A name cannot be picked during a class.")
        return ""

    def _check_free(self, player: Player, wanted: str = "") -> None:
        """A seat that a latecomer was given may be left for their own place in the event."""
        running = self._parts.events.running
        if reason := self._why_not(player):
            raise Refusal("not_now", reason)
        if (player.seat and wanted not in self._absent()) or (running and totals(running.event)[player.id]):
            words = t("That must wait until the games are over. Tonight will then count under the old name too.")
            raise Refusal("not_now", words)
