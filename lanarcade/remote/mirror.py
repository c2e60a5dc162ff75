"""What a client knows, kept up to date from the server's messages."""

from dataclasses import dataclass

from msgspec.structs import replace

from ..engine.board import Board
from ..engine.model import Left, Tally, View
from ..engine.outcome import Outcome
from ..engine.prompt import Prompt
from ..engine.verdict import Verdict, Verdicts
from ..engine.wiping import Exhibit
from ..engine.words import ordinal, t
from ..protocol import messages
from ..protocol.messages import GameInfo, MatchInfo, Message
from ..protocol.person import Person


@dataclass
class MatchState:
    info: MatchInfo
    view: View
    seat: int | None = None
    ends: float = 0  # When the timer runs out, by the clock given to `Mirror.apply`.
    seconds: float = 0  # How long the timer ran for in all.
    outcome: Outcome | None = None
    frozen: float | None = None  # While the match is paused, the time that is left.
    prompt: Prompt | None = None
    board: Board | None = None
    verdict: Verdict | None = None
    tally: Tally | None = None
    exhibits: tuple[Exhibit, ...] = ()  # What a host can wipe.
    picture: tuple[str, bytes, int] = ("", b"", 0)  # The latest: its id, as much as has come, and its size.
    title: str = ""
    unit: str = "point"
    team_names: tuple[str, ...] = ()  # Only a replay needs them.

    def apply(self, update: messages.Update, now: float) -> None:
        self.tally = update.tally or self.tally
        if update.view is None:
            for event in update.events:
                self.view = self.view.after(event)
            return
        self.view, self.seat, self.outcome = update.view.continued(self.view), update.seat, update.outcome
        if update.roster:
            self.info = replace(self.info, roster=update.roster)
        self.prompt, self.board, self.verdict = update.prompt, update.board, update.verdict
        self.exhibits = update.exhibits
        if self.outcome and not self.verdict:  # A tape has no verdict.
            names = [person.name for person in self.info.roster]
            verdicts = Verdicts(self.outcome, self.unit, teams=self.team_names)
            self.verdict = verdicts.told_to(self.seat, names, self.view.takings())
        left, self.seconds = update.timer or (0, 0)
        self.ends = now + left
        self.frozen = left if update.paused else None

    def time_left(self, now: float) -> float:
        return max(self.ends - now, 0) if self.frozen is None else self.frozen

    @property
    def players(self) -> int:
        """In a crowd, the view holds only a few of them."""
        return self.tally.players if self.tally else len(self.view.scores)

    @property
    def crowded(self) -> bool:
        return self.players > len(self.view.scores)

    @property
    def standing(self) -> str:
        """In a crowd, the viewer's true place, as in `14th of 500`."""
        if self.seat is None or not self.tally or not self.tally.places:
            return ""
        return t("{place} of {players}", place=ordinal(self.tally.places[self.seat]), players=self.players)

    def departure(self, left: Left) -> str:
        name = self.person(left.seat).name
        if left.lost:
            return t("{name} lost the link.", name=name)
        return {
            "left": t("{name} has left.", name=name),
            "timeout": t("{name} ran out of time.", name=name),
            "done": t("{name} has had a turn.", name=name),
        }[left.reason]

    def person(self, seat: int) -> Person:
        return self.info.roster[seat]


