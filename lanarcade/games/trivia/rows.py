"""A match's moves, for an export, read from its events."""

from collections.abc import Iterable, Iterator

from ...engine.model import GameEvent, Left, Returned
from ...engine.phrase import ENGLISH
from ...engine.rows import Played
from .model import NO_CHOICE, PASS, PASSED, Asked, Revealed


def rows_of(events: Iterable[GameEvent]) -> Iterator[Played]:
    gone: set[int] = set()
    for event in events:
        if isinstance(event, Left):
            gone.add(event.seat)
        elif isinstance(event, Returned):
            gone.discard(event.seat)
        elif isinstance(event, Asked):
            asked = event
        elif isinstance(event, Revealed):
            for seat, answer in enumerate(event.answers):
                if answer is not None or seat not in gone or event.earned[seat]:
                    yield Played(
                        seat,
                        event.number,
                        event.guesses[seat] if event.guesses else ENGLISH.say(_spelt(answer, asked)),
                        event.earned[seat],
                        late=answer is None,
                        question=ENGLISH.say(asked.text),
                        correct=event.was_right(seat),
                    )


def _spelt(answer: int | None, asked: Asked) -> str:
    return "" if answer is None or answer == NO_CHOICE else PASS if answer == PASSED else asked.choices[answer]
