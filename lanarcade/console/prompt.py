"""What the console says and asks, and how it reads a reply."""

import unicodedata
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from ..games.rules import Move
from ..protocol.requests import Request

T = TypeVar("T")
HEADING, GOOD, BAD, NOTE, QUIET = "bold cyan", "bold green", "bold red", "yellow", "dim"
_DASHES = str.maketrans("−–—‐", "----")


class Line(NamedTuple):
    text: str
    style: str = ""


class Nonsense(Exception):
    """A reply that cannot be used. Its text says what can."""


def _too_early(_: str) -> None:
    raise Nonsense("There is nothing to answer yet. Type quit to leave.")


class Prompt(NamedTuple):
    key: Hashable  # While this stays the same, an answer that was sent for it stands.
    text: str
    read: Callable[[str], Move | Request | None] = _too_early
    needed: bool = False  # If not, it only tells what is being waited for, and may take a command meanwhile.


def waiting(text: str) -> Prompt:
    return Prompt("waiting", text)


def plain(text: str) -> str:
    """Without the case, spacing, accents and punctuation in which two people's typing would differ."""
    letters = unicodedata.normalize("NFKD", text).translate(_DASHES).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split()).strip("\"'().! ")


def one_of(reply: str, meanings: Mapping[str, T], hint: str) -> T:
    """What the reply means, if it is one of the words or can only be the start of one."""
    word = plain(reply)
    if word in meanings:
        return meanings[word]
    begun = {meaning for spelling, meaning in meanings.items() if spelling.startswith(word)}
    if len(begun) != 1 or not any(map(str.isalpha, word)):
        raise Nonsense(hint)
    return begun.pop()


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
