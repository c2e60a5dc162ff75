"""The game thread: the only owner of one match's state.

It waits on its queue until the next deadline, and never on a socket, the disk or another owner.
It ends by resolving `ended`, and whoever waits on that sends the last update.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

from ...engine.bots import Bot, BotRunner
from ...engine.game import AnyGame, Entrant, Span
from ...engine.inputs import Input, Kind, apply, replayed
from ...engine.match_report import MatchReport
from ...engine.model import GameEvent, Left, Move
from ...engine.refusal import Refusal, TooSoon
from ...engine.verdict import Verdict
from ...engine.words import t
from ...protocol.messages import Update
from ...worker.parent import Fault
from ..mailbox import Job, Mailbox
from ..peer import Peer
from . import doubt
from .viewers import Viewer, Viewers

log = logging.getLogger(__name__)

LARGEST_BATCH = 16
_PAUSED = ("paused", t("The game is paused."))
_Parked = deque[tuple[Move, Future[None]]]


def _settle(runner: BotRunner, answer: Future[None]) -> None:
    runner.settled(accepted=answer.exception() is None)


class Match:
    """The game's clock starts at 0, and stands still in a pause, or while a timer's end is in doubt."""

    def __init__(
        self,
        match_id: int,
        game: AnyGame,
        bots: dict[int, Bot[Any]],
        on_left: Callable[[Left], object],
        write: Callable[[Input], object] | None = None,
        report: Callable[[MatchReport], object] | None = None,
    ) -> None:
        """For an event, `write` stores each input, and `report` hears how the match stands."""
        self.id = match_id
        self.game = game
        self.ended: Future[None] = Future()  # Holds the exception if the match crashed.
        self.viewers = Viewers(match_id, game, report)
        self._on_left = on_left
        self._write = write
        self._mailbox: Mailbox[Job | tuple[int, Move]] = Mailbox("match_over", t("That match is over."))
        self._accepted: dict[Future[None], int] = {}  # Moves that the viewers have yet to see, each with its seat.
        self._bots = {seat: BotRunner(bot) for seat, bot in bots.items()}
        self._parked: dict[int, tuple[float, _Parked]] = {}  # Moves made too soon, and when to try again.
        self._last_events: tuple[GameEvent, ...] = ()
        self._origin = time.monotonic()
        self._paused_at: float | None = None  # By the game's clock.
        self._takes_replies = False  # While it is paused.
        self._doubt: tuple[float, float] | None = None  # Since when, by the game's clock and by the server's.
        self._hurried: Span | None = None  # The last timer that a host cut short.
        self.tape = b""  # These three are set by the time the match has ended.
        self.seconds = 0.0
        self.halted = False
        self.thread = threading.Thread(target=self._run, name=f"match-{match_id}", daemon=True)

    # Before it starts.

    def replay(self, inputs: Iterable[Input | None]) -> None:
        """Brings the game and its tape to where its stored inputs left them, and pauses there."""
        self._paused_at, self.viewers.paused = 0.0, False
        self.viewers.show(tuple(self.game.take_events()), (), 0, always=True)
        for given in replayed(self.game, inputs):
            self._paused_at, self.halted = given.at, given.kind == "halt"
            if not self.game.outcome:
                self.viewers.show(tuple(self.game.take_events()), (), given.at)
        self.game.notices.clear()
        self.viewers.paused = True

    # For any thread.

    def start(self, viewers: dict[Peer, Viewer]) -> None:
        for peer, viewer in viewers.items():
            self.viewers.add(peer, viewer)
        self._origin = time.monotonic()
        self.thread.start()

    def abandon(self, error: Exception) -> None:
        """In place of a start that failed."""
        self._mailbox.close()
        self.ended.set_exception(error)

    def play(self, seat: int, move: Move) -> Future[None]:
        return self._mailbox.submit((seat, move))

    def attach(self, peer: Peer, viewer: Viewer) -> None:
        self._mailbox.submit(partial(self._attach, peer, viewer))

    def show_again(self, peer: Peer) -> None:
        self._mailbox.submit(lambda: self.viewers.show_whole(peer, self._now()))

    def detach(self, peer: Peer) -> None:
        self._mailbox.submit(partial(self.viewers.remove, peer))

    def join(self, newcomers: Sequence[tuple[Entrant, Bot[Any] | None]]) -> None:
        self._mailbox.submit(partial(self._join, newcomers))

    def tell(self, kind: Kind, seat: int = 0, detail: object = None) -> None:
        """Of something that has happened outside the game, such as a player's leaving."""
        self._mailbox.submit(partial(self._tell, kind, seat, detail))

    def pause(self, paused: bool, takes_replies: bool = False, rewind: float = 0) -> None:
        """`rewind` gives back seconds in which nobody could have moved."""
        self._mailbox.submit(partial(self._pause, paused, takes_replies, rewind))

    # For whoever owns the game once the match has ended.

    def last_update(self, viewer: Viewer, with_events: bool, verdict: Verdict | None = None) -> Update:
        return self.viewers.update(self._last_events if with_events else (), viewer, None, True, verdict)

    # The game thread.

    def _run(self) -> None:
        try:
            for seat in self.game.attendance.away:
                self._stand_in_for(seat)
            self._publish(always=True)
            while not self.game.outcome:
                self._step()
            self._publish()
            self.seconds = self._now()
            self.tape = self.viewers.finish(self._last_events, self.seconds)
        except Fault as fault:
            log.error("Match %d of %s crashed. %s", self.id, self.game.name, fault)
            self.ended.set_exception(fault)
        except Exception as error:
            log.exception("Match %d of %s crashed", self.id, self.game.name)
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)
        finally:
            self.viewers.clear()
            self._mailbox.close()
            for answer in (*self._accepted, *(answer for _, moves in self._parked.values() for _, answer in moves)):
                self._mailbox.refuse(answer)

    def _now(self) -> float:
        if self._paused_at is not None:
            return self._paused_at
        return self._doubt[0] if self._doubt else time.monotonic() - self._origin

    def _give(self, given: Input) -> None:
        apply(self.game, given)
        if self._write:
            self._write(given)

    def _step(self) -> None:
        # Moves that arrive together share an update. Each client waits for its answer, so a batch is small.
        if self._accepted and (self._mailbox.empty or len(self._accepted) >= LARGEST_BATCH):
            self._publish()
            if self.game.outcome:
                return
        if self._bots:
            self._brief_bots()
        due = self._next_due() if self._paused_at is None else math.inf
        seconds = doubt.GLANCE_SECONDS if self._doubt else due - self._now()
        taken = self._mailbox.take(seconds if self._paused_at is None else None)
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
        due = min(self.game.deadline, self.viewers.held_until) if self.viewers.held else self.game.deadline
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
        elif self._paused_at is not None and not (self._takes_replies and move.prompted):
            answer.set_exception(Refusal(*_PAUSED))
        else:
            try:
                self._give(Input("move", self._now(), seat, move))
            except TooSoon as wait:
                if self._paused_at is not None:
                    answer.set_exception(Refusal(*_PAUSED))
                    return
                self._parked[seat] = (wait.until, deque([(move, answer)]))
            except Refusal as refusal:
                answer.set_exception(refusal)
            else:
                self._accepted[answer] = seat

    def _brief_bots(self) -> None:
        now = self._now()
        for seat, runner in self._bots.items():
            if runner.idle and seat not in self.game.gone:
                runner.see(self.game.view(seat), seat, now, self.game.timer.end - now)

    def _attach(self, peer: Peer, viewer: Viewer) -> None:
        if viewer.seat in self.game.attendance.away:
            self._give(Input("back", self._now(), viewer.seat))
            self._bots.pop(viewer.seat, None)
        self.viewers.admit(peer, viewer, self._now())

    def _tell(self, kind: Kind, seat: int, detail: object) -> None:
        self.halted |= kind == "halt"
        self._give(Input(kind, self._now(), seat, detail))
        if kind == "hurry":
            self._hurried = self.game.timer
        if kind == "bonus":
            self._publish(always=True)
        if kind == "drop":
            self._stand_in_for(seat)

    def _stand_in_for(self, seat: int) -> None:
        game = self.game
        if game.attendance.in_event and game.seating.needs_stand_in and seat not in self._bots:
            self._bots[seat] = BotRunner(game.bots[0].hire(max(game.pace, 1), {}))
            news = t("Someone has lost their link, so a stand-in plays until they are back.")
            game.notices += [(other, news) for other in game.present if other != seat]

    def _pause(self, paused: bool, takes_replies: bool, rewind: float) -> None:
        now = self._now()
        now = max(now - rewind, min(self.game.timer.start, now))
        self._origin, self._paused_at = time.monotonic() - now, now if paused else None
        self._takes_replies, self.viewers.paused, self._doubt = takes_replies, paused, None
        for seat in list(self._parked):  # A pause refuses them, or their clients' next requests would wait it out.
            self._offer_again(seat, self._parked.pop(seat)[1])
        self._publish(always=True)

    def _join(self, newcomers: Sequence[tuple[Entrant, Bot[Any] | None]]) -> None:
        for entrant, bot in newcomers:
            if bot:
                self._bots[len(self.game.entrants)] = BotRunner(bot)
            self._give(Input("join", self._now(), detail=entrant))
        self._publish(always=True)

    def _pass_deadlines(self, now: float) -> None:
        game, since = self.game, time.monotonic()
        if self._doubt:
            self._origin, since, self._doubt = since - now, self._doubt[1], None
        while not game.outcome and game.deadline <= now:
            timed_out = game.attendance.in_event and game.timer.end <= now and game.timer != self._hurried
            patient = time.monotonic() - since < doubt.LONGEST_SECONDS
            if timed_out and patient and doubt.in_doubt(game, self.viewers.heard, since, self.viewers.outside):
                self._doubt = now, since
                return
            self._give(Input("expire", now))

    def _publish(self, always: bool = False) -> None:
        """Tells the viewers all that has happened since last time, and answers the moves behind it."""
        now = self._now()
        self._pass_deadlines(now)
        events = tuple(self.game.take_events())
        if self.game.outcome:
            self._last_events += self.viewers.held + events
            self.viewers.held = ()
        elif events or always or self.viewers.held:
            self.viewers.show(events, self._accepted.values(), now, always)
            for event in events:
                if isinstance(event, Left) and event.reason != "left":  # The lobby knows of those already.
                    self._on_left(event)
        while self.game.notices:
            self.viewers.tell(*self.game.notices.pop(0))
        accepted, self._accepted = self._accepted, {}
        for answer in accepted:
            answer.set_result(None)
