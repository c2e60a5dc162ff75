"""The lobby, as each of those who are looking at it is sent it."""

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from ...protocol.messages import LobbyState
from ...protocol.person import Person
from ..people.people import People
from ..people.player import Player
from ..tables.tables import Tables

MOST_PEOPLE = 200  # A host who asks for the lean form is sent everyone.
LEAN_PEOPLE, LEAN_TABLES = 30, 20


def send_listings(people: People, tables: Tables, in_event: Callable[[Player], bool]) -> list[int]:
    """Returns how many bytes each was sent."""

    def listed(player: Player) -> Person:
        table = tables.of(player)
        return player.listed(bool(table and not table.manners.anonymous))

    def is_looking(player: Player) -> bool:
        busy = player.lean and LobbyState in player.last_sent and in_event(player)
        return player.peer is not None and (player.host or (player.table is None and not busy))

    def make(lean: bool, host: bool) -> LobbyState:
        most = MOST_PEOPLE if not lean else None if host else LEAN_PEOPLE
        listings = tables.listings(LEAN_TABLES if lean and not host else MOST_PEOPLE)
        return LobbyState(listings, tuple(map(listed, islice(people, most))), len(people))

    forms: dict[tuple[bool, bool], LobbyState] = {}
    sizes = []
    for player in filter(is_looking, people):
        form = (player.lean, player.lean and player.host)
        lobby = forms[form] = forms.get(form) or make(*form)
        if player.lean and all(person.player != player.id for person in lobby.people):
            lobby = replace(lobby, people=(*lobby.people[:-1], listed(player)))
        sizes.append(player.update(lobby))
    return sizes
