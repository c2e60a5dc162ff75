"""A table's state, as it is cut down or added to for one viewer."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from ...engine.options import Options, OptionSpec
from ...engine.words import listed, sentences, t, tn
from ...protocol.messages import TableState
from ...protocol.person import Person
from ...quiz.stock import UNNAMED_PACK
from ..match.crowd import CROWD
from .lineup import stranger

MOST_MEMBERS = 16


def masked(table: TableState, viewer: str) -> TableState:
    def masks(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(one if one.player == viewer else stranger(one) for one in people)

    match = table.match and replace(table.match, roster=masks(table.match.roster))
    return replace(table, members=masks(table.members), match=match)


def shortened(table: TableState, viewer: Person | None, for_crowds: bool) -> TableState:
    """The lean form. The updates of a crowd's match bring their own roster."""
    match, own = table.match, (viewer,) if viewer else ()
    if match and for_crowds and len(match.roster) > CROWD:
        match = replace(match, roster=())
    if len(table.members) <= MOST_MEMBERS:
        return replace(table, match=match)
    first = () if table.event else sorted(table.members[: 2 * MOST_MEMBERS], key=lambda one: one.player != table.owner)
    members = tuple(dict.fromkeys((*own, *first)))[:MOST_MEMBERS]
    return replace(table, match=match, members=members, unlisted=len(table.members) - len(members), watchers=0)


def with_status(table: TableState, viewer: str, least_seats: int, has_bots: bool) -> TableState:
    if table.event or (table.match and table.match.running):
        return table
    owner = table.owner == viewer
    unready = [member for member in table.members if not member.ready]
    missing = table.quorum - len(table.members)
    enough = len(table.members) - len(unready) >= least_seats
    if not has_bots and (short := least_seats - len(table.members) - table.unlisted) > 0:
        status = t(
            "This game needs {people} people, and has no bots. Find {more} more.", people=least_seats, more=short
        )
        return replace(table, status=status)
    if any(member.player == viewer for member in unready):
        return replace(table, status=t("Press READY when you are."))
    if unready:
        status = t("Waiting for {names} to be ready.", names=listed([member.name for member in unready]))
    elif away := [member.name for member in table.members if member.away]:
        status = t("Waiting for {names} to come back.", names=listed(away))
    elif missing > 0 and enough and owner:
        status = t("Room for {more} more. Wait for them, or start now.", more=missing)
    elif missing > 0 and enough:
        status = t("Room for {more} more. Wait for them, or for the owner to start.", more=missing)
    elif missing > 0:
        status = tn("Waiting for {count} more player.", "Waiting for {count} more players.", missing)
        status = t("Waiting for an opponent.") if table.quorum == 2 else status
        status = sentences(status, t("A bot can take a free seat.") if owner and has_bots else "")
    else:
        status = t("Here we go!")
    return replace(table, status=status, can_start=owner and enough)


def changed_options(specs: Iterable[OptionSpec], old: Options, new: Options) -> str:
    """The specs are those that a guest is offered, so a value that they lack is a private pack."""
    before, after = asdict(old), asdict(new)
    changed = (spec for spec in specs if before[spec.key] != after[spec.key])
    readings = ((one, one.reading(after[one.key]) if one.allows(after[one.key]) else UNNAMED_PACK) for one in changed)
    return sentences(*(t("{option} is now: {value}.", option=spec.label, value=reading) for spec, reading in readings))
