"""The host's controls, and the host's question files."""

import sys
from queue import Queue

import pygame
import pytest

from lanarcade.client.gfx import text
from lanarcade.client.screens.host import HostScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.practice import PracticeScreen
from lanarcade.client.session import hosting
from lanarcade.games.steal_share.model import Choose, RoundScored
from lanarcade.protocol.messages import Closed, Welcome
from lanarcade.protocol.requests import VERSION, Chat, Configure, Hello, Ready, RenamePlayer
from lanarcade.server.config import Config
from tests.support import PATIENCE, Client
from tests.window.driver import Driver

HEADER = "question,a,b,c,d,e,f,answer\n"


def claim(window, secret):
    window.click("controls")
    window.dialog("HOST SECRET")
    window.enter(secret)


@pytest.fixture
def host(window, server):
    window.join(server)
    claim(window, server.server.config.host_secret)
    window.until(lambda: window.mirror.house.host)
    window.click("controls")
    window.reaches(HostScreen)
    return window


def door(server, **fields):
    """What a hello is met with."""
    client = server.connect()
    client.send(Hello(VERSION, "Late", **fields))
    return getattr(client.expect(Welcome | Closed), "code", "welcome")


def test_a_wrong_host_secret_gives_no_controls(window, server):
    window.join(server)
    claim(window, "guess")
    window.until(lambda: "That is not this server's host secret." in window.toasts)
    assert not window.mirror.house.host


def test_renaming_and_muting_a_player(host, server):
    ann = server.player()
    host.click(f"rename {ann.id}")
    host.enter("Annie")
    ann.until(lambda mirror: "Annie" in [person.name for person in mirror.lobby.people])
    host.click("MUTE")
    host.widget("UNMUTE")
    assert ann.refusal(Chat("Hi")) == "muted"
    host.click("UNMUTE")
    host.widget("MUTE")
    ann.do(Chat("Hi"))


@pytest.mark.parametrize(
    ("row", "them", "others"), [(0, "welcome", "welcome"), (1, "banned", "welcome"), (2, "banned", "banned")]
)
def test_removing_banning_and_pardoning(host, server, row, them, others):
    ann = server.player()
    again = {"player": ann.id, "secret": ann.mirror.welcome.secret}
    host.click(f"remove {ann.id}", f"row {row}")
    assert ann.last_word().code == ("banned" if row else "removed")
    assert (door(server, **again), door(server)) == (them, others)
    if row:
        host.click("LIFT 1 BAN")
        host.until(lambda: not host.mirror.house.bans)
        assert door(server, **again) == "welcome"


def test_the_house_rules(host, server):
    ann = server.player()
    for rule, flag in (("Chat", "muted"), ("Newcomers", "locked")):
        host.click_at(host.widget(rule).rect.move(-4, 0).midright)
        host.until(lambda flag=flag: getattr(host.mirror.house, flag))
    assert (ann.refusal(Chat("Hi")), door(server)) == ("muted", "locked")
    host.click_at(host.widget("Newcomers").rect.move(-4, 0).midright)
    host.click("password")
    host.enter("sesame")
    host.until(lambda: host.mirror.house.password)
    assert (door(server), door(server, password="sesame")) == ("password", "welcome")


def test_starting_without_the_unready(host, server):
    *ready, idler = server.table("deny-conquer", 3)
    for player in ready:
        player.do(Ready())
    host.until(lambda: [table.ready for table in host.mirror.lobby.tables] == [2])
    host.click("START NOW")
    assert "2 of 3 are ready" in host.dialog("START WITHOUT THEM?").message
    host.click("START")
    assert ready[0].until(lambda mirror: mirror.match).info.running
    idler.sees(lambda view: view)
    assert idler.match.seat is None


def test_closing_a_stalled_round(host, server):
    ann, _ = server.match("steal-share", rounds=3)
    ann.play(Choose(1, "STEAL"))
    host.click("CLOSE ROUND", "CLOSE IT")
    assert ann.expect(RoundScored).late == (False, True)


def test_closing_a_round_names_the_table_and_the_cost_in_that_game(host, server):
    server.match("deny-conquer")
    host.click("CLOSE ROUND")
    assert host.top.message.startswith("Deny and Conquer: Player 1 and Player 2.")
    assert "match ends" in host.top.message


