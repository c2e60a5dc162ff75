"""The game thread: the only owner of one match's state.

It waits on its queue until the next deadline, and never on a socket, the disk or another owner.
It ends by resolving `ended`, and whoever waits on that sends the last update.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from ...engine.bots import Bot, BotRunner
from ...engine.game import AnyGame, Entrant
from ...engine.model import GameEvent, Left, Move
from ...engine.refusal import Refusal, TooSoon
from ...protocol.messages import Update
from ...worker.parent import Fault
from ..mailbox import Job, Mailbox
from ..peer import Peer
from .viewers import Viewer, Viewers

log = logging.getLogger(__name__)

LARGEST_BATCH = 16
_Parked = deque[tuple[Move, Future[None]]]


def _settle(runner: BotRunner, answer: Future[None]) -> None:
    runner.settled(accepted=answer.exception() is None)


class Match:
    def __init__(
        self, match_id: int, game: AnyGame, bots: dict[int, Bot[Any]], on_left: Callable[[Left], object]
    ) -> None:
        self.id = match_id
        self.game = game
        self.ended: Future[None] = Future()  # Holds the exception if the match crashed.
        self._on_left = on_left
        self._mailbox: Mailbox[Job | tuple[int, Move]] = Mailbox("match_over", "That match is over.")
        self._accepted: deque[Future[None]] = deque()  # Moves that the viewers has yet to see.
        self._bots = {seat: BotRunner(bot) for seat, bot in bots.items()}
        self._parked: dict[int, tuple[float, _Parked]] = {}  # Moves made too soon, and when to try again.
        self._last_events: tuple[GameEvent, ...] = ()
        self._paused_at: float | None = None
        self._idle_seconds = 0.0  # Spent paused. The game's clock runs this far behind.
        self._began = self._now()
        self._viewers = Viewers(match_id, game, self._began)
        self.tape = b""  # These three are set by the time the match has ended.
        self.seconds = 0.0
        self.halted = False
        self.thread = threading.Thread(target=self._run, name=f"match-{match_id}", daemon=True)

    # For any thread.

    def start(self, viewers: dict[Peer, Viewer]) -> None:
        self._viewers.viewers = viewers
        self.thread.start()

    def abandon(self, error: Exception) -> None:
        """In place of a start that failed."""
        self._mailbox.close()
        self.ended.set_exception(error)

    def play(self, seat: int, move: Move) -> Future[None]:
        return self._mailbox.submit((seat, move))

    def attach(self, peer: Peer, viewer: Viewer) -> None:
        self._mailbox.submit(lambda: self._viewers.admit(peer, viewer, self._now()))

    def detach(self, peer: Peer) -> None:
        self._mailbox.submit(lambda: self._viewers.viewers.pop(peer, None))

    def join(self, entrant: Entrant, bot: Bot[Any] | None) -> None:
        self._mailbox.submit(partial(self._join, entrant, bot))

    def leave(self, seat: int) -> None:
        self._mailbox.submit(lambda: self.game.leave(seat, self._now()))

    def drop(self, seat: int) -> None:
        self._mailbox.submit(lambda: self.game.drop(seat, self._now()))

    def hurry(self) -> None:
        self._mailbox.submit(lambda: self.game.hurry(self._now()))

    def halt(self) -> None:
        self._mailbox.submit(self._halt)

    def pause(self, paused: bool) -> None:
        self._mailbox.submit(partial(self._pause, paused))

    # For whoever owns the game once the match has ended.

    def last_update(self, viewer: Viewer, with_events: bool) -> Update:
        return self._viewers.update(self._last_events if with_events else (), viewer, None)

    # The game thread.

    def _run(self) -> None:
        try:
            self._publish(always=True)
            while not self.game.outcome:
                self._step()
            self._publish()
            self.seconds = self._now() - self._began
            self.tape = self._viewers.finish(self._last_events, self._now())
        except Fault as fault:
            log.error("Match %d of %s crashed. %s", self.id, self.game.name, fault)
            self.ended.set_exception(fault)
        except Exception as error:
            log.exception("Match %d of %s crashed", self.id, self.game.name)
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)
        finally:
            self._viewers.viewers.clear()
            self._mailbox.close()
            for answer in (*self._accepted, *(answer for _, moves in self._parked.values() for _, answer in moves)):
                self._mailbox.refuse(answer)

    def _now(self) -> float:
        return (self._paused_at or time.monotonic()) - self._idle_seconds

    def _step(self) -> None:
        # Moves that arrive together share an update. Each client waits for its answer, so a batch is small.
        if self._accepted and (self._mailbox.empty or len(self._accepted) >= LARGEST_BATCH):
            self._publish()
            if self.game.outcome:
                return
        if self._bots:
            self._brief_bots()
        due = math.inf if self._paused_at else self._next_due()
        taken = self._mailbox.take(None if self._paused_at else due - self._now())
        try:
            if self._now() >= due:  # Before each item, so that a busy queue cannot starve a deadline.
                self._catch_up()
            if taken:
                self._handle(*taken)
        except Exception:
            if taken and not taken[1].done() and taken[1] not in self._accepted:
                self._mailbox.refuse(taken[1])
            raise

    def _handle(self, item: Job | tuple[int, Move], answer: Future[None]) -> None:
        if isinstance(item, tuple):
            self._offer(*item, answer)
            return
        self._publish()  # A newcomer must not be sent events that their first view already holds.
        if self.game.outcome:
            self._mailbox.refuse(answer)
        else:
            item()
            self._publish()
            answer.set_result(None)

    def _next_due(self) -> float:
        due = self.game.deadline
        for runner in self._bots.values():
            due = min(due, runner.due)
        for until, _ in self._parked.values():
            due = min(due, until)
        return due

    def _catch_up(self) -> None:
        now = self._now()
        self._publish()
        for seat, (until, moves) in list(self._parked.items()):
            if until <= now:
                del self._parked[seat]
                self._offer_again(seat, moves)
        for seat, runner in self._bots.items():
            if runner.due <= now:
                answer: Future[None] = Future()
                answer.add_done_callback(partial(_settle, runner))
                self._offer(seat, runner.take(), answer)

    def _offer_again(self, seat: int, moves: _Parked) -> None:
        try:
            while moves:
                self._offer(seat, *moves[0])
                moves.popleft()
        finally:
            for _, answer in moves:
                self._mailbox.refuse(answer)

    def _offer(self, seat: int, move: Move, answer: Future[None]) -> None:
        if seat in self._parked:
            self._parked[seat][1].append((move, answer))
        elif self.game.outcome or seat in self.game.gone:
            self._mailbox.refuse(answer)
        elif self._paused_at:
            answer.set_exception(Refusal("paused", "The host has paused the game."))
        else:
            try:
                self.game.take(seat, move, self._now())
            except TooSoon as wait:
                self._parked[seat] = (wait.until, deque([(move, answer)]))
            except Refusal as refusal:
                answer.set_exception(refusal)
            else:
                self._accepted.append(answer)

    def _brief_bots(self) -> None:
        now = self._now()
        for seat, runner in self._bots.items():
            if runner.idle and seat not in self.game.gone:
                runner.see(self.game.view(seat), seat, now, self.game.timer.end - now)

    def _halt(self) -> None:
        self.halted = True
        self.game.halt()

    def _pause(self, paused: bool) -> None:
        self._idle_seconds += time.monotonic() - self._paused_at if self._paused_at else 0
        self._paused_at = time.monotonic() if paused else None
        self._viewers.paused = paused
        for seat in list(self._parked):  # A pause refuses them, or their clients' next requests would wait it out.
            self._offer_again(seat, self._parked.pop(seat)[1])
        self._publish(always=True)

    def _join(self, entrant: Entrant, bot: Bot[Any] | None) -> None:
        if bot:
            self._bots[len(self.game.entrants)] = BotRunner(bot)
        self.game.join(entrant, self._now())
        self._publish(always=True)

    def _pass_deadlines(self, now: float) -> None:
        game = self.game
        while not game.outcome and game.deadline <= now:
            game.expire(now)

    def _publish(self, always: bool = False) -> None:
        """Tells the viewers all that has happened since last time, and answers the moves behind it."""
        now = self._now()
        self._pass_deadlines(now)
        events = tuple(self.game.take_events())
        if self.game.outcome:
            self._last_events += events
        elif events or always:
            self._viewers.show(events, now)
            for event in events:
                if isinstance(event, Left):
                    self._on_left(event)
        while self._accepted:
            self._accepted.popleft().set_result(None)
