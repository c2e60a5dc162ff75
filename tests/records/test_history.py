import pytest
from msgspec.structs import replace

from lanarcade.cli.main import main
from lanarcade.engine.outcome import Outcome
from lanarcade.records.database import append, records_file
from lanarcade.records.leaderboard import leaderboard
from tests.records.support import ANN, BOB, CAT, install_format_1, record

ROBOT = replace(CAT, player="bot-easy", name="Easy", bot=True)


def board(*records):
    return [(rank.place, rank.person.name, rank.played, rank.won) for rank in leaderboard(records, "steal-share")]


def test_a_leaver_loses_whatever_the_score():
    assert board(record(scores=(9, 0), forfeits=(0,))) == [(1, "Bob", 1, 1), (2, "Ann", 1, 0)]


def test_a_draw_shares_the_place():
    assert board(record(scores=(3, 3))) == [(1, "Ann", 1, 0), (1, "Bob", 1, 0)]


@pytest.mark.parametrize(
    ("outcome", "verdict"),
    [
        (Outcome((5, 0), (0,), ()), "Ann won"),
        (Outcome((5, 0), (0,), (0,)), "Bob won"),
        (Outcome((3, 3), (0, 1), ()), "Draw"),
        (Outcome((0, 0), (), ()), "Nobody won"),
        (Outcome((0, 0), (), (1,)), "Nobody won"),
    ],
)
def test_a_record_names_the_winner_that_the_result_screen_did(outcome, verdict):
    assert replace(record(), outcome=outcome).verdict == verdict


def test_only_this_games_rated_matches_count_but_the_latest_name_shows():
    renamed = record((BOB, replace(ANN, name="Annie")), game="rps")
    assert board(record(), record((CAT, BOB), rated=False), renamed) == [(1, "Annie", 1, 1), (2, "Bob", 1, 0)]


def test_namesakes_and_a_persons_own_program_are_rated_apart():
    assert len(board(record((ANN, replace(BOB, name="Ann"))), record((replace(ANN, bot=True), CAT)))) == 4


def test_the_same_bot_can_take_several_seats():
    crowded, alone = record((ROBOT, ANN, ROBOT), (1, 9, 2)), record((ROBOT, ROBOT))
    assert board(crowded, alone) == [(1, "Ann", 1, 1), (2, "Easy", 1, 0)]


def test_with_no_records_it_says_so_and_makes_none(home, capsys):
    assert main(["history"]) == main(["history", "--leaderboard"]) == 0
    assert [line[:10] for line in capsys.readouterr().out.splitlines()] == ["No matches", "No rated m"]
    assert not home.exists()


def test_the_list_is_newest_first_and_cannot_steer_a_terminal(capsys):
    append(records_file(), [record(), record(game="rps"), record((replace(ANN, name="\x1b[2J"), ROBOT))])
    assert main(["history", "--game", "steal-share", "--limit", "1"]) == 0
    _, line, more = capsys.readouterr().out.splitlines()
    assert line.startswith("3 ")
    assert line.endswith("\ufffd[2J 5, Easy (bot) 0")
    assert more == "1 more: add --limit 2."


def test_the_leaderboard_marks_bots(capsys):
    append(records_file(), [record((ROBOT, ANN))])
    assert main(["history", "--leaderboard"]) == 0
    rows = [line.split()[:3] for line in capsys.readouterr().out.splitlines()[2:]]
    assert rows == [["1", "Easy", "bot"], ["2", "Ann", "person"]]


def test_the_latest_event_is_exported(tmp_path, capsys):
    install_format_1()
    assert main(["history", "--csv", str(tmp_path / "class.csv"), "--event", "last"]) == 0
    assert "Wrote 8 rows" in capsys.readouterr().out
    assert (tmp_path / "class.csv").read_text("utf-8-sig").count("Class event") == 8


@pytest.mark.parametrize("words", [["--event", "nope"], ["--csv", "."], ["--csv", "x", "--game", "rps"]])
def test_a_mistake_costs_one_line(words, capsys):
    install_format_1()
    assert main(["history", *words]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_the_bots_of_two_games_are_told_apart_though_they_are_stored_under_one_id():
    gambler, abacus = (replace(ROBOT, player="bot-normal", name=name) for name in ("Gambler", "Abacus"))
    records = [record((gambler, ANN), game="rps"), record((abacus, ANN), game="three")]
    assert [(rank.person.name, rank.won) for rank in leaderboard(records, "rps")] == [("Gambler", 1), ("Ann", 0)]
