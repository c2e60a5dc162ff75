"""Write a game of your own in one file, with no drawing code. This module is public; see docs/adding-a-game.md."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, NamedTuple

from .engine.board import BoardRow
from .engine.dealing import Card
from .engine.drawing import MOST_POINTS, MOST_STROKES, PLAIN_INKS, Drawing, checked_drawing
from .engine.marking import folded
from .engine.phased import Phase
from .engine.phrase import Language
from .engine.prompt import LONGEST_REPLY, Prompt
from .engine.refusal import Refusal
from .engine.wiping import key_of, key_of_drawing
from .engine.words import listed, t, tc, tn

__all__ = [
    "Deck",
    "Game",
    "Option",
    "Phase",
    "Seats",
    "choice",
    "drawing",
    "listed",
    "number",
    "picture",
    "t",
    "tc",
    "text",
    "tn",
]

_MOST_CHOICES = 100
_MOST_PICTURES = 12

_Wipeable = Iterable[str] | Mapping[str, Iterable[str]] | None


class Seats(NamedTuple):
    """How many can sit at a table, and how many a new table has room for."""

    least: int = 2
    most: int = 2
    usual: int = 2


class Option(NamedTuple):
    """A whole number that the table's owner can change."""

    label: str
    usual: int
    low: int
    high: int


class Deck(NamedTuple):
    """The arcade's "words" or its "prompts", and how many a match may use."""

    name: str
    cards: int


@dataclass
class Backstage:
    """What the arcade keeps for a match, apart from the names that a game may use for itself."""

    cards: Sequence[Card]
    languages: Sequence[Language]  # The table's.
    dealt: int = 0
    questions: dict[int, str] = field(default_factory=dict)
    wiped: Sequence[str] = ()
    feats: dict[str, list[int]] = field(default_factory=dict)


def choice(question: str, choices: Iterable[str], barred: Iterable[int] = ()) -> Prompt:
    """Its answer is the place of the choice, counted from 0. Those at the `barred` places cannot be picked."""
    words, places = tuple(map(str, choices)), set(barred)
    if not 0 < len(words) <= _MOST_CHOICES:
        raise ValueError(f"give from 1 to {_MOST_CHOICES} choices")
    if not places < set(range(len(words))):
        raise ValueError("bar only the places of choices, and leave at least one")
    return Prompt(0, "choice", str(question), words, barred=tuple(sorted(places)))


def number(question: str, low: float, high: float, decimals: bool = False) -> Prompt:
    if not -1e15 <= low <= high <= 1e15:
        raise ValueError("low must not be above high, and both must be within ±1e15")
    if not decimals and (low % 1 or high % 1):
        raise ValueError("low and high must be whole numbers, unless decimals=True")
    return Prompt(0, "number", str(question), (), low, high, bool(decimals))


def text(question: str, longest: int = LONGEST_REPLY, swaps: Iterable[str] = ()) -> Prompt:
    """The player may change the question for one of the `swaps`. `Game.question_of` then tells which they answered."""
    if not 1 <= longest <= LONGEST_REPLY:
        raise ValueError(f"longest must be from 1 to {LONGEST_REPLY}")
    return Prompt(0, "text", str(question), longest=longest, swaps=_texts(swaps))


def drawing(question: str) -> Prompt:
    """Its answer is a string to give to `picture`. One that is unfinished when time runs out is handed in as it is."""
    return Prompt(0, "drawing", str(question), inks=PLAIN_INKS, strokes=MOST_STROKES, points=MOST_POINTS)


def picture(answer: str, caption: str = "", seat: int | None = None) -> Drawing:
    """The answer to a `drawing`, for `ask` or `show` to hang on the board. With a seat, it says who drew it."""
    try:
        return Drawing(checked_drawing(answer), str(caption), seat)
    except Refusal:
        raise ValueError("a picture needs the answer to a drawing prompt") from None


