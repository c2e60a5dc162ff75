"""What is kept: a finished match, the lines of an event, and who is who."""

from msgspec import Struct

from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.rows import Played
from ..engine.words import plural, t, tc, tn
from ..engine.work import Piece
from ..lessons.students import ClassList, Student
from ..protocol.person import Person

FACTS = -1


class EventResult(Struct, frozen=True):
    """A match's place in a live event."""

    event: str  # Unique to the event.
    title: str
    stage: int  # From 1.
    points: tuple[int, ...]  # By seat, what the match added to the event's standings.
    by_move: bool  # Whether those points are what each move earned, rather than a prize for the result.
    rounds_before: int = 0  # Played in the match that this one carries on from.
    table: int | None = None  # Its number in the event.
    part: int | None = None  # In format 3, these three placed it in a lesson.
    treatment: int = 0
    pairing: int = 0


class Record(Struct, frozen=True, tag="match"):
    game: str
    options: dict[str, Value]
    ended: float  # Unix time.
    seconds: float
    roster: tuple[Person, ...]  # By seat. Every kind of bot is marked `bot`, and a built-in one has a lasting id.
    outcome: Outcome
    rated: bool
    tape: bytes
    event_result: EventResult | None = None
    title: str = ""  # These two are the game's, which may since have been removed.
    unit: str = "point"
    played: tuple[Played, ...] = ()  # Moves that neither the tape nor an event tells. They are read when wanted.

    @property
    def victors(self) -> tuple[int, ...]:
        """Those honoured, unless all drew."""
        honoured = self.outcome.honoured
        return honoured if len(honoured) < len(self.roster) else ()

    @property
    def verdict(self) -> str:
        if len(self.roster) == 1:
            name, score = self.roster[0].name, plural(self.outcome.scores[0], self.unit)
            if self.outcome.honoured:
                return t("{name} scored {score}", name=name, score=score)
            return t("{name} stopped at {score}", name=name, score=score)
        names = [self.roster[seat].name for seat in self.victors]
        if len(names) > 1:
            return t("{players} tied for first", players=len(names))
        if names:
            return tn("{names} won", "{names} won", 1, names=names[0])
        return tc("a tie", "Draw") if set(self.outcome.winners) - set(self.outcome.forfeits) else t("Nobody won")


class Line(Struct, frozen=True, tag="line", omit_defaults=True):
    """One of an event's facts, or one input to one of its matches. The first four fields are its key."""

    event: str
    table: int  # Whose input it is, or FACTS. A match's inputs are kept only until its record is.
    number: int  # Its place among those of its table, from 0.
    writer: str  # Two processes may both correct one event.
    data: bytes  # JSON. It is not `Raw`, since a line passes between processes beside phrases, and may hold some.
    record: Record | None = None  # That of the match whose end it tells. The two are saved together or not at all.


class EventHead(Struct, frozen=True, tag="head"):
    """What a list of events shows of one, so that making the list reads no facts. A later one replaces it."""

    event: str
    title: str
    kind: str
    at: float  # Unix time.
    players: int
    over: bool
    class_key: str = ""
    class_name: str = ""  # These two are not stored, but filled in when it is shown.
    file_stem: str = ""


class Grade(Struct, frozen=True, array_like=True):
    identity: str
    student_id: str
    name: str
    mark: int | None  # An absentee has none.


class Grades(Struct, frozen=True, tag="grades"):
    """An event's column of the gradebook, kept so that a term need not be worked out from every move.

    It is only a shortcut: unless the event still has as many facts, it is worked out again.
    """

    event: str
    facts: int
    out_of: int
    rows: tuple[Grade, ...]
    work: tuple[Piece, ...]  # Its questions or parts. Two sittings of one thing share most of them.


class Placed(Struct, frozen=True, omit_defaults=True):
    person: Person
    place: int
    points: int
    private: bool = False  # They played under a student's real name, and this name stands in for it.


class Night(Struct, frozen=True, tag="night"):
    """How a party ended. Like `Grades`, it is only a shortcut."""

    event: str
    facts: int
    at: float  # Unix time.
    games: tuple[str, ...]
    places: tuple[Placed, ...]  # Best first. A party that does not count as a night has none.

    @property
    def winners(self) -> tuple[Placed, ...]:
        """None, if everyone drew."""
        first = tuple(one for one in self.places if one.place == 1)
        return first if len(first) < len(self.places) else ()


class SeasonBegan(Struct, frozen=True, tag="season"):
    at: float  # Unix time.


class Wiped(Struct, frozen=True, tag="wiped"):
    """Saving this takes a drawing or an answer out of an event's matches, or out of the one that ended at this time."""

    key: str
    event: str = ""
    ended: float = 0


class ClassChosen(Struct, frozen=True, tag="chosen"):
    """The class that is used if the teacher picks none. With no key, no list is."""

    key: str


class Claim(Struct, frozen=True, tag="claim", omit_defaults=True):
    """Whom a player is taken for in the next event. A later one replaces it."""

    player: str
    student: Student | None = None
    shown: str = ""  # As much of the name as the player is told.
    moved_to: str = ""  # The player that this one's device has become, by a host's code or nod.


Kept = Record | Line | EventHead | Grades | Claim | ClassList | ClassChosen | Night | SeasonBegan | Wiped
