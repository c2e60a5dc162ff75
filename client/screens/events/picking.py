"""The cabinets from which whoever is last picks a night's next game."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.messages import GameInfo, Offer

from ...gfx import look, motion, text
from ...ui.buttons import Tile
from ...ui.widget import Touch, Widget, digit

PICKER = Rect(8, 32, 624, 66)
CABINETS = Rect(8, 104, 624, 216)
_COLOURS = ("teal", "purple", "orange")


def cabinet_tiles(offer: Offer, games: Mapping[str, GameInfo], pick: Callable[[str], object]) -> list[Widget]:
    return [
        Tile(slot, name, partial(pick, name), colour, paint=partial(_paint, games[name]), hotkeys=digit(number))
        for number, (slot, name, colour) in enumerate(zip(_slots(offer), offer.games, _COLOURS, strict=False), 1)
    ]


def draw_picking(
    canvas: Surface, offer: Offer, games: Mapping[str, GameInfo], mine: bool, clock: str, age: float
) -> None:
    """`age` counts from when the cabinets came, and then from the pick."""
    look.panel(canvas, PICKER, "ink", look.colour_of(offer.picker))
    mood = "thinking" if not offer.picked else "robbed" if offer.by_lot else "smug"
    look.place(canvas, look.portrait(offer.picker, mood, 2), bottomleft=(PICKER.x + 6, PICKER.bottom - 1))
    words = Rect(PICKER.x + 76, PICKER.y, PICKER.w - 140, PICKER.h)
    text.fit(canvas, _news(offer, games, mine), words, "yellow", scale=3, least=2, align="center", bold=True)
    if not offer.picked:
        look.headline(canvas, clock, Rect(words.right, PICKER.y, 60, PICKER.h), "white", 4)
    for slot, name, colour in zip(_slots(offer), offer.games, _COLOURS, strict=False):
        chosen = name == offer.picked
        slot.y -= round(8 * motion.hop(motion.progress(age, 0, 0.5))) * chosen
        _paint(games[name], canvas, look.block(canvas, slot, "gold" if chosen else colour), Touch(False, False, False))
        if chosen:
            motion.burst(canvas, slot.center, motion.progress(age, 0, 0.7), 130, "yellow")
        elif offer.picked:
            look.dim(canvas, slot)


def _news(offer: Offer, games: Mapping[str, GameInfo], mine: bool) -> str:
    if not offer.picked:
        return t("Pick the next game!") if mine else t("{name} is picking…", name=offer.picker.name)
    title = games[offer.picked].title
    if offer.by_lot:
        # Translators: The house is the arcade itself, as in a casino.
        return t("The house picks {game}!", game=title)
    return t("{name} picks {game}!", name=offer.picker.name, game=title)


def _slots(offer: Offer) -> list[Rect]:
    return look.grid(CABINETS.inflate(-212 * (3 - len(offer.games)), 0), len(offer.games), 1, 12)


def _paint(game: GameInfo, canvas: Surface, face: Rect, touch: Touch) -> None:
    marquee, glass = Rect(face.x + 6, face.y + 6, face.w - 12, 50), Rect(face.x + 12, face.y + 62, face.w - 24, 124)
    look.rounded(canvas, "ink", marquee)
    text.paragraph(
        canvas, game.title, marquee.inflate(-12, 0), "yellow", scale=2, least=2, align="center", middle=True, bold=True
    )
    look.panel(canvas, glass, "navy", "ink")
    scale = max(min((glass.h - 4) // look.game_art("game", game.name).height, 3), 1)
    look.place(
        canvas, look.game_art("game", game.name, scale), center=(glass.centerx, glass.centery - 2 * touch.hovered)
    )
    deck = Rect(face.x + 6, glass.bottom + 5, face.w - 12, 15)
    look.rounded(canvas, "ink", deck)
    look.fill(canvas, "mist", (deck.x + 43, deck.y, 3, 10))
    look.rounded(canvas, "red", Rect(deck.x + 39, deck.y - 7, 11, 10))
    for index, colour in enumerate(("yellow", "green", "blue")):
        look.rounded(canvas, colour, Rect(deck.right - 80 + 20 * index, deck.y + 4, 13, 7))
