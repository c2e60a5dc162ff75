"""Saving a run, and opening one again."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from lanarcade.engine.words import joined, t, tc
from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.reports.files import default_export_path
from lanarcade.sheets.writing import write_csv
from lanarcade.tournament import Competitor, Results
from lanarcade.tournament.saved import MOST_BYTES, Card, read_run, run_bytes

from ...gfx import text
from .styles import Character, cast_of


def save_run(results: Results, cast: Mapping[str, Character]) -> str:
    """Returns what to tell the player."""
    cards = {name: Card(cast[name].about, cast[name].avatar) for name in results.names if name not in STRATEGIES}
    # Translators: One tournament between strategies, in the Lab.
    run = text.said(tc("in a file's name", "run"))
    try:
        path = default_export_path(f"lanarcade-{run}-{datetime.now():%Y-%m-%d-%H%M}", ".json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(run_bytes(results, cards))
        with path.with_suffix(".csv").open("wb") as sheet:
            write_csv(sheet, results.rows())
    except OSError as error:
        return t("It could not be saved: {reason}.", reason=error.strerror)
    advice = t("Drop it on the Lab to see it again. Beside it is a sheet, with a row for each entrant.")
    return joined("\n\n", [str(path), advice])


def open_run(source: Path | bytes) -> tuple[Results, dict[str, Character]]:
    """Raises BadRun or OSError."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            results, cards = read_run(file.read(MOST_BYTES + 1), source.name)
    else:
        results, cards = read_run(source)
    return results, {who.name: who for who in cast_of([Competitor(name) for name in results.names], cards)}
