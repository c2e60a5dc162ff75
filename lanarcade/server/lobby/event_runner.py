"""Runs one live event: it keeps the time, watches who is here, and feeds both to the event's state.

Only the lobby thread is here. Whatever changes the state goes through `_apply`, and so into the journal.
"""

import time
from collections.abc import Callable
from functools import partial

from ...engine.marking import folded
from ...engine.refusal import Refusal
from ...events import inputs
from ...events.inputs import EventInput, PauseCause
from ...events.quiz import Quiz
from ...events.state import EventState
from ...protocol.messages import Notice
from ...quiz.stock import Loans
from ..journal import JournalLine
from ..match.thread import Match
from .class_news import ClassNews
from .countdown import Countdown
from .event_entrants import EventEntrants
from .event_news import EventNews
from .event_saving import EventSaver
from .event_setup import Restored
from .event_tables import EventTables
from .link_watch import LinkWatch
from .people import People
from .player import Player
from .real_names import RealNames
from .tables import Tables

RESULT_SECONDS = 7  # How long a table stays to show its result.
LESSON_RESULT_SECONDS = 3.5  # Its pairings may be of one round each.
PODIUM_STEP_SECONDS = 3
WATCH_SECONDS = 0.25


class EventRunner:
    def __init__(
        self,
        event: str,
        state: EventState,
        loans: Loans,
        people: People,
        names: RealNames,
        tables: Tables,
        note: Callable[[JournalLine], object],
        changed: Callable[[], object],
    ) -> None:
        """`changed` hears that there is news which can wait."""
        self.state = state
        self._people, self._names, self._tables = people, names, tables
        self._note, self._changed = note, changed
        self._booked = EventTables(event, state, loans, people, tables, note, self._played)
        self._countdown = Countdown(state, tables.later, tables.pace, self._tell_now, self._counted_down)
        self.news = EventNews(event, state, self._booked, self._countdown, people, tables.pace)
        self.entrants = EventEntrants(state, people, names, self._booked, self._apply)
        self._saver = EventSaver(event, state, names, self._booked, tables.keep, note)
        self._watch = LinkWatch()
        self._held: list[int] = []  # Tables to clear, whose results stay on show through a pause.

    def check_players(self, end_matches: bool) -> None:
        """Before it begins. A lesson begins by waiting for people. Raises Refusal."""
        free = any(
            self.entrants.may_play(one) and not one.away and (end_matches or not one.seat) for one in self._people
        )
        if not (free or self.state.format.taught):
            raise Refusal("too_few", "Nobody is free to play. Wait for the matches to end, or for someone to join.")

    def begin(self, end_matches: bool) -> None:
        for player in [player for player in self._people if player.seat and self.entrants.may_play(player)]:
            if not end_matches:
                title = self.news.title_for(player)
                player.send(Notice(f"{title} has begun. You can join in once you are out of this match."))
            elif table := self._tables.of(player):
                table.close("The host has ended that match to begin an event.")
        for player in self._people:
            player.misses = 0
        self.follow_people()
        self._tell_now()
        self._tick()

    def resume(self, restored: Restored) -> None:
        """After a restart. Everyone is away until they dial in again, and the host decides what happens next."""
        state, self.news.apology = self.state, restored.apology
        for number, match in restored.matches.items():
            if state.fixtures[number].ended:
                self._booked.record_again(number, *match)
        if state.over:
            return
        for entry in state.entries.values():
            player = self._people.add(entry.who.player, entry.who.name, entry.who.avatar)
            player.program = entry.who.program
            if entry.who.student and player.id not in self._names.students:
                self._names.assign(player.id, entry.who.student)
        self._apply(inputs.Paused("restart"))
        for number in sorted(state.uncleared):
            if state.fixtures[number].ended:
                self._held.append(number)
            else:
                self._booked.open(number, restored.matches.get(number))
        self._pause_matches()
        if state.finishing:
            self.steer("finish")
        self._tick()

    def arrived(self, player: Player) -> None:
        """They have connected, or stopped sitting out."""
        self.entrants.returning.add(player.id)
        self.entrants.enrol(player)
        self.news.tell_newcomer(player)

    def follow_people(self) -> None:
        """Catches up with who has come, gone or changed."""
        state = self.state
        if state.over:
            return
        self.entrants.catch_up()
        if state.phase == "names" and not state.format.taught:
            if not any(state.entries[one.id].who.unnamed for one in self.entrants.free()):
                self._count_down()
        elif state.phase == "playing" and not state.finishing:
            self.entrants.seat_latecomers()

    def steer(self, action: str, at: str = "") -> None:
        state, lesson = self.state, self.news.lesson
        if lesson and action in ("next", "back", "skip"):
            lesson.refresh()
            if at in ("", lesson.on_show.moment):
                self._move_lesson(lesson, -1 if action == "back" else 1)
        elif state.over:
            raise Refusal("no_event", "No event is under way.")
        elif action == "hurry":
            for _, match in self._booked.running.values():
                match.tell("hurry")
        elif action in ("pause", "resume"):
            self._pause("host" if action == "pause" else "")
        elif action in ("admit", "bar"):
            self._apply(inputs.LatecomersSet(action == "admit"))
        elif action == "skip" and state.phase == "names":
            self._count_down()
        elif action == "skip" and state.phase == "countdown":
            self._apply(inputs.Paused(""))
            self._begin_stage()
        elif action == "finish":
            self._apply(inputs.Finished())
            for _, match in self._booked.running.values():
                match.tell("halt")
            for number in [number for number in state.uncleared if state.fixtures[number].ended]:
                self._clear(number)
        self.follow_people()
        self._tell_now()

    def judge(self, number: int, text: str, accepted: bool) -> None:
        form = self.state.format
        if not (
            isinstance(form, Quiz)
            and 0 < number <= len(form.questions)
            and form.questions[number - 1].kind in ("typed", "number")
        ):
            raise Refusal("bad_option", "Only an answer that was typed in a class quiz can be accepted.")
        self._apply(inputs.AnswerJudged(number, folded(text), accepted))
        self._tell_now()

    def vote(self, player: Player, to: str) -> bool:
        """Tells whether the party should now be played again."""
        state, news = self.state, self.news
        if not state.format.show or state.phase != {"skip": "countdown", "play_again": "over"}[to]:
            raise Refusal("stale", "There is nothing like that to vote on now.")
        if not (player.id in state.entries or (player.host and state.over)):
            raise Refusal("not_playing", "Only those who take part have a vote.")
        news.voters.add(player.id)
        carried = len(news.voters & news.electorate()) >= news.votes_needed() > 0
        if to == "skip" and carried:
            self._countdown.shorten()
        self._changed()
        return to == "play_again" and (carried or player.host)

    def _move_lesson(self, lesson: ClassNews, by: int) -> None:
        state = self.state
        if state.over:
            lesson.turn_slide(by)
        elif by > 0 and state.phase == "playing" and lesson.on_show.next:
            self._pause("")
            lesson.move_play_on()
        elif by > 0 and (state.waiting or state.phase == "names"):
            starts_play = state.waiting == "instructions" or not state.format.briefs
            if starts_play and not self.entrants.ready(or_just_gone=True):
                raise Refusal("too_few", "Nobody is ready to play. Wait for students to join and give their names.")
            self._pause("")
            self._apply(inputs.CountdownBegan() if state.phase == "names" else inputs.Advanced())
            if not state.waiting:
                self._begin_stage()

    def _apply(self, given: EventInput) -> None:
        known, phase = len(self.state.fixtures), self.state.phase
        self.state.apply(given)
        self._note(given)
        if self.state.phase != phase:
            self._saver.keep_record()
            self.news.voters.clear()
            self._countdown.explaining = False
            if self.state.over and self.state.format.show:
                self._reveal_podium(4)
        elif isinstance(given, inputs.SeatedLate | inputs.AnswerJudged):
            self._saver.keep_record()
        for number in range(known, len(self.state.fixtures)):
            self._booked.open(number)
            if self.state.pause and (match := self._booked.booked[number].match):
                match.pause(True, self.state.pause == "links")

    def _reveal_podium(self, shown: int) -> None:
        """From the bottom up. A place that a tie has left empty takes no time."""
        points = sorted((entry.points for entry in self.state.entries.values()), reverse=True)[:3]
        places = {points.index(score) + 1 for score in points}
        self.news.unrevealed = hidden = max((place for place in places if place < shown), default=0)
        self._changed()
        if hidden:
            seconds = PODIUM_STEP_SECONDS * self._tables.pace
            self._tables.later(seconds, partial(self._reveal_podium, hidden))

    def _tell_now(self) -> None:
        self.news.tell_all(urgent=True)
        self._changed()

    def _count_down(self) -> None:
        if self.state.phase == "names":
            self._apply(inputs.CountdownBegan())
        self._countdown.start()

    def _counted_down(self) -> None:
        self._watch_links()
        if not self.state.pause:
            self._begin_stage()
            self._tell_now()

    def _begin_stage(self) -> None:
        self.follow_people()
        players = self.entrants.ready(or_just_gone=True)
        self.entrants.call_up(players)
        self._apply(inputs.StageBegan(tuple(one.id for one in players)) if players else inputs.Paused("empty"))

    def _played(self, number: int, match: Match | None) -> None:
        fixture = self.state.fixtures[number]
        outcome, view = (match.game.outcome, match.game.view(None)) if match else (None, None)
        played = tuple(match.game.played) if match and self.state.format.taught else ()
        self.entrants.withdraw_onlookers()  # Or the match that one has walked out of would earn them a row.
        self._apply(inputs.TableEnded(number, outcome, view, played))
        for seat, key in enumerate(fixture.seating.players):
            if match and (player := self._people.get(key)):
                player.misses = match.game.attendance.misses(seat)
        finale = match and match.game.party.finale and self.state.format.show  # The podium is its result.
        seconds = 0 if self.state.finishing or finale else self._result_seconds / (2 if fixture.again else 1)
        self._tables.later(seconds, partial(self._clear, number))

    @property
    def _result_seconds(self) -> float:
        if isinstance(self.state.format, Quiz):  # Its last answer has been on show for as long as anyone wanted.
            return 0
        return (LESSON_RESULT_SECONDS if self.state.format.taught else RESULT_SECONDS) * self._tables.pace

    def _clear(self, number: int) -> None:
        state = self.state
        if number not in state.uncleared:  # A finish has cleared it, and another event may have begun since.
            return
        if state.pause:
            self._held.append(number)
            return
        if table := self._booked.booked.pop(number, None):
            table.close("")
        seating = None if state.finishing else state.fixtures[number].again
        owed = [one for one in self.entrants.free(or_just_gone=True) if one.id in seating.players] if seating else []
        for player in owed:
            player.send(Notice("You keep what you have won. A bot plays the rounds that are left."))
        self._apply(inputs.TableCleared(number, bool(owed)))
        if state.phase == "countdown":
            self._count_down()
        if not state.uncleared:  # Otherwise the news is merged, for all the tables that close together.
            self._tell_now()

    def _pause(self, cause: PauseCause, rewind: float = 0) -> None:
        if cause == self.state.pause:
            return
        self._apply(inputs.Paused(cause))
        self._pause_matches(rewind)
        if not cause:
            self._watch.excuse(self.entrants.playing(), time.monotonic())
            while self._held:
                self._tables.later(self._result_seconds, partial(self._clear, self._held.pop()))
            if self.state.phase == "countdown":
                self._count_down()

    def _pause_matches(self, rewind: float = 0) -> None:
        """An answer that was given as the links failed still counts when it arrives."""
        for _, match in self._booked.running.values():
            match.pause(bool(self.state.pause), self.state.pause == "links", rewind)

    def _tick(self) -> None:
        if not self.state.over:
            self._tables.later(WATCH_SECONDS, self._tick)
            self._watch_links()
            self._saver.note_totals()
            if self.news.review_tables():
                self._changed()
            if self.news.lesson:
                self.news.lesson.tell_big_screens()

    def _watch_links(self) -> None:
        state, now = self.state, time.monotonic()
        if state.over or state.finishing:
            return
        if state.pause == "links" and self._watch.is_over(self.entrants.playing(), now):
            self._pause("")
            self._tell_now()
        elif state.format.taught and (state.waiting or state.phase == "names" or self._untimed):
            return  # Phones are put down, and lock, while the class talks.
        elif not state.pause and (seconds := self._watch.outage(self.entrants.playing(), now)) is not None:
            self._pause("links", seconds)
            self._tell_now()

    @property
    def _untimed(self) -> bool:
        return isinstance(self.state.format, Quiz) and self.state.format.options.timers == "off"
