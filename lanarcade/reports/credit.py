"""The credit sheet: a row for each student, absentees included."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..engine.marking import folded
from ..lessons.students import Student
from ..protocol.person import Person
from ..records.export import moves_of
from ..records.record import EventRecord
from ..sheets.writing import Identifier
from .saved_event import SavedEvent

HEADER = ("student_id", "name", "parts_played", "moves_made", "moves_missed", "coins")


class Attendance:
    """Who an event's seats belong to. Those who gave no real name are known by the name that they last played under."""

    def __init__(self, saved: SavedEvent) -> None:
        about: EventRecord = saved.about
        people = {
            one.player: one for record in saved.matches for one in record.roster if not one.player.startswith("bot-")
        }
        self._students = about.students
        self._names = {player: Student(person.name) for player, person in people.items()}
        others = {*about.students.values(), *map(self.key, people.values())}
        self._keys = dict.fromkeys(
            [*about.listed, *sorted(others, key=lambda key: (folded(self._student(key).name), str(key)))]
        )

    def key(self, person: Person) -> Student | str:
        return self._students.get(person.player, person.player)

    def __iter__(self) -> Iterator[tuple[Student | str, Sequence[str]]]:
        """Each key, with its id and name: in the class list's order, and then by name."""
        for key in self._keys:
            student = self._student(key)
            yield key, (Identifier(student.student_id), student.name)

    def _student(self, key: Student | str) -> Student:
        return key if isinstance(key, Student) else self._names[key]


def credit_rows(saved: SavedEvent) -> Iterator[Sequence[object]]:
    attendance = Attendance(saved)
    parts: defaultdict[Student | str, set[int]] = defaultdict(set)
    made, missed, coins = (Counter[Student | str]() for _ in range(3))
    for record in saved.matches:
        place = record.event_result
        assert place
        keys = [attendance.key(person) for person in record.roster]
        for key, points in zip(keys, place.points, strict=False):
            coins[key] += points
        for row in moves_of(record):
            if row.is_move:
                (missed if row.late else made)[keys[row.seat]] += 1
            if not row.late:
                parts[keys[row.seat]].add(place.stage if place.part is None else place.part)
    yield HEADER
    for key, cells in attendance:
        yield *cells, len(parts[key]), made[key], missed[key], coins[key]
