"""The records file: the ways in and out of it.

It is in WAL mode, so readers never hold up a server, and a commit survives the death of its process.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.rows import Played
from ..engine.words import t
from ..games.built_in import GAMES
from ..home import home
from ..lessons.students import ClassList
from ..protocol.person import Person
from .record import (
    FACTS,
    Claim,
    ClassChosen,
    EventHead,
    EventResult,
    Grades,
    Kept,
    Line,
    Night,
    Record,
    SeasonBegan,
    Wiped,
)
from .schema import APPLICATION, FORMAT, migrate
from .wiping import carry_out

_SMALLEST_PAGE, _PAGE = 512, 4096
KeptT = TypeVar("KeptT")
ShortcutT = TypeVar("ShortcutT", Grades, Night)
_MOST_CLAIMS = 5000
_LOCK_SECONDS = 3
_WRITING_LOCK_SECONDS = 0.5  # A writer that is kept waiting has somewhere else to put things meanwhile.


# Windows can neither shorten nor delete the log's files while another connection is opening or closing them.
_SHARING_ERRORS = (sqlite3.SQLITE_IOERR_TRUNCATE, sqlite3.SQLITE_IOERR_DELETE)


class RecordsError(Exception):
    """Its text names the cause and the remedy."""


class Busy(RecordsError):
    """Someone else has the file for now."""


def records_file() -> Path:
    return home() / "records.sqlite"


def read_matches(path: Path, event: str | None = None) -> dict[int, Record]:
    """By number, oldest first. Their tapes and moves are left empty: `read_whole` fetches those."""
    query = f"SELECT * FROM matches {'' if event is None else 'WHERE event = :event'} ORDER BY number"
    with reading(path) as database:
        matches = {row["number"]: _record(row) for row in _rows(database, query, event=event)}
    if any(len(record.roster) != len(record.outcome.scores) for record in matches.values()):
        raise _damaged(path)
    return matches


def read_whole(path: Path, number: int, record: Record) -> Record:
    """With its tape, which is empty if there is none, and its moves."""
    with reading(path) as database:
        row = next(_rows(database, "SELECT * FROM tapes WHERE number = :number", number=number), {})
        played = phrase_json.decode(row.get("played") or "[]", type=tuple[Played, ...])
    return replace(record, tape=row.get("tape", b""), played=played)


def read_lines(path: Path, event: str) -> list[Line]:
    query = "SELECT place, number, writer, CAST(data AS BLOB) FROM lines WHERE event = ?"
    with reading(path) as database:
        rows = database.execute(query, (event,)) if database and has_table(database, "lines") else ()
        return [Line(event, table, number, writer, data) for table, number, writer, data in rows]


def read_heads(path: Path) -> dict[str, EventHead]:
    return {head.event: head for head in _readable(path, "heads", "SELECT head FROM heads", EventHead)}


def read_classes(path: Path) -> list[ClassList]:
    return _readable(path, "classes", "SELECT class FROM classes", ClassList)


def read_chosen(path: Path) -> list[ClassChosen]:
    """It has one, or none."""
    return _readable(path, "chosen", "SELECT choice FROM chosen", ClassChosen)


def read_shortcuts(
    path: Path, table: str, kind: type[ShortcutT], events: Collection[str]
) -> dict[str, tuple[int, ShortcutT | None]]:
    """For each event, how many facts it has, and its row of that table if it was worked out from all of those."""
    query = f"""SELECT (SELECT count(*) FROM lines WHERE event = :event AND place = :facts),
        (SELECT {table} FROM {table} WHERE event = :event)"""
    found: dict[str, tuple[int, ShortcutT | None]] = dict.fromkeys(events, (0, None))
    with reading(path) as database:
        for event in events if database and has_table(database, table) else ():
            facts, text = database.execute(query, {"event": event, "facts": FACTS}).fetchone() if database else (0, "")
            found[event] = facts, None
            with suppress(msgspec.DecodeError):
                shortcut = phrase_json.decode(text or "", type=kind)
                found[event] = facts, shortcut if shortcut.facts == facts else None
    return found


def read_season_starts(path: Path) -> list[SeasonBegan]:
    with reading(path) as database:
        rows = database.execute("SELECT began FROM seasons") if database and has_table(database, "seasons") else ()
        return [SeasonBegan(began) for (began,) in rows]


def read_moves(path: Path) -> list[Claim]:
    """Every claim by which a device has become another player, however old."""
    return _readable(path, "claims", """SELECT claim FROM claims WHERE claim LIKE '%"moved_to"%'""", Claim)


def may_have_nights(path: Path) -> bool:
    """Whether a match of some event has paid by place. It takes no time, so a server asks before it reads more."""
    query = """SELECT 1 FROM matches WHERE event IS NOT NULL AND billing LIKE '%"by_move":false%' LIMIT 1"""
    with reading(path) as database:
        return any(_rows(database, query))


def is_current(path: Path) -> bool:
    with reading(path) as database:
        return database is not None and _version(database, path) == FORMAT


def read_claims(path: Path) -> list[Claim]:
    """The latest few thousand."""
    return _readable(path, "claims", f"SELECT claim FROM claims ORDER BY rowid DESC LIMIT {_MOST_CLAIMS}", Claim)[::-1]


def _readable(path: Path, table: str, query: str, kind: type[KeptT]) -> list[KeptT]:
    """A row that is damaged is left out."""
    found = []
    with reading(path) as database:
        for (text,) in database.execute(query) if database and has_table(database, table) else ():
            with suppress(msgspec.DecodeError):
                found.append(phrase_json.decode(text, type=kind))
    return found


def read_headless(path: Path) -> list[Record]:
    """The matches of events that have no head, as none had before format 4."""
    with reading(path) as database:
        known = "SELECT event FROM heads" if database and has_table(database, "heads") else ""
        query = f"SELECT * FROM matches WHERE event IS NOT NULL AND event NOT IN ({known}) ORDER BY number"
        return [_record(row) for row in _rows(database, query)]


def read_format_3_event(path: Path, event: str) -> str | None:
    """What that format kept of an event beside its matches, as JSON."""
    with reading(path) as database:
        query = "SELECT record FROM events WHERE event = :event"
        rows = _rows(database, query, event=event) if database and has_table(database, "events") else ()
        return next((row["record"] for row in rows), None)


def has_table(database: sqlite3.Connection, table: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())


def _rows(database: sqlite3.Connection | None, query: str, **values: object) -> Iterator[dict[str, Any]]:
    """By column, since an older file has fewer."""
    if database:
        cursor = database.execute(query, values)
        yield from (dict(sqlite3.Row(cursor, row)) for row in cursor)


def _record(row: dict[str, Any]) -> Record:
    decode, game = phrase_json.decode, GAMES.get(row["game"])
    return Record(
        row["game"],
        decode(row["options"], type=dict[str, Value]),
        row["ended"],
        row["seconds"],
        decode(row["roster"], type=tuple[Person, ...]),
        decode(row["outcome"], type=Outcome),
        bool(row["rated"]),
        b"",
        decode(row["billing"], type=EventResult | None),
        _as_phrase(row.get("title"), game.about.title if game else row["game"]),
        _as_phrase(row.get("unit"), game.about.unit if game else "point"),
    )


def _as_phrase(stored: str | None, present: str) -> str:
    """A column holds only English. The game's own words, while they are the same, can be said in any language."""
    return stored if stored and stored != present else present


