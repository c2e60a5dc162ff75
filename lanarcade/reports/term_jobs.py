"""A class's gradebook and its files, and deleting for good, in a child process."""

from typing import Any, ClassVar

from msgspec import Struct

from ..archive.classes import class_of
from ..archive.columns import columns_of
from ..archive.deleting import delete_for_good, wipe_traces
from ..archive.nights import read_nights
from ..engine.phrase import ENGLISH
from ..engine.words import sentences, t
from ..languages import language_for
from ..lessons.students import Deleted
from ..records.database import RecordsError
from .child_jobs import RecordsJob
from .gradebook import Gradebook, gradebook_of
from .gradebook_file import GradebookFile, Layout, class_of_event, gradebook_file
from .night_picture import redraw_changed
from .school_systems import System, system_of


class Term(Struct, frozen=True):
    book: Gradebook
    system: System | None  # The one that its list came from.


class ReadGradebook(RecordsJob, frozen=True):
    result: ClassVar[Any] = Term
    key: str

    def run(self) -> Term:
        known = class_of(self.key)
        return Term(gradebook_of(known, columns_of(known, self.unsaved)), system_of(known.students))


class MakeGradebookFile(RecordsJob, frozen=True):
    """Of one event, or else of the class's whole term."""

    result: ClassVar[Any] = GradebookFile
    key: str = ""
    event: str = ""
    layout: Layout | None = None

    def run(self) -> GradebookFile:
        known = class_of(self.key) if self.key else class_of_event(self.event, self.unsaved)
        return gradebook_file(known, self.event, self.layout, self.unsaved)


class DeleteForGood(RecordsJob, frozen=True):
    result: ClassVar[Any] = tuple[Deleted, str]  # With any trouble with a saved picture.
    refusal = t("Nothing was deleted.")
    key: str
    student: str = ""  # With none, it is the whole class.
    language: str = ENGLISH.tag  # Of any picture that must be drawn again.

    def run(self) -> tuple[Deleted, str]:
        before = read_nights()
        deleted = delete_for_good(class_of(self.key), self.student)
        try:
            redraw_changed(before, read_nights(), language_for(self.language))
        except RecordsError as error:
            return deleted, sentences(t("That is deleted from the records."), str(error))
        return deleted, ""


class WipeTraces(RecordsJob, frozen=True):
    result: ClassVar[Any] = type(None)
    refusal = t("That is deleted, but traces of it stay inside the records file until the next deletion.")

    def run(self) -> None:
        wipe_traces()
