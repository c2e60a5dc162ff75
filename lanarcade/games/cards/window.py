"""Two characters across a table, and the cards in a player's hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ...engine.words import signed, t
from ...protocol.person import Person
from ..window_kit import PALETTE, Point, Tile, Touch, Widget, digit, glow, look, motion, sprite, text
from .model import LABELS, SHARE, STEAL, TRAP, Card

COLOURS: dict[Card, str] = {SHARE: "green", STEAL: "red", TRAP: "blue"}
FLIP_SECONDS = 0.35
RIBBON_WIDTH = 63  # The most that a card's label may take. It is wider than the card.
FLOOR = 200  # Where the characters meet the table.
REACH = 168  # From the middle of the table to each of them.


class Contender(NamedTuple):
    person: Person
    mood: str
    says: str = ""
    laid: bool = False
    card: Card | None = None
    age: float = 1000  # Since the card began to turn.
    won: int | None = None
    hat: str = ""
    mine: bool = False
    hat_label: str = ""

    @property
    def shown(self) -> bool:
        return self.card is not None and self.age >= FLIP_SECONDS


def icon(card: Card, size: str = "medium") -> Surface:
    return sprite(f"{card.lower()}.{size}")


def card_face(card: Card, scale: int = 1) -> Surface:
    """`scale` is the label's. A large one hangs below the card."""
    face = Surface((RIBBON_WIDTH, 72), pygame.SRCALPHA)
    art = look.place(face, sprite(f"card.{card.lower()}"), center=face.get_rect().center)
    scale = scale if text.width(LABELS[card], scale) <= RIBBON_WIDTH else 1
    ribbon = Rect(0, art.bottom - 14 - scale, RIBBON_WIDTH, 6 + 7 * scale)
    _draw_ribbon(face, LABELS[card], ribbon, 50, COLOURS[card], "white", scale)
    return face


def _draw_ribbon(canvas: Surface, words: str, room: Rect, least: int, colour: str, ink: str, scale: int = 1) -> None:
    """It covers the ornament on a card or a hat, and sticks out at both sides if the word is long."""
    bold = text.width(words, scale, True) < least
    ribbon = room.inflate(min(max(text.width(words, scale, bold) + 2 * scale, least) - room.w, 0), 0)
    look.fill(canvas, colour, ribbon.inflate(0, -2))
    text.fit(canvas, words, ribbon, ink, scale=scale, align="center", bold=bold)


def draw_card(canvas: Surface, one: Contender, centre: Point, size: str = "") -> None:
    """`size` is empty, or `.mini`."""
    back = sprite(f"card.back{size}")
    if not (one.laid or one.card):
        pygame.draw.rect(canvas, PALETTE["plum"], back.get_rect(center=centre), 1, 4)
        return
    turn = motion.progress(one.age, 0, FLIP_SECONDS) if one.card else 0
    image = back
    if one.card and turn > 0.5:
        image = sprite(f"card.{one.card.lower()}{size}") if size else card_face(one.card, 2)
    image = pygame.transform.scale(image, (max(round(image.width * abs(2 * turn - 1)), 2), image.height))
    look.place(canvas, image, center=(centre[0], centre[1] - round(8 * motion.hop(turn))))


def draw_character(canvas: Surface, one: Contender, foot: Point, scale: int, flip: bool) -> None:
    mood, (x, y), age = one.mood if one.shown or not one.card else "locked", foot, one.age - FLIP_SECONDS
    if one.shown and mood == "robbed":
        x += motion.shake(age, 0.6, scale)
    elif one.shown:
        y -= round(2 * scale * motion.hop(motion.progress(age, 0, 0.6) * 2 % 1))
    head = look.place(canvas, look.portrait(one.person, mood, scale, flip), midbottom=(x, y))
    if one.hat:
        hat = look.place(canvas, sprite(one.hat, max(scale - 1, 1)), midbottom=(x, head.y + 8 * scale))
        if one.hat_label and scale > 2:
            _draw_ribbon(canvas, one.hat_label, Rect(x - 46, hat.bottom - 21, 92, 20), 48, "white", "red", 2)


