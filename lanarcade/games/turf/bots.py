"""Team-mates and rivals, who mind their ink, build walls and deny."""

from functools import partial
from random import Random
from typing import NamedTuple

from ...engine.bots import BotKind, Plan
from ...engine.words import t, tc
from ..painting.bombs import blast
from ..painting.model import FREE, Lock
from ..painting.painter import Painter, Style
from .ground import WALL, enclosed_by, ink_for, neighbours
from .model import DENIAL_INK, TurfView

FOG_WORTH = 1.8  # A cell there may well be the enemy's, and is never fortified.


class Tactics(NamedTuple):
    planning: float  # How often it looks for the best cell, and does not take any.
    denying: float  # How often it takes a chance to deny.
    builds: bool = True


class Teammate(Painter[TurfView]):
    def __init__(self, hand: Style, tactics: Tactics, rng: Random, pace: float) -> None:
        super().__init__(hand, rng, pace)
        self._tactics = tactics

    def _reach(self, view: TurfView, seat: int) -> Plan | None:
        """It sets off so as to arrive when it has the ink."""
        plan = super()._reach(view, seat)
        if plan is None or view.tank is None or not isinstance(plan.move, Lock):
            return plan
        denying = any(lock.cell == plan.move.cell for lock in view.locks)
        lacking = (DENIAL_INK if denying else ink_for(view.need(plan.move.cell))) - view.tank.ink(view.clock)
        return Plan(plan.move, max(plan.seconds, lacking * view.tank.refill))

    def _choose(self, view: TurfView, seat: int) -> int | None:
        team, rng = view.teams[seat], self.rng
        targets = [one for one in view.locks if view.teams[one.seat] != team and view.clock <= view.shields[one.seat]]
        if targets and rng.random() < self._tactics.denying:
            return min(targets, key=lambda lock: lock.paint.bit_count()).cell
        held = {lock.cell for lock in view.locks}
        cells = [cell for cell, owner in enumerate(view.owners) if owner not in (team, WALL) and cell not in held]
        if not (cells and self._tactics.builds):
            return None
        if rng.random() >= self._tactics.planning:
            return rng.choice(cells)
        return max(cells, key=lambda cell: self._worth(view, cell, team) + rng.random() * 0.4)

    def _worth(self, view: TurfView, cell: int, team: int) -> float:
        """Cells gained on the enemy for each unit of ink, and a little for a wall that may close later."""
        owners, beside = view.owners, neighbours(view.size)[cell]
        solid = sum(owners[other] in (team, WALL) for other in beside)
        taken = [cell, *enclosed_by(owners, view.size, cell, team)]
        if cell in view.bombs:
            taken += [one for one in blast(view.size, cell) if owners[one] != team and one not in taken]
        swing = sum(2 if owners[one] != FREE else FOG_WORTH if one in view.fog else 1 for one in taken)
        return swing / ink_for(view.need(cell)) + 0.15 * (solid + 4 - len(beside))


KINDS = tuple(
    BotKind(name, title, about, partial(Teammate, hand, tactics), face)
    for name, title, face, about, hand, tactics in (
        (
            "normal",
            tc("a bot's name", "Tagger"),
            "",
            t("Paints steadily, and sometimes splats you."),
            Style(0.8, 5, (0.53, 0.62)),
            Tactics(0.5, 0.1),
        ),
        (
            "easy",
            tc("a bot's name", "Dauber"),
            "",
            t("Slow, and paints anywhere."),
            Style(1.3, 7, (0.48, 0.7)),
            Tactics(0, 0),
        ),
        (
            "hard",
            tc("a bot's name", "Architect"),
            "",
            t("Quick, and walls you in."),
            Style(0.45, 3, (0.51, 0.55)),
            Tactics(1, 0.1),
        ),
        (
            "pest",
            tc("a bot's name", "Pest"),
            "joss",
            t("Would rather splat you than paint."),
            Style(0.4, 4, (0.52, 0.6)),
            Tactics(0.3, 0.9),
        ),
    )
)
