"""Lessons, over real sockets."""

import csv
import io
import re
from collections import Counter

import openpyxl
import pytest
from msgspec.structs import replace

from lanarcade.cli.main import main
from lanarcade.engine.model import Reply
from lanarcade.games.steal_share.model import StealShareOptions
from lanarcade.protocol.messages import Results, Update
from lanarcade.protocol.requests import (
    AnswerCheck,
    BeginClass,
    GiveName,
    Leave,
    Rename,
    SitOut,
    Steer,
    Watch,
)
from lanarcade.records.recorder import Recorder
from tests.lessons.classroom import Classroom, replying
from tests.support import Arcade, both_forms

pytestmark = pytest.mark.usefixtures("no_child")
ONCE = 'game = "steal-share"\noptions = { rounds = 1 }'
HOSTILE = '=1+1 <img src=x onerror="alert(1)">'


def sheet(room, kind):
    data = room.page("file", event=room.reach("over").event, kind=kind)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_lesson_waits_for_next_and_a_double_press_moves_it_once(server):
    room = Classroom(server, 2)
    room.begin(ONCE, 'game = "steal-share"\ncheck = true\noptions = { rounds = 1, victim = -7 }')
    room.next("names", "instructions")
    moment = room.at("results").moment
    for _ in range(2):
        room.host.do(Steer("next", moment))
    ann = room.players[0]
    check = ann.until(lambda mirror: mirror.lesson.check)
    assert room.at("instructions").part == 1 and "SHARE gets -7" in " ".join(ann.mirror.lesson.lines)
    assert ann.refusal(AnswerCheck(1, check.choices.index("5"))) == "not_right"
    ann.do(AnswerCheck(1, check.choices.index("-7")))
    room.until(lambda: room.step.status == "1 of 2 have passed the check" and ann.mirror.lesson.passed)


def heard_through_an_unknown_end(monkeypatch, end):
    """All that two students and the host are sent until round 4, without what differs from one run to the next."""
    monkeypatch.setattr(StealShareOptions, "last_round", lambda *_: end)
    with Arcade() as arcade:
        room = Classroom(arcade, 4)
        slow = room.players[0]
        room.habits[slow] = lambda match: match.view.round < 4 and replying(0)(match)
        room.begin('game = "steal-share"\noptions = { rounds = 2, ending = 20 }')
        room.next("names", "instructions")
        room.until(lambda: sum(one.view.round == 4 and one.view.in_step for one in room.players) == 2)
        quick = next(one for one in room.players if one.view.round == 4 and one.view.in_step)
        room.until(
            lambda: slow.view.round == 4 and (chart := room.host.mirror.results.charts) and len(chart[0].ticks) == 3
        )
        heard = [*(one.raw.decode() for one in (slow, quick, room.host)), str(room.page("look"))]
        shown = (
            replace(slow.view, committed=(), scores=(), past=len(slow.view.past)),
            replace(quick.view, scores=(), past=len(quick.view.past)),
            quick.match.outcome,
            slow.table.options,
            slow.mirror.lesson.lines,
            room.host.mirror.results.charts,
            room.step.status,
        )
        room.habits[slow] = replying(0)
        room.reach("over")
        lengths = {
            room.until(lambda: [u for u in one.received(Update) if u.outcome])[0].view.round for one in room.players
        }
    return heard, shown, lengths


def test_an_unknown_end_is_the_whole_rooms_and_reaches_no_client(monkeypatch):
    (heard, shown, lengths), (_, other, other_lengths) = (
        heard_through_an_unknown_end(monkeypatch, end) for end in (47, 4)
    )
    assert (lengths, other_lengths) == ({47}, {4})
    assert shown == other
    assert not re.search(r"[:\[,] ?47[,\]}]", " ".join(heard))


