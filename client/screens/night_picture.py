"""Showing a night's picture, which is taller than the window, and saving it."""

import io
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.wiping import Exhibit
from lanarcade.engine.words import t
from lanarcade.protocol.messages import NightPicture
from lanarcade.protocol.requests import FetchPicture, WipeFromNight

from ..gfx import look, scenery, text
from ..session.visit import Visit
from ..ui.app import App, Screen
from ..ui.buttons import Button, back_button
from ..ui.dialogs import Action, Dialog, Menu
from ..ui.scroll import Scroll
from ..ui.widget import Widget
from .background import in_background

STEP = 30  # Of a scroll.
PAGE = Rect(80, 0, 480, 360)
SAVE = Rect(568, 4, 68, 20)
WIPE = Rect(568, 336, 68, 20)


class TallPicture:
    def __init__(self, image: Surface, area: Rect) -> None:
        self.image, self._area = image, area
        self._scroll = Scroll(area.h // STEP)
        self._steps = range(self._scroll.room - (area.h - image.height) // STEP)

    def buttons(self, right: int, top: int) -> list[Widget]:
        return self._scroll.buttons(right, top, len(self._steps))

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._steps))

    def draw(self, canvas: Surface) -> None:
        area, first = self._area, self._scroll.shown(self._steps)[0]
        canvas.blit(self.image, area, Rect((0, min(first * STEP, self.image.height - area.h)), area.size))
        look.scrollbar(canvas, Rect(area.right + 2, area.y, 3, area.h), first, self._scroll.room, len(self._steps))


class TonightsPicture(Screen):
    """It comes from the server, which may be another computer's."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self.picture: TallPicture | None = None
        self._mirror, self._event = visit.mirror, visit.mirror.remembered.picture
        self._shown: NightPicture | None = None
        self._send = visit.session.send
        self._send(FetchPicture())

    def widgets(self) -> list[Widget]:
        if not (self.picture and (sent := self._sent)):
            return [back_button(self.back)]
        save = Button(SAVE, t("SAVE"), partial(save_and_tell, self.app, sent.stamp, lambda: sent.png), "green")
        exhibits = sent.exhibits if self._mirror.house.host else ()
        wipe = wipe_menu(self.app, WIPE, exhibits, lambda key: self._send(WipeFromNight(self._event, key)))
        return [*self.picture.buttons(SAVE.right - 12, SAVE.bottom + 8), save, *wipe, back_button(self.back)]

    def handle(self, event: pygame.Event) -> bool:
        return bool(self.picture and self.picture.handle(event))

    def update(self) -> None:
        if self._mirror.remembered.picture != self._event:
            self.app.remove(self)
        elif (sent := self._sent) and sent is not self._shown:
            self._shown = sent
            try:
                image = pygame.image.load(io.BytesIO(sent.png))
            except pygame.error:
                self.app.remove(self)
                self.app.toast(t("The host's picture cannot be shown."), "red")
                return
            height = min(max(image.height * PAGE.w // image.width, PAGE.h), 10 * PAGE.h)
            self.picture = TallPicture(pygame.transform.scale(image, (PAGE.w, height)), PAGE)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        if self.picture:
            self.picture.draw(canvas)

    @property
    def _sent(self) -> NightPicture | None:
        sent = self._mirror.night_picture
        return sent if sent and sent.event == self._event else None


def picture_button(visit: Visit) -> list[Button]:
    """Once there is a picture. The podium lays it out."""
    button = Button(Rect(), t("THE PICTURE"), lambda: visit.app.push(TonightsPicture(visit)), "gold")
    return [button] * bool(visit.mirror.remembered.picture)


def wipe_menu(app: App, slot: Rect, exhibits: Sequence[Exhibit], wipe: Callable[[str], object]) -> list[Widget]:
    """A button that lists them, if there are any."""
    choices = [Action(t("Wipe: {label}", label=one.label), partial(wipe, one.key), "red") for one in exhibits]
    return [Button(slot, t("WIPE…"), lambda: app.push(Menu(app, slot, choices)), "dusk")] if choices else []


def save_and_tell(app: App, stamp: str, png: Callable[[], bytes]) -> None:
    from lanarcade.reports.night_picture import save_picture  # These are slow to load, and seldom needed.

    from .exporting import open_folder

    in_background(
        app,
        partial(save_picture, stamp, png(), text.language()),
        lambda path: app.push(
            Dialog(
                app,
                t("SAVED"),
                t("The picture is\n\n{path}", path=str(path)),
                Action(t("OK")),
                open_folder(path.parent),
            )
        ),
        lambda why: app.push(Dialog(app, t("CANNOT SAVE IT"), why)),
    )
