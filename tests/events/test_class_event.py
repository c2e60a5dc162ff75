"""Class events, over real sockets."""

from itertools import groupby

import pytest

from lanarcade.games.steal_share.model import Choose, UseAlgorithm
from lanarcade.protocol.messages import LiveEvent, LobbyState, Notice, TableState, Update
from lanarcade.protocol.requests import Chat, GiveName, Goodbye, Play, Rename, RenamePlayer, Watch
from tests.events.crowd import Crowd, always, points
from tests.support import both_forms


def rosters(client):
    return list({table.match.match: table.match.roster for table in client.received(TableState)}.values())


def test_a_round_robin_with_a_bot_in_the_odd_seat(server):
    crowd = Crowd(server, 5)
    crowd.habits[crowd.players[0]] = always("STEAL")
    crowd.lesson(format="round-robin")
    event = crowd.reach("over")
    assert (event.share_rates, len(event.standings)) == ((0.8, 0.8), 5)
    for player in crowd.players:
        player.until(lambda mirror: mirror.event.phase == "over")
        met = [
            "bot" if one.bot else one.player for roster in rosters(player) for one in roster if one.player != player.id
        ]
        assert sorted(met) == sorted(["bot", *(other.id for other in crowd.players if other is not player)])


def test_a_bot_plays_the_rounds_that_a_dropout_owed(server):
    crowd = Crowd(server, 2)
    ann, bob = crowd.players
    crowd.habits[ann] = always("STEAL")
    crowd.lesson(rounds=5)
    crowd.seated()
    for player in crowd.players:
        player.play(Choose(1, "STEAL"))
    bob.sees(lambda view: view.round == 2)
    bob.send(Goodbye())
    bob.last_word()
    event = crowd.reach("over")
    ann.until(lambda mirror: mirror.event.phase == "over")
    first, second = (update for update in ann.received(Update) if update.outcome)
    assert (first.view.past[first.seat], second.view.past[0]) == ("TT", "TTT")
    assert rosters(ann)[1][1].bot
    assert "A bot plays the rounds that are left" in ann.received(Notice)[-1].text
    assert points(event) == {ann.id: 6 + second.outcome.scores[0], bob.id: 0}
    assert event.share_rates == (0,) * 5  # Neither the bot's choices count, nor the share made for the leaver.


def test_real_names_come_first_from_the_player_or_the_host(server):
    crowd = Crowd(server, 2)
    crowd.lesson(real_names=True)
    crowd.players[1].do(Rename("Nickname"))  # That is no way to give a real name.
    crowd.players[0].do(GiveName("Ann Abel"))
    crowd.until(lambda: [one.unnamed for one in crowd.event.standings] == [False, True])
    assert crowd.event.phase == "names"
    crowd.host.do(RenamePlayer(crowd.players[1].id, "Bob Baker"))
    assert [one.person.name for one in crowd.reach("over").standings] == ["Ann Abel", "Bob Baker"]


def test_the_nameless_are_not_seated_until_they_give_one(held):
    crowd = Crowd(held, 2)
    ann, bob = crowd.players
    crowd.lesson(real_names=True, pairings=2)
    ann.do(GiveName("Ann Abel"))
    crowd.steer("skip", "skip")
    crowd.reach("countdown", 1)
    bob.do(GiveName("Bob Baker"))
    assert not bob.received(TableState)
    crowd.steer("skip")
    assert points(crowd.reach("over"))[bob.id] == 6


@pytest.mark.parametrize(("required", "name"), [(True, "Ann Abel"), (False, "Pupil 0")])
def test_a_required_name_outlasts_leaving_and_coming_back(held, required, name):
    crowd = Crowd(held, 1)
    (ann,) = crowd.players
    crowd.lesson(real_names=required, pairings=2)
    ann.do(GiveName("Ann Abel"))
    crowd.reach("countdown", 0)
    crowd.steer("skip")
    crowd.reach("countdown", 1)
    ann.send(Goodbye())
    ann.last_word()
    crowd.until(lambda: crowd.event.standings[0].person.away)
    back = crowd.rejoin(ann)
    crowd.steer("skip")
    assert crowd.reach("over").standings[0].person.name == back.mirror.welcome.name == name


def test_barring_algorithms_bars_programs_too(server):
    crowd = Crowd(server, 2)
    program = crowd.join("Script", program=True)
    crowd.lesson(algorithms=False)
    crowd.seated()
    assert crowd.players[0].refusal(Play(UseAlgorithm("tit-for-tat"))) == "barred"
    assert program.id not in points(crowd.reach("over"))
    crowd.lesson()
    assert program.id in points(crowd.reach("over"))


@both_forms
def test_nothing_sent_singles_out_an_anonymous_opponent(held):
    crowd = Crowd(held, 6)
    ann, *others = crowd.players
    crowd.habits[others[0]] = always("STEAL")
    crowd.lesson(anonymous=True, pairings=2)
    crowd.steer("skip")
    crowd.seated()
    assert ann.refusal(Chat("It is me")) == "muted"
    crowd.host.do(Watch(ann.table.table))
    assert {one.name for one in crowd.host.table.members} == {"Somebody"}

    # Her table ends while the others play on, which is when a difference would show.
    waiting = {one: crowd.habits[one] for one in others if one.table.table != ann.table.table}
    crowd.habits |= dict.fromkeys(waiting)
    crowd.until(lambda: not ann.table and len(crowd.host.mirror.lobby.tables) == 2)
    crowd.habits |= waiting
    crowd.reach("countdown", 1)
    crowd.steer("skip")
    final = crowd.reach("over")
    ann.until(lambda mirror: mirror.event.phase == "over")

    lines = list(zip(ann.messages, ann.raw.splitlines(), strict=False))
    begun = next(index for index, (message, _) in enumerate(lines) if isinstance(message, TableState))
    for message, line in lines[begun:]:
        if isinstance(message, LobbyState):
            assert {(one.colour, one.ready) for one in message.people} == {(0, False)}
            assert {name for table in message.tables for name in table.names} <= {"Somebody"}
        elif not (isinstance(message, LiveEvent) and message.phase == "over"):
            assert not any(word.encode() in line for one in others for word in (one.id, one.mirror.welcome.name))
    told = ann.received(LiveEvent)
    assert not any(one.gained or one.playing for event in told for one in event.standings)
    for _, events in groupby(told, lambda event: (event.phase, event.stage)):
        assert len({event.standings for event in events}) == 1
    assert set(points(final)) == {player.id for player in crowd.players}
    assert final.standings[0].points == 20