def test_closing_a_round_does_not_start_a_rematch_if_the_match_ended_meanwhile(host, server):
    ann, bob = server.match("steal-share", rounds=1)
    host.click("CLOSE ROUND")
    for player in (ann, bob):
        player.play(Choose(1, "SHARE"))
    bob.outcome()
    bob.do(Ready())
    host.until(lambda: not host.mirror.lobby.tables[0].running)
    host.click("Chat")  # The question has gone with the match.
    host.until(lambda: host.mirror.house.muted)
    bob.do(Ready(False))  # A running match would refuse it.


def test_a_player_whom_the_host_has_renamed_can_change_avatar(window, server):
    window.app.settings.avatar = "fox"
    window.join(server)
    server.host().do(RenamePlayer(window.mirror.welcome.player, "Annie"))
    window.until(lambda: "Annie" in [person.name for person in window.mirror.lobby.people])
    window.click("settings", "owl", "DONE")
    window.until(lambda: ("Annie", "owl") in [(person.name, person.avatar) for person in window.mirror.lobby.people])


def drop(window, file, content):
    file.write_text(content, encoding="utf-8")
    window.post(pygame.DROPFILE, file=str(file))


def packs(window):
    return [name for dial in window.mirror.games["trivia"].dials if dial.key == "pack" for name, _ in dial.stops]


def test_the_host_is_told_what_each_file_gave(window, tmp_path, home):
    window.host(0)
    window.reaches(LobbyScreen)
    drop(window, tmp_path / "good.csv", HEADER + "Two and two?,4,5,,,,,a\nOne and one?,3,2,,,,,b\n")
    assert "Loaded 2 questions from good.csv" in window.dialog("QUESTIONS ADDED").message
    window.click("KEEP PRIVATE")
    drop(window, tmp_path / "broken.json", '[{"question": ')
    assert "Could not load broken.json: " in window.dialog("NO QUESTIONS ADDED").message
    window.click("OK")
    (home / "packs" / "mixed.csv").write_text(HEADER + "Three and one?,4,5,,,,,a\nNo answer?,1,2,,,,,\n")
    window.post(pygame.WINDOWFOCUSGAINED)
    report = window.dialog("QUESTIONS ADDED")
    assert "Loaded 1 question from mixed.csv" in report.message and "Skipped 1" in report.message
    (reason,) = report._details
    assert reason == "Row 3: no choice is marked as correct."
    window.until(lambda: {"good", "mixed"} <= set(map(str.lower, packs(window))))


def test_a_dropped_file_is_shared_only_if_the_host_says_so(window, tmp_path):
    window.host(0)
    window.reaches(LobbyScreen)
    answers = {"Zebras": "KEEP PRIVATE", "Quokkas": "SHARE", "Wombats": pygame.K_RETURN, "Narwhals": pygame.K_ESCAPE}
    for pack, answer in answers.items():
        drop(window, tmp_path / f"{pack}.csv", HEADER + "Two and two?,4,5,,,,,a\n")
        assert "Share it with your guests?" in window.dialog("QUESTIONS ADDED").message
        window.click(answer) if isinstance(answer, str) else window.key(answer)
        assert isinstance(window.top, LobbyScreen)
    drop(window, tmp_path / "next.csv", HEADER + "One and one?,2,3,,,,,a\n")
    window.until(lambda: "Next" in packs(window))  # The server takes its orders in turn.
    guest = Client(window.port).hello("Guest")
    guest.drop()
    assert [pack for pack in answers if pack.encode() in guest.raw_without_secret] == ["Quokkas"]


def test_practice_holds_no_pack_back_and_shares_none(window, tmp_path, home):
    window.click("PRACTICE")
    window.reaches(PracticeScreen)
    drop(window, tmp_path / "sums.csv", HEADER + "Two and two?,4,5,,,,,a\n")
    assert "Share" not in window.dialog("QUESTIONS ADDED").message
    window.click("OK")
    window.until(lambda: "Sums" in packs(window))
    player = Client(window.port).hello("Me")
    player.drop()
    assert b"Sums" in player.raw and not (home / "shared-packs.json").exists()


