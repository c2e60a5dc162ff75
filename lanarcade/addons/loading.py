"""Finding the games in the per-user folder and in installed packages."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path

from ..engine.registry import Games, by_name
from ..engine.text import printable
from ..games.built_in import GAMES
from ..home import home, python_files
from ..worker.parent import Fault
from .addon import Addon
from .channel import Load

MOST_FILE_BYTES = 1_000_000


@contextmanager
def all_games(report: Callable[[str], object]) -> Iterator[Games]:
    """The built-in games and those from outside. One that cannot be used is reported, and the rest load."""
    loaders = [partial(_from_file, path) for path in python_files(home() / "games")]
    loaders += [
        partial(Addon, Load(point.value), point.value, point.module.partition(".")[0])
        for point in entry_points(group="lanarcade.games")
    ]
    games = dict(GAMES)
    with ExitStack() as stack:
        with ThreadPoolExecutor(4) as pool:
            loads = [pool.submit(loader) for loader in loaders]
        for load in loads:
            try:
                addon = load.result()
            except Fault as fault:
                report(f"A game was not loaded. {fault}")
                continue
            stack.callback(addon.close)
            for problem in addon.faults:
                report(printable(problem))
            for game in addon.games:
                if games.setdefault(game.name, game) is not game:
                    report(printable(f"A game was not loaded. {addon.label}: another game is called {game.name}"))
        yield by_name(games.values())


def _from_file(path: Path) -> Addon:
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise Fault(printable(f"{path.name}: is larger than {MOST_FILE_BYTES // 10**6} MB"))
        return Addon(Load(printable(str(path)), path.read_bytes()), path.name)
    except OSError as error:
        raise Fault(printable(f"{path.name}: cannot be read: {error.strerror}")) from None
