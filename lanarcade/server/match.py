"""The game thread: the only owner of one match's state.

It waits on its queue until the next deadline, and never on a socket, the disk or another owner.
It ends by resolving `ended`, and whoever waits on that sends the last update.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from msgspec.structs import replace

from ..bots.bot import Bot, Pilot
from ..games.catalogue import AnyGame
from ..games.rules import Entrant, Event, Left, Move, Refusal, TooSoon
from ..protocol.messages import Update
from ..records.tape import Tape
from .mailbox import Job, Mailbox
from .player import Peer

log = logging.getLogger(__name__)

_Parked = deque[tuple[Move, Future[None]]]


def _settle(pilot: Pilot, answer: Future[None]) -> None:
    pilot.settled(accepted=answer.exception() is None)


class Match:
    def __init__(
        self, match_id: int, game: AnyGame, bots: dict[int, Bot[Any]], on_left: Callable[[Left], object]
    ) -> None:
        self.id = match_id
        self.game = game
        self.ended: Future[None] = Future()  # Holds the exception if the match crashed.
        self._on_left = on_left
        self._mailbox: Mailbox[Job | tuple[int, Move]] = Mailbox("match_over", "That match is over.")
        self._viewers: dict[Peer, int | None] = {}
        self._pilots = {seat: Pilot(bot) for seat, bot in bots.items()}
        self._parked: dict[int, tuple[float, _Parked]] = {}  # Moves made too soon, and when to try again.
        self._last_events: tuple[Event, ...] = ()
        self._results: dict[int | None, Update] = {}  # The last update, by viewer.
        self._tape = Tape()
        self._paused_at: float | None = None
        self._idle_seconds = 0.0  # Spent paused. The game's clock runs this far behind.
        self._began = self._now()
        self.tape = b""  # These three are set by the time the match has ended.
        self.seconds = 0.0
        self.halted = False
        self.thread = threading.Thread(target=self._run, name=f"match-{match_id}", daemon=True)

    # For any thread.

    def start(self, viewers: dict[Peer, int | None]) -> None:
        self._viewers = viewers
        self.thread.start()

    def abandon(self, error: Exception) -> None:
        """In place of a start that failed."""
        self._mailbox.close()
        self.ended.set_exception(error)

    def play(self, seat: int, move: Move) -> Future[None]:
        return self._mailbox.submit((seat, move))

    def attach(self, peer: Peer, seat: int | None) -> None:
        self._mailbox.submit(partial(self._attach, peer, seat))

    def detach(self, peer: Peer) -> None:
        self._mailbox.submit(lambda: self._viewers.pop(peer, None))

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

    def last_update(self, seat: int | None, with_events: bool) -> Update:
        update = self._results[seat]
        return update if with_events else replace(update, events=())

    # The game thread.

    def _run(self) -> None:
        try:
            self._publish(always=True)
            while not self.game.outcome:
                self._step()
            viewers = (None, *range(len(self.game.entrants)))
            self._results = {seat: self._update(self._last_events, seat) for seat in viewers}
            self.seconds = self._now() - self._began
            self._tape.add(self.seconds, self._results[None])
            self.tape = self._tape.finish()
        except Exception as error:
            log.exception("Match %d of %s crashed", self.id, self.game.name)
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)
        finally:
            self._viewers.clear()
            self._mailbox.close()
            for _, moves in self._parked.values():
                for _, answer in moves:
                    self._mailbox.refuse(answer)

    def _now(self) -> float:
        return (self._paused_at or time.monotonic()) - self._idle_seconds

    def _step(self) -> None:
        self._brief_pilots()
        taken = self._mailbox.take(None if self._paused_at else self._next_due() - self._now())
        if taken is None:
            self._catch_up()
            return
        item, answer = taken
        try:
            self._catch_up()  # Before each item, so that a busy queue cannot starve a deadline.
            if self.game.outcome:
                self._mailbox.refuse(answer)
            elif isinstance(item, tuple):
                self._offer(*item, answer)
            else:
                item()
                self._publish()
                answer.set_result(None)
        except Exception:
            if not answer.done():
                self._mailbox.refuse(answer)
            raise

    def _next_due(self) -> float:
        due = self.game.deadline
        for pilot in self._pilots.values():
            due = min(due, pilot.due)
        for until, _ in self._parked.values():
            due = min(due, until)
        return due

    def _catch_up(self) -> None:
        now = self._now()
        if self._paused_at or now < self._next_due():
            return
        self._publish()
        for seat, (until, moves) in list(self._parked.items()):
            if until <= now:
                del self._parked[seat]
                self._offer_again(seat, moves)
        for seat, pilot in self._pilots.items():
            if pilot.due <= now:
                answer: Future[None] = Future()
                answer.add_done_callback(partial(_settle, pilot))
                self._offer(seat, pilot.take(), answer)

    def _offer_again(self, seat: int, moves: _Parked) -> None:
        try:
            while moves:
                self._offer(seat, *moves[0])
                moves.popleft()
        finally:
            for _, answer in moves:
                if not answer.done():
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
                self.game.play(seat, move, self._now())
            except TooSoon as wait:
                self._parked[seat] = (wait.until, deque([(move, answer)]))
            except Refusal as refusal:
                answer.set_exception(refusal)
            else:
                self._publish()
                answer.set_result(None)

    def _brief_pilots(self) -> None:
        now = self._now()
        for seat, pilot in self._pilots.items():
            if pilot.idle and seat not in self.game.gone:
                pilot.see(self.game.view(seat), seat, now, self.game.timer.end - now)

    def _halt(self) -> None:
        self.halted = True
        self.game.halt()

    def _pause(self, paused: bool) -> None:
        self._idle_seconds += time.monotonic() - self._paused_at if self._paused_at else 0
        self._paused_at = time.monotonic() if paused else None
        self._publish(always=True)

    def _attach(self, peer: Peer, seat: int | None) -> None:
        self._viewers[peer] = seat
        peer.send(self._update((), seat))

    def _join(self, entrant: Entrant, bot: Bot[Any] | None) -> None:
        if bot:
            self._pilots[len(self.game.entrants)] = Pilot(bot)
        self.game.join(entrant, self._now())
        self._publish(always=True)

    def _publish(self, always: bool = False) -> None:
        """Passes the deadlines that are due, then sends each viewer one update for all that happened."""
        game, now = self.game, self._now()
        while not game.outcome and game.deadline <= now:
            game.expire(now)
        events = tuple(game.take_events())
        if game.outcome:
            self._last_events += events
        elif always or not all(event.light for event in events):
            for peer, seat in self._viewers.items():
                peer.send(self._update(events, seat))
            self._tape.add(now - self._began, self._update(events, None))
            for event in events:
                if isinstance(event, Left):
                    self._on_left(event)
        elif events:
            update = Update(self.id, events)
            for peer in self._viewers:
                peer.send(update)
            self._tape.add(now - self._began, update)

    def _update(self, events: tuple[Event, ...], seat: int | None) -> Update:
        game = self.game
        start, end = game.timer
        timer = None if game.outcome else (round(max(end - self._now(), 0), 3), round(end - start, 3))
        return Update(self.id, events, game.view(seat), seat, timer, game.outcome, bool(self._paused_at and timer))
