"""`lanarcade quiz`."""

import argparse
import re
import sys
from pathlib import Path
from typing import cast, get_args

from ..engine.text import printable
from ..quiz.checks import MOST_QUESTIONS
from ..quiz.doubts import DOUBTS
from ..quiz.forks import Fork, forks
from ..quiz.native import native
from ..quiz.reading import MOST_BYTES, Imported, read_bytes
from ..quiz.report import Report
from ..quiz.source import MOST_NOTES, Hints, Role, Source, contents
from ..sheets.text import Unreadable, clean, decode, quoted
from .arguments import Mistake, between

_LISTED = 200
_ROLES = [role or "skip" for role in get_args(Role)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a spreadsheet, a Word or text file, flash cards, or a quiz's export")
    add("--json", action="store_true", help="print it in the native format, and all else to stderr")
    add("--all", action="store_true", help=f"list all that was skipped or not used, and not the first {_LISTED}")
    add("--skip", metavar="LIST", type=_numbers, default=frozenset(), help="rows or lines to leave out, as in 3,7-9")
    add("--encoding", metavar="NAME", type=_encoding, default="", help="the text's, such as windows-1254")
    add = parser.add_argument_group("for a spreadsheet").add_argument
    add("--sheet", metavar="NAME", default="", help="the one sheet to read, by its name or number")
    add("--header-row", metavar="N", type=between(0, 10**6), help="the row that names the columns, or 0 if none does")
    add("--first-row", metavar="N", type=between(1, 10**6), default=0, help="where the questions start")
    add("--columns", metavar="LIST", type=_columns, default=(), help=f"what each holds, from: {', '.join(_ROLES)}")
    add("--separator", metavar="TEXT", type=_separator, default="", help="between choices or answers in one cell")
    add = parser.add_argument_group("for a file that can be read in two ways").add_argument
    for doubt in DOUBTS:
        add(f"--{doubt.name}", dest=doubt.name, choices=list(doubt.ways), help=doubt.asks)


def _numbers(text: str) -> frozenset[int]:
    numbers: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([1-9][0-9]{0,6})\s*(?:-\s*([0-9]{1,7})\s*)?", part)
        if not found or not 0 <= int(found[2] or found[1]) - int(found[1]) <= MOST_QUESTIONS:
            raise argparse.ArgumentTypeError(f"{part!r} is neither a number nor a range such as 7-9")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return frozenset(numbers)


def _encoding(text: str) -> str:
    try:
        return text and decode(b"text", encoding=text)[1]
    except Unreadable as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _separator(text: str) -> str:
    if len(text) > 3 and text != "newline":
        raise argparse.ArgumentTypeError("give up to three characters, such as ';', or the word newline")
    return "\n" if text in ("newline", "\\n") else text


def _columns(text: str) -> tuple[Role, ...]:
    roles = [word.strip().lower() or "skip" for word in text.split(",")]
    if not set(roles) <= set(_ROLES):
        raise argparse.ArgumentTypeError(f"give one of these for each column, with commas between: {', '.join(_ROLES)}")
    return tuple(cast(Role, "" if role == "skip" else role) for role in roles)


def run(arguments: argparse.Namespace) -> int:
    file = printable(str(arguments.file))
    try:
        imported = _read(arguments)
    except Unreadable as error:
        raise Mistake(Report(file, "", 0, (), str(error)).summary()) from None
    if isinstance(imported, list):
        print(*(line for fork in imported for line in _both_ways(fork)), sep="\n", file=sys.stderr)
        flags = " and ".join(f"--{fork.name}" for fork in imported)
        raise Mistake(f"{file} can be read in two ways. Say which with {flags}.")
    report = imported.report(file, problem="" if imported.questions else "it has no finished question.")
    if not report.loaded:
        raise Mistake(report.summary())
    if arguments.json:
        sys.stdout.buffer.write(native(imported.questions).encode())  # JSON is UTF-8, whatever the terminal uses.
    details = report.details()
    if report.encoding_is_in_doubt and not arguments.encoding:
        details.append("If letters look wrong, name the right one with --encoding.")
    print(report.summary(), *details, sep="\n  ", file=sys.stderr if arguments.json else sys.stdout)
    return 0


def _read(arguments: argparse.Namespace) -> Imported | list[Fork]:
    """The file's questions, or what must be picked first."""
    given = vars(arguments)
    picks = {doubt.name: given[doubt.name] for doubt in DOUBTS if given[doubt.name]}
    names = ("columns", "header_row", "first_row", "sheet", "encoding", "separator", "skip")
    source = Source(Hints(picks=picks, **{name: given[name] for name in names}), arguments.file.parent)
    data = contents(arguments.file, MOST_BYTES)
    try:
        imported = read_bytes(data, source, MOST_NOTES if arguments.all else _LISTED)
    except Unreadable:
        if unpicked := forks(data, source, open_only=True):
            return unpicked
        raise
    for name in names:
        applies = {"sheet": source.sheets, "encoding": imported.encoding, "skip": True}.get(name, source.layout)
        if given[name] and not applies:
            raise Unreadable(f"--{name.replace('_', '-')} does not apply to this kind of file.")
    return forks(data, source, open_only=True) or imported


def _both_ways(fork: Fork) -> list[str]:
    choices = f" ({', '.join(map(quoted, fork.choices))})" * bool(fork.choices)
    lines = [fork.asks, f"  In {fork.place}: {clean(fork.question)[:200]}{choices}"]
    for way in fork.ways:
        outcome = f"the answer is {clean(way.answer)}" if way.answer else "it is not asked"
        lines.append(f"  --{fork.name} {way.value}: {way.words}, so {outcome}.")
    return lines
