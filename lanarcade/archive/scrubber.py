"""Taking some students' names out of the JSON that the records hold, in any of their formats."""

import re
import secrets
import zlib
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ..engine import phrase_json
from ..engine.phrase import ENGLISH, Phrase, with_blanks_changed
from ..engine.words import t
from ..lessons.students import DELETED, Student
from ..records.database import RecordsError
from ..records.record import FACTS
from ..records.tape import unpacked
from .reading import read_event

NAME = t("Deleted student")
# Plain text under these keys is only shown, and may have a name in a sentence. So may a phrase, wherever it stands.
_WORDED = ("board", "verdict", "name", "caption")
_TERMS = "terms"  # A game's own, such as a treatment's name, are no student's.


@dataclass
class Scrubber:
    aliases: dict[str, str] = field(default_factory=dict)  # For each student's identity, one that tells nothing.
    went_by: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # By player, their names.

    def among(self, roster: str) -> "Scrubber":
        """For one match, in which someone else may have had the same nickname as another of these players."""
        players = re.findall(r'"player":"([^"]*)"', roster)
        return Scrubber({}, {player: self.went_by[player] for player in players if player in self.went_by})

    def in_json(self, text: str) -> str:
        """One that is damaged cannot be read again, and may still hold a name, so it is emptied."""
        try:
            value = phrase_json.decode(text)
        except msgspec.DecodeError:
            return ""
        made = phrase_json.encode(self._scrubbed(self._in_phrases(value), False))
        return text if made == phrase_json.encode(value) else made.decode()

    def in_tape(self, tape: bytes) -> bytes:
        try:
            lines = unpacked(tape).decode().split("\n")[:-1]
        except ValueError:
            return b""
        names = [ENGLISH.encode(name).decode()[1:-1] for own in self.went_by.values() for name in own]
        made = [self.in_json(line) if any(name in line for name in names) else line for line in lines]
        return tape if made == lines else zlib.compress("".join(f"{line}\n" for line in made).encode())

    def _in_phrases(self, value: Any) -> Any:
        """Only their blanks are changed, since a nickname can be one of a phrase's own words."""
        if isinstance(value, dict):
            return {key: one if key == _TERMS else self._in_phrases(one) for key, one in value.items()}
        if isinstance(value, list):
            return [self._in_phrases(one) for one in value]
        return with_blanks_changed(value, self._without_names) if isinstance(value, Phrase) else value

    def _scrubbed(self, value: Any, worded: bool) -> Any:
        if isinstance(value, str):
            return self._without_names(value) if worded and not isinstance(value, Phrase) else value
        if isinstance(value, list):
            return [self._scrubbed(one, worded) for one in value]
        if not isinstance(value, dict):
            return value
        if "player" in value and "name" in value:
            if value["name"] not in self.went_by.get(value["player"], ()):
                return value
            return {key: one for key, one in value.items() if key != "alias"} | {"name": NAME}
        if identity := identity_in(value):
            return {"name": NAME, "key": self.aliases[identity]} if identity in self.aliases else value
        made = {
            key: one if key == _TERMS else self._scrubbed(one, worded or key in _WORDED) for key, one in value.items()
        }
        for key in (key for key in ("students", "listed") if isinstance(value.get(key), list)):
            made[key] = [one for one in value[key] if identity_in(one) not in self.aliases]
        return made | {"pupil": self.aliases[made["pupil"]]} if made.get("pupil") in self.aliases else made

    def _without_names(self, text: str) -> str:
        names = sorted((one for own in self.went_by.values() for one in own if one in text), key=len, reverse=True)
        if text in names:
            return NAME
        return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", NAME, text) if names else text


def scrubber_for(event: str, identities: Collection[str]) -> Scrubber:
    """A player who gave no name has their own id for an identity."""
    try:
        saved = read_event(event)
    except RecordsError:
        return Scrubber({one: DELETED + secrets.token_hex(6) for one in identities})
    ledger, claimed = saved.event.ledger, defaultdict[str, list[str]](list)
    # They may have typed a name of their own before they were found on the list.
    typed = {one.identity for player, one in ledger.claims if not one.key and ledger.whose(player) in identities}
    identities = {*identities, *(typed - ledger.register().keys())}
    made = Scrubber({one: DELETED + secrets.token_hex(6) for one in identities if one not in ledger.entries})
    names = {(one.player, one.name) for _, record in saved.matches.values() for one in record.roster}
    for line in (line for line in saved.lines if line.table == FACTS):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if (fact := phrase_json.decode(line.data)).get("fact") == "entered":
                names.add((fact["player"], fact["name"]))
    for player, student in (claim for claim in ledger.claims if claim[1].identity in identities):
        claimed[player] += [student.name, student.short_name]
    for player, name in names:
        stem = name.rstrip(" 0123456789") or name  # A second with one name is numbered, and a long name is cut.
        if ledger.whose(player) in identities or any(one.startswith(stem) for one in claimed[player]):
            made.went_by[player].add(name)
    return made


def identity_in(value: Any) -> str:
    """Nothing, unless it is a student."""
    if not (isinstance(value, dict) and "name" in value and value.keys() <= set(Student.__struct_fields__)):
        return ""
    return Student(value["name"], value.get("student_id", ""), key=value.get("key", "")).identity
