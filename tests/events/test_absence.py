"""Away is not gone."""

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.games.trivia.model import Asked, Revealed
from lanarcade.protocol.messages import Notice, Update
from lanarcade.protocol.requests import BeginParty, Goodbye, Leave, Ping, Rename, SetPassword
from lanarcade.server.config import Limits
from lanarcade.server.live import link_watch
from tests.events.crowd import Crowd, answering, like_a_bot, points
from tests.records.support import Keeper
from tests.support import Arcade

RIGHT = answering(right=True)


def answer(*clients):
    for client in clients:
        client.play(RIGHT(client.until(lambda mirror: mirror.match and RIGHT(mirror.match) and mirror.match)))


def at_question(client, number):
    client.sees(lambda view: view.question.number == number and not view.reveal)


def is_away(crowd, client):
    return any(one.person.away and one.person.player == client.id for one in crowd.event.standings)


def test_a_quiz_goes_on_without_the_absent_and_keeps_their_place_and_points(no_grace):
    with Arcade(limits=Limits(seat_seconds=0.01)) as arcade:
        crowd = Crowd(arcade, 3)
        ann, bob, cat = crowd.players
        crowd.quiz(questions=4)
        answer(ann, bob, cat)
        at_question(ann, 2)
        earned = ann.view.scores[ann.match.seat]
        crowd.drop(ann)
        crowd.host.do(SetPassword("new"))
        answer(bob, cat, bob, cat)
        at_question(bob, 4)
        back = crowd.rejoin(ann)
        assert back.expect(Notice).text == "You missed 2 questions while you were away."
        assert back.view.scores[back.match.seat] == earned > 0
        answer(back, bob, cat)
        assert points(crowd.reach("over"))[ann.id] >= earned + 50
        assert back.until(lambda mirror: any(update.outcome for update in back.received(Update)))
        outcome = next(update.outcome for update in back.received(Update) if update.outcome)
        assert (outcome.forfeits, len(outcome.lost)) == ((), 1)


@pytest.mark.parametrize("blip", [15, 0], ids=["briefly", "for long"])
def test_being_away_as_the_countdown_ends_costs_nothing(held, monkeypatch, blip):
    monkeypatch.setattr("lanarcade.events.entrants.BLIP_SECONDS", blip)
    crowd = Crowd(held, 3)
    ann = crowd.players[0]
    crowd.quiz(questions=2)
    ann.do(Rename("Ann Abel"))
    crowd.drop(ann)
    crowd.host.until(lambda _: is_away(crowd, ann))
    crowd.steer("skip")
    back = crowd.rejoin(ann)
    crowd.seated(back)
    crowd.habits[back], seat = RIGHT, back.match.seat
    assert back.mirror.welcome.name == "Ann Abel"
    crowd.reach("over")
    back.until(lambda _: len(back.received(Revealed)) == 2)
    earned = [reveal.earned[seat] for reveal in back.received(Revealed)]
    assert all(earned) and points(crowd.event)[ann.id] == sum(earned)


def test_a_latecomer_plays_the_rest_of_a_quiz_and_a_leaver_is_listed_once(server):
    crowd = Crowd(server, 2)
    ann, bob = crowd.players
    crowd.quiz(questions=3)
    answer(ann, bob)
    at_question(ann, 2)
    late = crowd.join("Late")
    assert late.expect(Notice).text == "You missed 1 question, and play from here on."
    bob.send(Goodbye())
    bob.last_word()
    back = crowd.rejoin(bob)
    crowd.seated(late, back)
    assert sorted(one.name for one in back.match.info.roster) == ["Late", "Pupil 0", "Pupil 1"]
    crowd.habits = dict.fromkeys((ann, back, late), RIGHT)
    final = points(crowd.reach("over"))
    assert final[bob.id] > final[late.id] >= 100


def test_a_quiz_stops_waiting_for_someone_who_has_missed_two_questions(server, game_clock):
    crowd = Crowd(server, 2)
    ann, bob = crowd.players
    crowd.quiz(questions=5)
    crowd.habits[bob] = None
    for _ in range(2):
        answer(ann)
        game_clock.jump(server, 3601)
    crowd.reach("over")
    ann.until(lambda _: any(update.outcome for update in ann.received(Update)))
    shown_waiting = {
        one.view.question.number for one in ann.received(Update) if one.view.answered and not one.view.reveal
    }
    assert shown_waiting == {1, 2}


