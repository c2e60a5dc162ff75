"""A match as a board. Its own scene has no neutral pictures, and nowhere for messages."""

from collections.abc import Sequence

from ...engine.board import Board, BoardRow
from ...engine.words import signed
from .model import StealShareOptions, StealShareView
from .scoring import SHARE, STEAL
from .wording import IN_STEP


def payoff_lines(options: StealShareOptions) -> list[str]:
    share, steal, pays = options.label(SHARE), options.label(STEAL), options.payoffs
    return [
        f"Both choose {share}: {pays.both_share} each. Both choose {steal}: {pays.both_steal} each.",
        f"One of each: {steal} gets {pays.thief}, and {share} gets {pays.victim}.",
    ]


def board(options: StealShareOptions, view: StealShareView, said: Sequence[str], talking: bool) -> Board:
    """`said` has a line for each message of this round."""
    rows = []
    for seat in (0, 1):
        last = (
            [options.label(view.choices(seat)[-1]), signed(view.totals(seat)[-1] - view.totals(seat)[-2])]
            if view.past[seat]
            else ["", ""]
        )
        mood = "locked" if view.committed[seat] else "thinking" if view.open else "idle"
        rows.append(BoardRow(seat, (*last, str(view.scores[seat])), mood))
    status = "Messages first." if talking else "Both choose at once." if view.open else IN_STEP * view.in_step
    title = "A or B" if options.neutral else "Steal or Share"
    lines = (*payoff_lines(options), *said)
    return Board(f"Round {view.progress}", lines, ("Last", "Pay", "Total"), tuple(rows), status, only=title)
