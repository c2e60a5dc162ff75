"""The real launchers, round a stand-in project, on a private copy of Python whose pip is instant.

One test uses the real pip, with a wheels folder. None reaches a registry.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="copies Python as Linux lays it out")
CHECKOUT = Path(__file__).resolve().parent.parent
REAL_PYTHON = Path(sys._base_executable).resolve()

PROGRAM = """
import json, os, sys
print(json.dumps({"module": __spec__.parent or __spec__.name, "args": sys.argv[1:], "cwd": os.getcwd(),
                  "pid": os.getpid(), "stdin": "--read" in sys.argv and sys.stdin.read()}))
if "--no-display" in sys.argv:
    print("There is no display.", file=sys.stderr)
    sys.exit(7)
if "--crash" in sys.argv:
    raise RuntimeError("it broke")
if "--refuse" in sys.argv:
    sys.exit("Not like that.")
if "--dice" in sys.argv:
    import dice
"""
INSTANT_PIP = """
import os, pathlib, site, sys
sys.stdin.read()
root = pathlib.Path(sys.prefix).parent
with open(os.environ["PIP_CALLS"], "a") as calls:
    print(sys.argv[-1].removeprefix(f"{root}/") or "base", file=calls)
if "PIP_GATE" in os.environ:
    open(os.environ["PIP_GATE"]).read()
if "PIP_SAYS" in os.environ:
    sys.exit(os.environ["PIP_SAYS"])
pathlib.Path(site.getsitepackages()[0], "game.pth").write_text(str(root))
"""
BUILD_BACKEND = """
import os, shutil
def build_editable(folder, config_settings=None, metadata_directory=None):
    return os.path.basename(shutil.copy("game-1-py3-none-any.whl", folder))
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def write_wheel(folder, name, files, metadata=""):
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        info = f"{name}-1.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
        for path, text in files.items():
            wheel.writestr(path, text)


def copy_python(prefix):
    """Returns the copy's interpreter and its standard library, which links to the real one."""
    stdlib = Path(os.__file__).parent
    own = prefix / sys.platlibdir / stdlib.name
    write(own / "pip/__main__.py", INSTANT_PIP)
    write(own / "ensurepip/__main__.py", "")
    for path in stdlib.iterdir():
        if path.name not in {"ensurepip", "site-packages", "__pycache__"}:
            (own / path.name).symlink_to(path)
    for path in stdlib.parent.glob("libpython*"):
        (own.parent / path.name).symlink_to(path)
    (own / "__pycache__").symlink_to(stdlib / "__pycache__")
    (prefix / "bin").mkdir()
    return Path(shutil.copy(REAL_PYTHON, prefix / "bin/python3")), own


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Machine:
    """A checkout, a Python, and a PATH with nothing on it but what the launchers need."""

    def __init__(self, home):
        self.home = home
        self.root = home / 'LAN party\'s $5 "games" 100%'
        self.bin = home / "bin"
        self.started = []
        shutil.copytree(CHECKOUT / "tools", self.root / "tools", ignore=shutil.ignore_patterns("__pycache__"))
        for launcher in CHECKOUT.glob("run*"):
            shutil.copy(launcher, self.root)
        for name in ["setup.cfg", "pyproject.toml", "lanarcade/__init__.py", "lanarcade/client/__init__.py"]:
            write(self.root / name, "")
        for name in ["lanarcade/__main__.py", "lanarcade/client/__main__.py", "pytest.py"]:
            write(self.root / name, PROGRAM)
        write(self.bin / "zenity", '#!/bin/sh\nprintf "%s\\n" "$*" >>"$HOME/dialogs"\n')
        for tool in ["cat", "dirname", "readlink"]:
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.python, self.stdlib = copy_python(home / "python")
        (self.bin / "python3").symlink_to(self.python)
        self.env = {"PATH": str(self.bin), "HOME": str(home), "PIP_CALLS": str(home / "pip-calls")}

    def start(self, launcher, *args, stdin=subprocess.DEVNULL, **env):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [self.root / launcher, *args]
        process = subprocess.Popen(command, cwd=self.home, env=self.env | env, process_group=0, **pipes)
        self.started.append(process)
        return process

    def run(self, launcher="run.sh", *args, status=0, **options):
        """Returns what the program saw, if it ran, and standard error."""
        process = self.start(launcher, *args, **options)
        out, err = process.communicate()
        assert process.returncode == status, err
        return json.loads(out or "null"), err

    def start_stuck_in_pip(self, launcher="run.sh", **env):
        """Returns the launcher, and a file whose closing lets its pip go on."""
        os.mkfifo(self.home / "gate")
        process = self.start(launcher, PIP_GATE=str(self.home / "gate"), **env)
        return process, (self.home / "gate").open("w")

    def read(self, name):
        path = self.home / name
        return path.read_text() if path.exists() else ""

    def installs(self):
        return self.read("pip-calls").split()

    def log(self):
        return (self.root / "launcher.log").read_text()


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    yield machine
    for process in machine.started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        with process:
            pass


