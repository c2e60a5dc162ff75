"""What an export needs to know of a move."""

from typing import NamedTuple


class Played(NamedTuple):
    seat: int
    round: int | None
    move: str | int | float
    earned: int = 0
    opponent: int | None = None
    opponent_move: str = ""
    late: bool = False
    algorithm: bool = False
    cell: int | None = None
    number: int | None = None
    question: str = ""
    correct: bool | None = None
