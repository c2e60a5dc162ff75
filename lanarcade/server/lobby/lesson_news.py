"""Where a lesson is and what it has shown so far, as each client is told. Only the lobby thread is here."""

from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from ...engine.prompt import Prompt
from ...engine.refusal import Refusal
from ...engine.words import plural
from ...events.lesson import Lesson
from ...events.state import EventState
from ...games.experiments.teaching import Check, Group, Recap
from ...lessons.plan import TEACHING
from ...lessons.results import Groups, debrief, live_charts
from ...lessons.wording import instructions
from ...protocol.messages import LessonStep, Results
from .class_news import ClassNews
from .event_tables import EventTables
from .people import People
from .player import Player

_SPLIT = ("The class is split in two for this part.", "Read your own instructions, on your own screen.")


class LessonNews(ClassNews):
    def __init__(self, event: str, state: EventState, lesson: Lesson, tables: EventTables, people: People) -> None:
        super().__init__(event, state, tables, people, lesson.plan.podium)
        self._lesson, self._plan = lesson, lesson.plan
        self._passed: set[tuple[str, int]] = set()
        self._first_charts: dict[str, int] = {}  # By game.
        self._recaps: dict[str, Recap] = {}
        self._counted: object = None  # What the results were worked out from.
        self._instructions = cache(lambda part, side: instructions(self._plan.parts[part], side))
        self._check = cache(self._make_check)
        self.refresh()

    def answer(self, player: Player, part: int, choice: int) -> None:
        """Raises Refusal."""
        side = self._lesson.side_of(player.id, self._for_all.part)
        if self._for_all.step != "instructions" or part != self._for_all.part or side is None:
            raise Refusal("stale", "That is not being asked any more.")
        check = self._check(part, side)
        if choice != check.choices.index(check.right):
            raise Refusal("not_right", f"Not quite. {check.hint}")
        self._passed.add((player.id, part))

    def _now(self) -> LessonStep:
        state, parts = self._state, self._plan.parts
        self._count()
        part, pairing, pairings = self._lesson.place_of(state.stage - (state.waiting == "results"))
        step = LessonStep(self._event, "names", tuple(one.label for one in parts), part, parts[part].game)
        if state.phase == "names":
            return replace(step, status=self._signed_in(), next="INSTRUCTIONS")
        step = replace(step, lines=_SPLIT if parts[part].treatments else self._instructions(part, 0))
        if state.waiting == "instructions":
            return replace(step, step="instructions", status=self._readiness(part), next="BEGIN PLAYING")
        step = replace(step, slide=self._first_charts.get(step.game))
        if state.waiting == "results":
            return replace(step, step="results", status=f"{parts[part].label} is over.", next="NEXT PART")
        progress = f"Pairing {pairing + 1} of {pairings}" if pairings > 1 else ""
        return replace(step, step="playing", progress=progress, status=self._progress())

    def _for_student(self, player: Player, step: LessonStep) -> LessonStep:
        side = self._lesson.side_of(player.id, step.part)
        if self._state.over and (recap := self._recaps.get(player.id)):
            return replace(step, lines=recap.lines, strategy=recap.strategy)
        if not step.lines or side is None or player.sits_out:
            return step
        step = replace(step, lines=self._instructions(step.part, side))
        if step.step != "instructions" or not self._plan.parts[step.part].check:
            return step
        check, passed = self._check(step.part, side), (player.id, step.part) in self._passed
        prompt = Prompt(step.part, "choice", check.question, tuple(map(str, check.choices)))
        return replace(step, check=None if passed else prompt, passed=passed)

    @property
    def _endless(self) -> bool:
        return any(self._state.fixtures[number].seating.last_round for number in self._tables.running)

    def _make_check(self, index: int, side: int) -> Check:
        part = self._plan.parts[index]
        return TEACHING[part.game].check(part.options_for(side))

    def _readiness(self, part: int) -> str:
        present = self._present()
        if not self._plan.parts[part].check:
            return self._signed_in()
        return f"{sum((player, part) in self._passed for player in present)} of {len(present)} have passed the check"

    def _progress(self) -> str:
        running = len(self._tables.running)
        return "Playing" if self._endless or not running else f"{plural(running, 'group')} still playing"

    def _count(self) -> None:
        state, running = self._state, self._tables.running
        # While an unknown end lies ahead of any group, the chart goes no further than that group has.
        reached = (
            match.game.turns_played + state.fixtures[number].seating.rounds_before
            for number, (_, match) in running.items()
        )
        shown = min(reached) if self._endless else None
        final = state.over or (state.phase == "playing" and not running and state.stage + 1 == len(state.games))
        moves = sum(len(match.game.played) for _, match in running.values())
        if self._counted == (counted := (len(state.fixtures), len(running), moves, shown, final)):
            return
        self._counted, groups = counted, self._groups(shown)
        charts = live_charts(self._plan, groups)
        self.results = Results(self._event, self._plan.title, tuple(charts.values()))
        if final:
            self.results, self._recaps = debrief(self._event, self._plan, groups)
        titles = [chart.title for chart in self.results.charts]
        self._first_charts = {game: titles.index(one.title) for game, one in charts.items() if one.title in titles}

    def _groups(self, shown: int | None) -> Groups:
        state, running, groups = self._state, self._tables.running, defaultdict(list)
        places = cache(self._lesson.place_of)
        for number, fixture in enumerate(state.fixtures):
            # A game thread may be adding to its list. A copy is whole, and at worst a moment old.
            played = running[number][1].game.played[:] if number in running else fixture.played
            seating, (part, pairing, _) = fixture.seating, places(fixture.stage)
            if shown is not None and fixture.stage == state.stage:
                played = [row for row in played if (row.round or 0) + seating.rounds_before <= shown]
            groups[part, seating.treatment].append(Group(pairing + 1, seating.players, played, seating.rounds_before))
        return groups
