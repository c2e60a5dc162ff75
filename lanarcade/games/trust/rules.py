"""The rules of Trust."""

from ...engine.phased import Script
from ...engine.prompt import Prompt
from ...engine.words import t
from ..experiments.bots import kinds
from ..experiments.game import Experiment, about_experiment
from .model import TrustOptions


def _habit(role: str, prompt: Prompt, cue: int | None) -> int:
    return int(prompt.high or 0) // 2 if cue is None else cue


class Trust(Experiment[TrustOptions]):
    name = "trust"
    about = about_experiment(
        title=t("Trust"),
        card=(
            t("The sender has some coins, and sends as many as they like."),
            t("What is sent is multiplied on the way."),
            t("The receiver sends back as much of it as they like, and keeps the rest."),
        ),
    )
    options_type = TrustOptions
    habit = staticmethod(_habit)
    bots = kinds(_habit, t("Sends half, and returns just what it was sent."))

    def play_round(self) -> Script:
        whole, times = self.options.endowment, self.options.multiplier
        sender = (self.round - 1) % 2 if self.options.swap else 0
        receiver = 1 - sender
        prompt = Prompt(0, "number", t("How many of your {coins} coins will you send?", coins=whole), low=0, high=whole)
        notes = {sender: t("You are the sender."), receiver: t("You are the receiver. Wait to see what you are sent.")}
        rule = t("What is sent is multiplied by {times}.", times=times)
        sent = (yield from self.decide("send", {sender: prompt}, [rule], notes=notes))[sender]
        grown, returned = sent * times, 0
        news = t("The sender sent {sent}, which became {grown}.", sent=sent, grown=grown)
        if sent:
            prompt = Prompt(
                0, "number", t("How many of the {coins} will you send back?", coins=grown), low=0, high=grown
            )
            notes = {sender: t("Wait to see what comes back.")}
            returned = (yield from self.decide("return", {receiver: prompt}, [news], {receiver: sent}, notes))[receiver]
        by_role = [(whole - sent + returned, sent), (grown - returned, returned)]
        coins, given = zip(*(by_role[::-1] if sender else by_role), strict=True)
        lines = (
            [news, t("The receiver sent back {coins}.", coins=returned)] if sent else [t("The sender sent nothing.")]
        )
        yield self.pay(coins, lines, {t("Sent"): given})
