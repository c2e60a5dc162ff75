"""The state of the room, as the host's page draws it."""

from functools import lru_cache
from hashlib import sha256

import msgspec
from msgspec import Struct

from ...engine.chart import Chart
from ...engine.phrase import Language
from ...games.steal_share.strategies import title_of
from ...protocol.messages import Results
from ...quiz.pictures import data_uri
from ...reports.svg import Shape, shapes
from .overview import Overview

WIDE, NARROW = 760, 400


class DrawnChart(Struct, frozen=True):
    chart: Chart
    svg: Shape


class DrawnCard(Struct, frozen=True):
    title: str
    finding: str
    question: str
    picture: str  # A data URI, or nothing.


class DrawnResults(Struct, frozen=True):
    title: str
    charts: list[DrawnChart]
    cards: list[DrawnCard]
    population: list[tuple[str, str, int]]  # Each strategy's name and title, and how many played most like it.


def drawn(results: Results, narrow: bool, language: Language) -> DrawnResults:
    return DrawnResults(
        results.title,
        [
            DrawnChart(chart, _svg(language.encode(chart), NARROW if narrow else WIDE, language))
            for chart in results.charts
        ],
        [
            DrawnCard(card.title, card.finding, card.question, data_uri(card.picture) if card.picture else "")
            for card in results.cards
        ],
        [(name, title_of(name), count) for name, count in results.population.items()],
    )


def changed_pieces(
    room: Overview,
    of_event: dict[str, object],
    links: list[str],
    narrow: bool,
    known: dict[str, str],
    language: Language,
) -> object:
    """Each piece that the page lacks, with the mark by which it will say that it has it. One that has gone is null."""
    pieces: dict[str, object] = dict.fromkeys(known) | msgspec.structs.asdict(room)
    pieces["invitations"] = [_invitation(link) for link in links]
    for name, piece in of_event.items():
        pieces[name] = drawn(piece, narrow, language) if isinstance(piece, Results) else piece
        if isinstance(piece, bytes):
            pieces[name] = data_uri(piece) if piece else None
    encoded = {name: language.encode(piece) for name, piece in pieces.items()}
    marks = {name: sha256(data).hexdigest()[:12] for name, data in encoded.items()}
    return {name: (mark, msgspec.Raw(encoded[name])) for name, mark in marks.items() if known.get(name) != mark}


@lru_cache(32)
def _svg(said: bytes, width: int, language: Language) -> Shape:
    """It takes the chart as JSON, since two phrases that are equal in English may differ in another language."""
    return shapes(msgspec.json.decode(said, type=Chart), width, language)


@lru_cache(8)
def _invitation(url: str) -> dict[str, str]:
    import segno  # It is slow to load, and few hosts open this screen.

    return {"url": url, "code": segno.make_qr(url, error="l").svg_data_uri(border=2, light="#fff", omitsize=True)}
