"""`lanarcade history`."""

import argparse
from datetime import datetime
from pathlib import Path
from typing import get_args

from rich.cells import cell_len

from ..archive import classes
from ..archive.nights import read_moved
from ..archive.reading import list_events
from ..engine.phrase import ENGLISH
from ..engine.refusal import Refusal
from ..engine.text import printable
from ..engine.words import plural
from ..records.database import RecordsError, read_matches, records_file
from ..records.leaderboard import leaderboard, titles
from ..records.record import Record
from ..reports.files import Kind, replacing, save_report
from ..reports.gradebook_file import Layout, class_of_event, gradebook_file
from .arguments import Mistake, between

_MOST_NAMED = 4
_FILES: dict[str, tuple[Kind, str]] = {
    "csv": ("moves", "write a row for every move; a name that ends in .xlsx gives a workbook"),
    "credit": ("credit", "write a row for each student of the event, as CSV or .xlsx"),
    "marks": ("marks", "write a row for each pupil of the class quiz, as CSV or .xlsx"),
    "handout": ("handout", "write the lesson's handout, as HTML"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--leaderboard", action="store_true", help="show each game's ratings")
    for flag, (_, about) in _FILES.items():
        add(f"--{flag}", metavar="FILE", type=Path, help=about)
    about = "write a class's marks for the school's system: one event's with --event, or else the whole term's"
    add("--gradebook", metavar="FILE", type=Path, help=about)
    add("--class", dest="class_name", metavar="NAME", help="with --gradebook, the class (the last one used)")
    add("--layout", choices=get_args(Layout), help="with --gradebook, the system (the one that the list came from)")
    add("--game", metavar="GAME", help="show only this game")
    add("--event", metavar="ID", help="use only this event's matches; last is the latest event")
    add("--limit", metavar="N", type=between(1, 10**9), default=20, help="lines in each table (20)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.csv and arguments.game:
        raise Mistake("--csv writes every game. Leave out --game, and filter by the game column.")
    if (arguments.class_name or arguments.layout) and not arguments.gradebook:
        raise Mistake("--class and --layout go with --gradebook FILE.")
    for flag in [*_files(arguments), *["gradebook"] * bool(arguments.gradebook)]:
        if arguments.leaderboard or arguments.game:
            raise Mistake(f"--{flag} cannot be used with --{'game' if arguments.game else 'leaderboard'}.")
        if flag not in ("csv", "gradebook") and arguments.event is None:
            raise Mistake(f"--{flag} is for one event. Add --event last, or --event with its id.")
    try:
        lines = _report(arguments)
    except (RecordsError, Refusal) as error:
        raise Mistake(str(error)) from None
    print("\n".join(map(printable, lines)))
    return 0


def _report(arguments: argparse.Namespace) -> list[str]:
    event = None if arguments.event is None else _find_event(arguments.event)
    if (files := _files(arguments)) or arguments.gradebook:
        written = [_write(_FILES[flag][0], path, event) for flag, path in files.items()]
        return written + (_write_gradebook(arguments, event) if arguments.gradebook else [])
    matches = read_matches(records_file())
    games = titles(matches.values())
    if arguments.game not in (None, *games):
        raise Mistake(f"There is no such game in the records. Choose from: {', '.join(games)}.")
    if event:
        matches = {
            number: one for number, one in matches.items() if one.event_result and one.event_result.event == event
        }
    if arguments.leaderboard:
        wanted = [arguments.game] if arguments.game else games
        lines = [line for game in wanted for line in _ratings(matches, game, games[game], arguments.limit)]
        return lines[:-1] or ["No rated matches yet."]
    chosen = [(number, one) for number, one in matches.items() if arguments.game in (None, one.game)]
    if not chosen:
        return ["No matches yet. Those that you host are kept when they finish."]
    table = [("Match", "Ended", "Game", "Result", "Scores", "Event")]
    table += [_summary(number, record) for number, record in chosen[::-1][: arguments.limit]]
    return _aligned(table) + _remainder(len(chosen), arguments.limit)


def _files(arguments: argparse.Namespace) -> dict[str, Path]:
    return {flag: path for flag in _FILES if (path := getattr(arguments, flag))}


def _write(kind: Kind, path: Path, event: str | None) -> str:
    rows = save_report(path, kind, event)
    return f"Wrote {'the handout' if kind == 'handout' else plural(rows, 'row')} to {path}."


def _write_gradebook(arguments: argparse.Namespace, event: str | None) -> list[str]:
    path, known = arguments.gradebook, classes.all_classes()
    if arguments.class_name:
        chosen = classes.class_named(arguments.class_name)
    else:
        chosen = class_of_event(event) if event else known.get(classes.remembered().chosen)
    if chosen is None:
        names = ", ".join(one.name for one in known.values())
        raise Mistake(f"Give --class with one of: {names}." if known else "There is no class yet. See lanarcade class.")
    is_workbook = path.suffix.lower() == ".xlsx"
    if is_workbook and arguments.layout not in (None, "xlsx"):
        raise Mistake("A school's system takes CSV. Give a name that ends in .csv.")
    made = gradebook_file(chosen, event or "", "xlsx" if is_workbook else arguments.layout)
    with replacing(path := path / ENGLISH.say(made.name) if path.is_dir() else path) as file:
        file.write(made.data)
    system = "" if made.layout in ("csv", "xlsx") else f", for {made.layout.title()}"
    left_out = f"Left out, because {made.layout.title()} would not know them: {', '.join(made.left_out)}."
    return [f"Wrote the marks of {chosen.name} to {path}{system}.", *[left_out] * bool(made.left_out)]


def _find_event(wish: str) -> str:
    events = [head.event for head in reversed(list_events())]
    if wish == "last" and events:
        return events[-1]
    if wish not in events:
        raise Mistake("The records have no such event. lanarcade history shows each match's event id.")
    return wish


def _summary(number: int, record: Record) -> tuple[str, str, str, str, str, str]:
    outcome, event_result = record.outcome, record.event_result
    seats = sorted(range(len(record.roster)), key=outcome.places().__getitem__)
    scores = [
        f"{record.roster[seat].name}{' (bot)' * record.roster[seat].bot} {outcome.scores[seat]}"
        + " (left)" * (seat in outcome.forfeits)
        for seat in seats[:_MOST_NAMED]
    ]
    if len(seats) > _MOST_NAMED:
        scores.append(f"{len(seats) - _MOST_NAMED} more")
    ended = f"{datetime.fromtimestamp(record.ended):%Y-%m-%d %H:%M}"
    event = f"{event_result.title} {event_result.event}" if event_result else ""
    return str(number), ended, record.game, record.verdict, ", ".join(scores), event


def _ratings(matches: dict[int, Record], game: str, title: str, limit: int) -> list[str]:
    ranks = leaderboard(matches.values(), game, read_moved())
    table = [("Place", "Name", "Kind", "Rating", "Played", "Won")]
    table += [
        (str(place), person.name, "bot" if person.bot else "person", str(rating), str(played), str(won))
        for place, person, rating, played, won in ranks[:limit]
    ]
    return [title, *_aligned(table), *_remainder(len(ranks), limit), ""] if ranks else []


def _remainder(total: int, limit: int) -> list[str]:
    return [f"{total - limit} more: add --limit {total}."] if total > limit else []


def _aligned(table: list[tuple[str, str, str, str, str, str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in table
    ]
