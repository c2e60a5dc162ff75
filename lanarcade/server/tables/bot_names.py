"""Keeping the names of a table's bots apart from everyone else's, in each language that is read there."""

from collections.abc import Iterable, Sequence
from itertools import count

from ...engine.phrase import ENGLISH
from ...engine.text import LONGEST_NAME
from ...engine.words import joined
from ..people.lookalikes import likenesses
from ..people.player import Player


def number_bots(players: Sequence[Player], watchers: Iterable[Player] = ()) -> None:
    """A bot gives way to any person, and to the bots before it. Every other bot keeps its name."""
    bots = [(one, one.bot.title) for one in players if one.bot]
    if not bots:
        return
    languages = {ENGLISH, *(one.language for one in (*players, *watchers))}
    taken = {form for one in players if not one.bot for form in likenesses(one.name)}

    def take(name: str) -> bool:
        forms = {form for language in languages for form in likenesses(language.say(name))}
        if free := taken.isdisjoint(forms):
            taken.update(forms)
        return free

    for bot, title in [(bot, title) for bot, title in bots if not take(bot.name)]:
        bot.name = next(filter(take, (_numbered(title, number) for number in count(2))))


def _numbered(title: str, number: int) -> str:
    """If it fits, it stays a phrase, which is said in each viewer's language."""
    room = LONGEST_NAME - len(suffix := f" {number}")
    return joined("", [title, suffix]) if len(title) <= room else title[:room].rstrip() + suffix
