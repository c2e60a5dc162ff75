"""The `lanarcade-client` command."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence

from lanarcade.cli.arguments import Parser, add_allow_host, player_name
from lanarcade.logs import start_logging
from lanarcade.protocol.address import Address, parse_address
from lanarcade.stop_signals import on_stop_signals


def _address(text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="lanarcade-client", description="The LAN Arcade window.")
    parser.add_argument("--join", metavar="ADDRESS[:PORT]", type=_address, help="go straight to this server")
    parser.add_argument("--name", type=player_name, help="play under this name, this time")
    add_allow_host(parser)
    parser.add_argument("--verbose", action="store_true", help="log messages, with secrets and pending moves masked")
    options = parser.parse_args(arguments)
    start_logging(logging.DEBUG if options.verbose else logging.WARNING)

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from .gfx.display import NoDisplay
    from .screens.title import Title
    from .ui.app import App

    try:
        app = App(options.name)
    except NoDisplay as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    # Left to SDL, SIGTERM would look like the close button, which may stop to ask.
    on_stop_signals(lambda *_: app.quit())
    try:
        title = Title(app, tuple(options.allow_host))
        app.push(title)
        if options.join:
            title.join((options.join,), options.name)
        else:
            title.resume(options.name)
        app.draw()
        app.display.flip()
        logging.getLogger("lanarcade").debug("The window is open.")
        app.run()
    except KeyboardInterrupt:
        return 130
    finally:
        app.close()
    return 0
