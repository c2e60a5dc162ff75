"""Whether the person at a device has agreed that they are the student whom it is taken for."""

import re

from .mirror import Mirror


class NameCheck:
    """It is due once in each event that has names, since the device may have changed hands."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._vouched, self._doubted = "", False

    @property
    def due(self) -> bool:
        return bool(self._mirror.house.student) and (self._doubted or self._event not in ("", self._vouched))

    def vouch(self) -> None:
        self._vouched, self._doubted = self._event, False

    def doubt(self) -> None:
        self._doubted = True

    def typed(self, text: str) -> None:
        """An id is easily mistyped as a classmate's, so its owner's name is checked. A typed name needs no check."""
        self._vouched, self._doubted = self._event, bool(re.search(r"[\d@]", text))

    @property
    def _event(self) -> str:
        event = self._mirror.event
        return event.event if event and event.real_names and event.phase != "over" and self._mirror.standing else ""
