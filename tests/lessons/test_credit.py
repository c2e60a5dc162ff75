"""Moves made and moves missed come to the same for everyone."""

import pytest

from lanarcade.protocol.requests import GiveName, Leave, SitOut
from tests.events.test_absence import answer, at_question
from tests.lessons.classroom import Classroom, replying
from tests.lessons.test_running import sheet

pytestmark = pytest.mark.usefixtures("no_child")
THRICE = 'game = "steal-share"\noptions = { rounds = 3 }'


def moves(room):
    return {row["name"]: (int(row["moves_made"]), int(row["moves_missed"])) for row in sheet(room, "credit")}


def test_going_on_without_punishing_is_no_decision_whether_or_not_it_is_tapped(server, game_clock):
    room = Classroom(server, 3)
    punisher, tapper, _ = room.players
    for player in room.players:
        value = int(player is punisher)
        room.habits[player] = lambda match, value=value: match.view.role != "spend" and replying(value)(match)
    room.begin('game = "public-goods"\noptions = { rounds = 1, seats = 3, punishment = true, move_time = 600 }')
    room.next("names", "instructions")
    room.until(lambda: all(one.view.role == "spend" for one in room.players))
    punisher.reply(1)
    tapper.reply(0)
    game_clock.jump(server, 600)
    assert list(moves(room).values()) == [(2, 0)] * 3


def test_a_part_away_a_late_start_and_an_absence_all_count(server):
    room = Classroom(server, 3)
    ann, _, away = room.players
    room.page("set-roster", closed=False, students=[{"name": "Never Came"}])
    room.begin(THRICE, THRICE)
    room.next("names", "instructions", "results")
    room.until(lambda: not ann.table)
    away.do(SitOut())
    room.habits[ann] = lambda match: match.view.round < 3 and replying(0)(match)
    room.next("instructions")
    room.until(lambda: ann.match and not ann.match.outcome and ann.view.round == 3)
    server.settle()
    late = room.join("Late")
    late.do(GiveName("Late Comer"))
    room.seated(late)
    room.habits[ann] = replying(0)
    whole = dict.fromkeys(("Student Aa", "Student Ab"), (6, 0))
    assert moves(room) == whole | {"Student Ac": (3, 3), "Late Comer": (1, 5), "Never Came": (0, 6)}


def test_coming_late_to_a_shared_table_or_leaving_it_early_counts(server):
    room = Classroom(server, 2)
    ann, bob = room.players
    room.quiz(questions=3)
    answer(ann, bob)
    at_question(ann, 2)
    server.settle()
    room.seated(room.join("Late"))
    bob.do(Leave())
    room.habits[bob] = None
    assert moves(room) == {"Pupil 0": (3, 0), "Pupil 1": (1, 2), "Late": (2, 1)}
