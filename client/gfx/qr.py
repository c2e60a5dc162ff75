"""QR codes, for phones to scan off the screen."""

from functools import lru_cache

import pygame

from .art import PALETTE

QUIET_ZONE = 2  # In modules. The standard asks for four; cameras manage with two, and the rest gets larger.


@lru_cache(maxsize=8)
def qr_code(url: str, room: int) -> pygame.Surface:
    """As large as fits in a square of this side, in whole pixels."""
    import segno

    rows = [bytes(row) for row in segno.make_qr(url, error="l").matrix_iter(border=QUIET_ZONE)]
    image = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    image.set_palette([PALETTE["white"], PALETTE["ink"]])
    return pygame.transform.scale_by(image, max(room // len(rows), 1))
