"""Which student each of an event's players was, as the teacher sees and corrects it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ..engine.refusal import Refusal
from ..engine.text import checked_real_name
from ..engine.words import listed, t
from ..lessons.students import Student
from ..protocol.requests import Identify
from .ledger import Ledger


class Participant(Struct, frozen=True):
    player: str
    nickname: str
    student: str  # Their identity, or nothing if they have given no name.
    moves: int
    flags: tuple[str, ...]  # What the teacher would want to know, in sentences.


class WhoIsWho(Struct, frozen=True):
    players: tuple[Participant, ...]  # Those with a flag come first.
    students: dict[str, Student]  # By identity, everyone whom a player can be said to be.


def chosen_student(request: Identify, students: Iterable[Student]) -> Student | None:
    """Raises Refusal."""
    if request.name and not request.student:
        return Student(checked_real_name(request.name))
    student = next((one for one in students if one.identity == request.student), None)
    if request.student and student is None:
        raise Refusal("no_such_student", t("That student is not in this class."))
    return student


def known_students(ledger: Ledger) -> dict[str, Student]:
    return ledger.listed | {one.identity: one for _, one in ledger.claims if one.identity not in ledger.listed}


def who_is_who(ledger: Ledger) -> WhoIsWho:
    students, entries = known_students(ledger), [entry.who for entry in ledger.entrants()]
    moves = Counter(
        fixture.players[row.seat]
        for fixture in ledger.fixtures.values()
        for row in fixture.played
        if row.is_move and not row.late
    )
    holders: defaultdict[str, set[str]] = defaultdict(set)
    on_device: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for player, student in ledger.claims:
        holders[student.identity].add(player)
        on_device[_device_of(ledger, player)][student.identity] = None
    rows = []
    for who in entries:
        whose, named = ledger.whose(who.player), ledger.student_of(who.player) is not None
        others = [students[one].name for one in on_device[_device_of(ledger, who.player)] if one != whose]
        sharers = [ledger.whose(player) == whose for player in holders[whose] - {who.player}]
        flags = [t("Played without a name.")] * bool(moves[who.player] and not named and not who.excused)
        flags += [t("This device was also used as {names}.", names=listed(others))] * bool(others)
        flags += [t("Played on more than one device. The first answer to each question counts.")] * any(sharers)
        flags += [t("Another device had this name first or for a while.")] * (not all(sharers))
        rows.append(Participant(who.player, who.name, whose if named else "", moves[who.player], tuple(flags)))
    return WhoIsWho(tuple(sorted(rows, key=lambda one: not one.flags)), students)


def _device_of(ledger: Ledger, player: str) -> str:
    return (player in ledger.entries and ledger.entries[player].who.device) or player
