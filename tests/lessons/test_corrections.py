"""A teacher's corrections reach every place where a mark is shown, whenever she makes them."""

import csv
import errno
import io
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from lanarcade.protocol.requests import BeginClass, BeginQuiz, GiveName
from lanarcade.records import recorder as recorder_module
from lanarcade.records.database import RecordsError, records_file
from lanarcade.records.recorder import Recorder
from lanarcade.records.spool import Spool
from tests.lessons.classroom import Classroom, post
from tests.lessons.test_quiz import RIGHT, WRONG, QuizRoom, saying
from tests.support import Arcade, eventually

pytestmark = pytest.mark.usefixtures("no_child")
NAMES = ANN, BO, CY, DI = "Ann Lee", "Bo Ray", "Cy Young", "Di Away"
HALF = RIGHT | {"Which are even?": "A", "About how much is pi?": "3"}
UNCORRECTED = {ANN: 4, BO: 0, CY: 2, DI: 0}


class Case(NamedTuple):
    correction: dict
    undo: dict
    marks: dict
    out_of: int = 4


def accept(question, text, accepted):
    return {"type": "accept_answer", "question": question, "text": text, "accepted": accepted}


def key(question, *correct):
    return {"type": "set_key", "question": question, "correct": correct}


def leave_out(question, out=True):
    return {"type": "leave_out", "question": question, "out": out}


def mark(pupil, value, question=0):
    return {"type": "set_mark", "pupil": pupil, "mark": value, "question": question}


def ask_again(question, again=True):
    return {"type": "ask_again", "question": question, "again": again}


def cases(pupils):
    return [
        Case(accept(3, "five-sider", True), accept(3, "Five-sider", False), {BO: 1}),
        Case(accept(3, "pentagono", False), accept(3, "pentagono", True), {ANN: 3, CY: 1}),
        Case(accept(4, "3", True), accept(4, "3", False), {CY: 3}),
        Case(key(1, 0), key(1, 1), {ANN: 3, BO: 1, CY: 1}),
        Case(key(1, 0, 1), key(1, 1), {BO: 1}),
        Case(key(2, 0), key(2, 0, 2), {ANN: 3, BO: 1, CY: 3}),
        Case(leave_out(1), leave_out(1, False), {ANN: 3, CY: 1}, out_of=3),
        Case(mark(pupils[BO], 1, 2), mark(pupils[BO], None, 2), {BO: 1}),
        Case(mark(pupils[ANN], 0, 1), mark(pupils[ANN], None, 1), {ANN: 3}),
        Case(mark(pupils[BO], 3), mark(pupils[BO], None), {BO: 3}),
        Case(mark(pupils[ANN], 1), mark(pupils[ANN], None), {ANN: 1}),
        Case(mark(pupils[DI], 2), mark(pupils[DI], None), {DI: 2}),
    ]


def places(points):
    return {name: 1 + sum(other > own for other in points.values()) for name, own in points.items()}


class Marking(QuizRoom):
    """Ann is always right, Bo always wrong, Cy half right, and Di absent. `marks` are by name."""

    def sit(self, questions=5, listed=True, **options):
        if listed:
            self.page("set-roster", closed=True, students=[{"name": name} for name in NAMES])
        self.host.do(BeginQuiz("Test", {"leaderboard": True, **options}))
        for player, name in zip(self.players, NAMES, strict=False):
            player.do(GiveName(name))
        self.next("names")
        self.quiz_id = self.event.event
        self.ask(questions, len(self.players))
        if questions == 5:
            self.reach("over")
        self.pupils = {one["name"]: one["pupil"] for one in self.look("report")["pupils"]}
        return self

    def look(self, piece):
        return self.page("look")[piece][1]

    def correct(self, correction, **more):
        return self.page("correct", event=self.quiz_id, correction=correction, **more)

    def refused(self, correction, route="correct"):
        body = {"event": self.quiz_id, "correction": correction}
        status, answer = post(self.arcade.port, route, body, self.arcade.server.config.host_secret)
        assert status >= 400, answer
        return answer["code"], answer["reason"]

    def sheet(self, kind):
        return list(csv.DictReader(io.StringIO(self.page("file", event=self.quiz_id, kind=kind).decode("utf-8-sig"))))

    def check_report(self, report, marks, out_of=4):
        assert {one["name"]: (one["correct"], one["out_of"]) for one in report["pupils"]} == {
            name: (right, out_of) for name, right in marks.items()
        }

    def check_sheets(self, marks, out_of=4):
        rows = {row["name"]: (int(row["correct"]), int(row["out_of"])) for row in self.sheet("marks")}
        assert rows == {name: (right, out_of) for name, right in marks.items()}
        points, moves = points_of(marks), self.sheet("moves")
        for column in ("earned", "event_points"):
            assert {name: sum(int(row[column]) for row in moves if row["student"] == name) for name in points} == points
        assert {row["student"]: int(row["total"]) for row in moves} == points
        assert {(row["student"], int(row["place"])) for row in moves} == set(places(points).items())

    def check_phones(self, marks, out_of=4):
        points = points_of(marks)
        for player, name in zip(self.players, NAMES, strict=False):
            player.until(lambda mirror: mirror.lesson.lines == (f"You got {marks[name]} of {out_of} right.",))
        expected = {
            one.id: (points[name], places(points)[name]) for one, name in zip(self.players, NAMES, strict=False)
        }
        for viewer in (self.host, *self.players):
            viewer.until(
                lambda mirror: (
                    {one.person.player: (one.points, one.place) for one in mirror.event.standings} == expected
                )
            )

    def to_the_podium(self):
        while self.step.step != "podium":
            moment = self.step.moment
            self.next("debrief")
            self.until(lambda: self.step.moment != moment)


