"""Deleting a student or a class for good."""

import re
import sqlite3
from contextlib import closing

import pytest

from lanarcade.archive import classes
from lanarcade.archive.deleting import delete_for_good, wipe_traces
from lanarcade.archive.reading import read_event
from lanarcade.archive.scrubber import NAME, Scrubber
from lanarcade.engine import phrase_json
from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import joined, listed, t, tn
from lanarcade.languages import MADE_UP
from lanarcade.protocol.requests import Create, EnterRace, GiveName, Goodbye, Join, SteerRace
from lanarcade.records.database import records_file
from lanarcade.records.tape import frames_of, unpacked
from lanarcade.reports.files import save_report
from lanarcade.reports.term_jobs import WipeTraces
from lanarcade.server.host_page import class_routes
from lanarcade.worker.child_jobs import run_or_refuse
from tests.events.crowd import like_a_bot
from tests.lessons.test_quiz import RIGHT, WRONG, saying
from tests.records.support import recording, saved
from tests.released.test_second_release import Folder
from tests.support import begin
from tests.term.teacher import EIGHT, SEVEN, Teacher

pytestmark = pytest.mark.usefixtures("no_child")


def everything(home):
    """Every byte in the folder, and what the tapes unpack to."""
    with closing(sqlite3.connect(records_file())) as database:
        tapes = [tape for (tape,) in database.execute("SELECT tape FROM tapes")]
    assert all(frames_of(tape, plain=True) for tape in tapes)
    files = (path for path in home.rglob("*") if path.is_file() and path.name != "reserve")
    return b"".join((*(path.read_bytes() for path in files), *map(unpacked, tapes)))


@pytest.fixture
def seven(teacher):
    """Annika has played in every way that stores a name."""
    teacher.load(EIGHT, "8A")
    teacher.quiz({"101": RIGHT})
    key = teacher.load(SEVEN, "7B")["key"]
    quiz = teacher.quiz({"Annika Lee": WRONG, "102": RIGHT}, leaderboard=True)
    teacher.page(
        "correct", event=quiz, correction={"type": "set_mark", "pupil": teacher.identity("Annika Lee"), "mark": 3}
    )
    teacher.lesson("00412345", "103")
    teacher.open()
    teacher.steer("finish")
    teacher.reach("over")
    teacher.pupil("Annika Lee")
    return key


def test_a_deleted_student_is_nowhere_and_the_others_lose_nothing(teacher, seven, home):
    rows, events = teacher.book(seven)["rows"], [one["event"] for one in teacher.page("events")]
    coins = teacher.page("file", event=events[0], kind="credit").decode().splitlines()
    assert b"Annika" in everything(home) and b"00412345" in everything(home)
    teacher.page("delete-for-good", key=seven, student=rows[0]["identity"])
    assert teacher.book(seven)["rows"] == rows[1:]
    assert "Annika" not in str(teacher.page("look"))
    assert b"Annika" not in everything(home) and b"00412345" not in everything(home)
    after = teacher.page("file", event=events[0], kind="credit").decode().splitlines()
    assert after == [coins[0], *coins[2:], ",Deleted student," + coins[1].split(",", 2)[2]]
    assert teacher.marks(events[1]) == {"Boris Ray": 4, "Cyrus Young": None, "Deleted student": 3}
    assert [read_event(one).event.unread for one in events] == [0, 0, 0]


def test_a_deleted_class_is_nowhere_and_another_is_whole(teacher, seven, home):
    teacher.page("delete-for-good", key=seven)
    (eight,) = teacher.page("look")["classes"][1]
    assert teacher.marks_of(eight["key"]) == {"Diana Moss": [4], "Edgar Park": ["absent"]}
    assert not any(name in everything(home) for name in (b"Annika", b"Boris", b"Cyrus"))