class Mirror:
    def __init__(self) -> None:
        self._start_over(messages.Welcome(0, "", "", "", "", 1.0, ()))

    def _start_over(self, welcome: messages.Welcome) -> None:
        """The server may have restarted. Whatever still holds, such as a kept seat, is announced next."""
        self.welcome = welcome
        self.games: dict[str, GameInfo] = {}
        self.events: dict[str, messages.EventInfo] = {}
        self.lobby = messages.LobbyState((), (), 0)
        self.house = messages.HouseRules()
        self.public = messages.PublicLink()
        self.event: messages.LiveEvent | None = None  # The latest, even once it is over.
        self.lessons = messages.Lessons(())
        self.race = messages.Race()
        self.remembered = messages.Remembered()
        self.regulars: tuple[messages.Regular, ...] = ()
        self.night_picture: messages.NightPicture | None = None
        self.race_run: messages.RaceRun | None = None
        self._step: messages.LessonStep | None = None
        self._results: messages.Results | None = None
        self.event_starts = 0.0  # When its countdown ends.
        self.table: messages.TableState | None = None
        self.match: MatchState | None = None  # The table's latest match, once a view of it has come.

    @property
    def me(self) -> Person | None:
        """The client's own place at the table; none for a spectator."""
        members = self.table.members if self.table else ()
        return next((member for member in members if member.player == self.welcome.player), None)

    @property
    def standing(self) -> messages.Standing | None:
        """The client's own, in the latest event."""
        standings = self.event.standings if self.event else ()
        return next((one for one in standings if one.person.player == self.welcome.player), None)

    @property
    def lesson(self) -> messages.LessonStep | None:
        """Where the latest event is, if it is a lesson."""
        return self._step if self._step and self.event and self._step.event == self.event.event else None

    @property
    def results(self) -> messages.Results | None:
        return self._results if self._results and self.event and self._results.event == self.event.event else None

    @property
    def entrants(self) -> int:
        return self.event.entrants if self.event else 0

    @property
    def unnamed(self) -> int:
        """How many of those present have still to give a real name."""
        return self.event.unnamed if self.event else 0

    @property
    def pause_reason(self) -> str:
        return self.event.pause_reason if self.event and self.event.paused else ""

    @property
    def champions(self) -> list[str]:
        """Who won the last party."""
        event = self.event
        if self.remembered.champions or not (event and event.show and event.phase == "over") or event.unrevealed:
            return [one.name for one in self.remembered.champions]
        return [one.person.name for one in event.standings if one.place == 1]

    @property
    def owns_table(self) -> bool:
        return self.table is not None and self.table.owner == self.welcome.player

    def apply(self, message: Message, now: float) -> bool:
        """Tells whether the message still matters: an update can trail behind leaving its table."""
        match message:
            case messages.Welcome():
                self._start_over(message)
            case messages.Relocated():
                self.welcome = replace(self.welcome, addresses=message.addresses, offline=not message.addresses)
            case messages.PublicLink():
                self.public = message
            case messages.Catalogue():
                self.games = {game.name: game for game in message.games}
                self.events = {event.name: event for event in message.events}
            case messages.HouseRules():
                self.house = message
            case messages.LiveEvent():
                self.event, self.event_starts = message, now + message.seconds
            case messages.Lessons():
                self.lessons = message
            case messages.Race():
                self.race = message
            case messages.Remembered():
                self.remembered = message
            case messages.RegularList():
                self.regulars = message.regulars
            case messages.NightPicture():
                self.night_picture = message
            case messages.RaceRun():
                self.race_run = message
            case messages.LessonStep():
                self._step = message
            case messages.Results():
                self._results = message
            case messages.LobbyState():
                self.lobby = message
            case messages.TableState():
                self.table = message
                if self.match and message.match and message.match.match == self.match.info.match:
                    self.match.info = replace(message.match, roster=message.match.roster or self.match.info.roster)
                else:
                    self.match = None
            case messages.Picture() if self.match:
                self.match.picture = message.id, self.match.picture[1][: message.start] + message.data, message.size
            case messages.Unseated():
                self.table = self.match = None
            case messages.Update():
                info = self.table.match if self.table else None
                if info is None or info.match != message.match:
                    return False
                if self.match is None:
                    if message.view is None:
                        return False
                    self.match = MatchState(info, message.view)
                    if game := self.games.get(info.game):
                        self.match.title, self.match.unit = game.title, game.unit
                self.match.apply(message, now)
        return True
