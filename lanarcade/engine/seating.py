"""How a game's tables fill: how many sit, when they start, and who may come late."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .options import Options, Value, specs_of


@dataclass(frozen=True, kw_only=True)
class SeatingPlan:
    least: int = 2
    most: int = 2  # At a table that the server sizes for a group.
    option: str = ""  # The option that sets the number of seats. Without one, every table has `most`.
    besides: int = 0  # Seats that the option does not count.

    waits_to_fill: bool = False  # Otherwise a match starts as soon as `least` are ready.
    ready_on_arrival: bool = False
    picks: tuple[int, ...] = ()  # What a player can choose from when saying READY.
    pick_unit: str = ""  # The key of the option that the choice stands in for.
    one_quick_table: bool = False  # When it is full, Quick play is refused.
    among_friends: Mapping[str, Value] = field(default_factory=dict)  # The options that a window's server changes.

    late_at_tables: bool = False  # Whether someone may join an ordinary table's running match.
    most_entrants: int = 0  # How many may join it in all, leavers included. By default, as many as it has seats.
    late_in_events: bool = False  # Whether an event seats latecomers in a running match, up to `most`.
    needs_stand_in: bool = False  # In an event, the game's first bot plays for whoever is away.

    # Whether the game's classic protocol can carry a match with these options. It must carry the defaults.
    suits_classic: Callable[[Any], bool] = lambda options: True

    def seats(self, options: Options) -> int:
        return int(getattr(options, self.option)) + self.besides if self.option else self.most

    def quorum(self, options: Options) -> int:
        """How many ready players start a match without being told to."""
        return self.seats(options) if self.waits_to_fill else self.least

    def room_for(self, players: int) -> dict[str, Value]:
        """The options that give a seat to this many, up to `most`."""
        return {self.option: max(players, self.least) - self.besides} if self.option else {}

    def admits_late(self, options: Options, seats_used: int) -> bool:
        """Whether a running match can take one more, given room at the table."""
        return self.late_at_tables and seats_used < (self.most_entrants or self.seats(options))

    def check(self, game: str, options_type: type[Options]) -> None:
        """Raises TypeError if a table could not have the seats that the plan and the options each promise."""
        specs = {spec.key: spec for spec in specs_of(options_type)}
        if not 1 <= self.least <= self.most:
            raise TypeError(f"{game} cannot seat from {self.least} to {self.most}.")
        if "seats" in specs and not self.option:
            raise TypeError(f'{game} has an option called seats, so its SeatingPlan needs option="seats".')
        spec = specs.get(self.option)
        if self.option and not (spec and all(spec.allows(size - self.besides) for size in (self.least, self.most))):
            raise TypeError(
                f"{game} needs an option called {self.option} that gives {self.least} to {self.most} seats."
            )
