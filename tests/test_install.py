"""The package, installed far from the checkout and with no network, hosts and plays."""

import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Elsewhere the command is not a Python script.")
ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]

# Runs the installed command, and clicks through Practice, which hosts on loopback, to the end of a round.
# With -S no .pth file is read, so the dependencies can be imported and an editable checkout cannot.
PLAY = """
import runpy, sys
target, script, *libraries = sys.argv[1:]
sys.path += libraries
import pygame
from lanarcade.client.gfx import art
from lanarcade.client.ui import app

assert app.__file__.startswith(target) and str(art.ASSETS).startswith(target)
draw, wanted = app.App.draw, ["PRACTICE", "steal-share", "ready", "STEAL"]

def draw_and_click(self):
    self.guard.seconds = 0
    draw(self)
    top = self.screens[-1]
    for widget in top.widgets():
        if wanted and widget.enabled and widget.name == wanted[0]:
            del wanted[0]
            for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
                pygame.event.post(pygame.Event(kind, pos=self.display.to_window(widget.rect.center), button=1))
    assert not hasattr(top, "message"), top.message
    if not wanted and top.scene.view.past[0]:
        print("played", *top.scene.view.choices(top.scene.seat))
        self.quit()

app.App.draw = draw_and_click
sys.argv = [script]
runpy.run_path(script, run_name="__main__")
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=90, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout, since a build leaves things behind."""
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "node_modules")
    return shutil.copytree(ROOT, tmp_path / "source", symlinks=True, ignore=litter)


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # By way of an sdist.
    return next((source / "dist").glob("*.whl"))


def clone_without_links(source):
    """Git on Windows writes a link as a file that holds its target."""
    (source / "lanarcade/client").unlink()
    (source / "lanarcade/client").write_text("../client")
    return source


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("Needs git.")
    shutil.copy(ROOT / ".gitignore", source)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    unbound = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=source, env=unbound)
    return f"git+{source.as_uri()}"


def contents(folder):
    files = (file for file in folder.rglob("*.*") if file.is_file() and "__pycache__" not in file.parts)
    return {(file.relative_to(folder), zlib.crc32(file.read_bytes())) for file in files}


def install_whole(package, source, tmp_path):
    target = tmp_path / "installed here"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, package(source), cwd=tmp_path)

    assert {path.name for path in target.iterdir() if path.suffix != ".dist-info"} == {"bin", "lanarcade"}
    assert {path.name for path in (target / "bin").iterdir()} == {"lanarcade", "lanarcade-client"}
    for folder in ("assets", "client"):
        assert contents(target / "lanarcade" / folder) == contents(source / folder)
    assert contents(target / "lanarcade") >= contents(source / "lanarcade")
    return target


@pytest.mark.parametrize("package", [git_url, clone_without_links])
def test_a_clone_installs_the_same_files(package, source, tmp_path):
    install_whole(package, source, tmp_path)


def test_the_installed_window_hosts_and_plays(source, tmp_path):
    target = install_whole(wheel, source, tmp_path)
    shutil.rmtree(source)
    libraries = [path for path in sys.path if path.endswith("-packages")]
    environment = os.environ | {"PYTHONPATH": str(target), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}  # For the server too.
    script = target / "bin" / "lanarcade-client"
    said = run(sys.executable, "-S", "-c", PLAY, target, script, *libraries, cwd=tmp_path, env=environment)
    assert said == "played STEAL\n"
