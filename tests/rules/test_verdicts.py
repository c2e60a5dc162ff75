import pytest

from lanarcade.engine.outcome import Outcome
from lanarcade.engine.verdict import CROWD_FINISHERS, Verdicts

NAMES = ("Ann", "Bob", "Cat", "Dan")


def test_team_mates_share_their_teams_place():
    outcome = Outcome((9, 1, 2, 5), (0, 2), (), teams=(0, 1, 0, 1))
    assert outcome.places() == [1, 2, 1, 2]
    headlines = [Verdicts(outcome, "cell").told_to(seat, NAMES).headline for seat in (2, 3, None)]
    assert headlines == ["YOUR TEAM WINS!", "YOUR TEAM LOSES", "Ann and Cat win!"]


@pytest.mark.parametrize(
    ("outcome", "headline", "last_score"),
    [
        (Outcome((5, 1), (0,), ()), "YOU WIN!", "1 coin"),
        (Outcome((0, 5), (1,), ()), "YOU LOSE", "0 coins"),
        (Outcome((3, 3), (0, 1), ()), "IT'S A DRAW!", "3 coins"),
        (Outcome((0, 5), (1,), (1,)), "YOU WIN BY FORFEIT", "5 coins (left)"),
        (Outcome((0, 5), (1,), (1,), timeouts=(1,)), "YOU WIN BY FORFEIT", "5 coins (out of time)"),
    ],
)
def test_the_words(outcome, headline, last_score):
    verdict = Verdicts(outcome, "coin").told_to(0, NAMES[:2])
    assert (verdict.headline, verdict.finishers[-1].score) == (headline, last_score)


def test_a_long_list_keeps_the_viewer():
    finishers = Verdicts(Outcome(tuple(range(50)), (49,), ()), "point").told_to(0, ["A"] * 50).finishers
    assert (len(finishers), finishers[0].seat, finishers[-1].seat, finishers[-1].place) == (CROWD_FINISHERS, 49, 0, 50)
