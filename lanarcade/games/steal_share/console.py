"""Steal or Share, in words."""

from collections.abc import Iterator

from ...console.narrator import Narrator
from ...console.query import BAD, GOOD, NOTE, QUIET, Line, Nonsense, Query, one_of, plain, waiting
from ...engine.model import GameEvent, Move
from ...engine.verdict import Verdict
from .model import AlgorithmChosen, AlgorithmStopped, Choose, RoundScored, StealShareView, UseAlgorithm
from .scoring import SHARE, STEAL
from .strategies import STRATEGIES
from .wording import IN_STEP, result_word, stood_in

_CHOICES = {"share": SHARE, "h": SHARE, "1": SHARE, "steal": STEAL, "t": STEAL, "2": STEAL}
_STYLES = {(SHARE, SHARE): GOOD, (STEAL, SHARE): NOTE, (SHARE, STEAL): BAD, (STEAL, STEAL): QUIET}


class StealShareNarrator(Narrator[StealShareView]):
    def tell(self, event: GameEvent) -> Iterator[Line]:
        if isinstance(event, AlgorithmChosen):
            yield Line(f"{self.name(event.seat)} plays with an algorithm.", NOTE)
        elif isinstance(event, AlgorithmStopped):
            yield Line(f"{self.name(event.seat)} plays on by hand.", NOTE)
        elif isinstance(event, RoundScored):
            me = self.match.seat or 0
            moves = ", ".join(
                f"{self.name(seat)} {event.choices[seat]}{self._remark(event, seat)} {event.earned[seat]:+}"
                for seat in (me, 1 - me)
            )
            yield Line(
                f"Round {event.round}: {moves}. Coins {event.totals[me]} to {event.totals[1 - me]}.",
                _STYLES[event.choices[me], event.choices[1 - me]],
            )

    def query(self, seat: int) -> Query:
        view = self.view
        if view.algorithm in STRATEGIES:  # A window's own algorithm does not follow its player here.
            return waiting(f"{view.algorithm} is playing for you.")
        if not self.match.prompt:
            return waiting(f"Waiting for {self.name(1 - seat)}." if view.open else IN_STEP * view.in_step)
        offer = " (or auto STRATEGY)" if view.may_automate else ""
        return Query(
            view.round,
            f"Round {view.round} of {'?' if view.endless else view.rounds}: share or steal{offer}?",
            self._read,
            True,
        )

    def sum_up(self, verdict: Verdict) -> Iterator[Line]:
        yield from super().sum_up(verdict)
        if self.match.seat is not None and (outcome := self.match.outcome):
            summary = self.view.summary(self.match.seat)
            word = result_word(self.view, self.match.seat, outcome)
            hit, miss, none = summary.rates
            yield Line(
                f"{word}: hits {summary.hits} ({hit:.1f}%), misses {summary.misses} ({miss:.1f}%), none {none:.1f}%."
            )

    def _remark(self, scored: RoundScored, seat: int) -> str:
        return " (a stand-in)" if stood_in(self.view, seat, scored.round) else " (out of time)" * scored.late[seat]

    def _read(self, reply: str) -> Move:
        command, _, strategy = plain(reply).partition(" ")
        if command != "auto":
            return Choose(self.view.round, one_of(reply, _CHOICES, "Type share or steal, or sh or st for short."))
        if not self.view.may_automate:
            raise Nonsense("An algorithm is chosen before your first move, at a table that allows them.")
        hint = f"Type auto and one of: {', '.join(STRATEGIES)}."
        return UseAlgorithm(one_of(strategy.replace(" ", "-").replace("_", "-"), {s: s for s in STRATEGIES}, hint))
