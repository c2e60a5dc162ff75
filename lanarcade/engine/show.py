"""What a game gives to the show around it: a how-to before it, and awards after the party."""

from msgspec import Struct


class Step(Struct, frozen=True, omit_defaults=True):
    """One beat of a how-to. Clients slide the first sprites in, and then turn them into the second."""

    caption: str
    before: tuple[str, ...]
    after: tuple[str, ...] = ()


class Award(Struct, frozen=True):
    """It goes to whoever has the most of something by the end of a party."""

    title: str
    unit: str  # What is counted, for `plural`: a word in the singular, or a phrase from `tn`.
    sprite: str
