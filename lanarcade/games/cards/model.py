"""The three cards of Heist and the Vault."""

from typing import Final, Literal

Card = Literal["SHARE", "STEAL", "TRAP"]
SHARE: Final = "SHARE"
STEAL: Final = "STEAL"
TRAP: Final = "TRAP"
CARDS: Final[tuple[Card, ...]] = (SHARE, STEAL, TRAP)

# By my card and theirs, what I win. Any other meeting pays nothing.
HALF_POTS: Final[dict[tuple[Card, Card], int]] = {
    (SHARE, SHARE): 1,
    (SHARE, TRAP): 1,
    (STEAL, SHARE): 2,
    (STEAL, TRAP): -1,
    (TRAP, STEAL): 2,
}
