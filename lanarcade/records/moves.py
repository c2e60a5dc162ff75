"""A match's moves, read from the events on its tape. Each game has one small reader."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..games.deny_conquer.model import Claimed, Wiped
from ..games.rps.model import Shown
from ..games.rules import Event, Left
from ..games.steal_share.model import AlgorithmChosen, AlgorithmStopped, Committed, RoundScored
from ..games.three.model import Added, Opened, Slipped
from ..games.trivia.model import NO_CHOICE, Asked, Revealed


class Played(NamedTuple):
    seat: int
    round: int | None
    move: str | int
    earned: int = 0
    opponent: int | None = None
    opponent_move: str = ""
    late: bool = False
    algorithm: bool = False
    cell: int | None = None
    number: int | None = None
    question: str = ""
    correct: bool | None = None


def _steal_share(events: Iterable[Event]) -> Iterator[Played]:
    gone: set[int] = set()
    automatic: set[int] = set()
    makers: dict[int, str] = {}  # By seat, who made this round's move.
    for event in events:
        if isinstance(event, Left):
            gone.add(event.seat)
        elif isinstance(event, AlgorithmChosen):
            automatic.add(event.seat)
        elif isinstance(event, AlgorithmStopped):
            automatic.discard(event.seat)
        elif isinstance(event, Committed):  # The rules share for one who has left.
            makers[event.seat] = "rules" if event.seat in gone else "algorithm" if event.seat in automatic else "player"
        elif isinstance(event, RoundScored):
            for seat, other in (0, 1), (1, 0):
                mine, theirs, maker = event.choices[seat], event.choices[other], makers.pop(seat, None)
                late = event.late[seat] or maker == "rules"
                yield Played(seat, event.round, mine, event.earned[seat], other, theirs, late, maker == "algorithm")


def _deny_conquer(events: Iterable[Event]) -> Iterator[Played]:
    locks: Counter[int] = Counter()
    for event in events:
        if isinstance(event, Claimed | Wiped):
            locks[event.seat] += 1
            claimed = isinstance(event, Claimed)
            yield Played(event.seat, locks[event.seat], "claim" if claimed else "wipe", int(claimed), cell=event.cell)


def _trivia(events: Iterable[Event]) -> Iterator[Played]:
    gone: set[int] = set()
    for event in events:
        if isinstance(event, Left):
            gone.add(event.seat)
        elif isinstance(event, Asked):
            asked = event
        elif isinstance(event, Revealed):
            for seat, answer in enumerate(event.answers):
                if answer is not None or seat not in gone:
                    yield Played(
                        seat,
                        event.number,
                        "" if answer is None or answer == NO_CHOICE else asked.choices[answer],
                        event.earned[seat],
                        late=answer is None,
                        question=asked.text,
                        correct=answer in event.correct,
                    )


def _rps(events: Iterable[Event]) -> Iterator[Played]:
    for event in events:
        if isinstance(event, Shown):
            for side, seat in enumerate(event.seats):
                won = int(event.duel_over and event.winner == seat)
                yield Played(seat, event.bout, event.hands[side], won, event.seats[1 - side], event.hands[1 - side])


def _three(events: Iterable[Event]) -> Iterator[Played]:
    turn = 0
    for event in events:
        if isinstance(event, Opened):
            yield Played(0, 0, "open", number=event.number)
        elif isinstance(event, Added):
            turn += 1
            yield Played(event.seat, turn, event.added, int(event.result == 1), number=event.result)
        elif isinstance(event, Slipped):
            yield Played(event.seat, turn + 1, "slip")


MOVES: dict[str, Callable[[Iterable[Event]], Iterator[Played]]] = {
    "steal-share": _steal_share,
    "deny-conquer": _deny_conquer,
    "trivia": _trivia,
    "rps": _rps,
    "three": _three,
}
