"""Trivia: a quiz-show stage, with a contestant at each desk."""

from functools import partial

import pygame
from pygame import Rect, Surface

from ...engine.marking import LETTERS
from ...engine.model import GameEvent, Reply, Tally
from ...engine.words import listed, plural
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
    motion,
    sprite,
    text,
)
from .backdrop import backdrop
from .layout import SENDING_HEIGHT, TRIM, USUAL, Layout, layout_for
from .model import Answer, Answered, Asked, Revealed, Seen, TriviaView
from .rules import PAUSE_SECONDS
from .wording import HINTS, own_result
from .words import PAGE_SECONDS, draw_words, height_of

NUMBER = Rect(170, 4, 300, 22)
PUPILS_NUMBER = Rect(190, 4, 216, 22)  # It leaves room for their name.
DESKS = Rect(20, 326, 600, 31)
ONWARD = Rect(512, 326, 120, 28)
ENLARGED = Rect(4, 30, 632, 292)
MOST_DESKS = 8
_COLOURS = ("blue", "orange", "purple", "teal", "gold", "slate")


class TriviaScene(Scene[TriviaView]):
    toast_area = Rect(20, 310, 600, 48)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._revealed_at = 0.0
        self._begin_question()

    def _begin_question(self) -> None:
        self._number, self._pages_from = self.view.question.number, self.app.now
        self._draft, self._ticked = Draft(), set[int]()
        self._enlarged = self._acknowledged = False

    def update(self) -> None:
        super().update()
        if self._number != self.view.question.number:
            self._begin_question()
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
        elif isinstance(event, Revealed):
            self._revealed_at = self._pages_from = self.begin(PAUSE_SECONDS if self.match.outcome else 1)
            right = event.first is not None if self.seat is None else event.was_right(self.seat)
            self._enlarged = False
            self.app.play("flip" if self.view.question.kind == "poll" else "right" if right else "wrong")

    def focus_wanted(self) -> str | None:
        return "reply" if self._asked_of_me and not self.view.question.choices else None

    def widgets(self) -> list[Widget]:
        question, stage = self.view.question, self._stage
        zoom = partial(setattr, self, "_enlarged", not self._enlarged)
        picture: list[Widget] = [Tile(self._picture_area, "picture", zoom, bare=True)] * bool(self._picture)
        if self._enlarged:
            return picture
        widgets: list[Widget] = [
            Tile(
                slot,
                LETTERS[index],
                partial(self._pick, index),
                _COLOURS[index],
                paint=partial(self._paint_choice, index, slot),
                enabled=self._asked_of_me,
                hotkeys=(*digit(index + 1), pygame.K_a + index),
            )
            for index, slot in enumerate(stage.slots(len(question.choices)))
        ]
        if self._asked_of_me and question.kind == "several":
            slot = Rect(220, stage.choices.bottom + 2, 200, SENDING_HEIGHT - 2)
            widgets.append(
                Button(slot, "LOCK THEM IN", self._send_answer, "green", enabled=bool(self._ticked), default=True)
            )
        elif self._asked_of_me and not question.choices:
            field, send = (
                Rect(stage.choices.topleft, (470, stage.choices.h)),
                Rect(478, stage.choices.y, 158, stage.choices.h),
            )
            widgets.append(Field(field, HINTS[question.kind], self._draft, self._send_answer, 2, key="reply"))
            widgets.append(Button(send, "LOCK IT IN", self._send_answer, "green", scale=2))
        elif self.view.reveal and (prompt := self.match.prompt):
            widgets.append(
                Button(
                    ONWARD, prompt.choices[0], partial(self.play, Reply(prompt.id, 0)), "green", scale=2, default=True
                )
            )
        return widgets + picture

    def draw(self, canvas: Surface) -> None:
        view, question, stage = self.view, self.view.question, self._stage
        canvas.blit(backdrop())
        number = PUPILS_NUMBER if view.conduct and self.seat is not None else NUMBER
        look.headline(canvas, f"QUESTION {question.number}/{view.questions}", number, scale=2)
        look.panel(canvas, ENLARGED if self._enlarged else stage.question, "ink", "gold")
        if question.picture:
            self._draw_picture(canvas)
        if not self._enlarged:
            self._draw_question(canvas, stage)
        if self._has_desks:
            look.caption(canvas, self._status(), stage.status, "yellow" if view.reveal else "white")
            self._draw_desks(canvas)
        else:
            line = (
                stage.status
                if not (view.reveal and self.match.prompt)
                else Rect(stage.status.topleft, (496, stage.status.h))
            )
            look.rounded(canvas, "ink", line)
            text.fit(
                canvas,
                self._status(),
                line.inflate(-8, 0),
                "yellow" if view.reveal else "white",
                scale=2,
                align="center",
            )

    @property
    def _stage(self) -> Layout:
        view = self.view
        return layout_for(
            view.question,
            bool(view.reveal and view.reveal.explanation),
            bool(view.conduct),
            self._has_desks,
            self.seat is not None,
        )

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
            words = "The picture is on its way…" if self.mirror else "A replay has no pictures."
            text.paragraph(canvas, words, area, "lilac", align="center", middle=True)

    def _draw_question(self, canvas: Surface, stage: Layout) -> None:
        view, question, reveal = self.view, self.view.question, self.view.reveal
        words = stage.words
        words.w -= (self._picture_area.w + 8) * bool(question.picture)
        if reveal and reveal.explanation:
            wanted = height_of(reveal.explanation, words.w - 8, 2 if len(reveal.explanation) < 200 else 1) + 6
            why = Rect(words.x, 0, words.w, min(wanted, words.h * 3 // 5))
            why.bottom, words.h = words.bottom + 10, words.h - why.h + 8
            look.rounded(canvas, "pine", why)
            draw_words(canvas, why.inflate(-8, -4), reveal.explanation, "white", self._pages_age)
        draw_words(
            canvas, words, question.text, "white", self._pages_age, 3 if view.conduct and len(question.text) < 80 else 2
        )
        tag = (
            HINTS[question.kind]
            if question.kind in ("several", "poll")
            else ""
            if view.conduct
            else plural(question.points, "point")
        )
        if tag:
            worth = Rect(USUAL.question.x + 44, stage.question.y - 12, text.width(tag, bold=True) + 24, 15)
            look.panel(canvas, worth, "maroon", "gold")
            text.fit(canvas, tag, worth, "yellow", align="center", bold=True)
        if self.match.standing and any(view.scores) and self._has_desks:
            place = Rect(USUAL.question.right - 174, stage.question.y - 12, 130, 15)
            look.panel(canvas, place, "navy", "cyan")
            text.fit(canvas, f"You: {self.match.standing}", place, "white", align="center", bold=True)
        if reveal is None and not view.reading and view.timed and not (view.withholds and view.answered):
            self.draw_timer(canvas, stage.timer)
        if not (question.choices or self._asked_of_me):
            face = look.block(canvas, stage.choices, "green" if reveal else "dusk")
            shown = f"✓ {reveal.solution}" if reveal else view.typed or HINTS[question.kind]
            text.fit(canvas, shown, face.inflate(-12, 0), scale=2, align="center", shadow="ink")

    def _draw_desks(self, canvas: Surface) -> None:
        """A host who shows the quiz has a button at the right."""
        row = Rect(DESKS.x - 12, DESKS.y, 464, DESKS.h) if self.view.conduct and self.seat is None else DESKS
        seats = self._at_desks()[: 5 if row is not DESKS else None]
        width = min(row.w // len(seats), 124)
        for index, seat in enumerate(seats):
            left = row.centerx + width * (2 * index - len(seats)) // 2
            self._draw_contestant(canvas, Rect(left + 2, row.y, width - 4, row.h), seat)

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
        if len(scores) <= MOST_DESKS and not self.view.conduct:
            return list(range(len(scores)))
        leaders = sorted(range(len(scores)), key=lambda seat: -scores[seat])[:MOST_DESKS]
        return leaders if self.seat is None or self.seat in leaders else [*leaders[:-1], self.seat]

    def _status(self) -> str:
        view, reveal = self.view, self.view.reveal
        if view.reading:
            return "Get ready…" if view.question.picture else "Read it… the answers are coming."
        if view.withholds:
            return "Locked in." if view.answered else "The answers come at the end."
        if reveal is None:
            waited = [seat for seat in range(len(view.scores)) if seat not in view.answered + view.gone]
            tally = self.match.tally or Tally(len(view.scores), len(view.answered), len(view.answered) + len(waited))
            # Someone who is absent is not waited for, and the view does not say who that is.
            if view.conduct and view.conduct.pace == "self":
                return "Take your time." if not view.timed else ""
            if (
                view.conduct
                or self.awaits_me()
                or not tally.answered
                or len(waited) != tally.expected - tally.answered
                or self.match.crowded
            ):
                return f"{tally.answered} of {tally.expected} have answered."
            return f"Waiting for {listed([self.name(seat) for seat in waited])}…"
        if view.conduct or view.question.kind == "poll":
            return own_result(view, self.seat, self.match.tally.answered if self.match.tally else len(view.answered))
        if reveal.first is None:
            return "Nobody got that one."
        right = reveal.rights or sum(self._votes(reveal, choice) for choice in reveal.correct)
        others = f" {right} got it right." if right > 1 else ""
        return f"{self.name(reveal.first)} was first, for {plural(reveal.earned[reveal.first], 'point')}!{others}"

    def _votes(self, reveal: Revealed, choice: int) -> int:
        tally = self.match.tally
        return tally.votes[choice] if tally and tally.votes else reveal.answers.count(choice)

    def _paint_choice(self, index: int, slot: Rect, canvas: Surface, face: Rect, touch: Touch) -> None:
        view, reveal = self.view, self.view.reveal
        mine, right = index in view.picks, reveal is not None and index in reveal.correct
        marked = reveal is not None and view.question.kind != "poll"
        lit = "green" if right else "red" if marked and mine else ""
        if not (marked or view.reading) and (mine or self.seat is None):
            lit = _COLOURS[index]
        if lit:
            face = look.block(canvas, slot.move(motion.shake(self.age(self._revealed_at)) * (lit == "red"), 0), lit)
        badge = Rect(face.x + 5, face.centery - 12, 24, 24)
        look.rounded(canvas, "ink", badge)
        if right or (marked and mine):
            look.place(canvas, sprite("check" if right else "cross", 2), center=badge.center)
        else:
            text.write(canvas, LETTERS[index], badge.center, "yellow", scale=2, anchor="center", bold=True)
        words = Rect(badge.right + 6, face.y, face.w - TRIM + 4, face.h)
        colour = "white" if lit or self.awaits_me() or self.seat is None else "lilac"
        scale = 2 if all(height_of(choice, words.w, 2) <= words.h for choice in view.question.choices) else 1
        draw_words(canvas, words, view.question.choices[index], colour, self._pages_age, scale, centred=False)
        corner = (face.right - 8, face.centery)
        if reveal and self.match.players > 1 and (votes := self._votes(reveal, index)):
            text.write(canvas, f"×{votes}", corner, colour, anchor="midright", bold=True, shadow="ink")
        elif mine:
            look.place(canvas, sprite("lock", 2), midright=corner)
        elif self._asked_of_me and view.question.kind == "several":
            look.rounded(canvas, "ink", box := Rect(corner[0] - 20, corner[1] - 10, 20, 20))
            if index in self._ticked:
                look.place(canvas, sprite("check", 2), center=box.center)

    def _draw_contestant(self, canvas: Surface, desk: Rect, seat: int) -> None:
        view, reveal, person = self.view, self.view.reveal, self.match.person(seat)
        age, earned = self.age(self._revealed_at), reveal.earned[seat] if reveal else 0
        mood = "locked" if seat in view.answered else "thinking"
        if reveal:
            mood = "smug" if earned else "happy" if reveal.was_right(seat) else "robbed"
        if seat not in view.gone and self._stage is USUAL:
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
