"""However a server is stopped, its event is either kept for the next start or finished and saved."""

import csv
import os
import signal
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import msgspec
import pygame
import pytest

from lanarcade.children import child_command
from lanarcade.cli.main import main
from lanarcade.client.screens.lessons.screen import LessonScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.title import Title
from lanarcade.protocol.address import Address
from lanarcade.protocol.codec import encode
from lanarcade.protocol.requests import BeginParty
from lanarcade.remote.profile import Role
from lanarcade.server.child_messages import Finish, Started
from lanarcade.server.config import Config
from tests.console.conftest import console  # noqa: F401 - a fixture
from tests.events.test_restart import journalled
from tests.lessons.classroom import Classroom
from tests.lessons.test_quiz import RIGHT, WRONG, QuizRoom, marks, saying
from tests.ports import spare_port
from tests.support import PATIENCE, Arcade, Client, eventually
from tests.test_cli import banner, running
from tests.web.phone import Phone, chromium, new_handset
from tests.window.driver import Driver
from tests.window.watched import ROOT

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals."),
    pytest.mark.usefixtures("no_child"),
]
KEPT = "is kept, and so is your place."
MARKS = [["'=Bo Ray", "0", "4"], ["Ann Lee", "4", "4"]]
WINDOW = """
import sys
from lanarcade.client import main
from lanarcade.client.screens import title

def tell_once(self):
    if (visit := self.app.screens[1].visit) and visit.hosted_event:
        print("in the event", flush=True)
        title.Title.update = lambda _: None

title.Title.update = tell_once
title.Title.resume = lambda self, _: self._visit(title.Config("127.0.0.1", int(sys.argv[1]), pace=0, host_secret="key"))
sys.exit(main.main([]))
"""


class Room(Arcade):
    """The clients of a server that runs in another process."""

    def __init__(self, stack, port, host_secret, process=None):
        self._lean, self._make_client, self._clients = True, Client, []
        self.port, self.address, self.process = port, Address("127.0.0.1", port), process
        self.server = SimpleNamespace(config=Config(host_secret=host_secret))
        stack.callback(lambda: [client.drop() for client in self._clients])


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def port():
    return spare_port()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def dedicated(stack, port):
    process = stack.enter_context(running("lanarcade", "serve", "127.0.0.1", str(port), "--no-classic", "--pace", "0"))
    return Room(stack, port, banner(process)[1]["Host secret, for the key button in a window"], process)


def child(stack, port):
    process = stack.enter_context(running("", command=child_command("lanarcade.server.child_main", "quiet")))
    print(encode(Config("127.0.0.1", port, pace=0)).decode(), file=process.stdin, flush=True)
    return Room(stack, port, msgspec.json.decode(process.stdout.readline(), type=Started).host_secret, process)


def window_process(stack, port):
    options = {"cwd": ROOT, "start_new_session": True}
    process = stack.enter_context(running("", str(port), command=[sys.executable, "-c", WINDOW], **options))
    eventually(lambda: is_listening(port))
    return Room(stack, port, "key", process)


def host_in(window, stack, port):
    config = Config("127.0.0.1", port, pace=0, host_secret="key")
    window.top._visit(config, role=Role(sitting_out=True))
    window.until(lambda: window.app.profile.role.hosting)
    return Room(stack, port, "key")


def answered_quiz(room):
    """Every question is answered, and the host has not yet asked for the results."""
    quiz = QuizRoom(room, saying(RIGHT), saying(WRONG))
    quiz.start()
    quiz.ask(4, 2)
    quiz.until(lambda: quiz.step.progress == "Question 5 of 5" and all(map(has_answered, quiz.players)))
    return quiz


def until_the_window_knows(room):
    """One that has not yet heard of the event would end without waiting for its server."""
    assert "in the event\n" in room.process.stdout


def has_answered(pupil):
    return pupil.match and pupil.view.question.number == 5 and not pupil.match.prompt


def pupils_marks(tmp_path):
    return [row[:3] for row in marks(tmp_path) if row[0] in ("'=Bo Ray", "Ann Lee")]


def check_told_kept(crowd):
    for pupil in crowd.players:
        assert pupil.last_word() is None
        assert pupil.messages[-1].kept and KEPT in pupil.messages[-1].text
        pupil.drop()
    crowd.host.drop()


def check_told_finished(crowd):
    for pupil in crowd.players:
        assert pupil.last_word().reason.startswith("The host has finished ")


def check_goes_on(quiz, room, tmp_path):
    again = Classroom(room, 0)
    ann = room.rejoin(quiz.players[0])
    assert ann.until(lambda mirror: mirror.match).frozen and has_answered(ann)
    assert (again.until(lambda: again.event).event, again.event.paused) == (quiz.event.event, True)
    again.steer("finish")
    again.reach("over")
    assert pupils_marks(tmp_path) == MARKS


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("start", [dedicated, child, window_process])
def test_a_signal_keeps_the_event(stack, port, home, tmp_path, start, stop):
    quiz = answered_quiz(room := start(stack, port))
    if start is window_process:
        until_the_window_knows(room)
    room.process.send_signal(getattr(signal, stop))
    check_told_kept(quiz)
    assert room.process.wait(PATIENCE) == (130 if (start, stop) == (window_process, "SIGINT") else 0)
    assert "Traceback" not in room.process.stderr.read()
    check_goes_on(quiz, stack.enter_context(journalled(home)), tmp_path)


def test_ctrl_c_at_a_terminal_reaches_the_window_and_its_server_together(stack, port, tmp_path):
    quiz = answered_quiz(room := window_process(stack, port))
    until_the_window_knows(room)
    os.killpg(room.process.pid, signal.SIGINT)
    check_told_kept(quiz)
    room.process.wait(PATIENCE)
    check_goes_on(quiz, dedicated(stack, port), tmp_path)


