"""Who may come in: the password, the lock, bans and the host's secret."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable

from ...archive.open_events import Door
from ...engine.refusal import Refusal
from ...protocol.messages import HouseRules
from ...protocol.requests import Hello
from ..config import Config
from .rate_limiter import RateLimiter

FREE_GUESSES = 5
GUESS_SECONDS = 5  # Once they are used up, an address earns another this often.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that can be misread.


def new_host_secret() -> str:
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))


def _same(guess: str, truth: str) -> bool:
    """In constant time. Hashing first hides the length as well."""
    return hmac.compare_digest(*(hashlib.sha256(text.encode(errors="replace")).digest() for text in (guess, truth)))


class Admission:
    def __init__(self, config: Config) -> None:
        self.password = self._first_password = config.password
        self.muted = False
        self.host_secret = config.host_secret
        self._capacity = config.limits.clients
        self._insiders: set[str] | None = None  # While locked, those who were here at the time.
        self._bans: list[set[str]] = []  # Each is a player's id, and their device if it is known.
        self._banned_addresses: set[str] = set()
        self._guesses = RateLimiter(FREE_GUESSES, GUESS_SECONDS)

    def check(self, hello: Hello, keys: set[str], address: str, headcount: int, returning: bool) -> None:
        """Raises Refusal. A host always gets in, and so does a player whose place is being kept."""
        if hello.host_secret:
            self.check_host(hello.host_secret, address)
        if hello.host_secret or returning:
            return
        if self.has_banned(keys) or address in self._banned_addresses:
            raise Refusal("banned", "The host has banned you from this server.")
        if self.password and not hello.password:
            raise Refusal("password", "This server needs a password.")
        if self.password and not self._guess(hello.password, self.password, address):
            raise Refusal("wrong_password", "That is not the password.")
        if self._insiders is not None and not keys & self._insiders:
            raise Refusal("locked", "The host has locked this server to newcomers.")
        if headcount >= self._capacity:
            raise Refusal("server_full", "The server is full. Try again when someone leaves.")

    def check_host(self, secret: str, address: str) -> None:
        if not self._guess(secret.strip(), self.host_secret, address):
            raise Refusal("wrong_host_secret", "That is not this server's host secret.")

    def lock(self, insiders: Iterable[str] | None) -> None:
        self._insiders = None if insiders is None else set(insiders)

    def ban(self, keys: set[str], address: str | None) -> None:
        self._bans.append(keys)
        if address:
            self._banned_addresses.add(address)

    def has_banned(self, keys: set[str]) -> bool:
        return any(ban & keys for ban in self._bans)

    def pardon(self) -> None:
        self._bans.clear()
        self._banned_addresses.clear()

    def door(self) -> Door:
        password = None if self.password == self._first_password else self.password
        insiders = None if self._insiders is None else frozenset(self._insiders)
        return Door(password, insiders, tuple(map(frozenset, self._bans)), frozenset(self._banned_addresses))

    def restore(self, door: Door) -> None:
        self.password = self.password if door.password is None else door.password
        self.lock(door.insiders)
        self._bans, self._banned_addresses = [set(ban) for ban in door.bans], set(door.banned_addresses)

    def house(self, host: bool) -> HouseRules:
        return HouseRules(host, self.muted, self._insiders is not None, bool(self.password), len(self._bans))

    def _guess(self, guess: str, truth: str, address: str) -> bool:
        if not self._guesses.allows(address):
            raise Refusal("too_many_guesses", f"Too many wrong guesses. Wait {GUESS_SECONDS} seconds.")
        if _same(guess, truth):
            return True
        self._guesses.count(address)
        return False
