"""A party's machine: its tables and points, its how-tos and votes, and the reveal of its podium."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec import Struct

from ...engine.game import AnyGame, make_options, party_options
from ...engine.options import Value
from ...engine.outcome import Outcome
from ...engine.refusal import Refusal
from ...engine.registry import find_game
from ...protocol.messages import EventInfo
from ...protocol.requests import BeginParty, Request, Vote
from .. import orders
from ..event import Event, Prepared
from ..facts import Ended, Fact, Reached, Seating
from ..inputs import Guest, Room, Stock
from ..ledger import Fixture
from ..standings import totals

LAST_PLACE, FIRST_PLACE = 2, 10
USUAL_PLAYLIST = ("trivia", "turf", "heist", "turf", "vault")
USUAL_OPTIONS: dict[str, dict[str, Value]] = {"trivia": {"questions": 10}}
STANDINGS_SECONDS = 6  # Before a how-to.
HOW_TO_STEP_SECONDS, SKIPPED_SECONDS, PODIUM_STEP_SECONDS = 4.5, 2, 3


class PartyTerms(Struct, frozen=True):
    playlist: tuple[str, ...]
    options: dict[str, dict[str, Value]] = {}  # By game.


class Voted(Fact, frozen=True, tag="voted"):
    player: str


class Party(Event[PartyTerms]):
    kind = "party"
    terms_type, request_type = PartyTerms, BeginParty
    own_facts = (Voted,)

    @classmethod
    def offer(cls, stock: Stock) -> EventInfo:
        options = {  # What the host has set for the whole server comes first.
            name: {key: stock.defaults.get(name, {}).get(key, value) for key, value in usual.items()}
            for name, usual in USUAL_OPTIONS.items()
        }
        return EventInfo(cls.kind, (), {}, USUAL_PLAYLIST, options)

    @classmethod
    def prepare(cls, request: BeginParty, stock: Stock, rng: Random) -> Prepared:
        for name in (*request.playlist, *request.options):
            game = find_game(stock.games, name)
            if game.about.offered == "alone":
                raise Refusal("bad_option", f"{game.about.title} is for one player, so it cannot be in a party.")
            wishes = party_options(game, game.seating.most) | request.options.get(name, {})
            if game.seating.seats(make_options(game, wishes, stock.packs)) < game.seating.most:
                raise Refusal("bad_option", "An event sizes its own tables.")
        title = "Party" if request.playlist[1:] else stock.games[request.playlist[0]].about.title
        packs = [options.get(stock.games[name].pack_option, "") for name, options in request.options.items()]
        return Prepared(title, PartyTerms(request.playlist, request.options), packs)

    def _set_up(self) -> None:
        self.is_show = len(self.terms.playlist) > 1  # It has how-tos, votes and awards.
        self.voters: set[str] = set()
        self.explaining = False  # The countdown has got to the next game's how-to.
        self.unrevealed = 0  # The top places that screens have yet to show.
        self._teams: dict[str, int] = {}  # By player, in the last game that had them.

    def games(self) -> tuple[str, ...]:
        return self.terms.playlist

    def seat(self, players: Sequence[str]) -> list[Seating]:
        game = self._game
        # Teams are dealt from alternate seats, so seating old team-mates together splits them up.
        order = sorted(self._rng.sample(players, len(players)), key=lambda player: self._teams.get(player, 0))
        tables = -(-len(order) // game.seating.most)
        groups = [tuple(order[index::tables]) for index in range(tables)]
        groups = [group + ("",) * (game.seating.least - len(group)) for group in groups]
        # Where one match is the whole party, such as a quiz for a class, points would only blur its ranking.
        by_move = not self.is_show and tables == 1 and (len(players) > 2 or game.seating.late_in_events)
        wishes = {**(game.party.in_a_show if self.is_show else {}), **self.terms.options.get(game.name, {})}
        return [Seating(game.name, party_options(game, len(group)) | wishes, group, by_move) for group in groups]

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        if fixture.seating.by_move or self._game.party.finale:
            return outcome.scores  # Leaving a quiz costs nobody else anything, so what was earned is kept.
        return points_by_place(outcome)

    def electorate(self, room: Room) -> set[str]:
        return {guest.id for guest in self.entrants.present(room) if not guest.program}

    def votes_needed(self, room: Room) -> int:
        """Everyone, to skip a countdown, since someone may still be reading. A majority, to play again."""
        if not self.is_show or self.ledger.phase not in ("countdown", "over"):
            return 0
        voters = len(self.electorate(room))
        return voters // 2 + 1 if self.ledger.over else voters

    @property
    def _game(self) -> type[AnyGame]:
        return self.room.games[self.terms.playlist[self.ledger.stage]]

    def _learn(self, fact: Fact) -> None:
        match fact:
            case Voted(player):
                self.voters.add(player)
            case Reached():
                self.voters, self.explaining = set(), False
            case Ended(table, Outcome() as outcome):
                self._teams |= zip(self.ledger.fixtures[table].players, outcome.teams, strict=False)

    def _answer(self, request: Request, guest: Guest | None) -> None:
        if not (isinstance(request, Vote) and guest):
            return super()._answer(request, guest)
        ledger = self.ledger
        if not self.is_show or ledger.phase != {"skip": "countdown", "play_again": "over"}[request.to]:
            raise Refusal("stale", "There is nothing like that to vote on now.")
        if not (ledger.entry(guest.id) or (guest.host and ledger.over)):
            raise Refusal("not_playing", "Only those who take part have a vote.")
        if guest.id not in self.voters:
            self._note(Voted(guest.id))
        carried = len(self.voters & self.electorate(self.room)) >= self.votes_needed(self.room) > 0
        if ledger.over and (carried or guest.host):
            self._order(orders.BeginAgain(guest.host))
        elif carried and self.seconds_left(self.room.now) > SKIPPED_SECONDS * self.room.pace:
            self._after("countdown", SKIPPED_SECONDS, self._begin_stage)
        return None

    def _start_countdown(self, at_least: float = 0) -> None:
        """The standings come first, and then the how-to of a game that is new."""
        stage, playlist = self.ledger.stage, self.terms.playlist
        how_to = (
            HOW_TO_STEP_SECONDS
            * len(self._game.about.how_to)
            * (self.is_show and playlist[stage] not in playlist[:stage])
        )
        standings = STANDINGS_SECONDS if how_to and stage and not self.explaining else 0
        self.explaining = bool(how_to) and not standings
        if standings:
            self._after("how-to", standings, partial(setattr, self, "explaining", True))
        super()._start_countdown(standings + how_to)

    def _result_seconds(self, fixture: Fixture) -> float:
        """The podium is a finale's result."""
        return 0 if self.is_show and self._game.party.finale else super()._result_seconds(fixture)

    def _end(self) -> None:
        super()._end()
        if self.is_show:
            self._reveal_podium(4)

    def _reveal_podium(self, shown: int) -> None:
        """From the bottom up. A place that a tie has left empty takes no time."""
        points = totals(self)
        best = sorted((points[entry.who.player] for entry in self.ledger.entrants()), reverse=True)[:3]
        self.unrevealed = max((place for one in best if (place := best.index(one) + 1) < shown), default=0)
        if self.unrevealed:
            self._after("podium", PODIUM_STEP_SECONDS, partial(self._reveal_podium, self.unrevealed))


def points_by_place(outcome: Outcome) -> list[int]:
    """By the share of the table that a player beat, so that small tables and large ones pay alike."""
    places = outcome.places()
    sharing = Counter(places)
    beaten = [sum(n for other, n in sharing.items() if other > place) + (sharing[place] - 1) / 2 for place in places]
    return [
        0 if seat in outcome.forfeits else round(LAST_PLACE + (FIRST_PLACE - LAST_PLACE) * count / (len(places) - 1))
        for seat, count in enumerate(beaten)
    ]
