"""What the console needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar, Generic, TypeVar, cast

from ..games.rules import Event, Left, Outcome, View
from ..remote.mirror import MatchState
from .prompt import BAD, GOOD, HEADING, NOTE, Line, Prompt, counted

ViewT = TypeVar("ViewT", bound=View)
_DEPARTURES = {"left": "has left", "timeout": "ran out of time", "done": "has had a turn"}


class Narrator(ABC, Generic[ViewT]):
    """Puts one match into words, and typed words into moves."""

    unit: ClassVar[str]  # What a score counts.
    typed: ClassVar[bool] = True  # Whether a person can play it here.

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
    def tell(self, event: Event) -> Iterable[Line]: ...

    @abstractmethod
    def prompt(self, seat: int) -> Prompt: ...

    def report(self, events: Iterable[Event]) -> Iterator[Line]:
        for event in events:
            if isinstance(event, Left):
                yield Line(f"{self.name(event.seat)} {_DEPARTURES[event.reason]}.", NOTE)
            else:
                yield from self.tell(event)

    def sum_up(self, outcome: Outcome) -> Iterator[Line]:
        yield Line("")
        yield Line("Match over", HEADING)
        for place, seat in sorted((place, seat) for seat, place in enumerate(outcome.places())):
            remark = " (left)" if seat in outcome.forfeits else ""
            yield Line(f"  {place}. {self.name(seat)}: {counted(outcome.scores[seat], self.unit)}{remark}")
        honoured = outcome.honoured
        winners = " and ".join(map(self.name, honoured))
        if not winners:
            yield Line("Nobody wins.", NOTE)
        elif len(honoured) > 1:
            yield Line(f"A draw between {winners}.", NOTE)
        elif self.match.seat in honoured:
            yield Line("You win!", GOOD)
        else:
            yield Line(f"{winners} wins.", NOTE if self.match.seat is None else BAD)
