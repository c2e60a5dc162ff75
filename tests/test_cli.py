import hashlib
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from pathlib import Path

import msgspec
import pytest

from lanarcade.children import child_command
from lanarcade.cli.main import main
from lanarcade.protocol.address import parse_address
from lanarcade.protocol.codec import MOST_BRACKETS, encode
from lanarcade.protocol.messages import Accepted
from lanarcade.protocol.requests import ClaimHost, Create, Hello, QuickPlay
from lanarcade.server.child_messages import Started
from lanarcade.server.config import Config
from tests.support import PATIENCE, Client, make_certificate


@contextmanager
def running(module, *arguments, command=None, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    with subprocess.Popen([*(command or [sys.executable, "-m", module]), *arguments], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(players, *flags):
    """A server process, then that many clients of it."""
    with running("lanarcade", "serve", "127.0.0.1", "0", *flags, "--no-classic") as process, ExitStack() as stack:
        assert "Join at" in process.stdout.readline()
        port = parse_address(process.stdout.readline()).port
        clients = [Client(port) for _ in range(players)]
        for client in clients:
            stack.callback(client.drop)
        yield process, *(client.hello("Ann") for client in clients)


def banner(process):
    """The port that a server prints, and what its other lines say after a colon."""
    lines = list(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
    return parse_address(lines[1]).port, dict(line.strip().partition(": ")[::2] for line in lines)


def question_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode([{"question": text, "choices": ["Yes", "No"], "correct": 1}]))
    return str(path)


@pytest.mark.parametrize(
    ("words", "culprit"),
    [
        (["dance"], "dance"),
        (["serve", "127.0.0.1", "0", "--loud"], "--loud"),
        (["serve", "127.0.0.1", "65536"], "65536"),
        (["serve", "127.0.0.1", "0", "99"], "MAX_QUEUE"),
        (["serve", "127.0.0.1", "0", "6", "0"], "BUFFER_SIZE"),
        (["serve", "127.0.0.1", "0", "--trivia-players", "1"], "--trivia-players"),
        (["serve", "127.0.0.1", "0", "--pace", "nan"], "--pace"),
        (["serve", "127.0.0.1", "0", "--move-timeout", "0"], "--move-timeout"),
        (["serve", "127.0.0.1", "0", "--max-clients", "9" * 400], "--max-clients"),
        (["serve", "127.0.0.1", "0", "--two\nlines"], "--two"),
    ],
)
def test_a_bad_flag_costs_one_line(words, culprit, capsys):
    with pytest.raises(SystemExit) as caught:
        main(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert caught.value.code == 2
    assert culprit in line and "--help" in line


def test_text_that_the_output_cannot_encode_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with running("lanarcade", "quiz", question_file(tmp_path / "山.json", "Is it high?")) as process:
        out, errors = process.communicate(timeout=PATIENCE)
    assert "?.json.\n" in out and not errors


def test_a_port_in_use_costs_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running("lanarcade", "serve", "127.0.0.1", str(port)) as process:
            out, errors = process.communicate(timeout=PATIENCE)
    (line,) = errors.splitlines()
    assert (process.returncode, out) == (1, "")
    assert f"Port {port} is in use" in line


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_on_a_free_port_until_a_signal(stop):
    flags = ("--pace", "0.5", "--move-timeout", "7", "--verbose", "--no-classic")
    with running("lanarcade", "serve", "127.0.0.1", "0", *flags) as process:
        assert "Join at" in process.stdout.readline()
        ann = Client(parse_address(process.stdout.readline()).port).hello("Ann")
        ann.do(Create("steal-share"))
        assert (ann.mirror.welcome.pace, ann.table.options["move_time"]) == (0.5, 7)
        # The deepest message allowed must fit the small stacks that only a real server process has.
        depth = MOST_BRACKETS - 1
        ann.send(b'{"ref":9,"x":' + b"[" * depth + b"]" * depth + b',"type":"leave"}\n')
        assert ann.answer(9) == Accepted(9)
        process.send_signal(stop)
        assert ann.last_word().code == "closing"
        ann.drop()
        out, log = process.stdout.read(), process.stderr.read()
        assert (process.wait(PATIENCE), out.splitlines()[-1]) == (0, "Stopped.")
    assert '"type":"create"' in log
    assert "Traceback" not in log and ann.mirror.welcome.secret not in log


def test_max_queue_holds_with_a_buffer_of_one_byte():
    with serving(4, "1", "1") as (_, *seated, fourth):
        for client in seated:
            client.do(QuickPlay("rps"))
        assert seated[2].sees(lambda view: view.queue) == (2,)
        assert fourth.refusal(QuickPlay("rps")) == "queue_full"


def test_quick_trivia_waits_for_its_players_and_asks_from_the_named_file(tmp_path):
    path = question_file(tmp_path / "pub.json", "Is it open?")
    with serving(3, "--trivia-players", "3", "--questions", path) as (process, *clients):
        for client in clients:
            client.do(QuickPlay("trivia"))
        view = clients[0].sees(lambda view: view)
        assert (view.scores, view.questions, view.question.text) == ((0, 0, 0), 1, "Is it open?")
        assert process.stderr.readline() == "Loaded 1 question from pub.json as Pub.\n"


def test_the_packs_folder_is_private_and_a_broken_file_in_it_is_only_reported(home):
    question_file(home / "packs" / "club.json", "Is it late?")
    (home / "packs" / "broken.json").write_text('[{"question":')
    with serving(1) as (process, ann):
        assert ann.refusal(Create("trivia", {"pack": "Club"}, ("normal",))) == "bad_option"
        assert "Could not load broken.json" in process.stderr.readline()
        assert "from club.json as Club" in process.stderr.readline()
        assert "Guests cannot play 1 of your packs" in process.stderr.readline()


@pytest.mark.parametrize(("text", "cause"), [('[\n{"question": oops}]', "line 2"), ("", "empty"), (None, "")])
def test_a_broken_or_missing_questions_file_costs_one_line(tmp_path, text, cause):
    path = tmp_path / "pub.json"
    if text is not None:
        path.write_text(text)
    with running("lanarcade", "serve", "127.0.0.1", "0", "--questions", str(path)) as process:
        out, errors = process.communicate(timeout=PATIENCE)
    (line,) = errors.splitlines()
    assert (process.returncode, out) == (1, "")
    assert "Could not load pub.json" in line and cause in line


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has systemd.")
def test_the_host_secret_stays_out_of_systemds_log(monkeypatch, home):
    reading, writing = os.pipe()
    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(writing).st_dev}:{os.fstat(writing).st_ino}")
    flags = "127.0.0.1", "0", "--no-classic", "--public-url", "https://example.edu/"
    with running("lanarcade", "serve", *flags, stdout=writing, stderr=writing), os.fdopen(reading) as log:
        os.close(writing)
        logged = list(takewhile(lambda line: "Ctrl-C" not in line, log))
        secret = (file := home / "host.txt").read_text().split()[-1]
        assert secret not in "".join(logged) and str(file) in logged[-1] and file.stat().st_mode & 0o777 == 0o600
        ann = Client(next(parse_address(line).port for line in logged if line.startswith("  127.")))
        assert ann.hello("Ann", host_secret=secret).until(lambda mirror: mirror.house.host)
        ann.drop()


@pytest.mark.parametrize(("flags", "password"), [((), "from-env"), (("--password", "from-flag"), "from-flag")])
def test_a_password_shuts_the_classic_ports_and_the_printed_secret_makes_a_host(monkeypatch, flags, password):
    monkeypatch.setenv("LANARCADE_PASSWORD", "from-env")
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")  # As a desktop's terminal has it.
    with running("lanarcade", "serve", "127.0.0.1", "0", *flags) as process:
        port, lines = banner(process)
        assert "Classic ports" not in lines
        eve, ann = Client(port), Client(port)
        eve.send(Hello(1, "Eve"))
        assert eve.last_word().code == "password"
        ann.hello("Ann", password=password).do(ClaimHost(lines["Host secret, for the key button in a window"]))
        assert ann.mirror.house.host
        eve.drop()
        ann.drop()


def test_the_printed_fingerprint_is_that_of_the_certificate_served(tmp_path):
    (certificate, key), trust = make_certificate(tmp_path)
    with running("lanarcade", "serve", "127.0.0.1", "0", "--tls-cert", certificate, "--tls-key", key) as process:
        port, lines = banner(process)
        ann = Client(port, trust).hello("Ann")
        served = hashlib.sha256(ann.socket.getpeercert(binary_form=True)).hexdigest()
        ann.drop()
    assert "".join(lines["Certificate fingerprint"].split()).lower() == served


@pytest.mark.parametrize(
    ("key", "cause"), [(None, "both"), ("missing.pem", "No such file"), ("certificate.pem", "matching pair")]
)
def test_an_unusable_key_costs_one_line(tmp_path, key, cause):
    (certificate, _), _ = make_certificate(tmp_path)
    flags = ["--tls-cert", certificate, *(["--tls-key", str(tmp_path / key)] if key else [])]
    with running("lanarcade", "serve", "127.0.0.1", "0", *flags) as process:
        out, errors = process.communicate(timeout=PATIENCE)
    (line,) = errors.splitlines()
    assert (process.returncode, out) == (1, "")
    assert cause in line


def test_a_hosted_server_reports_its_port_and_ends_with_its_input():
    with running("", command=child_command("lanarcade.server.child_main", "quiet")) as process:
        print(encode(Config("127.0.0.1", 0)).decode(), file=process.stdin, flush=True)
        ann = Client(msgspec.json.decode(process.stdout.readline(), type=Started).port).hello("Ann")
        process.stdin.close()
        assert ann.last_word().code == "closing"
        ann.drop()
        assert process.wait(PATIENCE) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's scheduler is tuned")
def test_the_servers_threads_keep_to_one_core():
    with serving(2) as (process, *_):
        threads = [int(task.name) for task in Path(f"/proc/{process.pid}/task").iterdir()]
        cores = {core for thread in threads for core in os.sched_getaffinity(thread)}
        policies = set(map(os.sched_getscheduler, threads))
    assert len(threads) > 4 and len(cores) == 1 and policies == {os.SCHED_BATCH}
