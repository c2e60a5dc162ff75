"""A seeded crowd does random things to a real server, and is then compared with what a fresh watcher sees.

The seed fixes the crowd's dice. How the threads interleave, and the games' own dice, differ from run to run.
"""

import logging
import re
import threading
from collections import Counter, defaultdict
from random import Random

import pytest
from msgspec.structs import fields, replace

from lanarcade.games.deny_conquer.model import FREE, Claim, Claimed, DenyConquerView, Lock, Paint
from lanarcade.games.rps.model import HANDS, RpsView, Throw
from lanarcade.games.steal_share.model import Choose, StealShareView, UseAlgorithm
from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.games.three.model import Add, right_addition
from lanarcade.games.trivia.model import Answer, TriviaView
from lanarcade.protocol import requests
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import Accepted, Update, Welcome
from lanarcade.records.tape import frames_of
from lanarcade.server.config import Limits
from tests.records.support import Keeper
from tests.support import PATIENCE, Arcade, eventually

GUESTS = 24
FEWEST_STEPS, MOST_STEPS = 1600, 6000
# A run proves something only once all of this has really happened.
LEAST = {"Play": 350, "running view": 200, "final view": 50, "Join": 80, "drop": 80, "rejoin": 80, "Leave": 50}
LEAST |= dict.fromkeys(("Watch", "AddBot", "Configure", "Ready"), 5)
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


class Guest:
    def __init__(self, party):
        self.party = party
        self.moves = set()  # Each with its match.
        self.wire = party.arcade.player()
        self.present = True

    def connect(self):
        self.listen()
        earlier, self.wire = self.wire, self.party.arcade.rejoin(self.wire)
        self.present = True
        earlier.drop()

    def drop(self):
        self.listen()
        self.wire.drop()
        self.present = False

    def ask(self, request):
        if isinstance(self.wire.ask(request), Accepted):
            self.party.tally[type(request).__name__] += 1
        self.listen()

    def listen(self):
        for message in self.wire.messages:
            self.party.overhear(self, encode(message), message)
        self.wire.forget()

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


def public(view):
    """As a spectator has it. Every private field has a default, as have two that came after the first release."""
    private = (field for field in fields(view) if not field.required and field.name not in ("reading", "streaks"))
    return replace(view, **{field.name: field.default for field in private})


def common(table):
    """Without the count of watchers, which the auditor changes, and what each viewer is told alone."""
    return replace(table, watchers=0, status="", can_start=False, pick=None)


class Party:
    def __init__(self, arcade, records, seed):
        self.arcade, self.records = arcade, records
        self.auditor = arcade.player("Auditor")
        self.rng = Random(seed)
        self.tally = Counter()
        self.faults = []
        self.finished = {}
        self._secrets = {arcade.server.config.host_secret.encode()}
        self._owners = {}
        self._last_frames = {}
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
        if guest.present:
            guest.ask(requests.Ping())
        table, roll = guest.wire.mirror.table, rng.random()
        if not guest.present or roll < 0.02:  # Sometimes before the old link is known to be dead.
            guest.connect()
            self.tally["rejoin"] += 1
        elif roll < 0.07:
            guest.drop()
            self.tally["drop"] += 1
        elif roll < 0.08:
            guest.wire.send(requests.Goodbye())
            guest.wire.last_word()
            guest.drop()
        elif table and table.match and table.match.running and guest.wire.mirror.me and roll < 0.96:
            guest.move(rng)
        else:
            guest.ask(self._wish(table))

    def _wish(self, table):
        rng = self.rng
        game = rng.choice(list(OPTIONS))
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
        """Returns how many matches are running."""
        tables = eventually(self._agreed_tables)[1:]
        assert self.faults == []
        return sum(bool(table.match and table.match.running) for table in tables)

    def _agreed_tables(self):
        """Bots move and messages trail, so it may take a few tries. Nothing, until everyone agrees."""
        groups = defaultdict(list)
        for guest in (guest for guest in self.guests if guest.present):
            guest.ask(requests.Ping())
            if guest.wire.table:
                groups[guest.wire.table.table].append(guest.wire)
        agreed = all(self._agree(number, clients) for number, clients in groups.items())
        return agreed and [None, *(clients[0].table for clients in groups.values())]

    def _agree(self, number, clients):
        auditor = self.auditor
        if not isinstance(auditor.ask(requests.Watch(number)), Accepted):
            return False
        table = auditor.table
        if table and table.match and table.match.running:
            auditor.until(lambda mirror: mirror.match or not mirror.table)
        truth = auditor.match
        auditor.do(requests.Leave())
        auditor.forget()
        if not table or any(common(client.table) != common(table) for client in clients):
            return False
        if table.match and table.match.running:
            self.tally["running view"] += len(clients)
            return all(client.match and public(client.view) == truth.view for client in clients)
        for client in (client for client in clients if client.match):
            self.tally["final view"] += 1
            last = self._last_frame(table.match.match)
            if (public(client.view), client.match.outcome) != (last.view, last.outcome):
                return False
        return True

    def _last_frame(self, match):
        while self.records:
            last = frames_of(self.records.pop().tape)[-1][1]
            self._last_frames[last.match] = last
        return self._last_frames[match]

    def still_to_happen(self):
        happened = self.tally + Counter(games=len(set(self.finished.values())))
        return Counter(LEAST, games=len(OPTIONS)) - happened

    def play_on(self):
        """Everyone comes back and only moves. Tells whether every match has ended."""
        for guest in self.guests:
            if not guest.present:
                guest.connect()
            guest.ask(requests.Ping())
            guest.move(self.rng)
        return not self.audit()


@pytest.fixture
def arcade(monkeypatch, lean):
    # These guests change far more than people do. At the usual rate, each audit would wait seconds for merged news.
    monkeypatch.setattr("lanarcade.server.merging.CAUSE_BYTES_A_SECOND", 20_000)
    records = []
    limits = Limits(message_burst=10**6, silent_seconds=600)
    with Arcade(recorder=Keeper(records), limits=limits, lean=lean) as arcade:
        yield arcade, records


@pytest.mark.timeout(480)
@pytest.mark.parametrize(("seed", "lean"), [(1, True), (2, False)])
def test_a_random_party(arcade, caplog, seed):
    party = Party(*arcade, seed)
    for step in range(1, MOST_STEPS + 1):
        party.step()
        if step % 50 == 0:
            party.audit()
        if step % 200 == 0:  # Often, because more leaving would set a stuck match free.
            eventually(party.play_on, 4 * PATIENCE)
            if step >= FEWEST_STEPS and not party.still_to_happen():
                break
    assert party.still_to_happen() == {}
    for guest in party.guests:
        guest.wire.send(requests.Goodbye())
    party.auditor.until(lambda mirror: (mirror.lobby.tables, mirror.lobby.online) == ((), 1))
    eventually(lambda: not any(thread.name.startswith("match-") for thread in threading.enumerate()))
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
