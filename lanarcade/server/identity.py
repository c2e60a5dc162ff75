"""The id by which clients know this computer's server from one evening to the next, whatever its address."""

import secrets

from msgspec import Struct

from ..home import home
from ..stored import StoredFile


class _Stored(Struct):
    identity: str


def lasting_identity() -> str:
    file = StoredFile(home() / "server.json", _Stored, version=1)
    stored = file.load()
    if stored is None:
        file.save(stored := _Stored(secrets.token_hex(16)))
    return stored.identity
