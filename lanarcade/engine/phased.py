"""A game that is written as a script of phases: ask some seats something, show everyone something, and so on.

The script is a generator. It yields each phase, and is sent the answers that came in time, by seat.
"""

from abc import abstractmethod
from collections.abc import Generator, Mapping, Sequence
from typing import Any, ClassVar, Literal, cast

from msgspec import Struct, field
from msgspec.structs import replace

from .board import Board, BoardRow, score_board
from .drawing import Drawing
from .game import Game, Setup
from .model import GameEvent, Move, Reply, SentT, Sketch, Tally, View
from .options import OptionsT
from .phrase import ENGLISH
from .prompt import Prompt, ReplyValue
from .rows import Played
from .tv_turns import ANOTHER_TABLE, MOST_WAIT, TvTurns
from .wiping import key_of_drawing
from .words import sentences, t

MOST_KEEPSAKES = 12
_SHORTEST = 0.001  # Even with no pace, each phase gets an update of its own.

Answers = dict[int, ReplyValue]


class Phase(Struct, frozen=True):
    """With prompts, it ends once they are answered. Without, it is a pause for show, which the pace scales."""

    title: str
    seconds: float
    round: int = 0
    lines: tuple[str, ...] = ()
    prompts: dict[int, Prompt] = {}  # By seat. Their ids are filled in for them.
    notes: dict[int, str] = {}  # By seat, a line that nobody else sees.
    columns: tuple[str, ...] = ()  # With none, the board shows the scores.
    rows: tuple[BoardRow, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    question: Prompt | None = None  # As anyone may see it.
    optional: tuple[int, ...] = ()  # Seats that are asked, but not waited for.
    # The rest are for games that are written with the kit.
    check: Any = None  # The game's own function, or outside the game whether there is one.
    reveal: bool = False
    wipeable: dict[str, tuple[str, ...]] | None = None  # Each answer that is on show, with the ways it was typed.
    scene: Any = None

    def asking_only(self, prompts: dict[int, Prompt]) -> "Phase":
        """With nobody left to ask, it must not turn into a pause."""
        return replace(self, prompts=prompts, seconds=0 if self.prompts and not prompts else self.seconds)


Script = Generator[Phase, Answers, None]


class PhaseOpened(GameEvent, frozen=True, tag="phase_opened"):
    phase: int
    asks: bool


class Replied(GameEvent, frozen=True, tag="replied"):
    minor: ClassVar[bool] = True
    seat: int


class AskedAgain(GameEvent, frozen=True, tag="asked_again"):
    minor: ClassVar[bool] = True
    seat: int


class PlainView(View, frozen=True, tag="plain"):
    asked: Prompt | None = None
    gallery: tuple[Drawing, ...] = ()  # Once the match is over.
    reveal: tuple[Literal["", "waiting", "showing"], int] = ("", 0)
    written: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def tv(self) -> tuple[Literal["", "waiting", "showing"], int]:
        return self.reveal

    def keepsakes(self) -> tuple[Drawing, ...]:
        return self.gallery

    def answers(self) -> Mapping[str, Sequence[str]]:
        return self.written

    def without_keepsake(self, key: str, sent: SentT) -> SentT:
        if not isinstance(sent, PlainView):
            return sent
        return cast(
            SentT, replace(sent, gallery=tuple(one for one in sent.gallery if key_of_drawing(one.strokes) != key))
        )


class PhasedGame(Game[OptionsT]):
    for_crowds = True
    moves: ClassVar[tuple[type[Move], ...]] = (Sketch,)

    def __init__(self, options: OptionsT, setup: Setup, now: float) -> None:
        """The script does not begin until the first deadline, which is now, so it runs on the game's own thread."""
        super().__init__(options, setup, now)
        self.seed = setup.seed
        self.phase = Phase(self.about.title, 0)
        self.answers: Answers = {}
        self.sketches: dict[int, str] = {}  # By seat, this phase's drawings as far as they have got.
        self.gallery: dict[str, Drawing] = {}  # By its strokes, each drawing as it was last shown.
        self.tv = TvTurns(setup)
        self._number = 0  # Of the latest phase, or of a prompt that was put again.
        self._table: tuple[object, Board] = (None, Board(""))  # Every viewer has the same, so it is made once.
        self._script = self.script()

    @abstractmethod
    def script(self) -> Script: ...

    def wait_for_tv(self) -> Script:
        """Comes before a reveal, and `self.tv.done()` after it."""
        if self.tv.ask():
            yield Phase(self.phase.title, MOST_WAIT, self.phase.round, (ANOTHER_TABLE,), scene=self.phase.scene)
        self.tv.show()

    def release(self, turns: int, now: float) -> None:
        if self.tv.release(turns):
            self.hurry(now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Sketch):
            self.sketches[seat] = move.made_on(self.asked(seat))
            self.attendance.moved(seat)
            return
        if not isinstance(move, Reply):
            raise self._foreign()
        self.answers[seat] = move.value
        self.attendance.moved(seat)
        self._emit(Replied(seat))
        self._close_if_all_in(now)

    def expire(self, now: float) -> None:
        self.answers |= {seat: self.sketches[seat] for seat in self.awaited if self.sketches.get(seat)}
        closed, answers, before = self.phase, self.answers, list(self.scores)
        try:
            phase = self._script.send(dict(answers)) if self._number else next(self._script)
        except StopIteration:
            phase = None
        self._note_answers(closed, answers, before)
        for seat in self.awaited:
            self.attendance.missed(seat)
        if phase is None:
            self._finish()
            return
        self._number += 1
        prompts = {seat: replace(prompt, id=self._number) for seat, prompt in phase.prompts.items()}
        self.phase, self.answers = replace(phase, prompts=prompts), {}
        self.sketches = {}
        self.gallery |= {drawing.strokes: drawing for drawing in phase.drawings}
        waits = self.awaited or self.tv.state[0] == "waiting"
        self._wait(phase.seconds if waits else max(phase.seconds * self.pace * (not prompts), _SHORTEST), now)
        self._emit(PhaseOpened(self._number, bool(prompts)))

    @property
    def deadline(self) -> float:
        if not (self.answers and self.awaited):
            return self.timer.end
        return min(self.timer.end, self.attendance.waits_until(self.awaited, self.timer.start))

    def tally(self) -> Tally:
        waited = sum(not self.attendance.is_absent(seat) for seat in self.awaited)
        return Tally(len(self.scores), len(self.answers), len(self.answers) + waited)

    @property
    def awaited(self) -> list[int]:
        unanswered = (seat for seat in self.phase.prompts if seat not in self.answers and seat not in self.gone)
        return [seat for seat in unanswered if seat not in self.phase.optional]

    def asked(self, viewer: int | None) -> Prompt | None:
        if viewer is None or viewer in self.answers or viewer in self.gone or self.outcome:
            return None
        prompt = self.phase.prompts.get(viewer)
        return replace(prompt, drawn=self.sketches[viewer]) if prompt and viewer in self.sketches else prompt

    def view(self, viewer: int | None) -> View:
        gallery = tuple(self.gallery.values())[-MOST_KEEPSAKES:] if self.outcome and viewer is None else ()
        return PlainView(tuple(self.scores), self.gone, self.asked(viewer), gallery, self.tv.state)

    def board(self, viewer: int | None) -> Board:
        phase = self.phase
        if self._table[0] != (moment := (self._number, len(self.answers), self.gone, self.outcome, len(self.wiped))):
            table, tally = Board("", (), phase.columns, phase.rows), self.tally()
            if not phase.columns:
                table = score_board("", self.about.unit, self.scores, phase.prompts, self.answers)
            count = t("{answered} of {expected} have answered.", answered=tally.answered, expected=tally.expected)
            status = count if phase.prompts and not self.outcome else ""
            self._table = moment, replace(table, status=status, drawings=phase.drawings)
        table = self._table[1]
        lines, status = phase.lines, table.status
        if viewer in phase.notes:
            lines += (phase.notes[viewer],)
        if viewer in self.answers and not self.outcome and phase.prompts[viewer].kind == "drawing":
            status = sentences(t("Your drawing is in."), status)
        elif viewer in self.answers and not self.outcome:
            answer = spelt(phase.prompts[viewer], self.answers[viewer])
            status = sentences(t("You answered {answer}.", answer=answer), status)
        question = None if self.outcome or self.asked(viewer) else phase.question
        return replace(table, title=phase.title, lines=lines, status=status, question=question).shortened(viewer)

    def _ask_again(self, seat: int, prompt: Prompt) -> None:
        """Under a new id, so that a reply which is on its way cannot answer it."""
        self._number += 1
        self.phase.prompts[seat] = replace(prompt, id=self._number)
        self._emit(AskedAgain(seat))

    def _note_answers(self, closed: Phase, answers: Answers, scores_before: list[int]) -> None:
        self.played += [
            self._row(seat, closed, answers.get(seat), self.scores[seat] - scores_before[seat])
            for seat in closed.prompts
            if seat in answers or not (seat in self.gone or seat in closed.optional)
        ]

    def _row(self, seat: int, phase: Phase, value: ReplyValue | None, earned: int) -> Played:
        prompt = phase.prompts[seat]
        move = "" if value is None else spelt(prompt, value)
        move = ENGLISH.say(move) if isinstance(move, str) else move
        return Played(seat, phase.round or None, move, earned, late=value is None, question=ENGLISH.say(prompt.text))

    def _close_if_all_in(self, now: float) -> None:
        if self.phase.prompts and not self.awaited:
            self.hurry(now)

    def _carry_on_without(self, seat: int, now: float) -> None:
        if len(self.present) < self.seating.least:
            self._finish()
        else:
            self._close_if_all_in(now)

    def _winners(self) -> list[int]:
        if len(self.present) < 2:
            return self.present
        return super()._winners() if any(self.scores) else []


def spelt(prompt: Prompt, value: ReplyValue) -> ReplyValue:
    return prompt.choices[int(value)] if prompt.kind == "choice" else value
