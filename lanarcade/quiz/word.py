"""A Word document, as the lines of numbered text that its reader sees on the page."""

import base64
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml

from ..engine.words import sentences, t
from ..sheets.text import Unreadable
from ..sheets.workbook_parts import raised
from . import numbered
from .checks import Entries
from .numbered_lines import UNREADABLE, Paragraph
from .source import MOST_PICTURES, Source
from .word_numbering import Node, Numbering, W, value

MOST_TAGS = 1_000_000  # About 500 pages.
_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": UNREADABLE, "object": UNREADABLE}
_GONE = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")  # Deleted, there twice, or not text.
_OFF = ("", "0", "false", "off", "none", "auto", "000000", "FFFFFF", "white")
_LABEL = r"\*?\(?(\d{1,4}|[A-Ha-h])"
_ASIDE = {"header": t("the page's header"), "footer": t("the page's footer"), "footnotes": t("a footnote")}
_ASIDE |= {"endnotes": t("an endnote"), "comments": t("a comment")}


class _Run(NamedTuple):
    text: str
    script: str = ""
    emphasised: bool = False


def entries(parts: Mapping[str, bytes], source: Source) -> Entries:
    xml = [part for name, part in parts.items() if "/media/" not in name or part.lstrip()[:1] == b"<"]
    if sum(part.count(b"<") for part in xml) > MOST_TAGS:
        raise Unreadable(t("it is too long a Word file. Copy the questions into a new one."))
    if any(b"<!ENTITY" in part for part in xml):
        raise Unreadable(t("it is a Word file whose XML defines entities."))
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    try:
        paragraphs = _Document(docx.Document(checked), source).paragraphs()
    except Exception:  # The library has no error of its own: damage surfaces as almost any kind.
        raise Unreadable(t("it is a damaged Word file, a template, or has macros. Save it again as DOCX.")) from None
    if not numbered.marks_in([one.text for one in paragraphs]):
        raise Unreadable(
            sentences(
                t("it is a Word file with no question that has lettered choices or an answer."),
                t("If the questions are in a table, paste that or copy it into a spreadsheet."),
            )
        )
    return numbered.entries(paragraphs, source)


def _tag(node: Node) -> str:
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def _all_text(node: Node) -> str:
    return " ".join("".join(one.text or "" for one in paragraph.iter(W + "t")) for paragraph in node.iter(W + "p"))


class _Document:
    def __init__(self, document: Any, source: Source) -> None:
        self._part, self._source = document.part, source
        self._related = {one.reltype: one.target_part for one in self._part.rels.values() if not one.is_external}
        own = (self._related.get(kind) for kind in (RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.STYLES))
        self._numbering = Numbering(*(part and part.element for part in own))
        self._pictures: dict[str, str] = {}
        self._count = 0

    @property
    def _place(self) -> str:
        return t("paragraph {number}", number=self._count)

    def paragraphs(self) -> list[Paragraph]:
        found = list(self._blocks(self._part.element.body))
        for link in self._part.rels.values():
            what = _ASIDE.get(link.reltype.rpartition("/")[2])
            if what and (text := _all_text(parse_xml(link.target_part.blob)).strip()):
                self._source.unused(what, text)
        return found

    def _blocks(self, parent: Node) -> Iterator[Paragraph]:
        for node in parent:
            if (tag := _tag(node)) == "p":
                yield from self._paragraph(node)
            elif tag == "tbl":
                yield from self._table(node)
            elif tag == "altChunk":
                self._source.unused(t("what follows {place}", place=self._place), t("an inserted file"))
            elif tag not in _GONE:
                yield from self._blocks(node)

    def _paragraph(self, node: Node) -> Iterator[Paragraph]:
        self._count += 1
        pictures: list[str] = []
        runs = list(self._runs(node, pictures))
        if not runs and node.find(f"{W}pPr/{W}rPr/{W}del") is not None:
            return
        pieces = ((script, "".join(run.text for run in same)) for script, same in groupby(runs, lambda run: run.script))
        text = "".join(raised(piece, script.removesuffix("script")) if script else piece for script, piece in pieces)
        styles = self._numbering.styles_of(value(node, "pPr", "pStyle"))
        is_heading = any(re.match("heading|title|subtitle", value(style, "name").lower()) for style in styles)
        label = self._numbering.label(node)
        flags = [run.emphasised for run in runs for _ in run.text]
        plain = "".join(run.text for run in runs).split("\n")
        at = 0
        for number, (line, written) in enumerate(zip(text.split("\n"), plain, strict=True)):
            # A letter that was typed before a choice may be in bold whether or not the choice is.
            typed = re.match(rf"\s*{_LABEL}[.)]", written)
            own = [flags[at + i] for i in range(typed.end() if typed else 0, len(written)) if written[i].isalnum()]
            at += len(written) + 1
            if not number:
                line = "## " * (is_heading and not label and bool(line.strip())) + label + line
            yield Paragraph(self._place, line, bool(own) and all(own), tuple(pictures) * (not number), unwrapped=True)

    def _runs(self, parent: Node, pictures: list[str]) -> Iterator[_Run]:
        for node in parent:
            if (tag := _tag(node)) == "oMath":
                yield _Run(_formula(node))
            elif tag == "r":
                yield from self._run(node, pictures)
            elif tag not in _GONE:
                yield from self._runs(node, pictures)

    def _run(self, run: Node, pictures: list[str]) -> Iterator[_Run]:
        text = ""
        for node in run:
            if (tag := _tag(node)) in ("drawing", "pict", "AlternateContent"):
                self._drawing(node[0] if tag == "AlternateContent" else node, pictures)
            elif tag == "ruby":
                text += "".join(one.text for one in self._runs(node, pictures))
            else:
                text += (node.text or "").replace("\n", " ") if tag == "t" else _SIGNS.get(tag, "")
        look = {
            _tag(one): one.get(W + ("fill" if _tag(one) == "shd" else "val"), "1") for one in run.iterfind(f"{W}rPr/*")
        }
        on = {name for name, setting in look.items() if setting not in _OFF}
        if on & {"vanish", "strike", "dstrike"} and text.strip():
            self._source.unused(t("hidden or struck text in {place}", place=self._place), text)
        elif text:
            script = look.get("vertAlign", "") if text.strip() and "\n" not in text else ""
            emphasised = bool(on & {"b", "u", "highlight", "color", "shd"}) or look.get("rStyle") == "Strong"
            yield _Run(text, script if script in ("superscript", "subscript") else "", emphasised)

    def _drawing(self, node: Node, pictures: list[str]) -> None:
        links = [one.get(_R + "embed") or one.get(_R + "id") for one in node.iter("{*}blip", "{*}imagedata")]
        if text := _all_text(node).strip():
            self._source.unused(t("a text box at {place}", place=self._place), text)
        elif not links:
            self._source.unused(t("a drawing at {place}", place=self._place), t("a chart or a shape"))
        for link in links:
            if link not in self._pictures and link in self._part.related_parts and len(self._pictures) < MOST_PICTURES:
                self._pictures[link] = f"data:,{base64.b64encode(self._part.related_parts[link].blob).decode()}"
            if link in self._pictures:
                pictures.append(self._pictures[link])
            else:
                self._source.unused(t("a picture at {place}", place=self._place), t("it is linked, or one too many"))

    def _table(self, table: Node) -> Iterator[Paragraph]:
        """A table may only lay out questions, choices or a key. Any other holds data, and its rows stay rows."""
        rows = []
        for row in table.xpath("./w:tr | ./w:sdt/w:sdtContent/w:tr"):
            cells = ([one for one in self._blocks(cell) if one.text.strip() or one.pictures] for cell in row)
            if filled := list(filter(None, cells)):
                rows.append(filled)
        titles = [cell[0].text.strip().lower() for cell in rows[0]] if rows else []
        is_key = len(titles) == 2 and re.fullmatch("(correct )?answers?|key", titles[1])
        if is_key and all(re.fullmatch(r"\d+\.?", row[0][0].text.strip()) for row in rows[1:]):
            rows[0] = [[Paragraph(rows[0][0][0].at, "Answers:")]]
        laid_out = [_laid_out(row) for row in rows]
        if all(laid_out):
            yield from (one for row in laid_out for one in row)
            return
        yield Paragraph(rows[0][0][0].at, "```")
        for row in rows:
            yield Paragraph(row[0][0].at, " | ".join(" ".join(one.text for one in cell) for cell in row))
            for one in (one for cell in row for one in cell if one.pictures):
                self._source.unused(t("a picture at {place}", place=one.place), t("it is in a table"))
        yield Paragraph(self._place, "```")


