"""Those who see a match, and the tape that sees it too. Only its game thread is here, until the match ends."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.game import AnyGame
from ...engine.match_report import MatchReport
from ...engine.model import GameEvent, Tally
from ...engine.verdict import Verdict
from ...engine.wiping import Exhibit
from ...protocol.messages import Notice, Picture, Update
from ...protocol.person import Person
from ...records.tape import Tape, rewritten
from ..config import ROOM_BYTES_A_SECOND
from ..peer import Peer
from .crowd import CROWD, narrowed, places_of

# Minor events go out at once, up to a burst. After that they are merged, and go out only so often.
MINOR_SECONDS, MINOR_BURST = 0.5, 6

PIECE_BYTES = 12_000  # A multiple of three, so that a page can join the pieces' base64.

Events = tuple[GameEvent, ...]


class Viewer(NamedTuple):
    seat: int | None
    board: bool = False
    lean: bool = False
    pictures: bool = False
    host: bool = False


class Viewers:
    def __init__(self, match_id: int, game: AnyGame, report: Callable[[MatchReport], object] | None) -> None:
        self.paused = False
        self.people: tuple[Person, ...] = ()  # By seat. The lobby thread replaces this, in one step.
        # The lobby thread reads these two. A host's press may come just after the match has moved on.
        self.exhibits: tuple[Exhibit, ...] = ()
        self.exhibited: frozenset[str] = frozenset()
        self._report = report
        self._reported = Counter[int]()  # By seat, how many rows the event has been sent.
        self.held: Events = ()  # Minor events that have yet to be shown.
        self._viewers: dict[Peer, Viewer] = {}
        self._seated: dict[int, Peer] = {}
        self.outside: set[int] = set()  # The seats whose players last came by a proxy or a tunnel.
        self._pictured = ""  # The id of the picture that every viewer has been sent.
        self._match_id = match_id
        self._game = game
        self._tape = Tape()
        self._taper = Viewer(None, board=game.about.boards_in_replays or game.board_only)
        self._rested = 0.0  # When minor events will have their whole burst again.
        self._tally: Tally | None = None  # These two are worked out once for each moment, when first needed.
        self._ranking: tuple[list[int], list[int]] | None = None

    @property
    def held_until(self) -> float:
        return self._rested - MINOR_SECONDS * MINOR_BURST

    @property
    def heard(self) -> dict[int, float]:
        """By seat, when each client that pings last spoke."""
        return {seat: peer.heard for seat, peer in self._seated.items() if peer.heard is not None}

    def add(self, peer: Peer, viewer: Viewer) -> None:
        self._viewers[peer] = viewer
        if viewer.seat is not None:
            self._seated[viewer.seat] = peer
            (self.outside.add if peer.caller.outside else self.outside.discard)(viewer.seat)

    def remove(self, peer: Peer) -> None:
        viewer = self._viewers.pop(peer, None)
        if viewer and viewer.seat is not None and self._seated.get(viewer.seat) is peer:
            del self._seated[viewer.seat]

    def clear(self) -> None:
        self._viewers.clear()
        self._seated.clear()

    def admit(self, peer: Peer, viewer: Viewer, now: float) -> None:
        self.add(peer, viewer)
        self.show_whole(peer, now)
        self._send_picture([peer] * viewer.pictures)

    def show_whole(self, peer: Peer, now: float) -> None:
        if viewer := self._viewers.get(peer):
            self._tally = self._ranking = None
            peer.send(self.update((), viewer, self._timer(now), whole=True))

    def tell(self, seat: int, text: str) -> None:
        if peer := self._seated.get(seat):
            peer.send(Notice(text))

    def show(self, events: Events, movers: Collection[int], now: float, always: bool = False) -> None:
        """One update to each viewer. While minor events are being held, only those who made them are sent one."""
        fresh, events, self.held = events, self.held + events, ()
        self._tally = None
        mergeable = events and not always and (events[0].minor or events[0].light)
        if mergeable and all(event.minor for event in events):
            self._show_minor(events, fresh, movers, now)
        elif mergeable and all(event.light for event in events):
            public = Update(self._match_id, events)
            for peer in self._viewers:
                peer.send(public)
            self._tape.add(now, public)
        elif events or always:
            self._ranking, timer = None, self._timer(now)
            self.exhibits = self._game.exhibits()
            self.exhibited |= {exhibit.key for exhibit in self.exhibits}
            major = tuple(event for event in events if not event.minor) if self._is_crowd else events
            for peer, viewer in self._viewers.items():
                peer.send(self.update(major if viewer.lean else events, viewer, timer, whole=always))
            if (picture := self._game.picture) and picture[0] != self._pictured:
                self._send_picture([peer for peer, viewer in self._viewers.items() if viewer.pictures])
            self._pictured = picture[0] if picture else ""
            self._record(events, timer, now)

    def finish(self, events: Events, now: float) -> bytes:
        """Sends nothing, and returns the whole tape."""
        self.paused, self._tally, self._ranking = False, None, None
        self._record(events, None, now)
        tape = self._tape.finish()
        return rewritten(tape, self._without_wiped) if self._game.wiped else tape

    def update(
        self,
        events: Events,
        viewer: Viewer,
        timer: tuple[float, float] | None,
        whole: bool = False,
        verdict: Verdict | None = None,
    ) -> Update:
        game, seat = self._game, viewer.seat
        if viewer.lean and game.outcome and self._is_crowd:
            events = tuple(event for event in events if not event.minor)
        view = game.view(seat)
        prompt = view.prompt(seat) if seat is not None and not game.outcome else None
        board = game.board(seat) if viewer.board else None
        update = Update(self._match_id, events, view, seat, timer, game.outcome, self.paused, prompt, board, verdict)
        if viewer.host and not game.outcome:
            update = replace(update, exhibits=self.exhibits)
        if not viewer.lean:
            return update
        update = replace(update, view=view if whole else view.brief(events), tally=self._counted())
        if not self._is_crowd:
            return update
        if self._ranking is None:
            self._ranking = game.spotlight(), game.outcome.places() if game.outcome else places_of(game.scores)
        return narrowed(update, self._ranking[0], self.people, self._ranking[1])

    @property
    def _is_crowd(self) -> bool:
        return self._game.for_crowds and len(self._game.entrants) > CROWD

    def _send_picture(self, peers: list[Peer]) -> None:
        """After the update that names it, so that the question's words do not wait behind it."""
        name, data = self._game.picture or ("", b"")
        pieces = [Picture(name, data[at : at + PIECE_BYTES], at, len(data)) for at in range(0, len(data), PIECE_BYTES)]
        for peer in peers:
            for piece in pieces:
                peer.send(piece)

    def _show_minor(self, events: Events, fresh: Events, movers: Collection[int], now: float) -> None:
        timer, crowd, due = self._timer(now), self._is_crowd, now >= self.held_until
        for peer in filter(None, map(self._seated.get, movers)):
            if (viewer := self._viewers[peer]).lean and crowd:
                peer.send(self.update(fresh, viewer, timer))
            elif not due:
                peer.send(self.update((), viewer, timer))
        if not due:
            self.held = events
            return
        count = Update(self._match_id, tally=self._counted())
        sent = sum(
            peer.send(count if viewer.lean and crowd else self.update(events, viewer, timer))
            for peer, viewer in self._viewers.items()
        )
        self._record(events, timer, now)
        # A crowd has no burst: it would be spent in the first moment, and on every phone at once.
        start = now + MINOR_SECONDS * MINOR_BURST if crowd else max(self._rested, now)
        self._rested = start + max(MINOR_SECONDS, sent / ROOM_BYTES_A_SECOND)

    def _record(self, events: Events, timer: tuple[float, float] | None, now: float) -> None:
        update = self.update(events, self._taper, timer)
        if self._report and update.view:
            game, rows = self._game, []
            for row in game.played[self._reported.total() :]:
                rows.append((self._reported[row.seat], row))
                self._reported[row.seat] += 1
            picture = game.picture[1] if game.picture else b""
            standing = update.view, game.turns_played, self._counted(), picture, game.suits_programs
            seats = frozenset(game.attendance.movers), game.attendance.missers
            self._report(MatchReport(tuple(rows), *standing, *seats, timer, None if self.paused else time.monotonic()))
        self._tape.add(now, update)

    def _without_wiped(self, update: Update) -> Update:
        clean, view, board = self._game.without_wiped, update.view, update.board
        events = tuple(filter(None, map(clean, update.events)))
        return replace(update, events=events, view=view and clean(view), board=board and clean(board))

    def _counted(self) -> Tally | None:
        self._tally = self._tally or self._game.tally()
        return self._tally

    def _timer(self, now: float) -> tuple[float, float]:
        start, end = self._game.timer
        return round(max(end - now, 0) * 1000) / 1000, round((end - start) * 1000) / 1000
