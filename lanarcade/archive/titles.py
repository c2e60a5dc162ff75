"""Events' titles that were stored as plain English, as they were before there were languages."""

from functools import cache

from ..engine.phrase import Phrase
from ..engine.words import t
from ..games.built_in import GAMES
from ..lessons.shelf import ready_plans


def known_title(stored: str) -> str:
    """As a phrase, if the arcade itself gives an event that title."""
    return stored if isinstance(stored, Phrase) else _titles().get(stored, stored)


@cache
def _titles() -> dict[str, str]:
    games, lessons = (game.about.title for game in GAMES.values()), (plan.title for plan in ready_plans().values())
    return {title: title for title in (t("Games night"), t("Party"), t("Class event"), *games, *lessons)}
