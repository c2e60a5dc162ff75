"""An event whose guests from outside lose the way in, or whose server is restarted."""

import pytest

from lanarcade.engine import attendance
from lanarcade.protocol.requests import ChangeInvitation
from lanarcade.server.live import runner
from lanarcade.server.live.link_watch import LONGEST_SECONDS, STRAGGLER_SECONDS
from lanarcade.server.way_in import UNKNOWN
from tests.events.crowd import Crowd, points
from tests.events.test_absence import answer, at_question
from tests.events.test_link_watch import Link, after_dropping, people
from tests.events.test_restart import journalled

URL = "https://example.edu/"


def outsiders(name, count):
    found = people(name, count)
    for one in found:
        one.caller = UNKNOWN
    return found


@pytest.mark.parametrize(("lost", "kept", "pauses"), [(2, 0, True), (3, 1, True), (1, 0, False), (2, 5, False)])
def test_guests_from_outside_are_a_room_of_their_own(lost, kept, pauses):
    assert after_dropping(outsiders("lost", lost), outsiders("kept", kept) + people("lan", 20))[1] == pauses


@pytest.mark.parametrize(("seconds", "pauses"), [(30, True), (300, False)])
def test_a_stalled_tunnel_pauses_for_one_guest_although_it_is_slow_to_be_noticed(seconds, pauses):
    far, lan = outsiders("far", 1), people("lan", 20)
    watch, at_once = after_dropping(far, lan)
    far[0].cut_off = True
    assert not at_once and (watch.outage(far + lan, 100 + seconds) is not None) == pauses


def test_those_on_the_lan_never_end_the_pause():
    lost, lan = outsiders("lost", 3), people("lan", 20)
    watch, _ = after_dropping(lost, lan)
    assert not any(watch.is_over(lost + lan, 102 + turn * LONGEST_SECONDS) for turn in range(4))
    lost[0].peer = Link()
    assert [watch.is_over(lost + lan, now) for now in (1000, 1001 + STRAGGLER_SECONDS)] == [False, True]


def test_those_who_have_left_do_not_hold_up_a_guest_from_outside_for_ever():
    lost, stayed = outsiders("lost", 2), outsiders("stayed", 1)
    watch, _ = after_dropping(lost, stayed)
    times = 102, 102 + LONGEST_SECONDS, 103 + LONGEST_SECONDS + STRAGGLER_SECONDS
    assert [watch.is_over(lost + stayed, now) for now in times] == [False, False, True]


@pytest.mark.parametrize(("far", "told"), [(1, ["down"]), (1, ["down", "off"]), (2, [])])
def test_no_mark_is_lost_when_the_way_in_fails_for_a_few(server, far, told, caplog, monkeypatch):
    """It takes the tunnel's own word to tell one guest's loss from a locked phone."""
    assert runner.WATCH_SECONDS < attendance.GRACE_SECONDS  # On a machine that keeps up, the pause comes in time.
    monkeypatch.setattr(attendance, "GRACE_SECONDS", 600)
    crowd = Crowd(server, 4)  # They came before there was a way in, so they count as on the LAN.
    server.server.set_way_in("up", URL)
    guests = [crowd.join(f"Far {number}", invitation=server.server.config.invitation) for number in range(far)]
    crowd.quiz(questions=2)
    crowd.seated(*crowd.players, *guests)
    answer(*crowd.players, *guests)
    at_question(guests[0], 2)
    answer(*crowd.players)
    for guest in guests:
        crowd.drop(guest)
    for state in told:
        server.server.set_way_in(state, URL)
    crowd.host.until(lambda mirror: mirror.event.paused and (mirror.public.down or "off" in told))
    assert "lost their link" in caplog.text
    if told:
        server.server.set_way_in("up", URL)
    back = [crowd.rejoin(guest) for guest in guests]
    totals = points(crowd.reach("over"))
    assert {totals[guest.id] for guest in back} == {totals[crowd.players[0].id]} != {0}
    crowd.host.until(lambda mirror: not mirror.public.down)


def test_the_link_outlasts_a_restart_in_an_event(home):
    with journalled(home, public_url=URL) as arcade:
        crowd = Crowd(arcade, 2, invitation=arcade.server.config.invitation)
        crowd.quiz()
        crowd.host.do(ChangeInvitation())
        link = arcade.server.public_link
    with journalled(home, public_url=URL) as arcade:
        assert arcade.server.public_link == link
        assert arcade.player("Late", invitation=link).id and arcade.rejoin(crowd.players[0]).id
