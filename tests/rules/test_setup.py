"""Journals hold a match's setup as JSON, so its stored names do not change."""

import msgspec

from lanarcade.engine.game import Entrant, Setup

STORED = (
    b'{"entrants":[{"pick":15,"classic":true,"name":"Ann","away":true,"misses":1,"points":2,"pictures":true}],'
    b'"seed":7,"pace":0.5,"library":{},"in_event":true,"day":"2026-01-02","in_lesson":true,"last_round":3,'
    b'"plain":true,"terms":{"timed":false}}'
)


def test_a_released_journals_setup_is_read_whole():
    ann = Entrant(15, True, "Ann", True, 1, 2, True)
    expected = Setup((ann,), 7, 0.5, {}, True, "2026-01-02", True, 3, simple_questions=True, terms={"timed": False})
    assert msgspec.json.decode(STORED, type=Setup) == expected
