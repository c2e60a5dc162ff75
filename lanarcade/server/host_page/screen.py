"""The state of the room, as the host's page draws it."""

from functools import lru_cache
from hashlib import sha256

import msgspec
import segno
from msgspec.structs import replace

from ...engine.chart import Chart
from ...games.steal_share.strategies import title_of
from ...protocol.address import page_url
from ...protocol.messages import Results
from ...quiz.pictures import data_uri
from ...reports.svg import svg
from ..lobby.host_controls import Overview

WIDE, NARROW = 760, 400


def drawn(results: Results, narrow: bool) -> dict[str, object]:
    return {
        "title": results.title,
        "charts": [{"chart": chart, "svg": _svg(chart, NARROW if narrow else WIDE)} for chart in results.charts],
        "cards": [
            msgspec.structs.asdict(card) | {"picture": card.picture and data_uri(card.picture)}
            for card in results.cards
        ],
        "population": [(name, title_of(name), count) for name, count in results.population.items()],
    }


def changed_pieces(
    overview: Overview, addresses: tuple[str, ...], tls: bool, narrow: bool, known: dict[str, str]
) -> object:
    """Each piece that the page lacks, with the mark by which it will say that it has it."""
    pieces = msgspec.structs.asdict(overview) | {
        "results": overview.results and drawn(overview.results, narrow),
        "stage": overview.stage and replace(overview.stage, picture=b""),
        "picture": (overview.stage and overview.stage.picture and data_uri(overview.stage.picture)) or None,
        "invitations": [_invitation(page_url(address, tls)) for address in addresses[:3]],
    }
    encoded = {name: msgspec.json.encode(piece) for name, piece in pieces.items()}
    marks = {name: sha256(data).hexdigest()[:12] for name, data in encoded.items()}
    return {name: (mark, msgspec.Raw(encoded[name])) for name, mark in marks.items() if known.get(name) != mark}


@lru_cache(32)
def _svg(chart: Chart, width: int) -> str:
    return svg(chart, width)


@lru_cache(8)
def _invitation(url: str) -> dict[str, str]:
    return {"url": url, "code": segno.make_qr(url, error="l").svg_data_uri(border=2, light="#fff", omitsize=True)}
