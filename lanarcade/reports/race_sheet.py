"""The strategy race's rankings, as a sheet."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, ClassVar

from ..archive.races import SavedRace, read_races
from ..lessons.students import Student
from ..sheets.writing import Identifier, write_csv, write_xlsx
from ..worker.child_jobs import ChildJob

_CHANCES = ("at_first", "after_peace", "if_robbed", "after_robbing", "after_clash")
HEADER = (
    *("student_id", "name", "nickname", "race", "place", "coins_a_round", "percent_shared"),
    *(f"shares_{when}" for when in _CHANCES),
    "time",
)


class MakeRaceSheet(ChildJob, frozen=True):
    result: ClassVar[Any] = bytes
    held: list[SavedRace]  # Those that the server has in memory, which may be newer than their files.
    xlsx: bool

    def run(self) -> bytes:
        (write_xlsx if self.xlsx else write_csv)(file := io.BytesIO(), self._rows())
        return file.getvalue()

    def _rows(self) -> Iterator[Sequence[object]]:
        yield HEADER
        races = {race.at: race.ranking for race in (*read_races(), *self.held)}
        for number, at in enumerate(sorted(races), 1):
            time = datetime.fromtimestamp(int(at))
            for one in races[at]:
                who, result = one.student or Student(""), one.result
                figures = number, result.place, result.coins, round(100 * result.shared)
                yield Identifier(who.student_id), who.name, result.name, *figures, *(one.chances or [""] * 5), time
