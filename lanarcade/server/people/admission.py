"""Who may come in: the invitation, the password, the lock, bans and the host's secret."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable

from ...archive.open_events import Door
from ...engine.refusal import Refusal
from ...engine.text import LONGEST_NAME
from ...engine.words import t
from ...protocol.messages import HouseRules
from ...protocol.public_link import plain_invitation, proof
from ...protocol.requests import Hello, Knock, SetPassword
from ..config import Config
from ..way_in import Caller
from .guesses import Guesses
from .people import device_of

FREE_GUESSES = 5
GUESS_SECONDS = 5  # Once they are used up, an address earns another this often.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that can be misread.


def new_host_secret() -> str:
    return _groups(4)


def new_invitation() -> str:
    """About 44 bits: at 5,000 tries a second, a guesser needs 80 years on average."""
    return _groups(3)


def _groups(size: int) -> str:
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(size)) for _ in range(size))


def _same(guess: str, truth: str) -> bool:
    """In constant time. Hashing first hides the length as well."""
    return hmac.compare_digest(*(hashlib.sha256(text.encode(errors="replace")).digest() for text in (guess, truth)))


class Admission:
    def __init__(self, config: Config) -> None:
        self.password = self._first_password = config.password
        self.muted = False
        self.host_secret = config.host_secret
        self.invitation, self._identity = config.invitation, config.identity
        self._capacity = config.limits.clients
        self._insiders: set[str] | None = None  # While locked, those who were here at the time.
        self._bans: list[set[str]] = []  # Each is a player's id, and their device if it is known.
        self._banned_addresses: set[str] = set()
        self._guesses = Guesses(FREE_GUESSES, GUESS_SECONDS)

    def check_invited(self, caller: Caller, invitation: str, host_secret: str = "") -> None:
        """It comes before every other check, so that a stranger learns nothing. Any thread may ask. Raises Refusal.

        Both codes are too long to guess, so wrong ones are not counted, and cannot shut out a hall that has them right.
        """
        if not caller.outside or (host_secret and _same(host_secret.strip(), self.host_secret)):
            return
        if not invitation:
            raise Refusal("invitation", t("You need an invitation. It is the code at the end of the host's link."))
        if not _same(plain_invitation(invitation), plain_invitation(self.invitation)):
            raise Refusal(
                "wrong_invitation", t("That invitation is mistyped or out of date. Ask the host for the link.")
            )

    def change_invitation(self) -> None:
        """Whoever used up the guesses from outside needed the old one."""
        self.invitation = new_invitation()
        self._guesses.forgive_outsiders()

    def identity_for(self, caller: Caller, knock: Knock) -> str:
        """Any thread may ask. Raises Refusal."""
        if knock.challenge:
            return proof(self.host_secret, knock.challenge)
        self.check_invited(caller, knock.invitation, knock.host_secret)
        return self._identity

    def check(self, hello: Hello, keys: set[str], caller: Caller, headcount: int, returning: bool) -> None:
        """Raises Refusal. A host always gets in, and so does a player whose place is being kept."""
        if hello.host_secret:
            self.check_host(hello.host_secret, caller)
        if hello.host_secret or returning:
            return
        if self.has_banned(keys) or caller.address in self._banned_addresses:
            raise Refusal("banned", t("The host has banned you from this server."))
        if self.password and not hello.password:
            raise Refusal("password", t("This server needs a password."))
        guest = device_of(hello) or hello.name[:LONGEST_NAME]
        if self.password and not self._guess(hello.password, self.password, caller, guest):
            raise Refusal("wrong_password", t("That is not the password."))
        if self._insiders is not None and not keys & self._insiders:
            raise Refusal("locked", t("The host has locked this server to newcomers."))
        if headcount >= self._capacity:
            raise Refusal("server_full", t("The server is full. Try again when someone leaves."))

    def check_host(self, secret: str, caller: Caller) -> None:
        """From outside, wrong guesses are not counted. The host's own window would share them with every stranger."""
        guess, truth = secret.strip(), self.host_secret
        if not (_same(guess, truth) if caller.outside else self._guess(guess, truth, caller)):
            raise Refusal("wrong_host_secret", t("That is not this server's host secret."))

    def set_password(self, request: SetPassword) -> None:
        self.password = request.password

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
        bans = tuple(map(frozenset, self._bans))
        return Door(password, insiders, bans, frozenset(self._banned_addresses), self.invitation)

    def restore(self, door: Door) -> None:
        self.password = self.password if door.password is None else door.password
        self.lock(door.insiders)
        self._bans, self._banned_addresses = [set(ban) for ban in door.bans], set(door.banned_addresses)

    def house(self, host: bool) -> HouseRules:
        return HouseRules(host, self.muted, self._insiders is not None, bool(self.password), len(self._bans))

    def _guess(self, guess: str, truth: str, caller: Caller, guest: str = "") -> bool:
        if not self._guesses.allows(caller, guest):
            raise Refusal(
                "too_many_guesses", t("Too many wrong guesses. Wait {seconds} seconds.", seconds=GUESS_SECONDS)
            )
        if _same(guess, truth):
            return True
        self._guesses.count(caller, guest)
        return False
