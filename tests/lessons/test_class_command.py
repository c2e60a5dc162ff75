"""`lanarcade class`."""

import pytest

from lanarcade.archive.classes import all_classes
from lanarcade.cli.main import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags, status=0):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        assert main(["class", str(tmp_path / "list.csv"), *flags]) == status
        return "".join(capsys.readouterr())

    return run


def test_it_shows_the_students_and_all_that_was_not_used_and_saves_nothing(run):
    said = run(
        "Name,ID,Email,Essay\n[red]Ann\x1b[2J Lee,007,a@s.example,9\nBo Ray,008,,7\nAverage,,,8",
        "--leave-out=3",
        "--encoding=utf-8",
    )
    assert "1 student:" in said and "[red]Ann Lee  007  a@s.example" in said and "\x1b" not in said
    assert all(words in said for words in ('You left it out. "Bo Ray', '"Average, 8"', '4 ("Essay")'))
    assert not all_classes()


def test_saving_a_newer_list_says_who_came_and_went(run):
    run("Ann Lee\nBo Ray", "--save", "7B")
    run("Di Fox", "--save", "7C")
    assert "Added: Cy Young\nGone: Bo Ray" in run("Ann Lee\nCy Young", "--save", "7B")
    assert [(one.name, len(one.students)) for one in all_classes().values()] == [("7B", 2), ("7C", 1)]


def test_what_is_unclear_is_not_saved_until_a_flag_says_how_to_read_it(run):
    text = "Ann,Lee,Leeds\nBob,Ray,York"
    assert "--columns" in run(text, "--save", "7B", status=1) and not all_classes()
    assert "nothing in row 9" in run(text, "--leave-out", "9", status=1)
    assert "Bob Ray" in run(text, "--columns", "name,name,skip")
