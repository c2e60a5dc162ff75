import logging

from lanarcade.engine.model import Left, View
from lanarcade.protocol.messages import Update
from lanarcade.server.net.trace import trace


class CardsView(View, frozen=True, tag="cards_view"):
    """Of a game that the log has never heard of."""

    card: str


def test_the_log_shows_events_but_nothing_that_any_game_shows_to_one_seat(caplog):
    caplog.set_level(logging.DEBUG, "lanarcade.wire")
    trace("127.0.0.1", "->", Update(1, (Left(1, "timeout"),), CardsView((0, 0), (1,), "joker"), seat=0))
    assert "cards_view" in caplog.text and "timeout" in caplog.text
    assert "joker" not in caplog.text
