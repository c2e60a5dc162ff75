"""A class's files, as they are really written and handed in."""

import csv
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from lanarcade.cli.main import main
from lanarcade.tournament import BUILT_IN, Competitor, RoundRobin, Terms, file_entrants
from lanarcade.tournament.saved import BadRun, read_run, run_bytes
from tests.botfile.processes import alive, posix_only
from tests.tournament.test_round_robin import HANG, HEAD, cells, files

MEMORY = "def strategy(history, memory):\n    "
GRUDGE = MEMORY + "angry = memory or (history.shape[1] > 0 and history[1, -1] == 0)\n    return int(not angry), angry"
NUMPY = f"import numpy as np\n{MEMORY}return ('defect' if np.any(history[1] == 0) else 'cooperate'), None"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(**sources):
    for name, source in sources.items():
        Path("class", name).mkdir(parents=True)
        Path("class", name, "bot.py" if source else "essay.txt").write_text(source)


def results(*words, status=0):
    assert main(["tournament", *words, "--results", "out.csv"]) == status
    with Path("out.csv").open(encoding="utf-8-sig") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


def without_numpy(monkeypatch):
    Path("bare").mkdir()
    Path("bare/numpy.py").write_text("raise ModuleNotFoundError(\"No module named 'numpy'\")")
    monkeypatch.setenv("PYTHONPATH", str(Path("bare").absolute()))


@pytest.mark.parametrize("has_numpy", [True, False])
def test_files_with_a_memory_play_as_they_would_anywhere(has_numpy, monkeypatch):
    if not has_numpy:
        without_numpy(monkeypatch)
    compares = MEMORY + "return (0 if sum(history[1] == 0) else 1), None"
    hand_in(ann=GRUDGE, bob=NUMPY, cy=compares, di=HEAD + "return 'd' if 'STEAL' in history.theirs else 'C'")
    rows = results("class", "friedman", "systematic", "tester", "always-steal", "--python", sys.executable)
    same = {name for name, row in rows.items() if row["mean"] == rows["friedman"]["mean"]}
    assert same == {"ann", "di", "friedman", *["bob", "cy"] * has_numpy}
    for name in ["bob", "cy"] * (not has_numpy):
        assert "numpy" in rows[name]["error"] and "--python" in rows[name]["error"]


def test_matches_in_step_share_neither_state_nor_luck(tmp_path):
    (tmp_path / "dice.py").write_text(
        "from random import random\nimport numpy.random as npr\nseen = []\n"
        f"{HEAD}seen.append(1)\n    assert len(seen) == len(history.mine) + 1\n    "
        "return random() < npr.choice([npr.rand(), npr.ranf(), npr.sample()])"
    )
    entrants = [*file_entrants([tmp_path / "dice.py"]), Competitor("joss")]
    terms = Terms(30, 40, 0.05, seed=3)
    alone, crowded = (RoundRobin(entrants + more, terms).play(jobs) for more, jobs in (([], 1), ([*BUILT_IN[:4]], 2)))
    assert alone.faults == {} and cells(alone).items() <= cells(crowded).items()
    assert alone.shared("dice", "joss") == pytest.approx(0.5, abs=0.06)


def test_a_field_that_is_split_into_heats_plays_every_match_once(tmp_path):
    # Each match runs the file afresh, but they all share `sys`.
    counts = "import sys, weakref\nlive = vars(sys).setdefault('live', weakref.WeakSet())\n"
    body = "live.add(rng)\n    assert len(live) <= 128\n    return rng.random() < 0.5"
    (tmp_path / "dice.py").write_text(counts + HEAD + body)
    entrants = [*file_entrants([tmp_path / "dice.py"]), *files(tmp_path, saint="return 1"), *BUILT_IN]
    terms, heard = Terms(3, 23, 0.1), []
    whole, few = RoundRobin(entrants, terms).play(None, heard.append), RoundRobin(entrants[:4], terms).play(1)
    assert whole.faults == {} and {one.matches for one in whole.meetings} == {23}
    assert all(one in whole.meetings for one in few.meetings)
    assert heard == sorted(heard) and heard[-1] == 14 * 15 // 2 * 23


