"""What the window and the console say alike about a question."""

from .model import TriviaView

HINTS = {"several": "Pick all that are right", "typed": "Type your answer", "number": "Type a number", "poll": "A poll"}


def own_result(view: TriviaView, seat: int | None, answered: int) -> str:
    """In a class it names nobody."""
    reveal = view.reveal
    assert reveal
    if view.question.kind == "poll":
        return f"{answered} voted."
    if seat is None:
        return f"{reveal.rights} of {answered} got it right."
    if reveal.answers[seat] is None:
        return "You did not answer."
    said = f" You said {view.typed}." if view.question.kind in ("typed", "number") else ""
    return "Right!" if reveal.was_right(seat) else f"Not this time.{said}"
