"""What a host can do to an event, and what can befall one."""

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.protocol.messages import LiveEvent, Notice, TableState, Unseated
from lanarcade.protocol.requests import BeginClass, BeginParty, GiveName, Goodbye, Leave, Play, SitOut, Steer
from tests.events.crowd import Crowd, always, points
from tests.support import Arcade


def test_only_a_host_steers_and_only_one_event(held):
    crowd = Crowd(held, 2)
    guest = crowd.players[0]
    assert crowd.host.refusal(Steer("pause")) == "no_event"
    assert crowd.host.refusal(BeginClass({"rounds": 0})) == "bad_option"
    assert {guest.refusal(BeginClass()), guest.refusal(BeginParty(("rps",)))} == {"not_host"}
    crowd.lesson()
    for action in ("pause", "resume", "skip", "admit", "bar", "finish"):
        assert guest.refusal(Steer(action)) == "not_host"
    assert crowd.host.refusal(BeginClass()) == "running"
    assert (crowd.event.phase, crowd.event.paused) == ("countdown", False)


def test_a_host_plays_only_by_choice(server):
    crowd = Crowd(server, 0)
    assert crowd.host.refusal(BeginClass()) == "too_few"
    pupil = crowd.join("Ann")
    crowd.lesson()
    assert list(points(crowd.reach("over"))) == [pupil.id]
    assert not crowd.host.received(TableState)
    crowd.host.do(SitOut(False))
    crowd.habits[crowd.host] = always("STEAL")
    crowd.lesson()
    assert points(crowd.reach("over")) == {crowd.host.id: 10, pupil.id: 0}


def test_a_second_event_starts_from_nothing(server):
    crowd = Crowd(server, 2)
    crowd.lesson()
    first = crowd.reach("over")
    crowd.lesson(rounds=1)
    second = crowd.reach("over")
    assert first.event != second.event
    assert (list(points(first).values()), list(points(second).values())) == ([6, 6], [3, 3])


def test_a_pause_stops_the_timer_and_the_bot_and_refuses_moves(game_clock):
    with Arcade(pace=1000) as arcade:  # The bot thinks for half of the move time.
        crowd = Crowd(arcade, 1)
        (ann,) = crowd.players
        crowd.lesson(move_time=60)
        crowd.steer("skip", "pause")
        left = ann.until(lambda mirror: mirror.match and mirror.match.frozen)
        game_clock.jump(arcade, 3600)
        assert ann.refusal(Play(Choose(1, "STEAL"))) == "paused"
        back = crowd.rejoin(ann)
        assert back.until(lambda mirror: mirror.match and mirror.match.frozen) == left
        crowd.steer("resume")
        back.until(lambda mirror: mirror.match.frozen is None)
        assert (back.view.past, back.view.committed) == (("", ""), (False, False))
        game_clock.jump(arcade, 31)
        back.play(Choose(1, "STEAL"))
        back.sees(lambda view: view.past[0] == "T")


def test_a_pause_holds_the_countdown(server):
    crowd = Crowd(server, 2)
    crowd.lesson(real_names=True)
    crowd.steer("pause")
    for number, player in enumerate(crowd.players):
        player.do(GiveName(f"Name {number}"))
    crowd.reach("countdown")
    late = crowd.join("Late")  # With no pace, a countdown that ran would be over before this one is enrolled.
    late.until(lambda mirror: mirror.standing)
    assert (late.mirror.event.phase, late.mirror.event.paused) == ("countdown", True)
    late.do(GiveName("Late Comer"))
    crowd.steer("resume")
    crowd.seated(late)


def test_a_stage_that_ends_in_a_pause_moves_on_at_the_resume(server):
    crowd = Crowd(server, 2)
    crowd.lesson(pairings=2)
    crowd.seated()
    crowd.steer("pause")
    for player in crowd.players:
        player.until(lambda mirror: mirror.match.frozen)
        player.do(Leave())
    crowd.host.until(lambda mirror: mirror.event.playing == 0)
    assert (crowd.event.phase, crowd.event.stage) == ("playing", 0)
    crowd.steer("resume")
    crowd.reach("playing", 1)


