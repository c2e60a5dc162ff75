"""Who in the room takes part in an event, and who could be seated now."""

from collections.abc import Callable
from itertools import count

from .facts import Entered, Fact, Identified, Listed, Withdrawn
from .inputs import Guest, Room
from .ledger import Ledger

BLIP_SECONDS = 15  # Someone who has been away for less is seated as if they were here.


class Entrants:
    def __init__(self, ledger: Ledger, note: Callable[[Fact], None], needs_names: bool, takes_programs: bool) -> None:
        self.needs_names = needs_names
        self._ledger, self._note, self._takes_programs = ledger, note, takes_programs

    def may_play(self, guest: Guest) -> bool:
        return not (guest.classic or guest.sits_out or (guest.program and not self._takes_programs))

    def is_unnamed(self, player: str) -> bool:
        ledger = self._ledger
        return self.needs_names and not (ledger.student_of(player) or ledger.entries[player].who.excused)

    def given_name(self, player: str) -> str:
        """What someone who has left went by, if this event asked them for a real name."""
        entry = self._ledger.entry(player)
        return entry.who.name if entry and self.needs_names and not self.is_unnamed(player) else ""

    def present(self, room: Room) -> list[Guest]:
        return [one for one in room.guests.values() if self._ledger.entry(one.id) and not (one.away or one.sits_out)]

    def free(self, room: Room, or_just_gone: bool = False) -> list[Guest]:
        """Those who take part, are in no match, and are here."""
        since = room.now - BLIP_SECONDS * or_just_gone
        idle = (one for one in room.guests.values() if self._ledger.entry(one.id) and not one.in_match)
        return [one for one in idle if self.may_play(one) and (not one.away or one.dropped_at > since)]

    def ready(self, room: Room, or_just_gone: bool = False) -> list[Guest]:
        return [one for one in self.free(room, or_just_gone) if not self.is_unnamed(one.id)]

    def follow(self, room: Room) -> None:
        """Catches up with who has come, gone or changed."""
        if self.needs_names and room.listed != tuple(self._ledger.listed.values()):
            self._note(Listed(room.listed))
        for guest in room.guests.values():
            self.enter(room, guest)
        self.withdraw_passers(room)

    def enter(self, room: Room, guest: Guest) -> None:
        ledger = self._ledger
        if entry := ledger.entry(guest.id):
            colour = entry.who.colour
        elif self.may_play(guest) and not (guest.away or guest.in_match or ledger.finishing):
            if ledger.begun and not ledger.latecomers:
                return
            taken = {one.who.colour for one in ledger.entrants()}
            colour = next(colour for colour in count() if colour not in taken)
        else:
            return
        excused = guest.program or guest.named_by_host
        who = Entered(guest.id, guest.name, guest.avatar, colour, guest.program, excused, guest.device)
        if not entry or who != entry.who:
            self._note(who)
        if self.needs_names and guest.id in room.students and not ledger.student_of(guest.id):
            self._note(Identified(guest.id, room.students[guest.id]))

    def withdraw_passers(self, room: Room) -> None:
        """Someone who only passed through, as a projector does on its way to sitting out, leaves no row behind."""
        for player in [entry.who.player for entry in self._ledger.entrants() if not entry.counts]:
            guest = room.guests.get(player)
            if guest is None or (guest.sits_out and not guest.in_match):
                self._note(Withdrawn(player))
