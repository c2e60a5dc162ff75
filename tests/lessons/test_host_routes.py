"""Only a host gets anything from the host's page."""

import base64
import logging

import pytest

from lanarcade.protocol.requests import AllowPage
from lanarcade.server.config import Config, Limits
from lanarcade.server.host_page.routes import HostPage
from lanarcade.server.people.rate_limiter import RateLimiter
from tests.lessons.classroom import post
from tests.support import Arcade

ROUTES = list(HostPage(None, None, None, Config(), None).routes)
OWN = "a-browsers-own-secret-of-some-length"


@pytest.fixture
def secret(server):
    return server.server.config.host_secret


def test_every_route_refuses_a_guest_a_wrong_secret_and_another_origin(server, secret, monkeypatch, caplog):
    monkeypatch.setattr(RateLimiter, "count", lambda *_: None)
    caplog.set_level(logging.DEBUG)
    guest = server.player().mirror.welcome.secret
    assert len(ROUTES) > 10
    for route in ROUTES:
        tries = [post(server.port, route, secret=wrong) for wrong in ("", guest, secret[:-1])]
        tries += [post(server.port, route, secret=secret, Origin=site) for site in ("http://evil.example", "null")]
        assert [(status, set(answer)) for status, answer in tries] == [
            (status, {"code", "reason"}) for status in (401, 401, 401, 403, 403)
        ]
    assert post(server.port, "look", secret=secret, Origin=f"http://127.0.0.1:{server.port}")[0] == 200
    assert secret not in caplog.text


def test_guesses_are_limited(server, secret, no_refills):
    assert [post(server.port, "look", secret=f"guess-{n}")[0] for n in range(7)] == [401] * 5 + [429] * 2
    assert post(server.port, "look", secret=secret)[0] == 429


def test_a_windows_link_works_once(server, secret):
    assert server.player().refusal(AllowPage(OWN)) == "not_host"
    server.host().do(AllowPage(OWN))
    assert [set(post(server.port, "sign-in", {"secret": OWN})[1]) for _ in range(2)] == [{"secret"}, {"number"}]


def test_a_phone_is_let_in_by_its_number_and_nobody_else_is(server, secret, no_refills):
    number = post(server.port, "sign-in", {"secret": OWN})[1]["number"]
    assert post(server.port, "command", {"type": "allow_page", "number": ""}, secret)[1]["code"] == "no_such_page"
    assert post(server.port, "command", {"type": "allow_page", "number": number}, secret)[0] == 200
    assert "secret" not in post(server.port, "sign-in", {"secret": number * 4})[1]
    assert post(server.port, "sign-in", {"secret": OWN})[1] == {"secret": secret}
    assert 429 in [post(server.port, "sign-in", {"secret": f"{OWN}{n}"})[0] for n in range(6)]


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("look", b"[" * 10_000, "malformed"),
        ("look", b"\xff", "malformed"),
        ("look", b" " * 20_000, "oversized"),
        ("nowhere", {}, "not_found"),
        ("command", {"type": "chat", "text": "Hi"}, "unexpected"),
        ("command", {"type": "begin_lesson", "lesson": "../x"}, "bad_option"),
        ("set-roster", {"closed": True, "students": [{"name": "x" * 61}]}, "bad_text"),
        ("read-lesson", {"file": base64.b64encode(b"title = 7").decode()}, "bad_file"),
        ("save-lesson", {"plan": {"title": "T"}}, "bad_file"),
        ("file", {"event": "none", "kind": "credit"}, "bad_file"),
    ],
    ids=range(10),
)
def test_a_bad_request_is_refused_with_a_reason(server, secret, route, body, code):
    status, answer = post(server.port, route, body, secret)
    assert status >= 400 and answer["code"] == code and answer["reason"]


def test_an_answer_may_be_larger_than_a_clients_backlog():
    students = [{"name": f"{'名' * 50} {n}", "student_id": f"{'号' * 50}{n}"} for n in range(2000)]
    text = "name,id\n" + "\n".join(f"{one['name']},{one['student_id']}" for one in students)
    with Arcade(limits=Limits(backlog_bytes=50_000)) as small:
        read = post(small.port, "read-roster", {"text": text}, small.server.config.host_secret)[1]["students"]
    assert [{"name": one["name"], "student_id": one["student_id"]} for one in read] == students
