import pytest

from lanarcade.server.lobby import event_runner as director
from tests.support import Arcade


@pytest.fixture
def held(monkeypatch):
    """A server whose countdowns last until the host skips them."""
    monkeypatch.setattr(director, "COUNTDOWN_SECONDS", 1e6)
    with Arcade(pace=0.001) as arcade:
        yield arcade
