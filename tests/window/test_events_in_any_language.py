"""A party, a lesson, a quiz, the Lab and the records, drawn in the made-up language: no English, and all of it fits."""

import calendar
import os
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.archive.nights import read_nights
from lanarcade.client.poster import draw_poster
from lanarcade.client.screens.events.show import ShowScreen
from lanarcade.client.screens.lab.findings import FindingsScreen
from lanarcade.client.screens.lessons.saved import SavedResults
from lanarcade.client.screens.lessons.slides import slide_count
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.records.playback import Playback
from lanarcade.client.screens.records.replay import ReplayScreen
from lanarcade.engine.drawing import Drawing
from lanarcade.games.steal_share.model import Choose
from lanarcade.languages import MADE_UP
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import BeginQuiz, Create, GiveName, Join, SitOut, Watch
from lanarcade.records.database import append, read_matches, read_whole, records_file
from lanarcade.records.record import EventResult
from lanarcade.reports.night_picture import poster_of
from tests.events.beats import beats, twisted_how_tos
from tests.languages.made_up import label
from tests.lessons.classroom import Classroom, replying
from tests.lessons.test_quiz import QuizRoom
from tests.nights.past import night
from tests.records.support import ANN, BOB, CAT, install_format_1, record, recording, saved
from tests.support import begin
from tests.window import proofread, sofa
from tests.window.steps import give_real_name
from tests.window.test_night import FOR_THE_HOST, as_host

TEMPLATES = ("{0}", "{name}", "%s")


@pytest.fixture
def read(made_up, request):
    """Proofreads the frame, and reports at the end. LANARCADE_SCREENS names a folder for pictures."""
    made_up.app.settings.reduce_motion = True
    found, typed, frames = {}, [], []

    def read_frame(*more):
        typed.extend(more)
        if mirror := getattr(made_up.top, "mirror", None) or getattr(made_up.top, "_mirror", None):
            typed.extend({one.name for one in mirror.lobby.people} - {*typed})
        frames.append(name := f"{request.node.name[5:25]}-{len(frames):02}")
        for fault in made_up.faults(typed):
            found.setdefault(fault, name)
        if folder := os.environ.get("LANARCADE_SCREENS"):
            pygame.image.save(made_up.picture(), Path(folder) / f"{name}.png")

    yield read_frame
    assert not found, "\n".join(f"{name}: {fault}" for fault, name in found.items())


def words_on(window):
    return " ".join(line.words for line in sofa.lines_drawn(window.picture))


def send(window, server, live):
    before = window.mirror.event
    server.server._lobby.call(lambda parts: [player.send(live) for player in parts.people])
    window.until(lambda: window.mirror.event is not before)
    window.app.turn()


def test_setting_up(made_up, server, read):
    server.player()
    as_host(made_up, server)
    made_up.until(lambda: made_up.mirror.lobby.online == 2)
    for presses in (
        ["PARTY"],
        ["You", "MY OWN PLAYLIST"],
        ["back", "LESSON"],
        ["CLASS EVENT"],
        ["back", "STRATEGY RACE"],
        ["back", "back", "CLASS QUIZ"],
    ):
        made_up.click(*presses)
        read()
    made_up.click("back", "LESSON")
    for lesson in made_up.mirror.lessons.lessons[1:5]:
        made_up.click(lesson.name)
        read()


def test_a_night_on_the_tv(made_up, server, read):
    as_host(made_up, server)
    small = [*FOR_THE_HOST, *map(label, FOR_THE_HOST)]
    too_small = []
    for live in (beats(6) | twisted_how_tos()).values():
        send(made_up, server, live)
        made_up.reaches(ShowScreen)
        read(*(one.person.name for one in live.standings))
        too_small += sofa.small_print(made_up.picture, small)
    assert too_small == []
    standings = beats(6)["standings"]
    read("II")  # The sign for a pause.
    for phase, paused in (("countdown", False), ("names", False), ("playing", True), ("over", False)):
        send(made_up, server, replace(standings, event="plain", show=False, offer=None, phase=phase, paused=paused))
        read()
    made_up.click("ALL STANDINGS")
    read()


