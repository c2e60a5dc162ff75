"""The public module, its examples and its guide, against a real server."""

import io
import re
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from lanarcade import api
from lanarcade.api import Add, Choose, Disconnected, Refused, RpsView, StealShareView, Throw, connect
from lanarcade.games.painting.brush import is_enough, stroke
from lanarcade.protocol.requests import BeginClass, BeginParty, Goodbye, Join, SitOut, Steer
from tests.lan.proxy import Proxy
from tests.support import PATIENCE, Arcade, eventually, make_certificate

ROOT = Path(__file__).parents[1]
SCRIPTS = sorted(path for path in (ROOT / "examples").glob("*.py") if path.name != "my_bot.py")
FIRST_MATCH, LIVE_EVENT = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture
def arcade(server):
    with connect(str(server.address)) as connection:
        yield connection


def refusal(call, *arguments, **options):
    with pytest.raises(Refused) as caught:
        call(*arguments, **options)
    assert caught.value.reason
    return caught.value.code


def run_block(block, server):
    """What it printed."""
    printed = io.StringIO()
    exec(block.replace("127.0.0.1", str(server.address)), {"print": partial(print, file=printed)})
    return printed.getvalue()


def teacher(server, pupils):
    host = server.host()
    host.do(SitOut())
    host.until(lambda mirror: mirror.lobby.online == pupils + 1)
    return host


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_each_example_plays_a_match_to_its_end(script, server, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [str(script), str(server.address)])
    names = runpy.run_path(str(script))
    arcade = names["arcade"]
    if script.stem == "deny_conquer":  # At this pace the bot may take every cell first.
        assert is_enough(stroke(names["ZIGZAG"], "normal"))
    assert not arcade.outcome.forfeits
    assert bool(arcade.outcome.winners) == any(arcade.outcome.scores)  # Two who guess at Trivia may both score nothing.
    assert str(arcade.outcome) in capsys.readouterr().out


def test_the_guide_s_first_match(server):
    assert FIRST_MATCH.endswith(f"# {run_block(FIRST_MATCH, server)}")


@pytest.mark.parametrize(
    ("begin", "last_lines"),
    [
        (BeginClass({"pairings": 2, "rounds": 3}), r"(1 Dove.* 18\n){2}"),
        (BeginParty(("rps", "steal-share", "three")), r"(\d Dove.* \d+\n){2}"),
    ],
)
def test_the_guide_s_live_event(begin, last_lines):
    with ThreadPoolExecutor() as pool, Arcade(pace=0.01) as server:
        scripts = [pool.submit(run_block, LIVE_EVENT, server) for _ in "ab"]
        teacher(server, 2).do(begin)
        for script in scripts:
            assert re.fullmatch(last_lines, script.result(PATIENCE))


def test_the_guide_names_all_that_is_exported():
    guide = (ROOT / "docs" / "api.md").read_text("utf-8")
    calls = [name for name in vars(api.Connection) if not name.startswith("_")]
    assert [name for name in api.__all__ + calls if f"`{name}" not in guide] == []
    assert all(hasattr(api, name) for name in api.__all__)


def test_two_scripts_meet_and_are_asked_once_a_round_in_each_match(server):
    def play(choice):
        with connect(str(server.address), name=choice) as arcade:
            arcade.quick_play("steal-share")
            for _ in range(2):
                arcade.ready(15)
                rounds = []
                for turn in arcade.turns(StealShareView):
                    rounds.append(turn.view.round)
                    arcade.play(Choose(turn.view.round, choice))
                assert rounds == list(range(1, 16))
            return arcade.players[arcade.seat], arcade.outcome.scores[arcade.seat]

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(play, ["SHARE", "STEAL"], timeout=PATIENCE)) == [("SHARE", 0), ("STEAL", 75)]


def test_mistakes_are_refused_and_the_connection_stays_good(arcade):
    assert refusal(arcade.create, "chess") == "unknown_game"
    assert refusal(arcade.create, "rps", wins=object()) == "malformed"
    assert refusal(arcade.join, 99) == "no_such_table"
    assert refusal(arcade.play, Throw(1, "rock")) == "not_playing"
    assert refusal(next, arcade.turns()) == "no_table"
    arcade.create("three", bots=["normal"])
    assert refusal(next, arcade.turns()) == "not_ready"
    arcade.leave()
    arcade.create("steal-share", bots=["joss"])
    arcade.ready()
    assert refusal(next, arcade.turns(RpsView)) == "wrong_game"
    turns = arcade.turns()
    assert next(turns).view.round == 1
    assert refusal(arcade.play, Throw(1, "lizard")) == "malformed"
    assert refusal(arcade.play, Add(1, 0)) == "wrong_game"
    assert next(turns).view.round == 1
    arcade.close()
    with pytest.raises(Disconnected, match="closed"):
        next(turns)


def test_a_password_and_a_certificate(tmp_path):
    with Arcade(password="sesame", tls=make_certificate(tmp_path)[0]) as server:
        with pytest.raises(Disconnected) as untrusted:
            connect(str(server.address))
        fingerprint = untrusted.value.reason.rpartition(": ")[2]
        with pytest.raises(Disconnected) as wrong:
            connect(str(server.address), password="barley", fingerprint=fingerprint)
        assert (untrusted.value.code, wrong.value.code) == ("untrusted", "wrong_password")
        with connect(str(server.address), password="sesame", fingerprint=fingerprint) as arcade:
            assert arcade.quick_play("rps")


def test_a_move_that_the_end_overtakes_is_dropped(server, arcade):
    rival = server.player()
    rival.do(Join(arcade.create("rps", queue=0)))
    arcade.ready()
    for turn in arcade.turns():
        watcher = server.player()
        rival.send(Goodbye())
        rival.last_word()
        watcher.until(lambda mirror: mirror.lobby.tables and not mirror.lobby.tables[0].running)
        arcade.play(Throw(turn.view.bout, "rock"))
    assert arcade.outcome.forfeits == (1,)


def test_a_match_survives_a_cut_in_every_round(server):
    with Proxy(server.address) as proxy, connect(str(proxy.address)) as arcade:
        arcade.create("steal-share", rounds=2, bots=["always-share"])
        arcade.ready()
        cut = set()
        for turn in arcade.turns():
            if turn.view.round not in cut:
                cut.add(turn.view.round)
                proxy.cut()
                proxy.restore()
            arcade.play(Choose(turn.view.round, "STEAL"))
        assert arcade.outcome.scores == (10, 0)


def test_a_move_waits_out_a_pause(server, arcade):
    host = teacher(server, 1)
    host.do(BeginClass({"pairings": 1, "rounds": 1}))
    next(arcade.event())
    turns = arcade.turns()
    next(turns)
    host.do(Steer("pause"))
    with ThreadPoolExecutor() as pool:
        move = pool.submit(arcade.play, Choose(1, "STEAL"))
        eventually(lambda: arcade._match.frozen is not None)  # It reads only once its move has gone.
        host.do(Steer("resume"))
        move.result(PATIENCE)
    assert list(turns) == []
    assert arcade.outcome.scores == (5, 0)
