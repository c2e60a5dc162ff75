"""The podium of an event that has no show around it."""

from collections.abc import Sequence

from pygame import Surface

from lanarcade.engine.chart import Chart
from lanarcade.engine.verdict import victory
from lanarcade.engine.words import plural, t
from lanarcade.protocol.messages import LiveEvent, Standing

from ...gfx import look, motion, scenery
from ..chart import draw_chart
from ..match.results import HEADLINE, PODIUM, RECAP, Placing, draw_podium

LEAN_LEADERS = 10  # The server lists this many from the top, to all but a host.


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
    motion.confetti(canvas, age)
    look.headline(canvas, winners_headline(event, partly), HEADLINE, scale=4)
    if standings:
        area = PODIUM if chart else PODIUM.union(RECAP).inflate(-180, 0)
        placings = [_placing(one, event, me) for one in standings]
        draw_podium(canvas, area, placings, age, partly)
    if chart:
        draw_chart(canvas, RECAP, chart)


def winners_headline(event: LiveEvent, partly: bool) -> str:
    winners = [one.person.name for one in event.standings if one.place == 1]
    if partly and len(winners) >= LEAN_LEADERS:
        return t("A SHARED WIN!")
    return victory(winners) if winners else t("NOBODY PLAYED")


def _placing(one: Standing, event: LiveEvent, me: str) -> Placing:
    mood = "happy" if one.place == 1 else "smug"
    return Placing(one.place, one.person, plural(one.points, event.unit), mood, one.person.player == me, one.points)