def _laid_out(row: list[list[Paragraph]]) -> list[Paragraph]:
    """A row's lines, if it has one cell, or each cell has a label or follows one."""
    lines, cells = [], list(row)
    while cells:
        first, *rest = cells.pop(0)
        if cells and not rest and re.fullmatch(rf"{_LABEL}[.)]?", label := first.text.strip()):
            first, *rest = cells.pop(0)
            text = f"{label}{'.' * label[-1].isalnum()} {first.text}"
            first = Paragraph(first.at, text, first.emphasised, first.pictures, unwrapped=True)
        elif row[1:] and not re.match(rf"\s*{_LABEL}[.)]\s", first.text):
            return []
        lines += [first, *rest]
    return lines


def _formula(node: Node) -> str:
    """On one line. What cannot be written so makes its question unusable."""

    def inner(name: str) -> str:
        return "".join(map(_formula, node.iterfind(_M + name)))

    def held(name: str) -> str:
        return text if re.fullmatch(r"[\d.]+|\w|\([^()]*\)", text := inner(name)) else f"({text})"

    def setting(name: str, usual: str) -> str:
        return usual if (found := node.find(f"*/{_M}{name}")) is None else str(found.get(_M + "val", ""))

    match tag := _tag(node):
        case "t":
            return str(node.text or "").replace("\n", " ")
        case "f" if setting("type", "bar") != "noBar":
            before = node.getprevious()  # Otherwise one and a half would read as eleven halves.
            space = " " * (
                before is not None and "".join(one.text or "" for one in before.iter(_M + "t"))[-1:].isalnum()
            )
            fraction = f"{held('num')}/{held('den')}"
            after = node.getnext()
            is_factor = after is not None and "".join(one.text or "" for one in after.iter(_M + "t"))[:1].isalnum()
            return space + (f"({fraction})" if is_factor else fraction)
        case "sSup":
            return inner("e") + raised(inner("sup"), "super")
        case "sSub":
            return inner("e") + raised(inner("sub"), "sub")
        case "rad" if not inner("deg"):
            return f"√({inner('e')})"
        case "d":
            return (
                setting("begChr", "(")
                + setting("sepChr", "|").join(map(_formula, node.iterfind(_M + "e")))
                + setting("endChr", ")")
            )
        case "func":
            return f"{inner('fName')} {inner('e')}"
        case "oMath" | "r" | "e" | "num" | "den" | "sup" | "sub" | "deg" | "fName" | "ins":
            return "".join(map(_formula, node))
    return "" if tag.endswith("Pr") or tag.startswith(("bookmark", "proof", "del", "lastRendered")) else UNREADABLE
