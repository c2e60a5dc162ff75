"""Telling everyone of the live event, each as much as they may and need know. Only the lobby thread is here."""

import time

from msgspec.structs import replace

from ...events.lesson import Lesson
from ...events.quiz import Quiz
from ...events.report import describe, masked, private, shortened
from ...events.state import EventState
from ...protocol.messages import LiveEvent, Notice
from .class_news import ClassNews
from .countdown import Countdown
from .event_tables import EventTables
from .featured import Featured
from .lesson_news import LessonNews
from .people import People
from .player import Player
from .quiz_news import QuizNews


class EventNews:
    def __init__(
        self,
        event: str,
        state: EventState,
        tables: EventTables,
        countdown: Countdown,
        people: People,
        pace: float,
    ) -> None:
        self.apology = ""  # For everyone, once.
        self.featured = Featured(pace)
        self.voters: set[str] = set()
        self.unrevealed = 0
        self._countdown = countdown
        self._event, self._state, self._tables, self._people = event, state, tables, people
        self._latest: LiveEvent | None = None
        self._rows: dict[str, int] = {}
        self._noticed: set[str] = set()
        self.lesson: ClassNews | None = None
        if isinstance(state.format, Lesson):
            self.lesson = LessonNews(event, state, state.format, tables, people)
        elif isinstance(state.format, Quiz):
            self.lesson = QuizNews(event, state, state.format, tables, people)

    def title_for(self, player: Player) -> str:
        return self.lesson.title_for(player) if self.lesson else self._state.format.title

    def review_tables(self) -> bool:
        """Tells whether the big screen has news."""
        running = list(self._tables.running.values())
        return self._state.format.featured and self.featured.review(running, time.monotonic())

    def electorate(self) -> set[str]:
        return {one.id for one in self._people if not (one.away or one.sits_out or one.program)} & set(
            self._state.entries
        )

    def votes_needed(self) -> int:
        """Everyone, to skip a countdown, since someone may still be reading. A majority, to play again."""
        if not self._state.format.show or self._state.phase not in ("countdown", "over"):
            return 0
        voters = len(self.electorate())
        return voters // 2 + 1 if self._state.over else voters

    def refresh(self) -> None:
        state, running = self._state, [table for table, _ in self._tables.running.values()]
        here = {player.id for player in self._people if not (player.away or player.sits_out)}
        playing = {member.id for table in running for member in table.members} & state.entries.keys()
        self.review_tables()
        if self.lesson:
            self.lesson.refresh()
        latest = replace(
            describe(self._event, state, here, playing, self.voters),
            featured=self.featured.table,
            glimpses=self.featured.glimpses,
            votes=len(self.voters & here),
            votes_needed=self.votes_needed(),
            unrevealed=self.unrevealed,
            how_to=self._countdown.explaining,
        )
        if self._latest is None or latest != replace(self._latest, seconds=0):
            self._latest = replace(latest, seconds=self._countdown.seconds_left)
            self._rows = {one.person.player: row for row, one in enumerate(latest.standings)}

    def tell_all(self, urgent: bool) -> list[int]:
        """Returns how many bytes each was sent. A phone in a match shows no standings, so its news can wait."""
        self.refresh()
        return [self._tell(one) for one in self._people if one.peer and (urgent or not (one.lean and one.seat))]

    def tell_newcomer(self, player: Player) -> None:
        if self._latest is None or player.id not in self._rows or len(self._rows) <= 50:
            self.refresh()  # A whole room coming back at once must not have it worked out for each.
        self._tell(player, self._countdown.seconds_left)

    def for_host(self) -> LiveEvent | None:
        """The host's page may be on a projector, so it shows no more than a big screen does."""
        event = self._latest and shortened(self._latest, None)
        if event and self.lesson and self.lesson.on_show.step != "podium":
            return private(event, None)
        return masked(event, "") if event and self._is_masked else event

    @property
    def _is_masked(self) -> bool:
        return self._state.format.anonymous and self._state.begun and (not self._state.over or bool(self.lesson))

    def _tell(self, player: Player, seconds: float | None = None) -> int:
        event = self._latest
        assert event
        if self.apology and player.id not in self._noticed:
            self._noticed.add(player.id)
            player.send(Notice(self.apology))
        if (title := self.title_for(player)) != event.title:
            event = replace(event, title=title)
        if seconds is not None:
            event = replace(event, seconds=seconds)
        if (player.seat and event.glimpses) or (self.lesson and not player.host):
            event = replace(event, glimpses=(), featured=None)
        sent = self.lesson.tell(player) if self.lesson else 0
        if self.lesson and self.lesson.on_show.step != "podium":
            event = private(event, self._rows.get(player.id))
        elif player.lean and not player.host:
            event = shortened(event, self._rows.get(player.id))
        if self._is_masked:
            event = masked(event, player.id)
        known = player.told.get(LiveEvent)
        if isinstance(known, LiveEvent) and known is not event and replace(known, seconds=event.seconds) == event:
            return sent
        return sent + player.update(event)
