"""The show around a party's games: the standings and how-tos between them, votes, awards and the podium."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypeVar

from ...engine.refusal import Refusal
from ...engine.show import Step
from ...engine.words import t
from ...protocol.requests import Request, Vote
from .. import orders
from ..event import Event
from ..facts import Fact, Reached
from ..inputs import Guest, Room
from ..standings import totals
from .awards import prizes
from .facts import Voted

TermsT = TypeVar("TermsT")
Beat = Literal["", "standings", "picking", "picked", "how-to"]
STANDINGS_SECONDS = 6
HOW_TO_STEP_SECONDS, SKIPPED_SECONDS = 4.5, 2
AWARD_SECONDS, PODIUM_STEP_SECONDS = 4, 3


class Show(Event[TermsT]):
    is_show: bool  # A party of one game has none.

    def _set_up(self) -> None:
        self.voters: set[str] = set()
        self.beat: Beat = ""  # How far the countdown has got.
        self.awards_given: int | None = None  # While they are being given, the one on show included.

    def steps(self) -> Sequence[Step]:
        """The how-to of the game that is being counted down to."""
        return ()

    def electorate(self, room: Room) -> set[str]:
        return {guest.id for guest in self.entrants.present(room) if not guest.program}

    def votes_needed(self, room: Room) -> int:
        """Everyone, to skip a countdown, since someone may still be reading. A majority, to play again."""
        if not self.is_show or self.ledger.phase not in ("countdown", "over"):
            return 0
        voters = len(self.electorate(room))
        return voters // 2 + 1 if self.ledger.over else voters

    def _learn(self, fact: Fact) -> None:
        match fact:
            case Voted(player):
                self.voters.add(player)
            case Reached():
                self.voters, self.beat = set(), ""

    def _answer(self, request: Request, guest: Guest | None) -> None:
        if not (isinstance(request, Vote) and guest):
            return super()._answer(request, guest)
        ledger = self.ledger
        if not self.is_show or ledger.phase != {"skip": "countdown", "play_again": "over"}[request.to]:
            raise Refusal("stale", t("There is nothing like that to vote on now."))
        if not (ledger.entry(guest.id) or (guest.host and ledger.over)):
            raise Refusal("not_playing", t("Only those who take part have a vote."))
        if guest.id not in self.voters:
            self._note(Voted(guest.id))
        carried = len(self.voters & self.electorate(self.room)) >= self.votes_needed(self.room) > 0
        if ledger.over and (carried or guest.host):
            self._order(orders.BeginAgain(guest.host))
        elif carried and self.seconds_left(self.room.now) > SKIPPED_SECONDS * self.room.pace:
            self._after("countdown", SKIPPED_SECONDS, self._begin_stage)
        return None

    def _start_countdown(self, at_least: float = 0) -> None:
        """The standings come first, and then the how-to, if there is anything new to say."""
        how_to = HOW_TO_STEP_SECONDS * len(self.steps())
        standings = STANDINGS_SECONDS if how_to and self.ledger.begun and self.beat in ("", "standings") else 0
        self.beat = "how-to" if how_to and not standings else "standings"
        if standings:
            self._after("beat", standings, partial(setattr, self, "beat", "how-to"))
        super()._start_countdown(standings + how_to)

    def _end(self) -> None:
        super()._end()
        if self.is_show:
            self.unrevealed = self._place_above(4)
            self._give_award(1)

    def _give_award(self, number: int) -> None:
        if number > len(prizes(self.ledger)):
            self.awards_given = None
            self._reveal_podium(4)
        else:
            self.awards_given = number
            self._after("podium", AWARD_SECONDS, partial(self._give_award, number + 1))

    def _reveal_podium(self, shown: int) -> None:
        self.unrevealed = self._place_above(shown)
        if self.unrevealed:
            self._after("podium", PODIUM_STEP_SECONDS, partial(self._reveal_podium, self.unrevealed))

    def _place_above(self, shown: int) -> int:
        """A place that a tie has left empty is passed over."""
        points = totals(self)
        best = sorted((points[entry.who.player] for entry in self.ledger.entrants()), reverse=True)[:3]
        return max((place for one in best if (place := best.index(one) + 1) < shown), default=0)
