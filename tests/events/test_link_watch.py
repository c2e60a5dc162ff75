"""Whose silence is an outage."""

import pytest

from lanarcade.server.live.link_watch import LONGEST_SECONDS, STRAGGLER_SECONDS, LinkWatch
from lanarcade.server.people.player import Player
from lanarcade.server.way_in import Caller
from tests.events.crowd import Crowd
from tests.events.test_absence import answer, at_question, is_away


class Link:
    heard = None


def people(name, count, address=None, device=None):
    """Each has an address and a device of their own, unless one is given for all."""
    ids = [f"{name}{number}" for number in range(count)]
    return [
        Player(one, one, "cat", Link(), caller=Caller(address or one), device=one if device is None else device)
        for one in ids
    ]


def after_dropping(lost, kept):
    """All were there from the start, and have moved."""
    watch, room = LinkWatch(), lost + kept
    assert watch.outage(room, 100) is None
    watch.note((one.id for one in room), ())
    for one in lost:
        one.peer, one.dropped_at = None, 100
    return watch, watch.outage(room, 101) is not None


@pytest.mark.parametrize(
    ("lost", "kept", "pauses"),
    [
        ((5, "nat", "laptop"), (4, "nat"), False),
        ((5, "laptop"), (4,), False),
        ((5, "laptop", ""), (4,), False),
        ((5,), (4,), True),
        ((5, "nat"), (4, "nat"), True),
        ((5, "nat", ""), (4, "nat", ""), True),
        ((30, "nat"), (1,), True),
        ((4,), (4,), False),
    ],
)
def test_devices_are_counted_and_one_address_does_not_outweigh_several(lost, kept, pauses):
    assert after_dropping(people("lost", *lost), people("kept", *kept))[1] == pauses


@pytest.mark.parametrize("host", [False, True])
def test_a_pause_ends_by_itself_unless_only_a_host_is_left(host):
    lost, kept = people("lost", 5), people("kept", 1)
    kept[0].host = host
    watch, _ = after_dropping(lost, kept)
    times = [102, 102 + LONGEST_SECONDS, 103 + LONGEST_SECONDS + STRAGGLER_SECONDS]
    assert [watch.is_over(lost + kept, now) for now in times] == [False, False, not host]


@pytest.mark.parametrize("device", ["", "same", "fresh"])
@pytest.mark.parametrize("came", ["late", "first"])
def test_a_guest_who_drops_five_connections_does_not_stop_four_players(server, came, device):
    """The last question waits out the grace for the five, so the watch has had its chance by the end."""
    crowd = Crowd(server, 4)

    def five():
        return [
            crowd.join(f"Tab {n}", device=f"{device}{n * (device == 'fresh')}" * 8 * bool(device)) for n in range(5)
        ]

    tabs = five() if came == "first" else []
    crowd.quiz(questions=2)
    crowd.seated()
    tabs = tabs or five()
    crowd.seated(*tabs)
    answer(*crowd.players)
    crowd.steer("hurry")
    at_question(crowd.players[0], 2)
    server.settle()
    for tab in tabs:
        crowd.drop(tab)
    crowd.host.until(lambda _: all(is_away(crowd, tab) for tab in tabs))
    crowd.reach("over")
    assert not any(getattr(message, "pause_reason", "") for message in crowd.host.messages)


def test_latecomers_count_once_they_have_moved(server):
    crowd = Crowd(server, 2)
    crowd.quiz(questions=2)
    crowd.seated()
    late = [crowd.join(f"Late {number}") for number in range(3)]
    crowd.seated(*late)
    answer(*crowd.players, *late)
    at_question(late[0], 2)
    for one in late:
        crowd.drop(one)
    crowd.host.until(lambda mirror: "lost its link" in mirror.event.pause_reason)
