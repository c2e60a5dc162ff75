"""Passwords, certificates, and coming back."""

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Ready
from tests.lan.certificates import secure_arcade
from tests.lan.proxy import Proxy
from tests.support import Arcade, eventually


def test_the_password_comes_from_the_environment(console):
    with Arcade(password="sesame") as server:
        without = console(server, lines="sesame\n", LANARCADE_PASSWORD="")
        assert console(server, lines="", LANARCADE_PASSWORD="sesame").ending() == (0, "")
        status, errors = without.ending()
    assert (status, errors.count("\n")) == (1, 1)
    assert "LANARCADE_PASSWORD" in errors


def test_a_terminal_asks_for_the_password_and_hides_it(console):
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    with Arcade(password="sesame") as server:
        ann = console(server, terminal=True, LANARCADE_PASSWORD="")
        for told, typed in (("needs a password", "barley\n"), ("not the password", "sesame\n")):
            ann.shows(told)
            eventually(lambda: not termios.tcgetattr(ann.terminal)[3] & termios.ECHO)
            ann.type(typed)
        ann.shows("Which game?")
        assert "sesame" not in ann.text


def test_a_certificate_is_trusted_once_and_only_on_a_terminal(console, tmp_path):
    with secure_arcade(tmp_path) as server:
        assert "on a terminal" in console(server, lines="yes\n").ending()[1]
        for reply, status in (("no\n", 1), ("yes\n", 0)):
            ann = console(server, terminal=True)
            ann.shows("same fingerprint")
            ann.type(reply)
            if not status:
                ann.shows("Which game?")
                ann.type("\x04")
            assert ann.ending()[0] == status
        assert console(server, lines="").ending() == (0, "")


@pytest.fixture
def rival(server):
    [rival] = server.table("steal-share", 1, rounds=3)
    rival.do(Ready())
    return rival


@pytest.mark.parametrize("bot", [False, True])
def test_a_match_survives_a_cut_in_every_round(console, bot):
    with Arcade(defaults={"steal-share": {"rounds": 3}}) as server, Proxy(server.address) as proxy:
        [rival] = server.table("steal-share", 1)
        rival.do(Ready())
        how = ["--bot", "systematic"] if bot else ["--game", "steal-share"]
        ann = console(proxy, *how, "--matches", 1, lines="15\nshare\nsteal\nshare\n")
        for number in (1, 2, 3):
            rival.sees(lambda view, number=number: view.round == number and view.committed[1])
            proxy.cut()
            rival.play(Choose(number, "SHARE"))
            eventually(lambda number=number: ann.text.count("Reconnecting") == number)
            proxy.restore()
        assert ann.ending() == (0, "")
        assert "Match over" in ann.text
        assert (rival.outcome().scores, rival.view.past[1]) == ((6, 11), "HTH")


def test_a_killed_console_gets_its_seat_back_and_a_bot_does_not(console):
    with Arcade(defaults={"steal-share": {"rounds": 2}}) as server:
        [rival] = server.table("steal-share", 1)
        rival.do(Ready())
        first = console(server, "--game", "steal-share")
        first.type("15\nsteal\n")
        rival.sees(lambda view: view.committed[1])
        first.process.kill()
        first.ending()
        rival.play(Choose(1, "SHARE"))
        console(server, "--game", "rps", "--bot").shows("Waiting for an opponent.")
        second = console(server, "--matches", 1, lines="share\n")
        rival.sees(lambda view: view.round == 2 and view.open)
        rival.play(Choose(2, "SHARE"))
        assert second.ending() == (0, "")
        assert rival.outcome().scores == (3, 8)
