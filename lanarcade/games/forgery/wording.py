"""What each beat of Forgery says."""

from collections.abc import Sequence

from ...engine.tv_turns import ANOTHER_TABLE
from ...engine.words import padded, t
from .model import LAPS, Beat
from .sheet import Sheet

_CARD_BYTES = 160  # The Forger's messages must be as long as anyone's.


def card(word: str) -> str:
    return padded(word, _CARD_BYTES)


def card_line(word: str) -> str:
    forger = t("You are the Forger. Pretend that you know the word.")
    return card(t("The word is: {word}", word=word) if word else forger)


def said(beat: Beat, sheet: Sheet, turn: int, names: Sequence[str]) -> tuple[str, str]:
    """A headline, and a line to go under it."""
    match beat:
        case "briefing":
            return t("Peek at your card"), t("One of you will not get the word.")
        case "drawing":
            lap, place = divmod(turn, len(sheet.order))
            # Translators: A lap is one turn for each player.
            detail = t("Lap {lap} of {laps}. One stroke each.", lap=lap + 1, laps=LAPS)
            return t("{name} is drawing", name=names[sheet.order[place]]), detail
        case "voting":
            # Translators: The Forger is the one player who was not told what to draw.
            return t("Who is the Forger?"), t("Talk, then vote. A tie lets them escape.")
        case "waiting":
            return t("The votes are sealed"), ANOTHER_TABLE
        case "replay":
            return t("Who drew what?"), t("Watch closely…")
        case "votes":
            return _accusation([names[seat] for seat in sheet.most_accused]), t("And the Forger is…")
        case "naming":
            # Translators: A Forger who was caught may guess the secret word.
            return t("{name}, name it!", name=names[sheet.forger]), t("The right word still earns 3.")
        case "wiped":
            return t("Wiped!"), t("The host took that picture down.")
        case "unmasked":
            return t("It was {name}!", name=names[sheet.forger]), _fate(sheet)
    return _sold(sheet, names[sheet.forger])


def _accusation(accused: Sequence[str]) -> str:
    if len(accused) == 1:
        return t("{name} is accused", name=accused[0])
    return t("The vote is tied") if accused else t("Nobody voted")


def _fate(sheet: Sheet) -> str:
    if not sheet.forged:
        return t("The Forger never drew a line.")
    return t("Caught red-handed!") if sheet.caught else t("And they got away with it!")


def _sold(sheet: Sheet, forger: str) -> tuple[str, str]:
    if not sheet.forged:
        # Translators: The picture is no fake, since the Forger added nothing to it.
        return t("A genuine article"), t("Everyone who drew earns 2.")
    if not sheet.caught:
        return t("The fake is sold!"), t("{name} fooled the gallery.", name=forger)
    if sheet.named == sheet.card.text:
        return t("Named it!"), t("{name} was caught, but knew the word.", name=forger)
    guess = t("{name} thought it was: {word}", name=forger, word=sheet.named)
    return t("Busted!"), guess if sheet.named else t("{name} named no word.", name=forger)
