"""A lesson's host and students, and the host's page as a program sees it."""

import http.client
import json

from lanarcade.engine.model import Reply
from lanarcade.lessons.shelf import lessons_folder
from lanarcade.protocol.requests import BeginLesson, GiveName, Steer
from tests.events.crowd import Crowd
from tests.support import PATIENCE


def post(port, route, body=None, secret="", **headers):
    """The status, and the answer: decoded if it is JSON."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=4 * PATIENCE)
    try:
        data = body if isinstance(body, bytes) else json.dumps(body or {})
        connection.request("POST", f"/host/{route}", data, {"Authorization": f"Bearer {secret}", **headers})
        response = connection.getresponse()
        answer = response.read()
        return response.status, json.loads(answer) if "json" in response.headers["Content-Type"] else answer
    finally:
        connection.close()


def replying(value):
    return lambda match: (
        match.prompt and not match.frozen and Reply(match.prompt.id, "" if match.prompt.kind == "text" else value)
    )


class Classroom(Crowd):
    def __init__(self, arcade, size):
        super().__init__(arcade, size)
        self._usual = replying(0)
        self.habits = dict.fromkeys(self.habits, self._usual)

    @property
    def step(self):
        return self.host.until(lambda mirror: mirror.lesson)

    def page(self, route, **body):
        status, answer = post(self.arcade.port, route, body, self.arcade.server.config.host_secret)
        assert status == 200, answer
        return answer

    def begin(self, *parts, named=True, **settings):
        """Each part is its TOML, less its label."""
        lessons_folder().mkdir(parents=True, exist_ok=True)
        head = "".join(f"{key} = {json.dumps(value)}\n" for key, value in {"title": "Test", **settings}.items())
        body = "".join(f'[[part]]\nlabel = "Part {number}"\n{part}\n' for number, part in enumerate(parts, 1))
        (lessons_folder() / "test.toml").write_text(head + body, encoding="utf-8")
        assert self.page("lessons")["faults"] == {}
        self.host.do(BeginLesson("test.toml"))
        for number, player in enumerate(self.players if named else ()):
            player.do(GiveName(f"Student {chr(65 + number // 26)}{chr(97 + number % 26)}"))

    def next(self, *steps):
        """Presses NEXT at each of these steps, once the lesson has got there."""
        for step in steps:
            self.host.do(Steer("next", self.at(step).moment))

    def at(self, step):
        return self.until(lambda: self.step and self.step.step == step and self.step)
