"""Nearest-number questions: reading a guess, and finding whose are nearest."""

import re
from collections.abc import Mapping
from decimal import Decimal

from ...engine.refusal import Refusal
from ...engine.words import t

MOST_DIGITS = 12
NEAR = Decimal("0.25")  # Of the answer. A guess that is out by only one is also near.
_SIGNS = str.maketrans("−–－ー’٫٬，、．。", "----'.,,,..")
_GROUPED = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<mark>[ ,.'])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)
_INDIAN = re.compile(r"(?P<whole>(?!0)\d\d?(?:,\d\d)+,\d{3})(?:\.(?P<part>\d+))?")
_PLAIN = re.compile(r"(?=[.,]?\d)(?P<whole>\d*)(?:[.,](?P<part>\d*))?")
_TWO_WAYS = re.compile(r"(?!0)\d{1,3}\.\d{3}")  # Thousands in Germany, and decimals in Britain.


def guess_in(text: str) -> str:
    """The number in its plainest spelling. A comma before three digits marks thousands. Raises Refusal."""
    typed = " ".join(text.translate(_SIGNS).split())
    sign, digits = ("-", typed[1:].lstrip()) if typed.startswith("-") else ("", typed)
    if _TWO_WAYS.fullmatch(digits):
        whole = sign + digits.replace(".", "")
        raise Refusal(
            "wrong_kind",
            t("{typed} can be read in two ways. Type {whole}, or use fewer decimals.", typed=typed, whole=whole),
        )
    found = _GROUPED.fullmatch(digits) or _INDIAN.fullmatch(digits) or _PLAIN.fullmatch(digits)
    if not found:
        # Translators: Write no dot between thousands here, since such a number is refused.
        raise Refusal("wrong_kind", t("Type just a number, such as 12, 2.5 or 1,000."))
    whole, part = re.sub(r"\D", "", found["whole"]), found["part"] or ""
    if len(whole + part) > MOST_DIGITS:
        raise Refusal("out_of_range", t("A guess has at most {most} digits.", most=MOST_DIGITS))
    return f"{Decimal(f'{sign}0{whole}.{part}').normalize() + 0:f}"


def nearest_and_near(guesses: Mapping[int, str], answer: str) -> tuple[list[int], list[int]]:
    """Two lists of seats, each in the order of `guesses`. Nobody is in both."""
    truth = Decimal(answer)
    misses = {seat: abs(Decimal(guess) - truth) for seat, guess in guesses.items()}
    least, allowed = min(misses.values(), default=Decimal()), max(abs(truth) * NEAR, Decimal(1))
    nearest = [seat for seat, miss in misses.items() if miss == least]
    return nearest, [seat for seat, miss in misses.items() if least < miss <= allowed]
