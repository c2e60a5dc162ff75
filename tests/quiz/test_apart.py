import pytest

from lanarcade.quiz import apart, reading
from lanarcade.quiz.packs import Packs

GOOD, BAD = "Où est {}?\nA. Here\nB. There\nANSWER: B\n\n", "What is {}?\nA. Only this\nANSWER: C\n\n"
FILES = {
    "short": GOOD.format(1),
    "many pages": "".join((GOOD if number % 3 else BAD).format(number) for number in range(1800)),
    "mostly skipped": GOOD.format(1) + BAD.format(2) * 1200,
    "empty": "",
    "no questions": "Dear diary",
}


@pytest.mark.parametrize("name", FILES)
def test_a_child_process_reads_a_file_just_as_this_one_would(tmp_path, monkeypatch, name):
    (tmp_path / "quiz.txt").write_text(FILES[name], encoding="utf-8")
    here, there = Packs(tmp_path), Packs(tmp_path, apart=True)
    reports = here.scan()
    monkeypatch.delattr(reading, "_entries")  # So nothing more can be parsed in this process.
    assert there.scan() == reports == [there.add(tmp_path / "quiz.txt", keep=True)]
    assert there.stock.packs == here.stock.packs


def test_a_file_that_takes_too_long_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(apart, "SECONDS_TO_READ", 0.001)
    (tmp_path / "quiz.txt").write_text(GOOD * 50_000, encoding="utf-8")
    (report,) = Packs(tmp_path, apart=True).scan()
    assert report.summary() == "Could not load quiz.txt: its reader: took more than 0.001 s to read it."
