import logging
from dataclasses import replace

import pytest

from lanarcade.games.rps.model import HANDS, Shown, Throw
from lanarcade.games.rps.rules import RockPaperScissors
from lanarcade.protocol.messages import Unseated
from lanarcade.protocol.requests import Create, Join, Leave, Play, QuickPlay, Watch
from tests.support import both_forms


def queue_up(server, players):
    clients = [server.player() for _ in range(players)]
    for client in clients:
        client.do(QuickPlay("rps"))
    for client in clients:
        client.sees(lambda view: len(view.scores) == players)
    return clients


def duel(bout, winner, loser):
    for client, hand in ((winner, "paper"), (loser, "rock")):
        client.sees(lambda view: view.bout == bout)
        client.play(Throw(bout, hand))


def line(client, bout):
    client.sees(lambda view: view.bout == bout)
    return client.view.duellists, client.view.queue


def test_two_play_six_wait_and_a_ninth_is_refused_but_can_make_a_table(server):
    clients = queue_up(server, 8)
    assert {line(client, 1) for client in clients} == {((0, 1), (2, 3, 4, 5, 6, 7))}
    assert clients[2].refusal(Play(Throw(1, "rock"))) == "not_your_turn"
    ninth = server.player()
    refused = ninth.ask(QuickPlay("rps"))
    assert refused.code == "queue_full" and "new table" in refused.reason
    ninth.do(Create("rps"))
    assert ninth.table.table != clients[0].table.table


def test_the_winner_stays_and_the_loser_goes_to_the_back(server):
    ann, bob, cat, dan = queue_up(server, 4)
    duel(1, bob, ann)
    assert line(dan, 2) == ((1, 2), (3, 0))
    duel(2, bob, cat)
    assert (line(ann, 3), ann.view.streaks) == (((1, 3), (0, 2)), (0, 2, 0, 0))
    duel(3, bob, dan)
    assert cat.outcome().scores == (0, 3, 0, 0)


@pytest.mark.parametrize(
    ("leaver", "bout", "after"), [(0, 2, ((1, 2), (3, 4, 5, 6, 7, 8))), (4, 1, ((0, 1), (2, 3, 5, 6, 7, 8)))]
)
def test_a_duellist_or_a_waiter_leaving_opens_one_place_in_a_full_queue(server, leaver, bout, after):
    clients, ninth = queue_up(server, 8), server.player()
    assert ninth.refusal(QuickPlay("rps")) == "queue_full"
    clients[1].play(Throw(1, "rock"))
    clients[leaver].do(Leave())
    ninth.do(QuickPlay("rps"))
    assert line(ninth, bout) == after
    assert ninth.view.thrown == (() if leaver == 0 else (1,))
    assert clients[leaver].refusal(QuickPlay("rps")) == "queue_full"


def test_with_speed_both_leave_the_table_after_their_duel(server):
    ann, bob, cat, dan = clients = server.table("rps", 4, speed=True)
    duel(1, ann, bob)
    assert line(cat, 2) == ((2, 3), ())
    duel(2, dan, cat)
    for client in clients:
        assert "turn is over" in client.expect(Unseated).reason
        assert client.expect(Shown).winner == 0


@both_forms
def test_a_hand_reaches_nobody_else_nor_the_log_until_both_are_thrown(server, caplog):
    caplog.set_level(logging.DEBUG, "lanarcade.wire")
    ann, bob, cat = queue_up(server, 3)
    ann.play(Throw(1, "scissors"))
    ann.sees(lambda view: view.hand == "scissors")
    watcher = server.player()
    watcher.do(Watch(ann.table.table))
    for client in (bob, cat, watcher):
        client.sees(lambda view: view.thrown == (0,))
        assert not any(f'"{hand}"'.encode() in client.raw for hand in HANDS)
    assert '"type":"throw"' in caplog.text and '"scissors"' not in caplog.text
    bob.play(Throw(1, "rock"))
    assert watcher.expect(Shown).hands == ("scissors", "rock")


def test_coming_and_going_cannot_grow_a_match_without_end(server, monkeypatch):
    monkeypatch.setattr(RockPaperScissors, "seating", replace(RockPaperScissors.seating, most_entrants=5))
    ann, bob = queue_up(server, 2)
    for eve in [server.player("Eve") for _ in range(3)]:
        eve.do(Join(1))
        eve.do(Leave())
    eve = server.player("Eve")
    assert eve.refusal(Join(1)) == "table_full"
    bob.do(Leave())
    assert len(ann.outcome().scores) == 5
    eve.do(Join(1))
