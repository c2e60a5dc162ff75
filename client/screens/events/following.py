"""What the screens of a party and a lesson share: asking for a real name, and sitting out."""

from lanarcade.engine.words import t
from lanarcade.protocol.messages import LiveEvent
from lanarcade.protocol.requests import SitOut

from ...gfx import look
from ...ui.dialogs import Action, Dialog
from ..base import ServerScreen
from ..real_name import TAG, ask_real_name, name_tag


def with_address(title: str, address: str) -> str:
    return t("{title}. Join at {address}", title=title, address=address)


class FollowingScreen(ServerScreen):
    _asked = False

    @property
    def event(self) -> LiveEvent:
        assert self.mirror.event
        return self.mirror.event

    @property
    def unnamed(self) -> bool:
        return bool(self.mirror.standing and self.mirror.standing.unnamed) and self.event.phase != "over"

    @property
    def header_right(self) -> int:
        return TAG.left if name_tag(self.visit) else look.HEADER_RIGHT

    def back(self) -> None:
        mine = self.mirror.standing
        if self.event.phase == "over" or mine is None or mine.person.away:
            self.visit.router.follow_event(False)
            return
        words = t("You will not be seated again until you come back. You keep your points.")
        dialog = Dialog(self.app, t("SIT OUT?"), words, Action(t("STAY")), Action(t("SIT OUT"), self._sit_out, "red"))
        self.app.push(dialog.only_while(lambda: self.event.phase != "over"))

    def update(self) -> None:
        if self.unnamed and not self._asked:
            self.ask_name()
        self._asked = self.unnamed

    def ask_name(self) -> None:
        ask_real_name(self.visit)

    def _sit_out(self) -> None:
        self.visit.session.send(SitOut())
        self.visit.router.follow_event(False)
