"""An event's machine with no server around it."""

from functools import partial
from random import Random

from benchmarks.nights import evening
from lanarcade.engine import phrase_json
from lanarcade.engine.outcome import Outcome
from lanarcade.events import inputs
from lanarcade.events.facts import Began, Fact
from lanarcade.events.kinds import KINDS
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.requests import Steer
from lanarcade.quiz.packs import built_in

Guest = partial(evening.Guest, named_by_host=True, dropped_at=0)


class Machine:
    def __init__(self, request, size, seed=0, plans=None):
        kind = KINDS[request.kind].machine
        title, terms, _ = kind.prepare(request, inputs.Stock(GAMES, built_in(), plans or {}, {}), Random(seed))
        self.event = kind(Began("e", request.kind, title, 0, seed, phrase_json.to_builtins(terms)))
        self.players = [f"p{number}" for number in range(size)]
        self.room = inputs.Room(0, 0, GAMES, {player: Guest(player) for player in self.players})
        self.answers = []
        self.hear(inputs.Opened())

    @property
    def stored(self):
        return [phrase_json.encode(one) for one in self.answers if isinstance(one, Fact)]

    def hear(self, given):
        self.answers += self.event.hear(given, self.room)

    def seat(self):
        """Begins the next stage, and returns its tables."""
        while not self.event.ledger.running:
            self.hear(inputs.Asked(Steer("skip")))
            self.hear(inputs.TimeUp())
        return self.event.ledger.running

    def stages(self):
        """Each one's tables, whose matches are all drawn."""
        while not self.event.ledger.over:
            yield (tables := self.seat())
            for fixture in tables:
                self.hear(inputs.MatchEnded(fixture.table, Outcome((0,) * len(fixture.players), (), ())))
            self.hear(inputs.TimeUp())
