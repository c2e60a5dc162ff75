"""Game of Three: a JSON object a WebSocket frame."""

from ...engine.model import Left
from ...engine.refusal import Refusal
from ...protocol.classic import Translator, is_waiting, read_object, write_object
from ...protocol.messages import Message, Refused, TableState, Update
from ...protocol.requests import Play, QuickPlay, Request
from .model import Add, Open, ThreeView
from .rules import GameOfThree


class ThreeTranslator(Translator[ThreeView]):
    """The known client answers every GAME_START and MOVE with a move, so those go only to whoever must move."""

    port = 8080
    path = "/game"

    def __init__(self) -> None:
        super().__init__()
        self._told_to_wait = False
        self._turn = -1
        self._prompt: list[bytes] = []  # Empty unless it is this player's turn.

    def open(self) -> list[Request]:
        return [*super().open(), QuickPlay(GameOfThree.name)]

    def _hear(self, frame: bytes) -> list[Request]:
        if not frame.strip():
            return []
        if not self._prompt:
            raise Refusal("not_your_turn", "It is not your turn.")
        move = read_object(frame).get("move")
        result, added = (move.get("resultingnumber"), move.get("addednumber")) if isinstance(move, dict) else ("", "")
        if type(result) is int and self._turn == 0:
            return [Play(Open(result))]
        if type(result) is int and type(added) is int:
            return [Play(Add(self._turn, added, result))]
        raise Refusal("wrong_move", 'A move looks like {"move":{"resultingNumber":19,"addedNumber":1}}.')

    def _notice(self, message: Message) -> list[bytes]:
        if not isinstance(message, Refused):
            return []
        return [_info(message.reason), *(self._prompt if message.code == "wrong_move" else ())]

    def _look_around(self, table: TableState) -> list[bytes]:
        if self._told_to_wait or not is_waiting(table):
            return []
        self._told_to_wait = True
        return [_info("Waiting for an opponent.")]

    def _show(self, update: Update, view: ThreeView, seat: int) -> list[bytes]:
        """A turn waits for its move, so no update can pass over one of this player's: the view is enough."""
        if update.outcome:
            if Left(1 - seat, "left") in update.events:
                return [write_object(messageType="OPPONENT_DISCONNECTED")]
            return [write_object(messageType="GAME_WIN" if seat in update.outcome.winners else "GAME_OVER")]
        if view.turn == self._turn:
            return []
        self._turn = view.turn
        self._prompt = [_prompt(view)] if view.mover == seat else []
        return list(self._prompt)


def _prompt(view: ThreeView) -> bytes:
    if view.opening is None:
        return write_object(messageType="GAME_START")
    added = view.chain[-1].added if view.chain else 0
    return write_object(messageType="MOVE", move={"resultingNumber": view.number, "addedNumber": added})


def _info(text: str) -> bytes:
    return write_object(messageType="INFO", text=text)
