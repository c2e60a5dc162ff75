"""A window that is killed comes back as what it was, and one whose server is killed waits for it."""

import subprocess
import sys

from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.projector import ProjectorScreen
from lanarcade.client.screens.table import TableScreen
from tests.ports import spare_port
from tests.support import PATIENCE
from tests.window.driver import Driver
from tests.window.watched import ROOT

KILLED = """
import logging
from tests.window.driver import Driver
logging.getLogger("lanarcade").setLevel(logging.DEBUG)  # A server that it hosts then shares its output.
window = Driver("Wall")
{steps}
window.until(lambda: {until})
print("TIME TO KILL", flush=True)
window.app.run()
"""


def run_and_kill(steps, until):
    """A role is saved with the next frame, so a test that relies on one must wait for the profile to hold it."""
    script = KILLED.format(steps=steps, until=until)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as process:
        assert any(b"TIME TO KILL" in line for line in process.stdout)
        process.kill()
        process.communicate(timeout=PATIENCE)  # Its server frees the port before it lets go of the event.


def test_a_projector_comes_back_as_one_under_its_name(server):
    run_and_kill(
        f"window.dial('{server.address}'); window.click('PROJECTOR VIEW')", "window.app.profile.role.projecting"
    )
    with Driver() as window:
        window.top.resume()
        window.reaches(ProjectorScreen)
        window.until(lambda: [(one.name, one.sits_out) for one in window.mirror.lobby.people] == [("Wall", True)])


def test_a_window_shows_the_pick_that_the_server_holds(server):
    [rival] = server.table("steal-share", 1)
    steps = f"window.dial('{server.address}'); window.click('join {rival.table.table}', 'pick', '200 rounds', 'ready')"
    run_and_kill(steps, "window.mirror.me.ready")
    with Driver() as window:
        window.top.resume()
        window.reaches(TableScreen)
        window.click_if_there("WAIT FOR ME")
        assert window.widget("pick").label == "200 ROUNDS ▼"


def test_a_killed_host_hosts_again_and_finds_its_event_paused():
    steps = f"window.host(port := {spare_port()}); window.click('LESSON', 'CLASS EVENT')\n"
    steps += "from tests.support import Client; pupils = [Client(port).hello(name) for name in 'AB']\n"
    steps += "window.until(lambda: window.mirror.lobby.online == 3); window.click('START')"
    run_and_kill(steps, "window.mirror.event.playing and window.app.profile.role.sitting_out")
    with Driver() as window:
        window.top.resume()
        window.widget("RESUME")
        assert "restart" in window.mirror.pause_reason
        assert window.mirror.welcome.server == "Wall's arcade"
        window.click("FINISH EARLY", "FINISH")
        window.widget("ALL STANDINGS")


def test_a_host_that_closed_properly_starts_at_the_title():
    with Driver() as window:
        window.host(0)
        window.reaches(LobbyScreen)
        window.until(lambda: window.app.profile.role.hosting)
    with Driver() as window:
        window.top.resume()
        assert window.find("HOST")
