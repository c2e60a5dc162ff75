"""Each connection has its own language, which it may change at any time."""

import json

import pytest
from msgspec.structs import replace

from lanarcade import languages
from lanarcade.engine.model import Reply, Returned
from lanarcade.engine.phrase import ENGLISH
from lanarcade.languages import MADE_UP, made_up
from lanarcade.lessons.plan_file import plan_text, read_plan
from lanarcade.lessons.shelf import ready_plans
from lanarcade.protocol import requests as ask
from lanarcade.protocol.messages import Catalogue, LiveEvent, LobbyState, Notice, TableState, Update
from lanarcade.server.config import Limits
from tests.events.crowd import Crowd
from tests.lessons.classroom import Classroom, post
from tests.records.support import recording
from tests.support import Arcade

from .made_up import TAG, label

NO_TABLE = "That table has closed."


@pytest.fixture
def arcade():
    with Arcade() as arcade:
        yield arcade


@pytest.fixture
def spanish(tmp_path, monkeypatch):
    (folder := tmp_path / "languages" / "es").mkdir(parents=True)
    header = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n"Language: es\\n"\n\n'
    (folder / languages.PHRASES).write_text(f'{header}msgid "{NO_TABLE}"\nmsgstr "Mesa cerrada."\n', encoding="utf-8")
    monkeypatch.setattr(languages, "FOLDER", folder.parent)
    for kept in (caches := (languages.tags, languages._read)):
        kept.cache_clear()
    yield
    for kept in caches:
        kept.cache_clear()


def switch(client, tag=TAG):
    client.forget()
    client.do(ask.SetLanguage(tag))


def heard_since(client, arcade):
    """All that the lobby has sent them since they last forgot, less the answer to the request that proves it."""
    arcade.server._lobby.call(lambda _: arcade.server._lobby._news.send_now())
    client.do(ask.Ping())
    return client.messages[:-2]


def test_the_nearest_language_is_spoken_and_anything_else_gets_english(spanish, arcade):
    wishes = {"Mesa cerrada.": ("es", "es-MX", "ES_mx"), NO_TABLE: ("", "xx", "../es", "e" * 5000, 7, None, ["es"], {})}
    for reason, tags in wishes.items():
        for tag in tags:
            changed = arcade.player(language=TAG)
            changed.do(ask.SetLanguage(tag))
            assert [one.ask(ask.Join(9)).reason for one in (arcade.player(language=tag), changed)] == [reason] * 2


def test_without_a_language_nothing_changes_whoever_else_is_here(arcade):
    def catalogue_of(client):
        return next(line for line in client.raw.splitlines() if line.startswith(b'{"type":"catalogue"'))

    before, other = catalogue_of(arcade.player()), catalogue_of(arcade.player(language=TAG))
    assert before == catalogue_of(arcade.player()) == catalogue_of(arcade.player(language="en")) != other
    assert b'{"$"' not in before + other
    kept = json.loads(before)["mark"]
    assert arcade.player(language=TAG, catalogue=kept).mirror.games


def test_whoever_is_turned_away_is_told_why_in_their_language():
    def told(arcade, request):
        client = arcade.connect()
        client.send(request)
        return client.last_word().reason

    hello = ask.Hello(ask.VERSION, "Eve", language=TAG)
    with Arcade(password="x") as arcade:
        assert told(arcade, hello) == label("This server needs a password.")
        assert told(arcade, replace(hello, version=99)).endswith(label("Ask the host to update their LAN Arcade."))
        assert told(arcade, ask.Knock(0, language=TAG)).endswith(label("Update your LAN Arcade."))
    with Arcade(limits=Limits(per_address=1)) as arcade:
        arcade.server._lobby.way_in.connections_from = lambda *_: 1  # This computer has no limit of its own.
        arcade.player()
        assert told(arcade, hello) == label("There are too many connections from your address. Close some first.")


def test_a_change_in_the_lobby_and_at_a_table_is_news_to_nobody_else(arcade):
    ann, bob = arcade.table("trust")
    idle = arcade.player("Cat")
    ann.do(ask.Ready())
    for client in ann, bob, idle:
        heard_since(client, arcade)
        client.forget()
    for tag in (TAG, "en") * 3 + (TAG,):
        switch(ann, tag)
    assert ann.mirror.games["trust"].title == label("Trust")
    assert ann.table.status == label("Waiting for {names} to be ready.", names="Player 2") and ann.mirror.me.ready
    assert heard_since(bob, arcade) == heard_since(idle, arcade) == []
    switch(idle)
    assert idle.expect(Catalogue) and idle.expect(LobbyState).online == 3


def test_a_change_in_a_match_and_at_its_result(arcade):
    ann, bob = arcade.match("ultimatum", rounds=1, dictator=True, move_time=3600)
    watcher = arcade.player("Cat")
    watcher.do(ask.Watch(ann.table.table))
    watcher.expect(Update)
    asked = ann.until(lambda mirror: mirror.match.prompt)
    bob.until(lambda mirror: mirror.table.watchers and mirror.match.board.status)
    left = ann.match.ends
    heard_since(bob, arcade)
    bob.forget()
    for client in ann, watcher:
        switch(client)
        assert client.expect(Update).board.lines[0] == label("The offer cannot be rejected.")
    assert ann.match.prompt == replace(asked, text=label("How many of the {coins} coins will you offer?", coins=10))
    assert ann.match.ends == pytest.approx(left, abs=5) and heard_since(bob, arcade) == []
    ann.play(Reply(asked.id, 0))
    for client, headline in (ann, "YOU WIN!"), (watcher, "Player 1 wins!"):
        client.outcome()
        switch(client, "en")
        assert client.expect(Update).verdict.headline == headline
    late = arcade.player("Dan")
    late.do(ask.Watch(ann.table.table))
    switch(late)
    assert late.received(TableState) and not late.received(Update)


