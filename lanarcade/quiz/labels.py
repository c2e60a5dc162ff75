"""The letters and numbers by which choices are known."""

import re
import unicodedata
from collections.abc import Sequence

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежз", "αβγδεζηθ", "אבגדהוזח", "أبجدهوزح", "ابجدهوزح", "กขคงจ")
LOOK_LATIN = str.maketrans("авсе", "abce")  # In capitals, these Cyrillic letters cannot be told from Latin ones.


def place_of_letter(letter: str) -> int | None:
    """Counting from 0."""
    letter = unicodedata.normalize("NFKC", letter).lower()
    return next((alphabet.index(letter) for alphabet in _ALPHABETS if len(letter) == 1 and letter in alphabet), None)


def longest_series(titles: Sequence[str]) -> list[int]:
    """The columns whose titles differ only in a label that counts up, such as Opt1, Opt2 and Opt3."""
    series: dict[tuple[str, str], dict[int, int]] = {}
    for column, title in enumerate(titles):
        title = title[:60].lower().strip(" :.()")
        if found := re.fullmatch(r"(\D*)(\d{1,2})(\D*)", title):
            series.setdefault((found[1].strip(), found[3]), {}).setdefault(int(found[2]), column)
        elif (place := place_of_letter(title[-1:])) is not None:
            series.setdefault((title[:-1].strip(), "letter"), {}).setdefault(place + 1, column)
    runs = (
        [columns[label] for label in sorted(columns)]
        for columns in series.values()
        if len(columns) > 1 and min(columns) < 2 and max(columns) - min(columns) == len(columns) - 1
    )
    return max(runs, key=len, default=[])
