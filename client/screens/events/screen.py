"""A live event between matches: the standings, what is next, and at last the podium."""

import math
from collections.abc import Hashable

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.engine.chart import Chart
from lanarcade.engine.words import ordinal, sentences, t, tn, units
from lanarcade.protocol.messages import Standing

from ...gfx import look, motion, scenery, text
from ...gfx.qr import qr_code
from ...session.visit import Visit
from ...ui.app import LIVELY, STILL, TICKING
from ...ui.buttons import Button, back_button
from ...ui.scroll import Scroll
from ...ui.widget import Widget
from ..base import draw_rules
from ..chart import draw_chart
from ..event_controls import event_controls
from ..invitation import draw_address
from ..real_name import name_tag
from .finale import draw_finale
from .following import FollowingScreen, with_address
from .standings import MOST_SHOWN, draw_standings

STANDINGS = Rect(8, 36, 408, 282)
NEXT = Rect(424, 36, 208, 124)
SIDE = Rect(424, 168, 208, 150)
FOOT = Rect(8, 326, 624, 26)
FINAL_FOOT = Rect(8, 324, 624, 30)


class EventScreen(FollowingScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._scroll = Scroll(MOST_SHOWN, 15)
        self._showing_all = False
        self._second = 0
        self._shown_beat: Hashable = None
        self._since = self.app.now

    @property
    def anonymous(self) -> bool:
        return any(not one.person.player for one in self.event.standings)

    @property
    def step(self) -> Hashable:
        return self.event.phase, self.event.stage

    def widgets(self) -> list[Widget]:
        event, mine = self.event, self.mirror.standing
        widgets = self._scroll_buttons()
        if event.phase == "over":
            done = Button(Rect(), t("BACK TO THE LOBBY"), self.back, "green", default=True)
            row = [*self._closing_buttons(), done]
            for button, slot in zip(row, look.grid(FINAL_FOOT, len(row), 1, 8), strict=True):
                button.rect = slot
            return [*(widgets if self._showing_all else ()), *row, *self.tools()]
        if self.mirror.house.host:
            widgets += event_controls(self.app, self.visit.session, event, FOOT)
        if mine and mine.unnamed:
            slot = Rect(NEXT.x + 20, NEXT.bottom - 34, NEXT.w - 40, 26)
            widgets.append(Button(slot, t("TYPE MY NAME"), self.ask_name, "green", default=True))
        return [*widgets, back_button(self.back, t("LOBBY")), *self.tools(), *name_tag(self.visit)]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self.event.standings)) or super().handle(event)

    def update(self) -> None:
        super().update()
        if self._beat != self._shown_beat:
            self._shown_beat, self._since = self._beat, self.app.now
            if sound := self._sound():
                self.app.play(sound)
        second = self._seconds_left()
        if second != self._second and 0 < second <= 3:
            self.app.play("tick")
        self._second = second

    def frame_interval(self) -> float:
        if self.event.phase == "over":
            return LIVELY if self._age() < motion.CONFETTI_SECONDS + 0.1 else STILL
        return TICKING if self._seconds_left() else STILL

    def draw(self, canvas: Surface) -> None:
        event = self.event
        if event.phase == "over" and not self._showing_all:
            me = self.mirror.welcome.player
            draw_finale(canvas, event, self._standings(), self._partly, me, self._age(), self._chart)
            return
        canvas.blit(scenery.podium())
        look.header(canvas, event.title.upper(), self._stage(), self.header_right)
        # Translators: The blank is what the scores are counted in, such as POINTS or COINS.
        heading = t("STANDINGS, IN {units}", units=units(event.unit).upper())
        if self.anonymous:
            heading = t("{label}: {value}", label=heading, value=t("NAMES ARE HIDDEN UNTIL THE END"))
        look.panel(canvas, STANDINGS, title=heading)
        self._scroll.draw(canvas, STANDINGS, len(event.standings))
        rows = Rect(STANDINGS.x + 4, STANDINGS.y + 21, STANDINGS.w - 8, STANDINGS.h - 27)
        if self._partly:
            rows.h -= 18
            crowd = tn("{count} is taking part.", "{count} are taking part.", self.mirror.entrants)
            count = self._place() if self.mirror.standing else crowd
            text.fit(canvas, count, Rect(rows.x, rows.bottom + 3, rows.w, 16), "cyan", align="center", bold=True)
        draw_standings(canvas, rows, self._scroll.shown(self._standings()), self.mirror.welcome.player)
        self._draw_next(canvas)
        game = self.mirror.games.get(event.games[event.stage]) if event.games else None
        if self._inviting():
            self._draw_invitation(canvas, SIDE)
        elif self._chart:
            draw_chart(canvas, SIDE.inflate(2, 2), self._chart)
        elif game and event.phase != "over":
            look.panel(canvas, SIDE, title=game.title.upper())
            draw_rules(canvas, game, Rect(SIDE.x + 8, SIDE.y + 22, SIDE.w - 16, SIDE.h - 26))
        if self.mirror.pause_reason:
            words = Rect(NEXT.x + 4, NEXT.y + 72, NEXT.w - 8, NEXT.h - 75)
            look.fill(canvas, "night", words)
            text.paragraph(canvas, self.mirror.pause_reason, words, "yellow", align="center", middle=True)
        if not self.mirror.house.host and event.phase != "over":
            look.caption(canvas, self._advice(), FOOT.inflate(0, -8), "mist")

    @property
    def _beat(self) -> Hashable:
        """What is on show. Its age and its sound begin again when this changes."""
        return self.event.phase

    def _sound(self) -> str:
        return "win" if self.event.phase == "over" else ""

    def _scroll_buttons(self) -> list[Widget]:
        return self._scroll.buttons(STANDINGS.right - 2, STANDINGS.y + 1, len(self.event.standings))

    def _closing_buttons(self) -> list[Button]:
        """For the row under the podium, which lays them out."""
        view = Button(Rect(), t("PODIUM") if self._showing_all else t("ALL STANDINGS"), self._switch_view, "blue")
        return [view, Button(Rect(), t("EXPORT CSV"), self._export)] if self.visit.hosting else [view]

    @property
    def _partly(self) -> bool:
        return len(self.event.standings) < self.mirror.entrants

    def _standings(self) -> tuple[Standing, ...]:
        """A winner who goes home after the end is not greyed out for it."""
        if self.event.phase != "over":
            return self.event.standings
        return tuple(replace(one, person=replace(one.person, away=False)) for one in self.event.standings)

    def _inviting(self) -> bool:
        """One who only watches is on the big screen, where latecomers look. The chart comes first, once it exists."""
        event = self.event
        room_for_more = event.latecomers and event.phase != "over"
        return bool(self.visit.address) and room_for_more and not (self._chart or self.mirror.standing)

    def _draw_invitation(self, canvas: Surface, area: Rect) -> None:
        look.panel(canvas, area, edge="teal", title=t("NOT IN YET? JOIN AT"))
        draw_address(canvas, Rect(area.x + 4, area.y + 18, area.w - 8, 24), self.visit.address)
        look.place(canvas, qr_code(self.visit.page, area.h - 48), center=(area.centerx, area.centery + 20))

    def _draw_next(self, canvas: Surface) -> None:
        event = self.event
        title, figure, note = t("UP NEXT"), str(self._seconds_left()), ""
        if event.phase == "over":
            title, figure = t("THAT'S ALL"), t("END")
        elif event.paused:
            title, figure, note = t("PAUSED"), "II", ""
        elif event.phase == "names":
            # Translators: The second goes under a number of people.
            title, figure, note = t("REAL NAMES, PLEASE"), str(self.mirror.unnamed), t("still to type a name")
        elif event.phase == "playing":
            title, figure, note = (
                t("UNDER WAY"),
                str(event.playing or "✓"),
                # Translators: It goes under a number of people.
                t("still playing") if event.playing else t("All done"),
            )
        look.panel(canvas, NEXT, edge="teal", title=title)
        if event.games:
            look.place(canvas, look.game_art("game", event.games[event.stage]), center=(NEXT.x + 44, NEXT.y + 50))
        colour = "yellow" if event.phase == "countdown" else "cyan"  # A head count must not pass for a countdown.
        look.headline(canvas, figure, Rect(NEXT.x + 80, NEXT.y + 20, 120, 52), colour, 5)
        text.fit(canvas, note, Rect(NEXT.x + 4, NEXT.y + 74, NEXT.w - 8, 14), "mist", align="center")
        first = max(min(event.stage - 3, len(event.games) - 8), 0)
        shown = list(enumerate(event.games))[first : first + 8]
        for column, (stage, game) in enumerate(shown):
            spot = Rect(NEXT.centerx - 12 * len(shown) + 24 * column + 1, NEXT.bottom - 30, 22, 22)
            look.panel(canvas, spot, "ink", "yellow" if stage == event.stage else "dusk")
            look.place(canvas, look.faded(look.game_art("badge", game), stage >= event.stage), center=spot.center)

    @property
    def _chart(self) -> Chart | None:
        """A class event's, once it has a point."""
        return self.mirror.results.charts[0] if self.mirror.results and self.event.share_rates else None

    def _stage(self) -> str:
        event = self.event
        if event.phase == "over":
            return t("Final standings")
        stage = t("Stage {stage} of {stages}", stage=event.stage + 1, stages=len(event.games))
        invited = self.mirror.house.host and self.visit.brief_address and event.latecomers
        return with_address(stage, self.visit.address) if invited else stage

    def _place(self) -> str:
        mine = self.mirror.standing
        if mine and any(one.points for one in self.event.standings):
            return t("You are {place} of {players}", place=ordinal(mine.place), players=self.mirror.entrants)
        return t("You are one of {players}", players=self.mirror.entrants)

    def _advice(self) -> str:
        mine = self.mirror.standing
        if mine and not mine.person.away:
            return t("Stay here. You will be seated when the next match begins.")
        invited = self.visit.brief_address and self.event.latecomers
        address = t("Join in at {address}.", address=self.visit.address) if invited else ""
        return sentences(t("You are watching."), address)

    def _age(self) -> float:
        return motion.age_of(self.app.now - self._since, self.app.calm)

    def _seconds_left(self) -> int:
        counting = self.event.phase == "countdown" and not self.event.paused
        return max(math.ceil(self.mirror.event_starts - self.app.now), 0) if counting else 0

    def _switch_view(self) -> None:
        self._showing_all = not self._showing_all

    def _export(self) -> None:
        from ..exporting import export

        export(self.app, self.event.event, self.event.matches)
