"""What both painting games say in the window."""

from ...engine.words import t

YOU_ARE = {
    # Translators: The colour of the player's paint.
    "red": t("YOU ARE RED"),
    "blue": t("YOU ARE BLUE"),
    "green": t("YOU ARE GREEN"),
    "yellow": t("YOU ARE YELLOW"),
    "purple": t("YOU ARE PURPLE"),
    "orange": t("YOU ARE ORANGE"),
    "cyan": t("YOU ARE CYAN"),
    "pink": t("YOU ARE PINK"),
}
# Translators: An order to begin, as the countdown ends.
PAINT = t("PAINT!")


def scribbling_advice(enough: bool) -> str:
    # Translators: The mark is on a meter, which shows how much of the cell is painted.
    return t("Enough! Let go.") if enough else t("Paint past the mark…")
