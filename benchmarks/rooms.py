"""Whole rooms on a shared link: large events, their traffic, and black-outs."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence

from lanarcade.languages import tags
from lanarcade.protocol.requests import BeginClass, Create, Join, Ready

from .figure import Figure, percentile
from .link import Link, shaped_link
from .processes import peak_megabytes
from .room import Room, room_of, until

CROWD, QUESTIONS = 500, 5
PAIRINGS, ROUNDS = 2, 5


def soundness(work: str, room: Room, moves_each: int) -> Figure:
    players, drops = len(room.phones), sum(phone.link.drops for phone in room.phones)
    moves = sum(len(phone.moves) for phone in room.phones)
    measured = f"{room.finished} finished, {room.right_totals} right totals, {moves:,} moves, {drops} dropped links"
    met = room.right_totals == players and moves == players * moves_each and not drops
    return Figure(work, measured, f"all {players}, all {players * moves_each:,} moves, none dropped", met)


async def _quiz(players: int, extras: bool = False, languages: Sequence[str] = ("",)) -> tuple[Room, float, float]:
    """The room afterwards, the bytes that the quiz sent to a phone, and the server's peak memory."""
    async with room_of(players, languages=languages) as room:
        before = room.received
        await room.begin_quiz(QUESTIONS, extras)
        await room.finish()
        return room, (room.received - before) / players, peak_megabytes(room.server.pid)


def _reveal_delay(work: str, room: Room) -> Figure:
    p99 = percentile(room.reveal_delays() or [float("inf")], 0.99)
    return Figure(work, f"{p99 * 1e3:.0f} ms", "under 250 ms", p99 < 0.25, p99 * 1e3, "{:.0f}")


def quiz() -> Iterator[Figure]:
    with shaped_link():
        room, _, _ = asyncio.run(_quiz(CROWD))
    yield soundness(f"A quiz of {CROWD} phones", room, QUESTIONS)
    yield _reveal_delay(f"Last answer to the reveal, at {CROWD}: p99", room)


def quiz_languages() -> Iterator[Figure]:
    count = len(tags())
    with shaped_link():
        room, _, _ = asyncio.run(_quiz(CROWD, languages=tags()))
    yield soundness(f"A quiz of {CROWD} phones in {count} languages", room, QUESTIONS)
    yield _reveal_delay(f"Last answer to the reveal, at {CROWD} in {count} languages: p99", room)
    worded = 0
    for number in range(1, QUESTIONS + 1):
        read = {(phone.link.hello.language, phone.asked.get(number, "")) for phone in room.phones}
        worded += len(read) == len({words for _, words in read if words}) == count
    yield Figure(
        "Questions that each language read in its own words", f"{worded}", f"all {QUESTIONS}", worded == QUESTIONS
    )


def class_event() -> Iterator[Figure]:
    async def play() -> Room:
        async with room_of(CROWD) as room:
            await room.host.do(BeginClass({"pairings": PAIRINGS, "rounds": ROUNDS}))
            await room.finish(110)
            return room

    with shaped_link():
        yield soundness(f"A class event of {CROWD} phones", asyncio.run(play()), PAIRINGS * ROUNDS)


def bytes_by_room() -> Iterator[Figure]:
    with shaped_link():
        (small, few, _), (large, many, _) = (asyncio.run(_quiz(players, extras=True)) for players in (30, 1000))
    measured = f"{few / 1e3:.1f} kB to {many / 1e3:.1f} kB, {many / few:.2f}×"
    measured += f" (with arriving, {small.received / 30e3:.1f} kB to {large.received / 1000e3:.1f} kB)"
    met = many < 1.5 * few and (small.finished, large.finished) == (30, 1000)
    yield Figure("Bytes to one phone in a quiz, from 30 players to 1,000", measured, "under 1.5×", met, many / few)


def bytes_by_match() -> Iterator[Figure]:
    async def bytes_a_round(rounds: int) -> float:
        async with room_of(2, "--pace=0", thinking=(0, 0)) as room:
            owner, guest = room.phones
            await owner.do(Create("steal-share", {"rounds": rounds}))
            await until(lambda: owner.table)
            assert owner.table
            await guest.do(Join(owner.table.table))
            before = room.received
            for phone in room.phones:
                await phone.do(Ready())
            if not await until(lambda: owner.results and guest.results, 60):
                raise TimeoutError("The match did not finish.")
            return (room.received - before) / 2 / rounds

    with shaped_link():
        short, long = (asyncio.run(bytes_a_round(rounds)) for rounds in (100, 1000))
    measured = f"{short:,.0f} to {long:,.0f}, {long / short:.2f}×"
    yield Figure(
        "Bytes a round, from a match of 100 rounds to 1,000", measured, "under 1.5×", long < 1.5 * short, long / short
    )


def _black_out(work: str, players: int, seconds: float, lean: bool) -> Iterator[Figure]:
    questions = 3

    async def play(link: Link) -> Room:
        async with room_of(players, lean=lean) as room:
            await room.begin_quiz(questions)
            await room.reach_question(2)
            await asyncio.sleep(1.5)  # Everyone has had a chance to score, and some have answered this one too.
            with link.blacked_out():
                await asyncio.sleep(seconds)
            await room.finish(75)
            return room

    with shaped_link() as link:
        room = asyncio.run(play(link))
    returns = Counter(min(phone.link.welcomes - 1, 2) for phone in room.phones)
    answers, due = sum(len(phone.answered_at) for phone in room.phones), players * questions
    measured = (
        f"{returns[1]} reconnected once, {returns[2]} more often and {returns[0]} had no need; "
        f"{room.finished} finished, {room.right_totals} right totals, {answers:,} of {due:,} answers"
    )
    met = not returns[2] and room.right_totals == players and answers == due
    yield Figure(work, measured, "once at most, and no point lost", met)


def short_drop() -> Iterator[Figure]:
    return _black_out(f"All {CROWD} drop for 5 s", CROWD, 5, lean=True)


def long_drop() -> Iterator[Figure]:
    return _black_out(f"All {CROWD} drop for 90 s", CROWD, 90, lean=True)


def full_form_drop() -> Iterator[Figure]:
    return _black_out("100 clients without the lean form drop for 5 s", 100, 5, lean=False)


def quiz_memory() -> Iterator[Figure]:
    room, _, megabytes = asyncio.run(_quiz(1000))
    measured = f"{megabytes:.0f} MB at its peak, {room.right_totals:,} right totals"
    met = megabytes < 100 and room.right_totals == 1000
    yield Figure("1,000 in one quiz, on plain loopback", measured, "under 100 MB", met)
