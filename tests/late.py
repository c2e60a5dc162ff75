"""Finds tests that depend on who is quicker: `LANARCADE_LATE=0.2 ./run-tests.sh` makes some pages and threads late.

One that is late is late at everything, for the whole test, so that it loses every race that it is in. Each run draws
afresh, and a failure's report says who was late.
"""

import os
import socket
import threading
import time
from concurrent.futures import Future
from functools import wraps
from pathlib import Path
from random import Random

import pytest

from lanarcade.server.mailbox import Mailbox

PAGE_SECONDS = float(os.environ.get("LANARCADE_LATE", "0"))
THREAD_SECONDS = PAGE_SECONDS / 4  # A message passes through several.
MOST_SECONDS = 3  # Of delay to one thread in one test.
LATE_THREADS = 0.35
PAGE_KINDS = ("prompt", "frames", "hearing", "sending")
_SCRIPT = Path(__file__).with_suffix(".js").read_text().replace("export ", "")


class Lateness:
    def __init__(self):
        self.pages, self.seconds_left = [], {}
        self._rng = Random()

    def after(self, method):
        @wraps(method)
        def late(*arguments):
            result, thread = method(*arguments), threading.current_thread()
            if thread not in self.seconds_left:
                is_late = thread is not threading.main_thread() and self._rng.random() < LATE_THREADS
                self.seconds_left[thread] = MOST_SECONDS if is_late else None
            if (self.seconds_left[thread] or 0) > 0:
                self.seconds_left[thread] -= THREAD_SECONDS
                time.sleep(THREAD_SECONDS)
            return result

        return late

    def with_late_pages(self, new_context):
        def late(browser, **options):
            context = new_context(browser, **options)
            self.pages.append(kind := self._rng.choice(PAGE_KINDS))
            context.add_init_script(f"{{ {_SCRIPT}; beLate('{kind}', {PAGE_SECONDS * 1000}); }}")
            return context

        return late


@pytest.fixture(autouse=bool(PAGE_SECONDS))
def late(request, monkeypatch):
    from playwright.sync_api import Browser

    lateness = Lateness()
    monkeypatch.setattr(Browser, "new_context", lateness.with_late_pages(Browser.new_context))
    # Checking a layout takes long enough to hide a race, and only the first test to reach a screen does it.
    monkeypatch.setattr("tests.web.phone.faults_if_new", lambda *_: [])
    on_sockets = [(socket.socket, name) for name in ("accept", "recv", "recv_into", "send", "sendall")]
    for owner, name in (Mailbox, "take"), (Future, "set_result"), *on_sockets:
        monkeypatch.setattr(owner, name, lateness.after(getattr(owner, name)))
    yield
    threads = [thread.name for thread, left in [*lateness.seconds_left.items()] if left is not None]
    print(f"Pages: {lateness.pages}. Late threads: {threads}.")
