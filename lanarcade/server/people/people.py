"""Who is on the server, and how each proves it."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice

from ...engine.phrase import ENGLISH, Language
from ...engine.refusal import Refusal
from ...engine.text import LONGEST_NAME, checked_name
from ...protocol.person import AVATARS, name_to_match
from ...protocol.requests import Hello
from .lookalikes import likenesses
from .player import Player

_LOOKED_AT = 200  # A room with more people than this has long run out of faces.
_COUNTED = 20  # Namesakes are numbered in order up to here.


def lettered(digits: str) -> str:
    """An id from hexadecimal digits, which alone a spreadsheet may take for a number, as with 12e345."""
    return f"id{digits}"


def identify(hello: Hello) -> tuple[str, str]:
    """A player's own id and secret. The id is a hash of the secret, so it lasts with nothing stored here."""
    secret = hello.secret if hello.secret or hello.player else secrets.token_urlsafe(24)
    return lettered(hashlib.sha256(secret.encode()).hexdigest()[:20]), secret


def device_of(hello: Hello) -> str:
    return hello.device and hashlib.sha256(hello.device.encode()).hexdigest()[:20]


def unique_name(name: str, taken: Collection[str]) -> str:
    """The name, numbered if need be. `taken` holds the `likenesses` of the names in use."""
    # Counting all the way up would take a crowd of namesakes quadratic time.
    guesses = (_COUNTED + secrets.randbelow(4 * len(taken)) for _ in count())
    suffixes = (f" {number}" if number > 1 else "" for number in chain(range(1, _COUNTED), guesses))
    candidates = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(candidate for candidate in candidates if not any(form in taken for form in likenesses(candidate)))


class People:
    """Everyone who is connected, or dropped and still keeps a seat."""

    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self._names: set[str] = set()
        self.imposed: dict[str, str] = {}  # By id and by device, the name that a host has chosen.
        self.crowned = frozenset[str]()  # The ids of the last night's winners, here or not.

    def __iter__(self) -> Iterator[Player]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    @property
    def language(self) -> Language:
        """For what is made once for the whole room: a host's, or with no host here, that of most people."""
        spoken = [one.language for one in self if one.host] or [one.language for one in self]
        return Counter(spoken).most_common(1)[0][0] if spoken else ENGLISH

    def get(self, player_id: str) -> Player | None:
        return self.by_id.get(player_id)

    def add(self, player_id: str, name: str, avatar: str, device: str = "", any_face: bool = False) -> Player:
        if avatar not in AVATARS:
            avatar = self._free_face(AVATARS[sum(player_id.encode()) % len(AVATARS)])
        elif any_face:
            suggested, avatar = avatar, self._free_face(avatar)
            name = name_to_match(name, suggested, avatar)
        player = Player(player_id, "", avatar, device=device)
        imposed = self.imposed.get(player_id) or self.imposed.get(device)
        player.named_by_host = imposed is not None
        player.crowned = player_id in self.crowned
        self.rename(player, imposed or name)
        self.by_id[player_id] = player
        return player

    def rename(self, player: Player, name: str, avatar: str = "") -> None:
        name = checked_name(name)
        self._names -= likenesses(player.name)
        player.name = unique_name(name, self._names)
        self._names |= likenesses(player.name)
        if avatar in AVATARS:
            player.avatar = avatar

    def go_by(self, player: Player, real_name: str) -> None:
        """As much of it as fits on a screen. With none, they go by their nickname again."""
        real_name, player.nickname = (
            real_name or player.nickname or player.name,
            (player.nickname or player.name) * bool(real_name),
        )
        fitting = real_name[: LONGEST_NAME + 1].rpartition(" ")[0] if real_name[LONGEST_NAME:] else real_name
        with suppress(Refusal):
            self.rename(player, fitting.rstrip(",") or real_name[:LONGEST_NAME])

    def crown(self, champions: Iterable[str]) -> None:
        before, self.crowned = self.crowned, frozenset(champions)
        for player in filter(None, map(self.get, before ^ self.crowned)):
            player.crowned = player.id in self.crowned

    def impose(self, player: Player) -> None:
        """Their present name is the host's choice."""
        player.named_by_host = True
        self.imposed |= dict.fromkeys(player.keys, player.name)

    def _free_face(self, wish: str) -> str:
        """One that the fewest wear."""
        worn = Counter(player.avatar for player in islice(self, _LOOKED_AT))
        return min((wish, *AVATARS), key=worn.__getitem__)

    def remove(self, player: Player) -> None:
        del self.by_id[player.id]
        self._names -= likenesses(player.name)
