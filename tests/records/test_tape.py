from hypothesis import given
from hypothesis import strategies as st

from lanarcade.games.rules import Left, Outcome
from lanarcade.protocol.messages import Update
from lanarcade.records import tape


def test_an_endless_match_stops_filling_its_tape_but_keeps_its_result(monkeypatch):
    monkeypatch.setattr(tape, "MOST_BYTES", 4000)
    endless, last = tape.Tape(), Update(1, outcome=Outcome((1, 0), (0,), ()))
    for step in range(20_000):
        endless.add(step, Update(1, (Left(step, "left"),)))
    endless.add(20_000, last)
    packed = endless.finish()
    assert len(packed) < 8000
    assert tape.frames_of(packed)[-1] == (20_000, last)


@given(st.lists(st.sampled_from([0, 1, 100, 1500, 9000]), max_size=40))
def test_updates_of_any_size_come_back_whole(sizes):
    frames = [(step, Update(1, outcome=Outcome((7,) * size, (), ()))) for step, size in enumerate(sizes)]
    recording = tape.Tape()
    for frame in frames:
        recording.add(*frame)
    assert tape.frames_of(recording.finish()) == frames
