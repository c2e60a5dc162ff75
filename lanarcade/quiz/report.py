"""What a host is told about a question file."""

from msgspec import Struct


class Report(Struct, frozen=True):
    file: str
    pack: str  # Empty when nothing loaded.
    loaded: int
    skipped: tuple[str, ...]  # Each names its line or row, and the reason.
    error: str  # Why nothing loaded, or why what loaded could not be kept.

    def summary(self) -> str:
        if not self.loaded:
            return f"Could not load {self.file}: {self.error}"
        plural = "" if self.loaded == 1 else "s"
        pack = f" as {self.pack}" if self.pack else ""
        skipped = f" and skipped {len(self.skipped)}" if self.skipped else ""
        ending = f", but {self.error}" if self.error else "."
        return f"Loaded {self.loaded} question{plural} from {self.file}{pack}{skipped}{ending}"
