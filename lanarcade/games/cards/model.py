"""The three cards of Heist and the Vault."""

from typing import Final, Literal

from ...engine.words import tc

Card = Literal["SHARE", "STEAL", "TRAP"]
SHARE: Final = "SHARE"
STEAL: Final = "STEAL"
TRAP: Final = "TRAP"
CARDS: Final[tuple[Card, ...]] = (SHARE, STEAL, TRAP)
LABELS: Final[dict[Card, str]] = {
    # Translators: The move of splitting the coins fairly. It is printed on a small card: nine letters at most.
    SHARE: tc("card", "SHARE"),
    # Translators: The move of taking all the coins. Nine letters at most.
    STEAL: tc("card", "STEAL"),
    # Translators: The move that catches a thief. Nine letters at most.
    TRAP: tc("card", "TRAP"),
}

# By my card and theirs, what I win. Any other meeting pays nothing.
HALF_POTS: Final[dict[tuple[Card, Card], int]] = {
    (SHARE, SHARE): 1,
    (SHARE, TRAP): 1,
    (STEAL, SHARE): 2,
    (STEAL, TRAP): -1,
    (TRAP, STEAL): 2,
}
