import socket

import pytest

from tests.console.conftest import console  # noqa: F401 - a fixture
from tests.window.driver import Driver


@pytest.fixture
def window(home, lasting_locks):
    with Driver() as driver:
        yield driver


@pytest.fixture
def taken_port():
    """A loopback port that is ours, where nothing listens until a test says so."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder
