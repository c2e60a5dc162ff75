import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from lanarcade.lessons.plan import TEACHING, check
from lanarcade.lessons.plan_file import plan_text, read_plan
from lanarcade.lessons.shelf import read_shelf, save_plan
from lanarcade.sheets.text import Unreadable

GOOD = """version = 1
title = "Café"

[[part]]
label = "One"
game = "trust"

[[part]]
label = "Two"
game = "steal-share"
matching = "strangers"
pairings = 3

[part.options]
rounds = 2
thief = -4
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    plan = read_plan(GOOD.replace("\n", "\r\n").encode(encoding))
    assert (plan.title, plan.parts[1].options_for(0).payoffs) == ("Café", (3, 1, -4, 0))
    assert read_plan(plan_text(plan)) == plan


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "line 1: This lesson is from a newer"),
        ('"Café"', "“Café”", "line 2: Invalid value. Use straight quotation marks"),
        ('"trust"', "trust", "line 6: Invalid value. Text needs quotation marks"),
        ('"trust"', '"poker"', "line 6: The game must be one of: "),
        ('game = "trust"', "", "line 4: This part has no game."),
        ('"Two"', '"One"', "line 9: Two parts have the same label"),
        ('"strangers"', '"friends"', "line 11: The matching must be one of"),
        ('"strangers"', '"partners"', 'line 12: Only the matching "strangers"'),
        ("pairings = 3", 'pairings = "3"', "line 12: The value of pairings must be a whole number."),
        ("pairings = 3", "rounds = 3", "line 12: There is no setting called rounds here. A game's options go under"),
        ("rounds = 2", "round = 2", "line 15: Steal or Share has no such option. Did you mean rounds?"),
        ("rounds = 2", "rounds = 0", "line 15: A lesson needs at least 1 round."),
        ("rounds = 2", "rounds = [2]", "line 15: The value of rounds must be"),
        ("thief = -4", "thief = 5000", "line 16: Lone thief must be a number from -1000 to 1000."),
        ("thief = -4", "rounds = 3", "line 16: This is given twice."),
        ("thief = -4", '[[part.treatment]]\nname = "A"', "line 16: A part has two treatments"),
        ("thief = -4", "#\n" * 500, "a lesson file has at most 500 lines"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(Unreadable) as fault:
        read_plan(GOOD.replace(old, new).encode())
    assert str(fault.value).startswith(message)


@given(st.integers(0, len(GOOD)), st.integers(0, 30), st.text(max_size=6))
def test_a_spoilt_file_loads_or_is_refused(start, length, junk):
    try:
        assert read_plan((GOOD[:start] + junk + GOOD[start + length :]).encode()).parts
    except Unreadable as fault:
        assert str(fault).isprintable()


def test_the_ready_lessons_are_sound_and_cover_every_game(tmp_path):
    plans = list(read_shelf(tmp_path).plans.values())
    for plan in plans:
        check(plan)
    assert plans[0].title == "Strangers, Partners, Unknown end"
    assert {part.game for plan in plans for part in plan.parts} == set(TEACHING)


def test_a_faulty_file_spoils_no_other_and_saving_stays_in_the_folder(tmp_path):
    (tmp_path / "bad.toml").write_text("title = ")
    plan = read_plan(GOOD.encode())
    assert [save_plan(tmp_path, plan, name) for name in ("", "../out.toml", "lesson-café.toml")] == [
        "lesson-café.toml",
        "lesson-café-2.toml",
        "lesson-café.toml",
    ]
    shelf = read_shelf(tmp_path)
    assert shelf.plans["lesson-café.toml"] == plan and shelf.faults["bad.toml"].startswith("line 1")


def test_saving_over_a_file_with_comments_keeps_that_file(tmp_path):
    (tmp_path / "mine.toml").write_bytes(written := f"# Ask 7B first.\n{GOOD}".encode())
    for title in ("Week #1", "Week #2"):
        save_plan(tmp_path, replace(read_plan(written), title=title), "mine.toml")
    assert [path.read_bytes() for path in tmp_path.glob("*.old")] == [written]
    assert read_shelf(tmp_path).plans["mine.toml"].title == "Week #2"
