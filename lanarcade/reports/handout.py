"""A lesson's handout: one HTML file that needs nothing else, and names no student."""

from datetime import date
from html import escape

from ..archive.reading import SavedEvent
from ..engine.words import plural
from ..events.lesson.pairings import Pairings
from ..games.steal_share.strategies import STRATEGIES, title_of
from ..lessons.wording import instructions
from ..records.database import RecordsError
from .svg import svg

_STYLE = """
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: #1c1633 }
h1 { margin: 0; line-height: 1.2 } h2 { margin-top: 2rem; border-bottom: 3px solid #ffda3e } h3 { margin: 1rem 0 .2rem }
p { margin: .2rem 0 } .quiet { color: #5d5875 } section { break-inside: avoid } h2 { break-after: avoid }
.card { margin: .8rem 0; padding: .1rem 1rem .8rem; border-left: 5px solid #58418f; background: #f4f1fb }
td, th { padding: .2rem 1rem .2rem 0; text-align: left; vertical-align: top }
"""


def _tag(tag: str, words: str) -> str:
    return f"<{tag}>{escape(words)}</{tag.split()[0]}>"


def handout(saved: SavedEvent) -> bytes:
    """Raises RecordsError."""
    if not isinstance(lesson := saved.event, Pairings):
        raise RecordsError("That event was not a lesson, so it has no charts.")
    results, plan, day = lesson.final_results(), lesson.plan, date.fromtimestamp(lesson.began.at)
    students = {whose for whose, _, _ in lesson.payments()}
    body = [_tag("h1", plan.title), _tag('p class="quiet"', f"{day.isoformat()} · {plural(len(students), 'student')}")]
    body += [_tag("p", plan.about), "<h2>What we played</h2>"]
    played = {(one.seating.part, one.seating.treatment) for one in lesson.ledger.fixtures.values()}
    for index, part in enumerate(plan.parts):
        for side in (side for side in part.sides if (index, side) in played):
            body.append(
                f"<section>{_tag('h3', part.label_for(side))}{_tag('p', ' '.join(instructions(part, side)))}</section>"
            )
    body += ["<h2>What we did</h2>", _tag('p class="quiet"', "Moves that a bot or a stand-in made are left out.")]
    body += [f"<section>{_tag('h3', chart.title)}{svg(chart)}</section>" for chart in results.charts]
    if results.population:
        rows = (
            f"<tr>{_tag('th', title_of(name))}{_tag('td', str(count))}{_tag('td', STRATEGIES[name].__doc__ or '')}</tr>"
            for name, count in results.population.items()
        )
        body.append(f"<section><h3>Whom we played most like</h3><table>{''.join(rows)}</table></section>")
    body += ["<h2>To discuss</h2>"] * bool(results.cards)
    for card in results.cards:
        parts = _tag("h3", card.title), _tag("p", card.finding), f"<p>{_tag('b', card.question)}</p>"
        body.append(f'<section class="card">{"".join(parts)}</section>')
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"{_tag('title', plan.title)}<style>{_STYLE}</style>"
    )
    return (
        f'<!doctype html>\n<html lang="en"><head>{head}</head><body>\n{chr(10).join(body)}\n</body></html>\n'.encode()
    )
