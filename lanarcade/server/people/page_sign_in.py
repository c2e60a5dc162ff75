"""Letting a browser into the host's page without showing the host's secret. Only the lobby thread is here.

A browser has a secret of its own. Either a host's window has vouched for it, or the browser shows a number,
which a host types in where they are signed in already. Whoever else sees that number gains nothing by it.
"""

import secrets
import time
from dataclasses import dataclass

from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol.requests import AllowPage
from ..way_in import Caller
from .rate_limiter import RateLimiter

LASTS_SECONDS = 300
MOST_WAITING = 200


@dataclass
class _Waiting:
    number: str
    until: float
    allowed: bool = False


class PageSignIn:
    def __init__(self) -> None:
        self._waiting: dict[str, _Waiting] = {}
        self._newcomers = RateLimiter(5, 10)

    def allow(self, request: AllowPage) -> None:
        if request.secret:
            self._waiting[request.secret] = _Waiting("", time.monotonic() + LASTS_SECONDS, True)
            return
        self._drop_expired()
        number = request.number
        waiting = next((one for one in self._waiting.values() if one.number == "".join(number.split()) != ""), None)
        if waiting is None:
            raise Refusal("no_such_page", t("No browser is showing that number. Check it, or reload the page there."))
        waiting.allowed = True

    def knows(self, secret: str) -> bool:
        self._drop_expired()
        return secret in self._waiting

    def ask(self, secret: str, caller: Caller) -> str | None:
        """The number to show, or None if the browser is let in. Raises Refusal."""
        self._drop_expired()
        if secret not in self._waiting:
            most = MOST_WAITING // 2 if caller.outside else MOST_WAITING  # Outsiders leave room for the LAN.
            if not self._newcomers.allows(caller.address) or len(self._waiting) >= most:
                raise Refusal("too_many_guesses", t("Too many tries. Wait 10 seconds."))
            self._newcomers.count(caller.address)
            taken = {one.number for one in self._waiting.values()}
            while (number := str(100_000 + secrets.randbelow(900_000))) in taken:
                pass
            self._waiting[secret] = _Waiting(number, time.monotonic() + LASTS_SECONDS)
        if not self._waiting[secret].allowed:
            return self._waiting[secret].number
        del self._waiting[secret]
        return None

    def _drop_expired(self) -> None:
        now = time.monotonic()
        self._waiting = {secret: one for secret, one in self._waiting.items() if one.until > now}
