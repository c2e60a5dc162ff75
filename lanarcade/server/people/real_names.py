"""The class list, and which player is which student. Only the lobby thread is here, and no guest is shown the list."""

import secrets
from collections.abc import Callable, Sequence

from msgspec import Struct

from ...engine.refusal import Refusal
from ...engine.text import LONGEST_REAL_NAME, checked_text
from ...home import home
from ...lessons.students import Student, matching, words_of
from ...stored import StoredFile
from ..clock import Later
from .admission import LETTERS
from .player import Player
from .rate_limiter import RateLimiter

CODE_LETTERS = 5
SAVE_SECONDS = 0.3
MOST_REMEMBERED = 5000
FREE_MISTAKES = 30  # For each address, which a whole class may share. After those, one a second.
_ASK = "If that is you on another device, ask the host for a code, and type it here."


class _Stored(Struct):
    listed: tuple[Student, ...] = ()
    closed: bool = False
    students: dict[str, Student] = {}
    moved: dict[str, str] = {}


class RealNames:
    def __init__(self, later: Later, is_around: Callable[[str], bool]) -> None:
        """A name can be taken over from a player who is not around, as a student's new phone does next week."""
        self._file = StoredFile(home() / "roster.json", _Stored, version=1)
        stored = self._file.load() or _Stored()
        self.listed, self.closed = stored.listed, stored.closed  # Nobody may add themselves to a closed list.
        self.students = stored.students  # By player id.
        self.moved = stored.moved  # From the id that a device's own secret gives, to the player that it now is.
        self.asking = False  # Whether guests are asked as they arrive, before any event needs it.
        self._later, self._is_around = later, is_around
        self._codes: dict[str, str] = {}
        self._mistakes = RateLimiter(FREE_MISTAKES, 1)
        self._unsaved = False

    def asks(self, player: Player) -> bool:
        return self.asking and player.id not in self.students and not (player.host or player.program)

    def set_list(self, listed: Sequence[Student], closed: bool) -> None:
        """Those who have given a name keep it, unless the list is closed and has no place for them."""
        self.listed, self.closed, self.asking = tuple(listed), closed and bool(listed), bool(listed)
        places = {(one.student_id, words_of(one.name)): one for one in listed}
        kept: dict[Student, str] = {}
        for player, student in self.students.items():
            exact = places.get((student.student_id, words_of(student.name)))
            found = [exact] if exact else matching(student.name, listed) if self._is_around(player) else []
            if len(found) == 1 or (not self.closed and self._is_around(player)):
                kept.setdefault(found[0] if len(found) == 1 else student, player)
        self.students = {player: student for student, player in kept.items()}
        self._save_soon()

    def give(self, player: Player, typed: str) -> bool:
        """Tells whether it was a code, so that their device is now another player. Raises Refusal."""
        typed = checked_text(typed, "A real name", LONGEST_REAL_NAME)
        if not self._mistakes.allows(player.address):
            raise Refusal("too_many_guesses", "Too many wrong tries. Wait a moment.")
        if target := self._codes.pop("".join(typed.lower().split()), None):
            self.moved[player.own_id] = target
            self._save_soon()
            return True
        try:
            self.assign(player.id, self._find(player, typed))
        except Refusal:
            self._mistakes.count(player.address)
            raise
        return False

    def assign(self, player: str, student: Student) -> None:
        others = [item for item in self.students.items() if item[1] != student and item[0] != player]
        self.students = dict([*others[-MOST_REMEMBERED:], (player, student)])
        self._save_soon()

    def release(self, player: str) -> None:
        self.students.pop(player, None)
        self._codes = {code: other for code, other in self._codes.items() if other != player}
        self._save_soon()

    def code_for(self, player: str) -> str:
        """It works once."""
        code = next((code for code, other in self._codes.items() if other == player), None)
        # With a digit at its start, it is nobody's name.
        code = code or secrets.choice("23456789") + "".join(secrets.choice(LETTERS) for _ in range(CODE_LETTERS - 1))
        self._codes[code] = player
        return code.upper()

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._file.save(_Stored(self.listed, self.closed, self.students, self.moved))

    def _find(self, player: Player, typed: str) -> Student:
        found = matching(typed, self.listed)
        if found[1:]:
            raise Refusal("unclear_name", "More than one student fits that. Type your student id, or your whole name.")
        if not found and self.closed:
            raise Refusal(
                "not_listed", "That is not on the class list. Type your student id or your whole name, or ask the host."
            )
        if not found and typed[0].isdigit():
            raise Refusal("not_listed", "That is no code or id that the host has given. Check it, or type your name.")
        student, words = found[0] if found else Student(typed), words_of(typed)
        for other, theirs in self.students.items():
            same = theirs == student or (
                not found and not theirs.student_id and words and words_of(theirs.name) == words
            )
            if same and other != player.id and self._is_around(other):
                raise Refusal(
                    "name_taken",
                    f"Someone here has given that name. {_ASK}{'' if found else ' If not, add an initial.'}",
                )
        return student

    def _save_soon(self) -> None:
        if not self._unsaved:
            self._unsaved = True
            self._later(SAVE_SECONDS, self.save)
