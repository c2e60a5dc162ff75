"""What the window and the console say about a question."""

from collections.abc import Callable

from ...engine.model import Tally
from ...engine.words import listed, t, tn
from .model import STREAK, Revealed, TriviaView

HINTS = {
    "several": t("Pick all that are right"),
    "typed": t("Type your answer"),
    "number": t("Type a number"),
    "poll": t("A poll"),
}
RULES = {
    "nearest": t("The nearest guess wins."),
    "wager": t("Right wins your stake. Wrong loses it."),
    "minefield": t("A wrong answer costs you. You may pass."),
    "copycat": t("The counts are live. Lead, or copy?"),
    "vanishing": t("Wrong answers vanish, and so do points."),
}
Names = Callable[[int], str]


def wager_heading(view: TriviaView) -> str:
    subject = view.wager and view.wager.subject
    return t("The last question's subject: {subject}", subject=subject) if subject else t("One question is left.")


def own_result(view: TriviaView, seat: int | None, answered: int) -> str:
    """In a class it names nobody."""
    reveal = view.reveal
    assert reveal
    if view.question.kind == "poll":
        return tn("{count} voted.", "{count} voted.", answered)
    if seat is None:
        return tn("{count} of {all} got it right.", "{count} of {all} got it right.", reveal.rights, all=answered)
    if reveal.answers[seat] is None:
        return t("You did not answer.")
    if reveal.was_right(seat):
        return t("Right!")
    return t("Not this time.") if view.question.choices else t("Not this time. You said {answer}.", answer=view.typed)


def headline(reveal: Revealed, name: Names) -> str:
    """The news of a reveal at a table."""
    seats = range(len(reveal.earned))
    if reveal.stakes and any(reveal.stakes):
        swung = max(filter(reveal.stakes.__getitem__, seats), key=lambda seat: abs(reveal.earned[seat]))
        stake = reveal.stakes[swung]
        if reveal.was_right(swung):
            return t("{name} staked {stake}, and won!", name=name(swung), stake=stake)
        return t("{name} staked {stake}, and lost.", name=name(swung), stake=stake)
    if reveal.first is None:
        return t("Nobody got that one.")
    first = name(reveal.first)
    if not reveal.guesses:
        return tn(
            "{name} was first, for {count} point!",
            "{name} was first, for {count} points!",
            reveal.earned[reveal.first],
            name=first,
        )
    if reveal.guesses[reveal.first] == reveal.solution:
        return t("{name} got it exactly!", name=first)
    return t("{name} was nearest, with {guess}!", name=first, guess=reveal.guesses[reveal.first])


def status(view: TriviaView, seat: int | None, tally: Tally | None, name: Names) -> str:
    """The line under the choices. A lean client is given a tally."""
    rule, conduct = RULES.get(view.question.rule), view.conduct
    if view.reveal and (conduct or view.question.kind == "poll"):
        return own_result(view, seat, tally.answered if tally else len(view.answered))
    if view.reveal and view.reveal.bonus and not (view.reveal.guesses or view.wager) and STREAK in view.streaks:
        who, bonus = name(view.streaks.index(STREAK)), view.reveal.bonus
        # Translators: A streak of right answers earns a bonus of some points.
        return t("{name} has {streak} in a row, for {bonus} more!", name=who, streak=STREAK, bonus=bonus)
    if view.reveal:
        return headline(view.reveal, name)
    if view.reading and not view.staking:
        return rule or (t("Get ready…") if view.question.picture else t("Read it… the answers are coming."))
    if view.withholds:
        return t("Locked in.") if view.answered else t("The answers come at the end.")
    if conduct and conduct.pace == "self":
        return t("Take your time.") if not view.timed else ""
    waited = [other for other in range(len(view.scores)) if other not in view.answered + view.gone]
    tally = tally or Tally(len(view.scores), len(view.answered), len(view.answered) + len(waited))
    offered = view.wager.offered if view.wager and view.awaits(seat) else ()
    if offered and seat is not None and offered[-1] > view.scores[seat]:
        return t("You are lent points, so you can stake up to {most}.", most=offered[-1])
    if rule and (view.awaits(seat) or 2 * tally.answered < tally.expected):
        return rule
    # Someone who is absent is not waited for, and the view does not say who that is.
    named = len(waited) == tally.expected - tally.answered <= 2 and not tally.places
    if named and tally.answered and not (conduct or view.awaits(seat)):
        return t("Waiting for {names}…", names=listed([name(other) for other in waited]))
    if view.staking:
        return t("{done} of {all} have staked.", done=tally.answered, all=tally.expected)
    return t("{answered} of {expected} have answered.", answered=tally.answered, expected=tally.expected)
