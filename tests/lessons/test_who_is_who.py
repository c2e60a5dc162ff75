"""Whose marks are whose: names, class lists and devices, over real sockets."""

import json
import re
import sqlite3

import pytest

from lanarcade.archive.classes import all_classes
from lanarcade.engine.model import Reply
from lanarcade.games.trivia.model import Seen
from lanarcade.protocol.requests import (
    AcceptAnswer,
    BeginQuiz,
    Eject,
    GiveName,
    Identify,
    ShareDevices,
)
from lanarcade.records import database
from tests.lessons.classroom import post, replying
from tests.lessons.test_quiz import RIGHT, WRONG, QuizRoom, saying
from tests.records.support import recording
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("no_child")
CLASS = {"101": "Ann Lee", "102": "Bo Ray", "103": "Cy Young"}
OTHER_CLASS = {"101": "Di Moss", "102": "Ed Park"}


def rows(students):
    return [{"name": name, "student_id": number} for number, name in students.items()]


class School(QuizRoom):
    def __init__(self, arcade, students=CLASS):
        super().__init__(arcade)
        if students:
            self.use(students)

    def use(self, students):
        self.page("set-roster", students=rows(students), closed=True)

    def pupil(self, typed="", answers=RIGHT, **hello):
        client = self.join(f"Nick {len(self.habits)}", pictures=True, **hello)
        self.habits[client] = answers and saying(answers)
        if typed:
            client.do(GiveName(typed))
        return client

    def open(self, **options):
        before = self.event and self.event.event
        self.host.do(BeginQuiz("Test", options))
        self.until(lambda: self.event.event != before and self.step.step == "names")

    def alone(self, **options):
        self.open(pace="self", **options)
        self.next("names")

    def finished(self, count):
        self.until(lambda: self.step.status == f"{count} of {count} have finished")

    def end(self, count):
        self.finished(count)
        self.steer("finish")
        return self.reach("over").event

    def report(self, event=None):
        return self.page("results", event=event or self.event.event)

    def marks(self, event=None):
        """By name. An absentee has none."""
        pupils = self.report(event)["report"]["pupils"]
        return {one["name"]: one["correct"] if one["present"] else None for one in pupils}

    def identity(self, name):
        return next(key for key, one in self.report()["who"]["students"].items() if one["name"] == name)

    def flags(self, client):
        return " ".join(next(one for one in self.report()["who"]["players"] if one["player"] == client.id)["flags"])


def taken_for(client):
    client.ask(ShareDevices())  # It is refused, and all that was sent earlier has then arrived.
    return client.mirror.house.student


@pytest.fixture
def school(server):
    return School(server)


def test_a_spelling_corrected_in_mid_quiz_moves_no_mark(school):
    ann = school.pupil("Ann Lee")
    school.open()
    school.next("names")
    school.ask(2, 1)
    school.use(CLASS | {"101": "Anne Leigh"})
    school.ask(3, 1)
    school.reach("over")
    assert school.marks() == {"Anne Leigh": 4, "Bo Ray": None, "Cy Young": None}
    assert taken_for(ann) == "Anne Leigh"


def test_a_finished_quiz_keeps_its_class_when_another_is_loaded(school):
    bo = school.pupil("102", WRONG)
    school.alone()
    school.end(1)
    school.use(OTHER_CLASS)
    school.host.do(AcceptAnswer(3, "five-sider"))
    assert taken_for(bo) == "" and bo.mirror.house.asks_name
    bo.do(GiveName("Ed Park"))
    assert school.marks() == {"Ann Lee": None, "Bo Ray": 1, "Cy Young": None}


def test_a_latecomer_who_is_removed_keeps_their_mark(school):
    school.pupil("101", WRONG)
    school.alone()
    school.finished(1)
    late = school.pupil("103")
    school.finished(2)
    del school.habits[late]
    school.host.do(Eject(late.id))
    school.end(2)
    assert school.marks() == {"Ann Lee": 0, "Bo Ray": None, "Cy Young": 4}


