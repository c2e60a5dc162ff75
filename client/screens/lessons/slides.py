"""A lesson's results, a slide at a time: its charts, and then its cards."""

from pygame import Rect, Surface

from lanarcade.engine.chart import Card
from lanarcade.engine.words import t
from lanarcade.protocol.messages import Results

from ...gfx import look, text
from ...gfx.pictures import fitted
from ..chart import draw_chart


def slide_count(results: Results) -> int:
    return len(results.charts) + len(results.cards)


def draw_slide(canvas: Surface, area: Rect, results: Results, slide: int) -> None:
    if slide < len(results.charts):
        draw_chart(canvas, area, results.charts[slide])
    elif slide < slide_count(results):
        _draw_card(canvas, area, results.cards[slide - len(results.charts)])


def _draw_card(canvas: Surface, area: Rect, card: Card) -> None:
    look.panel(canvas, area, "ink", "gold", title=t("TO DISCUSS"))
    inside = area.inflate(-48, 0)
    look.headline(canvas, card.title.upper(), Rect(inside.x, area.y + 24, inside.w, 40), scale=3)
    words = Rect(inside.x, area.y + 66, inside.w, 120)
    if picture := fitted(card.picture, (240, words.h)) if card.picture else None:
        words.w -= look.place(canvas, picture, midright=words.midright).w + 12
    text.paragraph(canvas, card.finding, words, scale=2, align="center", middle=True)
    bubble = Rect(inside.x + 84, area.bottom - 100, inside.w - 84, 84)
    look.place(canvas, look.face("owl", "thinking", 2, "blue"), midleft=(inside.x + 4, bubble.centery))
    look.panel(canvas, bubble, "navy", "blue")
    text.paragraph(canvas, card.question, bubble.inflate(-16, -6), "yellow", scale=2, align="center", middle=True)
