"""The numbers and letters that Word puts before paragraphs. The file has only the rules for working them out."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from .numbered_lines import ALPHABETS

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Node = Any  # An element of lxml's, which has no types.
_ALPHABETS = {"lowerLetter": ALPHABETS[0], "upperLetter": ALPHABETS[0].upper()}
_ALPHABETS |= {"russianLower": ALPHABETS[1], "russianUpper": ALPHABETS[1].upper()}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def value(node: Node, *path: str) -> str:
    """Of the setting at this path below the node, if there is one."""
    found = None if node is None else node.find("/".join(W + step for step in path))
    return "" if found is None else str(found.get(W + "val", "1"))


class _Level(NamedTuple):
    start: int
    form: str
    pattern: str  # Such as "%1.%2)".
    style: str
    restarts: bool


class Numbering:
    """Give it every paragraph once, in order."""

    def __init__(self, numbering: Node, styles: Node) -> None:
        def by(root: Node, tag: str, key: str) -> dict[str, Node]:
            return {} if root is None else {one.get(W + key): one for one in root.iterfind(W + tag)}

        self._styles = by(styles, "style", "styleId")
        self._lists = by(numbering, "num", "numId")
        self._schemes = by(numbering, "abstractNum", "abstractNumId")
        self._known: dict[str, tuple[str, dict[int, _Level], dict[int, int]]] = {}
        self._counts = defaultdict[str, dict[int, int]](dict)  # By scheme, since its lists count on from each other.

    def styles_of(self, name: str) -> list[Node]:
        """A style, and those that it is based on."""
        chain: list[Node] = []
        while name in self._styles and len(chain) < 10:
            chain.append(self._styles[name])
            name = value(chain[-1], "basedOn")
        return chain

    def label(self, paragraph: Node) -> str:
        style = value(paragraph, "pPr", "pStyle")
        owners = [paragraph, *self.styles_of(style)]
        name, depth = (
            next(filter(None, (value(owner, "pPr", "numPr", key) for owner in owners)), "") for key in ("numId", "ilvl")
        )
        if name not in self._lists:
            return ""
        if name not in self._known:
            self._known[name] = self._list(name)
        scheme, levels, restarts = self._known[name]
        at = int(depth) if depth else next((at for at, level in levels.items() if style and level.style == style), 0)
        if at not in levels:
            return ""
        counts, level = self._counts[scheme], levels[at]
        counts[at] = restarts.pop(at, counts.get(at, level.start - 1) + 1)
        for deeper in [one for one in counts if one > at and (one not in levels or levels[one].restarts)]:
            del counts[deeper]
        if level.form == "bullet":
            return "• "

        def spelt(found: re.Match[str]) -> str:
            other = levels.get(place := int(found[1]) - 1, level)
            return _spelt(counts.get(place, other.start), other.form)

        label = re.sub(r"%([1-9])", spelt, level.pattern[:50]).strip()
        return label + (". " if label[-1:].isalnum() else " ") if label else ""

    def _list(self, name: str) -> tuple[str, dict[int, _Level], dict[int, int]]:
        """Its scheme, its levels, and the numbers with which it starts any of them again."""
        scheme = value(self._lists[name], "abstractNumId")
        if linked := value(self._schemes.get(scheme), "numStyleLink"):
            scheme = value(self._lists.get(value(self._styles.get(linked), "pPr", "numPr", "numId")), "abstractNumId")
        overrides = self._lists[name].findall(W + "lvlOverride")[:9]
        shared = self._schemes[scheme].findall(W + "lvl")[:9] if scheme in self._schemes else []
        levels = {
            int(one.get(W + "ilvl", 0)): _Level(
                int(value(one, "start") or 0),
                value(one, "numFmt"),
                value(one, "lvlText"),
                value(one, "pStyle"),
                value(one, "lvlRestart") != "0",
            )
            for one in (*shared, *(own for override in overrides for own in override.iterfind(W + "lvl")))
        }
        restarts = {
            int(one.get(W + "ilvl", 0)): int(start) for one in overrides if (start := value(one, "startOverride"))
        }
        return (
            scheme,
            levels | {at: levels[at]._replace(start=restarts[at]) for at in restarts.keys() & levels.keys()},
            restarts,
        )


def _spelt(number: int, form: str) -> str:
    if form in _ALPHABETS:
        return _ALPHABETS[form][(number - 1) % len(_ALPHABETS[form])]
    if form.endswith("Roman") and 0 < number < 40:
        roman = "X" * (number // 10) + _UNITS[number % 10]
        return roman.lower() if form.startswith("lower") else roman
    return "" if form == "none" else str(number)
