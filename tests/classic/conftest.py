import logging

import pytest

from tests.classic.terminal import ClassicArcade


@pytest.fixture(autouse=True)
def nothing_crashes(caplog):
    """The server survives an exception in a translator, so only its log would tell."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture(autouse=True)
def no_haste(monkeypatch, lasting_locks):
    """A client that is slow to begin its handshake is not taken for a silent one, and its locks do not lapse."""
    monkeypatch.setattr("lanarcade.server.net.protocol_detection.SILENCE_SECONDS", 600)


@pytest.fixture
def arcade():
    with ClassicArcade() as arcade:
        yield arcade


@pytest.fixture(params=["plain", "bytes", "sloppy"])
def typed(request):
    """For each way of typing. With "bytes" the server also reads one at a time, however they were sent."""
    with ClassicArcade(request.param, read_size=1 if request.param == "bytes" else 4096) as arcade:
        yield arcade
