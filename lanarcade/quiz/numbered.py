"""Numbered text: Aiken, Respondus, text2qti, Markdown, and tests as people type them.

`numbered_lines` says what each line looks like, and this file gives it to one part of one question, or reports it as
not used. `numbered_question` then works out what the parts mean.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, takewhile

from ..engine.words import t
from ..sheets.text import Unreadable
from .checks import MOST_QUESTIONS, TOO_MANY, Entries
from .numbered_key import key_at, starts_key
from .numbered_lines import Line, Paragraph, Part, classified, order_of, run_together
from .numbered_question import POINTS, Draft, question_of
from .source import Source

MOST_LINES = 700_000
_ONE_EACH = re.compile(r"\(?[Aa][.)] ")  # A quick count of questions, before any is read.
_CHOICES = (Part.LETTERED, Part.BOX)
_SIGNS = ("...", "@", "~")  # How text2qti and Respondus start feedback.
_FULL_LINE = 40  # Few people break a shorter line in the middle of a sentence.
_END = Line("", "", gap=True)


def paragraphs_of(lines: Iterable[str]) -> Iterator[Paragraph]:
    return (Paragraph(number, line) for number, line in enumerate(lines, 1))


def marks_in(lines: list[str]) -> int:
    """How many lines give an answer, or start a question's choices."""
    count = 0
    for line, below in pairwise(
        [*(one for one in classified(paragraphs_of(lines)) if one.part is not Part.FIELD), _END]
    ):
        if line.label.endswith("\t") and below.label.endswith("\t") and line.part is below.part:
            continue  # Such are the rows of a sheet.
        match line.part:
            case Part.ANSWER:
                count += bool(re.search("answer|ans:", line.whole, re.IGNORECASE) and ":" in line.whole)
            case Part.KEY:
                count += not line.text and (below.part, below.order) == (Part.NUMBERED, 1) and below.label != "\t"
            case Part.LETTERED | Part.BOX:
                count += line.marked or (below.part is Part.LETTERED and (line.order, below.order) == (1, 2))
            case Part.NUMBERED:
                count += below.part in (Part.ANSWER, Part.BULLET, *_CHOICES) or len(run_together(line)) > 2
    return count


def comes_before_a_table(lines: list[str], separator: str) -> bool:
    """Whether questions come first, so that what looks like a sheet's header is that of their key."""
    return marks_in([*takewhile(lambda line: not (separator in line and "question" in line.lower()), lines[:500])]) > 1


def entries(paragraphs: Iterable[Paragraph], source: Source) -> Entries:
    paragraphs = list(paragraphs)
    if sum(bool(_ONE_EACH.match(one.text)) for one in paragraphs) > MOST_QUESTIONS:
        raise Unreadable(TOO_MANY)
    if sum(bool(one.text.strip()) for one in paragraphs) > MOST_LINES:
        raise Unreadable(t("it has more than {most} lines of text.", most=MOST_LINES))
    drafts = _Assembly(_settled(list(classified(paragraphs))), source).drafts()
    if 0 < sum(any(line.label in POINTS for line in draft.fields) for draft in drafts) < len(drafts):
        source.note(t("Only some questions say what they are worth. The others are worth 10 points."))
    for draft in drafts:
        yield draft.place, partial(question_of, draft, source)


def _settled(found: list[Line]) -> list[Line]:
    """Splits choices that share a line, and makes text of what only looks like a choice, as `A. A. Milne` does."""
    lines: list[Line] = []
    for line, below in pairwise([*found, _END]):
        alone = line.part in (Part.TEXT, Part.NUMBERED, Part.LETTERED) and below.part not in (*_CHOICES, Part.CODE)
        lines += run_together(line) if alone else [line]
    following = _END  # The next line that is not plain text.
    for at in reversed(range(len(lines))):
        line, above = lines[at], lines[at - 1] if at else _END
        if (
            (line.label, line.order) == ("A:", 1)
            and following.part is not Part.LETTERED
            and above.part is Part.NUMBERED
        ):
            line.part, line.label, line.order = Part.ANSWER, "", 0  # As in "Q: ..." and then "A: ...".
        elif line.part is Part.LETTERED and following.part is Part.LETTERED and following.order == 1:
            directly = lines[at + 1] is following and line.gap and not above.gap
            if not line.marked and (line.order == 1 or directly):
                line.as_text()
        if line.part not in (Part.TEXT, Part.CODE):
            following = line
    return lines


