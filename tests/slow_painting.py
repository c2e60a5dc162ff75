"""Painting with 150 ms to the server and back, against a rival who has no delay, on the page and in the window.

The benchmarks run this as a child. For each client and game it prints the most frames until paint showed, the cells
that were shown as won and were not, and the cells that were contested.
"""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count, product
from random import Random
from unittest.mock import patch

import pygame

from lanarcade.client.gfx.art import PALETTE
from lanarcade.games.painting.brush import GRID, stroke
from lanarcade.games.painting.model import Lock, Unlock
from lanarcade.games.turf.window import SPLAT_SECONDS
from lanarcade.protocol.requests import Play, Ready
from tests.lan.proxy import Proxy
from tests.support import Client, eventually
from tests.web.ann import JOIN, WHOLE_CELL
from tests.web.conftest import patient_arcade
from tests.web.phone import Phone, chromium, new_handset
from tests.window.driver import Driver

EACH_WAY = 0.075  # Seconds.
GAMES = {"deny-conquer": {}, "turf": {"seconds": 600, "rounds": 1}}
SIZE = 12
APART = [row * SIZE + column for row in range(0, SIZE, 2) for column in range(0, SIZE, 2)]  # They enclose nothing.
# From now on, notes each cell that a frame shows as the player's, or as having enough paint to be.
_WATCH = """() => {
    Object.assign(window, { shownWon: new Set(), toldEnough: new Set() });
    const look = () => {
        const cells = [...document.querySelectorAll(".easel .cell")];
        const colour = document.querySelector(".kit, .brush").classList[1];
        cells.forEach((cell, index) => cell.matches(`.${colour}:not(.held)`) && shownWon.add(index));
        if (document.querySelector(".meter.green")) toldEnough.add(window.pressed);
        if (document.querySelector(".brush")?.textContent.includes("Enough")) toldEnough.add(window.pressed);
        requestAnimationFrame(look);
    };
    look();
}"""
# A whole stroke between two frames. It gives the number of frames until its paint shows.
_STROKE = """async ([cell, size, points, most = 99]) => {
    const board = document.querySelector(".easel .board");
    const { left, top, width } = board.getBoundingClientRect();
    board.setPointerCapture = () => {}; // Only a real pointer can be captured.
    const send = (type, [x, y]) => board.dispatchEvent(new PointerEvent(type, {
        clientX: left + ((cell % size) + (x + 0.5) / 20) * width / size,
        clientY: top + (Math.floor(cell / size) + (y + 0.5) / 20) * width / size,
    }));
    window.pressed = cell;
    window.lift = () => send("pointerup", points.at(-1));
    send("pointerdown", points[0]);
    for (const point of points) send("pointermove", point);
    for (let frames = 1; frames < most; frames++) {
        await new Promise(requestAnimationFrame);
        const pen = board.children[cell].querySelector("canvas")?.getContext("2d", { willReadFrequently: true });
        if (pen?.getImageData(0, 0, 20, 20).data.some(Boolean)) return frames;
    }
    return 99;
}"""


def stroke_of(dots):
    """Points that paint exactly so many dots with the normal brush, and reach that many only at the end."""
    for seed in count():
        rng, points = Random(seed), [(1, 1)]
        while (painted := stroke(points, "normal").bit_count()) < dots:
            points.append((rng.randrange(GRID), rng.randrange(GRID)))
        if painted == dots:
            return points
    return None


class PageHand:
    def __init__(self, phone):
        self.phone, self._page = phone, phone.page
        self._page.locator(".easel:not(:has(.headline))").wait_for()
        self._page.evaluate(_WATCH)

    @property
    def shown_won(self):
        return set(self._page.evaluate("[...shownWon]"))

    @property
    def told_enough(self):
        return set(self._page.evaluate("[...toldEnough]"))

    def wait(self, condition):
        eventually(condition)

    def paint(self, cell, points):
        return self._page.evaluate(_STROKE, [cell, SIZE, points])

    def press(self, cell):
        self._page.evaluate(_STROKE, [cell, SIZE, [(0, 0)], 0])

    def painted(self, cell):
        """The share of the cell that shows paint."""
        script = "(it) => it.getContext('2d').getImageData(0, 0, 20, 20).data.filter((v, i) => i % 4 > 2 && v).length"
        return self._page.locator(".easel .cell").nth(cell).locator("canvas").evaluate(script) / GRID**2

    def mark(self):
        return self._page.locator(".pad .meter").evaluate("(it) => parseInt(it.style.getPropertyValue('--need'))")

    def lift(self):
        self._page.evaluate("lift()")

    def catch_up(self):
        """Waits until everything sent has been answered, and drawn."""
        script = """async ({ visit }) => {
            await new Promise((done) => setTimeout(done, 40)); // Paint is sent in batches.
            // Its refusal follows all that the rival has done, even if the page has nothing else to wait for.
            visit.link.ask({ type: "play", move: { type: "unlock", cell: -1 } }, { refused: () => {} });
            do await new Promise(requestAnimationFrame); while (visit.link.awaited.length);
            await new Promise(requestAnimationFrame);
        }"""
        self.phone.module("/visit.js", script)


