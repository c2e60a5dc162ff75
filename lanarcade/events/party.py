"""A party: a playlist of games, with one running score."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from ..engine.game import AnyGame, party_options
from ..engine.model import View
from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.show import Award
from .format import Format, Honour, Seating

LAST_PLACE, FIRST_PLACE = 2, 10
MOST_AWARDS, MOST_SHARERS = 6, 3
USUAL_PLAYLIST = ("trivia", "turf", "heist", "turf", "vault")
USUAL_OPTIONS: dict[str, dict[str, Value]] = {"trivia": {"questions": 10}}


class Party(Format):
    unit = "point"
    featured = True

    def __init__(
        self, rng: Random, playlist: Sequence[type[AnyGame]], options: Mapping[str, Mapping[str, Value]]
    ) -> None:
        super().__init__(rng)
        self.title = "Party" if len(playlist) > 1 else playlist[0].about.title
        self._playlist = tuple(playlist)
        self._options = options
        self.show = len(playlist) > 1
        self._teams: dict[str, int] = {}  # By player, in the last game that had them.
        self._feats: defaultdict[Award, Counter[str]] = defaultdict(Counter)
        self._stage = 0

    def games(self, players: int) -> tuple[str, ...]:
        return tuple(game.name for game in self._playlist)

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        game, self._stage = self._playlist[stage], stage
        # Teams are dealt from alternate seats, so seating old team-mates together splits them up.
        order = sorted(self.rng.sample(players, len(players)), key=lambda player: self._teams.get(player, 0))
        tables = -(-len(order) // game.seating.most)
        groups = [order[index::tables] for index in range(tables)]
        # Where one match is the whole party, such as a quiz for a class, points would only blur its ranking.
        self.by_move = len(self._playlist) == tables == 1 and (len(players) > 2 or game.seating.late_in_events)
        wishes = {**(game.party.in_a_show if self.show else {}), **self._options.get(game.name, {})}
        groups = [group + [""] * (game.seating.least - len(group)) for group in groups]
        return [Seating(game.name, {**party_options(game, len(group)), **wishes}, group) for group in groups]

    def points(self, outcome: Outcome) -> list[int]:
        """By the share of the table that a player beat, so that small tables and large ones pay alike."""
        if self.by_move or self._playlist[self._stage].party.finale:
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

    def review(self, seating: Seating, view: View, outcome: Outcome) -> None:
        self._teams |= zip(seating.players, outcome.teams, strict=False)
        for award, counts in view.feats().items():
            self._feats[award].update({one: count for one, count in zip(seating.players, counts, strict=False) if one})

    def how_to_steps(self, stage: int) -> int:
        game = self._playlist[stage]
        return len(game.about.how_to) if self.show and game not in self._playlist[:stage] else 0

    def honours(self) -> list[Honour]:
        """An award that half the room would share says nothing."""
        honours = []
        for award, counts in self._feats.items() if self.show else ():
            best = max(counts.values(), default=0)
            winners = [player for player, count in counts.items() if count == best]
            if best and len(winners) <= max(min(MOST_SHARERS, len(counts) // 2), 1):
                honours.append(Honour(award, winners, best))
        return honours[-MOST_AWARDS:]
