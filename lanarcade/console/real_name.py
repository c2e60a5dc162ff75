"""Who this terminal is taken for: asking a student for their name, having them check it, and `not me`."""

from collections.abc import Iterator

from ..engine.refusal import Refusal
from ..engine.text import checked_real_name
from ..protocol.messages import HouseRules, LiveEvent, Message, Refused
from ..protocol.requests import GiveName
from ..remote.mirror import Mirror
from ..remote.name_check import NameCheck
from .query import NOTE, Line, Nonsense, Query, one_of


class RealName:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror, self._check = mirror, NameCheck(mirror)
        self._told = ("", "")  # An event, and the name that was said to be theirs in it.
        self._disowned = False
        self._sent = False  # A name has gone, and has had no answer.

    def hear(self, message: Message) -> Iterator[Line]:
        event, student = self._mirror.event, self._mirror.house.student
        if isinstance(message, Refused) and self._sent:
            self._check.doubt()
        self._sent &= not isinstance(message, Refused | HouseRules)
        named = event and event.real_names and event.phase != "over" and self._mirror.standing and student
        if isinstance(message, HouseRules | LiveEvent) and event and named and self._told != (event.event, student):
            self._told = event.event, student
            yield Line(f"You are playing as {student} (if not, type: not me).", NOTE)

    def disown(self) -> bool:
        """Tells whether there is a name to disown."""
        self._disowned = bool(self._mirror.house.student)
        return self._disowned

    def query(self, attended: bool) -> Query | None:
        """A script or a bot is asked only for a name that an event cannot do without."""
        mirror, student = self._mirror, self._mirror.house.student
        unnamed = mirror.standing and mirror.standing.unnamed and mirror.event and mirror.event.phase != "over"
        taken_away = attended and mirror.house.asks_name and self._told[1]
        if self._disowned or taken_away or (unnamed and (attended or not mirror.match)):
            return Query("name", "The host asks for real names. What is yours?", self._read_name, True)
        if attended and self._check.due:
            return Query(("who", student), f"Are you {student} (yes or no)?", self._read_check, True)
        return None

    def _read_check(self, reply: str) -> None:
        if one_of(reply, {"yes": True, "no": False}, "Type yes or no."):
            self._check.vouch()
        else:
            self.disown()

    def _read_name(self, reply: str) -> GiveName:
        try:
            request = GiveName(checked_real_name(reply))
        except Refusal as refusal:
            raise Nonsense(refusal.reason) from None
        self._check.typed(reply)
        self._disowned, self._sent = False, True
        return request
