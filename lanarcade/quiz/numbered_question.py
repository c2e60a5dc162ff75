"""Numbered text, last step: the question that its lines make."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace

from ..engine.library import Question
from ..engine.marking import numbers_in
from ..engine.words import t
from ..sheets.text import clean, quoted
from .checks import (
    MOST_POINTS,
    Unusable,
    checked,
    checked_number,
    checked_range,
    checked_truth,
    checked_typed,
    joined,
    places_of,
    unlabelled,
    whole_number,
)
from .extras import with_extras
from .moodle import first_picture
from .numbered_lines import ALPHABETS, UNREADABLE, Line, Part, order_of, without_mark
from .source import Source
from .titles import titles_in

POINTS = ("point", "points", "pts", "mark", "marks")
_TYPES = {  # As Respondus names them, and in words.
    "choice": ("mc", "tf", "multiplechoice", "truefalse"),
    "several": ("mr", "ma", "multipleresponse", "multipleanswer", "multipleanswers"),
    "typed": ("f", "s", "fib", "shortanswer", "fillintheblank"),
    "essay": ("e", "essay"),
    "matching": ("mt", "matching"),
    "ordering": ("ord", "ordering"),
    "many-blank": ("fmb", "jum"),
}
_MOST_LINES = 500
_TRUTHS = {"t": "true", "f": "false"}
_PAGE = re.compile(r"(Page|Seite|Página) \d{1,3}( ?(of|von|de|sur|/) ?\d{1,3})?")
_WORTH = re.compile(r"(?<=\S) [(\[]\d{1,3} (marks?|points?|pts?)[)\]]$", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\[\]]*\]\(([^()\s]+)[^()]{0,200}\)")


class Draft(Struct):
    place: str
    stem: list[Line]
    fields: list[Line]
    choices: list[list[Line]] = []
    answers: list[Line] = []
    explanation: list[Line] = []
    is_keyed: bool = False

    @property
    def number(self) -> int:
        return self.stem[0].order if self.stem and self.stem[0].part is Part.NUMBERED else 0

    @property
    def is_unanswered(self) -> bool:
        return not self.answers and not any(
            one.marked or without_mark(one.text) != one.text for one, *_ in self.choices
        )


def question_of(draft: Draft, source: Source) -> Question:
    kind, points = _fields(draft, source)
    if kind not in ("", "choice", "several", "typed"):
        raise Unusable(t("{text} questions cannot be played", text=quoted(kind)))
    if sum(map(len, (draft.stem, draft.answers, draft.explanation, *draft.choices))) > _MOST_LINES:
        raise Unusable(t("the question is far too long"))
    if not draft.stem:
        raise Unusable(
            t(
                "no question comes before {text}",
                text=quoted((draft.choices[0] if draft.choices else draft.answers)[0].whole),
            )
        )
    _tidy_stem(draft, source)
    text = _words(draft.stem)
    pictures = [picture for line in draft.stem for picture in line.pictures]
    if "```" not in text:
        pictures, text = pictures + _PICTURE.findall(text), _PICTURE.sub("", text)
    if any(line.pictures or _PICTURE.search(line.text) for choice in draft.choices for line in choice):
        raise Unusable(t("a choice cannot be a picture"))
    if any(UNREADABLE in line.text for lines in (draft.stem, draft.answers, *draft.choices) for line in lines):
        raise Unusable(t("it has an equation or a symbol that cannot be shown as text"))
    if any(UNREADABLE in line.text for line in draft.explanation):
        source.unused(draft.explanation[0].place, draft.explanation[0].whole)
        draft.explanation = []
    for line in draft.answers:
        if worth := _WORTH.search(line.text):
            source.unused(t("the end of {place}", place=line.place), worth[0].strip())
            line.text = line.text[: worth.start()]
        elif not draft.choices and (worth := re.search(r" (\[\d\d?\])$", line.text)):
            source.note_here(t("{text} was read as part of its answer, and must be typed", text=quoted(worth[1])))
    for line in draft.answers + draft.explanation:
        if line.pictures:
            source.unused(line.place, t("a picture"))
    if (
        draft.choices
        and draft.is_unanswered
        and (kind == "typed" or all(one.label == "*" for one, *_ in draft.choices))
    ):
        question = checked_typed(text, [_words(choice) for choice in draft.choices], points)
        if question.answers[1:] and not kind:
            source.note_here(t("every line with a star was taken as an answer that may be typed"))
    elif draft.choices:
        question = _with_choices(draft, text, kind, points, source)
    else:
        question = _without_choices(draft, text, points)
    return with_extras(question, source, "", _words(draft.explanation), first_picture(pictures, source))


def _fields(draft: Draft, source: Source) -> tuple[str, str]:
    kind = points = ""
    for line in draft.fields:
        name = re.sub(r"\W", "", line.text).lower()
        if line.label == "type" and not kind and (kinds := [one for one, names in _TYPES.items() if name in names]):
            kind = kinds[0]
        elif line.label in POINTS and not points and 1 <= (whole_number(line.text) or 0) <= MOST_POINTS:
            points = line.text
        else:
            source.unused(line.place, line.whole)
    return kind, points


def _tidy_stem(draft: Draft, source: Source) -> None:
    """Reports what lies among the lines of a question's text, and is no part of it."""
    stem, left = draft.stem, list[Line]()
    if not draft.choices and (listed := _closing_list(draft)):
        draft.choices = [[stem[at]] for at in listed]
        stem, left = stem[: listed[0]], stem[listed[-1] + 1 :]
    elif not draft.choices and draft.is_keyed:  # Nothing shows where it ends, and the next part's title may follow.
        while stem[1:] and _may_be_title(stem[-2], stem[-1]):
            stem, left = stem[:-1], [stem[-1], *left]
    elif draft.choices and draft.number:  # A list has more than one item. One such line is text2qti's feedback.
        counts = Counter(line.label for line in stem)
        left = [line for line in stem if line.label in ("+", "-") and counts[line.label] == 1]
        stem = [line for line in stem if line not in left]
    if not source.hints.in_packs and (text := [line for line in stem if not _is_page_number(line)]):
        stem, left = text, [*filter(_is_page_number, stem), *left]
    plain = [line.text for line in takewhile(lambda line: line.part is Part.TEXT, stem)]
    titles = titles_in(plain, source)
    draft.stem, left = stem[titles:], stem[:titles] + left
    for line in left:
        source.unused(line.place, line.whole)


