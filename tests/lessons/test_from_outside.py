"""A class quiz whose pupils come through a tunnel that fails, or comes back at another address."""

import pytest

from lanarcade.protocol.requests import GiveName, Nod
from tests.events.test_restart import journalled
from tests.lessons.test_quiz import RIGHT, QuizRoom, marks, saying
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("no_child")
FIRST, SECOND = "https://first.example/", "https://second.example/"
FULL_MARKS = ["4", "4", "100", "0", "1", "1", "1", "1", "Tea"]


@pytest.fixture(autouse=True)
def no_wait_for_pictures(monkeypatch):
    """These pupils never say that they have seen one."""
    monkeypatch.setattr("lanarcade.games.trivia.rules.PICTURE_SECONDS", 0)


def room_with_a_tunnel(arcade, near, far):
    """Those who come before there is a way in count as on the LAN."""
    room = QuizRoom(arcade, *near)
    arcade.server.set_way_in("up", FIRST)
    room._hello = {"invitation": arcade.server.config.invitation, "pictures": True}
    for habit in far:
        room.players.append(room.join("Far"))
        room.habits[room.players[-1]] = habit
    return room


def until_away(arcade, client):
    eventually(lambda: arcade.server._lobby.call(lambda parts: parts.people.get(client.id).away))


def nodded_in(arcade, host, newcomer, name):
    """The name alone moves nobody, and its owner's whole name is told only to the host."""
    assert newcomer.refusal(GiveName(name)) == "name_taken"
    guests = host.until(lambda mirror: [one for one in mirror.remembered.returning if one.guest.player == newcomer.id])
    assert not (newcomer.ended or newcomer.mirror.house.student or newcomer.mirror.remembered.asked)
    host.do(Nod(newcomer.id, guests[0].regular.person.player))
    newcomer.until(lambda _: newcomer.ended)
    return arcade.rejoin(newcomer)


def only_the_first(match):
    return match.view.question.number == 1 and saying(RIGHT)(match)


@pytest.mark.parametrize("options", [{}, {"pace": "self"}, {"pace": "self", "timers": "same", "seconds": 3600}])
def test_a_pupils_name_and_the_teachers_nod_bring_back_their_marks_at_a_new_address(server, tmp_path, options):
    room = room_with_a_tunnel(server, [saying(RIGHT)], [only_the_first])
    room.start(**options)
    bo = room.players[1]
    if options:
        room.until(lambda: room.step.status == "1 of 2 have finished" and bo.view.question.number == 2)
    else:
        room.ask(1, 2)
    room.drop(bo)
    until_away(server, bo)
    server.server.set_way_in("down", FIRST)
    if "timers" in options:
        room.until(lambda: room.event.paused)
    server.server.set_way_in("up", SECOND)
    assert (impostor := room.join("Impostor")).refusal(GiveName("=Bo Ray")) == "name_taken"
    newcomer = room.join("Lucky Fox")
    assert newcomer.refusal(GiveName("Ann Lee")) == "name_taken"
    del room.habits[newcomer]
    back = nodded_in(server, room.host, newcomer, "=bo ray")
    assert back.id == bo.id and room.host.refusal(Nod(impostor.id, bo.id)) == "stale"
    room.habits[back] = saying(RIGHT)
    if options:
        room.press("RESULTS", "2 of 2")
    else:
        room.ask(4, 2)
    room.reach("over")
    assert marks(tmp_path, 2 if options else 1) == [["'=Bo Ray", *FULL_MARKS], ["Ann Lee", *FULL_MARKS]]


def test_so_it_does_when_latecomers_are_kept_out(server):
    room = room_with_a_tunnel(server, [], [saying(RIGHT)])
    room.start()
    room.steer("bar")
    room.drop(room.players[0])
    until_away(server, room.players[0])
    server.server.set_way_in("up", SECOND)
    newcomer = room.join("Lucky Fox")
    newcomer.until(lambda mirror: mirror.house.asks_name)
    assert nodded_in(server, room.host, newcomer, "Ann Lee").id == room.players[0].id


def test_so_it_does_after_a_crash(home):
    with journalled(home) as arcade:
        room = room_with_a_tunnel(arcade, [], [saying(RIGHT)])
        room.start()
        room.ask(1, 1)
    with journalled(home) as arcade:
        assert arcade.player("On the LAN").refusal(GiveName("Ann Lee")) == "name_taken"
        arcade.server.set_way_in("up", SECOND)
        newcomer = arcade.player("Lucky Fox", invitation=arcade.server.public_link)
        assert nodded_in(arcade, arcade.host(), newcomer, "Ann Lee").id == room.players[0].id


def test_pupils_outside_who_have_finished_may_leave_without_stopping_the_rest(server):
    room = room_with_a_tunnel(server, [None], [saying(RIGHT)] * 2)
    room.start(pace="self", timers="same", seconds=3600)
    room.until(lambda: room.step.status == "2 of 3 have finished")
    for far in room.players[1:]:
        room.drop(far)
    room.host.until(lambda mirror: mirror.public.down)
    assert not room.event.paused
