"""Word files and Canvas exports, made as those programs make them."""

import io
import zipfile
from xml.sax.saxutils import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

NAMES = nsdecls("w", "m")


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def word(*lines):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    return document


def add_scheme(document, number, *levels):
    """Each level is a format and a pattern. The list of the same number uses it."""
    inside = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (form, pattern) in enumerate(levels)
    )
    root = document.part.numbering_part.element
    root.insert(0, parse_xml(f'<w:abstractNum {NAMES} w:abstractNumId="{number}">{inside}</w:abstractNum>'))
    add_list(document, number, number)


def add_list(document, number, scheme, restart=False):
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>' * restart
    xml = f'<w:num {NAMES} w:numId="{number}"><w:abstractNumId w:val="{scheme}"/>{again}</w:num>'
    document.part.numbering_part.element.append(parse_xml(xml))


def add_item(document, text, number, level=0):
    paragraph = document.add_paragraph(text)
    xml = f'<w:numPr {NAMES}><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
    paragraph._p.get_or_add_pPr().append(parse_xml(xml))
    return paragraph


def material(html):
    return f'<material><mattext texttype="text/html">{escape(html)}</mattext></material>'


def equal(*values):
    return "".join(f'<varequal respident="response1">{value}</varequal>' for value in values)


def canvas_item(kind, html, right, choices=(), feedback=()):
    fields = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>"
        for label, entry in (("question_type", f"{kind}_question"), ("points_possible", "2.0"))
    )
    labels = "".join(f'<response_label ident="{n}">{material(one)}</response_label>' for n, one in enumerate(choices))
    many = "Multiple" if kind == "multiple_answers" else "Single"
    response = f'<response_lid rcardinality="{many}"><render_choice>{labels}</render_choice></response_lid>'
    if not choices:
        response = '<response_str><render_fib><response_label ident="answer1"/></render_fib></response_str>'
    comments = "".join(
        f'<itemfeedback ident="{name}"><flow_mat>{material(text)}</flow_mat></itemfeedback>' for name, text in feedback
    )
    return (
        f"<item><itemmetadata><qtimetadata>{fields}</qtimetadata></itemmetadata>"
        f"<presentation>{material(html)}{response}</presentation><resprocessing>"
        f'<respcondition continue="Yes"><conditionvar>{equal(0)}</conditionvar><displayfeedback/></respcondition>'
        f'<respcondition continue="No"><conditionvar>{right}</conditionvar><setvar action="Set">100</setvar>'
        f"</respcondition></resprocessing>{comments}</item>"
    )


def canvas(*items, **others):
    quiz = (
        '<?xml version="1.0"?><questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="g1" title="Things"><section>{"".join(items)}</section></assessment></questestinterop>'
    )
    return zipped({"imsmanifest.xml": "<manifest/>", "g1/g1.xml": quiz, "g1/assessment_meta.xml": "<quiz/>", **others})
