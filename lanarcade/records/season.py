"""Seasons and their tables, the champions and the regulars, all worked out from the nights."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..engine.words import t
from ..protocol.person import Person
from .record import Night, Placed

FOR_COMING, FOR_WINNING = 2, 10
RULE = t(
    "A night earns {coming} points for coming, and up to {more} more for the share of the room that you beat.",
    coming=FOR_COMING,
    more=FOR_WINNING - FOR_COMING,
)


class SeasonRow(Struct, frozen=True):
    place: int
    person: Person  # As last seen.
    points: int
    nights: int
    wins: int


class Season(Struct, frozen=True):
    number: int  # From 1.
    nights: list[Night]  # Newest first.
    table: list[SeasonRow]


def same_person(player: str, moved: Mapping[str, str]) -> str:
    """The id under which they are known now. `moved` gives, for a device's own id, the player that it has become."""
    seen = set()
    while player in moved and player not in seen:
        seen.add(player)
        player = moved[player]
    return player


def seasons_of(nights: Sequence[Night], starts: Iterable[float], moved: Mapping[str, str]) -> list[Season]:
    """Newest first, from nights that come oldest first. The present season is there even if it has no night yet."""
    starts = sorted(starts)
    grouped: list[list[Night]] = [[] for _ in range(len(starts) + 1)]
    for night in nights:
        grouped[bisect_right(starts, night.at)].append(night)
    kept, crowned = [*filter(None, grouped[:-1]), grouped[-1]], champions(nights, moved)
    return [Season(number, own[::-1], _table(own, moved, crowned)) for number, own in enumerate(kept, 1)][::-1]


def champions(nights: Sequence[Night], moved: Mapping[str, str]) -> dict[str, Person]:
    """By id, the winners of the last night that anyone won."""
    winners = next((night.winners for night in reversed(nights) if night.winners), ())
    return {one.person.player: one.person for one in as_known_now(winners, moved)}


def as_known_now(placed: Iterable[Placed], moved: Mapping[str, str]) -> list[Placed]:
    """Someone who played one night on two devices keeps the better place."""
    found: dict[str, Placed] = {}
    for one in placed:
        player = same_person(one.person.player, moved)
        found.setdefault(player, replace(one, person=replace(one.person, player=player)))
    return list(found.values())


def _table(nights: Sequence[Night], moved: Mapping[str, str], crowned: Mapping[str, Person]) -> list[SeasonRow]:
    people, earned, wins = dict[str, Person](), defaultdict[str, list[int]](list), defaultdict[str, int](int)
    for night in nights:
        placed = as_known_now(night.places, moved)
        places = [one.place for one in placed]
        for one in placed:
            player = one.person.player
            people[player] = replace(one.person, crown=player in crowned)
            earned[player].append(_season_points(one.place, places))
            wins[player] += one.place == 1 and bool(night.winners)
    merit = {player: (sum(earned[player]), wins[player]) for player in people}
    rows: list[SeasonRow] = []
    for player in sorted(people, key=merit.__getitem__, reverse=True):
        place = rows[-1].place if rows and (rows[-1].points, rows[-1].wins) == merit[player] else len(rows) + 1
        rows.append(SeasonRow(place, people[player], merit[player][0], len(earned[player]), wins[player]))
    return rows


def _season_points(place: int, places: Sequence[int]) -> int:
    """The average is the same in a room of any size. A tie counts as half a win. `places` are in order."""
    beaten = len(places) - bisect_right(places, place) + (places.count(place) - 1) / 2
    return round(FOR_COMING + (FOR_WINNING - FOR_COMING) * beaten / max(len(places) - 1, 1))
