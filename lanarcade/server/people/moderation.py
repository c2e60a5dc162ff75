"""What a host can do, and the chat that a host keeps in order."""

from collections.abc import Callable

from msgspec.structs import replace

from ...archive.open_events import House
from ...engine.refusal import Refusal
from ...engine.text import checked_chat
from ...engine.words import sentences, t
from ...protocol import requests
from ...protocol.messages import EMOTES, Notice, Said
from ..way_in import UNKNOWN
from .admission import Admission
from .people import People
from .player import Player
from .rate_limiter import RateLimiter
from .real_names import RealNames

_REMOVED = ("removed", t("The host has removed you from the server."))


class Moderation:
    def __init__(self, admission: Admission, people: People, names: RealNames) -> None:
        self._admission, self._people, self._names = admission, people, names
        self._muted: set[str] = set()  # By id and by device, so that coming back does not undo it.
        self._removed_while_away: set[str] = set()
        self._chatter = RateLimiter(burst=6, seconds=1)

    def tell_if_removed(self, player_id: str) -> None:
        """Raises Refusal, once. Otherwise a phone that was locked at the time would dial straight back in."""
        if player_id in self._removed_while_away:
            self._removed_while_away.remove(player_id)
            raise Refusal(*_REMOVED)

    def greet(self, player: Player) -> None:
        player.muted = bool(player.keys & self._muted)
        house = self._admission.house(player.host)
        player.update(
            replace(
                house,
                silenced=player.muted,
                asks_name=self._names.asks(player),
                student=self._names.shown.get(player.id, ""),
            )
        )

    def greet_all(self) -> None:
        for player in self._people:
            self.greet(player)

    def say(self, player: Player, request: requests.Chat | requests.Emote) -> None:
        if (self._admission.muted or player.muted) and not player.host:
            raise Refusal("muted", t("The host has muted the chat."))
        if not self._chatter.allows(player.id):
            raise Refusal("slow_down", t("Not so fast. Give the others a turn."))
        if isinstance(request, requests.Chat):
            said = Said(player.id, player.name, text=checked_chat(request.text), table=player.table)
        elif request.emote in EMOTES:
            said = Said(player.id, player.name, emote=request.emote, table=player.table)
        else:
            raise Refusal("bad_text", t("The emotes are: {names}.", names=", ".join(EMOTES)))
        self._chatter.count(player.id)
        for listener in self._people:
            if listener.table == player.table:
                listener.send(said)

    def eject(self, request: requests.Eject, send_away: Callable[[Player, Refusal], None]) -> None:
        player = self._guest(request.player)
        if request.ban == "no":
            if player.away:
                self._removed_while_away.add(player.id)
            send_away(player, Refusal(*_REMOVED))
            return
        if request.ban == "address" and player.outside:
            self._check_own_address(player)
        self._admission.ban(player.keys, player.caller.address if request.ban == "address" else None)
        for other in self._sharing_with(player):
            send_away(other, Refusal("banned", t("The host has banned you from this server.")))

    def rename(self, request: requests.RenamePlayer) -> Player:
        self._people.rename(player := self._find(request.player), request.name)
        if not player.host:
            self._people.impose(player)
        player.send(Notice(t("The host has renamed you {name}.", name=player.name)))
        return player

    def mute(self, request: requests.Mute) -> None:
        if request.player is None:
            for player in self._people if self._admission.muted != request.muted else ():
                player.send(
                    Notice(t("The host has muted the chat.") if request.muted else t("The host has opened the chat."))
                )
            self._admission.muted = request.muted
            return
        for other in self._sharing_with(self._guest(request.player)):
            self._muted = self._muted | other.keys if request.muted else self._muted - other.keys
            other.send(Notice(t("The host has muted you.") if request.muted else t("The host lets you chat again.")))

    def lock_door(self, request: requests.LockDoor) -> None:
        self._admission.lock([player.id for player in self._people] if request.locked else None)

    def house(self) -> House:
        admission, names = self._admission, dict(self._people.imposed)
        return House(
            admission.host_secret, admission.door(), admission.muted, frozenset(self._muted), names, self._names.sharing
        )

    def restore(self, house: House) -> None:
        self._admission.restore(house.door)
        self._admission.muted, self._muted = house.chat_muted, set(house.muted)
        self._people.imposed, self._names.sharing = dict(house.names), house.sharing

    def _check_own_address(self, player: Player) -> None:
        advice = t("Ban just this guest, and then change the invitation.")
        if player.caller == UNKNOWN:
            cause = t("That address is the proxy's, which everyone outside shares.")
            raise Refusal("shared_address", sentences(cause, advice))
        if any(other.caller == player.caller and not other.keys & player.keys for other in self._people):
            cause = t("Other guests share that address, as a whole hall may.")
            raise Refusal("shared_address", sentences(cause, advice))

    def _find(self, player_id: str) -> Player:
        if player := self._people.get(player_id):
            return player
        raise Refusal("no_such_player", t("That player has left."))

    def _guest(self, player_id: str) -> Player:
        player = self._find(player_id)
        if player.host:
            raise Refusal("is_host", t("That player is a host."))
        return player

    def _sharing_with(self, player: Player) -> list[Player]:
        """They, and any other guest on their device."""
        return [other for other in self._people if other.keys & player.keys and not other.host]
