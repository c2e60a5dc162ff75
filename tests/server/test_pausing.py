import time

from lanarcade.engine.game import Entrant, Setup
from lanarcade.games.steal_share.model import Choose, StealShareOptions, UseOwnAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.protocol.messages import Accepted, Pong
from lanarcade.protocol.requests import Ping, Play
from lanarcade.server.config import Limits
from lanarcade.server.match.thread import Match
from tests.support import PATIENCE, Arcade


def test_a_pause_answers_a_move_that_was_waiting():
    """A client's other requests wait behind its move."""
    game = StealShare(StealShareOptions(move_time=3600), Setup((Entrant(),) * 2, 1, pace=1000), time.monotonic())
    match = Match(1, game, {}, lambda _: None)
    match.start({})
    try:
        match.play(0, UseOwnAlgorithm())
        early = match.play(0, Choose(1, "STEAL"))
        match.pause(True)
        assert early.exception(PATIENCE).code == "paused"
    finally:
        match.tell("halt")
        match.thread.join()


def test_a_client_hears_from_the_server_while_its_move_is_held():
    with Arcade(pace=1000, limits=Limits(silent_seconds=0.2)) as arcade:
        ann, _ = arcade.match("steal-share", move_time=3600)
        ann.play(UseOwnAlgorithm())
        held = ann.submit(Play(Choose(1, "STEAL")))
        ann.send(Ping())
        ann.until(lambda _: len(ann.received(Pong)) >= 2)
        assert Accepted(held) not in ann.messages
