"""`lanarcade quiz`."""

import argparse
import sys
from pathlib import Path

from ..engine.text import printable
from ..quiz.json_files import native
from ..quiz.reading import read_file
from ..quiz.report import Report
from ..sheets.text import Unreadable
from .arguments import Mistake


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="JSON, CSV, TSV, XLSX, OpenTriviaQA, Aiken or GIFT")
    parser.add_argument("--json", action="store_true", help="print it in the native format, and all else to stderr")


def run(arguments: argparse.Namespace) -> int:
    file = printable(str(arguments.file))
    try:
        questions, skipped = read_file(arguments.file)
    except Unreadable as error:
        raise Mistake(Report(file, "", 0, (), str(error)).summary()) from None
    if arguments.json:
        sys.stdout.buffer.write(native(questions).encode())  # JSON is UTF-8, whatever the terminal uses.
    summary = Report(file, "", len(questions), skipped, "").summary()
    print(summary, *skipped, sep="\n  ", file=sys.stderr if arguments.json else sys.stdout)
    return 0
