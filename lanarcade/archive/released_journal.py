"""Journals of format 1, each of which held one running event apart from the records. This moves them in."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.game import AnyGame
from ..engine.inputs import Input, replayed
from ..engine.outcome import Outcome
from ..engine.registry import Games
from ..engine.rows import Played
from ..engine.words import t
from ..events import facts
from ..events.event import AnyEvent
from ..events.facts import Fact, Reached, Seating
from ..events.inputs import Room
from ..events.kinds import KINDS
from ..events.ledger import Fixture
from ..events.lesson.class_event import ClassEvent
from ..events.lesson.event import Lesson
from ..events.lesson.pairings import Sided
from ..events.quiz.rulings import Judged
from ..lessons.students import Student
from ..protocol.messages import AnyView, Update
from ..protocol.person import Person
from ..records.database import RecordsError, read_matches, read_whole, records_file
from ..records.record import Kept, Record
from ..records.recorder import Recorder
from ..records.spool import journal_folder, lock_on, unlock
from ..records.tape import Tape
from . import released_records
from .open_events import House, house_file
from .released_draws import Draws
from .writing import MatchBegan, Scribe, head_of

log = logging.getLogger(__name__)
_Lines = Sequence[dict[str, Any] | None]  # With None for each that is damaged.


def take_in_journals(recorder: Recorder, games: Games) -> None:
    """A journal is deleted only once all of it has been saved. Otherwise it is kept, under a name that is not read."""
    for path in sorted(journal_folder().glob("[0-9]*.jsonl")):
        with suppress(OSError):
            lock = lock_on(path)
            try:
                _take_in(path, recorder, games)
            finally:
                unlock(lock)


def _take_in(path: Path, recorder: Recorder, games: Games) -> None:
    lines, when = [_decoded(text) for text in path.read_bytes().split(b"\n")[:-1]], path.stat().st_mtime
    aside = path.with_suffix(f".unread-{path.stat().st_mtime_ns}")
    if not lines:
        path.unlink()
        return
    try:
        moved = _Migration(lines, games, when, guesses=True)
        moved = moved if moved.adds_up else _Migration(lines, games, when, guesses=False)
    except Exception:
        log.debug("%s cannot be read", path, exc_info=True)
        recorder.warn(
            t("An unfinished event could not be read. Its journal is kept as {path}.", path=str(path.rename(aside)))
        )
        return
    recorder.keep(*moved.kept, head_of(moved.event))
    if recorder.flush():
        return
    house_file(moved.event.id).save(moved.house)
    if moved.damaged:
        recorder.warn(
            t(
                "The journal of {title} was damaged, so check its results. It is now {path}.",
                title=moved.event.title,
                path=str(path.rename(aside)),
            )
        )
    else:
        path.unlink()


def _decoded(text: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _began(first: dict[str, Any], when: float) -> facts.Began:
    if first["version"] != 1:
        raise ValueError("it is from a newer release")
    request = first["request"]
    kind, options = request["type"].removeprefix("begin_"), request.get("options", {})
    terms = {
        "party": {"playlist": request.get("playlist"), "options": options},
        "class": options,
        "lesson": first.get("plan"),
        "quiz": {"questions": first.get("questions"), "options": options | {"answers": "each"}},
    }
    return facts.Began(first["event"], kind, first["title"], when, first["seed"], terms[kind])


class _Migration:
    def __init__(self, lines: _Lines, games: Games, when: float, guesses: bool) -> None:
        """With `guesses`, a lost list of those who began a stage is taken to be everyone, in order of arrival."""
        assert lines[0]
        began = _began(lines[0], when)
        self.event: AnyEvent = KINDS[began.kind].machine(began)
        self.event.room, self.house = Room(games=games), House(lines[0]["host_secret"])
        self.kept: list[Kept] = []
        self.damaged = self._guessed = False
        self._ledger, self._draws, self._guesses = self.event.ledger, Draws(self.event), guesses
        self._scribe = Scribe(self.event, lambda *kept: self.kept.extend(kept), writer="journal")
        self._matches: dict[int, MatchBegan] = {}
        self._inputs: defaultdict[int, list[Input | None]] = defaultdict(list)
        self._totals: dict[str, int] = {}
        self._sided: set[str] = set()
        self._recorded: released_records.Matches = {}
        self._note(began)
        about = released_records.About()
        with suppress(RecordsError):
            self._recorded = released_records.by_table(read_matches(records_file(), began.event))
            about = released_records.about(records_file(), began.event)
        self._note(facts.Listed(about.listed), *map(facts.Identified, about.students, about.students.values()))
        for line in lines[1:]:
            try:
                self._read(line or {})
            except (LookupError, TypeError, ValueError, msgspec.ValidationError):
                self.damaged = True
                for table in self._ledger.uncleared:
                    self._inputs[table].append(None)
        for fixture in self._ledger.running:
            self._carry_over(fixture)

    @property
    def adds_up(self) -> bool:
        """Whether any guess agrees with the running totals, which the journal kept by player."""
        paid = Counter[str]()
        for fixture in self._ledger.fixtures.values():
            rows = ((row.seat, row.earned) for row in fixture.played if fixture.seating.by_move)
            for seat, points in enumerate(fixture.end.points) if fixture.end else rows:
                paid[fixture.players[seat]] += points
        return not self._guessed or all(paid[player] == points for player, points in self._totals.items())

    def _note(self, *new: Fact, record: Record | None = None) -> None:
        for fact in new:
            self.event.apply(fact)
        self._scribe.write_facts(new, record)

    def _read(self, line: dict[str, Any]) -> None:
        ledger, event = self._ledger, self.event
        match line["type"]:
            case "enrolled":
                self._enrol(line)
            case "withdrawn":
                self._note(facts.Withdrawn(line["player"]))
            case "latecomers_set":
                self._note(facts.LatecomersSet(line["admitted"]))
            case "countdown_began" | "advanced":
                briefing = isinstance(event, Lesson) and ledger.waiting != "instructions"
                self._note(Reached("countdown", ledger.stage, "instructions" if briefing else ""))
            case "stage_began":
                self._begin_stage(tuple(line["players"]))
            case "seated_late" if line["table"] is None:
                self._book(self._draws.tables(line["players"], line["turns_played"]))
            case "seated_late":
                self._note(facts.SeatedLate(line["table"], tuple(line["players"])))
            case "match_began":
                self._begin_match(line["table"], msgspec.convert(line, MatchBegan))
            case "match_input":
                self._inputs[line["table"]].append(msgspec.convert(line["given"], Input))
            case "table_ended":
                self._end_match(ledger.fixtures[line["table"]], line)
            case "table_cleared":
                self._clear(ledger.fixtures[line["table"]], line["again"])
            case "answer_judged":
                self._note(Judged(line["question"], line["text"], line["accepted"]))
            case "finished":
                self._note(facts.Finishing())
                self._move_on()
            case "totals":
                self._totals |= line["points"]
            case "rulings":
                self.house = replace(msgspec.convert(line, House), host_secret=self.house.host_secret)
            case kind if kind != "paused":  # It is paused anyway as it is picked up.
                raise ValueError(kind)

    def _enrol(self, line: dict[str, Any]) -> None:
        player, student = line["player"], msgspec.convert(line["student"], Student | None)
        entry, named = self._ledger.entry(player), not line["unnamed"]
        colour = entry.who.colour if entry else len(self._ledger.entries)
        self._note(facts.Entered(player, line["name"], line["avatar"], colour, line["program"], named and not student))
        self._note(facts.Identified(player, student))
        if named and isinstance(self.event, Lesson) and player not in self._sided:
            self._sided.add(player)
            self._note(Sided(player, self._draws.sides(self.event)))

    def _begin_stage(self, players: tuple[str, ...]) -> None:
        stage = self._ledger.stage + (self._ledger.phase == "playing")  # The last stage's end may have been lost.
        self._note(Reached("playing", stage, players=players))
        self._book(self._draws.tables(players, None))

    def _book(self, seatings: list[Seating]) -> None:
        for seating in seatings:
            table = len(self._ledger.fixtures)
            self._note(facts.Booked(table, self._ledger.stage, seating, self._draws.rng.getrandbits(64)))

    def _begin_match(self, table: int, began: MatchBegan) -> None:
        """Its seed shows whether the draws have gone as they did. If not, no move is put down to the wrong player."""
        ledger, guessing = self._ledger, table not in self._ledger.fixtures
        if guessing:
            named = tuple(
                one.who.player for one in ledger.entrants() if not self.event.entrants.is_unnamed(one.who.player)
            )
            self._begin_stage(named) if ledger.phase != "playing" else self._book(self._draws.tables(named[-1:], 0))
            self._guessed = self.damaged = True
        self._matches[table], fixture = began, ledger.fixtures[table]
        if fixture.seed != began.setup.seed or (self._guessed and not self._guesses):
            known = {entry.who.name: entry.who.player for entry in ledger.entrants()}
            players = [known.get(one.name, f"unknown-{table}-{seat}") for seat, one in enumerate(began.setup.entrants)]
            if table in self._recorded:
                players = [
                    "" if one.player.startswith("bot-") else one.player for one in self._recorded[table][1].roster
                ]
            self._note(
                facts.Booked(table, ledger.stage, replace(fixture.seating, players=tuple(players)), began.setup.seed)
            )
            self.damaged = True

    def _end_match(self, fixture: Fixture, line: dict[str, Any]) -> None:
        outcome, view = msgspec.convert((line["outcome"], line["view"]), tuple[Outcome | None, AnyView | None])
        if not (outcome and view):
            self._note(facts.Ended(fixture.table))
            return
        rows, record = msgspec.convert(line["played"], list[Played]), None
        if fixture.table in self._recorded:
            rows = rows or list(read_whole(records_file(), *self._recorded[fixture.table]).played)
        else:
            game, tape = self._played_again(fixture)
            rows, record = rows or (game.played if game else []), self._record(fixture, outcome, tape)
        self._add_rows(fixture, rows)
        paid = zip(fixture.players, self.event.points(fixture, outcome), strict=False)
        points = tuple(points if self._ledger.entry(player) else 0 for player, points in paid)
        feats = tuple((award, tuple(counts)) for award, counts in view.feats().items())
        self._note(facts.Ended(fixture.table, outcome, points, feats), record=record)

    def _clear(self, fixture: Fixture, again: bool) -> None:
        if fixture.end is None:
            game, _ = self._played_again(fixture)
            self._add_rows(fixture, game.played if game else [])
            self._note(facts.Ended(fixture.table))
        self._note(facts.Cleared(fixture.table))
        if again and isinstance(self.event, ClassEvent) and fixture.end and fixture.end.outcome:
            stayed = [
                one for seat, one in enumerate(fixture.players) if one and seat not in fixture.end.outcome.forfeits
            ]
            self._book([self._draws.table_for(self.event, stayed, 0, fixture.rounds_played)])
        self._move_on()

    def _move_on(self) -> None:
        ledger, event = self._ledger, self.event
        if ledger.uncleared or ledger.over:
            return
        if ledger.finishing or ledger.stage + 1 == len(event.games()):
            self._note(Reached("over", ledger.stage))
        else:
            new_part = isinstance(event, Lesson) and not event.places()[ledger.stage + 1].pairing
            self._note(Reached("countdown", ledger.stage + 1, "results" if new_part else ""))

    def _carry_over(self, fixture: Fixture) -> None:
        if fixture.table in self._matches:
            game, _ = self._played_again(fixture)
            self._add_rows(fixture, game.played if game else [])
            for value in (self._matches[fixture.table], *self._inputs[fixture.table]):
                self._scribe.write_input(fixture.table, value)

    def _add_rows(self, fixture: Fixture, rows: Sequence[Played]) -> None:
        places, numbered = Counter[int](), []
        for row in rows:
            numbered.append((fixture.players[row.seat], places[row.seat], row))
            places[row.seat] += 1
        self._note(facts.Moved(fixture.table, tuple(numbered)))

    def _played_again(self, fixture: Fixture) -> tuple[AnyGame | None, bytes]:
        """With its tape."""
        kind, began, tape = self.event.room.games.get(fixture.seating.game), self._matches.get(fixture.table), Tape()
        if not (kind and began):
            return None, b""
        setup = replace(began.setup, library=self.event.library or began.setup.library)
        game = kind(msgspec.convert(began.options, kind.options_type), setup, 0)
        for given in replayed(game, self._inputs[fixture.table]):
            events = tuple(game.take_events())
            tape.add(given.at, Update(0, events, game.view(None), outcome=game.outcome, board=game.board(None)))
        return game, tape.finish()

    def _record(self, fixture: Fixture, outcome: Outcome, tape: bytes) -> Record:
        entries, seating, began = self._ledger.entries, fixture.seating, self._matches.get(fixture.table)
        roster = tuple(
            Person(player, (who := entries[player].who).name, who.avatar, who.colour, bot=who.program)
            if player
            else Person("bot-default", "Bot", "ghost", seat, bot=True)
            for seat, player in enumerate(fixture.players[: len(outcome.scores)])
        )
        seconds = max((given.at for given in self._inputs[fixture.table] if given), default=0)
        options = began.options if began else seating.options
        return Record(seating.game, options, self.event.began.at, seconds, roster, outcome, False, tape)
