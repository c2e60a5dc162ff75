"""The server's side of a kit game's match, wherever the game's own code runs."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any, ClassVar, cast

import msgspec
from msgspec.structs import asdict, replace

from ..engine.about import About
from ..engine.bots import DEFAULT_BOT
from ..engine.game import Setup, ShownT
from ..engine.model import Move, Reply, View
from ..engine.options import MoveTime, Options, number
from ..engine.phased import Answers, Phase, PhasedGame, PlainView, Script
from ..engine.refusal import Refusal
from ..engine.rows import Played
from ..engine.scene_view import SceneView
from ..engine.seating import SeatingPlan
from ..engine.show import Award
from ..engine.text import printable
from ..engine.wiping import WIPED, Exhibit, key_of
from ..engine.words import plural, t
from .steps import Advance, Begin, Check, Description, Progress
from .wiped import MOST_EXHIBITS, Eraser, exhibits_in

TIME_TO_PICK_AGAIN = 10
LONGEST_REASON = 200
_ROUND_NUMBERS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000)


class KitGame(PhasedGame[Any]):
    description: ClassVar[Description]
    awards: ClassVar[Mapping[str, Award]] = {}  # By the name under which the game counts each feat.
    has_scenes: ClassVar[bool] = False

    def __init__(self, options: Options, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._cards, self._languages = setup.cards, tuple(sorted(setup.languages))
        self._asks = False  # Whether this phase opened with any prompt.
        self._progress = Progress(None, self.scores)
        self._swaps: dict[str, bool] = {}  # Each question that could be swapped to, and whether anyone has seen it.
        self._written: dict[str, str] = {}  # By its key, each answer in text.
        self._exhibits: tuple[Exhibit, ...] = ()
        self._spellings: dict[str, set[str]] = {}  # By an exhibit's key, those of the answers that it stands for.
        self._shown: dict[str, tuple[str, ...]] = {}  # The answers that have been on show, as a view has them.
        self._eraser = Eraser(self.wiped)
        # An event stores rows as they come. From the first thing that a player makes, they wait for the end.
        self._withheld: list[Played] | None = None

    @abstractmethod
    def _take_step(self, step: Begin | Advance) -> Progress: ...

    @abstractmethod
    def _refusal(self, check: Check) -> str: ...

    @classmethod
    def cards_wanted(cls, options: Options, players: int) -> int:
        return cls.description.dealt_from[1] if cls.description.dealt_from else 0

    def never_shown(self) -> Iterable[str]:
        dealt = self._progress.dealt
        return [one.text for place, one in enumerate(self._cards) if place >= dealt or not self._seen(one.text)]

    def script(self) -> Script:
        names, bots = [one.name for one in self.entrants], [seat for seat, one in enumerate(self.entrants) if one.bot]
        settings = asdict(self.options)
        progress = self._take_step(Begin(self.name, settings, names, self.seed, bots, self._cards, self._languages))
        while phase := progress.phase:
            if not phase.reveal:
                self.tv.done()
            elif self.tv.state[0] != "showing":
                self._asks = False
                yield from self.wait_for_tv()
            self._progress, self.scores = progress, progress.scores
            answers = yield self._put_on_show(phase)
            for seat, answer in answers.items():
                if self.phase.prompts[seat].kind == "text" and answer:
                    self._written.setdefault(key_of(str(answer)), str(answer))
            swapped = {seat: prompt.text for seat, prompt in self.phase.prompts.items() if prompt.swaps}
            progress = self._take_step(Advance(answers, self.present, swapped, list(self.wiped)))
        self._progress, self.scores = progress, progress.scores
        self.tv.done()

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Reply):
            prompt = self.phase.prompts[seat]
            if prompt.swaps and move.value == "":
                self._swaps[prompt.swaps[0]] = True
                self._ask_again(seat, replace(prompt, text=prompt.swaps[0], swaps=(*prompt.swaps[1:], prompt.text)))
                return
            if isinstance(move.value, str) and self.wiped and self._eraser.text(move.value) != move.value:
                raise Refusal("wiped", t("The host has wiped that. Try something else."))
            if self.phase.check and (reason := self._refusal(Check(seat, move.value))):
                safe = printable(reason[:LONGEST_REASON])
                raise Refusal("sent_back", reason if safe == reason else safe)
        super().play(seat, move, now)

    def wipe(self, key: str, now: float) -> None:
        """Whoever had picked it picks again."""
        super().wipe(key, now)
        self.wiped += sorted(self._spellings.get(key, set()) - set(self.wiped))
        self.phase = self._eraser.phase(self.phase)
        for seat, answer in list(self.answers.items()):
            prompt = self.phase.prompts.get(seat)
            if prompt is None or answer in prompt.barred:
                del self.answers[seat]
                self.notices.append((seat, t("The host has wiped what you picked.")))
                if prompt:
                    self._ask_again(seat, prompt)
                    self.timer = self.timer._replace(end=max(self.timer.end, now + TIME_TO_PICK_AGAIN))
        if not self.awaited and self._asks:
            self.hurry(now)

    def exhibits(self) -> tuple[Exhibit, ...]:
        if not self.wiped:
            return self._exhibits
        left = (Exhibit(one.key, self._eraser.text(one.label)) for one in self._exhibits if one.key not in self.wiped)
        return tuple(one for one in left if one.label != WIPED)

    def without_wiped(self, shown: ShownT) -> ShownT:
        return self._eraser.shown(shown)

    def view(self, viewer: int | None) -> View:
        written = self._eraser.written(self._shown) if self.outcome and viewer is None else {}
        if not self.has_scenes:
            view = replace(cast(PlainView, super().view(viewer)), written=written)
            return self._eraser.shown(view) if self.wiped else view
        feats = self._progress.feats if self.outcome else {}
        counts = tuple((award, tuple(feats[name])) for name, award in self.awards.items() if name in feats)
        return SceneView(
            tuple(self.scores),
            self.gone,
            self.phase.scene or {},
            self.asked(viewer),
            "" if viewer is None else self.phase.notes.get(viewer, ""),
            None if viewer is None else self.answers.get(viewer),
            tuple(self.awaited),
            tuple(sorted(self.answers)),
            self.tv.state,
            counts,
            tuple(plural(max(by_seat), award.unit) for award, by_seat in counts),
            written,
        )

    def _put_on_show(self, phase: Phase) -> Phase:
        self._asks = bool(phase.prompts)
        self._swaps = {swap: False for prompt in phase.prompts.values() for swap in prompt.swaps} | self._swaps
        self._swaps |= {prompt.text: True for prompt in phase.prompts.values() if prompt.text in self._swaps}
        exhibits: dict[str, Exhibit] = {}
        for exhibit, keys in islice(exhibits_in(phase, self._written), MOST_EXHIBITS):
            exhibits.setdefault(exhibit.key, exhibit)
            self._spellings.setdefault(exhibit.key, set()).update(keys)
        self._exhibits = tuple(exhibits.values())
        for key in exhibits if phase.wipeable is None else ():
            self._shown |= {
                self._written[one]: () for one in sorted({key, *self._spellings[key]}) if one in self._written
            }
        self._shown |= {text: tuple(map(key_of, typed)) for text, typed in (phase.wipeable or {}).items()}
        if self._withheld is None and any(one.kind in ("text", "drawing") for one in phase.prompts.values()):
            self._withheld = []
        return self._eraser.phase(phase) if self.wiped else phase

    def _seen(self, text: str) -> bool:
        return self._swaps.get(text, True)

    def _note_answers(self, closed: Phase, answers: Answers, scores_before: list[int]) -> None:
        reported = len(self.played)
        super()._note_answers(closed, answers, scores_before)
        if self._withheld is not None:
            self._withheld += self.played[reported:]
            del self.played[reported:]

    def _finish(self) -> None:
        self.played += map(self._eraser.row, self._withheld or ())
        self._withheld = None
        super()._finish()

    def _carry_on_without(self, seat: int, now: float) -> None:
        if self.description.outlasts_leavers and len(self.present) >= 2:
            self._close_if_all_in(now)
        else:
            super()._carry_on_without(seat, now)


def facts_of(game: Description) -> dict[str, Any]:
    """What a subclass of KitGame needs to stand for this game."""
    least, most, usual_seats = game.seats
    wanted = ({"seats": (t("Seats"), usual_seats, least, most)} if least < most else {}) | game.options
    fields: list[Any] = []
    for key, (label, usual, low, high) in wanted.items():
        stops = sorted({low, usual, high, *(stop for stop in _ROUND_NUMBERS if low < stop < high)})
        fields.append((key, Annotated[int, number(label, low, high, stops)], usual))
    options = msgspec.defstruct("KitOptions", [*fields, ("move_time", MoveTime, 30)], bases=(Options,), frozen=True)
    return {
        "name": game.name,
        "description": game,
        "about": About(title=game.title, card=game.card, unit=game.unit),
        "seating": SeatingPlan(least=least, most=most, option="seats" if "seats" in wanted else "", waits_to_fill=True),
        "options_type": options,
        "bots": () if game.people_only else (DEFAULT_BOT,),
        "deck": game.dealt_from[0] if game.dealt_from else "",
    }
