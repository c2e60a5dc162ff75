import json

import pytest
from websockets.sync.client import connect

from lanarcade.games.three.model import Automatic
from lanarcade.protocol.requests import QuickPlay
from tests.classic.terminal import ClassicArcade, frame
from tests.support import PATIENCE

START, WIN, OVER = (f'{{"messageType":"{kind}"}}' for kind in ("GAME_START", "GAME_WIN", "GAME_OVER"))


def move(result, added):
    return f'{{"move":{{"resultingNumber":{result},"addedNumber":{added}}}}}'


def relayed(result, added):
    return '{"messageType":"MOVE",' + move(result, added)[1:]


def pair(arcade):
    opener, other = arcade.dial("three").waits(), arcade.dial("three")
    opener.hears(START)
    return opener, other


def is_told_why(terminal):
    info = terminal.object()
    assert info.pop("text") and info == {"messageType": "INFO"}


def test_a_whole_match(typed):
    mover, other = pair(typed)
    for step in [(56, 0), (19, 1), (6, -1), (2, 0)]:
        mover.say(move(*step))
        other.hears(relayed(*step))
        mover, other = other, mover
    mover.say(move(1, 1))
    mover.hears(WIN)
    other.hears(OVER)
    mover.ends()
    other.ends()


def test_a_wrong_move_is_prompted_again_and_one_out_of_turn_is_not(typed):
    opener, other = pair(typed)
    other.say(move(56, 0))
    is_told_why(other)
    for wrong in (move(1, 0), move(2**31, 0), move("true", 0), "garbage", "[" * 200):
        opener.say(wrong)
        is_told_why(opener)
        opener.hears(START)
    opener.say(move(2**31 - 1, 0), move(56, 0))
    is_told_why(opener)
    other.hears(relayed(2**31 - 1, 0))
    for wrong in (move(715827882, 0), move(715827883, 2), move(5, -1), '{"move":3}'):
        other.say(wrong)
        is_told_why(other)
        other.hears(relayed(2**31 - 1, 0))
    other.drop()
    opener.hears('{"messageType":"OPPONENT_DISCONNECTED"}')
    opener.ends()


def test_running_out_of_time_loses():
    with ClassicArcade(defaults={"three": {"move_time": 0.3}}) as arcade:
        opener, other = pair(arcade)
        opener.hears(OVER)
        other.hears(WIN)


def test_a_ping_is_answered_and_a_close_has_left(arcade):
    opener, other = pair(arcade)
    opener.send(frame(b"hi", opcode=9))
    assert opener.frame() == (10, b"hi")
    opener.send(frame((1000).to_bytes(2), opcode=8))
    opener.ends()
    other.hears('{"messageType":"OPPONENT_DISCONNECTED"}')


def play_as_the_known_client(websocket):
    """It answers every GAME_START and MOVE with a move. Returns the last message's type."""
    while (message := json.loads(websocket.recv(PATIENCE)))["messageType"] in ("INFO", "GAME_START", "MOVE"):
        if message["messageType"] == "GAME_START":
            websocket.send(move(56, 0))
        elif message["messageType"] == "MOVE":
            number = message["move"]["resultingNumber"]
            added = (0, -1, 1)[number % 3]
            websocket.send(move((number + added) // 3, added))
    return message["messageType"]


@pytest.mark.parametrize("seat", [0, 1])
def test_cross_play(arcade, seat):
    native = arcade.player()
    if seat == 1:
        native.do(QuickPlay("three"))
    with connect(f"ws://127.0.0.1:{arcade.server.classic_ports['three']}/game", proxy=None) as websocket:
        if seat == 0:
            assert "Waiting" in websocket.recv(PATIENCE)
            native.do(QuickPlay("three"))
        native.sees(lambda view: view)
        native.play(Automatic(True))
        last = play_as_the_known_client(websocket)
    assert native.outcome().winners == ({"GAME_WIN": seat, "GAME_OVER": 1 - seat}[last],)
    assert (native.match.seat, native.view.number) == (1 - seat, 1)
