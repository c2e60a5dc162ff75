"""Every request that the host's page can make, and the one check that stands before them."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ...decks import lists
from ...decks.dealer import Dealer
from ...engine.phrase import ENGLISH, Language
from ...engine.refusal import Refusal
from ...engine.words import t
from ...events.kinds import KINDS, Kinds
from ...lessons import plan_file, roster_file
from ...lessons.child_jobs import ReadLesson, ReadRoster
from ...protocol.address import page_url
from ...protocol.codec import Malformed, decode_request
from ...protocol.framing import LONGEST_REQUEST
from ...protocol.requests import BeginQuiz
from ...quiz import editing, pictures, reading
from ...quiz.child_jobs import ReadPicture, ReadQuestions
from ...quiz.packs import Packs
from ...records.recorder import Recorder
from ...reports.child_jobs import ListEvents, MakeFile
from ...reports.night_jobs import DrawNight, ReadSeasons
from ...reports.term_jobs import DeleteForGood, MakeGradebookFile, ReadGradebook
from ...worker.child_jobs import run_or_refuse
from ..config import Config
from ..lobby.parts import Parts
from ..lobby.thread import Lobby
from ..way_in import Caller
from .class_routes import ClassChange, ClassRoutes, NamedPlayer, NewList
from .form_faults import in_words
from .lesson_routes import LessonRoutes, NamedLesson, SaveLesson
from .list_routes import ListRoutes, NamedList, NewOwnList
from .overview import overview
from .pack_routes import NamedPack, PackRoutes, PackToRead, SharePack
from .race_routes import RaceFile, race_file
from .record_routes import EventCorrection, NamedEvent, RecordRoutes
from .screen import changed_pieces

MOST_DEPTH = 20
SIGN_IN = "sign-in"  # The one route that needs no secret.


class Download(NamedTuple):
    data: bytes


class Route(NamedTuple):
    asked: Any  # The type of its JSON.
    answer: Callable[..., object]
    most_bytes: int = LONGEST_REQUEST
    worded: bool = False  # It makes a picture, a file or a name, so it is given the asker's language too.


class _SignIn(Struct):
    secret: Annotated[str, Meta(min_length=20, max_length=100)]
    invitation: str = ""


class _Look(Struct):
    known: dict[str, str] = {}
    narrow: bool = False


def _encoded(size: int) -> int:
    """A file travels in base64."""
    return size * 4 // 3 + 1024


def _is_deep(body: bytes) -> bool:
    """Decoding recurses, and a connection's thread has a small stack."""
    brackets = re.sub(rb'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]+', b"", body)
    return any(depth > MOST_DEPTH for depth in accumulate(1 if one in b"[{" else -1 for one in brackets))


def _sign_in(parts: Parts, asked: _SignIn, caller: Caller) -> str | None:
    if not parts.sign_in.knows(asked.secret):
        parts.admission.check_invited(caller, asked.invitation)
    return parts.sign_in.ask(asked.secret, caller)


