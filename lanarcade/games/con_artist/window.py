"""Con Artist in the window: the question above, the answers on the stage, and everyone's score below."""

from functools import partial
from typing import Self

import msgspec
from pygame import Rect, Surface

from ...engine.model import GameEvent, Reply, TakenDown
from ...engine.phased import AskedAgain, PhaseOpened, Replied
from ...engine.prompt import LONGEST_REPLY, Prompt
from ...engine.refusal import Refusal
from ...engine.scene_view import SceneView
from ...engine.tv_turns import ANOTHER_TABLE
from ...engine.words import joined, listed, plural, sentences, t
from ..window_kit import Button, Draft, Field, Point, Scene, Tile, Touch, Widget, digit, look, motion, sprite, text
from .backdrop import backdrop
from .model import LANDING_SECONDS, Answer, Stage
from .slips import CORNER, draw_slip, slots_for

TITLE = Rect(142, 2, 176, 24)
TIMER = Rect(326, 9, 130, 9)
QUESTION = Rect(6, 28, 628, 50)
STAGE = Rect(4, 82, 632, 236)
CAPTION = Rect(6, 83, 628, 26)
UNDER_CAPTION = Rect(4, 112, 632, 206)
WAITING = Rect(6, 290, 628, 26)
SPOTLIGHT = Rect(70, 150, 500, 72)
VERDICT = Rect(6, 227, 628, 26)
SCORES = Rect(2, 324, 636, 35)
FIELD = Rect(70, 160, 500, 36)
COUNT = Rect(70, 199, 500, 24)
BUTTONS = Rect(70, 230, 500, 36)
HIDING = Rect(210, 280, 220, 28)
KEYS = "1234567890YZ"  # One for each choice.
KEY_WIDTH = 18
NAME_GAP = 14  # Wider than a space, or "Ana 2" with no points would read as Ana with 20.
FIRST_LANDS = 0.8  # Seconds, in which the answer is read.
FALL_SECONDS = 0.25
CROWDED = 10  # With more answers than this, there is no room for a caption.
_SOUNDS = {"opening": "drumroll", "landing": "flip", "exposed": "gasp", "credits": "coin", "notice": "wipe"}


class _BlindField(Field):
    """Even a row of dots would tell the room which answer was typed here, by its length."""

    def draw(self, canvas: Surface, touch: Touch) -> None:
        look.panel(canvas, self.rect, "ink", "lilac")
        words, colour = (t("Typed, and hidden from the room"), "lime") if self.draft.value else (self.label, "slate")
        text.fit(canvas, words, self.rect, colour, scale=2, align="center")


