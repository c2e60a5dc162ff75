"""Name, avatar, sound and display."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.refusal import Refusal
from lanarcade.engine.text import LONGEST_NAME, checked_name
from lanarcade.engine.words import joined, percent, sentences, t, tc
from lanarcade.protocol.person import AVATARS, name_to_match

from .. import menu_entry
from ..gfx import look, scenery, text
from ..gfx.art import sprite
from ..ui.app import App, Screen
from ..ui.buttons import Button, Stepper, Tile, back_button
from ..ui.field import Draft, Field
from ..ui.language_picker import globe_button
from ..ui.widget import Touch, Widget

YOU = Rect(16, 42, 336, 264)
STAND = Rect(28, 68, 108, 108)
NAME = Rect(148, 108, 192, 28)
FACES = Rect(28, 200, 312, 96)
MACHINE = Rect(364, 42, 260, 264)
FIRST_ROW = Rect(374, 68, 240, 20)
NOTE = Rect(376, 224, 236, 40)
MENU_ENTRY = Rect(374, 272, 240, 24)
LANGUAGE = Rect(512, 4, 124, 20)
DONE = Rect(260, 318, 120, 30)


class SettingsScreen(Screen):
    def __init__(self, app: App, name: str, changed: Callable[[str, str], object] = lambda *_: None) -> None:
        """`name` is the one in use, and is not saved unless it is edited. `changed` hears a new name or avatar."""
        super().__init__(app)
        self._changed = changed
        self._name, self._avatar = name, app.settings.avatar
        self._draft = Draft(name, LONGEST_NAME)

    def widgets(self) -> list[Widget]:
        settings = self.app.settings
        widgets: list[Widget] = [Field(NAME, t("Your name"), self._draft, self.back, key="name")]
        for slot, avatar in zip(look.grid(FACES, 6, 2), AVATARS, strict=True):
            colour = "gold" if avatar == settings.avatar else "dusk"
            widgets.append(Tile(slot, avatar, partial(self._wear, avatar), colour, paint=partial(_paint_face, avatar)))
        rows: list[tuple[str, str, Callable[[int], object]]] = [
            (t("Volume"), percent(settings.volume / 10), partial(self._turn, "volume")),
            (t("Big screen's music"), percent(settings.music / 10), partial(self._turn, "music")),
            (t("Sound"), tc("sound", "Muted") if settings.muted else t("On"), partial(self._toggle, "muted")),
            (
                t("Motion"),
                tc("motion", "Reduced") if settings.reduce_motion else tc("motion", "Full"),
                partial(self._toggle, "reduce_motion"),
            ),
            (
                t("Full screen (F11)"),
                t("On") if settings.fullscreen else t("Off"),
                lambda _: self.app.toggle_fullscreen(),
            ),
            (
                t("Classic ports"),
                tc("ports", "Open") if settings.classic_ports else tc("ports", "Shut"),
                partial(self._toggle, "classic_ports"),
            ),
        ]
        widgets += [Stepper(FIRST_ROW.move(0, 26 * index), *row) for index, row in enumerate(rows)]
        widgets.append(globe_button(self.app, LANGUAGE, joined(" ", [t("Language"), "(F2)"])))
        if menu_entry.available():
            widgets.append(Button(MENU_ENTRY, t("ADD TO THE APPLICATIONS MENU"), self._add_to_menu))
        return [*widgets, Button(DONE, t("DONE"), self.back, "green", scale=2, default=True), back_button(self.back)]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("SETTINGS"))
        look.panel(canvas, YOU, title=t("YOU"))
        look.panel(canvas, STAND, "dusk")
        look.place(canvas, look.face(self.app.settings.avatar, "happy", 3, "red"), midbottom=(STAND.centerx, 175))
        text.write(canvas, t("Name"), (NAME.x, NAME.y - 16), "mist")
        text.write(canvas, t("Avatar"), (FACES.x, FACES.y - 16), "mist")
        look.panel(canvas, MACHINE, title=t("THIS CABINET"))
        note = t("Open classic ports let nc and the games' published clients in, from the next time you press HOST.")
        text.paragraph(canvas, note, NOTE, "lilac")

    def closed(self) -> None:
        name, avatar = self._name, self.app.settings.avatar
        try:
            if self._draft.value != name:
                name = self.app.name = self.app.settings.name = checked_name(self._draft.value)
        except Refusal as refusal:
            self.app.toast(sentences(refusal.reason, t("You are still {name}.", name=name)), "red")
        if (name, avatar) != (self._name, self._avatar):
            self.app.settings_changed()
            self._changed(name, avatar)

    def _wear(self, avatar: str) -> None:
        settings = self.app.settings
        if (name := name_to_match(self._draft.value, settings.avatar, avatar)) != self._draft.value:
            self._draft = Draft(name, LONGEST_NAME)
        settings.avatar, settings.any_face = avatar, False
        self.app.settings_changed()

    def _turn(self, dial: str, step: int) -> None:
        setattr(self.app.settings, dial, min(max(getattr(self.app.settings, dial) + step, 0), 10))
        self.app.settings_changed()
        self.app.play("coin")

    def _toggle(self, setting: str, _step: int) -> None:
        setattr(self.app.settings, setting, not getattr(self.app.settings, setting))
        self.app.settings_changed()

    def _add_to_menu(self) -> None:
        try:
            menu_entry.install(sprite("icon", 8))
        except OSError as error:
            self.app.toast(t("The menu entry could not be written: {cause}", cause=str(error)), "red")
        else:
            self.app.toast(t("LAN Arcade is now in your applications menu."), "green")


def _paint_face(avatar: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    mood = "happy" if touch.hovered or touch.focused else "idle"
    look.place(canvas, look.face(avatar, mood, 1, "red"), midbottom=face.midbottom)