def test_a_stand_in_plays_until_the_partner_is_back(server, no_grace):
    crowd = Crowd(server, 4)
    crowd.lesson(rounds=4, move_time=3600)
    crowd.seated()
    ann = crowd.players[0]
    bob = next(one for one in crowd.players[1:] if one.table.table == ann.table.table)
    for player in (ann, bob):
        player.play(Choose(1, "STEAL"))
    crowd.drop(bob)
    ann.sees(lambda view: view.round == 2)
    ann.play(Choose(2, "SHARE"))
    ann.sees(lambda view: view.round == 3)
    assert "stand-in" in ann.expect(Notice).text
    back = crowd.rejoin(bob)
    assert "missed 1 round" in back.expect(Notice).text
    assert back.view.past[back.match.seat] == "Tt"
    final = points(crowd.reach("over"))
    assert (final[ann.id], final[bob.id]) == (1 + 0 + 3 + 3, 1 + 0 + 3 + 3)


def test_the_first_timeout_warns_and_an_idle_student_holds_nobody_up_again(server, game_clock):
    crowd = Crowd(server, 2)
    ann, bob = crowd.players
    crowd.habits[bob] = None
    crowd.lesson(pairings=2, rounds=3, move_time=3600)
    for number in (1, 2):
        ann.sees(lambda view, number=number: view.round == number)
        ann.play(Choose(number, "SHARE"))
        game_clock.jump(server, 3601)
    assert points(crowd.reach("over")) == {ann.id: 18, bob.id: 6}
    assert "If it happens next round too" in bob.expect(Notice).text


def test_a_late_student_plays_the_rounds_that_are_left(server):
    crowd = Crowd(server, 2)
    crowd.lesson(rounds=3, move_time=3600)
    crowd.seated()
    for player in crowd.players:
        player.play(Choose(1, "SHARE"))
    crowd.players[0].sees(lambda view: view.round == 2)
    server.settle()
    late = crowd.join("Late")
    crowd.seated(late)
    assert points(crowd.reach("over"))[late.id] == 6


def test_a_bot_stands_in_where_a_game_cannot_go_on_without_someone(server):
    crowd = Crowd(server, 2)
    ann, bob = crowd.players
    crowd.host.do(BeginParty(("rps",), {"rps": {"wins": 1, "move_time": 3600}}))
    crowd.seated()
    crowd.drop(bob)
    crowd.habits[ann] = like_a_bot()
    assert sorted(points(crowd.reach("over")).values()) == [2, 10]


def test_the_event_pauses_when_most_drop_and_goes_on_when_they_are_back(server):
    crowd = Crowd(server, 5)
    steady, *rest = crowd.players
    crowd.quiz(questions=2)
    crowd.seated()
    for player in rest:
        crowd.drop(player)
    crowd.host.until(lambda mirror: "lost its link" in mirror.event.pause_reason)
    answer(steady)  # It counts, but does not close the question on the others.
    for player in rest:
        crowd.habits[crowd.rejoin(player)] = RIGHT
    totals = points(crowd.reach("over"))
    assert len(totals) == 5 and set(totals.values()) == {
        sum({one.number: one.points for one in steady.received(Asked)}.values())
    }


def test_a_room_that_falls_silent_pauses_before_any_link_is_given_up(server, monkeypatch):
    crowd = Crowd(server, 3)
    crowd.quiz(questions=1)
    crowd.seated()
    for player in crowd.players:
        player.do(Ping())
    monkeypatch.setattr(link_watch, "SILENT_SECONDS", 0.01)
    crowd.host.until(lambda mirror: mirror.event.paused)
    monkeypatch.setattr(link_watch, "SILENT_SECONDS", 100)
    crowd.host.until(lambda mirror: not mirror.event.paused)


def test_a_quiz_of_more_than_a_hundred_is_one_match_ranked_by_its_scores(server):
    crowd = Crowd(server, 105, lean=True)
    crowd.quiz(questions=2)
    wrong = crowd.players[:50]
    crowd.habits |= dict.fromkeys(wrong, answering(right=False))
    event = crowd.reach("over")
    assert event.matches == 1
    assert {(one.place, one.points) for one in event.standings[55:]} == {(56, 0)}
    assert {one.person.player for one in event.standings[55:]} == {one.id for one in wrong}


@pytest.mark.parametrize("quits", [False, True])
def test_a_lost_link_is_no_forfeit_but_quitting_is(quits):
    records = []
    with Arcade(recorder=Keeper(records), limits=Limits(seat_seconds=0.01)) as arcade:
        ann, bob = arcade.table("rps", queue=0)
        bob.do(Leave()) if quits else bob.drop()
        assert ann.outcome().forfeits == ((1,) if quits else ())
    assert records[0].rated and records[0].outcome.walkovers == (() if quits else (1,))
