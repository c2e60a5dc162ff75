"""What friends need in order to join, and who has."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from lanarcade.engine.words import listed, t, tn
from lanarcade.protocol.messages import Listing, Welcome
from lanarcade.protocol.person import COLOURS, Person

from ..gfx import look, text
from ..gfx.art import sprite


def sitters(table: Listing) -> str:
    """A listing names only the first few, so a count comes first where it cannot be cut off."""
    names = ", ".join(table.names)
    if table.players <= len(table.names):
        return names
    return t("{label}: {value}", label=tn("{count} player", "{count} players", table.players), value=names)


def draw_address(canvas: Surface, area: Rect, address: str) -> None:
    """Goes beside its code, as large as it fits. People type it, so it is never cut short."""
    if "://" in address:
        draw_link(canvas, area, address)
        return
    host, colon, port = address.rpartition(":")
    tall = area.h >= 2 * text.LINE
    if tall and text.width(address, 2) <= area.w:
        text.fit(canvas, address, area, "cyan", scale=2, align="center")
    elif tall and text.width(host, 2) + text.width(colon + port) <= area.w:  # Better a small port than all small.
        small = text.fit(canvas, colon + port, area.move(0, 3), "cyan", align="right")
        text.fit(canvas, host, Rect(area.topleft, (small.x - area.x, area.h)), "cyan", scale=2, align="right")
    else:
        lines = f"{host}\n:{port}" if text.width(host) <= area.w < text.width(address) else address
        whole = len(text.wrap(lines, area.w)) <= max(area.h // text.LINE, 1)
        text.paragraph(canvas, lines if whole else t("Scan to join"), area, "cyan", align="center", middle=True)


def draw_link(canvas: Surface, area: Rect, link: str, largest: int = 2, colour: str = "cyan") -> None:
    """A public link, whole or not at all, in the largest letters and then the fewest lines that fit."""
    for scale in range(largest, 0, -1):
        lines = _even_lines(link, area.w, scale)
        if len(lines) * text.LINE * scale <= area.h and all(text.width(line, scale) <= area.w for line in lines):
            text.paragraph(canvas, "\n".join(lines), area, colour, scale=scale, align="center", middle=True)
            return
    text.fit(canvas, t("Scan to join"), area, "cyan", align="center")


@lru_cache(maxsize=32)
def _even_lines(link: str, width: int, scale: int) -> list[str]:
    """As few as fit, and then as nearly of a length as they can be."""
    lines = _lines_of(link, width, scale)
    narrower = (_lines_of(link, less, scale) for less in range(width // len(lines), width, 8))
    return next((evener for evener in narrower if len(evener) == len(lines)), lines)


def _lines_of(link: str, width: int, scale: int) -> list[str]:
    """A line never ends in a dash or a dot, which a reader would take for punctuation and leave out."""
    lines = [""]
    for piece in re.split(r"(?=[-.#])|(?<=/)(?!/)", link):
        if lines[-1] and text.width(lines[-1] + piece, scale) > width:
            lines.append("")
        lines[-1] += piece
    return lines


def draw_large_address(canvas: Surface, area: Rect, address: str, last: str, colour: str = "yellow") -> None:
    """Goes beside its code, for a whole room to read. `last` is a line to go under it."""
    page, _, invitation = address.partition("#")
    line = Rect(area.topleft, (area.w, 2 * text.LINE))
    middle = area.inflate(0, -2 * line.h - 4)
    text.fit(canvas, t("Scan the code, or open in a browser:"), line, "mist", scale=2, align="center")
    if invitation:
        middle.h -= line.h + 4
        draw_link(canvas, middle, page, 3)
        words, row = t("Invitation: {invitation}", invitation=invitation), Rect(middle.bottomleft, (area.w, line.h + 4))
        text.fit(canvas, words, row, "white", scale=3, align="center")
    else:
        text.fit(canvas, address, middle, "cyan", scale=4, align="center")
    text.fit(canvas, last, line.move(0, area.h - line.h), colour, scale=2, align="center")


def draw_short_invitation(canvas: Surface, corner: Rect, *addresses: str) -> None:
    """For a screen that has no code. It shows the first address that fits, since half of one is no use."""
    wordings = (words for one in addresses for words in (t("Join: {address}", address=one), one))
    if words := next((words for words in wordings if text.width(words) + 8 <= corner.w), ""):
        look.panel(canvas, corner, "ink", "dusk")
        text.fit(canvas, words, corner, "cyan", align="center")


def draw_no_address(canvas: Surface, area: Rect, welcome: Welcome, scale: int = 1) -> None:
    """Whoever reads this is on the server's own computer, since no other can reach it."""
    if welcome.offline:
        title, words = (
            t("NO NETWORK"),
            t("Connect this computer to Wi-Fi, a hotspot or a cable, and its address appears here."),
        )
    else:
        title, words = t("NOT SHARED"), t("This server was started for this computer only.")
    upper, lower = look.grid(area, 1, 2, 0)
    look.headline(canvas, title, upper, "orange", 2 * scale)
    text.paragraph(canvas, words, lower, "mist", scale=scale, align="center")


def draw_champions(canvas: Surface, area: Rect, names: list[str]) -> None:
    if names:
        used = text.fit(
            canvas, t("Champion: {names}", names=listed(names)), area, "yellow", align="right", bold=True, outline="ink"
        )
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
        head = look.face(person.avatar, "smug" if person.crown else "idle", 1, tint)
        look.place(canvas, look.crowned(head) if person.crown else head, midbottom=slot.midtop)
        look.caption(canvas, person.name, slot, "yellow" if person.player == me else "white")
        slot.x += width
    if total > len(shown):
        look.caption(canvas, tn("+{count} more", "+{count} more", total - len(shown)), slot, "mist")
