"""A class builds strategies on their phones, and races them. Only the lobby thread is here, but for `_play`."""

import logging
import secrets
import threading
import time
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ..archive.races import Finisher, SavedRace, race_files, save_race
from ..engine.phrase import Language
from ..engine.refusal import Refusal
from ..engine.words import percent, sentences, t
from ..games.steal_share.strategies import about_of, title_of
from ..lessons.students import Deleted, Student
from ..protocol.messages import Notice, Race, RacePlace, RaceRun
from ..protocol.requests import EnterRace
from ..records.database import RecordsError
from ..tournament import Ranking, Terms
from ..tournament.saved import Card
from ..worker.parent import Fault
from .clock import Clock
from .mailbox import Job
from .people.people import People
from .people.player import Player
from .people.real_names import RealNames

log = logging.getLogger(__name__)

MOST_ENTRANTS = 64
LEADERS = 10  # As many rows as a phone is sent.
TERMS = Terms(rounds=100, repeat=10, noise=0.02)
RULES = (
    t(
        "Both share: {share} coins each. Both steal: {steal} each. A lone thief gets {thief}, and the sharer {victim}.",
        **dict(zip(("share", "steal", "thief", "victim"), TERMS.payoffs, strict=True)),
    ),
    t(
        "A match has {rounds} rounds, and {share} of choices come out the wrong way.",
        rounds=TERMS.rounds,
        share=percent(TERMS.noise),
    ),
)
HOUSE = ("tit-for-tat", "always-steal")  # They always run, as something to measure against.
LAP_SECONDS, LONGEST_SHOW = 0.45, 10  # Phones learn the result as the race on the projector ends.


class _Entry(NamedTuple):
    name: str
    avatar: str
    chances: tuple[int, ...]
    student: Student | None  # Who they were on entering, in case they leave.


class _Result(NamedTuple):
    ranking: list[tuple[str, Finisher]]  # Each with its player, if it has one.
    winner: str  # How the winner plays, in words.


