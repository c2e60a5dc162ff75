"""`lanarcade tournament`."""

import argparse
import difflib
import secrets
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from ..games.steal_share.scoring import Payoffs
from ..games.steal_share.strategies import STRATEGIES
from ..home import python_files
from ..tournament import BUILT_IN, Competitor, Results, RoundRobin, Terms, file_entrants
from .arguments import Mistake, between

EVERY_BUILT_IN = "built-ins"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Terms()
    parser.epilog = f"Built in: {', '.join(STRATEGIES)}. A bot file runs with your rights: enter only files you trust."
    add = parser.add_argument
    add("bots", nargs="*", metavar="BOT", help=f"a built-in name, a file, a folder, or {EVERY_BUILT_IN} (the default)")
    add("--rounds", type=between(1, 10_000), default=usual.rounds, metavar="N", help="rounds a match (%(default)s)")
    add("--repeat", type=between(1, 1_000_000), default=usual.repeat, metavar="N", help="matches a pair (%(default)s)")
    add("--noise", type=between(0.0, 1.0), default=usual.noise, metavar="P", help="the chance that a choice flips (0)")
    add(
        "--payoffs",
        type=_payoffs,
        default=usual.payoffs,
        metavar="A,B,C,D",
        help="coins for both sharing, both stealing, a lone thief and a lone sharer (3,1,5,0)",
    )
    add("--seed", type=between(0, 2**32 - 1), metavar="N", help="the same seed gives the same result (a new one)")
    add("--matrix", type=Path, metavar="FILE.csv", help="save each pair's mean coins a match")
    add("--jobs", type=between(1, 61), metavar="N", help="cores to use (all of them, when that pays)")


def run(options: argparse.Namespace) -> int:
    entrants = _entrants(options.bots or [EVERY_BUILT_IN])
    if options.matrix:
        _check_destination(options.matrix)
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    terms = Terms(options.rounds, options.repeat, options.noise, options.payoffs, seed)
    results = _play(RoundRobin(entrants, terms), options.jobs)
    for name, report in results.faults.items():
        print(f"Disqualified {name}: {report}", file=sys.stderr)
    if not results.names:
        raise Mistake("Every entrant was disqualified. Mend the files and try again.")
    try:
        if options.matrix:
            _save(results, options.matrix)
    finally:
        _show(results)
    return 0


def _payoffs(text: str) -> Payoffs:
    parts = text.split(",")
    if len(parts) != len(Payoffs._fields):
        raise argparse.ArgumentTypeError(f"{text!r} is not four numbers, such as 3,1,5,0")
    return Payoffs(*map(between(0, 1000), parts))


def _entrants(words: list[str]) -> list[Competitor]:
    wanted = [bot for word in words for bot in _meaning(word)]
    files = {entrant.path: entrant for entrant in file_entrants(bot for bot in wanted if isinstance(bot, Path))}
    found = (files.get(bot.absolute()) if isinstance(bot, Path) else bot for bot in wanted)
    return list(dict.fromkeys(entrant for entrant in found if entrant))


def _meaning(word: str) -> list[Competitor | Path]:
    if word == EVERY_BUILT_IN:
        return [*BUILT_IN]
    if word in STRATEGIES:
        return [Competitor(word)]
    path = Path(word)
    try:
        if path.is_file():
            return [path]
        if path.is_dir():
            if files := python_files(path):
                return [*files]
            raise Mistake(f"There is no .py file in {word}.")
    except OSError as error:
        raise Mistake(f"Cannot read {word}: {error.strerror}.") from None
    near = difflib.get_close_matches(word.lower(), [*STRATEGIES, EVERY_BUILT_IN], 1)
    advice = f"Did you mean {near[0]}?" if near else "See --help for the names."
    raise Mistake(f"{word} is not a built-in strategy, a file or a folder. {advice}")


def _check_destination(path: Path) -> None:
    """Before the tournament, which may be long."""
    if path.suffix.lower() == ".py":
        raise Mistake(f"--matrix would overwrite {path}. Give it a name such as matrix.csv.")
    try:
        if path.is_dir() or not path.parent.is_dir():
            raise Mistake(f"Cannot write {path}: name a file in a folder that exists.")
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None


def _play(tournament: RoundRobin, jobs: int | None) -> Results:
    columns = "Playing", BarColumn(), MofNCompleteColumn(), "matches", TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=tournament.matches)
    try:
        if not sys.stderr.isatty():
            return tournament.play(jobs)
        with bar:
            return tournament.play(jobs, lambda _, over: bar.update(task, completed=over))
    except BrokenExecutor:
        raise Mistake("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from None


def _save(results: Results, path: Path) -> None:
    sheet = results.csv()
    try:
        # Excel needs a byte-order mark to read anything but ASCII.
        path.write_bytes(sheet.encode("ascii" if sheet.isascii() else "utf-8-sig"))
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None


def _show(results: Results) -> None:
    console, terms = Console(highlight=False), results.terms
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("#", justify="right")
    table.add_column("Strategy", overflow="fold")
    for heading in ("Coins a match", "A round", "Shared", "Won-drew-lost"):
        table.add_column(heading, justify="right")
    for place, name, coins, shared, wins, draws, losses in results.standings():
        # Replaced here, before the column is measured.
        shown = Text(name.encode(console.encoding, "replace").decode(console.encoding))
        figures = f"{coins:.1f}", f"{coins / terms.rounds:.3f}", f"{shared:.0%}", f"{wins}-{draws}-{losses}"
        table.add_row(str(place), shown, *figures, style="bold yellow" if place == 1 else None)
    console.print(table)
    payoffs = ",".join(map(str, terms.payoffs))
    again = f"--rounds {terms.rounds} --repeat {terms.repeat} --noise {terms.noise} --payoffs {payoffs}"
    console.print(f"\nPlayed with {again} --seed {terms.seed}", style="dim", soft_wrap=True)
