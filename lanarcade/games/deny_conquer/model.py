"""The options, moves, events and view of Deny and Conquer."""

from typing import Annotated

from ...engine.model import View
from ...engine.options import Options, Value, choice, number
from ...engine.words import t, tc
from ..painting.model import FREE, Claim, Claimed, Lock, Locked, Paint, Painted, PaintingView, Unlock, Wiped

__all__ = [
    "FREE",
    "Claim",
    "Claimed",
    "DenyConquerOptions",
    "DenyConquerView",
    "Lock",
    "Locked",
    "Paint",
    "Painted",
    "Unlock",
    "Wiped",
]
_BRUSHES: dict[Value, str] = {
    "thin": tc("brush", "Thin"),
    "normal": tc("brush", "Normal"),
    "thick": tc("brush", "Thick"),
}


class DenyConquerOptions(Options, frozen=True):
    size: Annotated[int, choice(t("Board"), {size: f"{size} × {size}" for size in range(4, 13)})] = 8
    seats: Annotated[int, number(t("Seats"), 2, 8, range(2, 9))] = 4
    brush: Annotated[str, choice(t("Brush"), _BRUSHES)] = "normal"
    twist: Annotated[str, choice(t("Twist"), {"": t("None"), "bombs": t("Bombs")})] = ""


class DenyConquerView(PaintingView, View, frozen=True, tag="deny_conquer_view", omit_defaults=True):
    bombs: tuple[int, ...] = ()
