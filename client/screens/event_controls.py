"""The host's buttons for an event that is under way."""

from functools import partial

from pygame import Rect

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
        return Button(slot, "RESUME", partial(session.send, Steer("resume")), "yellow", key="pause")
    return Button(slot, "PAUSE", partial(session.send, Steer("pause")), "blue", key="pause")


def event_controls(app: App, session: Session, event: LiveEvent, row: Rect) -> list[Widget]:
    skip, pause, door, finish = look.grid(row, 4, 1)
    end = Action("FINISH", partial(session.send, Steer("finish")), "red")
    words = "Matches under way end on their present scores, and the standings are final."
    return [
        Button(skip, "START NOW", partial(session.send, Steer("skip")), "green", enabled=event.phase != "playing"),
        pause_button(session, event, pause),
        Button(
            door,
            "LATECOMERS: " + ("IN" if event.latecomers else "OUT"),
            partial(session.send, Steer("bar" if event.latecomers else "admit")),
            key="latecomers",
        ),
        Button(
            finish, "FINISH EARLY", lambda: app.push(Dialog(app, "FINISH EARLY?", words, Action("GO ON"), end)), "red"
        ),
    ]
