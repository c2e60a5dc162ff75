"""The contestants in the window, each behind a desk with their name and score."""

from pygame import Rect, Surface

from ...remote.mirror import MatchState
from ..window_kit import look, motion, sprite, text
from .model import PASSED, STREAK, TriviaView

DESKS = Rect(2, 320, 636, 39)
BESIDE_A_BUTTON = Rect(8, 320, 464, 39)  # A host who shows a class quiz has a button at the right.
MOST_DESKS = 8


def draw_desks(canvas: Surface, match: MatchState, view: TriviaView, age: float, faces: bool) -> None:
    """`age` is the reveal's."""
    row = BESIDE_A_BUTTON if view.conduct and match.seat is None else DESKS
    seats = _at_desks(view, match.seat)[: None if row is DESKS else 5]
    width = min(row.w // len(seats), 150)
    for index, seat in enumerate(seats):
        desk = Rect(row.centerx + width * (2 * index - len(seats)) // 2 + 1, row.y, width - 2, row.h)
        earned = view.reveal.earned[seat] if view.reveal else 0
        if faces and seat not in view.gone:
            _draw_face(canvas, look.portrait(match.person(seat), mood_of(view, seat), 2), desk, earned, age)
        _draw_desk(canvas, match, view, desk, seat)
        if faces and view.streaks and view.streaks[seat] > 1:  # Without faces, the status line stands there.
            _draw_streak(canvas, desk, view.streaks[seat])
        counted = view.scores[seat] - round(earned * (1 - motion.progress(age, 0.3, 1.3)))
        score = Rect(desk.x + 14, desk.y + 20, desk.w - 17, 18)
        colour = "lime" if earned > 0 else "pink" if earned else "mist"
        text.fit(canvas, str(counted), score, colour, scale=2, align="center", bold=True)


def mood_of(view: TriviaView, seat: int) -> str:
    reveal = view.reveal
    if reveal is None:
        return "locked" if seat in view.answered else "thinking"
    if reveal.earned[seat] > 0:
        return "smug"
    return "happy" if reveal.was_right(seat) else "idle" if reveal.answers[seat] == PASSED else "robbed"


def _at_desks(view: TriviaView, own: int | None) -> list[int]:
    """Everyone; or in a big room, the leaders and the player."""
    scores = view.scores
    if len(scores) <= MOST_DESKS and not view.conduct:
        return list(range(len(scores)))
    leaders = sorted(range(len(scores)), key=lambda seat: -scores[seat])[:MOST_DESKS]
    return leaders if own is None or own in leaders else [*leaders[:-1], own]


def _draw_face(canvas: Surface, face: Surface, desk: Rect, earned: int, age: float) -> None:
    jump = round(6 * motion.hop(motion.progress(age, 0, 0.4))) * (earned > 0)
    head = look.place(canvas, face, midbottom=(desk.centerx, desk.y + 6 - jump))
    if earned > 0:
        motion.burst(canvas, head.center, motion.progress(age, 0, 0.7), 44, "yellow")
    if earned:
        colour = "lime" if earned > 0 else "pink"
        text.write(canvas, f"{earned:+}", (desk.centerx, desk.y - 76), colour, scale=2, anchor="midtop", outline="ink")


def _draw_desk(canvas: Surface, match: MatchState, view: TriviaView, desk: Rect, seat: int) -> None:
    person = match.person(seat)
    look.panel(canvas, desk, "ink", look.colour_of(person))
    colour = "slate" if seat in view.gone else "yellow" if seat == match.seat else "white"
    text.write(
        canvas, _shortened(person.name, desk.w - 4), (desk.centerx, desk.y + 11), colour, scale=2, anchor="center"
    )
    sign = sprite("plug") if person.away else sprite("terminal") if person.classic else look.emblem(person)
    look.place(canvas, sign, midleft=(desk.x + 4, desk.y + 29))


def _draw_streak(canvas: Surface, desk: Rect, streak: int) -> None:
    flame = look.place(canvas, sprite("flame", 1 + (streak >= STREAK)), bottomleft=(desk.x, desk.y))
    text.write(canvas, str(streak), flame.midright, "orange", scale=2, anchor="midleft", bold=True, outline="ink")


def _shortened(name: str, width: int) -> str:
    """Letters stay large enough for the sofa, so a long name loses some."""
    start, _, last = name.rpartition(" ")
    if start and len(last) <= 2:  # A number or an initial, which may be all that tells two players apart.
        forms = [f"{start[:at]}…{last}" for at in range(len(start), 0, -1)]
    else:
        forms = [f"{start[0]}. {last}"] if start else []
    forms += [f"{name[:at]}…" for at in range(len(name), 0, -1)]
    return next((form for form in (name, *forms) if text.width(form, 2) <= width), "…")
