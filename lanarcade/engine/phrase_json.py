"""JSON in which phrases stay phrases: for replays, for an event's facts, and between processes.

A phrase is written as `{"$": [form, parts...]}` where a string would stand. Typed text is always a string, so it can
never be taken for one. What is sent to a client is written by its `Language` instead.
"""

import json
from typing import Any, TypeVar, overload

import msgspec

from .phrase import Phrase

T = TypeVar("T")
_MARK = b'{"$":['


def written(value: object) -> dict[str, list[Any]]:
    if not isinstance(value, Phrase):
        raise NotImplementedError(type(value))
    return {"$": [value.form, *value.parts]}


def _read(fields: dict[str, Any]) -> object:
    return Phrase(*fields["$"]) if fields.keys() == {"$"} and isinstance(fields["$"], list) else fields


encoder = msgspec.json.Encoder(enc_hook=written)
encode = encoder.encode


@overload
def decode(data: bytes | str, type: type[T]) -> T: ...
@overload
def decode(data: bytes | str, type: Any = Any) -> Any: ...
def decode(data: bytes | str, type: Any = Any) -> Any:
    """As `msgspec.json.decode`, and raises the same. A type that holds `Raw` cannot hold phrases too."""
    if _MARK not in (data := data.encode() if isinstance(data, str) else bytes(data)):
        return msgspec.json.decode(data, type=type)
    try:
        value = json.loads(data, object_hook=_read)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise msgspec.DecodeError(f"It is not JSON, or a phrase in it is damaged: {error!r}") from None
    return msgspec.convert(value, type, str_keys=True)


def to_builtins(value: object) -> Any:
    """As `msgspec.to_builtins`, with phrases left in place."""
    return decode(encode(value))
