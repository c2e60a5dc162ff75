"""Reading the packs folder in a child process."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest

from lanarcade.client.session.hosting import HostedServer
from lanarcade.protocol.requests import BeginQuiz
from lanarcade.quiz import packs as packs_module
from lanarcade.quiz import reading
from lanarcade.quiz.native import pack_bytes
from lanarcade.quiz.packs import Packs
from lanarcade.server.config import Config
from lanarcade.sheets.text import Unreadable
from tests.support import PATIENCE, Client

GOOD, BAD = "Où est {}?\nA. Here\nB. There\nANSWER: B\n\n", "What is {}?\nA. Only this\nANSWER: C\n\n"
FILES = {
    "short": GOOD.format(1),
    "many pages": "".join((GOOD if number % 3 else BAD).format(number) for number in range(1800)),
    "mostly skipped": GOOD.format(1) + BAD.format(2) * 1200,
    "empty": "",
    "no questions": "Dear diary",
}


@pytest.fixture
def folder(home):
    (home / "packs").mkdir(parents=True)
    return home / "packs"


@pytest.fixture
def started(monkeypatch):
    """The processes that this one starts."""
    processes, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: processes.append(start(*a, **k)) or processes[-1])
    return processes


def fill(folder, count):
    for number in range(count):
        question = {"question": f"Is it {number}?", "choices": ["Yes", "No"], "correct": 1}
        (folder / f"quiz-{number}.pack.json").write_bytes(pack_bytes(f"Quiz {number}", [question]))


@pytest.mark.parametrize("name", FILES)
def test_a_child_process_reads_a_file_just_as_this_one_would(folder, monkeypatch, name):
    (file := folder / "quiz.txt").write_text(FILES[name], encoding="utf-8")
    try:
        here, error = reading.read_bytes(file.read_bytes(), most_listed=10), ""
    except Unreadable as fault:
        here, error = reading.Imported(()), str(fault)
    monkeypatch.delattr(reading, "entries_of")  # So nothing more can be parsed in this process.
    packs = Packs(folder)
    assert packs.scan() == [here.report(file.name, "" if error else "Quiz", error)] == [packs.add(file, keep=True)]
    assert packs.stock.packs.get("Quiz", ()) == here.questions


def test_one_process_reads_a_whole_folder_and_none_an_unchanged_one(folder, started, monkeypatch):
    monkeypatch.setattr(packs_module, "QUICK_SECONDS", PATIENCE)
    fill(folder, 300)
    (folder / "broken.json").write_text("[{")
    packs = Packs(folder)
    assert sum(report.loaded for report in packs.scan()) == 300
    assert packs.scan() == []
    assert len(started) == 1 and started[0].poll() is not None


def test_a_computer_that_is_too_slow_for_every_file_starts_only_a_few_processes(folder, started, monkeypatch):
    monkeypatch.setattr(packs_module, "QUICK_SECONDS", 0.002)
    for number in range(40):
        (folder / f"{number}.txt").write_text(GOOD * 500, encoding="utf-8")
    assert [report.loaded for report in Packs(folder).scan()] == [500] * 40
    assert 1 < len(started) < 15


def test_a_file_that_takes_too_long_is_reported_and_costs_no_other(folder, monkeypatch):
    monkeypatch.setattr(packs_module, "SECONDS_TO_READ", 0.001)
    (folder / "a.txt").write_text(GOOD * 50_000, encoding="utf-8")
    fill(folder, 1)
    slow, quick = Packs(folder).scan()
    assert slow.summary() == "Could not load a.txt: its reader: took more than 0.001 s to finish."
    assert quick.loaded == 1


@pytest.mark.parametrize("meanwhile", ["kept", "deleted", "rewritten"])
def test_all_else_goes_on_while_a_huge_file_is_read(folder, monkeypatch, meanwhile):
    (huge := folder / "a.txt").write_text(GOOD.format(1) + "\n" * (2**20 - 20), encoding="utf-8")
    fill(folder, 1)
    reached, released, read = threading.Event(), threading.Event(), packs_module._read

    def held(reader, path, seconds):
        found = read(reader, path, seconds)
        if len(found[0]) > packs_module.QUICK_BYTES:
            reached.set()
            assert released.wait(PATIENCE)
        return found

    monkeypatch.setattr(packs_module, "_read", held)
    packs = Packs(folder)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(packs.scan)
        assert reached.wait(PATIENCE) and "Quiz 0" in packs.stock.packs
        (folder / "later.txt").write_text(GOOD, encoding="utf-8")
        if meanwhile == "deleted":
            huge.unlink()
        elif meanwhile == "rewritten":
            huge.write_text(GOOD * 2, encoding="utf-8")
        packs.scan()
        packs.share("Later", True)
        assert "Later" in packs.stock.shared and not first.done()
        released.set()
    assert first.result()
    assert len(packs.stock.packs.get("A", ())) == {"kept": 1, "deleted": 0, "rewritten": 2}[meanwhile]


def test_the_windows_server_starts_no_process_for_each_quiz(folder, tmp_path, monkeypatch):
    fill(folder, 300)
    (starts := tmp_path / "starts").mkdir()
    (tmp_path / "sitecustomize.py").write_text(f"import os; os.mkdir(os.path.join({str(starts)!r}, str(os.getpid())))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    news = Queue()
    server = HostedServer(Config(address="127.0.0.1", port=0), news.put, lambda: None)
    try:
        opened = news.get(timeout=PATIENCE)
        assert len(news.get(timeout=PATIENCE).reports) == 300
        host = Client(opened.port).hello("Host", host_secret=opened.host_secret)
        host.do(BeginQuiz("Quiz 299"))
        host.drop()
    finally:
        server.stop(finish=True)
        server.wait()
    assert 2 <= len(list(starts.iterdir())) <= 4  # Itself and a reader, which a busy computer may have to start again.
