"""The game's own side of a match: the only place where its code is called."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.phased import Phase
from ..engine.phrase import Language
from ..engine.prompt import Prompt, ReplyValue
from ..engine.refusal import Refusal
from ..gamekit import Backstage, Game
from .steps import Advance, Begin, Check, Description, Progress

BOT_TRIES = 20


class NotAPhase(Exception):
    pass


def described(kind: type[Game]) -> Description:
    """Raises TypeError or MsgspecError."""
    fields = {key: getattr(kind, key) for key in Description.__struct_fields__ if hasattr(kind, key)}
    return phrase_json.decode(phrase_json.encode(fields), type=Description)


class Run:
    def __init__(self, kind: type[Game], begin: Begin, catalogues: Mapping[str, Language]) -> None:
        """The `catalogues` are the game's own, by tag."""
        languages = [catalogues.get(tag) or Language(tag) for tag in begin.languages]
        self.game = game = kind()
        game.settings, game.names, game.rng = begin.settings, begin.names, Random(begin.seed)
        game.players, game.scores = list(range(len(game.names))), [0] * len(game.names)
        game._backstage = self._backstage = Backstage(begin.cards, languages)
        self.script = game.play()
        self._bots, self._bots_rng = begin.bots, Random(f"{begin.seed}:bots")
        self._phase = Phase("", 0)

    def advance(self, step: Advance | None) -> Progress:
        """The first step is None. Raises NotAPhase, or whatever the game does."""
        game, backstage = self.game, self._backstage
        if step:
            game.players, backstage.wiped = step.players, step.wiped
            backstage.questions |= {seat: prompt.text for seat, prompt in self._phase.prompts.items()} | step.questions
        try:
            phase = self.script.send(step.answers if step else None)
        except StopIteration:
            return Progress(None, game.scores, backstage.dealt, backstage.feats)
        if not isinstance(phase, Phase):
            raise NotAPhase
        self._phase = phase
        sent = replace(phase.asking_only(self._with_bots_answers()), check=bool(phase.check))
        return Progress(sent, game.scores, backstage.dealt, backstage.feats)

    def refusal(self, check: Check) -> str:
        reason = self._phase.check(check.seat, check.answer) if self._phase.check else None
        if not isinstance(reason, str | None):
            raise TypeError("a check must return its reason for refusing, or None")
        return reason or ""

    def _with_bots_answers(self) -> dict[int, Prompt]:
        """A bot that finds nothing to say is not waited for."""
        prompts = dict(self._phase.prompts)
        for seat in filter(prompts.__contains__, self._bots):
            if (answer := self._bots_answer(seat, prompts[seat])) is None:
                del prompts[seat]
            else:
                prompts[seat] = replace(prompts[seat], suggested=answer)
        return prompts

    def _bots_answer(self, seat: int, prompt: Prompt) -> ReplyValue | None:
        for _ in range(BOT_TRIES):
            wish = self.game.bot_answer(seat, prompt, self._bots_rng)
            try:
                answer = prompt.checked(prompt.guess(self._bots_rng) if wish is None else wish)
            except Refusal:
                continue
            if not self.refusal(Check(seat, answer)):
                return answer
        return None
