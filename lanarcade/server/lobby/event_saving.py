"""What the records and the journal keep of a live event, beside its matches. Only the lobby thread is here."""

from collections.abc import Callable

from msgspec.structs import replace

from ...events.lesson import Lesson
from ...events.quiz import Quiz
from ...events.state import EventState
from ...records.record import EventRecord, Kept, QuizRecord
from ..journal import JournalLine, Totals
from .event_tables import EventTables
from .real_names import RealNames


class EventSaver:
    def __init__(
        self,
        event: str,
        state: EventState,
        names: RealNames,
        booked: EventTables,
        keep: Callable[[Kept], object],
        note: Callable[[JournalLine], object],
    ) -> None:
        self._event, self._state, self._names, self._booked = event, state, names, booked
        self._keep, self._note = keep, note
        self._totals: dict[str, int] = {}

    def keep_record(self) -> None:
        state, form = self._state, self._state.format
        students = {key: one.who.student for key, one in state.entries.items() if one.who.student}
        plan = form.plan if isinstance(form, Lesson) else None
        quiz = (
            QuizRecord(tuple(replace(one, picture=b"") for one in form.questions), form.alone, state.accepted)
            if isinstance(form, Quiz)
            else None
        )
        if state.begun and (students or form.taught):
            self._keep(EventRecord(self._event, form.title, students, self._names.listed, plan, quiz))

    def note_totals(self) -> None:
        totals = {key: entry.points for key, entry in self._state.entries.items() if entry.counts}
        for number, (_, match) in self._booked.running.items() if self._state.format.by_move else ():
            # Read while the game thread plays on: each score is whole, and at worst a moment old.
            for key, score in zip(self._state.fixtures[number].seating.players, match.game.scores, strict=False):
                if key:
                    totals[key] = totals.get(key, 0) + score
        if changed := dict(totals.items() - self._totals.items()):
            self._note(Totals(changed))
        self._totals = totals
