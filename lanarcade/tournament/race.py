"""A round robin in a child process, for a server, none of whose threads may compute for long."""

from ..worker.child import serve
from ..worker.parent import Worker
from .entrants import Competitor
from .results import Ranking
from .round_robin import RoundRobin
from .saved import Card, run_bytes
from .terms import Terms

SECONDS = 120
Entry = tuple[str, tuple[int, ...], Card | None]  # A name, its chances and its card. A built-in has only the name.


def play_race(entries: list[Entry], terms: Terms) -> tuple[list[Ranking], str]:
    """The standings, and the saved run. Raises Fault."""
    worker = Worker(__name__, "", "the race")
    try:
        played: tuple[list[Ranking], str] = worker.ask((entries, terms), tuple[list[Ranking], str], SECONDS, "finish")
        return played
    finally:
        worker.end()


def main(_: str) -> None:
    """The child's end."""

    def play(request: tuple[list[Entry], Terms]) -> tuple[list[Ranking], str]:
        entries, terms = request
        results = RoundRobin([Competitor(name, chances=chances) for name, chances, _ in entries], terms).play(1)
        return results.standings(), run_bytes(results, {name: card for name, _, card in entries if card}).decode()

    serve(play, tuple[list[Entry], Terms])
