"""A server's packs at one moment: which of them a player may see, and which a match may draw on."""

from collections.abc import Iterable, Mapping

from ..engine.library import Library
from ..engine.words import t
from .translated import Translated

# The private packs that a host has chosen for a table or a party. A loan names one version of one file, so it
# lapses when that file is changed, and never passes to another pack that takes the name.
Loans = frozenset[str]
NO_LOANS: Loans = frozenset()
UNNAMED_PACK = t("The host's own")  # What a guest reads in place of a private pack's name.


class Stock:
    """It is never altered, so any thread may read it."""

    def __init__(self, packs: Library, private: Mapping[str, str] = {}, doubts: Mapping[str, str] = {}) -> None:
        """`private` gives, by name, the version of each pack that the host has not shared.

        `doubts` says, by name, why a pack whose file has two readings cannot be a class quiz.
        """
        self.packs, self.private, self.doubts = packs, private, doubts
        self.shared: Library = {name: pack for name, pack in packs.items() if name not in self.private}
        self.in_every_language: Library = Translated(packs)
        self._without_loans = Translated(self.shared)

    def seen_by(self, host: bool) -> Library:
        return self.packs if host else self.shared

    def lend(self, names: Iterable[object]) -> Loans:
        """The loans that a host makes by choosing these packs. A shared pack needs none."""
        return frozenset(self.private[name] for name in map(str, names) if name in self.private)

    def for_match(self, loans: Loans) -> Library:
        if not loans:
            return self._without_loans
        packs = self.packs.items()
        return Translated({name: pack for name, pack in packs if name in self.shared or self.private[name] in loans})

    def withdrawn_since(self, earlier: "Stock") -> set[str]:
        """The text of each question that guests could be asked then, and that is now only in private packs."""
        hidden = {one.text for name in self.private if name in earlier.shared for one in earlier.shared[name]}
        hidden &= {one.text for name in self.private if name in earlier.shared for one in self.packs[name]}
        return hidden and hidden - {one.text for pack in self.shared.values() for one in pack}
