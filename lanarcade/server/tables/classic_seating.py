"""Where classic players sit. They see no table and cannot choose one."""

from ...engine.game import AnyGame
from ...engine.options import Options
from ..people.player import Player
from .table import Table
from .tables import Tables


def seat_classic(tables: Tables, player: Player, game: type[AnyGame]) -> None:
    """At the table likeliest to start. Where READY carries a pick, the translator says it."""
    table = max(_suitable(tables, game), key=lambda table: table.all_ready, default=None)
    (table or tables.new(game, _options(tables, game))).sit(player, ready=not game.seating.picks)


def gather_classic(tables: Tables) -> None:
    """Moves them on from tables where they might wait for ever, latest first."""
    for table in reversed(list(tables)):
        for player in [] if table.match else [member for member in table.members if member.classic]:
            if not table.match and (better := _better_than(tables, table)):
                _move(player, table, better)


def _move(player: Player, table: Table, other: Table) -> None:
    """They may have been told a colour, and cannot be told another."""
    table.members.remove(player)
    for member in other.members:
        if member.colour == player.colour and not member.classic and not other.match:
            member.colour = other.free_colour()
    other.sit(player, player.ready, player.pick, player.colour)
    table.carry_on(None)


def _better_than(tables: Tables, table: Table) -> Table | None:
    others = (other for other in _suitable(tables, table.game) if other is not table and other.all_ready)
    if _is_lingering(table):
        return next(others, None) or tables.new(table.game, _options(tables, table.game))
    if table.owner and table.owner.classic:  # Never to a smaller table, or they would move back and forth.
        return next((other for other in others if len(other.members) >= len(table.members)), None)
    return None


def _suitable(tables: Tables, game: type[AnyGame]) -> list[Table]:
    options = _options(tables, game)
    free = (table for table in tables if table.game is game and table.is_open)
    return [table for table in free if table.options == options and not _is_lingering(table)]


def _is_lingering(table: Table) -> bool:
    """Its match is over, and someone has yet to ask for another. They may never."""
    return table.lineup is not None and not all(member.ready or member.classic for member in table.members)


def _options(tables: Tables, game: type[AnyGame]) -> Options:
    options = tables.menu.defaults[game.name]
    return options if game.seating.suits_classic(options) else game.options_type()
