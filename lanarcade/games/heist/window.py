"""Heist in the window: your own table while you decide, and the whole room's as the cards turn."""

import math
from functools import partial

from pygame import Rect, Surface

from ...engine.model import GameEvent, Reply
from ...engine.words import joined, t
from ...protocol.person import Person
from ..cards.model import CARDS, STEAL, TRAP, Card
from ..cards.window import (
    COLOURS,
    FLIP_SECONDS,
    Contender,
    card_tiles,
    draw_card,
    draw_character,
    draw_standoff,
    icon,
)
from ..window_kit import Scene, Tile, Touch, Widget, digit, look, sprite, text
from .backdrop import backdrop
from .model import BUTLER, CLAIMS, HONOUR_COINS, BeatBegan, HeistView, Pair, Record, Replied, Side
from .room import Purse, draw_record, draw_richest, draw_seat, page_of
from .wording import BUTLER_NAME, HATS

MIDDLE = 244
ROUND = Rect(72, 3, 132, 22)
POTS = Rect(208, 4, 186, 21)
TIMER = Rect(400, 10, 54, 8)
HEADLINE = Rect(6, 30, 476, 26)
ROOM = Rect(6, 60, 476, 294)
HAND = Rect(6, 274, 476, 80)
ASKING = Rect(6, 253, 476, 17)
RICHEST = Rect(490, 30, 146, 324)
THE_BUTLER = Person("", BUTLER_NAME, "bot-tester", 6)
THE_MASK = Person("", t("Who is it?"), "masked", 6)
TABLES_SHOWN, PAGE_SECONDS = 4, 4


