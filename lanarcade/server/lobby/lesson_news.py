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
from .event_tables import EventTables
from .people import People
from .player import Player

_SPLIT = ("The class is split in two for this part.", "Read your own instructions, on your own screen.")


class LessonNews:
    def __init__(self, event: str, state: EventState, lesson: Lesson, tables: EventTables, people: People) -> None:
        self.results = Results(event, lesson.title)
        self._event, self._state, self._lesson, self._tables, self._people = event, state, lesson, tables, people
        self._plan = lesson.plan
        self._passed: set[tuple[str, int]] = set()
        self._slide = 0
        self._first_charts: dict[str, int] = {}  # By game.
        self._recaps: dict[str, Recap] = {}
        self._counted: object = None  # What the results were worked out from.
        self._instructions = cache(lambda part, side: instructions(self._plan.parts[part], side))
        self._check = cache(self._make_check)
        self._for_all = self.on_show = LessonStep(event, "names", (), 0, "")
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

    def turn_slide(self, by: int) -> None:
        self._slide = min(max(self._slide + by, 0), max(self._slides - 1, 0))

    def refresh(self) -> None:
        state, parts = self._state, self._plan.parts
        self._count()
        part, pairing, pairings = self._lesson.place_of(state.stage - (state.waiting == "results"))
        step = replace(
            self._for_all, parts=tuple(one.label for one in parts), part=part, game=parts[part].game, progress=""
        )
        chart = self._first_charts.get(step.game)
        shown: tuple[str, str, int | None]  # The status, what NEXT does, and the slide.
        if state.phase == "names":
            shown = self._signed_in(), "INSTRUCTIONS", None
        elif state.phase == "over":
            last = self._slide + 1 >= self._slides
            step = replace(step, step="podium" if last and self._plan.podium else "debrief")
            place = (
                f"{self._slide + 1} of {self._slides}"
                if self._slides
                else "No student made a move, so there are no results."
            )
            shown = place, "" if last else "NEXT", self._slide if self._slides and step.step == "debrief" else None
        elif state.waiting == "instructions":
            step, shown = replace(step, step="instructions"), (self._readiness(part), "BEGIN PLAYING", None)
        elif state.waiting == "results":
            step, shown = replace(step, step="results"), (f"{parts[part].label} is over.", "NEXT PART", chart)
        else:
            step = replace(
                step, step="playing", progress=f"Pairing {pairing + 1} of {pairings}" if pairings > 1 else ""
            )
            shown = self._progress(), "", chart
        lines = _SPLIT if parts[part].treatments else self._instructions(part, 0)
        self._for_all = replace(step, lines=() if state.phase in ("names", "over") else lines)
        moment = f"{step.step} {state.stage} {self._slide}"
        self.on_show = replace(self._for_all, moment=moment, status=shown[0], next=shown[1], slide=shown[2])

    def tell(self, player: Player) -> int:
        """Returns how many bytes were sent."""
        step = self.on_show if player.host or player.sits_out else self._for_all
        side = self._lesson.side_of(player.id, step.part)
        if recap := self._recaps.get(player.id) if self._state.phase == "over" else None:
            step = replace(step, lines=recap.lines, strategy=recap.strategy)
        elif step.lines and side is not None and not player.sits_out:
            step = replace(step, lines=self._instructions(step.part, side))
            if step.step == "instructions" and self._plan.parts[step.part].check:
                check, passed = self._check(step.part, side), (player.id, step.part) in self._passed
                prompt = Prompt(step.part, "choice", check.question, tuple(map(str, check.choices)))
                step = replace(step, check=None if passed else prompt, passed=passed)
        return (player.update(self.results) if player.host else 0) + player.update(step)

    def tell_big_screens(self) -> None:
        """Their news is not merged with the room's, which can wait for the link."""
        self.refresh()
        for player in self._people:
            if player.peer and player.prompts and (player.host or player.sits_out):
                self.tell(player)

    @property
    def _slides(self) -> int:
        return len(self.results.charts) + len(self.results.cards) + self._plan.podium

    @property
    def _endless(self) -> bool:
        return any(self._state.fixtures[number].seating.last_round for number in self._tables.running)

    def _make_check(self, index: int, side: int) -> Check:
        part = self._plan.parts[index]
        return TEACHING[part.game].check(part.options_for(side))

    def _present(self) -> list[str]:
        entries = self._state.entries
        return [one.id for one in self._people if one.id in entries and not (one.away or one.sits_out)]

    def _signed_in(self) -> str:
        present = self._present()
        unnamed = sum(self._state.entries[player].who.unnamed for player in present)
        return f"{plural(len(present) - unnamed, 'student')} in" + f", {unnamed} still to give a name" * bool(unnamed)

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
        final = state.phase == "over" or (
            state.phase == "playing" and not running and state.stage + 1 == len(state.games)
        )
        moves = sum(len(match.game.played) for _, match in running.values())
        if self._counted == (counted := (len(state.fixtures), len(running), moves, shown, final)):
            return
        self._counted, groups = counted, self._groups(shown)
        charts = live_charts(self._plan, groups)
        self.results = Results(self._event, self._plan.title, tuple(charts.values()))
        if final:
            self.results, self._recaps = debrief(self._event, self._plan, groups)
        shown_charts = self.results.charts
        self._first_charts = {
            game: shown_charts.index(chart) for game, chart in charts.items() if chart in shown_charts
        }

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