def test_a_lesson_on_the_projector_and_again_from_the_records(made_up, read):
    with recording() as arcade:
        room = Classroom(arcade, 2)
        room.habits = dict.fromkeys(room.players, replying(10))
        as_host(made_up, arcade)
        made_up.top.visit.session.send(SitOut())
        made_up.until(lambda: sum(one.sits_out for one in made_up.mirror.lobby.people) == 2)
        room.begin('game = "public-goods"\noptions = { rounds = 1, seats = 2 }')
        for step in ("names", "instructions"):
            made_up.until(lambda step=step: made_up.mirror.lesson.step == step)
            read("Test", "Part 1", "Student Aa", "Student Ab")
            room.next(step)
        room.at("debrief")
        made_up.widget("SAVE THE FILES")
        read()
        made_up.click("back", "back")
        made_up.click_if_there("back")
    made_up.click("RECORDS", "CLASSES ▼")
    read()
    made_up.click("row 0")
    for _ in range(slide_count(made_up.reaches(SavedResults).results)):
        read()
        made_up.click_if_there("NEXT ▶")


def test_a_students_lesson(made_up, server, read):
    room = Classroom(server, 1)
    room.habits[room.players[0]] = replying(10)
    made_up.join(server)
    room.begin('game = "public-goods"\ncheck = true\noptions = { rounds = 1, seats = 2 }')
    give_real_name(made_up, "Ann Lee")
    made_up.until(lambda: not made_up.mirror.standing.unnamed)
    read("Test", "Part 1", "Ann Lee", "Student Aa")
    room.next("names")
    made_up.widget("40")
    read()
    made_up.click("40")
    made_up.until(lambda: made_up.mirror.lesson.passed)
    read()
    made_up.click("back")
    read()
    made_up.click("STAY")
    room.next("instructions")
    made_up.until(lambda: made_up.top.focus.name == "reply")
    read()
    made_up.enter("20")
    made_up.until(lambda: not made_up.mirror.match.prompt)
    room.at("debrief")
    made_up.until(lambda: made_up.mirror.lesson.step == "debrief" and not isinstance(made_up.top, MatchScreen))
    read()


def test_a_quiz_on_the_projector(made_up, server, read, no_child):
    room = QuizRoom(server, replying(0))
    room.page("save-pack", title="Sums", questions=[{"question": "2 + 2", "choices": ["5", "4"], "correct": 2}])
    room.page("packs")
    as_host(made_up, server)
    made_up.top.visit.session.send(SitOut())
    made_up.until(lambda: sum(one.sits_out for one in made_up.mirror.lobby.people) == 2)
    room.host.do(BeginQuiz("Sums", {}))
    room.players[0].do(GiveName("Ann Lee"))
    made_up.until(lambda: made_up.mirror.lesson.step == "names")
    read("Sums", "Ann Lee")
    room.next("names")
    made_up.reaches(MatchScreen)
    room.ask(1, 1)
    room.reach("over")
    made_up.until(lambda: made_up.mirror.event.phase == "over" and not isinstance(made_up.top, MatchScreen))
    while made_up.find("next"):
        read()
        moment = made_up.mirror.lesson.moment
        made_up.click("next")
        made_up.until(lambda moment=moment: made_up.mirror.lesson.moment != moment)
    read()


def test_the_lab(made_up, home, read):
    (home / "bots").mkdir(parents=True)
    (home / "bots" / "x.py").write_text("def strategy(history, rng): 1 / 0")
    (home / "x.json").write_text("[]")
    made_up.click("LAB")
    read("x.py", ".py", "x.json", "ZeroDivisionError: division by zero", 'def strategy(history, rng): return "SHARE"')
    for widget in made_up.top.widgets():
        made_up.move(widget.rect.center)
        read()
    made_up.click("own")
    read()
    made_up.click("OK")
    made_up.post(pygame.DROPFILE, file=str(home / "x.json"))
    read()
    made_up.click("OK", "pick x", "Rounds", "15", "run")
    made_up.dialog("DISQUALIFIED")
    read()
    made_up.click("OK")
    findings = made_up.reaches(FindingsScreen)
    for tab in ("RANKING", "HEAD TO HEAD"):
        made_up.click(tab)
        for _ in findings.results.names:
            findings.exhibit.step((0, 1), findings.age)
            read()
    made_up.click("chart")
    read()
    made_up.click("back", "EVOLUTION")
    read()
    made_up.click("SAVE")
    read()
    made_up.click("OK")
    made_up.app.settings.reduce_motion = False
    made_up.click("RANKING")
    read()


