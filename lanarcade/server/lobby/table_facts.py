"""Who is at a table and what they play, with all that follows from that. `Table` makes the changes."""

from itertools import chain, count

from ...engine.game import AnyGame
from ...engine.options import Options
from ...quiz.stock import NO_LOANS
from ..match.thread import Match
from .player import Player
from .roster import Booking, Roster


class TableFacts:
    def __init__(self, table_id: int, game: type[AnyGame], options: Options) -> None:
        self.id = table_id
        self.game = game
        self.options = options
        self.loans = NO_LOANS  # With any, it is set to a private pack.
        self.members: list[Player] = []
        self.watchers: list[Player] = []
        self.booking: Booking | None = None
        self.roster: Roster | None = None  # The latest, which stays for those still reading its result.

    @property
    def match(self) -> Match | None:
        """The one that is running."""
        return self.roster.match if self.roster and self.roster.running else None

    @property
    def running(self) -> bool:
        return self.match is not None

    @property
    def seats(self) -> int:
        return self.game.seating.seats(self.options)

    @property
    def pack(self) -> str:
        return getattr(self.options, self.game.pack_option, "")

    @property
    def owner(self) -> Player | None:
        """Whoever has sat longest, among those best able to act."""
        people = (member for member in self.members if not member.bot)
        return min(people, key=lambda member: (member.classic, member.away), default=None)

    @property
    def is_open(self) -> bool:
        if self.booking or len(self.members) >= self.seats or (self.loans and self.running):
            return False
        roster = self.roster
        return not (roster and roster.running) or self.game.seating.admits_late(self.options, len(roster.players))

    @property
    def anonymous(self) -> bool:
        return self.booking is not None and self.booking.anonymous

    @property
    def in_lesson(self) -> bool:
        return self.booking is not None and self.booking.setup.in_lesson

    @property
    def all_ready(self) -> bool:
        return all(member.ready and not member.away for member in self.members)

    @property
    def is_deserted(self) -> bool:
        """It is waiting, and everyone at it has lost their link."""
        return not self.running and all(member.away or member.bot for member in self.members)

    @property
    def is_lingering(self) -> bool:
        """Its match is over, and someone has yet to ask for another. They may never."""
        return self.roster is not None and not all(member.ready or member.classic for member in self.members)

    def _colours_taken(self) -> set[int]:
        taken = {member.colour for member in self.members}
        return taken | self.roster.colours() if self.roster and self.roster.running else taken

    def _free_colour(self, wish: int = 0) -> int:
        taken = self._colours_taken()
        return next(colour for colour in chain([wish], count()) if colour not in taken)
