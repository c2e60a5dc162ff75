"""The verbose log of every message."""

import logging

import msgspec

from ..games.rules import Refusal
from ..protocol.text import printable

log = logging.getLogger("lanarcade.wire")
# Fields that prove who someone is, or that only one seat may see.
_MASKED = frozenset({"secret", "password", "host_secret", "move", "choice", "hand", "algorithm"})


def trace(address: str, arrow: str, item: msgspec.Struct | Refusal) -> None:
    if not log.isEnabledFor(logging.DEBUG):
        return
    if isinstance(item, Refusal):
        text = f"({item.code})"
    else:
        text = msgspec.json.encode(_masked(msgspec.to_builtins(item))).decode()
    log.debug("%s %s %s", address, arrow, printable(text))


def _masked(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: _mask(inner) if key in _MASKED else _masked(inner) for key, inner in value.items()}


def _mask(value: object) -> object:
    if isinstance(value, dict):
        return {key: inner if key == "type" else "***" for key, inner in value.items()}
    return value if value in (None, "") else "***"
