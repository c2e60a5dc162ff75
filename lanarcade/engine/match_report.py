"""What a running match posts to the event that it belongs to."""

from typing import NamedTuple

from .model import Tally, View
from .rows import Played


class MatchReport(NamedTuple):
    """It holds no more than a spectator may know, but for the rows."""

    rows: tuple[tuple[int, Played], ...]  # Those that are new, each with how many its seat had before it.
    view: View
    turns: int
    tally: Tally | None = None
    picture: bytes = b""
    suits_programs: bool = True
    movers: frozenset[int] = frozenset()  # These two are seats, as `Attendance` has them.
    missers: frozenset[int] = frozenset()
    timer: tuple[float, float] | None = None  # Seconds left, out of how many.
    running_since: float | None = None  # When that was so, on the monotonic clock. In a pause there is none.
