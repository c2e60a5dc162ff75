"""The strategy race's rankings, as a sheet."""

import io
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from ..lessons.students import Student
from ..protocol.messages import RacePlace
from ..sheets.writing import Identifier, write_csv, write_xlsx
from ..worker.child_jobs import ChildJob

_CHANCES = ("at_first", "after_peace", "if_robbed", "after_robbing", "after_clash")
HEADER = (
    *("student_id", "name", "nickname", "race", "place", "coins_a_round", "percent_shared"),
    *(f"shares_{when}" for when in _CHANCES),
)


class Finisher(Struct, frozen=True):
    """A row of a ranking, for the host's eyes."""

    result: RacePlace
    student: Student | None = None  # If they have given a real name.
    chances: tuple[int, ...] = ()  # A built-in strategy has none.


class MakeRaceSheet(ChildJob, frozen=True):
    result: ClassVar[Any] = bytes
    races: dict[int, list[Finisher]]  # By their numbers.
    xlsx: bool

    def run(self) -> bytes:
        (write_xlsx if self.xlsx else write_csv)(file := io.BytesIO(), self._rows())
        return file.getvalue()

    def _rows(self) -> Iterator[Sequence[object]]:
        yield HEADER
        for number, ranking in self.races.items():
            for one in ranking:
                who, result = one.student or Student(""), one.result
                figures = number, result.place, result.coins, round(100 * result.shared)
                yield Identifier(who.student_id), who.name, result.name, *figures, *(one.chances or [""] * 5)
