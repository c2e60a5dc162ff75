"""The HTML in a question, as text and a picture."""

import re
from html.parser import HTMLParser

from ..engine.words import t
from .checks import Unusable

_TAGS = "p|b|i|u|em|strong|span|div|sub|sup|code|pre|li|font|a|h[1-6]|t[dr]"
_SIGNS = re.compile(
    rf"<({_TAGS})\b[^<>]*>.*</\1>|<img\b[^<>]*\bsrc|\S.*<br ?/?>"
    r"|&(?:amp|lt|gt|quot|nbsp|[a-z]+(?:acute|grave|uml)|#\d+);",
    re.IGNORECASE | re.DOTALL,
)


def looks_like_html(text: str) -> bool:
    """A lone tag, as in "What does <p> do?", is what the question is about."""
    return ("<" in text or "&" in text) and _SIGNS.search(text[:2000]) is not None


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.pictures = "", list[str]()
        self._in_code, self._raised_from = False, 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("audio", "video"):
            raise Unusable(t("sounds and videos cannot be played"))
        if tag == "img":
            self.pictures.append(dict(attrs).get("src") or "?")
        elif tag == "sup":
            self._raised_from = len(self.text)
        elif tag == "br" or (tag in ("p", "div", "li", "tr", "pre") and not self.text.endswith("\n")):
            self.text += "\n"
        self.text += {"pre": "```\n", "td": " ", "th": " "}.get(tag, "")
        self._in_code |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if tag == "sup":  # Otherwise 10 squared would read as 102.
            before, raised = self.text[: self._raised_from], self.text[self._raised_from :]
            self.text = f"{before}^{raised if re.fullmatch(r'-?[0-9A-Za-z]+', raised) else f'({raised})'}"
        elif tag == "pre":
            self.text, self._in_code = self.text.rstrip("\n") + "\n```\n", False
        elif tag in ("p", "div") and not self.text.endswith("\n"):
            self.text += "\n"

    def handle_data(self, data: str) -> None:
        if self._in_code:
            self.text += data.lstrip("\n") if self.text.endswith("```\n") else data
        else:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            self.text += data.lstrip(" ") if self.text[-1:] in ("", "\n") else data


def from_html(source: str) -> tuple[str, list[str]]:
    """The text, and where its pictures are."""
    reader = _Reader()
    try:
        reader.feed(source)
        reader.close()
    except ValueError:  # More digits than Python will read.
        raise Unusable(t("a character reference is far too long")) from None
    except AssertionError:  # How the parser meets a malformed declaration.
        raise Unusable(t("its HTML is broken")) from None
    return reader.text, reader.pictures
