"""A player of Game of Three. There is only ever one right move."""

from ...engine.bots import Bot, BotKind, Plan
from ...engine.words import t
from .model import THINKING_SECONDS, Add, ThreeView, right_addition


class Divider(Bot[ThreeView]):
    def plan(self, view: ThreeView, seat: int) -> Plan | None:
        if view.number is None or view.mover != seat:
            return None
        return Plan(Add(view.turn, right_addition(view.number)), THINKING_SECONDS)


KINDS = (BotKind("normal", t("Abacus"), t("Never slips."), Divider),)
