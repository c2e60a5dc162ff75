"""A quick share of `benchmarks.faults`."""

import pytest

from benchmarks.faults.run import EVENTS, play
from lanarcade.engine.outcome import Outcome
from lanarcade.events import facts
from lanarcade.events.ledger import Ledger
from lanarcade.events.quiz.rulings import Rulings
from lanarcade.records.spool import Spool

FOR_ALL = {"drop", "second tab", "latecomer", "removal", "kill", "kill in a write", "signal", "full disk"}
FEWEST_EVENTS = 3  # More are played if some kind of fault has yet to happen.


@pytest.mark.parametrize("kind", EVENTS)
def test_the_phones_the_page_and_the_files_agree_with_the_count(tmp_path, kind):
    named = {"list edit", "wrong student"} if kind != "party" else set()
    wanted, faults = FOR_ALL | named | ({"correction"} if "quiz" in kind else set()), set()
    for seed in range(30):
        faults.update(play(kind, seed, tmp_path / str(seed)))
        if seed + 1 >= FEWEST_EVENTS and faults == wanted:
            break
    assert faults == wanted


@pytest.mark.parametrize(
    ("kind", "bug"),
    [("quiz", (Rulings, "is_right", lambda _, row: bool(row.correct))), ("lesson", (Spool, "add", lambda *_: None))],
    ids=["corrections are ignored", "nothing is spooled"],
)
def test_the_count_finds_a_bug(tmp_path, monkeypatch, kind, bug):
    monkeypatch.setattr(*bug)
    with pytest.raises(AssertionError):
        for seed in range(30):
            play(kind, seed, tmp_path / str(seed))


def test_a_latecomer_who_is_sent_to_a_match_as_it_ends_has_no_seat():
    ledger, seating = Ledger(), facts.Seating("trivia", {}, ("ann",))
    for fact in (facts.Booked(0, 0, seating), facts.SeatedLate(0, ("bo",)), facts.Ended(0, Outcome((0,), (), ()))):
        ledger.apply(fact)
    assert ledger.fixtures[0].players == ["ann"]