def test_a_change_in_a_paused_event_seats_nobody_who_has_left(arcade):
    room = Crowd(arcade, 3)
    room.quiz()
    room.seated()
    ann, bob, _ = room.players
    bob.do(ask.Leave())
    room.steer("pause")
    frozen = ann.until(lambda mirror: mirror.match.frozen)
    for client in ann, bob:
        switch(client)
        assert client.mirror.pause_reason == label("The host has paused the event.")
    assert ann.expect(Update).paused and ann.match.frozen == frozen
    heard_since(bob, arcade)
    assert bob.table is None and not ann.received(Returned)


def test_a_ready_lesson_follows_the_language_even_after_a_restart():
    title, part = "Trust: once, and again", "Strangers"
    with recording() as arcade:
        room = Classroom(arcade, 2)
        room.host.do(ask.BeginLesson("trust"))
        for player, name in zip(room.players, ("Kim Lee", "Jo Park"), strict=True):
            player.do(ask.GiveName(name))
        room.next("names")
        ann, moment = room.players[0], room.at("instructions").moment
        before = ann.until(lambda mirror: mirror.lesson.check and mirror.lesson)
        switch(ann)
        assert (ann.mirror.event.title, ann.mirror.lesson.parts[0]) == (made_up(title), made_up(part))
        assert ann.mirror.lesson.lines != before.lines and ann.mirror.lesson.check.choices == before.check.choices
        assert room.step.moment == moment
        arcade.server.close()
        arcade.server.close = lambda _: None
    with recording() as arcade:
        assert arcade.player(language=TAG).expect(LiveEvent).title == made_up(title)
        assert arcade.player().expect(LiveEvent).title == title


def test_a_copy_of_a_ready_lesson_is_in_the_teachers_language_and_her_own_words_stay(arcade):
    ready = ready_plans()["talk"]
    assert ENGLISH.say(ready.title) == read_plan(plan_text(ready)).title == "Does talk help a stag hunt?"
    copy = read_plan(plan_text(ready, MADE_UP))
    assert (copy.title, copy.parts[0].treatments[1].name) == (made_up(ready.title), made_up("Talk"))
    secret, language = arcade.server.config.host_secret, {"Accept-Language": TAG}
    _, file = post(arcade.port, "lesson-file", {"name": "talk"}, secret, **language)
    assert read_plan(file) == copy
    room = Classroom(arcade, 0)
    switch(room.host)
    room.begin('game = "trust"', title="Partners {count}")
    assert room.host.until(lambda mirror: mirror.event).title == "Partners {count}"


def test_a_large_state_is_shared_only_within_a_language(arcade, monkeypatch):
    monkeypatch.setattr("lanarcade.server.net.connection._LARGE", 0)
    tags = (TAG, "", TAG, "")
    clients = [arcade.player(language=tag, lean=False) for tag in tags]
    host = arcade.host(sits_out=True)
    host.do(ask.BeginParty(("trivia", "heist"), {"trivia": {"move_time": 3600}}))
    titles = [one.until(lambda mirror: mirror.event.phase == "playing" and mirror.event.title) for one in clients]
    assert titles == [label("Party"), "Party"] * 2


@pytest.mark.parametrize("name", ["{0}", "{name}", "%s", '{"$":[', "Party"])
def test_a_name_comes_out_as_it_was_typed(arcade, name):
    ann, bob = arcade.player(language=TAG), arcade.player(name, language=TAG)
    arcade.host().do(ask.RenamePlayer(bob.id, name))
    assert bob.expect(Notice).text == made_up("The host has renamed you {name}.").replace("{name}", name)
    bob.do(ask.Create("trust"))
    ann.do(ask.Join(bob.table.table))
    ann.do(ask.Ready())
    assert ann.table.status == made_up("Waiting for {names} to be ready.").replace("{names}", name)


def test_a_seated_bot_has_its_name_in_each_viewers_language(arcade):
    ann, bea = arcade.player("Ann"), arcade.player("Bea", language=TAG)
    ann.do(ask.Create("trivia", {"seats": 5}, ("normal", "normal")))
    bea.do(ask.Join(ann.table.table))
    for client, name in (ann, "Bookworm"), (bea, made_up("Bookworm")):
        assert [one.name for one in client.table.members if one.bot] == [name, f"{name} 2"]


def test_a_bot_is_numbered_if_a_guest_has_its_name_in_their_language(arcade):
    guest = arcade.player("Leseratte", language="de")
    guest.do(ask.Create("trivia", {"seats": 5}, ("normal", "normal")))
    assert [one.name for one in guest.table.members] == ["Leseratte", "Leseratte 2", "Leseratte 3"]


@pytest.mark.parametrize("name", ["Bookworm", "B\u043eokworm", "Leseratte"])
@pytest.mark.parametrize("renames", [False, True])
def test_a_bot_gives_up_its_name_to_a_guest_who_comes_later(arcade, name, renames):
    ann, guest = arcade.player("Ann"), arcade.player("Bea" if renames else name, language="de")
    ann.do(ask.Create("trivia", {"seats": 5}, ("normal", "normal")))
    guest.do(ask.Join(ann.table.table))
    if renames:
        guest.do(ask.Rename(name))
    assert [one.name for one in guest.table.members] == ["Ann", "Leseratte 3", "Leseratte 2", name]
