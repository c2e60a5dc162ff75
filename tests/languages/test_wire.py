"""Whatever is played, a client in the made-up language is sent no English to show."""

from random import Random

import pytest

from lanarcade.engine.game import party_options
from lanarcade.engine.model import Reply
from lanarcade.games.built_in import GAMES
from lanarcade.lessons.shelf import ready_plans
from lanarcade.protocol import requests as ask
from lanarcade.protocol.messages import Notice, Refused
from tests.events.crowd import Crowd, like_a_bot
from tests.lessons.classroom import Classroom
from tests.support import Arcade

from .made_up import TAG
from .wire import english_sent_to

TYPED = ("Host", "Pupil", "Student", "Ann", "Bob", "Beep", "Boop", "Does not compute", "Kim", "Lee")
SHORT = {"rounds": 3, "questions": 3, "seconds": 1, "wins": 1}


def guessing():
    """Answers any prompt, and paints as a bot does."""
    rng, painting = Random(1), like_a_bot()

    def habit(match):
        if not GAMES[match.info.game].about.typed:
            return painting(match)
        return match.prompt and match.frozen is None and Reply(match.prompt.id, match.prompt.guess(rng))

    return habit


def gathered(arcade, size, kind=Crowd):
    """With no scenes, they are sent every board."""
    room = kind(arcade, 0)
    room.host.forget()
    room.host.do(ask.SetLanguage(TAG))
    room.players = [room.join(f"Pupil {number}", language=TAG, scenes=()) for number in range(size)]
    room.habits = {one: guessing() for one in room.players}
    return room


def english_in_room(room, typed=TYPED):
    return {text: field for one in (room.host, *room.players) for text, field in english_sent_to(one, typed).items()}


@pytest.fixture
def arcade():
    with Arcade() as arcade:
        yield arcade


def test_english_is_noticed(arcade):
    found = english_sent_to(arcade.player())
    assert found["Time to move"] == "catalogue.games.dials.label"
    assert found["Ann"] == "welcome.name"


@pytest.mark.parametrize("name", GAMES)
def test_a_match(arcade, name):
    game = GAMES[name]
    room = gathered(arcade, 1 if game.bots else game.seating.least)
    keys = game.options_type.__struct_fields__
    options = party_options(game, game.seating.least) | {key: SHORT[key] for key in SHORT if key in keys}
    first, *others = room.players
    first.do(ask.Create(name, options, ("",) * (game.seating.least - len(room.players))))
    room.host.do(ask.Watch(first.table.table))
    for client in others:
        client.do(ask.Join(first.table.table))
    for client in room.players:
        client.ask(ask.Ready())
    room.until(lambda: room.host.match.verdict)
    assert english_in_room(room) == {}


def test_a_party(arcade):
    room = gathered(arcade, 3)
    room.host.do(ask.BeginParty(("heist", "steal-share", "vault"), {"heist": {"rounds": 3}}, mingle=True))
    room.until(lambda: room.event.phase == "over" and not room.event.unrevealed)
    assert room.event.show
    assert english_in_room(room) == {}


def test_a_night(monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.programme.PICK_SECONDS", 1e9)
    with Arcade(pace=0.02) as arcade:
        room = gathered(arcade, 3)
        room.host.do(ask.BeginParty(minutes=60))
        room.until(lambda: room.event.offer)
        room.steer("pause", "finish")
        room.reach("over")
        assert english_in_room(room) == {}


@pytest.mark.parametrize("name", ready_plans())
def test_a_ready_lesson(arcade, name):
    room = gathered(arcade, 4, Classroom)
    room.host.do(ask.BeginLesson(name))
    for number, player in enumerate(room.players):
        player.do(ask.GiveName(f"Kim Lee {number}"))
    room.next("names", "instructions", *("results", "instructions") * (len(ready_plans()[name].parts) - 1))
    room.at("debrief")
    room.until(lambda: all(one.mirror.lesson.step == "debrief" for one in room.players))
    assert room.host.mirror.results.charts and room.players[0].mirror.lesson.lines
    assert english_in_room(room) == {}


def test_an_anonymous_class_event(arcade):
    room = gathered(arcade, 2)
    room.lesson(anonymous=True)
    room.reach("over")
    assert english_in_room(room) == {}


def test_refusals_and_notices(arcade):
    room = gathered(arcade, 2)
    (ann, bob), host = room.players, room.host
    refused = [
        *(ask.Join(99), ask.Ready(), ask.Start(), ask.Rename(""), ask.Rename("a\x07"), ask.Chat("x" * 999)),
        *(
            ask.Create("heist", {"rounds": 99}),
            ask.Create("heist", {"rounds": 3.5}),
            ask.Create("rps", bots=("",) * 99),
        ),
        *(ask.Vote("skip"), ask.Pardon(), ask.ClaimHost("x"), ask.FetchPicture(), ask.GiveName("1")),
        *(ask.Play(Reply(1, 0)), ask.EnterRace((0, 0, 0, 0, 0)), ask.AskToBe("x")),
    ]
    assert all(isinstance(ann.ask(request), Refused) for request in refused)
    ann.do(ask.Create("trust"))
    bob.do(ask.Join(ann.table.table))
    assert [bob.refusal(one) for one in (ask.Start(), ask.Create("trust"))] == ["not_owner", "at_a_table"]
    ann.do(ask.Configure({"move_time": 77.5, "swap": False}))
    for request in (ask.Mute(), ask.Mute(False), ask.RenamePlayer(bob.id, "Bob"), ask.SteerRace("open")):
        host.do(request)
    for client in room.players:
        client.do(ask.Ready())
    prompt = ann.until(lambda mirror: mirror.match.prompt)
    assert ann.refusal(ask.Play(Reply(prompt.id, 999))) == "out_of_range"
    host.do(ask.Eject(bob.id))
    assert bob.last_word().code == "removed" and len(bob.received(Notice)) >= 5
    ann.until(lambda mirror: mirror.match.verdict)
    assert english_in_room(room) == {}
