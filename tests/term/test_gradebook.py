"""The gradebook, and its files."""

import base64
import csv
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from lanarcade.archive import classes, term
from lanarcade.archive.columns import columns_of
from lanarcade.cli.main import main
from lanarcade.engine.library import Question
from lanarcade.engine.marking import percent_of
from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.work import shared
from lanarcade.events.quiz.terms import pieces_of
from lanarcade.languages import language_for
from lanarcade.lessons.students import Student
from lanarcade.records.database import records_file
from lanarcade.reports.files import save_all
from lanarcade.reports.gradebook import gradebook_of
from lanarcade.reports.term_jobs import MakeGradebookFile
from tests.lessons.test_quiz import RIGHT, WRONG
from tests.released.test_second_release import Folder
from tests.term.teacher import EIGHT, SEVEN

pytestmark = pytest.mark.usefixtures("no_child")


def totals(teacher, key):
    return {row["name"]: (row["total"], row["out_of"], row["absences"]) for row in teacher.book(key)["rows"]}


def test_each_class_has_its_own_events_and_a_newer_list_keeps_everyones_history(teacher):
    seven = teacher.load(SEVEN, "7B")["key"]
    first = teacher.quiz({"Annika Lee": RIGHT, "103": WRONG})
    eight = teacher.load(EIGHT, "8A")["key"]
    teacher.quiz({"102": RIGHT})
    teacher.load({"00412345": "Annika Leigh", "102": "Boris Ray", "104": "Dora New"}, key=seven)
    teacher.lesson("104", "102")
    assert teacher.marks_of(seven) == {
        "Annika Leigh": [4, "absent"],
        "Boris Ray": ["absent", 1],
        "Dora New": [None, 1],
        "Cyrus Young": [0, None],
    }
    assert totals(teacher, seven) == {
        "Annika Leigh": (4, 5, 1),
        "Boris Ray": (1, 5, 1),
        "Dora New": (1, 1, 0),
        "Cyrus Young": (0, 4, 0),
    }
    assert teacher.marks_of(eight) == {"Diana Moss": ["absent"], "Edgar Park": [4]}
    teacher.page("change-class", key=seven, counted={first: False})
    assert totals(teacher, seven)["Boris Ray"] == (1, 1, 0)


def test_a_correction_reaches_it_and_what_is_kept_is_only_a_shortcut(teacher, monkeypatch):
    key = teacher.load(SEVEN)["key"]
    old, live = teacher.quiz({"102": WRONG}), teacher.quiz({"102": WRONG})
    for event, correction in ((old, {"type": "set_key", "correct": [0]}), (live, {"type": "leave_out"})):
        teacher.page("correct", event=event, correction=correction | {"question": 1})
    book = teacher.book(key)
    assert (book["rows"][1]["marks"], [one["out_of"] for one in book["columns"]]) == ([1, 0], [4, 3])
    with monkeypatch.context() as patch:
        patch.setattr(term, "read_event", None)
        assert len(columns_of(classes.class_of(key))) == 2
    for change in ("UPDATE grades SET grades = 'damaged'", "DELETE FROM lines WHERE data LIKE '%left_out%'"):
        with closing(sqlite3.connect(records_file())) as database, database:
            database.execute(change)
        assert (teacher.book(key) == book) == change.startswith("UPDATE")


def test_marks_from_before_there_was_a_list_find_their_students(teacher):
    teacher.quiz({"lee annika": RIGHT, "Boris Ray": WRONG, "Zed Visitor": RIGHT})
    seven, eight = teacher.load(SEVEN)["key"], teacher.load(EIGHT)["key"]
    assert teacher.marks_of(seven) == {"Annika Lee": [4], "Boris Ray": [0], "Cyrus Young": [None], "Zed Visitor": [4]}
    assert teacher.book(seven)["rows"][-1]["enrolment"] == "unlisted"
    assert teacher.book(eight)["columns"] == []
    assert totals(teacher, seven)["Annika Lee"] == (0, 0, 0)
    teacher.page("change-class", key=seven, counted={teacher.book(seven)["columns"][0]["event"]: True})
    assert totals(teacher, seven)["Annika Lee"] == (4, 4, 0)


@pytest.mark.parametrize("name", ["quiz", "lesson"])
def test_the_released_class_has_its_earlier_events(home, name):
    folder = Folder(home, name, "finished")
    (known,) = classes.all_classes().values()
    marks = {row.name: row.marks[0] for row in gradebook_of(known, columns_of(known)).rows}
    sheet, column = ("marks", "correct") if name == "quiz" else ("credit", "parts_played")
    with (folder.root / "sheets" / f"{sheet}.csv").open(encoding="utf-8-sig") as file:
        released = {row["name"].lstrip("'"): int(row[column]) for row in csv.DictReader(file)}
    assert marks["Dee Absent"] == "absent" and columns_of(known)[0].counted
    assert {name: 0 if mark == "absent" else mark for name, mark in marks.items()} == released