@pytest.mark.parametrize("real_names", [True, False])
def test_finishing_before_the_first_match_crowns_nobody(held, real_names):
    crowd = Crowd(held, 2)
    crowd.lesson(real_names=real_names)
    assert crowd.event.phase == ("names" if real_names else "countdown")
    crowd.steer("finish")
    assert (crowd.event.phase, crowd.event.standings) == ("over", ())


@pytest.mark.parametrize("actions", [("finish",), ("pause", "finish"), ("finish", "finish")])
def test_finishing_in_a_match_keeps_its_coins(monkeypatch, actions):
    monkeypatch.setattr("lanarcade.events.event.RESULT_SECONDS", 100)
    with Arcade(pace=0.001) as arcade:
        crowd = Crowd(arcade, 2)
        crowd.lesson(pairings=3, rounds=5)
        crowd.seated()
        for player, choice in zip(crowd.players, ("STEAL", "SHARE"), strict=True):
            player.play(Choose(1, choice))
        crowd.habits = dict.fromkeys(crowd.players)
        for action in actions:
            crowd.host.send(Steer(action))
        event = crowd.reach("over")
        assert (event.stage, event.paused, list(points(event).values())) == (0, False, [5, 0])


def test_finishing_between_stages(held):
    crowd = Crowd(held, 2)
    crowd.lesson(pairings=3)
    crowd.steer("skip")
    crowd.reach("countdown", 1)
    crowd.steer("finish")
    assert (crowd.event.phase, list(points(crowd.event).values())) == ("over", [6, 6])


def test_latecomers_wait_until_they_are_let_in(held):
    crowd = Crowd(held, 2)
    crowd.lesson(pairings=3)
    crowd.steer("bar", "skip")
    late = [crowd.join("Late"), crowd.join("Later")]
    assert late[0].expect(LiveEvent).latecomers is False
    crowd.reach("countdown", 1)
    crowd.steer("skip")
    assert len(crowd.reach("countdown", 2).standings) == 2
    crowd.steer("admit", "skip")
    assert points(crowd.reach("over")) == {one.id: 6 if one in late else 18 for one in crowd.players + late}


def test_one_who_only_passes_through_leaves_no_row(held):
    crowd = Crowd(held, 2)
    crowd.lesson()
    projector = crowd.join("Projector")
    projector.until(lambda mirror: mirror.standing)
    projector.do(SitOut())
    projector.until(lambda mirror: not mirror.standing)
    crowd.steer("skip")
    assert len(crowd.reach("over").standings) == 2


def test_one_who_passes_through_during_play_leaves_no_row(held):
    crowd = Crowd(held, 2)
    crowd.lesson()
    crowd.steer("skip")
    crowd.seated()
    projector = held.player("Projector")
    crowd.seated(projector)
    projector.do(SitOut())
    projector.do(Leave())
    assert list(points(crowd.reach("over")).values()) == [6, 6]


def test_a_newcomer_gets_a_colour_that_nobody_has(held):
    crowd = Crowd(held, 3)
    crowd.lesson()
    crowd.players[0].send(Goodbye())
    crowd.until(lambda: len(crowd.event.standings) == 2)
    crowd.join("Newcomer")
    crowd.until(lambda: len(crowd.event.standings) == 3)
    assert sorted(one.person.colour for one in crowd.event.standings) == [0, 1, 2]


