"""Who takes part in a live event, and when each can be seated. Only the lobby thread is here."""

import time
from collections.abc import Callable, Iterable

from ...engine.words import plural
from ...events import inputs
from ...events.inputs import EventInput
from ...events.state import EventState
from ...protocol.messages import Notice
from .event_tables import EventTables
from .people import People
from .player import Player
from .real_names import RealNames

BLIP_SECONDS = 15  # Someone who has been away for less is seated as if they were here.


class EventEntrants:
    def __init__(
        self,
        state: EventState,
        people: People,
        names: RealNames,
        booked: EventTables,
        apply: Callable[[EventInput], object],
    ) -> None:
        self.returning: set[str] = set()  # Those who have just come back, perhaps to a match that they left.
        self._state, self._people, self._names = state, people, names
        self._booked, self._apply = booked, apply

    def keeps(self, player: Player) -> bool:
        """Whether their place is kept, however long they are away."""
        return not self._state.over and player.id in self._state.entries

    def takes_part(self, player: Player) -> bool:
        return self.keeps(player) and not player.sits_out

    def name_of(self, player_id: str) -> str | None:
        """What someone who has left gave as their name, if this event asked for one."""
        state, entry = self._state, self._state.entries.get(player_id)
        return entry.who.name if entry and state.format.real_names and not (entry.who.unnamed or state.over) else None

    def playing(self) -> list[Player]:
        return [player for player in self._people if self.takes_part(player)]

    def may_play(self, player: Player) -> bool:
        barred = player.classic or (player.program and not self._state.format.programs)
        return not (barred or player.sits_out)

    def free(self, or_just_gone: bool = False) -> list[Player]:
        """Those who take part, are in no match, and are here."""
        since = time.monotonic() - (BLIP_SECONDS if or_just_gone else 0)
        entrants = (player for player in self._people if player.id in self._state.entries and not player.seat)
        return [
            player for player in entrants if self.may_play(player) and (not player.away or player.dropped_at > since)
        ]

    def ready(self, or_just_gone: bool = False) -> list[Player]:
        return [player for player in self.free(or_just_gone) if not self._state.entries[player.id].who.unnamed]

    def enrol(self, player: Player, named: bool = False) -> None:
        state, form = self._state, self._state.format
        student, entry = self._names.students.get(player.id) if form.real_names else None, state.entries.get(player.id)
        if entry:
            unnamed = (entry.who.unnamed or entry.who.student is not None) and not (student or named)
        elif self.may_play(player) and not (player.away or player.seat) and (state.latecomers or not state.begun):
            unnamed = form.real_names and not (student or player.program or player.named_by_host)
        else:
            return
        if state.over:
            return
        if student and student != (entry and entry.who.student) and not (form.taught and form.anonymous):
            self._people.go_by(player, student.name)
        who = inputs.Enrolled(player.id, player.name, player.avatar, unnamed, player.program, student)
        if who != entry.who if entry else not state.finishing:
            self._apply(who)

    def catch_up(self) -> None:
        """With who has come, gone or changed."""
        for player in self._people:
            self.enrol(player)
        self._withdraw(key for key in self._state.entries if self._people.get(key) is None)
        self.withdraw_onlookers()

    def withdraw_onlookers(self) -> None:
        self._withdraw(player.id for player in self._people if player.sits_out and not player.seat)

    def _withdraw(self, players: Iterable[str]) -> None:
        """Someone who only passed through, as a projector does on its way to sitting out, leaves no row behind."""
        entries = self._state.entries
        for key in [key for key in players if key in entries and not entries[key].counts]:
            self._apply(inputs.Withdrawn(key))

    def seat_latecomers(self) -> None:
        state, running = self._state, self._booked.running
        returning, self.returning = self.returning, set()
        if not running:
            return
        ready = self.ready()
        late = [player for player in ready if state.entries[player.id].stage < state.stage]
        table, _ = next(iter(running.values()))
        turns = min(match.game.turns_played for _, match in running.values())
        if table.game.seating.late_in_events and not state.format.seats_late(turns):
            simple = all(match.game.suits_programs for _, match in running.values())
            late = [player for player in late if simple or not player.needs_simple_questions]
            seatings = {number: state.fixtures[number].seating.players for number in running}
            back = [player for player in ready if player.id in returning and player not in late]
            for number, seated in sorted(seatings.items(), key=lambda item: len(item[1])):
                room = table.game.seating.most - len(seated)
                new, late = late[:room], late[room:]
                self.call_up(new, turns, table.game.about.turn_name)
                if joining := [player for player in back if player.id in seated] + new:
                    self._apply(inputs.SeatedLate(tuple(player.id for player in joining), number))
                    self._booked.seat_late(number, joining)
        elif late and state.format.seats_late(turns):
            self.call_up(late, 0 if table.game.seating.late_in_events else turns, table.game.about.turn_name)
            self._apply(inputs.SeatedLate(tuple(player.id for player in late), None, turns))

    def call_up(self, players: list[Player], turns: int = 0, turn_name: str = "") -> None:
        for player in players:
            player.ready = False  # Or taking the unready from a waiting table would start its match.
            stages = self._state.stage - self._state.entries[player.id].stage - 1
            missed = [plural(count, noun) for count, noun in ((stages, "stage"), (turns, turn_name)) if count > 0]
            if missed:
                player.send(Notice(f"You missed {' and '.join(missed)}, and play from here on."))
