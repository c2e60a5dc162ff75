"""What a lesson's viewers are shown: where it is, and each student's own instructions, check and recap."""

from functools import cache

from msgspec.structs import replace

from ...engine.prompt import Prompt
from ...engine.words import t, tn
from ...lessons.wording import instructions
from ...protocol.messages import LessonStep
from ..inputs import Guest, Room
from ..taught import TaughtScreens
from .event import Lesson

_SPLIT = (t("The class is split in two for this part."), t("Read your own instructions, on your own screen."))


class LessonScreens(TaughtScreens[Lesson]):
    def __init__(self, event: Lesson) -> None:
        super().__init__(event)
        self._instructions = cache(lambda part, side: instructions(event.plan.parts[part], side))
        self._check = cache(event.check)

    def _step(self, room: Room) -> LessonStep:
        lesson, ledger, parts = self.event, self.event.ledger, self.event.plan.parts
        part, pairing, pairings = lesson.places()[ledger.stage - (ledger.waiting == "results")]
        step = LessonStep(lesson.id, "names", tuple(one.label for one in parts), part, parts[part].game)
        if ledger.phase == "names":
            return replace(step, status=self._signed_in(room), next=t("INSTRUCTIONS"))
        step = replace(step, lines=_SPLIT if parts[part].treatments else self._instructions(part, 0))
        if ledger.waiting == "instructions":
            return replace(step, step="instructions", status=self._readiness(room, part), next=t("BEGIN PLAYING"))
        step = replace(step, slide=lesson.findings.first_charts.get(step.game))
        if ledger.waiting == "results":
            return replace(
                step, step="results", status=t("{part} is over.", part=parts[part].label), next=t("NEXT PART")
            )
        running = ledger.running
        counted = running and not any(fixture.seating.last_round for fixture in running)
        status = (
            tn("{count} group still playing", "{count} groups still playing", len(running)) if counted else t("Playing")
        )
        progress = t("Pairing {number} of {total}", number=pairing + 1, total=pairings) if pairings > 1 else ""
        return replace(step, step="playing", progress=progress, status=status)

    def _own_step(self, guest: Guest, step: LessonStep) -> LessonStep:
        lesson, ledger = self.event, self.event.ledger
        recap = lesson.findings.recaps.get(ledger.whose(guest.id)) if ledger.over else None
        row = self._rows.get(ledger.whose(guest.id))
        if step.step == "podium" and lesson.manners.anonymous and row is not None:
            alias = self.live.standings[row].person.name
            lines = (t("On the podium, you are {name}.", name=alias), *(recap.lines if recap else ()))
            return replace(step, lines=lines, strategy=recap.strategy if recap else "")
        if recap:
            return replace(step, lines=recap.lines, strategy=recap.strategy)
        if not (step.lines and ledger.entry(guest.id)) or guest.sits_out or lesson.entrants.is_unnamed(guest.id):
            return step
        side = lesson.side_of(guest.id, step.part)
        step = replace(step, lines=self._instructions(step.part, side))
        if step.step != "instructions" or not lesson.plan.parts[step.part].check:
            return step
        check, passed = self._check(step.part, side), (guest.id, step.part) in lesson.passed
        prompt = Prompt(step.part, "choice", check.question, tuple(map(str, check.choices)))
        return replace(step, check=None if passed else prompt, passed=passed)

    def _readiness(self, room: Room, part: int) -> str:
        if not self.event.plan.parts[part].check:
            return self._signed_in(room)
        passes = [(guest.id, part) in self.event.passed for guest in self.event.entrants.present(room)]
        return t("{number} of {total} have passed the check", number=sum(passes), total=len(passes))