def examine(path: Path) -> None:
    """Looks at every page, since writing to a damaged file can destroy what could still be rescued."""
    with reading(path) as database:
        if database and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged(path)


def append(path: Path, records: Sequence[Kept], again: bool = False) -> None:
    """Saves all of them or none. No line is saved twice. With `again`, some of the matches may be there already."""
    with writing(path) as database:
        for record in records:
            if not (again and isinstance(record, Record) and _has_match(database, record)):
                _insert(database, record)


@contextmanager
def writing(path: Path, patient: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Someone who is waiting to hear that it was saved is as `patient` as a reader."""
    with reading(path):  # Merely closing a connection that can write may alter a file that is not ours to alter.
        pass
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, "rwc")) as database:
            database.execute(
                f"PRAGMA busy_timeout = {1000 * (_LOCK_SECONDS if patient else _WRITING_LOCK_SECONDS):.0f}"
            )
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("BEGIN IMMEDIATE")
            migrate(database, _version(database, path))
            yield database
            database.commit()


def append_now(path: Path, records: Sequence[Kept]) -> None:
    """For someone who is waiting to hear that it was saved."""
    for _ in range(round(_LOCK_SECONDS / _WRITING_LOCK_SECONDS)):
        with suppress(Busy):
            return append(path, records)
    return append(path, records)


def _insert(database: sqlite3.Connection, kept: Kept) -> None:
    if isinstance(kept, EventHead):
        database.execute("REPLACE INTO heads VALUES (?, ?)", (kept.event, phrase_json.encode(kept).decode()))
    elif isinstance(kept, Grades):
        database.execute("REPLACE INTO grades VALUES (?, ?)", (kept.event, phrase_json.encode(kept).decode()))
    elif isinstance(kept, Night):
        database.execute("REPLACE INTO nights VALUES (?, ?)", (kept.event, phrase_json.encode(kept).decode()))
    elif isinstance(kept, SeasonBegan):
        database.execute("REPLACE INTO seasons VALUES (?)", (kept.at,))
    elif isinstance(kept, ClassList):
        database.execute("REPLACE INTO classes VALUES (?, ?)", (kept.key, phrase_json.encode(kept).decode()))
    elif isinstance(kept, ClassChosen):
        database.execute("REPLACE INTO chosen VALUES (1, ?)", (phrase_json.encode(kept).decode(),))
    elif isinstance(kept, Claim):
        database.execute("REPLACE INTO claims VALUES (?, ?)", (kept.player, phrase_json.encode(kept).decode()))
    elif isinstance(kept, Wiped):
        carry_out(database, kept)
    elif isinstance(kept, Record):
        _insert_match(database, kept)
    else:
        values = kept.event, kept.table, kept.number, kept.writer, kept.data.decode(errors="replace")
        new = database.execute("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?)", values).rowcount
        if kept.record and (place := kept.record.event_result):
            if new:
                _insert_match(database, kept.record)
            database.execute("DELETE FROM lines WHERE event = ? AND place = ?", (kept.event, place.table))


def _has_match(database: sqlite3.Connection, record: Record) -> bool:
    same = record.ended, phrase_json.encode(record.roster).decode()
    return bool(database.execute("SELECT 1 FROM matches WHERE ended = ? AND roster = ?", same).fetchone())


def _insert_match(database: sqlite3.Connection, record: Record) -> None:
    plain = (record.game, record.ended, record.seconds, record.rated, record.event_result and record.event_result.event)
    nested = (record.options, record.roster, record.outcome, record.event_result)
    values = (*plain, *(phrase_json.encode(part).decode() for part in nested), record.title, record.unit)
    number = database.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
    played = phrase_json.encode(record.played).decode() if record.played else None
    database.execute("INSERT INTO tapes VALUES (?, ?, ?)", (number, record.tape, played))


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """Gives nothing if no match has been saved yet."""
    with _explained(path):
        size = path.stat().st_size if path.exists() else 0
        # A server killed while making the file leaves one page and a journal, which only a writer can undo.
        if not size or (size == _PAGE and Path(f"{path}-journal").exists()):
            yield None
        elif size < _SMALLEST_PAGE:  # SQLite takes a file of one byte for an empty one.
            raise _damaged(path)
        else:
            with closing(_open_to_read(path)) as database:
                yield database if _version(database, path) else None


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Even a reader writes an index of the log, in a file beside it. With no room for that, it does without."""
    try:
        return _begin_reading(path, "ro")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN):
            raise
    log = Path(f"{path}-wal")
    # The first keeps the index in memory. The second would overlook the matches in a log, but needs no other file.
    return _begin_reading(path, "ro&readonly_shm=1" if log.exists() and log.stat().st_size else "ro&immutable=1")


