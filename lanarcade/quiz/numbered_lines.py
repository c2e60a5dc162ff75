"""Numbered text, first step: what each line looks like by itself. Its neighbours have their say in `numbered`."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from ..engine.words import t
from ..sheets.text import clean

ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежз", "αβγδεζηθ")
UNREADABLE = "\ufffc"  # In place of an equation or a symbol that has no form as text.
_LONGEST = 5000  # A longer line is too long for any part of a question, and is not searched.


class Part(Enum):
    TEXT = auto()
    CODE = auto()
    HEADING = auto()
    NUMBERED = auto()
    LETTERED = auto()
    BOX = auto()
    BULLET = auto()
    ANSWER = auto()
    EXPLANATION = auto()
    FIELD = auto()
    KEY = auto()  # The heading of a list of answers.


class _Placed(Struct):
    at: int | str  # A text's line is only numbered until it is spoken of, since there may be a million.

    @property
    def place(self) -> str:
        return self.at if isinstance(self.at, str) else t("line {number}", number=self.at)


class Paragraph(_Placed):
    """A line of a text, or a paragraph of a document."""

    text: str
    emphasised: bool = False
    pictures: tuple[str, ...] = ()
    unwrapped: bool = False  # It ends where its writer ended it, and not where a line was full.


class Line(_Placed):
    whole: str  # With its label.
    part: Part = Part.TEXT
    text: str = ""  # Without its label or its mark.
    label: str = ""  # The form of a number or a letter, such as "a)", or else the label itself in lower case.
    order: int = 0  # Its number, or its letter's, from 1.
    marked: bool = False
    emphasised: bool = False
    gap: bool = False  # An empty line or a rule comes before it.
    pictures: tuple[str, ...] = ()
    unwrapped: bool = False

    @property
    def indent(self) -> int:
        return len(spaced := self.whole.expandtabs(4)) - len(spaced.lstrip())

    def as_text(self) -> None:
        self.part, self.text = Part.TEXT, self.whole


_LETTER = "[A-Za-zА-За-зΑ-Θα-θ]"
_TICK = "[*✓✔✅]\ufe0f?"
_BOLD = re.compile(r"`[^`]*`|(?<![\w*])\*\*(?=[^\s*])([^*]*[^\s*])\*\*(?![\w*])")
_RULE = re.compile(r"([-*_=—] ?){3,}|</?details>|[|:\- ]*---[|:\- ]*|(<details>)?<summary>[\w ]*</summary>")
_HEADING = re.compile(r"#{2,6}\s+|#\s+(?![a-z])")
_SECTION = re.compile(r"(?i:part|section|chapter|unit) (\d\d?|[A-H]|[IVX]+)(\s?[:.–—-][^?]*(?<![.:_]))?")
_NUMBERED = re.compile(
    r"(?:_{2,}\s*)?(?:(?P<word>q|question|frage|pregunta|вопрос|#)[\s.#]{0,3}(?P<named>\d{1,5})(?:\s?[.):–—-]+|\s|$)"
    r"|\d{1,2}\.(?P<within>\d{1,2})\.?\s+(?=(?-i:[A-Z][a-z]))"
    r"|\(?(?P<bare>\d{1,5})(?P<sign>\\?\.[-)]?(?!\d)|[)、．]|:(?=\s)|\s[–—-](?=\s[^\W\d])|\t)|(?:q|question)\s?:)\s*",
    re.IGNORECASE,
)
_LETTERED = re.compile(
    rf"(?:[-+•]\s+)?(?P<mark>{_TICK}\s*)?[(\[]?(?P<letter>{_LETTER})"
    r"(?P<sign>\.?\)|[\]．、]|[.:](?=\s|$)|\.(?=[A-Z][a-z]|\d)|\s[–—-](?=\s\w\w)|\t)\s*"
)
_BOX = re.compile(r"(?:[-+*•]\s+)?(?:\[(?P<square>[ xX*✓✔]?)\]|\((?P<round>[ xX*])\)(?=\s)|(?P<box>[☐☑☒]))\s*")
_BULLET = re.compile(r"([-+*•◦▪○])\s+|(?=\*?(?:true|false)\s?\*?$)", re.IGNORECASE)
_MARK_BEFORE = re.compile(r"[✓✔✅]\ufe0f?\s*|\*(?=[^\s*][^*]*$)")
_MARK_AFTER = re.compile(
    r"(?:[✓✔✅]\ufe0f?|\*|[(\[](?:correct|correct answer|right answer)[)\]]|(?:<-+|←|\s[–—-])\s?correct(?: answer)?)$",
    re.IGNORECASE,
)
_ANSWER = re.compile(
    r"(?:[✓✔✅]\ufe0f?\s*)?(?:(?:(?:the )?(?:correct|right) (?:answer|option|choice)|answer|ans)(?:s|\(s\))?"
    r"(?:\s+is\b\s*:?|\s*+\.?\s*+[:：=]-?|\s*[–—-]\s|\.\s|\s+(?=\(?[A-H]\)?\.?$))"
    r"|(?:correct|key|answer key|antwort|lösung|respuesta(?: correcta)?|resposta|réponse|risposta|ответ|答案)\s*[:：]"
    r"|(?P<sign>=)(?=\s))\s*",
    re.IGNORECASE,
)
_EXPLANATION = re.compile(
    r"(?:(explanation|rationale|(?:general )?feedback|reason(?:ing)?|why|solution|justification|erklärung"
    r"|explicación|explication|пояснение)\s*[:：]|(explanation|rationale)(?:\s[–—-]\s|$)|(\.\.\.|[@~])\s)\s*",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"(title|type|points?|pts|marks?|quiz title|quiz description|text title|topic|category|difficulty|level|tags?"
    r"|hint|source|reference|objective|dif|ref|obj|top|nat|sta|msc|shuffle answers|show correct answers"
    r"|(?:options|choices)(?=\s*:$))\s*:\s*",
    re.IGNORECASE,
)
_KEY = re.compile(
    r"(?:(?:correct )?answers|answer (?:key|sheet|section)|key|solutions|mark scheme|lösungen|respuestas|réponses"
    r"|ответы)(?:\s*[:：]\s*|$|\s*(?=\([^()]*\):?$|[–—-] ))",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    r"(?<=\S)(?:(?:(?<=[?._])\s|\t|\s\s)\s*+(?P<bracket>\()?(?:Correct [Aa]nswer|Answer|Ans|ANSWER)"
    r"|\s++Explanation):\s*\S"
)
_SIDE_BY_SIDE = re.compile(rf"(?<=\S)(?:\t|\s\s)\s*(?=\*?\(?{_LETTER}[.)]\s+\S|[A-Z]{{3}}:\s)")
_BANK_FIELD = re.compile(r"(?<=\S)\s++(?=(?:PTS|DIF|REF|OBJ|TOP|NAT|STA|MSC):\s)")


def order_of(letter: str) -> int:
    """From 1, or 0 for what is not a letter."""
    return max(alphabet.find(letter.lower()) for alphabet in ALPHABETS) + 1 if len(letter) == 1 else 0


def classified(paragraphs: Iterable[Paragraph]) -> Iterator[Line]:
    gap, fence = True, False
    for one in paragraphs:
        whole = one.text.rstrip()
        core = whole.strip()
        is_fence = core.startswith("```") and core.count("```") == 1
        if fence and core.startswith("ANSWER:"):  # A fence that is never closed spoils one question, not the rest.
            fence = False
        if fence or is_fence:
            yield Line(one.at, whole, Part.CODE, whole, "fence" * is_fence, gap=gap and not fence)
            gap, fence = False, fence != is_fence
        elif not one.pictures and (not core or (len(core) < 200 and _RULE.fullmatch(core))):
            gap = True
        else:
            line = Line(one.at, whole, text=whole, emphasised=one.emphasised, gap=gap, pictures=one.pictures)
            line.unwrapped = one.unwrapped
            yield from _side_by_side(_labelled(line)) if len(whole) <= _LONGEST else [line]
            gap = False


def _labelled(line: Line) -> Line:
    if "**" in line.whole:
        plain = _BOLD.sub(lambda found: found[1] or found[0], line.whole)
        line.emphasised |= plain != line.whole and line.whole.endswith("**") and line.whole.find("**") < 9
        line.text = line.whole = plain
    core = line.whole.strip()
    if heading := _HEADING.match(core):
        line.part, core = Part.HEADING, core[heading.end() :]
        line.text = core
    said = core.removeprefix("> ").removeprefix("- ")
    said = said[1:-1] if said[:1] == said[-1:] == "*" else said
    if (found := _KEY.match(said)) and not (_ANSWER.match(said) and said[found.end() :][:1].isalpha()):
        line.part, line.text = Part.KEY, said[found.end() :]
    elif found := _ANSWER.match(said):
        line.part, line.text, line.label = Part.ANSWER, said[found.end() :], found["sign"] or ""
    elif found := _EXPLANATION.match(said):
        line.part, line.text = Part.EXPLANATION, said[found.end() :]
        line.label = (found[1] or found[2] or found[3]).lower()
    elif found := _FIELD.match(said):
        line.part, line.text, line.label = Part.FIELD, said[found.end() :], found[1].lower()
    elif found := _NUMBERED.match(core.removeprefix("*")):
        line.part, line.text = Part.NUMBERED, core.removeprefix("*")[found.end() :]
        line.order = int(found["named"] or found["within"] or found["bare"] or 0)
        line.label = "question" if heading else found["sign"] or ("1.1" if found["within"] else "question")
        line.marked = core.startswith("*")
    elif heading or _SECTION.fullmatch(core):
        line.part = Part.HEADING
    elif (found := _BOX.match(core)) and found.end() < len(core) + core.startswith(("-", "*")):
        line.part, line.text = Part.BOX, core[found.end() :]
        line.marked = (found["square"] or found["round"] or found["box"] or " ") not in " ☐"
    elif found := _LETTERED.match(core):
        line.part, line.text, line.marked = Part.LETTERED, core[found.end() :], bool(found["mark"])
        line.order, line.label = order_of(found["letter"]), "aA"[found["letter"].isupper()] + found["sign"]
    elif found := _BULLET.match(core):
        line.part, line.text, line.label = Part.BULLET, core[found.end() :], found[1] or ""
    return line


def without_mark(text: str) -> str:
    """A choice's text, less any tick or star at either end. A star by itself, or one of a pair, is text."""
    found = _MARK_AFTER.search(text) or _MARK_BEFORE.match(text)
    if not found or (found[0] == "*" and text.count("*") > 1 and not text.endswith(" *")):
        return text
    return (text[: found.start()] + text[found.end() :]).strip() or text


