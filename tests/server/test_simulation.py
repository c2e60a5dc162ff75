"""A seeded crowd does random things to the real lobby and game threads. Only the sockets are left out.

The seed fixes the crowd's dice. How the threads interleave, and the games' own dice, differ from run to run.
"""

import logging
import re
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from lanarcade.games.catalogue import GAMES
from lanarcade.games.deny_conquer.model import FREE, Claim, Claimed, DenyConquerView, Lock, Paint
from lanarcade.games.rps.model import HANDS, RpsView, Throw
from lanarcade.games.rules import Refusal
from lanarcade.games.steal_share.model import Choose, StealShareView, UseAlgorithm
from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.games.three.model import Add, right_addition
from lanarcade.games.trivia.model import Answer, TriviaView
from lanarcade.protocol import requests
from lanarcade.protocol.codec import decode_message, encode
from lanarcade.protocol.messages import Update, Welcome
from lanarcade.remote.mirror import Mirror
from tests.support import PATIENCE, eventually

GUESTS = 24
STEPS = 6000
CHOICES = ("STEAL", "SHARE")
SCRIBBLE = tuple((x, y) for y in range(0, 20, 2) for x in (0, 19))
# No timer runs out during the test, so none can rescue a match that is stuck.
OPTIONS = {
    "steal-share": {"rounds": (1, 3, 5), "algorithms": (True, False), "move_time": (3600,)},
    "deny-conquer": {"size": (4,), "seats": (2, 3, 6)},
    "trivia": {"seats": (2, 3), "questions": (1, 3), "scoring": ("first", "speed"), "move_time": (3600,)},
    "rps": {"best_of": (1, 3), "wins": (1, 2), "queue": (0, 3), "speed": (True, False), "move_time": (3600,)},
    "three": {"move_time": (3600,)},
}


class Wire:
    """A connection that delivers at once, through the real codec."""

    address = "127.0.0.1"
    classic = False

    def __init__(self, guest):
        self.guest = guest
        self.mirror = Mirror()
        self.ended = False
        self._lock = threading.Lock()

    def send(self, message):
        with self._lock:
            if not self.ended:
                line = encode(message)
                self.mirror.apply(message := decode_message(line), 0)
                self.guest.party.overhear(self.guest, line, message)

    def close(self, why=None):
        self.ended = True
        self.guest.party.lobby.disconnected(self)


class Guest:
    def __init__(self, party):
        self.party = party
        self.welcome = Welcome(1, "", "", "Ann", "", 0, ())
        self.moves = set()  # Each with its match.
        self.connect()

    def connect(self):
        self.wire = Wire(self)
        hello = requests.Hello(1, "Ann", player=self.welcome.player, secret=self.welcome.secret)
        self.player = self.party.lobby.admit(self.wire, hello)
        self.welcome = self.wire.mirror.welcome

    def ask(self, request):
        with suppress(Refusal):
            playing = isinstance(request, requests.Play)
            (self.player.play(request) if playing else self.party.lobby.request(self.player, request)).result(PATIENCE)
            self.party.tally[type(request).__name__] += 1

    def move(self, rng):
        if match := self.wire.mirror.match:
            for move in moves_for(match.view, match.seat, rng):
                self.moves.add((match.info.match, move))
                self.ask(requests.Play(move, match.info.match))

    def may_see(self, update):
        """Whether all that is private in the view is this guest's own doing."""
        view, own = update.view, None
        if isinstance(view, StealShareView) and view.algorithm:
            own = UseAlgorithm(view.algorithm)
        elif isinstance(view, StealShareView) and view.choice:
            own = Choose(view.round, view.choice)
        elif isinstance(view, RpsView) and view.hand:
            own = Throw(view.bout, view.hand)
        elif isinstance(view, TriviaView) and view.choice is not None:
            own = Answer(view.question.number, view.choice)
        return own is None or (update.seat is not None and (update.match, own) in self.moves)


def moves_for(view, seat, rng):
    if isinstance(view, StealShareView):
        automate = view.may_automate and rng.random() < 0.2
        return [UseAlgorithm(rng.choice(list(STRATEGIES))) if automate else Choose(view.round, rng.choice(CHOICES))]
    if isinstance(view, DenyConquerView):
        held = view.held_by(seat)
        # The first free cell is the one that everybody fights over.
        cell = held.cell if held else rng.choice([*view.free_cells()[:1] * 3, rng.randrange(view.size**2)])
        return [Lock(cell), Paint(cell, SCRIBBLE[: rng.choice((3, 20, 20))]), Claim(cell)][: rng.choice((1, 2, 3, 3))]
    if isinstance(view, RpsView):
        return [Throw(view.bout, rng.choice(HANDS))]
    if isinstance(view, TriviaView):
        return [Answer(view.question.number, rng.randrange(2))]
    return [Add(view.turn, right_addition(view.number) if rng.random() < 0.9 else 1)]