@pytest.mark.parametrize("python", ["", sys.executable], ids=["our own", "another"])
def test_files_share_no_module_and_no_pipe(tmp_path, python):
    body = """import os, sys
    assert vars(os).setdefault("owner", __file__) == __file__
    assert ("num" + "py" in sys.modules) == __file__.endswith("sums.py")
    assert not {"lanarcade", "msgspec"} & {*sys.modules}  # Another Python has neither.
    if sys.platform == "linux":  # The three standard ones, its requests, its answers, a spare, and this listing.
        assert len(os.listdir("/proc/self/fd")) == 7 and os.getsid(0) == os.getpid()
    return 1"""
    entrants = files(tmp_path, ann=body, sums=f"import numpy\n    {body}", zed=body)
    assert RoundRobin(entrants, Terms(2), python).play().faults == {}


def test_a_history_that_a_file_keeps_never_changes(tmp_path):
    body = """kept = vars(strategy).setdefault("kept", [])
    kept.append(history)
    assert [one[:2] for one in kept] == [(("STEAL",) * n, ("SHARE",) * n) for n in range(len(kept))]
    return 0"""
    entrants = [*files(tmp_path, keeper=body), Competitor("always-share")]
    assert RoundRobin(entrants, Terms(4, 2), trial=True).play().faults == {}


def test_a_helper_may_have_the_name_of_a_module_of_ours(tmp_path):
    names = "runner", "forms", "forker", "process", "launcher"
    for name in names:
        (tmp_path / f"{name}.py").write_text("OWN = 1")
    body = f"import {', '.join(names)}\n    return {' * '.join(f'{name}.OWN' for name in names)}"
    assert RoundRobin(files(tmp_path, ann=body), Terms(1)).play().faults == {}


def test_no_more_files_think_at_once_than_there_are_jobs(tmp_path):
    body = """import os, time
    os.mkdir(mark := os.path.join("thinking", str(os.getpid())))
    time.sleep(0.01)
    assert len(os.listdir("thinking")) <= 2
    os.rmdir(mark)
    return 1"""
    Path("thinking").mkdir()
    assert RoundRobin(files(tmp_path, **dict.fromkeys("abcd", body)), Terms(1)).play(2).faults == {}


@posix_only
def test_a_finished_tournament_leaves_no_process(tmp_path):
    stays = "import os\n    print(os.getpid(), os.getppid())\n    return 1"
    tournament = RoundRobin(files(tmp_path, ann=stays, bob=stays.replace("return 1", "1 / 0")), Terms(1))
    assert [*tournament.play().faults] == ["bob"]
    pids = {int(pid) for log in tournament.logs.values() for pid in log.split()} - {os.getpid()}
    assert len(pids) >= 2 and not any(map(alive, pids))


def test_a_file_meets_noise_as_a_built_in_does(tmp_path):
    entrants = [
        *files(tmp_path, copy="return history.theirs[-1] if history.theirs else 1"),
        *BUILT_IN[:1],
        BUILT_IN[-2],
    ]
    played = RoundRobin(entrants, Terms(200, 100, 0.1)).play(1)
    assert played.shared("copy", "always-share") == pytest.approx(0.9 * 0.9 + 0.1 * 0.1, abs=0.01)
    assert played.shared("tit-for-tat", "always-share") == pytest.approx(0.82, abs=0.01)


def test_each_kind_of_fault_gets_its_row_and_changes_nobody_elses(tmp_path):
    late = HEAD + "if len(history.mine) < 7: return 1\n    "
    hand_in(good=HEAD + "print('hello')\n    return rng.random() < 0.6", other=GRUDGE)
    clean = results("class", "joss", "--seed", "1", "--repeat", "3", "--noise", "0.1", "--rounds", "20")
    faults = {
        "hangs": HANG,
        "crashes": "1 / 0",
        "exits": "raise SystemExit",
        "floods": "while True: print('x' * 999)",
    }
    faults |= {"eats": "return bytearray(2**31)"} if sys.platform == "linux" else {}
    hand_in(**{name: late + body for name, body in faults.items()}, empty="")
    rows = results(
        "class", "joss", "--seed", "1", "--repeat", "3", "--noise", "0.1", "--rounds", "20", "--logs", "logs"
    )
    assert {name: row for name, row in rows.items() if row["status"] == "ok"} == clean and float(
        clean["good"]["sd"]
    ) > 0
    causes = {
        "hangs": "took more",
        "crashes": "ZeroDiv",
        "exits": "exited",
        "floods": "printed more",
        "eats": "MemoryError",
    }
    for name in faults:
        assert (rows[name]["status"], rows[name]["line"]) == ("disqualified", "3")
        assert causes[name] in rows[name]["error"]
    assert rows["empty"]["error"] == "there is no .py file"
    assert Path("logs/floods.log").stat().st_size == 100_000 and Path("logs/good.log").read_text().startswith("hello")


