import os
import sqlite3
import threading
from contextlib import ExitStack, closing
from queue import Queue

import pytest
from msgspec.structs import replace

from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Create, Join
from lanarcade.records import database, recorder
from lanarcade.records.database import RecordsError, append, read_matches, records_file
from lanarcade.records.record import EventResult
from lanarcade.records.recorder import Recorder
from lanarcade.records.tape import frames_of
from tests.records.support import install_format_1, record, saved, tape_of
from tests.support import PATIENCE, begin
from tests.test_cli import serving


def run_sql(statement):
    with closing(sqlite3.connect(records_file(), isolation_level=None)) as connection:
        connection.execute(statement)


def finish_a_match(first, second):
    first.do(Create("steal-share", {"rounds": 1}))
    second.do(Join(first.table.table))
    for client in begin([first, second]):
        client.play(Choose(1, "SHARE"))
    return first.outcome()


def scribble_on_the_tapes():
    append(records_file(), [record(tape=bytes(50_000))])
    whole = records_file().read_bytes()
    records_file().write_bytes(whole[:-20_000] + b"\xff" * 20_000)


def test_a_record_comes_back_as_it_went_in():
    event_result = EventResult("e1", "Robert'); DROP TABLE matches", 2, (5, 0), by_move=True)
    append(records_file(), [record(), record(tape=b"\x00tape", event_result=event_result, rated=False)])
    assert read_matches(records_file(), "e1") == {2: record(event_result=event_result, rated=False)}
    assert [tape_of(number) for number in (1, 2, 3)] == [b"", b"\x00tape", b""]


def test_nothing_is_created_until_there_is_a_match(home):
    Recorder(pytest.fail).close()
    assert (read_matches(records_file()), tape_of(1), home.exists()) == ({}, b"", False)


def test_the_folder_may_have_any_name(tmp_path):
    path = tmp_path / ("100% Zoë#" if os.name == "nt" else "100% Zoë?mode=ro#") / "records.sqlite"
    append(path, [record()])
    assert path.exists()
    assert read_matches(path) == {1: record()}


def test_format_1_still_opens_and_takes_more():
    install_format_1()
    append(records_file(), [record()])
    *old, _ = read_matches(records_file()).items()
    assert [one.game for _, one in old[:5]] == ["steal-share", "deny-conquer", "trivia", "rps", "three"]
    assert old[0][1].outcome.scores == (23, 13)
    assert old[-1][1].event_result.by_move
    for number, one in old:
        assert one.game in GAMES
        assert frames_of(tape_of(number))[-1][1].outcome == one.outcome


def test_four_recorders_make_one_file_and_save_a_thousand_each():
    warnings = []
    with ExitStack() as stack:
        recorders = [stack.enter_context(Recorder(warnings.append)) for _ in range(4)]
        for number in range(4000):
            recorders[number % 4].keep(record(scores=(number, 0)))
    assert warnings == []
    assert sorted(one.outcome.scores[0] for one in read_matches(records_file()).values()) == list(range(4000))


def test_two_servers_share_the_folder_and_their_matches_outlive_a_kill():
    with serving(2, "--pace", "0") as (one, *these), serving(2, "--pace", "0") as (other, *those):
        outcomes = [finish_a_match(*these), finish_a_match(*those)]
        saved(2)
        for process in one, other:
            process.kill()
            process.wait()
    assert [match.outcome for match in read_matches(records_file()).values()] == outcomes


def test_a_kill_while_the_file_is_being_made_does_no_lasting_harm(home, tmp_path):
    home.mkdir()
    with closing(sqlite3.connect(tmp_path / "new", isolation_level=None)) as new:
        new.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE spilt AS SELECT zeroblob(200000)")
        records_file().write_bytes((tmp_path / "new").read_bytes()[:4096])
        (home / "records.sqlite-journal").write_bytes((tmp_path / "new-journal").read_bytes())
    assert read_matches(records_file()) == {}
    append(records_file(), [record()])
    assert read_matches(records_file()) == {1: record()}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: records_file().write_bytes(b"?"), "damaged"),
        (lambda: records_file().write_bytes(b"My essay. " * 999), "damaged"),
        (lambda: records_file().write_bytes(records_file().read_bytes()[:5000]), "damaged"),
        (scribble_on_the_tapes, "damaged"),
        (lambda: run_sql("PRAGMA application_id = 7"), "not a records file"),
        (lambda: run_sql("PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_warning_and_is_left_alone(spoil, cause):
    install_format_1()
    spoil()
    before, warnings = records_file().read_bytes(), []
    with Recorder(warnings.append) as keeper:
        keeper.keep(replace(record(), ended=1))
        keeper.keep(replace(record(), ended=2))
    assert cause in warnings[0]
    assert len(warnings) == 2 and "added at the next start" in warnings[1]
    assert records_file().read_bytes() == before
    records_file().unlink()
    for _ in range(2):
        Recorder(pytest.fail).close()
    assert sorted(one.ended for one in read_matches(records_file()).values()) == [1, 2]


@pytest.mark.parametrize("change", ["roster = '[{'", "roster = '[]'", "outcome = 'null'"])
def test_a_spoilt_row_is_explained(change):
    install_format_1()
    run_sql(f"UPDATE matches SET {change}")
    with pytest.raises(RecordsError, match="damaged"):
        read_matches(records_file())


def test_serve_warns_and_play_goes_on():
    install_format_1()
    run_sql("PRAGMA user_version = 99")
    with serving(2, "--pace", "0") as (process, *players):
        assert finish_a_match(*players).scores == (3, 3)
        process.terminate()
        assert process.stderr.read().count("newer LAN Arcade") == 1


def test_matches_wait_out_a_full_disk(monkeypatch):
    install_format_1()
    before, count = records_file().read_bytes(), len(read_matches(records_file()))
    freed, warnings, connect = threading.Event(), Queue(), database._connect

    def cramped(path, mode):
        connection = connect(path, mode)
        if not freed.is_set():
            connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
        return connection

    monkeypatch.setattr(database, "_connect", cramped)
    monkeypatch.setattr(recorder, "RETRY_SECONDS", 0.01)
    with Recorder(warnings.put) as keeper:
        keeper.keep(record(tape=bytes(100_000)))
        assert "is full" in warnings.get(timeout=PATIENCE)
        assert records_file().read_bytes() == before
        freed.set()
        assert len(saved(count + 1)) == count + 1
    assert warnings.empty()


def test_the_queue_is_bounded_and_says_what_it_lost(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WAITING_BYTES", 10_000)
    warnings = []
    with Recorder(warnings.append) as keeper:
        keeper.keep(record(tape=bytes(10_000)))
        keeper.keep(record())
    assert "were not saved" in warnings[-1]
    assert len(read_matches(records_file())) == 1
