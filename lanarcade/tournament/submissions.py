"""A class's bot files, as a teacher gets them: a folder or a zip, with a file or a subfolder for each student."""

import ast
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import mkdtemp

from ..engine.text import printable
from ..engine.words import t
from ..games.steal_share.strategies import STRATEGIES
from ..home import python_files
from .entrants import Competitor, file_entrants

MOST_ZIP_BYTES, MOST_MEMBERS, MOST_SOURCE_BYTES = 50 * 2**20, 5000, 2**20
_MOODLE = re.compile(r"_\d+_assignsubmission_file_?$")
_DOCUMENTS = (".ipynb", ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".zip")  # What is handed in by mistake.
_STRATEGY = re.compile(rb"(?m)^((def|class) strategy\b|strategy *(:.*)?=)")
_DEPTH = 3  # Of the folders that are looked in, below a student's own.


class BadSubmissions(Exception):
    """Its text names the cause."""


def entrants_in(paths: Iterable[Path], scratch: Path) -> dict[Path, list[Competitor]]:
    """For each file, folder or zip, its entrants, under names that all differ. Zips are unpacked in `scratch`."""
    found = {path: _students(path, scratch) for path in paths}
    loose = file_entrants(file for students in found.values() for name, file in students if file and not name)
    named = {entrant.path: entrant for entrant in loose}
    taken = {*STRATEGIES, *(entrant.name for entrant in loose)}

    def entrant(name: str, file: Path | None) -> Competitor | None:
        if file and not name:
            return named.get(file.absolute())
        while name in taken:
            name += "/"
        taken.add(name)
        return Competitor(name, file and file.absolute(), fault="" if file else t("there is no .py file"))

    return {path: [one for student in students if (one := entrant(*student))] for path, students in found.items()}


def described(path: Path) -> str:
    """The first paragraph of the file's docstring, or of its strategy's. The file is not run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_source(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "strategy"]
    words = ast.get_docstring(tree) or next(map(ast.get_docstring, functions), "") or ""
    return printable(" ".join(words.partition("\n\n")[0].split()))[:200]


def _source(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_SOURCE_BYTES)
    except OSError:
        return b""


def _students(path: Path, scratch: Path) -> list[tuple[str, Path | None]]:
    """A file that lies in no student's folder has no name yet."""
    if path.is_file() and path.suffix.lower() != ".zip":
        return [("", path)]
    folder = _unpacked(path, scratch) if path.is_file() else path
    while (
        not python_files(folder)
        and len(inner := _folders(folder)) == 1
        and _folders(inner[0]) + python_files(inner[0])[1:]
    ):
        folder = inner[0]  # The whole class has been put in one more folder.
    students: list[tuple[str, Path | None]] = [("", file) for file in python_files(folder)]
    only_folders = not students
    for own in _folders(folder):
        name, files = printable(_MOODLE.sub("", own.name)), _files_under(own, _DEPTH)
        bots = [file for file in files if _STRATEGY.search(_source(file))]
        bots = bots or files * only_folders
        students += [(f"{name}/{printable(file.stem)}" if bots[1:] else name, file) for file in bots]
        students += [(name, None)] * (not bots and (only_folders or bool(_mistakes(own))))
    students += [(printable(file.name), None) for file in _mistakes(folder)]
    if not any(file for _, file in students):
        raise BadSubmissions(t("There is no .py file in {folder}.", folder=str(path)))
    return students


def _mistakes(folder: Path) -> list[Path]:
    """The files in it that may be someone's entry, but cannot be run."""
    files = (path for path in folder.iterdir() if path.is_file() and path.name[0] not in "._~")
    return sorted(
        path
        for path in files
        if path.suffix.lower() in _DOCUMENTS
        or (path.suffix.lower() in ("", ".txt") and _STRATEGY.search(_source(path)))
    )


def _folders(folder: Path) -> list[Path]:
    found = (path for path in folder.iterdir() if path.is_dir() and path.name[0] not in "._")
    return sorted((path for path in found if not (path / "pyvenv.cfg").exists()), key=lambda path: path.name.lower())


def _files_under(folder: Path, depth: int) -> list[Path]:
    return python_files(folder) or [
        file for inner in _folders(folder) * bool(depth) for file in _files_under(inner, depth - 1)
    ]


def _unpacked(path: Path, scratch: Path) -> Path:
    try:
        if path.stat().st_size > MOST_ZIP_BYTES:
            raise BadSubmissions(
                t("{file} is larger than {megabytes} MB.", file=path.name, megabytes=MOST_ZIP_BYTES >> 20)
            )
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > MOST_ZIP_BYTES:
                raise BadSubmissions(
                    t(
                        "{file} holds more than {megabytes} MB or {most} files.",
                        file=path.name,
                        megabytes=MOST_ZIP_BYTES >> 20,
                        most=MOST_MEMBERS,
                    )
                )
            for member in members:
                if (inside := PureWindowsPath(member.filename)).anchor or ".." in inside.parts:
                    raise BadSubmissions(
                        t(
                            "{file} has a path outside itself: {path}.",
                            file=path.name,
                            path=printable(member.filename)[:80],
                        )
                    )
                member.filename = str(PurePosixPath(*inside.parts)) + "/" * member.is_dir()
            archive.extractall(folder := Path(mkdtemp(dir=scratch)), members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        raise BadSubmissions(t("{file} is damaged, has a password, or is not a zip file.", file=path.name)) from None
    return folder
