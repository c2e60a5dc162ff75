"""Trivia: a quiz-show stage, with a contestant at each desk."""

import math
from functools import partial
from typing import Self

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from ...engine.marking import LETTERS
from ...engine.model import GameEvent, Reply
from ...engine.words import joined, t
from ...remote.mirror import MatchState
from ..window_kit import (
    App,
    Button,
    Draft,
    Field,
    Scene,
    Sender,
    Tile,
    Touch,
    Widget,
    digit,
    fitted,
    look,
    sprite,
    text,
)
from .backdrop import backdrop
from .choices import COLOURS, paint_choice
from .desks import draw_desks
from .layout import SENDING_HEIGHT, USUAL, Layout, layout_for
from .model import PASS, STAKE, Answer, Answered, Asked, Revealed, Seen, TriviaView, Vanished, WagerOpened
from .number_line import SUSPENSE_SECONDS, draw_number_line
from .pacing import PAUSE_SECONDS
from .panel import draw_question, draw_tags
from .recap import draw_recap
from .wording import HINTS, status
from .words import PAGE_SECONDS

NUMBER = Rect(170, 4, 300, 22)
PUPILS_NUMBER = Rect(190, 4, 216, 22)  # It leaves room for their name.
ONWARD = Rect(512, 326, 120, 28)
PASSING = Rect(540, 224, 80, 24)
TYPING = Rect(20, 152, 600, 40)
ENLARGED = Rect(4, 30, 632, 292)
# Translators: How many of their points a player stakes on the last question.
STAKES = (t("NOTHING"), t("A QUARTER"), t("HALF"), t("ALL IN"))


