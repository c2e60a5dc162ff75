"""`lanarcade console`."""

import argparse
import os
import signal
import sys
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from ..bots.bot import Bot, BotKind
from ..bots.catalogue import find_bot
from ..console.doorstep import talk_way_in
from ..console.loop import Hire, Loop
from ..console.registry import NARRATORS
from ..console.replies import standard_input
from ..console.visit import CannotGoOn, ShutOut, Visit
from ..games.catalogue import GAMES
from ..games.rules import Refusal
from ..protocol.address import Address, parse_address
from ..protocol.requests import VERSION, Hello
from ..quiz.shelf import built_in
from ..remote.profile import Profile
from ..remote.remote import Remote
from .arguments import Mistake, between, player_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", metavar="ADDRESS", nargs="?", default="127.0.0.1", help="the server, or ADDRESS:PORT (127.0.0.1)")
    add("port", metavar="PORT", nargs="?", type=between(1, 65535), help="(7373)")
    add("--game", metavar="GAME", type=str.lower, choices=NARRATORS, help=f"{', '.join(NARRATORS)} (asks)")
    add("--name", type=player_name, help="what the others see (Player, or the bot's name)")
    add("--bot", metavar="NAME", nargs="?", const="", help="let a bot play (the game's first)")
    add("--matches", metavar="N", type=between(1, 10**9), help="leave after this many")


def run(arguments: argparse.Namespace) -> int:
    address = _address(arguments)
    game, hire, name, bot = arguments.game, None, "Player", ""
    if arguments.bot is not None:
        game = game or next(iter(NARRATORS))
        kind = _bot_kind(game, arguments.bot)
        hire, name, bot = _hirer(game, kind), kind.title, f"{game}-{kind.name}"
    elif game and not NARRATORS[game].typed:
        raise Mistake(f"{GAMES[game].title} needs a mouse. Play it in the window, or add --bot.")
    elif sys.stdin is None:
        raise Mistake("There is no input to read. Run it in a terminal, pipe lines in, or add --bot.")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A script's background job starts with it ignored.
    for stop in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, stop) and signal.getsignal(getattr(signal, stop)) == signal.SIG_DFL:
            signal.signal(getattr(signal, stop), signal.default_int_handler)
    hello = Hello(VERSION, arguments.name or name, password=os.environ.get("LANARCADE_PASSWORD", ""))
    with closing(Profile(bot=bot)) as profile:
        try:
            _play(address, hello, profile, Visit(game, arguments.matches, bot=bool(hire)), hire)
        except CannotGoOn as ending:
            raise Mistake(str(ending)) from None
    return 0


def _play(address: Address, hello: Hello, profile: Profile, visit: Visit, hire: Hire | None) -> None:
    while True:
        try:
            with ExitStack() as stack:
                player = hire or stack.enter_context(standard_input())
                return Loop(partial(Remote, address, hello, profile=profile), visit, player).run()
        except ShutOut as shut_out:
            hello = talk_way_in(shut_out, address, hello, profile)


def _address(arguments: argparse.Namespace) -> Address:
    try:
        address = parse_address(arguments.address)
    except ValueError as error:
        raise Mistake(str(error)) from None
    return address._replace(port=arguments.port or address.port)


def _bot_kind(game: str, name: str) -> BotKind:
    try:
        return find_bot(game, name.lower())
    except Refusal as refusal:
        raise Mistake(refusal.reason) from None


def _hirer(game: str, kind: BotKind) -> Hire:
    library = built_in()

    def hire(playing: str, pace: float) -> Bot[Any]:
        """The table's owner may have changed the game."""
        return (kind if playing == game else find_bot(playing)).hire(pace, library)

    return hire
