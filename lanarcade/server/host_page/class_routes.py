"""The host's page's requests about the class list."""

import threading
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...archive.classes import class_with, use_class
from ...engine.refusal import Refusal
from ...engine.text import LONGEST_REAL_NAME
from ...lessons.roster_file import MOST_STUDENTS
from ...lessons.students import LONGEST_EMAIL, ClassList, Student
from ...records.database import RecordsError
from ...records.recorder import Recorder
from ...sheets.text import clean
from ..lobby.thread import Lobby


class NewList(Struct):
    """With no `students`, the list stays as it is. With an empty one, no list is used."""

    closed: bool
    students: Annotated[list[Student], Meta(max_length=MOST_STUDENTS)] | None = None


class NamedPlayer(Struct):
    player: str


class ClassRoutes:
    def __init__(self, lobby: Lobby, recorder: Recorder | None) -> None:
        self._lobby, self._recorder = lobby, recorder
        self._lock = threading.Lock()  # Keeps the lobby's class in step with the one that was saved.

    def set_list(self, asked: NewList) -> None:
        """The list is used only once it has been saved."""
        students = list(
            dict.fromkeys(
                Student(clean(one.name), clean(one.student_id), clean(one.email)) for one in asked.students or ()
            )
        )
        for one in students:
            if (
                not 0 < len(one.name) <= LONGEST_REAL_NAME
                or one.student_id[LONGEST_REAL_NAME:]
                or one.email[LONGEST_EMAIL:]
            ):
                raise Refusal("bad_text", f"A name or an id must have 1 to {LONGEST_REAL_NAME} characters.")
        with self._lock:
            try:
                if self._recorder and self._recorder.trouble:
                    raise RecordsError(self._recorder.trouble)
                chosen = class_with(students) if students else ClassList()
                chosen = self._lobby.call(lambda parts: parts.names.in_use) if asked.students is None else chosen
                chosen = use_class(replace(chosen, closed=asked.closed and bool(chosen.students)))
            except RecordsError as error:
                raise Refusal(
                    "not_saved", f"The class list was not saved, so it has not been changed. {error}"
                ) from None
            self._lobby.use_class(chosen)

    def code(self, asked: NamedPlayer) -> object:
        return {"code": self._lobby.call(lambda parts: parts.names.code_for(asked.player))}
