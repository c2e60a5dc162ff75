"""A kit game that comes with the arcade. It runs in the server's own process."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from .. import gamekit
from ..engine import phrase_json
from ..engine.about import About
from ..engine.game import AnyGame
from ..engine.party_plan import PartyPlan
from ..engine.show import Award
from .hosting import KitGame, facts_of
from .running import Run, described
from .steps import Advance, Begin, Check, Progress


@dataclass(frozen=True)
class Billing:
    """What the arcade says of the game beyond its rules. It is the `BILLING` of the game's `billing.py`."""

    about: About
    party: PartyPlan
    awards: Mapping[str, Award]  # By the name that the rules give to `count_feat`.


class _Resident(KitGame):
    rules: ClassVar[type[gamekit.Game]]
    has_scenes = True

    def _take_step(self, step: Begin | Advance) -> Progress:
        if isinstance(step, Begin):
            self._run = Run(self.rules, step, {})
        progress = self._run.advance(step if isinstance(step, Advance) else None)
        # A copy, as a worker would send, so that nothing on show changes as the game works ahead.
        return phrase_json.decode(phrase_json.encode(progress), type=Progress)

    def _refusal(self, check: Check) -> str:
        return self._run.refusal(check)


def resident(rules: type[gamekit.Game], billing: Billing) -> type[AnyGame]:
    own = {"__module__": rules.__module__, "rules": rules, **vars(billing)}
    return type(rules.__name__, (_Resident,), facts_of(described(rules)) | own)
