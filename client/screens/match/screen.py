"""A match being played or watched, and then its result."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from lanarcade.engine.model import Move
from lanarcade.protocol.messages import LiveEvent, Refused
from lanarcade.protocol.requests import Play, Ready

from ...gfx import look, motion
from ...session.visit import Visit
from ...ui.app import LIVELY, STILL, TICKING
from ...ui.buttons import Button, back_button
from ...ui.dialogs import Dialog
from ...ui.widget import Widget
from ..base import FIRST_TOOL, ServerScreen
from ..event_controls import pause_button
from .results import draw_results
from .scenes import scene_for

LEAVE = Rect(12, 318, 130, 34)
TABLE = Rect(150, 318, 170, 34)
REMATCH = Rect(448, 318, 180, 34)
INVITATION = Rect(498, 5, 140, 18)  # Where the tools would be.
LINGER_SECONDS = 10  # How long the projector stays on a result.
SETTLE_SECONDS = 1.0  # A press this soon after the result appears was meant for the match.
YOUR_MOVE = "Your move! Press Esc to get back to the match."
PAUSED = Rect(0, 140, 640, 80)
EAGER = Rect(324, 327, 120, 16)


class MatchScreen(ServerScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert visit.mirror.match
        self._match = match = visit.mirror.match
        self.scene = scene_for(self.app, match, self._play)
        self.scene.mirror = visit.mirror
        self._results_since: float | None = None

    def widgets(self) -> list[Widget]:
        if self.visit.router.projecting:
            return [*(self.scene.widgets() if self._results_since is None else ()), back_button(self.back, "EXIT")]
        if self._results_since is None:
            return [*self.scene.widgets(), back_button(self.back, "LEAVE"), *self.tools(), self._last_tool()]
        if self._settling():
            return self.tools()
        if self._event:
            return [Button(REMATCH, "STANDINGS", self.back, "green", scale=2, default=True), *self.tools()]
        seated = self.mirror.me is not None
        widgets: list[Widget] = [
            Button(LEAVE, "LEAVE TABLE", self.visit.leave_table),
            Button(
                TABLE,
                "OPTIONS OR NEW GAME" if self.mirror.owns_table else "BACK TO THE TABLE",
                self.back,
                "blue",
                key="table",
            ),
        ]
        if seated:
            widgets.append(Button(REMATCH, "REMATCH", self._rematch, "green", scale=2, default=True))
        return widgets + self.tools()

    def handle(self, event: pygame.Event) -> bool:
        return (self._results_since is None and self.scene.handle(event)) or super().handle(event)

    def back(self) -> None:
        if self.visit.router.projecting:
            self.visit.router.set_projecting(False)
        elif self._match.outcome:
            self.visit.router.dismiss_result()
        else:
            self.visit.leave_table()

    def update(self) -> None:
        self.scene.update()
        self.focus.name = self.focus.name or self.scene.focus_wanted()
        playing = self._match.seat is not None and self._match.frozen is None
        self._nudge(playing and self.scene.awaits_me() and self.app.screens[-1] is not self)
        if self._match.outcome and self._results_since is None and not (self.scene.busy or self._held()):
            self._results_since = self.app.now
            self.focus.name = None
            self.app.play("win" if self._match.verdict and self._match.verdict.cheer else "defeat")
        if self.visit.router.projecting and self._results_since and self.app.now - self._results_since > LINGER_SECONDS:
            self.visit.router.dismiss_result()

    def draw(self, canvas: Surface) -> None:
        if self._results_since is None:
            self.scene.draw(canvas)
            return
        draw_results(canvas, self.scene, self._results_age())
        if self.visit.router.projecting:
            return
        members = self.mirror.table.members if self.mirror.table else ()
        if eager := [member.name for member in members if member.ready and not member.bot]:
            look.caption(canvas, f"✓ Ready: {eager[0] if len(eager) == 1 else len(eager)}", EAGER, "lime")

    def draw_front(self, canvas: Surface) -> None:
        if self._results_since is None:
            self.scene.draw_front(canvas)
        if self.visit.router.projecting and self.visit.address:
            look.caption(canvas, f"Join: {self.visit.address}", INVITATION, "cyan")
        paused = self._match.frozen is not None or self._held()
        if paused and (self._match.seat is None or not self.scene.awaits_me()):  # To discuss what is on show, perhaps.
            look.panel(canvas, self.scene.pause_area, "ink", "yellow")
            look.headline(canvas, "PAUSED", self.scene.pause_area, scale=2)
        elif paused:
            look.dim(canvas, PAUSED)
            look.headline(canvas, "PAUSED", PAUSED, scale=6)

    def frame_interval(self) -> float:
        if self._results_since is None:
            return LIVELY if self._match.outcome and not self._held() else self.scene.frame_interval()
        if self._results_age() < motion.CONFETTI_SECONDS + 0.1:
            return LIVELY
        return TICKING if self._settling(2 * TICKING) else 1 if self.visit.router.projecting else STILL

    def toast_area(self) -> Rect:
        return self.scene.toast_area if self._results_since is None else super().toast_area()

    def closed(self) -> None:
        self._nudge(False)

    def hides_cursor(self) -> bool:
        return self._results_since is None and self.scene.hides_cursor()

    @property
    def _event(self) -> LiveEvent | None:
        """The one that this match is part of."""
        return self.mirror.event if self.mirror.table and self.mirror.table.event else None

    def _held(self) -> bool:
        """A pause keeps a match's last moment on show, though the match itself is over."""
        return bool(self._event and self._event.paused) and self._results_since is None

    def _settling(self, margin: float = 0) -> bool:
        return self.app.now - (self._results_since or 0) < SETTLE_SECONDS + margin

    def _nudge(self, needed: bool) -> None:
        """The clock runs on behind the chat, the settings or a dialog."""
        if needed:
            self.app.toasts.add(YOUR_MOVE, "lime", self.app.now, pinned=True)
        else:
            self.app.toasts.dismiss(YOUR_MOVE)

    def _last_tool(self) -> Button:
        """A host who shows an event's match to the room needs to stop it at once, more than to read its rules."""
        slot = FIRST_TOOL.move(-26 * len(self.tools()), 0)
        if (event := self._event) and self.mirror.house.host and self._match.seat is None:
            pause = pause_button(self.visit.session, event, Rect(slot.right - 58, slot.y, 58, slot.h))
            pause.default = True
            return pause
        return Button(slot, "?", self._show_rules, "blue", key="rules", hotkeys=(pygame.K_F1,))

    def _show_rules(self) -> None:
        game = self.mirror.games[self._match.info.game]
        self.app.push(Dialog(self.app, game.title.upper(), "\n".join(game.card)))

    def _results_age(self) -> float:
        return self.scene.age(self._results_since or 0)

    def _play(self, move: Move, refused: Callable[[Refused], object] | None) -> None:
        self.visit.session.send(Play(move, self._match.info.match), refused)

    def _rematch(self) -> None:
        self.visit.session.send(Ready(True, self.visit.pick))
        self.visit.router.dismiss_result()
