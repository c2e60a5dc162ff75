"""GIFT, Moodle's format: `::title:: text {=right ~wrong#feedback}`."""

import re
from functools import partial

from ..engine.library import Question
from ..engine.words import t
from ..sheets.text import quoted
from .checks import Entries, Unusable, checked, checked_number, checked_range, checked_truth, checked_typed, joined
from .extras import with_extras
from .html_text import from_html, looks_like_html
from .moodle import first_picture, rightest, without_pictures
from .source import Source
from .titles import titles_in

# Escaped characters wait as lone surrogates, which decoded text never holds, while the syntax is read.
_SPECIAL = "~=#{}:\\n"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_SPECIAL)}
_REVEALED = {ord(stand_in): character.replace("n", "\n") for character, stand_in in _HIDDEN.items()}
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_TRUTHS = ("T", "TRUE", "F", "FALSE")
_OPENING = re.compile(r"\{\s*([=~#}]|(T|F|TRUE|FALSE)\s*[#}]|$)", re.IGNORECASE)
_ENDED = re.compile(r"[?.!:]\s*\{[^{}]*\}$")
_LONGEST_BLOCK = 20_000


def marks_in(lines: list[str]) -> int:
    """How many lines open a question's answers. Fenced code has braces of its own."""
    count, fenced = 0, False
    for line in lines:
        fenced ^= line.lstrip().startswith("```")
        if found := _OPENING.search(line):
            count += not fenced or found[1] in ("=", "~", "#")
    return count


def entries(lines: list[str], source: Source) -> Entries:
    block: list[str] = []
    start = 0
    inside = closed = False
    for number, indented in enumerate([*map(str.rstrip, lines), ""], 1):
        line = indented.lstrip()
        if line.startswith(("//", "$CATEGORY:")):  # A comment, and where Moodle files the questions.
            continue
        margin = indented[: len(indented) - len(line)] * (not inside)
        line = re.sub(r"\\([~=#{}:\\n])", lambda found: _HIDDEN[found[1]], line)
        # A blank line ends a question, but people leave it out, and put one between choices.
        gap = not line and (not inside or number > len(lines))
        if block and (gap or line.startswith("::") or ("{" in line and (closed or inside))):
            yield t("line {number}", number=start), partial(_question, block, source)
            block, inside, closed = [], False, False
        # Text on a line of its own after the answers starts the next question, unless it finishes a sentence.
        if (
            line
            and closed
            and not line[0].islower()
            and block[-1].endswith("}")
            and _ENDED.search(" ".join(block[-50:]))
        ):
            yield t("line {number}", number=start), partial(_question, block, source)
            block, closed = [], False
        if line:
            start = start if block else number
            block.append(margin + line)
            closed = closed or "}" in line
            inside = not closed and (inside or "{" in line)


def _question(lines: list[str], source: Source) -> Question:
    if len(joined(lines)) > _LONGEST_BLOCK:
        raise Unusable(t("the question is far too long"))
    opening = "\n".join(lines).partition("{")
    titles = titles_in(opening[0].split("\n"), source) if opening[1] else 0
    for title in lines[:titles]:
        source.unused(t("a title in {place}", place=source.place), title.translate(_REVEALED))
    block = joined(lines[titles:])
    block = re.sub(r"^::.*?::", "", block, flags=re.DOTALL)
    if not (found := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)):
        raise Unusable(
            t(
                "a question needs its answers in one pair of braces, unlike {text}",
                text=quoted(block.translate(_REVEALED)),
            )
        )
    before, (answers, _, feedback), after = found[1], " ".join(found[2].split()).partition("####"), found[3]
    markup = found[1].lower() if (found := _MARKUP.match(before)) else ""
    text, pictures = _plain(f"{before}_____{after}" if _plain(after, markup)[0].strip() else before + after, markup)
    question = _with_answers(text, answers.strip(), markup, source)
    return with_extras(question, source, "", _plain(feedback, markup)[0], first_picture(pictures, source))


def _with_answers(text: str, answers: str, markup: str, source: Source) -> Question:
    if not answers:
        raise Unusable(t("essay questions cannot be played"))
    if answers.startswith("#"):
        return _numeric(text, answers[1:].strip(), source)
    if (truth := answers.partition("#")[0].strip().upper()) in _TRUTHS:
        _leave(t("the feedback in {place}", place=source.place), answers.split("#")[1:], source)
        return checked_truth(text, truth.startswith("T"))
    if "~" not in answers and "->" in answers:
        raise Unusable(t("matching questions cannot be played"))
    if answers[0] not in "=~":
        raise Unusable(t("each answer must start with = or ~"))
    if re.search(r"[^\s=~]=\S|\s=\s", re.sub(r"[=~]%[^%]*%", "~", answers)) and answers.count("=") > 1:
        raise Unusable(t("an = may be part of an answer or start a right one; write \\= for the sign"))
    given, weights = _weighed(answers, source)
    choices, right = [without_pictures(*_plain(choice, markup)) for choice in given], rightest(weights)
    if "~" in answers:
        # Where no one choice earns the whole mark, Moodle asks for all of those that earn a part.
        return checked(text, choices, right, "", "several" if right[1:] and max(weights) < 100 else "choice")
    _leave(
        t("another answer in {place}", place=source.place),
        [choice for place, choice in enumerate(given) if place not in right],
        source,
    )
    if any("*" in choices[place] for place in right):
        source.note_here(t("the * in its answer must be typed, unless you make it stand for any text in the editor"))
    return checked_typed(text, [choices[place] for place in right])


def _weighed(answers: str, source: Source) -> tuple[list[str], list[float]]:
    found = re.findall(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)#?([^=~]*)", answers)
    _leave(t("the feedback in {place}", place=source.place), [feedback for *_, feedback in found], source)
    return [one[2] for one in found], [float(weight) if weight else 100 * (sign == "=") for sign, weight, *_ in found]


def _leave(what: str, texts: list[str], source: Source) -> None:
    for text in texts:
        if text.strip():
            source.unused(what, text.translate(_REVEALED))


def _numeric(text: str, answers: str, source: Source) -> Question:
    """The first of the best answers counts. It is a number, `number:tolerance` or `low..high`."""
    given, weights = _weighed(answers if answers.startswith(("=", "~")) else f"={answers}", source)
    if not (right := rightest(weights)):
        raise Unusable(t("no answer is marked as correct"))
    best = given.pop(max(right, key=weights.__getitem__)).translate(_REVEALED)
    _leave(t("another answer in {place}", place=source.place), given, source)
    if ".." in best:
        low, _, high = best.partition("..")
        return checked_range(text, low, high)
    number, _, tolerance = best.partition(":")
    return checked_number(text, number, tolerance)


def _plain(text: str, markup: str) -> tuple[str, list[str]]:
    """The text, and where its pictures are. Moodle shows text that has no marker as HTML too."""
    if found := _MARKUP.match(text):
        text, markup = text[found.end() :], found[1].lower()
    text = text.translate(_REVEALED)
    return from_html(text) if markup == "html" or (markup != "plain" and looks_like_html(text)) else (text, [])
