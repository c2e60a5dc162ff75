"""The secret that every player on this computer shares, which a host's mutes, bans and renames follow."""

import secrets

from msgspec import Struct

from ..home import home
from ..stored import StoredFile


class _Stored(Struct):
    secret: str


def device_secret() -> str:
    file = StoredFile(home() / "device.json", _Stored, version=1)
    if (stored := file.load()) is None:
        file.save(stored := _Stored(secrets.token_hex(16)))
    return stored.secret