@pytest.mark.parametrize("when", ["in the match", "after the end"])
@pytest.mark.parametrize("who", ["pupil", "teacher"])
def test_wrong_student_moves_the_marks(school, when, who):
    cy = school.pupil("101")
    school.open()
    school.next("names")
    school.ask(4 if when == "in the match" else 5, 1)
    if when == "after the end":
        school.reach("over")
    school.host.do(Identify(cy.id))
    assert taken_for(cy) == "" and cy.mirror.house.asks_name
    cy.do(GiveName("103")) if who == "pupil" else school.host.do(Identify(cy.id, school.identity("Cy Young")))
    assert taken_for(cy) == "Cy Y." and not cy.mirror.house.asks_name
    school.ask(when == "in the match", 1)
    school.reach("over")
    assert school.marks() == {"Ann Lee": None, "Bo Ray": None, "Cy Young": 4}


def test_wrong_student_in_a_lessons_last_match_moves_the_credit(school):
    cy, bo = school.pupil("101"), school.pupil("102")
    school.habits |= {cy: replying(0), bo: None}
    school.begin('game = "steal-share"\noptions = { rounds = 1, move_time = 3600 }', named=False)
    school.next("names", "instructions")
    school.seated(cy, bo)
    school.until(lambda: not cy.match.prompt)
    school.host.do(Identify(cy.id))
    cy.do(GiveName("103"))
    school.habits[bo] = replying(0)
    school.reach("over")
    who = school.report()["who"]
    moves = {who["students"][one["student"]]["name"]: one["moves"] for one in who["players"]}
    assert moves == {"Cy Young": 1, "Bo Ray": 1}


def test_an_unknown_player_or_student_is_refused(school):
    ann = school.pupil("101")
    school.alone()
    school.end(1)
    assert school.host.refusal(Identify("nobody")) == "no_such_player"
    assert school.host.refusal(Identify(ann.id, "nobody")) == "no_such_student"
    assert taken_for(ann) == "Ann L." and school.marks()["Ann Lee"] == 4


def test_a_mistyped_id_is_seen_and_undone(school):
    school.open(pace="self")
    ann, bo = school.pupil("102"), school.pupil(answers=WRONG)
    assert taken_for(ann) == "Bo R." and bo.refusal(GiveName("102")) == "name_taken"
    ann.do(GiveName(""))
    assert taken_for(ann) == "" and ann.mirror.house.asks_name
    bo.do(GiveName("102"))
    ann.do(GiveName("101"))
    school.next("names")
    school.end(2)
    assert school.marks() == {"Ann Lee": 4, "Bo Ray": 0, "Cy Young": None}
    assert "also used as Bo Ray" in school.flags(ann) and "Another device had this name" in school.flags(bo)


def test_a_second_pupil_takes_the_tablet_over_until_they_have_moved(school):
    tablet = school.pupil("101", device="tablet")
    school.alone()
    first = school.end(1)
    school.habits[tablet] = None
    school.alone()
    school.seated(tablet)
    assert taken_for(tablet) == "Ann L." and tablet.mirror.event.real_names
    assert tablet.refusal(GiveName("")) == "already_seated"
    tablet.do(GiveName("102"))
    tablet.play(Reply(1, 1))
    tablet.sees(lambda view: view.question.number == 2)
    assert [tablet.refusal(GiveName(typed)) for typed in ("", "103")] == ["already_named"] * 2
    school.habits[tablet] = saying(WRONG)
    school.end(1)
    assert school.marks() == {"Ann Lee": None, "Bo Ray": 1, "Cy Young": None}
    assert school.marks(first) == {"Ann Lee": 4, "Bo Ray": None, "Cy Young": None}


def test_a_name_is_fixed_once_an_answer_has_been_marked(school):
    ann = school.pupil("101")
    school.pupil("102", None)
    school.open()
    school.next("names")
    school.until(lambda: school.step.status == "1 of 2 answered")
    school.press("SHOW THE ANSWER")
    school.until(lambda: ann.view.reveal)
    assert ann.refusal(GiveName("103")) == "already_named"


