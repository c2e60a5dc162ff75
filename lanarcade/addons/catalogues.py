"""An outside game's own translations: `pennies.es.po` beside `pennies.py`.

Only its worker reads them. Each phrase leaves the worker with all its translations inside it, so a replay outlasts
the game's files, and nothing in them reaches the arcade's own phrases.
"""

from pathlib import Path

import msgspec

from ..engine import phrase_json
from ..engine.phrase import Language, Phrase
from ..languages import Damaged, read_catalogue, tags


class Catalogues:
    def __init__(self, source: Path | None = None) -> None:
        self.by_tag: dict[str, Language] = {}
        self.faults: list[str] = []
        self.encode = msgspec.json.Encoder(enc_hook=self._written).encode
        for tag in tags()[1:]:
            if source and (path := source.with_suffix(f".{tag}.po")).is_file():
                try:
                    self.by_tag[tag] = Language(tag, *read_catalogue(path))
                except Damaged as error:
                    self.faults.append(f"The catalogue {path.name} cannot be used, so English is shown. {error}")

    def _written(self, phrase: object) -> object:
        if not isinstance(phrase, Phrase):
            raise TypeError(f"Encoding objects of type {type(phrase).__name__} is unsupported")
        return phrase_json.written(self._translated(*phrase.parts) if phrase.form == "entry" else phrase)

    def _translated(self, context: str, text: str, plural: str, given: dict[str, object]) -> Phrase:
        """Its blanks stay blanks, so that a host can still wipe what fills them."""
        values = {name: one if type(one) in (Phrase, int, float) else str(one) for name, one in given.items()}
        if plural and not isinstance(values["count"], int | float):
            raise TypeError("the count that is given to tn must be an int or a float")
        own = [one for one in self.by_tag.values() if one.forms_of(context, text)]
        if not own:
            return Phrase("entry", context, text, plural, values)
        english, *others = (one.template(context, text, plural, values) for one in (Language(), *own))
        return Phrase("versions", english, dict(zip((one.tag for one in own), others, strict=True)), values)
