"""Exporting an event whose last matches are still on their way to the disk."""

from lanarcade.client.screens import exporting
from lanarcade.records.database import append, read_matches, records_file
from lanarcade.records.record import EventResult
from tests.records.support import record

MATCH = record(event_result=EventResult("e", "Class event", 1, (5, 0), by_move=True))


def test_an_export_waits_for_the_last_match(window, monkeypatch):
    def one_more_after_each_look(path, event):
        saved = read_matches(path, event)
        if len(saved) < 2:
            append(path, [MATCH])
        return saved

    monkeypatch.setattr("lanarcade.records.database.read_matches", one_more_after_each_look)
    exporting.export(window.app, "e", 2)
    assert window.dialog("EXPORTED").message.startswith("4 rows")


def test_an_export_that_lacks_a_match_says_so(window, monkeypatch):
    monkeypatch.setattr("lanarcade.archive.reading.SAVING_SECONDS", 0)
    append(records_file(), [MATCH])
    exporting.export(window.app, "e", 2)
    assert "1 of the 2 matches" in window.dialog("EXPORTED").message
