"""What a client may send. Decoding checks the shape; the server checks everything else."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from ..engine.model import Move
from ..engine.options import Value

MOST_GAMES = 20  # In a party.
VERSION = 1
PORT = 7373

if TYPE_CHECKING:
    AnyMove = Move | dict[str, Any]
else:
    AnyMove = dict[str, Any]  # Only the match's game can tell what it is, since games may use the same words.

Ref = Annotated[int, Meta(ge=0, lt=2**53)]


class Request(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    host_only: ClassVar[bool] = False
    lapses: ClassVar[bool] = False  # It answers a passing moment, so an event that has no use for it finds it stale.
    # A request with a ref is answered, either way, with the same ref. Without one, only a refusal is.
    ref: Ref | None = None


class Hello(Request, frozen=True, tag="hello"):
    version: int
    name: str
    avatar: str = ""
    player: str = ""  # With its secret, from an earlier welcome.
    secret: str = ""
    password: str = ""
    host_secret: str = ""
    program: bool = False  # Set by a bot, so that it is ranked apart from people.
    scenes: tuple[str, ...] = ()  # The games for which it needs no board.
    lean: bool = False  # Send it only what it shows, however large the room or long the match.
    device: str = ""  # A secret that all the players on one device share. Mutes, bans and renames follow it.
    pictures: bool = False  # Send it each question's picture. A timer then waits for its `seen`.
    sits_out: bool = False  # For a newcomer. An event could seat them before a `sit_out` arrived.
    invitation: str = ""  # From the public link. A newcomer from outside needs it.
    catalogue: str = ""  # The mark of the one that it has kept.
    any_face: bool = False  # The avatar was only suggested, so a newcomer may be given one that nobody has.
    language: Any = ""  # A tag such as `es` or `pt-BR`. The nearest is used, and anything else gets English.


class SetLanguage(Request, frozen=True, tag="set_language"):
    """Whatever the client is showing is sent again, in this language."""

    language: Any


class Goodbye(Request, frozen=True, tag="goodbye"):
    """Leaving for good. A connection that just ends keeps its seat for a while."""


class Rename(Request, frozen=True, tag="rename"):
    name: str
    avatar: str = ""


class GiveName(Request, frozen=True, tag="give_name"):
    """A student's real name, their id on the class list, or a code from the host.

    It replaces an earlier name until the player has moved. With no text, it gives that name up.
    """

    text: str


class AnswerCheck(Request, frozen=True, tag="answer_check"):
    """Answers the check of understanding before a part of a lesson."""

    part: int
    choice: int


class Retry(Request, frozen=True, tag="retry"):
    """After a class quiz, asks the pupil again what they missed. It changes no mark."""


class Create(Request, frozen=True, tag="create"):
    game: str
    options: dict[str, Value] = {}
    bots: tuple[str, ...] = ()


class QuickPlay(Request, frozen=True, tag="quick_play"):
    game: str


class Join(Request, frozen=True, tag="join"):
    table: int


class Watch(Request, frozen=True, tag="watch"):
    table: int


class Leave(Request, frozen=True, tag="leave"):
    pass


class Ready(Request, frozen=True, tag="ready"):
    ready: bool = True
    pick: int | None = None


class Configure(Request, frozen=True, tag="configure"):
    """Changes the options named, and the game if one is."""

    options: dict[str, Value] = {}
    game: str | None = None


class AddBot(Request, frozen=True, tag="add_bot"):
    bot: str = ""


class RemoveBot(Request, frozen=True, tag="remove_bot"):
    player: str


class Start(Request, frozen=True, tag="start"):
    """Starts with the owner and those who are ready. The others watch."""


class Play(Request, frozen=True, tag="play"):
    move: AnyMove
    match: int | None = None  # Where given, the move can never count in a later match.


class Knock(Request, frozen=True, tag="knock"):
    """May come before the hello, to learn which server this is and so which secret to use."""

    version: int
    invitation: str = ""  # From outside, it takes this or the next.
    host_secret: str = ""
    challenge: str = ""  # With one, the answer is its `proof` in place of the identity, whoever asks.
    language: Any = ""  # As in a hello. It is that of a refusal.


class Ping(Request, frozen=True, tag="ping"):
    """A client that has pinged once must not fall silent again."""


class Chat(Request, frozen=True, tag="chat"):
    text: str


class Emote(Request, frozen=True, tag="emote"):
    emote: str


class ClaimHost(Request, frozen=True, tag="claim_host"):
    secret: str


class SitOut(Request, frozen=True, tag="sit_out"):
    """Stays out of live events, as a teacher or a projector does."""

    out: bool = True


class Vote(Request, frozen=True, tag="vote"):
    """In a party. Everyone's vote skips a countdown, and a majority's or the host's plays it again."""

    lapses: ClassVar[bool] = True
    to: Literal["skip", "play_again"]


