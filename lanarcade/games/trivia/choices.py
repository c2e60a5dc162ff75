"""A question's choices in the window, and who picked each."""

import re

from pygame import Rect, Surface

from ...engine.marking import LETTERS
from ...remote.mirror import MatchState
from ..window_kit import look, motion, sprite, text
from .desks import mood_of
from .layout import TRIM
from .model import TriviaView
from .words import draw_words, height_of

COLOURS = ("blue", "orange", "purple", "teal", "gold", "slate")
FACE, CLOSEST_FACES = 32, 9
BESIDE_FACES = 96  # What the words give up, if they can.
_UNBROKEN = re.compile(r"[^\s\u3000-\u9fff]+|\S")  # Japanese and Chinese can be broken within a word.


def paint_choice(
    canvas: Surface,
    match: MatchState,
    view: TriviaView,
    index: int,
    slot: Rect,
    face: Rect,
    ticked: bool,
    ages: tuple[float, float],
) -> None:
    """`ages` are those of the reveal, and of the pages of a long text."""
    reveal, asked = view.reveal, match.prompt is not None and not view.reveal
    mine, right = index in view.picks, reveal is not None and index in reveal.correct
    marked, vanished = reveal is not None and view.question.kind != "poll", index in view.vanished
    lit = "green" if right else "red" if marked and mine else ""
    if not (marked or view.reading or vanished) and (mine or match.seat is None):
        lit = COLOURS[index]
    if lit:
        face = look.block(canvas, slot.move(motion.shake(ages[0]) * (lit == "red"), 0), lit)
    badge = Rect(face.x + 5, face.centery - 12, 24, 24)
    look.rounded(canvas, "ink", badge)
    if right or vanished or (marked and mine):
        look.place(canvas, sprite("check" if right else "cross", 2), center=badge.center)
    else:
        text.write(canvas, LETTERS[index], badge.center, "yellow", scale=2, anchor="center", bold=True)
    if vanished and not reveal:
        return
    choice = text.said(view.question.choices[index])
    words = Rect(badge.right + 6, face.y - 2, face.w - TRIM + 4, face.h + 4)
    colour = "white" if lit or asked or match.seat is None else "lilac"
    scale = 2 if all(height_of(one, words.w, 2) <= words.h for one in view.question.choices) else 1
    pickers, votes = _pickers(match, view, index), _votes(match, view, index) * (match.players > 1)
    if pickers or votes:
        words.w = _narrowest(choice, words, scale)
    draw_words(canvas, words, choice, colour, ages[1], scale, centred=False)
    room, corner = Rect(words.right, face.y, face.right - words.right - 3, face.h), (face.right - 6, face.centery)
    if pickers and FACE + CLOSEST_FACES * (len(pickers) - 1) <= room.w:
        _draw_faces(canvas, match, view, pickers, room, ages[0])
    elif votes:
        text.write(canvas, f"×{votes}", corner, "yellow", scale=2, anchor="midright", bold=True, outline="ink")
    elif mine:
        look.place(canvas, sprite("lock", 2), midright=corner)
    elif asked and view.question.kind == "several":
        look.rounded(canvas, "ink", box := Rect(corner[0] - 20, corner[1] - 10, 20, 20))
        if ticked:
            look.place(canvas, sprite("check", 2), center=box.center)


def _pickers(match: MatchState, view: TriviaView, index: int) -> list[int]:
    """Nobody, where only counts are shown: in a class, a crowd or a poll."""
    if not view.reveal or view.conduct or match.crowded or view.question.kind != "choice":
        return []
    return [seat for seat, answer in enumerate(view.reveal.answers) if answer == index]


def _votes(match: MatchState, view: TriviaView, index: int) -> int:
    if votes := (match.tally and match.tally.votes) or view.votes:
        return votes[index]
    return view.reveal.answers.count(index) if view.reveal else 0


def _narrowest(choice: str, words: Rect, scale: int) -> int:
    """The width that leaves most room for faces or a count, without making the letters smaller or breaking a word."""
    least = max((text.width(word, scale) for word in _UNBROKEN.findall(choice)), default=0) + 2
    widths = (min(text.width(choice, scale) + 4, words.w - BESIDE_FACES), *range(words.w - BESIDE_FACES, words.w, 12))
    return next((width for width in widths if width >= least and height_of(choice, width, scale) <= words.h), words.w)


def _draw_faces(canvas: Surface, match: MatchState, view: TriviaView, seats: list[int], room: Rect, age: float) -> None:
    step = min((room.w - FACE) // max(len(seats) - 1, 1), FACE)
    for place, seat in enumerate(seats):
        jump = round(10 * motion.hop(motion.progress(age, 0.06 * place, 0.06 * place + 0.35)))
        face = look.portrait(match.person(seat), mood_of(view, seat))
        look.place(canvas, face, midright=(room.right - step * place, room.centery - jump))
