"""Numbered text: a list of answers that comes after its questions."""

import re
from collections.abc import Sequence

from .numbered_lines import Line, Part

_PAIR = r"Q?(\d{1,5})\s?[.):=–—|-]?\s{0,9}\(?([A-H](?:, ?[A-H])*|true|false|[TF])\b[.)]?"
_PAIRS = re.compile(rf"[|\s-]{{0,9}}(?:{_PAIR}[,;|\s]*)++", re.IGNORECASE)


def answers_in(line: Line, text: str) -> list[Line]:
    """Each answer in such as `1. B  2. A`, or none if the text holds anything else."""
    if len(text) > 5000 or not _PAIRS.fullmatch(text):
        return []
    pairs = re.finditer(_PAIR, text, re.IGNORECASE)
    return [Line(line.at, pair[0], Part.ANSWER, pair[2], order=int(pair[1])) for pair in pairs]


def starts_key(lines: Sequence[Line], at: int, after_choices: bool) -> bool:
    line, below = lines[at], lines[at + 1 : at + 4]
    if line.part is not Part.KEY:
        return after_choices and [one.order for one in answers_in(line, line.whole)[:1]] == [1] and not _asks(lines, at)
    if line.text[:1].isdigit():
        return bool(answers_in(line, line.text)) or bool(re.match(r"1[.)]\s", line.text))
    for one in below:
        if one.part is Part.NUMBERED or answers_in(one, one.whole):
            return not (line.whole.strip().lower() == "answers:" and not line.gap and not after_choices)
        if one.part not in (Part.TEXT, Part.HEADING):
            break
    return False


def key_at(lines: Sequence[Line], at: int) -> tuple[list[Line], int]:
    """The key's lines, of which each answer has its question's number, and where the questions go on."""
    key: list[Line] = []
    if (heading := lines[at]).part is Part.KEY:
        at += 1
        key += answers_in(heading, heading.text) or [Line(heading.at, heading.whole)] * bool(heading.text)
    while at < len(lines) and not _asks(lines, at):
        line, at = lines[at], at + 1
        if pairs := answers_in(line, line.whole):
            key += pairs
        elif line.part is Part.NUMBERED and line.order:
            text = re.sub(r"^(correct )?answer\s*:\s*", "", line.text, flags=re.IGNORECASE)
            key.append(Line(line.at, line.whole, Part.ANSWER, text, order=line.order))
        else:
            line.order = 0
            key.append(line)
    return key, at


def _asks(lines: Sequence[Line], at: int) -> bool:
    """Whether a question starts here."""
    if lines[at].part is not Part.NUMBERED:
        return False
    below = next((line for line in lines[at + 1 : at + 40] if line.part not in (Part.TEXT, Part.CODE)), None)
    return lines[at].text.endswith("?") or (below is not None and below.part in (Part.LETTERED, Part.BOX))
