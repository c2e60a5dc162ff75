"""A regular on a device that the server does not know picks their name, and a host nods."""

from collections.abc import Callable, Iterator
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
from ..people.player import Player
from ..people.rate_limiter import RateLimiter
from .naming import MOVING_SECONDS
from .parts import Parts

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
        self._check_free(player)
        self._regular(request.player)
        device, address = player.device or player.id, player.caller.address
        others = [other for other in self._waiting if other is not player]
        most = FROM_A_HALL if player.outside or is_loopback(address) else FROM_ONE_DEVICE
        if not (self._by_device.allows(device) and self._by_address.allows(address)):
            raise Refusal("slow_down", t("You have asked too often. Try again in two minutes."))
        if len(others) >= MOST_WAITING or sum(other.caller.address == address for other in others) >= most:
            raise Refusal("slow_down", t("Too many are waiting for the host. Try again when they have been answered."))
        self._by_device.count(device)
        self._by_address.count(address)
        self._waiting[player] = request.player

    def nod(self, request: requests.Nod) -> None:
        """It names both, so that a guest cannot change their request under the host's finger."""
        parts = self._parts
        player = parts.people.get(request.player)
        if player is None or self._waiting.get(player) != request.regular:
            raise Refusal("stale", t("They are no longer asking for that name."))
        del self._waiting[player]
        if not request.yes:
            player.send(Notice(t("The host did not give you that name.")))
            return
        self._check_free(player)
        was = self._regular(request.regular).person
        # An earlier nod is undone, in case it was a mistake, unless that device's own nights count for the regular.
        for own_id in [own_id for own_id, other in parts.names.moved.items() if other == was.player]:
            if own_id not in parts.nights.memory.players:
                parts.names.set_moved(own_id, "")
        parts.names.set_moved(player.own_id, was.player)
        player.send(Recognised(was.name, was.avatar))
        parts.people.rename(player, "Guest")  # They may have typed the very name.
        if kept := parts.people.get(was.player):
            parts.people.rename(kept, kept.name if kept.named_by_host else was.name)
        else:  # Their place is kept, so that they get in even if the door has been locked since they came.
            self._wait_for(parts.people.add(was.player, was.name, was.avatar, player.device))
        parts.clock.later(MOVING_SECONDS, lambda: parts.people.get(player.id) is player and self._send_away(player))

    def waiting(self) -> tuple[Returning, ...]:
        offered = self._on_offer() if self._waiting else {}
        self._waiting = {one: wanted for one, wanted in self._waiting.items() if one.peer and wanted in offered}
        return tuple(Returning(one.person(), offered[wanted]) for one, wanted in self._waiting.items())

    def tell_all(self) -> list[int]:
        """Returns how many bytes each was sent."""
        parts, memory, returning = self._parts, self._parts.nights.memory, self.waiting()
        champions = tuple(self._champions())
        shared, on_offer, sizes = Remembered(champions, parts.nights.picture), bool(self._on_offer()), []
        for player in (player for player in parts.people if player.peer and not (player.program or player.classic)):
            own = replace(
                shared,
                may_pick=on_offer and not self._why_not(player),
                asked=memory.regulars[self._waiting[player]].person.name if player in self._waiting else "",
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
        """Nobody who is here, is a host or is banned. Nor a student, since their real name goes with their id."""
        parts, names = self._parts, self._parts.names

        def is_free(player: str) -> bool:
            here = parts.people.get(player)
            taken = (here and (here.peer or here.host)) or player in names.moved
            return not (taken or player in names.students or parts.admission.has_banned({player}))

        free = (item for item in parts.nights.memory.regulars.items() if is_free(item[0]))
        return dict(islice(free, MOST_LISTED))

    def _regular(self, player: str) -> Regular:
        if regular := self._on_offer().get(player):
            return regular
        raise Refusal("no_such_player", t("That name is not free. Whoever has it may be here already."))

    def _why_not(self, player: Player) -> str:
        running = self._parts.events.running
        if player.host or player.program or player.id in self._parts.names.students:
            return t("A host, a student or a program cannot take a regular's name.")
        known = self._parts.nights.memory.regulars.get(player.id)
        if player.own_id != player.id or (known and known.nights > 1):  # After one night, it may be a second name.
            return t("This device is known here already.")
        if running and not running.event.for_regulars:
            return t("A name cannot be picked during a class.")
        return ""

    def _check_free(self, player: Player) -> None:
        running = self._parts.events.running
        if reason := self._why_not(player):
            raise Refusal("not_now", reason)
        if player.seat or (running and totals(running.event)[player.id]):
            words = t("That must wait until the games are over. Tonight will then count under the old name too.")
            raise Refusal("not_now", words)
