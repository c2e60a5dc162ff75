"""The host's page's download of the strategy race."""

from msgspec import Struct

from ...engine.refusal import Refusal
from ...engine.words import t
from ...reports.race_sheet import MakeRaceSheet
from ...worker.child_jobs import run_or_refuse
from ..lobby.thread import Lobby


class RaceFile(Struct):
    xlsx: bool = False


def race_file(lobby: Lobby, asked: RaceFile) -> bytes:
    held, raced = lobby.call(lambda parts: (parts.race.held(), parts.race.has_rankings))
    if not raced:
        raise Refusal("not_found", t("No race has been run."))
    sheet: bytes = run_or_refuse(MakeRaceSheet(held, asked.xlsx))
    return sheet