class HostPage:
    def __init__(
        self,
        lobby: Lobby,
        packs: Packs,
        dealer: Dealer,
        config: Config,
        recorder: Recorder | None,
        kinds: Kinds = KINDS,
    ) -> None:
        self._lobby, self._config, self._recorder = lobby, config, recorder
        lessons, quizzes, own_lists = LessonRoutes(lobby), PackRoutes(packs), ListRoutes(dealer)
        classes, records = ClassRoutes(lobby, recorder), RecordRoutes(lobby, recorder, kinds)
        self.routes = {
            "look": Route(_Look, self._look, worded=True),
            "command": Route(msgspec.Raw, self._command, worded=True),
            "read-roster": Route(ReadRoster, run_or_refuse, _encoded(roster_file.MOST_BYTES)),
            "set-roster": Route(NewList, classes.set_list, 4 * roster_file.MOST_BYTES, worded=True),
            "compare-roster": Route(NewList, classes.compare, 4 * roster_file.MOST_BYTES, worded=True),
            "classes": Route(Any, classes.refresh),
            "change-class": Route(ClassChange, classes.change),
            "delete-for-good": Route(DeleteForGood, classes.delete, worded=True),
            "gradebook": Route(ReadGradebook, records.run),
            "gradebook-file": Route(MakeGradebookFile, records.run),
            "code": Route(NamedPlayer, classes.code),
            "lessons": Route(Any, lessons.listing),
            "read-lesson": Route(ReadLesson, run_or_refuse, _encoded(plan_file.MOST_BYTES)),
            "save-lesson": Route(SaveLesson, lessons.save, plan_file.MOST_BYTES),
            "delete-lesson": Route(NamedLesson, lessons.delete),
            "lesson-file": Route(
                NamedLesson, lambda asked, language: Download(lessons.text(asked, language)), worded=True
            ),
            "packs": Route(Any, quizzes.listing),
            "open-pack": Route(NamedPack, quizzes.open, worded=True),
            "read-pack": Route(PackToRead, quizzes.read),
            "save-pack": Route(editing.Draft, quizzes.save, reading.MOST_BYTES + LONGEST_REQUEST),
            "share-pack": Route(SharePack, quizzes.share),
            "delete-pack": Route(NamedPack, quizzes.delete),
            "pack-file": Route(NamedPack, lambda asked: Download(quizzes.file(asked))),
            "read-questions": Route(ReadQuestions, run_or_refuse, _encoded(2 * reading.MOST_BYTES)),
            "read-picture": Route(ReadPicture, run_or_refuse, _encoded(pictures.MOST_BYTES)),
            "own-lists": Route(Any, own_lists.listing),
            "add-own-list": Route(NewOwnList, own_lists.add, _encoded(lists.MOST_BYTES)),
            "delete-own-list": Route(NamedList, own_lists.delete),
            "race-file": Route(RaceFile, lambda asked: Download(race_file(lobby, asked))),
            "events": Route(ListEvents, records.run),
            "seasons": Route(ReadSeasons, records.run),
            "night-picture": Route(DrawNight, records.run_in, worded=True),
            "new-season": Route(Any, records.begin_season),
            "results": Route(NamedEvent, records.report, worded=True),
            "correct": Route(EventCorrection, records.correct, worded=True),
            "pick-up": Route(NamedEvent, records.pick_up),
            "file": Route(MakeFile, lambda job, language: Download(records.run_in(job, language)), worded=True),
        }

    def admit(self, name: str, secret: str, caller: Caller) -> int:
        """Returns how large the request may be. Raises Refusal."""
        if name == SIGN_IN:
            return LONGEST_REQUEST
        if not secret:
            raise Refusal("not_host", t("Only the host can do that."))
        self._lobby.call(lambda parts: parts.admission.check_host(secret, caller))
        if name not in self.routes:
            raise Refusal("not_found", t("There is nothing at that path."))
        return self.routes[name].most_bytes

    def answer(self, name: str, body: bytes, caller: Caller, language: Language = ENGLISH) -> object:
        """For a request that has been admitted. Raises Refusal."""
        if _is_deep(body):
            raise Refusal("malformed", "That request is nested too deeply.")
        try:
            asked = msgspec.json.decode(body or b"{}", type=_SignIn if name == SIGN_IN else self.routes[name].asked)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refusal("malformed", in_words(str(error))) from None
        if name != SIGN_IN:
            route = self.routes[name]
            return route.answer(asked, language) if route.worded else route.answer(asked)
        number = self._lobby.call(lambda parts: _sign_in(parts, asked, caller))
        return {"number": number} if number else {"secret": self._config.host_secret}

    def _command(self, raw: msgspec.Raw, language: Language) -> None:
        try:
            request = decode_request(bytes(raw))
        except Malformed as fault:
            raise Refusal(fault.code, in_words(fault.reason)) from None
        if isinstance(request, BeginQuiz):  # The class may not have come yet.
            request = msgspec.structs.replace(request, language=language.tag)
        self._lobby.command(request)

    def _look(self, asked: _Look, language: Language) -> object:
        room, pieces = self._lobby.call(overview)
        pieces["trouble"] = self._recorder.trouble if self._recorder else ""
        pieces["returning"] = self._lobby.returning()
        pieces["public"] = public = self._lobby.public
        links = [page_url(address, bool(self._config.tls)) for address in self._lobby.addresses[:3]]
        links = [public.link, *links] if public.link else links
        return changed_pieces(room, pieces, links, asked.narrow, asked.known, language)
