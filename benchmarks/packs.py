"""The window's server, opening with a teacher's years of quizzes in its folder."""

import socket
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from lanarcade.protocol.codec import decode_message, encode
from lanarcade.protocol.messages import Accepted, Lessons, Refused
from lanarcade.protocol.requests import VERSION, BeginQuiz, Hello
from lanarcade.quiz.native import item_of, pack_bytes
from lanarcade.quiz.packs import SECONDS_TO_READ, built_in

from .figure import Figure
from .hosted import hosted
from .processes import PATIENCE

QUIZZES, QUESTIONS, STARTS = 300, 20, 5
HUGE = 100_000  # The most questions that a file may hold.


def many_quizzes() -> Iterator[Figure]:
    for huge in (False, True):
        seconds = median(_seconds_to_begin(huge) for _ in range(STARTS))
        work = f"From opening to beginning the last of {QUIZZES} quizzes" + ", beside a huge file" * huge
        yield Figure(work, f"{seconds:.2f} s", "under 2 s", seconds < 2, seconds)


def _fill(folder: Path, huge: bool) -> set[str]:
    """Returns the quizzes' titles."""
    folder.mkdir()
    items = [item_of(question) for pack in built_in().values() for question in pack]
    titles = [f"Quiz {number:03}" for number in range(QUIZZES)]
    for number, title in enumerate(titles):
        chosen = [items[(number + at) % len(items)] for at in range(QUESTIONS)]
        (folder / f"{title}.pack.json").write_bytes(pack_bytes(title, chosen))
    if huge:  # Its name puts it first in the folder.
        (folder / "A.txt").write_text("".join(f"Is it {n}?\nA. Yes\nB. No\nANSWER: A\n\n" for n in range(HUGE)))
    return set(titles)


def _seconds_to_begin(huge: bool) -> float:
    """From before the server's process starts, until all are offered and the last has begun."""
    with tempfile.TemporaryDirectory() as home:
        titles = _fill(Path(home, "packs"), huge)
        began = time.monotonic()
        with hosted(Path(home)) as (started, news):
            link = socket.create_connection(("127.0.0.1", started.port), PATIENCE)
            lines = link.makefile("rb")
            messages = (decode_message(line.rstrip()) for line in lines)
            link.sendall(encode(Hello(VERSION, "Host", host_secret=started.host_secret)) + b"\n")
            next(one for one in messages if isinstance(one, Lessons) and titles <= dict(one.packs).keys())
            link.sendall(encode(BeginQuiz(max(titles), ref=1)) + b"\n")
            answer = next(one for one in messages if isinstance(one, Accepted | Refused))
            seconds = time.monotonic() - began
            assert isinstance(answer, Accepted), answer
            news.get(timeout=SECONDS_TO_READ)  # The reports come last, so no reader is left to slow the next start.
        lines.close()
        link.close()
    return seconds
