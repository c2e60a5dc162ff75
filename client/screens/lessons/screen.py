"""A lesson between matches. The big screen shows the room's side of it, and a student's window their own."""

from collections.abc import Hashable, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import joined, plural, t, tn
from lanarcade.protocol.messages import LessonStep
from lanarcade.protocol.requests import AnswerCheck, Retry, Steer

from ...gfx import look, motion, scenery, text
from ...gfx.qr import qr_code
from ...session.visit import Visit
from ...ui.app import LIVELY, STILL
from ...ui.buttons import Button, back_button
from ...ui.dialogs import Action, Dialog
from ...ui.scroll import Scroll
from ...ui.widget import Widget, digit
from ..event_controls import ask_to_finish, pause_button
from ..events.finale import draw_finale
from ..events.following import FollowingScreen, with_address
from ..exporting import save_class_files
from ..invitation import draw_crowd, draw_large_address, draw_no_address
from ..real_name import name_tag
from .slides import draw_slide
from .to_the_lab import open_in_lab

PARTS = Rect(8, 32, 624, 17)
MAIN = Rect(8, 53, 624, 268)
SLIDE = Rect(7, 31, 626, 291)
FOOT = Rect(8, 326, 624, 28)
STATUS = Rect(8, 331, 236, 18)
BUTTONS = (Rect(248, 326, 110, 28), Rect(362, 326, 110, 28), Rect(476, 326, 156, 28))
OWN_LINES = Rect(MAIN.x + 130, MAIN.y + 24, MAIN.w - 144, MAIN.h - 66)
RETRY = Rect(220, MAIN.bottom - 38, 300, 32)
CHECK_HEIGHT = 76


