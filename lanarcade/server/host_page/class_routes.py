"""The host's page's requests about classes and their lists."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...archive import classes
from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...engine.text import LONGEST_REAL_NAME
from ...engine.words import sentences, t
from ...lessons.roster_file import MOST_STUDENTS
from ...lessons.students import LONGEST_EMAIL, ClassList, Student
from ...records.database import RecordsError
from ...records.recorder import Recorder
from ...reports.term_jobs import DeleteForGood, WipeTraces
from ...sheets.text import clean
from ...worker.child_jobs import run_or_refuse
from ..lobby.parts import Parts
from ..lobby.thread import Lobby


class NewList(Struct):
    """For the class with that `key` or `name`, or else the likeliest. An empty name makes a new class."""

    students: Annotated[list[Student], Meta(min_length=1, max_length=MOST_STUDENTS)]
    key: str = ""
    name: str | None = None
    closed: bool | None = None  # With none, a class stays as it is, and a new one is closed.
    apart: frozenset[str] = frozenset()  # The keys of those `renamed` who are really two students.


class ListChanges(Struct, frozen=True):
    key: str  # Nothing, for a class that has yet to be saved.
    name: str
    added: list[str]
    gone: list[str]
    renamed: dict[str, str]  # In words, by the student's key.


class ClassChange(Struct):
    key: str
    name: str | None = None
    closed: bool | None = None
    counted: dict[str, bool] = {}  # By event, whether it is in the totals.


class NamedPlayer(Struct):
    player: str


class ClassRoutes:
    def __init__(self, lobby: Lobby, recorder: Recorder | None) -> None:
        self._lobby, self._recorder = lobby, recorder
        self._lock = threading.Lock()  # Keeps the lobby's classes in step with those that were saved.

    def refresh(self, _: object) -> None:
        """Another server, or `lanarcade class`, may have changed them."""
        with self._saving():
            if self._recorder:
                self._recorder.flush()
            self._tell_lobby(classes.remembered().chosen if self._recorder else None)

    def compare(self, asked: NewList, language: Language) -> ListChanges:
        with self._saving():
            return _changes(saved := _with_list(asked, language), is_saved=saved.chosen.key in classes.all_classes())

    def set_list(self, asked: NewList, language: Language) -> ListChanges:
        """The list is used only once it has been saved."""
        with self._saving():
            saved = _with_list(asked, language)
            choose = self._lobby.call(lambda parts: parts.events.takes_class(saved.chosen.key))
            classes.keep_class(saved.chosen, choose)
            self._tell_lobby(saved.chosen.key)
        return _changes(saved, is_saved=True)

    def change(self, asked: ClassChange) -> None:
        with self._saving():
            known = classes.class_of(asked.key)
            known = known if asked.name is None else classes.renamed(known, asked.name)
            ticked = {event for event, on in asked.counted.items() if on}
            uncounted = known.uncounted.union(asked.counted) - ticked
            closed = known.closed if asked.closed is None else asked.closed
            classes.keep_class(replace(known, closed=closed, uncounted=uncounted, counted=known.counted | ticked))
            self._tell_lobby()

    def delete(self, job: DeleteForGood, language: Language) -> None:
        with self._saving():
            self._lobby.call(_put_event_away)
            if self._recorder:
                self._recorder.flush()
            deleted, trouble = run_or_refuse(replace(job, language=language.tag))
            self._lobby.call(lambda parts: parts.nights.forget())
            self._lobby.with_naming(lambda naming: naming.forget(deleted))
            self._tell_lobby()
            try:
                run_or_refuse(WipeTraces())
            finally:
                self._lobby.call(lambda parts: parts.nights.read_again())
            if trouble:
                raise Refusal("not_saved", trouble)

    def code(self, asked: NamedPlayer) -> object:
        return {"code": self._lobby.call(lambda parts: parts.names.code_for(asked.player))}

    def _tell_lobby(self, chosen: str | None = None) -> None:
        known = classes.all_classes()
        self._lobby.with_naming(lambda naming: naming.know_classes(known, chosen))

    @contextmanager
    def _saving(self) -> Iterator[None]:
        with self._lock:
            try:
                if self._recorder and self._recorder.trouble:
                    raise RecordsError(self._recorder.trouble)
                yield
            except RecordsError as error:
                raise Refusal(
                    "not_saved", sentences(t("Your classes cannot be changed just now."), str(error))
                ) from None


def _put_event_away(parts: Parts) -> None:
    """It may have the names in memory."""
    if parts.events.running or parts.race.public.running:
        raise Refusal("running", t("An event is under way. Finish it first."))
    parts.events.put_away()


def _with_list(asked: NewList, language: Language) -> classes.Saved:
    tidied = (
        Student(clean(one.name), clean(one.student_id), clean(one.email), "", one.cells) for one in asked.students
    )
    students = list(dict.fromkeys(tidied))
    for one in students:
        if (
            not 0 < len(one.name) <= LONGEST_REAL_NAME
            or one.student_id[LONGEST_REAL_NAME:]
            or one.email[LONGEST_EMAIL:]
        ):
            raise Refusal("bad_text", t("A name or an id must have 1 to {most} characters.", most=LONGEST_REAL_NAME))
    if asked.key:
        known = classes.class_of(asked.key)
    elif asked.name:
        known = classes.class_named(asked.name) or classes.renamed(ClassList(), asked.name)
    else:
        known = classes.likely_class(students if asked.name is None else (), language)
    closed = (known.closed or not known.key) if asked.closed is None else asked.closed
    return classes.compared(replace(known, closed=closed), students, asked.apart)


def _changes(saved: classes.Saved, is_saved: bool) -> ListChanges:
    added, gone = ([one.name for one in students] for students in (saved.added, saved.gone))
    return ListChanges(saved.chosen.key * is_saved, saved.chosen.name, added, gone, saved.renamed)
