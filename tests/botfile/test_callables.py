"""A strategy is anything that can be called, and may use numpy."""

import numpy
import pytest

from lanarcade.botfile import BotFile, process
from lanarcade.botfile.arcade_runner.forms import History, with_memory
from lanarcade.games.steal_share.scoring import SHARE, STEAL, Payoffs

OURS = "h.theirs[-1] if h.theirs else 'SHARE'"
ARRAY = "(h[1][-1] if len(h[1]) else 1)"
SHAPES = [
    "strategy = lambda {given}: ({move})",
    "def decide({given}):\n    return {move}\nstrategy = lambda {given}: decide({given})",
    "from functools import partial\ndef decide(odds, {given}):\n    return {move}\nstrategy = partial(decide, 3)",
    "class Bot:\n    def __call__(self, {given}):\n        self.mine = 0\n        return {move}\nstrategy = Bot()",
    "class strategy:\n    def __call__(self, {given}):\n        return {move}",
    "class Bot:\n    def play(self, {given}):\n        return {move}\nstrategy = Bot().play",
    "def strategy({given}):\n    return {move}",
]


@pytest.fixture
def bot(tmp_path):
    with BotFile(tmp_path / "bot.py") as bot:
        yield bot


def moves(bot, source):
    bot.path.write_text(source)
    mine, theirs = [], [STEAL, SHARE, STEAL, STEAL]
    bot.start_match(1, Payoffs(3, 1, 5, 0))
    for played in range(4):
        mine.append(bot.choose(mine, theirs[:played]))
    return mine


TIT_FOR_TAT = [SHARE, STEAL, SHARE, STEAL]


def test_any_callable_plays_even_after_one_of_another_form(bot):
    for shape in SHAPES:
        for given, move in [("h, r", OURS), ("h", OURS), ("h, m", f"{ARRAY}, m"), ("h", ARRAY)]:
            source = shape.format(given=given, move=move)
            assert moves(bot, source) == TIT_FOR_TAT, source


def test_a_memory_may_have_fields_that_are_named_like_the_usual_historys(bot):
    source = f"""from types import SimpleNamespace
def strategy(h, memory):
    memory = SimpleNamespace(theirs={ARRAY})
    return memory.theirs, memory
"""
    assert moves(bot, source) == TIT_FOR_TAT


@pytest.mark.parametrize("module", [numpy, None], ids=["numpy", "no numpy"])
def test_a_history_that_is_kept_does_not_grow(module):
    kept = []
    play = with_memory(lambda history, _: kept.append(history), module)
    for theirs in (), ("STEAL",), ("STEAL", "SHARE"):
        play(History(("SHARE",) * len(theirs), theirs, None), None)
    assert [list(map(list, one)) for one in kept] == [[[], []], [[1], [0]], [[1, 1], [0, 1]]]


def test_a_file_may_import_numpy_and_it_starts_no_threads(bot):
    source = """import numpy as np, os
def strategy(history, memory):
    np.ones((300, 300)) @ np.ones((300, 300))
    assert not os.path.isdir("/proc/self/task") or len(os.listdir("/proc/self/task")) <= 3
    return (1 if history.shape[1] == 0 else history[1, -1]), None
"""
    assert moves(bot, source) == TIT_FOR_TAT


def test_other_files_do_not_load_it(bot):
    source = f"import sys\ndef strategy(h, r):\n    assert 'num' + 'py' not in sys.modules\n    return {OURS}"
    assert moves(bot, source) == TIT_FOR_TAT


def test_a_slow_first_import_is_not_the_files_fault(bot, tmp_path, monkeypatch):
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow/numpy.py").write_text("import time\ntime.sleep(2)\nraise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "slow"))
    monkeypatch.setattr(process, "LOAD_SECONDS", 1.5)
    assert moves(bot, f"def strategy(h, memory):\n    return {ARRAY}, memory") == TIT_FOR_TAT
