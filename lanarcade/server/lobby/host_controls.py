"""What the host's page can see and do. Only the lobby thread is here, and the caller has checked the host's secret."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from ...engine.attendance import IDLE_AFTER
from ...engine.refusal import Refusal
from ...lessons.marks import QuizReport
from ...lessons.plan import Plan
from ...lessons.students import Student
from ...protocol.messages import HouseRules, LessonStep, Listing, LiveEvent, Race, Results
from ...protocol.requests import AllowPage, Begin, Eject, Request, SteerRace
from .admission import Admission
from .events import Events
from .moderation import Moderation
from .page_sign_in import PageSignIn
from .people import People
from .quiz_news import OnStage, QuizNews
from .real_names import RealNames
from .strategy_race import StrategyRace
from .tables import Tables

MOST_TABLES = 100


class Attendee(Struct, frozen=True, omit_defaults=True):
    """Someone on the class list, on the server, or both."""

    status: str  # here, away, absent, idle, unnamed or watching.
    student: Student | None = None
    player: str = ""
    nickname: str = ""
    muted: bool = False
    host: bool = False


class Overview(Struct, frozen=True):
    house: HouseRules
    attendees: list[Attendee]
    listed: int
    closed: bool
    tables: tuple[Listing, ...]
    event: LiveEvent | None
    step: LessonStep | None
    results: Results | None
    stage: OnStage | None  # These two are for a class quiz.
    report: QuizReport | None
    race: Race


class HostControls:
    def __init__(
        self,
        admission: Admission,
        people: People,
        names: RealNames,
        tables: Tables,
        moderation: Moderation,
        events: Events,
        race: StrategyRace,
        changed: Callable[[], object],
    ) -> None:
        self.admission, self.names, self.sign_in = admission, names, PageSignIn()
        self._people, self._tables, self._moderation, self._events = people, tables, moderation, events
        self._race, self._changed = race, changed

    def overview(self) -> Overview:
        news = self._events.latest.news if self._events.latest else None
        if lesson := news.lesson if news else None:
            lesson.refresh()
        return Overview(
            self.admission.house(True),
            self._attendees(),
            len(self.names.listed),
            self.names.closed,
            tuple(table for table in self._tables.listings(MOST_TABLES) if not table.event),
            news.for_host() if news else None,
            lesson.on_show if lesson else None,
            lesson.results if lesson else None,
            lesson.on_stage() if isinstance(lesson, QuizNews) else None,
            lesson.report if isinstance(lesson, QuizNews) else None,
            self._race.public,
        )

    def command(self, request: Request) -> None:
        if not request.host_only:
            raise Refusal("unexpected", "That message makes no sense here.")
        if isinstance(request, SteerRace):
            self._race.steer(request.action)
        elif not isinstance(request, AllowPage):
            self._events.command(request)
            if isinstance(request, Eject):
                self._race.remove(request.player)
            elif isinstance(request, Begin):
                self._race.steer("close")
        elif request.secret:
            self.sign_in.allow(request.secret)
        else:
            self.sign_in.allow_number(request.number)
        self._changed()

    def restock(self, plans: Mapping[str, Plan]) -> None:
        self._events.restock(plans)
        self._changed()

    def set_list(self, students: Sequence[Student] | None, closed: bool) -> None:
        """With no students, the list stays as it is."""
        self.names.set_list(self.names.listed if students is None else students, closed)
        self._ask_again()

    def release(self, player: str) -> None:
        self.names.release(player)
        self._ask_again()

    def _ask_again(self) -> None:
        for player in self._people:
            self._moderation.greet(player)
        self._changed()

    def _attendees(self) -> list[Attendee]:
        running, students = self._events.running, self.names.students
        wanted = self.names.asking or bool(running and running.state.format.real_names)
        found: dict[Student | str, Attendee] = {one: Attendee("absent", one) for one in self.names.listed}
        for player in self._people:
            student = students.get(player.id)
            idle = running and player.misses >= IDLE_AFTER
            status = "away" if player.away else "watching" if player.sits_out else "idle" if idle else "here"
            unnamed = wanted and not (student or player.sits_out or player.host or player.named_by_host)
            found[student or player.id] = Attendee(
                "unnamed" if unnamed and not player.away else status,
                student,
                player.id,
                player.name,
                player.muted,
                player.host,
            )
        return list(found.values())
