"""A lesson as a TOML file."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec

from ..engine.phrase import ENGLISH, Language, with_blanks_changed
from ..engine.text import printable
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, decode
from .plan import FORMAT, KeyPath, Plan, PlanFault, check, needs_plain_value

MOST_BYTES, MOST_LINES = 32 * 1024, 500


def read_plan(data: bytes) -> Plan:
    """Raises Unreadable."""
    lines = decode(data)[0].splitlines() if data else []
    if len(data) > MOST_BYTES or len(lines) > MOST_LINES:
        raise Unreadable(
            t("a lesson file has at most {lines} lines and {size} kB.", lines=MOST_LINES, size=MOST_BYTES // 1024)
        )
    try:
        return plan_from(tomllib.loads("\n".join(lines) + "\n"))
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_syntax_fault(str(error), lines)) from None
    except (RecursionError, ValueError):
        raise Unreadable(t("it has a value that is nested too deeply, or far too long.")) from None
    except PlanFault as fault:
        raise Unreadable(_on_line(_line_of(fault.path, lines), str(fault))) from None


def plan_from(fields: dict[str, Any]) -> Plan:
    """Raises PlanFault."""
    if isinstance(version := fields.get("version"), int) and version > FORMAT:
        raise PlanFault(("version",), t("This lesson is from a newer LAN Arcade."))
    try:
        plan = msgspec.convert(fields, Plan)
    except msgspec.ValidationError as error:
        raise _shape_fault(str(error)) from None
    check(plan)
    return plan


def plan_text(plan: Plan, language: Language = ENGLISH) -> bytes:
    """Only a ready lesson has more than one language."""
    return msgspec.toml.encode(msgspec.json.decode(language.encode(plan)))


def _on_line(number: int, fault: str) -> str:
    return t("line {number}: {fault}", number=number, fault=with_blanks_changed(fault, printable))


def _syntax_fault(error: str, lines: list[str]) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), .*|end of document)\)", error)
    cause, number = (found[1], int(found[2] or len(lines))) if found else (error, 1)
    line = lines[number - 1] if number <= len(lines) else ""
    words = t("Invalid value.") if cause == "Invalid value" else f"{cause}."  # The parser's own are only in English.
    if re.search("[“”„‘’]", line):
        words = sentences(words, t('Use straight quotation marks: ".'))
    elif cause == "Invalid value":
        words = sentences(words, t("Text needs quotation marks, and true and false are in small letters."))
    elif cause.startswith("Cannot overwrite"):
        words = t("This is given twice.")
    return _on_line(number, words)


def _shape_fault(error: str) -> PlanFault:
    cause, _, where = error.partition(" - at `$")
    path: KeyPath = tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", where))
    if found := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        hint = t("A game's options go under {heading}.", heading="[part.options]") if len(path) == 2 else ""
        unknown = t("There is no setting called {key} here.", key=found[1][:40])
        return PlanFault((*path, found[1]), sentences(unknown, hint))
    if found := re.fullmatch("Object missing required field `(.*)`", cause):
        if path[-2] == "part":
            return PlanFault(path, t("This part has no {key}.", key=found[1]))
        return PlanFault(path, t("This treatment has no {key}.", key=found[1]))
    if cause.startswith("Expected `array`"):
        words = t(
            "Write each {key} under a heading in double brackets, such as {heading}.", key=path[-1], heading="[[part]]"
        )
        return PlanFault(path, words)
    key = path[-1]
    demands = {
        "str": t("The value of {key} must be text in quotation marks.", key=key),
        "int": t("The value of {key} must be a whole number.", key=key),
        "bool": t("The value of {key} must be true or false.", key=key),
        "object": t("The value of {key} must be a table.", key=key),
    }
    if "`" not in cause:
        return PlanFault(path, t("The value of {key} must be something else.", key=key))
    return PlanFault(path, demands.get(cause.split("`")[1], needs_plain_value(key)))


def _line_of(path: KeyPath, lines: list[str]) -> int:
    """The parser keeps no places, so this finds how much of the file it takes for the key to be there."""
    for count in range(1, len(lines) + 1):
        with suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
            found: Any = tomllib.loads("\n".join(lines[:count]))
            for step in path:
                found = found[step]
            return count
    return _line_of(path[:-1], lines) if path[1:] else 1