def test_a_real_name_is_taken_out_of_the_games_played_under_it_afterwards(teacher, home):
    key = teacher.load(SEVEN)["key"]
    with teacher.visit({"Annika Lee": RIGHT, "Boris Ray": RIGHT}) as pupils:
        teacher.alone(leaderboard=True)
        teacher.end(2)
        pupils[0].do(Create("rps"))
        pupils[1].do(Join(pupils[0].table.table))
        begin(pupils)
    saved(3)  # The two quiz matches, and the one that their leaving ends.
    teacher.page("delete-for-good", key=key, student=teacher.book(key)["rows"][0]["identity"])
    assert b"Annika" not in everything(home) and b"Boris" in everything(home)


def test_nothing_is_deleted_during_an_event_or_for_an_unknown_student(teacher):
    key = teacher.load(SEVEN)["key"]
    assert "not in this class" in teacher.refusal("delete-for-good", key=key, student="nobody")
    teacher.open()
    assert "under way" in teacher.refusal("delete-for-good", key=key)
    assert len(teacher.book(key)["rows"]) == 3


def test_a_deletion_counts_and_says_so_if_the_file_cannot_then_be_rewritten(teacher, monkeypatch):
    def on_a_full_disk(job):
        if isinstance(job, WipeTraces):
            raise Refusal("bad_file", job.refusal.format("The disk is full."))
        return run_or_refuse(job)

    key = teacher.load(SEVEN)["key"]
    monkeypatch.setattr(class_routes, "run_or_refuse", on_a_full_disk)
    assert teacher.refusal("delete-for-good", key=key).startswith("That is deleted, but traces")
    assert teacher.page("look")["classes"][1] == []


@pytest.mark.parametrize("name", ["quiz", "lesson"])
def test_names_are_taken_out_of_released_records_too(home, tmp_path, name):
    folder = Folder(home, name, "finished")
    (known,) = classes.all_classes().values()
    rows = save_report(tmp_path / "moves.csv", "moves", folder.event)
    delete_for_good(known)
    wipe_traces()
    assert not any(one.name.encode() in everything(home) for one in known.students)
    assert save_report(tmp_path / "moves.csv", "moves", folder.event) == rows


def delete_first(teacher, key):
    teacher.page("delete-for-good", key=key, student=teacher.book(key)["rows"][0]["identity"])


def race(teacher, pupils):
    teacher.host.do(SteerRace("open"))
    for pupil in pupils:
        pupil.do(EnterRace((100,) * 5))
    teacher.host.do(SteerRace("run"))
    teacher.host.until(lambda mirror: mirror.race.leaders)
    return teacher.page("race-file")


def test_a_races_rankings_outlast_it_until_a_student_is_deleted(teacher):
    key = teacher.load(SEVEN)["key"]
    sheet = race(teacher, [teacher.pupil("Annika Lee"), teacher.pupil("102")])
    for action in ("close", "open"):
        teacher.host.do(SteerRace(action))
        assert teacher.page("race-file") == sheet and b"Annika" in sheet
    delete_first(teacher, key)
    assert b"Annika" not in (sheet := teacher.page("race-file")) and b"Boris Ray" in sheet


def test_a_races_rankings_outlast_the_server_but_not_a_deletion(home):
    with recording() as arcade:
        teacher = Teacher(arcade)
        teacher.open()
        pupils = [teacher.pupil("lee annika"), teacher.pupil("Boris Ray")]
        teacher.steer("finish")
        teacher.until(lambda: not teacher.event or teacher.event.phase == "over")
        sheet = race(teacher, pupils)
    with recording() as arcade:
        teacher = Teacher(arcade)
        assert teacher.page("race-file") == sheet and b"annika" in sheet
        delete_first(teacher, teacher.load(SEVEN)["key"])
        assert b"annika" not in (sheet := teacher.page("race-file")) and b"Boris Ray" in sheet
    assert not any(b"annika" in path.read_bytes() for path in (home / "races").iterdir())


