"""A party between its matches: the standings, the pick and the how-to, and at last the awards and the podium."""

from collections.abc import Hashable
from typing import Literal

from pygame import Rect, Surface

from lanarcade.engine.words import joined, t, tn, units
from lanarcade.protocol.messages import Offer
from lanarcade.protocol.requests import Pick, Vote

from ...gfx import look, scenery, text
from ...gfx.art import sprite
from ...session.visit import Visit
from ...ui.app import LIVELY, TICKING
from ...ui.buttons import Button
from ...ui.scroll import Scroll
from ...ui.widget import Widget
from ..night_picture import picture_button
from ..pick_name import pick_name_button
from ..regulars import nod_button
from .ceremony import SUSPENSE_SECONDS, draw_award, draw_ceremony
from .how_to import draw_how_to
from .interval import STRIP, draw_strip, progress_of
from .picking import cabinet_tiles, draw_picking
from .screen import FOOT, SIDE, STANDINGS, EventScreen
from .standings import LARGE_ROWS, draw_standings

TITLE = Rect(72, 1, 264, 26)
BOARD = Rect(8, 32, 624, 232)
BOUNTY = Rect(8, 238, 624, 26)
WHO_IS_BACK = Rect(372, 4, 134, 20)
TOASTS = Rect(70, 1, 490, 32)
COUNTDOWN = Rect(8, 280, 52, 38)
VOTERS = Rect(64, 282, 568, 34)
MOST_FACES = 17
PAGE_SECONDS = 3


