import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from lanarcade.cli.main import main
from lanarcade.games.steal_share.strategies import STRATEGIES
from tests.botfile.processes import posix_only, wait_for_death
from tests.support import PATIENCE
from tests.tournament.test_round_robin import HANG, HEAD

REFERENCE = Path(__file__).parents[3] / "shared" / "data" / "payoffs-200.csv"
COMMAND = [sys.executable, "-m", "lanarcade", "tournament"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.skipif(not REFERENCE.exists(), reason="needs ../shared/data/payoffs-200.csv")
def test_the_matrix_is_the_reference_table():
    header, *_ = lines = REFERENCE.read_text().splitlines()
    assert main(["tournament", *header.split(",")[1:], "--matrix", "out.csv"]) == 0
    assert Path("out.csv").read_text().splitlines() == lines


def test_all_built_ins_play_and_the_last_line_plays_it_again(capsys):
    assert main(["tournament", "--noise", "0.05"]) == 0
    table, errors = capsys.readouterr()
    assert sorted(line.split()[1] for line in table.splitlines()[2:-2]) == sorted(STRATEGIES)
    assert not errors
    main(["tournament", *table.splitlines()[-1].split()[2:]])
    assert capsys.readouterr().out == table


def test_a_folder_plays_and_a_hanging_file_is_reported(capsys):
    Path("class").mkdir()
    Path("class/[red]zoë.py").write_text(HEAD + "return 'steal'")
    Path("class/stuck.py").write_text(HEAD + HANG)
    assert main(["tournament", "class", "always-share", "--rounds", "3", "--matrix", "out.csv"]) == 0
    table, errors = capsys.readouterr()
    assert errors == "Disqualified stuck: stuck.py, line 2: took more than 2 s to choose\n"
    assert table.splitlines()[2].split()[:3] == ["1", "[red]zoë", "9.0"]
    sheet = "\ufeffstrategy,[red]zoë,always-share\n[red]zoë,3,15\nalways-share,0,9\n"
    assert Path("out.csv").read_text("utf-8") == sheet


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["tit-for-tot"], "Did you mean tit-for-tat?"),
        (["."], "no .py file"),
        (["--matrix", "nowhere/out.csv"], "a folder that exists"),
        (["--matrix", "sly.py"], "would overwrite"),
        (["notes.txt"], "Every entrant was disqualified"),
    ],
)
def test_a_mistake_names_its_remedy(capsys, words, advice):
    Path("notes.txt").write_text("Not a bot.")
    assert main(["tournament", *words]) == 1
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize("words", ["--payoffs 3,1,5", "--payoffs 3,1,5,x", "--noise 5", "--rounds 0", "--jobs 0"])
def test_a_bad_option_costs_one_line(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        main(["tournament", *words.split()])
    assert capsys.readouterr().err.count("\n") == 1


@posix_only
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = os.openpty()
    with subprocess.Popen(COMMAND, stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        seen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                seen += chunk
    os.close(ours)
    assert b"78/78" in seen


@posix_only
@pytest.mark.parametrize(("jobs", "how"), [("1", "SIGINT"), ("2", "SIGINT"), ("2", "SIGKILL")])
def test_an_interrupted_tournament_leaves_no_process(jobs, how):
    Path("slow.py").write_text(f"import os\n{HEAD}os.write(2, b'%d %d\\n' % (os.getpid(), os.getppid()))\n    {HANG}")
    command = [*COMMAND, "slow.py", "joss", "--jobs", jobs]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        pids = [int(pid) for pid in process.stderr.readline().split()]
        if how == "SIGINT":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The pipe stays open for as long as any descendant lives.
        errors = process.communicate(timeout=PATIENCE)[1]
    wait_for_death(*pids)
    if how == "SIGINT":
        assert (process.returncode, errors) == (130, "")
