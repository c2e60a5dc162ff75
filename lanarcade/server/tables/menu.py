"""What the server offers to play: its games, their default options, and its packs."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from ...decks.dealer import Dealer
from ...engine.game import AnyGame, make_options
from ...engine.library import Library
from ...engine.options import Options, Value
from ...engine.registry import Games
from ...engine.words import tn
from ...protocol.messages import BotInfo, GameInfo
from ...quiz.stock import Loans, Stock


class Menu:
    def __init__(self, games: Games, stock: Stock, wishes: Mapping[str, Mapping[str, Value]], dealer: Dealer) -> None:
        """`wishes` are, by game, the options that the host has set for the whole server."""
        self.games, self.wishes, self.dealer = games, wishes, dealer
        self.defaults: dict[str, Options] = {}
        self._wanted = {name: make_options(game, wishes.get(name, {}), stock.packs) for name, game in games.items()}
        self.restock(stock)

    def restock(self, stock: Stock) -> None:
        self.stock = stock
        for name, options in self._wanted.items():
            key = self.games[name].pack_option
            lost = key and getattr(options, key) not in stock.shared
            self.defaults[name] = replace(options, **{key: ""}) if lost else options

    def described(self, host: bool) -> tuple[GameInfo, ...]:
        packs = self.stock.seen_by(host)
        return tuple(_describe(game, packs, self.defaults[name]) for name, game in self.games.items())

    def options(
        self, game: type[AnyGame], changes: Mapping[str, Value], base: Options | None = None, host: bool = False
    ) -> Options:
        """Only a host's changes may name a private pack."""
        changed = make_options(game, changes, self.stock.seen_by(host))
        return replace(
            base or self.defaults[game.name], **{key: getattr(changed, key) for key in game.implied(changes)}
        )

    def loans(self, game: type[AnyGame], changes: Mapping[str, Value]) -> Loans:
        """For changes that `options` has allowed."""
        return self.stock.lend([changes.get(game.pack_option, "")])


def _describe(game: type[AnyGame], library: Library, defaults: Options) -> GameInfo:
    bots = tuple(BotInfo(kind.name, kind.title, kind.about, kind.avatar) for kind in game.bots)
    return GameInfo(
        game.name,
        game.about.title,
        game.about.card,
        game.option_specs(library),
        game.seating.picks,
        game.seating.pick_unit,
        bots,
        asdict(defaults),
        game.about.unit,
        game.seating.quorum(defaults),
        game.about.typed,
        game.about.closing,
        game.party.keys,
        cabinet=game.about.cabinet,
        practice_bots=game.about.practice_bots,
        offered=game.about.offered,
        how_to=game.about.how_to,
        finale=game.party.finale,
        fewest=1 if game.bots else game.seating.least,
        needs="" if game.bots else tn("Needs {count} person", "Needs {count} people", game.seating.least),
    )
