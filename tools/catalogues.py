"""Brings each language's catalogue up to date with the source, starts a new one, or checks them.

python -m tools.catalogues update [TAG...]
python -m tools.catalogues check [TAG...]
"""

import argparse
import ast
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from lanarcade.languages import PHRASES, Damaged, read_catalogue, tags
from lanarcade.lessons.plan import LONGEST_ABOUT, LONGEST_LABEL, LONGEST_TITLE, LONGEST_TREATMENT
from lanarcade.lessons.shelf import ready_plans
from lanarcade.web.words import Use, uses_in
from tools import card_files, question_files

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "assets" / "languages"
_TEXTS = {"t": 1, "tn": 2, "tc": 2}  # How many each function takes.
_NOTE = "Translators:"
_MOST_PLACES = 3


@cache
def template() -> Catalog:
    """Every phrase of the source. Raises ValueError for one that cannot be translated as it is written."""
    catalogue = Catalog()
    sources = sorted(path for top in ("client", "lanarcade") for path in (ROOT / top).rglob("*.[pj][ys]"))
    for path in sources:
        place = path.relative_to(ROOT).as_posix()
        for use, notes in _in_python(path) if path.suffix == ".py" else _in_script(path):
            known = catalogue.get(use.text, use.context or None)
            english = (use.text, use.plural) if use.plural else use.text
            if known and known.id != english:
                raise ValueError(f"{place}: {use.text!r} has another plural in {known.locations[0][0]}.")
            places = [] if known and len(known.locations) >= _MOST_PLACES else [(place, 0)]
            catalogue.add(english, None, places, auto_comments=notes, context=use.context or None)
    for phrase, note in _in_lessons():
        context, text = phrase.parts[:2]
        catalogue.add(text, None, [("assets/lessons", 0)], auto_comments=[note], context=context)
    return catalogue


def _in_lessons() -> Iterator[tuple[Any, str]]:
    """A teacher's copy starts with these texts, so each must be as short as her own."""
    for plan in ready_plans().values():
        yield plan.title, f"A lesson's title, of at most {LONGEST_TITLE} characters."
        yield plan.about, f"What a lesson is about, in at most {LONGEST_ABOUT} characters."
        for part in plan.parts:
            yield part.label, f"The name of a part of a lesson, of at most {LONGEST_LABEL} characters."
            for one in part.treatments:
                yield one.name, f"What one half of the class gets, in at most {LONGEST_TREATMENT} characters."


def _in_python(path: Path) -> Iterator[tuple[Use, list[str]]]:
    """Babel's own reader takes an f-string among a phrase's values for a fault. A note is for the next call."""
    source = path.read_text(encoding="utf-8")
    notes = {number: line.partition(f"# {_NOTE}")[2].strip() for number, line in enumerate(source.split("\n"), 1)}
    notes = {number: note for number, note in notes.items() if note}
    calls = [(node, getattr(node.func, "id", "")) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call, function in sorted(calls, key=lambda pair: (pair[0].lineno, pair[0].col_offset)):
        if not (needed := _TEXTS.get(function)):
            continue
        texts = [str(one.value) for one in call.args[:needed] if isinstance(one, ast.Constant)]
        if len(texts) < needed:
            raise ValueError(f"{path}, line {call.lineno}: the text of `{function}` must be a literal.")
        first, second = [*texts, ""][:2]
        above = [notes.pop(number) for number in list(notes) if number <= call.lineno]
        yield Use(first, second, "") if function == "tc" else Use("", first, second), above


def _in_script(path: Path) -> Iterator[tuple[Use, list[str]]]:
    """Babel misses a call inside nested template literals, so scripts are read as the server reads them."""
    first, *noted = path.read_text(encoding="utf-8").split(f"// {_NOTE}")
    yield from ((use, []) for use in uses_in(first))
    for stretch in noted:
        note, _, rest = stretch.partition("\n")
        yield from ((use, [note.strip()] * (number == 0)) for number, use in enumerate(uses_in(rest)))


def update(tag: str) -> None:
    """A phrase that the source no longer has is dropped."""
    path, locale = FOLDER / tag / PHRASES, Locale.parse(tag, sep="-")
    old = _opened(path.read_bytes()) if path.exists() else Catalog(locale, header_comment=f"# LAN Arcade in {tag}.")
    fields = {"Language": locale, "Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": old.plural_forms}
    lines = [old.header_comment, 'msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in fields.items())]
    fresh = _opened(header := "\n".join([*lines, "", ""]).encode())
    for entry in filter(lambda entry: entry.id, template()):
        made, known = entry.clone(), old.get(entry.id, entry.context)
        made.flags = {"fuzzy"} if known and (known.fuzzy or known.id != entry.id) else set()
        empty = ("",) * old.num_plurals if entry.pluralizable else ""
        made.string = known.string if known and known.pluralizable == entry.pluralizable else empty
        made.user_comments = known.user_comments if known else []
        fresh[made.id] = made
    body = BytesIO()
    write_po(body, fresh, width=0, omit_header=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header + body.getvalue().rstrip() + b"\n")


def _opened(data: bytes) -> Catalog:
    return read_po(BytesIO(data.removeprefix(BOM_UTF8)), abort_invalid=True)


def faults(tag: str) -> list[str]:
    path = FOLDER / tag / PHRASES
    try:
        entries, _ = read_catalogue(path)
    except Damaged as error:
        return [str(error)]
    held = {(entry.context, entry.id): entry for entry in _opened(path.read_bytes()) if entry.id}
    wanted = {(entry.context, entry.id) for entry in template() if entry.id}
    found = [f"Run `update`: it lacks {english!r}." for _, english in sorted(wanted - held.keys(), key=str)]
    for (context, english), entry in held.items():
        if (context, english) not in wanted:
            found.append(f"Line {entry.lineno}: the arcade no longer says {english!r}. Run `update`.")
        elif (context or "", english if isinstance(english, str) else english[0]) not in entries:
            found.append(f"Line {entry.lineno}: {english!r} is empty, or marked as fuzzy.")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__.splitlines()[0])
    parser.add_argument("action", choices=("update", "check"))
    parser.add_argument("tags", nargs="*", help="such as it or pt-PT; by default, every language")
    asked, status = parser.parse_args(), 0
    for tag in asked.tags or tags()[1:]:
        try:
            if asked.action == "update":
                update(tag)
                card_files.update(FOLDER / tag)
                question_files.update(FOLDER / tag)
            found = faults(tag) + card_files.faults(FOLDER / tag) + question_files.faults(FOLDER / tag)
        except (Damaged, PoFileError, UnknownLocaleError, ValueError) as error:
            found = [str(error)]
        print(*(f"{tag}: {fault}" for fault in found[:20]), f"{tag}: {len(found)} to put right.", sep="\n")
        status |= bool(found) and asked.action == "check"
    return status


if __name__ == "__main__":
    sys.exit(main())
