"""What the server sends."""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import Struct

from ..engine import phased  # noqa: F401 - importing it, and the games, declares their events and views
from ..engine.about import Offered
from ..engine.board import Board
from ..engine.chart import Card, Chart
from ..engine.model import GameEvent, Tally, View
from ..engine.options import OptionSpec, Value
from ..engine.outcome import Outcome
from ..engine.prompt import Prompt
from ..engine.show import Step
from ..engine.verdict import Verdict
from ..engine.wiping import Exhibit
from ..engine.words import t
from ..games import built_in  # noqa: F401
from .person import Person

if TYPE_CHECKING:
    AnyEvent = GameEvent
    AnyView = View
else:
    AnyEvent = Union[tuple(GameEvent.__subclasses__())]  # noqa: UP007
    AnyView = Union[tuple(View.__subclasses__())]  # noqa: UP007

# Translators: It stands in place of the name of a player who is anonymous.
STRANGER = t("Somebody")
EMOTES = ("laugh", "wow", "cry", "angry", "heart", "thumbs-up")


class Message(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


class Welcome(Message, frozen=True, tag="welcome"):
    version: int
    player: str
    secret: str
    name: str
    server: str
    pace: float
    addresses: tuple[str, ...]  # Where others can join; none if they cannot.
    tls: bool = False
    offline: bool = False  # There are no addresses only because the computer is on no network.
    avatar: str = ""


class Relocated(Message, frozen=True, tag="relocated"):
    """The server's computer has joined or left a network."""

    addresses: tuple[str, ...]


class PublicLink(Message, frozen=True, tag="public_link"):
    """The way in from outside. It follows a welcome if there is one, and comes again whenever it changes."""

    link: str = ""  # With the invitation at its end. There is none while a tunnel is starting, or once it has ended.
    invitation: str = ""
    down: bool = False  # The tunnel has failed, or most guests from outside have lost their link at once.


class Accepted(Message, frozen=True, tag="accepted"):
    ref: int


class Refused(Message, frozen=True, tag="refused"):
    code: str
    reason: str
    ref: int | None = None


class Closed(Message, frozen=True, tag="closed"):
    """The server's last word. Connecting again by reflex would not help."""

    code: str
    reason: str


class Notice(Message, frozen=True, tag="notice"):
    text: str
    kept: bool = False  # The server is stopping, and will take its event up again when it is next started.


class BotInfo(Struct, frozen=True):
    name: str
    title: str
    about: str
    avatar: str


class GameInfo(Struct, frozen=True):
    name: str
    title: str
    card: tuple[str, ...]
    dials: tuple[OptionSpec, ...]
    picks: tuple[int, ...]
    pick_unit: str
    bots: tuple[BotInfo, ...]
    defaults: dict[str, Value]  # The options with which this server's new tables start.
    unit: str = "point"  # What a score counts.
    quorum: int = 2  # With the defaults, how many start a match.
    typed: bool = True  # Whether prompts are enough to play it.
    closing: str = ""  # What it costs a late player if the host closes the round.
    party_keys: tuple[str, ...] = ()  # The options that a party's host is offered.
    cabinet: str = ""  # The game of which it is another way to play.
    practice_bots: tuple[str, ...] = ()  # By name, who Practice seats, if not just enough to start.
    offered: Offered = "cabinet"
    how_to: tuple[Step, ...] = ()
    finale: bool = False  # In a party, its result is the party's podium.
    fewest: int = 1  # In a party. With no bots to make up the numbers, it is passed over in a smaller room.
    needs: str = ""  # If it has no bots, how many people it takes, in words for its cabinet.


class EventInfo(Struct, frozen=True):
    name: str
    dials: tuple[OptionSpec, ...]
    defaults: dict[str, Value]
    playlist: tuple[str, ...] = ()  # The usual party, and the next its options by game.
    options: dict[str, dict[str, Value]] = {}


class Catalogue(Message, frozen=True, tag="catalogue"):
    games: tuple[GameInfo, ...]
    events: tuple[EventInfo, ...] = ()
    mark: str = ""  # If it has one, a client may keep it. With no games, it is the one that the client has kept.


class Listing(Struct, frozen=True):
    table: int
    game: str
    names: tuple[str, ...]  # The first few.
    players: int
    seats: int
    ready: int
    running: bool
    open: bool
    standard: bool  # Its options are the defaults, so Quick play may lead here.
    event: bool = False  # It belongs to a live event, which alone starts its matches.


class LobbyState(Message, frozen=True, tag="lobby"):
    tables: tuple[Listing, ...]
    people: tuple[Person, ...]
    online: int


class MatchInfo(Struct, frozen=True):
    match: int
    game: str
    roster: tuple[Person, ...]  # By seat, leavers included.
    running: bool


class TableState(Message, frozen=True, tag="table"):
    """The table that the client sits at or watches, whenever it changes."""

    table: int
    game: str
    options: dict[str, Value]
    seats: int
    quorum: int
    owner: str
    members: tuple[Person, ...]
    watchers: int
    match: MatchInfo | None
    event: bool = False  # It belongs to a live event: it has no owner, and closes after one match.
    status: str = ""  # Between matches, what the table is waiting for.
    can_start: bool = False  # Whether this client may start the match with those who are ready.
    pick: int | None = None  # The one that this client made with READY.
    open: bool = False  # Whether a watcher could take a seat now.
    unlisted: int = 0  # In the lean form, how many members are left out.


class Unseated(Message, frozen=True, tag="unseated"):
    """The client is back in the lobby."""

    reason: str = ""


class Update(Message, frozen=True, tag="update"):
    """One step of a match. The first has a view, and so has every other unless all its events are light."""

    match: int
    events: tuple[AnyEvent, ...] = ()
    view: AnyView | None = None
    seat: int | None = None  # With a view: the viewer's seat, or none for a spectator.
    timer: tuple[float, float] | None = None  # With a view: seconds left, out of how many.
    outcome: Outcome | None = None
    paused: bool = False  # With a view: the timer stands still, and moves are refused.
    # The rest come with a view, to a client that said `prompts` in its hello.
    prompt: Prompt | None = None
    board: Board | None = None  # Unless the client has a scene for the game.
    verdict: Verdict | None = None  # With an outcome.
    # These two are for the lean form. In a crowd, every seat number in the update counts through this roster.
    roster: tuple[Person, ...] = ()
    tally: Tally | None = None
    exhibits: tuple[Exhibit, ...] = ()  # With a view, to a host: what they can wipe.


class RacePlace(Struct, frozen=True):
    place: int
    name: str
    coins: float  # A round.
    shared: float


class Race(Message, frozen=True, omit_defaults=True, tag="race"):
    open: bool = False
    entrants: int = 0
    running: bool = False
    number: int = 0  # Of the latest race whose result is out.
    runners: int = 0  # In that one.
    leaders: tuple[RacePlace, ...] = ()
    own: RacePlace | None = None
    chances: tuple[int, ...] = ()  # As this player last entered them.
    rules: tuple[str, ...] = ()
    winner: str = ""  # The winning strategy, in words.
    entered: tuple[str, ...] = ()  # For a host: the players who have.


class RaceRun(Message, frozen=True, tag="race_run"):
    """For a host's window to show: a saved run, as JSON."""

    number: int
    run: str


class Picture(Message, frozen=True, tag="picture"):
    """A piece of a JPEG or PNG. On a slow link, one long message would look like silence."""

    id: str
    data: bytes
    start: int
    size: int


class ServerId(Message, frozen=True, tag="door"):
    """The answer to a knock."""

    identity: str


class Pong(Message, frozen=True, tag="pong"):
    pass


class HouseRules(Message, frozen=True, tag="house"):
    """The host's rules, and whether this client is a host."""

    host: bool = False
    muted: bool = False
    locked: bool = False
    password: bool = False
    bans: int = 0
    silenced: bool = False  # This client in particular is muted.
    asks_name: bool = False  # The host wants this client's real name, with a `give_name`.
    student: str = ""  # Whom this client is taken for, in as much of the name as it needs to know its own.


class Said(Message, frozen=True, tag="said"):
    """Chat, or an emote, from the client's table if it is at one and otherwise from the lobby."""

    player: str
    name: str
    text: str = ""
    emote: str = ""
    table: int | None = None  # Where it was said.


class Standing(Struct, frozen=True, omit_defaults=True):
    person: Person
    place: int
    points: int
    gained: int  # In the latest stage.
    playing: bool = False
    unnamed: bool = False  # A real name is required, and has yet to be given.


class Prize(Struct, frozen=True):
    title: str
    sprite: str
    winners: tuple[Person, ...]
    feat: str  # Such as `3 broken promises`.


class Glimpse(Struct, frozen=True):
    """A running table in small, for a big screen."""

    table: int
    leaders: tuple[Person, ...]
    scores: tuple[int, ...]


class Offer(Struct, frozen=True, omit_defaults=True):
    """The games from which whoever is last picks a night's next."""

    picker: Person
    games: tuple[str, ...]
    shown: bool = False  # The standings come first.
    picked: str = ""
    by_lot: bool = False  # The picker let the time run out.


class LiveEvent(Message, frozen=True, tag="live_event"):
    """A whole-room event, whenever it changes. Everyone is told, taking part or not."""

    event: str
    title: str
    unit: str
    phase: Literal["names", "countdown", "playing", "over"]
    games: tuple[str, ...]  # One a stage. A night lists those that are known so far, and its finale.
    stage: int  # From 0: the one being played, or counted down to.
    seconds: float  # Left of the countdown.
    paused: bool
    latecomers: bool
    standings: tuple[Standing, ...]
    share_rates: tuple[float, ...]
    playing: int = 0  # How many are still in this stage's matches.
    featured: int | None = None  # The table that a big screen should watch, if any beats the standings.
    banked: bool = False  # A player keeps their own score from each match, so beating a partner is worth nothing.
    matches: int = 0  # Once it is over, how many were played. An export waits until they are all saved.
    entrants: int = 0  # The lean form lists only some of the standings, so it needs these two counts.
    unnamed: int = 0
    pause_reason: str = ""  # A sentence, whenever it is paused.
    real_names: bool = False  # Its results go under students' names, so each device should say whom it is taken for.
    lesson: bool = False  # A `lesson_step` says more. The standings hold only the client's own row, until a podium.
    # The rest are for a party of several games.
    show: bool = False  # Every screen moves on together.
    how_to: bool = False  # The countdown is long enough to explain the game.
    steps: tuple[Step, ...] = ()  # Of that how-to: those that are new tonight, with the twist's last.
    twist: str = ""  # The title of this stage's.
    minutes_left: int = 0  # Of a night.
    offer: Offer | None = None
    bounty: str = ""  # Between games, a sentence: who has just won the bounty on the champion, or else how to.
    partner: tuple[int, int] | None = None  # Which match with changing partners, of how many. The standings are coins.
    votes: int = 0  # To skip the countdown, or to play again. Those who have voted are `ready`.
    votes_needed: int = 0
    unrevealed: int = 0  # Once it is over, the top places that screens have yet to show.
    prizes: tuple[Prize, ...] = ()  # Those that have been given.
    awarding: bool = False  # The last of them is being given now.
    glimpses: tuple[Glimpse, ...] = ()  # Only for those who have no seat.


class Regular(Struct, frozen=True):
    person: Person  # As last seen.
    nights: int  # 0 for a place in the running event.
    last: float  # When their latest began, in Unix time.


class Returning(Struct, frozen=True):
    """A guest who says that they are a regular."""

    guest: Person
    regular: Regular


class Remembered(Message, frozen=True, tag="remembered"):
    """What follows from earlier nights, whenever it changes. A server that has had none does not send it."""

    champions: tuple[Person, ...] = ()
    picture: str = ""  # The latest event's id, once a `fetch_picture` would get its picture.
    may_pick: bool = False  # Whether a `list_regulars` would offer this client a name.
    asked: str = ""  # The name for which this client awaits the host's nod.
    returning: tuple[Returning, ...] = ()  # For a host: those who await it.


class RegularList(Message, frozen=True, tag="regulars"):
    regulars: tuple[Regular, ...]


class Recognised(Message, frozen=True, tag="recognised"):
    """The host has nodded. The connection ends, and the same secret then gets in as that regular."""

    name: str
    avatar: str


class NightPicture(Message, frozen=True, tag="night_picture"):
    event: str
    stamp: str  # The date and the id, with which its file's name ends.
    png: bytes
    exhibits: tuple[Exhibit, ...] = ()  # Its drawings, for a host to wipe.


class LessonInfo(Struct, frozen=True):
    name: str
    title: str
    about: str
    parts: tuple[tuple[str, str, str], ...]  # Each one's label, game and description.
    minutes: int


class Lessons(Message, frozen=True, tag="lessons"):
    """What a host can begin."""

    lessons: tuple[LessonInfo, ...]
    listed: int = 0  # How many are on the class list.
    packs: tuple[tuple[str, int], ...] = ()  # For a class quiz: each one's name and size, the host's own first.
    classes: tuple[tuple[str, str], ...] = ()  # Each one's key and name.
    class_key: str = ""  # Of the one that is in use.


class LessonStep(Message, frozen=True, tag="lesson_step"):
    """Where a lesson is, for one client."""

    event: str
    step: Literal["names", "instructions", "playing", "results", "debrief", "podium"]
    parts: tuple[str, ...]
    part: int  # The one that is explained, played or looked back on.
    game: str
    progress: str = ""  # Such as `Pairing 2 of 8`.
    lines: tuple[str, ...] = ()  # The instructions or, at the end, the student's own recap.
    check: Prompt | None = None  # Until the student has got it right.
    passed: bool = False
    strategy: str = ""  # The built-in one that the student played most like.
    marked: bool = False  # After a quiz, whether the first line is the pupil's mark.
    missed: int = 0  # After a quiz, how many questions a `retry` would ask.
    # The rest are for a host or a big screen.
    moment: str = ""
    status: str = ""  # Such as `31 of 40 have passed the check`.
    next: str = ""  # What NEXT would do, if anything.
    slide: int | None = None  # What to show of the results, counting their charts and then their cards.


class Results(Message, frozen=True, tag="results"):
    """A lesson's, so far. Only a host is sent them."""

    event: str
    title: str
    charts: tuple[Chart, ...] = ()
    cards: tuple[Card, ...] = ()
    population: dict[str, int] = {}  # By built-in strategy, how many students played most like it.
    payoffs: tuple[int, ...] = ()  # With which they did.
