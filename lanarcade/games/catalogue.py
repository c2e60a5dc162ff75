"""The registry of games."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from .deny_conquer.rules import DenyConquer
from .library import Library
from .options import Dial, Options, Value
from .rps.rules import RockPaperScissors
from .rules import Game, OptionsT, Refusal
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
    return checked_options(game.options_type, game.dials(library), values)


def checked_options(kind: type[OptionsT], dials: Sequence[Dial], values: Mapping[str, Value]) -> OptionsT:
    """The default options, changed by values that nobody has checked yet."""
    by_key = {dial.key: dial for dial in dials}
    for key, value in values.items():
        if key not in by_key:
            raise Refusal("bad_option", f"The options are: {', '.join(by_key)}.")
        if not by_key[key].allows(value):
            raise Refusal("bad_option", by_key[key].demand())
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        raise Refusal("bad_option", f"An option has the wrong type: {error}.") from None
