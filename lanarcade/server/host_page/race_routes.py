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
    races = lobby.call(lambda parts: parts.race.rankings())
    if not races:
        raise Refusal("not_found", t("No race has been run."))
    sheet: bytes = run_or_refuse(MakeRaceSheet(races, asked.xlsx))
    return sheet
