"""Plays bouts, one at a time, and looks after the processes of the bot files in them."""

import threading
from collections import Counter
from random import Random
from typing import NamedTuple

from ..botfile import BotFile
from ..games.steal_share.scoring import Choice, Payoffs
from ..games.steal_share.strategies import STRATEGIES, History, Strategy
from ..worker.parent import Fault
from .entrants import Competitor
from .match import play_match, slips

KEPT_BOTS = 16  # Starting a bot's process takes longer than a match, so this many are left running.


class Terms(NamedTuple):
    rounds: int = 200
    repeat: int = 1
    noise: float = 0.0  # The chance that a choice comes out as its opposite.
    payoffs: Payoffs = Payoffs()
    seed: int = 0


class Bout(NamedTuple):
    """Some of one pair's matches. Its luck comes from the seed, the two names and its number, and nothing else."""

    left: Competitor
    right: Competitor
    number: int
    matches: int


class Foul(NamedTuple):
    name: str
    report: str


Outcome = Counter[tuple[Choice, Choice]] | Foul


class Abandoned(Exception):
    """The tournament was stopped before its end."""


class Referee:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._bots: dict[tuple[Competitor, int], BotFile] = {}  # The longest unused comes first.
        self._lock = threading.Lock()
        self._closed = False

    def play(self, bout: Bout) -> Outcome:
        rounds, _, noise, payoffs, seed = self._terms
        luck = ascii((seed, bout.left.name, bout.right.name, bout.number))
        left_rng, right_rng, noise_rng = (Random(f"{luck} {use}") for use in ("left", "right", "noise"))
        played: Counter[tuple[Choice, Choice]] = Counter()
        try:
            for _ in range(bout.matches):
                strategies = self._seat(bout.left, 0, left_rng), self._seat(bout.right, 1, right_rng)
                slipped = slips(rounds, noise, noise_rng), slips(rounds, noise, noise_rng)
                played.update(play_match(strategies, (left_rng, right_rng), slipped, payoffs))
        except _Fouled as fouled:
            return fouled.foul
        return played

    def close(self) -> None:
        """Safe from any thread, and cuts short a bot file's move."""
        with self._lock:
            self._closed = True
            for bot in self._bots.values():
                bot.close()

    def _seat(self, entrant: Competitor, side: int, rng: Random) -> Strategy:
        if entrant.path is None:
            return STRATEGIES[entrant.name]
        key = entrant, side
        with self._lock:
            if self._closed:
                raise Abandoned
            bot = self._bots[key] = self._bots.pop(key) if key in self._bots else BotFile(entrant.path)
            if len(self._bots) > KEPT_BOTS:
                self._bots.pop(next(iter(self._bots))).close()

        def strategy(history: History, _: Random) -> Choice:
            try:
                if not history.mine:
                    bot.start_match(rng.getrandbits(64), history.payoffs)
                return bot.choose(history.mine, history.theirs)
            except Fault as fault:
                raise _Fouled(Foul(entrant.name, str(fault))) from None

        return strategy


class _Fouled(Exception):
    def __init__(self, foul: Foul) -> None:
        self.foul = foul
