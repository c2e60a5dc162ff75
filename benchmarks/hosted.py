"""The window's server, on a folder that a benchmark has filled."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from unittest.mock import patch

from lanarcade.client.session.hosting import HostedServer
from lanarcade.server.child_messages import FromServer, Started
from lanarcade.server.config import Config

from .processes import PATIENCE


@contextmanager
def hosted(home: Path) -> Iterator[tuple[Started, Queue[FromServer]]]:
    """With whatever else it tells the window."""
    news: Queue[FromServer] = Queue()
    with patch.dict(os.environ, LANARCADE_HOME=str(home)):
        server = HostedServer(Config(address="127.0.0.1", port=0), news.put, lambda: None)
        try:
            started = news.get(timeout=PATIENCE)
            assert isinstance(started, Started) and not started.error, started
            yield started, news
        finally:
            server.stop(finish=True)
            server.wait()
