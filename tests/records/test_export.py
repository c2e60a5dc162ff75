import codecs
import csv
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import Choose, UseAlgorithm
from lanarcade.games.three.model import Added
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import BeginParty, Leave
from lanarcade.records.database import RecordsError, append, read_matches, records_file
from lanarcade.records.record import EventResult
from lanarcade.records.tape import Tape
from lanarcade.reports.files import default_export_path, save_report
from lanarcade.server.people.people import lettered
from lanarcade.sheets.plain_text import as_text
from tests.events.crowd import Crowd, always, like_a_bot, points
from tests.records.plays import PLAYS
from tests.records.support import ANN, BOB, exported, install_format_1, record, recording, saved, tape_of
from tests.support import ORIGINALS


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def event_points(rows):
    sums = Counter()
    for row in rows:
        sums[row["player_id"]] += int(row["event_points"])
    return {player: total for player, total in sums.items() if total}


def test_every_game_has_a_reader_and_a_test():
    assert set(PLAYS) == set(GAMES)


@pytest.mark.parametrize(
    ("game", "names", "expected"),
    [
        (
            "steal-share",
            ("round", "move", "earned", "total"),
            "1 SHARE 3 13, 1 SHARE 3 13, 2 STEAL 5 18, 2 SHARE 0 13, 3 STEAL 5 23, 3 SHARE 0 13",
        ),
        ("deny-conquer", ("move", "cell", "total", "forfeit"), "claim 0 1 0, wipe 2 0 1"),
        ("rps", ("move", "opponent_move", "earned"), "rock rock 0, rock rock 0, rock paper 0, paper rock 1"),
        ("turf", ("move", "cell", "earned"), "claim 1 1, claim 4 2, deny 9 0"),
    ],
)
def test_a_row_is_a_move(keeping, tmp_path, game, names, expected):
    PLAYS[game](keeping)
    saved(1)
    assert ", ".join(map(" ".join, columns(exported(tmp_path), *names))) == expected


@pytest.mark.parametrize(("game", "totals"), [("heist", [16, 18]), ("vault", [0, 0, 4])])
def test_a_card_games_rows_add_up_to_its_scores(keeping, tmp_path, game, totals):
    PLAYS[game](keeping)
    saved(1)
    earned = Counter()
    for player, coins in columns(exported(tmp_path), "player_id", "earned"):
        earned[player] += int(coins)
    assert sorted(earned.values()) == totals


def test_trivia_rows_hold_the_question_and_the_answer(keeping, tmp_path):
    watcher = PLAYS["trivia"](keeping)
    watcher.outcome()
    saved(1)
    asked, reveal = watcher.view.question, watcher.view.reveal
    assert columns(exported(tmp_path)[2:], "question", "move", "correct", "total") == [
        (as_text(asked.text), as_text(asked.choices[seat]), str(int(seat in reveal.correct)), str(score))
        for seat, score in enumerate(watcher.view.scores)
    ]


def test_excel_gets_names_as_text_and_numbers_as_numbers(tmp_path):
    tape = Tape()
    tape.add(0, Update(1, (Added(1, -1, 1),)))
    roster = replace(ANN, name='山田, "Z"'), replace(BOB, name="=1+1")
    append(records_file(), [record(roster, (0, 1), game="three", tape=tape.finish())])
    rows = exported(tmp_path)
    assert columns(rows, "player", "opponent", "move") == [
        ("'=1+1", '山田, "Z"', "-1"),
        ('山田, "Z"', "'=1+1", "result"),
    ]
    raw = (tmp_path / "out.csv").read_bytes()
    assert raw.startswith(codecs.BOM_UTF8 + b"match,")
    assert raw.count(b"\n") == raw.count(b"\r\n") == 3


@pytest.mark.parametrize(
    "words", ["=A1", "+1", "-1", "@x", "＝A1", "007", "1/2", "1e5", "50%", "March 1", "SEPT2", "3 pm", "true", "#N/A"]
)
def test_text_that_would_run_or_change_is_marked(words):
    assert as_text(words) == f"'{words}"


@pytest.mark.parametrize("words", ["Ann", "Player 2", "May", "R2-D2", "Zoë", "Is 1+1=2? Say; why", "Truely", ""])
def test_other_text_is_untouched(words):
    assert as_text(words) == words


@given(st.text("=+-@;,\"' \t\r\na1"))
def test_no_cell_is_a_formula_even_where_semicolons_split_cells(words):
    for piece in next(csv.reader([as_text(words)], delimiter=";")):
        assert not piece.lstrip().startswith(tuple("=+-@"))


