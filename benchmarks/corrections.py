"""A teacher corrects a large quiz on the host's page: while it is in the room, and from the records."""

import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from lanarcade.protocol.requests import BeginQuiz, GiveName, Steer
from lanarcade.quiz.native import pack_bytes

from .figure import Figure
from .processes import TICKS_A_SECOND, Served, ask_host_page, cpu_seconds
from .room import Room, room_of, until
from .rooms import CROWD

QUESTIONS, PRESSES = 20, 5
BETWEEN_PRESSES = 1.0


class _Press(NamedTuple):
    seconds: float
    processor_seconds: float  # The server's and its children's.


def _post(server: Served, route: str, **body: object) -> Any:
    return ask_host_page(str(server.address), server.host_secret, route, **body)


def _processor_seconds(pid: int) -> float:
    children = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return cpu_seconds(pid) + sum(map(int, children)) / TICKS_A_SECOND


def _presses(server: Served, event: str, report_after: Callable[[Any], Any]) -> list[_Press]:
    """Each changes the right answer to the first question, and must be answered with the marks that follow."""
    presses = []
    for key in ([1 + number % 3] for number in range(PRESSES)):
        time.sleep(BETWEEN_PRESSES)
        began, used = time.perf_counter(), _processor_seconds(server.pid)
        correction = {"type": "set_key", "question": 1, "correct": key}
        report = report_after(_post(server, "correct", event=event, correction=correction))
        presses.append(_Press(time.perf_counter() - began, _processor_seconds(server.pid) - used))
        first = next(one for one in report["questions"] if one["number"] == 1)
        chose = next(count for text, count, _ in first["others"] if text == first["choices"][key[0]])
        if (first["answered"], sum(one["cells"][0] for one in report["pupils"])) != (CROWD, chose):
            raise RuntimeError("The marks did not follow the correction.")
    return presses


async def _play(room: Room) -> str:
    """Returns the event's id."""
    host = room.host
    await host.do(BeginQuiz("Large", {"leaderboard": True}))
    for number, phone in enumerate(room.phones):
        await phone.do(GiveName(f"Pupil {number}"))
    deadline, ready = time.monotonic() + 400, (f"{CROWD} students in", f"{CROWD} of {CROWD} answered")
    while not host.finished and time.monotonic() < deadline:
        if (step := host.step) and (step.status in ready or step.next in ("NEXT QUESTION", "RESULTS")):
            await host.do(Steer("next", step.moment))
        await asyncio.sleep(0.1)
    await until(lambda: room.finished == CROWD)
    assert host.event
    return host.event.event


async def _corrected(pack: Path) -> tuple[list[_Press], list[_Press]]:
    async with room_of(CROWD, f"--questions={pack}", thinking=(0.1, 1.0)) as room:
        server, event = room.server, await _play(room)
        live = await asyncio.to_thread(_presses, server, event, lambda _: _post(server, "look")["report"][1])
        await room.host.do(BeginQuiz("Large", {}))
        return live, await asyncio.to_thread(_presses, server, event, lambda answer: answer["report"])


def corrections() -> Iterator[Figure]:
    items = [{"question": f"{n}?", "choices": ["Ash", "Elm", "Fir", "Oak"], "correct": 1} for n in range(QUESTIONS)]
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder, "large.json")).write_bytes(pack_bytes("Large", items))
        found = asyncio.run(_corrected(pack))
    for which, presses in zip(("the quiz in the room", "an old quiz"), found, strict=True):
        seconds, used = (median(column) for column in zip(*presses, strict=True))
        yield Figure(
            f"A correction to {which}, from the press to the new marks, at {CROWD} pupils and {QUESTIONS} questions",
            f"{seconds * 1e3:.0f} ms, with {used * 1e3:.0f} ms of processor time",
            "under 1 s",
            seconds < 1,
            seconds * 1e3,
            "{:.0f}",
        )
