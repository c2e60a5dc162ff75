"""PLAY WITH ALGORITHM with a file from the bots folder."""

import os
import sys

import pytest

from lanarcade.client.screens.table import TableScreen
from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.refusal import Refusal, TooSoon
from lanarcade.games.steal_share.model import (
    Choose,
    OwnAlgorithmFailed,
    StealShareOptions,
    UseAlgorithm,
    UseOwnAlgorithm,
)
from lanarcade.games.steal_share.own_algorithm import OwnAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.protocol.requests import BeginClass, SitOut, Steer
from tests.lan.proxy import Proxy

# It keeps its own count, so a fresh process or a second asking would show in its moves.
COUNTER = """import os, pathlib
pathlib.Path(__file__).with_suffix(".pid").write_text(str(os.getpid()))
moves = iter(["STEAL", "SHARE", "STEAL"])
def strategy(history, rng):
    return next(moves)
"""


@pytest.fixture
def folder(home):
    (home / "bots").mkdir(parents=True)
    (home / "bots" / "sly.py").write_text(COUNTER)
    return home / "bots"


def has_ended(folder):
    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    try:
        os.kill(int((folder / "sly.pid").read_text()), 0)
    except ProcessLookupError:
        return True
    return False


def chosen(window, number):
    window.until(lambda: window.mirror.match and window.view.round == number and window.view.choice)


def test_a_file_plays_through_a_reconnect_and_ends_with_the_match(window, server, folder):
    [rival] = server.table("steal-share", 1, rounds=3)
    with Proxy(server.address) as proxy:
        window.join(proxy)
        window.click(f"join {rival.table.table}")
        window.reaches(TableScreen)
        window.start([rival])
        window.click("algorithm", "sly.py")
        chosen(window, 1)
        assert not any(map(window.find, ("SHARE", "STEAL", "algorithm")))
        proxy.cut()
        rival.play(Choose(1, "SHARE"))
        proxy.restore()
        for number in (2, 3):
            chosen(window, number)
            rival.play(Choose(number, "SHARE"))
        assert rival.outcome().scores == (3, 13)
        assert (rival.view.past[1], rival.view.automatic, rival.view.algorithm) == ("THT", (False, True), None)
        assert b"sly" not in rival.raw_without_secret
        window.until(lambda: has_ended(folder))


def test_the_gallery_reads_the_folder_each_time_and_says_where_it_is(window, server, home):
    window.play_with(server, "steal-share")
    window.click("algorithm")
    assert str(home / "bots") in window.top.note
    assert not window.find("new.py")
    (home / "bots" / "new.py").write_text(COUNTER)
    window.click("CANCEL", "algorithm")
    assert window.find("new.py")


def test_after_a_fault_the_player_plays_on_by_hand(window, server, folder):
    (folder / "sly.py").write_text(COUNTER.replace('"SHARE", "STEAL"', ""))
    [rival] = window.play_with(server, "steal-share", rounds=2)
    window.click("algorithm", "sly.py")
    chosen(window, 1)
    rival.play(Choose(1, "SHARE"))
    assert window.dialog("YOUR ALGORITHM STOPPED").message == "sly.py, line 5: StopIteration"
    window.click("PLAY BY HAND", "SHARE")
    assert not window.find("algorithm")
    rival.play(Choose(2, "SHARE"))
    assert rival.outcome().scores == (3, 8)
    assert rival.view.automatic == (False, False)


def test_a_file_that_cannot_load_does_not_use_up_the_choice(window, server, folder):
    (folder / "typo.py").write_text("def strategy(\n")
    window.play_with(server, "steal-share")
    window.click("algorithm", "typo.py")
    assert window.dialog("YOUR ALGORITHM STOPPED").message.startswith("typo.py, line 1: SyntaxError")
    window.click("PLAY BY HAND", "algorithm", "sly.py")
    chosen(window, 1)
    window.click("back", "LEAVE")
    window.until(lambda: not OwnAlgorithm.at_work(window.app))
    assert has_ended(folder)


def test_a_file_waits_out_a_pause(window, server, folder):
    window.join(server)
    host = server.host()
    host.do(SitOut())
    host.do(BeginClass({"pairings": 1, "rounds": 3}))
    window.click("algorithm")
    host.do(Steer("pause"))
    window.until(lambda: window.mirror.match.frozen is not None)
    window.click("sly.py")
    window.until(lambda: (folder / "sly.pid").exists())
    host.do(Steer("resume"))
    window.until(lambda: window.mirror.event.phase == "over")
    assert window.mirror.standing.points == 5 + 0 + 5  # Against Tit for Tat.


def new_game(pace=1.0, **options):
    return StealShare(StealShareOptions(**options), Setup((Entrant(), Entrant()), 1, pace), 0)


def refusal(game, move):
    with pytest.raises(Refusal) as caught:
        game.play(0, move, 4)
    return caught.value.code


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 3), ({"rounds": 200}, 0.2), ({"pace": 0.5}, 1.5), ({"move_time": 4}, 2)]
)
def test_an_own_algorithm_thinks_as_long_as_a_built_in(options, seconds):
    game = new_game(**options)
    game.play(0, UseOwnAlgorithm(), 0)
    assert game.deadline == game.timer.end
    game.play(1, UseAlgorithm("joss"), 0)
    with pytest.raises(TooSoon) as wait:
        game.play(0, Choose(1, "STEAL"), 0)
    assert wait.value.until == game.deadline == seconds


def test_an_own_algorithm_is_chosen_once_before_the_first_move_where_allowed():
    assert refusal(new_game(algorithms=False), UseOwnAlgorithm()) == "barred"
    for first in (Choose(1, "SHARE"), UseAlgorithm("joss")):
        game = new_game()
        game.play(0, first, 0)
        assert (refusal(game, UseOwnAlgorithm()), refusal(game, OwnAlgorithmFailed())) == ("too_late", "no_algorithm")
    game = new_game()
    game.play(0, UseOwnAlgorithm(), 0)
    assert refusal(game, UseAlgorithm("joss")) == "too_late"
    game.play(0, OwnAlgorithmFailed(), 0)
    assert refusal(game, UseAlgorithm("joss")) == refusal(game, UseOwnAlgorithm()) == "too_late"