def test_a_files_faults_are_reported_when_it_is_brought_and_not_ever_after(tmp_path, home):
    mixed = HEADER + "Three and one?,4,5,,,,,a\nNo answer?,1,2,,,,,\n"
    with Driver() as window:
        window.host(0)
        window.reaches(LobbyScreen)
        drop(window, tmp_path / "dropped.csv", mixed)
        window.dialog("QUESTIONS ADDED")
    (home / "packs" / "later.csv").write_text(mixed)
    with Driver() as window:
        window.host(0)
        assert "later.csv" in window.dialog("QUESTIONS ADDED").message
        window.click("OK")
        assert isinstance(window.top, LobbyScreen) and window.toasts == []
        drop(window, tmp_path / "dropped.csv", mixed)
        assert "dropped.csv" in window.dialog("QUESTIONS ADDED").message


def test_a_kept_file_that_still_cannot_be_read_gets_only_a_passing_word(window, home):
    (home / "packs").mkdir()
    (home / "packs" / "broken.json").write_text('[{"question": ')
    window.host(0)
    window.dialog("NO QUESTIONS ADDED")
    window.click("OK", "back")
    window.host(0)
    window.until(lambda: any("Could not load broken.json" in toast for toast in window.toasts))
    assert isinstance(window.top, LobbyScreen)


def test_an_edit_to_a_kept_file_is_acknowledged(window, tmp_path, home):
    window.host(0)
    window.reaches(LobbyScreen)
    drop(window, tmp_path / "sums.csv", HEADER + "Two and tow?,4,5,,,,,a\n")
    window.click("KEEP PRIVATE")
    (home / "packs" / "sums.csv").write_text(HEADER + "Two and two makes?,4,5,,,,,a\n")
    window.post(pygame.WINDOWFOCUSGAINED)
    window.until(lambda: "Loaded 1 question from sums.csv as Sums." in window.toasts)


def test_each_of_several_files_dropped_together_gets_its_report(window, tmp_path):
    window.host(0)
    window.reaches(LobbyScreen)
    for name in ("first.csv", "second.csv"):
        (tmp_path / name).write_text(HEADER + "Two and two?,4,5,,,,,a\n")
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / name)))
    window.until(lambda: "second.csv" in getattr(window.top, "message", ""))
    window.click("KEEP PRIVATE")
    assert "first.csv" in window.top.message


def test_a_file_dropped_where_no_server_runs_is_explained(window, server, tmp_path):
    window.join(server)
    drop(window, tmp_path / "quiz.csv", HEADER)
    assert window.toasts == ["Only the computer that runs the server can add questions. Give the file to its host."]
    window.click("back")
    drop(window, tmp_path / "quiz.csv", HEADER)
    assert "press HOST or PRACTICE" in window.toasts[-1]


def test_the_longest_question_is_shown_whole(window, tmp_path, monkeypatch):
    sentence = "Which of these would a Wandering Minstrel remember most warmly when winter comes round "
    question = (sentence * 9)[:699] + "?"
    choices = [(f"{number} {sentence}" * 2)[:159] + "." for number in range(6)]
    window.click("PRACTICE", "trivia")
    window.widget("ready")
    drop(window, tmp_path / "long.csv", HEADER + ",".join([question, *choices, "a"]))
    window.dialog("QUESTIONS ADDED")
    window.click("OK")
    [pack] = window.until(lambda: [name for name in packs(window) if name.lower() == "long"])
    window.top.visit.session.send(Configure({"pack": pack}))
    window.until(lambda: window.mirror.table.options["pack"] == pack)
    window.click("ready")
    window.reaches(MatchScreen)
    assert (window.view.question.text, sorted(window.view.question.choices)) == (question, choices)
    cut = []
    monkeypatch.setattr(text, "_cut", lambda line, *_: cut.append(line) or line)
    text.speak(text.language())  # Layouts are forgotten, so they are made again.
    window.picture()
    assert [line for line in cut if line in question or any(line in choice for choice in choices)] == []


def test_a_server_that_ends_in_the_middle_of_a_line_is_reported(monkeypatch):
    monkeypatch.setattr(hosting, "child_command", lambda *_: [sys.executable, "-c", "print(end='{')"])
    news = Queue()
    server = hosting.HostedServer(Config(), news.put, lambda: news.put("ended"))
    assert "The server stopped" in news.get(timeout=PATIENCE).error and news.get(timeout=PATIENCE) == "ended"
    server.stop(finish=False)
