"""What every kind of event has in common. An event is a series of stages, each seated on one countdown."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..engine.library import Library
from ..engine.model import View
from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.show import Award


class Seating(NamedTuple):
    """One table."""

    game: str
    options: dict[str, Value]
    players: list[str]  # By seat, each one's id. An empty one is a bot.
    rounds_before: int = 0  # Where it carries on from a match that was walked out of.
    last_round: int = 0  # An unknown end. No client may learn it.
    treatment: int = 0
    terms: dict[str, Value] = {}  # noqa: RUF012 - a NamedTuple's default, never changed


class Honour(NamedTuple):
    award: Award
    players: list[str]
    score: int


class Format(ABC):
    unit: str  # What the standings count.
    title: str
    by_move = False  # Whether the points are the match's own score, so that each move's share is known.
    banked = False  # Whether only a player's own score counts, and not whom it beats.
    featured = False  # Whether a big screen should show a match, rather than the standings.
    show = False  # Whether it has how-tos, votes, awards and a podium that is revealed step by step.
    taught = False  # Whether it is a lesson, which waits for the host before each part.
    briefs = False  # Whether each part opens on instructions.
    anonymous = False
    real_names = False
    programs = True  # Whether a client that says it is a bot may take part.

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    @abstractmethod
    def games(self, players: int) -> tuple[str, ...]:
        """The game of each stage, for this many at the start."""

    @abstractmethod
    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        """Tables for those who are here. Stages count from 0, and are asked for in order."""

    @property
    def library(self) -> Library | None:
        """What its matches ask, if it has chosen that itself."""
        return None

    def enrol(self, player: str) -> None:  # noqa: B027
        """Hears of each player once they have any name that is required."""

    def starts_part(self, stage: int) -> bool:
        return False

    def seats_late(self, turns_played: int) -> bool:
        """Whether those who arrive in the middle of a stage get tables of their own, from `seat_late`."""
        return False

    def seat_late(self, players: Sequence[str], turns_played: int) -> list[Seating]:
        return []

    def points(self, outcome: Outcome) -> list[int]:
        """By seat. Whatever the score shows, one who left gets nothing."""
        return [0 if seat in outcome.forfeits else score for seat, score in enumerate(outcome.scores)]

    def review(self, seating: Seating, view: View, outcome: Outcome) -> Seating | None:  # noqa: B027
        """Sees a table's last view. May seat someone again, for what the match still owes them."""

    def how_to_steps(self, stage: int) -> int:
        return 0

    def honours(self) -> list[Honour]:
        return []

    def share_rates(self) -> tuple[float, ...]:
        return ()
