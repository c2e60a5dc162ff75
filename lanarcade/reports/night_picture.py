"""A night's picture to keep: what goes in it, and the folder in which it is saved."""

import os
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import platformdirs
from msgspec.structs import replace

from ..archive.nights import Nights, read_nights
from ..archive.reading import read_event
from ..engine.drawing import Drawing
from ..engine.phrase import ENGLISH, Language
from ..engine.wiping import key_of_drawing
from ..engine.words import t, tc
from ..events.party.awards import prizes
from ..home import home
from ..protocol.messages import Prize
from ..records.database import RecordsError, append_now, records_file
from ..records.record import Kept, Night, Wiped
from ..records.spool import read_spooled


class Poster(NamedTuple):
    night: Night
    season: int
    number: int  # Its place in the season, from 1.
    prizes: tuple[Prize, ...]
    drawings: tuple[Drawing, ...]


def poster_of(known: Nights, event: str, unsaved: Sequence[Kept] = ()) -> Poster:
    """Everyone is named as the night names them. Raises RecordsError."""
    for season in known.seasons:
        for later, night in enumerate(season.nights):
            if night.event == event:
                ledger = read_event(event, unsaved).event.ledger
                people = {one.person.player: one.person for one in night.places}
                won = (
                    replace(prize, winners=tuple(people[one.player] for one in prize.winners))
                    for prize in prizes(ledger)
                    if all(one.player in people for one in prize.winners)
                )
                drawings = (drawing for one in ledger.fixtures.values() if one.end for drawing in one.end.keepsakes)
                wiped = {one.key for one in (*read_spooled(), *unsaved) if isinstance(one, Wiped)}
                kept = (one for one in drawings if one.strokes and key_of_drawing(one.strokes) not in wiped)
                return Poster(night, season.number, len(season.nights) - later, tuple(won), tuple(kept))
    raise RecordsError(t("That night is not in the records."))


def png_of(poster: Poster, language: Language | None = None) -> bytes:
    """The window's own art draws it. That is found by name, so that only the process which draws loads Pygame.

    A `language` becomes that of all that this process draws.
    """
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if language:
        resolve_name("lanarcade.client.gfx.text:speak")(language)
    drawn: bytes = resolve_name("lanarcade.client.poster:png_of")(poster)
    return drawn


def pictures_folder() -> Path:
    if os.environ.get("LANARCADE_HOME"):
        return home() / "pictures"
    pictures = platformdirs.user_pictures_path()
    return (pictures if pictures.is_dir() else Path.home()) / "LAN Arcade"


def stamp_of(night: Night) -> str:
    return f"{date.fromtimestamp(night.at)}-{_plain(night.event)}"


def save_picture(stamp: str, png: bytes, language: Language = ENGLISH) -> Path:
    """It replaces that night's picture in that language. The stamp may be another server's. Raises RecordsError."""
    word = language.say(tc("in a file's name", "games-night"))
    return _write(pictures_folder() / f"{word}-{_plain(stamp)}.png", png)


def _write(path: Path, png: bytes) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except OSError as error:
        raise RecordsError(
            t("The picture cannot be saved in {folder}: {reason}.", folder=str(path.parent), reason=error.strerror)
        ) from None
    return path


def redraw_changed(before: Nights, after: Nights, language: Language) -> None:
    """Each saved picture that shows a name which the records no longer have. Raises RecordsError."""
    earlier = {night.event: night.places for night in before.nights}
    for night in (night for night in after.nights if night.places != earlier.get(night.event)):
        redraw(after, night.event, language=language)


def redraw(known: Nights, event: str, unsaved: Sequence[Kept] = (), language: Language | None = None) -> None:
    """That night's saved picture, under each name that it has. Raises RecordsError."""
    for path in list(pictures_folder().glob(f"*-????-??-??-{_plain(event)}.png")):
        try:
            path.unlink()
        except OSError as error:
            raise RecordsError(
                t("{path} cannot be drawn again: {reason}. Delete it yourself.", path=str(path), reason=error.strerror)
            ) from None
        _write(path, png_of(poster_of(known, event, unsaved), language))


def wipe_for_good(wiped: Wiped) -> None:
    """For a window that has no server. The picture is drawn again in its language. Raises RecordsError."""
    append_now(records_file(), [wiped])
    if wiped.event:
        redraw(read_nights(), wiped.event)


def _plain(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]", "", text)[:80]
