"""A class quiz, over real sockets."""

import csv

import pytest

from lanarcade.cli.main import main
from lanarcade.engine.model import Reply
from lanarcade.games.trivia.model import Asked, Seen
from lanarcade.protocol.messages import Picture, Unseated, Update
from lanarcade.protocol.requests import AcceptAnswer, BeginQuiz, Create, GiveName, Join, Play, Retry, SetKey
from lanarcade.quiz.pictures import bounded
from lanarcade.records.recorder import Recorder
from tests.languages.made_up import TAG, label
from tests.lessons.classroom import Classroom, post
from tests.quiz.samples import SPANISH, bilingual, drawing, every_kind
from tests.records.support import saved
from tests.support import Arcade, begin

pytestmark = pytest.mark.usefixtures("no_child")
RIGHT = dict(zip((one["question"] for one in every_kind()), (1, "c a", "PENTAGONO ", "3,14", 0), strict=True))
WRONG = dict(zip(RIGHT, (0, "A", "Five-sider", "3.2", 1), strict=True))


def saying(answers):
    return lambda match: match.prompt and Reply(match.prompt.id, answers.get(match.prompt.text, 0))


class QuizRoom(Classroom):
    def __init__(self, arcade, *habits):
        super().__init__(arcade, 0)
        self.players = [self.join(f"Pupil {number}", pictures=True) for number in range(len(habits))]
        self.habits = dict(zip(self.players, habits, strict=True))
        self.page("save-pack", title="Test", questions=every_kind())
        self.page("packs")

    def start(self, pack="Test", **options):
        self.host.do(BeginQuiz(pack, options))
        for player, name in zip(self.players, ("Ann Lee", "=Bo Ray", "Cy Young"), strict=False):
            player.do(GiveName(name))
        self.next("names")

    def press(self, button, status=""):
        self.until(lambda: self.step.next == button and self.step.status.startswith(status))
        moment = self.step.moment
        self.next("playing")
        self.until(lambda: self.step.moment != moment)

    def ask(self, count, answering):
        for _ in range(count):
            self.press("SHOW THE ANSWER", f"{answering} of")
            self.press(self.step.next)


def marks(tmp_path, count=1):
    if count:
        saved(count)
    assert main(["history", "--event", "last", "--marks", str(tmp_path / "marks.csv")]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row[1:] for row in csv.reader(file)][1:]


def test_at_the_teachers_pace_the_marks_are_what_each_pupil_sent(server, tmp_path):
    room = QuizRoom(server, saying(RIGHT), saying(WRONG), None)
    room.start()
    room.until(lambda: room.step.status == "2 of 3 answered")
    assert b"Cy" not in room.players[0].raw_without_secret
    room.ask(5, 2)
    room.reach("over")
    assert marks(tmp_path) == [
        ["'=Bo Ray", "0", "4", "0", "0", "0", "0", "0", "0", "Milk"],
        ["Ann Lee", "4", "4", "100", "0", "1", "1", "1", "1", "Tea"],
        ["Cy Young", "0", "4", "0", "4", "", "", "", "", ""],
    ]


def test_the_host_accepts_another_answer_even_afterwards(server, tmp_path):
    room = QuizRoom(server, saying(RIGHT), saying(WRONG))
    room.start()
    room.ask(5, 2)
    room.reach("over")
    assert room.players[1].refusal(AcceptAnswer(3, "five-sider")) == "not_host"
    room.host.do(AcceptAnswer(3, "five-sider"))
    room.players[1].until(lambda mirror: mirror.lesson.lines == ("You got 1 of 4 right.",))
    room.until(lambda: marks(tmp_path)[0][:2] == ["'=Bo Ray", "1"])


