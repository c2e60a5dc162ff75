"""Runs one live event: it keeps the time, watches who is here, and feeds both to the event's state.

Only the lobby thread is here. Whatever changes the state goes through `_apply`, and so into the journal.
"""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ...engine.marking import folded
from ...engine.refusal import Refusal
from ...engine.words import plural
from ...events import inputs
from ...events.inputs import EventInput, PauseCause
from ...events.lesson import Lesson
from ...events.quiz import Quiz
from ...events.state import EventState
from ...protocol.messages import Notice
from ...records.record import EventRecord, QuizRecord
from ..journal import JournalLine, Totals
from ..match.thread import Match
from .class_news import ClassNews
from .event_news import EventNews
from .event_setup import Restored
from .event_tables import EventTables
from .link_watch import LinkWatch
from .people import People
from .player import Player
from .real_names import RealNames
from .tables import Tables

COUNTDOWN_SECONDS = 8
RESULT_SECONDS = 7  # How long a table stays to show its result.
LESSON_COUNTDOWN_SECONDS, LESSON_RESULT_SECONDS = 1, 3.5  # Its pairings may be of one round each.
STANDINGS_SECONDS = 6  # Before a how-to.
HOW_TO_STEP_SECONDS, SKIPPED_SECONDS = 4.5, 2
PODIUM_STEP_SECONDS = 3
WATCH_SECONDS = 0.25
BLIP_SECONDS = 15  # Someone who has been away for less is seated as if they were here.


