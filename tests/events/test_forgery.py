"""Forgery in a party: what each screen is told, and what outlasts the host's computer."""

import re

import pytest
from msgspec.structs import replace

from lanarcade.engine.dealing import Card
from lanarcade.engine.model import Sketch
from lanarcade.games.forgery import rules
from lanarcade.games.forgery.model import Sketched
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import BeginParty, Watch
from tests.events.crowd import Crowd
from tests.events.test_restart import journalled, regather
from tests.forging import UNHURRIED, answer, forger_among, stroke_by
from tests.records.support import saved
from tests.support import Arcade, both_forms, eventually

WORD = "quokka"


@pytest.fixture(autouse=True)
def one_word(monkeypatch):
    """Each beat of a reveal lasts until the host hurries it."""
    card = Card(WORD, "Animals", ("ant", "bee"))
    monkeypatch.setattr("lanarcade.decks.dealer.Dealer._cards", lambda self, deck, count, *_: (card,) * count)
    monkeypatch.setattr(rules.Forgery, "pace", property(lambda self: 1000, lambda self, pace: None), raising=False)


def begin(crowd):
    crowd.habits = {}
    crowd.host.do(BeginParty(("forgery",), {"forgery": UNHURRIED}))
    crowd.seated()
    return forger_among(crowd.players)


def reach(crowd, beat, forger):
    def step():
        view = crowd.players[0].view
        if view.beat == beat:
            return True
        if view.beat in ("replay", "votes", "unmasked"):
            crowd.steer("hurry")
            crowd.players[0].sees(lambda later: later.beat != view.beat)
        elif view.beat == "drawing":
            artist = next(one for one in crowd.players if one.match.seat == view.artist)
            artist.sees(lambda own: own.asked and own.strokes == view.strokes)
            artist.play(Sketch(artist.match.prompt.id, 0, stroke_by(view.artist)[:5]))
            artist.reply(stroke_by(view.artist))
            crowd.players[0].sees(lambda later: later.strokes != view.strokes)
        else:
            for one in crowd.players:
                if one.sees(lambda own: own.beat == view.beat and own).asked:
                    one.reply(answer(one.view, one.match.seat, forger))
            crowd.players[0].sees(lambda later: later.beat != view.beat)
        return False

    eventually(step)
    for player in crowd.players:
        player.sees(lambda view: view.beat == beat)


@both_forms
@pytest.mark.parametrize("scenes", [("forgery",), ()], ids=["scene", "board"])
def test_no_screen_is_told_a_secret_before_it_is_due(lean, scenes):
    with Arcade(lean=lean) as arcade:
        crowd = Crowd(arcade, 4, scenes=scenes)
        spectator = arcade.player("Nosy", sits_out=True, scenes=scenes)
        forger = begin(crowd)
        for watcher in crowd.host, spectator:
            watcher.ask(Watch(crowd.players[0].table.table))
            watcher.sees(lambda view: view.beat == "briefing")
        (crook,) = [one for one in crowd.players if one.match.seat == forger]
        artists, outsiders = [one for one in crowd.players if one is not crook], [crook, crowd.host, spectator]

        def heard_by(client, beat):
            client.sees(lambda view: view.beat == beat)
            client.catch_up()
            return client.raw_without_secret.decode().lower()

        # Every first message is as long as the rest, and the Forger's differs only in the card.
        firsts = [next(one for one in player.received(Update) if one.view) for player in crowd.players]
        assert len({len(encode(replace(one, timer=None))) for one in firsts}) == 1
        reach(crowd, "votes", forger)
        assert all(WORD in heard_by(one, "votes") for one in artists)
        for client in *artists, crowd.host, spectator:
            said = heard_by(client, "votes")
            assert not re.search(r'"forger":\d|"role"|"caught":true|you are the forger|it was pupil', said)
        assert spectator.received(Sketched)
        # Up to the unmasking, the Forger is asked and told just what an artist is.
        assert asked(crook) == asked(artists[0])
        reach(crowd, "unmasked", forger)
        for client in outsiders:
            assert WORD not in heard_by(client, "unmasked") and client.view.forger == forger
        reach(crowd, "naming", forger)
        for client in outsiders:  # Now it is one of a list, in the order of the alphabet.
            assert WORD not in heard_by(client, "naming").replace(f'["ant","bee","{WORD}"]', "")
        reach(crowd, "sold", forger)
        assert {client.sees(lambda view: view.word) for client in outsiders} == {WORD}


def asked(client):
    prompts = {one.prompt.id: one.prompt for one in client.received(Update) if one.prompt}
    return [(one.kind, one.text, len(one.choices)) for one in prompts.values()]


def test_a_party_survives_a_crash_in_each_beat_and_in_the_middle_of_a_stroke(home):
    def views(crowd):
        return [player.until(lambda mirror: mirror.match).view for player in crowd.players]

    with journalled(home) as arcade:
        crowd = Crowd(arcade, 3)
        forger, before = begin(crowd), views(crowd)
    for beat in "drawing", "voting", "replay", "votes", "unmasked", "naming", "sold", None:
        with journalled(home) as arcade:
            crowd = regather(arcade, crowd)
            assert views(crowd) == before
            crowd.steer("resume")
            for player in crowd.players:
                player.until(lambda mirror: mirror.match.frozen is None)
            if not beat:
                crowd.habits = {}
                crowd.steer("hurry")
                crowd.reach("over")
                break
            reach(crowd, beat, forger)
            if beat == "drawing":
                (artist,) = [one for one in crowd.players if one.match.prompt]
                artist.play(Sketch(artist.match.prompt.id, 0, wet := stroke_by(artist.match.seat)[:5]))
                for player in crowd.players:
                    player.sees(lambda view, wet=wet: view.wet == wet)
            before = [replace(view, asked=view.asked and replace(view.asked, drawn=view.wet)) for view in views(crowd)]
    assert sorted(before[0].scores) == [0, 2, 2] and len(before[0].strokes.split()) == 6
    assert len(saved(1)) == 1
