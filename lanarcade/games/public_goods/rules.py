"""The rules of Public Goods."""

from collections.abc import Generator

from ...engine.phased import Answers, Phase, Script
from ...engine.prompt import Prompt
from ...engine.rows import FOLLOW_UP
from ...engine.seating import SeatingPlan
from ...engine.words import t
from ..experiments.bots import kinds
from ..experiments.game import Experiment, about_experiment
from .model import FINE, MOST_SEATS, MOST_SPENT, PublicGoodsOptions, to_figures


def _habit(role: str, prompt: Prompt, cue: int | None) -> int:
    if role != "contribute":
        return int(prompt.low or 0)
    return int(prompt.high or 0) // 2 if cue is None else cue


class PublicGoods(Experiment[PublicGoodsOptions]):
    name = "public-goods"
    about = about_experiment(
        title=t("Public Goods"),
        card=(
            t("Each round you get some coins, and put as many as you like into the pot."),
            t("The pot is multiplied, and split equally among everyone."),
            t("You earn what you kept, and your part of the pot."),
        ),
    )
    seating = SeatingPlan(most=MOST_SEATS, option="seats", waits_to_fill=True)
    options_type = PublicGoodsOptions
    habit = staticmethod(_habit)
    bots = kinds(_habit, t("Gives half at first, then what the others last gave."))

    def play_round(self) -> Script:
        options, seats = self.options, range(len(self.scores))
        last = {row.seat: int(row.move) for row in self.played if row.role == "contribute"}
        cues = {seat: round((sum(last.values()) - own) / (len(last) - 1)) for seat, own in last.items()}
        question = t("How many of your {coins} coins go into the pot?", coins=options.endowment)
        prompts = dict.fromkeys(seats, Prompt(0, "number", question, low=0, high=options.endowment))
        rule = t(
            "The pot is multiplied by {times}, and split among all {players} of you.",
            times=to_figures(options.multiplier),
            players=len(seats),
        )
        notes = {seat: t("Last round, the others gave about {coins} each.", coins=cue) for seat, cue in cues.items()}
        given = list((yield from self.decide("contribute", prompts, [rule], cues, notes)).values())
        # Translators: The heading of a column: the coins that each player put into the pot.
        coins, columns = options.coins(given), {t("Gave"): given}
        pot, share = sum(given), options.share(sum(given), len(given))
        grown = to_figures(pot * options.multiplier)
        lines = [t("The pot of {pot} grows to {grown}, and pays everyone {share}.", pot=pot, grown=grown, share=share)]
        if options.punishment:
            spent, fined = yield from self._punish(given, lines[0])
            coins = [coins[seat] - spent[seat] - fined[seat] for seat in seats]
            # Translators: The heading of a column: the coins that each player lost by being punished.
            columns[t("Fined")] = fined
            lines.append(t("Coins spent on punishment: {coins}.", coins=sum(spent)))
        yield self.pay(coins, lines, columns)

    def _punish(self, given: list[int], news: str) -> Generator[Phase, Answers, tuple[list[int], list[int]]]:
        """By seat, what each spent and what each was fined."""
        seats = range(len(given))
        others = {seat: [other for other in seats if other != seat] for seat in seats}
        labels = [t("{name} gave {coins}", name=self._name(seat), coins=given[seat]) for seat in seats]
        rule = t("Each coin that you spend takes {fine} from one other player, who is not told by whom.", fine=FINE)
        # Everyone is asked both questions. Otherwise the wait would show who is punishing.
        prompts = {
            seat: Prompt(
                0, "choice", t("Whom would you punish?"), (t("Nobody"), *(labels[other] for other in others[seat]))
            )
            for seat in seats
        }
        picks = yield from self.decide("punish", prompts, [news, rule], optional=True)
        spent, fined = [0] * len(given), [0] * len(given)
        if any(picks.values()):
            amount = Prompt(0, "number", t("How many coins will you spend on that?"), low=0, high=MOST_SPENT)
            go_on = Prompt(0, "choice", t("You punish nobody."), (t("GO ON"),))
            prompts = {seat: amount if pick else go_on for seat, pick in picks.items()}
            spent = list((yield from self.decide(FOLLOW_UP, prompts, [rule], optional=True)).values())
            for seat, pick in picks.items():
                fined[others[seat][pick - 1]] += FINE * spent[seat]
        return spent, fined
