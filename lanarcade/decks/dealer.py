"""Gives each match its questions or its cards."""

from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random
from typing import cast

from msgspec.structs import replace

from ..engine.dealing import Card, freshest, in_any_order
from ..engine.game import AnyGame, Entrant, Setup
from ..engine.options import Options
from .history import History
from .lists import Deck, OwnList, built_in, own_lists
from .translations import translated

ALIKE = 11


class Dealer:
    def __init__(self, folder: Path, history: History) -> None:
        """`folder` holds the host's own lists."""
        self.folder, self.history = folder, history
        self.lists: Sequence[OwnList] = ()
        self.read_lists()

    def read_lists(self) -> None:
        """For any thread."""
        self.lists = own_lists(self.folder)

    def deal(self, game: type[AnyGame], options: Options, setup: Setup, shown_in: Collection[str] = ()) -> Setup:
        """Cuts the setup's library down to what the match will ask, and adds its cards.

        The questions are also `shown_in` the languages of the room's big screens. Every built-in one has English.
        """
        readers = (*setup.entrants, *(Entrant(language=tag) for tag in shown_in if tag.partition("-")[0] != "en"))
        drawn = game.draw_from(replace(setup, entrants=readers), options, self.history.dealt)
        wanted = game.cards_wanted(options, len(setup.entrants))
        tags, rng = None if game.english_only else setup.languages, Random(f"{setup.seed}:cards")
        cards = self._cards(cast(Deck, game.deck), wanted, rng, tags) if wanted else ()
        setup = replace(drawn, entrants=setup.entrants, cards=cards)
        self.history.note(setup.texts)
        return setup

    def take_back(self, match: AnyGame) -> None:
        """Once it is over."""
        self.history.forget(match.never_shown())

    def _cards(self, deck: Deck, count: int, rng: Random, tags: frozenset[str] | None) -> tuple[Card, ...]:
        """The host's own come before the others that have waited as long."""
        own = {card.text.casefold(): card for one in self.lists if one.deck == deck for card in one.cards}
        others = _readable(deck, tags, own, max(count, ALIKE + 1))
        pool = in_any_order(list(own.values()), rng) + in_any_order(others, rng)
        return tuple(
            replace(card, alike=_alike(card, pool, rng)) if deck == "words" else card
            for card in freshest(pool, count, self.history.dealt)
        )


def _readable(deck: Deck, tags: frozenset[str] | None, taken: Collection[str], least: int) -> list[Card]:
    """Those that can be read in all these languages. If they are too few, so are those that the most can read."""
    if tags is None:
        return [card for card in built_in(deck) if card.text.casefold() not in taken]
    suited = (one for one in translated()[deck] if "en" in one.tags or one.tags == tags)
    ranked = [(len(tags - one.tags), one.card) for one in suited if one.spellings.isdisjoint(taken)]
    most_left_out = max(sorted(left_out for left_out, _ in ranked)[:least], default=0)
    return [card for left_out, card in ranked if left_out <= most_left_out]


def _alike(card: Card, pool: Sequence[Card], rng: Random) -> tuple[str, ...]:
    """A small category is filled up from the others."""
    others = (one for one in in_any_order(pool, rng) if one is not card)
    return tuple(one.text for one in sorted(others, key=lambda one: one.category != card.category)[:ALIKE])
