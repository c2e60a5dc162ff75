"""A finished match's moves, from its record."""

from collections.abc import Sequence

from ..engine.rows import RESULT, UNREADABLE, Played
from ..games.built_in import GAMES
from .record import Record
from .tape import frames_of


def moves_of(record: Record) -> list[Played]:
    """Every seat gets a row, and its `earned` comes to its score, even if the tape is lost."""
    moves, closing = list(record.played), RESULT
    try:
        if not moves and (game := GAMES.get(record.game)):
            moves = list(game.rows_of(event for _, update in frames_of(record.tape) for event in update.events))
            closing = RESULT if record.tape else UNREADABLE
    except ValueError:
        closing = UNREADABLE
    return adding_up_to(
        [score - int(record.options.get("coins", 0)) for score in record.outcome.scores], moves, closing
    )


def adding_up_to(earnings: Sequence[int], moves: list[Played], closing: str = RESULT) -> list[Played]:
    """With one more row for each seat that has none, or whose moves do not explain what it earned."""
    unexplained = list(earnings)
    for played in moves:
        unexplained[played.seat] -= played.earned
    moved = {played.seat for played in moves}
    return moves + [
        Played(seat, None, closing, rest) for seat, rest in enumerate(unexplained) if rest or seat not in moved
    ]
