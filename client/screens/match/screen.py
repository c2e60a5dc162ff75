"""A match being played or watched, and then its result."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.model import Move
from lanarcade.engine.words import joined, t
from lanarcade.protocol.messages import LiveEvent, Refused
from lanarcade.protocol.requests import Join, Play, Ready, Steer, Wipe

from ...gfx import look, motion
from ...session.visit import Visit
from ...ui.app import LIVELY, STILL, TICKING, Screen
from ...ui.buttons import Button, back_button
from ...ui.dialogs import Dialog
from ...ui.widget import Widget
from ..base import FIRST_TOOL, ServerScreen
from ..event_controls import ask_to_finish, pause_button
from ..invitation import draw_short_invitation
from ..real_name import name_tag
from .glimpses import draw_glimpses
from .results import TOASTS, draw_results
from .scenes import scene_for
from .wiping import WipeButtons

LEAVE = Rect(12, 318, 130, 34)
TABLE = Rect(150, 318, 170, 34)
REMATCH = Rect(448, 318, 180, 34)
INVITATION = Rect(498, 4, 140, 20)  # Where the tools are.
TOOLS_SECONDS = 4  # How long a TV shows its tools after a touch of the mouse or a key.
LINGER_SECONDS = 10  # How long the projector stays on a result.
SETTLE_SECONDS = 1.0  # A press this soon after the result appears was meant for the match.
YOUR_MOVE = t("Your move! Press Esc to get back to the match.")
WAITING = t("Your move is waiting for the link…")
SLOW_SECONDS = 0.8  # A move that has had no answer for this long is said to be waiting.
FAST_SECONDS = 15  # The music hurries for so long, at the end of a long timer.
SIT_DOWN = Rect(68, 4, 72, 20)
WHY_PAUSED = "why paused"  # A toast's topic.
NEXT, NEXT_FOR_A_PLAYER, FINISH = Rect(476, 326, 156, 28), Rect(68, 4, 120, 20), Rect(4, 4, 60, 20)
EAGER = Rect(324, 327, 120, 16)


class MatchScreen(ServerScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert visit.mirror.match
        self._match = match = visit.mirror.match
        self.scene = scene_for(self.app, match, self._play)
        self.scene.mirror = visit.mirror
        self._wiping = WipeButtons(self.scene, self._wipe)
        self._results_since: float | None = None
        self._in_event = bool(visit.mirror.table and visit.mirror.table.event)
        self._terms = self._table_terms()
        self._sent: tuple[Hashable, float] | None = None  # The step that a move has answered, and when.

    @property
    def step(self) -> Hashable:
        if self._results_since is not None:
            return "result", self._table_terms() == self._terms
        if self._in_quiz and self._match.seat is None and self.mirror.lesson:
            return self.mirror.lesson.moment
        return self._match.prompt.id if self._match.prompt else None

    def take_over(self, stale: Screen) -> None:
        if isinstance(stale, MatchScreen) and type(stale.scene) is type(self.scene):
            self.scene.take_over(stale.scene)
            self.focus.name = self.scene.focus_wanted()  # Or a key that is pressed before the next frame is lost.

    def widgets(self) -> list[Widget]:
        return self._controls() + (self._wiping.widgets() if self._results_since is None else self._wiping.on_result())

    def _controls(self) -> list[Widget]:
        if self.visit.router.projecting:
            return [
                *(self.scene.widgets() if self._results_since is None else ()),
                *self._next(),
                back_button(self.back, t("EXIT")),
            ]
        if self._results_since is None:
            leave = [] if self._in_quiz else [back_button(self.back, t("LEAVE"))]
            return [
                *self.scene.widgets(),
                *self._next(),
                *leave,
                *self._free_seat(SIT_DOWN),
                *self.tools(),
                self._last_tool(),
                *(name_tag(self.visit) if self._in_event else ()),
            ]
        if self._settling():
            return self.tools()
        if self._in_event or self.mirror.table is None:
            label = t("STANDINGS") if self._in_event and not self.mirror.lesson else t("CONTINUE")
            return [Button(REMATCH, label, self.back, "green", scale=2, default=True), *self.tools()]
        widgets: list[Widget] = [
            Button(LEAVE, t("LEAVE TABLE"), self.visit.leave_table),
            Button(
                TABLE,
                t("OPTIONS OR NEW GAME") if self.mirror.owns_table else t("BACK TO THE TABLE"),
                self.back,
                "blue",
                key="table",
            ),
        ]
        if self.mirror.me is None:
            widgets += self._free_seat(REMATCH, scale=2)
        elif self._table_terms() != self._terms:  # Nobody is ready for a game or options that they have not seen.
            widgets.append(Button(REMATCH, t("SEE WHAT CHANGED"), self.back, "orange", default=True))
        else:
            widgets.append(Button(REMATCH, t("REMATCH"), self._rematch, "green", scale=2, default=True))
        return widgets + self.tools()

    def handle(self, event: pygame.Event) -> bool:
        return (self._results_since is None and self.scene.handle(event)) or super().handle(event)

    def back(self) -> None:
        if self.visit.router.projecting:
            self.visit.router.set_projecting(False)
        elif self._match.outcome:
            self.visit.router.dismiss_result()
        elif not self._in_quiz:
            self.visit.leave_table()

    def update(self) -> None:
        self.scene.update()
        self.focus.name = self.focus.name or self.scene.focus_wanted()
        playing = self._match.seat is not None and self._match.frozen is None
        waiting = self._sent is not None and self._sent[0] == self.step and self.app.now - self._sent[1] > SLOW_SECONDS
        self._pin(WAITING, "orange", playing and waiting)
        if self._event and self.mirror.pause_reason and (self._match.frozen is not None or self._held()):
            self.app.toasts.add(self.mirror.pause_reason, "yellow", self.app.now, WHY_PAUSED, pinned=True)
        else:
            self.app.toasts.dismiss(WHY_PAUSED)
        # The clock runs on behind the chat, the settings or a dialog.
        self._pin(YOUR_MOVE, "lime", playing and self.scene.awaits_me() and self.app.screens[-1] is not self)
        if (
            self._match.outcome
            and self._results_since is None
            and not (self.scene.busy or self._held() or self._finale)
        ):
            self._results_since = self.app.now
            self.focus.name = None
            self.app.play("win" if self._match.verdict and self._match.verdict.cheer else "defeat")
        if self.visit.router.projecting and self._results_since and self.app.now - self._results_since > LINGER_SECONDS:
            self.visit.router.dismiss_result()

    def draw(self, canvas: Surface) -> None:
        if self._results_since is None:
            self._draw_match(canvas)
            return
        draw_results(canvas, self.scene, self._results_age())
        if self.visit.router.projecting:
            return
        members = self.mirror.table.members if self.mirror.table else ()
        if eager := [member.name for member in members if member.ready and not member.bot]:
            # Translators: The blank is a name, or a number of players.
            look.caption(canvas, t("✓ Ready: {who}", who=eager[0] if len(eager) == 1 else len(eager)), EAGER, "lime")

    def _draw_match(self, canvas: Surface) -> None:
        glimpses = self._event.glimpses if self._event and self.visit.router.big_screen else ()
        self.scene.beside_glimpses = bool(glimpses)
        self.scene.draw(canvas)
        if glimpses and self.scene.glimpse_area:
            shown = self.mirror.table.table if self.mirror.table else None
            draw_glimpses(canvas, self.scene.glimpse_area, glimpses, shown, self.app.now)

    def draw_front(self, canvas: Surface) -> None:
        if self._results_since is None:
            self.scene.draw_front(canvas)
        if self._invites:
            draw_short_invitation(canvas, INVITATION, self.visit.address, *self.visit.addresses)
        if self._match.frozen is not None or self._held():
            look.panel(canvas, self.scene.pause_area, "ink", "yellow")
            look.headline(canvas, t("PAUSED"), self.scene.pause_area, scale=2)

    def frame_interval(self) -> float:
        if self._results_since is None:
            return LIVELY if self._match.outcome and not self._held() else self.scene.frame_interval()
        if self._results_age() < motion.CONFETTI_SECONDS + 0.1:
            return LIVELY
        return TICKING if self._settling(2 * TICKING) else 1 if self.visit.router.projecting else STILL

    def music(self) -> str:
        match = self._match
        if not (self.visit.router.is_tv and match.frozen is None):
            return ""
        hurried = match.seconds >= 2 * FAST_SECONDS and match.time_left(self.app.now) <= FAST_SECONDS
        return "lobby" if match.outcome else self.scene.music + "-fast" * hurried

    def toast_area(self) -> Rect:
        return self.scene.toast_area if self._results_since is None else TOASTS

    def toast_scale(self) -> int:
        return self.scene.text_scale

    def closed(self) -> None:
        self.app.toasts.dismiss(YOUR_MOVE)
        self.app.toasts.dismiss(WAITING)
        self.app.toasts.dismiss(WHY_PAUSED)

    def hides_cursor(self) -> bool:
        return self._results_since is None and self.scene.hides_cursor()

    @property
    def _event(self) -> LiveEvent | None:
        """The one that this match is part of."""
        return self.mirror.event if self._in_event else None

    @property
    def _invites(self) -> bool:
        """A party's TV shows latecomers the address, over the tools that its host is not using."""
        router, event = self.visit.router, self._event
        unused = router.is_tv and event and not event.paused and self.app.now - self.app.last_input > TOOLS_SECONDS
        return bool(self.visit.address and not self.mirror.house.locked and (router.projecting or unused))

    @property
    def _finale(self) -> bool:
        """Whether the party's podium, which is on its way, takes the place of this match's result."""
        return self._in_quiz or bool(
            self._event and self._event.show and self.mirror.games[self._match.info.game].finale
        )

    @property
    def _in_quiz(self) -> bool:
        """Nobody leaves a class quiz, and its own results take the place of the match's."""
        lesson, event = self.mirror.lesson, self._event
        return bool(lesson and event and event.phase != "over" and lesson.game == "trivia")

    def _next(self) -> list[Widget]:
        if not (self._in_quiz and self.mirror.house.host and (lesson := self.mirror.lesson)):
            return []
        session, keys = self.visit.session, (pygame.K_PAGEDOWN,)  # As a clicker sends.
        onward = self.sending(Steer("next", lesson.moment))
        slot = NEXT if self._match.seat is None else NEXT_FOR_A_PLAYER
        return [
            Button(
                slot,
                joined(" ", [lesson.next or t("WAIT"), "▶"]),
                onward,
                "green",
                key="next",
                default=True,
                enabled=bool(lesson.next),
                hotkeys=keys,
            ),
            *[Button(FINISH, t("FINISH"), partial(ask_to_finish, self.app, session), "red")]
            * (not self.visit.router.projecting),
        ]

    def _held(self) -> bool:
        """A pause keeps a match's last moment on show, though the match itself is over."""
        return bool(self._event and self._event.paused) and self._results_since is None

    def _settling(self, margin: float = 0) -> bool:
        return self.app.now - (self._results_since or 0) < SETTLE_SECONDS + margin

    def _pin(self, words: str, colour: str, needed: bool) -> None:
        if needed:
            self.app.toasts.add(words, colour, self.app.now, pinned=True)
        else:
            self.app.toasts.dismiss(words)

    def _table_terms(self) -> object:
        table = self.mirror.table
        return table and (table.game, table.options)

    def _free_seat(self, slot: Rect, scale: int = 1) -> list[Widget]:
        table = self.mirror.table
        if table is None or not table.open or self.mirror.me:
            return []
        return [Button(slot, t("SIT DOWN"), self.sending(Join(table.table)), "green", scale=scale)]

    def _last_tool(self) -> Button:
        """A host who shows an event's match to the room needs to stop it at once, more than to read its rules."""
        slot = FIRST_TOOL.move(-26 * len(self.tools()), 0)
        if (event := self._event) and self.mirror.house.host and (self._match.seat is None or event.paused):
            pause = pause_button(self.visit.session, event, Rect(slot.right - 58, slot.y, 58, slot.h))
            pause.default = not self._in_quiz
            return pause
        return Button(slot, "?", self._show_rules, "blue", key="rules", hotkeys=(pygame.K_F1,))

    def _show_rules(self) -> None:
        game = self.mirror.games[self._match.info.game]
        lesson = (
            self.mirror.lesson
            if self._in_event and self.mirror.lesson and self.mirror.lesson.game != "trivia"
            else None
        )
        title, lines = (lesson.parts[lesson.part], lesson.lines) if lesson else (game.title, game.card)
        self.app.push(Dialog(self.app, title.upper(), joined("\n", lines)))

    def _results_age(self) -> float:
        return self.scene.age(self._results_since or 0)

    def _play(self, move: Move, refused: Callable[[Refused], object] | None) -> None:
        def not_taken(refusal: Refused) -> None:
            if refusal.code != "stale":  # As the link fails. The move is then sent again.
                self._sent = None
            (refused or self.visit.session.complain)(refusal)

        if move.prompted and self._match.prompt and not (self._sent and self._sent[0] == self.step):
            self._sent = (self.step, self.app.now)
        self.visit.session.send(Play(move, self._match.info.match), not_taken if move.prompted else refused)

    def _wipe(self, key: str) -> None:
        if table := self.mirror.table:
            self.visit.session.send(Wipe(table.table, key))

    def _rematch(self) -> None:
        self.visit.session.send(Ready(True, self.visit.pick))
        self.visit.router.dismiss_result()
