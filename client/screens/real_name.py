"""Asking a student for their real name."""

from lanarcade.engine.text import LONGEST_REAL_NAME, checked_text
from lanarcade.protocol.messages import Refused
from lanarcade.protocol.requests import GiveName

from ..session.visit import Visit
from ..ui.dialogs import TextDialog
from ..ui.field import Draft

TITLE = "YOUR REAL NAME"


def is_name_owed(visit: Visit) -> bool:
    mirror = visit.mirror
    return mirror.house.asks_name or bool(
        mirror.standing and mirror.standing.unnamed and mirror.event and mirror.event.phase != "over"
    )


def ask_real_name(visit: Visit, words: str = "") -> None:
    def give(name: str) -> None:
        visit.real_name = checked_text(name, "A name", LONGEST_REAL_NAME)
        visit.session.send(GiveName(visit.real_name), refused)

    def refused(refusal: Refused) -> None:
        visit.app.play("error")
        ask_real_name(visit, refusal.reason)

    if not any(isinstance(screen, TextDialog) and screen.title == TITLE for screen in visit.app.screens):
        usual = "Type your name, your student id, or a code from the host."
        draft = Draft(visit.real_name, LONGEST_REAL_NAME)
        visit.app.push(
            TextDialog(visit.app, TITLE, words or usual, draft, give).only_while(lambda: is_name_owed(visit))
        )
