"""Who meets whom, and what a result is worth."""

from collections import Counter
from itertools import combinations

import pytest

from lanarcade.engine.game import make_options
from lanarcade.engine.outcome import Outcome
from lanarcade.events.party.points import points_by_place
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.requests import BeginClass, BeginParty
from lanarcade.quiz.packs import built_in
from tests.events.machine import Machine


def room(size):
    return [f"p{number}" for number in range(size)]


def meetings(size, **options):
    stages = list(Machine(BeginClass(options), size, size).stages())
    for tables in stages:
        assert sorted(player for table in tables for player in table.players if player) == sorted(room(size))
    return Counter(frozenset(filter(None, table.players)) for tables in stages for table in tables)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.about.offered != "alone"])
def test_any_room_is_seated_at_the_fewest_tables_evenly(name):
    game, library = GAMES[name], built_in()
    most = game.seating.most
    around_full_tables = {tables * most + more for tables in (1, 2, 3, 120 // most) for more in (-1, 0, 1, 2)}
    sizes_of_room = {*range(1, 21), *around_full_tables, 120}
    for size in sorted(sizes_of_room.intersection(range(1 if game.bots else game.seating.least, 121))):
        tables = Machine(BeginParty((name,)), size, size).seat()
        sizes = [len(list(filter(None, table.players))) for table in tables]
        assert sorted(player for table in tables for player in table.players if player) == sorted(room(size))
        assert (len(tables) - 1) * game.seating.most < size
        assert max(sizes) <= game.seating.most
        assert max(sizes) - min(sizes) <= 1
        assert sizes.count(1) <= 1
        for table in (tables[0], tables[-1]):
            assert game.seating.seats(make_options(game, table.seating.options, library)) == max(len(table.players), 2)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 6, 7, 30, 31])
def test_a_round_robin_meets_everyone_once(size):
    pairs = [*combinations(room(size), 2), *combinations(room(size) if size % 2 else [], 1)]
    assert meetings(size, format="round-robin") == Counter(map(frozenset, pairs))


@pytest.mark.parametrize("size", [8, 9, 30, 31])
def test_a_few_random_pairings_repeat_no_pair(size):
    assert set(meetings(size).values()) == {1}


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (Outcome((3, 1), (0,), ()), [10, 2]),
        (Outcome((2, 2), (0, 1), ()), [6, 6]),
        (Outcome((5, 4, 3, 2, 1), (0,), ()), [10, 8, 6, 4, 2]),
        (Outcome((5, 5, 1), (0, 1), ()), [8, 8, 2]),
        (Outcome((9, 1), (0,), (0,)), [0, 10]),
    ],
)
def test_party_points(outcome, expected):
    assert points_by_place(outcome) == expected
