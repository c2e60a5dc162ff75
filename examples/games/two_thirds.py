"""Guess two thirds of the average. To add it, copy this file into `games` in the per-user folder."""

from fractions import Fraction

from lanarcade.gamekit import Game, Option, Seats, number


class TwoThirds(Game):
    name = "two-thirds"
    title = "Two Thirds"
    card = (
        "Everyone picks a number from 0 to 100, in secret.",
        "The target is two thirds of the average of all the picks.",
        "Whoever is nearest wins. What will the others think?",
    )
    seats = Seats(least=2, most=100, usual=3)
    options = {"rounds": Option("Rounds", usual=1, low=1, high=20)}

    def play(self):
        rounds = self.settings["rounds"]
        for self.round in range(1, rounds + 1):
            title = f"Round {self.round} of {rounds}" if rounds > 1 else self.title
            hint = "The nearest to two thirds of the average wins."
            picks = yield self.ask(number("Pick a number from 0 to 100.", 0, 100), title, [hint])
            yield self.score(picks) if picks else self.show("Nobody picked a number")

    def score(self, picks):
        mean = Fraction(sum(picks.values()), len(picks))  # Exact, so that a tie is a tie.
        target = mean * 2 / 3
        miss = {seat: abs(pick - target) for seat, pick in picks.items()}
        nearest = [seat for seat in picks if miss[seat] == min(miss.values())]
        for seat in nearest:
            self.scores[seat] += 1
        rows = {seat: (picks[seat], short(miss[seat]), self.scores[seat]) for seat in sorted(picks, key=miss.get)}
        lines = [f"The average was {short(mean)}, and two thirds of that is {short(target)}."]
        return self.show(f"The target: {short(target)}", lines, ("Pick", "Off by", "Points"), rows, best=nearest)


def short(value):
    return f"{float(value):.1f}".removesuffix(".0")
