"""A teacher's corrections to a quiz. Each is a fact, and a later one undoes an earlier."""

from collections.abc import Sequence

from ...engine.library import Question
from ...engine.marking import folded
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...protocol.requests import AcceptAnswer
from ..facts import Fact


class Judged(Fact, frozen=True, tag="judged"):
    question: int
    text: str
    right: bool


FACTS = (Judged,)


class Rulings:
    def __init__(self) -> None:
        self.judged: dict[tuple[int, str], bool] = {}  # By question and folded text.

    def learn(self, fact: Fact) -> None:
        if isinstance(fact, Judged):
            self.judged[fact.question, folded(fact.text)] = fact.right

    def is_right(self, row: Played) -> bool:
        accepted = self.judged and self.judged.get((row.number or 0, folded(str(row.move))))
        return bool(row.correct or accepted)


def ruling_for(request: AcceptAnswer, questions: Sequence[Question]) -> Fact:
    """Raises Refusal."""
    if not (0 < request.question <= len(questions) and questions[request.question - 1].kind in ("typed", "number")):
        raise Refusal("bad_option", "Only an answer that was typed in a class quiz can be accepted.")
    return Judged(request.question, request.text, request.accepted)
