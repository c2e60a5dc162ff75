"""Noticing that most of a room has lost its link at once, and that it is back.

Connections cost a guest nothing, so they are not what is counted. A device counts once, if its player has moved, or
was there from the start and has not yet let a turn go by. And one address cannot outweigh several.
Guests from outside all hang on one proxy or tunnel, so they are also counted as a room of their own.
"""

from collections.abc import Iterable, Sequence

from ..people.player import Player

SILENT_SECONDS = 4  # Clients ping every three.
AT_ONCE_SECONDS = 12
CUT_OFF_SECONDS = 60  # A tunnel that stalls is found out only when two checks of it have timed out.
STRAGGLER_SECONDS = 10  # Once enough are back, how long the rest are waited for.
LONGEST_SECONDS = 120  # After this, one guest is enough.
FEWEST_OUTSIDE = 2  # So many devices must go together before the way in is blamed.


def quiet_since(player: Player, now: float) -> float | None:
    if (peer := player.peer) is None:
        return player.dropped_at
    return peer.heard if peer.heard is not None and now - peer.heard > SILENT_SECONDS else None


def devices(players: Iterable[Player]) -> set[str]:
    return {player.device or player.id for player in players}


def _outsiders(players: Iterable[Player]) -> list[Player]:
    return [one for one in players if one.hangs_on_way_in]


def dropped_together(lost: set[str], here: set[str], fewest: int = FEWEST_OUTSIDE) -> bool:
    """Of devices: whether enough have gone, and more than are left."""
    return len(lost - here) >= fewest and len(lost - here) > len(here)


def _outweigh(lost: Sequence[Player], here: Sequence[Player], fewest: int) -> bool:
    more_addresses = len({one.caller for one in lost}) >= len({one.caller for one in here if not one.host})
    return more_addresses and dropped_together(devices(lost), devices(here), fewest)


class LinkWatch:
    def __init__(self) -> None:
        self._founders: set[str] | None = None
        self._moved: set[str] = set()
        self._missing: set[str] = set()
        self._missing_outside: set[str] = set()  # Only if it is the way in that has failed.
        self._excused: dict[str, float | None] = {}  # Absences that have had their pause.
        self._began = 0.0
        self._enough_back: float | None = None

    def note(self, moved: Iterable[str], missed: Iterable[str]) -> None:
        self._moved.update(moved)
        if self._founders:
            self._founders.difference_update(missed)

    def outage(self, players: Sequence[Player], now: float) -> float | None:
        """If most have just gone quiet, for how many seconds they have been."""
        if not players:
            return None
        if self._founders is None:
            self._founders = {player.id for player in players if player.peer}
        quiet = {one: quiet_since(one, now) for one in players if one.id in self._moved or one.id in self._founders}
        here = [one for one, since in quiet.items() if since is None]
        recent = {
            one: since
            for one, since in quiet.items()
            if since is not None
            and now - since < (CUT_OFF_SECONDS if one.cut_off else AT_ONCE_SECONDS)
            and since != self._excused.get(one.id)
        }
        far, near = _outsiders(recent), _outsiders(here)
        enough = len(devices(far)) >= FEWEST_OUTSIDE
        way_failed = any(one.cut_off for one in far) or _outweigh(far, near, FEWEST_OUTSIDE)
        if not (way_failed or _outweigh(list(recent), here, 1)):
            return None
        self._missing_outside = {one.id for one in far} if way_failed or enough else set()
        self._missing, self._began, self._enough_back = {one.id for one in (*recent, *here)}, now, None
        return min(now - max(recent.values()), SILENT_SECONDS)

    def is_over(self, players: Sequence[Player], now: float) -> bool:
        """A host's own link says nothing of the Wi-Fi, so the event never goes on for a host alone."""
        awaited = [one for one in players if one.id in self._missing]
        back = [one for one in awaited if quiet_since(one, now) is None]
        overdue = now - self._began > LONGEST_SECONDS

        def mostly_back(group: list[Player]) -> bool:
            present = [one for one in group if quiet_since(one, now) is None]
            return not group or 2 * len(present) > len(group) or (overdue and any(not one.host for one in present))

        # Any person who is here from outside shows that the way in works. A script may be on this computer.
        way_works = overdue and any(not one.program for one in _outsiders(back))
        far = [] if way_works else [one for one in awaited if one.id in self._missing_outside]
        enough = mostly_back(awaited) and mostly_back(far)
        self._enough_back = (self._enough_back or now) if enough else None
        return back == awaited or (self._enough_back is not None and now - self._enough_back > STRAGGLER_SECONDS)

    def excuse(self, players: Sequence[Player], now: float) -> None:
        """The event goes on, so those who are still quiet must not stop it again."""
        self._excused = {player.id: quiet_since(player, now) for player in players}
