"""The rules of the Vault.

A card stays out of every event, and out of every view but its owner's, until its turn comes. The leader's is always
turned first, since any order that depended on the cards would give the second away.
"""

from collections import Counter
from heapq import nlargest
from random import Random

from msgspec.structs import replace

from ...engine.about import About
from ...engine.board import Board, BoardRow
from ...engine.game import LEADERS_SHOWN, Game, Setup
from ...engine.model import Move, Reply, Tally
from ...engine.party_plan import PartyPlan
from ...engine.prompt import Prompt, ReplyValue
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import joined, sentences, signed, t, tc, tn
from ..cards.model import CARDS, LABELS, SHARE, Card
from . import wording
from .bots import KINDS
from .model import (
    MOST_SEATS,
    PLEAS,
    Beat,
    BeatBegan,
    Bet,
    BetPlaced,
    CardLaid,
    Finalist,
    PlayCard,
    Plead,
    Pleaded,
    VaultOptions,
    VaultView,
    Wager,
)
from .stakes import ENDINGS, ODDS, most_stake, pot_for, takings

SHOW_SECONDS: dict[Beat, float] = {"opening": 4.5, "sealed": 3, "first": 4.5, "second": 5, "paid": 4}
_NEXT: dict[Beat, Beat] = {"opening": "pleading", "pleading": "sealed", "sealed": "first", "first": "second"}
_TURNED: dict[Beat, int] = {"first": 1, "second": 2, "paid": 2}
_SHORTEST = 0.001  # Even with no pace, each beat gets an update of its own.
_COLUMNS = (tc("the card or bet that a player makes", "Plays"), tc("what a player gains now", "Wins"), t("Points"))
_CARD, _ENDING, _STAKE = range(3)  # What a prompt asks for is the remainder of its id.


