"""The built-in questions in other languages. Each language's folder may hold a `questions.toml`:

    [[questions]]
    english.question = "What colour is a polar bear's skin?"
    english.choices = ["White", "Black"]
    english.explanation = "Its fur is see-through."
    question = "¿De qué color es la piel del oso polar?"
    choices = ["Blanca", "Negra"]
    explanation = "Su pelo es transparente."

Choices keep their places. A question that asks for a number has none, and its text names the unit, which must stay
the same. An entry counts only while it is whole and all its English is still that of a built-in question. Any other
question cannot be read in that language.
"""

import logging
import threading
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources.abc import Traversable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .. import languages
from ..engine.library import SIMPLE_CHOICE, SIMPLE_QUESTION, Library, Question, Translation
from ..languages import Damaged

log = logging.getLogger(__name__)

QUESTIONS = "questions.toml"
_READING = threading.Lock()
_Files = tuple[tuple[str, Traversable], ...]  # Each with its language's tag.


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    question: str
    choices: tuple[str, ...] = ()
    explanation: str = ""


class Entry(Wording, frozen=True, kw_only=True):
    english: Wording

    def fault(self) -> str:
        if len(self.choices) != len(self.english.choices):
            return f"It needs {len(self.english.choices)} choices, in the same order as the English."
        needed = [self.question, *self.choices, *([self.explanation] if self.english.explanation else [])]
        if not all(text.strip() for text in needed):
            return "Some of it is empty."
        if len({choice.strip().casefold() for choice in self.choices}) < len(self.choices):
            return "Two of its choices are the same."
        if len(self.question) > SIMPLE_QUESTION or any(len(choice) > SIMPLE_CHOICE for choice in self.choices):
            return "It is too long."
        return ""


class _File(Struct, forbid_unknown_fields=True):
    version: int
    questions: list[Entry] = []


def wording_of(question: Question) -> Wording:
    return Wording(question.text, question.choices, question.explanation)


def entries_in(file: Traversable) -> list[Entry]:
    """None if there is no such file. Raises Damaged."""
    try:
        read = msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8-sig")), _File)
    except FileNotFoundError:
        return []
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise Damaged(f"{QUESTIONS}: {error}") from None
    if read.version != 1:
        raise Damaged(f"{QUESTIONS} is from a newer LAN Arcade.")
    return read.questions


class Translated(Mapping[str, Sequence[Question]]):
    """Packs, of which each is given its translations when it is first looked into."""

    def __init__(self, packs: Library) -> None:
        self._packs = packs
        self._done: dict[str, Sequence[Question]] = {}

    def __getitem__(self, name: str) -> Sequence[Question]:
        if name not in self._done:
            self._done[name] = translated(self._packs[name])
        return self._done[name]

    def __contains__(self, name: object) -> bool:
        return name in self._packs

    def __iter__(self) -> Iterator[str]:
        return iter(self._packs)

    def __len__(self) -> int:
        return len(self._packs)


def translated(pack: Sequence[Question]) -> Sequence[Question]:
    """A built-in pack, with its translations. Any other is left as it is.

    The first call reads each language's file, in about 30 ms. Other threads have their turns between the files.
    """
    if not (pack and pack[0].subject):
        return pack
    known = _translations(_files())
    return tuple(replace(one, translations=found) if (found := known.get(wording_of(one))) else one for one in pack)


def _files() -> _Files:
    return tuple((tag, languages.FOLDER / tag / QUESTIONS) for tag in languages.tags()[1:])


def _translations(files: _Files) -> dict[Wording, tuple[Translation, ...]]:
    with _READING:
        return _read_all(files)  # type: ignore[arg-type]  # A path is hashable, though its protocol does not say so.


@cache
def _read_all(files: _Files) -> dict[Wording, tuple[Translation, ...]]:
    found: dict[Wording, tuple[Translation, ...]] = {}
    for tag, file in files:
        try:
            whole = {one.english: one for one in entries_in(file) if not one.fault()}
        except Damaged as error:
            log.warning("The questions in %s cannot be used, so English is shown. %s", tag, error)
            continue
        for english, one in whole.items():
            found[english] = (*found.get(english, ()), Translation(tag, one.question, one.choices, (), one.explanation))
    return found