class StrategyRace:
    def __init__(self, people: People, names: RealNames, clock: Clock, changed: Job) -> None:
        self.public = Race()
        self._people, self._names, self._clock, self._changed = people, names, clock, changed
        self._entries: dict[str, _Entry] = {}  # These two are by player, and outlast a locked phone.
        self._places: dict[str, RacePlace] = {}
        # By time, the rankings since it was opened, and any that could not be saved. A row has its player, or none.
        self._rankings: dict[float, list[tuple[str, Finisher]]] = {}

    def held(self) -> list[SavedRace]:
        """The rankings that are in memory, with real names. They are for the host's page alone."""
        return [SavedRace(at, self._named(at)) for at in self._rankings]

    @property
    def ranking(self) -> list[Finisher]:
        """That of the race on show."""
        return self._named([*self._rankings][-1]) if self.public.number and self._rankings else []

    @property
    def has_rankings(self) -> bool:
        return bool(self._rankings or race_files())

    def _named(self, at: float) -> list[Finisher]:
        """A player may have given their name since, or had it corrected."""
        return [replace(one, student=self._names.students.get(key, one.student)) for key, one in self._rankings[at]]

    def forget(self, deleted: Deleted) -> None:
        for player in [player for player, entry in self._entries.items() if deleted.includes(entry.student)]:
            self.remove(player)
        for at, ranking in self._rankings.items():
            named = zip(ranking, self._named(at), strict=True)
            ranking[:] = [row for row, one in named if not deleted.includes(one.student)]
        # A nickname may be a real name.
        self.public = replace(self.public, leaders=tuple(one.result for one in self.ranking[:LEADERS]))

    def steer(self, action: str) -> None:
        if action == "run":
            self._run()
        elif action == "close":
            self.public = replace(self.public, open=False)
            self._put_results_by()
        elif not self.public.open:
            self._open()

    def _put_results_by(self) -> None:
        """From now on they keep the names that they have."""
        unsaved = [race for race in self.held() if not self._save(race)]
        self._rankings = {race.at: [("", one) for one in race.ranking] for race in unsaved}

    def _save(self, race: SavedRace) -> bool:
        try:
            save_race(race)
        except RecordsError as error:
            for player in self._people:
                if player.host:
                    player.send(Notice(error.args[0]))
            return False
        return True

    def _open(self) -> None:
        """Those who are still here keep their entries. The rest may be another class."""
        self._entries = {key: entry for key, entry in self._entries.items() if self._people.get(key)}
        self._places = {}
        self._put_results_by()  # A race that was running as it closed.
        self.public = Race(open=True, entrants=len(self._entries), running=self.public.running, rules=RULES)
        for player in self._people:
            if player.table and not player.program:
                player.send(Notice(t("A strategy race has opened. Leave your table to enter it.")))

    def enter(self, player: Player, request: EnterRace) -> None:
        if not self.public.open:
            raise Refusal("no_event", t("The host has not opened a strategy race."))
        if player.id not in self._entries and len(self._entries) >= MOST_ENTRANTS:
            absent = next((key for key in self._entries if not self._people.get(key)), None)
            if absent is None:
                raise Refusal("table_full", t("The race holds {most}. Build one with a neighbour.", most=MOST_ENTRANTS))
            del self._entries[absent]
        self._entries[player.id] = _Entry(
            player.name, player.avatar, request.chances, self._names.students.get(player.id)
        )
        self.public = replace(self.public, entrants=len(self._entries))
        self.tell(player)

    def remove(self, player_id: str) -> None:
        self._entries.pop(player_id, None)
        self.public = replace(self.public, entrants=len(self._entries))

    def tell(self, player: Player) -> int:
        """Returns the bytes sent."""
        if not (self.public.open or Race in player.last_sent):
            return 0
        entry = self._entries.get(player.id)
        own = replace(self.public, own=self._places.get(player.id), chances=entry.chances if entry else ())
        own = replace(own, entered=tuple(self._entries)) if player.host else own
        return player.update(own if self.public.open else Race())

    def _run(self) -> None:
        if not (self.public.open and self._entries):
            raise Refusal("too_few", t("Nobody has entered a strategy yet."))
        if self.public.running:
            return
        entries: dict[str, _Entry] = {}
        for key, entry in self._entries.items():
            name = player.name if (player := self._people.get(key)) else entry.name
            while name in HOUSE or any(name == other.name for other in entries.values()):
                name += "*"
            entries[key] = entry._replace(name=name, student=self._names.students.get(key, entry.student))
        self.public = replace(self.public, running=True)
        threading.Thread(target=self._play, args=(entries, self._people.language), name="race", daemon=True).start()

    def _play(self, entries: dict[str, _Entry], language: Language) -> None:
        from ..tournament.race import play_race

        runners = [
            (one.name, one.chances, Card(language.say(_in_words(one.chances)), one.avatar)) for one in entries.values()
        ]
        terms = TERMS._replace(seed=secrets.randbits(32))
        try:
            standings, run = play_race([*runners, *((name, (), None) for name in HOUSE)], terms)
        except Fault as fault:
            log.warning("%s", fault)
            self._clock.post(self._fail)
        else:
            self._clock.post(partial(self._show, _result(entries, standings), run))

    def _fail(self) -> None:
        self.public = replace(self.public, running=False)
        for player in self._people:
            player.send(Notice(t("The race could not be played. The server's log says why.")))
        self._changed()

    def _show(self, result: _Result, run: str) -> None:
        for player in self._people:
            if player.host:
                player.send(RaceRun(self.public.number + 1, run))
        self._clock.later(
            min(LAP_SECONDS * len(result.ranking), LONGEST_SHOW) * self._clock.pace, partial(self._reveal, result)
        )

    def _reveal(self, result: _Result) -> None:
        self._places = {player: one.result for player, one in result.ranking if player}
        self._rankings[now := time.time()] = result.ranking
        self._save(SavedRace(now, self._named(now)))
        self.public = replace(
            self.public,
            running=False,
            number=self.public.number + 1,
            runners=len(result.ranking),
            leaders=tuple(one.result for _, one in result.ranking[:LEADERS]),
            winner=result.winner,
        )
        self._changed()


def _result(entries: dict[str, _Entry], standings: list[Ranking]) -> _Result:
    titles = {name: title_of(name) for name in HOUSE}
    places = {
        one.name: RacePlace(
            one.place, titles.get(one.name, one.name), round(one.coins / TERMS.rounds, 2), round(one.shared, 2)
        )
        for one in standings
    }
    winner = next((one for one in entries.values() if one.name == standings[0].name), None)
    way = _in_words(winner.chances) if winner else about_of(standings[0].name)
    entered = {one.name: (key, Finisher(places[one.name], one.student, one.chances)) for key, one in entries.items()}
    return _Result([entered.get(name, ("", Finisher(place))) for name, place in places.items()], way)


def _in_words(chances: tuple[int, ...]) -> str:
    first, both, robbed, robbing, neither = chances
    # Translators: How a strategy for Steal or Share plays. Peace is both sharing, and a clash is both stealing.
    rest = t(
        "Then shares {both}% after peace, {robbed}% if robbed, {robbing}% after robbing, {neither}% after a clash.",
        both=both,
        robbed=robbed,
        robbing=robbing,
        neither=neither,
    )
    return sentences(t("Shares first.") if first >= 50 else t("Steals first."), rest)
