"""What the window and the console say alike about a seat."""

from ...engine.outcome import Outcome
from ...engine.words import t, tc
from .model import StealShareView

IN_STEP = t("Waiting for the other pairs…")
RESULTS = {
    "WIN": tc("result", "WIN"),
    "DRAW": tc("result", "DRAW"),
    "LOSE": tc("result", "LOSE"),
    # Translators: The player left the match.
    "LEFT": tc("result", "LEFT"),
    "OUT OF TIME": t("OUT OF TIME"),
}


def stood_in(view: StealShareView, seat: int, round_number: int) -> bool:
    return view.past[seat][round_number - 1 : round_number].islower()


def result_word(view: StealShareView, seat: int, outcome: Outcome | None) -> str:
    if outcome and seat in outcome.timeouts:
        return "OUT OF TIME"
    return view.verdict(seat, outcome.forfeits if outcome else ())
