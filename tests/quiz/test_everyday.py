"""Files as teachers really make them. Each gives the right answer, or says what is in doubt."""

import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from lanarcade.cli.main import main
from lanarcade.engine.marking import solution
from lanarcade.quiz.reading import MOST_LISTED, read_bytes
from lanarcade.quiz.source import Hints, Source
from lanarcade.sheets.text import Unreadable
from tests.quiz.test_formats import workbook

HEAD = "question,choice 1,choice 2,choice 3,correct\n"
QUIZIZZ = "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds,Image Link\n"
FROM_ZERO = HEAD + "Which swims?,Hen,Cod,Ant,1\nWhich crawls?,Ant,Hen,Cod,0\n"
MOODLE = """<?xml version="1.0"?><quiz>
<question type="multichoice"><questiontext format="html"><text>&lt;p&gt;Which swims?&lt;/p&gt;</text></questiontext>
<answer fraction="0"><text>Hen</text></answer><answer fraction="100"><text>Cod</text></answer></question>
<question type="numerical"><questiontext><text>Legs of an ant?</text></questiontext>
<answer fraction="100"><text>6</text><tolerance>1</tolerance></answer></question></quiz>"""


def read(text, **hints):
    return read_bytes(text if isinstance(text, bytes) else text.encode(), Source(Hints(**hints)))


def solutions(text, **hints):
    found = read(text, **hints)
    assert found.skipped == ()
    return [solution(one) for one in found.questions]


@pytest.mark.parametrize(
    ("encoding", "named", "rows", "right"),
    [
        (
            "cp1251",
            "1251",
            "Столица Франции?,Берлин,Рим,Париж,3\nСколько дней в неделе?,Семь,Шесть,Пять,1",
            "Париж Семь",
        ),
        (
            "cp932",
            "932",
            "フランスの首都はどこですか?,ローマ,ロンドン,パリ,3\n一週間は何日ですか?,七日,六日,五日,1",
            "パリ 七日",
        ),
        ("cp1253", "", "Ποια είναι η πρωτεύουσα της Γαλλίας;,Ρώμη,Λονδίνο,Παρίσι,3", "Παρίσι"),
    ],
)
def test_a_sheet_in_a_national_encoding_is_read_and_the_encoding_named(encoding, named, rows, right):
    data = (HEAD + rows).encode(encoding)
    assert solutions(data) == right.split()
    assert named in read(data).encoding != ""


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (QUIZIZZ + "What is 1+1?,Multiple Choice,3,1,2,3,30,\n", ["2"]),
        (HEAD + "Which swims?,A. Hen,B. Cod,C. Ant,B\nWhich crawls?,A. Hen,B. Cod,C. Ant,C", ["Cod", "Ant"]),
        ("question,correct\nIce floats.,TRUE\nLead floats.,FALSE", ["True", "False"]),
        ("1. Which swims?\na) Hen\n*b) Cod\n\n2. Which crawls?\n*a) Ant\nb) Cod\n", ["Cod", "Ant"]),
        ("1. Which swims?\nA) Hen\nB) Cod\nAnswer: B) Cod\n", ["Cod"]),
        (HEAD + "4+3?,7.0,8,9,7", ["7.0"]),
        (HEAD + f"Why?,{'so ' * 130}on,No,Yes,A", [f"{'so ' * 130}on"]),
        (MOODLE, ["Cod", "6 ± 1"]),
        ('Question,Answer A,Answer B,"Correct Key (A or B)"\nWhich swims?,Hen,Cod,B', ["Cod"]),
        ("dog\tHund\ncat\tKatze\ncow\tKuh\nhen\tHuhn\n", ["Hund", "Katze", "Kuh", "Huhn"]),
    ],
    ids=range(10),
)
def test_everyday_layouts(text, right):
    assert solutions(text) == right


def test_counting_from_zero_is_never_guessed():
    with pytest.raises(Unreadable, match="--count-from 0"):
        read(FROM_ZERO)
    assert solutions(FROM_ZERO, picks={"count-from": "0"}) == ["Cod", "Ant"]
    (doubt,) = read(HEAD + "Which swims?,Hen,Cod,Ant,1\nWhich crawls?,Cod,Hen,Ant,2\n").notes
    assert "The last choice is never right" in doubt


