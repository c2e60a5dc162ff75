"""The room, as the host's page is told of it. This runs on the lobby thread."""

from functools import lru_cache

from msgspec import Struct

from ...archive.file_names import with_names
from ...archive.races import Finisher
from ...archive.writing import head_of
from ...engine.attendance import IDLE_AFTER
from ...engine.wiping import Exhibit
from ...events.event import AnyEvent
from ...lessons.students import Student
from ...protocol.messages import EventInfo, HouseRules, Listing, Race, Results
from ..lobby.parts import Parts
from .form_limits import FormLimits

MOST_TABLES = 100


class Attendee(Struct, frozen=True, omit_defaults=True):
    """Someone on the class list, on the server, or both."""

    status: str  # here, away, absent, idle, unnamed or watching.
    student: Student | None = None
    player: str = ""
    nickname: str = ""
    muted: bool = False
    host: bool = False


class ClassSummary(Struct, frozen=True):
    key: str
    name: str
    students: int
    closed: bool


class OnShow(Struct, frozen=True):
    table: int
    title: str
    exhibits: tuple[Exhibit, ...]


class Overview(Struct, frozen=True):
    house: HouseRules
    attendees: list[Attendee]
    listed: int
    closed: bool
    classes: list[ClassSummary]
    class_key: str  # Of the one that is in use.
    sharing: bool  # Whether several pupils may use one device.
    tables: tuple[Listing, ...]
    titles: dict[str, str]  # Of the games, by name.
    race: Race
    ranking: list[Finisher]  # Of the latest race.
    raced: bool  # Whether there are rankings to download.
    unread: int  # How many of the latest event's facts were damaged.
    offers: dict[str, EventInfo]  # By kind of event.
    on_show: list[OnShow]  # What can be wiped.
    most: FormLimits = FormLimits()


def overview(parts: Parts) -> tuple[Overview, dict[str, object]]:
    """With the latest event's own pieces."""
    tables = tuple(table for table in parts.tables.listings(MOST_TABLES) if not table.event)
    names, latest = parts.names, parts.events.latest
    if latest:
        latest.screens.refresh(latest.room)
    room = Overview(
        parts.admission.house(True),
        _attendees(parts),
        len(names.listed),
        names.in_use.closed,
        [ClassSummary(key, one.name, len(one.students), one.closed) for key, one in names.classes.items()],
        names.in_use.key,
        names.sharing,
        tables,
        {name: game.about.title for name, game in parts.tables.menu.games.items()},
        parts.race.public,
        parts.race.ranking,
        parts.race.has_rankings,
        latest.event.unread if latest else 0,
        {one.name: one for one in parts.events.hosts_catalogue.events},
        [
            OnShow(table.id, table.game.about.title, exhibits)
            for table in parts.tables
            if table.lineup and (exhibits := table.lineup.exhibits)
        ][:MOST_TABLES],
    )
    pieces = latest.screens.for_host_page() if latest else {}
    if latest and latest.event.ledger.over and "results" not in pieces:
        pieces["results"] = _final_results(latest.event, latest.event.version)
    if latest and latest.event.ledger.over:
        known = names.classes.get(latest.event.ledger.class_key)
        pieces["head"] = with_names(head_of(latest.event), known.name if known else "")
    return room, pieces


@lru_cache(1)
def _final_results(event: AnyEvent, _version: int) -> Results | None:
    results = event.final_results()
    return results if results.charts else None


def _attendees(parts: Parts) -> list[Attendee]:
    running, names = parts.events.running, parts.names
    wanted = names.asking or bool(running and running.event.needs_names)
    found = {one.identity: Attendee("absent", one) for one in names.listed}
    for player in parts.people:
        student = names.students.get(player.id)
        idle = running and player.misses >= IDLE_AFTER
        status = "away" if player.away else "watching" if player.sits_out else "idle" if idle else "here"
        if wanted and not (student or player.away or player.sits_out or player.host or player.named_by_host):
            status = "unnamed"
        second = student is None or (student.identity in found and bool(found[student.identity].player))
        found[student.identity if student and not second else player.id] = Attendee(
            status, student, player.id, player.name, player.muted, player.host
        )
    return list(found.values())
