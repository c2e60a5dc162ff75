"""No pair learns an unknown end before the others."""

import pytest

from lanarcade.games.steal_share.model import StealShareOptions
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import GiveName
from tests.events.test_restart import journalled
from tests.lessons.classroom import Classroom, replying

UNKNOWN = 'game = "steal-share"\noptions = { rounds = 2, ending = 20 }'


@pytest.fixture(autouse=True)
def one_past_the_least(monkeypatch):
    monkeypatch.setattr(StealShareOptions, "last_round", lambda _, least, rng: least + 1)


def stopping_at(number):
    return lambda match: match.view.round < number and replying(0)(match)


def waiting(room, number):
    return [one for one in room.habits if one.match and one.view.in_step and one.view.round == number]


def outcomes(client):
    return [update.view.round for update in client.received(Update) if update.outcome]


def held_up(arcade):
    """One pair has played the last round, and the other has only begun it."""
    room = Classroom(arcade, 4)
    room.habits[room.players[0]] = stopping_at(3)
    room.begin(UNKNOWN)
    room.next("names", "instructions")
    room.until(lambda: len(waiting(room, 3)) == 2 and all(one.view.round == 3 for one in room.players))
    arcade.settle()
    assert not any(map(outcomes, room.players))
    return room


def all_end_at(room, number):
    room.reach("over")
    assert room.until(lambda: all(map(outcomes, room.habits)))
    assert {outcomes(one)[0] for one in room.habits} == {number}


@pytest.mark.parametrize("actions", [["hurry"], ["pause", "hurry", "resume"], ["finish"]], ids=" ".join)
def test_the_host_can_move_a_waiting_room_on(server, actions):
    room = held_up(server)
    room.steer(*actions)
    all_end_at(room, 3)


def test_closing_one_round_does_not_release_a_pair_that_is_two_ahead(server):
    room = Classroom(server, 4)
    slow = room.players[0]
    room.habits[slow] = None
    room.begin(UNKNOWN)
    room.next("names", "instructions")
    room.until(lambda: len(waiting(room, 2)) == 2)
    room.steer("hurry")
    room.until(lambda: slow.view.round == 2)
    room.steer("pause")
    room.until(lambda: all(one.match.frozen is not None for one in room.players))
    assert len(waiting(room, 2)) == 2


def test_a_table_that_crashes_is_not_waited_for(server, monkeypatch, caplog):
    room = held_up(server)
    quick = waiting(room, 3)
    monkeypatch.setattr(StealShare, "hurry", lambda game, now: 1 / game.view(None).in_step)
    room.steer("hurry")
    room.reach("over")
    assert room.until(lambda: [outcomes(one) for one in quick] == [[3], [3]])
    assert "crashed" in caplog.text
    caplog.clear()


def test_the_wait_outlives_the_server(home):
    with journalled(home) as arcade:
        room = held_up(arcade)
    with journalled(home) as arcade:
        again = Classroom(arcade, 0)
        slow, *_ = [again.rejoin(player) for player in room.players]
        again.habits[slow] = None
        again.steer("resume")
        again.until(lambda: len(waiting(again, 3)) == 2 and all(one.match.frozen is None for one in again.habits))
        again.habits[slow] = replying(0)
        all_end_at(again, 3)


def test_each_latecomer_joins_the_round_that_the_room_has_reached(server):
    room = held_up(server)
    for name in ("Late One", "Late Two"):
        late = room.join(name)
        room.habits[late] = None
        late.do(GiveName(name))
        room.seated(late)
    room.habits[room.players[0]] = replying(0)
    room.until(lambda: len(waiting(room, 3)) == 4)
    assert not any(map(outcomes, room.habits))
    room.habits = dict.fromkeys(room.habits, replying(0))
    assert room.until(lambda: [outcomes(one) for one in room.habits] == [[3]] * 4 + [[1]] * 2)


@pytest.mark.parametrize("other", ["ending = 0", "rounds = 5"])
def test_treatments_wait_for_each_other_only_if_both_ends_are_unknown(server, other):
    room = Classroom(server, 4)
    room.habits = dict.fromkeys(room.players)
    room.begin(f'{UNKNOWN}\n[[part.treatment]]\nname = "A"\n[[part.treatment]]\nname = "B"\noptions = {{ {other} }}')
    room.next("names", "instructions")
    room.seated()
    usual = [one for one in room.players if one.view.endless and one.view.rounds == 2]
    room.habits |= dict.fromkeys(usual, replying(0))
    if other == "rounds = 5":  # That treatment's end would tell this one's.
        room.habits = dict.fromkeys(room.players, stopping_at(6))
        room.until(lambda: len(waiting(room, 3)) == 2 and sum(one.view.round == 6 for one in room.players) == 2)
        assert not any(map(outcomes, room.players))
        room.habits = dict.fromkeys(room.players, replying(0))
    assert room.until(lambda: [outcomes(one) for one in usual] == [[3], [3]])


def test_the_results_come_with_the_rooms_last_move_and_not_before(server, monkeypatch):
    room = held_up(server)
    assert not room.host.mirror.results.population
    monkeypatch.setattr(StealShare, "release", lambda *_: None)  # So the matches never end.
    room.habits[room.players[0]] = replying(0)
    assert room.until(lambda: room.host.mirror.results.population)
    assert not any(map(outcomes, room.habits))
