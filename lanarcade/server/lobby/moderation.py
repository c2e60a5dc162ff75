"""What a host can do, and the chat that a host keeps in order. Only the lobby thread is here."""

from collections.abc import Callable

from msgspec.structs import replace

from ...engine.refusal import Refusal
from ...engine.text import checked_chat
from ...protocol import requests
from ...protocol.messages import EMOTES, Notice, Said
from ..journal import Rulings
from .admission import Admission
from .people import People
from .player import Player
from .rate_limiter import RateLimiter
from .real_names import RealNames
from .tables import Tables


class Moderation:
    def __init__(
        self,
        admission: Admission,
        people: People,
        names: RealNames,
        tables: Tables,
        expel: Callable[[Player, Refusal], None],
    ) -> None:
        self._admission = admission
        self._people, self._names = people, names
        self._tables = tables
        self._expel = expel
        self._muted: set[str] = set()  # By id and by device, so that coming back does not undo it.
        self._chatter = RateLimiter(burst=6, seconds=1)

    def greet(self, player: Player) -> None:
        player.muted = bool(player.keys & self._muted)
        player.send(
            replace(self._admission.house(player.host), silenced=player.muted, asks_name=self._names.asks(player))
        )

    def say(self, player: Player, request: requests.Chat | requests.Emote) -> None:
        if (self._admission.muted or player.muted) and not player.host:
            raise Refusal("muted", "The host has muted the chat.")
        if (table := self._tables.of(player)) and (table.anonymous or table.in_lesson):
            raise Refusal("muted", "There is no chat at an anonymous table, or in a lesson.")
        if not self._chatter.allows(player.id):
            raise Refusal("slow_down", "Not so fast. Give the others a turn.")
        if isinstance(request, requests.Chat):
            said = Said(player.id, player.name, text=checked_chat(request.text), table=player.table)
        elif request.emote in EMOTES:
            said = Said(player.id, player.name, emote=request.emote, table=player.table)
        else:
            raise Refusal("bad_text", f"The emotes are: {', '.join(EMOTES)}.")
        self._chatter.count(player.id)
        for listener in self._people:
            if listener.table == player.table:
                listener.send(said)

    def command(self, request: requests.Request) -> None:
        """The caller has checked that it comes from a host."""
        rules = self._admission.house(False)
        match request:
            case requests.Eject():
                self._eject(self._guest(request.player), request.ban)
            case requests.Pardon():
                self._admission.pardon()
            case requests.RenamePlayer():
                self._rename(self._find(request.player), request.name)
            case requests.Mute(player=None):
                for player in self._people if self._admission.muted != request.muted else ():
                    player.send(Notice(f"The host has {'muted' if request.muted else 'opened'} the chat."))
                self._admission.muted = request.muted
            case requests.Mute(player=str(player_id)):
                self._mute(self._guest(player_id), request.muted)
            case requests.LockDoor():
                self._admission.lock([player.id for player in self._people] if request.locked else None)
            case requests.SetPassword():
                self._admission.password = request.password
            case requests.Nudge():
                self._tables.find(request.table).nudge()
        if self._admission.house(False) != rules:
            for player in self._people:
                self.greet(player)

    def rulings(self) -> Rulings:
        admission = self._admission
        return Rulings(admission.door(), admission.muted, frozenset(self._muted), dict(self._people.imposed))

    def restore(self, rulings: Rulings) -> None:
        """Before anyone has arrived."""
        self._admission.restore(rulings.door)
        self._admission.muted, self._muted = rulings.chat_muted, set(rulings.muted)
        self._people.imposed = dict(rulings.names)

    def _find(self, player_id: str) -> Player:
        if player := self._people.get(player_id):
            return player
        raise Refusal("no_such_player", "That player has left.")

    def _guest(self, player_id: str) -> Player:
        player = self._find(player_id)
        if player.host:
            raise Refusal("is_host", "That player is a host.")
        return player

    def _sharing_with(self, player: Player) -> list[Player]:
        """They, and any other guest on their device."""
        return [other for other in self._people if other.keys & player.keys and not other.host]

    def _mute(self, player: Player, muted: bool) -> None:
        for other in self._sharing_with(player):
            self._muted = self._muted | other.keys if muted else self._muted - other.keys
            self.greet(other)
            other.send(Notice("The host has muted you." if muted else "The host lets you chat again."))

    def _eject(self, player: Player, ban: str) -> None:
        if ban == "no":
            self._expel(player, Refusal("removed", "The host has removed you from the server."))
        else:
            self._admission.ban(player.keys, player.address if ban == "address" else None)
            for other in self._sharing_with(player):
                self._expel(other, Refusal("banned", "The host has banned you from this server."))

    def _rename(self, player: Player, name: str) -> None:
        self._people.rename(player, name)
        if not player.host:
            self._people.impose(player)
        player.send(Notice(f"The host has renamed you {player.name}."))
        if table := self._tables.of(player):
            table.announce(player)
