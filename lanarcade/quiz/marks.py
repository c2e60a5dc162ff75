"""Which choices a sheet's `correct` cell names: by number, by letter or by text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..engine.words import t
from ..sheets.text import clean, quoted
from . import doubts
from .checks import Unusable, places_of, unlabelled, whole_number
from .extras import first_number
from .header import Header
from .labels import LOOK_LATIN, place_of_letter
from .source import Source

Placed = tuple[str, list[str]]  # A row, with its place.
_NAMED = re.compile(r"\b(?:option|choice|answer|opt)[ _]?(?=(?:[a-h]|\d)\b)")  # As in "Option B".


class Marking:
    def __init__(self, header: Header, rows: list[Placed], source: Source) -> None:
        self._header, self._source = header, source
        letters = {part for _, row in rows for part in self._split(header.mark(row))[0] if len(part) == 1}
        could_be_latin = letters & set("вс") and letters <= set("авсеabcde")
        self._as_latin = bool(could_be_latin) and source.reading(doubts.LETTERS) == "latin"
        told = source.hints.picks.get(doubts.COUNT_FROM.name)
        fixed = not told and (header.numbered or "wrong" in header.roles)
        self._first = 1 if fixed else first_number(self._numbers(rows), source)
        alone = (readings for _, row in rows if len(readings := self._readings(row)) == 1)
        self.habits = {"number"} if header.numbered or told else {way for ways in alone for way in ways}

    def places(self, row: Sequence[str]) -> frozenset[int] | None:
        """None if the cell names no choice. Raises Unusable if it could name different ones."""
        readings = self._readings(row)
        if len(self.habits) == 1:
            readings = {way: places for way, places in readings.items() if way in self.habits} or readings
        if len(meanings := {frozenset(places) for places in readings.values()}) < 2:
            return next(iter(meanings), None)
        way = "letter" if "letter" in readings else "number"
        if picked := self._source.reading(doubts.MARKS):
            return frozenset(readings["text" if picked == "texts" else way])
        mark = quoted(self._header.mark(row))
        if way == "letter":
            raise Unusable(
                t("the correct answer {mark} could be a choice's letter or its text; give its number", mark=mark)
            )
        raise Unusable(
            t("the correct answer {mark} could be a choice's number or its text; give its letter", mark=mark)
        )

    def could_name_choices(self, mark: str) -> bool:
        """For a row that has none: whether they were forgotten, or its answer is to be typed."""
        parts, numbers = self._split(mark)
        most = len(self._header.choices) if len(self._header.choices) > 1 else 6
        if numbers:
            return self.habits != {"letter"} and max(numbers) <= most
        return all((place := place_of_letter(part)) is not None and place < most for part in parts)

    def _numbers(self, rows: list[Placed]) -> Iterator[tuple[str, int, int]]:
        for place, row in rows:
            mark, choices = self._header.mark(row), [choice.strip() for choice in self._header.choices_in(row)]
            if (numbers := self._split(mark)[1]) and any(choices) and not places_of(mark, choices):
                last = max(at for at, choice in enumerate(choices, 1) if choice)
                yield from ((place, number, last) for number in numbers)

    def _split(self, mark: str) -> tuple[list[str], list[int]]:
        """The parts of a mark, and their numbers if they all are numbers."""
        # With a decimal comma, a spreadsheet takes Kahoot's 1,3 for a number, and saves it as 1.3.
        separators = r"[,;&|\s.]+|\band\b" if self._header.numbered else r"[,;&|\s]+|\band\b"
        mark = _NAMED.sub("", unicodedata.normalize("NFKC", clean(mark[:100])).lower())
        parts = [part.strip("().[]") for part in re.split(separators, mark) if part]
        numbers = [whole_number(part) for part in ([mark] if whole_number(mark) is not None else parts)]
        return parts, [] if None in numbers else [number or 0 for number in numbers]

    def _readings(self, row: Sequence[str]) -> dict[str, set[int]]:
        """The choices that the `correct` cell could mean, by the way it is read."""
        mark, choices = self._header.mark(row), self._header.choices_in(row)
        parts, numbers = self._split(mark)
        readings = {"number": {number - self._first for number in numbers}}
        letters = [place_of_letter(part.translate(LOOK_LATIN) if self._as_latin else part) for part in parts]
        if None not in letters:
            readings["letter"] = {place or 0 for place in letters}
        present = {place for place, choice in enumerate(choices) if choice.strip()}
        readings = {way: places for way, places in readings.items() if places and places <= present}
        bare = unlabelled(choices, "abcdefgh")
        text = places_of(mark, choices) or places_of(mark, bare)
        if text := text or (set() if readings else _with_letter(mark, bare) or _listed(mark, bare)):
            readings["text"] = text
        if not readings and (run := _run_of_letters(mark)) and run <= present:
            readings["letter"] = run
        return readings


def _with_letter(mark: str, choices: Sequence[str]) -> set[int]:
    """Such as "B) Dog", if the two agree."""
    found = re.fullmatch(r"\s*\(?(\w)[.):]\s*(.+)", mark, re.DOTALL)
    return {place for place in places_of(found[2], choices) if place == place_of_letter(found[1])} if found else set()


def _run_of_letters(mark: str) -> set[int]:
    """Such as "AC" or "A/C"."""
    letters = re.sub(r"[\s/+]", "", mark[:40])
    return {ord(letter) - ord("A") for letter in letters} if re.fullmatch("A?B?C?D?E?F?", letters) else set()


def _listed(mark: str, choices: Sequence[str]) -> set[int]:
    """Such as "Tin; Iron"."""
    for separator in ("|", ";", "\n", ", "):
        if 1 < len(parts := mark.split(separator)) < 7 and all(found := [places_of(one, choices) for one in parts]):
            return set().union(*found)
    return set()
