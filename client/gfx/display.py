"""The window, and the one transform between it and the 640×360 canvas."""

import os

import pygame

from .art import sprite

WIDTH, HEIGHT = 640, 360
SCREEN = pygame.Rect(0, 0, WIDTH, HEIGHT)
BAND = 12  # Rows of the canvas.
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
        os.environ.setdefault("SDL_MOUSE_DOUBLE_CLICK_RADIUS", "4")  # SDL's 32 spans neighbouring buttons.
        # A dock finds the menu entry by this name. Importing pygame has set it to the script's.
        os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "lanarcade"
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            pygame.display.init()
            # With no screen, SDL quietly falls back to a driver that shows nothing.
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("none was found")
            if pygame.display.get_driver() == "x11":  # Shared memory starts sooner than OpenGL, and needs no GPU.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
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
        self._shown: tuple[Point, bytes] | None = None  # The window's size, and the canvas as last enlarged.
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

    def forget(self) -> None:
        """The system may have given the window a new surface."""
        self._shown = None

    def enlarge(self) -> None:
        """Copies the canvas to the window. That is most of a frame's work, so bands that are unchanged are skipped."""
        surface = self.window.get_surface()
        view = viewport(surface.size).clip(surface.get_rect())
        pixels, scale = self.canvas.get_buffer().raw, view.h // HEIGHT
        if scale and self._shown and self._shown[0] == surface.size:
            before, step = memoryview(self._shown[1]), self.canvas.get_pitch() * BAND
            for index, start in enumerate(range(0, len(pixels), step)):
                if not pixels.startswith(before[start : start + step], start):
                    band = self.canvas.subsurface(0, index * BAND, WIDTH, BAND)
                    target = surface.subsurface(view.x, view.y + index * BAND * scale, view.w, BAND * scale)
                    pygame.transform.scale(band, target.size, target)
        else:
            surface.fill("black")
            pygame.transform.scale(self.canvas, view.size, surface.subsurface(view))
        self._shown = (surface.size, pixels)

    def flip(self) -> None:
        self.window.flip()

    def close(self) -> None:
        self.window.destroy()
        pygame.quit()
