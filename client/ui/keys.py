"""Hotkeys on any keyboard layout."""

import pygame

_BY_PLACE = dict(enumerate(b"abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A))
_SIGNS = frozenset("+-0123456789")


def key_meant(event: pygame.Event) -> int:
    """The sign or digit that was typed. Otherwise a Latin letter is itself, and any other key goes by its place."""
    if (typed := getattr(event, "unicode", "")) in _SIGNS:
        return ord(typed)
    if pygame.K_a <= event.key <= pygame.K_z:
        return int(event.key)
    return _BY_PLACE.get(getattr(event, "scancode", 0), event.key)