def _is_page_number(line: Line) -> bool:
    return line.part is Part.TEXT and bool(_PAGE.fullmatch(line.text.strip()))


def _closing_list(draft: Draft) -> list[int]:
    """Where a list ends a question that has no other choices, the places of its lines."""
    stem = draft.stem
    listed = [at for at, line in enumerate(stem) if at and line.part is Part.BULLET]
    if not listed or listed != list(range(listed[0], listed[-1] + 1)):
        return []
    if any(not line.gap or line.text.endswith("?") for line in stem[listed[-1] + 1 :][:1]):
        return []
    follows_question = listed[0] == 1 or stem[listed[0] - 1].text.endswith(("?", ".", ":", "`"))
    return listed if listed[1:] or (follows_question and not draft.answers) else []


def _may_be_title(above: Line, line: Line) -> bool:
    if line.part is not Part.TEXT or line.pictures or line.text.endswith(("?", "_")):
        return False
    return line.gap or (above.text.endswith(("?", ".")) and bool(re.fullmatch(r"[A-Z][\w :-]*[.!:]?", line.text)))


def _words(lines: Sequence[Line]) -> str:
    """Paragraphs and the items of a list stay apart, and code keeps its lines."""
    if not lines:
        return ""
    first, *rest = lines
    if (
        not any(line.gap or line.unwrapped or line.part in (Part.BULLET, Part.EXPLANATION) for line in rest)
        and first.text
    ):
        return joined([first.text, *(line.text for line in rest)])
    below = "".join(
        "\n" * (1 + (line.gap and line.part is not Part.CODE)) + (line.whole if line.part is Part.BULLET else line.text)
        for line in rest
    )
    return (first.text + dedent(below)).strip("\n")


def _with_choices(draft: Draft, text: str, kind: str, points: str, source: Source) -> Question:
    listed = draft.choices
    if len({choice[0].at for choice in listed}) < len(listed):  # In columns, they may run downwards.
        listed = sorted(listed, key=lambda choice: choice[0].order)
    heads = [choice[0] for choice in listed]
    if any(head.order for head in heads) and [head.order for head in heads] != list(range(1, len(heads) + 1)):
        raise Unusable(t("the choices are not lettered A, B, C in order"))
    choices = [_words(choice) for choice in listed]
    boxed = heads[0].part is Part.BOX
    if boxed:
        choices = unlabelled(choices, ALPHABETS[0])
    marked = {place for place, head in enumerate(heads) if head.marked}
    named = [_named(answer, choices, heads, draft) for answer in draft.answers]
    if any(one != named[0] for one in named):
        raise Unusable(t("it has two answers, which differ"))
    bare = [without_mark(choice) for choice in choices]
    inner = {place for place, choice in enumerate(choices) if bare[place] != choice}
    # Where the answer is given in another way, a star may be part of its choice, as in `int *`.
    is_mark = not (named or marked) or any("*" not in choices[place] for place in inner)
    if len(set(bare)) == len(bare) and (is_mark or (named and inner == named[0] and _is_prose(bare))):
        marked, choices = marked | inner, bare
    if named and 0 < len(marked) < len(heads) and marked != named[0]:
        raise Unusable(t("the star and the ANSWER line mark different choices"))
    if not named and len(marked) == len(heads) > 1 and not (boxed or kind == "several"):
        raise Unusable(t("every choice has a star, so none is marked as correct"))
    correct = named[0] if named else marked
    if not correct and 0 < len(correct := {at for at, head in enumerate(heads) if head.emphasised}) < len(heads):
        source.note(
            t("Where nothing else gave the answer, the choice in bold, underlined or in colour was taken as right.")
        )
    elif not (named or marked):
        raise Unusable(t("no ANSWER line follows {text}", text=quoted(text)))
    several = kind == "several" or (len(correct) > 1 and not kind and (boxed or source.needs_all(text)))
    return checked(text, choices, correct, points, "several" if several else "choice")


