"""The registry of games."""

from collections.abc import Mapping
from typing import Any

import msgspec

from .deny_conquer.rules import DenyConquer
from .library import Library
from .options import Options, Value
from .rps.rules import RockPaperScissors
from .rules import Game, Refusal
from .steal_share.rules import StealShare
from .three.rules import GameOfThree
from .trivia.rules import Trivia

AnyGame = Game[Any]

_ALL: tuple[type[AnyGame], ...] = (
    StealShare,
    DenyConquer,
    Trivia,
    RockPaperScissors,
    GameOfThree,
)
GAMES = {game.name: game for game in _ALL}


def find_game(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise Refusal("unknown_game", f"There is no such game. Choose from: {', '.join(GAMES)}.")
    return GAMES[name]


def make_options(game: type[AnyGame], values: Mapping[str, Value], library: Library) -> Options:
    """The game's default options, changed by values that nobody has checked yet."""
    dials = {dial.key: dial for dial in game.dials(library)}
    for key, value in values.items():
        if key not in dials:
            raise Refusal("bad_option", f"The options of {game.title} are: {', '.join(dials)}.")
        if not dials[key].allows(value):
            raise Refusal("bad_option", dials[key].demand())
    try:
        return msgspec.convert(values, game.options_type)
    except msgspec.ValidationError as error:
        raise Refusal("bad_option", f"An option has the wrong type: {error}.") from None
