"""Who this window is taken for: asking a student for their name, having them check it, and NOT ME."""

from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.text import LONGEST_REAL_NAME, checked_real_name
from lanarcade.engine.words import t
from lanarcade.protocol.messages import Refused
from lanarcade.protocol.requests import GiveName

from ..gfx import look, text
from ..session.visit import Visit
from ..ui.buttons import Button, Tile
from ..ui.dialogs import Action, Dialog, TextDialog
from ..ui.field import Draft
from ..ui.widget import Touch, Widget

TAG = Rect(410, 4, 120, 20)


class _Lasting(Dialog):
    """It stays up when the screen behind it changes, as it does for the first question."""

    @property
    def stays_on_top(self) -> bool:
        return True


class _NameBox(TextDialog):
    def __init__(self, visit: Visit, words: str, typed: str) -> None:
        super().__init__(visit.app, t("YOUR REAL NAME"), words, Draft(typed, LONGEST_REAL_NAME), partial(_give, visit))
        self._visit, replaced = visit, visit.mirror.house.student
        self.only_while(lambda: is_name_owed(visit) or visit.mirror.house.student == replaced != "")

    @property
    def stays_on_top(self) -> bool:
        return True

    def update(self) -> None:
        super().update()
        check_name(self._visit)

    def back(self) -> None:
        super().back()
        check_name(self._visit)


class _Check(_Lasting):
    """It has no way out but its two answers, and Enter gives neither."""

    def __init__(self, visit: Visit) -> None:
        answers = (
            Action(t("NOT ME"), partial(_disown, visit), "red"),
            Action(t("THAT'S ME"), visit.name_check.vouch, "green"),
        )
        super().__init__(
            visit.app, t("IS THIS YOU?"), t("What you do here is saved under this name:"), *answers, extra_height=40
        )
        self._mirror = visit.mirror
        self.only_while(lambda: visit.name_check.due)

    def widgets(self) -> list[Widget]:
        slots = look.grid(self._row, 2, 1, 8)
        return [
            Button(slot, one.label, self.closing(one.action), one.colour)
            for slot, one in zip(slots, self._choices, strict=True)
        ]

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        look.headline(canvas, self._mirror.house.student, Rect(self._row.x, self._row.y - 44, self._row.w, 38))

    def back(self) -> None:
        """Esc does nothing."""


def is_name_owed(visit: Visit) -> bool:
    mirror = visit.mirror
    return mirror.house.asks_name or bool(
        mirror.standing and mirror.standing.unnamed and mirror.event and mirror.event.phase != "over"
    )


def ask_real_name(visit: Visit, words: str = "", typed: str = "") -> None:
    if not any(isinstance(screen, _NameBox) for screen in visit.app.screens):
        visit.app.push(_NameBox(visit, words or t("Type your name, your student id, or a code from the host."), typed))


def check_name(visit: Visit) -> None:
    asking = any(isinstance(screen, _NameBox | _Lasting) for screen in visit.app.screens)
    if visit.name_check.due and not (asking or visit.router.projecting):
        visit.app.push(_Check(visit))


def name_tag(visit: Visit) -> list[Widget]:
    """For the top of the screen, throughout an event that has names."""
    mirror = visit.mirror
    if not (mirror.event and mirror.event.real_names and mirror.standing):
        return []
    if student := mirror.house.student:
        return [Tile(TAG, t("NOT ME"), partial(_disown, visit), "dusk", paint=partial(_paint_tag, student), key="tag")]
    return [Button(TAG, t("TYPE MY NAME"), partial(ask_real_name, visit), "green", key="tag")] * is_name_owed(visit)


def _paint_tag(student: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    used = text.fit(canvas, t("NOT ME"), face.inflate(-6, 0), "pink", align="right")
    text.fit(canvas, student, Rect(face.x + 3, face.y, used.x - face.x - 6, face.h), "yellow")


def _give(visit: Visit, typed: str) -> None:
    def refused(refusal: Refused) -> None:
        visit.name_check.doubt()
        visit.app.play("error")
        ask_real_name(visit, refusal.reason, typed)

    visit.session.send(GiveName(checked_real_name(typed)), refused)
    visit.name_check.typed(typed)


def _disown(visit: Visit) -> None:
    """A player with a seat keeps the old name until they give another."""

    def refused(refusal: Refused) -> None:
        if refusal.code == "already_named":
            visit.name_check.vouch()
        else:
            visit.name_check.doubt()
        if refusal.code == "already_seated":
            ask_real_name(visit)
        else:
            visit.app.push(_Lasting(visit.app, t("NOT YOU?"), refusal.reason))

    visit.name_check.vouch()  # So that it is not asked again while the answer is on its way.
    visit.session.send(GiveName(""), refused)