def points_of(marks):
    return {name: 10 * marks[name] for name in (ANN, BO, CY)}


def three_pupils(arcade):
    return Marking(arcade, saying(RIGHT), saying(WRONG), saying(HALF))


def serving(stack, warn=pytest.fail):
    return stack.enter_context(Arcade(recorder=stack.enter_context(Recorder(warn))))


def after_a_restart(stack, room):
    again = Marking(serving(stack))
    again.quiz_id, again.pupils = room.quiz_id, room.pupils
    return again


def test_in_mid_quiz_the_leaderboard_follows_each_correction_and_its_undo(server):
    room = three_pupils(server).sit(questions=4)
    room.press("SHOW THE ANSWER", "3 of")
    seats = [one.until(lambda mirror: mirror.match).seat for one in room.players]
    for case in cases(room.pupils):
        for correction, changes, out_of in ((case.correction, case.marks, case.out_of), (case.undo, {}, 4)):
            room.correct(correction)
            room.check_report(room.look("report"), UNCORRECTED | changes, out_of)
            points = list(points_of(UNCORRECTED | changes).values())
            for player, seat, own in zip(room.players, seats, points, strict=True):
                player.sees(lambda view: view.scores[seat] == own)
            eventually(lambda: [score for _, score in room.look("stage")["leaders"]] == sorted(points, reverse=True))


@pytest.mark.parametrize("number", range(12))
def test_after_the_end_a_correction_and_its_undo_reach_the_phones_the_page_and_the_sheets(server, number):
    room = three_pupils(server).sit()
    case = cases(room.pupils)[number]
    room.to_the_podium()
    for correction, changes, out_of in ((case.correction, case.marks, case.out_of), (case.undo, {}, 4)):
        room.correct(correction)
        room.check_report(room.look("report"), UNCORRECTED | changes, out_of)
        room.check_sheets(UNCORRECTED | changes, out_of)
        room.check_phones(UNCORRECTED | changes, out_of)


@pytest.mark.timeout(300)
@pytest.mark.parametrize("restart", [False, True], ids=["another event has begun", "after a restart"])
def test_an_old_quiz_takes_each_correction_and_its_undo(restart):
    with ExitStack() as stack:
        room = three_pupils(serving(stack)).sit()
        if restart:
            stack.close()
            room = after_a_restart(stack, room)
        room.page("set-roster", closed=True, students=[{"name": "Another Class"}])
        room.host.do(BeginQuiz("Test", {}))
        for case in cases(room.pupils):
            room.check_report(room.correct(case.correction)["report"], UNCORRECTED | case.marks, case.out_of)
            room.check_sheets(UNCORRECTED | case.marks, case.out_of)
            room.check_report(room.correct(case.undo)["report"], UNCORRECTED)
        room.check_sheets(UNCORRECTED)
        assert not any(one["left_out"] or one["key"] != one["pack_key"] for one in room.look("report")["questions"])


def test_corrections_made_live_and_later_outlast_restarts_and_move_with_a_player():
    with ExitStack() as stack:
        room = three_pupils(serving(stack)).sit()
        room.correct(accept(3, "five-sider", True))
        cy = room.players[2].id
        stack.close()
        room = after_a_restart(stack, room)
        who = room.correct({"type": "identify", "player": cy, "student": room.pupils[DI]})["who"]
        assert {one["player"]: one["student"] for one in who["players"]}[cy] == room.pupils[DI]
        stack.close()
        room = after_a_restart(stack, room)
        room.check_report(room.page("results", event=room.quiz_id)["report"], {ANN: 4, BO: 1, CY: 0, DI: 2})
        assert {row["student"] for row in room.sheet("moves") if row["player_id"] == cy} == {DI}


def test_two_players_who_are_one_student_are_paid_once_on_the_leaderboard(server):
    room = Marking(server, saying(RIGHT), saying(RIGHT)).sit(questions=1)
    room.correct({"type": "identify", "player": room.players[1].id, "student": room.pupils[ANN]})
    room.press("SHOW THE ANSWER", "2 of")
    eventually(lambda: sum(score for _, score in room.look("stage")["leaders"]) == 20)
    room.check_report(room.look("report"), {ANN: 2, BO: 0, CY: 0, DI: 0}, out_of=2)


