"""The host's page's requests about the host's own lists of words and prompts."""

import re
import threading
import time
from itertools import count

from msgspec import Struct

from ...decks.dealer import Dealer
from ...decks.lists import Deck, read_list
from ...engine.refusal import Refusal
from ...engine.words import t
from ...sheets.text import Unreadable
from ...stored import replace_file


class NamedList(Struct):
    deck: Deck
    name: str


class NewOwnList(NamedList):
    file: bytes


class ListSummary(Struct, frozen=True):
    deck: Deck
    name: str
    entries: int
    sample: list[str]
    fault: str


class ListRoutes:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._lock = threading.Lock()  # Guards the folder.

    def listing(self, _: object = None) -> list[ListSummary]:
        with self._lock:
            self._dealer.read_lists()
        return [
            ListSummary(one.deck, one.name, len(one.cards), [card.text for card in one.cards[:5]], one.fault)
            for one in self._dealer.lists
        ]

    def add(self, asked: NewOwnList) -> list[ListSummary]:
        """It never takes the place of another list."""
        stem = " ".join(re.findall(r"[^\W_]+", asked.name.rpartition(".")[0] or asked.name))[:30] or "My list"
        try:
            read_list(asked.file, asked.deck, stem)
            with self._lock:
                paths = (self._dealer.folder / asked.deck / f"{stem}{f' {n}' * (n > 1)}.txt" for n in count(1))
                path = next(one for one in paths if not one.exists() or one.read_bytes() == asked.file)
                replace_file(path, asked.file)
        except Unreadable as fault:
            raise Refusal("bad_file", t("That list cannot be used: {reason}", reason=str(fault))) from None
        except OSError as error:
            raise Refusal("bad_file", t("The list could not be saved: {reason}.", reason=error.strerror)) from None
        return self.listing()

    def delete(self, asked: NamedList) -> list[ListSummary]:
        """The file is kept, under a name that is not read."""
        try:
            with self._lock:
                for one in self._dealer.lists:
                    if (one.deck, one.name) == (asked.deck, asked.name) and one.path.exists():
                        one.path.replace(one.path.with_name(f"{one.path.name}.{time.time_ns()}.deleted~"))
        except OSError as error:
            raise Refusal("bad_file", t("The list could not be removed: {reason}.", reason=error.strerror)) from None
        return self.listing()
