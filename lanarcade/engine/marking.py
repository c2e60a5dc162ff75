"""Whether an answer to a question is right."""

import re
import unicodedata
from fractions import Fraction

from anyascii import anyascii

from .library import Question

LETTERS = "ABCDEF"
_SAME = str.maketrans("’‘`´−–—٫٬", "''''---.,") | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PUNCTUATION = str.maketrans("“”„‟«»″‚‛‹›′ʼ‐‑‒―", '"' * 7 + "'" * 6 + "-" * 4) | {ord("…"): "..."}
# In Cyrillic, a mark makes another letter, as in й and ї. Only ё is commonly typed without its own.
_ACCENTS = re.compile(
    "(?!(?<=[иИуУ])\u0306|(?<=[іІ])\u0308|(?<=[гГкК])\u0301)[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0640\u200b-\u200d]"
)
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


def is_right(question: Question, picks: tuple[int, ...], text: str) -> bool:
    if question.kind == "typed":
        return bool(text.strip()) and any(_accepts(question, key, text) for key in question.answers)
    if question.kind == "number":
        wanted, tolerance = min(numbers_in(question.answers[0])), min(numbers_in(question.tolerance or "0"))
        return any(abs(given - wanted) <= tolerance for given in numbers_in(text))
    return picks == question.correct if question.kind == "several" else bool(picks) and picks[0] in question.correct


def solution(question: Question) -> str:
    if question.kind == "number":
        return question.answers[0] + f" ± {question.tolerance}" * bool(question.tolerance)
    if question.wildcards:
        return " / ".join("…".join(_parts(key)).strip("… ") or "Anything" for key in question.answers)
    return (" + " if question.kind == "several" else " / ").join(
        question.answers or [question.choices[at] for at in question.correct]
    )
