"""A result in words, as one viewer is told it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from .outcome import Outcome
from .words import joined, listed, plural, sentences, t

MOST_FINISHERS = 16
CROWD_FINISHERS = 9  # Of a larger match, whose result goes to every phone at once over one link.


class Finisher(Struct, frozen=True):
    seat: int
    place: int
    score: str
    mood: str


class Verdict(Struct, frozen=True, omit_defaults=True):
    headline: str
    text: str  # The same news as a sentence.
    cheer: bool
    finishers: tuple[Finisher, ...]  # The first few, best first, and always the viewer.
    banked: bool = False  # The viewer keeps their own score, so there is no podium to show.


class Takings(NamedTuple):
    """A result in which nobody was beaten."""

    headline: str
    text: str
    cheer: bool


def victory(winners: list[str]) -> str:
    return t("{names} win!", names=listed(winners, 2)) if winners[1:] else t("{name} wins!", name=listed(winners))


class Verdicts:
    """Does the ranking once, however many viewers there are."""

    def __init__(
        self, outcome: Outcome, unit: str, banked: bool = False, teams: Sequence[str] = (), contest: bool = False
    ) -> None:
        """In a `contest`, what is banked decides a winner. A lesson has none."""
        self._aim = t("The richest in the room wins.") if contest else ""
        self._outcome, self._unit, self._banked, self._teams = outcome, unit, banked, teams
        self._honoured = outcome.honoured
        ranked = sorted(range(len(outcome.scores)), key=outcome.ranks.__getitem__)
        self._leaders = ranked[:CROWD_FINISHERS] if ranked[MOST_FINISHERS:] else ranked

    def told_to(self, seat: int | None, names: Sequence[str], takings: Takings | None = None) -> Verdict:
        """A spectator cheers for whoever won."""
        seats = self._leaders if seat is None or seat in self._leaders else [*self._leaders[:-1], seat]
        finishers = tuple(map(self._finisher, seats))
        if self._banked and seat is not None:
            takings = self._takings(seat)
        elif self._banked and self._aim and len(names) == 2:  # Neither has beaten the other, whatever they scored.
            low, high = sorted(self._outcome.scores)
            coins = plural(high, self._unit).upper()
            # Translators: The scores of two players, as in "12 COINS EACH" or "12 COINS TO 7".
            headline = (
                t("{score} EACH", score=coins) if low == high else t("{score} TO {other}", score=coins, other=low)
            )
            takings = Takings(headline, self._aim, True)
        if takings:
            return Verdict(*takings, finishers, banked=True)
        return Verdict(*self._words(seat, names), seat is None or seat in self._honoured, finishers)

    def _finisher(self, seat: int) -> Finisher:
        outcome, place = self._outcome, self._outcome.ranks[seat]
        score = plural(outcome.scores[seat], self._unit)
        if seat in outcome.timeouts:
            score = t("{score} (out of time)", score=score)
        elif seat in outcome.forfeits:
            # Translators: The score of a player who left the match.
            score = t("{score} (left)", score=score)
        elif seat in outcome.lost:
            score = t("{score} (link lost)", score=score)
        mood = "happy" if seat in self._honoured else "idle" if place < len(outcome.scores) else "robbed"
        return Finisher(seat, place, score, mood)

    def _takings(self, seat: int) -> Takings:
        score = self._outcome.scores[seat]
        if seat in self._outcome.timeouts:
            return Takings(t("FORFEITED"), t("You ran out of time twice, so this match pays nothing."), False)
        if seat in self._outcome.forfeits:
            return Takings(t("FORFEITED"), t("You left, so this match pays nothing."), False)
        text = t("Added to your total.") if score else t("Nothing this time.")
        headline = joined("", ["+" if score >= 0 else "", plural(score, self._unit).upper()])
        return Takings(headline, sentences(text, self._aim), score > 0)

    def _words(self, seat: int | None, names: Sequence[str]) -> tuple[str, str]:
        outcome, winners = self._outcome, [names[winner] for winner in self._honoured]
        if not winners:
            return t("NOBODY WINS"), t("Nobody wins.")
        if outcome.teams and len({outcome.teams[winner] for winner in self._honoured}) == 1:
            text = t("The winning team: {names}.", names=listed(winners, 4))
            mine = t("YOUR TEAM WINS!") if seat in self._honoured else t("YOUR TEAM LOSES")
            team = [self._teams[outcome.teams[self._honoured[0]]]] if self._teams else winners
            return victory(team) if seat is None else mine, text
        text = (
            t("A draw between {names}.", names=listed(winners, 4))
            if winners[1:]
            else t("{name} wins.", name=winners[0])
        )
        if len(winners) == len(names):
            return t("IT'S A DRAW!"), text
        if seat in self._honoured and winners[1:]:
            return t("YOU SHARE THE WIN!"), text
        if seat in self._honoured:
            return t("YOU WIN!") if self._honoured == outcome.winners else t("YOU WIN BY FORFEIT"), t("You win!")
        return t("YOU LOSE") if seat is not None and len(names) == 2 else victory(winners), text
