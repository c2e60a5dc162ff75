"""The rules of Turf."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from random import Random

from ...engine.board import Board, BoardRow
from ...engine.game import Entrant, Setup
from ...engine.model import GameEvent, Move
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import sentences, t, units
from ..painting.bombs import Bombs, blast
from ..painting.game import COUNTDOWN_SECONDS, Hold, PaintingGame, about_painting
from ..painting.model import FREE, Claimed, Exploded, HeldCell, Locked
from .bots import KINDS
from .fog import seen_by, veiled
from .ground import WALL, enclosed_by, ink_for, need_for
from .ink import COMEBACK_CELLS, ONE_ROUND_REFILL, REFILL, Ink, handicap
from .maps import MAPS, fog_of, starting_owners, with_walls
from .model import (
    COUNTING_SECONDS,
    DENIAL_INK,
    MOST_SEATS,
    ROUNDS,
    TEAMS,
    Beat,
    BeatBegan,
    Denied,
    Enclosed,
    Splashed,
    Splat,
    Tank,
    TeamsChanged,
    TurfOptions,
    TurfView,
    added,
)
from .party import PLAN
from .teams import Odds, Splashes, deal

HIDDEN_SHARE, MOST_HIDDEN_SECONDS = 1 / 6, 15
SHIELD_SECONDS = 5
SHORTEST_ROUND = 20  # Seconds, unless the rounds are asked for.


@dataclass(slots=True)
class _Painter:
    ink: Ink
    shielded_until: float = 0  # By the match's clock.
    banked: int = 0  # Cells, from earlier rounds.
    moves: int = 0
    denials: int = 0
    enclosed: int = 0


class Turf(PaintingGame[TurfOptions]):
    name = "turf"
    about = about_painting(
        # Translators: A game's title. Two teams paint over each other's ground.
        title=t("Turf"),
        card=(
            t("Press a cell and scribble to take it, even an enemy's. Each costs ink."),
            t("Surround up to four cells and they are yours. Press an enemy at work to splat them."),
            t("Most cells over all the rounds wins. A slower team splashes extra cells, to keep up."),
        ),
        how_to=(
            Step(t("Tap a cell and scribble. It costs ink"), ("paint.scribbled",), ("paint.taken",)),
            Step(t("Paint over the enemy's cells too"), ("turf.enemy",), ("paint.taken",)),
            Step(t("Surround up to 4 cells, and get them free"), ("turf.pocket",), ("turf.walled",)),
            Step(t("Tap an enemy who is painting: SPLAT!"), ("turf.busy",), ("turf.splatted",)),
        ),
        team_names=TEAMS,
        order=4,
        cabinet="deny-conquer",
        practice_bots=("normal", "normal", "easy"),
    )
    seating = SeatingPlan(most=MOST_SEATS, option="seats", late_at_tables=True, late_in_events=True)
    party = PLAN
    options_type = TurfOptions
    bots = KINDS
    moves = (*PaintingGame.moves, Splat)

    def __init__(self, options: TurfOptions, setup: Setup, now: float) -> None:
        self._size = options.size or (10 if len(setup.entrants) > 8 else 8)
        super().__init__(options, setup, now, self._size, "normal")
        self.teams = deal([entrant.points for entrant in self.entrants])
        # An event says how many rounds it wants. One that says nothing was begun when there was only ever one.
        brief = setup.in_event or options.seconds < ROUNDS * SHORTEST_ROUND
        self._rounds = options.rounds or (1 if brief else ROUNDS)
        self._refill = options.refill or (ONE_ROUND_REFILL if self._rounds == 1 else REFILL)
        self._rng = Random(setup.seed)
        self._painters = [_Painter(Ink(self._refill)) for _ in self.entrants]
        self._splashes = Splashes()
        self._splashing: int | None = None
        self._fog: tuple[int, ...] = ()
        self._earlier: tuple[tuple[int, int], ...] = ()
        self._beat: Beat = "countdown"
        self._totals = (0, 0)
        self._changed_at = now
        self._lay_out()

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Splat):
            super().play(seat, move, now)
            return
        self._check(seat, move.cell)
        # A splat that misses costs nothing, so it must not find out who is painting under the fog.
        in_sight = self._holder_of(move.cell) not in (None, seat) and move.cell not in self._fog
        if not in_sight and self._owners[move.cell] != self.teams[seat]:
            raise Refusal("missed", t("Too slow! Nobody is painting there now."))
        self._lock(seat, move.cell, now)

    @property
    def deadline(self) -> float:
        return min(super().deadline, self._hides_at) if self._beat == "painting" else super().deadline

    def expire(self, now: float) -> None:
        if self._beat == "countdown":
            self._open_board(self.options.seconds / self._rounds, now)
            self._begin("painting", now)
        elif self._beat == "counting" and len(self._earlier) + 1 < self._rounds:
            self._next_round(now)
        elif self._beat == "counting":
            self._finish()
        elif now >= self.timer.end:
            self._open, self._fog = False, ()
            self._holds.clear()
            self._wait(max(COUNTING_SECONDS * self.pace, 0.001), now)
            self._begin("counting", now)
        elif self._beat == "painting" and now >= self._hides_at:
            self._begin("hidden", now)
        else:
            self._wipe_lapsed(now)

    def join(self, entrant: Entrant, now: float) -> None:
        sizes = self._sizes()
        self.teams += (int(sizes[1] < sizes[0]),)
        self._painters.append(_Painter(Ink(self._refill)))
        super().join(entrant, now)
        self._teams_changed(now)

    def rejoin(self, seat: int, now: float) -> None:
        super().rejoin(seat, now)
        self._teams_changed(now)

    def drop(self, seat: int, now: float) -> None:
        super().drop(seat, now)
        self._teams_changed(now)

    def back(self, seat: int, now: float) -> None:
        super().back(seat, now)
        self._teams_changed(now)

    def view(self, viewer: int | None) -> TurfView:
        end, own = self.timer.end, None if viewer is None else self._painters[viewer].ink
        team = None if viewer is None else self.teams[viewer]
        return TurfView(
            tuple(self.scores),
            self.gone,
            self._size,
            self._brush,
            self._open,
            seen_by(team, self._owners, self._fog),
            tuple(
                HeldCell(seat, hold.cell, "0" if hold.cell in self._fog else f"{hold.paint:x}", hold.need)
                for seat, hold in self._holds.items()
                if hold.cell not in self._fog or self.teams[seat] == team
            ),
            self._beat,
            self.teams,
            self._totals,
            self._boosted,
            round(end - self._changed_at, 3),
            tuple(
                round(end - one.shielded_until, 1) if one.shielded_until > self._changed_at else 999
                for one in self._painters
            ),
            tuple(one.denials for one in self._painters),
            tuple(one.enclosed for one in self._painters),
            Tank(round(end - own.full_at, 3), round(own.refill, 3)) if own else None,
            self._rounds,
            self._earlier,
            MAPS[len(self._earlier)].title,
            self._splashing,
            self._bombs.cells,
            self._fog,
        )

    def board(self, viewer: int | None) -> Board:
        line = t("Orange {orange}, Blue {blue}.", orange=self._overall[0], blue=self._overall[1])
        seats = sorted(range(len(self.scores)), key=lambda seat: (self.teams[seat], -self.scores[seat]))
        rows = tuple(BoardRow(seat, (TEAMS[self.teams[seat]], str(self.scores[seat]))) for seat in seats)
        lines = (t("The score is hidden until the end.") if self._beat == "hidden" else line,)
        title = t("Round {round} of {rounds}", round=len(self._earlier) + 1, rounds=self._rounds)
        title = title if self._rounds > 1 else self.about.title
        return Board(title, lines, (t("Team"), units(self.about.unit)), rows).shortened(viewer)

    @property
    def _hides_at(self) -> float:
        return self.timer.end - min(self.options.seconds / self._rounds * HIDDEN_SHARE, MOST_HIDDEN_SECONDS)

    @property
    def _overall(self) -> tuple[int, int]:
        return added(*self._earlier, self._totals)

    @property
    def _boosted(self) -> int | None:
        lead = self._totals[0] - self._totals[1]
        return int(lead > 0) if abs(lead) >= COMEBACK_CELLS else None

    def _emit(self, event: GameEvent) -> None:
        if public := veiled(event, self._fog) if self._fog else event:
            super()._emit(public)

    def _lay_out(self) -> None:
        """A new board. The cells that a team starts with are shared among its painters."""
        number, size, twist = len(self._earlier), self._size, self.options.twist
        self._owners = starting_owners(MAPS[number], size)
        if twist == "walls":
            self._owners = with_walls(self._owners, size, number)
        self._fog = fog_of(MAPS[number], size) if twist == "fog" else ()
        self._bombs = Bombs(self._rng, size, (4 + 2 * len(self.present)) * (twist == "bombs"))
        mates = [cycle([seat for seat in self.present if self.teams[seat] == team] or [0]) for team in (0, 1)]
        # By cell, the seat whose score it counts in.
        self._credit = {cell: next(mates[owner]) for cell, owner in enumerate(self._owners) if owner >= 0}

    def _next_round(self, now: float) -> None:
        self._earlier += (self._totals,)
        for painter, score in zip(self._painters, self.scores, strict=True):
            painter.banked, painter.ink.full_at = score, now
        self._fill_an_empty_team()
        self._lay_out()
        self._wait(max(COUNTDOWN_SECONDS * self.pace, 0.001), now)
        self._begin("countdown", now)

    def _check(self, seat: int, cell: int) -> None:
        if self._beat == "counting":
            raise Refusal("stale", t("Time is up."))
        super()._check(seat, cell)
        if self._owners[cell] == WALL:
            raise Refusal("wall", t("Bricks cannot be painted."))
        holder = self._holder_of(cell)
        if holder is not None and holder != seat and self.teams[holder] == self.teams[seat]:
            raise Refusal("team_mate", t("A team-mate is painting that cell."))

    def _lock(self, seat: int, cell: int, now: float) -> None:
        victim = self._holder_of(cell)
        if victim is not None:
            self._deny(seat, victim, cell, now)
        elif self._owners[cell] == self.teams[seat]:
            raise Refusal("yours", t("That cell is already your team's."))
        else:
            need = need_for(seen_by(None, self._owners, self._fog), self._size, cell)
            self._require_ink(seat, ink_for(need), now, t("You need more ink to take that cell."))
            self._take_hold(seat, cell, now, need)
            self._emit(Locked(seat, cell))
        self._changed_at = now

    def _deny(self, seat: int, victim: int, cell: int, now: float) -> None:
        if now < self._painters[victim].shielded_until:
            raise Refusal("shielded", t("They have just been denied, so they are safe for a moment."))
        self._require_ink(seat, DENIAL_INK, now, t("You need more ink to deny them."))
        self._painters[seat].ink.spend(DENIAL_INK, now)
        self._splashes.count(self.teams[seat], 1, self._odds(self.teams[seat]))
        self._foresee_splash()
        self._wipe(seat)
        self._wipe(victim)
        self._painters[victim].shielded_until = now + SHIELD_SECONDS
        self._painters[seat].denials += 1
        self._note(seat, "deny", cell, opponent=victim)
        self._emit(Denied(seat, victim, cell))

    def _claim(self, seat: int, hold: Hold, now: float) -> None:
        del self._holds[seat]
        self._painters[seat].ink.spend(ink_for(hold.need), now)
        self._emit(Claimed(seat, hold.cell))
        pocket = self._take_cell(seat, hold.cell)
        if blasted := self._bombs.set_off(hold.cell):
            self._emit(Exploded(seat, hold.cell))
        splashed = []
        for cell in blasted or self._splash(seat, hold.cell):
            if self._owners[cell] not in (self.teams[seat], WALL):
                splashed.append(cell)
                pocket += self._take_cell(seat, cell)
        self._note(seat, "claim", hold.cell, 1 + len(splashed) + len(pocket))
        if splashed:
            self._emit(Splashed(seat, tuple(splashed)))
        if pocket:
            self._painters[seat].enclosed += sum(cell not in self._fog for cell in pocket)
            self._emit(Enclosed(seat, tuple(pocket)))
        for mate in [one for one, held in self._holds.items() if self._owners[held.cell] == self.teams[one]]:
            self._wipe(mate)
        self._bombs.count_claim(lambda cell: self._holder_of(cell) is None)
        self._take_stock(now)

    def _take_cell(self, seat: int, cell: int) -> list[int]:
        """Returns the cells that it encloses, which are taken too."""
        pocket = enclosed_by(self._owners, self._size, cell, self.teams[seat])
        for one in (cell, *pocket):
            self._owners[one], self._credit[one] = self.teams[seat], seat
        self._bombs.cells = tuple(one for one in self._bombs.cells if one not in pocket)
        return pocket

    def _odds(self, team: int) -> Odds:
        sizes = self._sizes()
        behind = max(cells[1 - team] - cells[team] for cells in (self._totals, self._overall))
        return Odds(sizes[team], sizes[1 - team], behind / self._size**2)

    def _foresee_splash(self) -> None:
        due = (team for team in (0, 1) if self._rounds > 1 and self._splashes.due(team, self._odds(team)))
        self._splashing = next(due, None)

    def _splash(self, seat: int, cell: int) -> list[int]:
        """The cells beside a claim that it takes too, the enemy's first."""
        team, beside = self.teams[seat], []
        if team == self._splashing:
            beside = [one for one in blast(self._size, cell) if self._owners[one] not in (team, WALL)]
            beside = [one for one in beside if self._holder_of(one) is None and one not in self._bombs.cells]
            beside.sort(key=lambda one: (self._owners[one] == FREE, self._rng.random()))
        return beside[: self._splashes.claim(team, self._odds(team), len(beside))]

    def _require_ink(self, seat: int, ink: float, now: float, lack: str) -> None:
        if not self._painters[seat].ink.has(ink, now):
            raise Refusal("no_ink", sentences(lack, t("Your tank refills by itself.")))

    def _note(self, seat: int, move: str, cell: int, earned: int = 0, opponent: int | None = None) -> None:
        self._painters[seat].moves += 1
        self.played.append(Played(seat, self._painters[seat].moves, move, earned, opponent, cell=cell))

    def _begin(self, beat: Beat, now: float) -> None:
        self._beat = beat
        self._take_stock(now)
        self._emit(BeatBegan(beat))

    def _sizes(self) -> Counter[int]:
        return Counter(self.teams[seat] for seat in self.present if seat not in self.attendance.away)

    def _count(self) -> None:
        cells = Counter(seat for cell, seat in self._credit.items() if cell not in self._fog)
        self.scores = [painter.banked + cells[seat] for seat, painter in enumerate(self._painters)]
        owners = seen_by(None, self._owners, self._fog)
        self._totals = (owners.count(0), owners.count(1))

    def _take_stock(self, now: float) -> None:
        """Sets each tank's rate, and who splashes. A hidden score changes no rate, or a tank would tell it."""
        if self._beat != "hidden":
            self._count()
        sizes, self._changed_at = self._sizes(), now
        for team, painter in zip(self.teams, self._painters, strict=True):
            share = max(sizes[team], 1) / max(sizes[0], sizes[1], 1)
            lead = self._totals[team] - self._totals[1 - team]
            painter.ink.set_refill(self._refill * share * handicap(lead), now)
        self._foresee_splash()

    def _teams_changed(self, now: float) -> None:
        self._take_stock(now)
        self._emit(TeamsChanged())

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._wipe(seat)
        if len(self.present) < 2:
            self._finish()
            return
        if self._beat != "counting":
            self._fill_an_empty_team()
        self._teams_changed(now)

    def _fill_an_empty_team(self) -> None:
        """It gets half of the other. Their cells stay behind."""
        present = self.present
        if len({self.teams[one] for one in present}) > 1:
            return
        movers = present[1::2]
        self.teams = tuple(1 - team if one in movers else team for one, team in enumerate(self.teams))
        self._credit = {cell: present[0] if one in movers else one for cell, one in self._credit.items()}
        for mover in movers:
            self._painters[present[0]].banked += self._painters[mover].banked
            self._painters[mover].banked = 0
            self._wipe(mover)
            news = t("The other team has left, so you now play for {team}.", team=TEAMS[self.teams[mover]])
            self.notices.append((mover, news))

    def _finish(self) -> None:
        self._open, self._beat, self._fog = False, "counting", ()
        self._count()
        super()._finish()

    def _winners(self) -> list[int]:
        standing = {self.teams[seat] for seat in self.present}
        best = max((self._overall[team] for team in standing), default=0)
        return [seat for seat in self.present if self._overall[self.teams[seat]] == best]
