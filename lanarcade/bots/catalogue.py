"""The registry of bots. The first of each game is its default."""

from ..games.rules import Refusal
from . import deny_conquer, rps, steal_share, three, trivia
from .bot import BotKind

BOTS: dict[str, tuple[BotKind, ...]] = {
    "steal-share": steal_share.KINDS,
    "deny-conquer": deny_conquer.KINDS,
    "trivia": trivia.KINDS,
    "rps": rps.KINDS,
    "three": three.KINDS,
}


def find_bot(game: str, name: str = "") -> BotKind:
    for kind in BOTS[game]:
        if name in ("", kind.name):
            return kind
    names = ", ".join(kind.name for kind in BOTS[game])
    raise Refusal("unknown_bot", f"There is no such bot for {game}. Choose from: {names}.")
