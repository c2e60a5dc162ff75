"""What Moodle's two formats share, and the XML one."""

import re
from collections.abc import Sequence
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from msgspec.structs import replace

from ..engine.library import Question
from ..engine.words import t
from ..sheets.text import Unreadable, quoted
from .checks import Entries, Unusable, checked, checked_number, checked_truth, checked_typed
from .extras import with_extras
from .html_text import from_html
from .source import Source

MOST_TAGS = 2_000_000
_NOT_SHOWN = (
    "answer/feedback",
    "hint",
    "units/unit",
    "correctfeedback",
    "partiallycorrectfeedback",
    "incorrectfeedback",
)


def rightest(weights: Sequence[float]) -> list[int]:
    """Beside a fully right answer, one with part of the credit is a near miss."""
    return [place for place, weight in enumerate(weights) if weight >= 100] or [
        place for place, weight in enumerate(weights) if weight > 0
    ]


def first_picture(pictures: list[str], source: Source) -> str:
    for name in pictures[1:]:
        source.note_here(
            t("a question has one picture, so another was left out")
            if name.startswith("data:")
            else t("a question has one picture, so {name} was left out", name=quoted(name))
        )
    return next(iter(pictures), "")


def without_pictures(text: str, pictures: list[str]) -> str:
    if pictures:
        raise Unusable(t("a choice cannot be a picture"))
    return text


def is_xml(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<quiz", "<questestinterop"))


def parsed(text: str) -> Element:
    if text.count("<") > MOST_TAGS or "<!ENTITY" in text:
        raise Unreadable(t("the XML has too many elements, or defines entities."))
    try:
        return fromstring(text.strip())
    except ParseError as error:
        raise Unreadable(t("the XML is broken: {cause}.", cause=error)) from None


def entries(root: Element, source: Source) -> Entries:
    if root.tag != "quiz":
        raise Unreadable(t("it is XML, but neither a Moodle quiz nor QTI 1.2."))
    for other in root:
        if other.tag != "question":
            source.unused(t("the element {name}", name=quoted(other.tag)), "".join(other.itertext()))
    items = (item for item in root.iterfind("question") if item.get("type") != "category")
    for number, item in enumerate(items, 1):
        yield t("question {number}", number=number), partial(_question, item, source)


def _words(element: Element | None) -> tuple[str, list[str]]:
    if element is None:
        return "", []
    text = element.findtext("text", "")
    return (text, []) if element.get("format") in ("plain_text", "markdown") else from_html(text)


def _question(item: Element, source: Source) -> Question:
    (text, pictures), kind, answers = _words(item.find("questiontext")), item.get("type", ""), item.findall("answer")
    try:
        right = rightest([float(answer.get("fraction", 0)) for answer in answers])
    except ValueError:
        raise Unusable(t("an answer's fraction is not a number")) from None
    typed = [answers[place].findtext("text", "").strip() for place in right]
    if kind == "multichoice":
        several = item.findtext("single", "").strip() in ("false", "0") and len(right) > 1
        question = checked(
            text, [without_pictures(*_words(one)) for one in answers], right, "", "several" if several else "choice"
        )
    elif kind == "truefalse" and [word.lower() for word in typed] in (["true"], ["false"]):
        question = checked_truth(text, typed[0].lower() == "true")
    elif kind == "shortanswer":
        question = replace(
            checked_typed(text, typed),
            match_case=item.findtext("usecase", "").strip() in ("1", "true"),
            wildcards=any("*" in answer for answer in typed),
        )
    elif kind == "numerical" and typed:
        question = checked_number(text, typed[0], answers[right[0]].findtext("tolerance", ""))
    else:
        raise Unusable(
            t("{text} questions cannot be played", text=quoted(kind))
            if right or not answers
            else t("no answer is marked as correct")
        )
    used = {"shortanswer": right, "numerical": right[:1]}.get(kind, range(len(answers)))
    left = [answer for place, answer in enumerate(answers) if place not in used]
    for element in (*left, *(one for path in _NOT_SHOWN for one in item.iterfind(path))):
        if (words := element.findtext("text") or element.findtext("unit_name") or "").strip():
            source.unused(
                t("the element {name} in {place}", name=quoted(element.tag), place=source.place),
                re.sub(r"<[^<>]*>", " ", words),
            )
    name = first_picture(pictures, source)
    files = {file.get("name"): file.text for file in item.iterfind("questiontext/file")}
    embedded = files.get(unquote(name.rpartition("/")[2])) if name.startswith("@@") else None
    return with_extras(
        question, source, "", _words(item.find("generalfeedback"))[0], f"data:,{embedded}" if embedded else name
    )
