"""A player's secrets and trusted certificates. A running client holds one profile, so a second takes the next."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct

from ..engine.words import t
from ..home import home
from ..protocol.address import Address
from ..stored import StoredFile

log = logging.getLogger(__name__)
VERIFIED = "verified"  # In place of a fingerprint, for a certificate that an authority vouches for.


class Role(Struct, frozen=True, omit_defaults=True):
    """Who a window is on its server, and what it does there."""

    name: str = ""
    projecting: bool = False
    sitting_out: bool = False
    host_secret: str = ""  # The one with which it claimed the controls of a server that it does not run.
    hosting: Address | None = None  # Where the server that it runs listens.


class _Stored(Struct):
    secrets: dict[str, tuple[str, str]] = {}  # By server: the player's id and secret.
    certificates: dict[str, str] = {}  # By address.
    visiting: tuple[Address, ...] = ()  # Still set at the next start if the client never said goodbye.
    role: Role = Role()  # So is this.

    @property
    def interrupted(self) -> bool:
        return bool(self.visiting or self.role.hosting)


class Profile:
    """With `lasting` off, or no folder to write in, it remembers only while it is open.

    A `bot` has profiles of its own, so that it never takes a person's seat or plays under their id.
    A profile that was left visiting may have a seat waiting: a client that `resumes` prefers it, and others avoid it.
    """

    def __init__(self, lasting: bool = True, bot: str = "", resumes: bool = False) -> None:
        self._lock: BaseFileLock | None = None
        self._file = self._claim(home() / "profiles" / bot, resumes) if lasting else None
        self._stored = (self._file.load() if self._file else None) or _Stored()

    @property
    def location(self) -> str:
        return str(self._file.path) if self._file else t("this run's memory")

    @property
    def visiting(self) -> tuple[Address, ...]:
        return self._stored.visiting

    @property
    def role(self) -> Role:
        return self._stored.role

    def set_visiting(self, addresses: Iterable[Address], role: Role | None = None) -> None:
        visit = tuple(addresses), role or Role()
        if visit != (self.visiting, self.role):
            self._stored.visiting, self._stored.role = visit
            self._save()

    def credentials(self, server: str) -> tuple[str, str]:
        return self._stored.secrets.get(server, ("", ""))

    def remember(self, server: str, player: str, secret: str) -> None:
        if self.credentials(server) != (player, secret):
            self._stored.secrets = self._stored.secrets | {server: (player, secret)}
            self._save()

    def certificate(self, address: Address) -> str | None:
        return self._stored.certificates.get(str(address))

    def trust(self, addresses: Iterable[Address], fingerprint: str) -> None:
        self._stored.certificates = self._stored.certificates | dict.fromkeys(map(str, addresses), fingerprint)
        self._save()

    def close(self) -> None:
        self._file = None
        if self._lock:
            self._lock.release()

    def _save(self) -> None:
        if file := self._file:
            file.save(self._stored)

    def _claim(self, folder: Path, resumes: bool) -> StoredFile[_Stored] | None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            numbers = sorted(int(path.stem) for path in folder.glob("*.json") if path.stem.isdecimal())
            left = [number for number in numbers if (_file(folder, number).load() or _Stored()).interrupted]
            for number in chain(left if resumes else (), (number for number in count(1) if number not in left)):
                # The system lets go of it however the process ends.
                self._lock = FileLock(folder / f"{number}.lock", blocking=False, thread_local=False)
                with suppress(Timeout):
                    self._lock.acquire()
                    return _file(folder, number)
        except OSError as error:
            log.warning("Cannot keep a profile in %s: %s", folder, error.strerror)
        return None


def _file(folder: Path, number: int) -> StoredFile[_Stored]:
    return StoredFile(folder / f"{number}.json", _Stored, version=1)
