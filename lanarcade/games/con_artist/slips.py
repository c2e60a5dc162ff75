"""Answers as slips of paper, in the window."""

from pygame import Rect, Surface

from ...engine.wiping import WIPED
from ..window_kit import look, text

CORNER = 12  # Kept clear for a host's button.
_CAPITAL = 7  # Pixels high, at scale 1.
_PAPERS = {
    "plain": ("white", "mist", "ink"),
    "lit": ("yellow", "gold", "ink"),
    "dull": ("dusk", "night", "lilac"),
    "fake": ("red", "maroon", "white"),
    "true": ("lime", "green", "ink"),
}


def slots_for(count: int, area: Rect) -> list[Rect]:
    columns = 1 if count <= 4 else 2
    rows = -(-count // columns)
    room = Rect(0, 0, area.w if columns == 2 else 480, min(area.h, rows * 60))
    room.center = area.center
    return look.grid(room, columns, max(rows, 1), 3 if rows > 4 else 6)[:count]


def draw_slip(canvas: Surface, slot: Rect, words: str, paper: str = "plain", indent: int = 0, largest: int = 2) -> None:
    """Answers are all in capitals, so their lines can be set close."""
    face, edge, ink = _PAPERS["dull" if text.said(words) == text.said(WIPED) else paper]
    look.rounded(canvas, "ink", slot.inflate(2, 2))
    look.rounded(canvas, edge, slot)
    look.rounded(canvas, face, Rect(slot.x, slot.y, slot.w, slot.h - 2))
    room = Rect(slot.x + 3 + indent, slot.y + 1, slot.w - 3 - CORNER - indent, slot.h - 4)
    for scale in range(largest, 1, -1):
        lines = text.wrap(words, room.w, scale)
        if len(lines) * (_CAPITAL + 1) * scale <= room.h:
            pitch = min(room.h // len(lines), 10 * scale)
            top = room.centery - pitch * (len(lines) - 1) // 2
            for number, line in enumerate(lines):
                text.write(canvas, line, (room.centerx, top + number * pitch), ink, scale=scale, anchor="center")
            return
    text.paragraph(canvas, words, room, ink, align="center", middle=True)
