"""A live event as a state machine. The same format, seed and inputs always give the same tables and standings.

It has no clock and knows of no connection: whoever runs it says when a stage begins, and who is there for it.
"""

from dataclasses import dataclass
from itertools import count
from typing import Literal

from ..engine.rows import Played
from . import inputs
from .format import Format, Seating
from .inputs import EventInput, PauseCause


@dataclass
class Entry:
    """It outlasts the player's visit, so one who leaves and comes back keeps their points."""

    who: inputs.Enrolled
    colour: int
    points: int = 0
    gained: int = 0  # In the latest stage.
    counts: bool = False  # They began a stage, or saw one out, and so keep their row for good.
    stage: int = -1  # The latest in which they had a seat.


@dataclass
class Fixture:
    """One table of the event."""

    seating: Seating
    stage: int
    seed: int
    ended: bool = False
    points: tuple[int, ...] = ()  # By seat, once it has ended well.
    again: Seating | None = None
    played: tuple[Played, ...] = ()


class EventState:
    def __init__(self, form: Format) -> None:
        self.format = form
        self.entries: dict[str, Entry] = {}
        self.phase: Literal["names", "countdown", "playing", "over"] = "names"
        self.stage = 0
        self.waiting: Literal["", "results", "instructions"] = ""  # What holds a countdown until the host moves on.
        self.pause: PauseCause = ""
        self.latecomers = True
        self.accepted: frozenset[tuple[int, str]] = (
            frozenset()
        )  # In a quiz, typed answers that the host counts as right.
        self.finishing = False
        self.fixtures: list[Fixture] = []  # All that there have been. An input's `table` counts through these.
        self.uncleared: set[int] = set()
        self._games: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def begun(self) -> bool:
        return bool(self._games)

    @property
    def games(self) -> tuple[str, ...]:
        return self._games or self.format.games(len(self.entries))

    def apply(self, given: EventInput) -> None:
        match given:
            case inputs.Enrolled(player) if player in self.entries:
                self.entries[player].who = given
            case inputs.Enrolled(player):
                taken = {entry.colour for entry in self.entries.values()}
                self.entries[player] = Entry(given, next(colour for colour in count() if colour not in taken))
            case inputs.Withdrawn(player):
                del self.entries[player]
            case inputs.Paused(cause):
                self.pause = cause
            case inputs.LatecomersSet(admitted):
                self.latecomers = admitted
            case inputs.CountdownBegan():
                self.phase, self.waiting = "countdown", "instructions" if self.format.briefs else ""
            case inputs.Advanced():
                self.waiting = "instructions" if self.waiting == "results" else ""
            case inputs.StageBegan(players):
                self._begin_stage(players)
            case inputs.SeatedLate():
                self._seat_late(given)
            case inputs.TableEnded():
                self._score(given)
            case inputs.TableCleared(table, again):
                self.uncleared.remove(table)
                if again and (seating := self.fixtures[table].again):
                    self._open([seating])
                self._move_on()
            case inputs.AnswerJudged(question, text, accepted):
                self.accepted = self.accepted - {(question, text)} | ({(question, text)} if accepted else set())
            case inputs.Finished():
                self.finishing, self.pause = True, ""
                self._move_on()
        if isinstance(given, inputs.Enrolled) and not given.unnamed:
            self.format.enrol(given.player)

    def _begin_stage(self, players: tuple[str, ...]) -> None:
        self._games = self._games or self.format.games(len(players))
        self.phase = "playing"
        for entry in self.entries.values():
            entry.gained = 0
        for player in players:
            self.entries[player].counts = True
        self._open(self.format.seat(self.stage, players))

    def _seat_late(self, late: inputs.SeatedLate) -> None:
        if late.table is None:
            self._open(self.format.seat_late(late.players, late.turns_played))
            return
        seated = self.fixtures[late.table].seating.players
        seated += [player for player in late.players if player not in seated]
        for player in late.players:
            self.entries[player].stage = self.stage

    def _open(self, seatings: list[Seating]) -> None:
        for seating in seatings:
            self.uncleared.add(len(self.fixtures))
            self.fixtures.append(Fixture(seating, self.stage, self.format.rng.getrandbits(64)))
            for player in filter(None, seating.players):
                self.entries[player].stage = self.stage

    def _score(self, ended: inputs.TableEnded) -> None:
        fixture = self.fixtures[ended.table]
        fixture.ended, fixture.played = True, ended.played
        if ended.outcome is None or ended.view is None:
            return
        # A latecomer's seat is missing if the match ended as they sat down. A bot's player is empty.
        seats = list(zip(fixture.seating.players, self.format.points(ended.outcome), strict=False))
        fixture.points = tuple(points if player in self.entries else 0 for player, points in seats)
        for player, points in seats:
            if entry := self.entries.get(player):
                entry.points, entry.gained, entry.counts = entry.points + points, entry.gained + points, True
        fixture.again = self.format.review(fixture.seating, ended.view, ended.outcome)

    def _move_on(self) -> None:
        if self.uncleared or self.over:
            return
        if self.finishing or self.stage + 1 == len(self.games):
            self.phase, self.pause, self.waiting = "over", "", ""
            self.entries = {player: entry for player, entry in self.entries.items() if entry.counts}
        else:
            self.phase, self.stage = "countdown", self.stage + 1
            self.waiting = "results" if self.format.starts_part(self.stage) else ""
