"""Everyone against everyone, their own twin included."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import combinations_with_replacement

from .entrants import Competitor
from .in_step import InStep, Pair
from .referee import Bout, play_bout
from .results import Foul, Meetings, Results
from .terms import Abandoned, Terms

_BOUT = 20_000  # Rounds. Each bout is seeded by itself, so changing this changes what a seed gives.
_WORTH_SHARING = 1_500_000  # Starting workers pays from about a second's rounds.
MOST_LOGGED = 100_000  # Bytes of what one file prints.


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 61)  # The most that Windows can wait for.


class RoundRobin:
    """A tournament, to be played once."""

    def __init__(self, entrants: Sequence[Competitor], terms: Terms, python: str = "", trial: bool = False) -> None:
        """`python` runs the files. In a `trial`, they meet only the strategies that are not files."""
        if len({entrant.name for entrant in entrants}) < len(entrants):
            raise ValueError("Entrants need different names.")
        self._entrants, self._terms, self._python = entrants, terms, python
        self._fouls = {one.name: Foul(one.fault, one.fault) for one in entrants if one.fault}
        ordered = sorted((one for one in entrants if not one.fault), key=lambda one: (bool(one.path), one.name))
        self._pairs = [pair for pair in combinations_with_replacement(ordered, 2) if not (trial and pair[0].path)]
        self._in_step: InStep | None = None
        self._stopped = False
        self.matches = len(self._pairs) * terms.repeat
        self.logs: dict[str, bytes] = {}  # By name, the start of what each file has printed.
        self.on_print: Callable[[str, bytes], object] = lambda *_: None  # Called before more is added to a log.

    def play(self, jobs: int | None = None, progress: Callable[[int], object] = lambda _: None) -> Results:
        """Plays on `jobs` cores, or on all if that pays. `progress` hears how many matches' worth has been played."""
        meetings: dict[tuple[str, str], Meetings] = {}
        self._in_step = in_step = InStep(self._terms, jobs or usable_cores(), self._python, self._log)
        with_files = [pair for pair in self._pairs if pair[1].path]
        with closing(in_step), closing(self._play_our_own(jobs, meetings)) as ours:
            theirs = in_step.play(with_files, meetings) if with_files else ()
            over = 0
            for part in theirs:
                if over != (over := int(part * len(with_files) * self._terms.repeat)):
                    progress(over)
                self._check()
            in_step.close()
            for matches in ours:
                progress(len(with_files) * self._terms.repeat + matches)
                self._check()
        fouls = self._fouls | in_step.fouls
        names = tuple(entrant.name for entrant in self._entrants if entrant.name not in fouls)
        kept = [one for one in meetings.values() if one.left not in fouls and one.right not in fouls]
        return Results(self._terms, names, kept, fouls)

    def stop(self) -> None:
        """From another thread, makes `play` raise Abandoned."""
        self._stopped = True
        if self._in_step:
            self._in_step.close()

    def _check(self) -> None:
        if self._stopped:
            raise Abandoned

    def _play_our_own(self, jobs: int | None, meetings: dict[tuple[str, str], Meetings]) -> Generator[int, None, None]:
        terms, pairs, over = self._terms, [pair for pair in self._pairs if not pair[1].path], 0
        if jobs == 1 or len(pairs) * terms.rounds * terms.repeat < (1 if jobs else _WORTH_SHARING):
            played = (play_bout(bout, terms) for bout in self._bouts(pairs))
        else:
            from .cores import play_on_cores

            played = play_on_cores(self._bouts(pairs), terms, jobs or usable_cores())
        with closing(played):
            for one in played:
                meetings.setdefault((one.left, one.right), Meetings(one.left, one.right)).extend(one)
                yield (over := over + one.matches)

    def _bouts(self, pairs: list[Pair]) -> Iterator[Bout]:
        size, repeat = max(_BOUT // self._terms.rounds, 1), self._terms.repeat
        for left, right in pairs:
            for number, first in enumerate(range(0, repeat, size)):
                yield Bout(left, right, number, range(first, min(first + size, repeat)))

    def _log(self, name: str, data: bytes) -> None:
        if data := data[: MOST_LOGGED - len(self.logs.get(name, b""))]:
            self.on_print(name, data)
            self.logs[name] = self.logs.get(name, b"") + data
