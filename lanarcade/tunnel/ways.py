"""The tunnel programs: how each is started, and how it tells its address."""

import http.client
import os
import shlex
import shutil
import socket
import sys
import time
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath
from typing import Protocol

import msgspec

from ..engine.refusal import Refusal
from ..engine.words import sentences, t
from ..home import home
from ..protocol.public_link import checked_public_url
from ..stored import replace_file
from .program import Program

# A new name takes a moment to be known. Asked too soon, a router would remember for minutes that there is none.
NEW_NAME_SECONDS = 5
_SHELL_SIGNS = ("|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1")
# A program that was started by a double click, or before the install, has none of these on its PATH.
_INSTALLED_IN = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    r"%ProgramFiles(x86)%\cloudflared",
    r"%ProgramFiles%\cloudflared",
    r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
)


class Way(Protocol):
    name: str

    def command(self, port: int) -> list[str]:
        """Raises Refusal or OSError."""

    def address(self, program: Program) -> str:
        """Nothing until the tunnel is up."""

    def silence(self) -> str:
        """Why there may be no address yet."""


def find_program(name: str) -> str | None:
    folders = [*os.get_exec_path(), *filter(os.path.isabs, map(os.path.expandvars, _INSTALLED_IN))]
    return shutil.which(name, path=os.pathsep.join(folders))


def how_to_install(system: str) -> str:
    """`system` is as in `sys.platform`."""
    commands = {"win32": "winget install Cloudflare.cloudflared", "darwin": "brew install cloudflared"}
    if system in commands:
        return t("To install it, type this in a terminal:\n{command}", command=commands[system])
    return t("To install it, follow the steps at:\n{address}", address="pkg.cloudflare.com")


def not_installed() -> str:
    return sentences(t("cloudflared is not installed."), how_to_install(sys.platform))


class _QuickTunnel(msgspec.Struct):
    hostname: str


class Cloudflared:
    """A quick tunnel, which needs no account. Its metrics port tells its host name, and whether it is connected."""

    name = "cloudflared"

    def __init__(self) -> None:
        self._metrics_port = 0
        self._host_name = ""
        self._connected_at = 0.0

    def command(self, port: int) -> list[str]:
        if not (path := find_program(self.name)):
            raise Refusal("no_program", not_installed())
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._metrics_port = spare.getsockname()[1]
        # The rules in a config.yml of the host's own would win over --url, and could publish something else.
        replace_file(config := home() / "cloudflared.yml", b"no-autoupdate: true\n")
        metrics, origin = f"127.0.0.1:{self._metrics_port}", f"http://127.0.0.1:{port}"
        return [path, "tunnel", "--config", str(config), "--no-autoupdate", "--metrics", metrics, "--url", origin]

    def address(self, program: Program) -> str:
        with suppress(OSError, http.client.HTTPException, msgspec.DecodeError):
            self._host_name = msgspec.json.decode(self._ask("/quicktunnel"), type=_QuickTunnel).hostname
            self._ask("/ready")
            self._connected_at = self._connected_at or time.monotonic()
            if self._host_name and time.monotonic() >= self._connected_at + NEW_NAME_SECONDS:
                return f"https://{self._host_name.removeprefix('https://')}"
        return ""

    def silence(self) -> str:
        if self._host_name:
            return t("cloudflared cannot connect to Cloudflare. This network may block outgoing port 7844.")
        return t("cloudflared is running, but has given no address. Check that this computer is on the internet.")

    def _ask(self, path: str) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self._metrics_port, timeout=2)) as metrics:
            metrics.request("GET", path)
            answer = metrics.getresponse()
            if answer.status != http.HTTPStatus.OK:
                raise ConnectionError
            return answer.read(4096)


class OwnCommand:
    """A line of the host's own, in which `{port}` stands for the arcade's port. Making one raises Refusal."""

    def __init__(self, line: str, address: str = "") -> None:
        self._words = split_command(line, sys.platform)
        self.name = PureWindowsPath(self._words[0]).name
        try:
            self._address = address.strip() and checked_public_url(address)
        except ValueError as error:
            raise Refusal("bad_address", str(error)) from None

    def command(self, port: int) -> list[str]:
        program, *arguments = (word.replace("{port}", str(port)) for word in self._words)
        program = os.path.expanduser(program)  # noqa: PTH111 - a Path would drop a leading "./".
        if not (path := find_program(program)) and not (os.sep in program and Path(program).is_file()):
            reason = t(
                "No program called {program} was found. Install it, or give its whole path in quotes.",
                program=self._words[0],
            )
            raise Refusal("no_program", reason)
        return [path or program, *arguments]

    def address(self, program: Program) -> str:
        return self._address or program.first_address

    def silence(self) -> str:
        return t(
            "{program} is running, but has printed no https address. If you know the address, type it in.",
            program=self.name,
        )


def split_command(line: str, system: str) -> list[str]:
    """Quotes hold a word together, and nothing else is special: a backslash is part of a Windows path."""
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", ""
    reader.quotes = '"' if system == "win32" else "\"'"
    try:
        words = list(reader)
    except ValueError:
        raise Refusal("bad_command", t("A quotation mark in the command is never closed.")) from None
    if not words or not words[0]:
        raise Refusal("bad_command", t("Type the command that starts your tunnel."))
    if sign := next((word for word in words if word in _SHELL_SIGNS), ""):
        raise Refusal(
            "bad_command", t("No shell runs the command, so {sign} cannot work. Put it in a script.", sign=sign)
        )
    return words
