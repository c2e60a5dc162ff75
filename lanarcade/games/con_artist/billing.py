"""How the arcade presents Con Artist, and fits it into a night."""

from typing import Any

from ...engine.about import About
from ...engine.party_plan import PartyPlan
from ...engine.show import Award, Step
from ...engine.words import t, tn
from ...kit.resident import Billing
from .model import FINDING, FOOLING
from .rules import ConArtist, laps_and_subjects


def _lengths(players: int) -> list[int]:
    """Everyone gets the same number of turns, unless the table is too large for one each."""
    return list(range(players, 10, players)) if players <= 5 else list(range(4, min(players, 8) + 1))


def _seconds(options: Any, players: int) -> float:
    """Each phase waits for its slowest player, and a larger table has more to read and to reveal."""
    laps, subjects = laps_and_subjects(options.rounds, players)
    truths, fakes, picks = 30 + 1.5 * players, 22 + 1.5 * players, 7 + 1.2 * players
    return laps * (truths + subjects * (fakes + picks)) + _on_tv(options, players)


def _on_tv(options: Any, players: int) -> float:
    laps, subjects = laps_and_subjects(options.rounds, players)
    return laps * subjects * (13 + 2.6 * players)


BILLING = Billing(
    About(
        title=ConArtist.title,
        card=ConArtist.card,
        how_to=(
            Step(t("Tell the truth about yourself"), ("con.slip",), ("con.truth",)),
            Step(t("Your friends write fakes"), ("con.slip", "con.slip"), ("con.fake", "con.fake")),
            Step(
                tn("Find the truth for {count} point", "Find the truth for {count} points", FINDING),
                ("con.slip", "con.slip"),
                ("con.fake", "con.truth"),
            ),
            Step(t("Each friend you fool pays {fooling}", fooling=FOOLING), ("con.disguise",), ("coin-pile",)),
        ),
        closing=t("Anyone who has not answered misses this question."),
        order=8,
        rated=False,
    ),
    PartyPlan(
        options=lambda players: {"rounds": min(players, 6)},
        keys=("rounds",),
        length="rounds",
        lengths=_lengths,
        seconds=_seconds,
        on_tv=_on_tv,
    ),
    {
        # Translators: An award for the best liar.
        "fooled": Award(t("Silver Tongue"), tn("{count} fooled friend", "{count} fooled friends", 1), "con.disguise"),
        "found": Award(t("Mind Reader"), tn("{count} true answer", "{count} true answers", 1), "con.truth"),
        "favourite": Award(
            t("Crowd Pleaser"), tn("{count} favourite fake", "{count} favourite fakes", 1), "emote.laugh"
        ),
    },
)