class TriviaScene(Scene[TriviaView]):
    toast_area = Rect(20, 256, 600, 48)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._revealed_at = -math.inf
        self._sound_due = ""
        self._begin_question()

    def _begin_question(self) -> None:
        self._number, self._pages_from = self.view.question.number, self.app.now
        self._draft, self._ticked = Draft(), set[int]()
        self._enlarged = self._acknowledged = False

    def take_over(self, stale: Self) -> None:
        if stale._number == self._number:
            self._draft, self._ticked = stale._draft, stale._ticked

    def update(self) -> None:
        super().update()
        if self._number != self.view.question.number:
            self._begin_question()
        if self._sound_due and not self._in_suspense:
            self.app.play(self._sound_due)
            self._sound_due = ""
        if self.view.reading and self._picture and self.seat is not None and not self._acknowledged:
            self._acknowledged = True
            self.play(Seen(self._number), lambda _: None)

    def handle(self, event: pygame.Event) -> bool:
        """The wheel turns the pages of a long text."""
        if event.type == pygame.MOUSEWHEEL:
            self._pages_from = self.app.now - PAGE_SECONDS * (self._pages_age // PAGE_SECONDS - event.y)
        return event.type == pygame.MOUSEWHEEL

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Asked):
            self.app.play("go")
        elif isinstance(event, Answered):
            self.app.play("lock")
        elif isinstance(event, WagerOpened | Vanished):
            self.app.play("flip")
        elif isinstance(event, Revealed):
            seconds = PAUSE_SECONDS if self.match.outcome else 1.5 + SUSPENSE_SECONDS * bool(event.guesses)
            self._revealed_at = self._pages_from = self.begin(seconds)
            right = event.first is not None if self.seat is None else event.was_right(self.seat)
            self._enlarged = False
            self._sound_due = "flip" if self.view.question.kind == "poll" else "right" if right else "wrong"

    def focus_wanted(self) -> str | None:
        return "reply" if self._asked_of_me and not (self.view.question.choices or self.view.staking) else None

    def widgets(self) -> list[Widget]:
        question, stage = self.view.question, self._stage
        zoom = partial(setattr, self, "_enlarged", not self._enlarged)
        picture: list[Widget] = [Tile(self._picture_area, "picture", zoom, bare=True)] * bool(self._picture)
        if self._enlarged:
            return picture
        if self.view.staking:
            return self._stake_tiles()
        widgets: list[Widget] = [
            Tile(
                slot,
                LETTERS[index],
                partial(self._pick, index),
                COLOURS[index],
                paint=partial(self._paint_choice, index, slot),
                enabled=self._asked_of_me and index not in self.view.vanished,
                hotkeys=(*digit(index + 1), pygame.K_a + index),
            )
            for index, slot in enumerate(stage.slots(len(question.choices)))
        ]
        if self._asked_of_me and question.kind == "several":
            slot = Rect(220, stage.choices.bottom + 2, 200, SENDING_HEIGHT - 2)
            widgets.append(
                Button(slot, t("LOCK THEM IN"), self._send_answer, "green", enabled=bool(self._ticked), default=True)
            )
        elif self._asked_of_me and question.rule == "minefield":
            passing = partial(self._pick, len(question.choices))
            widgets.append(Button(PASSING, PASS.upper(), passing, "slate", scale=2, hotkeys=(pygame.K_p,)))
        elif self._asked_of_me and not question.choices:
            row = TYPING if stage is USUAL else stage.choices
            field, send = Rect(row.topleft, (row.w - 162, row.h)), Rect(row.right - 158, row.y, 158, row.h)
            widgets.append(Field(field, HINTS[question.kind], self._draft, self._send_answer, 2, key="reply"))
            widgets.append(Button(send, t("LOCK IT IN"), self._send_answer, "green", scale=2))
        elif self.view.reveal and (prompt := self.match.prompt):
            widgets.append(
                Button(
                    ONWARD, prompt.choices[0], partial(self.play, Reply(prompt.id, 0)), "green", scale=2, default=True
                )
            )
        return widgets + picture

    def draw(self, canvas: Surface) -> None:
        view, stage, age = self._told, self._stage, self.age(self._revealed_at)
        canvas.blit(backdrop())
        title = t("Question {number}/{total}", number=view.question.number, total=view.questions)
        title = (t("The last wager") if view.wager else title).upper()
        look.headline(canvas, title, PUPILS_NUMBER if view.conduct and self.seat is not None else NUMBER, scale=2)
        look.panel(canvas, ENLARGED if self._enlarged else stage.question, "ink", "gold")
        if view.question.picture:
            self._draw_picture(canvas)
        if not self._enlarged:
            self._draw_question(canvas, view, stage)
        self._draw_status(canvas, view, stage.status.copy())
        if self._has_desks:
            draw_desks(
                canvas, self.match, view, age - SUSPENSE_SECONDS * (view.question.rule == "nearest"), stage is USUAL
            )

    @property
    def _in_suspense(self) -> bool:
        reveal = self.view.reveal
        return bool(reveal and reveal.guesses) and self.age(self._revealed_at) < SUSPENSE_SECONDS

    @property
    def _told(self) -> TriviaView:
        """The view, less what would give away the answer while the guesses stand alone."""
        view = self.view
        if not (view.reveal and self._in_suspense):
            return view
        scores = tuple(score - earned for score, earned in zip(view.scores, view.reveal.earned, strict=True))
        return replace(view, scores=scores, reveal=None, streaks=())

    @property
    def _stage(self) -> Layout:
        view = self.view
        why = view.reveal.explanation if view.reveal else ""
        return layout_for(view.question, why, bool(view.conduct), self._has_desks, self.seat is not None)

    @property
    def _has_desks(self) -> bool:
        return self.view.conduct is None or (self.view.conduct.leaderboard and self.view.reveal is not None)

    @property
    def _asked_of_me(self) -> bool:
        return self.awaits_me() and not self.view.reveal

    @property
    def _pages_age(self) -> float:
        return self.app.now - self._pages_from

    @property
    def _picture(self) -> bytes:
        name, data, size = self.match.picture
        return data if name == self.view.question.picture and len(data) == size else b""

    @property
    def _picture_area(self) -> Rect:
        words = self._stage.words
        width = min(words.h * 16 // 9, words.w // (3 if len(self.view.question.text) > 600 else 2))
        return ENLARGED.inflate(-6, -6) if self._enlarged else Rect(words.right - width, words.y, width, words.h)

    def _pick(self, index: int) -> None:
        if self.view.question.kind == "several":
            self._ticked ^= {index}
        else:
            self.play(Answer(self._number, index))

    def _send_answer(self) -> None:
        if answer := ",".join(LETTERS[index] for index in self._ticked) or self._draft.value.strip():
            self.play(Reply(self._number, answer))

    def _draw_picture(self, canvas: Surface) -> None:
        area = self._picture_area
        if picture := fitted(self._picture, area.size) if self._picture else None:
            look.place(canvas, picture, center=area.center)
        else:
            words = t("The picture is on its way…") if self.mirror else t("A replay has no pictures.")
            text.paragraph(canvas, words, area, "lilac", align="center", middle=True)

    def _stake_tiles(self) -> list[Widget]:
        offered = self.view.wager.offered if self.view.wager and self._asked_of_me else ()
        return [
            Tile(
                slot,
                STAKES[index],
                partial(self.play, Reply(STAKE, index)),
                COLOURS[index],
                paint=partial(_paint_stake, STAKES[index], stake),
                hotkeys=(*digit(index + 1), pygame.K_a + index),
            )
            for index, (stake, slot) in enumerate(zip(offered, USUAL.slots(len(offered)), strict=True))
        ]

    def _draw_question(self, canvas: Surface, view: TriviaView, stage: Layout) -> None:
        question, reveal = view.question, view.reveal
        draw_question(canvas, view, stage, (self._picture_area.w + 8) * bool(question.picture), self._pages_age)
        draw_tags(canvas, self.match, view, stage.question.y, self._has_desks)
        asking = not (self.view.reveal or view.reading or (view.withholds and view.answered))
        if view.staking or (asking and view.timed):
            self.draw_timer(canvas, stage.timer)
        if question.choices or self._asked_of_me:
            return
        if view.staking:
            _draw_pot(canvas, stage.choices, view.wager.stake if view.wager else None)
        elif question.rule == "nearest":
            draw_number_line(canvas, self.match, self.view, stage.choices, self.age(self._revealed_at))
        else:
            face = look.block(canvas, stage.choices, "green" if reveal else "dusk")
            shown = joined(" ", ["✓", reveal.solution]) if reveal else view.typed or HINTS[question.kind]
            text.fit(canvas, shown, face.inflate(-12, 0), scale=2, align="center", shadow="ink")

    def _draw_status(self, canvas: Surface, view: TriviaView, line: Rect) -> None:
        words = t("And the answer is…") if self._in_suspense else status(view, self.seat, self.match.tally, self.name)
        if self._asked_of_me and view.question.rule == "minefield":
            line.w -= PASSING.w + 4
        if self._has_desks:
            line.inflate_ip(min(text.width(words, 2) + 16 - line.w, 0), 0)
        elif view.reveal and self.match.prompt:
            line.w = 496
        if words or not self._has_desks:
            look.rounded(canvas, "ink", line)
            text.fit(canvas, words, line.inflate(-8, 0), "yellow" if view.reveal else "white", scale=2, align="center")

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        draw_recap(canvas, area, self.match, self.view.recap, age, self.text_scale)

    def _paint_choice(self, index: int, slot: Rect, canvas: Surface, face: Rect, touch: Touch) -> None:
        ages = self.age(self._revealed_at), self._pages_age
        paint_choice(canvas, self.match, self.view, index, slot, face, index in self._ticked, ages)


def _paint_stake(label: str, stake: int, canvas: Surface, face: Rect, touch: Touch) -> None:
    inner = face.inflate(-24, 0)
    amount = text.fit(canvas, str(stake), inner, "yellow", scale=3, align="right", bold=True, outline="ink")
    text.fit(canvas, label, Rect(inner.topleft, (amount.x - inner.x - 6, inner.h)), scale=2, shadow="ink")


def _draw_pot(canvas: Surface, area: Rect, own: int | None) -> None:
    look.panel(canvas, area, "ink", "gold")
    for x in (area.x + 70, area.right - 70):
        look.place(canvas, sprite("coin-pile", 2), center=(x, area.centery))
    words = t("Stakes are secret until the answer is out.") if own is None else t("You have staked {stake}.", stake=own)
    text.paragraph(canvas, words, area.inflate(-280, -8), "yellow", scale=2, align="center", middle=True)