@pytest.mark.parametrize(
    ("text", "flags"),
    [("Vraag;Een;Twee;Goed\nWhich swims?;Hen;Cod;2", ["--first-row", "2"]), ("Which swims?,Hen,Cod,B", [])],
)
def test_the_host_points_at_columns_that_have_no_known_name(text, flags, tmp_path, capsys):
    (path := tmp_path / "sheet.csv").write_text(text)
    assert main(["quiz", str(path)]) == 1 and "--columns" in capsys.readouterr().err
    assert main(["quiz", str(path), "--columns", "question,choice,choice,correct", *flags, "--json"]) == 0
    only = {"question": "Which swims?", "choices": ["Hen", "Cod"], "correct": 2, "points": 10}
    assert json.loads(capsys.readouterr().out) == [only]


def test_lines_and_indentation_are_kept():
    code = "What prints?\nif x:\n    y = 1\nprint(y)"
    assert read(f'{HEAD}"{code}",0,1,None,B').questions[0].text == code


def test_raised_and_lowered_digits_stay_so():
    def text(base, place, small):
        return CellRichText(base, TextBlock(InlineFont(vertAlign=place), small))

    book = openpyxl.Workbook()
    book.active.append(HEAD.strip().split(","))
    book.active.append([text("5", "superscript", "2"), text("CO", "subscript", "2"), "52", "25", "C"])
    book.save(data := io.BytesIO())
    (question,) = read(data.getvalue()).questions
    assert (question.text, question.choices) == ("5²", ("CO₂", "52", "25"))


def test_gift_loses_its_tags_with_or_without_the_marker():
    found = read('Is <b>CO<sub>2</sub></b> gas &amp; air?{T}\n\nWho? <img src\\="x.png">{=Owl ~Hen}')
    assert [one.text for one in found.questions] == ["Is CO2 gas & air?", "Who?"]
    assert '"x.png"' in found.notes[0]


def test_nothing_in_a_sheet_is_dropped_in_silence():
    found = read("question,A,B,correct,image,time,explanation,unit\nWhich swims?,Hen,Cod,B,gone.png,15,Fins.,Zoo")
    assert (found.questions[0].seconds, found.questions[0].explanation) == (15, "Fins.")
    assert ['"unit"' in found.notes[0], '"gone.png"' in found.notes[1]] == [True, True]
    help_row = "Your question,Its kind,An option,Another,A third,The right one,Seconds,A link\n"
    found = read(QUIZIZZ + help_row + "Who?,Multiple Choice,Owl,Hen,,1,30,https://example.invalid/a.png")
    assert (len(found.questions), found.skips) == (1, 0) and "never fetched" in found.notes[1]


def test_an_import_keeps_its_order_unless_that_gives_the_answers_away():
    assert not read(HEAD + "¿Cuál nada?,Pez,Pato,Todas las anteriores,C").questions[0].shuffle
    first_is_right = read(HEAD + "".join(f"Q{n}?,Yes,No,Maybe,A\n" for n in range(5)))
    assert all(one.shuffle for one in first_is_right.questions)


def test_a_strict_workbook_reads_as_any_other():
    strict = io.BytesIO()
    data = workbook([HEAD.strip().split(","), ["Who?", "x", "y", "z", "B"]])
    with zipfile.ZipFile(io.BytesIO(data)) as usual, zipfile.ZipFile(strict, "w") as out:
        for name in usual.namelist():
            part = usual.read(name)
            for old, new in (("spreadsheetml/2006", "spreadsheetml"), ("officeDocument/2006", "officeDocument")):
                part = part.replace(f"schemas.openxmlformats.org/{old}".encode(), f"purl.oclc.org/ooxml/{new}".encode())
            out.writestr(name, part)
    assert solutions(strict.getvalue()) == ["y"]


def test_a_report_lists_the_first_faults_and_counts_the_rest():
    found = read(HEAD + "Who?,x,y,z,B\n" + "Bad?,x,y,z,Q\n" * 2500)
    assert (len(found.skipped), found.skips) == (MOST_LISTED, 2500)
