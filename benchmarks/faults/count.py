"""What an event should come to, from what the phones and the teacher did. It uses none of the arcade's reckoning."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

COINS = {"SHARE": 3, "STEAL": 5}  # In the simulated lesson, a move's pay does not depend on the partner's.
POINTS = 10
QUESTIONS = (1, 2, 3, 4)  # The odd ones are choices and the even ones are typed. The pack says that "a" is right.


class Deed(NamedTuple):
    """Something that the server accepted."""

    lines: int  # How many lines the server had to save by then. If a kill loses one of those, it loses the deed.
    kind: str
    key: Any
    value: Any


class Count:
    def __init__(self, deeds: Iterable[Deed]) -> None:
        self.moves: dict[tuple[str, int, int], str] = {}  # By player, stage and question or round, in order.
        self.latest: dict[tuple[str, Any], Any] = {}
        for _, kind, key, value in deeds:
            if kind != "move":
                self.latest[kind, key] = value
            elif key in self.moves:
                raise AssertionError(f"The server took the move {key} twice.")
            else:
                self.moves[key] = value

    def student_of(self, player: str) -> str:
        return str(self.latest.get(("name", player), ""))

    def moves_by(self, student: str) -> list[str]:
        return [move for (player, _, _), move in self.moves.items() if self.student_of(player) == student]

    def right_answers(self, stage: int) -> Counter[str]:
        """By player, in a party."""
        return Counter(player for (player, at, _), move in self.moves.items() if at == stage and move == "a")

    @property
    def counted(self) -> list[int]:
        return [number for number in QUESTIONS if not self.latest.get(("left out", number))]

    def cells(self, student: str) -> list[int | None]:
        """A student's first answer counts."""
        own = [item for item in self.moves.items() if self.student_of(item[0][0]) == student]
        answers = {number: move for (_, _, number), move in reversed(own)}
        return [self._cell(student, number, answers.get(number)) for number in self.counted]

    def correct(self, student: str) -> int:
        total = self.latest.get(("mark", (student, 0)))
        return self.cells(student).count(1) if total is None else int(min(total, len(self.counted)))

    def _cell(self, student: str, number: int, answer: str | None) -> int | None:
        by_hand = self.latest.get(("mark", (student, number)))
        if by_hand is not None or answer is None:
            return by_hand
        if number % 2:
            return int(answer == self.latest.get(("key", number), "a"))
        return int(self.latest.get(("judged", (number, answer)), answer == "a"))


def party_points(scores: dict[str, int], quitters: set[str]) -> dict[str, int]:
    """As the manual has it: 2 for finishing, and up to 8 more for the share of the table that a player beat."""
    merits = {player: -1 if player in quitters else score for player, score in scores.items()}
    beaten = {
        player: sum(1 if merit > other else 0.5 if merit == other else 0 for other in merits.values()) - 0.5
        for player, merit in merits.items()
    }
    return {player: 0 if player in quitters else round(2 + 8 * n / (len(merits) - 1)) for player, n in beaten.items()}
