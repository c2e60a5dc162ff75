"""Plays a client's seat with a bot."""

from collections.abc import Callable, Iterator
from typing import Any

from ..engine.bots import Bot, BotRunner
from ..protocol.messages import Accepted, Message, Refused, Welcome
from ..protocol.requests import Play, Request
from .mirror import MatchState, Mirror


class RemoteBot:
    """Has no thread or clock. Its owner passes on every message to `hear`, and calls `act` after each and when `due`.

    `hire` is given a game's name, once a match. `refs` is shared with whatever else sends on the connection.
    """

    def __init__(
        self, mirror: Mirror, send: Callable[[Request], object], hire: Callable[[str], Bot[Any]], refs: Iterator[int]
    ) -> None:
        self._mirror = mirror
        self._send = send
        self._hire = hire
        self._refs = refs
        self._match: int | None = None
        self._runner: BotRunner | None = None
        self._awaited: int | None = None
        self._paused = False

    @property
    def due(self) -> float:
        return self._runner.due if self._runner and not self._paused else float("inf")

    def hear(self, message: Message) -> None:
        if self._runner is None or self._awaited is None:
            return
        answered = isinstance(message, Accepted | Refused) and message.ref == self._awaited
        if answered or isinstance(message, Welcome):  # A new connection will not answer for the old one.
            self._awaited = None
            self._runner.settled(accepted=isinstance(message, Accepted))

    def act(self, now: float) -> None:
        match = self._mirror.match
        if match is None or match.seat is None or match.outcome or match.seat in match.view.gone:
            self._runner = self._awaited = None
            return
        self._paused = match.frozen is not None
        if self._paused:
            return
        runner = self._runner_for(match)
        runner.see(match.view, match.seat, now, match.time_left(now))
        if runner.due <= now:
            self._awaited = next(self._refs)
            self._send(Play(runner.take(), match.info.match, ref=self._awaited))

    def _runner_for(self, match: MatchState) -> BotRunner:
        if self._runner is None or self._match != match.info.match:
            self._runner = BotRunner(self._hire(match.info.game))
            self._match, self._awaited = match.info.match, None
        return self._runner
