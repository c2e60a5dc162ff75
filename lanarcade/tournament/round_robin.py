"""Everyone against everyone, their own twin included."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import combinations_with_replacement

from ..games.steal_share.scoring import Choice
from .entrants import Competitor
from .referee import KEPT_BOTS, Abandoned, Bout, Foul, Referee, Terms
from .results import Results

# Rounds in a bout. Each bout is seeded by itself, so changing these changes what a seed gives.
_BUILT_IN_BOUT, _FILE_BOUT = 20_000, 1_000
# Starting workers pays from about a second's work: this many built-in rounds, of which a file's move costs some 400.
_WORTH_SHARING, _FILE_MOVE = 1_500_000, 400


class RoundRobin:
    """A tournament, to be played once."""

    def __init__(self, entrants: Sequence[Competitor], terms: Terms) -> None:
        if len({entrant.name for entrant in entrants}) < len(entrants):
            raise ValueError("Entrants need different names.")
        self._entrants, self._terms = entrants, terms
        self._pairs = _pairs(entrants)
        self._referee = Referee(terms)
        self._stopped = False
        self.matches = len(self._pairs) * terms.repeat

    def play(self, jobs: int | None = None, progress: Callable[[Bout, int], object] | None = None) -> Results:
        """Plays on `jobs` cores, or on all if that pays. `progress` hears each bout, and how many matches are over."""
        faults: dict[str, str] = {}
        played: defaultdict[tuple[str, str], Counter[tuple[Choice, Choice]]] = defaultdict(Counter)
        over = 0

        def stands(bout: Bout) -> bool:
            return bout.left.name not in faults and bout.right.name not in faults

        def bouts() -> Iterator[Bout]:
            nonlocal over
            for bout in self._bouts():
                if stands(bout):
                    yield bout
                else:
                    over += bout.matches

        if jobs == 1 or (jobs is None and self._work() < _WORTH_SHARING):
            outcomes = ((bout, self._referee.play(bout)) for bout in bouts())
        else:
            from .cores import play_on_cores, usable_cores

            outcomes = play_on_cores(bouts(), self._terms, jobs or usable_cores())
        with closing(self._referee), closing(outcomes):
            for bout, outcome in outcomes:
                if self._stopped:
                    raise Abandoned
                # Workers run ahead. What one core would never have played must not count.
                if stands(bout):
                    if isinstance(outcome, Foul):
                        faults[outcome.name] = outcome.report
                    else:
                        played[bout.left.name, bout.right.name].update(outcome)
                over += bout.matches
                if progress:
                    progress(bout, over)
        names = tuple(entrant.name for entrant in self._entrants if entrant.name not in faults)
        return Results(self._terms, names, played, faults)

    def stop(self) -> None:
        """From another thread, makes `play` raise Abandoned."""
        self._stopped = True
        self._referee.close()

    def _bouts(self) -> Iterator[Bout]:
        rounds, repeat = self._terms.rounds, self._terms.repeat
        for left, right in self._pairs:
            size = max((_FILE_BOUT if left.path or right.path else _BUILT_IN_BOUT) // rounds, 1)
            for number, first in enumerate(range(0, repeat, size)):
                yield Bout(left, right, number, min(size, repeat - first))

    def _work(self) -> int:
        files = sum(entrant.path is not None for pair in self._pairs for entrant in pair)
        return (len(self._pairs) + files * _FILE_MOVE) * self._terms.rounds * self._terms.repeat


def _pairs(entrants: Sequence[Competitor]) -> list[tuple[Competitor, Competitor]]:
    """In an order that depends only on who is in. A band of entrants meets each rival in turn, so few bots restart."""
    ordered = sorted(entrants, key=lambda entrant: (entrant.path is not None, entrant.name))
    band = KEPT_BOTS // 2
    places = sorted(combinations_with_replacement(range(len(ordered)), 2), key=lambda at: (at[0] // band, at[1]))
    return [(ordered[left], ordered[right]) for left, right in places]
