"""What a pair's cards mean, in words and faces."""

from ...engine.words import t
from ..cards.model import SHARE, STEAL, TRAP, Card
from .model import HONOUR_COINS, Beat, Hat

BUTLER_NAME = t("The Butler")
# Translators: Written on the hat of a player who broke a promise, and of one who wasted a trap.
HATS: dict[Hat, str] = {"": "", "LIAR": t("LIAR"), "PARANOID": t("PARANOID")}
MOODS: dict[tuple[Card, Card], str] = {
    (SHARE, SHARE): "happy",
    (SHARE, STEAL): "robbed",
    (SHARE, TRAP): "happy",
    (STEAL, SHARE): "smug",
    (STEAL, STEAL): "robbed",
    (STEAL, TRAP): "robbed",
    (TRAP, SHARE): "robbed",
    (TRAP, STEAL): "smug",
    (TRAP, TRAP): "idle",
}
_TALK = {
    "honour": t("Make a claim. A true one pays {coins} more.", coins=HONOUR_COINS),
    "masks": t("Make a claim to a masked stranger."),
    "double": t("Make a claim. The poorest plays double!"),
}


def story(names: tuple[str, str], cards: tuple[Card, Card]) -> str:
    by_card = dict(zip(cards, names, strict=True))
    if cards == (SHARE, SHARE):
        return t("{name} and {other} split the pot.", name=names[0], other=names[1])
    if cards == (STEAL, STEAL):
        return t("{name} and {other} both steal!", name=names[0], other=names[1])
    if cards == (TRAP, TRAP):
        return t("Two traps, and no thief to catch.")
    if TRAP not in cards:
        return t("{thief} robs {victim}!", thief=by_card[STEAL], victim=by_card[SHARE])
    if STEAL in cards:
        return t("{name} traps {thief}!", name=by_card[TRAP], thief=by_card[STEAL])
    return t("{name} wastes a trap on honest {other}.", name=by_card[TRAP], other=by_card[SHARE])


def instruction(beat: Beat, twist: str) -> str:
    """What to do now, with a reminder of the twist."""
    if beat == "choose" and twist == "honour":
        return t("Now choose. The truth pays {coins} more.", coins=HONOUR_COINS)
    if beat == "choose":
        return t("Now choose, in secret.")
    return _TALK.get(twist) or t("Talk to your partner, and make a claim.")
