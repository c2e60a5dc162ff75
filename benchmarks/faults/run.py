"""One seeded event: a class plays it through faults, and then all that the server shows is checked."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from lanarcade.engine.library import Question
from lanarcade.engine.model import Reply
from lanarcade.engine.options import Value
from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.refusal import Refusal
from lanarcade.games.steal_share.model import StealShareView
from lanarcade.protocol import requests
from lanarcade.protocol.messages import LiveEvent
from lanarcade.protocol.requests import VERSION, Hello, Steer
from lanarcade.quiz.stock import Stock
from lanarcade.server.host_page.routes import Download
from lanarcade.server.way_in import Caller

from .checks import Checks
from .count import COINS, QUESTIONS, Count, Deed
from .world import CONFIG, Killed, Phone, Server, World

ANSWERS = ("a", "b", "c")
NAMES = ("Ann Abel", "Bob Baker", "Cy Clark", "Di Dunn", "Ed Evans", "Flo Fox", "Gus Gray", "Hal Hunt", "Ida Irwin")
ROUNDS, MOST_PHONES, MOST_STEPS, STEPS_AFTER = 3, 7, 20_000, 12
_ASKED = [
    Question(f"Q{n}?", ANSWERS, (0,)) if n % 2 else Question(f"Q{n}?", (), (), kind="typed", answers=("a",))
    for n in QUESTIONS
]
STOCK = Stock({"Quiz": _ASKED, "Party": [Question(f"Q{n}?", ANSWERS, (0,)) for n in QUESTIONS]})
LESSON = f"""title = "Lesson"
[[part]]
label = "One"
game = "steal-share"
matching = "strangers"
pairings = 2
options = {{ rounds = {ROUNDS}, move_time = 3600, both_share = 3, victim = 3, both_steal = 5, thief = 5 }}
"""
_TRIVIA: dict[str, Value] = {
    "pack": "Party",
    "questions": 3,
    "scoring": "accuracy",
    "reading": False,
    "streaks": False,
    "wager": False,
    "move_time": 3600,
}
EVENTS: dict[str, requests.Begin] = {
    "party": requests.BeginParty(("trivia", "trivia"), {"trivia": _TRIVIA}),
    "lesson": requests.BeginLesson("lesson.toml"),
    "quiz": requests.BeginQuiz("Quiz", {"leaderboard": True}),
    "self-paced quiz": requests.BeginQuiz("Quiz", {"leaderboard": True, "pace": "self"}),
}


def play(kind: str, seed: int, home: Path) -> Counter[str]:
    """Returns how many faults of each kind there were. Raises AssertionError if anything disagrees."""
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "lesson.toml").write_text(LESSON, encoding="utf-8")
    world = World(Random(f"{kind} {seed}"))
    with world.installed(home):
        run = _Run(kind, world)
        try:
            run.play()
        finally:
            run.server.die()
    return run.faults


class _Run:
    def __init__(self, kind: str, world: World) -> None:
        self.kind, self.world, self.rng, self.server = kind, world, world.rng, Server(world, STOCK)
        self.faults, self.deeds = Counter[str](), list[Deed]()
        self.names = {str(100 + number): name for number, name in enumerate(NAMES[:-1])}  # The class list, by id.
        self.host = Phone(Hello(VERSION, "Host", host_secret=CONFIG.host_secret, sits_out=True, lean=True))
        self.phones: list[Phone] = []
        self.removed: set[Phone] = set()
        self.displaced: set[str] = set()  # Those whose name went to another player after they had been removed.
        self.page("set-roster", closed=True, students=self._list(self.names))
        self.host.connect(self.server)
        for _ in range(4):
            self.latecomer()
        assert self.host.ask(EVENTS[kind])
        self.id = self.event.event
        self.server.recorder.flush()

    @property
    def event(self) -> LiveEvent:
        assert self.host.mirror.event
        return self.host.mirror.event

    def play(self) -> None:
        faults: dict[Callable[[], object], float] = {
            self.drop: 40,
            self.second_tab: 30,
            self.latecomer: 2,
            self.removal: 1,
        }
        faults |= {self.kill: 2, self.kill_in_a_write: 2, self.signal: 1, self.full_disk: 3}
        faults |= {} if self.kind == "party" else {self.list_edit: 2, self.wrong_student: 2}
        faults |= {self.correction: 8} if "quiz" in self.kind else {}
        after = 0
        for _ in range(MOST_STEPS):
            after = after + 1 if self.event.phase == "over" else 0
            if after > STEPS_AFTER:
                break
            fault = self.rng.choices(list(faults), list(faults.values()))[0]
            if self.rng.random() < 0.8 and fault() is not False:
                self.faults[fault.__name__.replace("_", " ")] += 1
            self.carry_on()
        else:
            raise AssertionError(f"It never ended: {self.event}")
        self.world.full = 0
        for phone in self.phones:
            phone.connect(self.server)
        self.world.run(1)
        self.check(live=True)
        self.server.stop()
        self.server = Server(self.world, STOCK)
        if "quiz" in self.kind:
            self.correction()
        self.check(live=False)

    def carry_on(self) -> None:
        """What the room does between faults."""
        rng, step, phone = self.rng, self.host.mirror.lesson, self.rng.choice(self.phones)
        self.world.run(rng.random() * 0.05)
        if phone.ended:
            phone.connect(self.server)
        elif phone.mirror.house.asks_name and self.event.phase != "over":
            own = str(100 + self.phones.index(phone))
            if phone.ask(requests.GiveName(own)):
                self.did("name", phone.id, own)
        elif rng.random() < 0.5:
            self.move(phone)
        if self.event.paused and rng.random() < 0.2:
            self.host.ask(Steer("resume"))
        elif step and step.next and self.event.phase != "over" and rng.random() < 0.04:
            self.host.ask(Steer("next", step.moment))
        if rng.random() < 0.1:
            self.server.recorder.flush()

    def move(self, phone: Phone) -> None:
        match, stage = phone.mirror.match, self.event.stage
        if not (match and (prompt := match.prompt) and match.seat is not None):
            return
        if isinstance(match.view, StealShareView):
            turn, move = prompt.id + ROUNDS - match.view.rounds, self.rng.choice(list(COINS))
        else:
            turn, move = int(prompt.text[1]), self.rng.choice(ANSWERS)
        reply = Reply(prompt.id, prompt.choices.index(move) if prompt.choices else move)
        try:
            phone.player.play(requests.Play(reply, match.info.match))[1].result()
        except Refusal:
            return
        self.did("move", (phone.id, stage, turn), move)

    def did(self, kind: str, key: object, value: object) -> None:
        self.world.run()
        if kind == "name":
            student_of = Count(self.deeds).student_of
            self.displaced |= {one.id for one in self.removed if one.ended and student_of(one.id) == value}
        self.deeds.append(Deed(self.server.recorder.given, kind, key, value))

    def page(self, route: str, **body: object) -> Any:
        answer = self.server.page.answer(route, msgspec.json.encode(body), Caller("127.0.0.1"))
        if isinstance(answer, Download):
            return list(csv.DictReader(io.StringIO(answer.data.decode("utf-8-sig"))))
        return msgspec.json.decode(ENGLISH.encode(answer))

    # The faults. One that cannot happen just now returns False.

    def drop(self) -> bool:
        phone = self.rng.choice(self.phones)
        if online := not phone.ended:
            phone.drop()
        return online

    def second_tab(self) -> None:
        self.rng.choice(self.phones).connect(self.server)

    def latecomer(self) -> bool:
        if room := len(self.phones) < MOST_PHONES:
            number = len(self.phones)
            self.phones.append(Phone(Hello(VERSION, f"Phone {number}", lean=number % 2 == 0, device=str(number))))
            self.phones[-1].connect(self.server)
        return room

    def removal(self) -> bool:
        """The first phone stays. So does one whose move is in a round that might then never be finished."""
        phone = self.rng.choice(self.phones[1:])
        match = phone.mirror.match
        undecided = not phone.ended and not (match and isinstance(match.view, StealShareView) and match.view.choice)
        first = self.server.lobby.call(lambda parts: parts.people.get(self.phones[0].id))
        goes_on = self.kind != "quiz" or self.event.phase != "playing" or bool(first and first.seat)
        if removed := undecided and goes_on and self.host.ask(requests.Eject(phone.id)):
            self.removed.add(phone)
        return removed

    def full_disk(self) -> bool:
        self.world.full = 0 if self.world.full else self.rng.choice((1, 2))
        return bool(self.world.full)

    def kill(self) -> None:
        safe = self.server.recorder.safe
        self.server.die()
        self.restart(safe)

    def kill_in_a_write(self) -> bool:
        recorder, self.world.dies_in_write = self.server.recorder, True
        try:
            recorder.flush()
        except Killed:
            self.world.dies_in_write = False
            safe = recorder.given if self.world.written else recorder.safe
            self.server.die()
            self.restart(safe)
            return True
        self.world.dies_in_write = False
        return False

    def signal(self) -> bool:
        if running := self.event.phase != "over":
            self.server.stop()
            assert self.world.full == 2 or self.server.recorder.safe == self.server.recorder.given
            self.restart(self.server.recorder.safe)
        return running

    def restart(self, safe: int) -> None:
        self.deeds = [deed._replace(lines=0) for deed in self.deeds if deed.lines <= safe]
        self.server = Server(self.world, STOCK)
        for phone in self.phones:
            phone.ended = True
        self.host.connect(self.server)
        assert self.event.event == self.id

    def list_edit(self) -> bool:
        """A spelling is corrected, or a student is added."""
        student = str(100 + self.rng.randrange(len(NAMES)))
        names = self.names | {student: NAMES[int(student) - 100] + self.rng.choice(("", "e", "s"))}
        try:
            self.page("set-roster", closed=True, students=self._list(names))
        except Refusal as refusal:
            assert refusal.code == "not_saved"
            return False
        self.names = names
        return True

    def wrong_student(self) -> bool:
        who = self.report()["who"]
        if not who["players"]:
            return False
        player = self.rng.choice(who["players"])["player"]
        identity, student = self.rng.choice(list(who["students"].items()))
        return self.correct(requests.Identify(player, identity), "name", player, student["student_id"])

    def correction(self) -> bool:
        rng = self.rng
        number, answer, flag = rng.choice(QUESTIONS), rng.choice(ANSWERS), rng.random() < 0.5
        if (roll := rng.random()) < 0.2:
            return self.correct(requests.LeaveOut(number, flag), "left out", number, flag)
        if roll < 0.3:
            pupil, number = rng.choice(self.report()["report"]["pupils"]), rng.choice((0, number))
            mark = rng.choice((None, 0, 1))
            key = pupil["student_id"], number
            return bool(key[0]) and self.correct(requests.SetMark(pupil["pupil"], mark, number), "mark", key, mark)
        if number % 2:
            return self.correct(requests.SetKey(number, (ANSWERS.index(answer),)), "key", number, answer)
        return self.correct(requests.AcceptAnswer(number, answer, flag), "judged", (number, answer), flag)

    def correct(self, correction: requests.Request, kind: str, key: object, value: object) -> bool:
        try:
            self.page("correct", event=self.id, correction=correction)
            assert self.server.recorder.safe == self.server.recorder.given, "It answered as if it had been saved."
        except Refusal as refusal:
            assert refusal.code == "not_saved" and self.world.full == 2, refusal
        self.did(kind, key, value)
        return True

    def report(self) -> Any:
        live = self.server.lobby.call(lambda parts: parts.events.latest and parts.events.latest.screens.for_host_page())
        if not live:
            return self.page("results", event=self.id)
        return msgspec.json.decode(ENGLISH.encode({piece: live.get(piece) for piece in ("who", "report")}))

    @staticmethod
    def _list(names: dict[str, str]) -> list[dict[str, str]]:
        return [{"name": name, "student_id": student} for student, name in names.items()]

    def check(self, live: bool) -> None:
        """One who is displaced before any move of theirs has been scored comes back without a name."""
        players = self.report()["who"]["players"] if self.displaced else ()
        nameless = self.displaced.intersection(one["player"] for one in players if not one["student"])
        deeds = [*self.deeds, *(Deed(0, "name", player, "") for player in nameless)]
        Checks(self.kind, self.id, Count(deeds), self.page, self.phones, live).all()