class Pick(Request, frozen=True, tag="pick"):
    """In a night, from whoever is last: the next game, which is one of those on offer."""

    lapses: ClassVar[bool] = True
    game: str


class ListRegulars(Request, frozen=True, tag="list_regulars"):
    """Asks for the names of those who have played a night here, and are not here now."""


class AskToBe(Request, frozen=True, tag="ask_to_be"):
    """Asks a host to take this device for a regular's. With no player, it takes the request back."""

    player: str = ""


class FetchPicture(Request, frozen=True, tag="fetch_picture"):
    """Asks for the picture of the night that has just ended."""


# What only a host may send.


class Nod(Request, frozen=True, tag="nod"):
    """Answers a guest's `ask_to_be`."""

    host_only: ClassVar[bool] = True
    player: str
    regular: str
    yes: bool = True


class Eject(Request, frozen=True, tag="eject"):
    host_only: ClassVar[bool] = True
    player: str
    ban: Literal["no", "id", "address"] = "no"  # A ban by address is by id too.


class Pardon(Request, frozen=True, tag="pardon"):
    """Lifts every ban."""

    host_only: ClassVar[bool] = True


class RenamePlayer(Request, frozen=True, tag="rename_player"):
    host_only: ClassVar[bool] = True
    player: str
    name: str


class Mute(Request, frozen=True, tag="mute"):
    host_only: ClassVar[bool] = True
    muted: bool = True
    player: str | None = None  # With none, the whole room.


class LockDoor(Request, frozen=True, tag="lock_door"):
    host_only: ClassVar[bool] = True
    locked: bool = True


class SetPassword(Request, frozen=True, tag="set_password"):
    host_only: ClassVar[bool] = True
    password: str


class ChangeInvitation(Request, frozen=True, tag="change_invitation"):
    """The old public link stops working, but those who are in stay in."""

    host_only: ClassVar[bool] = True


class Nudge(Request, frozen=True, tag="nudge"):
    """Starts a waiting table without those who are not ready, or closes the open round of a running one."""

    host_only: ClassVar[bool] = True
    table: int


class Wipe(Request, frozen=True, tag="wipe"):
    """Takes an answer or a drawing off every screen, and out of the match's record."""

    host_only: ClassVar[bool] = True
    table: int
    key: str  # Of one of the `exhibits`.


class WipeFromNight(Request, frozen=True, tag="wipe_from_night"):
    """Takes a drawing out of a night's picture and records."""

    host_only: ClassVar[bool] = True
    event: str
    key: str  # Of one of the picture's `exhibits`.


class BeginParty(Request, frozen=True, tag="begin_party"):
    """Seats the whole lobby for each game of a playlist, or for a night of so many minutes."""

    host_only: ClassVar[bool] = True
    kind: ClassVar[str] = "party"
    playlist: Annotated[tuple[str, ...], Meta(max_length=MOST_GAMES)] = ()
    options: dict[str, dict[str, Value]] = {}  # By game.
    end_matches: bool = False  # Otherwise those who are in one are latecomers.
    minutes: Literal[0, 15, 30, 60] = 0
    mingle: bool = False  # Steal or Share is played with changing partners, as it always is in a night.

    def __post_init__(self) -> None:
        if bool(self.playlist) == bool(self.minutes):
            raise ValueError("Give either a playlist or the minutes of a night")


