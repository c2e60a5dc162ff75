"""The window as a process: how it starts, and how it ends."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lanarcade.protocol.requests import Ready
from tests.support import PATIENCE, Client
from tests.window.watched import Watched

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")

HOST_FOREVER = """
from tests.window.driver import Driver
window = Driver()
window.host()
window.widget("steal-share")
print(window.port, flush=True)
window.app.run()
"""


@pytest.fixture
def start():
    started = []

    def start(script):
        command = [sys.executable, "-c", script]
        environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        started.append(subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def complaint(*arguments, environment=None):
    command = [sys.executable, "-m", "lanarcade.client", *arguments]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode != 0 and run.stdout == ""
    [line] = run.stderr.splitlines()
    return line


@posix
def test_the_hosted_server_ends_when_the_window_is_killed(start):
    window = start(HOST_FOREVER)
    guest = Client(int(window.stdout.readline())).hello("Guest")
    with guest.socket:
        window.send_signal(signal.SIGKILL)
        assert guest.last_word().reason


@posix
def test_sigterm_quits_in_mid_match_without_asking(server):
    [rival] = server.table("steal-share", 1)
    rival.do(Ready())
    with Watched("--join", str(server.address), press=["steal-share", "ready", "SHARE"]) as window:
        rival.sees(lambda view: view.committed[1])
        window.process.terminate()
        assert window.process.wait(PATIENCE) == 0
    rival.sees(lambda view: 1 in view.gone)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without a display.")
def test_no_display_is_one_line_with_the_remedy(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "SDL_VIDEODRIVER"}
    assert "set DISPLAY" in complaint(environment=bare | {"XDG_RUNTIME_DIR": str(tmp_path)})


@pytest.mark.parametrize("arguments", [["--nonsense"], ["--join"], ["--join", "127.0.0.1:99999"], ["--name", " "]])
def test_a_bad_flag_is_one_line_that_names_it(arguments):
    assert arguments[0] in complaint(*arguments)