class Vault(Game[VaultOptions]):
    name = "vault"
    about = About(
        title=t("The Vault"),
        card=(
            t("The top two choose in secret: SHARE the Vault's points, or STEAL them all."),
            t("If both steal, both lose points, and someone else may win the party."),
            t("Everyone else bets on what they will do, at 3 to 1."),
        ),
        how_to=(
            Step(t("The top two share the Vault..."), ("card.share", "card.share"), ("coin-pile", "coin-pile")),
            Step(t("...or a lone thief takes it all"), ("card.steal", "card.share"), ("trophy",)),
            Step(t("Two thieves both LOSE points"), ("card.steal", "card.steal"), ("emote.cry", "emote.cry")),
            Step(t("Everyone else bets, at 3 to 1"), ("coin.0",), ("coin-pile",)),
        ),
        closing=t("A finalist who has yet to choose is given SHARE, and no more bets are taken."),
        offered="party",
        order=90,
        rated=False,
    )
    seating = SeatingPlan(most=MOST_SEATS, option="seats")
    party = PartyPlan(
        finale=True, seconds=lambda options, players: 21 + options.move_time * (0.6 if players == 2 else 0.9)
    )
    options_type = VaultOptions
    moves = (Plead, PlayCard, Bet)
    bots = KINDS
    for_crowds = True

    def __init__(self, options: VaultOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._points = tuple(entrant.points for entrant in self.entrants)
        self._pot = pot_for(self._points)
        self._two_alone = len(self.entrants) == 2
        self._ties = Random(setup.seed).sample(range(len(self.entrants)), len(self.entrants))
        self._openings = 0
        self._changed_at = now
        self._public: VaultView | None = None  # These two are the same for everyone, so each is made once a change.
        self._table: tuple[VaultView | None, Board] = (None, Board(""))
        self._open(now)

    def take(self, seat: int, move: Move, now: float) -> None:
        """The reply to a stake's prompt needs the seat's ending, and a better reason if it is too high."""
        prompt, wager = self._prompt(seat), self._wagers[seat]
        if isinstance(move, Reply) and prompt and prompt.id == move.prompt and wager:
            move = Bet(wager.ending, move.value if type(move.value) is int else int(prompt.checked(move.value)))
        super().take(seat, move, now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Plead | PlayCard | Bet):
            raise self._foreign()
        if self._beat != "pleading":
            raise Refusal(
                "stale", t("The Vault is not open yet.") if self._beat == "opening" else t("It is too late now.")
            )
        if isinstance(move, Bet):
            self._bet(seat, move)
        elif seat not in self._finalists:
            raise Refusal("not_finalist", t("Only the two finalists plead and play a card. You can bet."))
        elif isinstance(move, Plead):
            self._plead(self._finalists.index(seat), move.plea)
        else:
            self._lay(self._finalists.index(seat), move.card.upper())
        self.attendance.moved(seat)
        self._public, self._changed_at = None, now

    @property
    def deadline(self) -> float:
        """A finalist gets all the time there is, even with a lost link. A bettor who is not there gets little."""
        if self._beat != "pleading" or None in self._cards:
            return self.timer.end
        patience = self.attendance.waits_until(self._undecided, self.timer.start)
        return min(self.timer.end, max(patience, self._changed_at))

    def expire(self, now: float) -> None:
        if self._beat == "paid" or (self._beat == "second" and not any(self._wagers)):
            self._finish()
            return
        self._begin(_NEXT.get(self._beat, "paid"), now)
        if self._beat == "second":
            self._pay()

    def rejoin(self, seat: int, now: float) -> None:
        super().rejoin(seat, now)
        wager = self._wagers[seat]
        if seat not in self._finalists and not (wager and wager.final):
            self._undecided.add(seat)
        self._public = None

    def tally(self) -> Tally:
        decided = sum(bool(wager and wager.final) for wager in self._wagers)
        waited = sum(not self.attendance.is_absent(seat) for seat in self._undecided) * (self._beat == "pleading")
        return Tally(len(self.scores), decided, decided + waited, self.view(None).backers)

    def spotlight(self) -> list[int]:
        richest = nlargest(LEADERS_SHOWN, range(len(self.scores)), key=self.view(None).total)
        return [*self._finalists, *richest]

    def view(self, viewer: int | None) -> VaultView:
        public = self._public = self._public or self._public_view()
        if viewer is None:
            return public
        side = public.side_of(viewer)
        most = most_stake(self._pot, self._points[viewer]) if side is None else 0
        return replace(
            public, card=None if side is None else self._cards[side], asked=self._prompt(viewer), most_stake=most
        )

    def board(self, viewer: int | None) -> Board:
        view = self.view(None)
        if self._table[0] is not view:
            seats = sorted(range(len(self.scores)), key=lambda seat: (seat not in self._finalists, -view.total(seat)))
            rows = tuple(self._row(view, seat) for seat in seats)
            status = t("Waiting for the cards and the bets.") if view.beat == "pleading" else ""
            self._table = view, Board(view.headline, (view.detail,), _COLUMNS, rows, status)
        return self._table[1].shortened(viewer)

    def _open(self, now: float) -> None:
        away, points = self.attendance.away, self._points
        self._finalists = nlargest(2, self.present, key=lambda seat: (seat not in away, points[seat], self._ties[seat]))
        self._names = [self._name(seat) for seat in self._finalists]
        self._cards: list[Card | None] = [None, None]
        self._pleas: list[int | None] = [None, None]
        self._wagers: list[Wager | None] = [None] * len(self.entrants)
        self._undecided = set(self.present) - set(self._finalists)
        self._openings += 1
        self._begin("opening", now)

    def _begin(self, beat: Beat, now: float) -> None:
        self._beat, self._public = beat, None
        self._wait(
            self.options.move_time if beat == "pleading" else max(SHOW_SECONDS[beat] * self.pace, _SHORTEST), now
        )
        self._emit(BeatBegan(beat))

    def _plead(self, side: int, plea: int) -> None:
        if not 0 <= plea < len(PLEAS):
            raise Refusal("out_of_range", t("A plea is a number from 0 to {most}.", most=len(PLEAS) - 1))
        self._pleas[side] = plea
        self._emit(Pleaded(side, plea))

    def _lay(self, side: int, word: str) -> None:
        if self._cards[side]:
            raise Refusal("already_moved", t("Your card is on the table, and it stays there."))
        card = next((card for card in self._hand if card == word), None)
        if card is None:
            raise Refusal("no_such_card", t("Your cards are: {cards}.", cards=", ".join(self._hand)))
        self._cards[side] = card
        self._emit(CardLaid(side))

    def _bet(self, seat: int, bet: Bet) -> None:
        if seat in self._finalists:
            raise Refusal("finalist", t("A finalist cannot bet."))
        if seat not in self._undecided:
            raise Refusal("already_moved", t("Your bet is placed, and it stands."))
        if not 0 <= bet.ending < len(ENDINGS):
            raise Refusal("out_of_range", t("An ending is a number from 0 to {most}.", most=len(ENDINGS) - 1))
        most = most_stake(self._pot, self._points[seat])
        stake = min(most, 1) if bet.stake is None else bet.stake
        if stake > (held := max(self._points[seat], 0)):
            raise Refusal(
                "too_poor",
                tn(
                    "You cannot bet more than you have, which is {count} point.",
                    "You cannot bet more than you have, which is {count} points.",
                    held,
                ),
            )
        if not 0 <= stake <= most:
            raise Refusal(
                "out_of_range", tn("A bet is from 0 to {count} point.", "A bet is from 0 to {count} points.", most)
            )
        wager = self._wagers[seat] = Wager(bet.ending, stake, bet.stake is not None or not most)
        if wager.final:
            self._undecided.remove(seat)
        self._emit(BetPlaced(seat))

    def _pay(self) -> None:
        """Nobody loses more than they have."""
        cards, ending = self._turned, self._ending
        for side, seat in enumerate(self._finalists):
            mine, theirs, other = cards[side], cards[1 - side], self._finalists[1 - side]
            self.scores[seat] = max(takings(mine, theirs, self._pot), min(-self._points[seat], 0))
            self.played.append(Played(seat, 1, mine, self.scores[seat], other, theirs, self._cards[side] is None))
        for seat, wager in enumerate(self._wagers):
            if wager:
                right, call = wager.ending == ending, "/".join(ENDINGS[wager.ending])
                self.scores[seat] = wager.stake * (ODDS if right else -1)
                self.played.append(Played(seat, 1, call, self.scores[seat], number=wager.stake, correct=right))

    def _carry_on_without(self, seat: int, now: float) -> None:
        """A finalist who goes without laying a card gives their seat to the next best, and all bets are off."""
        self._public, self._changed_at = None, now
        self._undecided.discard(seat)
        deserted = seat in self._finalists and self._cards[self._finalists.index(seat)] is None
        if deserted and self._beat in ("opening", "pleading"):
            if len(self.present) < 2:
                self._finish()
            else:
                self._open(now)
        elif not self.present:
            self._finish()

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return PlayCard(self._hand[int(value)]) if prompt % 3 == _CARD else Bet(int(value))

    @property
    def _hand(self) -> tuple[Card, ...]:
        return CARDS if self._two_alone else CARDS[:2]

    @property
    def _turned(self) -> list[Card]:
        return [card or SHARE for card in self._cards[: _TURNED.get(self._beat, 0)]]

    @property
    def _ending(self) -> int | None:
        return next((number for number, cards in enumerate(ENDINGS) if list(cards) == self._turned), None)

    def _prompt(self, seat: int) -> Prompt | None:
        if self._beat != "pleading" or self.outcome or seat in self.gone:
            return None
        first = 3 * self._openings
        if seat in self._finalists:
            laid = self._cards[self._finalists.index(seat)]
            hand = tuple(LABELS[card] for card in self._hand)
            return None if laid else Prompt(first + _CARD, "choice", t("Which card do you play?"), hand)
        if seat not in self._undecided:
            return None
        if self._wagers[seat] is None:
            return Prompt(first + _ENDING, "choice", t("What will they do?"), wording.endings(self._names))
        most = most_stake(self._pot, self._points[seat])
        question = t("How many points do you bet, from 0 to {most}?", most=most)
        return Prompt(first + _STAKE, "number", question, low=0, high=most)

    def _public_view(self) -> VaultView:
        turned: list[Card | None] = [*self._turned, None, None]
        leader, challenger = (
            Finalist(seat, self._pleas[side], self._cards[side] is not None, turned[side])
            for side, seat in enumerate(self._finalists)
        )
        backers = Counter(wager.ending for wager in self._wagers if wager)
        endings = () if self._two_alone else wording.endings(self._names)
        return VaultView(
            tuple(self.scores),
            self.gone,
            self._beat,
            *self._words(),
            self._pot,
            self._hand,
            PLEAS,
            endings,
            (leader, challenger),
            self._points,
            tuple(self._wagers),
            tuple(backers[ending] for ending in range(len(endings))),
            self._ending,
        )

    def _words(self) -> tuple[str, str]:
        names, turned = self._names, self._turned
        if self._beat == "paid":
            bets = [(seat, wager.ending) for seat, wager in enumerate(self._wagers) if wager and wager.stake]
            return wording.payout([self._name(seat) for seat, ending in bets if ending == self._ending])
        if len(turned) == 2:
            return wording.ending(names, turned, self._pot)
        if turned:
            return wording.first_card(names, turned[0])
        if self._beat == "opening":
            return t("THE VAULT OPENS"), tn(
                "{name} and {other} play for {count} point.",
                "{name} and {other} play for {count} points.",
                self._pot,
                name=names[0],
                other=names[1],
            )
        if self._beat == "pleading":
            trap = wording.trap_terms(self._pot) if self._two_alone else ""
            return t("Share or steal?").upper(), sentences(wording.terms(self._pot), trap)
        # Translators: Turns their card over.
        return t("THE CARDS ARE DOWN"), t("{name} turns first.", name=names[0])

    def _row(self, view: VaultView, seat: int) -> BoardRow:
        side, wager, won = view.side_of(seat), view.wagers[seat], view.scores[seat]
        if side is None:
            # Translators: A bet, such as "3 on: Both share".
            plays = t("{stake} on: {ending}", stake=wager.stake, ending=view.endings[wager.ending]) if wager else ""
        else:
            one = view.finalists[side]
            plays = (
                LABELS[one.card] if one.card else "" if one.plea is None else joined("", ('"', PLEAS[one.plea], '"'))
            )
        mood = "happy" if won > 0 else "robbed" if won < 0 else "idle"
        return BoardRow(seat, (plays, signed(won) if won else "", str(view.total(seat))), mood)
