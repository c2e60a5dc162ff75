"""The one place where the console writes, so the one place where others' text is made harmless."""

import sys

from rich.cells import cell_len
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from ..engine.text import printable
from .query import BAD, NOTE, QUIET, Line

HURRY_SECONDS = 5
_ERASE = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))


class _Output(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Terminal:
    """Lines scroll by. On a terminal, a last line with the clock and the reply is redrawn in place below them."""

    def __init__(self) -> None:
        self._output = _Output(soft_wrap=True, force_terminal=sys.stdout.isatty())
        self._live = self._output.is_terminal and not self._output.is_dumb_terminal
        self._drawn = Text()

    def say(self, *lines: Line) -> None:
        for line in lines:
            self.clear()
            self._output.print(Text(printable(line.text), line.style), soft_wrap=not self._live)

    def announce(self, question: str, seconds: int | None) -> None:
        """Stands in for the last line where that cannot be drawn."""
        if question and not self._live:
            self.say(Line(question if seconds is None else f"[{seconds} s] {question}"))

    def echo(self, question: str, reply: str) -> None:
        self.say(Line(f"{question} {reply}" if self._live else f"> {reply}", QUIET))

    def draw(self, question: str, seconds: int | None, reply: str) -> None:
        if not self._live:
            return
        room = self._output.width - 1  # A line that wrapped could not be erased.
        line = Text()
        if seconds is not None:
            line.append(f"[{seconds:>2} s] ", BAD if seconds <= HURRY_SECONDS else NOTE)
        line.append(printable(question), "bold")
        reply = printable(reply)
        while reply and cell_len(reply) > room // 2:
            reply = reply[1:]
        line.truncate(max(room - cell_len(reply) - 1, 0))
        line.append(f" {reply}")
        if line != self._drawn:
            with self._output:
                self.clear()
                self._output.print(line, end="")
            self._drawn = line

    def clear(self) -> None:
        if self._drawn:
            self._drawn = Text()
            self._output.control(_ERASE)
