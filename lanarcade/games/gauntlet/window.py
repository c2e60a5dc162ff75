"""The Gauntlet in the window: a mask across the table, and then a line-up of suspects."""

from datetime import datetime
from functools import partial

from pygame import Rect, Surface

from ...engine.model import GameEvent, Reply
from ...engine.phased import PhaseOpened
from ...engine.words import date, joined, plural, sentences, t
from ...protocol.messages import Update
from ...protocol.person import Person
from ...remote.mirror import MatchState
from ..cards.model import CARDS, SHARE, STEAL
from ..cards.window import Contender, card_tiles, draw_standoff, icon
from ..window_kit import App, Button, Scene, Sender, Tile, Touch, Widget, digit, look, sprite, text
from .backdrop import backdrop
from .model import Bout, GauntletView, Suspect

MASKS = Rect(232, 2, 176, 32)
CAPTION = Rect(8, 38, 624, 26)
HISTORY = Rect(222, 70, 196, 34)
HAND = Rect(140, 272, 360, 82)
UNMASKED = Rect(100, 262, 440, 84)
LINE_UP = Rect(8, 112, 624, 242)
ACCUSE = Rect(432, 72, 200, 34)  # Far from the cards, so that no press that was meant for one can land on it.
ENDED = Rect(100, 280, 440, 56)
_MOODS = {(SHARE, SHARE): "happy", (STEAL, SHARE): "smug"}


