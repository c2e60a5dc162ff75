"""The verbose log of every message."""

import logging

import msgspec

from ...engine.phrase import ENGLISH
from ...engine.refusal import Refusal
from ...engine.text import printable

log = logging.getLogger("lanarcade.wire")
# Fields that prove who someone is, or that only one seat may see. Events are public, and tell the rest.
_MASKED = frozenset(
    {"secret", "password", "host_secret", "invitation", "link", "move", "view", "prompt", "board", "data"}
)


def is_tracing() -> bool:
    return log.isEnabledFor(logging.DEBUG)


def trace(address: str, arrow: str, item: msgspec.Struct | Refusal) -> None:
    if isinstance(item, Refusal):
        text = f"({item.code})"
    else:
        whole = msgspec.to_builtins(item, enc_hook=ENGLISH.say)
        fields = {key: _mask(value) if key in _MASKED else value for key, value in whole.items()}
        text = msgspec.json.encode(fields).decode()
    log.debug("%s %s %s", address, arrow, printable(text))


def _mask(value: object) -> object:
    if isinstance(value, dict):
        return {key: inner if key == "type" else "***" for key, inner in value.items()}
    return value if value in (None, "") else "***"
