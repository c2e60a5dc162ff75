"""Which rows of a class list's table are students, and why each of the others is not."""

import re
from collections import Counter
from collections.abc import Sequence

from ..engine.text import LONGEST_REAL_NAME
from ..engine.words import t
from ..sheets.text import quoted
from .headings import is_full_heading_row, kind_of
from .roster_columns import Use, is_name, is_one_word, mostly, name_order
from .roster_rows import Row, email_in, is_id
from .students import LONGEST_EMAIL, Student, words_of

MOST_KEPT_CELLS, LONGEST_HEADING = 10, 60

_LABEL = re.compile(
    r"(class |grand |max(imum)? )?(points( possible)?|total|average|mean|median|count|date|due date|summe|gesamt|"
    r"durchschnitt|mittelwert|datum|punkte|moyenne|promedio|media|"
    r"итого|всего|合计|合計|平均)s?|overall average|boys|girls|"
    r"(group|class|team|year|form|table|section|period|klasse|gruppe|groupe|classe|grupo) \w{1,2}"
)
_TITLE = re.compile(r"\b(class|roster|students|pupils|absent|klasse|klassenliste|classe|clase)\b", re.IGNORECASE)
_TEST_STUDENTS = {
    words_of(name)
    for name in (
        *("Test Student", "Demo Student", "ZZDemo ZZStudent", "Teststudent", "Testteilnehmer"),
        *("Estudiante de prueba", "Étudiant test", "Aluno de teste"),
    )
}
_ROLE = re.compile(r"(?:(?:course|user) )?(?:roles?|rollen?|rôles?|rol|ruolo|papel|роль)", re.IGNORECASE)
_STAFF = re.compile(
    r"teacher|instructor|organi[sz]|observer|designer|assistant|^ta$|lehr|trainer|dozent|enseignant|profes|docent",
    re.IGNORECASE,
)
_NO_ID = re.compile(r"[\W_]*|n/?a|none|null|tb[acd]|unknown|pending|new", re.IGNORECASE)


class Table:
    """The rows below the headings, all of one width."""

    def __init__(self, headings: Sequence[str], uses: Sequence[Use], body: Sequence[Row]) -> None:
        self._headings, self._uses = headings, uses
        self._names = name_order(headings, uses)
        self._identifying = [place for place, use in enumerate(uses) if use and use != "name"]
        self._numbers = {number for number, _ in body}
        self._first = min(self._numbers, default=0)
        known = [cells for _, cells in body if any(cells[place] for place in self._identifying)]
        usual = known if 2 * len(known) >= len(body) else [cells for _, cells in body]
        self._usually_filled = {place for place in range(len(uses)) if mostly([cells[place] for cells in usual], bool)}
        # Whoever has no id, but is in the same form or group as those who have, is a student too.
        others = ((place, cell) for cells in known for place, cell in enumerate(cells) if not uses[place])
        self._shared = {(place, cell) for place, cell in others if any(map(str.isalpha, cell))}
        names = [name for _, cells in body if (name := self._name(cells))]
        self._plain_names = 2 * sum(map(is_name, names)) >= len(names)
        self._long_names = not mostly(names, is_one_word)

    def student(self, cells: Sequence[str]) -> Student:
        kept = [
            (heading, cell if len(cell) <= LONGEST_EMAIL else "")
            for heading, use, cell in zip(self._headings, self._uses, cells, strict=True)
            if use and 0 < len(heading) <= LONGEST_HEADING
        ]
        # Brightspace puts # before an id, and people write ="007" or '007 to keep its zeros.
        student_id = re.sub(r'^="(.*)"$|^[#\']|^(\d+)[.,]0+$', r"\1\2", self._joined(cells, "id"))
        student_id = "" if _NO_ID.fullmatch(student_id) else student_id
        email = email_in(self._joined(cells, "email"))
        return Student(self._name(cells), student_id, email, cells=tuple(kept[:MOST_KEPT_CELLS]))

    def unused_cells(self, cells: Sequence[str], student: Student) -> list[str]:
        """What stands where an id or an address should, and is none."""
        taken: tuple[tuple[Use, str], ...] = (("id", student.student_id), ("email", student.email))
        return [cell for use, value in taken if not value and (cell := self._joined(cells, use)).strip("#")]

    def doubt(self, row: Row, student: Student) -> str:
        """Why it seems to be no student, if so. The teacher can say that it is one."""
        number, cells = row
        name = student.name
        if words_of(name) in _TEST_STUDENTS or any(cell.lower().endswith("_previewuser") for cell in cells):
            return t("It is the system's test student.")
        for heading, cell in zip(self._headings, cells, strict=True):
            if _ROLE.fullmatch(heading) and _STAFF.search(cell):
                return t("Their role is {role}.", role=quoted(cell))
        is_label = _LABEL.fullmatch(name.casefold().rstrip(":"))
        if student.email or (not is_label and any(is_id(cells[place]) for place in self._identifying)):
            return ""
        if (
            is_label
            or _TITLE.search(name)
            or len(name) > LONGEST_REAL_NAME
            or (self._plain_names and not is_name(name))
        ):
            return t("It does not look like a name.")
        parts = sum(bool(cells[place]) for place in self._names)
        if parts > 1 or any(cells[place] for place in self._identifying):
            return ""
        expected = len(self._usually_filled.intersection(self._identifying))
        if expected and self._shared.intersection(enumerate(cells)):
            return ""
        if expected > 1 or (expected and (self._names[1:] or (self._long_names and is_one_word(name)))):
            return t("It lacks the id or the address that the others have.")
        apart = number != self._first and number - 1 not in self._numbers
        if sum(map(bool, cells)) == 1 and len(self._usually_filled) > 2 - apart:
            return t("It stands alone, like a title or a note.")
        return ""

    def _name(self, cells: Sequence[str]) -> str:
        return " ".join(cells[place] for place in self._names if cells[place])

    def _joined(self, cells: Sequence[str], wanted: Use) -> str:
        return " ".join(cell for cell, use in zip(cells, self._uses, strict=True) if use == wanted and cell)


def table_end(headings: Sequence[str], body: Sequence[Row]) -> int:
    """How many rows there are before another table's headings. The same headings again only start a new page."""
    kinds = [kind_of(heading) for heading in headings]
    for index, (_, cells) in enumerate(body):
        if is_full_heading_row(cells) and [kind_of(cell) for cell in cells] != kinds:
            return index
    return len(body)


def known_by(student: Student) -> tuple[object, ...]:
    """Two rows with the same are one student, or else nothing could tell them apart."""
    others = (cell.casefold() for heading, cell in student.cells if kind_of(heading) in ("login", "number") and cell)
    if student.student_id:
        return (student.student_id.casefold(),)
    return words_of(student.name), student.email.casefold(), *others


def shared_emails(students: Sequence[Student]) -> set[str]:
    """Such as a parent's, which siblings have."""
    counts = Counter(one.email.casefold() for one in students if one.email)
    return {email for email, count in counts.items() if count > 1}
