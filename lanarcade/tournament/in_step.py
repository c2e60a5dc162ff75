"""Matches in which a bot file plays. They all go in step, so that one message to each file carries a round of each."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from random import Random

from ..botfile import BotFault, BotProcess
from ..games.steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..games.steal_share.strategies import History
from .entrants import Competitor
from .match import slips
from .results import Foul, Meetings
from .terms import Abandoned, Terms

MATCHES_AT_ONCE = 128  # For one file, unless it has more rivals than that. Each holds a copy of the file's data.
FIRST, OVER = b"4", 8  # As runner.py reads them.
Pair = tuple[Competitor, Competitor]


class _Here:
    """A strategy of our own, asked as a file's process is."""

    def __init__(self, entrant: Competitor) -> None:
        self._strategy, self._moves = entrant.strategy(), b""

    def start(self, seeds: Sequence[str], payoffs: Payoffs) -> None:
        self._matches = [(list[Choice](), list[Choice](), Random(seed)) for seed in seeds]
        self._payoffs = payoffs

    def ask_round(self, digits: bytes) -> None:
        moves = bytearray()
        for (mine, theirs, rng), digit in zip(self._matches, digits, strict=True):
            if digit != FIRST[0]:
                mine.append(STEAL if digit & 2 else SHARE)
                theirs.append(STEAL if digit & 1 else SHARE)
            moves.append(48 + (self._strategy(History(mine, theirs, self._payoffs), rng) == STEAL))
        self._moves = bytes(moves)

    def hear(self) -> bytes:
        return self._moves

    def end(self) -> None:
        """It has no process."""


class InStep:
    def __init__(self, terms: Terms, jobs: int, python: str, log: Callable[[str, bytes], object]) -> None:
        """At most `jobs` files think at once, so that a slow one never eats into another's time."""
        self.fouls: dict[str, Foul] = {}
        self._terms, self._jobs, self._python, self._log = terms, jobs, python, log
        self._players: dict[str, BotProcess | _Here] = {}
        self._lock = threading.Lock()
        self._closed = False

    def play(self, pairs: Sequence[Pair], meetings: dict[tuple[str, str], Meetings]) -> Iterator[float]:
        """Adds to `meetings`, and after each round yields how much of it all has been played."""
        terms = self._terms
        self._hire({entrant.name: entrant for pair in pairs for entrant in pair}.values())
        size = 1 if terms.ending else max(MATCHES_AT_ONCE // (len(self._players) + 1), 1)
        for first in range(0, terms.repeat, size):
            repeats, rounds = range(first, min(first + size, terms.repeat)), terms.length(first)
            standing = [
                (left.name, right.name) for left, right in pairs if not self.fouls.keys() & {left.name, right.name}
            ]
            if not standing:
                return
            for number in self._play_together(
                [(*pair, repeat) for pair in standing for repeat in repeats], rounds, meetings
            ):
                yield (first + len(repeats) * number / rounds) / terms.repeat

    def close(self) -> None:
        """Safe from any thread, and cuts short a file's move."""
        with self._lock:
            self._closed = True
            for player in self._players.values():
                player.end()

    def _hire(self, entrants: Iterable[Competitor]) -> None:
        for entrant in entrants:
            with self._lock:
                if self._closed:
                    raise Abandoned
                try:
                    log = partial(self._log, entrant.name)
                    player = BotProcess(entrant.path, python=self._python, log=log) if entrant.path else _Here(entrant)
                    self._players[entrant.name] = player
                except BotFault as fault:
                    self.fouls[entrant.name] = Foul(str(fault), fault.cause, fault.line)
        self._ask_all(self._players, lambda *_: None)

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
            seeds[name].append(seed := ascii((terms.seed, *matches[number], side)))
            spans[name] = slice(place + 1 - len(seeds[name]), place + 1)
            for at in slips(rounds, terms.noise, Random(f"{seed} noise")) if terms.noise else ():
                slipped[at * count + place] = 1
        self._ask_all(seeds, lambda name, player: player.start(seeds[name], terms.payoffs))
        zeros, told, played, fouls, over = int.from_bytes(b"0" * count), FIRST * count, bytearray(), -1, 0
        for at in range(rounds):
            if fouls != len(self.fouls):  # Nobody plays on against one who is out.
                fouls, out = len(self.fouls), bytes(name in self.fouls for name, _, _ in seats)
                over = OVER * (int.from_bytes(out) | int.from_bytes(bytes(opposite(out))))
            told = (int.from_bytes(told) | over).to_bytes(count) if over else told
            heard = self._ask_all(spans, partial(_ask_round, told, spans))
            meant = b"".join(heard.get(name) or b"0" * len(seeds[name]) for name in spans)
            own = int.from_bytes(meant) ^ zeros ^ int.from_bytes(slipped[at * count : (at + 1) * count])
            told = (zeros | own << 1 | int.from_bytes(bytes(opposite(own.to_bytes(count))))).to_bytes(count)
            played += told
            yield at + 1
        for number, (left, right, _) in enumerate(matches):
            meeting = meetings.setdefault((left, right), Meetings(left, right))
            meeting.add(bytes(played[places[number, 0] :: count]), terms.payoffs)

    def _ask_all(self, names: Iterable[str], ask: Callable[[str, BotProcess | _Here], object]) -> dict[str, bytes]:
        heard, thinking = {}, deque[str]()

        def hear_oldest() -> None:
            name = thinking.popleft()
            try:
                heard[name] = self._players[name].hear()
            except BotFault as fault:
                if self._closed:
                    raise Abandoned from None
                self.fouls[name] = Foul(str(fault), fault.cause, fault.line)

        for name in names:
            if name not in self.fouls:
                ask(name, self._players[name])
                thinking.append(name)
            if len(thinking) >= self._jobs:
                hear_oldest()
        while thinking:
            hear_oldest()
        return heard


def _ask_round(told: bytes, spans: dict[str, slice], name: str, player: BotProcess | _Here) -> None:
    player.ask_round(told[spans[name]])
