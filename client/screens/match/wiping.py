"""A host's buttons for wiping what players have made, one press each."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect, Surface

from lanarcade.engine.words import t

from ...gfx import look, text
from ...gfx.display import Point
from ...ui.buttons import Button, Tile
from ...ui.widget import Touch, Widget
from .results import RECAP
from .scene import Scene

STRIP = Rect(4, 325, 632, 33)
COLUMNS, ROWS = 6, 2
SIZE = (14, 14)


class WipeButtons:
    def __init__(self, scene: Scene[Any], wipe: Callable[[str], object]) -> None:
        self._scene, self._wipe = scene, wipe
        self._page = 0

    def widgets(self) -> list[Widget]:
        exhibits, spots = self._scene.match.exhibits, self._scene.wipe_spots()
        if spots is not None:
            return self._crosses(spots)
        slots = look.grid(STRIP, COLUMNS, ROWS, 1)
        more: list[Widget] = []
        if len(exhibits) > len(slots):
            # Translators: To wipe is to take a rude drawing or answer off every screen.
            more.append(Button(slots.pop(), t("More to wipe ▶"), self._turn_page, "blue"))
            exhibits = exhibits[self._page % -(-len(exhibits) // len(slots)) * len(slots) :]
        pairs = zip(slots, exhibits, strict=False)
        return [*(self._button(slot, t("Wipe: {label}", label=one.label), one.key) for slot, one in pairs), *more]

    def on_result(self) -> list[Widget]:
        return self._crosses(self._scene.recap_wipe_spots(RECAP))

    def _button(self, slot: Rect, label: str, key: str) -> Button:
        return Button(slot, label, partial(self._wipe, key), "dusk", key=f"wipe {key}")

    def _crosses(self, spots: dict[str, Point]) -> list[Widget]:
        keys = (one.key for one in self._scene.match.exhibits if one.key in spots)
        return [wipe_cross(spots[key], key, self._wipe) for key in keys]

    def _turn_page(self) -> None:
        self._page += 1


def wipe_cross(spot: Point, key: str, wipe: Callable[[str], object]) -> Tile:
    slot = Rect((spot[0] - SIZE[0], spot[1]), SIZE)
    return Tile(slot, "Wipe", partial(wipe, key), "dusk", paint=_paint_cross, key=f"wipe {key}")


def _paint_cross(canvas: Surface, face: Rect, touch: Touch) -> None:
    text.write(canvas, "×", face.center, "yellow" if touch.hovered else "white", anchor="center")