class GauntletScene(Scene[GauntletView]):
    toast_area = Rect(504, 250, 132, 106)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._accused: int | None = None

    def happen(self, update: Update) -> None:
        super().happen(update)
        rating, bests = self.view.rating, self.app.settings.bests
        if rating and self.mirror and self.seat is not None and rating.percent > bests.get("gauntlet", 0):
            bests["gauntlet"] = rating.percent
            self.app.settings_changed()

    def react(self, event: GameEvent) -> None:
        if isinstance(event, PhaseOpened):
            self.begin(1)
            self._accused = None
            bout = self.view.bouts[-1]
            if self.view.beat == "scored":
                self.app.play("lose" if bout.theirs[-1] == STEAL else bout.mine[-1].lower())
            elif self.view.beat not in ("choosing", "naming"):
                sounds = {"meeting": "go", "ended": "drumroll"}
                self.app.play(sounds.get(self.view.beat) or ("right" if bout.named else "wrong"))

    def widgets(self) -> list[Widget]:
        view, pay = self.view, self.view.payoffs.coins
        if view.beat == "naming":
            return self._line_up()
        if view.beat in ("ended", "unmasked") or self.seat is None:
            return []
        # Translators: What the card earns. "It" is the masked opponent.
        notes = [
            joined(
                "\n",
                (t("{coins} if it shares", coins=pay(mine, SHARE)), t("{coins} if it steals", coins=pay(mine, STEAL))),
            )
            for mine in (SHARE, STEAL)
        ]
        return card_tiles(HAND, CARDS[:2], notes, 2 * bool(self.match.prompt), None, self._reply)

    def draw(self, canvas: Surface) -> None:
        view, bout = self.view, self.view.bouts[-1]
        canvas.blit(backdrop())
        for number, slot in enumerate(look.grid(MASKS, view.masks, 1)):
            face = look.portrait(self._opponent(view.bouts[number] if number < len(view.bouts) else Bout()))
            look.place(canvas, look.faded(face, number < len(view.bouts)), center=slot.center)
        look.headline(canvas, view.caption, CAPTION, "white", 2)
        _draw_history(canvas, HISTORY, bout)
        if view.beat == "naming":
            return
        mine, theirs = draw_standoff(canvas, 320, self._contenders(bout))
        text.fit(canvas, plural(view.scores[0], "coin"), mine, "yellow", align="center", bold=True)
        text.fit(
            canvas,
            t("Mask {number} of {masks}", number=len(view.bouts), masks=view.masks),
            theirs,
            "lilac",
            align="center",
        )
        if view.beat == "ended":
            look.headline(canvas, t("WHO WAS IT?"), ENDED, scale=4)
        if bout.suspect is not None:
            look.panel(canvas, UNMASKED, "ink", "green" if bout.named else "red")
            bonus = t("Naming it pays {coins} more.", coins=view.bonus) if bout.named else ""
            won = t("You won {coins} of a possible {most}.", coins=bout.coins, most=bout.most_coins)
            words = joined("\n", (view.suspects[bout.suspect].about, sentences(won, bonus)))
            text.paragraph(canvas, words, UNMASKED.inflate(-16, -8), scale=2, align="center", middle=True)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        view = self.view
        day = view.day and date(datetime.fromisoformat(view.day).timestamp())
        look.panel(canvas, area, title=t("THE RUN OF {day}", day=day) if day else t("YOUR RUN"))
        for star in range(3):
            earned = bool(view.rating and star < view.rating.stars and age > 0.4 * (star + 1))
            look.place(canvas, look.faded(sprite("star", 2), earned), topleft=(area.x + 10 + 36 * star, area.y + 22))
        if self.seat is not None and (best := self.app.settings.bests.get("gauntlet")):
            text.fit(
                canvas,
                t("Your best: {number}%", number=best),
                Rect(area.x + 118, area.y + 24, area.w - 128, 28),
                "cyan",
                scale=2,
                align="right",
            )
        rows = look.grid(Rect(area.x + 8, area.y + 60, area.w - 16, area.h - 64), 1, view.masks, 0)
        for row, bout in zip(rows, view.bouts, strict=False):
            who = self._opponent(bout)
            look.place(canvas, look.portrait(who), midleft=row.midleft)
            text.fit(canvas, who.name, Rect(row.x + 38, row.y, 150, row.h), bold=True)
            look.place(canvas, sprite("check" if bout.named else "cross"), center=(row.x + 200, row.centery))
            coins = (
                t("{coins} of {most}", coins=bout.coins, most=bout.most_coins) if bout.most_coins else str(bout.coins)
            )
            text.fit(canvas, coins, row, "yellow", align="right")

    def _line_up(self) -> list[Widget]:
        """A suspect is picked and then named, so that a press too many for the cards spends nothing."""
        suspects, asked, accused = self.view.suspects, bool(self.match.prompt), self._accused
        widgets: list[Widget] = [
            Tile(
                slot,
                one.title,
                partial(self._accuse, index),
                "teal" if index == accused else "plum",
                paint=partial(_paint_suspect, one),
                enabled=asked,
                hotkeys=digit(index + 1) if index < 9 else (),
            )
            for index, (slot, one) in enumerate(
                zip(look.grid(LINE_UP, 2, -(-len(suspects) // 2)), suspects, strict=False)
            )
        ]
        if not asked:
            return widgets
        label = (
            t("PICK A SUSPECT")
            if accused is None
            else t("It was {strategy}!", strategy=suspects[accused].title).upper()
        )
        name = partial(self._reply, accused or 0)
        return [*widgets, Button(ACCUSE, label, name, "green", key="accuse", default=True, enabled=accused is not None)]

    def _accuse(self, suspect: int) -> None:
        self._accused = suspect

    def _reply(self, value: int) -> None:
        if self.match.prompt:
            self.play(Reply(self.match.prompt.id, value))

    def _opponent(self, bout: Bout) -> Person:
        if bout.suspect is None:
            return Person("", t("The mask"), "masked", 4)
        suspect = self.view.suspects[bout.suspect]
        return Person("", suspect.title, f"bot-{suspect.name}", 4)

    def _contenders(self, bout: Bout) -> list[Contender]:
        view, me, mask = self.view, self.match.person(0), self._opponent(bout)
        if view.beat != "scored":
            mood = "thinking" if bout.suspect is None else "happy" if bout.named else "robbed"
            return [Contender(me, mood, mine=True), Contender(mask, "smug", laid=view.beat == "choosing")]
        mine, theirs, age = bout.mine[-1], bout.theirs[-1], self.timer_age
        mood, won = _MOODS.get((mine, theirs), "robbed"), view.payoffs.coins(mine, theirs)
        return [
            Contender(me, mood, "", True, mine, age, won, mine=True),
            Contender(mask, "idle", "", True, theirs, age),
        ]


def _draw_history(canvas: Surface, area: Rect, bout: Bout) -> None:
    look.panel(canvas, area, "ink")
    for row, (label, cards) in zip(
        look.grid(area, 1, 2, 0), ((t("You"), bout.mine), (t("Mask"), bout.theirs)), strict=True
    ):
        text.fit(canvas, label, Rect(row.x + 3, row.y, 47, row.h), "lilac")
        for index, card in enumerate(cards):
            look.place(canvas, icon(card), midleft=(row.x + 50 + 16 * index, row.centery))


def _paint_suspect(suspect: Suspect, canvas: Surface, face: Rect, touch: Touch) -> None:
    who = look.face(f"bot-{suspect.name}", "smug" if touch.hovered or touch.focused else "idle", 1, "purple")
    look.place(canvas, who, midleft=(face.x + 5, face.centery))
    words = Rect(face.x + 42, face.y + 2, face.w - 46, 14)
    text.fit(canvas, suspect.title, words, "yellow", bold=True, shadow="ink")
    text.paragraph(canvas, suspect.about, Rect(words.bottomleft, (words.w, face.h - 17)))
