"""Make the checkout's .venv ready, then become its Python. Standard library only, on every platform.

.venv/receipts records a finished install, and launch.sh reads it to skip this script altogether:
  base, test, ...  one for each installed extra: the checkout's path, setup.cfg and pyproject.toml
  parts            paths in .venv that must still exist, one a line
There are no receipts while pip runs, so an interrupted install is never taken for a finished one.
"""

import argparse
import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPTS = VENV / "receipts"
WHEELS = ROOT / "wheels"
LOG = ROOT / "launcher.log"
# What an upgrade by hand may take away, and so must force no rebuild: names that hold a version or a hash, and
# the parts of setuptools, which only installs.
FLEETING = re.compile(r"\.dist-info$|__mypyc|^(__pycache__|pkg_resources|setuptools|_?distutils)")

# Patterns in what pip said, and what they mean for the player. The first match counts.
PIP_FAILURES = {
    "No space left": "the disk is full. Free some space and try again.",
    "invalid variable|in format string": "setuptools cannot install into a path with $, { or } in it. "
    "Rename the folder.",
    "(?s)CERTIFICATE_VERIFY_FAILED.*No matching": "the package index's certificate is not trusted. "
    "Check the clock, or set PIP_CERT to your network's certificate.",
    "(?s)connection broken.*No matching": "the package index cannot be reached. Connect to the internet "
    "and try again, or add a wheels folder as docs/installing.md describes.",
    "Failed building wheel|Failed to build": "a package has no build for this Python, which may be 32-bit or very "
    "new. Set LANARCADE_PYTHON to another, or use the download.",
    "No matching distribution": "a package was not found. Check the internet connection or the wheels "
    "folder, or set LANARCADE_PYTHON to another Python.",
}


class SetupError(Exception):
    """Why set-up failed, and the remedy."""


if sys.platform == "win32":
    import msvcrt

    def try_lock(file: BinaryIO) -> bool:
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

    def become(command: list[str]) -> None:
        # Windows has no true exec. Ctrl-C reaches the child by itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))

else:
    import fcntl

    def try_lock(file: BinaryIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def become(command: list[str]) -> None:
        os.execv(command[0], command)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def fingerprint() -> bytes:
    sources = (ROOT / "setup.cfg").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return os.fsencode(ROOT) + b"\n" + sources


def read_receipts() -> dict[str, bytes]:
    """The receipts by name; none if .venv is missing, half-built, moved or without its Python."""
    try:
        receipts = {path.name: path.read_bytes() for path in RECEIPTS.iterdir()}
        in_place = receipts["base"].startswith(os.fsencode(ROOT) + b"\n")
        whole = all((VENV / os.fsdecode(part)).exists() for part in receipts["parts"].splitlines())
    except (OSError, KeyError):
        return {}
    return receipts if in_place and whole else {}


def write_receipts(receipts: dict[str, bytes]) -> None:
    # All appear at once, because launch.sh reads them without taking the lock.
    draft = VENV / "receipts.draft"
    remove(draft)
    draft.mkdir()
    for name, content in receipts.items():
        (draft / name).write_bytes(content)
    draft.rename(RECEIPTS)


def site_packages() -> list[Path]:
    return [*VENV.glob("lib/*/site-packages"), *VENV.glob("Lib/site-packages")]


def list_parts() -> bytes:
    packages = [path for folder in site_packages() for path in folder.iterdir()]
    lasting = [path for path in packages if not FLEETING.search(path.name)]
    parts = [PYTHON, VENV / "pyvenv.cfg", *lasting]
    return b"".join(os.fsencode(part.relative_to(VENV)) + b"\n" for part in parts)


def is_ready(extras: list[str]) -> bool:
    receipts = read_receipts()
    return all(receipts.get(extra) == fingerprint() for extra in ["base", *extras])


def remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)


@contextmanager
def setup_lock() -> Iterator[BinaryIO]:
    """Guards .venv and the log. The system frees it when its holders die, so it cannot go stale."""
    with (ROOT / ".venv.lock").open("wb") as lock:
        if not try_lock(lock):
            say("Waiting for another launcher to finish setting up...")
            while not try_lock(lock):
                time.sleep(0.05)
        yield lock


def run_step(lock: BinaryIO, *command: str | Path) -> tuple[bool, str]:
    """Run a command into the log. Returns whether it succeeded, and what it said."""
    # The child shares the lock: if we are killed, the next launcher still waits for our pip to end.
    shared = [] if sys.platform == "win32" else [lock.fileno()]
    with LOG.open("a+b") as log:
        start = log.tell()
        status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=shared)
        if status < 0:
            raise SetupError("a step was killed. Try again.")
        log.seek(start)
        return status == 0, log.read().decode(errors="replace")


