"""Churns bots through a real server process, and fails if it keeps threads, descriptors or memory. Linux only.

python -m benchmarks.soak [--seconds 300] [--bots 200]
"""

import argparse
import socket
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median

from lanarcade.cli.arguments import between
from lanarcade.engine.bots import BotRunner
from lanarcade.engine.library import Library
from lanarcade.engine.options import Value
from lanarcade.games.built_in import GAMES
from lanarcade.protocol import requests
from lanarcade.protocol.address import Address
from lanarcade.protocol.codec import decode_message, encode
from lanarcade.protocol.framing import Lines
from lanarcade.protocol.messages import Closed, Update
from lanarcade.quiz.packs import built_in
from lanarcade.remote.mirror import Mirror
from lanarcade.server.config import Limits

from .processes import PATIENCE, Usage, arcade, usage

PACE = 0.3
LEVEL = 0.05  # How much memory may still grow from the third quarter of the run to the fourth.
SEAT_SECONDS = Limits().seat_seconds
PLAYED = ("steal-share", "deny-conquer", "trivia", "rps", "three")  # Their bots read no prompts.
SHORT: dict[str, dict[str, Value]] = {
    "steal-share": {"rounds": 3},
    "deny-conquer": {"size": 4},
    "trivia": {"questions": 2},
    "rps": {"wins": 1},
}


class Churner:
    """Visits again and again: it plays or watches, then says goodbye, drops and rejoins, or vanishes."""

    def __init__(self, address: Address, library: Library, seed: int) -> None:
        self.visits = 0
        self.finished: dict[int, str] = {}  # By match, its game.
        self._address = address
        self._library = library
        self._rng = Random(seed)

    def run(self, end: float) -> None:
        player = secret = ""
        time.sleep(self._rng.uniform(0, 2))
        while player or time.monotonic() < end:
            with socket.create_connection(self._address, PATIENCE) as self._socket:
                self._mirror, self._lines = Mirror(), Lines(2**22)
                self._send(requests.Hello(requests.VERSION, "Soak", player=player, secret=secret, scenes=PLAYED))
                self._stay(min(time.monotonic() + self._rng.uniform(1, 15), end))
                self.visits += 1
                player = secret = ""
                roll, left = self._rng.random(), end - time.monotonic()
                if roll < 0.4 and left > 0:
                    player, secret = self._mirror.welcome.player, self._mirror.welcome.secret
                elif roll < 0.9 or left < SEAT_SECONDS:  # A seat left later than this would outlast the run.
                    self._send(requests.Goodbye())
                    self._socket.settimeout(PATIENCE)
                    while self._socket.recv(65536):
                        pass

    def _stay(self, until: float) -> None:
        mirror = self._mirror
        while not mirror.games:
            self._read(PATIENCE)
        runners: dict[int, BotRunner] = {}
        next_wish = time.monotonic() + 0.3
        while (now := time.monotonic()) < until:
            due, match = min(until, next_wish), mirror.match
            if match and match.seat is not None and not match.outcome:
                if match.info.match not in runners:
                    runners[match.info.match] = BotRunner(GAMES[match.info.game].bots[0].hire(PACE, self._library))
                runner = runners[match.info.match]
                if runner.due <= now:
                    self._send(requests.Play(runner.take(), match.info.match))
                    runner.settled(accepted=False)  # Unanswered as yet, so the next move waits a moment.
                else:
                    runner.see(match.view, match.seat, now, match.time_left(now))
                due = min(due, runner.due)
            if now >= next_wish:
                next_wish = now + 1
                self._send(self._wish())
            self._read(max(due - now, 0.02))

    def _wish(self) -> requests.Request:
        rng, mirror = self._rng, self._mirror
        if mirror.table:
            wishes = [requests.Ping(), requests.Ready(), requests.Chat("Good game"), requests.AddBot()]
            return rng.choices(wishes, [3, 5, 1, 1])[0]
        game, roll = rng.choice(PLAYED), rng.random()
        tables = [table.table for table in mirror.lobby.tables if table.open or roll < 0.1]
        if tables and roll < 0.6:
            return (requests.Watch if roll < 0.1 else requests.Join)(rng.choice(tables))
        return requests.QuickPlay(game) if roll < 0.7 else requests.Create(game, SHORT.get(game, {}))

    def _send(self, request: requests.Request) -> None:
        self._socket.settimeout(PATIENCE)
        self._socket.sendall(encode(request) + b"\n")

    def _read(self, timeout: float) -> None:
        self._socket.settimeout(timeout)
        try:
            data = self._socket.recv(65536)
        except TimeoutError:
            if self._mirror.games:
                return
            raise
        if not data:
            raise ConnectionError("The server hung up on a bot.")
        for message in filter(None, map(decode_message, self._lines.unpack(data))):
            if isinstance(message, Closed):
                raise ConnectionError(message.reason)
            current = self._mirror.apply(message, time.monotonic())
            if current and isinstance(message, Update) and message.outcome and (match := self._mirror.match):
                self.finished[message.match] = match.info.game


def soak(pid: int, address: Address, seconds: int, bots: int) -> list[str]:
    """Returns what went wrong."""
    before, library = usage(pid), built_in()
    print(f"Before: {before}")
    churners = [Churner(address, library, seed) for seed in range(bots)]
    samples: list[Usage] = []
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(bots) as pool:
        runs = [pool.submit(churner.run, end) for churner in churners]
        while time.monotonic() < end:
            samples.append(usage(pid))
            time.sleep(0.5)
    faults = sorted({f"A bot failed: {error!r}" for run in runs if (error := run.exception())})
    deadline = time.monotonic() + PATIENCE
    while (after := usage(pid))[:2] != before[:2] and time.monotonic() < deadline:
        time.sleep(0.1)
    matches = Counter({match: game for one in churners for match, game in one.finished.items()}.values())
    count = len(samples)
    quarters = [median(one.megabytes for one in samples[count * n // 4 : count * (n + 1) // 4]) for n in range(4)]
    print(f"Busiest: {max(samples)}\nAfter: {after}")
    print("Memory by quarter:", ", ".join(f"{quarter:.1f}" for quarter in quarters), "MB")
    print(f"{sum(one.visits for one in churners)} visits. Matches:", *(f"{game} {matches[game]}" for game in PLAYED))
    if after[:2] != before[:2]:
        faults.append("Threads or descriptors are not back where they began.")
    if quarters[3] > quarters[2] * (1 + LEVEL):
        faults.append("Memory is still growing.")
    return faults + [f"No match of {game} was finished." for game in PLAYED if not matches[game]]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=between(10, 86400), default=300, help="(300)")
    parser.add_argument("--bots", type=between(2, 900), default=200, help="(200)")
    arguments = parser.parse_args()
    if not Path("/proc/self/statm").exists():
        parser.error("it measures the server through /proc, so it needs Linux")
    with tempfile.TemporaryFile("w+") as log:
        with arcade(f"--pace={PACE}", log=log) as server:
            faults = soak(server.pid, server.address, arguments.seconds, arguments.bots)
        log.seek(0)
        _, crashed, rest = log.read().partition("Traceback")
    if crashed:
        faults.append(f"The server logged a crash:\n{crashed}{rest[:2000]}")
    print(*faults or ["Passed."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