class Party:
    def __init__(self, server, seed):
        self.lobby = server._lobby
        self.rng = Random(seed)
        self.tally = Counter()
        self.faults = []  # An assertion on one of the server's threads would only be logged.
        self.finished = {}
        self._secrets = {server.config.host_secret.encode()}
        self._owners = {}
        self.guests = [Guest(self) for _ in range(GUESTS)]

    def overhear(self, guest, line, message):
        if isinstance(message, Welcome):
            self._secrets.add(message.secret.encode())
            line = line.replace(message.secret.encode(), b"")
        if not self._secrets.isdisjoint(re.findall(rb"[\w-]{19,}", line)):
            self.faults.append(("leaked secret", line))
        if not isinstance(message, Update):
            return
        if not guest.may_see(message):
            self.faults.append(("leaked move", line))
        if message.outcome:
            self.finished[message.match] = type(message.view)
        claims = [(event.cell, event.seat) for event in message.events if isinstance(event, Claimed)]
        if isinstance(view := message.view, DenyConquerView):
            owned = [(cell, seat) for cell, seat in enumerate(view.owners) if seat != FREE]
            taken = [cell for cell, _ in owned] + [lock.cell for lock in view.locks]
            if len(set(taken)) < len(taken) or view.scores != tuple(map(view.owners.count, range(len(view.scores)))):
                self.faults.append(("cell counted twice", line))
            claims += owned
        if any(self._owners.setdefault((message.match, cell), seat) != seat for cell, seat in claims):
            self.faults.append(("cell with two owners", line))

    def step(self):
        rng = self.rng
        guest = rng.choice(self.guests)
        table, roll = guest.wire.mirror.table, rng.random()
        if guest.wire.ended or roll < 0.02:  # Sometimes before the old link is known to be dead.
            guest.connect()
            self.tally["rejoin"] += 1
        elif roll < 0.07:
            guest.wire.close()
            self.tally["drop"] += 1
        elif roll < 0.08:
            guest.ask(requests.Goodbye())
        elif table and table.match and table.match.running and guest.wire.mirror.me and roll < 0.96:
            guest.move(rng)
        else:
            guest.ask(self._wish(table))

    def _wish(self, table):
        rng = self.rng
        game = rng.choice(list(GAMES))
        options = {key: rng.choice(values) for key, values in OPTIONS[game].items()}
        if table is None:
            there = rng.choice([other.table for guest in self.guests if (other := guest.wire.mirror.table)] or [0])
            create = requests.Create(game, options, ("",) * (rng.random() < 0.2))
            return rng.choices([create, requests.Join(there), requests.Watch(there)], [2, 7, 1])[0]
        wishes = {
            requests.Ready(): 10,
            requests.Ready(False): 1,
            requests.Leave(): 4,
            requests.Join(table.table): 2,
            requests.Start(): 1,
            requests.AddBot(): 1,
            requests.RemoveBot(table.members[-1].player): 1,
        }
        return rng.choices([*wishes, requests.Configure(options, game)], [*wishes.values(), 2])[0]

    def audit(self):
        """Compares every mirror with the server, on the threads that own the truth. Returns how many matches run."""
        running = []
        self.lobby._mailbox.submit(partial(self._audit_tables, running)).result(PATIENCE)
        assert self.faults == []
        return len(running)

    def _audit_tables(self, running):
        present = [guest for guest in self.guests if not guest.wire.ended]
        for guest in present:
            table = guest.player.table
            if guest.wire.mirror.table != (table and table._describe()):
                self.faults.append(("table differs", guest.wire.mirror.table))
        for table in self.lobby._floor.tables.values():
            viewers = [guest for guest in present if guest.player.table is table]
            if table.running:
                running.append(table)
                with suppress(Refusal):  # It has just ended.
                    table.match._mailbox.submit(partial(self._audit_views, table, viewers)).result(PATIENCE)
            elif table.match:
                for state in filter(None, (guest.wire.mirror.match for guest in viewers)):
                    self._compare(state, state.seat, table.match.game)

    def _audit_views(self, table, viewers):
        for guest in viewers:
            place = guest.player.seat
            self._compare(guest.wire.mirror.match, place[1] if place else None, table.match.game)

    def _compare(self, state, seat, game):
        self.tally["view"] += 1
        truth = (seat, game.view(seat), game.outcome)
        if state is None or (state.seat, state.view, state.outcome) != truth:
            self.faults.append(("view differs", state, truth))

    def play_on(self):
        """Everyone comes back and only moves. Tells whether every match has ended."""
        for guest in self.guests:
            if guest.wire.ended:
                guest.connect()
            guest.move(self.rng)
        return not self.audit()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_party(server, caplog, seed):
    party = Party(server.server, seed)
    for step in range(1, STEPS + 1):
        party.step()
        if step % 20 == 0:
            party.audit()
        if step % 200 == 0:  # Often, because more leaving would set a stuck match free.
            eventually(party.play_on)
    for guest in party.guests:
        guest.ask(requests.Goodbye())
    party.audit()
    assert party.lobby._floor.tables == {}
    eventually(lambda: not any(thread.name.startswith("match-") for thread in threading.enumerate()))
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
    # The run proves something only if all of this really happened.
    assert len(set(party.finished.values())) == len(GAMES)
    least = {"Play": 700, "view": 1000, "Join": 150, "drop": 150, "rejoin": 150, "Leave": 100}
    least |= dict.fromkeys(("Watch", "AddBot", "Configure", "Ready"), 10)
    assert {kind: party.tally[kind] for kind in least if party.tally[kind] < least[kind]} == {}
