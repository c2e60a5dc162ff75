"""Matches in which a bot file plays. Many go in step, so that one message to each file carries a round of each."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from operator import itemgetter
from random import Random

from ..botfile import BotFault, BotProcess, Launcher
from ..games.steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..games.steal_share.strategies import History
from .entrants import Competitor
from .match import slips
from .results import Foul, Meetings
from .terms import Abandoned, Terms

MATCHES_AT_ONCE = 128  # For one file. More would save messages, but each holds a copy of the file's data.
REPEATS_AT_ONCE = 10  # Or more, where there are few rivals.
FIRST, OVER = b"4", 8  # As runner.py reads them.
Pair = tuple[Competitor, Competitor]


class _Here:
    """A strategy of our own, asked as a file's process is."""

    def __init__(self, entrant: Competitor) -> None:
        self._strategy = entrant.strategy()

    def start(self, seeds: Sequence[str], payoffs: Payoffs) -> None:
        self._matches = [(list[Choice](), list[Choice](), Random(seed)) for seed in seeds]
        self._payoffs = payoffs

    def play_round(self, digits: bytes) -> bytes:
        moves = bytearray()
        for (mine, theirs, rng), digit in zip(self._matches, digits, strict=True):
            if digit != FIRST[0]:
                mine.append(STEAL if digit & 2 else SHARE)
                theirs.append(STEAL if digit & 1 else SHARE)
            moves.append(48 + (self._strategy(History(mine, theirs, self._payoffs), rng) == STEAL))
        return bytes(moves)


