"""What a host is told about a question file."""

from msgspec import Struct

from ..engine.words import capitalised, sentences, t, tn

SEE_ALL = t("To list them, run: {command}", command="lanarcade quiz FILE --all")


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
            return t("Could not load {file}: {cause}", file=self.file, cause=self.error)
        values = {"file": self.file, "pack": self.pack}
        if self.pack:
            loaded = tn(
                "Loaded {count} question from {file} as {pack}.",
                "Loaded {count} questions from {file} as {pack}.",
                self.loaded,
                **values,
            )
        else:
            loaded = tn(
                "Loaded {count} question from {file}.", "Loaded {count} questions from {file}.", self.loaded, **values
            )
        skipped = tn("Skipped {count}.", "Skipped {count}.", self.skips) if self.skips else ""
        return sentences(loaded, skipped, capitalised(self.error))

    def details(self) -> list[str]:
        lines = list(self.skipped)
        if (more := self.skips - len(self.skipped)) > 0:
            lines.append(
                sentences(tn("And {count} more was skipped.", "And {count} more were skipped.", more), SEE_ALL)
            )
        encoding = t("The text was read as {encoding}.", encoding=self.encoding)
        return [*lines, *self.notes, *[encoding] * self.encoding_is_in_doubt]

    @property
    def encoding_is_in_doubt(self) -> bool:
        return bool(self.encoding) and not self.encoding.lower().startswith(("utf", "ascii"))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.error or self.skips or self.notes) or self.encoding_is_in_doubt
