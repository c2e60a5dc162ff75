"""What Trivia says of itself, and how it is played in a party."""

import math

from ...engine.about import About
from ...engine.party_plan import PartyPlan, Twist
from ...engine.show import Step
from ...engine.words import t
from .model import TriviaOptions
from .selection import ESTIMATE_EVERY, LEAST_FOR_A_WAGER

# What people take, in seconds.
READING, ANSWERING, REVEAL, ESTIMATE_MORE, WAGER_MORE = 3.7, 5.5, 9.5, 7, 12
SLOWEST_MORE = 1.8  # A question waits for its slowest, who is this much slower each time that the table doubles.

ABOUT = About(
    title=t("Trivia"),
    card=(
        t("You get one answer to each question."),
        t("Be right, and be quick: speed decides who gets the points."),
        t("Most points wins."),
    ),
    how_to=(
        Step(t("Be right and quick, or guess the nearest"), ("owl.thinking", "clock"), ("owl.smug", "coin-pile")),
        Step(t("Three right in a row earn a bonus"), ("check", "check", "check"), ("flame",)),
        Step(t("Stake points on the last question, unseen"), ("coin-pile", "card-back"), ("trophy",)),
    ),
    turn_name="question",
    closing=t("The question closes. Anyone who has not answered gets nothing for it."),
    order=5,
    boards_in_replays=False,
)


def _seconds(options: TriviaOptions, players: int) -> float:
    answering = min(ANSWERING + SLOWEST_MORE * math.log2(players), options.move_time)
    return (
        options.questions * (READING * options.reading + answering + REVEAL)
        + ESTIMATE_MORE * options.estimates * ((options.questions + 1) // ESTIMATE_EVERY)
        + WAGER_MORE * (options.wager and options.questions >= LEAST_FOR_A_WAGER)
    )


PARTY = PartyPlan(
    options=lambda players: {"scoring": "speed", "estimates": True, "streaks": True, "wager": True},
    in_a_show={"reading": True, "move_time": 20},
    keys=("questions", "pack"),
    twists=(
        Twist(
            t("Minefield"),
            Step(t("A wrong answer costs points. You may pass"), ("cross", "coin-pile"), ("owl.robbed",)),
            {"twist": "minefield"},
        ),
        Twist(
            t("Copycat"),
            Step(t("See what others pick. Lead, or wait and copy"), ("eye", "person", "person"), ("cat.smug",)),
            {"twist": "copycat"},
            least=3,
        ),
        Twist(
            t("Vanishing Act"),
            Step(t("Wrong answers vanish, and so do the points"), ("cross", "cross", "check"), ("clock", "check")),
            {"twist": "vanishing"},
        ),
    ),
    length="questions",
    lengths=lambda players: range(4, 14),
    seconds=_seconds,
)
