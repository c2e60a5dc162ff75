"""Joining ES modules into one script, so that a phone makes one request for them all.

Each module becomes a function that returns its exports, and `page/loader.js` calls each once. That means the same as
the modules did only if no export is assigned to again and no imports form a circle. So just these forms are taken:

    import { a, b } from "./other.js";      (before any code)
    export const a, export function a, export async function a, export class A, export default class A
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_COMMENT = r"//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/"
_NEXT_IMPORT = re.compile(rf'((?:\s|{_COMMENT})*)import (\{{[\w\s,]*\}}) from "([./][\w./-]+)";')
_EXPORT = re.compile(r"^export (default (?=class))?(?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
# Each begins with fixed text, which makes it quick to search for. The first visitor waits for this.
_OTHER_FORMS = (
    re.compile(r"\n(?:[ \t]*(?:import|export)\b|(?:\w+ [^=\n]+= )?await\b)"),
    re.compile(r"import(?<![\w$]import)\s*(?:\(|\.meta)"),
)
_COMMENT_LINES = re.compile(rf"^[ \t]*(?:{_COMMENT})", re.MULTILINE)


class CannotJoin(Exception):
    """Its text names the file and the fault."""


class Module(NamedTuple):
    source: str
    body: str  # Of its function, line for line with the source.
    imports: list[tuple[str, list[str]]]  # Each path, with the names that are taken from it.
    exports: dict[str, str]  # By the name outside, the name inside.


def gather(entries: Iterable[str], sources: Mapping[str, str]) -> dict[str, Module]:
    """These modules and all that they import, by path."""
    found: dict[str, Module] = {}

    def visit(path: str, chain: tuple[str, ...]) -> Module:
        if path in chain:
            raise CannotJoin(f"These import each other in a circle: {', '.join(chain[chain.index(path) :])}.")
        if path not in found:
            module = _read(path, sources[path])
            for other, names in module.imports:
                if other not in sources:
                    raise CannotJoin(f"{path} imports {other}, and there is no such file.")
                if missing := set(names) - visit(other, (*chain, path)).exports.keys():
                    raise CannotJoin(f"{path} imports {min(missing)}, which {other} does not export.")
            found[path] = module
        return found[path]

    for entry in entries:
        visit(entry, ())
    return found


def join(modules: Mapping[str, Module], map_name: str) -> tuple[str, str]:
    """The script, and the source map with which a browser's tools show each line in its own file."""
    lines, places, last_line = ["export default {"], [""], 0
    for number, (path, module) in enumerate(modules.items()):
        body = trimmed(module.body).split("\n")
        exports = ", ".join(outer if outer == inner else f"{outer}: {inner}" for outer, inner in module.exports.items())
        lines += [f'"{path}"($import) {{', *body, f"return {{ {exports} }}; }},"]
        places += ["", f"A{_vlq(min(number, 1))}{_vlq(-last_line)}A", *["AACA"] * (len(body) - 1), ""]
        last_line = len(body) - 1
    sources = [module.source for module in modules.values()]
    source_map = {"version": 3, "sources": list(modules), "sourcesContent": sources, "mappings": ";".join(places)}
    return "\n".join([*lines, "};", f"//# sourceMappingURL={map_name}", ""]), json.dumps(source_map)


def trimmed(script: str) -> str:
    """Line for line, without indentation or the comments that begin a line. A text of several lines rules that out."""
    code = _without_comments(script)
    lines = code.split("\n")
    if any(line.count("`") % 2 or line.endswith("\\") for line in lines):
        return script
    return "\n".join(line.lstrip(" ") for line in lines)


def _without_comments(script: str) -> str:
    return _COMMENT_LINES.sub(lambda comment: "\n" * comment[0].count("\n"), script)


def _read(path: str, source: str) -> Module:
    head, imports, start = "", [], 0
    while found := _NEXT_IMPORT.match(source, start):
        before, names, other = found.groups()
        other = posixpath.normpath(posixpath.join(posixpath.dirname(path), other))
        imports.append((other, re.findall(r"\w+", names)))
        head, start = f'{head}{before}const {names} = $import("{other}");', found.end()
    exports = {"default" if default else name: name for default, name in _EXPORT.findall(source, start)}
    body = head + _EXPORT.sub("", source[start:])
    code = "\n" + _without_comments(body)
    if other_form := next(filter(None, (form.search(code) for form in _OTHER_FORMS)), None):
        line = code.count("\n", 0, other_form.end())
        raise CannotJoin(f"{path}, line {line}: only the forms that lanarcade/web/joining.py lists can be joined.")
    return Module(source, body, imports, exports)


def _vlq(number: int) -> str:
    """A number as a source map writes it: the sign and then five bits at a time, in base64's digits."""
    digits, rest = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", abs(number) << 1 | (number < 0)
    text = ""
    while rest >= 32:
        text, rest = text + digits[rest % 32 + 32], rest // 32
    return text + digits[rest]