class EventRunner:
    def __init__(
        self,
        event: str,
        state: EventState,
        people: People,
        names: RealNames,
        tables: Tables,
        note: Callable[[JournalLine], object],
        changed: Callable[[], object],
    ) -> None:
        """`changed` hears that there is news which can wait."""
        self.event, self.state = event, state
        self._people, self._names, self._tables = people, names, tables
        self._note, self._changed = note, changed
        self._booked = EventTables(event, state, people, tables, note, self._played)
        self.news = EventNews(event, state, self._booked, people, tables.games, tables.pace)
        self._watch = LinkWatch()
        self._held: list[int] = []  # Tables to clear, whose results stay on show through a pause.
        self._returning: set[str] = set()  # Those who have just come back, perhaps to a match that they left.
        self._totals: dict[str, int] = {}

    @property
    def over(self) -> bool:
        return self.state.phase == "over"

    def keeps(self, player: Player) -> bool:
        """Whether their place is kept, however long they are away."""
        return not self.over and player.id in self.state.entries

    def takes_part(self, player: Player) -> bool:
        return self.keeps(player) and not player.sits_out

    def name_of(self, player_id: str) -> str | None:
        """What someone who has left gave as their name, if this event asked for one."""
        entry = self.state.entries.get(player_id)
        return (
            entry.who.name if entry and self.state.format.real_names and not (entry.who.unnamed or self.over) else None
        )

    def check_players(self, end_matches: bool) -> None:
        """Before it begins. A lesson begins by waiting for people. Raises Refusal."""
        free = any(self._may_play(one) and not one.away and (end_matches or not one.seat) for one in self._people)
        if not (free or self.state.format.taught):
            raise Refusal("too_few", "Nobody is free to play. Wait for the matches to end, or for someone to join.")

    def begin(self, end_matches: bool) -> None:
        for player in [player for player in self._people if player.seat and self._may_play(player)]:
            if not end_matches:
                title = self.state.format.title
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
        if self.over:
            return
        for entry in state.entries.values():
            player = self._people.add(entry.who.player, entry.who.name, entry.who.avatar)
            player.program, player.prompts = entry.who.program, True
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
        self._returning.add(player.id)
        self._enrol(player)
        self.news.tell_newcomer(player)

    def named(self, player: Player) -> None:
        self._enrol(player, named=True)

    def follow_people(self) -> None:
        """Catches up with who has come, gone or changed."""
        state = self.state
        if self.over:
            return
        for player in self._people:
            self._enrol(player)
        for key, entry in list(state.entries.items()):
            # Someone who only passed through, as a projector does on its way to sitting out, leaves no row behind.
            known = self._people.get(key)
            if not entry.counts and (known is None or (known.sits_out and not known.seat)):
                self._apply(inputs.Withdrawn(key))
        if state.phase == "names" and not state.format.taught:
            if not any(state.entries[one.id].who.unnamed for one in self._free()):
                self._count_down()
        elif state.phase == "playing" and not state.finishing:
            self._seat_latecomers()

    def steer(self, action: str, at: str = "") -> None:
        state, lesson = self.state, self.news.lesson
        if lesson and action in ("next", "back", "skip"):
            lesson.refresh()
            if at in ("", lesson.on_show.moment):
                self._move_lesson(lesson, -1 if action == "back" else 1)
        elif self.over:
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
        if not (player.id in state.entries or (player.host and self.over)):
            raise Refusal("not_playing", "Only those who take part have a vote.")
        news.voters.add(player.id)
        carried = len(news.voters & news.electorate()) >= news.votes_needed() > 0
        if to == "skip" and carried and news.countdown_ends - time.monotonic() > SKIPPED_SECONDS * self._tables.pace:
            self._begin_in(SKIPPED_SECONDS)
            self._tell_now()
        self._changed()
        return to == "play_again" and (carried or player.host)

    def _move_lesson(self, lesson: ClassNews, by: int) -> None:
        state = self.state
        if self.over:
            lesson.turn_slide(by)
        elif by > 0 and state.phase == "playing" and lesson.on_show.next:
            self._pause("")
            lesson.move_play_on()
        elif by > 0 and (state.waiting or state.phase == "names"):
            if (state.waiting == "instructions" or not state.format.briefs) and not self._ready(BLIP_SECONDS):
                raise Refusal("too_few", "Nobody is ready to play. Wait for students to join and give their names.")
            self._pause("")
            self._apply(inputs.CountdownBegan() if state.phase == "names" else inputs.Advanced())
            if not state.waiting:
                self._begin_stage()

    def _keep_names(self) -> None:
        state, form = self.state, self.state.format
        students = {key: one.who.student for key, one in state.entries.items() if one.who.student}
        plan = form.plan if isinstance(form, Lesson) else None
        quiz = (
            QuizRecord(tuple(replace(one, picture=b"") for one in form.questions), form.alone, state.accepted)
            if isinstance(form, Quiz)
            else None
        )
        if state.begun and (students or form.taught):
            self._tables.keep(EventRecord(self.event, form.title, students, self._names.listed, plan, quiz))

    def _apply(self, given: EventInput) -> None:
        known, phase = len(self.state.fixtures), self.state.phase
        self.state.apply(given)
        self._note(given)
        if self.state.phase != phase:
            self._keep_names()
            self.news.voters.clear()
            self.news.explaining = False
            if self.over and self.state.format.show:
                self._reveal_podium(4)
        elif isinstance(given, inputs.SeatedLate | inputs.AnswerJudged):
            self._keep_names()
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

    def _may_play(self, player: Player) -> bool:
        barred = player.classic or (player.program and not self.state.format.programs)
        return not (barred or player.sits_out or self.news.too_new_for(player))

    def _free(self, blip: float = 0) -> list[Player]:
        """Those who take part, are in no match, and are here or have been away for less than `blip` seconds."""
        since = time.monotonic() - blip
        entrants = (player for player in self._people if player.id in self.state.entries and not player.seat)
        return [
            player for player in entrants if self._may_play(player) and (not player.away or player.dropped_at > since)
        ]

    def _ready(self, blip: float = 0) -> list[Player]:
        return [player for player in self._free(blip) if not self.state.entries[player.id].who.unnamed]

    def _enrol(self, player: Player, named: bool = False) -> None:
        state, form = self.state, self.state.format
        student, entry = self._names.students.get(player.id) if form.real_names else None, state.entries.get(player.id)
        if entry:
            unnamed = (entry.who.unnamed or entry.who.student is not None) and not (student or named)
        elif self._may_play(player) and not (player.away or player.seat) and (state.latecomers or not state.begun):
            unnamed = form.real_names and not (student or player.program or player.named_by_host)
        else:
            return
        if self.over:
            return
        if student and student != (entry and entry.who.student) and not (form.taught and form.anonymous):
            self._people.go_by(player, student.name)
        who = inputs.Enrolled(player.id, player.name, player.avatar, unnamed, player.program, student)
        if who != entry.who if entry else not state.finishing:
            self._apply(who)

    def _count_down(self) -> None:
        if self.state.phase == "names":
            self._apply(inputs.CountdownBegan())
        if self.state.format.taught:
            self._begin_in(0 if self.state.waiting else LESSON_COUNTDOWN_SECONDS)
            return
        how_to = HOW_TO_STEP_SECONDS * self.state.format.how_to_steps(self.state.stage)
        standings = STANDINGS_SECONDS if how_to and self.state.stage and not self.news.explaining else 0
        self.news.explaining = bool(how_to) and not standings
        self._begin_in(max(COUNTDOWN_SECONDS, standings + how_to))
        if standings:
            self._tables.later(standings * self._tables.pace, partial(self._explain, self.news.countdown_ends))

    def _begin_in(self, seconds: float) -> None:
        self.news.countdown_ends = time.monotonic() + seconds * self._tables.pace
        self._tables.later(seconds * self._tables.pace, partial(self._counted_down, self.news.countdown_ends))

    def _still_counting(self, ends: float) -> bool:
        state = self.state
        return state.phase == "countdown" and ends == self.news.countdown_ends and not (state.pause or state.waiting)

    def _explain(self, ends: float) -> None:
        if self._still_counting(ends):
            self.news.explaining = True
            self._tell_now()

    def _counted_down(self, ends: float) -> None:
        self._watch_links()
        if self._still_counting(ends):
            self._begin_stage()
            self._tell_now()

    def _begin_stage(self) -> None:
        self.follow_people()
        players = self._ready(BLIP_SECONDS)
        self._call_up(players)
        self._apply(inputs.StageBegan(tuple(one.id for one in players)) if players else inputs.Paused("empty"))

    def _seat_latecomers(self) -> None:
        state, running = self.state, self._booked.running
        returning, self._returning = self._returning, set()
        if not running:
            return
        ready = self._ready()
        late = [player for player in ready if state.entries[player.id].stage < state.stage]
        table, _ = next(iter(running.values()))
        turns = min(match.game.turns_played for _, match in running.values())
        if table.game.takes_latecomers and not state.format.seats_late(turns):
            late = [
                player
                for player in late
                if not player.plain or all(match.game.original for _, match in running.values())
            ]
            seatings = {number: state.fixtures[number].seating.players for number in running}
            back = [player for player in ready if player.id in returning and player not in late]
            for number, seated in sorted(seatings.items(), key=lambda item: len(item[1])):
                room = table.game.most_seats - len(seated)
                new, late = late[:room], late[room:]
                self._call_up(new, turns, table.game.turn_name)
                if joining := [player for player in back if player.id in seated] + new:
                    self._apply(inputs.SeatedLate(tuple(player.id for player in joining), number))
                    self._booked.seat_late(number, joining)
        elif late and state.format.seats_late(turns):
            self._call_up(late, 0 if table.game.takes_latecomers else turns, table.game.turn_name)
            self._apply(inputs.SeatedLate(tuple(player.id for player in late), None, turns))

    def _call_up(self, players: list[Player], turns: int = 0, turn_name: str = "") -> None:
        for player in players:
            player.ready = False  # Or taking the unready from a waiting table would start its match.
            stages = self.state.stage - self.state.entries[player.id].stage - 1
            missed = [plural(count, noun) for count, noun in ((stages, "stage"), (turns, turn_name)) if count > 0]
            if missed:
                player.send(Notice(f"You missed {' and '.join(missed)}, and play from here on."))

    def _played(self, number: int, match: Match | None) -> None:
        fixture = self.state.fixtures[number]
        outcome, view = (match.game.outcome, match.game.view(None)) if match else (None, None)
        played = tuple(match.game.played) if match and self.state.format.taught else ()
        self._apply(inputs.TableEnded(number, outcome, view, played))
        for seat, key in enumerate(fixture.seating.players):
            if match and (player := self._people.get(key)):
                player.misses = match.game.attendance.misses(seat)
        finale = match and match.game.finale and self.state.format.show  # The podium is its result.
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
        owed = [player for player in self._free(BLIP_SECONDS) if player.id in seating.players] if seating else []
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
            self._watch.excuse(self._entrants(), time.monotonic())
            while self._held:
                self._tables.later(self._result_seconds, partial(self._clear, self._held.pop()))
            if self.state.phase == "countdown":
                self._count_down()

    def _pause_matches(self, rewind: float = 0) -> None:
        """An answer that was given as the links failed still counts when it arrives."""
        for _, match in self._booked.running.values():
            match.pause(bool(self.state.pause), self.state.pause == "links", rewind)

    def _entrants(self) -> list[Player]:
        return [player for player in self._people if self.takes_part(player)]

    def _tick(self) -> None:
        if not self.over:
            self._tables.later(WATCH_SECONDS, self._tick)
            self._watch_links()
            self._note_totals()
            if self.news.review_tables():
                self._changed()
            if self.news.lesson:
                self.news.lesson.tell_big_screens()

    def _watch_links(self) -> None:
        state, now = self.state, time.monotonic()
        if self.over or state.finishing:
            return
        if state.pause == "links" and self._watch.is_over(self._entrants(), now):
            self._pause("")
            self._tell_now()
        elif state.format.taught and (state.waiting or state.phase == "names" or self._untimed):
            return  # Phones are put down, and lock, while the class talks.
        elif not state.pause and (seconds := self._watch.outage(self._entrants(), now)) is not None:
            self._pause("links", seconds)
            self._tell_now()

    @property
    def _untimed(self) -> bool:
        return isinstance(self.state.format, Quiz) and self.state.format.options.timers == "off"

    def _note_totals(self) -> None:
        totals = {key: entry.points for key, entry in self.state.entries.items() if entry.counts}
        for number, (_, match) in self._booked.running.items() if self.state.format.by_move else ():
            # Read while the game thread plays on: each score is whole, and at worst a moment old.
            for key, score in zip(self.state.fixtures[number].seating.players, match.game.scores, strict=False):
                if key:
                    totals[key] = totals.get(key, 0) + score
        if changed := dict(totals.items() - self._totals.items()):
            self._note(Totals(changed))
        self._totals = totals
