"""Titles, page numbers and marks, which stand beside a question and are no part of it."""

import pytest

from lanarcade.engine.marking import solution
from lanarcade.quiz.forks import forks
from lanarcade.quiz.reading import read_bytes
from lanarcade.quiz.source import Hints, Source

AIKEN, GIFT = "Red?|A. Venus|B. Mars|ANSWER: B|", "Red?{~Venus =Mars}|"


def read(text, **hints):
    """The questions with their answers, the notes, and what the host is asked. A bar ends a line."""
    data, source = text.replace("|", "\n").encode(), Source(Hints(**hints))
    found = read_bytes(data, source)
    return [(one.text, solution(one)) for one in found.questions], " ".join(found.notes), forks(data, source, True)


@pytest.mark.parametrize("question", [AIKEN, GIFT])
@pytest.mark.parametrize("before", [0, 1])
def test_the_host_says_whether_a_line_above_a_question_is_a_title(question, before):
    text = f"{question * before}Planets|{question}"
    (fork,) = read(text)[2]
    assert [way.answer for way in fork.ways] == ['Mars, to "Planets Red?"', 'Mars, to "Red?"']
    questions, notes, asked = read(text, picks={"line-above": "title"})
    assert (questions[-1], asked) == (("Red?", "Mars"), [])
    assert 'not used: "Planets"' in notes


@pytest.mark.parametrize("question", [AIKEN, GIFT])
def test_in_packs_the_line_stays_in_the_question_with_a_note(question):
    questions, notes, _ = read(f"The planets|{question}", in_packs=True)
    assert questions == [("The planets Red?", "Mars")]
    assert '"The planets" was read as the start' in notes


@pytest.mark.parametrize("question", [AIKEN, GIFT])
def test_an_opening_sentence_is_kept_when_titles_are_dropped(question):
    questions, notes, _ = read(f"The planets|Look up.|{question}", picks={"line-above": "title"})
    assert questions == [("Look up. Red?", "Mars")]
    assert '"Look up." was read as the start' in notes


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("1. Red?|Page 1 of 2|A. Venus|B. Mars|Answer: B", "Page 1 of 2"),
        ("1. Red?|Answer: Mars (1 mark)", "(1 mark)"),
        ("1. Red?|A. Venus|B. Mars|ANS: B PTS: 1 DIF: Easy", "DIF: Easy"),
        ("Planets||1. Red?||Answers|1. Mars", "Planets"),
    ],
)
def test_what_stands_beside_a_question_is_shown_as_not_used(text, unused):
    questions, notes, _ = read(text)
    assert questions == [("Red?", "Mars")]
    assert f'not used: "{unused}"' in notes


@pytest.mark.parametrize("header", ["polish\tenglish", "pl\ten", "key term\twhat it means"])
def test_a_header_in_lower_case_above_cards_is_put_to_the_host(header):
    assert [fork.name for fork in read(f"{header}|pies\tdog|kot\tcat")[2]] == ["top-row"]


def test_a_bracketed_number_after_a_typed_answer_is_pointed_out():
    assert '"[1]" was read as part of its answer' in read("1. Red?|Answer: Mars [1]")[1]
