"""The rules of the Gauntlet. Who is behind a mask, and for how many rounds, is in no view until the mask is off."""

from collections.abc import Generator

from msgspec.structs import replace

from ...engine.about import About
from ...engine.board import BoardRow
from ...engine.game import Setup
from ...engine.phased import Answers, Phase, PhasedGame, Script
from ...engine.prompt import Prompt
from ...engine.seating import SeatingPlan
from ...engine.words import joined, t, tn
from ..cards.model import LABELS
from ..steal_share.model import SHARE_OR_STEAL
from ..steal_share.scoring import SHARE, STEAL, Choice
from ..steal_share.strategies import about_of, title_of
from .bots import KINDS
from .lineup import (
    MASKS,
    NAMING_BONUS,
    PAYOFFS,
    SUSPECTS,
    Opponent,
    lineup,
    most_coins,
    next_move,
    stars_for,
)
from .model import Beat, Bout, GauntletOptions, GauntletView, Rating, Suspect

SHOW_SECONDS: dict[Beat, float] = {"meeting": 1.8, "scored": 0.9, "ended": 1.6, "unmasked": 4.5}
ABANDONED_SECONDS = 4 * 3600  # No clock is shown, but no match may wait for ever.
_SUSPECTS = tuple(Suspect(name, title_of(name), about_of(name)) for name in SUSPECTS)
_CHOICES: tuple[Choice, ...] = (SHARE, STEAL)
_CHOOSE = Prompt(0, "choice", *SHARE_OR_STEAL)
_NAME = Prompt(0, "choice", t("Who is behind the mask?"), tuple(suspect.title for suspect in _SUSPECTS))
_ROUND_NEWS = {
    (SHARE, SHARE): t("You both shared."),
    (STEAL, SHARE): t("You robbed the mask!"),
    (SHARE, STEAL): t("The mask robbed you!"),
    (STEAL, STEAL): t("You both stole."),
}


class Gauntlet(PhasedGame[GauntletOptions]):
    name = "gauntlet"
    about = About(
        title=t("The Gauntlet"),
        card=(
            t("Play Steal or Share against five masked strategies, for five to nine rounds each."),
            tn(
                "Work out who each one is: naming it afterwards pays {count} more coin.",
                "Work out who each one is: naming it afterwards pays {count} more coins.",
                NAMING_BONUS,
            ),
            t("Stars come at 70%, 85% and 95% of the best possible. Everyone's first run is the day's run."),
        ),
        unit="coin",
        offered="alone",
        order=80,
        rated=False,
    )
    seating = SeatingPlan(least=1, most=1)
    options_type = GauntletOptions
    bots = KINDS
    for_crowds = False

    def __init__(self, options: GauntletOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._day = setup.day
        self._lineup = lineup(self._day or setup.seed)
        self._beat: Beat = "meeting"
        self._caption = ""
        self._bouts = [Bout()]
        self._rating: Rating | None = None

    def script(self) -> Script:
        for number, opponent in enumerate(self._lineup):
            self._bouts[number:] = [Bout()]
            caption = t("Mask {number} of {masks} steps up.", number=number + 1, masks=MASKS)
            yield self._phase("meeting", caption, with_suspects=not number)
            for _ in range(opponent.rounds):
                yield from self._round(opponent)
            yield self._phase("ended", t("That was the last round!"))
            yield from self._unmask(opponent)
        self._rating = self._rated()

    def expire(self, now: float) -> None:
        """No move or guess is ever made for the player."""
        if self.awaited:
            self._dismiss(0, "timeout")
            self._finish()
        else:
            super().expire(now)

    def view(self, viewer: int | None) -> GauntletView:
        return GauntletView(
            tuple(self.scores),
            self.gone,
            self._beat,
            self._caption,
            self._day,
            MASKS,
            NAMING_BONUS,
            PAYOFFS,
            _SUSPECTS,
            tuple(self._bouts),
            self._rating,
            self.asked(viewer),
        )

    def _round(self, opponent: Opponent) -> Generator[Phase, Answers, None]:
        bout = self._bouts[-1]
        answers = yield self._phase("choosing", self._caption if bout.mine else t("Share, or steal?"), _CHOOSE)
        mine, theirs = _CHOICES[int(answers[0])], next_move(opponent.suspect, bout.mine, bout.theirs)
        coins = PAYOFFS.coins(mine, theirs)
        self.scores[0] += coins
        self._bouts[-1] = Bout((*bout.mine, mine), (*bout.theirs, theirs), bout.coins + coins)
        yield self._phase("scored", _ROUND_NEWS[mine, theirs])

    def _unmask(self, opponent: Opponent) -> Generator[Phase, Answers, None]:
        answers = yield self._phase("naming", t("Who was behind the mask?"), _NAME, with_suspects=True)
        bout = self._bouts[-1] = replace(
            self._bouts[-1],
            suspect=SUSPECTS.index(opponent.suspect),
            guess=int(answers[0]),
            most_coins=most_coins(*opponent),
        )
        self.scores[0] += NAMING_BONUS * bout.named
        title = title_of(opponent.suspect)
        yield self._phase(
            "unmasked",
            t("Yes, it was {strategy}!", strategy=title) if bout.named else t("No, it was {strategy}!", strategy=title),
        )

    def _phase(self, beat: Beat, caption: str, prompt: Prompt | None = None, with_suspects: bool = False) -> Phase:
        self._beat, self._caption = beat, caption
        bout = self._bouts[-1]
        lines = [caption]
        if bout.suspect is not None:
            lines.append(t("You won {coins} of a possible {most}.", coins=bout.coins, most=bout.most_coins))
        elif bout.mine:
            mine, theirs = (joined(" ", (LABELS[card] for card in cards)) for cards in (bout.mine, bout.theirs))
            lines += [t("You:  {cards}", cards=mine), t("Mask: {cards}", cards=theirs)]
        lines += [joined(": ", (suspect.title, suspect.about)) for suspect in _SUSPECTS if with_suspects]
        return Phase(
            t("Mask {number} of {masks}", number=len(self._bouts), masks=MASKS),
            ABANDONED_SECONDS if prompt else SHOW_SECONDS[beat],
            sum(len(one.mine) for one in self._bouts) + (beat == "choosing"),
            tuple(lines),
            {0: prompt} if prompt else {},
            columns=(t("Coins"),),
            rows=(BoardRow(0, (str(self.scores[0]),)),),
        )

    def _rated(self) -> Rating:
        possible = sum(bout.most_coins + NAMING_BONUS for bout in self._bouts)
        percent = 100 * self.scores[0] // possible
        return Rating(possible, percent, stars_for(percent))

    def _winners(self) -> list[int]:
        return [0] if self._rating else []
