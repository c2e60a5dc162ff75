"""Marks in the layouts that Canvas, Moodle, Brightspace and Blackboard import."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..engine.refusal import Refusal
from ..engine.words import t
from ..lessons.headings import Kind, kind_of
from ..lessons.students import Student
from ..sheets.writing import csv_for_import, would_run

System = Literal["canvas", "moodle", "brightspace", "blackboard"]
LONGEST_TITLE = 90  # Brightspace takes 128 characters, and some are added.


class Column(NamedTuple):
    title: str
    out_of: int
    marks: Mapping[str, int]  # By `Student.identity`. An absentee has no entry.


class Upload(NamedTuple):
    data: bytes
    left_out: tuple[str, ...]  # The names of those with no usable id.


class _Layout(NamedTuple):
    head: list[list[object]]
    rows: list[list[object] | None]  # One for each student, or None for one whom the system could not find.
    remedy: str


# Moodle's exports have no heading of their own, but these spellings, after the given and the family name, are its.
_MOODLE_HEADINGS = {
    *("ID number", "Email address", "ID-Nummer", "E-Mail-Adresse", "Adresse de courriel", "Dirección de correo"),
    *("Número de ID", "Indirizzo email", "E-mailadres", "Endereço de email", "Endereço de e-mail", "E-postadress"),
    *("Sähköpostiosoite", "E-posta adresi", "Адрес электронной почты", "メールアドレス"),
}


def system_of(students: Sequence[Student]) -> System | None:
    """The one that their list was exported from."""
    cells = next((one.cells for one in students if one.cells), ())
    headings = [heading for heading, _ in cells]
    kinds = [kind_of(heading) for heading in headings]
    if "Section" in headings and (headings[:2] == ["Student", "ID"] or headings[:3] == ["LastName", "FirstName", "ID"]):
        return "canvas"
    if "OrgDefinedId" in headings or (kinds[:1] == ["login"] and cells[0][1].startswith("#")):
        return "brightspace"
    if kinds[:3] in (["family", "given", "login"], ["family", "name", "login"], ["name", "given", "login"]):
        return "blackboard"
    if kinds[:1] != ["family"] and _MOODLE_HEADINGS & set(headings):
        return "moodle"
    return None


def upload_for(system: System, students: Sequence[Student], columns: Sequence[Column]) -> Upload:
    """Raises Refusal."""
    layout = _LAYOUTS[system](students, columns, system_of(students) == system)
    if not any(layout.rows):
        raise Refusal("bad_file", layout.remedy)
    data = csv_for_import([*layout.head, *filter(None, layout.rows)], quote_all=system == "blackboard")
    return Upload(data, tuple(one.name for one, row in zip(students, layout.rows, strict=True) if not row))


def _canvas(students: Sequence[Student], columns: Sequence[Column], own: bool) -> _Layout:
    """Canvas tries its own ID, the SIS ids and then the name, and asks the teacher about whoever is left."""
    listed = [dict(one.cells) if own else {} for one in students]
    ids = {
        "ID": _usable([cells.get("ID", "") for cells in listed]),
        "SIS User ID": _usable([_cell(one, "id") if own and one.cells else one.student_id for one in students]),
        "SIS Login ID": _usable([_login(one) or one.email for one in students]),
    }
    if roots := [cells.get("Root Account", "") for cells in listed if any("Root Account" in one for one in listed)]:
        ids["Root Account"] = roots
    headings = ["Student", *ids, "Section"]
    # It drops a column named like one of its totals, and takes a last number in brackets for an assignment's id.
    totals = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade|Status)")
    titles = _titles(
        columns,
        lambda title: re.sub(r"\((\d+)\)$", r"[\1]", totals.sub(lambda found: found[0].capitalize(), title)),
        headings,
    )
    rows: list[list[object] | None] = []
    for one, cells, alone, *known in zip(
        students, listed, _usable([one.name for one in students]), *ids.values(), strict=True
    ):
        name = cells.get("Student", one.name).replace("Points Possible", "Points possible")
        rows.append(
            [name, *known, cells.get("Section", ""), *_marks(one, columns)] if alone or any(known[:3]) else None
        )
    possible = ["Points Possible", *[""] * (len(headings) - 1), *(column.out_of for column in columns)]
    remedy = t(
        "Canvas could not tell these students apart. Export the gradebook from Canvas, and load it as the class list."
    )
    return _Layout([[*headings, *titles], possible], rows, remedy)


def _moodle(students: Sequence[Student], columns: Sequence[Column], own: bool) -> _Layout:
    """One blank or unknown id aborts the import, so only the column that finds the most students is written."""
    ways = {
        "ID number": _usable([_cell(one, "id") if own else _number(one) for one in students]),
        "Username": _usable([_login(one) for one in students]),
        "Email address": _usable([one.email for one in students]),
    }
    # Another system's ids are less likely to be Moodle's than its addresses are.
    heading = max(ways if own else reversed(ways), key=lambda way: sum(map(bool, ways[way])))
    titles = [f"{title} (%)" for title in _titles(columns, str)]
    rows: list[list[object] | None] = [
        [known, *(_percentage(one, column) for column in columns)] if known else None
        for one, known in zip(students, ways[heading], strict=True)
    ]
    remedy = t(
        "Moodle needs each student's ID number, user name or e-mail address. "
        "Export the grades from Moodle, and load that file as the class list."
    )
    return _Layout([[heading, *titles]], rows, remedy)


def _percentage(student: Student, column: Column) -> str:
    """A new item in Moodle is out of 100. There a dash is no mark, and a blank cell would be a mark."""
    if student.identity not in column.marks:
        return "-"
    return f"{round(min(max(100 * column.marks[student.identity] / (column.out_of or 1), 0), 100), 2):g}"


def _brightspace(students: Sequence[Student], columns: Sequence[Column], own: bool) -> _Layout:
    ways = {
        "OrgDefinedId": _usable([_cell(one, "id") if own else _number(one) for one in students]),
        "Username": _usable([_cell(one, "login") for one in students]),
    }
    ways = {heading: known for heading, known in ways.items() if any(known)}
    titles = _titles(columns, lambda title: re.sub(r'[/"*<>+=|,%]', " ", title))
    items = [
        f"{title} Points Grade <Numeric MaxPoints:{one.out_of}>" for title, one in zip(titles, columns, strict=True)
    ]
    rows: list[list[object] | None] = [
        [*known, *_marks(one, columns), "#"] if any(known) else None
        for one, *known in zip(students, *ways.values(), strict=True)
    ]
    remedy = t(
        "Brightspace needs each student's Org Defined ID or user name. "
        "Export the grades from Brightspace, and load that file as the class list."
    )
    return _Layout([[*ways, *items, "End-of-Line Indicator"]], rows, remedy)


def _blackboard(students: Sequence[Student], columns: Sequence[Column], own: bool) -> _Layout:
    """It goes by the user name alone. Where a list has none, the id or else the address is the likeliest."""
    ways = [[_login(one) for one in students]]
    if not own:
        ways += [[one.student_id for one in students], [one.email for one in students]]
    logins = _usable(next(filter(any, ways), ways[0]))
    # It takes what follows a bar for the id of a column that it has.
    titles = _titles(columns, lambda title: re.sub(r'[|\[\]"]', " ", title))
    items = [f"{title} [Total Pts: {one.out_of} Score]" for title, one in zip(titles, columns, strict=True)]
    rows: list[list[object] | None] = [
        [*_family_and_given(one), login, *_marks(one, columns)] if login else None
        for one, login in zip(students, logins, strict=True)
    ]
    remedy = t(
        "Blackboard needs each student's user name. "
        "Download the gradebook from Blackboard, and load that file as the class list."
    )
    return _Layout([["Last Name", "First Name", "Username", *items]], rows, remedy)


_LAYOUTS = {"canvas": _canvas, "moodle": _moodle, "brightspace": _brightspace, "blackboard": _blackboard}


def _cell(student: Student, kind: Kind) -> str:
    return next((cell for heading, cell in student.cells if kind_of(heading) == kind), "")


def _number(student: Student) -> str:
    """Their id, unless their user name stands in for one."""
    return "" if student.student_id == _login(student) else student.student_id


def _login(student: Student) -> str:
    return _cell(student, "login").removeprefix("#")  # Brightspace puts that sign before its ids.


def _family_and_given(student: Student) -> tuple[str, str]:
    family, given, either = _cell(student, "family"), _cell(student, "given"), _cell(student, "name")
    if family or given:
        return family or either, given or either
    family, _, given = student.name.partition(",")
    return family, given.strip()


def _usable(ids: Sequence[str]) -> list[str]:
    """Blank in place of one that two students have, or that could not be written both exactly and harmlessly."""
    counts = Counter(one.casefold() for one in ids)
    return [one if one.strip("# ") and counts[one.casefold()] == 1 and not would_run(one) else "" for one in ids]


def _marks(student: Student, columns: Sequence[Column]) -> list[object]:
    return [column.marks.get(student.identity, "") for column in columns]


def _titles(columns: Sequence[Column], accepted: Callable[[str], str], taken: Sequence[str] = ()) -> list[str]:
    """All different, since an importer gives two columns of one title the same marks."""
    titles, seen = [], {heading.casefold() for heading in taken}
    for column in columns:
        words = " ".join(column.title.replace(";", ",").split())[:LONGEST_TITLE].strip()
        title = stem = " ".join(re.sub(r"^[^\w(\[¿¡]+", "", accepted(words)).split()) or "Marks"
        copy = 1
        while title.casefold() in seen:
            copy += 1
            title = f"{stem} no. {copy}"
        seen.add(title.casefold())
        titles.append(title)
    return titles
