"""The public link: telling the room of it, and noticing that the way in from outside has failed."""

import logging
import time

from ...protocol import requests
from ...protocol.messages import PublicLink
from ..live.link_watch import AT_ONCE_SECONDS, devices, dropped_together, quiet_since
from ..people.player import Player
from ..way_in import State
from .parts import Parts

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.5


class Inviting:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._dropped: dict[str, float] = {}  # By device, when a guest from outside lost their link.
        self._lost: set[str] = set()  # The devices that went together, until one is back or another comes.
        self._watching = False
        self.public = PublicLink()  # Any thread may read this.
        self._announce()

    def set_way_in(self, state: State, url: str) -> None:
        self._parts.way_in.set(state, url)
        for player in self._parts.people:
            player.cut_off = player.outside and (state == "down" or (player.cut_off and state != "up"))
        self._lost, self._dropped = set(), {}
        self._announce()

    def change_invitation(self, _: requests.ChangeInvitation) -> None:
        self._parts.admission.change_invitation()
        self._parts.names.forgive_outsiders()
        self._announce()
        if self.public.link:
            log.warning("The invitation has changed. The public link is now %s", self.public.link)

    def note_arrival(self, player: Player) -> None:
        player.cut_off = False
        if player.hangs_on_way_in:
            self._dropped.pop(player.device or player.id, None)
            if self._lost:
                self._lost, self._dropped = set(), {}

    def greet(self, player: Player) -> None:
        if self.public.invitation:
            player.update(self.public)

    def dropped(self, player: Player) -> None:
        if player.hangs_on_way_in:
            self._dropped[player.device or player.id] = time.monotonic()

    def _watch(self) -> None:
        self._parts.clock.later(WATCH_SECONDS, self._watch)
        now = time.monotonic()
        self._dropped = {device: when for device, when in self._dropped.items() if now - when < AT_ONCE_SECONDS}
        linked = [one for one in self._parts.people if one.peer and one.hangs_on_way_in]
        heard = devices(one for one in linked if quiet_since(one, now) is None)
        if dropped_together(gone := {*self._dropped, *devices(linked)} - heard, heard):
            self._lost = gone
        elif self._lost & heard:
            self._lost = set()
        self._announce()

    def _announce(self) -> None:
        way_in, invitation, before = self._parts.way_in, self._parts.admission.invitation, self.public
        if way_in.state != "off" and not self._watching:
            self._watching = True
            self._parts.clock.later(WATCH_SECONDS, self._watch)
        link = f"{way_in.url}#{invitation}" if way_in.url and way_in.state != "starting" else ""
        down = way_in.state == "down" or bool(self._lost)
        self.public = PublicLink() if way_in.state == "off" else PublicLink(link, invitation, down)
        if self.public == before:
            return
        if self.public.down and not before.down:
            log.warning("Guests from outside have lost their link. Unless they have left, check the tunnel or proxy.")
        elif before.down and self.public.link and not down:
            log.warning("The way in from outside works again.")
        for player in self._parts.people:
            player.update(self.public)
