import pytest

from lanarcade import api
from lanarcade.cli.main import main
from lanarcade.engine.model import Reply
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.messages import Notice, Update
from lanarcade.protocol.requests import BeginParty, Play, SitOut
from lanarcade.records.recorder import Recorder
from tests.addons.conftest import EXAMPLE, game_file
from tests.records.support import exported, saved
from tests.support import both_forms


def test_the_example_is_short():
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) <= 80


@pytest.mark.parametrize(
    ("picks", "places"), [((10, 20, 60), [2, 1, 2]), ((0, 100, 100), [1, 2, 2]), ((30, 30, 75), [1, 1, 3])]
)
def test_the_nearest_to_two_thirds_of_the_mean_wins(serve, picks, places):
    players = serve().match("two-thirds", 3)
    for player, pick in zip(players, picks, strict=True):
        player.reply(pick)
    assert players[0].outcome().places() == places
    assert f'"places":{places}'.replace(" ", "").encode() in players[0].raw
    assert players[0].match.verdict.cheer == (places[0] == 1)
    assert {row.seat: row.cells[0] for row in players[0].match.board.rows} == dict(enumerate(map(str, picks)))


@both_forms
def test_a_pick_is_secret_until_all_are_in(serve, lean):
    ann, bob = serve(lean=lean).match("two-thirds", seats=2)
    ann.reply(87)
    bob.until(lambda mirror: "1 of 2" in mirror.match.board.status)
    assert "87" in ann.match.board.status
    assert not any("87" in repr(update.board) + repr(update.events) for update in bob.received(Update))


def test_a_bad_reply_is_refused_and_uses_nothing_up(serve):
    ann, bob = serve().match("two-thirds", seats=2)
    asked = ann.match.prompt.id
    bad = {101: "out_of_range", -1: "out_of_range", 10**30: "out_of_range", 2.5: "wrong_kind", "7": "wrong_kind"}
    for value, code in [*bad.items(), (True, "wrong_kind"), (None, "wrong_kind"), ([7], "wrong_kind")]:
        assert ann.refusal(Play(Reply(asked, value))) == code
    assert ann.refusal(Play(Reply(asked + 1, 7))) == "stale"
    assert ann.refusal(Play(api.Choose(1, "SHARE"))) == "wrong_game"
    ann.reply(7.0)
    assert ann.refusal(Play(Reply(asked, 8))) == "stale"
    bob.reply(50)
    assert ann.outcome().winners == (0,)


def test_choices_and_text_reach_the_rules(serve):
    body = """
    picked = yield self.ask({0: choice("Which?", ["Tea", "Cake"]), 1: text("Say")})
    yield self.show("Done", repr(sorted(picked.items())))
    """
    ann, bob = serve({"mine": game_file(body)}).match("mine")
    assert ann.refusal(Play(Reply(1, 2))) == "out_of_range"
    assert bob.refusal(Play(Reply(1, "\x1b[2J"))) == "bad_text"
    ann.reply(1)
    bob.reply("  <b>hi</b> ")
    ann.outcome()
    assert ann.match.board.lines == ("[(0, 1), (1, '<b>hi</b>')]",)


