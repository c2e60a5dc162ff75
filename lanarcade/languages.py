"""The languages that the arcade has. Each is a folder in assets/languages, named by its tag."""

import logging
import re
import threading
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from .engine.phrase import BLANK, ENGLISH, Entries, Language

log = logging.getLogger(__name__)

FOLDER = files("lanarcade.assets") / "languages"
PHRASES = "phrases.po"
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,4}", re.IGNORECASE | re.ASCII)
# Babel would drop the last letter of a text whose quote is not closed, and say nothing.
_LINE = re.compile(r'|#.*|[\w\[\] \t]*"[^"\\]*(?:\\.[^"\\]*)*"')
_READING = threading.Lock()  # A whole class may ask at once for a language that has not been read yet.
_ACCENTED = dict(zip("aeiouAEIOU", "äéîöüÄÉÎÖÜ", strict=True))


class Damaged(Exception):
    """Its text names the catalogue's fault."""


class _MadeUp(Language):
    """English with every vowel accented and doubled. Whatever is not translated, or has no room to grow, shows."""

    def forms_of(self, context: str, text: str, plural: str = "") -> Sequence[str]:
        return [made_up(one) for one in (text, plural) if one]

    def list_of(self, said: Sequence[str]) -> str:
        return made_up(" and ").join(filter(None, [", ".join(said[:-1]), *said[-1:]]))


@cache
def made_up(text: str) -> str:
    pieces = BLANK.split(text)
    pieces[::2] = ["".join(_ACCENTED.get(one, "") * 2 or one for one in piece) for piece in pieces[::2]]
    pieces[1::2] = [f"{{{name}}}" for name in pieces[1::2]]
    return "".join(pieces)


MADE_UP = _MadeUp("en-XA")


@cache
def tags() -> tuple[str, ...]:
    """Those that people may pick, English first."""
    folders = [one for one in FOLDER.iterdir() if _TAG.fullmatch(one.name) and (one / PHRASES).is_file()]
    return ENGLISH.tag, *sorted(one.name for one in folders)


def nearest_tag(*wishes: object) -> str:
    """For the first wish that can be met, such as `es` for `es-MX` or `es_MX.UTF-8`. If none can, it is English."""
    by_name = {tag.lower(): tag for tag in (*tags(), MADE_UP.tag)}
    for wish in wishes:
        name = re.split("[.@]", wish[:40])[0].replace("_", "-").lower() if isinstance(wish, str) else ""
        if not _TAG.fullmatch(name):
            continue
        parts = name.split("-")
        shorter = [by_name.get("-".join(parts[:length])) for length in range(len(parts), 0, -1)]
        related = [tag for tag in tags() if tag.partition("-")[0].lower() == parts[0]]
        if found := next(filter(None, shorter + related), None):
            return found
    return ENGLISH.tag


def language_for(*wishes: object) -> Language:
    """Reading a catalogue takes a fifth of a second, once. A damaged one is logged, and gives English."""
    if (tag := nearest_tag(*wishes)) in (ENGLISH.tag, MADE_UP.tag):
        return ENGLISH if tag == ENGLISH.tag else MADE_UP
    with _READING:
        return _read(tag)[0]


def problem_with(tag: str) -> str:
    """Why a language that has been asked for came out as English, if it did."""
    return _read(tag)[1] if tag in tags()[1:] else ""


def own_name(tag: str) -> str:
    """As its speakers write it."""
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(tag, sep="-").get_display_name() or tag
    except (UnknownLocaleError, ValueError):
        return tag
    return name[0].upper() + name[1:]


@cache
def _read(tag: str) -> tuple[Language, str]:
    from babel import Locale, UnknownLocaleError

    try:
        Locale.parse(tag, sep="-")
        return Language(tag, *read_catalogue(FOLDER / tag / PHRASES)), ""
    except (Damaged, UnknownLocaleError, ValueError) as error:
        problem = f"The catalogue {tag}/{PHRASES} cannot be used, so English is shown. {error}"
        log.warning("%s", problem)
        return ENGLISH, problem


def read_catalogue(file: Traversable) -> tuple[Entries, Callable[[Any], int]]:
    """Its entries, and its rule for plurals. One that is empty or fuzzy is left out. Raises Damaged."""
    from gettext import c2py

    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
        if broken := next((number for number, line in enumerate(lines, 1) if not _LINE.fullmatch(line.strip())), 0):
            raise Damaged(f'Line {broken} must end with one text in quotes, in which a quote is written \\".')
        catalogue = read_po(lines, abort_invalid=True)
        plural_form = c2py(catalogue.plural_expr)
        forms_used = {plural_form(count) for count in range(200)}
    except (PoFileError, OSError, ValueError, LookupError, ArithmeticError) as error:
        raise Damaged(str(error)) from None
    if not forms_used <= set(range(catalogue.num_plurals)):
        raise Damaged("Its Plural-Forms line gives more forms than it says that it has.")
    entries = {}
    for entry in catalogue:
        english, forms = ((one,) if isinstance(one, str) else tuple(one or ()) for one in (entry.id, entry.string))
        if not english[0] or entry.fuzzy or not forms or not all(forms):
            continue
        if entry.pluralizable and len(forms) != catalogue.num_plurals:
            raise Damaged(f"Line {entry.lineno} needs {catalogue.num_plurals} plural forms.")
        blanks = set(BLANK.findall(" ".join(english)))
        spare = {"count"} if entry.pluralizable else set()
        if any(set(BLANK.findall(form)) | spare != blanks | spare for form in forms):
            wanted = ", ".join(f"{{{name}}}" for name in sorted(blanks)) or "none"
            raise Damaged(f"Line {entry.lineno} must have the same blanks as the English: {wanted}.")
        entries[entry.context or "", english[0]] = forms
    return entries, plural_form