def test_the_first_run_sets_up_and_later_runs_only_start(machine):
    args = ["--read", "two words", "", "--", "*", "--help"]
    write(machine.home / "typed", "keys")
    for shadow in ["lanarcade.py", "venv.py", "pip.py", "json.py"]:
        write(machine.home / shadow, "raise SystemExit('shadowed')")
    said = []
    for _ in range(2):
        with (machine.home / "typed").open() as typed:
            seen, err = machine.run("run.sh", *args, stdin=typed)
        assert (seen["module"], seen["args"], seen["stdin"]) == ("lanarcade", args, "keys")
        assert (seen["cwd"], seen["pid"]) == (str(machine.home), machine.started[-1].pid)
        said.append(err)
        # A ready launcher needs no Python on the PATH.
        (machine.bin / "python3").unlink(missing_ok=True)
    assert "Creating" in said[0]
    assert said[1] == ""
    assert list(machine.root.glob("lanarcade/client/__pycache__/*.pyc"))


def test_each_launcher_starts_its_program_through_a_symlink(machine):
    for launcher, module, args in [
        ("run-server.sh", "lanarcade", ["serve", "x"]),
        ("run-client.sh", "lanarcade.client", ["x"]),
        ("run-client.command", "lanarcade.client", ["x"]),
        ("run-tests.sh", "pytest", ["x"]),
    ]:
        link = machine.bin / launcher
        link.symlink_to(Path("..", machine.root.name, launcher))
        seen, _ = machine.run(link, "x")
        assert (seen["module"], seen["args"], seen["pid"]) == (module, args, machine.started[-1].pid)
    assert seen["cwd"] == str(machine.root)
    machine.run()
    assert machine.installs() == ["base", "[test]"]


@pytest.mark.parametrize("source", ["setup.cfg", "pyproject.toml"])
def test_changed_dependencies_are_installed_without_a_rebuild(machine, source):
    machine.run("run-tests.sh")
    write(machine.root / source, "# changed\n")
    assert "Creating" not in machine.run()[1]
    machine.run("run-tests.sh")
    assert machine.installs() == ["[test]", "base", "[test]"]


@pytest.mark.parametrize("damage", ["moved", "copied", "python gone", "package gone", "unfinished"])
def test_a_broken_environment_is_rebuilt(machine, damage):
    machine.run()
    if damage == "moved":
        machine.root = machine.root.rename(machine.home / "elsewhere")
    elif damage == "copied":
        machine.root = shutil.copytree(machine.root, machine.home / "elsewhere", symlinks=True)
    elif damage == "python gone":
        machine.env["LANARCADE_PYTHON"] = str(machine.python.rename(machine.python.with_name("newer")))
    elif damage == "package gone":
        next(machine.root.glob(".venv/lib/*/site-packages/game.pth")).unlink()
    else:
        shutil.rmtree(machine.root / ".venv/receipts")
        machine.env["PATH"] = f"{machine.root}/.venv/bin:{machine.bin}"
    assert "rebuilt" in machine.run()[1]
    assert machine.run()[1] == ""


def test_upgrading_a_package_by_hand_forces_no_rebuild(machine):
    machine.run()
    packages = next(machine.root.glob(".venv/lib/*/site-packages"))
    fleeting = [packages / name for name in ("pkg_resources", "rich-14.0.dist-info", "4c842c94__mypyc.so")]
    for path in fleeting:
        path.mkdir(exist_ok=True)
    with (machine.root / "setup.cfg").open("a") as setup:
        setup.write("# Changed, so that the receipts are written again.\n")
    assert "Set-up is done" in machine.run()[1]
    for path in fleeting:
        shutil.rmtree(path)
    assert machine.run()[1] == ""


