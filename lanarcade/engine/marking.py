"""Whether an answer to a question is right."""

import re
import unicodedata
from fractions import Fraction

from .library import Question

LETTERS = "ABCDEF"
_SAME = str.maketrans("’‘`´−–—٫٬", "''''---.,") | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0640\u200b-\u200d]")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?|[+-]?\d+/\d*[1-9]\d*")


def folded(text: str) -> str:
    """Without case, accents, spacing or a full stop at the end."""
    letters = "".join(_ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).translate(_SAME).split())
    return letters.removesuffix(".") or letters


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
        return folded(text) in map(folded, question.answers)
    if question.kind == "number":
        wanted, tolerance = min(numbers_in(question.answers[0])), min(numbers_in(question.tolerance or "0"))
        return any(abs(given - wanted) <= tolerance for given in numbers_in(text))
    return picks == question.correct if question.kind == "several" else bool(picks) and picks[0] in question.correct


def solution(question: Question) -> str:
    if question.kind == "number":
        return question.answers[0] + f" ± {question.tolerance}" * bool(question.tolerance)
    return (" + " if question.kind == "several" else " / ").join(
        question.answers or [question.choices[at] for at in question.correct]
    )
