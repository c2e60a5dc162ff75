"""`lanarcade quiz`."""

import argparse
import sys
from pathlib import Path
from typing import cast, get_args

from ..engine.text import printable
from ..quiz.native import native
from ..quiz.reading import read_file
from ..quiz.report import Report
from ..quiz.source import Hints, Role
from ..sheets.text import Unreadable
from .arguments import Mistake, between

_ROLES = [role or "skip" for role in get_args(Role)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="JSON, CSV, TSV, XLSX, Moodle XML, OpenTriviaQA, Aiken or GIFT")
    add("--json", action="store_true", help="print it in the native format, and all else to stderr")
    add(
        "--columns",
        metavar="LIST",
        type=_columns,
        default=(),
        help=f"what each column holds, from: {', '.join(_ROLES)}",
    )
    add(
        "--first-row",
        metavar="N",
        type=between(1, 10**6),
        default=1,
        help="with --columns, where the questions start (1)",
    )
    add("--count-from", type=int, choices=(0, 1), help="the number of the first choice, where answers are numbers")


def _columns(text: str) -> tuple[Role, ...]:
    roles = [word.strip().lower() or "skip" for word in text.split(",")]
    if not set(roles) <= set(_ROLES):
        raise argparse.ArgumentTypeError(f"give one of these for each column, with commas between: {', '.join(_ROLES)}")
    return tuple(cast(Role, "" if role == "skip" else role) for role in roles)


def run(arguments: argparse.Namespace) -> int:
    file = printable(str(arguments.file))
    try:
        imported = read_file(arguments.file, Hints(arguments.columns, arguments.first_row, arguments.count_from))
    except Unreadable as error:
        raise Mistake(Report(file, "", 0, (), str(error)).summary()) from None
    report = imported.report(file, problem="" if imported.questions else "it has no finished question.")
    if not report.loaded:
        raise Mistake(report.summary())
    if arguments.json:
        sys.stdout.buffer.write(native(imported.questions).encode())  # JSON is UTF-8, whatever the terminal uses.
    print(report.summary(), *report.details(), sep="\n  ", file=sys.stderr if arguments.json else sys.stdout)
    return 0
