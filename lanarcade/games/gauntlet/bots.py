"""A seat at the Gauntlet, played by deduction."""

from ...engine.bots import Bot, BotKind, Plan
from ...engine.model import Reply
from ...engine.words import t
from ..steal_share.scoring import SHARE, STEAL, Choice
from .lineup import PAYOFFS, SUSPECTS, most_coins, next_move
from .model import Bout, GauntletView

_LOOK_AHEAD = 3
_PROBING_ROUND = 4


class Sleuth(Bot[GauntletView]):
    def plan(self, view: GauntletView, seat: int) -> Plan | None:
        if (prompt := view.prompt(seat)) is None:
            return None
        bout, unmasked = view.bouts[-1], {earlier.suspect for earlier in view.bouts}
        likely = [name for place, name in enumerate(SUSPECTS) if place not in unmasked and _fits(name, bout)]
        if view.beat == "naming":
            return Plan(Reply(prompt.id, SUSPECTS.index(self.rng.choice(likely))), 2)
        return Plan(Reply(prompt.id, (SHARE, STEAL).index(_best_move(likely, bout))), 0.6)


def _fits(suspect: str, bout: Bout) -> bool:
    return all(next_move(suspect, bout.mine[:n], bout.theirs[:n]) == move for n, move in enumerate(bout.theirs))


def _best_move(likely: list[str], bout: Bout) -> Choice:
    def worth(mine: Choice) -> int:
        replies = {suspect: next_move(suspect, bout.mine, bout.theirs) for suspect in likely}
        return sum(
            PAYOFFS.coins(mine, theirs) + most_coins(suspect, _LOOK_AHEAD, (*bout.mine, mine), (*bout.theirs, theirs))
            for suspect, theirs in replies.items()
        )

    if len(likely) > 1 and len(bout.mine) + 1 == _PROBING_ROUND and STEAL not in bout.mine:
        return STEAL  # Several suspects look alike until they are robbed.
    return STEAL if worth(STEAL) > worth(SHARE) else SHARE


KINDS = (BotKind("sleuth", t("Sleuth"), t("Rules out suspects, and plays to beat the rest."), Sleuth, "tester"),)
