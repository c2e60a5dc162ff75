"""What the server remembers of earlier nights, and the picture of the one that has just ended.

A child process reads the records and draws. A thread waits for it, and hands what it says to the lobby thread.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from ...archive.nights import is_night
from ...archive.writing import Keep
from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol.messages import NightPicture, Notice
from ...protocol.requests import FetchPicture, WipeFromNight
from ...records.database import RecordsError, may_have_nights, records_file
from ...records.record import Kept, Wiped
from ...records.season import same_person
from ...reports.night_jobs import Memory, Remember
from ...worker.child_jobs import run_or_refuse
from ..clock import Clock
from ..people.people import People
from ..people.player import Player
from ..people.real_names import RealNames
from .events import Events
from .runner import Runner

log = logging.getLogger(__name__)

Flush = Callable[[], Sequence[Kept]]  # Waits for the records, and returns what they could not take.


class Nights:
    def __init__(
        self,
        people: People,
        names: RealNames,
        events: Events,
        clock: Clock,
        keep: Keep,
        flush: Flush | None,
        changed: Callable[[], object],
    ) -> None:
        """With no `flush`, the server keeps no nights."""
        self.memory = Memory()
        self._people, self._names, self._events, self._clock = people, names, events, clock
        self._keep, self._flush, self._changed = keep, flush, changed
        self._reader = ThreadPoolExecutor(1, "nights")
        self._watched: Runner | None = None
        self._ended = ""
        self._held: Memory | None = None
        self.read_again()

    @property
    def picture(self) -> str:
        """The latest event's id, if its picture is to be had."""
        picture, latest = self.memory.picture, self._events.latest
        return picture.event if picture and latest and latest.event.id == picture.event else ""

    def read_again(self, ended: str = "", wiped: str = "") -> None:
        if self._flush:
            self._reader.submit(self._read, self._flush, ended, wiped, self._people.language.tag)

    def wipe(self, request: WipeFromNight) -> None:
        self._keep(Wiped(request.key, request.event))
        self.read_again(self._ended, request.event)

    def forget(self) -> None:
        """Someone has been deleted for good. Reading again must wait until their traces are wiped."""
        self.memory, self._held = Memory(), None

    def follow(self) -> None:
        """Keeps up with the latest event. Nobody is crowned before the podium has shown who won."""
        latest = self._events.latest
        for runner in filter(None, (self._watched, latest)):
            if runner.event.id != self._ended and is_night(runner.event):
                self._ended = runner.event.id
                self.read_again(self._ended)
        self._watched = latest
        if self._held and not (latest and latest.event.unrevealed):
            self.memory, self._held = self._held, None
            for player in self._people:
                if self.memory.saved and player.host:
                    player.send(Notice(self.memory.saved))
                if self.memory.picture and NightPicture in player.last_sent:
                    player.update(self.memory.picture)
        in_class = latest and not (latest.event.for_regulars or latest.event.ledger.over)
        self._people.crown(() if in_class else (same_person(one, self._names.moved) for one in self.memory.champions))

    def send_picture(self, player: Player, _: FetchPicture) -> None:
        """It is sent only to those who ask, and once on each connection."""
        if not (self.picture and self.memory.picture):
            raise Refusal("no_picture", t("There is no picture of tonight. The host's Records has the earlier ones."))
        player.update(self.memory.picture)

    def close(self) -> None:
        """From another thread, once the lobby's has ended. It waits until the last picture is saved."""
        self._reader.shutdown()

    def _read(self, flush: Flush, ended: str, wiped: str, language: str) -> None:
        with suppress(RecordsError):  # The recorder tells the host of that.
            if ended or may_have_nights(records_file()):
                try:
                    memory = run_or_refuse(Remember(ended, wiped, language, unsaved=tuple(flush())))
                except Refusal as refusal:
                    log.warning("The earlier nights cannot be read. %s", refusal.reason)
                    return
                if memory.saved:
                    log.warning("%s", memory.saved)
                self._clock.post(partial(self._hold, memory))

    def _hold(self, memory: Memory) -> None:
        self._held = memory
        self._changed()
