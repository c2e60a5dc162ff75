"""A teacher with several classes, whose pupils come for one event and go."""

from contextlib import contextmanager

from lanarcade.protocol.requests import Goodbye, UseClass
from tests.lessons.classroom import post, replying
from tests.lessons.test_who_is_who import School, rows

SEVEN = {"00412345": "Annika Lee", "102": "Boris Ray", "103": "Cyrus Young"}
EIGHT = {"101": "Diana Moss", "102": "Edgar Park"}
PART = 'matching = "partners"\noptions = { rounds = 1 }'


class Teacher(School):
    def __init__(self, arcade):
        super().__init__(arcade, {})

    def load(self, students, name=None, **fields):
        return self.page("set-roster", students=rows(students), name=name, **fields)

    def refusal(self, route, **body):
        status, answer = post(self.arcade.port, route, body, self.arcade.server.config.host_secret)
        assert status >= 400
        return answer["reason"]

    def pick(self, key):
        self.host.do(UseClass(key))

    @contextmanager
    def visit(self, answers):
        """`answers` has each pupil's, by what they type for a name."""
        pupils = [self.pupil(typed, own) for typed, own in answers.items()]
        yield pupils
        for pupil in pupils:
            del self.habits[pupil]
            pupil.send(Goodbye())
            pupil.last_word()

    def rewrite(self, questions):
        """The quiz keeps its title."""
        file = next(one["file"] for one in self.page("packs")["packs"] if one["name"] == "Test")
        revision = self.page("open-pack", file=file)["revision"]
        self.page("save-pack", file=file, revision=revision, title="Test", questions=questions)
        self.page("packs")

    def quiz(self, answers, **options):
        with self.visit(answers):
            self.alone(**options)
            return self.end(len(answers))

    def lesson(self, *typed, game="trust"):
        with self.visit(dict.fromkeys(typed)) as pupils:
            self.habits |= dict.fromkeys(pupils, replying(0))
            before = self.event and self.event.event
            self.begin(f'game = "{game}"\n{PART}', named=False, anonymous=False)
            self.until(lambda: self.event.event != before)
            self.next("names", "instructions")
            return self.reach("over").event

    def book(self, key):
        return self.page("gradebook", key=key)["book"]

    def marks_of(self, key):
        return {row["name"]: row["marks"] for row in self.book(key)["rows"]}
