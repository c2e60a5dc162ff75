"""Which game a party plays next: the next of a playlist, or in a night, the one that whoever is last picks."""

from collections.abc import Sequence

from ...engine.game import AnyGame
from ...engine.party_plan import Partners, Twist
from ...engine.refusal import Refusal
from ...engine.show import Step
from ...engine.words import t, tn
from ...protocol.requests import Pick, Request, Vote
from .. import orders
from ..facts import Fact, Reached
from ..inputs import Guest, Input, Room
from ..standings import totals
from .facts import Chosen, Offered
from .night import Night
from .show import STANDINGS_SECONDS, Show
from .tables import fewest, suits, twists_for
from .terms import PartyTerms

PICK_SECONDS, PICKED_SECONDS = 15, 2.5


class Programme(Show[PartyTerms]):
    def _set_up(self) -> None:
        super()._set_up()
        self.night = Night(self.terms.minutes, self.terms.options) if self.terms.minutes else None
        self.is_show = self.night is not None or len(self.terms.playlist) > 1

    def hear(self, given: Input, room: Room) -> list[Fact | orders.Order]:
        night, ledger = self.night, self.ledger
        if night:
            night.tick(room.now, room.pace, ran=not (ledger.pause or ledger.over))
        answers = super().hear(given, room)
        if night and (timed := night.time_to_note(stopped=bool(ledger.pause) or ledger.over)):
            self.apply(timed)
            answers.append(timed)
        return answers

    def games(self) -> tuple[str, ...]:
        return self.night.games(self.ledger.stage) if self.night else self.terms.playlist

    @property
    def twist(self) -> Twist | None:
        return self.night.twist(self.ledger.stage, self._game) if self.night else None

    def steps(self) -> Sequence[Step]:
        played = {fixture.seating.game for fixture in self.ledger.fixtures.values()}
        new = self.is_show and self._game.name not in played
        how_to = (self._partners or self._game.about).how_to if new else ()
        return [*how_to, self.twist.step] if self.twist else how_to

    @property
    def open_offer(self) -> Offered | None:
        """The games of which one has yet to be picked."""
        night, stage = self.night, self.ledger.stage
        undecided = night and self.ledger.phase == "countdown" and stage not in night.choices
        return night.offers.get(stage) if night and undecided else None

    @property
    def _game(self) -> type[AnyGame]:
        return self.room.games[self.games()[self.ledger.stage]]

    @property
    def _partners(self) -> Partners | None:
        return self._game.party.partners if self.terms.mingle else None

    @property
    def _ready(self) -> list[Guest]:
        return self.entrants.ready(self.room, or_just_gone=True)

    def _learn(self, fact: Fact) -> None:
        super()._learn(fact)
        if self.night:
            self.night.learn(fact)

    def _answer(self, request: Request, guest: Guest | None) -> None:
        offer = self.open_offer
        if isinstance(request, Vote) and (offer or self.beat == "picked"):
            raise Refusal("stale", t("There is nothing like that to vote on now."))
        if not (isinstance(request, Pick) and guest):
            return super()._answer(request, guest)
        if not offer:
            raise Refusal("stale", t("No game is being picked now."))
        if guest.id != offer.picker:
            raise Refusal("not_your_turn", t("Whoever is last picks the next game."))
        if request.game not in offer.games:
            raise Refusal("bad_option", t("That game is not on offer."))
        if self.ledger.pause:
            raise Refusal("paused", t("The night is paused."))
        return self._take_pick(request.game, guest.id)

    def _count_down(self, stage: int) -> None:
        self._note(Reached("countdown", stage))
        if self.night:
            self._make_offer(self.night)
        if self.night or stage == 0 or not self._passed_over():  # Before the first game, more may yet come.
            self._start_timers()

    def _make_offer(self, night: Night) -> None:
        stage, ready = self.ledger.stage, self._ready
        games, picker = night.on_offer(stage, self.room.games, ready, self._rng), self._last_player(night)
        if games[1:] and picker:
            self._note(Offered(stage, games, picker))
        else:
            self._choose(night, games[0])

    def _last_player(self, night: Night) -> str:
        """Of the people who are here, and have played if any have."""
        here = [one.id for one in self.entrants.free(self.room) if not one.program]
        played, points = [one for one in here if self.ledger.entries[one].stage >= 0], totals(self)
        return night.picker(self.ledger.stage, {one: points[one] for one in played or here}, self._rng)

    def _choose(self, night: Night, game: str, by: str = "") -> None:
        stage = self.ledger.stage
        self._note(Chosen(stage, game, night.draw_twist(stage, self.room.games[game], self._ready, self._rng), by))

    def _take_pick(self, game: str, by: str = "") -> None:
        assert self.night
        self._choose(self.night, game, by)
        self._timers.clear()
        self.beat = "picked"
        self._after("countdown", PICKED_SECONDS, self._start_countdown)

    def _start_countdown(self, at_least: float = 0) -> None:
        if not self.open_offer:
            super()._start_countdown(at_least)
        elif self.beat == "picking":
            self._open_pick()
        else:
            self.beat = "standings"
            self._after("countdown", STANDINGS_SECONDS, self._open_pick)

    def _open_pick(self) -> None:
        self.beat = "picking"
        self._after("countdown", PICK_SECONDS, self._begin_stage)

    def _follow_room(self) -> None:
        """An offer is made again if its picker has gone, or one of its games no longer suits the room."""
        super()._follow_room()
        if not (self.night and (offer := self.open_offer)) or self.ledger.pause or not (ready := self._ready):
            return
        if not all(suits(self.room.games[name], ready) for name in offer.games):
            self._make_offer(self.night)
        elif offer.picker in {one.id for one in ready}:
            return
        elif picker := self._last_player(self.night):
            self._note(Offered(offer.stage, offer.games, picker))
        else:
            self._choose(self.night, offer.games[0])
        self._start_countdown()

    def _passed_over(self) -> bool:
        """Moves on to another game, if the room is too small for this one."""
        game, ready, stage = self._game, self._ready, self.ledger.stage
        if not ready or suits(game, ready):
            return False
        for guest in (one for one in self.room.guests.values() if one.host or self.ledger.entry(one.id)):
            words = tn(
                "{game} needs {count} person, so it is passed over.",
                "{game} needs {count} people, so it is passed over.",
                fewest(game),
                game=game.about.title,
            )
            self._order(orders.Notify(guest.id, words))
        self._timers.clear()
        if self.night:
            self._count_down(stage)
        else:
            self._move_on()
        return True

    def _begin_stage(self) -> None:
        """The countdown has run out, or the host has skipped it."""
        self.entrants.follow(self.room)
        if offer := self.open_offer:
            if self.beat == "picking":
                self._take_pick(offer.games[0])
            else:
                self._open_pick()
        elif self._passed_over():
            return
        elif self.night and self._ready and self.twist not in (None, *twists_for(self._game, self._ready)):
            self._note(Reached("countdown", self.ledger.stage))  # The room has changed since the twist was drawn.
            self._choose(self.night, self._game.name, self.night.choices[self.ledger.stage].by)
            self.beat = "how-to"
            self._start_countdown()
        else:
            super()._begin_stage()
