"""A pupil's second try at the questions that they missed. It is theirs alone, and is not recorded."""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial

from ...engine.game import Setup
from ...engine.library import Question
from ...engine.options import Value
from ...engine.refusal import Refusal
from ...games.trivia.model import MIXED
from ...games.trivia.rules import Trivia
from .player import Player
from .roster import Booking, entrant_for
from .tables import Tables

_TERMS: dict[str, Value] = {"pace": "self", "timed": False, "leaderboard": False}


def seat_for_a_retry(player: Player, questions: Sequence[Question], tables: Tables) -> None:
    """Raises Refusal."""
    if not questions:
        raise Refusal("stale", "You have no missed question to try again.")
    if player.table:
        raise Refusal("at_a_table", "Leave your table first.")
    table = tables.new_table(Trivia, tables.options(Trivia, {"scoring": "accuracy", "reading": False}))
    entrants, seed = (entrant_for(player, Trivia),), secrets.randbits(64)
    setup = Setup(entrants, seed, tables.pace, {MIXED: questions}, in_lesson=True, terms=_TERMS)

    def played(_: object) -> None:
        tables.later(0, partial(table.close, ""))

    table.book(Booking(setup, lambda _: None, played, anonymous=True, banked=True, retry=True), [player], [0])


def end_retries(tables: Tables, players: Iterable[Player]) -> None:
    """The class is going on to something else."""
    for player in players:
        if (table := tables.of(player)) and table.booking and table.booking.retry:
            table.close("")
