"""Who plays."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..engine.text import printable
from ..games.steal_share.strategies import STRATEGIES


class Competitor(NamedTuple):
    name: str
    path: Path | None = None  # A built-in strategy has none.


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
