"""A class's marks as a file: for a spreadsheet, or for the school's system."""

import io
import time
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ..archive.classes import all_classes
from ..archive.columns import columns_of
from ..archive.file_names import file_stem
from ..archive.reading import list_events
from ..engine.refusal import Refusal
from ..engine.words import joined, t, tc
from ..lessons.students import ClassList
from ..records.record import Kept
from ..sheets.writing import write_csv, write_xlsx
from .gradebook import Gradebook, gradebook_of, gradebook_rows
from .school_systems import Column, System, system_of, upload_for

Layout = Literal[System, "csv", "xlsx"]


class GradebookFile(Struct, frozen=True):
    name: str
    data: bytes
    layout: Layout
    left_out: tuple[str, ...] = ()  # Those whom the school's system would not know.


def class_of_event(event: str, unsaved: Sequence[Kept] = ()) -> ClassList:
    """Raises Refusal or RecordsError."""
    classes, key = all_classes(), next((one.class_key for one in list_events(unsaved) if one.event == event), "")
    for known in [classes[key]] if key in classes else classes.values():
        if any(one.holds(event) for one in columns_of(known, unsaved)):
            return known
    raise Refusal("no_such_class", t("That event is not a lesson or a quiz of any class. Load the class's list first."))


def gradebook_file(
    known: ClassList, event: str = "", layout: Layout | None = None, unsaved: Sequence[Kept] = ()
) -> GradebookFile:
    """With no `layout`, it is that of the system which the list came from. Raises Refusal or RecordsError."""
    events = columns_of(known, unsaved)
    if event:
        events = [one._replace(counted=True) for one in events if one.holds(event)]
    book = gradebook_of(known, events)
    layout = layout or system_of(known.students) or "csv"
    if not any(one.counted for one in book.columns) and (event or layout not in ("csv", "xlsx")):
        raise Refusal("bad_option", t("There are no marks to write yet."))
    title, at = (book.columns[0].title, book.columns[0].at) if event else ("", time.time())
    stem = file_stem(known.name, title, at)
    if layout == "csv" or layout == "xlsx":
        (write_csv if layout == "csv" else write_xlsx)(file := io.BytesIO(), gradebook_rows(book))
        name = joined("", (stem, "-", tc("in a file's name", "gradebook"), f".{layout}"))
        return GradebookFile(name, file.getvalue(), layout)
    upload = upload_for(layout, known.students, _columns(book))
    strangers = (row.name for row in book.rows if row.enrolment == "unlisted" and row.out_of)
    return GradebookFile(joined("-", (stem, f"{layout}.csv")), upload.data, layout, (*upload.left_out, *strangers))


def _columns(book: Gradebook) -> list[Column]:
    return [
        Column(
            one.heading, one.out_of, {row.identity: mark for row in book.rows if isinstance(mark := row.marks[at], int)}
        )
        for at, one in enumerate(book.columns)
        if one.counted
    ]
