"""What one guest costs a room by repeating a request as fast as the server allows."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from lanarcade.protocol import requests as to
from lanarcade.protocol.requests import Request

from .figure import Figure
from .link import shaped_link
from .phone import Phone
from .room import Room, room_of, until

PLAYERS = 30
Habit = tuple[Sequence[Request], Sequence[Request]]  # What the guest asks first, and what it then repeats.


def _habits(quiz: int, table: int) -> dict[str, Habit]:
    """The guest begins as one of the quiz's players. `table` is a bystander's."""
    renames = [to.Rename("Tick", "cat"), to.Rename("Tock", "fox")]
    talk = [to.Chat("words " * 33), to.Emote("wow")]
    return {
        "rename in the quiz": ([], renames),
        "chat in the quiz": ([], talk),
        "refused requests": ([], [to.Start(), to.Steer("pause"), to.Play({"type": "reply", "prompt": 0, "value": 0})]),
        "watch and leave": ([], [to.Leave(), to.Watch(quiz)]),
        "sit out": ([to.Leave()], [to.SitOut(False), to.SitOut()]),
        "rename and chat in the lobby": ([to.SitOut(), to.Leave()], renames + talk),
        "create and quick play": ([], [to.Create("rps"), to.Leave(), to.QuickPlay("three"), to.Leave()]),
        "options and bots": ([], [to.Create("trivia"), to.Configure({"seats": 9}), to.AddBot(), to.Leave()]),
        "join and leave": ([], [to.Join(table), to.Leave()]),
        "ready": ([to.Join(table)], [to.Ready(), to.Ready(False)]),
    }


async def _repeat(guest: Phone, habit: Habit) -> None:
    """The server slows a client that waits for each answer, and never drops it."""
    first, repeated = habit
    for request in first:
        await guest.ask(request)
    for request in cycle(repeated):
        await guest.ask(request)


async def _rates(room: Room, others: Sequence[Phone], question: int) -> list[float]:
    """The bytes a second to each, from now until that question is asked."""
    before, began = [phone.link.received for phone in others], time.monotonic()
    await room.reach_question(question)
    return [(phone.link.received - had) / (time.monotonic() - began) for phone, had in zip(others, before, strict=True)]


async def _play() -> list[Figure]:
    questions = len(_habits(0, 0)) + 2  # The first shows the usual traffic, and the last brings the podium.
    async with room_of(PLAYERS) as room:
        guest, idler, sitter = [await room.visitor(name) for name in ("Guest", "Idler", "Sitter")]
        for bystander in (idler, sitter):
            await bystander.do(to.SitOut())
        await room.begin_quiz(questions)
        await room.reach_question(1)
        await sitter.do(to.Create("steal-share"))
        await until(lambda: sitter.table and guest.table)
        assert sitter.table and guest.table
        others = [*room.phones, idler, sitter]
        usual = await _rates(room, others, 2)
        added = {}
        for question, (name, habit) in enumerate(_habits(guest.table.table, sitter.table.table).items(), 3):
            repeating = asyncio.create_task(_repeat(guest, habit))
            rates = await _rates(room, others, question)
            if not repeating.cancel() or guest.link.drops:
                cause = repeating.exception() if repeating.done() else None
                raise ConnectionError(f"The guest was cut off during: {name}.") from cause
            added[name] = max(rate - before for rate, before in zip(rates, usual, strict=True))
        await room.finish()
    worst = max(added, key=lambda name: added[name])
    reveals, due = sum(len(phone.revealed_at) for phone in room.phones), PLAYERS * questions
    work, most = "One guest at the rate limit", added[worst] / 1e3
    return [
        Figure(f"{work}: most added to another phone", f"{most:.2f} kB/s ({worst})", "under 2 kB/s", most < 2, most),
        Figure(f"{work}: reveals that arrive", f"{reveals} of {due}", "all", reveals == due),
    ]


def busy_guest() -> Iterator[Figure]:
    with shaped_link():
        yield from asyncio.run(_play())
