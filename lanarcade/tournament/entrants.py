"""Who plays."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..engine.text import printable
from ..games.steal_share.scoring import SHARE, STEAL, Choice
from ..games.steal_share.strategies import STRATEGIES, History, Strategy


class Competitor(NamedTuple):
    """A built-in strategy, a file, or one that was built from chances."""

    name: str
    path: Path | None = None
    chances: tuple[int, ...] = ()  # Of sharing, in per cent: at first, and after each of the results' OUTCOMES.
    fault: str = ""  # Why it cannot play, if that is known already.

    def strategy(self) -> Strategy:
        """For any but a file."""
        if not self.chances:
            return STRATEGIES[self.name]
        first, *after = (chance / 100 for chance in self.chances)

        def by_chance(history: History, rng: Random) -> Choice:
            mine = history.mine
            chance = after[2 * (mine[-1] == STEAL) + (history.theirs[-1] == STEAL)] if mine else first
            return SHARE if rng.random() < chance else STEAL

        return by_chance


BUILT_IN = tuple(Competitor(name) for name in STRATEGIES)


def file_entrants(paths: Iterable[Path]) -> list[Competitor]:
    """Each file once, under a name of its own: `sly`, or where that is taken, `sly.py` or `ann/sly.py`."""
    files: dict[Path, Path] = {}
    for path in paths:
        files.setdefault(path.resolve(), path.absolute())
    wishes = {path: _names(path) for path in files.values()}
    claims = Counter([*STRATEGIES, *(name for names in wishes.values() for name in set(names))])
    return [
        Competitor(next((name for name in names if claims[name] == 1), ascii(str(path))), path)
        for path, names in wishes.items()
    ]


def _names(path: Path) -> list[str]:
    tails = ("/".join(path.parts[-depth:]) for depth in range(1, len(path.parts)))
    return [printable(name) for name in (path.stem, *tails)]
