"""GIFT, Moodle's format: `::title:: text {=right ~wrong#feedback}`."""

import re
from decimal import Decimal
from functools import partial

from ..engine.library import Question
from .checks import Entries, Unusable, checked, checked_number, checked_truth, checked_typed, joined
from .extras import with_extras
from .html_text import from_html, looks_like_html
from .moodle import first_picture, rightest, without_pictures
from .source import Source

# Escaped characters wait as lone surrogates, which decoded text never holds, while the syntax is read.
_SPECIAL = "~=#{}:\\n"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_SPECIAL)}
_REVEALED = {ord(stand_in): character.replace("n", "\n") for character, stand_in in _HIDDEN.items()}
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_TRUTHS = ("T", "TRUE", "F", "FALSE")
_LONGEST_BLOCK = 20_000


def is_mark(line: str) -> bool:
    return re.search(r"\{\s*([=~#}]|(T|F|TRUE|FALSE)\s*[#}]|$)", line, re.IGNORECASE) is not None


def entries(lines: list[str], source: Source) -> Entries:
    block: list[str] = []
    start = 0
    inside = closed = False
    for number, indented in enumerate([*map(str.rstrip, lines), ""], 1):
        line = indented.lstrip()
        if line.startswith(("//", "$CATEGORY:")):
            continue
        margin = indented[: len(indented) - len(line)] * (not inside)
        line = re.sub(r"\\([~=#{}:\\n])", lambda found: _HIDDEN[found[1]], line)
        # A blank line ends a question, but people leave it out, and put one between choices.
        gap = not line and (not inside or number > len(lines))
        if block and (gap or line.startswith("::") or ("{" in line and (closed or inside))):
            yield f"line {start}", partial(_question, joined(block), source)
            block, inside, closed = [], False, False
        if line:
            start = start if block else number
            block.append(margin + line)
            closed = closed or "}" in line
            inside = not closed and (inside or "{" in line)


def _question(block: str, source: Source) -> Question:
    if len(block) > _LONGEST_BLOCK:
        raise Unusable("the question is far too long")
    block = re.sub(r"^::.*?::", "", block, flags=re.DOTALL)
    if not (found := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)):
        raise Unusable("a question needs its answers in one pair of braces")
    before, (answers, _, feedback), after = found[1], " ".join(found[2].split()).partition("####"), found[3]
    markup = found[1].lower() if (found := _MARKUP.match(before)) else ""
    text, pictures = _plain(f"{before}_____{after}" if _plain(after, markup)[0].strip() else before + after, markup)
    question = _with_answers(text, answers.strip(), markup)
    return with_extras(question, source, "", _plain(feedback, markup)[0], first_picture(pictures, source))


def _with_answers(text: str, answers: str, markup: str) -> Question:
    if not answers:
        raise Unusable("essay questions cannot be played")
    if answers.startswith("#"):
        return _numeric(text, re.sub(r"^\s*=(%100%)?", "", answers[1:]))
    if (truth := answers.partition("#")[0].strip().upper()) in _TRUTHS:
        return checked_truth(text, truth.startswith("T"))
    if "~" not in answers and "->" in answers:
        raise Unusable("matching questions cannot be played")
    if answers[0] not in "=~":
        raise Unusable("each answer must start with = or ~")
    if re.search(r"[^\s=~]=\S|\s=\s", re.sub(r"[=~]%[^%]*%", "~", answers)) and answers.count("=") > 1:
        raise Unusable("an = may be part of an answer or start a right one; write \\= for the sign")
    choices, weights = [], []
    for sign, weight, choice in re.findall(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~]*)", answers):
        choices.append(without_pictures(*_plain(choice.partition("#")[0], markup)))
        weights.append(float(weight) if weight else 100 * (sign == "="))
    if "~" not in answers:
        return checked_typed(text, [choices[place] for place in rightest(weights)])
    return checked(text, choices, rightest(weights))


def _numeric(text: str, answers: str) -> Question:
    """The first answer counts. It is a number, `number:tolerance` or `low..high`."""
    first = re.split("[#=~]", answers)[0].strip()
    if span := re.fullmatch(r"(-?\d{1,15}(?:\.\d{1,15})?) ?\.\. ?(-?\d{1,15}(?:\.\d{1,15})?)", first):
        low, high = Decimal(span[1]), Decimal(span[2])
        return checked_number(text, f"{(low + high) / 2:f}", f"{abs(high - low) / 2:f}")
    number, _, tolerance = first.translate(_REVEALED).partition(":")
    return checked_number(text, number, tolerance)


def _plain(text: str, markup: str) -> tuple[str, list[str]]:
    """The text, and where its pictures are. Moodle shows text that has no marker as HTML too."""
    if found := _MARKUP.match(text):
        text, markup = text[found.end() :], found[1].lower()
    text = text.translate(_REVEALED)
    return from_html(text) if markup == "html" or (markup != "plain" and looks_like_html(text)) else (text, [])
