import csv
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.tournament import BUILT_IN, Competitor, RoundRobin, Terms, evolve, file_entrants
from lanarcade.tournament.match import slips

HEAD = "def strategy(history, rng):\n    "
HANG = "import time; time.sleep(999)"  # A busy loop would take a core from the other tests.


def files(folder, **bodies):
    for name, body in bodies.items():
        (folder / f"{name}.py").write_text(HEAD + body)
    return file_entrants(folder / f"{name}.py" for name in bodies)


def cells(results):
    return {(name, rival): results.coins(name, rival) for name in results.names for rival in results.names}


def test_a_seed_gives_one_result_whatever_the_cores_the_order_and_the_company(tmp_path):
    entrants = [*BUILT_IN, *files(tmp_path, dice="return rng.choice(['share', 'steal'])")]
    terms = Terms(rounds=20, repeat=2, noise=0.1, seed=5)
    first = RoundRobin(entrants, terms).play(1)
    second = RoundRobin(entrants[::-1], terms).play(3)
    assert cells(first) == cells(second)
    assert first.standings() == second.standings()
    assert cells(RoundRobin(BUILT_IN[:5], terms).play(1)).items() <= cells(first).items()
    assert not cells(RoundRobin(BUILT_IN, terms._replace(seed=6)).play(1)).items() <= cells(first).items()


def test_repeats_are_averaged_and_each_has_its_own_luck():
    pair = [Competitor("random"), Competitor("always-share")]
    once, often = (
        RoundRobin(pair, Terms(200, repeat)).play(1).coins("random", "always-share") for repeat in (100, 250)
    )
    assert once != often == pytest.approx(800, abs=4)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_faulty_file_is_struck_out_and_the_rest_finish(tmp_path, jobs):
    late = "return 'STEAL' if history.theirs[-2:] != ('SHARE', 'STEAL') else 1 / 0"
    entrants = files(tmp_path, late=late, copycat="return history.theirs[-1] if history.theirs else 'SHARE'")
    tournament, heard = RoundRobin([*BUILT_IN, *entrants], Terms(rounds=10)), []
    results = tournament.play(jobs, heard.append)
    assert results.faults == {"late": "late.py, line 2: ZeroDivisionError: division by zero"}
    assert results.standings() == RoundRobin([*BUILT_IN, entrants[1]], Terms(rounds=10)).play(1).standings()
    assert results.coins("copycat", "tester") == results.coins("tit-for-tat", "tester")
    assert heard == sorted(heard)


def test_standings_by_hand():
    entrants = [Competitor(name) for name in ("always-share", "always-steal", "tit-for-tat")]
    results = RoundRobin(entrants, Terms(rounds=10, payoffs=Payoffs(4, 2, 7, 1))).play()
    assert results.standings() == [
        (1, "always-steal", (70 + 20 + 25) / 3, 0, 2, 0, 0),
        (2, "tit-for-tat", (40 + 19 + 40) / 3, pytest.approx(0.7), 0, 1, 1),
        (3, "always-share", (40 + 10 + 40) / 3, 1, 0, 1, 1),
    ]


@pytest.mark.parametrize("noise", [0, 5e-324, 0.05, 0.5, 0.9, 1])
def test_every_round_slips_as_often_as_the_noise_says(noise):
    rng = Random(1)
    slipped = [at for _ in range(5000) for at in slips(4, noise, rng)]
    for at in range(4):
        assert slipped.count(at) / 5000 == pytest.approx(noise, abs=0.02)


def test_total_noise_turns_a_saint_into_a_thief():
    results = RoundRobin([Competitor("always-share"), Competitor("always-steal")], Terms(10, noise=1)).play()
    assert results.matrix() == [[10, 50], [0, 30]]


def test_files_get_names_of_their_own(tmp_path):
    paths = [tmp_path / name for name in ("ann/bot.py", "bob/bot.py", "joss.py", "sly.py", "sly.py")]
    assert [entrant.name for entrant in file_entrants(paths)] == ["ann/bot.py", "bob/bot.py", "joss.py", "sly"]


def test_no_name_runs_as_a_formula(tmp_path):
    entrants = files(tmp_path, **{"=1+1": "return 'SHARE'", "@a,b;-2": "return 'SHARE'"})
    rows = list(csv.reader(RoundRobin(entrants, Terms(1)).play().csv().splitlines()))
    assert rows[0][1:] == [row[0] for row in rows[1:]] == ["'=1+1", "'@a,b;'-2"]


def test_no_name_turns_into_a_number_or_a_date(tmp_path):
    entrants = files(tmp_path, **{"007": "return 'SHARE'", "3-4": "return 'SHARE'"})
    assert RoundRobin(entrants, Terms(1)).play().csv().splitlines()[0] == "strategy,'007,'3-4"


def test_thieves_boom_and_then_starve():
    entrants = [Competitor(name) for name in ("always-share", "always-steal", "tit-for-tat")]
    results = RoundRobin(entrants, Terms(10)).play()
    _, thieves, copiers = zip(*evolve(results.matrix(), 100), strict=True)
    assert thieves[1] == pytest.approx(74 / (60 + 74 + 69))
    assert thieves[-1] < 0.01 < 0.5 < copiers[-1]


@given(st.lists(st.lists(st.integers(0, 1000), min_size=3, max_size=3), min_size=3, max_size=3))
def test_a_population_always_adds_up(matrix):
    assert [sum(parts) for parts in evolve(matrix, 20)] == pytest.approx([1] * 21)