def _begin_reading(path: Path, mode: str) -> sqlite3.Connection:
    database = _connect(path, mode)
    try:
        database.execute("BEGIN")
        database.execute("PRAGMA schema_version")  # Nothing is opened until something is read.
    except sqlite3.Error:
        database.close()
        raise
    return database


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # A Windows share's name must go in the URI's path: SQLite refuses it as the authority.
    location = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{'' if location.startswith('/') else '//'}{location}?mode={mode}"
    return sqlite3.connect(
        uri, timeout=_WRITING_LOCK_SECONDS if mode == "rwc" else _LOCK_SECONDS, uri=True, isolation_level=None
    )


def _version(database: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if version > FORMAT:
        raise RecordsError(
            t(
                "{file} is from a newer LAN Arcade (format {version}). Upgrade, or move it away.",
                file=str(path),
                version=version,
            )
        )
    if application != APPLICATION or version < 1:
        raise _damaged(path)
    return int(version)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, KeyError, ValueError):
        raise _damaged(path) from None
    except OSError as error:
        raise _unusable(path, error.strerror) from None
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                raise Busy(t("Another program has locked {file}. Close that program.", file=str(path))) from None
            case sqlite3.SQLITE_IOERR if error.sqlite_errorcode in _SHARING_ERRORS:
                raise Busy(str(_unusable(path, str(error)))) from None
            case sqlite3.SQLITE_FULL:
                raise RecordsError(t("The disk that holds {file} is full. Free some space.", file=str(path))) from None
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
                raise _damaged(path) from None
        raise _unusable(path, str(error)) from None


def _damaged(path: Path) -> RecordsError:
    return RecordsError(t("{file} is damaged, or is not a records file. Move it away to start afresh.", file=str(path)))


def _unusable(path: Path, cause: str | None) -> RecordsError:
    return RecordsError(
        t(
            "{file} cannot be used: {reason}. Check that the disk is not full and the folder is writable.",
            file=str(path),
            reason=cause,
        )
    )
