"""Reads a question file, and says what became of it."""

from msgspec import Struct
from msgspec.structs import replace

from ..engine.library import Question
from ..engine.text import printable
from ..engine.words import capitalised, sentences, t, tn
from ..sheets.text import Unreadable
from .checks import MOST_QUESTIONS, TOO_MANY, Unusable
from .doubts import SEVERAL
from .formats import entries_of
from .header import UnknownColumns
from .report import SEE_ALL, Report
from .source import Hints, Source, at_place, number_of

MOST_BYTES = 20 * 1024 * 1024
MOST_LISTED = 2000  # Of the faults, and of the notes.
ALWAYS_FIRST = 5  # With this many questions whose first choice is the right one, that is how the file marks it.
_POINT_AT_THEM = t(
    "Point at the columns on the host's page, or name them: {command}",
    command="lanarcade quiz FILE --columns question,choice,choice,correct",
)


class Imported(Struct, frozen=True):
    questions: tuple[Question, ...]
    skipped: tuple[str, ...] = ()  # The first few. Each names its line or row, and the reason.
    skips: int = 0
    notes: tuple[str, ...] = ()  # Whatever else was left out, or is in doubt.
    encoding: str = ""
    title: str = ""
    is_pack: bool = False
    places: tuple[str, ...] = ()  # Of the questions.
    doubt: str = ""  # Why no class may be marked on it yet. It is among the notes too.
    picture_files: tuple[str, ...] = ()  # Those that any reading takes from its folder.

    def report(self, file: str, pack: str = "", problem: str = "") -> Report:
        return Report(
            printable(file), pack, len(self.questions), self.skipped, problem, self.skips, self.notes, self.encoding
        )


def read_bytes(data: bytes, source: Source | None = None, most_listed: int = MOST_LISTED) -> Imported:
    """Where the file has two readings and none is picked, it takes the usual one. `forks` finds those."""
    source = source or Source(Hints())
    try:
        return _imported(data, source, most_listed)
    except UnknownColumns as fault:
        remedy = t("Point at the columns below.") if source.on_page else _POINT_AT_THEM
        raise Unreadable(sentences(str(fault), remedy)) from None


def _imported(data: bytes, source: Source, most_listed: int) -> Imported:
    questions, places, skipped, skips, left_out = [], [], [], 0, dict[int, str]()
    entries, encoding = entries_of(data, source)
    for source.place, build in entries:
        if source.is_left_out(source.place):
            if (other := left_out.setdefault(number_of(source.place), source.place)) != source.place:
                raise Unreadable(
                    t(
                        "both {other} and {place} have a number to skip. Choose one sheet.",
                        other=other,
                        place=source.place,
                    )
                )
            source.note_here(t("it was left out, as you asked"))
            continue
        try:
            questions.append(build())
            places.append(source.place)
        except Unusable as reason:
            skips += 1
            skipped += [at_place(source.place, str(reason))] if skips <= most_listed else []
        if len(questions) + skips > MOST_QUESTIONS:
            raise Unreadable(TOO_MANY)
    if missing := source.hints.skip - left_out.keys():
        raise Unreadable(
            t("no question has the row, line or number {number}, so it cannot be skipped.", number=min(missing))
        )
    if not (questions or source.is_pack):
        raise Unreadable(
            t("no question is usable; {fault}", fault=skipped[0]) if skipped else t("it holds no questions.")
        )
    marks = [one.correct for one in questions if one.kind == "choice" and len(one.choices) > 2]
    if len(marks) >= ALWAYS_FIRST and set(marks) == {(0,)}:
        source.note(t("The first choice is always the right one, so the choices will be shuffled."))
        questions = [replace(one, shuffle=True) for one in questions]
    either = sum(one.kind == "choice" and len(one.correct) > 1 for one in questions)
    if either and SEVERAL.name not in source.hints.picks:
        source.note(
            sentences(
                tn(
                    "In {count} question with several right choices, picking any one of them counts.",
                    "In {count} questions with several right choices, picking any one of them counts.",
                    either,
                ),
                t("To ask for all of them, change the kind in the editor."),
            )
        )
    more = max(len(source.notes) - most_listed, 0) + source.notes_not_kept
    notes = [*source.notes][:most_listed] + [
        sentences(tn("And {count} more note.", "And {count} more notes.", more), SEE_ALL)
    ] * bool(more)
    return Imported(
        tuple(questions),
        tuple(map(capitalised, skipped)),
        skips,
        tuple(notes),
        encoding,
        source.title,
        source.is_pack,
        tuple(places),
    )
