"""The strategy race's rankings. Each has a file of its own, so two servers never write to the same one."""

from pathlib import Path

from msgspec import Struct

from ..home import home
from ..lessons.students import Deleted, Student
from ..protocol.messages import RacePlace
from ..records.database import RecordsError
from ..stored import StoredFile


class Finisher(Struct, frozen=True):
    """A row of a ranking, for the host's eyes."""

    result: RacePlace
    student: Student | None = None  # If they have given a real name.
    chances: tuple[int, ...] = ()  # A built-in strategy has none.


class SavedRace(Struct, frozen=True):
    at: float  # Unix time.
    ranking: list[Finisher]


def race_files() -> list[StoredFile[SavedRace]]:
    return [_file(path) for path in (home() / "races").glob("*.json")]


def save_race(race: SavedRace) -> None:
    """In place of any earlier copy of it. Raises RecordsError."""
    _save(_file(home() / "races" / f"{race.at}.json"), race)


def read_races() -> list[SavedRace]:
    return [race for file in race_files() if (race := file.load())]


def delete_from_races(deleted: Deleted) -> None:
    """Raises RecordsError."""
    for file in race_files():
        if race := file.load():
            rest = [one for one in race.ranking if not deleted.includes(one.student)]
            if rest != race.ranking:
                _save(file, SavedRace(race.at, rest))


def _file(path: Path) -> StoredFile[SavedRace]:
    return StoredFile(path, SavedRace, version=1)


def _save(file: StoredFile[SavedRace], race: SavedRace) -> None:
    if not file.save(race):
        raise RecordsError(file.problem)
