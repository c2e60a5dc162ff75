"""The server's one event at a time: offering the kinds, beginning one, and picking one up after a restart."""

import logging
import secrets
import time
from collections.abc import Callable, Mapping
from hashlib import sha256
from random import Random

from msgspec.structs import replace

from ...archive.open_events import OpenEvent, PickedUp
from ...archive.reading import SavedEvent
from ...archive.writing import Keep, Scribe
from ...engine import phrase_json
from ...engine.library import exact
from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...engine.words import t
from ...events import inputs, orders
from ...events.event import AnyEvent
from ...events.facts import Began
from ...events.kinds import Kinds
from ...lessons.plan import Plan
from ...lessons.wording import describe
from ...protocol import requests
from ...protocol.messages import Catalogue, Lessons, Notice
from ...quiz.packs import built_in
from ..clock import Clock
from ..people.moderation import Moderation
from ..people.people import People, lettered
from ..people.player import Player
from ..people.real_names import RealNames
from ..tables.tables import Tables
from .runner import Runner

log = logging.getLogger(__name__)


class Events:
    def __init__(
        self,
        kinds: Kinds,
        people: People,
        names: RealNames,
        moderation: Moderation,
        tables: Tables,
        clock: Clock,
        keep: Keep,
        open_event: OpenEvent | None,
        changed: Callable[[], object],
    ) -> None:
        """Without an `open_event`, no later server could pick an event up."""
        self.latest: Runner | None = None
        self._kinds, self._people, self._names, self._moderation = kinds, people, names, moderation
        self._tables, self._clock, self._keep, self._changed = tables, clock, keep, changed
        self._open_event = open_event
        self._plans: Mapping[str, Plan] = {}

    @property
    def running(self) -> Runner | None:
        return self.latest if self.latest and not self.latest.event.ledger.over else None

    @property
    def hosts_catalogue(self) -> Catalogue:
        return self._catalogues[True]

    def keeps(self, player: Player) -> bool:
        return self.latest is not None and self.latest.keeps(player)

    def takes_class(self, key: str) -> bool:
        return self.running is None or self.running.event.entrants.takes_class(key)

    def put_away(self) -> None:
        """The latest event is over, and is no longer held here. It is still in the records."""
        if self.latest and not self.running:
            self.latest.bookings.end_practice()
            self.latest.retire()
            self.latest = None
            if self._open_event:
                self._open_event.close(keep=False)

    def restock(self, plans: Mapping[str, Plan] | None = None) -> None:
        """The packs, or the lessons, have changed."""
        self._plans, menu = plans or self._plans, self._tables.menu
        self._stock = inputs.Stock(menu.games, menu.stock.packs, self._plans, menu.wishes, doubts=menu.stock.doubts)
        offers = tuple(kind.machine.offer(self._stock) for kind in self._kinds.values())
        self._catalogues = {host: Catalogue(menu.described(host), offers) for host in (False, True)}
        self._marked: dict[Language, Catalogue] = {}
        packs = sorted(
            ((name, len(exact(pack))) for name, pack in menu.stock.packs.items()), key=lambda one: one[0] in built_in()
        )
        self._lessons = Lessons(tuple(describe(name, plan) for name, plan in self._plans.items()), packs=tuple(packs))
        self._changed()

    def offer(self, player: Player, kept: str = "") -> None:
        """`kept` is the mark of a catalogue that their client has from before."""
        if player.host:
            in_use, classes = self._names.in_use, tuple((key, one.name) for key, one in self._names.classes.items())
            player.update(replace(self._lessons, listed=len(in_use.students), classes=classes, class_key=in_use.key))
        catalogue = self.hosts_catalogue if player.host else self._for_guests(player.language)
        if kept and kept == catalogue.mark:
            player.last_sent[Catalogue] = catalogue
            player.send(Catalogue((), mark=kept))
        player.update(catalogue)

    def _for_guests(self, language: Language) -> Catalogue:
        """With the mark by which a client may keep it. A host's names her private packs, so it has none."""
        if language not in self._marked:
            mark = sha256(language.encode(self._catalogues[False])).hexdigest()[:16]
            self._marked[language] = replace(self._catalogues[False], mark=mark)
        return self._marked[language]

    def begin(self, request: requests.Begin) -> None:
        if self.running:
            raise Refusal("running", t("An event is under way. Finish it first."))
        kind = self._kinds.get(request.kind)
        if kind is None or not isinstance(request, kind.machine.request_type):
            raise Refusal("bad_option", t("This server cannot begin that kind of event with that request."))
        languages = frozenset(one.language.tag for one in self._people if not (one.bot or one.away))
        stock = self._stock._replace(packs=self._tables.menu.stock.in_every_language, languages=languages)
        title, terms, packs = kind.machine.prepare(request, stock, Random())
        loans = self._tables.menu.stock.lend(packs)
        self._begin(Began("", request.kind, title, 0, 0, phrase_json.to_builtins(terms), loans), request.end_matches)

    def ask(self, player: Player | None, request: requests.Request) -> None:
        """With no player, it is a host's command."""
        if self.latest is None:
            raise Refusal("no_event", t("No event is under way."))
        self.latest.hear(inputs.Asked(request, player.id if player else ""), urgent=player is None)

    def pick_up(self, picked: PickedUp) -> list[Player]:
        """Returns those who took part. They are away until they dial in again."""
        event, added = picked.saved.event, []
        if self.running:
            raise Refusal("running", t("An event is under way. Finish it first."))
        if self._open_event and not self._open_event.take(event.id):
            raise Refusal("running", t("Another server on this computer is running that event."))
        if not event.ledger.over:
            if picked.house:
                self._moderation.restore(picked.house)
            if event.ledger.class_key in self._names.classes.keys() - {self._names.in_use.key}:
                self._names.use(event.ledger.class_key)
            log.warning("%s was under way when the server stopped. It is paused for the host.", event.title)
            for who in (entry.who for entry in event.ledger.entrants() if not self._people.get(entry.who.player)):
                added.append(player := self._people.add(who.player, who.name, who.avatar, who.device))
                player.program = who.program
                student = event.ledger.student_of(who.player)
                if student and self._names.students.get(who.player) != student:
                    self._names.assign(who.player, student, student.short_name)
        self._run(event, picked.saved)
        return added

    def note_house(self) -> None:
        if self._open_event and self.latest:
            self._open_event.note(self._moderation.house())

    def _begin(self, began: Began, end_matches: bool) -> None:
        began = replace(began, event=lettered(secrets.token_hex(6)), at=time.time(), seed=secrets.randbits(64))
        event, people = self._kinds[began.kind].machine(began), self._people
        if self.latest:
            self.latest.bookings.end_practice()  # First, so that those pupils count as free.
        wanted = [player for player in people if event.entrants.may_play(player)]
        if not (event.begins_empty or any(not one.away and (end_matches or not one.seat) for one in wanted)):
            raise Refusal("too_few", t("Nobody is free to play. Wait for the matches to end, or for someone to join."))
        for player in [player for player in wanted if player.seat]:
            if not end_matches:
                title = event.title_for(player)
                player.send(
                    Notice(t("{title} has begun. You can join in once you are out of this match.", title=title))
                )
            elif table := self._tables.of(player):
                table.close(t("The host has ended that match to begin an event."))
        for player in people:
            player.misses = 0
        self._names.asking &= event.needs_names
        if self._open_event:
            self._open_event.take(began.event)
        self._run(event)

    def _begin_again(self, order: orders.BeginAgain) -> None:
        """Guests cannot vote themselves more of a private pack."""
        assert self.latest
        began = self.latest.event.began
        self._begin(began if order.by_host else replace(began, loans=frozenset()), end_matches=False)

    def _run(self, event: AnyEvent, earlier: SavedEvent | None = None) -> None:
        if self.latest:
            self.latest.retire()
        screens = self._kinds[event.kind].screens(event)
        scribe = Scribe(event, self._keep, earlier.lines if earlier else ())
        owners = self._people, self._names, self._tables, self._clock
        self.latest = Runner(screens, scribe, *owners, self._changed, self._begin_again)
        self.note_house()
        self.latest.open(earlier)
