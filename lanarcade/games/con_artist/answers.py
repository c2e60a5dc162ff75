"""One style for every answer, so that nobody can tell the truth by its looks."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple


class _Grammar(NamedTuple):
    """Patterns for what does not change an answer, in capitals or decomposed katakana, and without accents."""

    opening: str = ""
    ending: str = ""
    conjunction: str = ""


# A language that is not here is played just the same, but its "a pizza" and "pizza" count as two answers.
_GRAMMARS = {
    "en": _Grammar("(?:A|AN|THE|MY|SOME) ", "S", "AND"),
    "es": _Grammar("(?:EL|LA|LOS|LAS|UNA?|UN[OA]S|MIS?) ", "S|(?<=[DLNR])ES?", "Y"),
    "fr": _Grammar("(?:DE )?(?:LES?|LA|L|UNE?|DES|DU|MON|MA|MES) ", "S|(?<=U)X", "ET"),
    "de": _Grammar("(?:DE[RNM]|DIE|DAS|M?EIN(?:E[NM]?)?) ", "S|E?N|E", "UND"),
    "pt": _Grammar("(?:[OA]S? )?(?:[OA]S?|UM|UNS|UMAS?|MEUS?|MINHAS?) ", "S|(?<=[RZ])ES?", "E"),
    "ja": _Grammar("[私僕俺]ノ", "テ\u3099ス"),
    "zh": _Grammar("我的|一[个只]"),
}
_APOSTROPHE = re.compile("['`´‘’ʼ]")
_ELIDED = re.compile(rf"\b(l){_APOSTROPHE.pattern}", re.IGNORECASE)
_IN_A_NUMBER = re.compile(r"(?<=\d)[.,:/-](?=\d)")
_GROUPING = re.compile(r"(?<=\d)(?:,(?=\d)|\s(?=\d{3}\b))")
_PER_CENT = re.compile(r"\s+%")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")
_OF_ANOTHER_WIDTH = re.compile("[\uff00-\uffef]+")
_AS_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}


class Style:
    def __init__(self, tags: Sequence[str]) -> None:
        """`tags` are the table's languages."""
        grammars = [_GRAMMARS.get(tag.partition("-")[0], _Grammar()) for tag in tags]
        openings, endings, conjunctions = ([one for one in part if one] for part in zip(*grammars, strict=True))
        self._opening = re.compile(f"^(?:{'|'.join(openings)})(?=.)")
        # A short word in Latin letters, such as "bus", keeps its ending.
        self._ending = re.compile(f"(?:(?<=...)|(?<=[^ -~]))(?:{'|'.join(endings)})$")
        self._conjunction = re.compile(f" (?:{'|'.join(conjunctions)}) ")
        self._tags = [tag.partition("-")[0] for tag in tags]
        self.mixed = len(tags) > 1
        self._and = "" if self.mixed else "".join(conjunctions)  # Among several, it might be the wrong one's.

    def styled(self, answer: str) -> str:
        """In capitals of the usual width, with only the punctuation that changes what it says."""
        text = _OF_ANOTHER_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), answer)
        text = _APOSTROPHE.sub("", text).replace("&", f" {self._and} ")
        if self.mixed:  # Only some of the table would write 1,5 or 1 000 or 50 %.
            text = _PER_CENT.sub("%", _GROUPING.sub(".", text))
        kept = {found.start() for found in _IN_A_NUMBER.finditer(text)}
        signs = (
            " " if unicodedata.category(sign)[0] == "P" and sign != "%" and place not in kept else sign
            for place, sign in enumerate(text)
        )
        return " ".join("".join(signs).upper().split())

    def evident_language(self, answer: str) -> str:
        """`ja` or `zh`, if anyone could see at a glance that it is in one of those."""
        text = self.styled(answer)
        if _KANA.search(text):
            return "ja"
        if _IDEOGRAPH.search(text):
            return "ja" if "ja" in self._tags and "zh" not in self._tags else "zh"
        return ""

    def lookalike_languages(self) -> list[str]:
        """The table's languages that are never evident, as their speakers call them."""
        from babel import Locale

        tags = sorted(set(self._tags) - {"ja", "zh"})
        return [(Locale.parse(tag).get_language_name() or tag).capitalize() for tag in tags]

    def gist(self, answer: str) -> str:
        """Two answers with the same gist are the same answer: "a pizza", "Pizzas!" and "PIZZA"."""
        text = unicodedata.normalize("NFKD", self.styled(_ELIDED.sub(r"\1 ", answer)))
        text = _LATIN_ACCENT.sub("", text).translate(_AS_KATAKANA)
        return self._ending.sub("", self._conjunction.sub("", self._opening.sub("", text)).replace(" ", ""))