def create_venv(lock: BinaryIO) -> None:
    if VENV.exists():
        say("The old .venv is unfinished, moved or damaged, so it is being rebuilt.")
    say(f"Creating {VENV} with Python {sys.version.split()[0]}...")
    remove(VENV)
    created, _ = run_step(lock, sys.executable, "-I", "-m", "venv", VENV)
    if not created:
        raise SetupError(
            "Python could not create .venv. Move the game to a local disk with free space, or set "
            f"LANARCADE_PYTHON to another Python. Details: {LOG}"
        )


def run_pip(lock: BinaryIO, extras: list[str]) -> str | None:
    """Install the checkout. Returns what went wrong, if anything did."""
    wanted = ",".join(extra for extra in extras if extra != "base")
    # The slash keeps pip from reading a folder named like "games [2]" as a list of extras.
    target = f"{ROOT}/[{wanted}]" if wanted else f"{ROOT}/"
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check", "--retries", "2"]
    if WHEELS.is_dir():
        say(f"Installing packages from {WHEELS}...")
        pip += ["--find-links", WHEELS.as_uri()]
        installed, _ = run_step(lock, *pip, "--no-index", "--editable", target)
        if installed:
            return None
        say("That folder was not enough.")
    say("Downloading and installing packages. This can take a minute; later runs start at once...")
    installed, said = run_step(lock, *pip, "--editable", target)
    if installed:
        return None
    unknown = "pip could not install the packages. Try again, or set LANARCADE_PYTHON to another Python."
    return next((meaning for sign, meaning in PIP_FAILURES.items() if re.search(sign, said)), unknown)


def link_checkout() -> None:
    """pip's own link is a .pth file. Python passes over one that is hidden, and iCloud hides whatever is in .venv."""
    package = f"""__path__ = {[str(ROOT / "lanarcade"), str(ROOT)]!a}  # The second holds `client` and `assets`.
__file__ = __loader__.path = __path__[0] + "/__init__.py"
exec(__loader__.get_code(__name__))
"""
    for packages in site_packages():
        (packages / "lanarcade").mkdir(exist_ok=True)
        (packages / "lanarcade/__init__.py").write_text(package)


def install(lock: BinaryIO, extras: list[str]) -> None:
    LOG.write_bytes(b"")
    sources = fingerprint()
    before = read_receipts()
    if before:
        remove(RECEIPTS)
    else:
        create_venv(lock)
    if problem := run_pip(lock, extras):
        # pip fetches everything before it changes anything, so what worked before still does.
        if before:
            write_receipts(before)
        raise SetupError(f"{problem} Details: {LOG}")
    link_checkout()
    # Only a head start: Python compiles whatever this misses when it is first imported.
    run_step(lock, PYTHON, "-I", "-m", "compileall", "-q", ROOT / "lanarcade", ROOT / "client")
    kept = [name for name, content in before.items() if content == sources]
    write_receipts({**dict.fromkeys(["base", *extras, *kept], sources), "parts": list_parts()})
    say("Set-up is done.")


def set_up(extras: list[str], dialogs: bool) -> None:
    progress = ["/bin/sh", str(ROOT / "tools/dialog.sh"), "progress"]
    try:
        if is_ready(extras):
            return
        with (
            subprocess.Popen(progress, stdin=subprocess.PIPE) if dialogs else nullcontext(),
            setup_lock() as lock,
        ):
            if not is_ready(extras):
                install(lock, extras)
    except OSError as error:
        remedy = "Put a complete copy of the game in a folder that you can write to."
        if error.errno == errno.ENOSPC:
            remedy = "Free some space and try again."
        raise SetupError(f"{error.strerror}: {error.filename or ROOT}. {remedy}") from error


def report(message: str, dialogs: bool) -> None:
    say(message)
    with suppress(OSError), LOG.open("a", encoding="utf-8", errors="backslashreplace") as log:
        print(message, file=log)
    if dialogs:
        subprocess.run(["/bin/sh", ROOT / "tools/dialog.sh", "failure", message], check=False)


def main() -> None:
    parser = argparse.ArgumentParser(description="Make .venv ready, then run its Python on what follows --.")
    parser.add_argument("--extra", action="append", default=[], help="also install this extra of setup.cfg")
    parser.add_argument("--dialogs", action="store_true", help="show progress and failure in dialogs")
    # Split by hand, because argparse drops a second `--` that belongs to the program.
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options, arguments = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    # Leaving by exception, rather than dying on the spot, takes a running pip along.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        set_up(options.extra, options.dialogs)
    except SetupError as error:
        report(f"LAN Arcade could not be set up: {error}", options.dialogs)
        sys.exit(1)
    except KeyboardInterrupt:
        say("Set-up was interrupted. The next run starts it again.")
        sys.exit(128 + signal.SIGINT)
    if arguments:
        become([str(PYTHON), "-P", *arguments])


if __name__ == "__main__":
    main()
