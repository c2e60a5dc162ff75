"""An event that a teacher leads. It asks for real names, moves on when she presses NEXT, and ends in slides."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from ..engine.refusal import Refusal
from ..engine.words import t, tn
from ..protocol.messages import LessonStep, LiveEvent, Message, Results, Standing
from ..protocol.requests import Steer
from .aliases import aliases
from .event import Event, TermsT
from .facts import Fact, Reached
from .inputs import Guest, Room
from .screens import Screens
from .standings import private, shortened


class Turned(Fact, frozen=True, tag="turned"):
    slide: int


class Taught(Event[TermsT]):
    own_facts: ClassVar[tuple[type[Fact], ...]] = (Turned,)
    needs_names = begins_empty = True
    takes_programs = False
    slide = 0
    has_podium = False

    @property
    @abstractmethod
    def results(self) -> Results:
        """As the room may see them now."""

    @property
    def slides(self) -> int:
        return len(self.results.charts) + len(self.results.cards) + self.has_podium

    @property
    def moment(self) -> str:
        """It changes with each press that has an effect, so a second press that names it does nothing."""
        return f"{self.ledger.phase} {self.ledger.waiting} {self.ledger.stage} {self.slide}"

    @property
    def watches_links(self) -> bool:
        """Phones are put down, and lock, while the class talks."""
        return super().watches_links and self.ledger.phase != "names" and not self.ledger.waiting

    @abstractmethod
    def _go_on(self) -> None:
        """NEXT was pressed before the end. Raises Refusal."""

    @property
    def _shows_real_names(self) -> bool:
        return super()._shows_real_names and not self.manners.anonymous

    def _learn(self, fact: Fact) -> None:
        if isinstance(fact, Turned):
            self.slide = fact.slide

    def _wait_for_names(self) -> None:
        """The teacher says when to begin."""

    def _steer(self, request: Steer) -> None:
        if request.action not in ("next", "back", "skip"):
            super()._steer(request)
        elif request.at not in ("", self.moment):
            return
        elif self.ledger.over:
            slide = min(self.slide, self.slides - 1) + (-1 if request.action == "back" else 1)
            self._note(Turned(max(min(slide, self.slides - 1), 0)))
        elif request.action != "back":
            self._go_on()

    def _begin_playing(self) -> None:
        if not self.entrants.ready(self.room, or_just_gone=True):
            raise Refusal("too_few", t("Nobody is ready to play. Wait for students to join and give their names."))
        self._pause("")
        self._note(Reached("countdown", self.ledger.stage))
        self._begin_stage()


TaughtT = TypeVar("TaughtT", bound=Taught[Any])


class TaughtScreens(Screens[TaughtT]):
    step: LessonStep  # For a host or a big screen.

    @abstractmethod
    def _step(self, room: Room) -> LessonStep:
        """As a big screen shows it before the end."""

    @abstractmethod
    def _own_step(self, guest: Guest, step: LessonStep) -> LessonStep:
        """With what only this student is told."""

    def refresh(self, room: Room) -> None:
        super().refresh(room)
        event, step = self.event, self._step(room)
        if event.ledger.over:
            slides, slide = event.slides, min(event.slide, event.slides - 1)
            podium = slide + 1 == slides and event.has_podium
            step = LessonStep(
                *(step.event, "podium" if podium else "debrief", step.parts, step.part, step.game),
                status=t("{number} of {total}", number=slide + 1, total=slides)
                if slides
                else t("There are no results."),
                next=t("NEXT") if slide + 1 < slides else "",
                slide=slide if slides and not podium else None,
            )
        if step.step == "podium" and event.manners.anonymous:
            self._disguise()
        self.step = replace(step, moment=event.moment)
        self._for_students = replace(step, status="", next="", slide=None)

    def details_for(self, guest: Guest) -> list[Message]:
        step = self._own_step(guest, self.step if guest.host or guest.sits_out else self._for_students)
        return [self.event.results, step] if guest.host else [step]

    def live_for(self, guest: Guest) -> LiveEvent:
        live = super().live_for(guest)
        return live if guest.host else replace(live, glimpses=(), featured=None)

    def for_host_page(self) -> dict[str, object]:
        return super().for_host_page() | {"step": self.step, "results": self.event.results}

    def _describe(self, room: Room) -> LiveEvent:
        return replace(super()._describe(room), lesson=True)

    def _cut(self, live: LiveEvent, row: int | None, viewer: str, short: bool) -> LiveEvent:
        if self.step.step != "podium":
            return private(live, row)
        return shortened(live, row) if short else live

    def _disguise(self) -> None:
        """Ties are listed by alias, since the order in which students came would tell who they are."""
        names, real = aliases(self.event), self.live.standings
        rows = {whose: Standing(names[whose], real[at].place, real[at].points, 0) for whose, at in self._rows.items()}
        order = sorted(rows, key=lambda whose: (rows[whose].place, names[whose].name))
        self._rows = {whose: at for at, whose in enumerate(order)}
        self.live = replace(self.live, standings=tuple(rows[whose] for whose in order))

    def _signed_in(self, room: Room) -> str:
        present = self.event.entrants.present(room)
        unnamed = sum(self.event.entrants.is_unnamed(guest.id) for guest in present)
        count = len(present) - unnamed
        if not unnamed:
            # Translators: They have joined the lesson.
            return tn("{count} student in", "{count} students in", count)
        return tn(
            "{count} student in, {unnamed} still to give a name",
            "{count} students in, {unnamed} still to give a name",
            count,
            unnamed=unnamed,
        )
