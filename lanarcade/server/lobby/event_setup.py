"""From a host's request, or from the journal of a server that died, to an event's state."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec

from ...engine.game import party_options
from ...engine.inputs import Input, apply
from ...engine.library import Library, Question
from ...engine.options import checked_options, specs_of
from ...engine.refusal import Refusal
from ...engine.registry import Games, find_game
from ...events.class_event import ClassEvent, ClassOptions
from ...events.format import Format, Seating
from ...events.inputs import Enrolled, EventInput, Finished
from ...events.lesson import Lesson
from ...events.party import Party
from ...events.quiz import MOST_QUESTIONS, UNNAMED_QUIZ, Quiz, QuizOptions
from ...events.state import EventState
from ...protocol.requests import Begin, BeginClass, BeginLesson, BeginParty, BeginQuiz
from ...quiz.stock import NO_LOANS, Loans
from ..journal import EventBegan, MatchBegan, MatchInput, Recovered, Totals
from .event_tables import stocked
from .tables import Tables

log = logging.getLogger(__name__)


class Restored(NamedTuple):
    state: EventState
    matches: dict[int, tuple[MatchBegan, list[Input]]]  # By table: those that are running, or were never recorded.
    apology: str = ""


def check_request(request: Begin, tables: Tables) -> None:
    """Raises Refusal."""
    for name in (*request.playlist, *request.options) if isinstance(request, BeginParty) else ():
        assert isinstance(request, BeginParty)
        game = find_game(tables.games, name)
        if game.about.offered == "alone":
            raise Refusal("bad_option", f"{game.about.title} is for one player, so it cannot be in a party.")
        wishes = request.options.get(name, {})
        largest = tables.options(game, party_options(game, game.seating.most) | wishes, host=True)
        if game.seating.seats(largest) < game.seating.most:
            raise Refusal("bad_option", "An event sizes its own tables.")


def party_loans(request: Begin, tables: Tables) -> Loans:
    """For a request that has been checked."""
    wishes = request.options if isinstance(request, BeginParty) else {}
    return NO_LOANS.union(*(tables.loans(tables.games[name], options) for name, options in wishes.items()))


def quiz_questions(request: BeginQuiz, library: Library) -> tuple[Question, ...]:
    """Raises Refusal."""
    if request.pack not in library:
        raise Refusal("bad_option", "There is no such pack, or it has no finished question.")
    questions = _quiz_options(request).chosen(library[request.pack], Random())
    if len(questions) > MOST_QUESTIONS:
        raise Refusal(
            "bad_option", f"That pack has {len(questions)} questions. Choose how many to ask, up to {MOST_QUESTIONS}."
        )
    return questions


def _quiz_options(request: BeginQuiz) -> QuizOptions:
    return checked_options(QuizOptions, specs_of(QuizOptions), request.options)


def format_for(began: EventBegan, games: Games) -> Format:
    request, seed = began.request, began.seed
    if isinstance(request, BeginQuiz):
        return Quiz(Random(seed), request.pack, began.questions, _quiz_options(request))
    if isinstance(request, BeginLesson):
        assert began.plan
        return Lesson(Random(seed), began.plan)
    if isinstance(request, BeginClass):
        return ClassEvent(Random(seed), checked_options(ClassOptions, specs_of(ClassOptions), request.options))
    return Party(Random(seed), [games[name] for name in request.playlist], request.options)


def restore(recovered: Recovered, games: Games) -> Restored:
    try:
        return _replayed(recovered, games)
    except Exception as error:
        apology = "The server was restarted and could not pick the event up again, so it ends on the last standings."
        log.warning("%s (%r)", apology, error)
        return Restored(_last_standings(recovered), {}, apology)


def _replayed(recovered: Recovered, games: Games) -> Restored:
    if not recovered.whole:
        raise ValueError("its journal is damaged")
    state = EventState(format_for(recovered.began, games))
    began: dict[int, MatchBegan] = {}
    inputs: defaultdict[int, list[Input]] = defaultdict(list)
    for line in recovered.lines:
        if isinstance(line, MatchBegan):
            began[line.table] = line
        elif isinstance(line, MatchInput):
            inputs[line.table].append(line.given)
        elif isinstance(line, EventInput):
            state.apply(line)
    matches = {}
    for table, match in began.items():
        fixture = state.fixtures[table]
        if not fixture.ended or (fixture.points and table not in recovered.recorded):
            kind = games[fixture.seating.game]
            game = kind(msgspec.convert(match.options, kind.options_type), stocked(match.setup, state.format), 0)
            for given in inputs[table]:  # A trial, so that nothing is half restored.
                apply(game, given)
            matches[table] = match, inputs[table]
    return Restored(state, matches)


class _Abandoned(Format):
    def __init__(self, began: EventBegan) -> None:
        super().__init__(Random(0))
        self.title, self.unit = UNNAMED_QUIZ if began.questions else began.title, began.unit

    def games(self, players: int) -> tuple[str, ...]:
        return ()

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        return []


def _last_standings(recovered: Recovered) -> EventState:
    state = EventState(_Abandoned(recovered.began))
    for line in recovered.lines:
        if isinstance(line, Enrolled):
            state.apply(line)
        for player, points in line.points.items() if isinstance(line, Totals) else ():
            if entry := state.entries.get(player):
                entry.points, entry.counts = points, True
    state.apply(Finished())
    return state
