"""The view of a kit game that has scenes of its own."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import field

from .model import View
from .prompt import Prompt, ReplyValue
from .show import Award


class SceneView(View, frozen=True, tag="scene"):
    scene: dict[str, Any]  # As the game gave it. Everyone is sent the same.
    asked: Prompt | None
    note: str  # These two are the viewer's own.
    answer: ReplyValue | None
    awaited: tuple[int, ...]
    answered: tuple[int, ...]
    reveal: tuple[Literal["", "waiting", "showing"], int]
    counts: tuple[tuple[Award, tuple[int, ...]], ...]  # Once the match is over.
    bests: tuple[str, ...] = ()  # For each of those, the highest count in words.
    written: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def tv(self) -> tuple[Literal["", "waiting", "showing"], int]:
        return self.reveal

    def drama(self) -> float:
        return 1 if self.reveal[0] == "showing" else super().drama()

    def answers(self) -> Mapping[str, Sequence[str]]:
        return self.written

    def feats(self) -> Mapping[Award, Sequence[int]]:
        return dict(self.counts)
