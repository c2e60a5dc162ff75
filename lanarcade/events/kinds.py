"""The kinds of event that come with the arcade, and how a kind's facts are read."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, Union

import msgspec

from ..engine import phrase_json
from .event import AnyEvent
from .facts import SHARED, Began
from .lesson.class_event import ClassEvent, ClassScreens
from .lesson.event import Lesson
from .lesson.screens import LessonScreens
from .party.event import Party
from .party.screens import PartyScreens
from .quiz.event import Quiz
from .quiz.screens import QuizScreens
from .screens import AnyScreens, Screens


class Kind(NamedTuple):
    machine: type[AnyEvent]
    screens: type[AnyScreens] = Screens


Kinds = Mapping[str, Kind]


def by_name(*kinds: Kind) -> dict[str, Kind]:
    return {kind.machine.kind: kind for kind in kinds}


KINDS = by_name(
    Kind(ClassEvent, ClassScreens), Kind(Party, PartyScreens), Kind(Lesson, LessonScreens), Kind(Quiz, QuizScreens)
)


def rebuilt(stored: Iterable[bytes], kinds: Kinds = KINDS) -> AnyEvent | None:
    """The event that these facts tell of, with each one that cannot be read counted in its `unread`."""
    stored = list(stored)
    for data in stored:
        with suppress(ValueError, msgspec.DecodeError, KeyError):
            began = phrase_json.decode(data, type=Began)
            event = kinds[began.kind].machine(began)
            break
    else:
        return None
    for data in stored:
        try:
            event.apply(phrase_json.decode(data, _any_fact(type(event))))
        except (ValueError, msgspec.DecodeError, LookupError):
            event.unread += 1
    return event


@cache
def _any_fact(machine: type[AnyEvent]) -> Any:
    return Union[SHARED + machine.own_facts]  # noqa: UP007