def _is_prose(choices: Sequence[str]) -> bool:
    return all(choice[:1].isupper() and not choice.isupper() for choice in choices)


def _named(line: Line, choices: list[str], heads: list[Line], draft: Draft) -> set[int]:
    """By labels, by a label with its text or a reason, or by the text alone."""
    answer = clean(line.text)
    by_number = heads[0].part is Part.BULLET and heads[0].order > 0

    def places(labels: list[str]) -> set[int]:
        found = {(whole_number(label) or 0 if by_number else order_of(label)) - 1 for label in labels}
        return found if all(0 <= place < len(choices) for place in found) else set()

    by_label, by_text = places([part.strip(" .()[]") for part in answer.split(",")]), places_of(answer, choices)
    if by_label and by_text and by_label != by_text and heads[0].part is not Part.LETTERED:
        raise Unusable(t("the answer {text} may be a choice's label or another's text", text=quoted(answer)))
    bare = [without_mark(choice) for choice in choices]
    truth = places_of(_TRUTHS.get(answer.lower(), answer.rstrip(".")), bare)
    labels = re.findall(r"\w+", re.sub(r"\b(and|options?|choices?)\b", "", answer, flags=re.IGNORECASE))
    listed = places(
        list(answer) if re.fullmatch("[A-F]{2,6}", answer) and list(answer) == sorted(set(answer)) else labels
    )
    if found := by_label or by_text or truth or (listed if " or " not in answer else set()):
        return found
    label, _, rest = answer.partition(" ")
    if (found := places([label])) and found == places_of(rest, bare):
        return found
    both = re.fullmatch(r"(?:option )?\(?(\w)(?:[.):,]| [–—-]| (?=\(|because))\s*(.+)", answer, re.IGNORECASE)
    if both and (found := places([both[1]])):
        said, own = both[2], bare[min(found)]
        if found <= places_of(said.rstrip("."), [choice.rstrip(".") for choice in bare]) or said == f"({own})":
            return found
        if (
            len(said.split()) > 2
            and not places_of(said, bare)
            and not re.match(r"(and |or )?[A-F]\b[,.)]|(and|or) ", said)
        ):
            reason = re.sub(rf"^{re.escape(own)}(?:[.:,]| [–—-]) ", "", said)
            draft.explanation.insert(0, replace(line, text=reason))
            return found
    raise Unusable(t("the answer {text} is not the letter of a choice, or does not agree with it", text=quoted(answer)))


def _without_choices(draft: Draft, text: str, points: str) -> Question:
    if not draft.answers:
        raise Unusable(t("no ANSWER line follows {text}", text=quoted(text)))
    answers = [clean(line.text) for line in draft.answers]
    if answers[1:] and not draft.is_keyed and not all(line.label for line in draft.answers):
        raise Unusable(t("it has two answers"))
    answer = answers[0]
    if _TRUTHS.get(truth := answer.lower().rstrip("."), truth) in _TRUTHS.values():
        return checked_truth(text, truth.startswith("t"), points)
    below = [line for line in draft.stem[1:] if line.part is Part.TEXT]
    is_letter = re.fullmatch(r"\(?[A-Ha-h]([.)]|\) .*|(, ?[A-H])*)", answer)
    is_listed = below[1:] and places_of(answer, [line.text for line in below])
    if is_letter or is_listed or any(line.order > 1 for line in below):  # It had choices, which must not join its text.
        raise Unusable(t('no choice starts with "A)" or "A."'))
    if span := re.fullmatch(r"\[([^,]+),([^,]+)\]", answer if draft.answers[0].label else ""):
        return checked_range(text, span[1], span[2], points)
    number, *margin = re.split(r"\+/?-|±", answer.replace("_", ""), maxsplit=1)
    if len(meanings := numbers_in(number)) != 1 or answers[1:] or re.search(r"/|^0\d|\d \d", number):
        return checked_typed(text, answers, points)
    tolerance = "".join(margin).strip()
    if tolerance.endswith("%") and (share := numbers_in(tolerance[:-1])):
        tolerance = f"{Decimal((part := abs(min(meanings) * min(share) / 100)).numerator) / part.denominator:f}"
    return checked_number(text, number, tolerance, points)
