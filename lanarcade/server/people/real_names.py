"""The class list in use, and which student each player is taken for. No guest is shown the list."""

import secrets
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from ...archive.classes import remembered
from ...archive.writing import Keep
from ...engine.refusal import Refusal
from ...engine.text import checked_real_name
from ...engine.words import sentences, t
from ...lessons.students import ClassList, Student, matching, words_of
from ...records.record import Claim, ClassChosen
from .admission import LETTERS
from .guesses import Guesses
from .player import Player
from .rate_limiter import RateLimiter

NO_LIST = ClassList()
CODE_LETTERS = 5
FREE_MISTAKES = 30  # For each address, which a whole class may share. After those, one a second.
FREE_NAMES, NAME_SECONDS = 4, 60  # For each device. Otherwise typing ids in turn would read out the list.
_ASK = t("If that is you on another device, ask the host for a code, and type it here.")


class RealNames:
    def __init__(self, keep: Keep, is_around: Callable[[str], bool]) -> None:
        """A name can be taken over from a player who is not around, as a student's new phone does next week."""
        classes, self._chosen, claims = remembered()
        self.know(classes)
        self.students = {player: one.student for player, one in claims.items() if one.student}  # By player.
        self.shown = {player: one.shown for player, one in claims.items() if one.student}  # What each is told of it.
        self.moved = {own_id: one.moved_to for own_id, one in claims.items() if one.moved_to}
        self.asking = False  # Whether guests are asked as they arrive, before any event needs it.
        self.owed: set[str] = set()  # Those who are asked again because the host has taken their name away.
        self.sharing = False  # Whether the host lets several pupils use one device.
        self._keep, self._is_around = keep, is_around
        self._codes: dict[str, str] = {}
        self._mistakes, self._claims = Guesses(FREE_MISTAKES, 1), RateLimiter(FREE_NAMES, NAME_SECONDS)

    @property
    def in_use(self) -> ClassList:
        return self.classes.get(self._chosen, NO_LIST)

    @property
    def listed(self) -> tuple[Student, ...]:
        return self.in_use.students

    def asks(self, player: Player) -> bool:
        wanted = player.id in self.owed or (self.asking and not (player.host or player.program))
        return wanted and player.id not in self.students

    def know(self, classes: Mapping[str, ClassList]) -> None:
        """What identifies students to the school's system is left out, so that no event stores it again."""
        self.classes = {
            key: replace(one, students=tuple(replace(row, cells=()) for row in one.students), gone=())
            for key, one in classes.items()
        }

    def use(self, key: str) -> list[str]:
        """Returns the players who had added themselves, and whom that class's list turns out to have."""
        if key != self._chosen:
            self._keep(ClassChosen(key))
        self._chosen = key
        chosen, self.asking = self.in_use, bool(self.listed)
        rows, found = {one.identity: one for one in chosen.students}, []
        taken = {student.identity for player, student in self.students.items() if self._is_around(player)}
        for player, student in list(self.students.items()):
            if student.identity in rows:
                row = self.students[player] = rows[student.identity]
                if row.name != student.name:
                    self.shown[player] = row.name if self.shown[player] == student.name else row.short_name
                    self._keep(Claim(player, row, self.shown[player]))
            elif not student.key and self._is_around(player):
                same = matching(student.name, chosen.students)
                if len(same) == 1 and same[0].identity not in taken:
                    self.assign(player, same[0], student.name)
                    taken.add(same[0].identity)
                    found.append(player)
        return found

    def is_of_this_class(self, player: str) -> bool:
        """Whether the name that they gave earlier still holds. One from another class's list does not."""
        student = self.students.get(player)
        if student is None or not self.listed:
            return student is not None
        return any(one.identity == student.identity for one in self.listed) or not (student.key or self.in_use.closed)

    def forgive_outsiders(self) -> None:
        self._mistakes.forgive_outsiders()

    def redeem(self, player: Player, typed: str) -> bool:
        """Tells whether it was a code, so that their device is now another player. Raises Refusal."""
        if not self._mistakes.allows(player.caller, player.device or player.id):
            raise Refusal("too_many_guesses", t("Too many wrong tries. Wait a moment."))
        if target := self._codes.pop("".join(typed.lower().split()), ""):
            self.release(player.id)
            self.set_moved(player.own_id, target)
        return bool(target)

    def give(self, player: Player, typed: str, ask_to_be: Callable[[str], bool]) -> None:
        """`ask_to_be` is given whoever has that name already, and tells whether the host is asked. Raises Refusal."""
        typed, device = checked_real_name(typed), player.device or player.id
        if not self._claims.allows(device):
            raise Refusal(
                "too_many_guesses", t("This device has given too many names. Wait a minute, or ask the host.")
            )
        try:
            student = self._find(player, typed, ask_to_be)
        except Refusal:
            self._mistakes.count(player.caller, device)
            raise
        if student != self.students.get(player.id) and not (self.sharing and player.id not in self.students):
            self._claims.count(device)
        knew_it = words_of(typed, True) == words_of(student.name, True)
        self.assign(player.id, student, student.name if knew_it else student.short_name)

    def assign(self, player: str, student: Student, shown: str) -> None:
        for other in [other for other, theirs in self.students.items() if theirs.identity == student.identity]:
            if not self._is_around(other):
                self.release(other)
        self.students[player], self.shown[player] = student, shown
        self.owed.discard(player)
        self._keep(Claim(player, student, shown))

    def release(self, player: str) -> None:
        self._codes = {code: other for code, other in self._codes.items() if other != player}
        if self.students.pop(player, None):
            del self.shown[player]
            self._keep(Claim(player))

    def set_moved(self, own_id: str, target: str) -> None:
        """The device whose secret gives that id is the target from now on. With no target, it is itself again."""
        self.moved.pop(own_id, None)
        self.moved |= {own_id: target} if target else {}
        self._keep(Claim(own_id, moved_to=target))

    def code_for(self, player: str) -> str:
        """It works once."""
        code = next((code for code, other in self._codes.items() if other == player), None)
        # With a digit at its start, it is nobody's name.
        code = code or secrets.choice("23456789") + "".join(secrets.choice(LETTERS) for _ in range(CODE_LETTERS - 1))
        self._codes[code] = player
        return code.upper()

    def _find(self, player: Player, typed: str, ask_to_be: Callable[[str], bool]) -> Student:
        found = matching(typed, self.listed)
        if found[1:]:
            raise Refusal(
                "unclear_name", t("More than one student fits that. Type your student id, or your whole name.")
            )
        if not found and self.in_use.closed:
            advice = t("Type your student id or your whole name, or ask the host.")
            raise Refusal("not_listed", sentences(t("That is not on the class list."), advice))
        if not found and typed[0].isdigit():
            raise Refusal(
                "not_listed", t("That is no code or id that the host has given. Check it, or type your name.")
            )
        student, words = found[0] if found else Student(typed), words_of(typed)
        for other, theirs in self.students.items():
            same = theirs.identity == student.identity or (
                not (found or theirs.key) and words_of(theirs.name) == words != ()
            )
            if same and other != player.id and self._is_around(other):
                asked = t(
                    "The host sees that {name} asks to be {regular}. Tell them it is you.",
                    name=player.name,
                    regular=typed,
                )
                way, advice = asked if ask_to_be(other) else _ASK, "" if found else t("If not, add an initial.")
                raise Refusal("name_taken", sentences(t("Someone here has given that name."), way, advice))
        return student
