"""A live event as clients are told of it."""

from collections.abc import Collection

from msgspec.structs import replace

from ..engine.words import plural
from ..protocol.messages import STRANGER, LiveEvent, Prize, Standing
from ..protocol.person import Person
from .state import EventState

LEADERS, NEIGHBOURS = 10, 2

_PAUSES = {
    "host": "The host has paused the event.",
    "links": "Most of the room has lost its link. The event goes on when they are back.",
    "empty": "Nobody is here to play. The host can resume the event, or finish it.",
    "restart": "The server was restarted, and nothing was lost. The host can resume the event, or finish it.",
}


def describe(
    event: str, state: EventState, here: Collection[str], playing: Collection[str], voters: Collection[str] = ()
) -> LiveEvent:
    form = state.format
    # In an anonymous event, a row that changed as a player's own match ended would be their opponent's.
    held = form.anonymous and state.phase == "playing"
    rows = sorted(((one.points - one.gained * held, one) for one in state.entries.values()), key=lambda row: -row[0])
    standings: list[Standing] = []
    for place, (points, entry) in enumerate(rows, 1):
        who = entry.who
        person = Person(
            who.player, who.name, who.avatar, entry.colour, who.player in voters, away=who.player not in here
        )
        shared = standings[-1].place if standings and standings[-1].points == points else place
        gained, busy = (0, False) if form.anonymous else (entry.gained, who.player in playing)
        standings.append(Standing(person, shared, points, gained, busy, who.unnamed))
    return LiveEvent(
        event,
        form.title,
        form.unit,
        state.phase,
        state.games,
        state.stage,
        0,
        bool(state.pause),
        state.latecomers,
        tuple(standings),
        form.share_rates(),
        len(playing),
        banked=form.banked,
        matches=sum(bool(fixture.points) for fixture in state.fixtures) if state.over else 0,
        entrants=len(standings),
        unnamed=sum(one.unnamed and not one.person.away for one in standings),
        pause_reason=_PAUSES.get(state.pause, ""),
        lesson=form.taught,
        show=form.show,
        prizes=_prizes(state) if state.over else (),
    )


def _prizes(state: EventState) -> tuple[Prize, ...]:
    people = {key: Person(key, one.who.name, one.who.avatar, one.colour) for key, one in state.entries.items()}
    return tuple(
        Prize(award.title, award.sprite, tuple(map(people.__getitem__, players)), plural(score, award.unit))
        for award, players, score in state.format.honours()
        if people.keys() >= set(players)
    )


def shortened(event: LiveEvent, row: int | None) -> LiveEvent:
    """The leaders, and those around one row."""
    around = () if row is None else event.standings[max(row - NEIGHBOURS, LEADERS) : row + NEIGHBOURS + 1]
    return replace(event, standings=event.standings[:LEADERS] + around)


def private(event: LiveEvent, row: int | None) -> LiveEvent:
    """One row alone, and nothing that changes as others play."""
    own = () if row is None else (replace(event.standings[row], place=0, gained=0, playing=False),)
    return replace(event, standings=own, playing=0, entrants=0, unnamed=0)


def masked(event: LiveEvent, viewer: str) -> LiveEvent:
    stranger = Person("", STRANGER, "ghost")
    rows = (
        one if one.person.player == viewer else Standing(stranger, one.place, one.points, 0) for one in event.standings
    )
    return replace(event, standings=tuple(sorted(rows, key=lambda one: (one.place, one.person is stranger))))
