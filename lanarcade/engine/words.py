"""Making phrases. `tools/catalogues.py` finds each call of `t`, `tn` and `tc`, so their texts must be literals.

A phrase is a whole sentence or label, with a named blank for each value: `t("{name} wins!", name=name)`. A value may
be a phrase too. A comment that begins `Translators:`, on the line above a call, goes into the catalogues.
"""

from collections.abc import Iterable, Mapping, Sequence

from .phrase import Phrase


def t(text: str, /, **values: object) -> str:
    return Phrase("entry", "", text, "", values)


def tn(one: str, many: str, count: float, /, **values: object) -> str:
    """The number fills the blank `{count}`."""
    return Phrase("entry", "", one, many, values | {"count": count})


def tc(context: str, text: str, /, **values: object) -> str:
    """For a word that has two senses. Each context is translated apart."""
    return Phrase("entry", context, text, "", values)


def versions(original: str, by_tag: Mapping[str, str]) -> str:
    """Content that comes with its own translations, such as a question. It has no blanks."""
    return Phrase("versions", original, dict(by_tag)) if by_tag else original


def padded(text: str, size: int) -> str:
    """With spaces, to so many bytes in any language, so that a message's length does not tell a secret."""
    return Phrase("padded", text, size)


def joined(between: str, items: Iterable[object]) -> str:
    """As `between.join`, for things that each stand alone. Those that are empty are left out."""
    return Phrase("joined", between, *(item for item in items if item != ""))


def sentences(*items: str) -> str:
    said = [item for item in items if item]
    if len(said) < 2:
        return said[0] if said else ""
    # Translators: Two whole sentences, one after the other. Leave out the space if your language has none there.
    return t("{sentence} {next}", sentence=said[0], next=sentences(*said[1:]))


def listed(names: Sequence[str], most: int = 3) -> str:
    """`Ann`, `Ann and Bob`, or `Ann, Bob and 4 others`."""
    if len(names) > most:
        # Translators: The last item of a list, as in "Ann, Bob and 4 others".
        names = [*names[: most - 1], tn("{count} other", "{count} others", len(names) - most + 1)]
    return Phrase("list", *names)


def capitalised(text: str) -> str:
    return Phrase("capital", text)


def slug(text: str, longest: int) -> str:
    """As a part of a file's name: small letters, digits and dashes."""
    return Phrase("slug", text, longest)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def decimal(number: float, digits: int) -> str:
    return Phrase("decimal", number, digits)


def percent(share: float, digits: int = 0) -> str:
    return t("{number}%", number=decimal(share * 100, digits))


def date(unix_time: float, skeleton: str = "yMMMd") -> str:
    """The skeleton is Unicode's: it names the fields, such as `MMMd` or `Hm`, and each language orders them."""
    return Phrase("date", unix_time, skeleton)


def ordinal(number: int) -> str:
    if number == 1:
        return tc("place", "1st")
    match 0 if 10 < number % 100 < 14 else number % 10:
        case 1:
            # Translators: A place in a ranking other than first, such as 21st.
            return tc("place", "{number}st", number=number)
        case 2:
            return tc("place", "{number}nd", number=number)
        case 3:
            return tc("place", "{number}rd", number=number)
    return tc("place", "{number}th", number=number)


def plural(count: int, unit: str) -> str:
    """A score in a game's unit. That is one of the usual words, or a phrase from `tn`, or else stays English."""
    if not isinstance(known := _UNITS[unit][0] if unit in _UNITS else unit, Phrase) or known.form != "entry":
        return f"{count} {unit}" if count == 1 else f"{count} {unit}s"
    return Phrase("entry", *known.parts[:-1], known.parts[-1] | {"count": count})


def units(unit: str) -> str:
    """The heading for a column of scores."""
    return _UNITS[unit][1] if unit in _UNITS else f"{unit.title()}s"


_UNITS = {
    "point": (tn("{count} point", "{count} points", 1), t("Points")),
    "coin": (tn("{count} coin", "{count} coins", 1), t("Coins")),
    # Translators: The squares of a board that is painted.
    "cell": (tn("{count} cell", "{count} cells", 1), t("Cells")),
    "duel": (tn("{count} duel", "{count} duels", 1), t("Duels")),
    "win": (tn("{count} win", "{count} wins", 1), t("Wins")),
}
