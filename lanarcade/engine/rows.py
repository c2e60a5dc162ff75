"""What an export needs to know of a move."""

from typing import NamedTuple

# In place of a move, in a row that only accounts for a score.
RESULT, UNREADABLE = "result", "unreadable"
FOLLOW_UP = "spend"  # The role of a row that only completes the decision before it.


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
    role: str = ""  # In an experiment, which of a round's decisions it was.
    intended: str = ""  # Under noise, what was chosen.
    message: str = ""
    seconds: float | None = None  # From the question to the answer.

    @property
    def is_move(self) -> bool:
        return self.move not in (RESULT, UNREADABLE) or bool(self.question)
