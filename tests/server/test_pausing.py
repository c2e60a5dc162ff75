import time

from lanarcade.games.rules import Entrant, Setup
from lanarcade.games.steal_share.model import Choose, StealShareOptions, UseOwnAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.server.match import Match
from tests.support import PATIENCE


def test_a_pause_answers_a_move_that_was_waiting():
    """A client's pings wait behind its move, so one left unanswered would make the link seem dead."""
    game = StealShare(StealShareOptions(move_time=3600), Setup((Entrant(),) * 2, 1, pace=1000), time.monotonic())
    match = Match(1, game, {}, lambda _: None)
    match.start({})
    try:
        match.play(0, UseOwnAlgorithm())
        early = match.play(0, Choose(1, "STEAL"))
        match.pause(True)
        assert early.exception(PATIENCE).code == "paused"
    finally:
        match.halt()
        match.thread.join()
