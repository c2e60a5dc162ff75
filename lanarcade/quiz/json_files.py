"""Native JSON and Open Trivia DB's JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ..engine.library import Question
from ..engine.marking import folded
from ..engine.words import capitalised, t
from ..sheets.text import Unreadable, quoted
from .checks import (
    MOST_QUESTIONS,
    TOO_MANY,
    Entries,
    Unusable,
    checked,
    checked_number,
    checked_typed,
    checked_with_wrong,
    unescaped,
    unlabelled,
    whole_number,
)
from .extras import first_number, with_extras
from .second_language import with_translations
from .source import Hints, Source, at_place

PACK_MARK = "lanarcade-pack"
PLAIN_PACK, TRANSLATED_PACK = 1, 2  # Its versions.
_USED = {  # Besides "question", "type" and the extras, by the kind of question.
    "wrong": ("correct_answer", "incorrect_answers", "points"),
    "choice": ("choices", "correct", "points"),
    "several": ("choices", "correct", "points"),
    "typed": ("answers", "match_case", "wildcards", "points"),
    "number": ("answer", "tolerance", "points"),
    "poll": ("choices", "points"),
}
_USED_BY_ANY = tuple({key for keys in _USED.values() for key in keys})


def found_in(text: str) -> str:
    """The JSON, less any comment lines or Markdown fence but with its line numbers. Empty for other text."""
    text = re.sub(r"^[ \t]*(//|```).*", "", text, flags=re.MULTILINE)
    return text if re.match(r"""\s*(\[\s*([{\["\]\d]|null|$)|\{\s*["'}])""", text) else ""


def entries(text: str, source: Source) -> Entries:
    items = _items(text, source)
    # The parser keeps no positions, but in a regular file the nth "question" key is the nth question.
    lines = [
        number
        for number, line in enumerate(text.split("\n") if not source.is_pack else (), 1)
        for _ in re.finditer(r'"question"\s*:', line, re.IGNORECASE)
    ]
    left = iter(lines)
    keyed = [isinstance(item, _Fields) and "question" in item for item in items]
    regular = len(lines) == sum(keyed)
    places = [
        t("question {number} (line {line})", number=number, line=next(left))
        if regular and has_key
        else t("question {number}", number=number)
        for number, has_key in enumerate(keyed, 1)
    ]
    first = 1 if source.is_pack else first_number(_numbers(zip(places, items, strict=True)), source, own_format=True)
    for place, item in zip(places, items, strict=True):
        yield place, partial(_question, item, first, source)


def fault_in(item: dict[str, object]) -> str:
    """Why a question from the editor cannot be asked yet, if it cannot. Its picture is not looked at."""
    source = Source(Hints())
    source.is_pack = True
    try:
        _question(_parsed(json.dumps(item | {"picture": None})), 1, source)
    except Unusable as fault:
        return capitalised(at_place("", str(fault)))
    return next(iter(source.notes), "")


def _parsed(text: str) -> object:
    """Numbers stay as they were typed, since a choice of 1.50 is not shown as 1.5."""
    return json.loads(text, object_pairs_hook=_Fields, parse_int=str, parse_float=str, strict=False)


def _numbers(items: Iterable[tuple[str, object]]) -> Iterator[tuple[str, int, int]]:
    for place, item in items:
        if isinstance(item, _Fields) and isinstance(choices := item.get("choices"), list):
            marks = marked if isinstance(marked := item.get("correct"), list) else [marked]
            numbers = (whole_number(mark) for mark in marks if isinstance(mark, str))
            yield from ((place, number, len(choices)) for number in numbers if number is not None)


class _Fields(dict[str, object]):
    """A JSON object whose keys ignore letter case, and which remembers a key given twice."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        self.contradicted = ""
        for key, value in pairs:
            if self.setdefault(key.strip().lower(), value) != value:
                self.contradicted = key


def _items(text: str, source: Source) -> list[object]:
    if text.count("{") + text.count("[") > 4 * MOST_QUESTIONS or text.count(",") > 30 * MOST_QUESTIONS:
        raise Unreadable(TOO_MANY)
    try:
        found = _parsed(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(
            t(
                "the JSON is broken at line {line}, column {column}: {cause}.",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None
    except RecursionError:
        raise Unreadable(t("the JSON is nested too deeply.")) from None
    if isinstance(found, _Fields):
        if found.contradicted:
            raise Unreadable(t("the JSON gives {text} twice.", text=quoted(found.contradicted)))
        if found.get("format") == PACK_MARK:
            if whole_number(str(found.get("version"))) not in (PLAIN_PACK, TRANSLATED_PACK):
                raise Unreadable(t("it is from a newer LAN Arcade."))
            source.is_pack, source.title = True, title if isinstance(title := found.get("title"), str) else ""
        if "question" not in found:
            own = ("format", "version", "title") if source.is_pack else ("response_code",)
            for key in found:
                if key not in (*own, "results" if "results" in found else "questions"):
                    source.note(t("The field {text} was not used.", text=quoted(key)))
        found = [found] if "question" in found else found.get("results", found.get("questions"))
    if not isinstance(found, list):
        raise Unreadable(t('the JSON is neither an array of questions nor an object with "results".'))
    if len(found) > MOST_QUESTIONS:
        raise Unreadable(TOO_MANY)
    return found


def _question(item: object, first: int, source: Source) -> Question:
    if not isinstance(item, _Fields):
        raise Unusable(t('it is not an object with "question", "choices" and "correct"'))
    if item.contradicted:
        raise Unusable(t("{text} is given twice", text=quoted(item.contradicted)))
    if isinstance(kind := item.get("type"), str):
        item["type"] = folded(kind)
    question = _bare_question(item, first, source)
    extras = {
        key: value for key in ("time", "explanation", "picture", "image") if isinstance(value := item.get(key), str)
    }
    # The editor keeps what was typed for another kind of question, in case the kind is changed back.
    own = _USED_BY_ANY if source.is_pack else _USED["wrong" if "incorrect_answers" in item else question.kind]
    used = {"question", "translations", *extras, *own}
    if source.is_pack or item.get("type") in (question.kind, "multiple", "boolean"):
        used.add("type")
    for key, value in item.items():
        if key not in used and value not in (None, []):
            source.note(t("The field {text} was not used.", text=quoted(key)))
    picture = extras.get("picture") or extras.get("image", "")
    question = with_extras(question, source, extras.get("time", ""), extras.get("explanation", ""), picture)
    return with_translations(question, item, source)


def _bare_question(item: _Fields, first: int, source: Source) -> Question:
    text, points, kind = _text(item.get("question"), "question"), _text(item.get("points"), "points"), item.get("type")
    if "incorrect_answers" in item:
        right = unescaped(_text(item.get("correct_answer"), "correct_answer"))
        wrong = [unescaped(choice) for choice in _texts(item["incorrect_answers"], "incorrect_answers")]
        return checked_with_wrong(unescaped(text), right, wrong, points)
    if kind == "typed":
        typed = checked_typed(text, _texts(item.get("answers"), "answers"), points)
        return replace(typed, match_case=_switch(item, "match_case"), wildcards=_switch(item, "wildcards"))
    if kind == "number" and "choices" not in item:
        return checked_number(
            text, _text(item.get("answer"), "answer"), _text(item.get("tolerance"), "tolerance"), points
        )
    choices = _texts(item.get("choices"), "choices")
    choices = choices if source.is_pack else unlettered(choices)
    if kind == "poll":
        return checked(text, choices, (), kind="poll")
    marked, correct = item.get("correct"), set()
    for mark in _texts(marked if isinstance(marked, list) else [marked], "correct"):
        if (number := whole_number(mark)) is None:
            raise Unusable(
                t('"correct" must be the number of a choice, not {text}', text=quoted(mark))
                if mark
                else t('"correct" is missing')
            )
        correct.add(number - first)
    return checked(text, choices, correct, points, "several" if kind == "several" else "choice")


def _text(value: object, key: str) -> str:
    if isinstance(value, str | bool):
        return str(value)
    if value is None:
        return ""
    raise Unusable(t('"{key}" must hold text or a number', key=key))


def _switch(item: _Fields, key: str) -> bool:
    if not isinstance(value := item.get(key), bool | None):
        raise Unusable(t('"{key}" must be true or false', key=key))
    return bool(value)


def _texts(value: object, key: str) -> list[str]:
    if not isinstance(value, list):
        raise Unusable(t('"{key}" must be a list', key=key))
    return [_text(item, key) for item in value]


def unlettered(choices: Sequence[str]) -> list[str]:
    bare = unlabelled(choices, "123456")
    return bare if bare != list(choices) else unlabelled(choices, "abcdef")
