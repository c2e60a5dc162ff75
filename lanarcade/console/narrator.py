"""What the console needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar, cast

from ..engine.model import GameEvent, Left, Returned, View
from ..engine.verdict import Verdict
from ..remote.mirror import MatchState
from .query import BAD, GOOD, HEADING, NOTE, Line, Query

ViewT = TypeVar("ViewT", bound=View)


class Narrator(ABC, Generic[ViewT]):
    """Puts one match into words, and typed words into moves."""

    def __init__(self, match: MatchState) -> None:
        self.match = match

    @property
    def view(self) -> ViewT:
        return cast(ViewT, self.match.view)

    def name(self, seat: int) -> str:
        return self.match.person(seat).name

    def catch_up(self) -> Iterable[Line]:
        """For someone who arrives in the middle."""
        return ()

    @abstractmethod
    def tell(self, event: GameEvent) -> Iterable[Line]: ...

    @abstractmethod
    def query(self, seat: int) -> Query:
        """The server says whether there is a prompt to answer. This puts it, or the wait, into words."""

    def report(self, events: Iterable[GameEvent]) -> Iterator[Line]:
        for event in events:
            if isinstance(event, Left):
                yield Line(self.match.departure(event), NOTE)
            elif isinstance(event, Returned):
                yield Line(f"{self.name(event.seat)} is back.", NOTE)
            else:
                yield from self.tell(event)

    def sum_up(self, verdict: Verdict) -> Iterator[Line]:
        yield Line("")
        yield Line("Match over", HEADING)
        yield from (Line(f"  {one.place}. {self.name(one.seat)}: {one.score}") for one in verdict.finishers)
        yield Line(verdict.text, NOTE if self.match.seat is None else GOOD if verdict.cheer else BAD)
