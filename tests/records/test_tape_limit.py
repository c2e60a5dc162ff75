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
