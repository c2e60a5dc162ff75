"""What a host is told about a question file."""

from msgspec import Struct

from ..engine.words import plural

SEE_ALL = "To list them, run: lanarcade quiz FILE --all"


class Report(Struct, frozen=True):
    file: str
    pack: str  # Empty when nothing loaded.
    loaded: int
    skipped: tuple[str, ...]  # The first few. Each names its line or row, and the reason.
    error: str  # Why nothing loaded, or why what loaded could not be kept.
    skips: int = 0
    notes: tuple[str, ...] = ()
    encoding: str = ""

    def summary(self) -> str:
        if not self.loaded:
            return f"Could not load {self.file}: {self.error}"
        pack = f" as {self.pack}" if self.pack else ""
        skipped = f" and skipped {self.skips}" if self.skips else ""
        ending = f", but {self.error}" if self.error else "."
        return f"Loaded {plural(self.loaded, 'question')} from {self.file}{pack}{skipped}{ending}"

    def details(self) -> list[str]:
        more = [f"And {self.skips - len(self.skipped):,} more were skipped. {SEE_ALL}"] * (
            self.skips > len(self.skipped)
        )
        return [*self.skipped, *more, *self.notes, *[f"The text was read as {self.encoding}."] * bool(self.encoding)]

    @property
    def encoding_is_in_doubt(self) -> bool:
        return bool(self.encoding) and not self.encoding.lower().startswith(("utf", "ascii"))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.error or self.skips or self.notes) or self.encoding_is_in_doubt
