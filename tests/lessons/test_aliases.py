"""The podium of an anonymous lesson."""

import pytest

from lanarcade.engine.text import LONGEST_NAME
from lanarcade.events.aliases import aliases
from lanarcade.languages import language_for
from lanarcade.protocol.requests import BeginClass, Steer
from tests.events.machine import Machine
from tests.lessons.classroom import Classroom
from tests.support import both_forms


def to_the_podium(room):
    while room.until(lambda: room.event.phase == "over" and room.step.step != "playing") and room.step.next:
        moment = room.step.moment
        room.host.do(Steer("next", moment))
        room.until(lambda: room.step.moment != moment)


@both_forms
def test_each_student_finds_their_own_alias_on_the_podium_and_nobody_elses(server):
    room = Classroom(server, 14)
    room.begin('game = "steal-share"\noptions = { rounds = 1 }', podium=True)
    room.next("names", "instructions")
    to_the_podium(room)
    room.until(lambda: len(room.event.standings) == 14)
    shown, own = [one.person for one in room.event.standings], {}
    assert [one.name for one in shown] == sorted(one.name for one in shown)  # They all tie.
    assert {one.player for one in shown} == {""}
    for player in room.players:
        own[player] = player.until(lambda mirror: mirror.standing.place and mirror.standing.person)
        assert player.mirror.lesson.lines[0] == f"On the podium, you are {own[player].name}."
        assert {one.person.player for one in player.mirror.event.standings} == {"", player.id}
    assert {(one.name, one.avatar) for one in own.values()} == {(one.name, one.avatar) for one in shown}
    first = room.players[0]
    room.drop(first)
    assert room.rejoin(first).until(lambda mirror: mirror.event and mirror.standing).person == own[first]


@pytest.mark.parametrize("size", [5, 12, 500])
def test_aliases_are_distinct_and_fall_by_lot(size):
    dealt = [aliases(Machine(BeginClass({}), size, seed).event) for seed in range(6)]
    for names in dealt:
        assert len({one.name for one in names.values()}) == size
        assert len({one.avatar for one in names.values()}) == min(size, 12)
        assert max(len(one.name) for one in names.values()) <= LONGEST_NAME
    for language in map(language_for, ("de", "ja")):
        said = {language.say(one.name) for one in dealt[0].values()}
        assert len(said) == size and said.isdisjoint(one.name for one in dealt[0].values())
    assert len({names["p0"].avatar for names in dealt}) > 1
