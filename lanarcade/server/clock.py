"""Time on the lobby thread."""

from collections.abc import Callable
from typing import NamedTuple

from .mailbox import Job

Later = Callable[[float, Job], object]


class Clock(NamedTuple):
    pace: float  # It scales every pause that is only for show.
    later: Later  # Runs a job after so many seconds.
    post: Callable[[Job], object]  # Runs a job as soon as it can. Any thread may call this one.
