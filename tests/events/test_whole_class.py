"""A full class, from its first pairing to its spreadsheet."""

import csv
from collections import Counter
from functools import partial

from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import Goodbye
from lanarcade.records.recorder import Recorder
from lanarcade.reports.files import save_report
from tests import support
from tests.events.crowd import Crowd, always, points

PAYOFFS = {("SHARE", "SHARE"): 3, ("SHARE", "STEAL"): 0, ("STEAL", "SHARE"): 5, ("STEAL", "STEAL"): 1}


def test_31_play_3_drop_out_and_the_csv_adds_up_to_the_standings(monkeypatch, tmp_path):
    warnings = []
    with Recorder(warnings.append) as recorder, support.Arcade(recorder=recorder) as arcade:
        crowd = Crowd(arcade, 31)
        crowd.habits |= dict.fromkeys(crowd.players[::3], always("STEAL"))
        polite, unplugged, silent, *stayers = crowd.players
        for dropout in (polite, unplugged, silent):
            crowd.habits[dropout] = partial(for_the_first_stage, dropout, crowd.habits[dropout])
        crowd.lesson(pairings=3, rounds=4, move_time=2)
        for dropout in (polite, unplugged, silent):
            crowd.until(lambda one=dropout: one.match and not one.match.outcome and one.mirror.event.stage > 0)
        polite.send(Goodbye())
        crowd.drop(unplugged)
        event = crowd.reach("over")
        for player in stayers:
            player.until(lambda mirror: mirror.event.phase == "over")

    assert save_report(tmp_path / "class.csv", "moves", event.event)
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["bot"] == "0"]
    sums, rounds = Counter(), Counter()
    for row in rows:
        sums[row["player_id"]] += int(row["event_points"])
        rounds[row["player_id"]] += bool(row["round"])
        if row["round"] and row["forfeit"] == row["late"] == "0":
            assert int(row["event_points"]) == PAYOFFS[row["move"], row["opponent_move"]]
    assert (len(sums), warnings) == (31, [])
    assert dict(sums) == points(event)
    assert {row["player_id"] for row in rows if row["forfeit"] == "1"} == {polite.id}
    for player in stayers:
        ends = [update for update in player.received(Update) if update.outcome]
        assert (rounds[player.id], sums[player.id]) == (12, sum(end.outcome.scores[end.seat] for end in ends))


def for_the_first_stage(client, habit, match):
    return None if any(update.outcome for update in client.received(Update)) else habit(match)
