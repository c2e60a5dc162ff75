"""Lists of words and prompts: those that come with the arcade, and the host's own text files.

A list has one entry to a line. A line such as `# Animals` names the category of those below it.
"""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.dealing import Card
from ..engine.text import printable, visible
from ..engine.words import t
from ..sheets.text import Unreadable, clean, decode, quoted

Deck = Literal["words", "prompts"]
LONGEST: dict[Deck, int] = {"words": 30, "prompts": 80}  # Letters in one entry.
LONGEST_CATEGORY = 30
MOST_BYTES = 64 * 1024
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)]) ")


class OwnList(NamedTuple):
    deck: Deck
    path: Path
    cards: tuple[Card, ...]
    fault: str = ""

    @property
    def name(self) -> str:
        return printable(self.path.name)


def read_list(data: bytes, deck: Deck, category: str) -> tuple[Card, ...]:
    """Blank lines and repeats are passed over. `category` holds until the list names one. Raises Unreadable."""
    if len(data) > MOST_BYTES:
        raise Unreadable(t("it is too large. The limit is {size} kB.", size=MOST_BYTES // 1024))
    if data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(t("it is a document, not plain text. Save it as a .txt file, with one entry to a line."))
    text, _ = decode(data)
    return _cards(text, deck, clean(category)[:LONGEST_CATEGORY])


def own_lists(folder: Path) -> list[OwnList]:
    return [_own(deck, path) for deck in LONGEST for path in _files_in(folder / deck)]


@cache
def built_in(deck: Deck) -> tuple[Card, ...]:
    return _cards((files("lanarcade.assets") / "decks" / f"{deck}.txt").read_text(encoding="utf-8"), deck, "")


def _cards(text: str, deck: Deck, category: str) -> tuple[Card, ...]:
    cards: dict[str, Card] = {}
    for number, line in enumerate(text.splitlines(), 1):
        entry = _BULLET.sub("", clean(line))
        if "\ufffd" in entry:
            raise Unreadable(t("line {line} has a letter that cannot be read. Save the file as UTF-8.", line=number))
        if entry.startswith("#"):
            category = _within(LONGEST_CATEGORY, entry.lstrip("# "), number) or category
        elif deck == "words" and re.search(r"\S *[,;\t，、] *\S", line):
            raise Unreadable(
                t(
                    "line {line}, {text}, seems to hold several words. Give each its own line.",
                    line=number,
                    text=quoted(line),
                )
            )
        elif visible(entry := entry.rstrip(",;")):
            cards.setdefault(entry.casefold(), Card(_within(LONGEST[deck], entry, number), category))
    if not cards:
        raise Unreadable(t("it is empty. Write one entry to a line."))
    return tuple(cards.values())


def _within(longest: int, text: str, line: int) -> str:
    if len(text) > longest:
        raise Unreadable(
            t("line {line}, {text}, is longer than {most} characters.", line=line, text=quoted(text), most=longest)
        )
    return text


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(one for one in folder.iterdir() if one.name[0] != "." and one.name[-1] != "~" and one.is_file())
    except OSError:
        return []


def _own(deck: Deck, path: Path) -> OwnList:
    try:
        with path.open("rb") as file:
            return OwnList(deck, path, read_list(file.read(MOST_BYTES + 1), deck, path.stem))
    except OSError as error:
        return OwnList(deck, path, (), t("it cannot be read ({cause}).", cause=error.strerror))
    except Unreadable as fault:
        return OwnList(deck, path, (), str(fault))