def _is_numbered(lines: list[Line]) -> bool:
    """Whether most questions start with a number. By itself, `1. ` may be a date or start a list."""
    votes, before, previous = 0, list[Line](), _END
    for line in [*lines, Line("", "", Part.KEY)]:
        if line.part in (Part.TEXT, Part.NUMBERED, Part.HEADING):
            before.append(line)
        elif line.part in (*_CHOICES, Part.ANSWER, Part.KEY, Part.BULLET):
            if numbers := [at for at, one in enumerate(before) if one.part is Part.NUMBERED]:
                first, above = before[numbers[0]], before[numbers[0] - 1] if numbers[0] else _END
                may_be_list = numbers[1:] and first.order == 1 and above.whole.endswith(("?", ":"))
                votes += not may_be_list or first.text.endswith("?")
            elif before and line.part is Part.LETTERED:
                votes -= line.order == 1
            elif before and line.part in (Part.BOX, Part.ANSWER):
                votes -= previous.part not in _CHOICES or before[-1].whole.endswith(("?", ":"))
            before, previous = [], line
    return votes > 0


def _continues(above: Line, line: Line, below: Line) -> bool:
    """Whether a line is the rest of the one above, by its indent or by starting in the middle of a sentence."""
    if line.indent > above.indent and above.part is not Part.TEXT:
        return True
    if line.gap:
        return False
    if line.indent == above.indent > 0 and above.part is Part.TEXT:
        return True
    unfinished = not above.whole.endswith((".", "?", "!")) and not line.whole.endswith(("?", ":"))
    is_inside = len(above.whole) >= _FULL_LINE or below.part in (*_CHOICES, Part.ANSWER)
    return unfinished and is_inside and line.whole.lstrip()[:1].islower()


