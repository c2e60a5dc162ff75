"""What a right answer is worth."""

from ...engine.library import Question

SPEED_FACTOR = 10  # Scoring by speed needs finer steps than a question's few points allow.


def points_for(question: Question, by_speed: bool, slowness: float = 0) -> int:
    """`slowness` is the share of the question's time that the answer took. The slowest still gets half."""
    if question.kind == "poll":
        return 0
    return round(question.points * SPEED_FACTOR * (1 - min(max(slowness, 0), 1) / 2)) if by_speed else question.points
