"""A game gets the seats that it declares, or fails to load."""

from typing import Annotated

import pytest

from lanarcade.engine.options import Options, number
from lanarcade.engine.phased import PhasedGame
from lanarcade.engine.seating import SeatingPlan


class UpToFour(Options, frozen=True):
    seats: Annotated[int, number("Seats", 2, 4, (2, 3, 4))] = 3


def declare(options_type, **plan):
    return type("Mine", (PhasedGame,), {"options_type": options_type, "seating": SeatingPlan(**plan)})


def test_without_an_option_a_table_has_the_most_seats():
    seating = declare(Options, most=8).seating
    assert (seating.seats(Options()), seating.quorum(Options()), seating.room_for(5)) == (8, 2, {})


def test_an_option_sets_the_seats_the_quorum_and_the_room_for_latecomers():
    seating = declare(UpToFour, most=4, option="seats", waits_to_fill=True, late_at_tables=True).seating
    assert (seating.seats(UpToFour()), seating.quorum(UpToFour()), seating.room_for(1)) == (3, 3, {"seats": 2})
    assert [seating.admits_late(UpToFour(), used) for used in (2, 3)] == [True, False]


@pytest.mark.parametrize(
    ("options_type", "plan", "reason"),
    [
        (UpToFour, {}, 'needs option="seats"'),
        (UpToFour, {"most": 8, "option": "seats"}, "gives 2 to 8 seats"),
        (Options, {"most": 8, "option": "seats"}, "an option called seats"),
        (Options, {"least": 3}, "from 3 to 2"),
    ],
)
def test_seats_that_contradict_the_options_are_refused_at_once(options_type, plan, reason):
    with pytest.raises(TypeError, match=reason):
        declare(options_type, **plan)
