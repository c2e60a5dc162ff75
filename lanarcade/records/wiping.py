"""Taking a drawing or a written answer out of what is kept of a match that has ended.

`last` is always a spectator's last view of the match.
"""

import json
import re
import sqlite3
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ..engine.model import View
from ..engine.rows import Played
from ..engine.wiping import Exhibit, key_of, key_of_drawing, without_drawings
from ..kit.wiped import Eraser
from ..protocol.messages import Update
from .record import FACTS, Wiped
from .tape import last_of, rewritten

_LIKE_A_DRAWING = re.compile('"([0-9A-Ja-f ]+)"')


def answers_in(last: View) -> tuple[Exhibit, ...]:
    return tuple(Exhibit(key_of(text), text) for text in last.answers())


def without_exhibit(last: View, key: str, update: Update) -> Update:
    view, board = update.view, update.board
    if eraser := _eraser_of_answer(last, key):
        return replace(update, view=view and eraser.shown(view), board=board and eraser.shown(board))
    clean = partial(last.without_keepsake, key)
    return replace(
        update,
        events=tuple(filter(None, map(clean, update.events))),
        view=view and clean(view),
        board=board and replace(board, drawings=without_drawings(board.drawings, [key])),
    )


def carry_out(database: sqlite3.Connection, wiped: Wiped) -> None:
    """In the moves and in an event's facts, a drawing is left with no strokes."""

    def blanked(text: str) -> str:
        return _LIKE_A_DRAWING.sub(lambda found: '""' if key_of_drawing(found[1]) == wiped.key else found[0], text)

    query = """SELECT number, event, json_extract(billing, '$.table'), tape, played
        FROM matches JOIN tapes USING (number) WHERE event = ? OR ended = ?"""
    matches = database.execute(query, (wiped.event, wiped.ended)).fetchall()
    erasers: dict[int, Eraser] = {}  # By their tables in the event.
    for number, _, table, tape, played in matches:
        tape, eraser = _tape_without(tape, wiped.key)
        if eraser:
            erasers[table] = eraser
            played = played and json.dumps([eraser.row(Played(*row)) for row in json.loads(played)])
        database.execute(
            "UPDATE tapes SET tape = ?, played = ? WHERE number = ?", (tape, played and blanked(played), number)
        )
    for event in {match[1] for match in matches}:
        facts = database.execute("SELECT rowid, data FROM lines WHERE event = ? AND place = ?", (event, FACTS))
        changes = [(new, row) for row, old in facts if (new := _fact_without(blanked(old), erasers)) != old]
        database.executemany("UPDATE lines SET data = ? WHERE rowid = ?", changes)


def _eraser_of_answer(last: View, key: str) -> Eraser | None:
    keys = [one for text, typed in last.answers().items() if key_of(text) == key for one in (key, *typed)]
    return Eraser(keys) if keys else None


def _tape_without(tape: bytes, key: str) -> tuple[bytes, Eraser | None]:
    """With what takes it out of the moves, if it is one of this match's answers."""
    with suppress(ValueError):  # Nobody can watch a damaged one.
        last = last_of(tape)
        if last.view and without_exhibit(last.view, key, last) != last:
            return rewritten(tape, partial(without_exhibit, last.view, key)), _eraser_of_answer(last.view, key)
    return tape, None


def _fact_without(text: str, erasers: dict[int, Eraser]) -> str:
    """Only moves are changed, since an answer may be the same word as a player's name."""
    with suppress(ValueError, TypeError, KeyError):  # A damaged one is never read.
        if erasers and (fact := json.loads(text))["fact"] == "moved" and (eraser := erasers.get(fact["table"])):
            rows = [(player, place, eraser.row(Played(*row))) for player, place, row in fact["rows"]]
            return json.dumps(fact | {"rows": rows})
    return text
