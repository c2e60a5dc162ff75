"""Saving a run, and opening one again."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.reports.files import default_export_path
from lanarcade.sheets.writing import write_csv
from lanarcade.tournament import Competitor, Results
from lanarcade.tournament.saved import MOST_BYTES, BadRun, Card, read_run, run_bytes

from .styles import Character, cast_of

STEM = "lanarcade-run"


def save_run(results: Results, cast: Mapping[str, Character]) -> str:
    """Returns what to tell the player."""
    cards = {name: Card(cast[name].about, cast[name].avatar) for name in results.names if name not in STRATEGIES}
    try:
        path = default_export_path(f"{STEM}-{datetime.now():%Y-%m-%d-%H%M}", ".json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(run_bytes(results, cards))
        with path.with_suffix(".csv").open("wb") as sheet:
            write_csv(sheet, results.rows())
    except OSError as error:
        return f"It could not be saved: {error.strerror}."
    return f"{path}\n\nDrop it on the Lab to see it again. Beside it is a sheet, with a row for each entrant."


def open_run(source: Path | bytes) -> tuple[Results, dict[str, Character]]:
    """Raises BadRun."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise BadRun(f"cannot be read: {error.strerror}") from None
    results, cards = read_run(source)
    return results, {who.name: who for who in cast_of([Competitor(name) for name in results.names], cards)}
