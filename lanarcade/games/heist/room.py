"""The room at a heist, large enough to read from a sofa: a few tables at a time, and who is richest."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pygame import Rect, Surface

from ...engine.words import signed, t
from ...protocol.person import Person
from ..cards.model import TRAP
from ..cards.window import Contender, draw_card, draw_character, icon
from ..window_kit import look, text
from .model import Record

ItemT = TypeVar("ItemT")
LINE = 18


class Purse(NamedTuple):
    person: Person
    coins: int
    traps: int
    ink: str


def page_of(items: Sequence[ItemT], room: int, turn: int) -> Sequence[ItemT]:
    """What does not fit is shown in turn, on pages that are about equally full."""
    pages = max(-(-len(items) // room), 1)
    each = -(-len(items) // pages)
    return items[turn % pages * each :][:each]


def draw_record(canvas: Surface, area: Rect, record: Record) -> None:
    """The cards that they have played, and the traps that they have left."""
    for index, card in enumerate(record.cards):
        look.place(canvas, icon(card), midleft=(area.x + 17 * index, area.centery))
    plate = Rect(area.right - 42, area.centery - 9, 42, 18)
    look.rounded(canvas, "navy" if record.traps_left else "dusk", plate)
    look.place(canvas, look.faded(icon(TRAP), record.traps_left > 0), midleft=(plate.x + 1, plate.centery))
    text.write(canvas, f"×{record.traps_left}", (plate.x + 18, plate.centery), scale=2, anchor="midleft")


def draw_seat(canvas: Surface, half: Rect, one: Contender, record: Record | None, right: bool) -> None:
    """One side of a table. The face is at the outer edge, and the card at the inner."""
    draw_character(canvas, one, (half.right - 33 if right else half.x + 33, half.bottom - 2), 2, right)
    draw_card(canvas, one, (half.x + 14 if right else half.right - 14, half.centery), ".mini")
    name, claim, past = look.grid(Rect(half.x + (29 if right else 67), half.y + 3, half.w - 96, half.h - 6), 1, 3, 1)
    look.name_tag(canvas, one.person, name, "yellow" if one.mine else "white", scale=2)
    if one.says:
        look.rounded(canvas, "white", claim)
        text.fit(canvas, one.says, claim, "ink", scale=2, align="center")
    if one.shown and one.won is not None:
        look.headline(canvas, signed(one.won), past, "yellow" if one.won > 0 else "red" if one.won else "mist", 3)
    elif record:
        draw_record(canvas, past, record)


def draw_richest(canvas: Surface, area: Rect, purses: Sequence[Purse], turn: int) -> None:
    """Where there is room, each has their traps under their name."""
    room = (area.h - 24) // LINE
    tall = 2 * len(purses) <= room
    shown = page_of(purses, room, turn)
    look.panel(canvas, Rect(area.topleft, (area.w, 24 + LINE * (1 + tall) * len(shown))))
    text.fit(canvas, t("RICHEST"), Rect(area.x, area.y + 2, area.w, LINE), "gold", scale=2, align="center", bold=True)
    for index, (person, coins, traps, ink) in enumerate(shown):
        row = Rect(area.x + 4, area.y + 22 + LINE * (1 + tall) * index, area.w - 8, LINE)
        if index % 2 == 0:
            look.fill(canvas, "dusk", (area.x + 1, row.y, area.w - 2, LINE * (1 + tall)))
        spot = (row.right, row.centery + LINE * tall)
        number = text.write(canvas, str(coins), spot, "yellow", scale=2, anchor="midright", bold=True)
        text.fit(
            canvas, person.name, row if tall else (row.x, row.y, row.w - number.w - 3, LINE), ink, scale=2, least=2
        )
        for trap in range(traps * tall):
            look.place(canvas, icon(TRAP), topleft=(row.x + 18 * trap, row.bottom))