def test_a_second_tab_has_no_seat_until_the_teacher_allows_sharing(school):
    school.pupil("101", device="tablet")
    school.alone()
    school.finished(1)
    tab = school.pupil("102", WRONG, device="tablet")
    school.until(lambda: "another pupil" in tab.mirror.lesson.lines[0])
    assert b"barks" not in tab.raw
    school.host.do(ShareDevices())
    school.end(2)
    assert school.marks() == {"Ann Lee": 4, "Bo Ray": 0, "Cy Young": None}
    assert "also used as Ann Lee" in school.flags(tab)


@pytest.mark.parametrize("tabs", [False, True])
def test_typing_ids_in_turn_neither_reads_nor_holds_the_list(server, tabs):
    students = {str(100 + number): f"Kim{chr(97 + number)} Secret" for number in range(12)}
    school = School(server, students)
    school.open(leaderboard=True)
    nosy = [school.pupil(device="one") for _ in (students if tabs else "1")]
    answers = [nosy[place % len(nosy)].ask(GiveName(number)) for place, number in enumerate(students)]
    assert [getattr(one, "code", "") for one in answers] == [""] * 4 + ["too_many_guesses"] * 8
    assert [name for one in nosy if (name := taken_for(one))] == ["Kimd S."]
    assert not any(b"Secret" in one.raw for one in nosy)
    assert taken_for(school.pupil("100", device="another")) == "Kima S."


def test_two_players_can_be_one_student(school):
    first = school.pupil("101")
    school.alone()
    school.finished(1)
    second = school.pupil("102", WRONG)
    school.end(2)
    school.host.do(Identify(second.id, school.identity("Ann Lee")))
    assert school.marks() == {"Ann Lee": 4, "Bo Ray": None, "Cy Young": None}
    assert all("more than one device" in school.flags(one) for one in (first, second))


def test_a_list_that_cannot_be_saved_is_refused_and_not_used(server, school, monkeypatch):
    def full(*_, **__):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    school.page("classes")  # This waits for the recorder, which must not meet the full disk too.
    with monkeypatch.context() as patch:
        patch.setattr(database.sqlite3, "connect", full)
        body = {"students": rows(OTHER_CLASS), "closed": True}
        status, answer = post(server.port, "set-roster", body, server.server.config.host_secret)
    assert status >= 400 and answer["code"] == "not_saved"
    assert taken_for(school.pupil("101")) == "Ann L."
    assert [len(one.students) for one in all_classes().values()] == [3]


def test_two_servers_on_one_folder_keep_both_classes(school):
    with recording() as second:
        other = School(second, OTHER_CLASS)
        school.page("change-class", key=school.host.until(lambda mirror: mirror.lessons.class_key), closed=False)
        assert taken_for(other.pupil("101")) == "Di M."
    assert taken_for(school.pupil("101")) == "Ann L."
    lists = {tuple(student.name for student in one.students) for one in all_classes().values()}
    assert lists == {tuple(CLASS.values()), tuple(OTHER_CLASS.values())}


def test_the_released_class_list_opens_with_its_names_and_moved_devices(home):
    with recording() as arcade:
        ann, old, new, zed = (arcade.player(name).mirror.welcome for name in ("Ann", "Old", "New", "Zed"))
    listed = rows(CLASS)
    students = {ann.player: listed[0], old.player: listed[1], zed.player: {"name": "Zed Unlisted"}}
    roster = {"listed": listed, "closed": False, "students": students, "moved": {new.player: old.player}}
    home.mkdir(exist_ok=True)
    (home / "roster.json").write_text(json.dumps({"version": 1, **roster}))
    for _ in range(2):
        with recording() as arcade:
            back = [arcade.player("Back", player=one.player, secret=one.secret) for one in (ann, new, zed)]
            assert [taken_for(one) for one in back] == ["Ann L.", "Bo R.", "Zed U."] and back[1].id == old.player
            assert [student.name for one in all_classes().values() for student in one.students] == list(CLASS.values())
        assert not (home / "roster.json").exists()


