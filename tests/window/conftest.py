import socket

import pytest

from lanarcade.client.gfx import text
from lanarcade.languages import MADE_UP
from tests.console.conftest import console  # noqa: F401 - a fixture
from tests.window.driver import Driver


@pytest.fixture
def window(home, lasting_locks):
    with Driver() as driver:
        yield driver


@pytest.fixture
def made_up(window):
    """The window in the made-up language, which it also asks of any arcade that it joins."""
    window.speak(MADE_UP.tag)
    return window


@pytest.fixture
def taken_port():
    """A loopback port that is ours, where nothing listens until a test says so."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


@pytest.fixture
def written(window, monkeypatch):
    """Draws a frame, and returns the words on it."""
    words = []

    def spy(name):
        draw = getattr(text, name)

        def spying(canvas, said, *rest, **options):
            words.append(said)
            return draw(canvas, said, *rest, **options)

        monkeypatch.setattr(text, name, spying)

    for name in ("write", "fit", "paragraph"):
        spy(name)

    def frame():
        words.clear()
        window.picture()
        return list(words)

    return frame