def draw_speech(canvas: Surface, words: str, corner: Point, right: bool, scale: int = 2) -> None:
    """A bubble that grows away from its speaker, with its tail at `corner`."""
    box = Rect(0, 0, text.width(words, scale) + 12, 4 + 10 * scale)
    box.bottomleft = (corner[0] - box.w * right, corner[1])
    look.panel(canvas, box, "white", "white")
    way = 1 if right else -1
    tail = [(corner[0], corner[1] - 7), (corner[0] + 7 * way, corner[1] + 3), (corner[0] - 7 * way, corner[1] - 1)]
    pygame.draw.polygon(canvas, PALETTE["white"], tail)
    text.fit(canvas, words, box.inflate(-8, 0), "ink", scale=scale, align="center")


def draw_standoff(canvas: Surface, middle: int, pair: Sequence[Contender], tremble: int = 0) -> list[Rect]:
    """Returns the space under each name, for the game's own details."""
    for side, one in enumerate(pair):
        draw_character(canvas, one, (middle + REACH * (2 * side - 1), FLOOR + 2), 3, bool(side))
    _draw_table(canvas, Rect(middle - 232, FLOOR, 464, 46))
    details = []
    for side, one in enumerate(pair):
        way = 2 * side - 1
        draw_card(canvas, one, (middle + 33 * way + (0 if one.card else tremble * way), FLOOR - 38))
        plate = Rect(middle + 144 * way - 82, FLOOR + 3, 164, 41)
        look.panel(canvas, plate, "ink", look.colour_of(one.person))
        name = Rect(plate.x + 3, plate.y + 2, 158, 18)
        look.name_tag(canvas, one.person, name, "yellow" if one.mine else "white", scale=2)
        details.append(name.move(0, 19))
        if one.says:
            roomy = text.width(one.says, 2) < 2 * REACH - 120
            draw_speech(canvas, one.says, (middle + (REACH - 52) * way, 96 + 28 * side), bool(side), 1 + roomy)
        if one.shown and one.won is not None:
            _draw_winnings(canvas, one.won, one.age - FLIP_SECONDS, (middle, FLOOR + 18), way)
    return details


def card_tiles(
    area: Rect, cards: Sequence[Card], notes: Sequence[str], live: int, chosen: Card | None, play: Callable[[int], None]
) -> list[Widget]:
    """The first `live` of them can be played."""
    return [
        Tile(
            slot,
            LABELS[card],
            partial(play, index),
            COLOURS[card],
            paint=partial(_paint_card, slot, card, note, index < live, card == chosen),
            enabled=index < live,
            hotkeys=digit(index + 1),
        )
        for index, (slot, card, note) in enumerate(zip(look.grid(area, len(cards), 1), cards, notes, strict=True))
    ]


def _paint_card(
    slot: Rect, card: Card, note: str, live: bool, chosen: bool, canvas: Surface, face: Rect, touch: Touch
) -> None:
    if chosen:
        face = look.block(canvas, slot, "gold")
    art = look.faded(card_face(card), live or chosen)
    used = look.place(canvas, art, midleft=(face.x, face.centery - touch.hovered))
    words = Rect(used.right - 1, face.y + 2, face.right - used.right, face.h - 4)
    ink = "white" if live or chosen else "slate"
    # Translators: The player has made this choice, and cannot change it.
    text.paragraph(canvas, t("Locked in") if chosen else note, words, ink, align="center", middle=True, shadow="ink")


def _draw_table(canvas: Surface, rect: Rect) -> None:
    for colour, inset in ("ink", 0), ("gold", 2), ("brown", 6), ("pine", 8):
        pygame.draw.rect(canvas, PALETTE[colour], rect.inflate(-inset, -inset), border_radius=14)
    glow(canvas, "green", 2, (rect.centerx - 90, rect.y + 8, 180, rect.h - 16))


def _draw_winnings(canvas: Surface, won: int, age: float, pot: Point, way: int) -> None:
    purse = (pot[0] + REACH * way, FLOOR - 10)
    for index in range(min(abs(won), 12)):
        if 0 < (flight := motion.progress(age, index * 0.07, 0.6 + index * 0.07)) < 1:
            ends = (pot, purse) if won > 0 else (purse, pot)
            look.place(canvas, motion.coin(age + index), center=motion.arc(*ends, flight, 60))
    spot = Rect(pot[0] + 94 * way - 32, FLOOR - 36 - round(12 * motion.ease(motion.progress(age, 0, 0.6))), 64, 34)
    look.headline(canvas, signed(won), spot, "yellow" if won > 0 else "red" if won else "slate")
