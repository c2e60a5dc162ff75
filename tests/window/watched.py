"""The window's own command, which also prints where things are whenever that changes.

Its Join screen really searches, so press JOIN only inside a network namespace.
"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from tests.support import eventually

ROOT = Path(__file__).parents[2]


class Watched:
    """Runs this module as a process. `shown` has its latest word: each name's rectangle on the desktop."""

    def __init__(self, *arguments, press=(), **environment):
        """The widgets in `press` are clicked in turn, as they appear."""
        environment["WATCHED_PRESS"] = json.dumps(press)
        self.shown = {}
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, *arguments], cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def shows(self, name):
        try:
            return eventually(lambda: self.shown.get(name))
        except AssertionError:
            raise AssertionError(f"The window shows {list(self.shown)}, and never {name!r}.") from None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.shown = json.loads(line)


def _places(app):
    top, display = app.screens[-1], app.display
    rects = {widget.name: widget.rect for widget in top.widgets() if widget.enabled}
    scene = getattr(top, "scene", None)
    if hasattr(scene, "board") and scene.view.open:
        rects |= {f"cell {cell}": scene.board.cell_rect(cell) for cell in scene.view.free_cells()}
    left, up = display.window.position
    places = {}
    for name, rect in rects.items():
        (x, y), (right, bottom) = display.to_window(rect.topleft), display.to_window(rect.bottomright)
        places[name] = (left + x, up + y, right - x, bottom - y)
    return places


def _main():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    from lanarcade.client.main import main
    from lanarcade.client.ui.app import App

    draw, told = App.draw, None
    press = json.loads(os.environ["WATCHED_PRESS"])

    def draw_and_tell(app):
        nonlocal told
        app.guard.seconds = 0  # These hands are quicker than a person's.
        draw(app)
        if (places := _places(app)) != told:
            print(json.dumps(told := places), flush=True)
        for widget in app.screens[-1].widgets():
            if press and widget.enabled and widget.name == press[0]:
                del press[0]
                for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
                    pygame.event.post(pygame.Event(kind, pos=app.display.to_window(widget.rect.center), button=1))

    App.draw = draw_and_tell
    return main()


if __name__ == "__main__":
    sys.exit(_main())