@given(st.text("0123456789abcdef", min_size=1))
@example("123456789012")
@example("12e345")
@example("1dec2")
def test_an_id_is_never_marked(digits):
    assert as_text(lettered(digits)) == lettered(digits)


@pytest.mark.parametrize(("title", "by_move"), [("Period 3", True), ("Class event", False)])
def test_the_title_does_not_decide_how_an_event_is_paid(tmp_path, title, by_move):
    install_format_1()
    match = read_matches(records_file())[6]
    event_result = EventResult("x", title, 1, match.outcome.scores, by_move)
    append(records_file(), [replace(match, tape=tape_of(6), event_result=event_result)])
    assert all(row["event_points"] == row["earned"] for row in exported(tmp_path, "x")) == by_move


def test_a_class_event_is_paid_by_the_move_except_to_leavers_and_bots(tmp_path):
    with recording() as arcade:
        crowd = Crowd(arcade, 3)
        crowd.habits = dict.fromkeys(crowd.players, None)
        crowd.lesson(rounds=3)
        crowd.seated()
        leaver = next(one for one in crowd.players if not any(person.bot for person in one.match.info.roster))
        leaver.do(Leave())
        crowd.habits = dict.fromkeys(crowd.players, always("STEAL"))
        event = crowd.reach("over")
    append(records_file(), [record(event_result=EventResult("another", "Party", 1, (10, 2), by_move=False))])
    rows = exported(tmp_path, event.event)
    assert event_points(rows) == {player: total for player, total in points(event).items() if total}
    assert all(row["event_id"].startswith("id") and row["player_id"].startswith(("id", "bot-")) for row in rows)
    assert set(columns(rows, "bot", "forfeit")) == {("0", "0"), ("1", "0"), ("0", "1")}
    for row in rows:
        assert row["event_points"] == (row["earned"] if row["bot"] == row["forfeit"] == "0" else "0")


def test_a_party_is_paid_on_each_seats_last_row(tmp_path):
    with recording() as arcade:
        crowd = Crowd(arcade, 3)
        crowd.habits = {player: like_a_bot() for player in crowd.players}
        crowd.host.do(BeginParty(ORIGINALS, {"trivia": {"questions": 2}, "deny-conquer": {"size": 4}}))
        event = crowd.reach("over")
    rows = exported(tmp_path, event.event)
    last_rows = {(row["match"], row["player_id"]): row for row in rows}.values()
    assert event_points(rows) == event_points(last_rows) == points(event)


@pytest.mark.parametrize("tape", [b"", b"not zlib"])
def test_a_damaged_tape_still_adds_up(tmp_path, tape):
    append(records_file(), [record(tape=tape, event_result=EventResult("e", "Class event", 1, (5, 0), by_move=True))])
    expected = [("unreadable", "5", "5"), ("unreadable", "0", "0")]
    assert columns(exported(tmp_path), "move", "total", "event_points") == expected


def test_an_export_never_replaces_the_records_or_a_folder(home, tmp_path):
    install_format_1()
    before = records_file().read_bytes()
    for path in records_file(), home, tmp_path / "missing" / "out.csv":
        with pytest.raises(RecordsError, match="cannot be"):
            save_report(path, "moves")
    assert records_file().read_bytes() == before
    assert not list(tmp_path.rglob("*.part"))


def test_the_default_path_is_never_taken(home, tmp_path, monkeypatch):
    home.mkdir()
    default_export_path("../a/b").touch()
    assert default_export_path("../a/b") == home / "a-b-2.csv"
    monkeypatch.delenv("LANARCADE_HOME")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert default_export_path("class") == tmp_path / "class.csv"


def test_a_class_csv_tells_who_made_each_move_and_in_which_round(tmp_path):
    with recording() as arcade:
        crowd = Crowd(arcade, 2)
        stayer, leaver = crowd.players
        crowd.habits = dict.fromkeys(crowd.players, None)
        crowd.lesson(rounds=4)
        crowd.seated()
        leaver.play(Choose(1, "STEAL"))
        stayer.play(UseAlgorithm("always-steal"))
        leaver.sees(lambda view: view.open and view.round == 2)
        leaver.do(Leave())
        stayer.until(lambda mirror: mirror.match and mirror.match.info.roster[1].bot)
        crowd.habits[stayer] = always("SHARE")
        crowd.reach("over")
    rows = exported(tmp_path)
    left, stayed = ([row for row in rows if row["player_id"] == one.id] for one in (leaver, stayer))
    assert columns(left, "round", "late", "algorithm") == [("1", "0", "0"), ("2", "1", "0")]
    assert columns(stayed, "round", "algorithm") == [("1", "1"), ("2", "1"), ("3", "0"), ("4", "0")]
