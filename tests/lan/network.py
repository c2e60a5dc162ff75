"""A LAN with no internet and no default route: hosts in network namespaces, on bridges in a namespace of their own.

    with Network() as lan:
        ada, bo, cy = lan.host(), lan.host(), lan.host()
        program = ada.python("-m", "lanarcade", ...)
        ada.cut()

The namespaces have no names and last only as long as their processes, which die with the thread that started
them. So even a killed test run leaves nothing behind.
"""

import contextlib
import ctypes
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

import pytest

PATIENCE = 30
_ROOT = Path(__file__).parents[2]


class Program:
    """A running command. `lines` holds what has been read of its output, errors included."""

    def __init__(self, command):
        self.process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            cwd=_ROOT,
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            start_new_session=True,
        )
        self.lines = []
        self._unread = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)

    def expect(self, wanted):
        """Returns the next line that holds this text, or that this function accepts."""
        deadline = time.monotonic() + PATIENCE
        with contextlib.suppress(queue.Empty):
            while (line := self._unread.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                self.lines.append(line)
                if wanted(line) if callable(wanted) else wanted in line:
                    return line
        raise AssertionError("The line never came. The last were:\n" + "\n".join(self.lines[-20:]))

    def kill(self):
        """As `kill -9`, children included."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.close()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._unread.put(line.rstrip("\n"))
        self._unread.put(None)


class _Namespace:
    def __init__(self, cleanup):
        self._cleanup = cleanup
        holder = self._keep(Program(["unshare", "--net", "sh", "-c", "ip link set lo up && echo ready && exec cat"]))
        holder.expect("ready")
        self.pid = holder.process.pid
        self._enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]

    def start(self, *command):
        return self._keep(Program([*self._enter, *command]))

    def python(self, *arguments):
        return self.start(sys.executable, *arguments)

    def run(self, *command):
        """Runs a command to its end, and returns its output."""
        done = subprocess.run([*self._enter, *command], capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout

    @contextlib.contextmanager
    def entered(self):
        """Moves this thread here. The sockets, threads and programs that it makes meanwhile stay here."""
        setns = ctypes.CDLL(None).setns
        with Path("/proc/thread-self/ns/net").open() as before, Path(f"/proc/{self.pid}/ns/net").open() as here:
            assert setns(here.fileno(), 0) == 0
            try:
                yield
            finally:
                assert setns(before.fileno(), 0) == 0

    def ip(self, words):
        return self.run("ip", *words.split())

    def _keep(self, program):
        self._cleanup.callback(program.kill)
        return program


class Host(_Namespace):
    def __init__(self, cleanup, switch, number):
        super().__init__(cleanup)
        self.addresses = []
        self._switch = switch
        self._number = number
        self._ports = []

    @property
    def address(self):
        return self.addresses[0]

    def plug(self, subnet=0):
        """Adds an interface on 10.77.SUBNET.0/24, and returns its address. Nothing routes between subnets."""
        index = len(self._ports)
        port, address = f"port{self._number}-{index}", f"10.77.{subnet}.{self._number * 10 + index}"
        if f" lan{subnet}:" not in self._switch.ip("link show type bridge"):
            self._switch.ip(f"link add lan{subnet} up type bridge mcast_snooping 0")
        self._switch.ip(f"link add {port} type veth peer name eth{index} netns {self.pid}")
        self._switch.ip(f"link set {port} master lan{subnet} up")
        self.ip(f"address add {address}/24 dev eth{index}")
        self.ip(f"link set eth{index} up")
        self._ports.append((port, subnet))
        self.addresses.append(address)
        return address

    def is_settled(self):
        """A new interface gets its carrier, and then an IPv6 address, in the first seconds."""
        shown = self.ip("address show type veth")
        return shown.count("state UP") == len(self._ports) and "tentative" not in shown

    def cut(self):
        """Loses every packet without telling the host, as poor Wi-Fi does."""
        for port, _ in self._ports:
            self._switch.ip(f"link set {port} nomaster")

    def restore(self):
        for port, subnet in self._ports:
            self._switch.ip(f"link set {port} master lan{subnet}")


class Network:
    def __enter__(self):
        missing = [tool for tool in ("ip", "unshare", "nsenter", "setpriv") if not shutil.which(tool)]
        if missing:
            pytest.skip(f"Network namespaces need iproute2 and util-linux; missing: {', '.join(missing)}.")
        trial = subprocess.run(["unshare", "--net", "true"], capture_output=True, text=True)
        if trial.returncode:
            pytest.skip(f"Network namespaces need root: {trial.stderr.strip()}")
        with contextlib.ExitStack() as cleanup:
            self._switch = _Namespace(cleanup)
            self._cleanup = cleanup.pop_all()
        self._numbers = count(1)
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def host(self, subnets=(0,)):
        """A new computer, of 24 at most, with an interface on each of these subnets."""
        host = Host(self._cleanup, self._switch, next(self._numbers))
        for subnet in subnets:
            host.plug(subnet)
        return host
