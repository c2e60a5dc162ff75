"""The content that a server has for its games: packs of questions."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .words import t, tc, versions

# Pick one, of which any right one will do; pick every right one; type it; give a number; or say what you think.
Kind = Literal["choice", "several", "typed", "number", "poll"]
SIMPLE_QUESTION, SIMPLE_CHOICE = 700, 160  # The most letters in a simple question, and in each of its choices.
# Translators: The two choices of a true-or-false question.
TRUTHS = {"True": t("True"), "False": t("False")}
_TITLES = {
    "Animals": tc("pack", "Animals"),
    "Arts": tc("pack", "Arts"),
    # Translators: A pack of questions on the human body.
    "Body": tc("pack", "Body"),
    "Computers": tc("pack", "Computers"),
    "Food": tc("pack", "Food"),
    # Translators: A pack of questions on games, toys and sport.
    "Games": tc("pack", "Games"),
    "Geography": tc("pack", "Geography"),
    "History": tc("pack", "History"),
    "Inventions": tc("pack", "Inventions"),
    "Science": tc("pack", "Science"),
    "Space": tc("pack", "Space"),
}


class Translation(Struct, frozen=True, omit_defaults=True):
    """A question's words in another language. For any that it lacks, the question's own are shown."""

    language: str
    text: str
    choices: tuple[str, ...] = ()  # In the same places.
    answers: tuple[str, ...] = ()  # More that are accepted when typed, by anyone.
    explanation: str = ""


class Question(Struct, frozen=True, omit_defaults=True):
    """Its own words are plain text, by which it is dealt, marked and stored. `worded` gives them for showing."""

    text: str
    choices: tuple[str, ...]  # Two to six, unless the answer is typed or is a number.
    correct: tuple[int, ...]  # Counted from 0.
    points: int = 10
    kind: Kind = "choice"
    answers: tuple[str, ...] = ()  # Those that are accepted, or the number.
    tolerance: str = ""
    seconds: int = 0  # With none, the table's.
    explanation: str = ""
    picture: bytes = b""  # A small JPEG or PNG.
    shuffle: bool = False  # Whether its choices may be put in any order without being asked.
    match_case: bool = False  # Whether a typed answer must have the right capitals.
    wildcards: bool = False  # Whether `*` in an accepted answer stands for any text, and `\*` for a star.
    subject: str = ""  # Only a built-in one has this, since the name of any other pack may be private.
    estimate: bool = False  # A number that nobody is expected to know, so it is asked only where the nearest wins.
    translations: tuple[Translation, ...] = ()

    @property
    def is_simple(self) -> bool:
        """Whether the classic protocol can carry it, and a program can answer it by picking one choice."""
        fits = len(self.text) <= SIMPLE_QUESTION and all(len(choice) <= SIMPLE_CHOICE for choice in self.choices)
        return self.kind == "choice" and fits and not self.picture and all(one.is_simple for one in self.wordings[1:])

    @property
    def is_true_or_false(self) -> bool:
        return set(self.choices) == TRUTHS.keys()

    @property
    def wordings(self) -> list["Question"]:
        """Itself, and then the same question in the words of each translation."""
        return [self, *map(self._in_the_words_of, self.translations)]

    def _in_the_words_of(self, other: Translation) -> "Question":
        return replace(
            self,
            text=other.text,
            choices=other.choices or self.choices,
            answers=other.answers or self.answers,
            explanation=other.explanation or self.explanation,
            translations=(),
        )

    def worded(self, words: Callable[["Question"], str]) -> str:
        """What `words` makes of it, for each reader in their own language if it has that."""
        return versions(words(self), {one.language: words(self._in_the_words_of(one)) for one in self.translations})

    def shown_choice(self, place: int) -> str:
        return self.worded(lambda one: TRUTHS[one.choices[place]] if one.is_true_or_false else one.choices[place])

    @property
    def shown_choices(self) -> tuple[str, ...]:
        return tuple(map(self.shown_choice, range(len(self.choices))))

    def is_readable_in(self, languages: Set[str]) -> bool:
        """A built-in one is English. Nothing tells what a host has written in, so it passes for any one language."""
        others = {"en" if tag.startswith("en-") else tag for tag in languages} - {
            one.language for one in self.translations
        }
        return others <= {"en"} if self.subject else len(others) <= 1


def pack_title(name: str) -> str:
    """No pack of the host's can take the name of a built-in one."""
    return _TITLES.get(name, name)


def exact(pack: Sequence[Question]) -> list[Question]:
    """Those that can fairly be marked right or wrong."""
    return [one for one in pack if not one.estimate]


Library = Mapping[str, Sequence[Question]]  # By the name of the pack.
