"""Wiping a drawing or an answer once its match has ended."""

import json
import sqlite3
from contextlib import closing

from lanarcade.client.screens.records.playback import Playback
from lanarcade.engine.drawing import Drawing
from lanarcade.engine.wiping import key_of_drawing
from lanarcade.languages import language_for
from lanarcade.protocol.messages import NightPicture
from lanarcade.protocol.requests import BeginParty, FetchPicture, Watch, Wipe, WipeFromNight
from lanarcade.records.database import read_lines, read_matches, read_whole, records_file
from lanarcade.records.recorder import Recorder
from lanarcade.records.tape import unpacked
from lanarcade.reports.night_jobs import DrawNight, Remember
from lanarcade.reports.night_picture import save_picture, wipe_for_good
from tests.addons.conftest import game_file, serve  # noqa: F401 - a fixture
from tests.con_artist.table import at, say
from tests.forging import UNHURRIED, forger_among, keep_up, stroke_by
from tests.nights.past import night
from tests.records.support import exported, recording, saved, tape_of
from tests.support import eventually

RUDE, POLITE = "01111aaaa", "02222bbbb"
GALLERY = """
    drawn = yield self.ask(drawing("Draw"))
    yield self.show("Look", pictures=[picture(drawn[seat], "Art", seat) for seat in (0, 1)])
    """


def test_a_picture_is_wiped_from_the_result_and_the_replay():
    with recording() as arcade:
        host, players = arcade.host(), arcade.match("forgery", 3, seats=3, **UNHURRIED)
        table, forger = players[0].table.table, forger_among(players)
        host.do(Watch(table))
        eventually(lambda: keep_up(players, forger) or all(one.match.outcome for one in players))
        host.outcome()
        (exhibit,) = host.match.exhibits
        assert saved(1) and stroke_by(0).encode() in unpacked(tape_of(1)) and not players[0].match.exhibits
        for _ in range(2):
            host.do(Wipe(table, exhibit.key))
        for client in host, *players[1:], arcade.rejoin(players[0]):
            client.sees(lambda view: not (view.gallery or view.strokes))
        assert host.match.exhibits == ()
    assert stroke_by(0).encode() not in unpacked(tape_of(1))


def all_that_is_kept():
    with closing(sqlite3.connect(records_file())) as database:
        rows = database.execute("SELECT data FROM lines UNION ALL SELECT played FROM tapes").fetchall()
    return (repr(rows) + unpacked(tape_of(1)).decode()).lower()


def play_con_artist(players):
    for player in players:
        say(player, "truths", "custard")
    subject = at(players[0], "faking")["subject"]
    first, second = (one for one in players if one.match.seat != subject)
    for friend, word in (first, "Zounds!"), (second, "Bob"):
        say(friend, "faking", word)
    for friend, word in (first, "BOB"), (second, "ZOUNDS!"):
        say(friend, "picking", next(one["text"] for one in at(friend, "picking")["answers"] if one["text"] in word))
    first.outcome()


def test_an_answer_is_wiped_from_the_result_and_the_records():
    with recording() as arcade:
        host, players = arcade.host(), arcade.match("con-artist", 3, seats=3, rounds=1, move_time=3600)
        host.do(Watch(table := players[0].table.table))
        play_con_artist(players)
        host.outcome()
        assert [one.key for one in host.match.exhibits] == ["bob", "custard", "zounds"]
        assert saved(1) and "zounds" in all_that_is_kept()
        host.do(Wipe(table, "zounds"))
        for client in host, *players:
            client.sees(lambda view: "zounds" not in repr(view).lower())
        assert [one.key for one in host.match.exhibits] == ["bob", "custard"]
    assert "zounds" not in all_that_is_kept() and "custard" in all_that_is_kept()


def test_an_answer_is_wiped_from_a_past_party_and_a_player_of_that_name_is_not(no_child, home):
    with recording() as arcade:
        host, players = arcade.host(sits_out=True), [arcade.player(name) for name in ("Ann", "Bob", "Cy")]
        host.do(BeginParty(("con-artist",), {"con-artist": {"rounds": 1, "move_time": 3600}}))
        play_con_artist(players)
        event = host.until(lambda mirror: mirror.event.phase == "over" and mirror.event.event)
    before = exported(home, event)
    replay = Playback(read_whole(records_file(), 1, read_matches(records_file())[1]))
    for key in ("zounds", "bob"):
        wipe_for_good(replay.wipe(key))
    after = exported(home, event)
    assert [one.label for one in replay.answers] == ["CUSTARD"] and "zounds" not in all_that_is_kept()
    changed = [(old["move"].lower()[:3], new["move"]) for old, new in zip(before, after, strict=True)]
    assert sorted(one for one in changed if one[1] == "(wiped)") == [("bob", "(wiped)")] * 2 + [("zou", "(wiped)")] * 2
    assert {row["player"] for row in after} == {"Ann", "Bob", "Cy"}


def test_a_drawing_is_wiped_from_tonights_picture_wherever_that_is(serve, no_child, home):  # noqa: F811
    with Recorder(print) as recorder:
        arcade = serve({"mine": game_file(GALLERY)}, recorder=recorder)
        host, ann, bob = arcade.host(sits_out=True), arcade.player("Ann"), arcade.player("Bob")
        host.do(BeginParty(("mine", "mine")))
        for stage, drawings in enumerate([(RUDE, POLITE), ("30000", "40000")]):
            for player, strokes in zip((ann, bob), drawings, strict=True):
                player.until(lambda mirror, stage=stage: mirror.event.stage == stage and mirror.match.prompt)
                player.reply(strokes)
        event = ann.until(lambda mirror: mirror.remembered.picture)
        ann.do(FetchPicture())
        wipe = WipeFromNight(event, key_of_drawing(RUDE))
        assert ann.refusal(wipe) == "not_host"
        host.do(wipe)
        ann.until(lambda mirror: len(mirror.night_picture.exhibits) == 3)
        before, after = ann.received(NightPicture)
        arcade.close()
    (file,) = (home / "pictures").iterdir()
    assert file.read_bytes() == after.png != before.png
    facts = b"".join(line.data for line in read_lines(records_file(), event)).decode()
    for kept in facts, unpacked(tape_of(1)).decode(), json.dumps(exported(home, event)):
        assert POLITE in kept and RUDE not in kept


def test_an_earlier_nights_saved_picture_is_drawn_again(no_child, home):
    event = night("Ann", "Bob", days_ago=30, drawings=(Drawing(RUDE, "cat"), Drawing(POLITE, "dog")))
    before = Remember(event).run().picture
    german = save_picture(before.stamp, before.png, language_for("de"))
    assert german.name == f"spieleabend-{before.stamp}.png"
    with recording() as arcade:
        arcade.host().do(WipeFromNight(event, before.exhibits[0].key))
    after = DrawNight(event).run()
    assert [one.label for one in after.exhibits] == ["1. dog"]
    english = home / "pictures" / f"games-night-{before.stamp}.png"
    assert english.read_bytes() == german.read_bytes() == after.png != before.png
