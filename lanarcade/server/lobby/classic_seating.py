"""Where classic players sit. They see no table and cannot choose one. Only the lobby thread is here."""

from collections.abc import Callable, Mapping

from ...engine.game import AnyGame
from ...engine.options import Options
from .player import Player
from .table import Table


class ClassicSeating:
    def __init__(
        self,
        tables: Mapping[int, Table],
        defaults: Mapping[str, Options],
        new_table: Callable[[type[AnyGame], Options], Table],
    ) -> None:
        self._tables = tables
        self._defaults = defaults
        self._new_table = new_table

    def seat(self, player: Player, game: type[AnyGame]) -> None:
        """At the table likeliest to start."""
        table = max(self._suitable(game), key=lambda table: table.all_ready, default=None)
        # Where READY carries a pick, the translator says it.
        (table or self._new_table(game, self._options(game))).sit(player, ready=not game.seating.picks)

    def gather(self) -> None:
        """Moves them on from tables where they might wait for ever, latest first."""
        for table in reversed(list(self._tables.values())):
            for player in [] if table.running else [member for member in table.members if member.classic]:
                if not table.running and (better := self._better_than(table)):
                    table.hand_over(player, better)

    def _better_than(self, table: Table) -> Table | None:
        others = (other for other in self._suitable(table.game) if other is not table and other.all_ready)
        if table.is_lingering:
            return next(others, None) or self._new_table(table.game, self._options(table.game))
        if table.owner and table.owner.classic:  # Never to a smaller table, or they would move back and forth.
            return next((other for other in others if len(other.members) >= len(table.members)), None)
        return None

    def _suitable(self, game: type[AnyGame]) -> list[Table]:
        options = self._options(game)
        tables = (table for table in self._tables.values() if table.game is game and table.is_open)
        return [table for table in tables if table.options == options and not table.is_lingering]

    def _options(self, game: type[AnyGame]) -> Options:
        options = self._defaults[game.name]
        return options if game.seating.suits_classic(options) else game.options_type()
