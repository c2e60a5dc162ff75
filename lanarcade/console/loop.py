"""The console's one loop: hear the server, show the question, take a reply."""

import math
import queue
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import count
from typing import Any

from msgspec.structs import replace

from ..bots.bot import Bot
from ..games.rules import Move
from ..protocol.messages import Message, Refused
from ..protocol.requests import Play, Request
from ..remote.autopilot import Autopilot
from ..remote.remote import Remote
from .prompt import NOTE, Line, Nonsense, Prompt, plain, waiting
from .replies import Replies
from .screen import Screen
from .visit import CannotGoOn, Finished, Visit

TICK_SECONDS = 0.025  # Keys are polled, since Windows cannot wait on a console and a queue at once.
Hire = Callable[[str, float], Bot[Any]]  # Given a game's name and the server's pace.
Connect = Callable[[Callable[[Message], object]], Remote]  # Given where to deliver messages.


class Loop:
    def __init__(self, connect: Connect, visit: Visit, player: Replies | Hire) -> None:
        self._visit = visit
        self._mirror = mirror = visit.mirror
        self._screen = Screen()
        # Not a SimpleQueue: its timed wait never ends if a signal comes after the deadline, as on resuming.
        self._inbox: queue.Queue[Message] = queue.Queue()
        self._refs = count(1)
        self._prompt = waiting("")
        self._done: Hashable = None  # The step whose request has gone, until the server moves on or refuses it.
        self._ref: int | None = None
        self._typed: set[int | None] = set()  # Refs of the player's own requests that have no answer yet.
        self._remote = connect(self._inbox.put)
        self._replies = player if isinstance(player, Replies) else None
        self._autopilot = (
            None
            if isinstance(player, Replies)
            else Autopilot(mirror, self._remote.send, lambda game: player(game, mirror.welcome.pace), self._refs)
        )

    def run(self) -> None:
        """Returns when the player is done, or raises CannotGoOn. Either way it says goodbye."""
        try:
            with suppress(Finished, EOFError):
                while True:
                    self._turn()
        finally:
            self._remote.close()
            with suppress(OSError):  # The terminal may have gone.
                self._screen.clear()

    def _turn(self) -> None:
        self._advance()
        wait = TICK_SECONDS
        if self._autopilot and self._visit.linked:
            self._autopilot.fly(time.monotonic())
            wait = min(wait, max(self._autopilot.due - time.monotonic(), 0))
        if self._inbox.empty():  # Otherwise the question on show may already be over.
            if self._replies and self._listen(self._replies):
                return
            self._screen.draw(self._prompt.text, self._seconds(), self._replies.draft if self._replies else "")
        try:
            message = self._inbox.get(timeout=wait)
        except queue.Empty:
            return
        self._hear(message)

    def _hear(self, message: Message) -> None:
        for line in self._visit.hear(message, time.monotonic()):
            self._screen.say(line)
        if self._autopilot:
            self._autopilot.hear(message)
        ref = getattr(message, "ref", None)
        if not self._visit.linked:  # The next step is worked out afresh from what the server then says.
            self._done = None
        elif isinstance(message, Refused):
            if ref in self._typed:
                self._screen.say(Line(message.reason, NOTE))
            if ref == self._ref and self._done is not None:
                if self._visit.next_step() == self._done:  # Nobody typed it, so it would only be sent again.
                    raise CannotGoOn(message.reason)
                self._done = None
        self._typed.discard(ref)

    def _advance(self) -> None:
        step = self._visit.next_step()
        key = step.key if isinstance(step, Prompt) else step
        if key != self._done:
            self._done = None
            if isinstance(step, Request):
                self._send(step, step)
        self._show(step if isinstance(step, Prompt) and self._done is None else waiting(""))

    def _show(self, prompt: Prompt) -> None:
        earlier, self._prompt = self._prompt, prompt
        if (prompt.key, prompt.needed) != (earlier.key, earlier.needed) and self._replies:
            self._replies.new_question()
        if (prompt.key, prompt.text) != (earlier.key, earlier.text):
            self._screen.announce(prompt.text, self._seconds() if prompt.needed else None)

    def _listen(self, replies: Replies) -> bool:
        """Tells whether a reply was used up."""
        prompt = self._prompt
        early = replies.scripted and not prompt.needed
        if early and (self._done is not None or self._mirror.table is None or not self._visit.linked):
            return False
        try:
            reply = replies.peek()
        except EOFError:
            if early and self._visit.in_match:  # The lines given may be enough to finish it.
                return False
            raise
        if reply is None:
            return False
        if not early and plain(reply) == "quit":
            raise Finished
        try:
            answer = prompt.read(reply)
        except Nonsense as nonsense:
            if early:
                return False
            replies.take()
            if reply.strip():
                self._screen.echo(prompt.text, reply)
                self._screen.say(Line(str(nonsense), NOTE))
                self._screen.announce(prompt.text, self._seconds())
            return True
        replies.take()
        self._screen.echo(prompt.text, reply)
        if isinstance(answer, Move):
            answer = Play(answer, self._mirror.match.info.match if self._mirror.match else None)
        if answer:
            self._send(answer, prompt.key)
            self._typed.add(self._ref)
        return True

    def _send(self, request: Request, step: Hashable) -> None:
        self._done, self._ref = step, next(self._refs)
        self._remote.send(replace(request, ref=self._ref))

    def _seconds(self) -> int | None:
        match = self._mirror.match
        return math.ceil(match.time_left(time.monotonic())) if match and not match.outcome else None
