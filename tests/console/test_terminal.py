"""Typing on a terminal, and every way of ending."""

import os
import re
import signal

import pytest

from lanarcade.games.steal_share.model import RoundScored, UseAlgorithm
from lanarcade.protocol.requests import Nudge, QuickPlay, Ready
from tests.support import Arcade, eventually


def test_half_typed_text_does_not_count_for_the_next_round(console):
    with Arcade(defaults={"steal-share": {"move_time": 3600}}) as server:
        ann = server.player()
        ann.do(QuickPlay("steal-share"))
        ann.do(Ready())
        bob = console(server, "--game", "steal-share", terminal=True)
        bob.shows("How many rounds")
        bob.type("\r")
        bob.shows("Round 1 of 15")
        bob.type("steal")
        eventually(lambda: bob.text.endswith(" steal"))
        ann.sees(lambda view: view.open)
        ann.play(UseAlgorithm("always-share"))
        eventually(lambda: len(set(re.findall(r"\[(\d+) s\]", bob.text))) > 1)  # The clock runs.
        server.host().do(Nudge(ann.table.table))
        bob.shows("Round 2 of 15")
        bob.type("\rsx\x7fh\x1b[D\rsteal\r")
        bob.shows("Round 3 of 15")
        bob.type("\x04")
        assert bob.ending() == (0, "")
        ann.outcome()
        rounds = [(scored.choices[1], scored.late[1]) for scored in ann.received(RoundScored)]
        assert rounds == [("SHARE", True), ("SHARE", False), ("SHARE", False)]


@pytest.mark.parametrize(("how", "status"), [("\x04", 0), ("quit\r", 0), (signal.SIGINT, 130), (signal.SIGTERM, 130)])
def test_leaving_says_goodbye_and_restores_the_terminal(server, console, how, status):
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    ann = server.player()
    ann.do(QuickPlay("rps"))
    bob = console(server, "--game", "rps", terminal=True)
    bob.shows("Rock, paper or scissors?")
    assert "\x1b[1;36m" in bob.text
    line_mode = termios.ECHO | termios.ICANON
    assert termios.tcgetattr(bob.terminal)[3] & line_mode == 0
    if isinstance(how, str):
        bob.type(how)
    else:
        bob.process.send_signal(how)
    assert bob.ending() == (status, "")
    assert termios.tcgetattr(bob.terminal)[3] & line_mode == line_mode
    assert ann.outcome().forfeits == (1,)  # Without a goodbye, the seat would be kept for a minute.


def test_typing_carries_on_after_a_suspension(server, console):
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    ann = console(server, terminal=True)
    ann.shows("Which game?")
    console(server, lines="").ending()  # Meanwhile the first goes idle, so that it is stopped in mid-wait.
    ann.process.send_signal(signal.SIGSTOP)
    os.waitpid(ann.process.pid, os.WUNTRACED)
    settings = termios.tcgetattr(ann.terminal)
    settings[3] |= termios.ICANON  # As a shell does.
    termios.tcsetattr(ann.terminal, termios.TCSANOW, settings)
    console(server, lines="").ending()  # Outlasts the wait that the suspension interrupted.
    ann.process.send_signal(signal.SIGCONT)
    eventually(lambda: not termios.tcgetattr(ann.terminal)[3] & termios.ICANON)
    ann.type("xyzzy")
    ann.shows("xyzzy")


def test_end_of_input_ends_the_wait_for_an_opponent(server, console):
    assert console(server, "--game", "rps", lines="").ending() == (0, "")


def test_a_server_that_closes_costs_one_line(console):
    with Arcade() as server:
        ann = console(server, "--game", "rps")
        ann.shows("Waiting for an opponent.")
    status, errors = ann.ending()
    assert (status, errors.count("\n")) == (1, 1)
    assert "server" in errors


@pytest.mark.parametrize(
    ("arguments", "remedy"), [(["--game", "deny-conquer"], "add --bot"), (["--bot", "nobody"], "tit-for-tat")]
)
def test_a_mistake_costs_one_line(server, console, arguments, remedy):
    status, errors = console(server, *arguments).ending()
    assert (status, errors.count("\n")) == (1, 1)
    assert remedy in errors
