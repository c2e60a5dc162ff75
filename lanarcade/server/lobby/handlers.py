"""The one table from a request to its handler. A move is not in it, since that goes straight to its game thread."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol import requests
from ...protocol.requests import Request
from ..people.player import Player, cause_of
from ..tables.table_requests import TableRequests
from .arrivals import Arrivals
from .parts import Parts


class Handlers:
    def __init__(self, parts: Parts, arrivals: Arrivals) -> None:
        self._parts, self._arrivals = parts, arrivals
        tables, moderation, events = TableRequests(parts.tables, parts.clock), parts.moderation, parts.events
        self._for_anyone: dict[type[Request], Callable[[Player, Any], object]] = {
            requests.Goodbye: arrivals.goodbye,
            requests.SetLanguage: arrivals.language_changed,
            requests.SitOut: arrivals.sit_out,
            requests.GiveName: arrivals.naming.give_name,
            requests.Rename: self._rename,
            requests.ClaimHost: self._claim_host,
            requests.Chat: self._say,
            requests.Emote: self._say,
            requests.Create: tables.create,
            requests.QuickPlay: tables.quick_play,
            requests.Join: tables.join,
            requests.Watch: tables.watch,
            requests.Leave: tables.leave,
            requests.Ready: tables.ready,
            requests.Configure: tables.configure,
            requests.AddBot: tables.add_bot,
            requests.RemoveBot: tables.remove_bot,
            requests.Start: tables.start,
            requests.ListRegulars: arrivals.regulars.send_list,
            requests.AskToBe: arrivals.regulars.ask,
            requests.FetchPicture: parts.nights.send_picture,
            requests.EnterRace: parts.race.enter,
            **{kind: events.ask for kind in requests.FOR_THE_EVENT if not kind.host_only},
        }
        self._for_hosts: dict[type[Request], Callable[[Any], object]] = {
            requests.Eject: self._eject,
            requests.Nod: arrivals.regulars.nod,
            requests.Pardon: lambda _: parts.admission.pardon(),
            requests.RenamePlayer: lambda request: parts.tables.announce(moderation.rename(request)),
            requests.Mute: moderation.mute,
            requests.LockDoor: moderation.lock_door,
            requests.SetPassword: parts.admission.set_password,
            requests.ChangeInvitation: arrivals.inviting.change_invitation,
            requests.AllowPage: parts.sign_in.allow,
            requests.Nudge: tables.nudge,
            requests.Wipe: tables.wipe,
            requests.WipeFromNight: parts.nights.wipe,
            requests.SteerRace: lambda request: parts.race.steer(request.action),
            **dict.fromkeys(requests.BEGINNINGS, self._begin),
            **{kind: partial(events.ask, None) for kind in requests.FOR_THE_EVENT if kind.host_only},
            requests.Identify: arrivals.naming.identify,
            requests.UseClass: arrivals.naming.use_class,
            requests.ShareDevices: arrivals.naming.share_devices,
        }

    def handle(self, player: Player, request: Request) -> None:
        """Raises Refusal."""
        if self._parts.people.get(player.id) is not player:
            raise Refusal("gone", t("You have left the server."))
        if act := self._for_anyone.get(type(request)):
            act(player, request)
            self._parts.changed(cause_of(player))
        elif type(request) in self._for_hosts and not player.host:
            raise Refusal("not_host", t("Only the host can do that."))
        else:
            self.command(request)

    def command(self, request: Request) -> None:
        """The caller has checked that it comes from a host. Raises Refusal."""
        if type(request) not in self._for_hosts:
            raise Refusal("unexpected", "That message makes no sense here.")
        moderation = self._parts.moderation
        house = moderation.house()
        self._for_hosts[type(request)](request)
        if moderation.house() != house:
            moderation.greet_all()
            self._parts.events.note_house()
        self._parts.changed("")

    def _rename(self, player: Player, request: requests.Rename) -> None:
        if player.named_by_host and request.name != player.name:
            raise Refusal("not_host", t("The host has chosen your name."))
        self._parts.people.rename(player, request.name, request.avatar)
        self._parts.tables.announce(player)

    def _claim_host(self, player: Player, request: requests.ClaimHost) -> None:
        self._parts.admission.check_host(request.secret, player.caller)
        player.host = True
        self._parts.events.offer(player)
        self._parts.moderation.greet(player)

    def _say(self, player: Player, request: requests.Chat | requests.Emote) -> None:
        if (table := self._parts.tables.of(player)) and (table.manners.anonymous or table.manners.in_lesson):
            raise Refusal("muted", t("There is no chat at an anonymous table, or in a lesson."))
        self._parts.moderation.say(player, request)

    def _eject(self, request: requests.Eject) -> None:
        self._parts.moderation.eject(request, self._arrivals.send_away)
        self._parts.race.remove(request.player)

    def _begin(self, request: requests.Begin) -> None:
        self._parts.events.begin(request)
        self._parts.nights.follow()
        self._parts.race.steer("close")
