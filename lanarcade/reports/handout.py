"""A lesson's handout: one HTML file that needs nothing else, and names no student."""

from base64 import b64encode
from html import escape
from importlib.resources import files

from ..archive.reading import SavedEvent
from ..engine.phrase import ENGLISH, Language
from ..engine.words import date, joined, sentences, t, tn
from ..events.lesson.pairings import Pairings
from ..games.steal_share.strategies import about_of, title_of
from ..lessons.wording import instructions
from ..records.database import RecordsError
from ..web.ideographs import FONTS, font_face
from .svg import svg

_STYLE = """
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 Ideographs, system-ui, sans-serif }
body { color: #1c1633; overflow-wrap: anywhere } td:nth-child(2) { white-space: nowrap }
h1 { margin: 0; line-height: 1.2 } h2 { margin-top: 2rem; border-bottom: 3px solid #ffda3e } h3 { margin: 1rem 0 .2rem }
p { margin: .2rem 0 } .quiet { color: #5d5875 } section { break-inside: avoid } h2 { break-after: avoid }
.card { margin: .8rem 0; padding: .1rem 1rem .8rem; border-left: 5px solid #58418f; background: #f4f1fb }
td, th { padding: .2rem 1rem .2rem 0; text-align: left; vertical-align: top }
"""


def _font(language: Language) -> str:
    """Japanese and Chinese bring their own, for a computer that has none of the usual ones."""
    if (tag := language.tag.partition("-")[0]) not in FONTS:
        return ""
    own = (files("lanarcade.assets") / "fonts" / "12px" / FONTS[tag][0]).read_bytes()
    return font_face("Ideographs", tag, f"data:font/woff2;base64,{b64encode(own).decode()}")


def handout(saved: SavedEvent, language: Language = ENGLISH) -> bytes:
    """Raises RecordsError."""

    def tag(name: str, words: str) -> str:
        return f"<{name}>{escape(language.say(words))}</{name.split()[0]}>"

    if not isinstance(lesson := saved.event, Pairings):
        raise RecordsError(t("That event was not a lesson, so it has no charts."))
    results, plan, day = lesson.final_results(), lesson.plan, date(lesson.began.at, "yMMMMd")
    students = {whose for whose, _, _ in lesson.payments()}
    size = tn("{count} student", "{count} students", len(students))
    body = [tag("h1", plan.title), tag('p class="quiet"', joined(" · ", (day, size)))]
    body += [tag("p", plan.about), tag("h2", t("What we played"))]
    played = {(one.seating.part, one.seating.treatment) for one in lesson.ledger.fixtures.values()}
    for index, part in enumerate(plan.parts):
        for side in (side for side in part.sides if (index, side) in played):
            body.append(
                f"<section>{tag('h3', part.label_for(side))}{tag('p', sentences(*instructions(part, side)))}</section>"
            )
    body += [
        tag("h2", t("What we did")),
        tag('p class="quiet"', t("Moves that a bot or a stand-in made are left out.")),
    ]
    body += [f"<section>{tag('h3', chart.title)}{svg(chart, language=language)}</section>" for chart in results.charts]
    if results.population:
        rows = (
            f"<tr>{tag('th', title_of(name))}{tag('td', str(count))}{tag('td', about_of(name))}</tr>"
            for name, count in results.population.items()
        )
        heading = tag("h3", t("Whom we played most like"))
        body.append(f"<section>{heading}<table>{''.join(rows)}</table></section>")
    body += [tag("h2", t("To discuss"))] * bool(results.cards)
    for card in results.cards:
        parts = tag("h3", card.title), tag("p", card.finding), f"<p>{tag('b', card.question)}</p>"
        body.append(f'<section class="card">{"".join(parts)}</section>')
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" '
        """content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">"""
        f"{tag('title', plan.title)}<style>{_STYLE}{_font(language)}</style>"
    )
    page = ["<!doctype html>", f'<html lang="{language.tag}"><head>{head}</head><body>', *body, "</body></html>", ""]
    return "\n".join(page).encode()
