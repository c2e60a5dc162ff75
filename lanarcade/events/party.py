"""A party: a playlist of games, with one running score."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from ..engine.game import AnyGame
from ..engine.options import Value
from ..engine.outcome import Outcome
from .format import Format, Seating

LAST_PLACE, FIRST_PLACE = 2, 10


class Party(Format):
    unit = "point"
    featured = True

    def __init__(
        self, rng: Random, playlist: Sequence[type[AnyGame]], options: Mapping[str, Mapping[str, Value]]
    ) -> None:
        super().__init__(rng)
        self.title = "Party" if len(playlist) > 1 else playlist[0].title
        self._playlist = tuple(playlist)
        self._options = options

    def games(self, players: int) -> tuple[str, ...]:
        return tuple(game.name for game in self._playlist)

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        game = self._playlist[stage]
        order = self.rng.sample(players, len(players))
        tables = -(-len(order) // game.most_seats)
        groups = [order[index::tables] for index in range(tables)]
        # Where one match is the whole party, such as a quiz for a class, points would only blur its ranking.
        self.by_move = len(self._playlist) == tables == 1 and (len(players) > 2 or game.takes_latecomers)
        wishes = self._options.get(game.name, {})
        groups = [group + [""] * (game.least_seats - len(group)) for group in groups]
        return [Seating(game.name, {**game.party_options(len(group)), **wishes}, group) for group in groups]

    def points(self, outcome: Outcome) -> list[int]:
        """By the share of the table that a player beat, so that small tables and large ones pay alike."""
        if self.by_move:
            return list(outcome.scores)  # Leaving a quiz costs nobody else anything, so what was earned is kept.
        places = outcome.places()
        sharing = Counter(places)
        beaten = [
            sum(n for other, n in sharing.items() if other > place) + (sharing[place] - 1) / 2 for place in places
        ]
        return [
            0
            if seat in outcome.forfeits
            else round(LAST_PLACE + (FIRST_PLACE - LAST_PLACE) * count / (len(places) - 1))
            for seat, count in enumerate(beaten)
        ]
