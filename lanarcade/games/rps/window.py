"""Rock Paper Scissors: two hands that pump, and the queue looking on."""

from functools import partial

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...engine.words import joined, listed, ordinal, t, tc, tn
from ...remote.mirror import MatchState
from ..window_kit import App, Scene, Sender, Tile, Touch, Widget, digit, look, motion, sprite, text
from .backdrop import backdrop
from .model import HANDS, LABELS, QUESTION, BoutOpened, Hand, RpsView, Shown, Throw, Thrown
from .rules import SHOW_SECONDS

GOAL = Rect(142, 3, 356, 22)
CALL = Rect(60, 30, 520, 42)
TIMER = Rect(250, 77, 140, 7)
STATUS = Rect(20, 90, 600, 22)
STANDS = (100, 540)
FISTS = (214, 426)
FLOOR = 228
THROWS = Rect(8, 274, 300, 80)
QUEUE = Rect(316, 274, 316, 80)
BEAT = 0.32  # Seconds for one pump.
SHOOT = 3 * BEAT
_KEYS = {"rock": pygame.K_r, "paper": pygame.K_p, "scissors": pygame.K_s}
_VICTORIES = {"rock": t("Rock blunts scissors."), "paper": t("Paper wraps rock."), "scissors": t("Scissors cut paper.")}


def _won(duels: int) -> str:
    # Translators: How many duels a player has won. There is room for about nine letters.
    return tn("{count} won", "{count} won", duels)


