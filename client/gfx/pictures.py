"""A question's picture, which is not pixel art."""

import io
from functools import lru_cache

import pygame
from pygame import Rect, Surface


@lru_cache(2)
def fitted(data: bytes, size: tuple[int, int]) -> Surface | None:
    try:
        picture = pygame.image.load(io.BytesIO(data)).convert(32)
    except pygame.error:
        return None
    return pygame.transform.smoothscale(picture, picture.get_rect().fit(Rect((0, 0), size)).size)