class Game:
    """One match. Set the names below, and write `play`. Seats count from 0."""

    name: ClassVar[str]  # For programs and records: small letters, digits and hyphens.
    title: ClassVar[str]
    card: ClassVar[Sequence[str]] = ()  # The rules, in up to three sentences.
    unit: ClassVar[str] = "point"  # What a score counts.
    seats: ClassVar[Seats] = Seats()
    options: ClassVar[Mapping[str, Option]] = {}
    people_only: ClassVar[bool] = False  # No bot is offered.
    outlasts_leavers: ClassVar[bool] = False  # The match goes on while two are left, even if it takes more to start.
    dealt_from: ClassVar[Deck | None] = None

    settings: dict[str, Any]  # The table's value for each option.
    names: list[str]  # By seat.
    players: list[int]  # The seats that are still in the match.
    scores: list[int]  # By seat. The highest wins.
    rng: Random  # Take all chance from this, so that a match can be picked up again after a crash.
    round: int = 0  # For exports. Set it if the game has rounds.
    _backstage: Backstage

    def play(self) -> Generator[Phase, Any, None]:
        """Yields each `ask` and `show` in turn. The match ends when it does."""
        raise NotImplementedError("write a method called play")

    def bot_answer(self, seat: int, prompt: Prompt, rng: Random) -> Any:
        """What a bot answers. None is any answer at random. One that is refused is asked for again."""

    def ask(
        self,
        prompt: Prompt | Mapping[int, Prompt],
        title: str = "",
        lines: Iterable[str] = (),
        *,
        pictures: Iterable[Drawing] = (),
        seconds: float | None = None,
        check: Callable[[int, Any], str | None] | None = None,
        public: Prompt | None = None,
        optional: Iterable[int] = (),
        notes: Mapping[int, str] | None = None,
        wipeable: _Wipeable = None,
        scene: object = None,
    ) -> Phase:
        """Asks everyone, or each seat its own prompt. Yielding it gives the answers that came in time, by seat.

        `check` is given a seat and its answer, and returns a reason to refuse it. It must change nothing.
        Spectators see the `public` prompt, or else the one that everyone is asked. Nobody waits for an `optional` seat.
        """
        prompts = dict.fromkeys(self.players, prompt) if isinstance(prompt, Prompt) else dict(prompt)
        self._check_seats([*prompts, *(notes or ())])
        if seconds is not None and not 0 < seconds <= 7200:
            raise ValueError("seconds must be above 0, and at most 7200")
        unhurried = set(optional)
        return Phase(
            str(title or self.title),
            seconds or self.settings["move_time"],
            self.round,
            _texts(lines),
            prompts,
            _by_seat(notes),
            drawings=self._hung(pictures),
            question=public or (prompt if isinstance(prompt, Prompt) else None),
            optional=tuple(sorted(unhurried)) if prompts.keys() - unhurried else (),
            check=check,
            wipeable=_spellings(wipeable),
            scene=scene,
        )

    def show(
        self,
        title: str,
        lines: Iterable[str] = (),
        columns: Iterable[str] = (),
        rows: Mapping[int, Iterable[object]] | None = None,
        best: Iterable[int] = (),
        seconds: float = 6,
        *,
        pictures: Iterable[Drawing] = (),
        notes: Mapping[int, str] | None = None,
        reveal: bool = False,
        wipeable: _Wipeable = None,
        scene: object = None,
    ) -> Phase:
        """Shows everyone a board. `rows` has a cell for each column, by seat, and the seats in `best` cheer.

        Each of the `notes` is seen by its seat alone. In a party, a run of `reveal` boards waits its turn on the TV.
        """
        headings, cheering = _texts(columns), set(best)
        table = [
            BoardRow(seat, _texts(row), "happy" if seat in cheering else "idle") for seat, row in (rows or {}).items()
        ]
        self._check_seats([*(row.seat for row in table), *(notes or ())])
        if any(len(row.cells) != len(headings) for row in table):
            raise ValueError("each row needs one cell for each column")
        if not 0 <= seconds <= 600:
            raise ValueError("seconds must be from 0 to 600")
        return Phase(
            str(title),
            seconds,
            self.round,
            _texts(lines),
            notes=_by_seat(notes),
            columns=headings,
            rows=tuple(table),
            drawings=self._hung(pictures),
            reveal=bool(reveal),
            wipeable=_spellings(wipeable),
            scene=scene,
        )

    def deal_card(self) -> Card:
        """The next of those that this host has gone longest without. After the last, they come round again."""
        backstage = self._backstage
        if not backstage.cards:
            raise ValueError('set dealt_from = Deck("words", 10), or Deck("prompts", 10), in the class')
        backstage.dealt += 1
        return backstage.cards[(backstage.dealt - 1) % len(backstage.cards)]

    def table_languages(self) -> list[str]:
        """The tags, such as `en` and `pt-BR`, of those that the players read as the match began."""
        return [one.tag for one in self._backstage.languages]

    def is_same(self, answer: str, words: str) -> bool:
        """Whether a typed answer is a card's text, or a phrase, in any of those. Capitals and accents do not count."""
        return any(folded(answer) == folded(one.say(words)) for one in self._backstage.languages)

    def question_of(self, seat: int) -> str:
        """The one that the seat was last asked, after any swaps."""
        return self._backstage.questions[seat]

    def is_wiped(self, answer: str) -> bool:
        """Whether the host has wiped this text or drawing. The arcade hides it; the game need only score fairly."""
        return key_of(answer) in self._backstage.wiped or key_of_drawing(answer) in self._backstage.wiped

    def count_feat(self, name: str, seat: int, times: int = 1) -> None:
        """Towards one of a party's awards, in a game that comes with the arcade."""
        self._backstage.feats.setdefault(name, [0] * len(self.names))[seat] += times

    def _hung(self, pictures: Iterable[Drawing]) -> tuple[Drawing, ...]:
        hung = tuple(pictures)
        if len(hung) > _MOST_PICTURES or not all(isinstance(one, Drawing) for one in hung):
            raise ValueError(f"give at most {_MOST_PICTURES} pictures, each made by picture()")
        self._check_seats(one.seat for one in hung if one.seat is not None)
        return hung

    def _check_seats(self, seats: Iterable[int]) -> None:
        for seat in seats:
            if seat not in range(len(self.names)):
                raise ValueError(f"there is no seat {seat!r}")


def _by_seat(notes: Mapping[int, str] | None) -> dict[int, str]:
    return {seat: str(note) for seat, note in (notes or {}).items()}


def _spellings(wipeable: _Wipeable) -> dict[str, tuple[str, ...]] | None:
    if isinstance(wipeable, Mapping):
        return {str(shown): _texts(typed) for shown, typed in wipeable.items()}
    return None if wipeable is None else dict.fromkeys(_texts(wipeable), ())


def _texts(things: Iterable[object]) -> tuple[str, ...]:
    return (things,) if isinstance(things, str) else tuple(map(str, things))
