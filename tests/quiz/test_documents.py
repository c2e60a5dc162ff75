"""Word files, Canvas's exports, and files that are neither text nor a workbook."""

import io
import struct
import subprocess
import sys

import pytest
from docx.oxml import parse_xml

from lanarcade.quiz.reading import read_bytes
from lanarcade.quiz.word import MOST_TAGS
from lanarcade.sheets.text import Unreadable
from lanarcade.sheets.zipped import MOST_PARTS, MOST_UNPACKED
from tests.quiz.documents import NAMES, add_item, add_list, add_scheme, canvas, canvas_item, equal, saved, word, zipped
from tests.quiz.samples import drawing
from tests.quiz.test_everyday_texts import BARKS, FRUIT, METALS, gist

TYPED = ("1. Fruit?", "A) Leek", "B) Plum", "Answer: B")


def test_word_numbers_questions_and_letters_choices_by_itself():
    document = word()
    document.add_heading("Things")
    add_scheme(document, 90, ("decimal", "%1."), ("lowerLetter", "%2)"))
    for text, choices, _ in (FRUIT, BARKS):
        add_item(document, text, 90)
        for choice in choices:
            add_item(document, choice, 90, 1)
    document.add_paragraph("Answers")
    add_list(document, 91, 90, restart=True)
    for letter in "ba":
        add_item(document, letter, 91)
    found = read_bytes(saved(document))
    assert gist(found) == [FRUIT, BARKS] and "Things" in found.notes[0]


def test_numbers_may_come_from_a_style_and_the_answer_from_bold_type():
    document = word()
    add_scheme(document, 90, ("upperLetter", "%1."))
    for number, (text, choices, right) in enumerate((FRUIT, BARKS), 91):
        document.add_paragraph(text, "List Number")
        add_list(document, number, 90, restart=True)
        for choice in choices:
            add_item(document, choice, number).runs[0].bold = choice == right
    found = read_bytes(saved(document))
    assert gist(found) == [FRUIT, BARKS] and "bold" in found.notes[0]


def add_table(document, *rows):
    for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def test_a_table_lays_out_choices_or_a_key_or_holds_data():
    document = word("1. Fruit?")
    add_table(document, ("A", "Leek"), ("B", "Plum"))
    document.add_paragraph("2. Most?")
    add_table(document, ("Pet", "Legs"), ("Dog", "4"))
    add_table(document, ("a) Dog", "b) Hen"))
    add_table(document, ("Question", "Answer"), ("1", "B"), ("2", "A"))
    assert gist(read_bytes(saved(document))) == [FRUIT, ("Most?\n```\nPet | Legs\nDog | 4\n```", *BARKS[1:])]


def test_all_else_in_a_document_is_used_or_shown():
    def run(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    document = word("1. 10", *TYPED[1:], "2. Sum ", *TYPED[1:])
    first, second = document.paragraphs[0], document.paragraphs[4]
    first.add_run("2").font.superscript = True
    first.add_run("struck").font.strike = True
    first.add_run(" + ").add_picture(io.BytesIO(drawing()))
    for xml in (
        f"<m:oMath {NAMES}><m:f><m:num>{run('x+1')}</m:num><m:den>{run('2')}</m:den></m:f></m:oMath>",
        f"<w:del {NAMES}><w:r><w:delText>deleted</w:delText></w:r></w:del>",
        f"<w:ins {NAMES}><w:r><w:t>?</w:t></w:r></w:ins>",
        f"<w:r {NAMES}><w:pict><w:txbxContent><w:p><w:r><w:t>boxed</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>",
    ):
        first._p.append(parse_xml(xml))
    second._p.append(parse_xml(f"<m:oMath {NAMES}><m:nary><m:e>{run('x')}</m:e></m:nary></m:oMath>"))
    document.sections[0].header.paragraphs[0].text = "School"
    found = read_bytes(saved(document))
    (question,) = found.questions
    assert question.text == "10² + (x+1)/2?" and question.picture and "equation" in found.skipped[0]
    assert [note.split('"')[1] for note in found.notes] == ["struck", "boxed", "School"]


def test_canvas():
    picture = '<img src="$IMS-CC-FILEBASE$/Uploaded%20Media/a.png?canvas_download=1">'
    found = read_bytes(
        canvas(
            canvas_item("multiple_choice", f"<div><p>Fruit?{picture}</p></div>", equal(1), FRUIT[1]),
            canvas_item(
                "multiple_answers", "Metals?", f"<and>{equal(0)}<not>{equal(1)}</not>{equal(2)}</and>", METALS[1]
            ),
            canvas_item("short_answer", "Who?", equal("Al", "Bo")),
            canvas_item(
                "numerical", "Pi?", f"<or>{equal(3.1)}<and><vargte>3.0</vargte><varlte>3.2</varlte></and></or>"
            ),
            canvas_item("essay", "Discuss", "<other/>"),
            **{"web_resources/Uploaded Media/a.png": drawing()},
        )
    )
    assert gist(found) == [FRUIT, METALS, ("Who?", (), "Al / Bo"), ("Pi?", (), "3.1 ± 0.1")]
    assert found.questions[0].picture and (found.title, found.questions[0].points, found.notes) == ("Things", 2, ())
    assert "essay" in found.skipped[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1 {=a}}", "RTF"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "old Word"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zipped({"ppt/presentation.xml": ""}), "PowerPoint"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "odt"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "ods"),
        (zipped({"quiz.txt": ""}), "Unpack it"),
        (zipped({"item.xml": "<assessmentItem/>"}), "QTI 2"),
        (zipped({"word/document.xml": "<"}), "damaged Word"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]>'}), "entities"),
        (zipped({"q.xml": '<!DOCTYPE a [<!ENTITY b "c">]><questestinterop/>'}), "entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_what_the_file_is(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_bytes(data)


def understated():
    data = zipped({"word/document.xml": bytes(300 << 20)})
    return data.replace(struct.pack("<I", 300 << 20), struct.pack("<I", 100))


OVERSIZED = {
    "once unpacked": lambda: zipped({"word/document.xml": bytes(MOST_UNPACKED + 1)}),
    "too long": lambda: zipped({"word/document.xml": "<p/>" * (MOST_TAGS + 1)}),
    "too many elements": lambda: zipped({f"{n}.xml": "<questestinterop>" + "<a/>" * 900_000 for n in range(3)}),
    "parts": lambda: zipped({f"{n}.xml": "" for n in range(MOST_PARTS + 1)}),
    "damaged": understated,
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("cause", OVERSIZED)
def test_the_command_refuses_an_oversized_zip_file_within_a_cap_on_memory(cause, tmp_path):
    (path := tmp_path / "file").write_bytes(OVERSIZED[cause]())
    cap = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**28, 2**28))"
    script = f"{cap}; from lanarcade.cli.main import main; raise SystemExit(main())"
    done = subprocess.run([sys.executable, "-c", script, "quiz", str(path)], capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr
