"""Spreadsheets and flash cards as teachers have them: each cell is used or shown, and two readings are put to her."""

import csv
import io
import json
from random import Random

import openpyxl
import pytest

from lanarcade.cli.main import main
from lanarcade.engine.marking import is_right, solution
from lanarcade.quiz.forks import forks
from lanarcade.quiz.packs import Packs
from lanarcade.quiz.reading import read_bytes
from lanarcade.quiz.source import Hints, Source, number_of
from lanarcade.sheets.text import Unreadable

HEAD = "question,choice 1,choice 2,choice 3,correct\n"
CARDS = "the dog\tel perro\nthe cat\tel gato\n"
PETS = [("the dog", "el perro"), ("the cat", "el gato")]
NO_ZERO = HEAD + "Which is a fruit?,Leek,Kale,Plum,2\nWhich barks?,Cat,Dog,Hen,1\n"
TWO_METALS = 'question,option_a,option_b,option_c,correct_answer\nWhich are metals? (Select TWO),Tin,Wool,Iron,"A, C"'
SOCRATIVE = """1. Quiz Name:,Things
,,4. If you selected multiple choice,,,5. Optional (Choose correct answer)
2. Question Type:,3. Question:,Answer A:,Answer B:,Answer C:,,,,6. Explanation (Optional):
Multiple choice,Which is a fruit?,Leek,Plum,,B,,,
Multiple choice,Which are metals?,Tin,Wool,Iron,A,C,,
"""
TURKISH = "question;choice 1;choice 2;correct\nEn büyük şehir?;İstanbul;Ankara;A\n".encode("cp1254")


def book(**sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for name, rows in sheets.items():
        page = made.create_sheet(name)
        for row in rows:
            page.append(row)
    made.save(data := io.BytesIO())
    return data.getvalue()


COVERED = book(
    Hinweise=[["Die Fragen stehen auf dem zweiten Blatt."]],
    Fragen=[
        ["Aufgabe", "A", "B", "Richtig"],
        ["Wer bellt?", "Katze", "Hund", "B"],
        ["Wer miaut?", "Katze", "Hund", "A"],
    ],
)


def read(text, **hints):
    """Of a file that leaves nothing to ask."""
    data, source = text if isinstance(text, bytes) else text.encode(), Source(Hints(**hints))
    found = read_bytes(data, source)
    assert forks(data, source, open_only=True) == []
    return found


def solutions(text, **hints):
    found = read(text, **hints)
    assert found.skipped == ()
    return [solution(one) for one in found.questions]


@pytest.fixture
def quiz(tmp_path, capsys):
    """Runs the command, and gives its status, its questions and its report."""

    def quiz(data, *flags):
        (path := tmp_path / "file").write_bytes(data if isinstance(data, bytes) else data.encode())
        try:
            status = main(["quiz", str(path), "--json", *flags])
        except SystemExit as refusal:
            status = refusal.code
        out, err = capsys.readouterr()
        return status, json.loads(out or "[]"), err

    return quiz


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("questionText,option1,option2,option3,correctAns\nFruit?,Leek,Kale,Plum,C", ["Plum"]),
        ("Question,Choices,Correct\nFruit?,Leek|Kale|Plum,C\nBarks?,Cat|Dog|Hen,B", ["Plum", "Dog"]),
        ('Question,Options,Answer\nFruit?,"A) Leek\nB) Plum",B\nBarks?,"A) Cat\nB) Dog",Dog', ["Plum", "Dog"]),
        ("Question,Opt1,Opt2,Opt3,Answer\nFruit?,Leek,Kale,Plum,Plum\nBarks?,Cat,Dog,Hen,Dog", ["Plum", "Dog"]),
        ("Question,Topic,1,2,3,Correct\nFruit?,Food,Leek,Kale,Plum,3", ["Plum"]),
        ("Frage;Antwort A;Antwort B;Lösung\nWer bellt?;Katze;Hund;B", ["Hund"]),
        (HEAD + "Кто лает?,Кошка,Собака,Курица,Б\nКто мяукает?,Кошка,Собака,Курица,А", ["Собака", "Кошка"]),
        ("""question,options,answer\nFruit?,"['Leek', 'Plum']",B\nBarks?,A) Cat B) Dog,B""", ["Plum", "Dog"]),
        ('question,options,answer\nMost?,"1,000, 2,000",B\nLeast?,"1/2, 1/3",B', ["2,000", "1/3"]),
        ("No,Q,Ans1,Ans2,Key\n1,Barks?,Cat,Dog,B", ["Dog"]),
        (HEAD + "Ποιο γαβγίζει;,Γάτα,Κότα,Σκύλος,Γ", ["Σκύλος"]),
        (HEAD + "Barks?,Cat,Dog,Hen,Option B\nMews?,Cat,Dog,Hen,A) Cat", ["Dog", "Cat"]),
    ],
    ids=range(12),
)
def test_choices_under_any_titles_and_marks(text, right):
    assert solutions(text) == right
    assert {one.kind for one in read(text).questions} == {"choice"}


def test_a_number_among_choices_is_a_number_and_a_list_is_not():
    assert solutions(HEAD + "Barks?,Cat,Dog,,B\nHalf of 7?,,,,3.5\nHalf of 4?,,,,2") == ["Dog", "3.5", "2"]
    assert read('question,answer\nSquares below 5?,"1, 4"').questions[0].kind == "typed"


def test_a_column_that_is_not_used_does_not_spoil_a_short_answer():
    assert solutions("question,A,B,correct,topic\nBarks?,Cat,Dog,B,Pets\nLegs of an ant?,,,6,Insects") == ["Dog", "6"]
    assert solutions("question,topic,answer\n2+2?,Sums,4") == ["4"]


def test_a_number_shown_with_a_comma_may_be_typed_without():
    made = openpyxl.load_workbook(io.BytesIO(book(One=[["question", "answer"], ["Metres in a kilometre?", 1000]])))
    made.active["B2"].number_format = "#,##0"
    made.save(data := io.BytesIO())
    (question,) = read(data.getvalue()).questions
    assert [is_right(question, (), typed) for typed in ("1000", "1,000", "100")] == [True, True, False]


@pytest.mark.parametrize(
    "text",
    [
        CARDS,
        CARDS.replace("\t", ","),
        CARDS.replace("\t", " - "),
        "Term\tDefinition\n" + CARDS,
        "Pregunta,Respuesta\n" + CARDS.replace("\t", ","),
        "English;Spanish\n" + CARDS.replace("\t", ";"),
        "the dog\tel <b>perro</b>\nthe cat\tel gato&nbsp;\n",
        "#separator:tab\n#html:true\nthe dog\tel <b>perro</b>\nthe cat\tel gato&nbsp;\n",
        '#separator:Pipe\n#deck column:1\n#tags column:4\nP|the dog|"el perro[sound:a.mp3]"|x\nP|the cat|el gato|',
        "Front,Back,Tags\nthe dog,el <b>perro</b>,pets\nthe cat,el gato,pets",
        book(Cards=PETS),
    ],
    ids=range(11),
)
def test_cards(text):
    assert [(one.text, *one.answers) for one in read(text).questions] == PETS


def test_a_card_keeps_its_bars_and_quotation_marks():
    assert solutions('Absolute value of x\t|x|\nA given B\tP(A|B)\nHamlet\t"To be"') == ["|x|", "P(A|B)", '"To be"']
    assert solutions('"a\tb"\tone\nc\ttwo') == ["one", "two"]


def test_braces_do_not_make_cards_gift_nor_commas_make_a_letter_cards():
    assert solutions("the empty set\t{}\na pair\t{1, 2}") == ["{}", "{1, 2}"]
    with pytest.raises(Unreadable):
        read("Dear Sam, hello there.\nIt is late, I know.")


def test_the_odd_line_among_cards_is_shown():
    found = read(CARDS + "la gata\nthe hen\tla gallina\n")
    assert [solution(one) for one in found.questions] == ["el perro", "el gato", "la gallina"]
    assert 'Row 3 was not used: "la gata".' in found.notes


def test_a_total_under_the_questions_is_no_question():
    found = read(HEAD + "Barks?,Cat,Dog,Hen,B\nTotal,,,,12")
    assert (len(found.questions), found.notes) == (1, ('Row 3 was not used: "Total, 12".',))
    assert solutions("question,answer\nHalf of 7?,3.5\nTotal,3.5") == ["3.5"]


@pytest.mark.parametrize(
    ("text", "flag", "ways"),
    [
        (NO_ZERO, "count-from", {"0": ["Plum", "Dog"], "1": ["Kale", "Cat"]}),
        (HEAD + "Barks?,Cat,Dog,Hen,1\nMews?,Cat,Dog,Hen,0", "count-from", {"0": ["Dog", "Cat"], "1": ["Cat"]}),
        (
            'Question,1,2,3,Correct\nMetals?,Tin,Ash,Iron,"1, 3"',
            "several",
            {"all": ["Tin + Iron"], "any": ["Tin / Iron"]},
        ),
        (HEAD + "1+2?,2,3,4,3", "answers-are", {"places": ["4"], "texts": ["3"]}),
        (HEAD + "Кто лает?,Кошка,Собака,Курица,В", "letters", {"cyrillic": ["Курица"], "latin": ["Собака"]}),
        ("Country\tCapital\nPeru\tLima", "top-row", {"header": ["Lima"], "question": ["Capital", "Lima"]}),
        ("question,answer\nA given B?,P(A|B)", "bars", {"keep": ["P(A|B)"], "split": ["P(A / B)"]}),
        ("question,answer,Hint 1,Hint 2\n1+1?,2,easy,even", "other-columns", {"choices": ["even"], "unused": ["2"]}),
        (HEAD + "Metals?,Tin,Wool,Iron,AC", "several", {"all": ["Tin + Iron"], "any": ["Tin / Iron"]}),
        ("Question,Pick from,Answer\nBarks?,Cat|Dog,B", "other-columns", {"choices": ["Dog"], "unused": ["B"]}),
        ("Question,Left,Middle,Answer\nBarks?,Cat,Dog,B", "other-columns", {"choices": ["Dog"], "unused": ["B"]}),
    ],
    ids=range(11),
)
def test_two_readings_are_both_shown_and_a_flag_picks(quiz, text, flag, ways):
    status, questions, said = quiz(text)
    assert (status, questions) == (1, [])
    for value, right in ways.items():
        assert f"--{flag} {value}: " in said
        status, questions, _ = quiz(text, f"--{flag}", value)
        assert status == 0
        assert [solution(one) for one in read_bytes(json.dumps(questions).encode()).questions] == right


@pytest.mark.parametrize(
    "text", [TWO_METALS, SOCRATIVE, 'Question,1,2,3,Correct\nWhich are metals?,Tin,Ash,Iron,"1, 3"']
)
def test_a_question_that_asks_for_several_needs_them_all_unless_she_says_otherwise(quiz, text):
    for flags, right in (((), "Tin + Iron"), (("--several", "any"), "Tin / Iron")):
        assert solution(read_bytes(json.dumps(quiz(text, *flags)[1]).encode()).questions[-1]) == right


def test_the_readings_are_shown_on_her_own_question(quiz):
    assert all(words in quiz(NO_ZERO)[2] for words in ("row 2: Which is a fruit?", "answer is Kale", "answer is Plum"))


def test_nobody_can_be_asked_about_a_file_in_the_packs_folder_so_it_is_read_the_usual_way(tmp_path):
    (tmp_path / "zero.csv").write_text(NO_ZERO)
    (tmp_path / "metals.csv").write_text(TWO_METALS)
    packs = Packs(tmp_path)
    assert all(report.notes for report in packs.scan())
    right = [solution(one) for name in ("Zero", "Metals") for one in packs.stock.packs[name]]
    assert right == ["Kale", "Cat", "Tin / Iron"]


def test_flags_choose_the_sheet_header_encoding_separator_and_rows(quiz):
    pointed = ("--columns", "question,choice,choice,correct")
    for flags in (("--sheet", "fragen"), ("--sheet", "2", "--header-row", "1")):
        assert [one["correct"] for one in quiz(COVERED, *pointed, *flags)[1]] == [2, 1]
    assert "--encoding" in quiz(TURKISH)[2]
    assert quiz(TURKISH, "--encoding", "cp1254")[1][0]["choices"] == ["İstanbul", "Ankara"]
    assert quiz("question,choices,correct\nBarks?,Cat~Dog,B", "--separator", "~")[1][0]["choices"] == ["Cat", "Dog"]
    assert [one["question"] for one in quiz(CARDS + "a\tb\nc\td", "--skip", "1,3-4")[1]] == ["the cat"]
    assert len(quiz("Term\tDefinition\n" + CARDS, "--header-row", "0")[1]) == 3


@pytest.mark.parametrize(
    ("data", "flags", "cause"),
    [
        (COVERED, "--sheet Nope", '"Hinweise", "Fragen"'),
        (COVERED, "", 'in the sheet "Fragen"'),
        (CARDS, "--sheet 1", "--sheet does not apply"),
        (CARDS, "--header-row 9", "row 9 is empty"),
        (CARDS, "--encoding klingon", "not an encoding"),
        (CARDS, "--skip 7", "cannot be skipped"),
        (CARDS, "--skip 3-1", "range"),
        (CARDS, "--separator semicolon", "three characters"),
    ],
    ids=range(8),
)
def test_a_bad_flag_is_refused_with_its_cause(quiz, data, flags, cause):
    status, questions, said = quiz(data, *flags.split())
    assert status and not questions and cause in said


def test_all_that_was_not_used_can_be_listed(quiz):
    text = "question,answer,notes\nBarks?,Dog,\n" + ",,stray\n" * 300
    assert "And 100 more notes" in quiz(text)[2]
    assert quiz(text, "--all")[2].count("was not used") == 300


def messy_sheet(chance):
    """Rows in which every cell is a word of its own, and by each sound question its choices and right answer."""
    words = (f"w{number}x" for number in range(1000, 10_000))
    is_cards = chance.random() < 0.4
    roles = ["question", "correct"] if is_cards else ["question", "A", "B", "C", "correct"]
    if not is_cards:
        roles += chance.sample(["explanation", "remarks", "tolerance", "topic"], chance.randint(0, 3))
        chance.shuffle(roles)
    rows, meant = [] if is_cards else [[next(words)] for _ in range(chance.randint(0, 2))] + [roles], {}
    for number in range(chance.randint(6, 12)):
        cells = {role: next(words) for role in roles}
        if not is_cards:
            cells["correct"] = chance.choice("ABC")
        row, mishap = list(cells.values()), chance.randrange(6) if number % 3 == 2 else None
        if mishap is None:
            choices = () if is_cards else tuple(cells[letter] for letter in "ABC")
            meant[cells["question"]] = choices, cells.get(cells["correct"], cells["correct"])
        elif mishap < 3:
            row = [""] * chance.randrange(len(roles)) + [next(words)]
        elif mishap < 5:
            row[roles.index(chance.choice(["question", "correct"]))] = ""
        else:
            row = []
        rows.append(row)
    return rows, meant


@pytest.mark.parametrize("seed", range(4))
def test_every_cell_is_used_for_what_it_is_or_shown_as_not_used(seed):
    chance = Random(seed)
    for _ in range(60):
        rows, meant = messy_sheet(chance)
        csv.writer(text := io.StringIO(), delimiter=chance.choice(",;\t")).writerows(rows)
        try:
            found = read(book(Only=rows) if chance.random() < 0.15 else text.getvalue())
        except Unreadable as fault:
            pytest.fail(f"{fault} {rows}")
        assert {one.text: (one.choices, solution(one)) for one in found.questions} == meant, rows
        used = {cell for one in found.questions for cell in (one.text, one.explanation, *one.choices, *one.answers)}
        rows_shown = {number_of(line.partition(":")[0]) for line in (*found.skipped, *found.notes) if line[:3] == "Row"}
        titles, said = next((row for row in rows if "question" in row), []), "\n".join(found.notes)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                in_unused_column = column < len(titles) and f'column "{titles[column]}" was not used' in said
                is_shown = number in rows_shown or in_unused_column or cell in said
                assert not cell.startswith("w") or cell in used or is_shown, (cell, rows)
