"""Flash cards, as Anki and Quizlet export them: a term, a separator and its definition on each line."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from ..engine.library import Question
from ..engine.words import t
from ..sheets.text import Unreadable, quoted
from . import sheet
from .checks import Entries, Unusable
from .html_text import from_html, looks_like_html
from .layout import CARD, Row
from .source import Role, Source

_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|if matches|(?:\w+) column):(.*)", re.IGNORECASE)
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SOUND = re.compile(r"\[sound:[^\]]{0,200}\]")
_LINES_WEIGHED = 2000


def is_anki(lines: list[str]) -> bool:
    return _SETTING.match(lines[0]) is not None


def are_plainly_cards(lines: list[str]) -> bool:
    """Whether every line has a tab between two sides, though some have braces, as GIFT's questions do."""
    filled = [line.strip() for line in lines[:_LINES_WEIGHED] if line.strip()]
    return all(line.count("\t") == 1 for line in filled) and not any(
        re.search(r"\{[=~#TF]|^[=~]", one) for one in filled
    )


def separator_in(lines: list[str]) -> str | None:
    """What stands between the two sides, if most lines have two."""
    filled = [line[:5000].strip() for line in lines[:_LINES_WEIGHED] if line.strip()]
    for separator in ("\t", ";", ",", "|", " - ", " – ", " = "):
        widths = [len(cells) for _, cells in _rows(filled, separator)]
        pairs = widths.count(2)
        least = len(widths) * (0.3 if separator == "\t" else 0.6)
        enough = len(widths) - widths.count(1) < 2 * pairs and pairs >= least
        is_prose = separator in ",;" and all(f"{separator} " in line for line in filled if separator in line)
        is_prose &= 2 * sum(line.endswith((".", "!")) and "?" not in line for line in filled) > len(filled)
        if enough and not is_prose and (pairs > 1 or (separator == "\t" and len(widths) == 1)):
            return separator
    return None


def entries(lines: list[str], separator: str, source: Source) -> Entries:
    head = [found for line in takewhile(_SETTING.match, lines) if (found := _SETTING.match(line))]
    settings = {found[1].lower(): found[2] for found in head}
    if named := settings.get("separator"):
        separator = _NAMED.get(named.strip().lower(), named)
        if len(separator) != 1 or separator == '"':
            raise Unreadable(t("its separator, {text}, is not known.", text=quoted(named)))
    if head and source.hints.header_row is None:
        source.hints = replace(source.hints, header_row=0)
    rows = _rows([""] * len(head) + lines[len(head) :], separator, quoting=bool(head))
    if not (head or source.hints.columns):
        rows = _unindented(rows)
    if not source.hints.columns:
        source.note(t("It holds cards, so each became a question whose answer is typed."))
    html, faults = settings.get("html", "").strip().lower(), dict[str, Unusable]()
    roomy = bool(head) or separator == "\t"  # A third cell is then a field, and no part of the second.
    for place, build in sheet.entries(_plain(rows, html, faults, source), source, cards=_sides(settings), roomy=roomy):
        yield place, partial(_card, build, faults.get(place))


def _card(build: Callable[[], Question], fault: Unusable | None) -> Question:
    if fault:
        raise fault
    return build()


def _sides(settings: dict[str, str]) -> tuple[Role, ...]:
    """Anki says which columns hold a note's deck, type or tags. The first two of the rest are the card."""
    taken = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    sides = iter(CARD)
    unused: Role = ""
    return tuple(unused if str(number) in taken else next(sides, unused) for number in range(1, len(taken) + 3))


def _rows(lines: list[str], separator: str, quoting: bool = False) -> list[Row]:
    """Quizlet puts no quotation marks around a side, so there they are part of it."""
    rows: list[Row] = [(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    if len(separator) == 1 and any('"' in line for line in lines):
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True, skipinitialspace=True)
        parsed: list[Row] = []
        try:
            start = 1
            for cells in reader:
                parsed.append((start, cells))
                start = reader.line_num + 1
        except csv.Error:
            parsed = rows
        needed = any(re.search('["\n\t]', cell) for _, cells in parsed for cell in cells)
        every = all(line.startswith('"') for line in lines if line.strip())
        rows = parsed if quoting or needed or every or separator != "\t" else rows
    return [(number, _trimmed(list(cells))) for number, cells in rows]


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _unindented(rows: list[Row]) -> list[Row]:
    return [(at, [*dropwhile(lambda cell: not cell.strip(), cells)] if cells[2:] else cells) for at, cells in rows]


def _plain(rows: list[Row], html: str, faults: dict[str, Unusable], source: Source) -> Iterator[Row]:
    for number, cells in rows:
        place, texts = t("row {number}", number=number), []
        for cell in cells:
            left_out = _SOUND.findall(cell)
            text = _SOUND.sub("", cell)
            try:
                if re.search(r"\{\{c\d+::", text):
                    raise Unusable(t("it is a cloze card, which cannot be asked"))
                if html == "true" or (html != "false" and looks_like_html(text)):
                    text, pictures = from_html(text)
                    left_out += pictures
            except Unusable as fault:
                faults[place] = fault
            for thing in left_out:
                source.unused(t("a picture or sound in {place}", place=place), thing)
            texts.append(text)
        yield number, texts
