"""The strategy race's round robin, played in a child process."""

from typing import Any, ClassVar

from ..worker.child_jobs import ChildJob, run_in_child
from .entrants import Competitor
from .results import Ranking
from .round_robin import RoundRobin
from .saved import Card, run_bytes
from .terms import Terms

Entry = tuple[str, tuple[int, ...], Card | None]  # A name, its chances and its card. A built-in has only the name.


class PlayRace(ChildJob, frozen=True):
    result: ClassVar[Any] = tuple[list[Ranking], str]
    label = "the race"
    entries: list[Entry]
    terms: Terms

    def run(self) -> tuple[list[Ranking], str]:
        results = RoundRobin([Competitor(name, chances=odds) for name, odds, _ in self.entries], self.terms).play(1)
        return results.standings(), run_bytes(results, {name: card for name, _, card in self.entries if card}).decode()


def play_race(entries: list[Entry], terms: Terms) -> tuple[list[Ranking], str]:
    """The standings, and the saved run. Raises Fault."""
    played: tuple[list[Ranking], str] = run_in_child(PlayRace(entries, terms))
    return played