def test_a_name_given_after_a_race_outlasts_the_server(home):
    with recording() as arcade:
        (teacher := Teacher(arcade)).load(SEVEN)
        race(teacher, [pupil := teacher.pupil()])
        pupil.do(GiveName("102"))
    with recording() as arcade:
        assert re.search(rb"Boris Ray,.*,[\d-]{10} [\d:]{8}\r", Teacher(arcade).page("race-file"))


def test_a_race_that_is_still_open_brings_back_no_name_that_was_typed_before_the_list(teacher, home):
    teacher.open()
    with teacher.visit({"lee annika": RIGHT, "Boris Ray": RIGHT}) as pupils:
        teacher.steer("finish")
        teacher.until(lambda: not teacher.event or teacher.event.phase == "over")
        race(teacher, pupils)
    delete_first(teacher, teacher.load(SEVEN)["key"])
    assert b"annika" not in teacher.page("race-file") and "annika" not in str(teacher.page("look"))
    teacher.host.do(SteerRace("run"))
    teacher.host.until(lambda mirror: mirror.race.number == 2)
    teacher.host.do(SteerRace("close"))
    races = [path.read_bytes() for path in (home / "races").iterdir()]
    assert [(b"annika" in one, b"Boris Ray" in one) for one in races] == [(False, True)] * 2


def test_a_race_that_cannot_be_saved_is_told_of_and_can_still_be_downloaded(teacher, home):
    (home / "races").touch()
    sheet = race(teacher, [teacher.pupil()])
    teacher.host.do(SteerRace("close"))
    assert teacher.page("race-file") == sheet and b"Cannot save" in teacher.host.raw_without_secret


def test_a_name_typed_before_the_list_was_loaded_is_deleted_too(teacher, home):
    with teacher.visit({"Annika Lee": RIGHT, "Boris Ray": RIGHT}):
        teacher.open(pace="self")
        key = teacher.load(SEVEN)["key"]
        teacher.next("names")
        teacher.end(2)
    delete_first(teacher, key)
    assert b"Annika" not in everything(home)


def test_a_name_is_deleted_from_an_event_of_no_class(teacher, home):
    key = teacher.load(SEVEN)["key"]
    teacher.pupil("Annika Lee")
    teacher.pick("")
    teacher.pupil("Zed Visitor")
    teacher.pupil("Yan Visitor")
    teacher.alone()
    teacher.end(3)
    delete_first(teacher, key)
    assert b"Annika" not in everything(home) and b"Zed Visitor" in everything(home)


def test_a_nickname_is_not_taken_out_of_another_students_name(teacher):
    key = teacher.load({"1": "Annika Lee"}, closed=False)["key"]
    teacher.habits[annika := teacher.join("Lee", pictures=True)] = saying(RIGHT)
    annika.do(GiveName("1"))
    teacher.pupil("Lee Marvin")
    teacher.alone()
    teacher.end(2)
    delete_first(teacher, key)
    assert teacher.marks_of(key) == {"Lee Marvin": [4]}


def test_an_event_from_before_the_list_stays_in_the_gradebook(teacher):
    teacher.quiz({"Annika Lee": RIGHT, "Boris Ray": RIGHT, "Zed Visitor": RIGHT})
    seven, eight = teacher.load(SEVEN)["key"], teacher.load(EIGHT)["key"]
    delete_first(teacher, seven)
    assert teacher.marks_of(seven)["Boris Ray"] == [4] and teacher.book(eight)["columns"] == []


def test_phones_that_stay_through_a_deletion_bring_no_name_back(teacher, home):
    key = teacher.load(SEVEN)["key"]
    annika, _ = teacher.pupil("Annika Lee"), teacher.pupil("102")
    teacher.alone(leaderboard=True)
    teacher.end(2)
    delete_first(teacher, key)
    annika.do(GiveName("103"))
    teacher.alone(leaderboard=True)
    teacher.end(2)
    assert teacher.marks_of(key) == {"Boris Ray": [4, 4], "Cyrus Young": ["absent", 4]}
    assert b"Annika" not in everything(home)


