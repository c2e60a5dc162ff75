"""Finds tests that depend on who is quicker, as in `LANARCADE_LATE=frames ./run-tests.sh`.

With `frames`, `hearing` or `sending`, every page is steadily late at that. With `pages`, each is late at one of
them or at none. With `threads`, about a third of the threads are late. A late thread would hide a late page, so a
run has one kind. A failure's report says who was late.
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

KIND = os.environ.get("LANARCADE_LATE")
PAGE_SECONDS, THREAD_SECONDS = 0.2, 0.05
MOST_SECONDS = 3  # Of delay to one thread in one test.
LATE_THREADS = 0.35
FOR_PAGES = {kind: [kind] for kind in ("frames", "hearing", "sending")}
FOR_PAGES["pages"] = [*FOR_PAGES, "prompt"]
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

    def with_late_pages(self, new_context, kinds):
        def late(browser, **options):
            context = new_context(browser, **options)
            self.pages.append(kind := self._rng.choice(kinds))
            context.add_init_script(f"{{ {_SCRIPT}; beLate('{kind}', {PAGE_SECONDS * 1000}); }}")
            return context

        return late


@pytest.fixture(autouse=bool(KIND))
def late(monkeypatch):
    from playwright.sync_api import Browser

    lateness = Lateness()
    # Checking a layout takes long enough to hide a race, and only the first test to reach a screen does it.
    monkeypatch.setattr("tests.web.phone.faults_if_new", lambda *_: [])
    if KIND == "threads":
        on_sockets = [(socket.socket, name) for name in ("accept", "recv", "recv_into", "send", "sendall")]
        for owner, name in (Mailbox, "take"), (Future, "set_result"), *on_sockets:
            monkeypatch.setattr(owner, name, lateness.after(getattr(owner, name)))
    else:
        monkeypatch.setattr(Browser, "new_context", lateness.with_late_pages(Browser.new_context, FOR_PAGES[KIND]))
    yield
    threads = [thread.name for thread, left in [*lateness.seconds_left.items()] if left is not None]
    print(f"Pages: {lateness.pages}. Late threads: {threads}.")
