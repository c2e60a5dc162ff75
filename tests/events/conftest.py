import pytest

from tests.support import Arcade


@pytest.fixture
def no_grace(monkeypatch):
    """Nobody waits even a moment for a link that has failed."""
    monkeypatch.setattr("lanarcade.engine.attendance.GRACE_SECONDS", 0)


@pytest.fixture
def held(monkeypatch, lean):
    """A server whose countdowns last until the host skips them."""
    monkeypatch.setattr("lanarcade.events.event.COUNTDOWN_SECONDS", 1e6)
    with Arcade(pace=0.001, lean=lean) as arcade:
        yield arcade
