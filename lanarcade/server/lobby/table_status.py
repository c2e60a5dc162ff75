"""What a table is waiting for, as one person there is told it."""

from msgspec.structs import replace

from ...engine.words import listed, plural
from ...protocol.messages import TableState


def with_status(table: TableState, viewer: str, least_seats: int) -> TableState:
    if table.event or (table.match and table.match.running):
        return table
    owner = table.owner == viewer
    unready = [member for member in table.members if not member.ready]
    missing = table.quorum - len(table.members)
    enough = len(table.members) - len(unready) >= least_seats
    if any(member.player == viewer for member in unready):
        return replace(table, status="Press READY when you are.")
    if unready:
        status = f"Waiting for {listed([member.name for member in unready])} to be ready."
    elif away := [member.name for member in table.members if member.away]:
        status = f"Waiting for {listed(away)} to come back."
    elif missing > 0 and enough:
        status = f"Room for {missing} more. Wait for them, or {'start now' if owner else 'for the owner to start'}."
    elif missing > 0:
        wanted = "an opponent" if table.quorum == 2 else plural(missing, "more player")
        status = f"Waiting for {wanted}.{' A bot can take a free seat.' * owner}"
    else:
        status = "Here we go!"
    return replace(table, status=status, can_start=owner and enough)
