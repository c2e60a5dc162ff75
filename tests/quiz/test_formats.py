import io
import json
import os
import random
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from msgspec.structs import replace

from lanarcade.cli.main import main
from lanarcade.engine.library import Question
from lanarcade.quiz import reading
from lanarcade.quiz.formats import MOST_UNPACKED
from lanarcade.sheets.text import Unreadable
from tests.quiz.samples import read_file

CAFE = Question("Which is a café drink?", ("Tea", "Tar"), (0,))
TEXTS = {
    "native": '[{"question": "Which is a café drink?",\n"choices": ["1. Tea", "2. Tar"], "correct": 1}]',
    "csv": "My quiz\n\nQUESTION;Option A;Option B;Answer\n;;;\nWhich is a café drink?;Tea;Tar;tea\n",
    "tsv": "correct\tchoice 2\tchoice 1\tquestion\n1\tTar\tTea\tWhich is a café drink?\n",
    "blooket": '"Blooket\nImport Template",,,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
    '"Time Limit (sec)\n(Max: 300)","Correct Answer(s)\n(Only include Answer #)"\n'
    "1,Which is a café drink?,Tea,Tar,,20,1\n2,,,,,,\n",
    "opentriviaqa": "\n#Q Which is a\ncafé drink?\n^ Tea\nA Tea\nB Tar\n",
    "aiken": "Which is a café drink?\nA) Tea\nB. Tar\nANSWER: A\n",
    "gift": "// Drinks\n::One:: [html]<p>Which is a <b>caf&eacute;</b> drink?</p> {\n=Tea#Yes\n~Tar#No\n}\n",
}


class Read(NamedTuple):
    questions: tuple
    skipped: tuple


def read_bytes(data):
    imported = reading.read_bytes(data)
    return Read(imported.questions, imported.skipped)


