"""Trivia: a JSON object a line."""

import unicodedata

from ...engine.outcome import Outcome
from ...engine.refusal import Refusal
from ...engine.text import LONGEST_NAME, checked_name, is_control
from ...protocol.classic import GUEST, Translator, is_waiting, read_object, write_object
from ...protocol.messages import Accepted, Message, TableState, Update
from ...protocol.requests import Play, QuickPlay, Rename, Request
from .model import Answer, Asked, Revealed, TriviaView
from .rules import Trivia


class TriviaTranslator(Translator[TriviaView]):
    """Is silent while a question is open: the known client takes any packet then to mean that time is up."""

    port = 8000

    def __init__(self) -> None:
        super().__init__()
        self._named = False
        self._last_headcount = ""
        self._names: list[str] = []  # By seat.
        self._question = 0  # The one that is open and still lacks this player's answer.

    def _hear(self, frame: bytes) -> list[Request]:
        fields = read_object(frame)
        kind, name, answer = str(fields.get("type")).lower(), fields.get("name"), fields.get("answer")
        if kind == "name" and isinstance(name, str) and not self._named:
            self._named = True
            return [Rename(_tidy(name), ref=0), QuickPlay(Trivia.name)]
        if kind == "answer" and type(answer) is int and self._question:
            move, self._question = Answer(self._question, answer - 1), 0
            return [Play(move)]
        return []

    def _notice(self, message: Message) -> list[bytes]:
        return [write_object(type="response", successful=True)] if isinstance(message, Accepted) else []

    def _look_around(self, table: TableState) -> list[bytes]:
        if table.match and table.match.running:
            self._names = [person.name for person in table.match.roster]
        if not is_waiting(table):
            return []
        headcount = f"{sum(member.ready for member in table.members)} of {table.quorum}"
        told, self._last_headcount = self._last_headcount, headcount
        return [] if told == headcount else [_message(f"Waiting for players: {headcount} ready.")]

    def _show(self, update: Update, view: TriviaView, seat: int) -> list[bytes]:
        lines = [] if self._playing else [_message(f"The match is starting: {', '.join(self._names)}.")]
        for event in update.events:
            if isinstance(event, Asked):
                self._question = event.number
                lines.append(_question(event))
            elif isinstance(event, Revealed):
                self._question = 0
                lines.append(_message(self._result(event)))
        if update.outcome:
            lines.append(_message(self._verdict(update.outcome)))
        return lines

    def _result(self, reveal: Revealed) -> str:
        correct = " or ".join(str(choice + 1) for choice in reveal.correct)
        gains = [f"{self._names[seat]} gets {points} points." for seat, points in enumerate(reveal.earned) if points]
        return f"The correct answer was {correct}. {' '.join(gains) or 'Nobody gets the points.'}"

    def _verdict(self, outcome: Outcome) -> str:
        if not outcome.winners:
            return "Game over. Nobody scored, so there is no winner."
        names = " and ".join(self._names[seat] for seat in outcome.winners)
        verb = "The winner is" if len(outcome.winners) == 1 else "It is a tie. The winners are"
        return f"Game over. {verb} {names}, with {max(outcome.scores)} points."


def _tidy(name: str) -> str:
    """The protocol has no way to ask for another name, so any name is made to fit."""
    spaced = "".join(" " if is_control(character) else character for character in name)
    try:
        return checked_name(" ".join(unicodedata.normalize("NFC", spaced).split())[:LONGEST_NAME])
    except Refusal:
        return GUEST


def _message(content: str) -> bytes:
    return write_object(type="message", content=content)


def _question(asked: Asked) -> bytes:
    choices = "".join(f"{number}. {' '.join(text.split())}\n" for number, text in enumerate(asked.choices, 1))
    return write_object(type="question", question=f"{asked.text} ({asked.points} points)\n{choices}")
