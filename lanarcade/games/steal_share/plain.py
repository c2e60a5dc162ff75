"""A match as a board. Its own scene has no neutral pictures, and nowhere for messages."""

from collections.abc import Sequence

from ...engine.board import Board, BoardRow
from ...engine.words import sentences, signed, t, tc
from .model import StealShareOptions, StealShareView
from .scoring import SHARE, STEAL
from .wording import IN_STEP


def payoff_lines(options: StealShareOptions) -> list[str]:
    share, steal, pays = options.label(SHARE), options.label(STEAL), options.payoffs
    return [
        sentences(
            t("Both choose {card}: {coins} each.", card=share, coins=pays.both_share),
            t("Both choose {card}: {coins} each.", card=steal, coins=pays.both_steal),
        ),
        # Translators: {steal} and {share} are the names of the two cards. {thief} and {victim} are numbers of coins.
        t(
            "One of each: {steal} gets {thief}, and {share} gets {victim}.",
            steal=steal,
            thief=pays.thief,
            share=share,
            victim=pays.victim,
        ),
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
    status = (
        t("Messages first.") if talking else t("Both choose at once.") if view.open else IN_STEP if view.in_step else ""
    )
    title = t("A or B") if options.neutral else t("Steal or Share")
    lines = (*payoff_lines(options), *said)
    columns = (tc("the latest move", "Last"), tc("what a round earns", "Pay"), t("Total"))
    return Board(view.progress, lines, columns, tuple(rows), status, only=title)