class LessonScreen(FollowingScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert visit.mirror.lesson
        self._known = visit.mirror.lesson
        self._scroll = Scroll(OWN_LINES.h // text.LINE)
        self._heard, self._since = self.step, self.app.now

    @property
    def lesson(self) -> LessonStep:
        return self.mirror.lesson or self._known

    @property
    def step(self) -> Hashable:
        return self.lesson.step, self.lesson.part, self.lesson.slide if self.event.phase == "over" else None

    def widgets(self) -> list[Widget]:
        widgets = self._host_buttons() if self.mirror.house.host else []
        if self.unnamed:
            widgets.append(Button(Rect(230, 270, 180, 34), t("TYPE MY NAME"), self.ask_name, "green", default=True))
        elif self.lesson.missed:
            widgets.append(
                Button(
                    RETRY,
                    tn("TRY THE {count} YOU MISSED AGAIN", "TRY THE {count} YOU MISSED AGAIN", self.lesson.missed),
                    self.sending(Retry()),
                    "green",
                )
            )
        elif check := self.lesson.check:
            row = Rect(MAIN.x + 60, MAIN.bottom - 36, MAIN.w - 120, 30)
            for place, (slot, words) in enumerate(
                zip(look.grid(row, len(check.choices), 1), check.choices, strict=True)
            ):
                answer = self.sending(AnswerCheck(check.id, place))
                widgets.append(Button(slot, words, answer, "blue", scale=2, hotkeys=digit(place + 1)))
        widgets += self._scroll.buttons(MAIN.right - 6, MAIN.bottom - 20, len(self._long_list))
        return [*widgets, back_button(self.back, t("LOBBY")), *self.tools(), *name_tag(self.visit)]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._long_list)) or super().handle(event)

    def update(self) -> None:
        super().update()
        if self.lesson.passed and not self._known.passed:
            self.app.play("right")
        self._known = self.lesson
        if self._heard != self.step:
            self._heard, self._since = self.step, self.app.now
            self.app.play("win" if self.lesson.step == "podium" else "flip")

    def frame_interval(self) -> float:
        return LIVELY if self.lesson.step == "podium" and self._age < motion.CONFETTI_SECONDS + 0.1 else STILL

    def draw(self, canvas: Surface) -> None:
        event, lesson, results = self.event, self.lesson, self.mirror.results
        if lesson.step == "podium":
            partly = len(event.standings) < self.mirror.entrants
            draw_finale(canvas, event, event.standings, partly, self.mirror.welcome.player, self._age)
            return
        canvas.blit(scenery.podium())
        joining = self.visit.brief_address and not self.mirror.standing and lesson.step not in ("names", "debrief")
        look.header(
            canvas,
            t("CLASS QUIZ") if self._is_quiz else t("LESSON"),
            with_address(event.title, self.visit.brief_address) if joining else event.title,
            self.header_right,
        )
        if lesson.step != "debrief" and not self._is_quiz:
            _draw_parts(canvas, lesson)
        if results and lesson.slide is not None and not (self.mirror.standing and event.phase != "over"):
            draw_slide(canvas, SLIDE if lesson.step == "debrief" else MAIN.inflate(2, 2), results, lesson.slide)
        elif lesson.step == "names" and not self.mirror.standing:
            self._draw_invitation(canvas)
        elif lesson.step in ("instructions", "playing") and not (self.unnamed or self._is_quiz):
            self._draw_instructions(canvas)
        else:
            self._draw_own(canvas)
        if self.mirror.pause_reason:
            look.caption(canvas, self.mirror.pause_reason, Rect(8, 52, 624, 18), "yellow")
        if not (self.mirror.house.host and event.phase == "over"):
            look.caption(
                canvas,
                lesson.status or self._coins(),
                STATUS if self.mirror.house.host else FOOT.inflate(0, -10),
                "cyan",
            )

    @property
    def _is_quiz(self) -> bool:
        return self.lesson.game == "trivia"

    @property
    def _long_list(self) -> list[str]:
        """A quiz's mark and answers a row at a time, if they are too many to be shown at once."""
        rows = [row for line in self.lesson.lines for row in (*text.wrap(line, OWN_LINES.w), "")][:-1]
        return rows if self._is_quiz and len(rows) > self._scroll.room else []

    @property
    def _age(self) -> float:
        return motion.age_of(self.app.now - self._since, self.app.calm)

    def _coins(self) -> str:
        mine = self.mirror.standing
        return (
            t("You have {score}.", score=plural(mine.points, self.event.unit))
            if mine and self.lesson.step != "names" and not self._is_quiz
            else ""
        )

    def _host_buttons(self) -> list[Widget]:
        app, session, event, lesson = self.app, self.visit.session, self.event, self.lesson
        onward, keys = self.sending(Steer("next", lesson.moment)), (pygame.K_PAGEDOWN,)  # As a clicker sends.
        finish, pause, last = BUTTONS
        if self._is_quiz and lesson.step == "playing" and not lesson.next:
            return [
                pause_button(session, event, pause),
                Button(last, t("FINISH"), partial(ask_to_finish, app, session), "red"),
            ]
        if event.phase != "over":
            return [
                Button(finish, t("FINISH EARLY"), partial(ask_to_finish, app, session), "red"),
                pause_button(session, event, pause),
                Button(last, joined(" ", [lesson.next, "▶"]), onward, "green", key="next", default=True, hotkeys=keys)
                if lesson.next
                else Button(last.inflate(0, -8), t("CLOSE THE ROUND"), self._ask_to_hurry, "orange"),
            ]
        save, lab, back, last = look.grid(FOOT, 4, 1)
        previous, results = self.sending(Steer("back", lesson.moment)), self.mirror.results
        widgets: list[Widget] = [
            Button(back, t("◀ PREVIOUS"), previous, enabled=lesson.slide != 0, hotkeys=(pygame.K_PAGEUP,)),
            Button(
                last,
                joined("  ", [t("NEXT ▶"), lesson.status]),
                onward,
                "green",
                key="next",
                default=True,
                hotkeys=keys,
            )
            if lesson.next
            else Button(last, t("BACK TO THE LOBBY"), self.back, "green"),
        ]
        if event.matches:
            here = partial(save_class_files, app, event.event, event.title, event.matches)
            widgets.append(
                Button(save, t("SAVE THE FILES"), here if self.visit.hosting else self.visit.open_host_page, "blue")
            )
        if results and results.population:
            widgets.append(Button(lab, t("TO THE LAB"), partial(open_in_lab, app, results), "purple"))
        return widgets

    def _ask_to_hurry(self) -> None:
        moment, game = self.lesson.moment, self.mirror.games[self.lesson.game]
        words = t(
            "In every group of {game}, a stand-in moves for anyone who has not. That earns them nothing.",
            game=game.title,
        )
        close = Action(t("CLOSE IT"), self.sending(Steer("hurry")), "red")
        dialog = Dialog(self.app, t("CLOSE THE ROUND?"), words, Action(t("WAIT")), close)
        self.app.push(dialog.only_while(lambda: self.lesson.moment == moment))

    def _draw_invitation(self, canvas: Surface) -> None:
        board, words = Rect(MAIN.x, MAIN.y, MAIN.w, 206), Rect(MAIN.x + 210, MAIN.y + 14, MAIN.w - 220, 178)
        look.panel(canvas, board, "ink", "teal")
        if self.visit.address:
            look.place(canvas, qr_code(self.visit.page, 194), center=(board.x + 104, board.centery))
            draw_large_address(canvas, words, self.visit.address, t("Then type your real name."))
        else:
            draw_no_address(canvas, board.inflate(-80, -60), self.mirror.welcome, scale=2)
        guests = [one for one in self.mirror.lobby.people if not (one.sits_out or one.away)]
        draw_crowd(canvas, Rect(MAIN.x, MAIN.bottom - 50, MAIN.w, 48), guests[::-1], len(guests))

    def _draw_instructions(self, canvas: Surface) -> None:
        lesson, checking = self.lesson, self.lesson.check or self.lesson.passed
        title = t("PART {number}: {title}", number=lesson.part + 1, title=lesson.parts[lesson.part].upper())
        look.panel(canvas, MAIN, "ink", title=title)
        room = Rect(MAIN.x + 14, MAIN.y + 22, MAIN.w - 28, MAIN.h - 28 - CHECK_HEIGHT * bool(checking))
        _draw_lines(canvas, room, lesson.lines, numbered=True)
        strip = Rect(MAIN.x + 4, MAIN.bottom - CHECK_HEIGHT, MAIN.w - 8, CHECK_HEIGHT - 3)
        if checking:
            look.rounded(canvas, "navy" if lesson.check else "pine", strip)
        if lesson.check:
            text.paragraph(
                canvas,
                lesson.check.text,
                Rect(strip.topleft, (strip.w, 38)),
                "yellow",
                align="center",
                middle=True,
                bold=True,
            )
        elif lesson.passed:
            look.headline(canvas, t("✓ RIGHT. WAIT FOR THE HOST."), strip, "lime", 2)

    def _draw_own(self, canvas: Surface) -> None:
        lesson, mine = self.lesson, self.mirror.standing
        private = lesson.lines and (lesson.step == "debrief" or self._is_quiz)
        look.panel(canvas, MAIN, "ink", title=t("ONLY YOU SEE THIS") if private else "")
        if private:
            face = f"bot-{lesson.strategy}" if lesson.strategy else mine.person.avatar if mine else "owl"
            look.place(canvas, look.face(face, "happy", 3, "cyan"), center=(MAIN.x + 66, MAIN.centery))
            if rows := self._long_list:
                for place, row in enumerate(self._scroll.shown(rows)):
                    colour = "yellow" if row == rows[0] else "white"
                    text.write(canvas, row, (OWN_LINES.x, OWN_LINES.y + place * text.LINE), colour)
                self._scroll.draw(canvas, MAIN, len(rows))
            else:
                area = OWN_LINES if lesson.missed else Rect(OWN_LINES.topleft, (OWN_LINES.w, MAIN.h - 32))
                _draw_lines(canvas, area, lesson.lines, numbered=False)
            return
        words = {"names": t("YOU ARE IN"), "results": t("LOOK AT THE BIG SCREEN"), "playing": t("UNDER WAY")}.get(
            lesson.step, t("THAT'S ALL")
        )
        look.place(canvas, look.face(mine.person.avatar if mine else "owl", "happy", 3, "blue"), center=(320, 130))
        look.headline(canvas, t("WHO ARE YOU?") if self.unnamed else words, Rect(MAIN.x, 200, MAIN.w, 44), scale=3)


