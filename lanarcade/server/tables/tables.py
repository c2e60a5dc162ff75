"""All the tables."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ...engine.game import AnyGame
from ...engine.options import Options
from ...engine.phrase import ENGLISH
from ...engine.refusal import Refusal
from ...engine.registry import find_bot
from ...engine.words import joined, t
from ...protocol.messages import STRANGER, Listing, Notice
from ...quiz.stock import NO_LOANS, Loans, Stock
from ..clock import Later
from ..people.people import unique_name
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


def new_bot(game: type[AnyGame], name: str, company: Sequence[Player]) -> Player:
    kind = find_bot(game.name, game.bots, name)
    taken = {  # Someone may have the name by which one of the company knows this bot.
        language.say(member.name).casefold().replace(language.say(kind.title).casefold(), kind.title.casefold())
        for language in {ENGLISH, *(member.language for member in company)}
        for member in company
    }
    title = unique_name(kind.title, taken)
    if title.startswith(kind.title):  # As a phrase, with its number, it is said in each viewer's language.
        title = joined("", [kind.title, title.removeprefix(kind.title)])
    return Player(f"bot-{secrets.token_hex(4)}", title, kind.avatar, bot=kind)


def require_free(player: Player) -> None:
    if player.table:
        raise Refusal("at_a_table", t("Leave your table first."))
