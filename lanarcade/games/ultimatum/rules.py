"""The rules of Ultimatum."""

from ...engine.phased import Script
from ...engine.prompt import Prompt
from ..experiments.bots import kinds
from ..experiments.game import Experiment, about_experiment
from .model import ANSWERS, REJECT, UltimatumOptions


def _habit(role: str, prompt: Prompt, cue: int | None) -> int:
    return round(0.4 * (prompt.high or 0)) if cue is None else int(cue < 25)


class Ultimatum(Experiment[UltimatumOptions]):
    name = "ultimatum"
    about = about_experiment(
        title="Ultimatum",
        card=(
            "The proposer offers the other player a part of the coins.",
            "If they accept, the coins are split that way.",
            "If they reject, you both get nothing.",
        ),
    )
    options_type = UltimatumOptions
    habit = staticmethod(_habit)
    bots = kinds(_habit, "Offers two fifths, and rejects less than a quarter.")

    def play_round(self) -> Script:
        pie, dictator = self.options.pie, self.options.dictator
        proposer = (self.round - 1) % 2 if self.options.swap else 0
        other = 1 - proposer
        rule = "The offer cannot be rejected." if dictator else "If the offer is rejected, you both get nothing."
        prompt = Prompt(0, "number", f"How many of the {pie} coins will you offer?", low=0, high=pie)
        notes = {proposer: "You are the proposer.", other: "Wait to see what you are offered."}
        offer = (yield from self.decide("offer", {proposer: prompt}, [rule], notes=notes))[proposer]
        lines, rejected = [f"The offer was {offer} of the {pie} coins."], False
        if not dictator:
            prompt = Prompt(0, "choice", f"You are offered {offer}, and they would keep {pie - offer}.", ANSWERS)
            cues, notes = {other: 100 * offer // pie}, {proposer: f"You offered {offer}. Wait for the answer."}
            rejected = (
                ANSWERS[(yield from self.decide("answer", {other: prompt}, [rule], cues, notes))[other]] == REJECT
            )
            lines.append("It was rejected." if rejected else "It was accepted.")
        split = [offer, pie - offer] if proposer else [pie - offer, offer]
        yield self.pay([0, 0] if rejected else split, lines, {"Split": split})
