import pytest

from lanarcade.engine.library import Question
from lanarcade.engine.marking import is_right
from lanarcade.engine.rows import Played
from lanarcade.events.quiz.rulings import Judged, Rulings


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ("São Paulo", ["sao paulo", " SAOPAULO.", "Sa\u0303o  Paulo"], ["Paulo", "", "São Paulos"]),
        ("l'eau", ["L’eau"], ["eau"]),
        ("القاهرة", ["القَاهِرَة"], ["قاهر"]),
        ("ข้าว", ["ข้าว "], ["ขาว"]),  # In Thai, the mark makes another word.
        ("10²", ["10²"], ["102"]),
        ("1,000", ["1000", "1 000", "1'000"], ["1", "100", "1.0"]),
        ("$1000000", ["$1,000,000", "$1.000.000"], ["$1,000"]),
        ("1,5", ["1.5"], ["15"]),
        ("125", ["125"], ["0,125", "1,25", "12,5"]),
        ('print("hi")', ["print(“hi”)"], ["print(hi)"]),
        ("1914-18", ["1914–18", "1914‑18"], ["191418"]),
        ("Łódź", ["Lodz"], ["Lod"]),
        ("Tromso", ["Tromsø"], ["Troms"]),
        ("мой", ["МОЙ"], ["мои", "moy"]),
        ("брат", ["Брат"], ["брать"]),
        ("ёж", ["еж"], ["уж"]),
        ("是", ["是"], ["事", "shi"]),
        ("C", ["c"], ["C++", "C#"]),
        ("2*3", ["2 * 3"], ["23", "213"]),
    ],
)
def test_a_typed_answer_is_forgiven_what_a_person_would_forgive(wanted, right, wrong):
    question = Question("?", (), (), kind="typed", answers=("Another", wanted))
    assert [text for text in right + wrong if is_right(question, (), text)] == right


@pytest.mark.parametrize(
    ("wanted", "tolerance", "right", "wrong"),
    [
        ("0.3", "0.1", ["0.4", "0,2", ".3", "1/3", "٠٫٣"], ["0.41", "3", "a third", "1/0", "nan"]),
        ("1500", "", ["1,500", "1 500", "1.5e3", "1.500,0"], ["1.5", "15,00"]),
        ("-1.5", "", ["−1.5", "-1 1/2"], ["1.5", "-11/2"]),
    ],
)
def test_a_number_is_right_within_its_tolerance(wanted, tolerance, right, wrong):
    question = Question("?", (), (), kind="number", answers=(wanted,), tolerance=tolerance)
    assert [text for text in right + wrong if is_right(question, (), text)] == right


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ("ox*n", ["Oxygen.", "oxn"], ["oxygen gas", "an ox"]),
        ("* cat *", ["a cat sat", "cat"], ["concatenate"]),
        ("ab*ba", ["abba"], ["aba"]),
        ("2\\*3*", ["2*3=6"], ["213"]),
        ("*a" * 40 + "*b", ["a" * 40 + "b"], ["a" * 99]),
    ],
)
def test_a_wildcard_stands_for_any_text(wanted, right, wrong):
    question = Question("?", (), (), kind="typed", answers=(wanted,), wildcards=True)
    assert [text for text in right + wrong if is_right(question, (), text)] == right


@pytest.mark.parametrize("match_case", [False, True])
def test_a_ruling_covers_other_capitals_only_where_they_do_not_matter(match_case):
    rulings = Rulings([Question("?", (), (), kind="typed", answers=("Co",), match_case=match_case)])
    rulings.learn(Judged(1, "CO", False))
    assert rulings.is_right(Played(0, 1, "Co", number=1, correct=True)) == match_case
