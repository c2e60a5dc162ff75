"""All the tables."""

import secrets
from collections.abc import Callable, Iterator
from itertools import count

from ...engine.game import AnyGame
from ...engine.options import Options
from ...engine.refusal import Refusal
from ...engine.registry import find_bot
from ...engine.words import t
from ...protocol.messages import STRANGER, Listing, Notice
from ...quiz.stock import NO_LOANS, Loans, Stock
from ..clock import Later
from ..people.player import Player, cause_of
from .matches import Matches
from .menu import Menu
from .table import Table

NAMES_LISTED = 4


class Tables:
    def __init__(self, menu: Menu, matches: Matches, later: Later, changed: Callable[[str], object]) -> None:
        self.menu, self.matches = menu, matches
        self._later, self._changed = later, changed
        self._by_id: dict[int, Table] = {}
        self._ids = count(1)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._by_id.values()))

    def find(self, table_id: int) -> Table:
        if table_id not in self._by_id:
            raise Refusal("no_such_table", t("That table has closed."))
        return self._by_id[table_id]

    def of(self, player: Player) -> Table | None:
        return self._by_id.get(player.table) if player.table else None

    def announce(self, player: Player) -> None:
        """Tells their table, if they have one, of a change in them."""
        if table := self.of(player):
            table.announce(player)

    def new(self, game: type[AnyGame], options: Options, loans: Loans = NO_LOANS) -> Table:
        table = Table(next(self._ids), game, options, self.menu, self._later, self._table_changed, self.matches.start)
        table.loans = loans
        self._by_id[table.id] = table
        return table

    def is_standard(self, table: Table) -> bool:
        return not table.booking and table.options == self.menu.defaults[table.game.name]

    def listings(self, most: int) -> tuple[Listing, ...]:
        """Open tables first, so that a busy server still shows somewhere to sit."""
        tables = sorted(self, key=lambda table: not table.is_open)[:most]
        return tuple(map(self._listing, sorted(tables, key=lambda table: table.id)))

    def restock(self, stock: Stock) -> None:
        withdrawn = stock.withdrawn_since(self.menu.stock)
        self.menu.restock(stock)
        for table in self:
            if table.match and not (table.loans or table.manners.in_lesson) and table.match.game.asks_any(withdrawn):
                table.match.tell("halt")
                for player in table.members + table.watchers:
                    player.send(Notice(t("The host has taken back some of this match's questions, so it ends here.")))
            table.review_pack()

    def _table_changed(self, table: Table, by: Player | None) -> None:
        if not table.members:
            self._by_id.pop(table.id, None)
        self._changed(cause_of(by))

    def _listing(self, table: Table) -> Listing:
        return Listing(
            table.id,
            table.game.name,
            tuple(STRANGER if table.manners.anonymous else member.name for member in table.members[:NAMES_LISTED]),
            len(table.members),
            table.seats,
            sum(member.ready for member in table.members),
            table.match is not None,
            table.is_open,
            self.is_standard(table),
            bool(table.booking),
        )


def new_bot(game: type[AnyGame], name: str) -> Player:
    """Its table numbers it, if need be."""
    kind = find_bot(game.name, game.bots, name)
    return Player(f"bot-{secrets.token_hex(4)}", kind.title, kind.avatar, bot=kind)


def require_free(player: Player) -> None:
    if player.table:
        raise Refusal("at_a_table", t("Leave your table first."))
