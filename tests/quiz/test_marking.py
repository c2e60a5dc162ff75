import pytest

from lanarcade.engine.library import Question
from lanarcade.engine.marking import is_right


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ("São Paulo", ["sao paulo", " SAOPAULO.", "Sa\u0303o  Paulo"], ["Paulo", "", "São Paulos"]),
        ("l'eau", ["L’eau"], ["eau"]),
        ("القاهرة", ["القَاهِرَة"], ["قاهر"]),
        ("ข้าว", ["ข้าว "], ["ขาว"]),  # In Thai, the mark makes another word.
        ("10²", ["10²"], ["102"]),
    ],
)
def test_a_typed_answer_is_forgiven_only_case_accents_and_spacing(wanted, right, wrong):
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
