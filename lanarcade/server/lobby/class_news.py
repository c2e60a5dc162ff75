"""What the news of a lesson and of a class quiz have in common. Only the lobby thread is here."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from ...engine.words import plural
from ...events.state import EventState
from ...protocol.messages import LessonStep, Results
from .event_tables import EventTables
from .people import People
from .player import Player


class ClassNews(ABC):
    def __init__(self, event: str, state: EventState, tables: EventTables, people: People, podium: bool) -> None:
        self.results = Results(event, state.format.title)
        self.on_show = self._for_all = LessonStep(event, "names", (), 0, "")  # For a big screen, and for anyone else.
        self._event, self._state, self._tables, self._people = event, state, tables, people
        self._podium, self._slide = podium, 0

    @abstractmethod
    def _now(self) -> LessonStep:
        """As a big screen shows it, but for the debrief's slides. It brings the results up to date."""

    @abstractmethod
    def _for_student(self, player: Player, step: LessonStep) -> LessonStep: ...

    def title_for(self, player: Player) -> str:
        return self._state.format.title

    def move_play_on(self) -> None:  # noqa: B027
        """NEXT was pressed during play."""

    def turn_slide(self, by: int) -> None:
        self._slide = min(max(self._slide + by, 0), max(self._slides - 1, 0))

    def refresh(self) -> None:
        step = self._now()
        if self._state.over:
            self.turn_slide(0)
            last = self._slide + 1 >= self._slides
            podium, place = last and self._podium, f"{self._slide + 1} of {self._slides}"
            step = replace(
                step, step="podium" if podium else "debrief", lines=(), progress="", next="" if last else "NEXT"
            )
            step = replace(
                step,
                status=place if self._slides else "There are no results.",
                slide=None if podium or not self._slides else self._slide,
            )
        self.on_show = replace(step, moment=f"{step.step} {self._state.stage} {self._slide} {step.moment}")
        self._for_all = replace(step, moment="", status="", next="", slide=None)

    def tell(self, player: Player) -> int:
        """Returns how many bytes were sent."""
        step = self.on_show if player.host or player.sits_out else self._for_all
        return (player.update(self.results) if player.host else 0) + player.update(self._for_student(player, step))

    def tell_big_screens(self) -> None:
        """Their news is not merged with the room's, which can wait for the link."""
        self.refresh()
        for player in self._people:
            if player.peer and (player.host or player.sits_out):
                self.tell(player)

    @property
    def _slides(self) -> int:
        return len(self.results.charts) + len(self.results.cards) + self._podium

    def _present(self) -> list[str]:
        entries = self._state.entries
        return [one.id for one in self._people if one.id in entries and not (one.away or one.sits_out)]

    def _signed_in(self) -> str:
        present = self._present()
        unnamed = sum(self._state.entries[player].who.unnamed for player in present)
        return f"{plural(len(present) - unnamed, 'student')} in" + f", {unnamed} still to give a name" * bool(unnamed)
