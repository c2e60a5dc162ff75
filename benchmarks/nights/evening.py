"""A room of people and a party, with this in place of the server between them."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, cast

from lanarcade.decks.dealer import Dealer
from lanarcade.decks.history import History
from lanarcade.engine import phrase_json
from lanarcade.engine.bots import Bot
from lanarcade.engine.game import AnyGame, Entrant, Setup, make_options
from lanarcade.engine.inputs import Input, replayed
from lanarcade.engine.options import Options
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.registry import find_bot
from lanarcade.events import inputs, orders
from lanarcade.events.facts import Began, Fact
from lanarcade.events.kinds import rebuilt
from lanarcade.events.party.event import Party
from lanarcade.events.standings import totals
from lanarcade.games.built_in import GAMES
from lanarcade.protocol import person
from lanarcade.protocol.requests import BeginParty, Pick, Request, Steer, Vote
from lanarcade.quiz.packs import built_in

from .people import PICKING, TEMPOS, Person
from .table import Table


@dataclass
class Guest:
    id: str
    name: str = "Guest"
    avatar: str = "cat"
    device: str = ""
    host: bool = False
    sits_out: bool = False
    program: bool = False
    classic: bool = False
    lean: bool = False
    named_by_host: bool = False
    dropped_at: float = -math.inf
    away: bool = False
    in_match: bool = False
    nickname: str = ""


def new_dealer() -> Dealer:
    return Dealer(Path(__file__).with_name("no-lists"), History())


class Evening:
    def __init__(self, request: BeginParty, players: int, seed: int, dealer: Dealer | None = None) -> None:
        self.rng = Random(seed)
        self.tempo = self.rng.uniform(*TEMPOS)
        self.played = 0.0  # Seconds, on a clock that a pause stops.
        self.guests: dict[str, Guest] = {}
        self.people: dict[str, Person] = {}
        self.tables: dict[int, Table] = {}
        self.stored: list[bytes] = []
        self.shown: list[str] = []  # Every question, word and prompt.
        self.notices: list[orders.Notify] = []
        self.bot_for: Callable[[str, type[AnyGame]], Bot[Any]] = lambda player, game: self.people[player].at(game)
        self._dealer, self._paused_for = dealer or new_dealer(), 0.0
        self._setups: dict[int, tuple[Options, Setup, float]] = {}
        self._asks: list[tuple[float, str, Request]] = []
        self._beat: object = None
        title, terms, _ = Party.prepare(request, inputs.Stock(GAMES, built_in(), {}, {}), self.rng)
        self.party = Party(Began("night", "party", title, 0, self.rng.getrandbits(64), phrase_json.to_builtins(terms)))
        for _ in range(players):
            self._add_guest()
        self.hear(inputs.Opened())

    @property
    def room(self) -> inputs.Room:
        return inputs.Room(self.played + self._paused_for, 1, GAMES, self.guests, tables=self.tables)

    def steps(self) -> Iterator[None]:
        """Yields after each thing that happens, until the winner has been shown."""
        while not self.party.ledger.over or self.party.unrevealed:
            table = min(self.tables.values(), key=lambda one: one.due, default=None)
            timer, asked = self.party.deadline - self._paused_for, self._asks[0][0] if self._asks else math.inf
            due = min(table.due if table else math.inf, timer, asked)
            assert due < self.played + 600, "The night has stuck."
            self.played = max(self.played, due)
            if table and due == table.due:
                table.step(self.played)
            elif due == asked:
                _, player, request = self._asks.pop(0)
                with suppress(Refusal):
                    self.hear(inputs.Asked(request, player))
            else:
                self.played += 1e-6
                self.hear(inputs.TimeUp())
            self.follow_tables()
            yield

    def play(self) -> "Evening":
        for _ in self.steps():
            pass
        return self

    def hear(self, given: inputs.Input) -> None:
        answers = self.party.hear(given, self.room)
        self.stored += [phrase_json.encode(one) for one in answers if isinstance(one, Fact)]
        for order in answers:
            match order:
                case orders.Open(number):
                    self._open(number)
                case orders.Close(number):
                    self.tables.pop(number, None)
                case orders.Give(number, kind, detail) if not self.tables[number].game.outcome:
                    self.tables[number].give(Input(kind, self.played, detail=detail))
                case orders.Tell(kind):
                    for table in (one for one in self.tables.values() if not one.game.outcome):
                        table.give(Input(kind, self.played))
                case orders.Notify():
                    self.notices.append(order)
        self._follow_show()

    # What may befall it.

    def arrive(self, program: bool = False) -> None:
        """They wait for the next match."""
        self.hear(inputs.Arrived(self._add_guest(program)))

    def leave(self, player: str) -> None:
        for number, table in self.tables.items():
            seats = self.party.ledger.fixtures[number].players[: len(table.people)]
            if player in seats and not table.game.outcome:
                table.give(Input("leave", self.played, seats.index(player)))
        self.guests[player].sits_out, self.guests[player].in_match = True, False
        self.hear(inputs.RoomChanged())
        self.follow_tables()

    def pause(self, seconds: float) -> None:
        self.hear(inputs.Asked(Steer("pause")))
        self._resume_after(seconds)

    def crash(self, seconds: float) -> None:
        """Only the facts and the matches' inputs are left."""
        self.party, self._beat = cast(Party, rebuilt(self.stored)), None
        self.hear(inputs.Opened(again=True))
        self._resume_after(seconds)

    def _resume_after(self, seconds: float) -> None:
        self._paused_for += seconds
        self.hear(inputs.Asked(Steer("resume")))
        self.follow_tables()

    # The server's part.

    def _add_guest(self, program: bool = False) -> str:
        number = len(self.guests)
        key, avatar = f"p{number}", person.AVATARS[number % len(person.AVATARS)]
        self.guests[key] = Guest(key, f"Lucky {avatar.title()} {number}", avatar, program=program)
        self.people[key] = Person(self.tempo, self.rng)
        return key

    def _open(self, number: int) -> None:
        fixture, points = self.party.ledger.fixtures[number], totals(self.party)
        seating, rules = fixture.seating, GAMES[fixture.seating.game]
        if number not in self._setups:
            options = make_options(rules, seating.options, built_in())
            entrants = tuple(Entrant(points=points[one]) for one in seating.players)
            setup = Setup(
                entrants, fixture.seed, 1, built_in(), True, last_round=seating.last_round, terms=seating.terms
            )
            self._setups[number] = options, self._dealer.deal(rules, options, setup), self.played
        bots = [
            self.bot_for(one, rules) if one else find_bot(rules.name, rules.bots, seating.bot).make(self.rng, 1)
            for one in seating.players
        ]
        earlier = self.tables[number].inputs if number in self.tables else []
        people = [person.Person(one, one, "cat") for one in seating.players]
        table = self.tables[number] = Table(number, rules(*self._setups[number]), bots, people)
        table.inputs = list(replayed(table.game, earlier))
        table.look(self.played)
        for player in filter(None, seating.players):
            self.guests[player].in_match = not self.guests[player].sits_out

    def follow_tables(self) -> None:
        for fixture in self.party.ledger.running:
            table = self.tables[fixture.table]
            if report := table.report():
                self.hear(inputs.Reported(table.id, report))
            if (game := table.game).outcome:
                for player in filter(None, fixture.players):
                    self.guests[player].in_match = False
                setup, unseen = self._setups[table.id][1], set(game.never_shown())
                self.shown += [text for text in setup.texts if text not in unseen]
                self._dealer.take_back(game)
                self.hear(inputs.MatchEnded(table.id, game.outcome, game.view(None)))

    def _follow_show(self) -> None:
        """Whoever is last picks, and everyone reads the how-to and presses GOT IT."""
        party, offer = self.party, self.party.open_offer
        if self._beat == (beat := (party.ledger.stage, party.beat, offer)):
            return
        self._beat, self._asks = beat, []
        if offer and party.beat == "picking":
            seconds = self.people[offer.picker].takes(PICKING)
            self._asks = [(self.played + seconds, offer.picker, Pick(self.rng.choice(offer.games)))]
        elif party.beat == "how-to":
            words = " ".join(step.caption for step in party.steps())
            asks = [(self.played + one.takes(2, words), key, Vote("skip")) for key, one in self.people.items()]
            self._asks = sorted(asks, key=lambda ask: ask[0])
