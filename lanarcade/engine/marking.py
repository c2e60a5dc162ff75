"""Whether an answer to a question is right."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from anyascii import anyascii

from .library import Question
from .words import joined, t

LETTERS = "ABCDEF"
_SAME = str.maketrans("’‘`´−–—٫٬。、", "''''---.,.,") | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PUNCTUATION = str.maketrans("“”„‟«»″「」『』‚‛‹›′ʼ‐‑‒―", '"' * 11 + "'" * 6 + "-" * 4) | {ord("…"): "..."}
# In Cyrillic, a mark makes another letter, as in й and ї. Only ё is commonly typed without its own.
_ACCENTS = re.compile(
    "(?!(?<=[иИуУ])\u0306|(?<=[іІ])\u0308|(?<=[гГкК])\u0301)[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0640\u200b-\u200d]"
)
_HALF_WIDTH = re.compile("[\uff61-\uff9f]+")
# Japanese and Chinese put a dot between the parts of a foreign name, where other languages put a space.
_NAME_DOT = re.compile("(?<=[\u3041-\u9fff])[・·•](?=[\u3041-\u9fff])")
_DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_LATIN = ("LATIN SMALL L", "LATIN CAPITAL L")  # How the names of letters and ligatures start.
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d\d)*(?:[,']\d{3})+|(?:\.\d{3}){2}(?!\.\d))(?!\d|,\d)")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?|[+-]?\d+/\d*[1-9]\d*")


def folded(text: str, keep_case: bool = False) -> str:
    """Without case, accents, spacing or a full stop at the end."""
    letters = "".join(_unaccented(text, keep_case).split())
    return letters.removesuffix(".") or letters


def spelling(question: Question, text: str) -> str:
    """What the answers that a teacher sees and rules on as one have in common."""
    return folded(text, question.match_case)


def _unaccented(text: str, keep_case: bool) -> str:
    text = _NAME_DOT.sub("", _HALF_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text if keep_case else text.casefold())).translate(_SAME)


def _as_typed(text: str, keep_case: bool) -> str:
    """As any keyboard can type it. Only Latin letters are respelt, since other scripts' words would run together."""
    text = re.sub(r"\s+", " ", _unaccented(text, keep_case).translate(_PUNCTUATION))
    text = "".join(anyascii(one) if unicodedata.name(one, "").startswith(_LATIN) else one for one in text)
    text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text.strip()) else text


def _accepts(question: Question, key: str, text: str) -> bool:
    case = question.match_case
    parts = _parts(key) if question.wildcards else [key]
    key, typed = "".join(parts), _as_typed(text, case).strip()
    if folded(key, case) == folded(text, case) or folded(_as_typed(key, case), case) == folded(typed, case):
        return True
    pieces = [_as_typed(part, case) for part in parts]
    return len(parts) > 1 and any(_fits(pieces, one) for one in (typed, typed.removesuffix(".")))


def _parts(key: str) -> list[str]:
    """What lies between its wildcards."""
    return [part.replace("\\*", "*") for part in re.split(r"(?<!\\)\*", key)]


def _fits(parts: list[str], text: str) -> bool:
    """Taking each part where it first occurs never loses a match, so nothing is tried twice."""
    first, *middle, last = parts
    at = len(first)
    for part in middle:
        if (found := text.find(part, at)) < 0:
            return False
        at = found + len(part)
    return text.startswith(first) and text[at:].endswith(last)


def numbers_in(text: str) -> set[Fraction]:
    """What a typed number can mean. There are two for 1,500, since a comma is a decimal point in much of the world."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text[:60].lower().translate(_SAME)).strip()
    text = text.replace("ー", "-")  # What a Japanese keyboard's minus key types.
    if re.search(r"\d \d+/", text):  # Such as 1 1/2, which must not become eleven halves.
        whole, _, part = text.partition(" ")
        return {one + other * (-1 if text[0] == "-" else 1) for one in numbers_in(whole) for other in numbers_in(part)}
    text = re.sub(r"[\s']", "", text)
    forms = {text, text.replace(",", ".")}
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        forms.add(text.replace(",", ""))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})", text):
        forms.add(text.replace(".", "").replace(",", "."))
    return {Fraction(form) for form in forms if _DECIMAL.fullmatch(form)}


def _numbers_at_a_table(text: str, languages: Iterable[str]) -> set[Fraction]:
    """Where one of its languages writes thousands so, 1.500 can also mean 1500."""
    numbers = numbers_in(text)
    if _DOTTED_THOUSANDS.fullmatch(text.translate(_SAME).strip()) and any(map(_groups_with_a_dot, languages)):
        numbers |= {number * 1000 for number in numbers}
    return numbers


def _groups_with_a_dot(tag: str) -> bool:
    if tag.partition("-")[0] != "en":
        from babel import UnknownLocaleError
        from babel.numbers import get_group_symbol

        with suppress(UnknownLocaleError, ValueError):
            return get_group_symbol(tag.replace("-", "_")) == "."
    return False


def is_right(question: Question, picks: tuple[int, ...], text: str, languages: Iterable[str] = ()) -> bool:
    """`languages` are those of the table. Any of the question's own counts, whoever types it."""
    if question.kind == "typed":
        keys = (key for one in question.wordings for key in one.answers)
        return bool(text.strip()) and any(_accepts(question, key, text) for key in keys)
    if question.kind == "number":
        wanted, tolerance = min(numbers_in(question.answers[0])), min(numbers_in(question.tolerance or "0"))
        return any(abs(given - wanted) <= tolerance for given in _numbers_at_a_table(text, languages))
    return picks == question.correct if question.kind == "several" else bool(picks) and picks[0] in question.correct


def percent_of(part: int, whole: int) -> int | None:
    """A half goes up, as it does at school. `round` would make 5 of 8 into 62."""
    return (200 * part + whole) // (2 * whole) if whole else None


def solution(question: Question) -> str:
    return question.worded(_solution)


def _solution(question: Question) -> str:
    if question.is_true_or_false:
        return joined(" + " if question.kind == "several" else " / ", map(question.shown_choice, question.correct))
    if question.kind == "number":
        return question.answers[0] + f" ± {question.tolerance}" * bool(question.tolerance)
    if question.wildcards:
        shown = ["…".join(_parts(key)).strip("… ") for key in question.answers]
        # Translators: Shown as the right answer to a question that accepts any text.
        return " / ".join(shown) if all(shown) else t("Anything")
    return (" + " if question.kind == "several" else " / ").join(
        question.answers or [question.choices[at] for at in question.correct]
    )
