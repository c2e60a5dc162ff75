"""The rules of Trivia, at a table and as a class quiz."""

from collections.abc import Collection, Iterable
from random import Random

import msgspec
from msgspec.structs import replace

from ...engine.dealing import Dealt
from ...engine.game import Entrant, Game, Setup
from ...engine.library import Library, Question, pack_title
from ...engine.model import Move, Reply, Tally
from ...engine.options import OptionSpec
from ...engine.refusal import Refusal
from ...engine.seating import SeatingPlan
from ...engine.words import t
from .bots import KINDS
from .model import (
    MIXED,
    MOST_SEATS,
    ONWARD,
    STAKE,
    Answer,
    Answered,
    Conduct,
    Previewed,
    Recap,
    Revealed,
    Seen,
    TriviaOptions,
    TriviaView,
    Vanished,
    Wager,
    WagerOpened,
)
from .pacing import (
    LOCKED_SECONDS,
    PAUSE_SECONDS,
    PICTURE_SECONDS,
    STAKE_SECONDS,
    UNTIMED_SECONDS,
    seconds_to_read,
    seconds_to_talk,
)
from .plan import ABOUT, PARTY
from .rows import rows_of
from .scoring import stakes_for
from .selection import (
    LEAST_FOR_A_WAGER,
    drawn,
    for_a_class,
    for_a_table,
    pool_for,
    rule_for,
    shuffled,
    take_spare,
)
from .turn import Turn