@pytest.mark.parametrize(
    ("source", "report"),
    [
        ("x = 1\ndef (", "bad.py, line 2: SyntaxError"),
        ("import sys\n\nsys.exit()", "bad.py, line 3: exited"),
        ("x = 1\nwhile True: pass", "bad.py, line 2: took more than 1 s to load"),
        ("import os; os._exit(1)", "bad.py: exited"),
        ("print('{')", "bad.py, line 1: has no class"),
        (game_file("return 1"), "bad.py, line 4: class Mine: needs a method called play that yields"),
        (game_file("yield").replace('"mine"', '"My Game"'), "bad.py, line 4: class Mine: Expected `str` matching"),
        (game_file("yield").replace('"mine"', '"trivia"'), "bad.py: another game is called trivia"),
    ],
)
def test_a_file_that_cannot_load_is_reported_and_the_rest_do(serve, monkeypatch, source, report):
    if "while" in source:
        monkeypatch.setattr("lanarcade.addons.addon.LOAD_SECONDS", 1)
    arcade = serve({"bad": source})
    assert len(arcade.problems) == 1 and report in arcade.problems[0]
    assert set(arcade.player().mirror.games) == {*GAMES, "two-thirds"}


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("1 / 0", "line 7: ZeroDivisionError"),
        ("while True: pass", "line 7: took more than"),
        ("10**10**10", "line 7: took more than"),
        ("yield 7", "line 7: must yield"),
        ("yield self.ask({9: text('?')})", "line 7: ValueError: there is no seat 9"),
        ("self.scores = ['a', 1]; yield self.show('')", "line 7: gave something that cannot be used"),
    ],
)
def test_a_fault_in_one_match_spoils_no_other_even_of_the_same_game(serve, monkeypatch, line, report):
    body = f"""
    first = yield self.ask(number("?", 0, 9))
    if first[0] == 9:
        {line}
    second = yield self.ask(number("?", 0, 9))
    self.scores = [first[0] + second[0], 0]
    """
    arcade = serve({"mine": game_file(body)})
    sound, doomed = arcade.match("mine"), arcade.match("mine")
    for player in sound:
        player.reply(2)
    sound[0].until(lambda mirror: mirror.match.prompt and mirror.match.prompt.id == 2)
    with monkeypatch.context() as patch:
        if "took more" in report:
            patch.setattr("lanarcade.addons.addon.STEP_SECONDS", 2)
        for player in doomed:
            player.send(Play(Reply(1, 9)))
        assert f"mine.py, {report}" in doomed[0].expect(Notice).text
    for player in sound:
        player.reply(3)
    assert sound[0].outcome().scores == (5, 0)


def test_a_package_adds_a_game_through_an_entry_point(serve, tmp_path, monkeypatch):
    (tmp_path / "packaged.py").write_text(game_file("yield self.ask(text('?'))\n1 / 0"))
    (info := tmp_path / "packaged-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: packaged\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[lanarcade.games]\nmine = packaged:Mine\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    players = serve().match("mine")
    for player in players:
        player.send(Play(Reply(1, "hi")))
    assert "packaged.py, line 6: ZeroDivisionError" in players[0].expect(Notice).text


def test_a_script_plays_it_against_bots_and_in_a_party(serve):
    arcade = serve()
    host = arcade.host()
    host.do(SitOut())
    with api.connect(str(arcade.address)) as script:
        script.create("two-thirds", rounds=3, bots=["", ""])
        script.ready()
        titles = []
        for turn in script.turns():
            titles.append(turn.board.title)
            script.reply(turn.prompt.high // 3)
        assert titles == ["Round 1 of 3", "Round 2 of 3", "Round 3 of 3"] and sum(script.outcome.scores) >= 3
        script.leave()
        host.do(BeginParty(("two-thirds", "trivia")))
        played = []
        for game in script.event():
            played.append(game)
            for _ in script.turns():
                script.reply(0)
        assert played == ["two-thirds", "trivia"] and script.standings[0].points > 0


def test_a_match_lists_rates_and_exports_after_its_game_is_removed(serve, home, tmp_path, capsys):
    with Recorder(pytest.fail) as recorder:
        players = serve(recorder=recorder).match("two-thirds", 3)
        for player, pick in zip(players, (10, 20, 60), strict=True):
            player.reply(pick)
        assert saved(1)[1].title == "Two Thirds"
    (home / "games" / "two_thirds.py").unlink()
    assert [(row["move"], row["earned"], row["place"]) for row in exported(tmp_path)] == [
        ("10", "0", "2"),
        ("20", "1", "1"),
        ("60", "0", "2"),
    ]
    assert main(["history", "--game", "two-thirds"]) == main(["history", "--leaderboard"]) == 0
    printed = capsys.readouterr().out
    assert "Player 2 won" in printed and "Two Thirds" in printed