@pytest.mark.parametrize("old", [False, True], ids=["live", "old"])
def test_a_bad_correction_is_refused_with_its_reason_and_changes_nothing(server, old):
    room = three_pupils(server).sit()
    bo, passer_by = room.pupils[BO], room.join("Passer-by")
    if old:
        room.host.do(BeginQuiz("Test", {}))
    before = room.page("results", event=room.quiz_id)
    for correction, reason in [
        (accept(6, "x", True), "There is no question 6"),
        (accept(1, "Cat", True), "that was typed"),
        (key(0, 0), "There is no question 0"),
        (key(1, 2), "2 choices"),
        (key(1), "at least one"),
        (key(5, 0), "no right choice"),
        (leave_out(-1), "There is no question -1"),
        (mark("nobody", 1), "not in this quiz's class"),
        (mark(bo, 1, 9), "There is no question 9"),
        (mark(bo, 2, 1), "from 0 to 1"),
        (mark(bo, 5), "from 0 to 4"),
        (mark(bo, -1), "from 0 to 4"),
        (mark(bo, 1, 5), "A poll"),
        (ask_again(1), "no longer in the room" if old else "nobody answered"),
        ({"type": "identify", "player": "nobody", "student": bo}, "No such player"),
        ({"type": "identify", "player": passer_by.id, "student": bo}, "No such player"),
        ({"type": "identify", "player": room.players[0].id, "student": "nobody"}, "not in this class"),
    ]:
        assert reason in room.refused(correction)[1], correction
    assert room.page("results", event=room.quiz_id) == before
    room.quiz_id = "no-such-event"
    assert "has been saved" in room.refused(leave_out(1))[1]


def test_a_question_that_nobody_answered_is_asked_again_unless_that_is_undone(server):
    room = Marking(server, None).sit(questions=0)
    room.ask(2, 0)
    room.habits[room.players[0]] = saying(RIGHT)
    for correction in (ask_again(1), ask_again(1), ask_again(2), ask_again(1, again=False)):
        room.correct(correction)
    assert room.look("again") == {"possible": [1, 2], "to_come": [2]}
    assert "not waiting" in room.refused(ask_again(1, again=False))[1]
    room.ask(4, 1)
    room.reach("over")
    room.check_report(room.look("report"), {ANN: 3, BO: 0, CY: 0, DI: 0})
    room.correct(ask_again(1))
    room.ask(1, 1)
    room.players[0].until(lambda mirror: mirror.lesson.lines == ("You got 4 of 4 right.",))
    assert [row["correct"] for row in room.sheet("marks")] == ["4", "0", "0", "0"]


def test_a_pupil_with_one_right_of_one_answered_is_not_flagged(server):
    def first_only(answers):
        return lambda match: match.view.question.number == 1 and saying(answers)(match)

    room = Marking(server, first_only(RIGHT), first_only(WRONG)).sit(questions=0, pace="self")
    room.until(lambda: [one["unanswered"] for one in room.look("report")["pupils"]] == [3, 3, 4, 4])
    assert [one["name"] for one in room.look("report")["pupils"] if one["needs_help"]] == [BO]


@pytest.mark.parametrize("old", [False, True], ids=["live", "old"])
def test_a_correction_that_cannot_be_saved_says_so_and_is_saved_when_it_can_be(monkeypatch, old):
    def no_records(*_):
        raise RecordsError("The disk is full.")

    def no_spool(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with ExitStack() as stack:
        room = three_pupils(serving(stack, warn=lambda _: None)).sit()
        if old:
            room.host.do(BeginQuiz("Test", {}))
        room.check_sheets(UNCORRECTED)
        with monkeypatch.context() as full_disk:
            full_disk.setattr(recorder_module, "append", no_records)
            full_disk.setattr(Spool, "add", no_spool)
            code, reason = room.refused(accept(3, "five-sider", True))
            assert code == "not_saved" and "No space left" in reason and "No space left" in room.look("trouble")
        stack.close()
        after_a_restart(stack, room).check_sheets(UNCORRECTED | {BO: 1})


def test_a_quiz_finished_while_the_records_cannot_be_written_has_its_marks_after_a_restart():
    records_file().parent.mkdir()
    records_file().write_bytes(b"This is no database. " * 100)
    with ExitStack() as stack:
        room = three_pupils(serving(stack, warn=lambda _: None)).sit(listed=False)
        room.correct(accept(3, "five-sider", True))
        assert "not being saved" in room.look("trouble")
        room.check_sheets({ANN: 4, BO: 1, CY: 2})
        stack.close()
        records_file().unlink()
        room = after_a_restart(stack, room)
        room.check_sheets({ANN: 4, BO: 1, CY: 2})
        assert [one["event"] for one in room.page("events")] == [room.quiz_id] and room.look("trouble") == ""


def test_a_class_event_has_results_and_a_handout(server):
    room = Classroom(server, 2)
    room.host.do(BeginClass({"pairings": 1, "rounds": 2}))
    event = room.reach("over").event
    live = room.page("look")["results"][1]
    assert live["charts"] and room.page("results", event=event)["results"] == live
    assert live["charts"][0]["chart"]["title"].encode() in room.page("file", event=event, kind="handout")
