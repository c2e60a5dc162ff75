"""Trivia: a quiz-show stage, with a contestant at each desk."""

from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent, Tally
from ...engine.words import listed, plural
from ...remote.mirror import MatchState
from ..window_kit import App, Scene, Sender, Tile, Touch, Widget, digit, look, motion, sprite, text
from .backdrop import backdrop
from .model import Answer, Answered, Asked, Revealed, TriviaView
from .rules import PAUSE_SECONDS

NUMBER = Rect(170, 4, 300, 22)
DESKS = Rect(20, 326, 600, 31)
MOST_DESKS = 8
LETTERS = "ABCDEF"
_COLOURS = ("blue", "orange", "purple", "teal", "gold", "slate")


class Layout(NamedTuple):
    question: Rect
    words: Rect
    timer: Rect
    choices: Rect
    gap: int
    status: Rect

    def slots(self, count: int) -> list[Rect]:
        return look.grid(self.choices, 2, -(-count // 2), self.gap)[:count]


USUAL = Layout(
    question=Rect(30, 32, 580, 90),
    words=Rect(38, 35, 564, 72),
    timer=Rect(40, 108, 538, 8),
    choices=Rect(30, 129, 580, 112),
    gap=6,
    status=Rect(30, 246, 580, 16),
)
# A long question takes the room of the contestants' faces.
WORDY = Layout(
    question=Rect(4, 32, 632, 108),
    words=Rect(10, 34, 620, 96),
    timer=Rect(14, 130, 590, 6),
    choices=Rect(4, 142, 632, 166),
    gap=2,
    status=Rect(30, 309, 580, 16),
)


@lru_cache(1)
def _stage_for(question: Asked) -> Layout:
    def fits(words: str, room: Rect) -> bool:
        return len(text.wrap(words, room.w)) * text.LINE <= room.h

    room = USUAL.slots(len(question.choices))[0].inflate(-68, -6)  # Less the letter, the tally and the bevel.
    return USUAL if fits(question.text, USUAL.words) and all(fits(one, room) for one in question.choices) else WORDY


class TriviaScene(Scene[TriviaView]):
    toast_area = Rect(20, 310, 600, 48)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._revealed_at = 0.0

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Asked):
            self.app.play("go")
        elif isinstance(event, Answered):
            self.app.play("lock")
        elif isinstance(event, Revealed):
            self._revealed_at = self.begin(PAUSE_SECONDS if self.match.outcome else 1)
            right = event.first is not None if self.seat is None else event.answers[self.seat] in event.correct
            self.app.play("right" if right else "wrong")

    def widgets(self) -> list[Widget]:
        question = self.view.question
        return [
            Tile(
                slot,
                LETTERS[index],
                partial(self.play, Answer(question.number, index)),
                _COLOURS[index],
                paint=partial(self._paint_choice, index, slot),
                enabled=self.awaits_me(),
                hotkeys=(*digit(index + 1), pygame.K_a + index),
            )
            for index, slot in enumerate(_stage_for(question).slots(len(question.choices)))
        ]

    def draw(self, canvas: Surface) -> None:
        view, question = self.view, self.view.question
        stage = _stage_for(question)
        canvas.blit(backdrop())
        look.headline(canvas, f"QUESTION {question.number}/{view.questions}", NUMBER, scale=2)
        look.panel(canvas, stage.question, "ink", "gold")
        text.paragraph(canvas, question.text, stage.words, scale=2, align="center", middle=True)
        worth = Rect(USUAL.question.x + 44, stage.question.y - 12, 90, 15)
        look.panel(canvas, worth, "maroon", "gold")
        text.fit(canvas, plural(question.points, "point"), worth, "yellow", align="center", bold=True)
        if self.match.standing and any(view.scores):
            place = Rect(USUAL.question.right - 174, worth.y, 130, worth.h)
            look.panel(canvas, place, "navy", "cyan")
            text.fit(canvas, f"You: {self.match.standing}", place, "white", align="center", bold=True)
        if view.reveal is None and not view.reading:
            self.draw_timer(canvas, stage.timer)
        look.caption(canvas, self._status(), stage.status, "yellow" if view.reveal else "white")
        seats = self._at_desks()
        width = min(DESKS.w // len(seats), 124)
        for index, seat in enumerate(seats):
            left = DESKS.centerx + width * (2 * index - len(seats)) // 2
            self._draw_contestant(canvas, Rect(left + 2, DESKS.y, width - 4, DESKS.h), seat)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        look.panel(canvas, area, title="THE ANSWERS")
        recap = self.view.recap[-8:]
        height = min((area.h - 18) // max(len(recap), 1), 44)
        for index, past in enumerate(recap):
            row = Rect(area.x + 1, area.y + 16 + index * height, area.w - 2, height)
            look.fill(canvas, "night" if index % 2 else "ink", row)
            text.paragraph(canvas, past.text, Rect(row.x + 6, row.y, row.w - 12, height - 14), "mist", middle=True)
            text.fit(canvas, f"✓ {past.answer}", Rect(row.x + 6, row.bottom - 15, 190, 14), "lime", bold=True)
            if past.first is not None:
                tag = Rect(row.right - 100, row.bottom - 15, 96, 14)
                look.name_tag(canvas, self.match.person(past.first), tag, align="left")

    def _at_desks(self) -> list[int]:
        """Everyone; or in a big room, the leaders and the player."""
        scores = self.view.scores
        if len(scores) <= MOST_DESKS:
            return list(range(len(scores)))
        leaders = sorted(range(len(scores)), key=lambda seat: -scores[seat])[:MOST_DESKS]
        return leaders if self.seat is None or self.seat in leaders else [*leaders[:-1], self.seat]

    def _status(self) -> str:
        view, reveal = self.view, self.view.reveal
        if view.reading:
            return "Read it… the answers are coming."
        if reveal is None:
            waited = [seat for seat in range(len(view.scores)) if seat not in view.answered + view.gone]
            tally = self.match.tally or Tally(len(view.scores), len(view.answered), len(view.answered) + len(waited))
            # Someone who is absent is not waited for, and the view does not say who that is.
            if (
                self.awaits_me()
                or not tally.answered
                or len(waited) != tally.expected - tally.answered
                or self.match.crowded
            ):
                return f"{tally.answered} of {tally.expected} have answered."
            return f"Waiting for {listed([self.name(seat) for seat in waited])}…"
        if reveal.first is None:
            return "Nobody got that one."
        right = sum(self._votes(reveal, choice) for choice in reveal.correct)
        others = f" {right} got it right." if right > 1 else ""
        return f"{self.name(reveal.first)} was first, for {plural(reveal.earned[reveal.first], 'point')}!{others}"

    def _votes(self, reveal: Revealed, choice: int) -> int:
        tally = self.match.tally
        return tally.votes[choice] if tally and tally.votes else reveal.answers.count(choice)

    def _paint_choice(self, index: int, slot: Rect, canvas: Surface, face: Rect, touch: Touch) -> None:
        view, reveal = self.view, self.view.reveal
        mine, right = view.choice == index, reveal is not None and index in reveal.correct
        lit = "green" if right else "red" if reveal and mine else ""
        if not (reveal or view.reading) and (mine or self.seat is None):
            lit = _COLOURS[index]
        if lit:
            face = look.block(canvas, slot.move(motion.shake(self.age(self._revealed_at)) * (lit == "red"), 0), lit)
        badge = Rect(face.x + 5, face.centery - 12, 24, 24)
        look.rounded(canvas, "ink", badge)
        if right or (reveal and mine):
            look.place(canvas, sprite("check" if right else "cross", 2), center=badge.center)
        else:
            text.write(canvas, LETTERS[index], badge.center, "yellow", scale=2, anchor="center", bold=True)
        words = Rect(badge.right + 6, face.y, face.w - 64, face.h)
        colour = "white" if lit or self.awaits_me() or self.seat is None else "lilac"
        scale = 2 if all(text.width(choice, 2) < words.w - 4 for choice in view.question.choices) else 1
        text.paragraph(canvas, view.question.choices[index], words, colour, scale=scale, middle=True, shadow="ink")
        corner = (face.right - 8, face.centery)
        if reveal and (votes := self._votes(reveal, index)):
            text.write(canvas, f"×{votes}", corner, colour, anchor="midright", bold=True, shadow="ink")
        elif mine:
            look.place(canvas, sprite("lock", 2), midright=corner)

    def _draw_contestant(self, canvas: Surface, desk: Rect, seat: int) -> None:
        view, reveal, person = self.view, self.view.reveal, self.match.person(seat)
        age, earned = self.age(self._revealed_at), reveal.earned[seat] if reveal else 0
        mood = "locked" if seat in view.answered else "thinking"
        if reveal:
            mood = "smug" if earned else "happy" if reveal.answers[seat] in reveal.correct else "robbed"
        if seat not in view.gone and _stage_for(view.question) is USUAL:
            jump = round(6 * motion.hop(motion.progress(age, 0, 0.4))) if earned else 0
            head = look.place(canvas, look.portrait(person, mood, 2), midbottom=(desk.centerx, desk.y + 2 - jump))
            if earned:
                motion.burst(canvas, head.center, motion.progress(age, 0, 0.7), 44, "yellow")
        look.panel(canvas, desk, "ink", look.colour_of(person))
        name, score = look.grid(desk.inflate(-6, -3), 1, 2, 0)
        look.name_tag(
            canvas, person, name, "slate" if seat in view.gone else "yellow" if seat == self.seat else "white"
        )
        total = f"{view.scores[seat]} (+{earned})" if earned else str(view.scores[seat])
        text.fit(canvas, total, score, "lime" if earned else "mist", align="center", bold=True)
        if view.streaks and view.streaks[seat] > 1:
            flame = look.place(canvas, sprite("flame"), bottomleft=(desk.x + 1, desk.y - 1))
            text.write(
                canvas, str(view.streaks[seat]), flame.midright, "orange", anchor="midleft", bold=True, outline="ink"
            )
