"""The `lanarcade` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..engine.text import printable
from ..starting import load_program
from .arguments import Mistake, Parser

# Each is a module here, with `add_arguments` and `run`. Only the one that is asked for is imported.
COMMANDS = {
    "serve": "Run a dedicated server.",
    "console": "Play in a terminal.",
    "history": "List, rate and export the matches you have hosted.",
    "class": "Check a class list, and keep it as a class.",
    "quiz": "Check a question file.",
    "tournament": "Play a round robin of Steal or Share strategies.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may be in a script that the output's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    listing = "\n".join(f"  {name:<12}{about}" for name, about in COMMANDS.items())
    parser = Parser(
        prog="lanarcade",
        description=f"LAN Arcade without its window, which is lanarcade-client.\n\ncommands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"LAN Arcade {__version__}")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="add --help to learn about it")
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = parser.parse_args(words[:1] or ["--help"]).command
    command = load_program(f"{__package__}.{'classes' if name == 'class' else name}")
    parser = Parser(prog=f"lanarcade {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    try:
        status: int = command.run(parser.parse_intermixed_args(words[1:]))
        sys.stdout.flush()
    except Mistake as mistake:
        print(f"{parser.prog}: {printable(str(mistake))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Whoever was reading has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