def test_a_latecomer_to_an_unknown_end_stops_when_the_room_does(server, monkeypatch):
    monkeypatch.setattr(StealShareOptions, "last_round", lambda *_: 9)
    room = Classroom(server, 2)
    ann = room.players[0]
    room.habits[ann] = lambda match: match.view.round < 5 and replying(0)(match)
    room.begin('game = "steal-share"\noptions = { rounds = 2, ending = 20 }')
    room.next("names", "instructions")
    room.until(lambda: ann.match and ann.view.round == 5)
    server.settle()
    late = room.join("Late")
    assert late.refusal(Watch(ann.table.table)) == "not_host"
    late.do(GiveName("Late Comer"))
    assert late.until(lambda mirror: mirror.table).options["rounds"] == 1
    room.habits[ann] = replying(0)
    assert [row["round"] for row in sheet(room, "moves") if row["student"] == "Late Comer"] == list("56789")


def test_strangers_never_meet_twice_and_a_round_robin_meets_everyone(server):
    room = Classroom(server, 6)
    room.begin(f'matching = "strangers"\npairings = 5\n{ONCE}', f'matching = "round-robin"\n{ONCE}')
    room.next("names", "instructions", "results", "instructions")
    met = Counter((row["part"], row["player_id"], row["opponent_id"]) for row in sheet(room, "moves"))
    assert len(met) == 2 * 6 * 5 and set(met.values()) == {1}


def test_marked_bots_fill_a_group_and_stay_out_of_the_chart_and_the_credit(server):
    room = Classroom(server, 5)
    room.habits = dict.fromkeys(room.players, replying(20))
    room.begin('game = "public-goods"\noptions = { rounds = 1 }')
    room.next("names", "instructions")
    assert Counter((row["bot"], row["move"]) for row in sheet(room, "moves")) == {("0", "20"): 5, ("1", "10"): 3}
    assert sorted(row["coins"] for row in sheet(room, "credit")) == ["25", "40", "40", "40", "40"]
    room.at("debrief")
    assert [(one.value, one.students) for one in room.host.mirror.results.charts[0].series[0].points] == [(100, 5)]


def test_treatments_split_the_class_and_each_half_reads_only_its_own(server):
    room = Classroom(server, 8)
    sides = '[[part.treatment]]\nname = "Low"\n[[part.treatment]]\nname = "High"\noptions = { both_share = 44 }'
    room.begin(f"{ONCE}\n{sides}")
    room.next("names")
    told = ["44" in " ".join(one.until(lambda mirror: mirror.lesson.lines)) for one in room.players]
    assert sum(told) == 4 and "44" not in " ".join(room.at("instructions").lines)
    room.next("instructions")
    earned = {row["player_id"]: (row["treatment"], row["earned"]) for row in sheet(room, "moves")}
    assert [earned[one.id] for one in room.players] == [("High", "44") if high else ("Low", "3") for high in told]


def test_one_who_leaves_keeps_their_coins_and_their_partner_plays_on(server, no_grace):
    room = Classroom(server, 2)
    ann, _ = room.players
    room.habits[ann] = lambda match: match.view.round == 1 and replying(0)(match)
    room.begin('game = "steal-share"\noptions = { rounds = 3 }')
    room.next("names", "instructions")
    room.until(lambda: ann.match and ann.view.round == 2)
    ann.do(Leave())
    assert [list(row.values())[2:] for row in sheet(room, "credit")] == [["1", "1", "2", "3"], ["1", "3", "0", "9"]]


@pytest.mark.parametrize("podium", [False, True])
@both_forms
def test_an_anonymous_lesson_names_nobody_to_the_end_and_only_a_host_gets_results(server, podium):
    room = Classroom(server, 3)
    projector = room.join("Projector")
    projector.do(SitOut())
    room.begin('game = "steal-share"\noptions = { rounds = 3 }', podium=podium)
    room.next("names", "instructions")
    while room.until(lambda: room.event.phase == "over" and room.step.step != "playing") and room.step.next:
        moment = room.step.moment
        room.host.do(Steer("next", moment))
        room.until(lambda: room.step.moment != moment)
    room.until(
        lambda: len(room.event.standings) == 3 * podium and all(one.mirror.lesson.strategy for one in room.players)
    )
    room.until(lambda: projector.mirror.lesson.step == room.step.step)
    assert len({one.person.name for one in room.event.standings} - {"Somebody"}) == 3 * podium
    for client in (room.host, projector, *room.players):
        assert set(re.findall(r"Student \w+", client.raw.decode())) == {client.mirror.house.student} - {""}
    assert [client for client in (projector, *room.players) if client.received(Results)] == []
    assert not projector.mirror.lesson.lines and room.host.mirror.results.charts


