"""What friends need in order to join, and who has."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.engine.words import listed
from lanarcade.protocol.messages import Listing, Welcome
from lanarcade.protocol.person import COLOURS, Person

from ..gfx import look, text
from ..gfx.art import sprite


def sitters(table: Listing) -> str:
    """A listing names only the first few, so a count comes first where it cannot be cut off."""
    count = f"{table.players} players: " if table.players > len(table.names) else ""
    return count + ", ".join(table.names)


def draw_address(canvas: Surface, area: Rect, address: str) -> None:
    """As large as it fits, and whole, since people type it."""
    host, colon, port = address.rpartition(":")
    if text.width(address, 2) <= area.w:
        text.fit(canvas, address, area, "cyan", scale=2, align="center")
    elif text.width(host, 2) + text.width(colon + port) <= area.w:  # Better a small port than all of it small.
        small = text.fit(canvas, colon + port, area.move(0, 3), "cyan", align="right")
        text.fit(canvas, host, Rect(area.topleft, (small.x - area.x, area.h)), "cyan", scale=2, align="right")
    else:
        lines = f"{host}\n:{port}" if text.width(host) <= area.w else address
        text.paragraph(canvas, lines, area, "cyan", align="center", middle=True)


def draw_no_address(canvas: Surface, area: Rect, welcome: Welcome, scale: int = 1) -> None:
    """Whoever reads this is on the server's own computer, since no other can reach it."""
    if welcome.offline:
        title, words = (
            "NO NETWORK",
            "Connect this computer to Wi-Fi, a hotspot or a cable, and its address appears here.",
        )
    else:
        title, words = "NOT SHARED", "This server was started for this computer only."
    upper, lower = look.grid(area, 1, 2, 0)
    look.headline(canvas, title, upper, "orange", 2 * scale)
    text.paragraph(canvas, words, lower, "mist", scale=scale, align="center")


def draw_champions(canvas: Surface, area: Rect, names: list[str]) -> None:
    if names:
        used = text.fit(canvas, f"Champion: {listed(names)}", area, "yellow", align="right", bold=True, outline="ink")
        look.place(canvas, sprite("crown"), midright=(used.x - 3, area.centery))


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