def test_nothing_reaches_a_guest_before_its_time(server):
    room = QuizRoom(server, saying(WRONG))
    watcher = room.join("Nosy", pictures=True)
    room.start()

    def heard():
        for one in (*room.players, watcher):
            one.ask(Retry())  # Everything that was sent earlier has then arrived.
        return room.players[0].raw.decode() + watcher.raw.decode()

    for secrets in (["only mew", '"correct"'], ["Which are even", '"data"'], ["Pentágono"], ["3.1416"]):
        room.until(lambda: room.step.status.startswith("1 of") and room.step.next == "SHOW THE ANSWER")
        early = secrets[1:] if "even" in secrets[0] else secrets
        assert not [secret for secret in early if secret in heard()]
        room.ask(1, 1)
        room.until(lambda: all(secret in heard() for secret in secrets))
    assert room.players[0].match.picture[1] == bounded(drawing())
    assert post(server.port, "open-pack", {"name": "Test"}, room.players[0].mirror.welcome.secret)[0] == 401


def test_a_timer_waits_until_every_phone_has_the_picture(server):
    room = QuizRoom(server, saying(RIGHT), saying(RIGHT))
    room.start(timers="same", seconds=3600)
    for _ in range(2):
        room.press("NEXT QUESTION")
    ann, bob = room.players
    room.until(lambda: ann.received(Picture) and bob.received(Picture))
    ann.play(Seen(3))
    assert ann.refusal(Play(Reply(3, "early"))) == "stale" and len(ann.received(Asked)) == 2
    bob.play(Seen(3))
    assert ann.until(lambda mirror: mirror.match.prompt).text == "Name it."


def test_pupils_work_alone_and_retry_what_they_missed(server, tmp_path):
    room = QuizRoom(server, saying(RIGHT), None)
    room.start(pace="self", order="questions", answers="each")
    ann, bob = room.players
    room.until(lambda: room.step.status == "1 of 2 have finished")
    assert bob.sees(lambda view: view.question.number == 1) and ann.refusal(Retry()) == "no_event"
    room.habits[bob] = saying(RIGHT | {"Which barks?": 0, "Name it.": "?"})
    room.reach("over")
    before = marks(tmp_path, 2)
    assert [row[1] for row in before] == ["2", "4"] and bob.until(lambda mirror: mirror.lesson.missed) == 2
    updates, leavings = len(bob.received(Update)), len(bob.received(Unseated))
    room.habits[bob] = saying(RIGHT)
    bob.do(Retry())
    room.until(lambda: bob.received(Unseated)[leavings:])
    asked = {update.view.question.text for update in bob.received(Update)[updates:] if update.view}
    assert asked == {"Which barks?", "Name it."} and marks(tmp_path, 2) == before


@pytest.mark.parametrize(("hello", "asked"), [({"pictures": True}, 5), ({"program": True}, 1)])
def test_an_ordinary_table_asks_what_its_clients_can_answer(server, hello, asked):
    QuizRoom(server).page("share-pack", name="Test", shared=True)
    ann, bob = server.player("Ann", pictures=True), server.player("Bob", **hello)
    ann.do(Create("trivia", {"pack": "Test", "questions": 10}))
    bob.do(Join(ann.table.table))
    begin([ann, bob])
    assert bob.view.questions == asked


def test_two_editors_cannot_overwrite_each_other(server):
    room = QuizRoom(server)
    first = room.page("open-pack", file="test-1.pack.json")
    draft = {key: first[key] for key in ("file", "revision", "title", "questions")}
    unfinished = draft | {"questions": [*draft["questions"], {"question": "Half a thou"}]}
    receipt = room.page("save-pack", **unfinished)
    assert [bool(fault) for fault in receipt["faults"]] == [False] * 5 + [True]
    assert room.page("save-pack", **unfinished) == receipt
    _, refusal = post(server.port, "save-pack", draft | {"title": "Mine"}, server.server.config.host_secret)
    assert refusal["code"] == "changed_elsewhere"
    assert room.page("open-pack", file=draft["file"])["questions"] == unfinished["questions"]


