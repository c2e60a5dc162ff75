"""A lost link is not rated, however many others played."""

from msgspec.structs import replace

from lanarcade.records.leaderboard import leaderboard
from tests.records.support import ANN, BOB, CAT, record


def test_the_others_are_rated_as_if_whoever_lost_the_link_had_not_played():
    three = record((ANN, CAT, BOB), (5, 3, 1), game="trivia")
    three = replace(three, outcome=replace(three.outcome, lost=(1,)))
    assert leaderboard([three], "trivia") == leaderboard([record((ANN, BOB), (5, 1), game="trivia")], "trivia")
