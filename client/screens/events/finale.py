"""An event's podium, and a party's awards."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.engine.chart import Chart
from lanarcade.engine.verdict import victory
from lanarcade.engine.words import listed, ordinal, plural
from lanarcade.protocol.messages import LiveEvent, Prize, Standing
from lanarcade.protocol.person import Person

from ...gfx import look, motion, scenery, text
from ...gfx.art import has_sprite, sprite
from ..chart import draw_chart
from ..match.results import HEADLINE, PODIUM, RECAP, Placing, draw_podium

LEAN_LEADERS = 10  # The server lists this many from the top, to all but a host.
_UNREVEALED = Person("", "???", "masked", 4)


def draw_finale(
    canvas: Surface,
    event: LiveEvent,
    standings: Sequence[Standing],
    partly: bool,
    me: str,
    age: float,
    chart: Chart | None = None,
) -> None:
    """`age` counts from when the winner was shown. With `partly`, there are more standings than are given."""
    canvas.blit(scenery.podium())
    if not event.unrevealed:
        motion.confetti(canvas, age)
    look.headline(canvas, _headline(event, partly), HEADLINE, scale=4)
    if standings:
        area = PODIUM if chart or event.prizes else PODIUM.union(RECAP).inflate(-180, 0)
        placings = [_placing(one, event, me) for one in standings]
        draw_podium(canvas, area, placings, 1000 if event.unrevealed else age, partly)
    if chart:
        draw_chart(canvas, RECAP, chart)
    elif event.prizes:
        _draw_prizes(canvas, event.prizes)


def _headline(event: LiveEvent, partly: bool) -> str:
    if event.unrevealed:
        return "AND THE WINNER IS…" if event.unrevealed == 1 else f"IN {ordinal(event.unrevealed).upper()} PLACE…"
    winners = [one.person.name for one in event.standings if one.place == 1]
    if partly and len(winners) >= LEAN_LEADERS:
        return "A SHARED WIN!"
    return victory(winners) if winners else "NOBODY PLAYED"


def _placing(one: Standing, event: LiveEvent, me: str) -> Placing:
    if one.place <= event.unrevealed:
        return Placing(one.place, _UNREVEALED, "", "idle", False)
    mood = "happy" if one.place == 1 else "smug"
    return Placing(one.place, one.person, plural(one.points, event.unit), mood, one.person.player == me)


def _draw_prizes(canvas: Surface, prizes: Sequence[Prize]) -> None:
    for row, prize in zip(look.grid(RECAP, 1, max(len(prizes), 5), 3), prizes, strict=False):
        look.panel(canvas, row, "ink", "gold")
        art = sprite(prize.sprite if has_sprite(prize.sprite) else "crown")
        art = sprite(prize.sprite, 2) if art.height <= 16 and has_sprite(prize.sprite) else art
        look.place(canvas, art, center=(row.x + 21, row.centery))
        faces = row.right - 2
        for person in prize.winners:
            faces = look.place(canvas, look.portrait(person, "smug"), bottomright=(faces, row.bottom - 1)).x + 12
        upper, middle, lower = look.grid(Rect(row.x + 42, row.y + 3, faces - row.x - 56, row.h - 6), 1, 3, 0)
        names = listed([one.name for one in prize.winners])
        text.fit(canvas, prize.title.upper(), upper, "yellow", bold=True)
        text.fit(canvas, names if text.width(names) <= middle.w else f"Shared by {len(prize.winners)}", middle)
        text.fit(canvas, prize.feat, lower, "mist")
