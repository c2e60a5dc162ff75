"""The rules of Heist.

A card stays out of every event, and out of every view but its owner's, until its pair is turned. So do its coins.
"""

from random import Random

from msgspec.structs import replace

from ...engine.about import About
from ...engine.board import Board, BoardRow
from ...engine.game import Entrant, Game, Setup
from ...engine.model import Move, Reply
from ...engine.prompt import Prompt
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import joined, sentences, signed, t, tc, tn
from ..cards.model import CARDS, HALF_POTS, LABELS, SHARE, STEAL, TRAP, Card
from .bots import KINDS, butler_card
from .model import (
    BUTLER,
    CLAIMS,
    HONOUR_COINS,
    MOST_SEATS,
    MOST_SPOTLIT,
    POTS,
    SHOW_SECONDS,
    Beat,
    BeatBegan,
    Hat,
    HeistOptions,
    HeistView,
    Pair,
    Record,
    Replied,
    Side,
)
from .pairing import Meeting, pair_up
from .party import PLAN
from .wording import BUTLER_NAME, HATS, MOODS, instruction, story

BLIP_SECONDS = 5  # Someone who has been away for longer sits the round out.
# If a trapper took the whole pot, stealing early and trapping late would win nearly twice its share of matches.
_HALF_POTS = HALF_POTS | {(TRAP, STEAL): 1, (STEAL, TRAP): -2}
_COLUMNS = (t("Has played"), tc("what a player gains now", "Wins"), t("Coins"))
_HAND = tuple(LABELS[card] for card in CARDS)
_SHORTEST = 0.001  # Even with no pace, each beat gets an update of its own.