class Trivia(Game[TriviaOptions]):
    name = "trivia"
    about = ABOUT
    seating = SeatingPlan(
        most=MOST_SEATS,
        option="seats",
        waits_to_fill=True,
        ready_on_arrival=True,
        among_friends={"seats": 8},  # Friends who click Trivia mean to play it together.
        late_in_events=True,
        suits_classic=lambda options: not (options.reading or options.has_extras),
    )
    party = PARTY
    options_type = TriviaOptions
    moves = (Answer, Seen)
    bots = KINDS
    rows_of = staticmethod(rows_of)
    pack_option = "pack"
    for_crowds = True

    @classmethod
    def option_specs(cls, library: Library) -> tuple[OptionSpec, ...]:
        packs = tuple((name, pack_title(name)) for name in library)
        specs = super().option_specs(library)
        return tuple(replace(spec, stops=spec.stops + packs) if spec.key == "pack" else spec for spec in specs)

    @classmethod
    def draw_from(cls, setup: Setup, options: TriviaOptions, dealt: Dealt) -> Setup:
        return drawn(setup, options, dealt)

    def __init__(self, options: TriviaOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._rng, self._in_class = Random(setup.seed), setup.in_lesson
        self._conduct = msgspec.convert(setup.terms, Conduct)
        if self._in_class:
            self._questions = for_a_class(list(setup.library[MIXED]), self._conduct, self._rng)
        else:
            pack, pool = pool_for(setup, options)
            self._questions = for_a_table(pool, options, self._rng)
            if setup.simple_questions and pack != options.pack:
                news = t(
                    "Someone here has a client that cannot be asked this pack's questions, so the others are used."
                )
                self.notices += [(seat, news) for seat in self.present]
            if len(pool) < options.questions and setup.languages != {"en"} and all(one.subject for one in pool):
                news = t("Questions that everyone here can read: {number}.", number=len(pool))
                self.notices += [(seat, news) for seat in self.present]
        self._spares = list(setup.spares)
        self._set_aside: list[Question] = []  # Those that a spare has replaced.
        self._warned: set[int] = set()  # Those who have been told that a question is not in their language.
        # A program expects every prompt to be a question.
        self._has_wager = options.wager and len(self._questions) >= LEAST_FOR_A_WAGER and not setup.simple_questions
        self._keeps_rows = self._in_class or any(
            one.kind != "choice" and not one.estimate for _, one in self._questions
        )
        self._recap: list[Recap] = []
        self._reveal: Revealed | None = None
        self._unanswered: set[int] = set()  # Those who have yet to answer, or to stake.
        self._unseen: set[int] = set()  # Those who have yet to get the picture.
        self._streaks = (0,) * len(self.entrants)
        self._ready_at = now  # When the question may open, once everyone has its picture.
        self._begin_turn(now)

    def never_shown(self) -> Iterable[str]:
        unasked = (one for _, one in self._questions[self._turn.number - self._staking :])
        return () if self._in_class else (one.text for one in (*unasked, *self._spares, *self._set_aside))

    def asks_any(self, questions: set[str]) -> bool:
        return any(one.text in questions for _, one in self._questions)

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Seen):
            self._unseen -= {seat} if move.question == self._asked.number else set()
            self._ready_at = max(self._ready_at, now)
        elif isinstance(move, Reply) and move.prompt == STAKE:
            self._turn.stakes[seat] = stakes_for(self.scores[seat], self.options.scoring)[move.value]
            self._moved(seat, now)
        elif isinstance(move, Reply) and move.prompt > ONWARD:
            self._go_on(now)
        elif isinstance(move, Reply):
            self._answer(seat, move.prompt, move.value, now)
        elif isinstance(move, Answer):
            self._answer(seat, move.question, move.choice, now)
        else:
            raise self._foreign()

    def join(self, entrant: Entrant, now: float) -> None:
        self._unanswered.add(len(self.entrants))
        self._streaks += (0,)
        super().join(entrant, now)
        self._reveal = self._reveal and self._reveal.with_latecomer()
        self._swap_unreadable()

    def rejoin(self, seat: int, now: float) -> None:
        super().rejoin(seat, now)
        if seat not in self._moves:
            self._unanswered.add(seat)

    def drop(self, seat: int, now: float) -> None:
        super().drop(seat, now)
        self._unseen.discard(seat)
        self._ready_at = max(self._ready_at, now)

    def halt(self) -> None:
        if self._in_class and self._turn.answers and not self._closed:  # Answers that were given are marked.
            self._close(self.timer.start)
        super().halt()

    @property
    def deadline(self) -> float:
        if self._reading and not (self._unseen or self._staking):
            return min(self.timer.end, self._ready_at)
        return min(self._closes_at, self._vanishes_at)

    @property
    def turns_played(self) -> int:
        return len(self._recap)

    @property
    def suits_programs(self) -> bool:
        return not (self._in_class or self._has_wager) and all(one.is_simple for _, one in self._questions)

    @property
    def picture(self) -> tuple[str, bytes] | None:
        return (self._asked.picture, self._turn.question.picture) if self._asked.picture and not self.outcome else None

    def tally(self) -> Tally:
        """With no timer, the teacher decides whether to wait for the absent, and so is told of them."""
        waited = sum(not (self._conduct.timed and self.attendance.is_absent(seat)) for seat in self._unanswered)
        votes = self._turn.votes if self._reveal else self._live_votes
        return Tally(len(self.scores), len(self._moves), len(self._moves) + waited * (not self._reveal), votes)

    def spotlight(self) -> list[int]:
        first = self._reveal.first if self._reveal else None
        return super().spotlight() + ([] if first is None else [first]) if self._conduct.leaderboard else []

    def expire(self, now: float) -> None:
        if self._staking:
            self._preview(now)
        elif self._reading:
            self._ask(now)
        elif self._closed:
            self._go_on(now)
        elif self._vanishes_at < self._closes_at:
            self._emit(Vanished(self._turn.vanish()))
        else:
            self._close(now)

    def view(self, viewer: int | None) -> TriviaView:
        own = None if viewer is None else self._turn.answers.get(viewer)
        return TriviaView(
            tuple(self.scores),
            self.gone,
            self._asked,
            len(self._questions),
            tuple(self._moves),
            self._reveal,
            (tuple(self._recap[-1:] if self._in_class else self._recap))
            if self.outcome and self._conduct.reveals
            else (),
            own.choice if own else None,
            self._reading,
            self._streaks,
            own.text if own else "",
            self._conduct if self._in_class else None,
            self._wager_for(viewer) if self._turn.rule == "wager" else None,
            self._turn.vanished,
            self._live_votes,
        )

    def _wager_for(self, viewer: int | None) -> Wager:
        wager = Wager(pack_title(self._turn.question.subject), self._staking)
        if viewer is None:
            return wager
        offered = stakes_for(self.scores[viewer], self.options.scoring) if self._staking else ()
        return replace(wager, offered=offered, stake=self._turn.stakes.get(viewer))

    @property
    def _moves(self) -> Collection[int]:
        """The seats that have done what is being asked."""
        return self._turn.stakes if self._staking else self._turn.answers

    @property
    def _live_votes(self) -> tuple[int, ...]:
        return self._turn.votes if self._turn.rule == "copycat" and not (self._reading or self._closed) else ()

    @property
    def _closed(self) -> bool:
        return len(self._recap) == self._asked.number

    @property
    def _closes_at(self) -> float:
        if self._closed or not self._moves or not self._conduct.timed:
            return self.timer.end
        return min(self.timer.end, self.attendance.waits_until(self._unanswered, self.timer.start))

    @property
    def _vanishes_at(self) -> float:
        return float("inf") if self._reading or self._closed else self.timer.start + self._turn.vanishes_after

    def _winners(self) -> list[int]:
        return super()._winners() if any(self.scores) else []

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._unanswered.discard(seat)
        self._unseen.discard(seat)
        self._ready_at = max(self._ready_at, now)
        if not self.present:
            self.halt()
        elif self._staking or not (self._closed or self._reading):
            self._close_if_all_in(now)

    def _swap_unreadable(self) -> None:
        """Of the questions that are still to come."""
        if not self._spares:
            return
        languages = {one.language for one in self.entrants if not one.bot}
        for index, (place, question) in list(enumerate(self._questions))[self._turn.number :]:
            if spare := take_spare(question, self._spares, languages):
                self._questions[index] = place, shuffled(spare, self._rng) if spare.shuffle else spare
                self._set_aside.append(question)

    def _warn_of_english(self, question: Question) -> None:
        tags = {tag for tag in {one.language for one in self.entrants} if not question.is_readable_in({tag})}
        seats = [seat for seat in self.present if self.entrants[seat].language in tags and seat not in self._warned]
        self._warned.update(seats)
        self.notices += [(seat, t("Some of these questions are only in English.")) for seat in seats]

    def _begin_turn(self, now: float) -> None:
        place, question = self._questions[len(self._recap)]
        number = len(self._recap) + 1
        rule = rule_for(question, self.options, self._has_wager and number == len(self._questions))
        self._turn = Turn(number, place, question, rule, self.options, self._rng)
        self._warn_of_english(question)
        self._reveal, self._reading, self._staking = None, True, rule == "wager"
        if self._staking:
            self._asked, self._unanswered = self._turn.unseen, set(self.present)
            self._wait(min(STAKE_SECONDS, self.options.move_time), now)
            self._emit(WagerOpened())
        else:
            self._preview(now)

    def _preview(self, now: float) -> None:
        """The choices and the timer wait until the question has been read, and everyone has its picture."""
        question, reading = self._turn.question, self.options.reading
        self._asked, self._staking, self._unanswered = self._turn.to_read, False, set(self.present)
        awaited = (
            seat for seat in self._unanswered if self.entrants[seat].pictures and seat not in self.attendance.away
        )
        self._unseen = (
            set(awaited) if question.picture and (self._conduct.timed or self.options.scoring == "speed") else set()
        )
        if not (reading or self._unseen):
            self._ask(now)
            return
        self._ready_at = now + seconds_to_read(question) * self.pace * reading
        self._wait(max(PICTURE_SECONDS * bool(self._unseen), self._ready_at - now), now)
        self._emit(Previewed())

    def _ask(self, now: float) -> None:
        self._asked, self._reading, self._ready_at = self._turn.asked, False, now
        self._wait(self._turn.seconds if self._conduct.timed else UNTIMED_SECONDS, now)
        self._emit(self._asked)

    def _answer(self, seat: int, number: int, answer: int | str, now: float) -> None:
        if self._reading:
            raise Refusal("stale", t("That question is not open yet."))
        if self._closed or number != self._asked.number:
            raise Refusal("stale", t("That question is closed."))
        if seat in self._turn.answers:
            raise Refusal("already_moved", t("You have one answer, and you have given it."))
        self._turn.answer(seat, answer, now - self.timer.start, (one.language for one in self.entrants))
        self._moved(seat, now)

    def _moved(self, seat: int, now: float) -> None:
        self._unanswered.discard(seat)
        self.attendance.moved(seat)
        self._emit(Answered(seat))
        self._close_if_all_in(now)

    def _close_if_all_in(self, now: float) -> None:
        if not self._unanswered and (self._conduct.timed or self._conduct.pace == "self"):
            (self._preview if self._staking else self._close)(now)

    def _close(self, now: float) -> None:
        """Scores change only here: a score that rose with an answer would tell that it was right."""
        turn, reveal = self._turn, self._turn.reveal(self.scores, self._streaks)
        for seat in self._unanswered:
            self.attendance.missed(seat)
        if self._keeps_rows:
            seats = dict.fromkeys((*turn.answers, *sorted(self._unanswered), *turn.stakes))
            self.played += [turn.row(seat, reveal) for seat in seats]
        if not self._conduct.reveals:
            self._recap.append(Recap("", "", None))
            self._wait(LOCKED_SECONDS * self.pace * bool(turn.answers), now)
            return
        self.scores = [score + more for score, more in zip(self.scores, reveal.earned, strict=True)]
        if turn.question.kind != "poll":
            self._streaks = tuple((streak + 1) * reveal.was_right(seat) for seat, streak in enumerate(self._streaks))
        self._reveal = reveal
        self._recap.append(turn.recap(reveal))
        self._emit(reveal)
        to_talk = seconds_to_talk(turn.question, turn.rule, self.options)
        if self._conduct.pace != "timer":
            self._wait(UNTIMED_SECONDS, now)
        elif to_talk or len(self._recap) < len(self._questions):
            self._wait((PAUSE_SECONDS + to_talk) * self.pace, now)
        else:
            self._finish()

    def _go_on(self, now: float) -> None:
        if len(self._recap) < len(self._questions):
            self._begin_turn(now)
        else:
            self._finish()