def test_a_quiz_outlives_its_server(home, no_grace):
    with Recorder(pytest.fail) as recorder:
        arcade = Arcade(recorder=recorder)
        room = QuizRoom(arcade, saying(RIGHT))
        room.start()
        room.ask(2, 1)
        room.until(lambda: (room.step.progress, room.step.status) == ("Question 3 of 5", "1 of 1 answered"))
        arcade.close(for_good=False)
    (home / "packs" / "test-1.pack.json").unlink()
    with Recorder(pytest.fail) as recorder, Arcade(recorder=recorder) as arcade:
        again = QuizRoom(arcade)
        ann = again.join("Ann", player=room.players[0].id, secret=room.players[0].mirror.welcome.secret, pictures=True)
        again.habits[ann] = saying(RIGHT)
        again.until(lambda: ann.received(Picture) and again.event.paused)
        again.steer("resume")
        again.ask(3, 1)
        assert ann.until(lambda mirror: mirror.lesson.lines) == ("You got 4 of 4 right.",)


def test_a_quiz_that_was_never_finished_has_its_marks_so_far(home, tmp_path):
    with Recorder(pytest.fail) as recorder:
        room = QuizRoom(arcade := Arcade(recorder=recorder), saying(RIGHT), saying(WRONG))
        room.start()
        room.ask(2, 2)
        arcade.close(for_good=False)
    assert [row[:3] for row in marks(tmp_path, 0)] == [["'=Bo Ray", "0", "2"], ["Ann Lee", "2", "2"]]


def test_a_hard_question_can_be_gone_over_and_a_retry_gives_way_to_the_next_quiz(server):
    room = QuizRoom(server, saying(WRONG))
    room.start(pace="self", answers="each")
    room.reach("over")
    cards = room.host.until(lambda mirror: mirror.results.cards)
    assert [bool(card.picture) for card in cards] == ["Name it." in card.finding for card in cards]
    assert "B) Dog" in cards[0].finding and every_kind()[0]["explanation"] in cards[0].question
    [ann] = room.players
    ann.do(Retry())
    ann.until(lambda mirror: mirror.table)
    room.host.do(BeginQuiz("Test", {}))
    ann.until(lambda mirror: mirror.event.phase == "names" and mirror.standing and not mirror.table)


def test_each_pupil_reads_their_own_language_and_the_marks_know_one_question(server, tmp_path):
    room = QuizRoom(server)
    room.players = [room.join("Ann", pictures=True), room.join("Bea", pictures=True, language="es")]
    english = dict(zip(RIGHT, (0, "a,b", "cinco lados", "3,14", 0), strict=True))
    spanish = dict(zip((one["question"] for one in SPANISH), (0, "a,b", "pentagono", "3.14", 1), strict=True))
    room.habits = dict(zip(room.players, map(saying, (english, spanish)), strict=True))
    room.page("save-pack", title="Two", questions=bilingual())
    room.page("packs")
    assert room.players[1].refusal(Create("trivia", {"pack": "Two"})) == "bad_option"
    assert "ladra" not in room.players[1].raw.decode()
    room.start("Two")
    room.ask(5, 2)
    room.reach("over")
    room.host.do(SetKey(1, (0,)))
    wanted = [["3", "4", "75", "0", "1", "0", "1", "1", poll] for poll in ("Milk", "Tea")]
    room.until(lambda: [row[1:] for row in marks(tmp_path)] == wanted)
    ann, bea = (one.raw.decode() for one in room.players)
    assert "Los gatos maúllan." in bea and "Which barks" not in bea and "ladra" not in ann
    card = room.page("results", event=room.step.event)["report"]["questions"][0]
    assert (card["text"], card["others"]) == ("Which are even?", [["2 + 3", 2, False]])
    body = {"event": room.step.event}
    answer = post(server.port, "results", body, server.server.config.host_secret, **{"Accept-Language": "es"})[1]
    assert "¿Cuáles son pares?" in str(answer) and "dos + tres" in str(answer) and "Which" not in str(answer)


def test_a_built_in_pack_is_run_and_stored_under_its_title_in_each_language(server, tmp_path):
    room = QuizRoom(server)
    room.players = [reader := room.join("Ann", language=TAG)]
    room.habits = {reader: saying({})}
    room.start("Animals", questions=1)
    room.ask(1, 1)
    room.reach("over")
    reader.until(lambda mirror: mirror.lesson.parts == (label("Animals"),))
    assert len(marks(tmp_path)) == 1
