"""Deleting students for good. Their moves stay, under no name, because their partners' results rest on them."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.refusal import Refusal
from ..engine.words import t
from ..lessons.students import ClassList, Deleted, Student, words_of
from ..records.database import RecordsError, records_file, writing
from ..records.record import FACTS, Claim
from ..records.spool import read_spooled
from .open_events import running_elsewhere
from .races import delete_from_races
from .scrubber import Scrubber, identity_in, scrubber_for
from .term import events_of


def delete_for_good(known: ClassList, student: str = "") -> Deleted:
    """One student, by identity, or else the whole class. Raises Refusal or RecordsError."""
    if read_spooled():
        raise RecordsError(t("Some marks are still waiting to be saved, and names are among them. Try again later."))
    if running_elsewhere():
        raise Refusal("running", t("Another server on this computer has an event open. Stop it first."))
    term, everyone = events_of(known), {one.identity for one in (*known.students, *known.gone)}
    keys = everyone & {student} if student else everyone
    # In a class's own events, they may have been known by a name alone.
    wanted = {
        one.head.event: {row.identity for key, rows in one.rows.items() if student in ("", key) for row in rows}
        for one in term
    }
    if student and not (keys or any(wanted.values())):
        raise Refusal("no_such_student", t("That student is not in this class."))
    named = (one for one in (*known.students, *known.gone, *known.former) if one.identity in keys)
    deleted = Deleted(keys, {words_of(one.name, latin) for one in named for latin in (False, True)})
    with writing(records_file(), patient=True) as database:
        database.execute("PRAGMA secure_delete = ON")
        for event, identity in _named_in_events(database, deleted):
            wanted.setdefault(event, set()).add(identity)
        scrubbers = {event: scrubber_for(event, identities | keys) for event, identities in wanted.items()}
        _scrub_records(database, scrubbers)
        deleted.identities.update(*wanted.values())
        for player, claim in database.execute("SELECT * FROM claims").fetchall():
            with suppress(msgspec.DecodeError):
                if deleted.includes(phrase_json.decode(claim, Claim).student):
                    database.execute("DELETE FROM claims WHERE player = ?", (player,))
        database.execute("DELETE FROM classes WHERE key = ?", (known.key,))
        if student:
            students, gone, former = (
                tuple(one for one in rows if one.identity != student)
                for rows in (known.students, known.gone, known.former)
            )
            rest = phrase_json.encode(replace(known, students=students, gone=gone, former=former)).decode()
            database.execute("INSERT INTO classes VALUES (?, ?)", (known.key, rest))
        delete_from_races(deleted)
    return deleted


def wipe_traces() -> None:
    """Earlier copies of deleted names linger in free pages, and in the log. Raises RecordsError."""
    with writing(records_file(), patient=True) as database:
        database.commit()
        database.execute("VACUUM")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _named_in_events(database: sqlite3.Connection, deleted: Deleted) -> set[tuple[str, str]]:
    """Each event, even one for no class, with an identity of theirs in it.

    A name alone is enough only in an event that never began. In another, it may be a namesake's mark.
    """
    query = """SELECT event, event IN (SELECT event FROM events), data FROM lines
        WHERE place = ? AND (data LIKE '{"fact":"listed"%' OR data LIKE '{"fact":"identified"%')"""
    found = set[tuple[str, str]]()
    for event, begun, data in database.execute(query, (FACTS,)):
        with suppress(msgspec.DecodeError):
            fact = phrase_json.decode(data)
            for one in fact.get("students", [fact.get("student")]):
                identity = identity_in(one)
                if identity and (identity in deleted.identities if begun else deleted.includes(Student(**one))):
                    found.add((event, identity))
    return found


def _scrub_records(database: sqlite3.Connection, scrubbers: dict[str, Scrubber]) -> None:
    def rewrite(table: str, column: str, where: str, value: object, change: Callable[[Any], Any]) -> None:
        for row, old in database.execute(f"SELECT rowid, {column} FROM {table} WHERE {where}", (value,)).fetchall():
            if (new := change(old)) != old:
                database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, row))

    database.execute("DELETE FROM nights")
    # A device goes on showing a real name in the games that it plays afterwards.
    others = Scrubber()
    for event, one in scrubbers.items():
        rewrite("lines", "data", "event = ?", event, one.in_json)
        rewrite("events", "record", "event = ?", event, one.in_json)
        database.execute("DELETE FROM grades WHERE event = ?", (event,))
        for player, names in one.went_by.items():
            others.went_by[player] |= names
    for number, event, roster in database.execute("SELECT number, event, roster FROM matches").fetchall():
        if (theirs := others.among(roster)).went_by:
            rewrite("matches", "roster", "number = ?", number, theirs.in_json)
            rewrite("tapes", "tape", "number = ?", number, theirs.in_tape)
            if event and event not in scrubbers:
                scrubbers[event] = others
                rewrite("lines", "data", "event = ?", event, others.in_json)
                database.execute("DELETE FROM grades WHERE event = ?", (event,))
