import os
import random
import secrets
import signal
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from lanarcade.engine import phrase_json
from lanarcade.engine.refusal import Refusal
from lanarcade.worker import child_jobs
from tests.clocks import GameClock, LinkClock
from tests.decks.translated import write_cards  # noqa: F401
from tests.late import late  # noqa: F401
from tests.support import Arcade

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # A window would otherwise speak the language of whoever runs the tests.

# A run in the background, or under nohup, ignores these. Its children would too, but they do not inherit a handler.
for ignored in (signal.SIGINT, getattr(signal, "SIGHUP", None)):
    if ignored and signal.getsignal(ignored) == signal.SIG_IGN:
        signal.signal(ignored, lambda *_: None)

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real per-user folder."""
    monkeypatch.setenv("LANARCADE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # Nor the desktop's power settings.
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """A test is dealt the same seeds and suggested names at every run. Setting LANARCADE_LUCK deals it others."""
    random.seed(os.environ.get("LANARCADE_LUCK", "") + request.node.nodeid)
    monkeypatch.setattr("secrets.randbits", random.Random(random.random()).getrandbits)
    for module in ("server.live.events", "engine.bots"):
        monkeypatch.setattr(f"lanarcade.{module}.Random", lambda: random.Random(secrets.randbits(64)))


@pytest.fixture(autouse=True)
def prompt_news(monkeypatch):
    """A test's players act far faster than people do, and would have their changes merged for seconds on end."""
    monkeypatch.setattr("lanarcade.server.merging.CAUSE_BYTES_A_SECOND", 1e9)


@pytest.fixture
def lean():
    """Whether the server's clients ask for the lean form. A test that is marked `both_forms` has each in turn."""
    return True


@pytest.fixture
def server(lean):
    with Arcade(lean=lean) as arcade:
        yield arcade


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a skip is a failure, unless it is for want of ../shared."""
    report = yield
    if report.skipped and os.environ.get("LANARCADE_NO_SKIPS") and "../shared" not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr}"
    return report


@pytest.fixture
def no_child(monkeypatch):
    """A child takes most of a second to start, so jobs are done here. What they take and give still travels as JSON."""

    def run_here(_, job, seconds=None):
        answer = child_jobs.answer_to(phrase_json.decode(phrase_json.encode(job), type(job)))
        result, refusal = phrase_json.decode(phrase_json.encode(answer), tuple[job.result | None, str])
        if refusal:
            raise Refusal("bad_file", refusal)
        return result

    monkeypatch.setattr(child_jobs.JobProcess, "run", run_here)


@pytest.fixture
def lasting_locks(monkeypatch):
    """On a busy machine, a window or a browser can take longer over a stroke than a lock lasts."""
    monkeypatch.setattr("lanarcade.games.painting.game.LAPSE_SECONDS", 600)
    monkeypatch.setattr("lanarcade.games.painting.game.LONGEST_LOCK_SECONDS", 600)


@pytest.fixture
def game_clock(monkeypatch):
    return GameClock(monkeypatch)


@pytest.fixture
def link_clock(monkeypatch):
    return LinkClock(monkeypatch)


@pytest.fixture
def no_refills(monkeypatch):
    """Nobody earns another guess or another line of chat, however long the test takes."""
    monkeypatch.setattr("lanarcade.server.people.rate_limiter.time", SimpleNamespace(monotonic=lambda: 100.0))


QUICK = ("rules", "events", "quiz", "records", "classic", "addons", "lessons", "test_layout.py", "test_stored.py")


def pytest_xdist_auto_num_workers(config):
    """Most tests spend their time waiting, so there are more workers than cores. A few named tests need none."""
    return 0 if any("::" in argument for argument in config.args) else min(2 * (os.cpu_count() or 1), 8)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The files are mixed, so that tests which keep the processor busy run beside those which wait.
    # Those of the page stay together, so that a worker keeps its browser.
    items.sort(key=lambda item: (item.path.parent.name != "web", zlib.crc32(item.nodeid.partition("::")[0].encode())))
    for item in items:
        if item.path.relative_to(Path(__file__).parent).parts[0] in QUICK:
            item.add_marker("quick")
