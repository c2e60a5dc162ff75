"""GIFT, Moodle's format: `::title:: text {=right ~wrong#feedback}`."""

import re
from functools import partial

from ..engine.library import Question
from .checks import Entries, Unusable, checked, unescaped

# Escaped characters wait as lone surrogates, which decoded text never holds, while the syntax is read.
_SPECIAL = "~=#{}:\\"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_SPECIAL)}
_REVEALED = {ord(stand_in): character for character, stand_in in _HIDDEN.items()}
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_TRUTHS = {"T": 0, "TRUE": 0, "F": 1, "FALSE": 1}
_LONGEST_BLOCK = 20_000


def is_mark(line: str) -> bool:
    return re.search(r"\{\s*([=~#}]|(T|F|TRUE|FALSE)\s*[#}]|$)", line, re.IGNORECASE) is not None


def entries(lines: list[str]) -> Entries:
    block: list[str] = []
    start = 0
    inside = closed = False
    for number, line in enumerate([*map(str.strip, lines), ""], 1):
        if line.startswith(("//", "$CATEGORY:")):
            continue
        line = re.sub(r"\\([~=#{}:\\n])", lambda found: _HIDDEN.get(found[1], " "), line)
        # A blank line ends a question, but people leave it out, and put one between choices.
        gap = not line and (not inside or number > len(lines))
        if block and (gap or line.startswith("::") or ("{" in line and (closed or inside))):
            yield f"line {start}", partial(_question, " ".join(block))
            block, inside, closed = [], False, False
        if line:
            start = start if block else number
            block.append(line)
            closed = closed or "}" in line
            inside = not closed and (inside or "{" in line)


def _question(source: str) -> Question:
    if len(source) > _LONGEST_BLOCK:
        raise Unusable("the question is far too long")
    source = re.sub(r"^::.*?::", "", source)
    if not (found := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", source)):
        raise Unusable("a question needs its answers in one pair of braces")
    before, answers, after = found[1], found[2].partition("####")[0].strip(), found[3]
    markup = _MARKUP.match(before)
    is_html = markup is not None and markup[1].lower() == "html"
    text = _plain(f"{before}_____{after}" if _plain(after, is_html).strip() else before, is_html)
    if not answers:
        raise Unusable("essay questions cannot be played")
    if answers.startswith("#"):
        raise Unusable("numeric questions cannot be played")
    if (truth := answers.partition("#")[0].strip().upper()) in _TRUTHS:
        return checked(text, ["True", "False"], [_TRUTHS[truth]])
    if "~" not in answers:
        raise Unusable(f"{'matching' if '->' in answers else 'short-answer'} questions cannot be played")
    if answers[0] not in "=~":
        raise Unusable("each answer must start with = or ~")
    if re.search(r"[^\s=~]=\S|\s=\s", re.sub(r"[=~]%[^%]*%", "~", answers)) and answers.count("=") > 1:
        raise Unusable("an = may be part of an answer or start a right one; write \\= for the sign")
    choices, weights = [], []
    for sign, weight, choice in re.findall(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~]*)", answers):
        choices.append(_plain(choice.partition("#")[0], is_html))
        weights.append(float(weight) if weight else 100 * (sign == "="))
    # Beside a fully right answer, one with part of the credit is a near miss.
    correct = [place for place, weight in enumerate(weights) if weight >= 100]
    return checked(text, choices, correct or [place for place, weight in enumerate(weights) if weight > 0])


def _plain(text: str, is_html: bool) -> str:
    if markup := _MARKUP.match(text):
        text, is_html = text[markup.end() :], markup[1].lower() == "html"
    text = text.translate(_REVEALED)
    if not is_html:
        return text
    if re.search(r"<(img|audio|video)\b", text, re.IGNORECASE):
        raise Unusable("pictures and sounds cannot be shown")
    text = re.sub(r"</?(p|br|div|li)\b[^<>]*>", " ", text, flags=re.IGNORECASE)
    text = re.sub(r"<sup>", "^", text, flags=re.IGNORECASE)  # Otherwise 10 squared would read as 102.
    return unescaped(re.sub(r"</?[A-Za-z][^<>]*>", "", text))
