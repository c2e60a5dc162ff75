"""Whole events, through drops, reloads, second tabs, latecomers and the death of the server.

The seed fixes the mishaps. Each player keeps its own list of the moves that the server accepted, and the export and the
standings must agree with those lists.
"""

from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.protocol.messages import Accepted
from lanarcade.protocol.requests import BeginClass, BeginParty, Ping, Play, Steer
from lanarcade.server.config import Limits
from tests.events.crowd import NO_EXTRAS, answering, points
from tests.events.test_restart import journalled
from tests.records.support import exported

LIMITS = Limits(message_burst=10**6, silent_seconds=600, seat_seconds=0.05)
EVENTS = {
    "quiz": BeginParty(("trivia",), {"trivia": {"questions": 12, "move_time": 3600, **NO_EXTRAS}}),
    "class": BeginClass({"pairings": 3, "rounds": 5, "move_time": 3600}),
}


class Pupil:
    def __init__(self, arcade, lean):
        self.hello = {"lean": lean}
        self.client = arcade.player("Pupil", **self.hello)
        self.online = True
        self.accepted = {}  # By stage and round: a choice, or whether the answer was right.

    def connect(self, arcade):
        welcome, earlier = self.client.mirror.welcome, self.client
        self.client = arcade.player("Pupil", player=welcome.player, secret=welcome.secret, **self.hello)
        earlier.drop()
        self.online = True

    def drop(self):
        self.client.drop()
        self.online = False

    def move(self, rng, kind):
        self.client.do(Ping())
        match, event = self.client.match, self.client.mirror.event
        if not (match and match.prompt):
            return
        if kind == "quiz":
            move = answering(made := rng.random() < 0.7)(match)
            turn = match.prompt.id
        else:
            move = Choose(match.prompt.id, made := rng.choice(("SHARE", "STEAL")))
            turn = match.prompt.id + 5 - match.view.rounds
        if isinstance(self.client.ask(Play(move, match.info.match)), Accepted):
            assert (event.stage + 1, turn) not in self.accepted
            self.accepted[event.stage + 1, turn] = made


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("kind", EVENTS)
def test_no_point_is_lost_or_counted_twice_and_the_event_ends(home, tmp_path, monkeypatch, no_grace, kind, seed):
    monkeypatch.setattr("lanarcade.server.live.link_watch.STRAGGLER_SECONDS", 0)
    rng, mishaps = Random(seed), Counter()
    with ExitStack() as stack:
        arcade = stack.enter_context(journalled(home, limits=LIMITS))
        host, pupils = arcade.host(sits_out=True), [Pupil(arcade, rng.random() < 0.5) for _ in range(19)]
        host.do(EVENTS[kind])
        for step in range(1, 20_000):
            pupil, roll = rng.choice(pupils), rng.random()
            if step in (60, 170):
                stack.close()
                arcade = stack.enter_context(journalled(home, limits=LIMITS))
                host = arcade.host(sits_out=True)
                for pupil in pupils:
                    pupil.connect(arcade) if rng.random() < 0.9 else pupil.drop()
                host.do(Steer("resume"))
                mishaps["death"] += 1
            elif step % 70 == 35 and step < 250:
                pupils.append(Pupil(arcade, rng.random() < 0.5))
            elif roll < (0.05 if pupil.online else 0.4):  # A second tab, or else a reload.
                mishaps["tab" if pupil.online else "reload"] += 1
                pupil.connect(arcade)
            elif pupil.online and roll < 0.12:
                pupil.drop()
            elif pupil.online:
                pupil.move(rng, kind)
            host.do(Ping())
            if (event := host.mirror.event).phase == "over":
                break
    assert event.phase == "over" and mishaps["death"] == 2 and mishaps["tab"] and mishaps["reload"]
    rows = [row for row in exported(tmp_path, event.event) if row["bot"] == "0"]
    for pupil in pupils:
        own = [row for row in rows if row["player_id"] == pupil.client.id]
        made = [row for row in own if row["late"] == "0" and row["round"]]
        assert sorted((int(row["stage"]), int(row["round"])) for row in made) == sorted(pupil.accepted)
        for row in made:
            wanted = pupil.accepted[int(row["stage"]), int(row["round"])]
            if kind == "quiz":
                assert (int(row["earned"]) > 0) == wanted
            else:
                assert int(row["earned"]) == Payoffs().coins(wanted, row["opponent_move"])
        assert points(event).get(pupil.client.id, 0) == sum(int(row["earned"]) for row in made)