def test_leaving_and_coming_back_keeps_points_though_latecomers_are_barred(held):
    crowd = Crowd(held, 2)
    ann = crowd.players[0]
    crowd.lesson(pairings=3)
    crowd.steer("bar", "skip")
    crowd.reach("countdown", 1)
    ann.send(Goodbye())
    ann.last_word()
    crowd.steer("skip")
    away = next(one for one in crowd.reach("countdown", 2).standings if one.person.away)
    assert (away.person.player, away.points) == (ann.id, 6)
    crowd.rejoin(ann)
    crowd.steer("skip")
    assert points(crowd.reach("over"))[ann.id] == 12


def test_an_event_waits_for_the_host_once_everyone_has_left(server):
    crowd = Crowd(server, 3)
    crowd.lesson(pairings=3)
    crowd.seated()
    for player in crowd.players:
        player.send(Goodbye())
        player.last_word()
    crowd.habits = {}
    crowd.until(lambda: crowd.event.paused and not crowd.host.mirror.lobby.tables)
    assert (crowd.event.phase, crowd.event.stage) == ("countdown", 1)
    crowd.steer("finish")
    assert crowd.event.phase == "over"


@pytest.mark.parametrize("method", ["__init__", "play"])
def test_a_crashed_table_costs_only_its_own_match(server, monkeypatch, method):
    sound, faults = getattr(StealShare, method), [RuntimeError("A fault in the rules.")]

    def faulty(*arguments):
        try:
            fault = faults.pop()
        except IndexError:
            return sound(*arguments)
        raise fault

    monkeypatch.setattr(StealShare, method, faulty)
    crowd = Crowd(server, 4)
    crowd.lesson(pairings=2)
    assert list(points(crowd.reach("over")).values()) == [12, 12, 6, 6]


@pytest.mark.parametrize("end_matches", [False, True])
def test_those_in_a_match_are_seated_or_told(held, end_matches):
    crowd = Crowd(held, 1)
    busy = held.match("steal-share")
    crowd.host.do(BeginClass(end_matches=end_matches))
    assert len(crowd.event.standings) == (3 if end_matches else 1)
    for player in busy:
        said = player.expect(Unseated).reason if end_matches else player.expect(Notice).text
        assert "event" in said


def test_finishing_waits_for_no_result_to_be_read(held, monkeypatch):
    monkeypatch.setattr("lanarcade.events.event.RESULT_SECONDS", 1e9)
    crowd = Crowd(held, 3)
    crowd.lesson(rounds=1, anonymous=True, move_time=3600)
    crowd.steer("skip")
    crowd.seated()
    assert crowd.event.playing == 3
    alone = next(one for one in crowd.players if one.table.table == 2)
    alone.play(Choose(1, "SHARE"))
    crowd.host.until(lambda mirror: mirror.event.playing == 2)
    crowd.steer("finish")
    assert crowd.host.until(lambda mirror: mirror.event.phase == "over" and mirror.event).matches == 2


def test_a_finished_event_never_speaks_over_the_next(held, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.show.PODIUM_STEP_SECONDS", 1e9)
    crowd = Crowd(held, 2)
    crowd.host.do(BeginParty(("steal-share", "rps")))
    crowd.steer("skip")
    crowd.reach("countdown", 1)
    crowd.steer("finish")
    assert crowd.event.unrevealed
    party = held.server._lobby.call(lambda parts: parts.events.latest)
    crowd.lesson()
    second = crowd.event.event
    crowd.players[0].do(SitOut())
    held.server._lobby.call(lambda _: (party._wake(party._wakes_at), party.tell_all(urgent=True)))
    crowd.steer("pause")
    told = [one.event for one in crowd.host.received(LiveEvent)]
    assert set(told[told.index(second) :]) == {second}


def test_a_newcomer_who_sits_out_from_the_start_is_never_entered(server):
    crowd = Crowd(server, 2)
    crowd.habits = dict.fromkeys(crowd.players)
    crowd.lesson(rounds=50)
    crowd.reach("playing")
    watcher, late = crowd.join("Watcher", sits_out=True), crowd.join("Late")
    crowd.until(lambda: late.id in points(crowd.event))
    assert watcher.id not in points(crowd.event)
