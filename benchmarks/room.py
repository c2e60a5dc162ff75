"""A real server, its host, and a room of simulated phones."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from lanarcade.protocol.address import Address
from lanarcade.protocol.requests import VERSION, BeginParty, Hello, SitOut

from .link import POOR_HOST, poor_address
from .phone import Phone
from .processes import PATIENCE, Served, arcade

THINKING = (0.5, 3.0)
ARRIVALS_A_SECOND = 100


async def until(condition: Callable[[], object], seconds: float = PATIENCE) -> bool:
    """Whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    return bool(condition())


class Room:
    def __init__(self, server: Served, lean: bool, thinking: tuple[float, float]) -> None:
        self.server = server
        self.phones: list[Phone] = []  # The players who are measured.
        self._everyone: list[Phone] = []
        self._lean, self._thinking = lean, thinking
        self.host = self.dial("Host", server.host_secret)

    async def fill(self, players: int, languages: Sequence[str] = ("",)) -> None:
        for number in range(players):
            self.phones.append(self.dial(f"Pupil {number + 1}", language=languages[number % len(languages)]))
            await asyncio.sleep(1 / ARRIVALS_A_SECOND)
        if not await until(lambda: all(phone.link.up for phone in self._everyone)):
            raise ConnectionError("Not every phone got in.")
        await self.host.do(SitOut())

    async def visitor(self, name: str) -> Phone:
        phone = self.dial(name)
        await until(lambda: phone.link.up)
        return phone

    async def begin_quiz(self, questions: int, extras: bool = False) -> None:
        """With a party's `extras`, a phone cannot work out its own total."""
        rules = dict.fromkeys(("estimates", "streaks", "wager"), extras)
        await self.host.do(BeginParty(("trivia",), {"trivia": {"questions": questions, **rules}}))

    async def reach_question(self, number: int) -> bool:
        return await until(lambda: any(phone.question >= number for phone in self.phones), 2 * PATIENCE)

    async def finish(self, seconds: float = 90) -> None:
        """Waits for the podium. An event that is stuck shows in `finished`."""
        await until(lambda: self.finished == len(self.phones), seconds)

    @property
    def finished(self) -> int:
        return sum(phone.finished for phone in self.phones)

    @property
    def right_totals(self) -> int:
        key = {question: answer for phone in self.phones for question, answer in phone.key.items()}
        return sum(phone.finished and phone.has_right_total(key) for phone in self.phones)

    @property
    def received(self) -> int:
        return sum(phone.link.received for phone in self.phones)

    def reveal_delays(self) -> list[float]:
        """For each question and phone, the seconds from the room's last answer to the reveal."""
        delays = []
        for question in {question for phone in self.phones for question in phone.answered_at}:
            last = max(phone.answered_at.get(question, 0) for phone in self.phones)
            delays += [phone.revealed_at.get(question, float("inf")) - last for phone in self.phones]
        return delays

    def hang_up(self) -> None:
        for phone in self._everyone:
            phone.link.hang_up()

    def address_for(self, phone: int) -> Address:
        address = self.server.address
        return Address(poor_address(phone), address.port) if address.host == POOR_HOST else address

    def dial(self, name: str, host_secret: str = "", language: str = "") -> Phone:
        hello = Hello(
            VERSION,
            name,
            host_secret=host_secret,
            pictures=True,
            scenes=("trivia", "steal-share"),
            lean=self._lean,
            device=f"the device of {name}" if self._lean else "",
            language=language,
        )
        self._everyone.append(phone := Phone(self.address_for(len(self._everyone)), hello, self._thinking))
        return phone


@asynccontextmanager
async def room_of(
    players: int,
    *flags: str,
    lean: bool = True,
    thinking: tuple[float, float] = THINKING,
    poor: bool = False,
    languages: Sequence[str] = ("",),
) -> AsyncIterator[Room]:
    """A `poor` room is for use inside `poor_link`. The phones take the `languages` in turn."""
    with arcade(*flags, host=POOR_HOST if poor else "127.0.0.1") as server:
        room = Room(server, lean, thinking)
        try:
            await room.fill(players, languages)
            yield room
        finally:
            room.hang_up()
