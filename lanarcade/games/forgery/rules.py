"""The rules of Forgery.

The word and the Forger stay out of every event, and out of every view but for a seat's own card, until their beats.
Up to the unmasking the Forger is asked just what the others are, and for as long, so nothing tells them apart.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from ...engine.about import About
from ...engine.board import Board, score_board
from ...engine.drawing import PATTERNED_INKS, Drawing
from ...engine.game import Game, Setup, ShownT
from ...engine.model import Move, Reply, Sketch, Tally
from ...engine.party_plan import PartyPlan
from ...engine.phrase import ENGLISH
from ...engine.prompt import Prompt
from ...engine.rows import Played
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.tv_turns import MOST_WAIT, TvTurns
from ...engine.wiping import Exhibit
from ...engine.words import t
from . import wording
from .model import (
    LAPS,
    MOST_SEATS,
    Answered,
    Beat,
    BeatBegan,
    ForgeryOptions,
    ForgeryView,
    Record,
    Sketched,
    without_sheets,
)
from .sheet import Sheet, new_sheet

STROKE_POINTS = 400
SHOW_SECONDS: dict[Beat, float] = {"votes": 4, "unmasked": 4.5, "sold": 6, "wiped": 3}
LARGE_TABLE = 7  # From this many, a turn has two thirds of the time to move.
ABSENT_SECONDS = 5  # Time to reload a page, or for an idle player to show that they are back.
SPARE_CARDS = 1  # So many wiped pictures are made up for.
_REVEAL: tuple[Beat, ...] = ("votes", "unmasked", "naming", "sold")
_SHORTEST = 0.001  # Even with no pace, each beat gets an update of its own.


def _replay_seconds(strokes: int) -> float:
    return min(0.8 * strokes, 10) + 1


def _reveal_seconds(options: ForgeryOptions, players: int) -> float:
    """Half of the Forgers are caught, and take 8 s to name the word."""
    return options.rounds * (_replay_seconds(LAPS * players) + sum(SHOW_SECONDS.get(beat, 4) for beat in _REVEAL))


def _usual_seconds(options: ForgeryOptions, players: int) -> float:
    """People take 7 s over their cards, 6 s over a stroke and 25 s to vote."""
    return options.rounds * (7 + 6 * LAPS * players + 25) + _reveal_seconds(options, players)


class Forgery(Game[ForgeryOptions]):
    name = "forgery"
    about = About(
        # Translators: A game's title. All draw one picture, and one of them only pretends to know what it is.
        title=t("Forgery"),
        card=(
            t("Everyone knows the secret word but the Forger. Take turns to add one stroke to a picture, twice round."),
            t("Then vote for the Forger. A right vote earns 2, and a tie lets the Forger escape."),
            t("A Forger who escapes earns 5. One who is caught earns 3 by naming the word."),
        ),
        how_to=(
            Step(
                t("All know the word, but one"), ("forgery.card",) * 3, ("forgery.word", "forgery.mask", "forgery.word")
            ),
            Step(t("Add ONE stroke. Don't be obvious"), ("forgery.blank",), ("game.forgery",)),
            Step(t("Vote for the Forger to earn 2"), ("forgery.lens",), ("forgery.mask",)),
            Step(t("Forger: escape for 5, or name it for 3"), ("forgery.mask",), ("coin-pile",)),
        ),
        turn_name="turn",
        closing=t("A stroke is handed in as it is, and no more votes are taken."),
        order=5,
        rated=False,
        boards_in_replays=False,
    )
    seating = SeatingPlan(least=3, most=MOST_SEATS, option="seats", waits_to_fill=True)
    party = PartyPlan(
        options=lambda players: {"rounds": 2},
        keys=("rounds",),
        length="rounds",
        lengths=lambda players: (1, 2, 3, 4) if players >= 6 else (2, 3, 4, 5),
        seconds=_usual_seconds,
        on_tv=_reveal_seconds,
    )
    options_type = ForgeryOptions
    moves = (Sketch,)
    bots = ()
    deck = "words"

    @classmethod
    def cards_wanted(cls, options: ForgeryOptions, players: int) -> int:
        return options.rounds + SPARE_CARDS

    def __init__(self, options: ForgeryOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self.tv = TvTurns(setup)
        self._rng = Random(setup.seed)
        self._cards = setup.cards
        self._forgeries = Counter[int]()
        self._records = [Record()] * len(self.entrants)
        self._gallery: dict[int, Drawing] = {}  # By sheet.
        self._round = 1
        self._step = 0  # It counts beats and turns, and is the id of their prompts.
        self._beat: Beat = "briefing"
        self._turn = 0
        self._wet = ""
        self._asked: tuple[int, ...] = ()
        self._answered: tuple[int, ...] = ()
        self._earned: tuple[int, ...] = ()
        self._changed_at = now
        self.sheet = self._deal(1, now)

    # What can happen.

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Sketch):
            self._wet = move.made_on(self._prompt(seat))
            self._emit(Sketched(self.sheet.number, move.keep, move.more))
        elif isinstance(move, Reply):
            self._take_answer(seat, move)
        else:
            raise self._foreign()
        self.attendance.moved(seat)
        self._changed_at = now

    def expire(self, now: float) -> None:
        sheet, beat = self.sheet, self._beat
        for seat in self._awaited:
            if not self._wet and beat != "briefing":
                self.attendance.missed(seat)
        if beat == "briefing":
            self._next_turn(0, now)
        elif beat == "drawing":
            if self._wet:
                sheet.add(self._wet)
            self._next_turn(self._turn + 1, now)
        elif beat == "voting":
            self._ask_for_tv(now)
        elif beat == "waiting":
            self._replay(now)
        elif beat == "replay":
            self._show("votes" if sheet.forged else "unmasked", now)
        elif beat == "votes":
            self._show("unmasked", now)
        elif beat == "unmasked" and sheet.caught and sheet.forger not in self.gone:
            self._begin("naming", self.options.move_time, now, [sheet.forger])
        elif beat in ("unmasked", "naming"):
            self._pay()
            self._show("sold", now)
        else:
            self._next_round(now)

    def release(self, turns: int, now: float) -> None:
        if self.tv.release(turns):
            self.hurry(now)

    def wipe(self, key: str, now: float) -> None:
        """Before the votes are in, the evidence goes with the picture, so nobody scores."""
        super().wipe(key, now)
        self._gallery.pop(_sheet_of(key), None)
        if key == _key_of(self.sheet.number):
            self.sheet.strokes.clear()
            if self._beat in ("briefing", "drawing", "voting"):
                self._show("wiped", now)

    def drop(self, seat: int, now: float) -> None:
        super().drop(seat, now)
        self._changed_at = now

    def back(self, seat: int, now: float) -> None:
        super().back(seat, now)
        self._changed_at = now

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._changed_at = now
        if len(self.present) < 2:
            self._finish()

    # What it tells.

    @property
    def deadline(self) -> float:
        """Nobody waits long for a player who is away or idle, unless the whole table is away."""
        if not self._asked or (self._awaited and set(self.present) <= self.attendance.away.keys()):
            return self.timer.end
        return min(self.timer.end, max([self._changed_at, *map(self._waits_until, self._awaited)]))

    @property
    def turns_played(self) -> int:
        return self._round - 1

    def tally(self) -> Tally:
        return Tally(len(self.scores), len(self._answered), len(self._answered) + len(self._awaited))

    def never_shown(self) -> Iterable[str]:
        return [card.text for card in self._cards[self.sheet.number :]]

    def exhibits(self) -> tuple[Exhibit, ...]:
        key = _key_of(self.sheet.number)
        return () if self._beat == "briefing" or key in self.wiped else (Exhibit(key, t("The picture")),)

    def without_wiped(self, shown: ShownT) -> ShownT | None:
        return without_sheets(shown, list(map(_sheet_of, self.wiped)))

    def view(self, viewer: int | None) -> ForgeryView:
        sheet, beat = self.sheet, self._beat
        told = _REVEAL[: _REVEAL.index(beat) + 1] if beat in _REVEAL else ()
        names = [self._name(seat) for seat in range(len(self.entrants))]
        turns = [seat for seat in (sheet.order * LAPS)[self._turn + 1 :] if seat not in self.gone]
        return ForgeryView(
            tuple(self.scores),
            self.gone,
            beat,
            *wording.said(beat, sheet, self._turn, names),
            round=self._round,
            rounds=self.options.rounds,
            sheet=sheet.number,
            category=sheet.card.category,
            order=sheet.order,
            artist=self._asked[0] if beat == "drawing" else None,
            up_next=turns[0] if turns and beat in ("briefing", "drawing") else None,
            strokes=sheet.picture,
            wet=self._wet,
            suspects=sheet.suspects,
            answered=self._answered,
            records=tuple(self._records),
            turn_on_tv=self.tv.state,
            votes=tuple(sheet.votes.items()) if "votes" in told else (),
            forger=sheet.forger if "unmasked" in told else None,
            caught="unmasked" in told and sheet.caught,
            words=sheet.words if beat == "naming" else (),
            named=sheet.named if "sold" in told else "",
            word=sheet.card.text if "sold" in told else "",
            earned=self._earned if "sold" in told else (),
            gallery=tuple(self._gallery.values()) if self.outcome else (),
            hung=tuple(self._gallery) if self.outcome else (),
            card=wording.card(self._word_for(viewer)) if viewer in sheet.order else None,
            asked=None if viewer is None else self._prompt(viewer),
        )

    def board(self, viewer: int | None) -> Board:
        view = self.view(viewer)
        lines = [view.detail, t("The category is: {category}", category=view.category)]
        if view.word:
            lines.append(t("The word was: {word}", word=view.word))
        elif view.card is not None:
            lines.append(wording.card_line(self._word_for(viewer)))
        return replace(
            score_board(view.headline, self.about.unit, self.scores, self._asked, self._answered),
            lines=tuple(lines),
            status=view.headline if self._asked and not self.outcome else "",
            drawings=(Drawing(view.strokes),) if view.strokes else (),
        )

    def _word_for(self, viewer: int | None) -> str:
        return "" if viewer == self.sheet.forger else self.sheet.card.text

    # The beats.

    def _deal(self, number: int, now: float) -> Sheet:
        seats = self.present
        ready = [seat for seat in seats if seat not in self.attendance.away and not self.attendance.is_idle(seat)]
        turns = {seat: self._forgeries[seat] for seat in (ready if len(ready) >= self.seating.least else seats)}
        sheet = new_sheet(number, self._cards[number - 1], seats, turns, self._rng)
        self._forgeries[sheet.forger] += 1
        self._turn = -1
        self._begin("briefing", self.options.move_time, now, seats)
        return sheet

    def _next_turn(self, turn: int, now: float) -> None:
        sheet = self.sheet
        seats = sheet.order * LAPS
        self._turn = next((at for at in range(turn, len(seats)) if seats[at] not in self.gone), len(seats))
        if self._turn < len(seats):
            share = 2 / 3 if len(sheet.order) >= LARGE_TABLE else 1
            self._begin("drawing", self.options.move_time * share, now, [seats[self._turn]])
        elif sheet.forged:
            voters = [seat for seat in sheet.order if self._accusable_by(seat)]
            self._begin("voting", self.options.talk_time, now, voters)
        else:
            self._ask_for_tv(now)

    def _ask_for_tv(self, now: float) -> None:
        if self.tv.ask():
            self._begin("waiting", MOST_WAIT, now)
        else:
            self._replay(now)

    def _replay(self, now: float) -> None:
        self.tv.show()
        self._begin("replay", _replay_seconds(len(self.sheet.strokes)) * self.pace, now)

    def _next_round(self, now: float) -> None:
        self.tv.done()
        made_up_for = self._beat == "wiped" and self.sheet.number - self._round < SPARE_CARDS
        if len(self.present) < self.seating.least or (self._round == self.options.rounds and not made_up_for):
            self._finish()
        else:
            self._round += not made_up_for
            self.sheet = self._deal(self.sheet.number + 1, now)

    def _show(self, beat: Beat, now: float) -> None:
        self._begin(beat, SHOW_SECONDS[beat] * self.pace, now)

    def _begin(self, beat: Beat, seconds: float, now: float, asked: Iterable[int] = ()) -> None:
        self._step += 1
        self._beat, self._asked, self._answered, self._wet, self._changed_at = beat, tuple(asked), (), "", now
        self._wait(max(seconds, _SHORTEST), now)
        self._emit(BeatBegan(beat))

    # Asking and paying.

    @property
    def _awaited(self) -> list[int]:
        return [seat for seat in self._asked if seat not in self._answered and seat not in self.gone]

    def _waits_until(self, seat: int) -> float:
        if seat in self.attendance.away:
            return self.attendance.away[seat] + ABSENT_SECONDS
        return self.timer.start + ABSENT_SECONDS if self.attendance.is_idle(seat) else self.timer.end

    def _accusable_by(self, seat: int) -> list[int]:
        return [other for other in self.sheet.suspects if other != seat]

    def _prompt(self, seat: int) -> Prompt | None:
        if seat not in self._awaited or self.outcome:
            return None
        if self._beat == "briefing":
            return Prompt(self._step, "choice", t("Have you seen your card?"), (t("Yes"),))
        if self._beat == "drawing":
            ink = PATTERNED_INKS[seat]
            return Prompt(
                self._step, "drawing", t("Add one stroke."), inks=ink, strokes=1, points=STROKE_POINTS, drawn=self._wet
            )
        if self._beat == "voting":
            return Prompt(
                self._step, "choice", t("Who is the Forger?"), tuple(map(self._name, self._accusable_by(seat)))
            )
        return Prompt(self._step, "choice", t("What was the word?"), self.sheet.words)

    def _take_answer(self, seat: int, reply: Reply) -> None:
        if self._beat == "drawing":
            self._wet = reply.value
        elif self._beat == "voting":
            self.sheet.votes[seat] = self._accusable_by(seat)[reply.value]
        elif self._beat == "naming":
            self.sheet.named = self.sheet.words[reply.value]
        self._answered += (seat,)
        self._emit(Answered(seat))

    def _pay(self) -> None:
        sheet, word = self.sheet, self.sheet.card.text
        self._earned = tuple(0 if seat in self.gone else sheet.earned(seat) for seat in range(len(self.scores)))
        for seat in sheet.order:
            earned, vote, record = self._earned[seat], sheet.votes.get(seat), self._records[seat]
            self.scores[seat] += earned
            if seat == sheet.forger:
                record = replace(record, escapes=record.escapes + (earned > 0 and not sheet.caught))
                move, role = "caught" if sheet.caught else "escaped" if sheet.forged else "", "forger"
            else:
                right, suspected = vote == sheet.forger, list(sheet.votes.values()).count(seat)
                record = Record(record.escapes, record.right_votes + right, record.suspected + suspected)
                move, role = "" if vote is None else "vote", "artist"
            self._records[seat] = record
            self.played.append(Played(seat, self._round, move, earned, vote, question=ENGLISH.say(word), role=role))
        if sheet.strokes:
            self._gallery[sheet.number] = Drawing(sheet.picture, word)

    def _winners(self) -> list[int]:
        return super()._winners() if any(self.scores) else []


def _key_of(sheet: int) -> str:
    return f"picture:{sheet}"


def _sheet_of(key: str) -> int:
    return int(key.removeprefix("picture:"))
