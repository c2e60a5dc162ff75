"""A simulated player, who answers at random and keeps their own count of what they have earned."""

import asyncio
import time
from random import Random

from lanarcade.engine.model import Reply
from lanarcade.games.steal_share.model import RoundScored, StealShareView
from lanarcade.games.steal_share.scoring import SHARE, STEAL
from lanarcade.games.trivia.model import Seen, TriviaView
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import (
    Accepted,
    LessonStep,
    LiveEvent,
    LobbyState,
    Message,
    Picture,
    Refused,
    Results,
    TableState,
    Update,
)
from lanarcade.protocol.requests import Hello, Play, Request

from .page_link import PageLink

Turn = tuple[int, int]  # A match, and a question or round in it.
AnswerKey = dict[int, tuple[tuple[int, ...], int]]  # By question: the right choices, and the most that they earn.


class Phone:
    def __init__(self, address: Address, hello: Hello, thinking: tuple[float, float]) -> None:
        self.event: LiveEvent | None = None
        self.table: TableState | None = None
        self.lobby: LobbyState | None = None
        self.step: LessonStep | None = None
        self.charts: list[tuple[float, Results]] = []  # For a host: each, with when it came.
        self.last_move_at = 0.0
        self.question = 0  # The latest that it has been shown.
        self.results = 0
        self.answered_at: dict[int, float] = {}  # These two are by question.
        self.revealed_at: dict[int, float] = {}
        self.put_up_at: dict[int, float] = {}  # So are these three.
        self.pictured_at: dict[int, float] = {}
        self.opened_at: dict[int, float] = {}
        self.asked: dict[int, str] = {}  # Each question's words.
        self.key: AnswerKey = {}
        self.moves: dict[Turn, int] = {}  # Those that the server said it took.
        self._given: dict[int, int] = {}  # By question. The word that an answer was taken can be lost with the link.
        self._points: dict[int, int] = {}  # By question, as each reveal said.
        self._coins = 0
        self._prompted: set[Turn] = set()
        self._thinking = thinking
        self._rng = Random(hello.name)
        self.link = PageLink(address, hello, self._hear, self._rng)

    @property
    def finished(self) -> bool:
        return self.event is not None and self.event.phase == "over"

    async def ask(self, request: Request) -> Accepted | Refused:
        answer: asyncio.Future[Accepted | Refused] = asyncio.Future()
        self.link.send(request, lambda it: None if answer.done() else answer.set_result(it))
        async with asyncio.timeout(30):  # In Python 3.11, `wait_for` can swallow a cancellation.
            return await answer

    async def do(self, request: Request) -> None:
        if isinstance(answer := await self.ask(request), Refused):
            raise RuntimeError(f"{request} was refused: {answer.reason}")

    def has_right_total(self, key: AnswerKey) -> bool:
        """A right answer earns from half the points to all, by the server's clock. Its reveal, if seen, says which."""
        least = most = self._coins
        choices = self._given | {question: choice for (_, question), choice in self.moves.items()}
        for question, (correct, points) in key.items():
            low, high = (points // 2, points) if choices.get(question) in correct else (0, 0)
            if question in self._points:
                if not low <= self._points[question] <= high:
                    return False
                low = high = self._points[question]
            least, most = least + low, most + high
        rows = self.event.standings if self.event else ()
        return any(row.person.player == self.link.hello.player and least <= row.points <= most for row in rows)

    def _hear(self, message: Message) -> None:
        match message:
            case LiveEvent():
                self.event = message
            case LessonStep():
                self.step = message
            case Results():
                self.charts.append((time.perf_counter(), message))
            case TableState():
                self.table = message
            case LobbyState():
                self.lobby = message
            case Picture() if message.start + len(message.data) == message.size:
                self.pictured_at[number := len(self.pictured_at) + 1] = time.perf_counter()
                self.link.send(Play(Seen(number)))
            case Update(seat=int(seat)):
                self._see(message, seat)

    def _see(self, update: Update, seat: int) -> None:
        view = update.view
        self.results += update.outcome is not None
        if isinstance(view, TriviaView):
            self.question = view.question.number
            (self.put_up_at if view.reading else self.opened_at).setdefault(self.question, time.perf_counter())
            if view.reveal:
                self.asked[self.question] = view.question.text
                self.revealed_at.setdefault(self.question, time.perf_counter())
                self.key[self.question] = view.reveal.correct, view.question.points
                self._points[self.question] = view.reveal.earned[seat]
        elif isinstance(view, StealShareView):
            for scored in (event for event in update.events if isinstance(event, RoundScored)):
                if (choice := self.moves.get((update.match, scored.round))) is not None or not scored.late[seat]:
                    own = scored.choices[seat] if choice is None else (SHARE, STEAL)[choice]
                    self._coins += view.payoffs.coins(own, scored.choices[1 - seat])
        prompt = view.prompt(seat) if view and not update.paused else None
        if prompt and (turn := (update.match, prompt.id)) not in self._prompted:
            self._prompted.add(turn)
            choice, typed = self._rng.randrange(len(prompt.choices) or 1000), prompt.kind == "text"
            asyncio.get_running_loop().call_later(self._rng.uniform(*self._thinking), self._move, turn, choice, typed)

    def _move(self, turn: Turn, choice: int, typed: bool) -> None:
        def answered(answer: Accepted | Refused) -> None:
            if isinstance(answer, Accepted) or answer.code == "already_moved":
                self.moves.setdefault(turn, choice)
            else:
                self._prompted.discard(turn)  # If the game was paused, the same question will be put again.

        self.answered_at[turn[1]], self._given[turn[1]] = time.perf_counter(), choice
        self.last_move_at = time.perf_counter()
        self.link.send_move(Play(Reply(turn[1], str(choice) if typed else choice), turn[0]), answered)