class WindowHand:
    def __init__(self, window):
        self._window, self._pressed = window, 0
        self.shown_won, self.told_enough, self._frames = set(), set(), 0
        window.until(lambda: window.view.open and not window.scene.busy)
        flip = window.app.display.flip
        window.app.display.flip = lambda: (self._see_frame(), flip())

    def wait(self, condition):
        self._window.until(condition)

    def paint(self, cell, points):
        window = self._window
        splats = getattr(window.scene, "_denials", ())  # In Turf, one hides the middle of its victim's board.
        window.until(lambda: all(window.app.now - at >= SPLAT_SECONDS for _, at in splats))
        self._pressed = cell  # Only now, or the last claim would be heard as this one.
        window.app.sounds.clear()
        self._push(cell, points[0])
        self.scribble(cell, points)
        for frames in range(1, 99):
            self._next_frame()
            if self.painted(cell):
                return frames
        return 99

    def press(self, cell):
        self._push(cell, (0, 0))
        self._next_frame()

    def _push(self, cell, point):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self._at(cell, *point), button=pygame.BUTTON_LEFT))

    def scribble(self, cell, points):
        self._spots = [self._at(cell, *point) for point in points]
        for spot in self._spots:
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=spot))

    def _at(self, cell, x, y):
        rect = self._window.scene.board.cell_rect(cell)
        return self._window.app.display.to_window((rect.x - -x * rect.w // GRID, rect.y - -y * rect.h // GRID))

    def painted(self, cell):
        scene = self._window.scene
        shown = self._window.app.display.canvas.subsurface(scene.board.cell_rect(cell).inflate(-4, -8).move(0, -2))
        dots = pygame.mask.from_threshold(shown, PALETTE[scene._colour_of(scene.seat)], (1, 1, 1)).count()
        return dots / (shown.width * shown.height)

    def mark(self):
        return self._window.scene._held_cells()[self._pressed].need

    def lift(self):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=self._spots[-1], button=pygame.BUTTON_LEFT))
        self._next_frame()

    def catch_up(self):
        answered = []
        self._window.scene.play(Unlock(-1), answered.append)  # Its refusal follows every earlier answer.
        self.wait(lambda: answered)
        self._next_frame()

    def _next_frame(self):
        before = self._frames
        self._window.app.post(lambda: None)  # A still screen draws nothing.
        self.wait(lambda: self._frames > before)

    def _see_frame(self):
        window = self._window
        self._frames += 1
        rect = window.scene.board.cell_rect(self._pressed)
        meter_is_green = window.app.display.canvas.get_at((rect.x + 4, rect.bottom - 2)) == PALETTE["green"]
        if meter_is_green or "ding" in window.app.sounds:
            self.told_enough.add(self._pressed)
        if "claim" in window.app.sounds or window.view.owners[self._pressed] == 1:
            self.shown_won.add(self._pressed)


@dataclass
class Duel:
    """The slow painter, whose `hand` has seat 1, and the rival in seat 0."""

    hand: PageHand | WindowHand
    rival: Client
    link: Proxy

    def alone(self, cell, points):
        """Like `contest`, it gives the frames until the paint showed."""
        with self.link.stalled():  # Or the cell might be won before a slow frame had shown the paint.
            frames = self.hand.paint(cell, points)
        self.hand.catch_up()
        self.hand.lift()
        self.hand.catch_up()
        return frames

    def contest(self, cell, rival_is_first):
        """Both press one cell. The slow painter covers it and lets go before hearing anything."""
        with self.link.stalled():
            if rival_is_first:
                self.rival.play(Lock(cell))
            frames = self.hand.paint(cell, WHOLE_CELL)
            self.hand.lift()
        if not rival_is_first:
            self.hand.wait(lambda: self.view().held_by(1) or self.view().owners[cell] == 1)
            self.rival.ask(Play(Lock(cell)))
        self.hand.catch_up()
        self.rival.ask(Play(Unlock(cell)))
        return frames

    def view(self):
        self.rival.ask(Play(Unlock(-1)))  # Its refusal follows every earlier update.
        return self.rival.view

    def won(self):
        return {cell for cell, owner in enumerate(self.view().owners) if owner == 1}


@contextmanager
def duel(game, browser=None):
    """On the page, or with no browser in the window. In Turf, ink never runs out and nobody is shielded."""
    with ExitStack() as stack:
        stack.enter_context(patch("lanarcade.games.turf.rules.Turf._require_ink"))
        stack.enter_context(patch("lanarcade.games.turf.rules.SHIELD_SECONDS", 0))
        arcade = stack.enter_context(patient_arcade())
        link = stack.enter_context(Proxy(arcade.address, EACH_WAY))
        [rival] = arcade.table(game, 1, size=SIZE, **GAMES[game])
        if browser:
            phone = Phone(stack.enter_context(new_handset(browser)), link.address.port).enter()
            phone.tap(JOIN, "READY")
            rival.do(Ready())
            hand = PageHand(phone)
        else:
            window = stack.enter_context(Driver())
            window.app.as_shipped = True
            window.join(link)
            window.click(f"join {rival.table.table}")
            window.start([rival])
            hand = WindowHand(window)
        rival.sees(lambda view: view.open)
        yield Duel(hand, rival, link)
        assert not browser or phone.errors == []


def main():
    with chromium() as browser:
        for client, game in product(("page", "window"), GAMES):
            with duel(game, browser if client == "page" else None) as it:
                frames = [it.contest(cell, number % 2 == 0) for number, cell in enumerate(APART)]
                promised = it.hand.shown_won | (it.hand.told_enough & {*APART[::2]})
                print(client, game, max(frames), len(promised - it.won()), len(APART), flush=True)


if __name__ == "__main__":
    main()
