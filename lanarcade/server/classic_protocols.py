"""The games that also speak a published protocol of their own."""

from typing import Any

from ..games.built_in import parts
from ..protocol.classic import Translator

CLASSIC: dict[str, type[Translator[Any]]] = parts("classic", Translator)
