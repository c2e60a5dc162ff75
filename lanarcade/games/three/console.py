"""Game of Three, in words."""

from collections.abc import Iterator
from functools import partial

from ...console.narrator import Narrator
from ...console.query import BAD, GOOD, HEADING, NOTE, Line, Nonsense, Query, one_of, plain
from ...engine.model import GameEvent, Move
from .model import Add, Added, Automatic, ModeChanged, Opened, Slipped, ThreeView

_ADDITIONS = {"-1": -1, "-": -1, "0": 0, "+0": 0, "-0": 0, "1": 1, "+1": 1, "+": 1}
_MODES = {"automatic": True, "manual": False}


class ThreeNarrator(Narrator[ThreeView]):
    def tell(self, event: GameEvent) -> Iterator[Line]:
        if isinstance(event, Opened):
            yield Line(f"{self.name(0)} opens with {event.number}.", HEADING)
        elif isinstance(event, Added):
            added = f"{event.added:+}" if event.added else "0"
            text = f"{self.name(event.seat)} adds {added}: {event.result * 3} / 3 = {event.result}"
            yield Line(text, GOOD if event.seat == self.match.seat else "")
        elif isinstance(event, Slipped):
            yield Line(f"{self.name(event.seat)} slips, which loses in blitz.", BAD)
        elif isinstance(event, ModeChanged):
            yield Line(f"{self.name(event.seat)} switches to {'automatic' if event.automatic else 'manual'}.", NOTE)

    def query(self, seat: int) -> Query:
        view = self.view
        if view.automatic[seat]:
            return Query("automatic", "Playing for you. Type manual to take over.", partial(_switch, to=False))
        if not self.match.prompt:
            # Keyed as the coming turn, since "auto" answers that too, even if the server has yet to say so.
            return Query(view.turn + 1, f"Waiting for {self.name(view.mover)}.", partial(_switch, to=True))
        return Query(view.turn, f"The number is {view.number}. Add -1, 0 or +1 (or auto)?", self._read, True)

    def _read(self, reply: str) -> Move:
        added = _ADDITIONS.get(plain(reply).replace(" ", ""))
        if added is None:
            return _switch(reply, to=True, hint="Type -1, 0 or +1, or auto to have it played for you.")
        return Add(self.view.turn, added)


def _switch(reply: str, to: bool, hint: str = "It is not your move. You can type auto or manual.") -> Move:
    if one_of(reply, _MODES, hint) != to:
        raise Nonsense(f"You are on {'manual' if to else 'automatic'} already.")
    return Automatic(to)
