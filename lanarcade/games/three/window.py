"""Game of Three: the number splits in three above the chain of moves."""

from functools import partial

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...engine.words import sentences, t
from ...protocol.messages import Refused
from ...remote.mirror import MatchState
from ..window_kit import App, Button, Scene, Sender, Widget, look, motion, sprite, text
from .backdrop import backdrop
from .model import Add, Added, Automatic, Slipped, ThreeView

SUM = Rect(140, 26, 360, 30)
NUMBER = Rect(220, 66, 200, 76)
TIMER = Rect(250, 152, 140, 7)
STATUS = Rect(128, 166, 384, 22)
STANDS = (76, 564)
FLOOR = 190
CHAIN = Rect(8, 216, 624, 66)
ADDS = Rect(146, 288, 348, 64)
MODE = Rect(508, 306, 124, 28)
SPLIT_SECONDS = 0.9
_KEYS = {
    -1: (pygame.K_MINUS, pygame.K_KP_MINUS),
    0: (pygame.K_0, pygame.K_KP0),
    1: (pygame.K_PLUS, pygame.K_KP_PLUS, pygame.K_EQUALS, pygame.K_1, pygame.K_KP1),
}


def signed(added: int) -> str:
    return ("0", "+1", "−1")[added]


def equation(step: Added) -> str:
    return f"{step.result * 3 - step.added} {'−' if step.added < 0 else '+'} {abs(step.added)} = 3 × {step.result}"


