"""Who is who, as it changes: a student gives a name, the teacher puts one right, or the class list is replaced."""

from collections.abc import Mapping
from functools import partial

from ...engine.refusal import Refusal
from ...engine.words import t
from ...events.inputs import Named
from ...events.who import chosen_student
from ...lessons.students import ClassList, Deleted
from ...protocol import requests
from ...protocol.messages import Notice
from ..people.player import Player
from .parts import Parts
from .regulars import Regulars

_ONE_NAME = t("Another name was given on this device. To share it, ask the host to allow that.")


class Naming:
    """It keeps the latest event in step with whom the server takes each player for."""

    def __init__(self, parts: Parts, regulars: Regulars) -> None:
        self._parts, self._names, self._regulars = parts, parts.names, regulars

    def give_name(self, player: Player, request: requests.GiveName) -> None:
        names, people, named = self._names, self._parts.people, player.id in self._names.students
        if named and self._has_moved(player):
            words = t(
                "This device has played as {name}, so only the host can change the name.", name=names.shown[player.id]
            )
            raise Refusal("already_named", words)
        if named and player.seat and not request.text:
            raise Refusal("already_seated", t("You are in a match, so give your own name in place of this one."))
        if named and not request.text:
            names.release(player.id)
            names.owed.add(player.id)
        elif names.redeem(player, request.text):
            self._regulars.redial(player)
            return
        else:
            names.give(player, request.text, partial(self._regulars.ask_for_pupil, player))
            for other in [one for one in people if one.device == player.device != "" and one is not player]:
                if other.id in names.students and not (names.sharing or other.seat or self._has_moved(other)):
                    names.release(other.id)
                    other.send(Notice(_ONE_NAME))
                    self._follow(other.id)
        self._follow(player.id)

    def identify(self, request: requests.Identify) -> None:
        """With no student, the player is asked for a name again."""
        names, latest = self._names, self._parts.events.latest
        if latest and request.player in latest.event.ledger.entries and latest.event.needs_names:
            self._parts.events.ask(None, request)
            student = latest.event.ledger.student_of(request.player)
        elif self._parts.people.get(request.player):
            student = chosen_student(request, names.listed)
        else:
            raise Refusal("no_such_player", t("There is no such player."))
        if student:
            names.assign(request.player, student, student.short_name)
        else:
            names.release(request.player)
            names.owed.add(request.player)
        self._follow(request.player)

    def share_devices(self, request: requests.ShareDevices) -> None:
        self._names.sharing = request.allowed

    def use_class(self, request: requests.UseClass) -> None:
        if request.key and request.key not in self._names.classes:
            raise Refusal("no_such_class", t("There is no such class. It may have been deleted."))
        if not self._parts.events.takes_class(request.key):
            raise Refusal("running", t("Another class is in the middle of an event. Finish it first."))
        self._use(request.key)

    def know_classes(self, classes: Mapping[str, ClassList], chosen: str | None) -> None:
        """They have changed in the records. The `chosen` one is used, unless another is in the middle of an event."""
        before = self._names.in_use
        self._names.know(classes)
        if chosen is not None and chosen != before.key and self._parts.events.takes_class(chosen):
            self._use(chosen)
        elif self._names.in_use != before:
            self._use(self._names.in_use.key)
        self._parts.changed("")

    def forget(self, deleted: Deleted) -> None:
        self._parts.race.forget(deleted)
        for player in [player for player, one in self._names.students.items() if deleted.includes(one)]:
            self._names.release(player)
            self._follow(player)

    def _use(self, key: str) -> None:
        """A running event keeps everyone whom it has named."""
        for player in self._names.use(key):
            if running := self._parts.events.running:
                running.hear(Named(player, self._names.students[player]))
        for guest in self._parts.people:
            self.check(guest)
        self._parts.moderation.greet_all()
        self._parts.changed("")

    def check(self, player: Player) -> None:
        """Drops a name that they gave for another class, unless they are playing under it."""
        running = self._parts.events.running
        playing = running and running.event.ledger.begun and running.event.ledger.student_of(player.id)
        if player.id in self._names.students and not (playing or self._names.is_of_this_class(player.id)):
            self._names.release(player.id)
            self._follow(player.id)

    def ask_if_stranded(self, player: Player) -> None:
        """An event that takes no latecomers would not ask for the name that brings their place back."""
        running = self._parts.events.running
        shut = running and running.event.needs_names and not running.event.ledger.latecomers
        nameless = player.hangs_on_way_in and not (player.program or player.id in self._names.students)
        if shut and nameless and any(one.away and one.id in self._names.students for one in self._parts.people):
            self._names.owed.add(player.id)

    def _has_moved(self, player: Player) -> bool:
        running = self._parts.events.running
        return bool(running and running.event.needs_names and running.event.ledger.has_moved(player.id))

    def _follow(self, key: str) -> None:
        """An event that is over hears only of a name that it lacks. Any other is for the next event."""
        latest, player, student = self._parts.events.latest, self._parts.people.get(key), self._names.students.get(key)
        if player and not student:
            self._parts.people.go_by(player, "")
        ledger = latest.event.ledger if latest else None
        if latest and ledger and (not ledger.over or (ledger.entry(key) and not ledger.student_of(key))):
            latest.hear(Named(key, student))
        if player and player.peer:
            self._parts.moderation.greet(player)
            if latest:
                latest.arrived(player)
            self._parts.tables.announce(player)