def test_two_launchers_started_together_install_once(machine):
    first, gate = machine.start_stuck_in_pip()
    with gate:
        second = machine.start("run-server.sh")
        assert "Waiting" in second.stderr.readline()
    assert (first.wait(), second.wait()) == (0, 0)
    assert machine.installs() == ["base"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_stopped_launcher_leaves_no_lock(machine, stop):
    first, gate = machine.start_stuck_in_pip()
    with gate:
        first.send_signal(stop)
        assert first.wait() in {-stop, 128 + stop}
        second = machine.start("run.sh")
        # Only SIGKILL leaves a pip behind, and the next launcher waits that out.
        if stop == signal.SIGKILL:
            assert "Waiting" in second.stderr.readline()
    assert second.wait() == 0
    assert "rebuilt" in second.stderr.read()
    assert "Traceback" not in first.stderr.read()


def test_no_network_names_the_remedy_and_spoils_nothing(machine):
    machine.run()
    _, err = machine.run("run-tests.sh", status=1, PIP_SAYS="Retrying: connection broken\nNo matching")
    assert "Connect to the internet" in err
    assert "Retrying" in machine.log()
    assert machine.run()[1] == ""


@pytest.mark.parametrize(
    ("trouble", "remedy"),
    [
        ("no python", "needs Python 3.11 or newer"),
        ("no venv", "sudo apt install python3."),
        ("wrong choice", "Correct it, or unset it"),
        ("no packages", "Check the internet connection"),
        ("odd folder", "Rename the folder"),
        ("no lock", "a folder that you can write to"),
    ],
)
def test_a_failure_reaches_stderr_the_log_and_a_dialog(machine, trouble, remedy):
    if trouble == "no python":
        machine.python.unlink()
    elif trouble == "no venv":
        shutil.rmtree(machine.stdlib / "ensurepip")
    elif trouble == "wrong choice":
        machine.env["LANARCADE_PYTHON"] = "nowhere"
    elif trouble == "no packages":
        machine.env["PIP_SAYS"] = "No matching distribution found"
    elif trouble == "odd folder":
        machine.env["PIP_SAYS"] = "connection broken\nValueError: invalid variable 'game'"
    else:
        (machine.root / ".venv.lock").mkdir()
    _, err = machine.run("run-client.sh", status=1, DISPLAY="stand-in")
    assert remedy in err.splitlines()[-1]
    assert remedy in machine.log()
    wait_until(lambda: remedy in machine.read("dialogs"))


def test_a_first_run_without_a_terminal_shows_a_dialog_until_it_is_done(machine):
    write(machine.bin / "zenity", '#!/bin/sh\nexec cat "$HOME/never" 4>"$HOME/shown"\n')
    os.mkfifo(machine.home / "never")
    os.mkfifo(machine.home / "shown")
    launcher, gate = machine.start_stuck_in_pip("run-client.sh", DISPLAY="stand-in")
    with gate, (machine.home / "shown").open() as shown:
        gate.close()
        # The pipe ends only when the dialog does.
        assert shown.read() == ""
    assert launcher.wait() == 0


@pytest.mark.parametrize(
    ("flag", "status", "words"),
    [("--no-display", 7, "There is no display."), ("--crash", 1, "it broke"), ("--refuse", 1, "like that")],
)
def test_a_failing_window_is_reported_when_there_is_no_terminal(machine, flag, status, words):
    _, err = machine.run("run-client.sh", flag, status=status, DISPLAY="stand-in")
    assert words in err
    assert words in machine.log()
    wait_until(lambda: words in machine.read("dialogs"))


def test_a_terminal_gets_the_message_alone(machine):
    ours, terminal = os.openpty()
    with os.fdopen(ours), os.fdopen(terminal):
        _, err = machine.run("run-client.sh", "--no-display", status=7, stdin=terminal, DISPLAY="stand-in")
    assert "no display" in err
    assert "no display" not in machine.log()
    assert machine.read("dialogs") == ""


def test_uv_supplies_a_missing_python(machine):
    (machine.bin / "python3").unlink()
    uv = f'[ "$2" = install ] && : >"$HOME/fetched"; [ -e "$HOME/fetched" ] && echo "{machine.python}"'
    write(machine.home / ".local/bin/uv", f"#!/bin/sh\n{uv}\n")
    seen, err = machine.run()
    assert "Fetching Python with uv" in err
    assert seen["module"] == "lanarcade"


def test_the_real_pip_installs_from_a_wheels_folder(machine):
    backend = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    write(machine.root / "pyproject.toml", backend)
    write(machine.root / "backend.py", BUILD_BACKEND)
    write_wheel(machine.root, "game", {"game.pth": str(machine.root)}, "Requires-Dist: dice\n")
    write_wheel(machine.root / "wheels", "dice", {"dice.py": ""})
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
    seen, err = machine.run("run.sh", "--dice", LANARCADE_PYTHON=str(REAL_PYTHON), **offline)
    assert seen["args"] == ["--dice"]
    assert "Downloading" not in err


def test_the_game_starts_though_its_pth_file_is_passed_over(machine):
    machine.run()
    next(machine.root.glob(".venv/lib/*/site-packages/game.pth")).write_text("")
    assert machine.run("run-client.sh")[0]["module"] == "lanarcade.client"


def test_a_mac_with_no_python_gets_a_macs_advice(machine):
    machine.python.unlink()
    write(machine.bin / "uname", "#!/bin/sh\necho Darwin\n")
    script = machine.root / "tools/launch.sh"  # This computer may have a Python where a Mac's would be.
    script.write_text(script.read_text().replace("/usr/local/bin/", "/nowhere/").replace("/opt/homebrew/", "/nowhere/"))
    assert "Apple's own is older" in machine.run(status=1)[1]
