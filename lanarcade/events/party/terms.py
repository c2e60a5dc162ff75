"""What a host may ask of a party, and what is offered to begin with."""

from msgspec import Struct

from ...engine.game import make_options, party_options
from ...engine.options import Value
from ...engine.refusal import Refusal
from ...engine.registry import find_game
from ...engine.words import t
from ...protocol.requests import BeginParty
from ..event import Prepared
from ..inputs import Stock

USUAL_PLAYLIST = ("trivia", "turf", "heist", "turf", "vault")
USUAL_OPTIONS: dict[str, dict[str, Value]] = {"trivia": {"questions": 10}}


class PartyTerms(Struct, frozen=True, omit_defaults=True):
    playlist: tuple[str, ...]
    options: dict[str, dict[str, Value]] = {}  # By game.
    minutes: int = 0  # Of a night, which has no playlist.
    mingle: bool = False


def usual_options(stock: Stock) -> dict[str, dict[str, Value]]:
    """By game. What the host has set for the whole server comes first."""
    return {
        name: {key: stock.defaults.get(name, {}).get(key, value) for key, value in usual.items()}
        for name, usual in USUAL_OPTIONS.items()
    }


def prepared(request: BeginParty, stock: Stock) -> Prepared:
    """Raises Refusal."""
    for name in (*request.playlist, *request.options):
        game = find_game(stock.games, name)
        if game.about.offered == "alone":
            words = t("{game} is for one player, so it cannot be in a party.", game=game.about.title)
            raise Refusal("bad_option", words)
        wishes = party_options(game, game.seating.most) | request.options.get(name, {})
        if game.seating.seats(make_options(game, wishes, stock.packs)) < game.seating.most:
            raise Refusal("bad_option", t("An event sizes its own tables."))
    playlist, minutes = request.playlist, request.minutes
    title = t("Games night") if minutes else t("Party") if playlist[1:] else stock.games[playlist[0]].about.title
    packs = [options.get(stock.games[name].pack_option, "") for name, options in request.options.items()]
    return Prepared(title, PartyTerms(playlist, request.options, minutes, request.mingle or minutes > 0), packs)
