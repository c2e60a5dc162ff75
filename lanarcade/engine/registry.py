"""Finding a game, and a bot for it, by name."""

from collections.abc import Iterable, Mapping, Sequence

from .bots import BotKind
from .game import AnyGame
from .refusal import Refusal
from .words import t


def find_game(games: Mapping[str, type[AnyGame]], name: str) -> type[AnyGame]:
    if name not in games:
        raise Refusal("unknown_game", t("There is no such game. Choose from: {names}.", names=", ".join(games)))
    return games[name]


def find_bot(game: str, bots: Sequence[BotKind], name: str = "") -> BotKind:
    if not bots:
        raise Refusal("no_bots", t("Bots cannot play that game. It needs people."))
    for kind in bots:
        if name in ("", kind.name):
            return kind
    names = ", ".join(kind.name for kind in bots)
    raise Refusal("unknown_bot", t("There is no such bot for {game}. Choose from: {names}.", game=game, names=names))


Games = Mapping[str, type[AnyGame]]


def by_name(games: Iterable[type[AnyGame]]) -> dict[str, type[AnyGame]]:
    """In the order in which players see them."""
    return {game.name: game for game in sorted(games, key=lambda game: (game.about.order, game.about.title))}
