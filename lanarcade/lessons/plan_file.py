"""A lesson as a TOML file."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec

from ..engine.text import printable
from ..sheets.text import Unreadable, decode
from .plan import FORMAT, KeyPath, Plan, PlanFault, check

MOST_BYTES, MOST_LINES = 32 * 1024, 500
_KINDS = {"str": "text in quotation marks", "int": "a whole number", "bool": "true or false", "object": "a table"}


def read_plan(data: bytes) -> Plan:
    """Raises Unreadable."""
    lines = decode(data)[0].splitlines() if data else []
    if len(data) > MOST_BYTES or len(lines) > MOST_LINES:
        raise Unreadable(f"a lesson file has at most {MOST_LINES} lines and {MOST_BYTES // 1024} kB.")
    try:
        return plan_from(tomllib.loads("\n".join(lines) + "\n"))
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_syntax_fault(str(error), lines)) from None
    except (RecursionError, ValueError):
        raise Unreadable("it has a value that is nested too deeply, or far too long.") from None
    except PlanFault as fault:
        raise Unreadable(printable(f"line {_line_of(fault.path, lines)}: {fault}")) from None


def plan_from(fields: dict[str, Any]) -> Plan:
    """Raises PlanFault."""
    if isinstance(version := fields.get("version"), int) and version > FORMAT:
        raise PlanFault(("version",), "This lesson is from a newer LAN Arcade.")
    try:
        plan = msgspec.convert(fields, Plan)
    except msgspec.ValidationError as error:
        raise _shape_fault(str(error)) from None
    check(plan)
    return plan


def plan_text(plan: Plan) -> bytes:
    return msgspec.toml.encode(plan)


def _syntax_fault(error: str, lines: list[str]) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), .*|end of document)\)", error)
    cause, number = (found[1], int(found[2] or len(lines))) if found else (error, 1)
    line = lines[number - 1] if number <= len(lines) else ""
    if re.search("[“”„‘’]", line):
        cause += '. Use straight quotation marks: "'
    elif cause == "Invalid value":
        cause += ". Text needs quotation marks, and true and false are in small letters"
    elif cause.startswith("Cannot overwrite"):
        cause = "This is given twice"
    return printable(f"line {number}: {cause}.")


def _shape_fault(error: str) -> PlanFault:
    cause, _, where = error.partition(" - at `$")
    path: KeyPath = tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", where))
    if found := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        hint = " A game's options go under [part.options]." if len(path) == 2 else ""
        return PlanFault((*path, found[1]), f"There is no setting called {found[1][:40]} here.{hint}")
    if found := re.fullmatch("Object missing required field `(.*)`", cause):
        return PlanFault(path, f"This {path[-2]} has no {found[1]}.")
    if cause.startswith("Expected `array`"):
        return PlanFault(path, f"Write each {path[-1]} under a heading in double brackets, such as [[part]].")
    wanted = _KINDS.get(cause.split("`")[1], "a number, text, true or false") if "`" in cause else "something else"
    return PlanFault(path, f"The value of {path[-1]} must be {wanted}.")


def _line_of(path: KeyPath, lines: list[str]) -> int:
    """The parser keeps no places, so this finds how much of the file it takes for the key to be there."""
    for count in range(1, len(lines) + 1):
        with suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
            found: Any = tomllib.loads("\n".join(lines[:count]))
            for step in path:
                found = found[step]
            return count
    return _line_of(path[:-1], lines) if path[1:] else 1