def test_check_tries_each_file_and_the_table_lists_the_disqualified(capsys):
    hand_in(ann=GRUDGE, bob=HEAD + "return history.theirs[-1]")
    rows = results("class", "--check", status=1)
    assert {name: row["status"] for name, row in rows.items()} == {"ann": "ok", "bob": "disqualified"}
    assert "1 of 2 passed" in capsys.readouterr().out
    main(["tournament", "class", "systematic", "--rounds", "5", "--show", "systematic", "ann"])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["-", "bob", "disqualified"] in lines and ["1", "systematic", ".x.x."] in lines and ["ann", "..xxx"] in lines


def test_a_random_ending_is_the_same_for_every_pair(tmp_path):
    entrants = [*files(tmp_path, saint="return 1"), Competitor("always-share")]
    played = RoundRobin(entrants, Terms(1, 300, ending=0.1)).play(1)
    assert len(set(cells(played).values())) == 1 and played.rounds == pytest.approx(10, abs=1.5)


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("../up.py", 1, "outside"),
        ("/etc/x.py", 1, "outside"),
        ("a/..\\..\\x.py", 1, "outside"),
        ("a/big.py", 51 << 20, "50 MB"),
    ],
)
def test_a_bad_zip_is_refused(name, size, cause, capsys):
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    assert main(["tournament", "class.zip"]) == 1 and cause in capsys.readouterr().err
    assert os.listdir() == ["class.zip"]  # noqa: PTH208


def test_a_zip_from_moodle_or_a_mac_names_each_student():
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr(
            "all/Zoë Lee_123_assignsubmission_file/work/bot.py", f"import helper\n{HEAD}return helper.MOVE"
        )
        archive.writestr("all/Zoë Lee_123_assignsubmission_file/work/helper.py", "MOVE = 'D'")
        archive.writestr("all/joss/bot.py", GRUDGE)
        archive.writestr("__MACOSX/all/joss/._bot.py", b"\0")
    assert {name: row["status"] for name, row in results("class.zip", "joss").items()} == dict.fromkeys(
        ("Zoë Lee", "joss/", "joss"), "ok"
    )


def test_a_saved_run_opens_whole_or_not_at_all():
    played = RoundRobin(BUILT_IN[:3], Terms(10, 2, 0.1)).play(1)
    again, _ = read_run(data := run_bytes(played, {}))
    assert (again.standings(), again.spreads()) == (played.standings(), played.spreads())
    run = json.loads(data)
    for change in (
        {"version": 2},
        {"meetings": run["meetings"][1:]},
        {"names": []},
        {"terms": [10, 0]},
        {"format": "x"},
    ):
        with pytest.raises(BadRun):
            read_run(json.dumps(run | change).encode())


def test_nobody_who_hands_in_the_wrong_thing_goes_unmentioned(capsys):
    hand_in(ann=HEAD + "print('chatter')\n    return 1")
    for name, text in {"kim.py.txt": GRUDGE, "lee.ipynb": "{}", "nat/bot.docx": "", "README.txt": "Hello"}.items():
        Path("class", name).parent.mkdir(exist_ok=True)
        Path("class", name).write_text(text)
    Path("class/wide.py").write_text(GRUDGE, encoding="utf-16")
    errors = {name: row["error"] for name, row in results("class", "--check", status=1).items()}
    assert "UTF-16" in errors.pop("wide") and "chatter" not in capsys.readouterr().err
    assert errors == {"ann": ""} | dict.fromkeys(("kim.py.txt", "lee.ipynb", "nat"), "there is no .py file")
