"""A tournament in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..games.steal_share.scoring import SHARE
from ..tournament import Results

ROUNDS_A_LINE = 50


@contextmanager
def progress_bar(matches: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "Playing", BarColumn(), MofNCompleteColumn(), "matches", TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=matches)
        yield lambda over: bar.update(task, completed=over)


def show_results(results: Results, pair: Sequence[str] | None) -> None:
    console, terms = Console(highlight=False), results.terms

    def shown(name: str) -> Text:
        """Replaced here, before its column is measured."""
        return Text(name.encode(console.encoding, "replace").decode(console.encoding))

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("#", justify="right")
    table.add_column("Strategy", overflow="fold")
    for heading in ("Coins a match", "A round", "Shared", "Won-drew-lost"):
        table.add_column(heading, justify="right")
    for place, name, coins, shared, wins, draws, losses in results.standings():
        figures = f"{coins:.1f}", f"{coins / results.rounds:.3f}", f"{shared:.0%}", f"{wins}-{draws}-{losses}"
        table.add_row(str(place), shown(name), *figures, style="bold yellow" if place == 1 else None)
    for name in results.fouls:
        table.add_row("-", shown(name), "disqualified", style="red")
    console.print(table)
    if pair and set(pair) <= set(results.names):
        console.print("\nTheir first match. A dot is a share, and an x a steal.")
        moves, match = results.moves(*pair), Table.grid(padding=(0, 2))
        for start in range(0, len(moves), ROUNDS_A_LINE):
            for side, name in enumerate(pair):
                row = "".join("." if both[side] == SHARE else "x" for both in moves[start : start + ROUNDS_A_LINE])
                match.add_row("" if side else str(start + 1), shown(name), row)
        console.print(match)
    payoffs, ending = ",".join(map(str, terms.payoffs)), f" --ending {terms.ending}" * bool(terms.ending)
    again = f"--rounds {terms.rounds}{ending} --repeat {terms.repeat} --noise {terms.noise} --payoffs {payoffs}"
    console.print(f"\nPlayed with {again} --seed {terms.seed}", style="dim", soft_wrap=True)
