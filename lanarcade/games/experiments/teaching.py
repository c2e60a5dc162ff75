"""What a lesson needs of a game: instructions, a check of understanding, and what to make of the moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from ...engine.chart import Card, Chart
from ...engine.options import OptionsT, Value
from ...engine.rows import Played


class Check(NamedTuple):
    question: str
    right: int
    wrong: tuple[int, ...]
    hint: str  # For one who gets it wrong.

    @property
    def choices(self) -> list[int]:
        return sorted({self.right, *self.wrong} | ({self.right + 1} if set(self.wrong) <= {self.right} else set()))


class Group(NamedTuple):
    """One match of a lesson."""

    pairing: int  # From 1, within its part.
    students: Sequence[str]  # By seat. A bot's is empty.
    played: Sequence[Played]
    rounds_before: int = 0  # Those that a group of latecomers missed.


class Decision(NamedTuple):
    student: str
    time: int  # Its round or, in a game of one round, its pairing.
    row: Played
    group: int  # Its place among the condition's groups.


class Condition(Generic[OptionsT]):
    """A part of a lesson, or one treatment of it, with all that was played there."""

    def __init__(self, label: str, options: OptionsT, groups: Sequence[Group], one_round: bool) -> None:
        self.label, self.options, self.groups, self.one_round = label, options, groups, one_round
        self._decisions: dict[str, list[Decision]] = {}

    def decisions(self, role: str = "") -> list[Decision]:
        """Only those that students made themselves. A bot's, a stand-in's and an algorithm's say nothing of a class."""
        if role not in self._decisions:
            self._decisions[role] = list(self._find(role))
        return self._decisions[role]

    def _find(self, role: str) -> Iterator[Decision]:
        for index, group in enumerate(self.groups):
            for row in group.played:
                if row.role == role and row.is_move and group.students[row.seat] and not (row.late or row.algorithm):
                    time = group.pairing if self.one_round else (row.round or 0) + group.rounds_before
                    yield Decision(group.students[row.seat], time, row, index)


class Recap(NamedTuple):
    lines: tuple[str, ...]
    strategy: str = ""  # The built-in one that the student played most like.


class Teaching(ABC, Generic[OptionsT]):
    usual: ClassVar[dict[str, Value]] = {}  # The options with which a part starts, where a table's would not do.

    @abstractmethod
    def instructions(self, options: OptionsT) -> list[str]: ...

    @abstractmethod
    def check(self, options: OptionsT) -> Check: ...

    @abstractmethod
    def live_chart(self, conditions: Sequence[Condition[OptionsT]]) -> Chart: ...

    @abstractmethod
    def more_charts(self, conditions: Sequence[Condition[OptionsT]]) -> list[Chart]:
        """For the debrief."""

    @abstractmethod
    def cards(self, conditions: Sequence[Condition[OptionsT]]) -> list[Card]: ...

    @abstractmethod
    def recaps(self, conditions: Sequence[Condition[OptionsT]]) -> dict[str, Recap]:
        """By student."""

    def last_round(self, options: OptionsT, rng: Random) -> int:
        """Draws an unknown end. It is 0 where the end is known."""
        return 0

    def is_one_round(self, options: Any) -> bool:
        return bool(options.rounds == 1)
