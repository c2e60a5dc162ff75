"""The records file: its format, and the ways in and out of it.

It is in WAL mode, so readers never hold up a server, and a commit survives the death of its process.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from ..games.options import Value
from ..games.rules import Outcome
from ..home import home
from ..protocol.messages import Person
from .record import Billing, Record

FORMAT = 1
_APPLICATION = int.from_bytes(b"LANA")
_SMALLEST_PAGE, _PAGE = 512, 4096
_LOCK_SECONDS = 3
_SCHEMA = (
    """CREATE TABLE matches (
        number INTEGER PRIMARY KEY, game TEXT NOT NULL, ended REAL NOT NULL, seconds REAL NOT NULL,
        rated INTEGER NOT NULL, event TEXT,
        options TEXT NOT NULL, roster TEXT NOT NULL, outcome TEXT NOT NULL, billing TEXT NOT NULL)""",
    "CREATE TABLE tapes (number INTEGER PRIMARY KEY REFERENCES matches, tape BLOB NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)


class RecordsError(Exception):
    """Its text names the cause and the remedy."""


class Busy(RecordsError):
    """Someone else has the file for now."""


def records_file() -> Path:
    return home() / "records.sqlite"


def read_matches(path: Path, event: str | None = None) -> dict[int, Record]:
    """By number, oldest first. Their tapes are left empty: `read_tape` fetches one."""
    query = """SELECT number, game, options, ended, seconds, roster, outcome, rated, billing FROM matches
        WHERE :event IS NULL OR event = :event ORDER BY number"""
    decode = msgspec.json.decode
    with _reading(path) as database:
        matches = {
            number: Record(
                game,
                decode(options, type=dict[str, Value]),
                ended,
                seconds,
                decode(roster, type=tuple[Person, ...]),
                decode(outcome, type=Outcome),
                bool(rated),
                b"",
                decode(billing, type=Billing | None),
            )
            for number, game, options, ended, seconds, roster, outcome, rated, billing in (
                database.execute(query, {"event": event}) if database else ()
            )
        }
    if any(len(record.roster) != len(record.outcome.scores) for record in matches.values()):
        raise _damaged(path)
    return matches


def read_tape(path: Path, number: int) -> bytes:
    """Empty if there is none."""
    with _reading(path) as database:
        row = database.execute("SELECT tape FROM tapes WHERE number = ?", (number,)).fetchone() if database else None
    return row[0] if row else b""


def examine(path: Path) -> None:
    """Looks at every page, since writing to a damaged file can destroy what could still be rescued."""
    with _reading(path) as database:
        if database and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged(path)


def append(path: Path, records: Sequence[Record]) -> None:
    """Saves all of them or none."""
    with _reading(path):  # Merely closing a connection that can write may alter a file that is not ours to alter.
        pass
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, "rwc")) as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("BEGIN IMMEDIATE")
            if not _has_tables(database, path):
                for statement in _SCHEMA:
                    database.execute(statement)
            for record in records:
                _insert(database, record)
            database.execute("COMMIT")


def _insert(database: sqlite3.Connection, record: Record) -> None:
    plain = (record.game, record.ended, record.seconds, record.rated, record.billing and record.billing.event)
    nested = (record.options, record.roster, record.outcome, record.billing)
    values = (*plain, *(msgspec.json.encode(part).decode() for part in nested))
    number = database.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
    database.execute("INSERT INTO tapes VALUES (?, ?)", (number, record.tape))


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """Gives nothing if no match has been saved yet."""
    with _explained(path):
        size = path.stat().st_size if path.exists() else 0
        # A server killed while making the file leaves one page and a journal, which only a writer can undo.
        if not size or (size == _PAGE and Path(f"{path}-journal").exists()):
            yield None
        elif size < _SMALLEST_PAGE:  # SQLite takes a file of one byte for an empty one.
            raise _damaged(path)
        else:
            with closing(_connect(path, "ro")) as database:
                database.execute("BEGIN")
                yield database if _has_tables(database, path) else None


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # A Windows share's name must go in the URI's path: SQLite refuses it as the authority.
    location = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{'' if location.startswith('/') else '//'}{location}?mode={mode}"
    return sqlite3.connect(uri, timeout=_LOCK_SECONDS, uri=True, isolation_level=None)


def _has_tables(database: sqlite3.Connection, path: Path) -> bool:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return False
    if version > FORMAT:
        raise RecordsError(f"{path} is from a newer LAN Arcade (format {version}). Upgrade, or move it away.")
    if (application, version) != (_APPLICATION, FORMAT):
        raise _damaged(path)
    return True


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError:
        raise _damaged(path) from None
    except OSError as error:
        raise _unusable(path, error.strerror) from None
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                raise Busy(f"Another program has locked {path}. Close that program.") from None
            case sqlite3.SQLITE_FULL:
                raise RecordsError(f"The disk that holds {path} is full. Free some space.") from None
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
                raise _damaged(path) from None
        raise _unusable(path, str(error)) from None


def _damaged(path: Path) -> RecordsError:
    return RecordsError(f"{path} is damaged, or is not a records file. Move it away to start afresh.")


def _unusable(path: Path, cause: str | None) -> RecordsError:
    return RecordsError(f"{path} cannot be used: {cause}. Check that the disk is not full and the folder is writable.")