def test_a_former_name_keeps_its_marks_and_is_deleted_with_the_student(teacher, home):
    teacher.quiz({"Annika Lee": RIGHT, "Boris Ray": RIGHT, "Cyrus Young": RIGHT})
    key = teacher.load(SEVEN)["key"]
    teacher.load(SEVEN | {"00412345": "Annika Leigh"}, key=key)
    assert teacher.marks_of(key) == {"Annika Leigh": [4], "Boris Ray": [4], "Cyrus Young": [4]}
    delete_first(teacher, key)
    assert b"Annika" not in everything(home)


@pytest.mark.parametrize("name", ["Round", "name", "entry", "student", "Annika Lee"])
def test_only_the_blanks_of_a_phrase_lose_a_name(name):
    def stored(who):
        said = t("Round {round}: {name} is a student, and has an entry", round=2, name=who)
        return {
            "board": [said, said.upper(), joined(" Round ", [who, "Bo"])],
            "view": {"told": listed([who, "Bo"]), "named": {"name": said}, "move": name},
            "events": [
                {"player": "p2", "name": "Bo", "remark": tn("{count} for {name}", "{count} for {name}", 2, name=who)}
            ],
        }

    scrubbed = Scrubber({}, {"p1": {name, "Ann"}}).in_json(phrase_json.encode(stored(name)).decode())
    assert scrubbed.encode() == phrase_json.encode(stored(NAME))
    assert Scrubber({}, {"p3": {"student", "Deleted"}}).in_json(scrubbed) == scrubbed


def test_a_replay_is_still_in_any_language_once_a_player_is_deleted(teacher, home):
    key = teacher.load({"1": "Round", "2": "Boris Ray"})["key"]
    with teacher.visit({"Round": RIGHT, "Boris Ray": WRONG}) as pupils:
        teacher.alone(leaderboard=True)
        teacher.end(2)
        pupils[0].do(Create("heist"))
        pupils[1].do(Join(pupils[0].table.table))
        teacher.habits |= {pupil: like_a_bot() for pupil in pupils}
        begin(pupils)
        teacher.until(lambda: pupils[0].match and pupils[0].match.info.game == "heist" and pupils[0].match.outcome)

    def replay(language):
        teacher.page("events")
        with closing(sqlite3.connect(records_file())) as database:
            (tape,) = database.execute("SELECT tape FROM tapes ORDER BY number DESC").fetchone()
        return language.encode(frames_of(tape)).decode()

    english, made_up = replay(ENGLISH), replay(MADE_UP)
    delete_first(teacher, key)
    # In the made-up language, a plain "Round" can only be the player.
    assert re.search(r'[^"]Round\b|\bRound[^"]', made_up) and "Round" not in replay(MADE_UP)
    assert replay(MADE_UP).replace(MADE_UP.say(NAME), "Round") == made_up
    assert replay(ENGLISH).replace(NAME, "Round") == english and "Round 1" in replay(ENGLISH)
    teacher.page("delete-for-good", key=key)
    assert b"Boris" not in everything(home)


def test_the_log_which_cannot_be_reached_has_no_name(teacher, caplog):
    caplog.set_level("INFO", "lanarcade")
    (annika := teacher.join("Annika")).send(Goodbye())
    teacher.until(lambda: f"{annika.id} left" in caplog.text)
    assert "Annika" not in caplog.text


def test_a_name_is_taken_out_of_an_event_that_had_no_list_and_never_began(teacher, home):
    with teacher.visit({"Annika Lee": RIGHT, "Boris Ray": RIGHT}):
        teacher.open()
        teacher.until(lambda: teacher.step.status.startswith("2 "))
        teacher.steer("finish")
        teacher.reach("over")
    key = teacher.load(SEVEN)["key"]
    teacher.page("delete-for-good", key=key, student=teacher.book(key)["rows"][0]["identity"])
    assert b"Annika" not in everything(home) and b"Boris" in everything(home)
