"""Deny and Conquer: `KEYWORD(cell)` lines."""

import re
from collections.abc import Iterator
from typing import ClassVar

from ...engine.model import GameEvent
from ...protocol.classic import Translator, is_waiting
from ...protocol.messages import TableState, Update
from ...protocol.person import COLOURS
from ...protocol.requests import Play, QuickPlay, Request
from .model import FREE, Claim, Claimed, DenyConquerView, Lock, Locked, Unlock, Wiped
from .rules import DenyConquer

_KNOWN_COLOURS = COLOURS[:4]
_MOVES: dict[bytes, type[Lock | Unlock | Claim]] = {b"LOCK": Lock, b"UNLOCK": Unlock, b"CLAIM": Claim}
_REQUEST = re.compile(rb"(LOCK|UNLOCK|CLAIM)\((\d{1,9})\)")


class DenyConquerTranslator(Translator[DenyConquerView]):
    port = 7070
    # The known client dies on a cell message in the two seconds after YOUR_COLOR. The rest is for being seated.
    wake_seconds: ClassVar[float] = 2.05
    # It also prints an exception if the connection ends while it shows the result.
    hang_up_seconds: ClassVar[float] = 600

    def __init__(self) -> None:
        super().__init__()
        self._colour = ""
        self._greeted = False
        self._colours: list[str] = []  # By seat.
        self._held: list[bytes] | None = []  # None once the client can take them.
        self._leaving = False

    def open(self) -> list[Request]:
        return [*super().open(), QuickPlay(DenyConquer.name)]

    def wake(self) -> list[bytes]:
        held, self._held = self._held or [], None
        self.finished = self.finished or self._leaving
        return held

    def _hear(self, frame: bytes) -> list[Request]:
        found = _REQUEST.fullmatch(frame.upper())
        return [Play(_MOVES[found[1]](int(found[2])))] if found else []

    def _look_around(self, table: TableState) -> list[bytes]:
        if not self._greeted:
            self._colour = next(COLOURS[one.colour] for one in table.members if one.player == self._player)
        if table.match and table.match.running:
            if not self._playing:
                self._colours = []
            for one in table.match.roster[len(self._colours) :]:
                self._colours.append(self._colour if one.player == self._player else self._rival_colour(one.colour))
        # Otherwise the greeting waits for the first view, so that a LOCK sent in answer cannot beat the start.
        return self._greeting() if is_waiting(table) else []

    def _rival_colour(self, colour: int) -> str:
        """A rival's own, unless the protocol has no word for it or this client knows it as someone else's."""
        free = [name for name in _KNOWN_COLOURS if name != self._colour and name not in self._colours]
        return COLOURS[colour] if COLOURS[colour] in free else free[-1]

    def _greeting(self) -> list[bytes]:
        greeted, self._greeted = self._greeted, True
        return [] if greeted else [f"YOUR_COLOR({self._colour})".encode()]

    def _show(self, update: Update, view: DenyConquerView, seat: int) -> list[bytes]:
        lines = []
        for event in update.events if self._playing else _board(view):
            match event:
                case Locked():
                    lines.append(f"LOCKED({event.cell})")
                case Wiped():
                    lines.append(f"UNLOCKED({event.cell})")
                case Claimed():
                    lines.append(f"CLAIMED({event.cell}, {self._colours[event.seat]})")
        if update.outcome:
            winners = [self._colours[winner] for winner in update.outcome.winners]
            verdict = f"{winners[0]} wins" if len(winners) == 1 else f"Tie between {', '.join(winners)}"
            lines.append(f"GAME_OVER({verdict})")
            self.awaits_hang_up = True
        frames = [line.encode() for line in lines]
        if self._held is None:
            return self._greeting() + frames
        self._held += frames
        return self._greeting()

    def _leave(self) -> None:
        """Hanging up would lose whatever is still held."""
        self._leaving = True
        self.finished = not self._held


def _board(view: DenyConquerView) -> Iterator[GameEvent]:
    """The events that would take an empty board to this one."""
    yield from (Claimed(owner, cell) for cell, owner in enumerate(view.owners) if owner != FREE)
    yield from (Locked(lock.seat, lock.cell) for lock in view.locks)
