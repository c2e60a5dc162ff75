import json

import pytest

from lanarcade.games.trivia.model import Answer, Answered
from lanarcade.protocol.requests import QuickPlay
from tests.classic.terminal import ClassicArcade

ASKED = (
    r'{"type":"question","question":"O\u00f9 est Z\u00fcrich? (5 points)'
    r'\n1. Here\n2. There\n3. Nowhere\n4. None of these\n"}'
)


def message(content):
    return json.dumps({"type": "message", "content": content}, separators=(",", ":"))


def answer(number):
    return f'{{"type":"answer","answer":{number}}}'


def enter(terminal, name, waits=""):
    terminal.say(answer(1), f'{{"type":"name","name":{json.dumps(name)}}}')  # No question is open for that answer.
    terminal.hears('{"type":"response","successful":true}')
    if waits:
        terminal.hears(message(f"Waiting for players: {waits} ready."))
    return terminal


def begins(terminals, names):
    for terminal in terminals:
        terminal.hears(message(f"The match is starting: {names}."), ASKED)


def finishes(terminals, result, verdict):
    for terminal in terminals:
        terminal.hears(message(f"The correct answer was 2. {result}"), message(f"Game over. {verdict}"))
        terminal.ends()


def sit(arcade, name, waits=""):
    return enter(arcade.dial("trivia"), name, waits)


@pytest.mark.parametrize("wrong", [1, 0, 5, -(10**30)])
def test_a_whole_match(typed, wrong):
    both = ann, bob = sit(typed, "Ann", "1 of 2"), sit(typed, "Bob")
    begins(both, "Ann, Bob")
    ann.say(answer(wrong), answer(2))
    bob.say("garbage", "[2]", answer('"one"'), answer(2))
    finishes(both, "Bob gets 5 points.", "The winner is Bob, with 5 points.")


def test_nothing_is_sent_while_a_question_is_open():
    with ClassicArcade(defaults={"trivia": {"seats": 3}}) as arcade:
        ann, native = sit(arcade, "Ann", "1 of 3"), arcade.player("Nat")
        native.do(QuickPlay("trivia"))
        ann.hears(message("Waiting for players: 2 of 3 ready."))
        bob = sit(arcade, "Bob")
        begins([ann, bob], "Ann, Nat, Bob")
        bob.drop()
        native.sees(lambda view: view.gone)
        native.play(Answer(1, 0))
        ann.say('{"type":"name","name":"Again"}', answer(3))
        finishes([ann], "Nobody gets the points.", "Nobody scored, so there is no winner.")


def test_the_name_may_come_long_after_connecting(link_clock, arcade):
    slow, mute = arcade.dial("trivia"), arcade.connect()
    link_clock.run_until_heard(mute.socket)
    assert mute.last_word().code == "no_hello"  # By now the time for a hello has passed.
    enter(slow, "Ann", "1 of 2")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('"}\n{"type":"x"}', '"} {"type":"x"}'),
        ("Zoë\x1b\u2028\ud800!", "Zoë !"),
        ("x" * 99, "x" * 20),
        ("Ann", "Ann 2"),
    ],
    ids=range(4),
)
def test_any_name_is_made_to_fit_and_forges_nothing(arcade, name, shown):
    begins([sit(arcade, "Ann", "1 of 2"), sit(arcade, name)], f"Ann, {shown}")


@pytest.mark.parametrize("seat", [0, 1])
def test_cross_play(arcade, seat):
    native = arcade.player("Nat")
    if seat == 0:
        classic = sit(arcade, "Ann", "1 of 2")
    native.do(QuickPlay("trivia"))
    if seat == 1:
        classic = sit(arcade, "Ann")
    begins([classic], ("Ann, Nat", "Nat, Ann")[seat])
    classic.say(answer(2))
    native.expect(Answered)
    native.play(Answer(1, 1))
    finishes([classic], "Ann gets 5 points.", "The winner is Ann, with 5 points.")
    outcome = native.outcome()
    assert (outcome.winners, outcome.scores[seat], outcome.scores[1 - seat]) == ((seat,), 5, 0)
