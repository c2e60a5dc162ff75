"""A lesson from the window."""

import pygame

from lanarcade.client.screens.lab.findings import FindingsScreen
from lanarcade.client.screens.lessons.saved import SavedResults
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.protocol.requests import ClaimHost, GiveName
from tests.lessons.classroom import Classroom, post, replying
from tests.records.support import recording
from tests.support import Client, eventually
from tests.window.steps import give_real_name
from tests.window.test_drawing import inspect


def hosted(window):
    """The window's own server, as students reach it."""
    window.host(0)
    window.widget("LESSON")
    return window.port


def test_a_teacher_runs_the_first_lesson_and_leaves_with_a_chart_a_handout_and_credit(window, written, home):
    port = hosted(window)
    window.click("LESSON")
    inspect(window)
    window.click("START")
    students = [Client(port).hello("Guest") for _ in range(2)]
    for student, name in zip(students, ("Ann", "Bob"), strict=True):
        student.do(GiveName(name))
    window.until(lambda: "2 students in" in written())
    for part in range(3):
        window.click("next")
        window.until(lambda: window.mirror.lesson.step == "instructions")
        inspect(window)
        window.click("next")
        while (
            students[0].until(
                lambda mirror: (
                    (mirror.match and mirror.match.prompt)
                    or (mirror.lesson.part == part and mirror.lesson.step in ("results", "debrief"))
                )
            )
            is not True
        ):
            asked = students[0].match.prompt, students[0].match
            for student in students:
                student.reply(0)
            for student in students:
                student.until(
                    lambda mirror: (
                        not (
                            mirror.match
                            and mirror.match.info.match == asked[1].info.match
                            and mirror.match.prompt == asked[0]
                        )
                    )
                )
        window.until(lambda: window.mirror.lesson.step in ("results", "debrief"))
    assert "Sharing by round" in [chart.title for chart in window.mirror.results.charts]
    inspect(window)
    window.click("TO THE LAB")
    assert window.reaches(FindingsScreen).exhibit.parts[0] == [1]
    window.key(pygame.K_ESCAPE)
    window.click("SAVE THE FILES")
    window.dialog("EXPORTED")
    assert {path.name for path in home.glob("strangers*/*")} == {"handout.html", "credit.xlsx", "moves.xlsx"}
    for student in students:
        student.drop()


def test_the_hosts_page_opens_signed_in_without_the_secret_in_its_link(window, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    port = hosted(window)
    window.click("controls", "HOST'S PAGE")
    link = window.until(lambda: opened)[0]
    secret = eventually(lambda: post(port, "sign-in", {"secret": link.rpartition("/")[2]})[1].get("secret"))
    assert link.startswith(f"http://127.0.0.1:{port}/host#room/") and secret not in link


def test_a_night_that_is_begun_on_the_hosts_page_has_the_window_for_its_tv(window, server, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda _: True)
    secret, guests = server.server.config.host_secret, [server.player(name) for name in ("Ann", "Bob")]
    window.join(server)
    visit = window.top.visit
    visit.session.send(ClaimHost(secret))
    window.widget("PARTY")
    window.click("controls", "HOST'S PAGE")
    eventually(lambda: server.server._lobby.call(lambda parts: any(one.sits_out for one in parts.people)))
    assert post(server.port, "command", {"type": "begin_party", "minutes": 15}, secret)[0] == 200
    window.until(lambda: visit.router.is_tv and len(window.mirror.event.standings) == len(guests))


def test_a_student_in_a_window_and_the_results_opened_again_from_records(window, written, no_child):
    with recording() as arcade:
        room = Classroom(arcade, 1)
        window.join(arcade)
        room.habits[room.players[0]] = replying(10)
        room.page("set-roster", name="7B", closed=False, students=[{"name": "Student Aa"}])
        room.begin('game = "public-goods"\ncheck = true\noptions = { rounds = 1, seats = 2 }')
        give_real_name(window, "Ann Lee")
        window.until(lambda: "YOU ARE IN" in written())
        room.next("names")
        window.click("0")
        window.until(lambda: any("Not quite" in toast for toast in window.toasts))
        window.click("40")
        window.until(lambda: window.mirror.lesson.passed)
        room.next("instructions")
        window.reaches(MatchScreen)
        window.until(lambda: window.top.focus.name == "reply")
        window.enter("20")
        window.until(lambda: not window.mirror.match.prompt)
        room.at("debrief")
        window.until(lambda: "Part 1: you gave 100% of your coins. The class: 75%." in written())
        live = room.host.mirror.results
        window.until(lambda: window.mirror.event.phase == "over")  # Until then, going back asks about sitting out.
        window.click("back", "back", "back")
    window.click("RECORDS", "CLASSES ▼")
    assert window.widget("row 0").label.endswith(" 7B Test")
    window.click("row 0")
    assert window.reaches(SavedResults).results == live
    inspect(window)


def test_each_experiment_can_be_played_against_bots(window):
    window.click("PRACTICE")
    for title in ("Public Goods", "Trust", "Ultimatum"):
        window.click("EXPERIMENTS ▼", title, "ready")
        screen = window.reaches(MatchScreen)
        window.until(lambda: window.mirror.match.prompt)
        assert window.mirror.match.title == title and any(person.bot for person in window.mirror.match.info.roster)
        screen.visit.router.leave_table()