def test_a_lesson_outlives_its_server(home, no_grace):
    with Recorder(pytest.fail) as recorder:
        arcade = Arcade(recorder=recorder)
        room = Classroom(arcade, 2)
        room.begin('game = "trust"\noptions = { rounds = 2 }', ONCE)
        room.next("names", "instructions")
        charts = room.at("results") and room.host.mirror.results.charts
        arcade.close(for_good=False)
    with Recorder(pytest.fail) as recorder, Arcade(recorder=recorder) as arcade:
        again = Classroom(arcade, 0)
        for player in room.players:
            again.rejoin(player)
        assert again.at("results") and again.host.mirror.results.charts == charts
        again.next("results", "instructions")
        again.at("debrief")
        assert [
            one.mirror.standing.points for one in again.habits if again.until(lambda: one.mirror.event.phase == "over")
        ] == [13, 13]


def test_students_text_stays_text_in_every_file(server, tmp_path, capsys):
    room = Classroom(server, 2)
    room.page(
        "set-roster",
        closed=False,
        students=[{"name": HOSTILE, "student_id": "007"}, {"name": "Absent", "student_id": "12"}],
    )
    room.habits = dict.fromkeys(
        room.players,
        lambda match: match.prompt and Reply(match.prompt.id, HOSTILE if match.prompt.kind == "text" else 0),
    )
    room.begin('game = "steal-share"\noptions = { rounds = 1, talk = true }', named=False, title="<b>Title</b>")
    for player, name in zip(room.players, ("007", "@Bob"), strict=True):
        player.do(GiveName(name))
    room.next("names", "instructions")
    credit = [(row["student_id"], row["name"], row["coins"]) for row in sheet(room, "credit")]
    assert credit == [("'007", f"'{HOSTILE}", "3"), ("12", "Absent", "0"), ("", "'@Bob", "3")]
    assert {row["message"] for row in sheet(room, "moves")} == {f"'{HOSTILE}"}
    files = {
        flag: tmp_path / name for flag, name in (("--credit", "c.xlsx"), ("--csv", "m.xlsx"), ("--handout", "h.html"))
    }
    assert main(["history", "--event", "last", *(str(word) for pair in files.items() for word in pair)]) == 0
    for flag in ("--credit", "--csv"):
        cells = [cell for row in openpyxl.load_workbook(files[flag]).active for cell in row]
        assert {(cell.value, cell.data_type) for cell in cells} >= {(HOSTILE, "s"), ("007", "s"), (3, "n")}
    handout = files["--handout"].read_text(encoding="utf-8")
    assert "&lt;b&gt;Title" in handout and "<svg" in handout and not re.search("<b>Title|<img|Bob|src=|href=", handout)


def test_a_name_is_given_once_and_a_closed_list_takes_only_its_own(server):
    room = Classroom(server, 2)
    ann, eve = room.players
    name = "Ann Wilhelmina Featherstonehaugh-Cholmondeley of Worcester"
    room.page("set-roster", closed=True, students=[{"name": name, "student_id": "s1"}, {"name": "Secret Absentee"}])
    ann.until(lambda mirror: mirror.house.asks_name)
    ann.do(GiveName("S1"))
    assert [eve.refusal(GiveName(typed)) for typed in ("Eve", "s1", "2abcd")] == [
        "not_listed",
        "name_taken",
        "not_listed",
    ]
    room.begin(ONCE, named=False)
    eve.do(Rename("Secret"))
    assert room.until(lambda: room.step.status == "1 student in, 1 still to give a name")
    assert [one["status"] for one in room.page("look")["attendees"][1]] == ["here", "absent", "watching", "unnamed"]
    room.steer("finish")
    room.host.do(BeginClass({"real_names": True}))
    assert ann.until(lambda mirror: not mirror.lesson and mirror.standing).person.name == "Ann W."
    assert not ann.mirror.standing.unnamed and b"Absentee" not in eve.raw + ann.raw