class HeistScene(Scene[HeistView]):
    toast_area = Rect(490, 270, 146, 86)
    pause_area = Rect(392, 2, 92, 25)
    glimpse_area = Rect(490, 208, 146, 60)

    def react(self, event: GameEvent) -> None:
        if isinstance(event, Replied) and self.seat in (None, event.seat):
            self.app.play("lock")
        elif isinstance(event, BeatBegan):
            self.begin(self.match.seconds if event.beat == "suspense" else 1.8)
            sounds = {"talk": "go", "choose": "ready", "peace": "share", "suspense": "drumroll"}
            self.app.play(sounds.get(event.beat) or self._verdict_sound())

    def widgets(self) -> list[Widget]:
        view, prompt, sides = self.view, self.match.prompt, self.view.sides_of(self.seat)
        if sides is None or view.beat not in ("talk", "choose"):
            return []
        if view.beat == "choose":
            pot = view.pot_of(sides[0].seat)
            notes = (
                t("Split it: {half} each", half=pot // 2),
                t("Take all {pot} from a sharer", pot=pot),
                # Translators: On the TRAP card, where there is little room. {traps} is how many the player has left.
                t("Get {half}; a thief loses {pot} ({traps} left)", half=pot // 2, pot=pot, traps=view.traps),
            )
            honoured = sides[0].claim if view.twist == "honour" else None
            # Translators: The bonus for playing the card that was claimed. Keep it very short.
            bonus = t("+{coins}: true", coins=HONOUR_COINS)
            told = [
                joined("\n", (note, bonus)) if card == honoured else note
                for card, note in zip(CARDS, notes, strict=True)
            ]
            return card_tiles(HAND, CARDS, told, len(prompt.choices) if prompt else 0, view.card, self._reply)
        return [
            Tile(
                slot,
                words,
                partial(self._reply, index),
                COLOURS[card],
                paint=partial(_paint_claim, card, words, bool(prompt) or sides[0].claim == card),
                enabled=bool(prompt),
                hotkeys=digit(index + 1),
            )
            for index, (slot, card, words) in enumerate(zip(look.grid(HAND, 3, 1), CARDS, CLAIMS, strict=True))
        ]

    def draw(self, canvas: Surface) -> None:
        view = self.view
        deciding = view.beat in ("talk", "choose")
        canvas.blit(backdrop())
        self._draw_header(canvas, deciding)
        if deciding and (sides := view.sides_of(self.seat)):
            self._draw_large(canvas, sides)
            look.caption(canvas, self.match.prompt.text if self.match.prompt else t("Waiting for the others…"), ASKING)
        elif view.spotlit is not None or len(view.pairs) == 1:
            pair = view.pairs[view.spotlit or 0]
            self._draw_large(canvas, pair.sides)
            others = [other for other in view.pairs if other is not pair]
            slots = look.grid(HAND.union(ASKING), 4, 2, 3)
            for index, (slot, other) in enumerate(zip(slots, others, strict=False)):
                empty = max(4 - len(others[index // 4 * 4 :]), 0)  # In its row.
                self._draw_tiny(canvas, slot.move(empty * (slot.w + 3) // 2, 0), other)
        else:
            self._draw_room(canvas)
        draw_richest(canvas, self._room_for_richest(), self._purses(), self._page)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        look.panel(canvas, area, title=t("EVERY CARD"))
        seats = self._ranking()
        rows = look.grid(Rect(area.x + 6, area.y + 18, area.w - 12, area.h - 22), 1, max(len(seats), 7), 0)
        for row, seat in zip(rows, seats, strict=False):
            record = self.view.records[seat]
            look.name_tag(canvas, self.match.person(seat), Rect(row.x, row.y, 112, row.h), align="left")
            for index, card in enumerate(record.cards[: int(min(age, 2) * 5)]):
                size = "medium" if row.h > 16 else "small"
                look.place(canvas, icon(card, size), center=(row.x + 124 + 19 * index, row.centery))
            text.fit(canvas, HATS[record.hat], Rect(row.x + 229, row.y, row.w - 229, row.h), "pink", align="right")

    @property
    def _page(self) -> int:
        """Of a list that is shown in turn. Two pages fit in a short beat."""
        seconds = self.match.seconds
        return int((seconds - self.match.time_left(self.app.now)) / min(PAGE_SECONDS, seconds / 2)) if seconds else 0

    def _room_for_richest(self) -> Rect:
        """The list closes up for whatever is shown under it."""
        if not (self.beside_glimpses or self.app.toasts.showing(self.app.now)):
            return RICHEST
        under = self.glimpse_area if self.beside_glimpses else self.toast_area
        return Rect(RICHEST.topleft, (RICHEST.w, under.top - 2 - RICHEST.top))

    def _reply(self, value: int) -> None:
        if self.match.prompt:
            self.play(Reply(self.match.prompt.id, value))

    def _verdict_sound(self) -> str:
        cards = {side.card for side in self.view.pairs[self.view.spotlit or 0].sides}
        return (
            "share" if STEAL not in cards else "snap" if TRAP in cards else "gasp" if len(cards) > 1 else "both_steal"
        )

    def _record(self, seat: int) -> Record:
        return Record() if seat == BUTLER else self.view.records[seat]

    def _contender(self, side: Side) -> Contender:
        view = self.view
        spotlit = view.spotlit is not None and side in view.pairs[view.spotlit].sides
        age = self.timer_age if view.beat == "peace" or spotlit else 1000
        decided = side.claim if view.beat == "talk" else side.laid
        hat: str = self._record(side.seat).hat if age > FLIP_SECONDS or not side.card else ""
        hat = "halo" if side.honoured and age > FLIP_SECONDS else hat
        return Contender(
            THE_MASK if side.masked else THE_BUTLER if side.seat == BUTLER else self.match.person(side.seat),
            side.mood or ("locked" if decided else "thinking"),
            CLAIMS[CARDS.index(side.claim)] if side.claim else "",
            side.laid,
            side.card,
            age,
            side.won,
            hat and f"hat.{hat.lower()}",
            side.seat == self.seat,
            HATS["LIAR"] if hat == "LIAR" else "",
        )

    def _draw_header(self, canvas: Surface, deciding: bool) -> None:
        view = self.view
        look.headline(
            canvas, t("Round {round}/{rounds}", round=view.round, rounds=len(view.pots)).upper(), ROUND, scale=2
        )
        for number, (slot, pot) in enumerate(zip(look.grid(POTS, len(view.pots), 1, 3), view.pots, strict=True), 1):
            look.panel(
                canvas, slot, "gold" if number == view.round else "ink", "gold" if number >= view.round else "dusk"
            )
            ink = "ink" if number == view.round else "yellow" if number > view.round else "slate"
            text.fit(canvas, str(pot), slot, ink, scale=2, align="center", bold=True)
        if deciding:
            self.draw_timer(canvas, TIMER, scale=2)
        if view.beat != "betrayal" or self.timer_age > FLIP_SECONDS:
            ink = "pink" if view.beat == "betrayal" else "white"
            if text.width(view.headline, 2, bold=True) < HEADLINE.w - 6:
                look.headline(canvas, view.headline, HEADLINE, ink, 2)
            else:
                area = Rect(HEADLINE.x, HEADLINE.y - 3, HEADLINE.w, 48)
                text.paragraph(canvas, view.headline, area, ink, scale=2, least=2, align="center", shadow="ink")

    def _draw_large(self, canvas: Surface, sides: tuple[Side, Side]) -> None:
        tremble = round(math.sin(self.timer_age * 40) * 1.5) if self.view.beat == "suspense" else 0
        details = draw_standoff(canvas, MIDDLE, [self._contender(side) for side in sides], tremble)
        if not sides[0].card:
            pile = look.place(canvas, sprite("coin-pile"), center=(MIDDLE - 26, 222))
            pot = self.view.pots[self.view.round - 1]
            words = f"{pot}×2" if self.view.pot_of(sides[0].seat) > pot else str(pot)
            text.write(canvas, words, pile.move(2, 0).midright, "yellow", scale=2, anchor="midleft", outline="ink")
        for area, side in zip(details, sides, strict=True):
            if side.seat != BUTLER:
                draw_record(canvas, area, self._record(side.seat))

    def _draw_room(self, canvas: Surface) -> None:
        """A table to a row. Behind masks nobody knows the tables, so two players share a row and no table."""
        pairs = self.view.pairs
        masked = pairs[0].sides[1].masked
        shown = page_of(pairs, TABLES_SHOWN * (1 + masked), self._page)
        slots = look.grid(ROOM, 1 + masked, TABLES_SHOWN, 3)
        drop = (ROOM.bottom - slots[len(shown) - 1].bottom) // 2
        for slot, pair in zip((one.move(0, drop) for one in slots), shown, strict=False):
            mine = any(side.seat == self.seat for side in pair.sides)
            edge = "pink" if self._held_back(pair) else "gold" if mine or pair.doubled else "plum"
            look.panel(canvas, slot, "brown" if pair.doubled else "night", edge)
            for index, half in enumerate([slot] if masked else look.grid(slot, 2, 1, 0)):
                side = pair.sides[index]
                record = None if side.seat == BUTLER else self._record(side.seat)
                draw_seat(canvas, half, self._contender(side), record, bool(index))
            if masked:
                look.place(canvas, look.portrait(THE_MASK), midright=(slot.right - 1, slot.centery))
            if pair.doubled:
                look.headline(canvas, "×2", Rect(slot.centerx - 24, slot.y + 2, 48, 18), "yellow", 2)

    def _held_back(self, pair: Pair) -> bool:
        return self.view.beat == "peace" and not pair.story

    def _draw_tiny(self, canvas: Surface, slot: Rect, pair: Pair) -> None:
        look.panel(canvas, slot, "night", "dusk" if pair.story else "pink")
        for index, side in enumerate(pair.sides):
            one, way = self._contender(side), 2 * index - 1
            draw_character(canvas, one, (slot.centerx + 41 * way, slot.bottom - 1), 1, bool(index))
            draw_card(canvas, one, (slot.centerx + 12 * way, slot.centery + 4), ".mini")

    def _ranking(self) -> list[int]:
        return sorted(range(len(self.view.scores)), key=lambda seat: -self.view.scores[seat])

    def _purses(self) -> list[Purse]:
        view = self.view
        return [
            Purse(
                self.match.person(seat),
                view.scores[seat],
                view.records[seat].traps_left,
                "slate" if seat in view.gone else "yellow" if seat == self.seat else "white",
            )
            for seat in self._ranking()
        ]


def _paint_claim(card: Card, words: str, lit: bool, canvas: Surface, face: Rect, touch: Touch) -> None:
    bubble = Rect(face.x + 6, face.y + 8 - touch.hovered, face.w - 12, 30)
    look.rounded(canvas, "white" if lit else "plum", bubble)
    look.fill(canvas, "white" if lit else "plum", (bubble.centerx - 3, bubble.bottom, 6, 4))
    text.fit(canvas, words, bubble.inflate(-4, 0), "ink", scale=2, align="center")
    look.place(canvas, look.faded(sprite(f"card.{card.lower()}.mini"), lit), midbottom=(face.centerx, face.bottom - 3))