class ShowScreen(EventScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._scroll = Scroll(2 * LARGE_ROWS, LARGE_ROWS)
        self._cheered = 0  # How many awards have had their sound.

    @property
    def step(self) -> Hashable:
        return super().step, self.event.how_to, bool(self.event.unrevealed), bool(self._offer)

    def widgets(self) -> list[Widget]:
        event, offer = self.event, self._offer
        if event.unrevealed:
            return self.tools()
        widgets: list[Widget] = []
        if offer and self._my_pick and not (offer.picked or event.paused):
            widgets = cabinet_tiles(offer, self.mirror.games, lambda game: self.visit.session.send(Pick(game)))
        elif event.how_to and self.mirror.standing and not self.mirror.house.host:
            widgets = [self._vote_button(FOOT.inflate(-400, 0), t("GOT IT"), "skip")]
        if not (self.mirror.standing and self.mirror.standing.points):
            widgets += pick_name_button(self.visit, WHO_IS_BACK)
        return widgets + super().widgets() + nod_button(self.visit, WHO_IS_BACK)

    def update(self) -> None:
        super().update()
        if self.event.awarding and self._cheered < len(self.event.prizes) and self._age() >= SUSPENSE_SECONDS:
            self._cheered = len(self.event.prizes)
            self.app.play("coin")

    def frame_interval(self) -> float:
        if (self.event.how_to and not self.event.paused) or (self._offer and self._age() < 1):
            return LIVELY
        return TICKING if self._turns_pages else super().frame_interval()

    def music(self) -> str:
        return "lobby" if self.visit.router.is_tv and not self.event.unrevealed else ""

    def toast_area(self) -> Rect:
        """Chat and notices keep off the points."""
        event = self.event
        return TOASTS if event.phase == "over" or event.how_to or self._offer else STRIP

    def toast_scale(self) -> int:
        return 2

    def draw(self, canvas: Surface) -> None:
        event = self.event
        canvas.blit(scenery.podium())
        if event.awarding:
            draw_award(canvas, event.prizes[-1], self._age())
        elif event.phase == "over" and not self._showing_all:
            draw_ceremony(canvas, event, self._standings(), self._partly, self._age())
        elif event.how_to:
            self._draw_how_to(canvas)
        elif offer := self._offer:
            self._draw_header(canvas, t("WHAT NEXT?"), progress_of(event))
            draw_picking(canvas, offer, self.mirror.games, self._my_pick, self._clock, self._age())
        else:
            self._draw_interval(canvas)

    @property
    def _beat(self) -> Hashable:
        return self.step, self._offer, self.event.unrevealed, self.event.awarding, len(self.event.prizes)

    def _sound(self) -> str:
        if self.event.phase == "over":
            return "drumroll" if self.event.unrevealed else "applause"
        return "" if not self._offer else "lock" if self._offer.picked else "go"

    def _scroll_buttons(self) -> list[Widget]:
        event = self.event
        if event.how_to or self._offer or self._turns_pages:
            return []
        return self._scroll.buttons(look.HEADER_RIGHT, 7, len(event.standings))

    def _closing_buttons(self) -> list[Button]:
        again = [self._vote_button(Rect(), t("PLAY AGAIN"), "play_again")]
        again *= bool(self.mirror.standing or self.mirror.house.host)
        return [*super()._closing_buttons(), *picture_button(self.visit), *again]

    def _draw_header(self, canvas: Surface, title: str, note: str) -> None:
        """Its letters stay large, to be read from a sofa."""
        look.header(canvas, "")
        left = text.fit(canvas, title, TITLE, "yellow", scale=2, least=2, bold=True, shadow="maroon").right + 18
        text.fit(canvas, note, Rect(left, 1, look.HEADER_RIGHT - left, 26), "lilac", scale=2, least=2)

    def _draw_interval(self, canvas: Surface) -> None:
        event, rows = self.event, self._standings()
        over, crowded = event.phase == "over", len(rows) > LARGE_ROWS
        # Translators: The blank is what the scores are counted in, such as POINTS or COINS.
        title = t("FINAL STANDINGS") if over else t("{units} SO FAR", units=units(event.unit).upper())
        self._draw_header(canvas, title, self._place() if self._partly and self.mirror.standing else "")
        coded = self._inviting() and not crowded
        board = Rect(BOARD.topleft, (STANDINGS.w if coded else BOARD.w, STANDINGS.h if over else BOARD.h))
        if event.bounty:
            board.h -= BOUNTY.h + 2
            _draw_bounty(canvas, BOUNTY, event.bounty)
        look.panel(canvas, board)
        if self._turns_pages:
            room = self._scroll.room
            first = int((self.app.now - self._since) // PAGE_SECONDS) % -(-len(rows) // room) * room
            rows = rows[first : first + room]
        draw_standings(canvas, board.inflate(-6, -6), self._scroll.shown(rows), self.mirror.welcome.player, 1 + crowded)
        if coded:
            self._draw_invitation(canvas, Rect(SIDE.x, BOARD.y, SIDE.w, board.h))
        if not over:
            address = self.visit.brief_address if self._inviting() and not coded else ""
            draw_strip(canvas, event, self.mirror.games, self._clock * (event.phase == "countdown"), address)
        if not (over or self.mirror.house.host or self.visit.router.is_tv):
            look.caption(canvas, self._advice(), FOOT.inflate(0, -8), "mist")

    def _draw_how_to(self, canvas: Surface) -> None:
        event = self.event
        title = self.mirror.games[event.games[event.stage]].title
        # Translators: How many have understood the rules, and pressed GOT IT.
        votes = tn(
            "{count} of {needed} have got it", "{count} of {needed} have got it", event.votes, needed=event.votes_needed
        )
        self._draw_header(canvas, title.upper(), votes)
        draw_how_to(canvas, event.steps, self._age(), event.twist)
        look.headline(canvas, self._clock, COUNTDOWN)
        shown = () if event.twist and event.steps[1:] else event.standings[:MOST_FACES]
        if event.bounty and not event.stage:  # No standings come before the first game, to say it under.
            _draw_bounty(canvas, VOTERS.inflate(0, -6).move(0, 4), event.bounty)
            shown = ()
        for slot, one in zip(look.grid(VOTERS, MOST_FACES, 1, 0), shown, strict=False):
            face = look.faded(look.portrait(one.person, "happy" if one.person.ready else "thinking"), one.person.ready)
            look.place(canvas, face, midbottom=slot.midbottom)

    def _vote_button(self, slot: Rect, label: str, to: Literal["skip", "play_again"]) -> Button:
        event, mine = self.event, self.mirror.standing
        voted = bool(mine and mine.person.ready)
        words = joined(" ", [label, f"({event.votes}/{event.votes_needed})"]) if event.votes else label
        return Button(slot, words, self.sending(Vote(to)), "orange", key=label, enabled=not voted, default=to == "skip")

    @property
    def _offer(self) -> Offer | None:
        return self.event.offer if self.event.offer and self.event.offer.shown else None

    @property
    def _my_pick(self) -> bool:
        return bool(self.event.offer and self.event.offer.picker.player == self.mirror.welcome.player)

    @property
    def _turns_pages(self) -> bool:
        """Nobody stands by the TV to scroll it."""
        event = self.event
        return self.visit.router.is_tv and event.phase != "over" and len(event.standings) > self._scroll.room

    @property
    def _clock(self) -> str:
        return "II" if self.event.paused else str(self._seconds_left())


def _draw_bounty(canvas: Surface, area: Rect, words: str) -> None:
    look.panel(canvas, area, "ink", "gold")
    crown = look.place(canvas, sprite("crown", 2), midleft=(area.x + 6, area.centery + 1))
    line = Rect(crown.right + 2, area.y, area.right - crown.right - 6, area.h)
    text.fit(canvas, words, line, "yellow", scale=2, align="center")
