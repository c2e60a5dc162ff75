"""The host's buttons for an event that is under way."""

from functools import partial

from pygame import Rect

from lanarcade.engine.words import t, tn
from lanarcade.protocol.messages import LiveEvent
from lanarcade.protocol.requests import Steer

from ..gfx import look
from ..session.connection import Session
from ..ui.app import App
from ..ui.buttons import Button
from ..ui.dialogs import Action, Dialog
from ..ui.widget import Widget


def pause_button(session: Session, event: LiveEvent, slot: Rect) -> Button:
    if event.paused:
        return Button(slot, t("RESUME"), partial(session.send, Steer("resume")), "yellow", key="pause", toggles=True)
    return Button(slot, t("PAUSE"), partial(session.send, Steer("pause")), "blue", key="pause", toggles=True)


def event_controls(app: App, session: Session, event: LiveEvent, row: Rect) -> list[Widget]:
    skip, pause, door, finish = look.grid(row, 4, 1)
    return [
        Button(skip, t("START NOW"), partial(_start, app, session), "green", enabled=event.phase != "playing"),
        pause_button(session, event, pause),
        Button(
            door,
            t("LATECOMERS: IN") if event.latecomers else t("LATECOMERS: OUT"),
            partial(session.send, Steer("bar" if event.latecomers else "admit")),
            key="latecomers",
            toggles=True,
        ),
        Button(finish, t("FINISH EARLY"), partial(ask_to_finish, app, session), "red"),
    ]


def _start(app: App, session: Session) -> None:
    mirror, start = session.mirror, partial(session.send, Steer("skip"))
    if not mirror.unnamed:
        start()
        return
    words = tn(
        "{count} player will be left out until they have typed a real name.",
        "{count} players will be left out until they have typed a real name.",
        mirror.unnamed,
    )
    dialog = Dialog(app, t("START WITHOUT THEM?"), words, Action(t("WAIT")), Action(t("START"), start, "orange"))
    phase = _phase(session)
    app.push(dialog.only_while(lambda: mirror.unnamed and _phase(session) == phase))


def ask_to_finish(app: App, session: Session) -> None:
    end = Action(t("FINISH"), partial(session.send, Steer("finish")), "red")
    lesson = session.mirror.lesson
    words = t("Matches under way end on their present scores, and the standings are final.")
    if lesson:
        words = t("Everyone stops where they are, and you go to the results. What they have done so far counts.")
    app.push(
        Dialog(app, t("FINISH EARLY?"), words, Action(t("NOT YET")), end).only_while(lambda: _phase(session) != "over")
    )


def _phase(session: Session) -> str:
    return session.mirror.event.phase if session.mirror.event else "over"
