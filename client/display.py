"""The window, and the one transform between it and the 640×360 canvas."""

import os

import pygame

from .art import sprite

WIDTH, HEIGHT = 640, 360
SCREEN = pygame.Rect(0, 0, WIDTH, HEIGHT)
Point = tuple[int, int]


class NoDisplay(Exception):
    """Its text names the remedy."""


def viewport(window: Point) -> pygame.Rect:
    """Where the canvas goes: scaled by a whole number if one fits, and centred between bars."""
    fits = min(window[0] / WIDTH, window[1] / HEIGHT)
    scale = int(fits) or fits
    rect = pygame.Rect(0, 0, max(round(WIDTH * scale), 1), max(round(HEIGHT * scale), 1))
    rect.center = window[0] // 2, window[1] // 2
    return rect


class Display:
    def __init__(self, fullscreen: bool) -> None:
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "lanarcade")
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            pygame.display.init()
            # With no screen, SDL quietly falls back to a driver that shows nothing.
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("none was found")
            width, height = pygame.display.get_desktop_sizes()[0]
            scale = max(1, min(width // WIDTH, (height - 48) // HEIGHT))
            self.window = pygame.Window("LAN Arcade", (WIDTH * scale, HEIGHT * scale), resizable=True)
            self.window.minimum_size = SCREEN.size
            self.window.set_icon(sprite("icon", 2))
            self.canvas = pygame.Surface(SCREEN.size, 0, self.window.get_surface())
        except pygame.error as error:
            raise NoDisplay(
                f"There is no display to open a window on ({error}). Start it from a desktop, or set DISPLAY."
            ) from None
        self._barred: Point | None = None
        if fullscreen:
            self.set_fullscreen(True)

    def set_fullscreen(self, on: bool) -> None:
        if on:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def to_canvas(self, position: Point) -> Point:
        view = viewport(self.window.size)
        return (position[0] - view.x) * WIDTH // view.w, (position[1] - view.y) * HEIGHT // view.h

    def to_window(self, position: Point) -> Point:
        view = viewport(self.window.size)
        return view.x - position[0] * -view.w // WIDTH, view.y - position[1] * -view.h // HEIGHT

    def enlarge(self) -> None:
        surface = self.window.get_surface()
        if self._barred != surface.size:
            surface.fill("black")
            self._barred = surface.size
        view = viewport(surface.size).clip(surface.get_rect())
        pygame.transform.scale(self.canvas, view.size, surface.subsurface(view))

    def flip(self) -> None:
        self.window.flip()

    def close(self) -> None:
        self.window.destroy()
        pygame.quit()
