"""The wait before a stage of a live event: the standings, then the how-to. Only the lobby thread is here."""

import time
from collections.abc import Callable
from functools import partial

from ...events.state import EventState
from .merging import Later

COUNTDOWN_SECONDS = 8
LESSON_COUNTDOWN_SECONDS = 1  # Its pairings may be of one round each.
STANDINGS_SECONDS = 6  # Before a how-to.
HOW_TO_STEP_SECONDS, SKIPPED_SECONDS = 4.5, 2


class Countdown:
    def __init__(
        self, state: EventState, later: Later, pace: float, changed: Callable[[], object], due: Callable[[], object]
    ) -> None:
        """`due` is called when its time is up, unless it has been paused or started afresh."""
        self.explaining = False  # It has got to the next game's how-to.
        self._state, self._later, self._pace = state, later, pace
        self._changed, self._due = changed, due
        self._ends = 0.0

    @property
    def seconds_left(self) -> float:
        counting = self._state.phase == "countdown" and not self._state.pause
        return round(max(self._ends - time.monotonic(), 0), 2) if counting else 0

    def start(self) -> None:
        state = self._state
        if state.format.taught:
            self._end_in(0 if state.waiting else LESSON_COUNTDOWN_SECONDS)
            return
        how_to = HOW_TO_STEP_SECONDS * state.format.how_to_steps(state.stage)
        standings = STANDINGS_SECONDS if how_to and state.stage and not self.explaining else 0
        self.explaining = bool(how_to) and not standings
        self._end_in(max(COUNTDOWN_SECONDS, standings + how_to))
        if standings:
            self._later(standings * self._pace, partial(self._explain, self._ends))

    def shorten(self) -> None:
        if self._ends - time.monotonic() > SKIPPED_SECONDS * self._pace:
            self._end_in(SKIPPED_SECONDS)
            self._changed()

    def _end_in(self, seconds: float) -> None:
        self._ends = time.monotonic() + seconds * self._pace
        self._later(seconds * self._pace, partial(self._end, self._ends))

    def _still_counting(self, ends: float) -> bool:
        state = self._state
        return state.phase == "countdown" and ends == self._ends and not (state.pause or state.waiting)

    def _explain(self, ends: float) -> None:
        if self._still_counting(ends):
            self.explaining = True
            self._changed()

    def _end(self, ends: float) -> None:
        if self._still_counting(ends):
            self._due()