def test_the_command_writes_what_the_pages_button_does(teacher, tmp_path, capsys):
    cells = [
        (("Student", name), ("ID", f"9{number}"), ("SIS User ID", number), ("Section", "B"))
        for number, name in SEVEN.items()
    ]
    classes.save_class("7B / Sums", [Student(one[0][1], one[2][1], cells=one) for one in cells])
    teacher.page("classes")
    teacher.quiz({"102": WRONG})
    event = teacher.quiz({"00412345": RIGHT, "102": WRONG})
    made = teacher.page("gradebook-file", event=event)
    assert made["name"] == f"7b-sums-test-no-2-{date.today()}-canvas.csv"
    assert main(["history", "--event", "last", "--gradebook", str(tmp_path)]) == 0
    assert (tmp_path / made["name"]).read_bytes() == base64.b64decode(made["data"])
    assert "7B / Sums" in capsys.readouterr().out

    path = tmp_path / "term.csv"
    assert main(["history", "--gradebook", str(path)]) == 0
    with path.open(encoding="utf-8-sig") as file:
        assert [row[1:3] + row[-2:] for row in csv.reader(file)][1:3] == [
            ["", "", "4", "4"],
            ["900412345", "00412345", "", "4"],
        ]
    assert b"Section" not in b"".join(
        line for (line,) in sqlite3.connect(records_file()).execute("SELECT CAST(data AS BLOB) FROM lines")
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--layout", "moodle"], "go with --gradebook"), (["--gradebook", "x.csv"], "no class yet")],
)
def test_the_command_says_what_is_missing(flags, words, capsys):
    assert main(["history", *flags]) != 0
    assert words in capsys.readouterr().err


def test_two_events_of_one_title_on_one_day_never_share_a_column_or_a_file(teacher):
    key = teacher.load(SEVEN)["key"]
    events = [teacher.quiz({"102": answers}) for answers in (RIGHT, WRONG)]
    files = [teacher.page("gradebook-file", event=event, layout="canvas") for event in events]
    teacher.page("change-class", key=key, counted={events[0]: False})
    files.append(teacher.page("gradebook-file", key=key, layout="canvas"))
    first, second, whole = (base64.b64decode(one["data"]).splitlines()[0] for one in files)
    assert first != second == whole and files[0]["name"] != files[1]["name"]


def test_a_mark_set_by_hand_for_an_absentee_counts(teacher):
    key = teacher.load(SEVEN)["key"]
    event = teacher.quiz({"102": RIGHT})
    correction = {"type": "set_mark", "pupil": teacher.identity("Annika Lee"), "mark": 3}
    teacher.page("correct", event=event, correction=correction)
    assert totals(teacher, key)["Annika Lee"] == (3, 4, 0)


def test_a_sitting_for_absentees_fills_their_gaps_and_a_retake_is_a_new_column(teacher):
    seven = teacher.load(SEVEN, "7B")["key"]
    teacher.quiz({"00412345": RIGHT})
    make_up = teacher.quiz({"102": RIGHT})
    assert teacher.marks_of(seven) == {"Annika Lee": [4], "Boris Ray": [4], "Cyrus Young": ["absent"]}
    file = base64.b64decode(teacher.page("gradebook-file", event=make_up, layout="csv")["data"])
    assert [row[-1] for row in csv.reader(file.decode().splitlines())][1:] == ["4", "4", ""]
    teacher.page(
        "correct", event=make_up, correction={"type": "accept_answer", "question": 4, "text": "3,14", "accepted": False}
    )
    teacher.quiz({"00412345": WRONG, "102": WRONG})
    assert teacher.marks_of(seven) == {"Annika Lee": [4, 0], "Boris Ray": [3, 0], "Cyrus Young": ["absent"] * 2}


def test_a_make_up_that_one_student_sits_again_leaves_nobody_absent(teacher):
    names = ["Al Lee", "Bo Ray", "Cy Young", "Di Moss", "Ed Park"]
    seven = teacher.load(dict(zip("12345", names, strict=True)), "7B")["key"]
    teacher.quiz(dict.fromkeys(names[:4], WRONG))
    make_up = teacher.quiz(dict.fromkeys(names[3:], RIGHT))
    assert [teacher.marks_of(seven)[name] for name in names[2:]] == [[0, None], [0, 4], [4, None]]
    assert teacher.book(seven)["columns"][0]["make_ups"] == [make_up]


