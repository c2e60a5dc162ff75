"""Messages to JSON and back."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Union

import msgspec
from msgspec import Struct

from ..engine.game import AnyGame
from ..engine.model import Move, Reply
from ..engine.phrase import ENGLISH
from ..engine.refusal import Refusal
from ..engine.words import sentences, t
from ..games.built_in import GAMES
from .messages import Message
from .requests import VERSION, Hello, Knock, Play, Ref, Request

# Decoding recurses, and client threads have small stacks. No real request comes near this.
MOST_BRACKETS = 400


class Malformed(Refusal):
    """A frame that is no request. It keeps the frame's ref and language if that much could be read."""

    def __init__(self, reason: str, ref: int | None = None, code: str = "malformed", language: object = "") -> None:
        super().__init__(code, reason)
        self.ref, self.language = ref, language


class Unreadable(ValueError):
    """A message of a known type that holds something unknown, such as a later release's game."""


class _Envelope(Struct):
    type: str = ""
    version: int | None = None
    ref: Ref | None = None
    language: Any = ""


encode = ENGLISH.encode
_requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Union[tuple(Request.__subclasses__())])  # noqa: UP007
_messages: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Union[tuple(Message.__subclasses__())])  # noqa: UP007
_MESSAGE_TYPES = {kind.__struct_config__.tag for kind in Message.__subclasses__()}


def decode_request(frame: bytes) -> Request:
    if len(frame) > MOST_BRACKETS and frame.count(b"[") + frame.count(b"{") > MOST_BRACKETS:
        raise Malformed("That message is nested too deeply.")
    try:
        request = _requests.decode(frame)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _explain(frame, error) from None
    if isinstance(request, Hello | Knock) and request.version != VERSION:
        raise _other_version(request.version, request.language)
    if isinstance(request, Play) and isinstance(request.move, dict):
        _first_fit(request.move, _moves().get(str(request.move.get("type")), ()), request.ref)
    return request


def decode_move(fields: dict[str, Any], game: type[AnyGame]) -> Move:
    """Raises Refusal."""
    kinds = [kind for kind in _moves().get(fields.get("type"), ()) if kind is Reply or kind in game.moves]
    if not kinds:
        raise Refusal("wrong_game", t("That is not a move in {game}.", game=game.about.title))
    return _first_fit(fields, kinds)


def _first_fit(fields: dict[str, Any], kinds: Sequence[type[Move]], ref: int | None = None) -> Move:
    problem = "no game has a move of that type"
    for kind in kinds:
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            problem = str(error)[:200]
    raise Malformed(f"That move is not valid: {problem}.", ref)


@cache
def _moves() -> dict[object, list[type[Move]]]:
    """By tag. Games may each have a move of the same name."""
    kinds: dict[object, list[type[Move]]] = {Reply.__struct_config__.tag: [Reply]}
    for game in GAMES.values():
        for kind in game.moves:
            kinds.setdefault(kind.__struct_config__.tag, []).append(kind)
    return kinds


def decode_message(frame: bytes) -> Message | None:
    """None for a type that only a later release knows. Raises Unreadable, or ValueError if it is no message at all."""
    try:
        try:
            return _messages.decode(frame)
        except msgspec.ValidationError as error:
            kind = msgspec.json.decode(frame, type=_Envelope).type
            if kind in _MESSAGE_TYPES:
                raise Unreadable(str(error)) from None
            if kind:
                return None
            raise
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"That is not a message: {error}") from None


def _explain(frame: bytes, error: Exception) -> Malformed:
    try:
        envelope = msgspec.json.decode(frame, type=_Envelope)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Malformed('Send one UTF-8 JSON object a line, such as {"type":"hello","version":1,"name":"Ann"}.')
    if envelope.type in ("hello", "knock") and envelope.version is not None and envelope.version != VERSION:
        return _other_version(envelope.version, envelope.language)
    return Malformed(f"That message is not valid: {str(error)[:200]}.", envelope.ref)


def _other_version(theirs: int, language: object) -> Malformed:
    remedy = t("Update your LAN Arcade.") if theirs < VERSION else t("Ask the host to update their LAN Arcade.")
    cause = t(
        "This server speaks protocol version {ours} and your client speaks {theirs}.", ours=VERSION, theirs=theirs
    )
    return Malformed(sentences(cause, remedy), code="version", language=language)
