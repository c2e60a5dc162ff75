"""The packs that the editor keeps. A file may hold unfinished questions, so that nothing typed is ever lost."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ..engine.refusal import Refusal
from ..engine.words import t
from ..sheets.text import clean
from ..stored import replace_file
from .json_files import PACK_MARK, PLAIN_PACK, TRANSLATED_PACK, fault_in
from .native import Item, pack_bytes
from .reading import MOST_BYTES
from .sharing import revision_of
from .source import MOST_PICTURES

MOST_QUESTIONS = 1000
SUFFIX = ".pack.json"


class _Stored(Struct):
    format: str
    version: int
    title: str = ""
    questions: list[Item] = []


class Draft(Struct):
    file: str = ""  # With none, a new pack.
    revision: str = ""  # The one that was edited.
    title: str = ""
    questions: list[dict[str, Any]] = []  # A picture that this revision holds may be given by its mark.


def own_files(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in sorted(folder.glob(f"*{SUFFIX}"))}


def _load(files: Mapping[str, Path], file: str) -> tuple[_Stored, str]:
    try:
        data = files[file].read_bytes()
        stored = msgspec.json.decode(data, type=_Stored)
    except KeyError:
        raise Refusal("changed_elsewhere", t("This quiz has been deleted in another editor.")) from None
    except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        reason = str(getattr(error, "strerror", error))
        raise Refusal("bad_file", t("{file} cannot be opened: {reason}.", file=file, reason=reason)) from None
    if stored.format != PACK_MARK or stored.version not in (PLAIN_PACK, TRANSLATED_PACK):
        raise Refusal("bad_file", t("{file} is from a newer LAN Arcade.", file=file))
    return stored, revision_of(data)


def titles(folder: Path) -> dict[str, tuple[str, int]]:
    """By file, each pack's title and size. One that cannot be opened is left to the scan of the folder to report."""
    found, files = {}, own_files(folder)
    for file in files:
        try:
            stored, _ = _load(files, file)
        except Refusal:
            continue
        found[file] = stored.title, len(stored.questions)
    return found


def open_draft(folder: Path, file: str) -> dict[str, object]:
    """Raises Refusal."""
    stored, revision = _load(own_files(folder), file)
    return {"title": stored.title, "questions": stored.questions, **_receipt(file, revision, stored.questions)}


def save_draft(folder: Path, draft: Draft) -> dict[str, object]:
    """One at a time. Raises Refusal."""
    earlier, revision = _load(own_files(folder), draft.file) if draft.file else (_Stored("", 0), "")
    kept = {revision_of(picture.encode()): picture for item in earlier.questions if (picture := _picture(item))}
    items = [
        item | {"picture": kept.get(_picture(item), _picture(item))} if _picture(item) else item
        for item in draft.questions
    ]
    data = pack_bytes(draft.title, items)
    # A save whose answer was lost comes again, and is then no conflict.
    if revision != draft.revision and revision != revision_of(data):
        raise Refusal("changed_elsewhere", t("This quiz has been changed in another editor since you opened it."))
    pictures = {_picture(item) for item in items} - {""}
    if any(not picture.startswith("data:image/") for picture in pictures):
        raise Refusal("malformed", "A picture is missing from that request.")
    if len(items) > MOST_QUESTIONS or len(pictures) > MOST_PICTURES or len(data) > MOST_BYTES:
        raise Refusal(
            "bad_file",
            t(
                "A quiz holds at most {questions} questions, {pictures} pictures and {size} MB.",
                questions=MOST_QUESTIONS,
                pictures=MOST_PICTURES,
                size=MOST_BYTES >> 20,
            ),
        )
    stem = re.sub(r"\W+", "-", clean(draft.title).lower()).strip("-")[:30] or "quiz"
    file = draft.file or next(name for n in count(1) if not (folder / (name := f"{stem}-{n}{SUFFIX}")).exists())
    try:
        replace_file(folder / file, data, sync=True)
    except OSError as error:
        raise Refusal("bad_file", t("The quiz could not be saved: {reason}.", reason=error.strerror)) from None
    return _receipt(file, revision_of(data), items)


def _picture(item: Item) -> str:
    return picture if isinstance(picture := item.get("picture"), str) else ""


def _receipt(file: str, revision: str, items: list[Item]) -> dict[str, object]:
    marks = [_picture(item) and revision_of(_picture(item).encode()) for item in items]
    return {"file": file, "revision": revision, "marks": marks, "faults": [fault_in(item) for item in items]}
