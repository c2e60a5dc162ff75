"""Rock Paper Scissors, in words."""

from collections.abc import Iterator

from ...console.narrator import Narrator
from ...console.query import BAD, GOOD, HEADING, NOTE, Line, Query, one_of, waiting
from ...engine.model import GameEvent, Move
from .model import HANDS, BoutOpened, Hand, RpsView, Shown, Throw

_HANDS: dict[str, Hand] = {word: hand for place, hand in enumerate(HANDS, 1) for word in (hand, str(place))}


class RpsNarrator(Narrator[RpsView]):
    def catch_up(self) -> Iterator[Line]:
        return self.tell(BoutOpened(self.view.bout, self.view.duellists, new_duel=True))

    def tell(self, event: GameEvent) -> Iterator[Line]:
        if isinstance(event, BoutOpened) and event.new_duel:
            length = f", best of {self.view.best_of}" if self.view.best_of > 1 else ""
            yield Line("")
            yield Line(" against ".join(map(self.name, event.seats)) + length, HEADING)
        elif isinstance(event, Shown):
            hands = ", ".join(f"{self.name(seat)} {hand}" for seat, hand in zip(event.seats, event.hands, strict=True))
            if event.winner is None:
                yield Line(f"{hands}. A draw: throw again.", NOTE)
                return
            streak = self.view.streaks[event.winner]
            prize = "the throw" if not event.duel_over else f"the duel, {streak} in a row" if streak > 1 else "the duel"
            style = GOOD if self.match.seat == event.winner else BAD if self.match.seat in event.seats else ""
            yield Line(f"{hands}. {self.name(event.winner)} takes {prize}.", style)

    def query(self, seat: int) -> Query:
        view = self.view
        if self.match.prompt:
            return Query(view.bout, "Rock, paper or scissors?", self._read, True)
        if seat in view.queue:
            return waiting(f"You are number {view.queue.index(seat) + 1} in the queue.")
        return waiting("" if view.shown else f"Waiting for {self.name(view.duellists[view.duellists[0] == seat])}.")

    def _read(self, reply: str) -> Move:
        return Throw(self.view.bout, one_of(reply, _HANDS, "Type rock, paper or scissors, or r, p or s."))