class ConArtistScene(Scene[SceneView]):
    toast_area = QUESTION.inflate(-100, 0)
    glimpse_area = Rect(0, 0, 0, 0)

    _read: tuple[object, Stage] = (None, Stage())
    _typed: tuple[int, Draft] = (0, Draft())
    _heard = 0  # How many faces have been heard to land.
    _alone = False  # Whether a host has said that nobody else can see this screen.

    @property
    def stage(self) -> Stage:
        if self._read[0] is not self.view.scene:
            self._read = self.view.scene, msgspec.convert(self.view.scene, Stage)
        return self._read[1]

    def take_over(self, stale: Self) -> None:
        self._typed, self._alone = stale._typed, stale._alone

    def react(self, event: GameEvent) -> None:
        stage = self.stage
        if isinstance(event, PhaseOpened) and not self._waits_for_tv:
            self._heard = 0
            self.begin(0.6 if event.asks else min(self.match.seconds, 5))
            if stage.beat == "truth":
                self.app.play("applause" if stage.answers[0].pickers else "lose")
            else:
                self.app.play(_SOUNDS.get(stage.beat, "go"))
        elif isinstance(event, Replied):
            self.app.play("lock")
        elif isinstance(event, TakenDown):
            self.app.play("wipe")
        elif isinstance(event, AskedAgain) and event.seat == self.seat:
            self.app.play("flip")

    def update(self) -> None:
        super().update()
        if self.stage.beat == "landing" and (landed := self._landed(self.stage.answers[0])) > self._heard:
            self._heard = landed
            self.app.play("ding")

    def widgets(self) -> list[Widget]:
        if (prompt := self.match.prompt) is None:
            return []
        if prompt.kind == "text":
            submit, (left, right) = partial(self._submit, prompt), look.grid(BUTTONS, 2, 1, 12)
            swap = Button(left, t("ANOTHER QUESTION"), partial(self.play, Reply(prompt.id, "")), "blue", scale=2)
            hiding = Button(HIDING, t("SHOW MY TYPING") if self._hides else t("HIDE MY TYPING"), self._switch, scale=2)
            return [
                (_BlindField if self._hides else Field)(
                    FIELD, t("Type your answer"), self._draft(prompt), submit, 2, key="reply"
                ),
                Button(right if prompt.swaps else BUTTONS.inflate(-260, 0), t("LOCK IT IN"), submit, "green", scale=2),
                *[swap] * bool(prompt.swaps),
                *[hiding] * self.is_public,
            ]
        return [
            Tile(
                slot,
                words,
                partial(self.play, Reply(prompt.id, place)),
                paint=partial(_paint_keyed, words, place)
                if self._hides
                else partial(_paint_choice, words, place in prompt.barred),
                bare=True,
                key=f"choice {place}",
                enabled=self._hides or place not in prompt.barred,
                hotkeys=digit(place + 1) if place < 9 else (ord(KEYS[place].lower()),),
            )
            for place, (slot, words) in enumerate(zip(_slots(len(prompt.choices)), prompt.choices, strict=True))
        ]

    def focus_wanted(self) -> str | None:
        return "reply" if self.match.prompt and self.match.prompt.kind == "text" else None

    def wipe_spots(self) -> dict[str, Point]:
        stage, keys = self.stage, {one.label: one.key for one in self.match.exhibits}
        if self._waits_for_tv:
            return {}
        slots = _slots(len(stage.answers)) if stage.beat in ("picking", "credits") else [SPOTLIGHT]
        pairs = zip(stage.answers, slots, strict=False)
        return {keys[one.text]: (slot.right + 3, slot.y - 2) for one, slot in pairs if one.text in keys}

    def draw(self, canvas: Surface) -> None:
        stage, prompt = self.stage, self.match.prompt
        canvas.blit(backdrop())
        self._draw_top(canvas)
        if self._waits_for_tv or stage.beat in ("opening", "notice"):
            wobble = motion.shake(self.timer_age, 1.6, 4)
            look.place(canvas, sprite("game.con-artist", 3), midtop=(320 + wobble, 92))
            words = ANOTHER_TABLE if self._waits_for_tv else stage.caption.upper()
            look.headline(canvas, words, Rect(6, 246, 628, 40))
        elif stage.beat in ("picking", "credits"):
            self._draw_answers(canvas)
        elif stage.answers:
            self._draw_spotlight(canvas, stage.answers[0])
        elif prompt:
            self._draw_asking(canvas, prompt)
        else:
            self._draw_writing(canvas)
        self._draw_scores(canvas)
        if stage.beat == "truth" and stage.answers[0].pickers:
            motion.confetti(canvas, self.timer_age)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        look.panel(canvas, area, title=t("Honours").upper())
        view = self.view
        bests = view.bests or [plural(max(counts), award.unit) for award, counts in view.counts]  # For an old replay.
        earned = [
            (award, counts, most) for (award, counts), most in zip(view.counts, bests, strict=True) if any(counts)
        ]
        if not earned:
            look.place(canvas, sprite("game.con-artist", 2), center=area.center)
        rows = look.grid(Rect(area.x + 8, area.y + 18, area.w - 16, area.h - 22), 1, 3)
        for row, (award, counts, most) in zip(rows, earned, strict=False):
            icon = sprite(award.sprite)
            look.place(canvas, sprite(award.sprite, 2) if icon.width < 24 else icon, center=(row.x + 24, row.centery))
            best = listed([self.name(seat) for seat, count in enumerate(counts) if count == max(counts)], 2)
            lines = look.grid(Rect(row.x + 54, row.y, row.w - 54, row.h), 1, 3, 0)
            words = (award.title, best, most)
            for line, said, colour in zip(lines, words, ("yellow", "white", "lilac"), strict=True):
                text.fit(canvas, said, line, colour, scale=2, least=2 if said is best else 1)

    @property
    def _waits_for_tv(self) -> bool:
        return self.view.reveal[0] == "waiting"

    @property
    def _hides(self) -> bool:
        """The room must not see what a host types or picks, nor which answer is barred to them."""
        return self.is_public and not self._alone

    def _switch(self) -> None:
        self._alone = not self._alone

    def _draft(self, prompt: Prompt) -> Draft:
        if self._typed[0] != prompt.id:
            self._typed = prompt.id, Draft(longest=LONGEST_REPLY)
        return self._typed[1]

    def _submit(self, prompt: Prompt) -> None:
        try:
            if answer := prompt.checked(self._draft(prompt).value):
                self.play(Reply(prompt.id, answer))
        except Refusal as refusal:
            self.app.play("error")
            self.app.toast(refusal.reason, "red")

    def _landed(self, answer: Answer) -> int:
        return min(max(int((self.timer_age - FIRST_LANDS) // LANDING_SECONDS) + 1, 0), len(answer.pickers))

    def _draw_top(self, canvas: Surface) -> None:
        stage, prompt = self.stage, self.match.prompt
        title = (
            t("Round {round} of {rounds}", round=stage.round, rounds=stage.rounds) if stage.round else t("Con Artist")
        )
        if stage.beat == "picking" and len(stage.answers) > CROWDED:
            title = t("BEST FAKE?") if self.seat == stage.subject else t("WHICH IS TRUE?")
        text.fit(canvas, title.upper(), TITLE, "yellow", scale=2, align="center")
        if self.view.awaited:
            self.draw_timer(canvas, TIMER)
        look.panel(canvas, QUESTION, "navy", "gold")
        if stage.beat == "faking" and prompt and len(prompt.choices) > CROWDED:
            look.headline(canvas, prompt.text, QUESTION, scale=2)
            return
        if stage.subject is None:
            face, words = sprite("con.slip"), prompt.text if prompt else t("Everyone has a question about themselves.")
        else:
            face = look.portrait(self.match.person(stage.subject), "smug")
            words = joined(": ", [self.name(stage.subject), stage.question])
        look.place(canvas, face, center=(QUESTION.x + 24, QUESTION.centery))
        room = Rect(QUESTION.x + 46, QUESTION.y + 1, QUESTION.w - 54, QUESTION.h - 2)
        text.paragraph(canvas, words, room, scale=2, align="center", middle=True, shadow="ink")

    def _draw_asking(self, canvas: Surface, prompt: Prompt) -> None:
        if 0 < len(prompt.choices) <= CROWDED:
            look.caption(canvas, prompt.text, CAPTION, "yellow", 2)
        elif not prompt.choices:
            look.caption(canvas, self.stage.caption, CAPTION.move(0, 36), "yellow", 2)
            typed = len(self._draft(prompt).value)
            colour = "red" if typed > prompt.longest else "lilac"
            if typed > prompt.longest or not self._hides:
                text.fit(canvas, f"{typed} / {prompt.longest}", COUNT, colour, scale=2, align="right", outline="ink")

    def _draw_writing(self, canvas: Surface) -> None:
        stage, view = self.stage, self.view
        if stage.subject is None or stage.subject != self.seat or self.is_public:  # Nobody is to fake their own answer.
            look.caption(canvas, stage.caption, CAPTION, "yellow", 2)
        if stage.subject is None:
            look.place(canvas, sprite("game.con-artist", 2), midbottom=(320, 226))
        else:
            look.place(canvas, look.portrait(self.match.person(stage.subject), "smug", 3), midbottom=(320, 226))
        writers = sorted({*view.awaited, *view.answered} - {stage.subject})
        for seat, x in zip(writers, _spread(len(writers), 46), strict=False):
            done = seat in view.answered
            slip = look.place(canvas, look.faded(sprite("con.slip"), done), midtop=(x, 238 if done else 248))
            look.place(canvas, look.emblem(self.match.person(seat), 2), center=slip.midbottom)
        if view.awaited:
            names = listed(list(map(self.name, view.awaited)))
            look.caption(canvas, t("Waiting for {names}…", names=names), WAITING, scale=2)

    def _draw_answers(self, canvas: Surface) -> None:
        stage, prompt = self.stage, self.match.prompt
        if len(stage.answers) <= CROWDED:
            words = sentences(prompt.text, t("Press its key.") if self._hides else "") if prompt else stage.caption
            look.caption(canvas, words, CAPTION, "yellow", 2)
        for place, (answer, slot) in enumerate(zip(stage.answers, _slots(len(stage.answers)), strict=True)):
            if prompt or self.timer_age < 0.04 * place:
                continue
            owners = (stage.subject,) if answer.true and stage.subject is not None else answer.writers
            lit = answer.favourite or (place == self.view.answer and not self._hides)
            paper = "true" if answer.true else "lit" if lit else "plain"
            step = min(12, 14 // max(len(owners) - 1, 1))
            draw_slip(canvas, slot, answer.text, paper, 30 + step * (len(owners) - 1) if owners else 0)
            for number, seat in enumerate(owners):
                face = look.portrait(self.match.person(seat), "smug" if answer.pickers else "idle")
                look.place(canvas, face, midleft=(slot.x + 1 + step * number, slot.centery - 1))
            if answer.favourite:
                look.place(canvas, sprite("emote.heart"), center=(slot.x + 4, slot.y + 3))

    def _draw_spotlight(self, canvas: Surface, answer: Answer) -> None:
        stage, age = self.stage, self.timer_age
        landing = stage.beat == "landing"
        slip = SPOTLIGHT.move(round(640 * (1 - motion.ease(motion.progress(age, 0, 0.3)))), 0)
        slip = slip if landing else SPOTLIGHT.move(motion.shake(age, 0.4, 6), 0)
        paper = "plain" if landing else "true" if answer.true else "fake"
        draw_slip(
            canvas,
            slip,
            answer.text,
            paper,
            CORNER,
            largest=4 if text.width(answer.text, 4) < slip.w - 3 * CORNER else 3,
        )
        scale, mood = (
            2 if len(answer.pickers) <= 6 else 1,
            "thinking" if landing else "happy" if answer.true else "robbed",
        )
        for number, (seat, x) in enumerate(zip(answer.pickers, _spread(len(answer.pickers), 38 * scale), strict=False)):
            lands = FIRST_LANDS + number * LANDING_SECONDS
            if fall := motion.progress(age, lands - FALL_SECONDS, lands) if landing else 1:
                face = look.portrait(self.match.person(seat), mood, scale)
                look.place(canvas, face, midbottom=(x, SPOTLIGHT.y - round(150 * (1 - fall * fall))))
                motion.burst(canvas, (x, SPOTLIGHT.y), motion.progress(age, lands, lands + 0.4) * landing, 26, "yellow")
        if not landing:
            self._draw_verdict(canvas, answer)
        elif age > FIRST_LANDS + LANDING_SECONDS * (len(answer.pickers) - 1):
            look.caption(canvas, stage.caption, VERDICT, scale=2)

    def _draw_verdict(self, canvas: Surface, answer: Answer) -> None:
        stage, age = self.stage, self.timer_age
        look.caption(canvas, stage.caption, VERDICT, "lime" if answer.true else "pink", 2)
        stamp = 3 + round(3 * (1 - motion.progress(age, 0, 0.2)))
        words, colour = (t("TRUE!"), "lime") if answer.true else (t("FAKE!"), "red")
        for x in (110, 530):
            text.fit(
                canvas,
                words,
                Rect(x - 104, 254, 208, 64),
                colour,
                scale=stamp,
                align="center",
                bold=True,
                outline="ink",
            )
        owners = (stage.subject,) if answer.true and stage.subject is not None else answer.writers
        rise = round(70 * (1 - motion.ease(motion.progress(age, 0.1, 0.5))))
        canvas.set_clip(STAGE)
        for seat, x in zip(owners, _spread(len(owners), min(68, 180 // len(owners))), strict=False):
            mood = "robbed" if not answer.pickers else "happy" if answer.true else "smug"
            face = look.place(canvas, look.portrait(self.match.person(seat), mood, 2), midbottom=(x - 20, 319 + rise))
        gain = f"+{stage.gains[owners[0]]}"
        text.write(canvas, gain, face.midright, "yellow", scale=3, anchor="midleft", bold=True, outline="ink")
        canvas.set_clip(None)

    def _draw_scores(self, canvas: Surface) -> None:
        view, stage = self.view, self.stage
        for seat, slot in enumerate(look.grid(SCORES, len(view.scores), 1, 0)):
            person, gain = self.match.person(seat), stage.gains[seat] if stage.gains else 0
            mood = "thinking" if seat in view.awaited else "locked" if seat in view.answered else "idle"
            image = look.faded(look.portrait(person, "happy" if gain else mood), seat not in view.gone)
            jump = round(8 * motion.hop(motion.progress(self.timer_age, 0.3, 0.7))) * bool(gain)
            score, colour = str(view.scores[seat]), "lime" if gain else "yellow" if seat == self.seat else "white"
            name = min(text.width(person.name, 2) + NAME_GAP, slot.w - 60) if slot.w >= 120 else 0
            left = slot.centerx - (32 + name + text.width(score, 2)) // 2
            face = look.place(canvas, image, bottomleft=(left, slot.bottom - jump))
            if name:
                room = Rect(face.right + 2, slot.y, name - NAME_GAP, slot.h)
                text.fit(canvas, person.name, room, "lilac", scale=2, least=2)
            text.write(
                canvas, score, (face.right + name, slot.centery), colour, scale=2, anchor="midleft", outline="ink"
            )


def _slots(count: int) -> list[Rect]:
    return slots_for(count, STAGE if count > CROWDED else UNDER_CAPTION)


def _spread(count: int, pitch: int) -> list[int]:
    """The middles of so many things in a row."""
    return [320 + pitch * (2 * number + 1 - count) // 2 for number in range(count)]


def _paint_choice(words: str, barred: bool, canvas: Surface, slot: Rect, touch: Touch) -> None:
    draw_slip(canvas, slot, words, "dull" if barred else "lit" if touch.hovered or touch.focused else "plain")


def _paint_keyed(words: str, place: int, canvas: Surface, slot: Rect, touch: Touch) -> None:
    draw_slip(canvas, slot, words, indent=KEY_WIDTH)
    key = Rect(slot.x + 2, slot.y + 2, KEY_WIDTH, slot.h - 6)
    look.rounded(canvas, "navy", key)
    text.write(canvas, KEYS[place], key.center, "yellow", scale=2, anchor="center")