class BeginClass(Request, frozen=True, tag="begin_class"):
    host_only: ClassVar[bool] = True
    kind: ClassVar[str] = "class"
    options: dict[str, Value] = {}
    end_matches: bool = False


class BeginLesson(Request, frozen=True, tag="begin_lesson"):
    host_only: ClassVar[bool] = True
    kind: ClassVar[str] = "lesson"
    lesson: str  # Its name in `lessons`.
    end_matches: bool = False


class BeginQuiz(Request, frozen=True, tag="begin_quiz"):
    host_only: ClassVar[bool] = True
    kind: ClassVar[str] = "quiz"
    pack: str
    options: dict[str, Value] = {}
    end_matches: bool = False
    language: str = ""  # One in which a built-in pack's questions must be readable, besides those of the people here.


class BeginEvent(Request, frozen=True, tag="begin_event"):
    """For a kind of event that has no request of its own."""

    host_only: ClassVar[bool] = True
    kind: str
    options: dict[str, Value] = {}
    end_matches: bool = False


class AcceptAnswer(Request, frozen=True, tag="accept_answer"):
    """Counts a typed answer as right or wrong, for every pupil who gave it."""

    host_only: ClassVar[bool] = True
    question: int  # Its number in the pack, from 1.
    text: str
    accepted: bool = True


class SetKey(Request, frozen=True, tag="set_key"):
    """Changes which of a question's choices are right."""

    host_only: ClassVar[bool] = True
    question: int
    correct: tuple[int, ...]  # Counted from 0, in the pack's order.


class LeaveOut(Request, frozen=True, tag="leave_out"):
    host_only: ClassVar[bool] = True
    question: int
    out: bool = True


class SetMark(Request, frozen=True, tag="set_mark"):
    """Sets one pupil's mark by hand: 1 or 0 for a question or, with no question, their total."""

    host_only: ClassVar[bool] = True
    pupil: str  # As the report names them.
    mark: int | None  # With none, it is worked out again.
    question: int = 0


class AskAgain(Request, frozen=True, tag="ask_again"):
    host_only: ClassVar[bool] = True
    question: int
    again: bool = True  # False takes it back, while it is still to come.


class Identify(Request, frozen=True, tag="identify"):
    """Says who a player really is. With neither a student nor a name, they are nobody until they give a name."""

    host_only: ClassVar[bool] = True
    player: str
    student: str = ""  # The identity of one of the class.
    name: str = ""  # For someone who is on no list.


class UseClass(Request, frozen=True, tag="use_class"):
    """It is the class of the next lesson or quiz, and of later ones until another is picked."""

    host_only: ClassVar[bool] = True
    key: str = ""  # With none, no list is used.


class ShareDevices(Request, frozen=True, tag="share_devices"):
    host_only: ClassVar[bool] = True
    allowed: bool = True


class SteerRace(Request, frozen=True, tag="steer_race"):
    """The strategy race, in which everyone builds a way of playing Steal or Share from five chances."""

    host_only: ClassVar[bool] = True
    action: Literal["open", "run", "close"]


_Chance = Annotated[int, Meta(ge=0, le=100)]


class EnterRace(Request, frozen=True, tag="enter_race"):
    chances: tuple[_Chance, _Chance, _Chance, _Chance, _Chance]


class AllowPage(Request, frozen=True, tag="allow_page"):
    """Lets one browser into the host's page: the first to give this secret, or the one that shows this number."""

    host_only: ClassVar[bool] = True
    secret: str = ""
    number: str = ""


class Steer(Request, frozen=True, tag="steer"):
    host_only: ClassVar[bool] = True
    action: Literal["pause", "resume", "skip", "admit", "bar", "finish", "next", "back", "hurry"]
    at: str = ""  # A lesson's `moment`. Where it is given, a second press cannot move on twice.


Begin = BeginParty | BeginClass | BeginLesson | BeginQuiz | BeginEvent
BEGINNINGS: tuple[type[Request], ...] = get_args(Begin)
Correction = AcceptAnswer | SetKey | LeaveOut | SetMark | AskAgain | Identify
# The event answers these.
FOR_THE_EVENT: tuple[type[Request], ...] = (Vote, Pick, AnswerCheck, Retry, Steer, *get_args(Correction))
