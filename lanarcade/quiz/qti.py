"""QTI 1.2, as Canvas exports a quiz: a zip file with an XML file for each quiz or bank of questions."""

import base64
import re
from collections.abc import Iterator, Mapping
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ..engine.library import Question
from ..engine.words import t
from ..sheets.text import Unreadable, clean, quoted
from . import pictures
from .checks import MOST_POINTS, Entries, Unusable, checked, checked_number, checked_range, checked_typed, whole_number
from .extras import with_extras
from .html_text import from_html
from .moodle import MOST_TAGS, first_picture, parsed, rightest, without_pictures
from .source import Source

_PLAYED = ("multiple_choice", "true_false", "multiple_answers", "short_answer", "numerical", "")


def is_qti(root: Element) -> bool:
    return root.tag.rpartition("}")[2] == "questestinterop"


def zipped_entries(parts: Mapping[str, bytes], source: Source) -> Entries:
    xml = {name: part for name, part in parts.items() if name.endswith((".xml", ".qti")) and "__MACOSX" not in name}
    quizzes = [part for part in xml.values() if b"<questestinterop" in part[:2000]]
    if not quizzes and any(b"<assessmentItem" in part[:2000] for part in xml.values()):
        raise Unreadable(t("it is QTI 2 or 3, and only QTI 1.2 is read, as Canvas exports it."))
    if not quizzes:
        raise Unreadable(t("it is a zip file with no QTI quiz in it. Unpack it, and choose the file of questions."))
    if sum(part.count(b"<") for part in quizzes) > MOST_TAGS:
        raise Unreadable(t("the XML has too many elements."))
    return entries([parsed(part.decode("utf-8-sig", "replace")) for part in quizzes], parts, source)


def entries(roots: list[Element], parts: Mapping[str, bytes], source: Source) -> Entries:
    for root in roots:
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    # The export of a course has each quiz twice, once with only the kinds of question that other systems know.
    quizzes: dict[object, Element] = {}
    for quiz in (one for root in roots for one in root.findall("assessment") + root.findall("objectbank") or [root]):
        known = quizzes.setdefault(name := quiz.get("ident") or id(quiz), quiz)
        quizzes[name] = max(known, quiz, key=lambda one: len(one.findall(".//item")))
    if len(quizzes) == 1:
        source.title = clean(next(iter(quizzes.values())).get("title", ""))
    else:
        source.note(t("It holds {found} quizzes or banks, and the questions of all were read.", found=len(quizzes)))
    for quiz in quizzes.values():
        title = quoted(quiz.get("title") or _field(quiz, "bank_title"))
        if quiz.find(".//sourcebank_ref") is not None or quiz.find(".//itemref") is not None:
            source.note(t("A quiz draws on a bank of questions. Only the questions that are in this file were read."))
        for number, item in enumerate(quiz.iter("item"), 1):
            place = (
                t("question {number} of {quiz}", number=number, quiz=title)
                if len(quizzes) > 1
                else t("question {number}", number=number)
            )
            yield place, partial(_question, item, parts, source)


def _field(element: Element, label: str) -> str:
    fields = (one for one in element.iter("qtimetadatafield") if one.findtext("fieldlabel") == label)
    return next((one.findtext("fieldentry", "").strip() for one in fields), "")


def _words(materials: list[Element]) -> tuple[str, list[str]]:
    texts, found = [], []
    for one in (one for material in materials for one in material):
        text, own = from_html(one.text or "") if one.get("texttype") == "text/html" else (one.text or "", [])
        texts.append(text if one.tag != "matimage" else "")
        found += own if one.tag != "matimage" else [one.get("uri", "?")]
    return "\n".join(texts), found


def _question(item: Element, parts: Mapping[str, bytes], source: Source) -> Question:
    kind = _field(item, "question_type").removesuffix("_question")
    responses = [
        one for one in item.iterfind("presentation//*") if one.tag in ("response_lid", "response_str", "response_num")
    ]
    if kind not in _PLAYED or len(responses) != 1:
        raise Unusable(t("{text} questions cannot be played", text=quoted(kind.replace("_", " ") or "such")))
    labels = list(responses[0].iterfind("render_choice//response_label"))
    in_choices = {one for label in labels for one in label.iter("material")}
    text, found = _words([one for one in item.iterfind("presentation//material") if one not in in_choices])
    points = _field(item, "points_possible")
    if points and not 1 <= (whole_number(points) or 0) <= MOST_POINTS:
        source.unused(t("the score in {place}", place=source.place), points)
        points = ""
    right = _right_conditions(item)
    equal = [(one.text or "").strip() for condition in right for one in _required(condition)]
    if labels:
        several = responses[0].get("rcardinality") == "Multiple"
        choices = [without_pictures(*_words(label.findall(".//material"))) for label in labels]
        correct = [place for place, label in enumerate(labels) if label.get("ident") in equal]
        question = checked(text, choices, correct, points, "several" if several else "choice")
    elif not right:
        raise Unusable(t("no answer is marked as correct"))
    elif kind == "numerical" or responses[0].find("render_fib[@fibtype='Decimal']") is not None:
        question = _numeric(text, right, points, source)
    else:
        question = checked_typed(text, equal, points)
    explanation = ""
    for feedback in item.iterfind("itemfeedback"):
        words, shown = _words(feedback.findall(".//material"))
        if feedback.get("ident") == "general_fb":
            explanation, words = words, ""
        if left := " ".join([words, *shown]).strip():
            source.unused(t("the feedback in {place}", place=source.place), left)
    return with_extras(question, source, "", explanation, _packed(first_picture(found, source), parts))


def _right_conditions(item: Element) -> list[Element]:
    """Others only choose which feedback is shown."""
    conditions = item.findall("resprocessing/respcondition[conditionvar][setvar]")
    try:
        scores = [float(one.findtext("setvar") or 0) for one in conditions]
    except ValueError:
        raise Unusable(t("an answer's score is not a number")) from None
    return [
        conditions[place] for place in rightest(scores) if conditions[place].find("setvar[@action='Subtract']") is None
    ]


def _required(condition: Element) -> Iterator[Element]:
    waiting = [condition]
    while waiting:
        if (element := waiting.pop()).tag == "varequal":
            yield element
        elif element.tag != "not":
            waiting += reversed(element)


def _numeric(text: str, right: list[Element], points: str, source: Source) -> Question:
    first, *others = right
    for other in others:
        source.unused(
            t("another answer in {place}", place=source.place),
            " ".join(one.text or "" for one in other.iterfind("conditionvar//*")),
        )
    low = first.findtext(".//vargte") or first.findtext(".//vargt")
    high = first.findtext(".//varlte") or first.findtext(".//varlt")
    if low and high:
        return checked_range(text, low, high, points)
    return checked_number(text, first.findtext(".//varequal", ""), "", points)


def _packed(name: str, parts: Mapping[str, bytes]) -> str:
    """The picture itself if the zip file holds it, and otherwise its name."""
    if name.startswith("data:"):
        return name
    path = re.sub(r"^\$IMS[-_]CC[-_]FILEBASE\$/|^(\.\./)+", "", unquote(name.partition("?")[0]))
    for place in (path, f"web_resources/{path}"):
        if place in parts and len(parts[place]) <= pictures.MOST_BYTES:
            return f"data:,{base64.b64encode(parts[place]).decode()}"
    return name
