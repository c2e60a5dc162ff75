"""`lanarcade tournament`."""

import argparse
import codecs
import difflib
import io
import re
import secrets
import shutil
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ..engine.text import printable
from ..games.steal_share.scoring import Payoffs
from ..games.steal_share.strategies import STRATEGIES
from ..home import home
from ..sheets.writing import write_csv
from ..tournament import BUILT_IN, Competitor, Results, RoundRobin, Terms
from ..tournament.saved import Card, run_bytes
from ..tournament.submissions import BadSubmissions, described, entrants_in
from ..tournament.terms import MOST_ROUNDS
from .arguments import Mistake, between
from .tournament_output import progress_bar, show_results

EVERY_BUILT_IN = "built-ins"
SPARRING = ("tit-for-tat", "always-share", "always-steal", "random")
ECHOED = 1000  # Bytes of each file's prints that also go to standard error.
_UNSAFE = r'[/\\:*?"<>|%]'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Terms()
    parser.epilog = f"Built in: {', '.join(STRATEGIES)}. A bot file runs with your rights: enter only files you trust."
    add = parser.add_argument
    add(
        "bots",
        nargs="*",
        metavar="BOT",
        help=f"a built-in name, a file, a folder, a zip, or {EVERY_BUILT_IN} (the default)",
    )
    add(
        "--rounds",
        type=between(1, MOST_ROUNDS),
        metavar="N",
        help=f"rounds a match ({usual.rounds}, or 1 with --ending)",
    )
    add(
        "--ending",
        type=between(0.0, 1.0),
        default=0,
        metavar="P",
        help="from then on, the chance that a round is the last",
    )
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
    add("--results", type=Path, metavar="FILE.csv", help="save a row for every entrant")
    add("--save", type=Path, metavar="FILE.json", help="save the run, to open in the Lab")
    add(
        "--logs",
        type=Path,
        metavar="FOLDER",
        help="where to keep what each file prints (bot-logs, in the per-user folder)",
    )
    add("--show", nargs=2, metavar="NAME", help="also print the first match of these two, move by move")
    add("--check", action="store_true", help="only try each file quickly")
    add("--python", metavar="PATH", help="the Python that runs the files, such as one with scipy")
    add("--jobs", type=between(1, 61), metavar="N", help="cores to use (all of them, when that pays)")


def run(options: argparse.Namespace) -> int:
    for flag in ("matrix", "results", "save"):
        if path := getattr(options, flag):
            _check_destination(flag, path)
    if options.check and (options.matrix or options.save or options.show):
        raise Mistake("--check plays no tournament, so it goes with --results alone.")
    python = _python(options.python) if options.python else ""
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    rounds = options.rounds or (1 if options.ending else Terms().rounds)
    terms = Terms(rounds, 1 if options.check else options.repeat, options.noise, options.payoffs, seed, options.ending)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        entrants = _entrants(options.bots or [EVERY_BUILT_IN], Path(scratch))
        if unknown := set(options.show or ()) - {one.name for one in entrants}:
            raise Mistake(f"--show names {min(unknown)}, which is not an entrant.")
        files = [one for one in entrants if one.path or one.fault]
        cards = {one.name: Card(described(one.path) if one.path else "") for one in files}
        entered = [*files, *map(Competitor, SPARRING)] if options.check else entrants
        results = _play(
            tournament := RoundRobin(entered, terms, python, options.check), options.jobs, not options.check
        )
    _keep_logs(tournament.logs, options.logs or home() / "bot-logs")
    for name, report in results.faults.items():
        print(f"Disqualified {name}: {report}", file=sys.stderr)
    if options.check:
        results = Results(terms, tuple(name for name in results.names if name in cards), [], results.fouls)
    try:
        if options.results:
            write_csv(sheet := io.BytesIO(), results.rows(not options.check))
            _save(sheet.getvalue(), options.results)
        if options.matrix and results.names:
            _save(results.csv().encode("utf-8-sig"), options.matrix)
        if options.save and results.names:
            _save(run_bytes(results, cards), options.save)
    finally:
        if options.check:
            print(*(f"{name}: ok" for name in results.names), f"{len(results.names)} of {len(files)} passed.", sep="\n")
        elif results.names:
            show_results(results, options.show)
    if not (results.names or options.check):
        raise Mistake("Every entrant was disqualified. Mend the files and try again.")
    return int(options.check and bool(results.fouls))


def _python(given: str) -> str:
    if not (found := shutil.which(given)):
        raise Mistake(f"--python: there is no program at {given}.")
    return found


def _payoffs(text: str) -> Payoffs:
    parts = text.split(",")
    if len(parts) != len(Payoffs._fields):
        raise argparse.ArgumentTypeError(f"{text!r} is not four numbers, such as 3,1,5,0")
    return Payoffs(*map(between(0, 1000), parts))


def _entrants(words: list[str], scratch: Path) -> list[Competitor]:
    try:
        paths = {word: _path(word) for word in words if word not in (EVERY_BUILT_IN, *STRATEGIES)}
        found = entrants_in(dict.fromkeys(paths.values()), scratch)
    except BadSubmissions as fault:
        raise Mistake(str(fault)) from None
    except OSError as error:
        raise Mistake(f"Cannot read {error.filename}: {error.strerror}.") from None
    meant = {word: found[path] for word, path in paths.items()} | {EVERY_BUILT_IN: [*BUILT_IN]}
    return list(dict.fromkeys(entrant for word in words for entrant in meant.get(word, [Competitor(word)])))


def _path(word: str) -> Path:
    if (path := Path(word)).is_file() or path.is_dir():
        return path
    near = difflib.get_close_matches(word.lower(), [*STRATEGIES, EVERY_BUILT_IN], 1)
    advice = f"Did you mean {near[0]}?" if near else "See --help for the names."
    raise Mistake(f"{word} is not a built-in strategy, a file or a folder. {advice}")


def _check_destination(flag: str, path: Path) -> None:
    """Before the tournament, which may be long."""
    if path.suffix.lower() in (".py", ".zip"):
        raise Mistake(
            f"--{flag} would overwrite {path}. Give it a name such as {flag}.{'json' if flag == 'save' else 'csv'}."
        )
    try:
        if path.is_dir() or not path.parent.is_dir():
            raise Mistake(f"Cannot write {path}: name a file in a folder that exists.")
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None


def _play(tournament: RoundRobin, jobs: int | None, echoes: bool) -> Results:
    def echo(name: str, data: bytes) -> None:
        if start := data[: max(ECHOED - len(tournament.logs.get(name, b"")), 0)]:
            print(*map(printable, start.decode(errors="replace").splitlines()), sep="\n", file=sys.stderr, flush=True)

    if echoes:
        tournament.on_print = echo
    try:
        if not sys.stderr.isatty():
            return tournament.play(jobs)
        with progress_bar(tournament.matches) as advance:
            return tournament.play(jobs, advance)
    except BrokenExecutor:
        raise Mistake("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from None


def _keep_logs(logs: dict[str, bytes], folder: Path) -> None:
    try:
        for name, log in logs.items():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{quote(name, safe=' ') if re.search(_UNSAFE, name) else name}.log").write_bytes(log)
    except OSError as error:
        print(f"What the files printed could not be kept in {folder}: {error.strerror}.", file=sys.stderr)
    else:
        print(f"What each file printed is in {folder}\n" * bool(logs), end="", file=sys.stderr)


def _save(data: bytes, path: Path) -> None:
    bare = data.removeprefix(codecs.BOM_UTF8)
    try:
        path.write_bytes(bare if bare.isascii() else data)  # Excel needs the mark to read anything but ASCII.
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