class Heist(Game[HeistOptions]):
    name = "heist"
    about = About(
        title=t("Heist"),
        card=(
            t("Each round you get a new partner. Promise anything, then choose in secret."),
            sentences(
                t("SHARE splits the pot. STEAL takes it all."),
                t("A TRAP wins half from a thief, who loses a pot. You have two."),
            ),
            t("The richest in the room wins."),
        ),
        how_to=(
            Step(t("Both SHARE: you split the pot"), ("card.share", "card.share"), ("coin-pile", "coin-pile")),
            Step(t("STEAL from a sharer: take it all"), ("card.steal", "card.share"), ("coin-pile", "emote.cry")),
            Step(
                t("TRAP a thief: you get half a pot, and they lose a whole one"),
                ("card.trap", "card.steal"),
                ("coin-pile", "emote.cry"),
            ),
            Step(t("You have two traps. Promise anything: liars get a hat"), ("fox.smug",), ("hat.liar",)),
        ),
        unit="coin",
        closing=t("Anyone who has yet to choose a card is given SHARE."),
        order=2,
        cabinet="steal-share",
        practice_bots=tuple(kind.name for kind in KINDS),
    )
    seating = SeatingPlan(most=MOST_SEATS, option="seats", late_at_tables=True, late_in_events=True)
    party = PLAN
    options_type = HeistOptions
    bots = KINDS

    def __init__(self, options: HeistOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._rng = Random(setup.seed)
        self._order = self._rng.sample(range(len(self.entrants)), len(self.entrants))
        self._records = [Record()] * len(self.entrants)
        self._last_met: dict[Meeting, int] = {}
        self._waiting: list[int] = []  # The pairs that are yet to be turned by themselves, in order.
        self._pots = POTS[-options.rounds :]
        self._round = 0
        self._open_round(now)

    def take(self, seat: int, move: Move, now: float) -> None:
        asked = self._prompt(seat)
        spent = isinstance(move, Reply) and asked and asked.id == move.prompt and len(asked.choices) < len(CARDS)
        if spent and isinstance(move, Reply) and move.value == CARDS.index(TRAP):
            raise Refusal("no_traps", t("You have used both of your traps."))
        super().take(seat, move, now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Reply):
            raise self._foreign()
        (self._claims if self._beat == "talk" else self._cards)[seat] = CARDS[move.value]
        self.attendance.moved(seat)
        self._changed_at = now
        self._emit(Replied(seat))

    @property
    def deadline(self) -> float:
        if self._beat not in ("talk", "choose"):
            return self.timer.end
        patience = self.attendance.waits_until(self._awaited, self.timer.start)
        return min(self.timer.end, max(patience, self._changed_at))

    @property
    def turns_played(self) -> int:
        return self._round - 1

    def expire(self, now: float) -> None:
        if self._beat == "talk":
            self._begin("choose", now)
        elif self._beat == "choose":
            self._turn_the_peaceful(now)
        elif self._beat == "suspense":
            self._turn(self._waiting[0])
            self._begin("betrayal", now)
        elif unturned := self._waiting[self._beat == "betrayal" :]:
            self._waiting = unturned
            self._begin("suspense", now)
        elif self._round < len(self._pots):
            self._open_round(now)
        else:
            self._finish()

    def join(self, entrant: Entrant, now: float) -> None:
        self._order.append(len(self.entrants))
        self._records.append(Record())
        super().join(entrant, now)

    def view(self, viewer: int | None) -> HeistView:
        spotlit = self._waiting[0] if self._beat in ("suspense", "betrayal") else None
        view = HeistView(
            tuple(self.scores),
            self.gone,
            self._round,
            self._pots,
            self._beat,
            self._headline(),
            self._masked_pairs(viewer) if self._masked else self._open_pairs(),
            spotlit,
            tuple(self._records),
            twist=self.options.twist,
        )
        if viewer is None:
            return view
        return replace(
            view, card=self._cards.get(viewer), traps=self._records[viewer].traps_left, asked=self._prompt(viewer)
        )

    def board(self, viewer: int | None) -> Board:
        view = self.view(viewer)
        lines = [view.headline]
        if sides := view.sides_of(viewer):
            partner = sides[1]
            # Translators: It stands for the name in "Your partner is {name}."
            name = t("someone in a mask") if partner.masked else self._name(partner.seat)
            if partner.claim:
                claim = CLAIMS[CARDS.index(partner.claim)]
                lines.append(t('Your partner is {name}, who says "{claim}".', name=name, claim=claim))
            else:
                lines.append(t("Your partner is {name}.", name=name))
        if self.options.twist == "honour":
            lines.append(
                tn(
                    "Play the card that you claimed, and get {count} more coin.",
                    "Play the card that you claimed, and get {count} more coins.",
                    HONOUR_COINS,
                )
            )
        lines += [pair.story for pair in view.pairs if pair.story and self._beat == "peace"]
        rows = tuple(self._row(view, seat) for seat in sorted(self.present, key=lambda seat: -self.scores[seat]))
        waited = 0 if self.outcome else len(self._awaited)
        status = tn("Waiting for {count} player.", "Waiting for {count} players.", waited) if waited else ""
        pot = self._pot if viewer is None else view.pot_of(viewer)
        title = tn(
            "Round {round} of {rounds}, for {count} coin",
            "Round {round} of {rounds}, for {count} coins",
            pot,
            round=self._round,
            rounds=len(self._pots),
        )
        return Board(title, tuple(lines), _COLUMNS, rows, status).shortened(viewer)

    @property
    def _pot(self) -> int:
        return self._pots[self._round - 1]

    @property
    def _masked(self) -> bool:
        return self.options.twist == "masks" and self._beat in ("talk", "choose")

    @property
    def _awaited(self) -> list[int]:
        if self._beat not in ("talk", "choose"):
            return []
        done = self._claims if self._beat == "talk" else self._cards
        return [seat for pair in self._pairs for seat in pair if seat not in done and seat not in self.gone]

    def _name(self, seat: int) -> str:
        return BUTLER_NAME if seat == BUTLER else super()._name(seat)

    def _prompt(self, seat: int) -> Prompt | None:
        if self.outcome or seat not in self._awaited:
            return None
        if self._beat == "talk":
            return Prompt(2 * self._round - 1, "choice", t("What do you tell your partner?"), CLAIMS)
        hand = _HAND if self._records[seat].traps_left else _HAND[:2]
        return Prompt(2 * self._round, "choice", t("Which card do you play?"), hand)

    def _open_round(self, now: float) -> None:
        self._round += 1
        present = [seat for seat in self._order if seat not in self.gone]
        here = [seat for seat in present if now - self.attendance.away.get(seat, now) <= BLIP_SECONDS] or present
        for seat in set(present) - set(here):
            self.attendance.missed(seat)
        if self.options.twist == "masks":  # Or anyone could work out whom they have yet to meet.
            self._pairs = pair_up(self._rng.sample(here, len(here)), {})
        else:
            self._pairs = pair_up(here, self._last_met)
        self._doubled: tuple[int, ...] = ()  # The pair that plays for a double pot.
        if self.options.twist == "double":
            poorest = min(here, key=lambda seat: (self.scores[seat], self._rng.random()))
            self._doubled = next(pair for pair in self._pairs if poorest in pair)
        self._last_met |= dict.fromkeys(map(frozenset, self._pairs), self._round)
        self._turned: dict[int, Pair] = {}
        self._claims: dict[int, Card] = {BUTLER: SHARE}
        self._cards: dict[int, Card] = {BUTLER: butler_card(self._rng)}
        self._begin("talk", now)

    def _begin(self, beat: Beat, now: float) -> None:
        self._beat, self._changed_at = beat, now
        asking = {"talk": self.options.talk_time, "choose": self.options.move_time}
        self._wait(asking.get(beat) or max(SHOW_SECONDS[beat] * self.pace, _SHORTEST), now)
        self._emit(BeatBegan(beat))

    def _turn_the_peaceful(self, now: float) -> None:
        for seat in self._awaited:
            self.attendance.missed(seat)
        treachery = {index: self._treachery(pair) for index, pair in enumerate(self._pairs)}
        self._waiting = sorted(filter(treachery.__getitem__, treachery), key=treachery.__getitem__)[-MOST_SPOTLIT:]
        if len(self._pairs) == 1:  # Or the wait itself would give a lone pair's cards away.
            self._waiting = [0]
        for index in sorted(treachery.keys() - self._waiting):
            self._turn(index)
        self._begin("peace" if self._turned else "suspense", now)

    def _treachery(self, pair: tuple[int, int]) -> int:
        """How good a story it makes. The best is kept for last."""
        cards = [self._cards.get(seat, SHARE) for seat in pair]
        if STEAL not in cards:
            return 0
        return 1 + 2 * (SHARE in cards) + 4 * (TRAP in cards) + any(map(self._lied, pair)) + 8 * (pair == self._doubled)

    def _lied(self, seat: int) -> bool:
        return self._claims.get(seat) == SHARE and self._cards.get(seat) == STEAL

    def _turn(self, index: int) -> None:
        first, second = self._pairs[index]
        cards = self._cards.get(first, SHARE), self._cards.get(second, SHARE)
        sides = self._settle(first, second, *cards), self._settle(second, first, *cards[::-1])
        self._turned[index] = Pair(sides, story((self._name(first), self._name(second)), cards), first in self._doubled)

    def _settle(self, seat: int, partner: int, mine: Card, theirs: Card) -> Side:
        pot = self._pot * (1 + (seat in self._doubled))
        honoured = self.options.twist == "honour" and seat != BUTLER and self._claims.get(seat) == mine
        won = _HALF_POTS.get((mine, theirs), 0) * pot // 2 + HONOUR_COINS * honoured
        if seat != BUTLER:
            record, lied = self._records[seat], self._lied(seat)
            hat: Hat = "LIAR" if lied else "PARANOID" if mine == TRAP and theirs != STEAL else record.hat
            self._records[seat] = Record(
                (*record.cards, mine),
                hat,
                record.lies + lied,
                record.robbed + ((mine, theirs) == (SHARE, STEAL)),
                record.caught + ((mine, theirs) == (TRAP, STEAL)),
            )
            self.scores[seat] += won
            opponent = None if partner == BUTLER else partner
            self.played.append(Played(seat, self._round, mine, won, opponent, theirs, seat not in self._cards))
        return Side(seat, self._claims.get(seat), True, mine, won, MOODS[mine, theirs], honoured)

    def _open_pairs(self) -> tuple[Pair, ...]:
        return tuple(self._turned.get(index) or self._face_down(pair) for index, pair in enumerate(self._pairs))

    def _masked_pairs(self, viewer: int | None) -> tuple[Pair, ...]:
        """Each player, in the order of their seats, faces a mask.

        A claim, or the moment at which one is made, would tell who is behind it. So claims are shown to partners
        alone, and only once all have been made.
        """
        partners = {seat: other for pair in self._pairs for seat, other in (pair, pair[::-1]) if seat != BUTLER}
        pairs, awaited = [], self._awaited
        for seat, partner in sorted(partners.items()):
            own, heard = seat == viewer, seat == viewer and self._beat == "choose"
            face = Side(seat, self._claims.get(seat) if own else None, self._beat == "choose" and seat not in awaited)
            pairs.append(Pair((face, Side(BUTLER, self._claims.get(partner) if heard else None, masked=True))))
        return tuple(pairs)

    def _face_down(self, pair: tuple[int, int]) -> Pair:
        """Once time is up every card is down, so that a missing one does not show as SHARE."""
        first, second = (
            Side(seat, self._claims.get(seat), self._beat != "talk" and seat not in self._awaited) for seat in pair
        )
        return Pair((first, second), doubled=pair == self._doubled)

    def _headline(self) -> str:
        if self._beat == "betrayal":
            return self._turned[self._waiting[0]].story
        if self._beat == "suspense":
            name, other = map(self._name, self._pairs[self._waiting[0]])
            return t("{name} and {other}…", name=name, other=other)
        if self._beat == "peace":
            return t("The cards turn… but not all of them!") if self._waiting else t("Nobody stole. How suspicious.")
        return instruction(self._beat, self.options.twist)

    def _row(self, view: HeistView, seat: int) -> BoardRow:
        record, side = self._records[seat], (view.sides_of(seat) or (Side(seat),))[0]
        hat = joined("", ("(", HATS[record.hat], ")")) if record.hat else ""
        past = joined(" ", (*(LABELS[card] for card in record.cards[-3:]), hat))
        mood = side.mood or ("thinking" if seat in self._awaited else "idle")
        return BoardRow(seat, (past, signed(side.won) if side.card else "", str(self.scores[seat])), mood)

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._changed_at = now
        if len(self.present) < 2:
            self._finish()

    def _winners(self) -> list[int]:
        best = max((self.scores[seat] for seat in self.present), default=0)
        return [seat for seat in self.present if self.scores[seat] == best]