def sums(numbers, words="What is {} + 0?", key=1):
    return [{"question": words.format(n), "choices": [f"{n}", f"{n + 1}"], "correct": key} for n in numbers]


def spellings(*words):
    return [{"question": "Type the word that you hear.", "type": "typed", "answers": [word]} for word in words]


@pytest.mark.parametrize(
    ("first", "later", "options", "same"),
    [
        (sums(range(3)), sums([0, 7, 8]), {}, False),
        (spellings("cat", "dog"), spellings("hen", "fox"), {}, False),
        (sums(range(9)), sums([10, 11, *range(9)]), {"questions": 2}, False),
        (sums(range(99)), sums(range(100, 199)), {"questions": 2, "order": "questions"}, False),
        (sums(range(99)), sums(range(1, 100)), {"questions": 2, "order": "questions"}, True),
        (sums([0], "Waht is {} + 0?") + sums([1, 2], key=2), sums([2, 1, 0]), {}, True),
        (sums([0], "Waht is {} + 0?"), sums([0]), {}, True),
        (sums([0, 1], "Wat is {} + 0?"), sums([0, 1]), {"questions": 1, "order": "questions"}, True),
    ],
    ids=["rewritten", "one stem", "new ones first", "another pack", "another draw", "corrected", "typo", "typo, drawn"],
)
def test_a_make_up_is_known_by_its_questions(teacher, first, later, options, same):
    key = teacher.load(SEVEN)["key"]
    for pupil, questions in (("102", first), ("103", later)):
        teacher.rewrite(questions)
        teacher.quiz({pupil: {"Type the word that you hear.": "cat"}}, **options)
    assert len(teacher.book(key)["columns"]) == (1 if same else 2)


@pytest.mark.parametrize(
    ("first", "later", "key", "same"),
    [
        ("Is teh Nile longg", "Is the Nile long?", 0, True),
        ("Is thenile a ruver?", "Is the Nile a ruver?", 0, True),
        ("Is the Nile a ruver?", "Is the Nile a river?", 0, True),
        ("Is Iran by the Caspian?", "Is Iraq by the Caspian?", 1, False),
        ("Is a cat a mammal?", "Is a bat a mammal?", 0, False),
        ("Is 1001 odd?", "Is 1003 odd?", 0, False),
        ("Is 2 + 2 even?", "Is 2 * 2 even?", 0, False),
        ("Is 1.5 over 1?", "Is 15 over 1?", 0, False),
        ("猫是哺乳动物吗", "狗是哺乳动物吗", 0, False),
    ],
)
def test_a_typo_is_told_from_another_question(first, later, key, same):
    one, other = (pieces_of([Question(text, ("Yes", "No"), (right,))]) for text, right in ((first, 0), (later, key)))
    assert shared(one, other) == same


def test_two_lessons_of_one_title_are_one_only_if_their_games_are(teacher):
    key = teacher.load(SEVEN)["key"]
    teacher.lesson("102")
    teacher.lesson("103", game="ultimatum")
    teacher.lesson("00412345")
    assert list(teacher.marks_of(key).values()) == [[1, "absent"], [1, "absent"], ["absent", 1]]


def test_a_question_left_out_of_one_sitting_makes_nobody_absent_from_the_other(teacher):
    key = teacher.load(SEVEN)["key"]
    first, _ = teacher.quiz({"00412345": RIGHT}), teacher.quiz({"102": RIGHT})
    teacher.page("correct", event=first, correction={"type": "leave_out", "question": 1})
    assert totals(teacher, key) == {"Annika Lee": (3, 3, 0), "Boris Ray": (4, 4, 0), "Cyrus Young": (0, 3, 1)}


def test_half_a_percent_goes_up():
    assert [percent_of(part, 8) for part in (0, 1, 5, 7, 8)] == [0, 13, 63, 88, 100]
    assert (percent_of(1, 3), percent_of(0, 0)) == (33, None)


def test_files_are_named_in_the_hosts_language(teacher, tmp_path):
    classes.save_class("7B", [Student("Ann Lee", "102")])
    teacher.page("classes")
    event, german = teacher.quiz({"102": WRONG}), language_for("de")
    teacher.report(event)  # The server waits until the event is saved.
    name = MakeGradebookFile(event=event, layout="xlsx").run().name
    assert name.endswith("-gradebook.xlsx") and german.say(name).endswith("-notenbuch.xlsx")
    for language, names in ((ENGLISH, ["answers.xlsx", "marks.xlsx"]), (german, ["antworten.xlsx", "wertungen.xlsx"])):
        save_all(tmp_path / language.tag, event, language)
        assert sorted(path.name for path in (tmp_path / language.tag).iterdir()) == names
