"""What stands in the panel at the top of the window: the question, its picture and its explanation."""

from pygame import Rect, Surface

from ...engine.words import plural, t
from ...remote.mirror import MatchState
from ..window_kit import look, text
from .layout import USUAL, Layout
from .model import TriviaView
from .wording import HINTS, wager_heading
from .words import draw_words, height_of


def draw_question(canvas: Surface, view: TriviaView, stage: Layout, picture_width: int, age: float) -> None:
    """`age` turns the pages of a long text."""
    question, why, words = view.question, text.said(view.reveal.explanation) if view.reveal else "", stage.words
    words.w -= picture_width
    if view.staking:
        top, bottom = look.grid(words, 1, 2, 0)
        text.fit(canvas, wager_heading(view), top, "cyan", scale=2, align="center")
        look.headline(canvas, t("How much do you stake?").upper(), bottom)
        return
    if why and stage is USUAL:
        plate = Rect(words.x - 4, 0, words.w + 8, max(height_of(why, words.w, 2), 4 * text.LINE) + 4)
        plate.bottom = stage.question.bottom - 4
        above = Rect(words.x, words.y, words.w, plate.y - words.y)
        if height_of(question.text, above.w, 1) < above.h:
            text.paragraph(canvas, question.text, above, "mist", align="center", middle=True)
        look.rounded(canvas, "pine", plate)
        draw_words(canvas, plate.inflate(-8, -4), why, "white", age)
        return
    if why:
        wanted = height_of(why, words.w - 8, 2 if len(why) < 200 else 1) + 6
        plate = Rect(words.x, 0, words.w, min(wanted, words.h * 3 // 5))
        plate.bottom, words.h = words.bottom + 10, words.h - plate.h + 8
        look.rounded(canvas, "pine", plate)
        draw_words(canvas, plate.inflate(-8, -4), why, "white", age)
    draw_words(canvas, words, question.text, "white", age, 3 if view.conduct and len(question.text) < 80 else 2)


def draw_tags(canvas: Surface, match: MatchState, view: TriviaView, top: int, placing: bool) -> None:
    """On the panel's top edge: what the question is worth, and the player's place in a crowd."""
    question, stake = view.question, view.wager and view.wager.stake
    tag = "" if view.conduct or view.staking else plural(question.points, "point")
    tag = (
        HINTS[question.kind]
        if question.kind in ("several", "poll")
        else t("You staked {stake}", stake=stake)
        if stake
        else tag
    )
    if tag:
        worth = Rect(74, top - 12, text.width(tag, bold=True) + 24, 15)
        worth.y += 6 * (worth.w > 140)  # A long one passes under the heading.
        look.panel(canvas, worth, "maroon", "gold")
        text.fit(canvas, tag, worth, "yellow", align="center", bold=True)
    if placing and match.standing and any(view.scores):
        # Translators: The player's place in a crowd, such as "3rd of 40".
        words = t("You: {place}", place=match.standing)
        place = Rect(0, top - 12, max(text.width(words, bold=True) + 12, 130), 15)
        place.right = 566
        look.panel(canvas, place, "navy", "cyan")
        text.fit(canvas, words, place, "white", align="center", bold=True)