def test_closing_the_window_can_be_cancelled_or_can_finish_and_save(stack, port, tmp_path):
    with Driver() as window:
        quiz = answered_quiz(host_in(window, stack, port))
        window.reaches(MatchScreen)
        window.post(pygame.QUIT)
        window.post(pygame.QUIT)
        window.click("CANCEL")
        assert window.app.running and not window.find("CANCEL")
        window.post(pygame.QUIT)
        window.click("FINISH & SAVE")
        assert not window.app.running
    assert main(["history", "--event", "last", "--marks", str(tmp_path / "at-once.csv")]) == 0
    assert pupils_marks(tmp_path) == MARKS
    check_told_finished(quiz)
    with Driver() as window:
        window.top.resume()
        assert window.find("HOST")
    host = dedicated(stack, port).host()
    host.do(BeginParty(("rps",)))  # It would be refused if the quiz were still running.


def test_a_kept_event_is_there_when_the_window_next_opens_and_its_host_keeps_her_seat(stack, port):
    with Driver() as window:
        window.host(port)
        window.until(lambda: window.app.profile.role.hosting)
        guest = Room(stack, port, "").player()
        window.top.visit.session.send(BeginParty(("steal-share",)))
        window.widget("SHARE")
        window.click("SHARE")
        guest.sees(lambda view: any(view.committed))
        window.post(pygame.QUIT)
        window.click("KEEP IT")
    assert guest.last_word() is None and KEPT in guest.messages[-1].text
    with Driver() as window:
        window.top.resume()
        window.until(lambda: window.mirror.match)
        assert window.mirror.event.paused and window.view.choice == "SHARE" and not window.view.gone


def test_leaving_the_room_asks_too_and_host_takes_a_kept_event_up_at_once(stack, port, tmp_path):
    with Driver() as window:
        quiz = answered_quiz(room := host_in(window, stack, port))
        visit = window.reaches(MatchScreen).visit
        visit.router.follow_event(False)
        visit.leave_table()
        window.reaches(LobbyScreen)
        window.key(pygame.K_ESCAPE)
        window.click("KEEP IT")
        window.reaches(Title)
        window.click("HOST")
        window.until(lambda: window.mirror.event.paused)
        check_told_kept(quiz)
        check_goes_on(quiz, room, tmp_path)


def test_a_window_whose_server_is_stopped_offers_to_host_again(stack, port, tmp_path):
    with Driver() as window:
        quiz = answered_quiz(room := host_in(window, stack, port))
        window.until(lambda: window.mirror.event.phase == "playing")
        window.app.screens[1]._server._process.terminate()
        check_told_kept(quiz)
        window.click("HOST AGAIN")
        window.until(lambda: window.mirror.event.paused)
        check_goes_on(quiz, room, tmp_path)


def test_the_question_stays_while_the_event_moves_on_below_it(stack, port):
    with Driver() as window:
        lesson = Classroom(host_in(window, stack, port), 2)
        lesson.begin('game = "steal-share"')
        below = window.reaches(LessonScreen)
        window.post(pygame.QUIT)
        below.visit.router.follow_event(False)
        assert below not in window.app.screens and window.find("KEEP IT")
        lesson.steer("finish")
        window.until(lambda: not window.find("KEEP IT"))


def finish(room):
    print(encode(Finish()).decode(), file=room.process.stdin, flush=True)
    assert room.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("paused", [False, True])
def test_finishing_a_lesson_saves_the_part_in_play(stack, port, tmp_path, paused):
    lesson = Classroom(room := child(stack, port), 2)
    lesson.begin('game = "steal-share"\noptions = { rounds = 100, move_time = 3600 }')
    lesson.next("names", "instructions")
    lesson.until(lambda: all(one.match and one.view.round > 2 for one in lesson.players))
    if paused:
        lesson.steer("pause")
    finish(room)
    check_told_finished(lesson)
    assert main(["history", "--event", "last", "--csv", str(tmp_path / "moves.csv")]) == 0
    with (tmp_path / "moves.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) >= 4


def test_marks_that_cannot_be_saved_as_the_server_finishes_are_saved_by_the_next(stack, port, home, tmp_path):
    answered_quiz(room := child(stack, port))
    records, aside = home / "records.sqlite", home / "aside"
    eventually(records.exists)
    records.rename(aside)
    records.mkdir()
    finish(room)
    records.rmdir()
    aside.rename(records)
    dedicated(stack, port)
    assert pupils_marks(tmp_path) == MARKS


def test_a_window_a_phone_and_a_console_are_told_and_get_back_in(stack, port, console):  # noqa: F811
    room = dedicated(stack, port)
    phone = Phone(new_handset(stack.enter_context(chromium())), port).enter("Pat")
    terminal = console(room, "--event")
    terminal.shows("Welcome")
    with Driver() as window:
        window.join(room)
        host = room.host(sits_out=True)
        host.do(BeginParty(("steal-share",)))
        window.until(lambda: window.mirror.match)
        seats = {one.person.player for one in host.until(lambda mirror: mirror.event).standings}
        room.process.terminate()
        window.until(lambda: any(KEPT in toast for toast in window.toasts))
        phone.sees(KEPT)
        terminal.shows(KEPT)
        room.process.wait(PATIENCE)
        host = dedicated(stack, port).host(sits_out=True)
        window.until(lambda: window.mirror.event.paused and not any(KEPT in toast for toast in window.toasts))
        phone.sees("Paused")
        eventually(lambda: terminal.text.count("Welcome to") == 2)
        assert {one.person.player for one in host.until(lambda mirror: mirror.event).standings} == seats
        assert len(seats) == 3