def workbook(rows, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, pattern in formats:
        book.active[cell].number_format = pattern
    book.save(data := io.BytesIO())
    return data.getvalue()


def answers(text):
    return [[question.choices[place] for place in question.correct] for question in read_bytes(text.encode())[0]]


@pytest.mark.parametrize("name", TEXTS)
def test_every_text_format_in_every_encoding(name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        for end in ("\n", "\r\n", "\r"):
            expected = replace(CAFE, seconds=20 * (name == "blooket"))
            assert read_bytes(TEXTS[name].replace("\n", end).encode(encoding)) == ((expected,), ())


def test_one_file_may_mix_encodings():
    data = "#Q Café?\r\n".encode() + "^ Thé\n".encode("cp1252") + "A Thé\nB Tar".encode()
    assert read_bytes(data).questions == (Question("Café?", ("Thé", "Tar"), (0,)),)


def test_kahoot_marks_by_number_even_among_numbers():
    header = [None, "Question - max 95 characters", *(f"Answer {n} - max 60 characters" for n in range(1, 5))]
    header += ["Time limit (sec) – 5, 10, 20", "Correct answer(s) - choose at least one"]
    rows = [[None, "Add questions and answers"], *[[]] * 6, header]
    rows += [[1, "Odd?", 3, 2, 1945.0, None, 20, "1,3"], [2, "Least?", 2, 1, None, None, 20, 2], [3], [4, "No?", 1]]
    questions, skipped = read_bytes(workbook(rows))
    assert questions == (
        Question("Odd?", ("3", "2", "1945"), (0, 2), seconds=20),
        Question("Least?", ("2", "1"), (1,), seconds=20),
    )
    assert [line[:7] for line in skipped] == ["Row 12:"]


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-5, "0.0 [$€-407];(0.0)", "(5.0)"),
        (7, "000", "007"),
        (1.75, "# ?/?", "1 3/4"),
        (3e8, "0.0E+00", "3.0E+08"),
        (True, "General", "TRUE"),
        (datetime(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),
        (datetime(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
        (time(15, 5), "h:mm AM/PM", "3:05 PM"),
    ],
)
def test_cells_read_as_displayed(value, pattern, shown):
    data = workbook([["question", "choice", "choice", "correct"], ["Q", value, "x", "B"]], [("B2", pattern)])
    assert read_bytes(data).questions[0].choices[0] == shown


def test_a_mark_with_two_meanings_is_never_guessed():
    sums = "question,a,b,c,correct\n1+2?,2,3,4,3\n"
    with pytest.raises(Unreadable, match=r"row 2.*number or its text"):
        answers(sums)
    assert answers(sums + "Pet?,Cat,Car,Cap,Cat")[0] == ["3"]
    assert answers(sums + "Pet?,Cat,Car,Cap,1")[0] == ["4"]
    assert answers(sums + "Pet?,Cat,Car,Cap,1\nHat?,Cat,Car,Cap,Cap") == [["Cat"], ["Cap"]]


@pytest.mark.parametrize("points", ["1500.0", "1,500", "1.500", "1 500", "1.5E+03"])
def test_points_as_spreadsheets_write_them(points):
    assert read_bytes(f"question;a;b;correct;points\nQ\0;x;y;1;{points}".encode())[0][0].points == 1500


def test_json_may_be_fenced_and_commented():
    assert read_bytes(f"```json\n// Drinks\n{TEXTS['native']}\n```".encode()) == ((CAFE,), ())


def test_open_trivia_db():
    item = {"question": " &quot;Up&quot;? ", "correct_answer": "Z&eacute; ", "incorrect_answers": ["Al"]}
    assert read_bytes(json.dumps({"results": [item]}).encode()).questions == (Question('"Up"?', ("Al", "Zé"), (1,)),)


@pytest.mark.parametrize(
    "shape", ['{"question": "TEXT", "correct_answer": "a", "incorrect_answers": ["b"]}', "[html]TEXT {=a ~b}"]
)
def test_an_endless_character_reference_is_refused_in_words(shape):
    with pytest.raises(Unreadable, match="character reference"):
        read_bytes(shape.replace("TEXT", f"&#{'9' * 5000};").encode())


def test_aiken_keeps_markup_and_survives_a_missing_answer():
    text = "Lost?\nA) x\nB) y\nA. A. Milne's <html> tag?\nA) <p>\nB) {=b}\nanswer: b"
    questions, skipped = read_bytes(text.encode())
    assert questions == (Question("A. A. Milne's <html> tag?", ("<p>", "{=b}"), (1,)),)
    assert skipped == ('Line 1: no ANSWER line follows "Lost?".',)


def test_gift():
    blocks = [
        r"Is 1\=1 \{so\}? {T}",
        "Ice is hot. {FALSE#No}",
        "A {~dog =cat} purrs.",
        "Even? {~%50%2 ~%50%4 ~%-100%5}",
    ]
    blocks += ["Match {=a -> b =c -> d}", "Pi {#3.14}", "Name {=Al =Bo}", "Discuss {}", "Sum? {~1+1=3 =2}"]
    questions, skipped = read_bytes("\n\n".join(blocks).encode())
    assert questions == (
        Question("Is 1=1 {so}?", ("True", "False"), (0,)),
        Question("Ice is hot.", ("True", "False"), (1,)),
        Question("A _____ purrs.", ("dog", "cat"), (1,)),
        Question("Even?", ("2", "4", "5"), (0, 1), kind="several"),
        Question("Pi", (), (), kind="number", answers=("3.14",)),
        Question("Name", (), (), kind="typed", answers=("Al", "Bo")),
    )
    assert [line.split()[1:3] for line in skipped] == [
        ["9:", "matching"],
        ["15:", "essay"],
        ["17:", "an"],
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"question": "x" * 2001}, "2001 characters"),
        ({"question": "\x1b"}, "no text"),
        ({"choices": ["a", "b" * 401]}, "401 characters"),
        ({"choices": list("abcdefg")}, "2 to 6"),
        ({"choices": ["a", "a"]}, "twice"),
        *(({"correct": mark}, "correct") for mark in (0, 3, True, None, [], 1.5, {})),
        *(({"points": points}, "points") for points in (0, -1, 100_001, 2.5, "many", "1.000")),
    ],
)
def test_a_bad_question_is_skipped_with_its_place_and_reason(change, reason):
    good = {"question": "\x1b[32mBig\x07\u202e\nnumber?", "choices": ["1.5", 2.5], "correct": 2}
    questions, (line,) = read_bytes(f"[{json.dumps(good)},\n{json.dumps(good | change)}]".encode())
    assert questions == (Question("Big\nnumber?", ("1.5", "2.5"), (1,)),)
    assert line.startswith("Question 2 (line 2): ")
    assert reason in line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"[]", "no questions"),
        (b'[\n{"question": }]', "line 2"),
        (b"[" * 100_000, "nested"),
        (b"Dear diary", "header"),
        (b"PK\x03\x04oops", "damaged"),
        (b'question,a,b,correct\nQ,x,y,1\n"R,x,y,1\nS,x,y,1', "row 3"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_bytes(data)


def test_oversized_files_are_refused(tmp_path):
    (tmp_path / "big").write_bytes(bytes(MOST_UNPACKED + 1))
    with zipfile.ZipFile(tmp_path / "packed", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "big")
    for name in ("big", "packed"):
        with pytest.raises(Unreadable, match=r"larger than [24]0 MB"):
            read_file(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_and_devices_are_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", Path(os.devnull)):
        with pytest.raises(Unreadable, match="ordinary file"):
            read_file(path)


def test_damage_gives_sound_questions_or_a_clear_error():
    chance = random.Random(1)
    samples = [text.encode() for text in TEXTS.values()] * 10
    samples.append(workbook([["question", "a", "b", "correct"], ["Q", 1, 2, "A"]]))
    for _ in range(3000):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(data))
            data[place : place + chance.randint(0, 3)] = chance.choices(b'\0\x1b\xff\n"{}[],;=~#^\\A1', k=1)
        try:
            questions, lines = read_bytes(bytes(data))
        except Unreadable as error:
            questions, lines = (), [str(error)]
        assert all(
            line.isprintable() for line in [*lines, *(question.text.replace("\n", "") for question in questions)]
        )
        assert all(0 <= place < len(question.choices) for question in questions for place in question.correct)


@pytest.mark.parametrize(("name", "count"), [("opentdb-excerpt.json", 50), ("opentriviaqa-brain-teasers", 207)])
def test_published_files_load_whole(name, count):
    path = Path(__file__).parents[3] / "shared/data/quiz" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/data/quiz/{name}")
    imported = read_file(path)
    assert (len(imported.questions), imported.skipped) == (count, ())
    assert "\ufffd" not in str(imported.questions)


def test_the_command_converts_and_reports(tmp_path, capsys):
    path = tmp_path / "quiz"
    path.write_text("question,a,b,correct,points\nQ,1. x,2. y,A B,5\nR,x,y,Z,\n")
    assert main(["quiz", str(path), "--json", "--several", "any"]) == 0
    out, err = capsys.readouterr()
    assert read_bytes(out.encode()).questions == (Question("Q", ("1. x", "2. y"), (0, 1), 5),)
    assert "Loaded 1 question " in err
    assert "Row 3" in err
    assert main(["quiz", str(tmp_path / "absent")]) == 1
    assert "cannot be read" in capsys.readouterr().err


def test_a_sheet_may_mix_choices_with_typed_answers_and_says_what_several_marks_mean():
    rows = 'question,A,B,C,correct\nMetals?,Iron,Wood,Tin,"A, C"\nRed planet?,,,,Mars\nDays?,,,,365\nForgot?,,,,B\n'
    found = reading.read_bytes(rows.encode())
    assert [(one.kind, one.answers) for one in found.questions] == [
        ("choice", ()),
        ("typed", ("Mars",)),
        ("number", ("365",)),
    ]
    assert found.skips == 1 and "any one of them counts" in found.notes[-1]


def test_a_kind_in_json_is_known_however_it_is_typed():
    found = reading.read_bytes(
        b'[{"question": "Even?", "type": "Several ", "choices": ["2", "3", "4"], "correct": [1, 3]},'
        b' {"question": "Pi?", "type": "NUMBER.", "answer": "3.14"}]'
    )
    assert [one.kind for one in found.questions] == ["several", "number"] and not found.notes
