"""Noticing that most of a room has lost its link at once, and that it is back."""

from collections.abc import Sequence

from ..people.player import Player

SILENT_SECONDS = 4  # Clients ping every three.
AT_ONCE_SECONDS = 12
STRAGGLER_SECONDS = 10  # Once most are back, how long the rest are waited for.


def _quiet_since(player: Player, now: float) -> float | None:
    if (peer := player.peer) is None:
        return player.dropped_at
    return peer.heard if peer.heard is not None and now - peer.heard > SILENT_SECONDS else None


class LinkWatch:
    def __init__(self) -> None:
        self._missing: set[str] = set()
        self._excused: dict[str, float | None] = {}  # Absences that have had their pause.
        self._most_back: float | None = None

    def outage(self, players: Sequence[Player], now: float) -> float | None:
        """If most have just gone quiet, for how many seconds they have been."""
        quiet = {player.id: _quiet_since(player, now) for player in players}
        recent = {
            key: since
            for key, since in quiet.items()
            if since is not None and now - since < AT_ONCE_SECONDS and since != self._excused.get(key)
        }
        here = sum(since is None for since in quiet.values())
        if len(recent) <= here:
            return None
        self._missing, self._most_back = {*recent, *(key for key, since in quiet.items() if since is None)}, None
        return min(now - max(recent.values()), SILENT_SECONDS)

    def is_over(self, players: Sequence[Player], now: float) -> bool:
        back = [_quiet_since(player, now) is None for player in players if player.id in self._missing]
        self._most_back = (self._most_back or now) if 2 * sum(back) > len(back) else None
        return all(back) or (self._most_back is not None and now - self._most_back > STRAGGLER_SECONDS)

    def excuse(self, players: Sequence[Player], now: float) -> None:
        """The event goes on, so those who are still quiet must not stop it again."""
        self._excused = {player.id: _quiet_since(player, now) for player in players}
