"""Text that can be said in any language.

A `Phrase` is its English text, and remembers how it was made. So the rules make one board for all its viewers, and
each connection's `Language` says it as it is sent. Any string operation but `upper` leaves only the English.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, Self

import msgspec

BLANK = re.compile(r"\{(\w+)\}")
Form = Literal["entry", "joined", "list", "upper", "capital", "decimal", "date", "padded", "versions", "slug"]
Entries = Mapping[tuple[str, str], Sequence[str]]  # By context and English, the translation in each plural form.


class Phrase(str):
    """Make one with the functions in `words.py`. Its form and parts are stored in replays."""

    __slots__ = ("form", "parts")
    form: Form
    parts: tuple[Any, ...]

    def __new__(cls, form: Form, *parts: Any) -> Self:
        made = super().__new__(cls, _FORMS[form](ENGLISH, *parts))
        made.form, made.parts = form, parts
        return made

    def __str__(self) -> str:
        """So that `str(error)` is still the phrase with which the error was raised."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Phrase, (self.form, *self.parts)

    def upper(self) -> "Phrase":
        return Phrase("upper", self)


def with_blanks_changed(text: str, change: Callable[[str], str]) -> str:
    """Changes the names and other plain text that a phrase holds, and none of its own words. Plain text is changed."""
    if not isinstance(text, Phrase):
        return change(text)

    def changed(value: Any) -> Any:
        return with_blanks_changed(value, change) if isinstance(value, str) else value

    if text.form in ("entry", "versions") and len(text.parts) > 2:
        return Phrase(text.form, *text.parts[:-1], {name: changed(value) for name, value in text.parts[-1].items()})
    if text.form in ("joined", "list", "upper", "capital"):
        kept = text.form == "joined"
        return Phrase(text.form, *text.parts[:kept], *map(changed, text.parts[kept:]))
    return text


class Language:
    """With no entries it is English. Babel is imported only when it is needed, since that takes a while."""

    def __init__(
        self, tag: str = "en", entries: Entries | None = None, plural_form: Callable[[int], int] = (1).__ne__
    ) -> None:
        self.tag = tag
        self.entries = entries or {}
        self.plural_form = plural_form
        self.encoder = msgspec.json.Encoder(enc_hook=self._encoded)
        self.encode = self.encoder.encode  # As JSON, with every phrase said.

    def say(self, value: object) -> str:
        """Plain text, such as a name, is left as it is."""
        if not isinstance(value, Phrase):
            return self._decimal(value, None) if isinstance(value, float) else str(value)
        return str.__str__(value) if self is ENGLISH else _FORMS[value.form](self, *value.parts)

    def forms_of(self, context: str, text: str, plural: str = "") -> Sequence[str]:
        """None if it is not translated."""
        return self.entries.get((context, text), ())

    def template(self, context: str, text: str, plural: str, values: Mapping[str, object]) -> str:
        """The form that suits the count, with its blanks still in it."""
        if forms := self.forms_of(context, text, plural):
            return forms[self.plural_form(_whole(values["count"])) if plural else 0]
        return plural if plural and values["count"] != 1 else text

    def _encoded(self, value: object) -> str:
        if not isinstance(value, Phrase):
            raise NotImplementedError(type(value))
        return self.say(value)

    @property
    def _locale(self) -> str:
        return "en_GB" if self.tag.partition("-")[0] == "en" else self.tag.replace("-", "_")

    def _entry(self, context: str, text: str, plural: str, values: dict[str, object]) -> str:
        return self._filled(self.template(context, text, plural, values), values)

    def _filled(self, text: str, values: Mapping[str, object] | None) -> str:
        if not values:
            return text
        pieces = list(_pieces(text))
        pieces[1::2] = [self.say(values.get(name, "")) for name in pieces[1::2]]
        return "".join(pieces)

    def _joined(self, between: str, *items: object) -> str:
        return self.say(between).join(map(self.say, items))

    def _list(self, *items: object) -> str:
        return self.list_of(list(map(self.say, items)))

    def list_of(self, said: Sequence[str]) -> str:
        if self is ENGLISH:
            return " and ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))
        from babel.lists import format_list

        text = format_list(said, locale=self._locale)
        if self.tag.partition("-")[0] == "es" and len(said) > 1 and re.match("i|hi(?![ae])", said[-1], re.IGNORECASE):
            return f"{text.removesuffix(f' y {said[-1]}')} e {said[-1]}"  # Browsers know this rule, and Babel does not.
        return text

    def _upper(self, text: object) -> str:
        return self.say(text).upper()

    def _capital(self, text: object) -> str:
        said = self.say(text)
        return said[:1].upper() + said[1:]

    def _decimal(self, number: float, digits: int | None) -> str:
        text = str(number) if digits is None else f"{number:.{digits}f}"
        return text if self is ENGLISH else text.replace(".", _decimal_symbol(self._locale))

    def _date(self, unix_time: float, skeleton: str) -> str:
        from babel.dates import format_skeleton

        return format_skeleton(skeleton, datetime.fromtimestamp(unix_time), locale=self._locale)

    def _padded(self, text: object, size: int) -> str:
        return (said := self.say(text)) + " " * (size - len(said.encode()))

    def _slug(self, text: object, longest: int) -> str:
        return re.sub(r"[\W_]+", "-", self.say(text).lower())[:longest].strip("-")

    def _versions(self, original: str, by_tag: Mapping[str, str], values: Mapping[str, object] | None = None) -> str:
        return self._filled(self.say(by_tag.get(self.tag, original)), values)


def _whole(count: Any) -> int:
    """A catalogue's plural rule takes whole numbers. A fraction goes as two does, and a debt as its size."""
    return int(abs(count)) if count % 1 == 0 else 2


@lru_cache(maxsize=4096)
def _pieces(text: str) -> tuple[str, ...]:
    return tuple(BLANK.split(text))


@lru_cache
def _decimal_symbol(locale: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(locale)


_FORMS: dict[Form, Callable[..., str]] = {
    "entry": Language._entry,
    "joined": Language._joined,
    "list": Language._list,
    "upper": Language._upper,
    "capital": Language._capital,
    "decimal": Language._decimal,
    "date": Language._date,
    "padded": Language._padded,
    "versions": Language._versions,
    "slug": Language._slug,
}
ENGLISH = Language()
