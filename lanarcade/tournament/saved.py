"""A finished tournament as a file, which the Lab can open again."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Literal

import msgspec
from msgspec import Struct

from ..engine.phrase import ENGLISH
from ..engine.text import printable
from ..engine.words import t
from .results import Foul, Meetings, Results
from .terms import MOST_ROUNDS, Terms

FORMAT, MOST_BYTES, MOST_ENTRANTS = 1, 64 * 2**20, 300


class BadRun(Exception):
    """Its text names the file and the cause."""


class Card(Struct, frozen=True):
    """How an entrant is shown. A built-in strategy needs none."""

    about: str = ""
    avatar: str = ""


class _Header(Struct):
    format: Literal["lanarcade-run"]
    version: int


class _Run(_Header):
    terms: Terms
    names: tuple[str, ...]
    cards: Mapping[str, Card]
    fouls: Mapping[str, Foul]
    meetings: Sequence[Meetings]


def run_bytes(results: Results, cards: Mapping[str, Card]) -> bytes:
    run = _Run("lanarcade-run", FORMAT, results.terms, results.names, cards, results.fouls, results.meetings)
    return ENGLISH.encode(run)


def read_run(data: bytes, file: str = "lanarcade-run") -> tuple[Results, Mapping[str, Card]]:
    if len(data) > MOST_BYTES:
        raise BadRun(t("{file} is larger than {megabytes} MB.", file=file, megabytes=MOST_BYTES >> 20))
    damaged = BadRun(t("{file} is not a saved run, or is damaged.", file=file))
    try:
        if msgspec.json.decode(data, type=_Header).version > FORMAT:
            raise BadRun(t("{file} is from a newer LAN Arcade.", file=file))
        run = msgspec.json.decode(data, type=_Run)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise damaged from None
    if len(run.names) > MOST_ENTRANTS:
        raise BadRun(t("{file} has more than {most} entrants.", file=file, most=MOST_ENTRANTS))
    if not _is_whole(run):
        raise damaged
    return Results(run.terms, run.names, run.meetings, run.fouls), run.cards


def _is_whole(run: _Run) -> bool:
    terms, pairs = run.terms, sorted(sorted((one.left, one.right)) for one in run.meetings)
    return (
        pairs == sorted(map(sorted, combinations_with_replacement(set(run.names), 2))) != []
        and len(set(run.names)) == len(run.names)
        and all(name == printable(name) for name in run.names)
        and 0 < terms.repeat <= 10**6
        and all(0 <= coins <= 1000 for coins in terms.payoffs)
        and all(
            len(one.counts) == 4
            and min(one.counts) >= 0
            and 0 < sum(one.counts) == sum(run.meetings[0].counts) <= terms.repeat * MOST_ROUNDS
            and len(one.coins) <= terms.repeat
            and one.first
            and not one.first.strip("0123")
            for one in run.meetings
        )
    )
