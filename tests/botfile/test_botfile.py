import subprocess
import sys
from random import Random

import pytest

from lanarcade.botfile import BotFile, bots_folder
from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.home import python_files
from lanarcade.worker.parent import Fault
from tests.botfile.processes import alive, posix_only, wait_for_death

HEAD = "def strategy(history, rng):\n"


@pytest.fixture
def write(tmp_path):
    def write(source, name="sly.py"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_bot_sees_tuples_payoffs_and_a_seeded_source(write):
    source = f"""{HEAD}
    assert (history.mine, history.theirs) == (("SHARE", "STEAL"), ("STEAL", "STEAL"))
    assert history.payoffs.thief == 9
    return "share" if rng.random() < 0.5 else "Steal"
"""
    rng = Random("7")
    with BotFile(write(source, "zoë's bot.py")) as bot:
        bot.start_match(7, Payoffs(thief=9))
        assert bot.name == "zoë's bot"
        for _ in range(30):
            assert bot.choose(["SHARE", "STEAL"], ["STEAL", "STEAL"]) == ("SHARE" if rng.random() < 0.5 else "STEAL")


def test_each_match_starts_afresh_even_for_the_random_module(write):
    body = "    seen.append(1)\n    return 'STEAL' if len(seen) > 20 else random.choice(['SHARE', 'STEAL'])"
    with BotFile(write(f"import random\nseen = []\n{HEAD}{body}")) as bot:
        matches = []
        for seed in (1, 1, 2):
            bot.start_match(seed, Payoffs())
            matches.append([bot.choose((), ()) for _ in range(30)])
    assert matches[0] == matches[1] != matches[2]
    assert set(matches[0][20:]) == {"STEAL"}


def test_prints_go_to_stderr(write, capfd):
    with BotFile(write(f"import os\n{HEAD}    print('{{hi')\n    os.write(1, b'raw')\n    return 'STEAL'")) as bot:
        bot.start_match(0, Payoffs())
        assert bot.choose((), ()) == "STEAL"
    assert capfd.readouterr() == ("", "{hi\nraw")


@pytest.mark.parametrize(
    ("source", "report"),
    [
        (f"{HEAD}    return 'SHARE", ", line 2: SyntaxError"),
        ("\nimport no_such_thing", ", line 2: ModuleNotFoundError"),
        ("def tactic(): pass", ", line 1: has no `def strategy"),
        ("\ndef strategy(history, rng, more): pass", ", line 2: TypeError"),
        (f"{HEAD}    return history.theirs[-1]", ", line 2: IndexError"),
        (f"{HEAD}    history.mine = ()", ", line 2: AttributeError"),
        (f"{HEAD}    return rng.choice([])", ", line 2: IndexError"),
        (f"{HEAD}    raise ValueError('a\\n\\x1b[2J\\ud800')", ", line 2: ValueError: a "),
        (f"{HEAD}    raise SystemExit", ", line 2: exited"),
        (f"import os\n{HEAD}    os._exit(0)", ": exited"),
        (f"{HEAD}    return input()", ", line 2: EOFError"),
        (f"{HEAD}    if not history.mine:\n        return 'SHAER'\n    return 'SHARE'", ", line 3: returned 'SHAER'"),
        (f"{HEAD}    choice = 'SHARE'", ", line 2: returned None"),
        (f"{HEAD}    pass\n    while True: pass", ", line 3: took more than 0.5 s"),
        (f"{HEAD}    return sum(range(10**15))", ", line 2: took more than 0.5 s"),
    ],
)
def test_a_fault_gives_the_file_the_line_and_the_cause(write, source, report):
    with BotFile(write(source), move_seconds=0.5) as bot, pytest.raises(Fault) as fault:
        bot.start_match(0, Payoffs())
        bot.choose((), ())
    assert str(fault.value).startswith(f"sly.py{report}")
    assert str(fault.value).isprintable()


def test_a_mended_file_plays_again_whatever_it_is_called(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with BotFile("random.py") as bot:
        with pytest.raises(Fault, match=r"random\.py: cannot be read"):
            bot.start_match(0, Payoffs())
        write(f"import random\n{HEAD}    return random.choice(['STEAL'])", "random.py")
        bot.close()
        bot.start_match(0, Payoffs())
        assert bot.choose((), ()) == "STEAL"


@posix_only
@pytest.mark.parametrize("last_line", ["return 'SHARE'", "sum(range(10**15))"])
def test_the_child_dies_with_its_parent(write, last_line):
    path = write(f"import os\n{HEAD}    print(os.getpid())\n    {last_line}")
    script = (
        "import sys; from lanarcade.botfile import BotFile; from lanarcade.games.steal_share.scoring import Payoffs;"
        "bot = BotFile(sys.argv[1], 1); bot.start_match(0, Payoffs()); bot.choose((), ()); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, path], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parent:
        child = int(parent.stderr.readline())
        assert alive(child)
        parent.kill()
        wait_for_death(child)


def test_the_folder_lists_python_files_by_name(home):
    assert python_files(bots_folder()) == []
    (home / "bots" / "folder.py").mkdir(parents=True)
    for name in ("Zed.py", "ann.py", "notes.txt", "._ann.py", "__init__.py"):
        (home / "bots" / name).touch()
    assert [path.name for path in python_files(bots_folder())] == ["ann.py", "Zed.py"]
