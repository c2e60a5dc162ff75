"""How a game is played in a party, where the whole room waits for the slowest table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .options import Value


@dataclass(frozen=True, kw_only=True)
class PartyPlan:
    options: Callable[[int], Mapping[str, Value]] = lambda players: {}  # For a table of this many.
    in_a_show: Mapping[str, Value] = field(default_factory=dict)  # More options, for a party of several games.
    keys: tuple[str, ...] = ()  # The options that the host is offered.
    finale: bool = False  # Its scores are party points won and lost, from those in `Entrant.points`.