def _draw_parts(canvas: Surface, lesson: LessonStep) -> None:
    for index, (slot, label) in enumerate(zip(look.grid(PARTS, len(lesson.parts), 1, 3), lesson.parts, strict=True)):
        now = index == lesson.part and lesson.step != "names"
        look.rounded(canvas, "gold" if now else "pine" if index < lesson.part else "night", slot)
        words = joined(" ", [f"{index + 1}.", label])
        if now and lesson.progress:
            words = t("{label}: {value}", label=words, value=lesson.progress)
        text.fit(canvas, words, slot.inflate(-4, 0), "ink" if now else "mist", align="center", bold=now)


def _draw_lines(canvas: Surface, area: Rect, lines: Sequence[str], numbered: bool) -> None:
    """Large enough for the back of the room, if they fit so."""
    indent = 22 * numbered
    scale = 2 if 2 * text.LINE * sum(len(text.wrap(line, area.w - indent, 2)) for line in lines) <= area.h else 1
    heights = [len(text.wrap(line, area.w - indent, scale)) * text.LINE * scale for line in lines]
    gap = min(max(area.h - sum(heights), 0) // (len(lines) + 1), 16)
    top = area.y + max(area.h - sum(heights) - gap * (len(lines) - 1), 0) // 2
    for number, (line, height) in enumerate(zip(lines, heights, strict=True), 1):
        if top + height > area.bottom:
            return
        if numbered:
            text.write(canvas, str(number), (area.x, top), "yellow", scale=scale, bold=True)
        text.paragraph(
            canvas,
            line,
            Rect(area.x + indent, top, area.w - indent, height),
            "white" if numbered or number > 1 else "yellow",
            scale=scale,
        )
        top += height + gap
