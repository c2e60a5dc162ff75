"""Any game, in words, from its boards and prompts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from string import ascii_lowercase

from rich.cells import cell_len

from ..engine.board import Board
from ..engine.model import GameEvent, Reply, View
from ..engine.prompt import Prompt
from ..engine.refusal import Refusal
from ..remote.mirror import MatchState
from .narrator import Narrator
from .query import GOOD, HEADING, Line, Nonsense, Query, read_choice, waiting


class PlainNarrator(Narrator[View]):
    def __init__(self, match: MatchState) -> None:
        super().__init__(match)
        self._board: object = None  # These two as they were last printed.
        self._prompt: Prompt | None = None

    def tell(self, event: GameEvent) -> Iterable[Line]:
        return ()

    def report(self, events: Iterable[GameEvent]) -> Iterator[Line]:
        yield from super().report(events)
        board, prompt = self.match.board, self.match.prompt
        gist = board and (board.title, board.lines, [(row.seat, row.cells) for row in board.rows])
        if board and gist != self._board:
            self._board = gist
            yield from (Line(""), Line(board.title, HEADING), *map(Line, board.lines), *self._table(board))
        if prompt and prompt != self._prompt:
            self._prompt = prompt
            yield from (
                Line(f"  {letter}) {text}") for letter, text in zip(ascii_lowercase, prompt.choices, strict=False)
            )

    def query(self, seat: int) -> Query:
        if prompt := self.match.prompt:
            return Query(prompt.id, prompt.text, partial(_read, prompt), True)
        return waiting(self.match.board.status if self.match.board else "")

    def _table(self, board: Board) -> Iterator[Line]:
        table = [("", *board.columns), *((self.name(row.seat), *row.cells) for row in board.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=False)]
        for cells, row in zip(table, (None, *board.rows), strict=True) if board.rows else ():
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=False))
            yield Line("  " + "  ".join(padded).rstrip(), GOOD if row and row.mood == "happy" else "")
        if board.more:
            yield Line(f"  and {board.more} more")


def _read(prompt: Prompt, reply: str) -> Reply:
    value: object = reply
    if prompt.kind == "choice":
        value = read_choice(reply, prompt.choices)
    elif prompt.kind == "number":
        with suppress(ValueError):
            value = float(reply.strip().replace("−", "-"))
    try:
        return Reply(prompt.id, prompt.checked(value))
    except Refusal as refusal:
        raise Nonsense(refusal.reason) from None
