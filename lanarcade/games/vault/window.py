"""The Vault in the window: two finalists, and the crowd's bets below them."""

import math
from functools import partial

from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...engine.words import plural, signed, t
from ..cards.model import LABELS, STEAL, TRAP
from ..cards.window import FLIP_SECONDS, Contender, card_tiles, draw_standoff
from ..window_kit import Button, Scene, Tile, Touch, Widget, digit, look, motion, sprite, text
from .backdrop import backdrop
from .model import BeatBegan, Bet, BetPlaced, CardLaid, PlayCard, Plead, Pleaded, VaultView, Wager
from .stakes import ENDINGS, ODDS
from .wording import steals, terms, trap_terms

HEADLINE = Rect(70, 3, 428, 32)
DETAIL = Rect(8, 36, 624, 24)
TIMER = Rect(250, 64, 140, 7)
POT = Rect(270, 207, 100, 32)
BETS = Rect(8, 272, 624, 82)
ASKING = Rect(8, 247, 624, 24)
STAKES = Rect(300, 248, 332, 22)
PLEAS = Rect(8, 250, 624, 22)
HAND = Rect(82, 276, 476, 78)
MOST_BACKERS = 3
_SOUNDS = {"opening": "applause", "pleading": "go", "sealed": "drumroll", "first": "flip", "paid": "coin"}
_NOTES = {
    "SHARE": t("Half each, if they share too"),
    "STEAL": t("All of it, unless they steal too"),
    "TRAP": t("Rob a thief"),
}


def _thief(name: str, room: int) -> str:
    """For large letters, the name is cut and not the deed. If too little of it would be left, it stays whole."""
    names = [name, *(f"{name[:length].rstrip()}…" for length in range(len(name) - 1, 2, -1))]
    return next((words for words in map(steals, names) if text.width(words, 2) <= room), steals(name))