class _Assembly:
    def __init__(self, lines: list[Line], source: Source) -> None:
        self._lines, self._source = lines, source
        self._numbered = _is_numbered(lines)
        self._drafts: list[Draft] = []
        self._keyed = 0  # How many drafts came before the last key.
        self._draft: Draft | None = None
        self._loose: list[Line] = []  # Text that is a question only if choices or an answer follow it.
        self._fields: list[Line] = []  # For the next question.
        self._fields_lead = False  # The file has put one before a question.
        self._open: list[Line] = []  # The choice or explanation that the last line went to.
        self._ended = False  # An answer has come since the last choice.
        self._at = 0

    def drafts(self) -> list[Draft]:
        while self._at < len(self._lines):
            if self._drafts and starts_key(self._lines, self._at, bool(self._drafts[-1].choices)):
                self._close()
                key, self._at = key_at(self._lines, self._at)
                self._use_key(key)
            else:
                self._place(self._lines[self._at])
                self._at += 1
        self._close()
        self._leave(self._fields)
        return self._drafts

    def _near(self, step: int) -> Line:
        return self._lines[self._at + step] if 0 <= self._at + step < len(self._lines) else _END

    def _ahead(self, *passing: Part) -> Line:
        return next((line for step in range(1, 20) if (line := self._near(step)).part not in passing), _END)

    @property
    def _stem(self) -> list[Line]:
        """The text of a question that has no choices or answer yet."""
        draft = self._draft
        return self._loose or (draft.stem if draft and not (draft.choices or draft.answers) else [])

    def _place(self, line: Line) -> None:
        opened, self._open = self._open, []
        if not self._is_labelled(line):
            line.as_text()
        match line.part:
            case Part.NUMBERED:
                self._close()
                self._begin([line])
            case Part.HEADING:
                self._close()
                self._loose = [line]
            case Part.LETTERED | Part.BOX:
                self._choice(line)
            case Part.ANSWER | Part.KEY:
                self._answer(line)
            case Part.EXPLANATION:
                self._explanation(line)
            case Part.FIELD:
                self._field(line)
            case _:
                self._text(line, opened)

    def _is_labelled(self, line: Line) -> bool:
        """Whether it is what it looks like, where it stands."""
        stem, below = self._stem, self._near(1)
        match line.part:
            case Part.EXPLANATION | Part.ANSWER | Part.FIELD if (
                not stem and below.order == 1 and below.part is Part.LETTERED
            ):
                return False  # It is all that the choices have for a question, as in "Correct: he go home".
            case Part.NUMBERED if line.label == "question":
                return True
            case Part.NUMBERED if stem and self._is_item(line, stem):
                line.part = Part.BULLET
            case Part.NUMBERED if (
                stem and not line.gap and stem[-1].whole[-1:].isalnum() and line.order > max(999, stem[0].order + 1)
            ):
                return False  # A year, in a sentence that runs over two lines.
            case Part.NUMBERED if not self._numbered:
                if line.order < 1000 and (
                    line.gap or not self._loose[-1:] or self._loose[-1].whole.endswith((".", "!"))
                ):
                    self._leave_loose()
                return False
            case Part.HEADING:
                return line.gap or not stem or stem[-1].part is Part.HEADING
            case Part.LETTERED:
                return line.order == 1 or bool(self._draft and self._draft.choices and not self._ended)
            case Part.ANSWER:
                return not (stem and below.part in _CHOICES and line.label)
            case Part.EXPLANATION if line.label in _SIGNS:
                return self._numbered
            case Part.EXPLANATION if stem and line.label in ("reason", "solution", "why"):
                return self._ahead(Part.TEXT, Part.CODE).part not in _CHOICES
            case Part.FIELD:
                return line.label != "hint" or not stem
        return True

    def _is_item(self, line: Line, stem: list[Line]) -> bool:
        """Whether a numbered line belongs to a list inside a question."""
        if self._numbered and self._loose and not (self._drafts and stem[-1].whole.endswith("?")):
            return False
        above, below = stem[-1], self._near(1)
        if above.part is Part.BULLET and above.order:
            alike = (above.order + 1, above.label, above.indent) == (line.order, line.label, line.indent)
            is_next = stem[0].order + 1 == line.order and (line.text.endswith("?") or line.gap > above.gap)
            return alike and not is_next
        return line.order == 1 and (below.part, below.order, below.label) == (Part.NUMBERED, 2, line.label)

    def _begin(self, stem: list[Line]) -> Draft:
        if len(self._drafts) >= MOST_QUESTIONS:
            raise Unreadable(TOO_MANY)
        self._fields_lead |= bool(self._fields)
        self._draft = Draft(stem[0].place if stem else self._near(0).place, stem, self._fields)
        self._drafts.append(self._draft)
        self._loose, self._fields = [], []
        return self._draft

    def _close(self) -> None:
        self._leave_loose()
        self._draft = None

    def _leave_loose(self) -> None:
        self._leave(self._loose)
        self._loose = []

    def _leave(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.whole.strip() or line.pictures:
                self._source.unused(line.place, line.whole.strip() or t("a picture"))

    def _choice(self, line: Line) -> None:
        draft, loose = self._draft, self._loose
        if draft and loose:
            asks = loose[0].gap or loose[-1].whole.endswith(("?", ":")) or not self._numbered
            if line.order > 1 or (line.part is Part.BOX and not asks):  # The text lies between two choices.
                self._leave_loose()
        restyled = draft and draft.choices and line.order == 1 and draft.choices[0][0].label != line.label
        if draft and restyled and self._numbered and draft.is_unanswered:  # Those were statements to choose among.
            listed = [one for choice in draft.choices for one in choice]
            for one in listed:
                one.part, one.label, one.order = Part.BULLET, "letter", 0
            draft.stem += listed + self._loose
            draft.choices, self._loose = [], []
        if self._loose or not draft or (draft.choices and (line.order == 1 or self._ended)):
            draft = self._begin(self._loose)
        self._open, self._ended = [line], False
        draft.choices.append(self._open)

    def _answer(self, line: Line) -> None:
        draft, below = self._draft, self._near(1)
        if not line.text and below.part in _CHOICES and self._stem:  # It only announces the choices.
            return
        self._ended = True
        if key := self._as_key(line):
            self._source.note(
                t(
                    "The letters in {place} were taken as the answers to the questions above, in order.",
                    place=line.place,
                )
            )
            self._close()
            self._use_key(key)
            return
        if not line.text and below is not _END and below.part in (Part.TEXT, Part.LETTERED) and not below.gap:
            line.text, line.whole = below.whole.strip(), f"{line.whole} {below.whole}"
            self._at += 1
        if draft and draft.choices and draft.is_unanswered and not (self._loose and self._loose[-1].whole[-1:] == "?"):
            self._leave_loose()
        if not line.text.strip("_. ") or not (draft or self._loose):
            self._leave([line])
        else:
            (draft if draft and not self._loose else self._begin(self._loose)).answers.append(line)

    def _as_key(self, line: Line) -> list[Line]:
        """`Answers: B, A`, after as many questions that have none, is one answer for each."""
        letters = re.findall(r"\w+", line.text)
        if not 1 < len(letters) == len(self._drafts) - self._keyed or not all(map(order_of, letters)):
            return []
        waiting = self._drafts[self._keyed :]
        if not all(one.number and one.choices and one.is_unanswered for one in waiting):
            return []
        return [
            Line(line.at, line.whole, Part.ANSWER, letter, order=one.number)
            for letter, one in zip(letters, waiting, strict=True)
        ]

    def _explanation(self, line: Line) -> None:
        draft = self._begin(self._loose) if self._loose and not self._draft else self._draft
        self._leave_loose()
        below = self._near(1)
        between = below.part is Part.LETTERED and below.order > 1
        for_one_choice = draft and draft.choices and not draft.answers and (line.label in _SIGNS or between)
        if not draft or for_one_choice or (line.label == "@" and draft.explanation):
            self._leave([line])
        else:
            draft.explanation.append(line)
            self._open = draft.explanation

    def _field(self, line: Line) -> None:
        if line.label not in ("type", *POINTS):
            self._leave([line] if line.text or line.label not in ("options", "choices") else [])
            self._fields_lead |= line.label == "title"
            return
        after = self._ahead(Part.FIELD)
        is_inside = after is _END or after.part in (*_CHOICES, Part.ANSWER, Part.EXPLANATION)
        trails = after.gap and not line.gap and self._near(-1).label != "title"
        leads = line.label == "type" or self._fields_lead or line.gap
        if self._draft and not self._fields and (is_inside or trails or not leads):
            self._draft.fields.append(line)
        else:
            self._fields.append(line)

    def _text(self, line: Line, opened: list[Line]) -> None:
        stem, above = self._stem, self._near(-1)
        if opened and self._goes_on(opened, line):
            opened.append(line)
            self._open = opened
        elif not stem:
            under_answer = above.part in (Part.ANSWER, Part.EXPLANATION) and not line.gap
            is_remark = under_answer and self._near(1).part is Part.TEXT and re.match(r"\w+( \w+)?: ", line.whole)
            if is_remark or (above.part is Part.FIELD and line.indent > above.indent):
                self._leave([line])
            else:
                self._loose = [line]
        elif stem is not self._loose or self._is_one_question(stem, line):
            stem.append(line)
        else:
            self._leave(self._loose)
            self._loose = [line]

    def _goes_on(self, opened: list[Line], line: Line) -> bool:
        above = opened[-1]
        if line.part is Part.CODE:
            return (above.part is Part.CODE and not line.gap) or self._numbered or not above.text
        if not above.text and len(opened) == 1:
            return True
        if not line.text or (opened[0].part in _CHOICES and line.part is Part.BULLET):
            return bool(line.pictures) and opened[0].part is Part.EXPLANATION
        starts_question = not self._numbered and self._near(1).part in _CHOICES and self._near(1).order < 2
        under_label = opened[0].part is Part.EXPLANATION and not opened[0].text and not line.gap
        return (under_label or _continues(above, line, self._near(1))) and not starts_question

    @staticmethod
    def _is_one_question(loose: list[Line], line: Line) -> bool:
        """With no number to go by, a paragraph may be a title. It is never joined to the next."""
        if line.part is not Part.TEXT or not line.text or loose[-1].part in (Part.CODE, Part.BULLET):
            return True
        if loose[0].part is Part.HEADING:
            return loose[0].text.endswith(("?", ":"))
        is_title = line.unwrapped and len(loose) == 1 and loose[0].text[-1:].isalnum()
        return not (line.gap or is_title)

    def _use_key(self, key: list[Line]) -> None:
        """Where parts of a test each count from 1, the key must do the same."""
        drafts, answers = defaultdict[int, list[Draft]](list), defaultdict[int, list[Line]](list)
        for one in self._drafts[self._keyed :]:
            drafts[one.number].append(one)
        for line in key:
            answers[line.order].append(line)
        owners: dict[int, Draft] = {}
        for number in answers.keys() - {0}:
            waiting = [one for one in drafts[number] if one.choices and one.is_unanswered]
            for those in (drafts[number], waiting):
                if len(those) == len(answers[number]):
                    owners |= zip(map(id, answers[number]), those, strict=True)
                    break
        draft = None
        for line in key:
            draft = owners.get(id(line)) if line.order else draft
            if draft and line.order:
                draft.answers.append(line)
                draft.is_keyed = True
            elif draft and line.part is Part.EXPLANATION:
                draft.explanation.append(line)
            else:
                self._leave([line])
        self._keyed = len(self._drafts)
