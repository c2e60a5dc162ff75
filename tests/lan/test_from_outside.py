"""The manual's recipes, between a host and browsers that cannot reach each other."""

import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from lanarcade.client.screens.connecting import Connecting
from lanarcade.protocol.requests import BeginQuiz, SitOut, Steer
from lanarcade.remote.dialling import why_not_here
from lanarcade.server.config import Config
from lanarcade.tunnel import tunnel
from tests.lan.department import NAMES, Department, program, recipe
from tests.lessons.test_quiz import marks
from tests.support import eventually
from tests.tunnel.test_window import start_own
from tests.web.host_page import HostTab
from tests.web.phone import PATIENCE, Phone, chromium, new_handset
from tests.window.driver import Driver

QUESTIONS = ("Which barks?", "Dog", "Cat"), ("Which flies?", "Owl", "Cow"), ("Which swims?", "Cod", "Hen")


@pytest.fixture
def department(lan, tmp_path, monkeypatch):
    """It is on the host's network and on the guests', and passes no packet from one to the other."""
    department = Department(lan.host(subnets=(0, 1)), tmp_path)
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda name, *rest, **options: look_up(department.host.address if name in NAMES else name, *rest, **options),
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(department.authority))
    return department


@contextmanager
def browser_on(host, department):
    eventually(host.is_settled)  # Chromium drops its requests whenever an address changes.
    with ExitStack() as stack:
        with host.entered():
            browser = stack.enter_context(chromium([(name, department.host.addresses[1]) for name in NAMES]))
        yield browser


def open_link(browser, link):
    phone = Phone(new_handset(browser, ignore_https_errors=True), guarded=True, link=link)
    phone.button("PLAY").wait_for()
    phone.guard_taps(0)
    return phone


def reaches(host, address, port):
    with host.entered(), socket.socket() as probe:
        probe.settimeout(0.3)
        return probe.connect_ex((address, port)) == 0


def test_a_quiz_through_ssh_and_caddy_outlives_two_cuts(lan, department, home, tmp_path, monkeypatch, lasting_locks):
    monkeypatch.setattr(tunnel, "RETRY_SECONDS", 0.1)
    laptop, phones = lan.host(subnets=(0,)), lan.host(subnets=(1,))
    department.caddy()
    command = department.sshd()
    (home / "packs").mkdir(parents=True)
    rows = "".join(f"{text},{right},{wrong},A\n" for text, right, wrong in QUESTIONS)
    (home / "packs" / "Friday.csv").write_text(f"Question,A,B,Answer\n{rows}")

    with browser_on(phones, department) as browser, laptop.entered(), Driver("Teacher") as window:
        window.app.push(Connecting(window.app, Config(pace=0)))
        window.click("NOBODY CAN JOIN?", "INVITE FROM ANYWHERE")
        assert reaches(department.host, laptop.address, 7373)
        assert not reaches(phones, laptop.address, 7373)
        with phones.entered(), socket.create_server(("", 7373)):
            assert reaches(department.host, phones.address, 7373)
            assert not reaches(laptop, phones.address, 7373)
        start_own(window, command, "https://arcade.example.edu/")
        link = window.until(lambda: window.mirror.public.link)
        visit = window.top._visit
        window.click("back", "back")

        def press_next(label, status=""):
            lesson = window.until(
                lambda: (now := window.mirror.lesson).next == label and now.status.startswith(status) and now
            )
            visit.session.send(Steer("next", lesson.moment))
            window.until(lambda: window.mirror.lesson.moment != lesson.moment)

        def paused(wanted):
            window.until(lambda: window.mirror.event.paused == wanted, patience=PATIENCE)

        ann, bo = open_link(browser, link).enter("Ann"), open_link(browser, link).enter("Bo")
        visit.session.send(SitOut())
        visit.session.send(BeginQuiz("Friday", {"timers": "same", "seconds": 600}))
        for phone, name in ((ann, "Ann Lee"), (bo, "Bo Ray")):
            phone.type("Your real name", name)
            phone.tap("OK")
        press_next("FIRST QUESTION", "2 students")
        ann.tap("Dog")
        bo.tap("Cat")
        press_next("NEXT QUESTION")

        # ssh dies between one answer and the other.
        ann.tap("Owl")
        window.until(lambda: window.mirror.lesson.status.startswith("1 of 2"))
        keeper = visit.tunnel._tunnel._program._keeper.pid
        os.kill(int(Path(f"/proc/{keeper}/task/{keeper}/children").read_text()), signal.SIGKILL)
        assert "ssh was killed" in window.dialog("THE TUNNEL HAS STOPPED").message
        paused(True)
        window.click("TRY AGAIN")
        window.until(lambda: window.mirror.public.link == link)
        paused(False)
        bo.tap("Owl")
        press_next("NEXT QUESTION")

        # The laptop's network loses every packet, and an answer is sent into the dark.
        ann.button("Cod").wait_for()
        laptop.cut()
        ann.tap("Cod")
        paused(True)
        laptop.restore()
        paused(False)
        bo.tap("Hen")
        press_next("RESULTS")
        ann.sees("You got 3 of 3 right.")
        bo.sees("You got 1 of 3 right.")
    eventually(lambda: not department.listens(7373))
    assert marks(tmp_path) == [
        ["Ann Lee", "3", "3", "100", "0", "1", "1", "1"],
        ["Bo Ray", "1", "3", "33", "0", "0", "1", "0"],
    ]


def test_nginx_offers_the_room_and_the_hosts_page_under_a_path(lan, department):
    phones = lan.host(subnets=(1,))
    department.nginx()
    server = department.host.python("-m", *shlex.split(recipe("sh", "lanarcade ")))
    link = server.expect("Public link").split()[-1]
    secret = server.expect("Host secret").split()[-1]
    assert link.startswith("https://example.edu/arcade/#") and not reaches(phones, department.host.addresses[1], 7373)
    with browser_on(phones, department) as browser:
        phone = open_link(browser, link).enter("Ann")
        server.expect(f"connected from {phones.address}")
        laptop = browser.new_context(ignore_https_errors=True)
        with HostTab(browser, f"https://example.edu/arcade/host#{secret}", context=laptop) as host:
            host.open("People")
            host.sees("Ann")
        assert phone.errors == []


def test_the_systemd_unit_is_sound_and_its_command_serves_behind_caddy(department, tmp_path):
    unit = recipe("systemd").replace("/opt/lanarcade/bin/lanarcade", f"{sys.executable} -m lanarcade")
    (path := tmp_path / "lanarcade.service").write_text(unit)
    verified = subprocess.run([program("systemd-analyze"), "verify", path], capture_output=True, text=True)
    assert verified.returncode == 0 and "lanarcade" not in verified.stderr, verified.stderr
    department.caddy()
    server = department.host.start(*shlex.split(unit.partition("ExecStart=")[2].splitlines()[0]))
    secret = server.expect("Host secret").split()[-1]
    with department.host.entered():
        assert why_not_here("https://arcade.example.edu/", secret) == ""