class VaultScene(Scene[VaultView]):
    toast_area = Rect(4, 62, 104, 136)
    pause_area = Rect(270, 62, 100, 25)

    def react(self, event: GameEvent) -> None:
        if isinstance(event, BeatBegan):
            self.begin(2 if event.beat == "pleading" else self.match.seconds)
            stolen = any(one.card == STEAL for one in self.view.finalists)
            self.app.play(_SOUNDS.get(event.beat) or ("gasp" if stolen else "applause"))
        elif isinstance(event, Pleaded | CardLaid | BetPlaced):
            self.app.play("chat" if isinstance(event, Pleaded) else "lock" if isinstance(event, CardLaid) else "coin")

    def widgets(self) -> list[Widget]:
        view, wager = self.view, self._wager
        if self._playing_a_card:
            live, notes = len(view.cards) * bool(self.match.prompt), [_NOTES[card] for card in view.cards]
            return [
                *card_tiles(HAND, view.cards, notes, live, view.card, lambda n: self.play(PlayCard(view.cards[n]))),
                *(
                    Button(slot, words, partial(self.play, Plead(index)), "teal", "chat")
                    for index, (slot, words) in enumerate(zip(look.grid(PLEAS, 4, 1), view.pleas, strict=True))
                ),
            ]
        if not self.match.prompt:
            return []
        widgets: list[Widget] = [
            Tile(
                slot,
                view.endings[ending],
                partial(self.play, Bet(ending)),
                "gold" if wager and wager.ending == ending else "plum",
                paint=partial(self._paint_ending, ending),
                key=f"ending {ending}",
                hotkeys=digit(ending + 1),
            )
            for ending, slot in enumerate(look.grid(BETS, len(view.endings), 1))
        ]
        if wager:
            widgets += [
                Button(
                    slot,
                    str(stake),
                    partial(self.play, Bet(wager.ending, stake)),
                    "green",
                    "coin.0",
                    key=f"stake {stake}",
                )
                for stake, slot in enumerate(look.grid(STAKES, view.most_stake + 1, 1))
            ]
        return widgets

    def draw(self, canvas: Surface) -> None:
        view, age = self.view, self.timer_age
        canvas.blit(backdrop())
        if view.beat == "opening":
            swing = motion.ease(motion.progress(age, 1, 3))
            look.place(canvas, sprite("game.vault", 4), center=(320 + motion.shake(age, 1), 176 - round(300 * swing)))
        tremble = round(math.sin(age * 40) * 1.5) if view.beat in ("sealed", "first") else 0
        details = draw_standoff(canvas, 320, [self._contender(side) for side in (0, 1)], tremble)
        for area, one in zip(details, view.finalists, strict=True):
            text.fit(canvas, plural(view.total(one.seat), "point"), area, "yellow", scale=2, least=2, align="center")
        look.headline(canvas, str(view.pot), POT)
        if view.beat not in ("first", "second") or age > FLIP_SECONDS:
            look.headline(canvas, view.headline, HEADLINE)
            self._draw_detail(canvas)
        if view.beat == "pleading":
            self.draw_timer(canvas, TIMER)
        if not self._playing_a_card:
            self._draw_bets(canvas)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        view = self.view
        look.panel(canvas, area, title=view.headline)
        rows = look.grid(Rect(area.x + 8, area.y + 20, area.w - 16, area.h - 26), 1, 10, 0)
        for row, seat in zip(rows, sorted(range(len(view.scores)), key=view.total, reverse=True), strict=False):
            side, wager = view.side_of(seat), view.wagers[seat]
            card = None if side is None else view.finalists[side].card
            # Translators: A bet of so many points.
            did = LABELS[card] if card else t("Bet {stake}", stake=wager.stake) if wager else ""
            look.name_tag(canvas, self.match.person(seat), Rect(row.x, row.y, 150, row.h), align="left")
            text.fit(canvas, did, Rect(row.x + 160, row.y, 70, row.h), "mist")
            text.fit(canvas, signed(view.scores[seat]), row, "yellow", align="right", bold=True)

    @property
    def _wager(self) -> Wager | None:
        return None if self.seat is None else self.view.wagers[self.seat]

    @property
    def _playing_a_card(self) -> bool:
        return self.view.beat == "pleading" and self.view.side_of(self.seat) is not None

    def _contender(self, side: int) -> Contender:
        view, one = self.view, self.view.finalists[side]
        won = view.scores[one.seat] if view.finalists[1].card else None
        mood = "locked" if one.laid else "thinking" if view.beat == "pleading" else "idle"
        if won is not None:
            mood = "robbed" if won <= 0 else "smug" if won == view.pot else "happy"
        turning = view.beat == "second" if side else view.beat == "first"
        return Contender(
            self.match.person(one.seat),
            mood,
            "" if one.plea is None else view.pleas[one.plea],
            one.laid or view.beat not in ("opening", "pleading"),
            one.card,
            self.timer_age if turning else max(self.timer_age, FLIP_SECONDS) if view.beat == "second" else 1000,
            won,
            mine=one.seat == self.seat,
        )

    def _draw_detail(self, canvas: Surface) -> None:
        """The TRAP, which only two alone have, is explained where the bets would be."""
        view = self.view
        look.caption(canvas, terms(view.pot) if view.beat == "pleading" else view.detail, DETAIL, scale=2)
        if view.beat == "pleading" and TRAP in view.cards and not self._playing_a_card:
            look.caption(canvas, trap_terms(view.pot), ASKING, scale=2)

    def _draw_bets(self, canvas: Surface) -> None:
        view, wager = self.view, self._wager
        if self.match.prompt and wager:
            text.fit(
                canvas,
                t("How many points do you bet?"),
                Rect(8, 248, 284, 22),
                "yellow",
                scale=2,
                align="right",
                outline="ink",
            )
        elif view.endings:
            words = (
                t("What will they do? A right bet pays {odds} to 1.", odds=ODDS)
                if self.match.prompt
                else t("THE CROWD'S BETS")
            )
            look.caption(canvas, words, ASKING, "yellow", scale=2)
        for ending, slot in enumerate(look.grid(BETS, len(ENDINGS), 1)[: len(view.endings) * (not self.match.prompt)]):
            first = view.finalists[0].card
            ruled_out = view.ending not in (None, ending) or first not in (None, ENDINGS[ending][0])
            face = look.block(canvas, slot, "green" if ending == view.ending else "plum")
            self._paint_ending(ending, canvas, face, Touch(False, False, False))
            if ruled_out:
                look.dim(canvas, slot)

    def _paint_ending(self, ending: int, canvas: Surface, face: Rect, touch: Touch) -> None:
        view = self.view
        words, label = Rect(face.x + 2, face.y - 2, face.w - 4, 24), view.endings[ending]
        if ENDINGS[ending].count(STEAL) == 1:
            label = _thief(self.match.person(view.finalists[ENDINGS[ending].index(STEAL)].seat).name, words.w - 2)
        text.fit(canvas, label, words, scale=2, align="center", shadow="ink")
        for side, card in enumerate(ENDINGS[ending]):
            look.place(canvas, sprite(f"card.{card.lower()}.mini"), topleft=(face.x + 3 + 24 * side, face.y + 22))
        backers = [(seat, wager) for seat, wager in enumerate(view.wagers) if wager and wager.ending == ending]
        shown = backers[:MOST_BACKERS] if view.backers[ending] <= MOST_BACKERS else backers[: MOST_BACKERS - 1]
        for index, (seat, wager) in enumerate(shown):
            mood = "idle" if view.ending is None else "happy" if view.ending == ending else "robbed"
            foot = (face.x + 53 + 32 * index, face.bottom)
            who = look.place(canvas, look.portrait(self.match.person(seat), mood), bottomleft=foot)
            stake = str(wager.stake) if view.ending is None else signed(view.scores[seat])
            text.write(canvas, stake, (who.centerx, who.y - 10), "yellow", scale=2, anchor="center", outline="ink")
        if more := view.backers[ending] - len(shown):
            corner = (face.right - 2, face.bottom - 14)
            text.write(canvas, f"+{more}", corner, scale=2, anchor="midright", outline="ink")