class RpsScene(Scene[RpsView]):
    toast_area = Rect(150, 114, 340, 54)
    pause_area = Rect(250, 236, 140, 27)
    glimpse_area = THROWS

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._shown_at = 0.0
        self._beats = 4  # Of the current show, how many have sounded.

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Shown):
            self._shown_at, self._beats = self.begin(SHOW_SECONDS), 0
        elif isinstance(event, Thrown):
            self.app.play("lock")
        elif isinstance(event, BoutOpened) and event.new_duel and self.seat in event.seats:
            self.app.play("go")

    def update(self) -> None:
        super().update()
        shown, beats = self.view.shown, min(int(self.age(self._shown_at) / BEAT) + 1, 4)
        if shown and beats > self._beats:
            self._beats = beats
            lost = self.seat in shown.seats and self.seat != shown.winner
            self.app.play(
                "pump" if beats < 4 else "both_steal" if shown.winner is None else "lose" if lost else "right"
            )

    def widgets(self) -> list[Widget]:
        if self.seat is None:
            return []
        return [
            Tile(
                slot,
                LABELS[hand],
                partial(self.play, Throw(self.view.bout, hand)),
                colour,
                key=hand,
                paint=partial(self._paint_throw, hand, slot),
                enabled=self.awaits_me(),
                hotkeys=(*digit(number), _KEYS[hand]),
            )
            for number, (slot, hand, colour) in enumerate(
                zip(look.grid(THROWS, 3, 1), HANDS, ("orange", "blue", "purple"), strict=True), 1
            )
        ]

    def draw(self, canvas: Surface) -> None:
        view, age = self.view, self.age(self._shown_at)
        told = view.shown if age >= SHOOT else None
        canvas.blit(backdrop())
        goal = tn("First to {count} duel", "First to {count} duels", view.wins) if view.wins else t("Endless duels")
        length = t("Best of {throws}", throws=view.best_of) if view.best_of > 1 else ""
        look.caption(canvas, joined(" · ", (goal, length)), GOAL, "mist", 2)
        if view.shown is None:
            # Translators: A throw is one showing of rock, paper or scissors.
            look.headline(canvas, t("YOUR THROW!") if self.awaits_me() else t("VS"), CALL)
            self.draw_timer(canvas, TIMER)
        elif told is None:
            look.headline(canvas, joined("", (LABELS[HANDS[int(age / BEAT) % 3]], "…")), CALL, "white")
        else:
            look.headline(canvas, self._call(told), CALL)
        look.caption(canvas, self._status(told), STATUS, scale=2)
        order = (1, 0) if self.seat == view.duellists[1] else (0, 1)
        for side, corner in enumerate(order):
            self._draw_duellist(canvas, side, corner, told)
        self._draw_queue(canvas, QUEUE if self.seat is not None or self.beside_glimpses else QUEUE.union(THROWS))

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        view = self.view
        look.panel(canvas, area, title=t("LONGEST WINNING STREAKS"))
        seats = sorted(range(len(view.scores)), key=lambda seat: -view.best_streaks[seat])[:6]
        for index, seat in enumerate(seats):
            row, person = Rect(area.x + 6, area.y + 20 + 36 * index, area.w - 12, 34), self.match.person(seat)
            streak = view.best_streaks[seat]
            look.rounded(canvas, "dusk", row)
            look.place(canvas, look.portrait(person, "smug" if streak else "idle"), bottomleft=(row.x + 3, row.bottom))
            look.name_tag(canvas, person, Rect(row.x + 40, row.y, 150, row.h), align="left", scale=2)
            for flame in range(min(streak, 5, int(age * 6))):
                look.place(canvas, sprite("flame", 2), midleft=(row.x + 192 + 13 * flame, row.centery))
            text.write(canvas, str(streak), (row.right - 6, row.centery), "yellow", scale=2, anchor="midright")
        if view.shown and len(seats) < 4:
            for side, (seat, hand) in enumerate(zip(view.shown.seats, view.shown.hands, strict=True)):
                fist = sprite(f"hand.{hand}", 2, look.colour_of(self.match.person(seat)), bool(side))
                look.place(canvas, fist, midbottom=(area.centerx + (56 if side else -56), area.bottom - 26))
            text.fit(
                canvas,
                t("The last throw"),
                Rect(area.x, area.bottom - 24, area.w, 20),
                "lilac",
                scale=2,
                align="center",
            )

    def _call(self, told: Shown) -> str:
        if told.winner is None:
            return tc("result", "DRAW!")
        if self.seat not in told.seats:
            return t("{name} wins!", name=self.name(told.winner))
        # Translators: The player won, or lost, this throw.
        return t("YOU GOT IT!") if told.winner == self.seat else t("BEATEN!")

    def _status(self, told: Shown | None) -> str:
        view = self.view
        if told:
            if told.winner is None:
                return t("Throw again.")
            return _VICTORIES[told.hands[told.seats.index(told.winner)]]
        if view.shown or self.match.outcome:
            return ""
        if self.seat in view.queue:
            place = view.queue.index(self.seat) + 1
            return t("You are next!") if place == 1 else t("You are {place} in the queue.", place=ordinal(place))
        waited = [self.name(seat) for seat in view.duellists if seat not in view.thrown]
        return QUESTION if self.awaits_me() else t("Waiting for {names}…", names=listed(waited))

    def _draw_duellist(self, canvas: Surface, side: int, corner: int, told: Shown | None) -> None:
        view, age = self.view, self.age(self._shown_at)
        seat = view.duellists[corner]
        person, thrown = self.match.person(seat), seat in view.thrown
        mood, x, lift = "locked" if thrown else "thinking", STANDS[side], 0
        if told:
            mood = "idle" if told.winner is None else "smug" if told.winner == seat else "robbed"
            x += motion.shake(age - SHOOT, 0.5) if mood == "robbed" else 0
        elif view.shown:
            lift = round(30 * motion.hop(age / BEAT % 1))
        look.place(canvas, look.portrait(person, mood, 3, bool(side)), midbottom=(x, FLOOR + 1))
        hand = sprite(f"hand.{told.hands[corner] if told else 'rock'}", 2, look.colour_of(person), bool(side))
        lunge = round(40 * motion.hop(motion.progress(age - SHOOT, 0.1, 0.5))) if told and told.winner == seat else 0
        spot = (FISTS[side] + (-lunge if side else lunge), (182 if thrown else 200) - lift)
        look.place(canvas, hand, center=spot)
        if told and told.winner == seat:
            motion.burst(canvas, (320, 182), motion.progress(age - SHOOT, 0.25, 0.9), 60, "yellow")
        # The view has the result already; the hands must be first to tell it.
        early = int(view.shown is not None and told is None and view.shown.winner == seat)
        duel = early if view.shown and view.shown.duel_over else 0
        plate = Rect(STANDS[side] - 94, FLOOR, 188, 43)
        look.panel(canvas, plate, "ink", look.colour_of(person))
        name, record = look.grid(plate.inflate(-8, -4), 1, 2, 0)
        look.name_tag(canvas, person, name, "yellow" if seat == self.seat else "white", scale=2)
        text.fit(canvas, _won(view.scores[seat] - duel), record, "mist", scale=2, align="center", bold=True)
        for pip in range(view.best_of // 2 + 1 if view.best_of > 1 else 0):
            lamp = Rect(record.right - 10 - 11 * pip, record.centery - 4, 9, 9)
            look.rounded(canvas, "yellow" if pip < view.duel_score[corner] - early else "plum", lamp)
        if (streak := view.streaks[seat] - duel) > 1:
            flame = look.place(canvas, sprite("flame"), midleft=record.midleft)
            text.write(canvas, str(streak), flame.midright, "orange", scale=2, anchor="midleft", bold=True)

    def _draw_queue(self, canvas: Surface, area: Rect) -> None:
        queue = self.view.queue
        look.panel(canvas, area, title=t("QUEUE ({number})", number=len(queue)))
        inside = Rect(area.x + 3, area.y + 16, area.w - 6, area.h - 18)
        if not queue:
            text.fit(canvas, t("Nobody is waiting."), inside, "lilac", scale=self.text_scale, align="center")
        if self.seat is None:
            self._draw_large_queue(canvas, inside)
            return
        slots = look.grid(inside, min(max(len(queue), 4), area.w // 56), 1, 6)
        for place, (slot, seat) in enumerate(zip(slots, queue, strict=False), 1):
            person, colour = self.match.person(seat), "yellow" if seat == self.seat else "white"
            look.place(canvas, look.portrait(person), midtop=(slot.centerx, slot.y + 2))
            text.write(canvas, str(place), (slot.centerx - 16, slot.y), "cyan", anchor="topright", bold=True)
            text.fit(canvas, person.name, Rect(slot.x, slot.y + 35, slot.w, 13), colour, align="center")
            won = _won(self.view.scores[seat])
            text.fit(canvas, won, Rect(slot.x, slot.y + 47, slot.w, 13), "lilac", align="center")

    def _draw_large_queue(self, canvas: Surface, area: Rect) -> None:
        for slot, seat in zip(look.grid(area, area.w // 150, 1), self.view.queue, strict=False):
            person = self.match.person(seat)
            head = look.place(canvas, look.portrait(person), midleft=(slot.x + 2, slot.centery))
            name, won = look.grid(Rect(head.right + 4, slot.y + 9, slot.right - head.right - 4, 44), 1, 2, 0)
            text.fit(canvas, person.name, name, scale=2, least=2)
            text.fit(canvas, _won(self.view.scores[seat]), won, "lilac", scale=2)

    def _paint_throw(self, hand: Hand, slot: Rect, canvas: Surface, face: Rect, touch: Touch) -> None:
        chosen = self.view.hand == hand
        if chosen:
            face = look.block(canvas, slot, "gold")
        lit = chosen or self.awaits_me()
        art = look.faded(sprite(f"hand.{hand}", 1, "night"), lit)
        look.place(canvas, art, center=(face.centerx, face.y + 28 - touch.hovered))
        label = Rect(face.x, face.bottom - 22, face.w, 16)
        text.fit(canvas, LABELS[hand], label, "white" if lit else "slate", align="center", bold=True, shadow="ink")
