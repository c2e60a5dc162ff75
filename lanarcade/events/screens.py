"""What each viewer is shown of an event. Nothing here changes the event."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from ..engine.words import t
from ..protocol.messages import LiveEvent, Message, Standing
from .event import AnyEvent
from .inputs import Guest, Room
from .standings import masked, shortened, standings
from .who import who_is_who

EventT = TypeVar("EventT", bound=AnyEvent)

_PAUSES = {
    "host": t("The host has paused the event."),
    "links": t("Part of the room has lost its link. The event goes on when they are back."),
    "empty": t("Nobody is here to play. The host can resume the event, or finish it."),
    "restart": t("The server was restarted, and nothing was lost. The host can resume the event, or finish it."),
}
_DAMAGED = t(
    "The server was restarted, and a little of its record was damaged. The host can resume the event, or finish it."
)


class Screens(Generic[EventT]):
    """`refresh` works out what all viewers share. The other methods cut that down for one viewer."""

    live: LiveEvent

    def __init__(self, event: EventT) -> None:
        self.event = event
        self._rows: dict[str, int] = {}  # By `whose`, where each is in the standings.

    def refresh(self, room: Room) -> None:
        rows = self._standings(room)
        self._rows = {whose: row for row, whose in enumerate(rows)}
        self.live = replace(self._describe(room), standings=tuple(rows.values()), entrants=len(rows))
        self.live = replace(self.live, unnamed=sum(one.unnamed and not one.person.away for one in rows.values()))

    def knows(self, guest: Guest) -> bool:
        """Whether they were in the standings at the last refresh, even if that was before they gave a name."""
        return self.event.ledger.whose(guest.id) in self._rows or guest.id in self._rows

    def details_for(self, guest: Guest) -> list[Message]:
        """The states that they are sent ahead of the `live_event`."""
        return []

    def live_for(self, guest: Guest) -> LiveEvent:
        live, row = self.live, self._rows.get(self.event.ledger.whose(guest.id))
        if row is None and (row := self._rows.get(guest.id)) is not None:  # They have just given a name.
            own = live.standings[row]
            own = replace(own, person=replace(own.person, name=guest.name), unnamed=False)
            live = replace(live, standings=(*live.standings[:row], own, *live.standings[row + 1 :]))
        elif row is not None and (own := live.standings[row]).person.player != guest.id:
            own = replace(own, person=replace(own.person, player=guest.id))  # They are one student on two devices.
            live = replace(live, standings=(*live.standings[:row], own, *live.standings[row + 1 :]))
        if (title := self.event.title_for(guest)) != live.title:
            live = replace(live, title=title)
        if guest.in_match and live.glimpses:
            live = replace(live, glimpses=(), featured=None)
        return self._cut(live, row, guest.id, short=guest.lean and not guest.host)

    def for_host_page(self) -> dict[str, object]:
        """By name, the pieces that the host's page draws. It may be on a projector, so the standings are a TV's."""
        who = {"who": who_is_who(self.event.ledger)} if self.event.needs_names else {}
        return {"event": self._cut(self.live, None, "", short=True), **who}

    def _standings(self, room: Room) -> dict[str, Standing]:
        return standings(self.event, room)

    def _describe(self, room: Room) -> LiveEvent:
        event, ledger = self.event, self.event.ledger
        seated = (room.guests.get(player) for fixture in ledger.running for player in fixture.players)
        return LiveEvent(
            event.id,
            event.title,
            event.unit,
            ledger.phase,
            event.games(),
            ledger.stage,
            event.seconds_left(room.now),
            bool(ledger.pause),
            ledger.latecomers,
            standings=(),
            share_rates=(),
            playing=sum(bool(guest and guest.in_match) for guest in seated),
            banked=event.manners.banked,
            matches=sum(bool(one.end and one.end.outcome) for one in ledger.fixtures.values()) * ledger.over,
            real_names=event.needs_names,
            pause_reason=_DAMAGED if event.unread and ledger.pause == "restart" else _PAUSES.get(ledger.pause, ""),
        )

    def _cut(self, live: LiveEvent, row: int | None, viewer: str, short: bool) -> LiveEvent:
        live, ledger = shortened(live, row) if short else live, self.event.ledger
        return masked(live, viewer) if self.event.manners.anonymous and ledger.begun and not ledger.over else live


AnyScreens = Screens[Any]
