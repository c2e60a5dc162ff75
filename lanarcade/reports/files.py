"""The files that a host can ask for, and saving them."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Literal

import platformdirs

from ..archive.reading import SavedEvent, read_event
from ..engine.phrase import ENGLISH, Language
from ..engine.words import sentences, t, tc
from ..events.quiz.event import Quiz
from ..home import home
from ..records.database import RecordsError, records_file
from ..sheets.writing import write_csv, write_xlsx
from .credit import credit_rows
from .quiz_marks import mark_rows

Kind = Literal["moves", "credit", "marks", "handout"]
_SHEETS = {"credit": credit_rows, "marks": mark_rows}


def write_report(file: BinaryIO, kind: Kind, saved: SavedEvent | None, xlsx: bool, language: Language = ENGLISH) -> int:
    """Returns the number of rows under the header. Only the moves can be of every event. Raises RecordsError.

    Only a handout is in the `language`. A sheet is for other programs too, so it is always in English.
    """
    # A server imports this file too, but leaves all writing to a child process.
    from .handout import handout
    from .moves import Row, all_move_rows, move_rows

    rows: Iterator[Sequence[object]]
    if saved is None or kind == "moves":
        rows = chain([Row._fields], move_rows(saved) if saved else all_move_rows())
    elif kind == "handout":
        file.write(handout(saved, language))
        return 0
    else:
        rows = _SHEETS[kind](saved)
    counter = count(-1)
    (write_xlsx if xlsx else write_csv)(file, (row for row, _ in zip(rows, counter, strict=False)))
    return next(counter)


def save_report(path: Path, kind: Kind, event: str | None = None, language: Language = ENGLISH) -> int:
    """As `write_report`, and as a workbook if the name ends in `.xlsx`."""
    with replacing(path) as file:
        return write_report(
            file, kind, None if event is None else read_event(event), path.suffix.lower() == ".xlsx", language
        )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A failure does not cost an earlier export. Raises RecordsError."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if str(target).startswith(os.path.realpath(records_file())) or (target.exists() and not target.is_file()):
            raise RecordsError(t("{path} cannot be replaced with an export. Choose another name.", path=str(path)))
        with draft.open("xb") as file:
            yield file
        draft.replace(target)
    except OSError as error:
        remedy = t("Check the folder and the space on its disk, and close the file if it is open.")
        fault = t("{path} cannot be written: {reason}.", path=str(path), reason=error.strerror)
        raise RecordsError(sentences(fault, remedy)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save_all(folder: Path, event: str, language: Language = ENGLISH) -> list[str]:
    """All that a class's event has, in a new folder. Returns their names. Raises RecordsError."""
    wanted: dict[Kind, str] = {
        "handout": tc("in a file's name", "handout"),
        "credit": tc("in a file's name", "credit"),
        "moves": tc("in a file's name", "moves"),
    }
    if isinstance(read_event(event).event, Quiz):
        wanted = {"marks": tc("in a file's name", "marks"), "moves": tc("in a file's name", "answers")}
    names = {kind: f"{language.say(word)}.{'html' if kind == 'handout' else 'xlsx'}" for kind, word in wanted.items()}
    with suppress(OSError):  # Saving will say why.
        folder.mkdir(parents=True)
    for kind, name in names.items():
        save_report(folder / name, kind, event, language)
    return list(names.values())


def default_export_path(stem: str, suffix: str = ".csv") -> Path:
    """A name that is not taken, in a folder that people can find."""
    folder = home()
    if not os.environ.get("LANARCADE_HOME"):
        documents = platformdirs.user_documents_path()
        folder = documents if documents.is_dir() else Path.home()
    stem = re.sub(r"[^\w-]+", "-", stem).strip("-") or "lanarcade"
    paths = (folder / (f"{stem}-{copy}{suffix}" if copy > 1 else f"{stem}{suffix}") for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))