def test_the_records_and_a_nights_picture(made_up, home, read):
    made_up.click("RECORDS")
    made_up.until(lambda: made_up.top.archive)
    read("Ann", "Bob", "Cat", "cat", "Cy", "Di", "Ed")
    made_up.click("back")
    bot = Person("bot-random", "Cy", "cat", bot=True)
    append(
        records_file(),
        [
            record(event_result=EventResult("old", "Class event", 1, (5, 0), True)),  # As plain English.
            record(forfeits=(1,)),
            record(scores=(3, 3)),
            record((ANN, bot), (0, 5)),
            record((ANN, BOB, CAT), (4, 4, 1)),
            record((ANN,), (7,), game="gauntlet"),
        ],
    )
    event = night("Ann", "Bob", "Cy", "Di", "Ed", days_ago=30, drawings=(Drawing("01111aaaa", "cat"),))
    dates = [*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"]  # The made-up language has English ones.
    made_up.click("RECORDS")
    made_up.widget("all")
    read(*dates)
    for presses in (["LEADERBOARD"], ["board steal-share"], ["NIGHTS", "season 1"], ["NEW SEASON"]):
        made_up.click(*presses)
        read()
    made_up.click("CANCEL", f"night {event}")
    made_up.widget("SAVE THE PICTURE")
    read()
    poster = poster_of(read_nights(), event)
    assert proofread.faults(lambda: draw_poster(poster), ["Ann", "Bob", "Cy", "Di", "Ed", "cat", *dates]) == []
    made_up.click("back", "back")
    records_file().write_text("Not a database. " * 99)
    made_up.click("RECORDS")
    made_up.widget("TRY AGAIN")
    read()


def test_a_result_and_its_replay_show_names_as_typed(made_up, read):
    with recording() as arcade:
        made_up.join(arcade)
        players = [arcade.player(name) for name in TEMPLATES]
        players[0].do(Create("public-goods", {"seats": 3, "rounds": 1}))
        for player in players[1:]:
            player.do(Join(players[0].table.table))
        made_up.top.visit.session.send(Watch(players[0].table.table))
        begin(players)
        made_up.reaches(MatchScreen)
        read(*TEMPLATES)
        for player, gift in zip(players, (20, 0, 5), strict=True):
            player.reply(gift)
        made_up.widget("LEAVE TABLE")
        read()
        live = words_on(made_up)
        [(number, kept)] = saved(1).items()
        made_up.top.visit.end()
    whole = read_whole(records_file(), number, kept)
    for game in (kept.game, "a-game-that-was-removed"):  # The second is read without the game's own code.
        made_up.app.push(replay := ReplayScreen(made_up.app, Playback(replace(whole, game=game))))
        replay.paused = True
        read()
        made_up.key(pygame.K_END)
        made_up.widget("WATCH AGAIN")
        read()
        for words in (live, words_on(made_up)):
            assert label("{name} wins!", name="{name}") in words and all(name in words for name in TEMPLATES)
    made_up.speak("en")
    assert "{name} wins!" in words_on(made_up) and "ö" not in words_on(made_up).lower()


def test_a_players_result(made_up, server, read):
    [rival] = made_up.play_with(server, "steal-share", rounds=1)
    rival.play(Choose(1, "SHARE"))
    made_up.scene.play(Choose(1, "STEAL"))
    made_up.widget("REMATCH")
    read()


def test_an_old_tape_plays_as_it_was_recorded(made_up):
    install_format_1()
    kept = read_matches(records_file())[3]
    made_up.app.push(replay := ReplayScreen(made_up.app, Playback(read_whole(records_file(), 3, kept))))
    question = replay.scene.view.question.text
    assert type(question) is str and question in words_on(made_up)
    assert MADE_UP.say(kept.title) == label("Trivia")
