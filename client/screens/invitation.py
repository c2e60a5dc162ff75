"""What friends need in order to join, and who has."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.protocol.messages import COLOURS, Person, Welcome
from lanarcade.protocol.requests import PORT

from .. import look


def short(address: str) -> str:
    """The usual port need not be typed."""
    return address.removesuffix(f":{PORT}")


def why_no_address(welcome: Welcome) -> str:
    if welcome.offline:
        return "The host is on no network. Connect it to Wi-Fi, a hotspot or a cable, and the address appears."
    return "This server is open only to this computer."


def draw_crowd(canvas: Surface, row: Rect, people: Sequence[Person], total: int, me: str = "") -> None:
    """As many as fit in a row, the viewer first, and a count of the rest."""
    room = row.w // 62
    shown = sorted(people, key=lambda person: person.player != me)[: room - (total > room)]
    places = min(total, room)
    width = min(row.w // max(places, 1), 96)
    slot = Rect(row.centerx - width * places // 2, row.bottom - 14, width - 2, 14)
    for index, person in enumerate(shown):
        tint = COLOURS[index % len(COLOURS)].lower()
        look.place(canvas, look.face(person.avatar, "idle", 1, tint), midbottom=slot.midtop)
        look.caption(canvas, person.name, slot, "yellow" if person.player == me else "white")
        slot.x += width
    if total > len(shown):
        look.caption(canvas, f"+{total - len(shown)} more", slot, "mist")