def _side_by_side(line: Line) -> list[Line]:
    """Choices in columns, a test bank's `ANS: B   PTS: 1`, or an answer at the end of its question's line."""
    if line.part in (Part.NUMBERED, Part.LETTERED, Part.ANSWER) and (found := _TRAILING.search(line.text)):
        tail = line.text[found.start() :]
        piece = tail.strip()[1:].removesuffix(")") if found["bracket"] else tail.strip()
        head = replace(line, text=line.text.removesuffix(tail), whole=line.whole.removesuffix(tail))
        return [*_side_by_side(head), _labelled(Line(line.at, piece, text=piece))]
    if line.part not in (Part.LETTERED, Part.ANSWER, Part.FIELD):
        return [line]
    first, *rest = _SIDE_BY_SIDE.split(line.text if line.part is Part.LETTERED else _BANK_FIELD.sub("\t", line.text))
    others = [_labelled(Line(line.at, piece, text=piece)) for piece in rest]
    if not others or (line.part is Part.LETTERED and any(other.order <= line.order for other in others)):
        return [line]
    return [replace(line, text=first, whole=line.whole.removesuffix(line.text) + first), *others]


def run_together(line: Line) -> list[Line]:
    """The line, split if it ends in `a) this b) that`."""
    if len(line.whole) > _LONGEST:
        return [line]
    labels = list(re.finditer(r"(?<!\S)\*?\(?([A-Ha-h])([.)])\s+(?=\S)", line.whole))
    if len(labels) < 2 or any((order_of(one[1]), one[2]) != (n, labels[0][2]) for n, one in enumerate(labels, 1)):
        return [line]
    starts = [one.start() for one in labels]
    if clean(before := line.whole[: starts[0]]) and not before.rstrip().endswith(("?", ":", ".", "_")):
        return [line]
    pieces = [line.whole[start:end].rstrip() for start, end in zip([0, *starts], [*starts, None], strict=True)]
    split = [_labelled(Line(line.at, piece, text=piece)) for piece in pieces if piece]
    split[0].gap, split[0].pictures = line.gap, line.pictures
    return split
