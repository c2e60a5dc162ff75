"""A seat at Steal or Share, played by a strategy file."""

from random import Random

from ...botfile import BotFile
from ...engine.bots import Plan
from .bots import Strategist
from .model import StealShareView
from .scoring import Choice
from .strategies import History


class FileBot(Strategist):
    """For one match. Raises Fault."""

    def __init__(self, file: BotFile, pace: float) -> None:
        super().__init__(self._ask, Random(), pace)
        self._file = file
        self._started = False
        self._choices: dict[int, Choice] = {}

    def plan(self, view: StealShareView, seat: int) -> Plan | None:
        if not self._started:
            self._started = True
            self._file.start_match(self.rng.getrandbits(64), view.payoffs)
        return super().plan(view, seat)

    def _ask(self, history: History, rng: Random) -> Choice:
        """Once a round, even if the move has to be sent again: the file may be keeping count."""
        played = len(history.mine)
        if played not in self._choices:
            self._choices[played] = self._file.choose(history.mine, history.theirs)
        return self._choices[played]