def test_names_match_as_people_type_them(server):
    school = School(server, {})
    text = "Name,E-mail\nŁukasz Wójcik,lw@school.example\nĐặng Thị Mai,dtm@school.example\nAnn Lee,"
    school.page("set-roster", students=school.page("read-roster", text=text)["students"], closed=True)
    for typed, first_name in {
        "lukasz wojcik": "Łukasz",
        "Wojcik, Lukasz": "Łukasz",
        "Dang Thi Mai": "Đặng",
        "mai dang": "Đặng",
        "DTM@school.example ": "Đặng",
        "lee ann": "Ann",
    }.items():
        pupil = school.pupil(typed)
        assert taken_for(pupil).split()[0] == first_name
        pupil.do(GiveName(""))
    assert school.pupil().refusal(GiveName("Lukasz")) == "not_listed"


@pytest.mark.parametrize("options", [{}, {"leaderboard": True, "speed": True}])
def test_nothing_tells_a_pupil_who_works_alone_which_answer_was_right(school, options):
    """Whoever is right and whoever is wrong are told the same, even when they connect again."""
    pupils = {school.pupil("101", None): RIGHT, school.pupil("102", None): WRONG}
    school.alone(**options)
    for number in range(1, 5):
        told = []
        for pupil, answers in list(pupils.items()):
            prompt = pupil.until(lambda mirror: mirror.match.prompt.id == number and mirror.match.prompt)
            pupil.play(Reply(number, answers[prompt.text]))
            pupil.until(lambda mirror: mirror.match.view.question.number == number + 1)
            school.report()
            for secret in (b"only mew", "Pentágono".encode(), b"3.1416", b"revealed", b'"correct"'):
                assert secret not in pupil.raw
            del school.habits[pupil], pupils[pupil]
            welcome = pupil.mirror.welcome
            pupils[again := school.pupil("", None, player=welcome.player, secret=welcome.secret)] = answers
            again.until(lambda mirror: mirror.match and mirror.standing)
            if again.view.reading:
                again.play(Seen(number + 1))
            own, view = again.mirror.standing, again.view
            told.append((own.points, own.gained, own.place, view.scores, view.streaks, again.mirror.lesson.lines))
        assert told[0] == told[1]
    for pupil, answers in pupils.items():
        school.habits[pupil] = saying(answers)
    school.finished(2)
    for pupil in pupils:
        pupil.until(lambda mirror: "You have finished" in "".join(mirror.lesson.lines))
        assert pupil.mirror.standing.points == 0 and not re.search(rb'"scores":\[[1-9]', pupil.raw)
    assert not any(secret in pupil.raw for pupil in pupils for secret in ("Pentágono".encode(), b"3.1416"))
    school.end(2)
    school.until(lambda: "3.1416" in " ".join(list(pupils)[1].mirror.lesson.lines))


def test_an_answer_is_marked_when_the_only_pupil_is_removed_before_it_is_shown(school):
    ann = school.pupil("101")
    school.open()
    school.next("names")
    school.until(lambda: school.step.status == "1 of 1 answered")
    school.host.do(Eject(ann.id))
    school.until(lambda: school.marks()["Ann Lee"] == 1)


def test_a_removed_latecomer_whose_name_has_gone_to_another_comes_back_without_it_and_is_flagged(school):
    school.pupil("101", answers=None)
    school.open()
    school.next("names")
    school.until(lambda: school.step.status == "0 of 1 answered")
    late = school.pupil("103")
    school.until(lambda: school.step.status == "1 of 2 answered")
    del school.habits[late]
    school.host.do(Eject(late.id))
    eventually(lambda: len(school.report()["who"]["players"]) == 1)
    school.pupil("103", answers=None)
    again = school.arcade.rejoin(late)
    assert taken_for(again) == ""
    school.steer("finish")
    school.reach("over")
    assert school.flags(again) == "Played without a name. This device was also used as Cy Young."