def _heats(pairs: list[tuple[str, str]], terms: Terms) -> Iterator[tuple[list[tuple[str, str]], range]]:
    """The pairs and repeats that go in step. A large field is split into groups, and two groups meet at a time.

    Every round goes through all the histories of a heat, which is much slower if they overflow the processor's cache.
    """
    names = sorted({name for pair in pairs for name in pair})
    size = 1 if terms.ending else max(MATCHES_AT_ONCE // (len(names) + 1), REPEATS_AT_ONCE)
    for first in range(0, terms.repeat, size):
        repeats = range(first, min(first + size, terms.repeat))
        rivals = MATCHES_AT_ONCE // len(repeats) - 1  # Against its twin, a file sits on both sides.
        group = dict(zip(names, cycle(range(math.ceil(len(names) / rivals)))))
        heats = defaultdict[frozenset[int], list[tuple[str, str]]](list)
        for left, right in pairs:
            heats[frozenset((group[left], group[right]))].append((left, right))
        for heat in heats.values():
            yield heat, repeats


class InStep:
    def __init__(self, terms: Terms, jobs: int, python: str, log: Callable[[str, bytes], object]) -> None:
        """At most `jobs` files think at once, so that a slow one never eats into another's time."""
        self.fouls: dict[str, Foul] = {}
        self._terms, self._jobs, self._launcher, self._log = terms, jobs, Launcher(python), log
        self._players: dict[str, BotProcess | _Here] = {}
        self._files: dict[str, BotProcess] = {}  # Those of the players that have a process.
        self._askers = ThreadPoolExecutor(jobs, "asker")
        self._lock = threading.Lock()  # Keeps `close` from overlooking a process or a thread that is being started.
        self._closed = False

    def play(self, pairs: Sequence[Pair], meetings: dict[tuple[str, str], Meetings]) -> Iterator[float]:
        """Adds to `meetings`, and after each round yields how much of it all has been played."""
        self._hire({entrant.name: entrant for pair in pairs for entrant in pair}.values())
        names = [(left.name, right.name) for left, right in pairs]
        meetings.update({pair: Meetings(*pair) for pair in names})
        over, total = 0, len(pairs) * self._terms.repeat
        for heat, repeats in _heats(names, self._terms):
            standing = [(*pair, repeat) for pair in heat if self.fouls.keys().isdisjoint(pair) for repeat in repeats]
            size, rounds = len(heat) * len(repeats), self._terms.length(repeats[0])
            for number in self._play_together(standing, rounds, meetings) if standing else ():
                yield (over + size * number / rounds) / total
            over += size
            if self._files.keys() <= self.fouls.keys():
                return

    def close(self) -> None:
        """Safe from any thread, and cuts short a file's move."""
        with self._lock:
            self._closed = True
            for file in self._files.values():
                file.end()
            self._launcher.close()
            self._askers.shutdown(wait=False)

    def _hire(self, entrants: Iterable[Competitor]) -> None:
        for entrant in entrants:
            name = entrant.name
            if not entrant.path:
                self._players[name] = _Here(entrant)
                continue
            with self._lock:
                self._check_open()
                try:
                    file = BotProcess(entrant.path, launch=self._launcher.launch, log=partial(self._log, name))
                    self._players[name] = self._files[name] = file
                except BotFault as fault:
                    self._disqualify(name, fault)
        self._ask_all(self._files, lambda name: self._files[name].wait_until_ready())

    def _play_together(
        self, matches: list[tuple[str, str, int]], rounds: int, meetings: dict[tuple[str, str], Meetings]
    ) -> Iterator[int]:
        """Each side of a match is a seat. A round is a byte for each seat, worked on as one whole number."""
        terms = self._terms
        seats = sorted(
            (name, number, side) for number, match in enumerate(matches) for side, name in enumerate(match[:2])
        )
        places, count = {seat[1:]: place for place, seat in enumerate(seats)}, len(seats)
        opposite = itemgetter(*(places[number, 1 - side] for _, number, side in seats))
        seeds, spans, slipped = defaultdict[str, list[str]](list), dict[str, slice](), bytearray(rounds * count)
        for place, (name, number, side) in enumerate(seats):
            seeds[name].append(ascii((terms.seed, *matches[number], side)))
            spans[name] = slice(place + 1 - len(seeds[name]), place + 1)
        meant = bytearray(b"0" * count)

        def start(name: str) -> None:
            for place, seed in enumerate(seeds[name] if terms.noise else (), spans[name].start):
                for at in slips(rounds, terms.noise, Random(f"{seed} noise")):
                    slipped[at * count + place] = 1
            self._players[name].start(seeds[name], terms.payoffs)

        def play_round(name: str) -> None:
            meant[spans[name]] = self._players[name].play_round(told[spans[name]])

        self._ask_all(spans, start)
        zeros, told, played, fouls, over = int.from_bytes(b"0" * count), FIRST * count, bytearray(), -1, 0
        for at in range(rounds):
            if fouls != len(self.fouls):  # Nobody plays on against one who is out.
                fouls, out = len(self.fouls), bytes(name in self.fouls for name, _, _ in seats)
                over = OVER * (int.from_bytes(out) | int.from_bytes(bytes(opposite(out))))
            told = (int.from_bytes(told) | over).to_bytes(count) if over else told
            self._ask_all(spans, play_round)
            own = int.from_bytes(meant) ^ zeros ^ int.from_bytes(slipped[at * count : (at + 1) * count])
            told = (zeros | own << 1 | int.from_bytes(bytes(opposite(own.to_bytes(count))))).to_bytes(count)
            played += told
            yield at + 1
        for number, (left, right, _) in enumerate(matches):
            meetings[left, right].add(bytes(played[places[number, 0] :: count]), terms.payoffs)

    def _ask_all(self, names: Iterable[str], ask: Callable[[str], object]) -> None:
        """A thread for each core asks whoever is next, so that no core waits for another's file."""
        standing = [name for name in names if name not in self.fouls]
        waiting = iter(standing)

        def ask_in_turn() -> None:
            for name in waiting:
                try:
                    ask(name)
                except BotFault as fault:
                    self._disqualify(name, fault)

        with self._lock:
            self._check_open()
            others = [self._askers.submit(ask_in_turn) for _ in standing[1 : self._jobs]]
        ask_in_turn()
        for other in others:
            other.result()

    def _disqualify(self, name: str, fault: BotFault) -> None:
        self._check_open()  # A file that we have ended is not at fault.
        self.fouls[name] = Foul(str(fault), fault.cause, fault.line)

    def _check_open(self) -> None:
        if self._closed:
            raise Abandoned