class ThreeScene(Scene[ThreeView]):
    toast_area = CHAIN
    pause_area = Rect(250, 1, 140, 25)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._split_at = self._slipped_at = 0.0
        self._slip: tuple[int, str] | None = None  # The turn of the latest wrong move, and why it was wrong.

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Added):
            self._split_at = self.begin(SPLIT_SECONDS + (0.8 if self.match.outcome else 0))
            self.app.play("claim")
        elif isinstance(event, Slipped):
            self._slipped(t("{name} slipped, and in blitz that loses.", name=self.name(event.seat)))
            self.begin(2)

    def widgets(self) -> list[Widget]:
        if self.seat is None:
            return []
        turn, automatic = self.view.turn, self.view.automatic[self.seat]
        widgets: list[Widget] = [
            Button(
                slot,
                signed(added),
                partial(self.play, Add(turn, added), self._refused),
                colour,
                scale=4,
                enabled=self.awaits_me(),
                hotkeys=_KEYS[added],
            )
            for slot, added, colour in zip(look.grid(ADDS, 3, 1, 8), _KEYS, ("red", "blue", "green"), strict=True)
        ]
        label, switch = t("AUTO: ON") if automatic else t("AUTO: OFF"), partial(self.play, Automatic(not automatic))
        mode = Button(
            MODE,
            label,
            switch,
            "teal" if automatic else "plum",
            "robot",
            key="mode",
            toggles=True,
            hotkeys=(pygame.K_a,),
        )
        return [*widgets, mode]

    def draw(self, canvas: Surface) -> None:
        view = self.view
        canvas.blit(backdrop())
        if view.chain:
            look.headline(canvas, equation(view.chain[-1]), SUM, "cyan", 2)
        self._draw_number(canvas)
        if not self.match.outcome:
            self.draw_timer(canvas, TIMER)
        slip = self._slip[1] if self._slip and self._slip[0] == view.turn else ""
        look.caption(canvas, slip or self._status(), STATUS, "pink" if slip else "white", 2)
        for side, seat in enumerate((1, 0) if self.seat == 1 else (0, 1)):
            self._draw_player(canvas, side, seat)
        self._draw_chain(canvas)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        # Translators: The heading over the moves of a match that began with this number.
        look.panel(
            canvas, area, title=t("FROM {number}", number=self.view.opening) if self.view.opening else t("NO MOVES")
        )
        steps = self.view.chain[-10:]
        for index, step in enumerate(steps[: int(age * 8) + 1]):
            row = Rect(area.x + 1, area.y + 17 + 22 * index, area.w - 2, 22)
            look.fill(canvas, "night" if index % 2 else "ink", row)
            look.place(canvas, look.emblem(self.match.person(step.seat), 2), midleft=(row.x + 6, row.centery))
            colour = "yellow" if step.result == 1 else "mist"
            text.fit(
                canvas,
                equation(step),
                Rect(row.x + 28, row.y, row.w - 34, row.h),
                colour,
                scale=2,
                align="right",
                bold=True,
            )

    def _status(self) -> str:
        view = self.view
        if self.match.outcome:
            return t("{name} reached 1!", name=self.name(view.chain[-1].seat)) if view.number == 1 else ""
        if view.number is None:
            return t("Waiting for {name} to pick a number…", name=self.name(0))
        if self.awaits_me():
            return t("Your turn: make it a multiple of three.")
        return (
            t("Playing for you…") if view.mover == self.seat else t("Waiting for {names}…", names=self.name(view.mover))
        )

    def _refused(self, refusal: Refused) -> None:
        if refusal.code == "wrong_move":
            self._slipped(sentences(refusal.reason, t("Try again.")))

    def _slipped(self, why: str) -> None:
        self._slip, self._slipped_at = (self.view.turn, why), self.begin(0.4)
        self.app.play("wrong")

    def _draw_number(self, canvas: Surface) -> None:
        """Three equal shares fly apart. Two fall away, and the third grows into the next number."""
        number, age = str(self.view.number or "?"), self.age(self._split_at)
        apart, fallen = motion.ease(motion.progress(age, 0, 0.35)), motion.progress(age, 0.45, SPLIT_SECONDS)
        third = Rect(0, 0, NUMBER.w // 2, NUMBER.h * 2 // 3)
        third.center = NUMBER.center
        if fallen < 1:
            for direction in (-1, 1):
                piece = third.move(direction * round(110 * apart + 30 * fallen), round(300 * fallen**2))
                look.headline(canvas, number, look.block(canvas, piece, "plum", 4).inflate(-6, 0), "white")
        grown = motion.ease(fallen)
        kept = third.inflate(round((NUMBER.w - third.w) * grown), round((NUMBER.h - third.h) * grown))
        kept.x += motion.shake(self.age(self._slipped_at), 0.4, 5)
        face = look.block(canvas, kept, "gold" if number == "1" else "purple", 4)
        look.headline(canvas, number, face.inflate(-8, 0), "white", 3 + round(3 * grown))
        motion.burst(canvas, NUMBER.center, motion.progress(age, 0, 0.6), 130, "cyan")

    def _draw_player(self, canvas: Surface, side: int, seat: int) -> None:
        person, outcome = self.match.person(seat), self.match.outcome
        moving = seat == self.view.mover and not outcome
        mood = ("happy" if seat in outcome.winners else "robbed") if outcome else "thinking" if moving else "idle"
        head = look.place(canvas, look.portrait(person, mood, 3, bool(side)), midbottom=(STANDS[side], FLOOR + 1))
        plate = Rect(0, FLOOR, min(text.width(person.name, 2) + 44, 240), 23)
        plate.centerx = STANDS[side]
        plate.clamp_ip(Rect(CHAIN.x, 0, CHAIN.w, CHAIN.y))
        look.panel(canvas, plate, "ink", look.colour_of(person))
        look.name_tag(canvas, person, plate.inflate(-8, 0), "yellow" if seat == self.seat else "white", scale=2)
        if moving:
            text.write(canvas, "▼", (head.centerx, head.y - 2), "yellow", scale=2, anchor="midbottom", outline="ink")
        if self.view.automatic[seat]:
            look.place(canvas, sprite("robot"), bottomleft=(plate.x, plate.y - 2))

    def _draw_chain(self, canvas: Surface) -> None:
        view = self.view
        look.panel(canvas, CHAIN, title=t("THE CHAIN"))
        links: list[tuple[Added | None, int]] = [(None, view.opening)] if view.opening else []
        links += [(step, step.result) for step in view.chain]
        while sum(text.width(str(number), 2, True) + 52 for _, number in links) > CHAIN.w + 24:
            del links[0]
        x, y = CHAIN.x + 8, CHAIN.y + 40
        for index, (step, number) in enumerate(links):
            person = self.match.person(step.seat if step else 0)
            if step and index:
                text.write(canvas, signed(step.added), (x + 20, y - 9), "yellow", scale=2, anchor="center", bold=True)
                text.write(canvas, "÷3", (x + 20, y + 10), "mist", scale=2, anchor="center")
                x += 40
            link = Rect(x, y - 19, text.width(str(number), 2, True) + 12, 39)
            look.panel(canvas, link, "ink", look.colour_of(person))
            text.write(canvas, str(number), (link.centerx, y - 7), scale=2, anchor="center", bold=True)
            look.place(canvas, look.emblem(person), center=(link.centerx, y + 11))
            x = link.right
