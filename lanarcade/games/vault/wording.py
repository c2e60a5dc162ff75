"""What happens in the Vault, in words. Names come as the leader's and the challenger's."""

from collections.abc import Sequence

from ...engine.words import listed, t, tn
from ..cards.model import SHARE, STEAL, TRAP, Card

Names = Sequence[str]


def endings(names: Names) -> tuple[str, ...]:
    return t("Both share"), steals(names[0]), steals(names[1]), t("Both steal")


def steals(name: str) -> str:
    return t("{name} steals", name=name)


def terms(pot: int) -> str:
    return t("Sharers get {half}. A lone thief gets {pot}. Two thieves lose {half}.", half=pot // 2, pot=pot)


def trap_terms(pot: int) -> str:
    return t("A TRAP takes {pot} from a thief, and nothing from a sharer.", pot=pot)


def first_card(names: Names, card: Card) -> tuple[str, str]:
    headlines = {
        SHARE: t("{name} SHARES!", name=names[0]),
        STEAL: t("{name} STEALS!", name=names[0]),
        TRAP: t("{name} SETS A TRAP!", name=names[0]),
    }
    return headlines[card], t("And {name}...?", name=names[1])


def ending(names: Names, cards: Sequence[Card], pot: int) -> tuple[str, str]:
    """A headline, and the same news as a sentence."""
    if cards[0] == cards[1]:
        return {
            SHARE: (
                t("THEY BOTH SHARE!"),
                tn("They take {count} point each.", "They take {count} points each.", pot // 2),
            ),
            STEAL: (t("THEY BOTH STEAL!"), t("The Vault slams shut, and greed costs them both.")),
            TRAP: (t("TWO TRAPS, NO THIEF!"), t("They trusted nobody, and get nothing.")),
        }[cards[0]]
    by_card = dict(zip(cards, names, strict=True))
    if TRAP not in by_card:
        return t("{name} STEALS IT ALL!", name=by_card[STEAL]), t(
            "{name} shared, and {thief} takes all {pot}.", name=by_card[SHARE], thief=by_card[STEAL], pot=pot
        )
    if STEAL in by_card:
        return t("{name} IS TRAPPED!", name=by_card[STEAL]), t(
            "{name} caught a thief, and takes all {pot}.", name=by_card[TRAP], pot=pot
        )
    return t("A WASTED TRAP!"), t("{name} was honest, and takes {half}.", name=by_card[SHARE], half=pot // 2)


def payout(winners: Names) -> tuple[str, str]:
    if not winners:
        return t("NOBODY SAW IT COMING!"), t("The house keeps every bet.")
    return t("THE BETS PAY OUT!"), tn(
        "{names} saw it coming.", "{names} saw it coming.", len(winners), names=listed(winners)
    )
