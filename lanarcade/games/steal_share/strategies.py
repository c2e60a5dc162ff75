"""The built-in strategies."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from ...engine.words import t, tc
from .scoring import SHARE, STEAL, Choice, Payoffs


class History(Struct, frozen=True):
    """The rounds so far, oldest first."""

    mine: Sequence[Choice]
    theirs: Sequence[Choice]
    payoffs: Payoffs = Payoffs()


Strategy = Callable[[History, Random], Choice]


def tit_for_tat(history: History, rng: Random) -> Choice:
    return history.theirs[-1] if history.theirs else SHARE


def random(history: History, rng: Random) -> Choice:
    return SHARE if rng.random() < 0.5 else STEAL


def systematic(history: History, rng: Random) -> Choice:
    return STEAL if len(history.mine) % 2 else SHARE


def friedman(history: History, rng: Random) -> Choice:
    mine, theirs = history.mine, history.theirs
    # Where peace has probably held, counting the shares is much quicker than looking for a steal.
    if len(mine) > 1 and mine[-1] == mine[-2] == SHARE:
        return SHARE if theirs.count(SHARE) == len(theirs) else STEAL
    return STEAL if STEAL in theirs else SHARE


def joss(history: History, rng: Random) -> Choice:
    theirs = history.theirs
    return STEAL if (theirs and theirs[-1] == STEAL) or rng.random() < 0.1 else SHARE


def graaskamp(history: History, rng: Random) -> Choice:
    return tit_for_tat(history, rng) if len(history.mine) < 50 else STEAL


def tit_for_two_tats(history: History, rng: Random) -> Choice:
    theirs = history.theirs
    return STEAL if len(theirs) > 1 and theirs[-1] == STEAL and theirs[-2] == STEAL else SHARE


def tester(history: History, rng: Random) -> Choice:
    theirs = history.theirs
    played = len(theirs)
    if played and theirs[-1] == STEAL:
        return STEAL if theirs.index(STEAL) < played - 1 else SHARE
    if STEAL in theirs:
        return SHARE
    return STEAL if played == 0 or (played > 2 and played % 2) else SHARE


def rakshitha(history: History, rng: Random) -> Choice:
    if len(history.mine) < 10:
        return random(history, rng)
    mine, theirs = history.mine, history.theirs
    both_share, both_steal, thief, victim = history.payoffs
    shares = sharing = stealing = 0
    for past in range(len(mine) - 10, len(mine)):
        if mine[past] == SHARE:
            shares += 1
            sharing += both_share if theirs[past] == SHARE else victim
        else:
            stealing += thief if theirs[past] == SHARE else both_steal
    return SHARE if sharing / (shares or 1) > stealing / (10 - shares or 1) else STEAL


def pavlov(history: History, rng: Random) -> Choice:
    return SHARE if not history.mine or history.mine[-1] == history.theirs[-1] else STEAL


def always_share(history: History, rng: Random) -> Choice:
    return SHARE


def always_steal(history: History, rng: Random) -> Choice:
    return STEAL


STRATEGIES: dict[str, Strategy] = {
    strategy.__name__.replace("_", "-"): strategy
    for strategy in (
        tit_for_tat,
        random,
        systematic,
        friedman,
        joss,
        graaskamp,
        tit_for_two_tats,
        tester,
        rakshitha,
        pavlov,
        always_share,
        always_steal,
    )
}
_WORDS = {
    "tit-for-tat": (tc("strategy", "Tit for Tat"), t("Shares first, then copies your last move.")),
    "random": (tc("strategy", "Random"), t("Tosses a coin every round.")),
    "systematic": (tc("strategy", "Systematic"), t("Shares, steals, shares, steals, whatever you do.")),
    # Translators: A strategy that is named after a person.
    "friedman": (tc("strategy", "Friedman"), t("Shares until you steal once, then never forgives.")),
    # Translators: A strategy that is named after a person.
    "joss": (tc("strategy", "Joss"), t("Copies you, but sneaks in a steal one time in ten.")),
    # Translators: A strategy that is named after a person.
    "graaskamp": (tc("strategy", "Graaskamp"), t("Copies you for fifty rounds, then always steals.")),
    "tit-for-two-tats": (tc("strategy", "Tit for Two Tats"), t("Steals only after you steal twice in a row.")),
    "tester": (tc("strategy", "Tester"), t("Steals to test you. Hit back and it behaves; don't, and it goes on.")),
    # Translators: A strategy that is named after a person.
    "rakshitha": (tc("strategy", "Rakshitha"), t("Experiments for ten rounds, then plays what has paid best lately.")),
    # Translators: A strategy that is named after a person.
    "pavlov": (tc("strategy", "Pavlov"), t("Shares after a round in which you both chose alike, or else steals.")),
    "always-share": (tc("strategy", "Always Share"), t("Shares, come what may.")),
    "always-steal": (tc("strategy", "Always Steal"), t("Steals, come what may.")),
}


def title_of(name: str) -> str:
    return _WORDS[name][0] if name in _WORDS else name.replace("-", " ").title()


def about_of(name: str) -> str:
    return _WORDS[name][1]
