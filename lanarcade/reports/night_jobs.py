"""Reading the nights and drawing their pictures, in a child process."""

from typing import Any, ClassVar

from msgspec import Struct

from ..archive.nights import Nights, read_nights
from ..engine.phrase import ENGLISH, Language
from ..engine.wiping import exhibits_of
from ..engine.words import t
from ..languages import language_for
from ..protocol.messages import NightPicture, Regular
from ..protocol.person import Person
from ..records.database import RecordsError
from ..records.season import RULE, Season, as_known_now, champions
from .child_jobs import RecordsJob
from .night_picture import Poster, pictures_folder, png_of, poster_of, redraw, save_picture, stamp_of


class Memory(Struct, frozen=True):
    """What a running server needs to know of earlier nights."""

    champions: dict[str, Person] = {}  # By id.
    regulars: dict[str, Regular] = {}  # By id, those seen most lately first.
    players: frozenset[str] = frozenset()  # Every id under which a night was played.
    picture: NightPicture | None = None
    saved: str = ""  # For the host: where the picture is, or why it is not.


class Remember(RecordsJob, frozen=True):
    result: ClassVar[Any] = Memory
    ended: str = ""  # A night whose picture is to be drawn and saved.
    wiped: str = ""  # One that has lost a drawing.
    language: str = ENGLISH.tag  # Of their pictures.

    def run(self) -> Memory:
        known, picture, saved = read_nights(self.unsaved), None, ""
        language = language_for(self.language)
        if self.wiped not in ("", self.ended):
            redraw(known, self.wiped, self.unsaved, language)
        if any(night.event == self.ended for night in known.nights):
            picture = _drawn(poster_of(known, self.ended, self.unsaved), language)
            try:
                if self.wiped == self.ended:  # It may have been saved under another language's name too.
                    redraw(known, self.wiped, self.unsaved, language)
                folder = save_picture(picture.stamp, picture.png, language).parent
                saved = t("The night's picture is in {folder}", folder=str(folder))
            except RecordsError as error:
                saved = str(error)
        players = frozenset(one.person.player for night in known.nights for one in night.places)
        return Memory(champions(known.nights, known.moved), _regulars(known), players, picture, saved)


class Seasons(Struct, frozen=True):
    seasons: list[Season]  # Newest first.
    rule: str
    folder: str  # Of the pictures.


class ReadSeasons(RecordsJob, frozen=True):
    result: ClassVar[Any] = Seasons

    def run(self) -> Seasons:
        return Seasons(read_nights(self.unsaved).seasons, RULE, str(pictures_folder()))


class DrawNight(RecordsJob, frozen=True):
    result: ClassVar[Any] = NightPicture
    event: str
    language: str = ENGLISH.tag

    def run(self) -> NightPicture:
        return _drawn(poster_of(read_nights(self.unsaved), self.event, self.unsaved), language_for(self.language))


def _drawn(poster: Poster, language: Language) -> NightPicture:
    return NightPicture(
        poster.night.event, stamp_of(poster.night), png_of(poster, language), exhibits_of(poster.drawings)
    )


def _regulars(known: Nights) -> dict[str, Regular]:
    """Anyone who ever played a night as a student is left out."""
    found, private = dict[str, Regular](), set[str]()
    for night in reversed(known.nights):
        for one in as_known_now(night.places, known.moved):
            player = one.person.player
            latest = found.get(player, Regular(one.person, 0, night.at))
            found[player] = Regular(latest.person, latest.nights + 1, latest.last)
            private |= {player} if one.private else set()
    return {player: one for player, one in found.items() if player not in private}
