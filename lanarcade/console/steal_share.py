"""Steal or Share, in words."""

from collections.abc import Iterator

from ..games.rules import Event, Move, Outcome
from ..games.steal_share.model import (
    AlgorithmChosen,
    AlgorithmStopped,
    Choose,
    RoundScored,
    StealShareView,
    UseAlgorithm,
)
from ..games.steal_share.scoring import SHARE, STEAL
from ..games.steal_share.strategies import STRATEGIES
from .narrator import Narrator
from .prompt import BAD, GOOD, NOTE, QUIET, Line, Nonsense, Prompt, one_of, plain, waiting

_CHOICES = {"share": SHARE, "h": SHARE, "1": SHARE, "steal": STEAL, "t": STEAL, "2": STEAL}
_STYLES = {(SHARE, SHARE): GOOD, (STEAL, SHARE): NOTE, (SHARE, STEAL): BAD, (STEAL, STEAL): QUIET}


class StealShareNarrator(Narrator[StealShareView]):
    unit = "coin"

    def tell(self, event: Event) -> Iterator[Line]:
        if isinstance(event, AlgorithmChosen):
            yield Line(f"{self.name(event.seat)} plays with an algorithm.", NOTE)
        elif isinstance(event, AlgorithmStopped):
            yield Line(f"{self.name(event.seat)} plays on by hand.", NOTE)
        elif isinstance(event, RoundScored):
            me = self.match.seat or 0
            moves = ", ".join(
                f"{self.name(seat)} {event.choices[seat]}{' (out of time)' * event.late[seat]} +{event.earned[seat]}"
                for seat in (me, 1 - me)
            )
            yield Line(
                f"Round {event.round}: {moves}. Coins {event.totals[me]} to {event.totals[1 - me]}.",
                _STYLES[event.choices[me], event.choices[1 - me]],
            )

    def prompt(self, seat: int) -> Prompt:
        view = self.view
        if view.algorithm in STRATEGIES:  # A window's own algorithm does not follow its player here.
            return waiting(f"{view.algorithm} is playing for you.")
        if not view.open:
            return waiting("")
        if view.committed[seat]:
            return waiting(f"Waiting for {self.name(1 - seat)}.")
        offer = " (or auto STRATEGY)" if view.may_automate else ""
        return Prompt(view.round, f"Round {view.round} of {view.rounds}: share or steal{offer}?", self._read, True)

    def sum_up(self, outcome: Outcome) -> Iterator[Line]:
        yield from super().sum_up(outcome)
        if self.match.seat is not None:
            summary = self.view.summary(self.match.seat)
            verdict = self.view.verdict(self.match.seat, outcome.forfeits)
            hit, miss, none = summary.rates
            yield Line(
                f"{verdict}: hits {summary.hits} ({hit:.1f}%), misses {summary.misses} ({miss:.1f}%), none {none:.1f}%."
            )

    def _read(self, reply: str) -> Move:
        command, _, strategy = plain(reply).partition(" ")
        if command != "auto":
            return Choose(self.view.round, one_of(reply, _CHOICES, "Type share or steal, or sh or st for short."))
        if not self.view.may_automate:
            raise Nonsense("An algorithm is chosen before your first move, at a table that allows them.")
        hint = f"Type auto and one of: {', '.join(STRATEGIES)}."
        return UseAlgorithm(one_of(strategy.replace(" ", "-").replace("_", "-"), {s: s for s in STRATEGIES}, hint))
