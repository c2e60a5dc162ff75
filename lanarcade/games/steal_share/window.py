"""Steal or Share: two characters, a pile of coins, and cards that flip together."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...engine.words import listed, t
from ...remote.mirror import MatchState
from ..cards.model import LABELS
from ..window_kit import App, Scene, Sender, Tile, Touch, Widget, digit, look, motion, sprite, text
from . import charts as charts
from .backdrop import backdrop, show_table
from .model import OWN, Choose, Committed, OwnAlgorithmFailed, RoundScored, StealShareView, UseAlgorithm
from .own_algorithm import AlgorithmGallery, OwnAlgorithm
from .rules import REVEAL_SECONDS
from .scoring import SHARE, STEAL, Choice
from .strategies import title_of
from .wording import IN_STEP, stood_in

ROUND = Rect(143, 4, 194, 24)
TIMER = Rect(160, 32, 140, 7)
STATUS = Rect(4, 43, 472, 21)
STANDS = (118, 362)  # Where the two characters sit, left and right.
CARDS = ((207, 128), (273, 128))
PILE = (240, 186)
STRIP = Rect(12, 239, 456, 28)
CHOICES: dict[Choice, Rect] = {SHARE: Rect(12, 274, 168, 78), STEAL: Rect(300, 274, 168, 78)}
ALGORITHM = Rect(188, 274, 104, 78)
LOG = Rect(482, 28, 154, 250)
PAYOFFS = Rect(482, 281, 154, 77)
FLIPPED = 0.35  # Seconds into the reveal.
_AUTOMATE = t("PLAY WITH ALGORITHM")

# By my choice and theirs: the sound, and my mood.
_ENDINGS = {
    (SHARE, SHARE): ("share", "happy"),
    (STEAL, STEAL): ("both_steal", "robbed"),
    (STEAL, SHARE): ("steal", "smug"),
    (SHARE, STEAL): ("lose", "robbed"),
}


class StealShareScene(Scene[StealShareView]):
    toast_area = Rect(12, 218, 456, 54)
    pause_area = Rect(342, 4, 100, 25)
    glimpse_area = LOG

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._scored: RoundScored | None = None
        self._scored_at = 0.0
        self._sounded = True
        self._dealt = [0.0, 0.0]
        self._log_back = 0
        self._taking_back = False

    @property
    def sides(self) -> tuple[int, int]:
        """The seats on the left and right. The player is always on the left."""
        return (1, 0) if self.seat == 1 else (0, 1)

    def awaits_me(self) -> bool:
        return super().awaits_me() and not self.view.algorithm

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Committed):
            self._dealt[event.seat] = self.begin(0.2)
        elif isinstance(event, RoundScored):
            self._scored, self._sounded = event, False
            self._scored_at = self.begin(REVEAL_SECONDS + (0.6 if self.match.outcome or self.view.in_step else 0))
            if self.view.open:  # The next round has already begun, so there is no time for suspense.
                self._scored_at -= FLIPPED
            else:
                self.app.play("flip")

    def update(self) -> None:
        super().update()
        # Its file has failed, or was chosen in a window that has since been killed.
        orphaned = self.view.algorithm == OWN and not OwnAlgorithm.at_work(self.app)
        if orphaned and not self._taking_back and self.match.frozen is None and not self.match.outcome:
            self._taking_back = True
            self.play(OwnAlgorithmFailed(), self._try_taking_back_again)
        if self._scored and not self._sounded and self.age(self._scored_at) >= FLIPPED:
            self._sounded = True
            self.app.play(self._ending(self._scored, self.sides[0])[0])

    def handle(self, event: pygame.Event) -> bool:
        """The wheel, Page Up and Page Down scroll the log."""
        pages = {pygame.K_PAGEUP: 15, pygame.K_PAGEDOWN: -15}
        step = 3 * event.y if event.type == pygame.MOUSEWHEEL else 0
        step = pages.get(event.key, 0) if event.type == pygame.KEYDOWN else step
        self._log_back = min(
            max(self._log_back + step, 0), max(len(self.view.past[0]) - charts.LOG_ROWS // self.text_scale, 0)
        )
        return bool(step)

    def widgets(self) -> list[Widget]:
        if self.seat is None:
            return []
        offered = self.view.may_automate and not OwnAlgorithm.at_work(self.app)
        automate = Tile(
            ALGORITHM, _AUTOMATE, self._choose_algorithm, key="algorithm", paint=self._paint_algorithm, enabled=offered
        )
        return [self._choice_tile(SHARE, "green", 1), automate, self._choice_tile(STEAL, "red", 2)]

    def _choice_tile(self, choice: Choice, colour: str, key: int) -> Tile:
        choose, paint = partial(self.play, Choose(self.view.round, choice)), partial(self._paint_choice, choice, key)
        return Tile(
            CHOICES[choice], LABELS[choice], choose, colour, paint=paint, enabled=self.awaits_me(), hotkeys=digit(key)
        )

    def draw(self, canvas: Surface) -> None:
        view, reveal = self.view, self._reveal()
        age = self.age(self._scored_at)
        canvas.blit(backdrop())
        look.panel(canvas, ROUND, "ink", "gold")
        look.headline(canvas, view.progress.upper(), ROUND, scale=2)
        if view.open:
            self.draw_timer(canvas, TIMER)
        look.caption(canvas, self._status(reveal if age >= FLIPPED else None), STATUS, scale=2)
        for side, seat in enumerate(self.sides):
            self._draw_player(canvas, side, seat, reveal if age >= FLIPPED else None)
        canvas.blit(show_table(), (40, 178))
        look.place(canvas, sprite("coin-pile"), center=PILE)
        for side, seat in enumerate(self.sides):
            self._draw_card(canvas, side, seat, reveal)
            self._draw_purse(canvas, side, seat, reveal)
        told = len(view.past[0]) - (reveal is not None and age < FLIPPED)
        charts.draw_strip(canvas, STRIP, self.match, view, self.sides, told)
        look.fill(canvas, "ink", (478, 0, 162, 360))
        if not self.beside_glimpses:
            charts.draw_log(canvas, LOG, self.match, view, self.sides, told, self._log_back, self.text_scale)
        charts.draw_payoffs(canvas, PAYOFFS, view.payoffs, self.text_scale)
        if self.seat is None:
            charts.draw_plot(canvas, CHOICES[SHARE].union(CHOICES[STEAL]), self.match, view, told, scale=2)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        shown = round(len(self.view.past[0]) * motion.progress(age, 0.2, 1.6))
        if self.seat is None:
            charts.draw_plot(canvas, area, self.match, self.view, shown, t("COINS, ROUND BY ROUND"), 2)
            return
        plot = Rect(area.x, area.y, area.w, 142)
        charts.draw_plot(canvas, plot, self.match, self.view, shown, t("COINS, ROUND BY ROUND"))
        charts.draw_rates(canvas, Rect(area.x, plot.bottom + 6, area.w, 92), self.match, self.view, self.sides)

    def _reveal(self) -> RoundScored | None:
        """The round whose cards are on show."""
        moved_on = self.view.choice and not self.view.algorithm
        recent = self.app.now - self._scored_at < REVEAL_SECONDS and not moved_on
        return self._scored if recent or not self.view.open else None

    def _ending(self, scored: RoundScored, seat: int) -> tuple[str, str]:
        return _ENDINGS[scored.choices[seat], scored.choices[1 - seat]]

    def _status(self, reveal: RoundScored | None) -> str:
        them = self.sides[1]
        if self.view.in_step and (not self._scored or self.app.now - self._scored_at > REVEAL_SECONDS + FLIPPED):
            return IN_STEP
        if reveal:
            if absent := [self.name(seat) for seat in self.sides if stood_in(self.view, seat, reveal.round)]:
                return t("A stand-in played for {names}.", names=listed(absent))
            if late := [self.name(seat) for seat in self.sides if reveal.late[seat]]:
                return t("Out of time, {names}: that counts as SHARE.", names=listed(late))
            if SHARE not in reveal.choices and max(reveal.earned) <= 0:
                return t("{name} and {other} both steal!", name=self.name(self.sides[0]), other=self.name(them))
            if reveal.choices[0] == reveal.choices[1]:
                return t("Both shared!") if SHARE in reveal.choices else t("Two thieves, and only scraps.")
            thief = reveal.choices.index(STEAL)
            return t("{thief} stole from {victim}!", thief=self.name(thief), victim=self.name(1 - thief))
        if not self.view.open:
            return ""
        if self.view.gone and not (self.mirror and self.mirror.lesson):
            return t("This is the last round with {name}.", name=self.name(self.view.gone[0]))
        if self.view.algorithm and not self.view.choice:
            return t("Your algorithm is thinking…")
        if self.awaits_me():
            return (
                t("{name} has chosen. Your move!", name=self.name(them))
                if self.view.committed[them]
                else t("Share, or steal?")
            )
        waited = [self.name(seat) for seat in self.sides if not self.view.committed[seat]]
        return t("Waiting for {names}…", names=listed(waited))

    def _draw_player(self, canvas: Surface, side: int, seat: int, reveal: RoundScored | None) -> None:
        person, age = self.match.person(seat), self.age(self._scored_at) - FLIPPED
        mood = "locked" if self.view.committed[seat] or not self.view.open else "thinking"
        x, y = STANDS[side], 181
        if reveal:
            mood = self._ending(reveal, seat)[1]
            x += motion.shake(age, 0.5) if mood == "robbed" else 0
            y -= 0 if mood == "robbed" else round(5 * motion.hop(motion.progress(age, 0, 0.3)))
        look.place(canvas, look.portrait(person, mood, 3, flip=bool(side)), midbottom=(x, y))
        plate = Rect(0, 66, min(text.width(person.name, 2) + 46, 204), 22)
        plate.centerx = STANDS[side]
        look.panel(canvas, plate, "ink", look.colour_of(person))
        look.name_tag(canvas, person, plate.inflate(-6, 0), "yellow" if seat == self.seat else "white", scale=2)
        if self.view.automatic[seat]:
            look.place(canvas, sprite("robot"), midleft=(plate.right + 3, plate.centery))

    def _draw_card(self, canvas: Surface, side: int, seat: int, reveal: RoundScored | None) -> None:
        x, y = CARDS[side]
        if reveal is None:
            if self.view.committed[seat]:
                slide = motion.ease(motion.progress(self.age(self._dealt[seat]), 0, 0.2))
                look.place(canvas, sprite("card-back"), center=motion.arc((STANDS[side], 170), (x, y), slide, 10))
            return
        turn = motion.progress(self.age(self._scored_at), 0.1, FLIPPED)
        card = sprite("card-back")
        if turn > 0.5:
            card = sprite("card-face").copy()
            look.place(card, sprite(reveal.choices[seat].lower()), midtop=(28, 3))
        card = pygame.transform.scale(card, (max(round(card.width * abs(2 * turn - 1)), 2), card.height))
        look.place(canvas, card, center=(x, y - round(8 * motion.hop(turn))))
        if turn == 1:
            label = Rect(x - 32, y + 17, 64, 19)
            look.panel(canvas, label, *(("pine", "green") if reveal.choices[seat] == SHARE else ("maroon", "red")))
            text.fit(canvas, LABELS[reveal.choices[seat]], label, scale=2, align="center")

    def _draw_purse(self, canvas: Surface, side: int, seat: int, reveal: RoundScored | None) -> None:
        purse = Rect(0, 186, 84, 26)
        purse.centerx = STANDS[side]
        age = self.age(self._scored_at)
        earned = reveal.earned[seat] if reveal else 0
        flights = [motion.progress(age, FLIPPED + index * 0.08, 0.8 + index * 0.08) for index in range(min(earned, 8))]
        airborne = earned * sum(flight < 1 for flight in flights) // max(len(flights), 1)
        look.panel(canvas, purse, "ink", "gold")
        look.place(canvas, sprite("coin.0"), midleft=(purse.x + 5, purse.centery))
        total = str(self.view.scores[seat] - airborne)
        text.fit(canvas, total, Rect(purse.x + 18, purse.y, 62, purse.h), "yellow", scale=2, align="center", bold=True)
        for index, flight in enumerate(flights):
            if 0 < flight < 1:
                look.place(canvas, motion.coin(age + index), center=motion.arc(PILE, purse.center, flight, 34))
        if reveal and age >= FLIPPED:
            rise = round(10 * motion.ease(motion.progress(age, FLIPPED, 1)))
            spot = Rect(STANDS[side] + (50 if side else -110), 150 - rise, 60, 26)
            look.headline(canvas, f"{earned:+}", spot, "yellow" if earned > 0 else "slate")

    def _paint_choice(self, choice: Choice, number: int, canvas: Surface, face: Rect, touch: Touch) -> None:
        live, chosen = self.awaits_me(), self.view.choice == choice
        if chosen:
            face = look.block(canvas, CHOICES[choice], "gold")
        art = look.faded(sprite(choice.lower()), live or chosen)
        look.rounded(canvas, "night", Rect(face.x + 5, face.centery - 30, 58, 60))
        look.place(canvas, art, center=(face.x + 34, face.centery - touch.hovered))
        words = Rect(face.x + 66, face.y + 14, face.w - 70, 26)
        look.headline(canvas, LABELS[choice], words, "white" if live or chosen else "slate", 2)
        note = t("Locked in") if chosen else t("Key {number}", number=number) if live else ""
        text.fit(canvas, note, words.move(0, 24), align="center", shadow="ink")

    def _paint_algorithm(self, canvas: Surface, face: Rect, touch: Touch) -> None:
        name, offered = self.view.algorithm, self.view.may_automate
        robot = look.face(f"bot-{name or 'normal'}", "thinking" if name else "idle", 1, "cyan")
        look.place(canvas, look.faded(robot, bool(name) or offered), midtop=(face.centerx, face.y + 2))
        own = OwnAlgorithm.at_work(self.app)
        words = t("{name} plays for you", name=own.name[:14] if own else title_of(name)) if name else _AUTOMATE
        colour = "cyan" if name else "white" if offered else "slate"
        text.paragraph(
            canvas, words, Rect(face.x + 2, face.y + 34, face.w - 4, 39), colour, align="center", middle=True
        )

    def _choose_algorithm(self) -> None:
        gallery = AlgorithmGallery(self.app, lambda name: self.play(UseAlgorithm(name)), self._use_own)
        self.app.push(gallery.only_while(lambda: self.view.may_automate))

    def _use_own(self, path: Path) -> None:
        if self.mirror:
            OwnAlgorithm(self.app, path, self.mirror, self.match, self._send)

    def _try_taking_back_again(self, _: object) -> None:
        self._taking_back = False
