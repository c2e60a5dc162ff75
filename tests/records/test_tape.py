import random
import zlib

from hypothesis import given
from hypothesis import strategies as st

from lanarcade.engine.model import Left
from lanarcade.engine.outcome import Outcome
from lanarcade.protocol.messages import Update
from lanarcade.records import tape


def recorded(frames):
    recording = tape.Tape()
    for frame in frames:
        recording.add(*frame)
    return recording.finish()


def test_an_endless_match_stops_filling_its_tape_but_keeps_its_result(monkeypatch):
    monkeypatch.setattr(tape, "MOST_BYTES", 4000)
    endless, last = tape.Tape(), Update(1, outcome=Outcome((1, 0), (0,), ()))
    for step in range(20_000):
        endless.add(step, Update(1, (Left(step, "left"),)))
    endless.add(20_000, last)
    packed = endless.finish()
    assert len(packed) < 8000
    assert tape.frames_of(packed)[-1] == (20_000, last)


@given(st.lists(st.sampled_from([0, 1, 100, 700, 1500, 9000]), max_size=40))
def test_updates_of_any_size_come_back_whole(sizes):
    frames = [(step, Update(1, outcome=Outcome((7,) * size, (), ()))) for step, size in enumerate(sizes)]
    assert tape.frames_of(recorded(frames)) == frames


def test_a_line_that_ends_anywhere_near_the_end_of_a_chunk_comes_back_whole():
    for digits in range(1, 3):
        for size in range(2200, 2310):
            frames = [(step, Update(10**digits, outcome=Outcome((7,) * size, (), ()))) for step in range(2)]
            assert tape.frames_of(recorded(frames)) == frames


def test_packing_in_chunks_costs_little_more_than_packing_at_once():
    scores = random.Random(0).choices(range(10), k=400)
    packed = recorded((step, Update(1, outcome=Outcome(tuple(scores[:step]), (), ()))) for step in range(400))
    assert len(packed) < 1.5 * len(zlib.compress(zlib.decompress(packed), 1))
