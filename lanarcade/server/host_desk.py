"""What a host can do, and the chat that a host keeps in order. Only the lobby thread is here."""

from collections.abc import Callable

from ..games.rules import Refusal
from ..protocol import requests
from ..protocol.messages import EMOTES, Notice, Said
from ..protocol.text import checked_chat
from .door import Door, Pacer
from .floor import Floor
from .people import People
from .player import Player


class HostDesk:
    def __init__(self, door: Door, people: People, floor: Floor, expel: Callable[[Player, Refusal], None]) -> None:
        self._door = door
        self._people = people
        self._floor = floor
        self._expel = expel
        self._muted: set[str] = set()  # By id, so that coming back does not undo it.
        self._chatter = Pacer(burst=6, seconds=1)

    def greet(self, player: Player) -> None:
        player.muted = player.id in self._muted
        player.send(self._door.house(player.host))

    def say(self, player: Player, request: requests.Chat | requests.Emote) -> None:
        if (self._door.muted or player.muted) and not player.host:
            raise Refusal("muted", "The host has muted the chat.")
        if player.table and player.table.anonymous:
            raise Refusal("muted", "There is no chat at an anonymous table.")
        if not self._chatter.allows(player.id):
            raise Refusal("slow_down", "Not so fast. Give the others a turn.")
        if isinstance(request, requests.Chat):
            said = Said(player.id, player.name, text=checked_chat(request.text))
        elif request.emote in EMOTES:
            said = Said(player.id, player.name, emote=request.emote)
        else:
            raise Refusal("bad_text", f"The emotes are: {', '.join(EMOTES)}.")
        self._chatter.count(player.id)
        for listener in self._people:
            if listener.table is player.table:
                listener.send(said)

    def command(self, request: requests.Request) -> None:
        """The caller has checked that it comes from a host."""
        rules = self._door.house(False)
        match request:
            case requests.Eject():
                self._eject(self._guest(request.player), request.ban)
            case requests.Pardon():
                self._door.pardon()
            case requests.RenamePlayer():
                self._rename(self._find(request.player), request.name)
            case requests.Mute(player=None):
                self._door.muted = request.muted
            case requests.Mute(player=str(player_id)):
                self._guest(player_id).muted = request.muted
                (self._muted.add if request.muted else self._muted.discard)(player_id)
            case requests.LockDoor():
                self._door.lock([player.id for player in self._people] if request.locked else None)
            case requests.SetPassword():
                self._door.password = request.password
            case requests.Nudge():
                self._floor.find(request.table).nudge()
        if self._door.house(False) != rules:
            for player in self._people:
                self.greet(player)

    def _find(self, player_id: str) -> Player:
        if player := self._people.get(player_id):
            return player
        raise Refusal("no_such_player", "That player has left.")

    def _guest(self, player_id: str) -> Player:
        player = self._find(player_id)
        if player.host:
            raise Refusal("is_host", "That player is a host.")
        return player

    def _eject(self, player: Player, ban: str) -> None:
        if ban == "no":
            self._expel(player, Refusal("removed", "The host has removed you from the server."))
        else:
            self._door.ban(player.id, player.address if ban == "address" else None)
            self._expel(player, Refusal("banned", "The host has banned you from this server."))

    def _rename(self, player: Player, name: str) -> None:
        self._people.rename(player, name)
        player.named_by_host = not player.host
        player.send(Notice(f"The host has renamed you {player.name}."))
        if player.table:
            player.table.announce()
