"""The rules of Ultimatum."""

from ...engine.phased import Script
from ...engine.prompt import Prompt
from ...engine.words import t, tc
from ..experiments.bots import kinds
from ..experiments.game import Experiment, about_experiment
from .model import ANSWERS, REJECT, UltimatumOptions


def _habit(role: str, prompt: Prompt, cue: int | None) -> int:
    return round(0.4 * (prompt.high or 0)) if cue is None else int(cue < 25)


class Ultimatum(Experiment[UltimatumOptions]):
    name = "ultimatum"
    about = about_experiment(
        title=t("Ultimatum"),
        card=(
            t("The proposer offers the other player a part of the coins."),
            t("If they accept, the coins are split that way."),
            t("If they reject, you both get nothing."),
        ),
    )
    options_type = UltimatumOptions
    habit = staticmethod(_habit)
    bots = kinds(_habit, t("Offers two fifths, and rejects less than a quarter."))

    def play_round(self) -> Script:
        pie, dictator = self.options.pie, self.options.dictator
        proposer = (self.round - 1) % 2 if self.options.swap else 0
        other = 1 - proposer
        rule = t("The offer cannot be rejected.") if dictator else t("If the offer is rejected, you both get nothing.")
        prompt = Prompt(0, "number", t("How many of the {coins} coins will you offer?", coins=pie), low=0, high=pie)
        notes = {proposer: t("You are the proposer."), other: t("Wait to see what you are offered.")}
        offer = (yield from self.decide("offer", {proposer: prompt}, [rule], notes=notes))[proposer]
        lines, rejected = [t("The offer was {offer} of the {coins} coins.", offer=offer, coins=pie)], False
        if not dictator:
            prompt = Prompt(
                0,
                "choice",
                t("You are offered {offer}, and they would keep {kept}.", offer=offer, kept=pie - offer),
                ANSWERS,
            )
            cues, notes = (
                {other: 100 * offer // pie},
                {proposer: t("You offered {offer}. Wait for the answer.", offer=offer)},
            )
            rejected = (
                ANSWERS[(yield from self.decide("answer", {other: prompt}, [rule], cues, notes))[other]] == REJECT
            )
            lines.append(t("It was rejected.") if rejected else t("It was accepted."))
        split = [offer, pie - offer] if proposer else [pie - offer, offer]
        yield self.pay([0, 0] if rejected else split, lines, {tc("each one's part of the coins", "Split"): split})
