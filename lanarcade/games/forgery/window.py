"""Forgery in the window: the picture on its easel, and the artists on either side of it."""

from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from ...engine.drawing import PATTERNED_INKS, WIDTH
from ...engine.model import GameEvent, Reply
from ...engine.words import signed, t
from ...remote.mirror import MatchState
from ..window_kit import (
    App,
    Button,
    PadScene,
    Point,
    Sender,
    Tile,
    Touch,
    Widget,
    digit,
    drawing,
    hang,
    hung_spots,
    look,
    motion,
    sprite,
    text,
)
from .backdrop import SHEET, backdrop
from .card_holder import CardHolder
from .model import Answered, BeatBegan, ForgeryView, Sketched

HEADLINE = Rect(70, 2, 428, 30)
PLAQUE = Rect(160, 289, 320, 26)
TIMER = Rect(494, 299, 98, 10)
ROUND = Rect(4, 292, 92, 24)
DETAIL = Rect(8, 324, 624, 28)
HINT = Rect(236, 324, 398, 28)
REDO, HAND_IN = Rect(374, 318, 100, 38), Rect(480, 318, 154, 38)
COLUMNS = Rect(3, 36, 146, 252), Rect(491, 36, 146, 252)
WIPE = (150, 294)
REPLAY_SHARE = 0.9  # Of the beat. The whole picture rests for what is left.
_SOUNDS = {"briefing": "flip", "voting": "go", "votes": "drumroll", "naming": "go", "sold": "gavel", "wiped": "wipe"}


class ForgeryScene(PadScene[ForgeryView]):
    toast_area = Rect(164, 74, 312, 60)
    glimpse_area = Rect()
    pause_area = Rect(220, 46, 200, 25)
    sheet = SHEET

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._card = CardHolder(app)
        self._peeked = 0  # The last sheet whose card has been seen.
        self._replayed = 0  # How many strokes of the replay have been sounded.
        self._scratched = 0.0

    def react(self, event: GameEvent) -> None:
        view = self.view
        if isinstance(event, BeatBegan):
            self.begin(
                0.4 if view.beat in ("briefing", "drawing", "voting", "waiting", "naming") else self.match.seconds
            )
            if event.beat == "drawing":
                self.app.play("go" if view.artist == self.seat else "ready")
            elif event.beat == "unmasked":
                self.app.play("snap" if view.caught else "gasp")
            elif event.beat in _SOUNDS:
                self.app.play(_SOUNDS[event.beat])
        elif isinstance(event, Answered) and view.beat in ("briefing", "voting"):
            self.app.play("lock")
        elif isinstance(event, Sketched) and self.app.now - self._scratched > 0.12:
            self._scratched = self.app.now
            self.app.play("pencil")

    def handle(self, event: pygame.Event) -> bool:
        return self._card.handle(event) or super().handle(event)

    def update(self) -> None:
        super().update()
        view, prompt = self.view, self.match.prompt
        if self._card.shows(self.is_public) and view.beat == "briefing" and prompt and self._peeked != view.sheet:
            self._peeked = view.sheet
            self.play(Reply(prompt.id, 0))
        if (count := len(self._shown().split()) * (view.beat == "replay")) > self._replayed:
            self.app.play(f"scribble-{1 + 5 * count // len(view.strokes.split())}")
        self._replayed = count

    def widgets(self) -> list[Widget]:
        view, prompt = self.view, self.match.prompt
        if pad := self.pad:
            return [
                # Translators: Rubs out the player's stroke, so that they can draw it again.
                Button(REDO, t("REDO"), pad.undo, scale=2, enabled=bool(pad.strokes), hotkeys=(pygame.K_BACKSPACE,)),
                self.hand_in_button(HAND_IN, pad),
            ]
        if prompt and view.beat == "naming":
            return [
                Tile(slot, word, partial(self.play, Reply(prompt.id, index)), paint=partial(_paint_word, word))
                for index, (slot, word) in enumerate(zip(_slots(len(view.words)), view.words, strict=True))
            ]
        if not (prompt and view.beat == "voting"):
            return []
        choices = [seat for seat in view.suspects if seat != self.seat]
        return [
            Tile(
                slot,
                self.name(seat),
                partial(self.play, Reply(prompt.id, choices.index(seat))),
                paint=partial(self._paint_artist, seat),
                key=f"suspect {seat}",
                hotkeys=digit(choices.index(seat) + 1),
            )
            for seat, slot in zip(view.order, _slots(len(view.order)), strict=True)
            if seat in choices
        ]

    def wipe_spots(self) -> dict[str, Point]:
        """Clear of the sheet, where a host who is drawing would press it by accident."""
        return {exhibit.key: WIPE for exhibit in self.match.exhibits}

    def draw(self, canvas: Surface) -> None:
        view, age = self.view, self.timer_age
        canvas.blit(backdrop())
        self._draw_sheet(canvas)
        look.headline(canvas, self._headline(), HEADLINE.move(motion.shake(age) * (view.beat == "unmasked"), 0))
        look.panel(canvas, PLAQUE, "yellow" if view.word else "gold", "yellow")
        text.fit(canvas, (view.word or view.category).upper(), PLAQUE, "ink", scale=2, align="center", bold=True)
        look.caption(canvas, t("{number} of {total}", number=view.round, total=view.rounds), ROUND, "mist", scale=2)
        if view.beat in ("briefing", "drawing", "voting", "naming"):
            self.draw_timer(canvas, TIMER)
        if view.beat == "naming":
            for slot, word in zip(_slots(len(view.words)), view.words, strict=True):
                _paint_word(word, canvas, look.block(canvas, slot, "dusk"), None)
        else:
            self._draw_artists(canvas)
        if self._has_card:
            self._card.draw(canvas, text.said(view.card or "").strip(), self.is_public)
        if not self.pad:
            look.caption(canvas, self._detail(), HINT if self._has_card else DETAIL, scale=2)
        if view.beat == "sold" and view.earned and max(view.earned):
            motion.confetti(canvas, age)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        look.panel(canvas, area, title=t("THE GALLERY"))
        hang(canvas, _wall(area), self.view.gallery, self.match)

    def recap_wipe_spots(self, area: Rect) -> dict[str, Point]:
        return hung_spots(_wall(area), self.view.gallery)

    @property
    def _has_card(self) -> bool:
        return self.view.card is not None and self.view.beat in ("briefing", "drawing", "voting")

    def _headline(self) -> str:
        view, shown = self.view, self._shown()
        if view.beat == "replay" and shown:
            return self.name(_seat_of(shown.split()[-1]))
        return t("Your turn! One stroke") if self.pad else view.headline

    def _detail(self) -> str:
        view = self.view
        if view.beat == "drawing" and view.up_next is not None and view.up_next == self.seat:
            return t("You are next!")
        return t("Press whoever you suspect.") if view.beat == "voting" and self.match.prompt else view.detail

    def _shown(self) -> str:
        """The strokes that are on the sheet just now."""
        view = self.view
        if view.beat != "replay":
            return f"{view.strokes} {self.pad.strokes if self.pad else view.wet}".strip()
        strokes = view.strokes.split()
        whole, part = divmod(len(strokes) * self.timer_age / (self.match.seconds * REPLAY_SHARE or 1), 1)
        begun = [one[: 5 + 4 * int(len(one) // 4 * part * 1.6)] for one in strokes[int(whole) : int(whole) + 1]]
        return " ".join(strokes[: int(whole)] + begun)

    def _draw_sheet(self, canvas: Surface) -> None:
        view, age = self.view, self.timer_age
        if view.beat == "unmasked" and view.forger is not None:
            canvas.blit(_singled_out(view.strokes, PATTERNED_INKS[view.forger]), SHEET)
            drop = round(40 * (1 - motion.ease(motion.progress(age, 0, 0.4))))
            look.place(canvas, sprite("forgery.mask", 2), topleft=(SHEET.x + 4, SHEET.y + 4 - drop))
        else:
            canvas.blit(drawing.picture_of(self._shown(), SHEET.size), SHEET)
        if view.beat == "briefing":
            look.place(canvas, sprite("forgery.card", 3), center=(320, 128))
            # Translators: The category's name follows on the next line.
            text.fit(canvas, t("The category is"), Rect(160, 198, 320, 24), "plum", scale=2, align="center")
            text.fit(canvas, view.category, Rect(164, 224, 312, 44), "ink", scale=4, align="center", bold=True)
        elif view.beat == "drawing" and view.wet and not self.pad:
            x, y = (round(along * SHEET.w / WIDTH) for along in bytes.fromhex(view.wet[-4:]))
            brush = sprite("brush", 2, drawing.colour_of(view.wet[0]))
            look.place(canvas, brush, bottomleft=(SHEET.x + x, SHEET.y + y))
        elif view.beat == "unmasked" and view.forger in view.suspects and age > 1:
            words, colour = (t("CAUGHT!"), "red") if view.caught else (t("ESCAPED!"), "green")
            size = 4 + round(4 * (1 - motion.progress(age, 1, 1.15)))
            look.headline(canvas, words, Rect(110, 222, 420, 64), colour, size)
        elif view.beat == "sold" and age < 3:
            look.headline(canvas, view.word.upper(), Rect(SHEET.x, SHEET.bottom - 48, SHEET.w, 44), scale=4)

    def _draw_artists(self, canvas: Surface) -> None:
        view, shown = self.view, self._shown()
        active = _seat_of(shown.split()[-1]) if view.beat == "replay" and shown else view.artist
        for seat, slot in zip(view.order, _slots(len(view.order)), strict=True):
            edge = "yellow" if seat == active else "red" if seat == view.forger else "plum"
            look.panel(canvas, slot, {"yellow": "brown", "red": "maroon"}.get(edge, "night"), edge)
            self._paint_artist(seat, canvas, slot.inflate(-2, -2), None)
            if seat in view.gone and not view.votes:  # The votes against a leaver must still be legible.
                look.dim(canvas, slot)

    def _paint_artist(self, seat: int, canvas: Surface, face: Rect, touch: Touch | None) -> None:
        view, person = self.view, self.match.person(seat)
        look.place(canvas, look.portrait(person, self._mood(seat)), midleft=(face.x + 1, face.centery))
        upper, lower = look.grid(Rect(face.x + 35, face.centery - 22, face.w - 37, 44), 1, 2, 0)
        text.fit(canvas, person.name, upper, "yellow" if seat == self.seat else "white", scale=2, least=2)
        cast = view.votes[: 1 + int(self.timer_age * 5)] if view.beat == "votes" else view.votes
        if not view.earned and (accusers := [voter for voter, accused in cast if accused == seat]):
            for index, voter in enumerate(accusers):
                head = pygame.transform.scale(look.portrait(self.match.person(voter), "smug"), (24, 24))
                look.place(canvas, head, midleft=(lower.x + index * min(22, 72 // len(accusers)), lower.centery))
            text.fit(canvas, str(len(accusers)), lower, "pink", scale=2, align="right", bold=True)
            return
        if view.earned and view.earned[seat]:
            text.fit(canvas, signed(view.earned[seat]), lower, "lime", scale=2, bold=True)
        else:
            look.place(canvas, drawing.swatch(PATTERNED_INKS[seat], 56), midleft=lower.midleft)
        if seat in view.answered or person.away:
            look.place(canvas, sprite("plug" if person.away else "check"), midleft=(lower.x + 60, lower.centery))
        if view.earned or not view.votes:  # Beside the counts of votes, a score would be taken for one.
            text.fit(canvas, str(view.scores[seat]), lower, "yellow", scale=2, align="right", bold=True)

    def _mood(self, seat: int) -> str:
        view = self.view
        if view.earned:
            return "robbed" if not view.earned[seat] else "smug" if seat == view.forger else "happy"
        if seat == view.forger:
            return "robbed" if view.caught else "smug"
        if seat in view.answered:
            return "locked"
        return "thinking" if seat == view.artist or view.beat == "voting" else "idle"


def _wall(recap: Rect) -> Rect:
    return Rect(recap.x + 6, recap.y + 20, recap.w - 12, recap.h - 26)


def _seat_of(stroke: str) -> int:
    return PATTERNED_INKS.index(stroke[0])


@lru_cache(maxsize=16)
def _slots(count: int) -> list[Rect]:
    """Down the left of the easel, and then down the right."""
    rows = (count + 1) // 2
    height = min(rows * 60, COLUMNS[0].h)
    columns = [look.grid(column.inflate(0, height - column.h), 1, rows, 3) for column in COLUMNS]
    return [*columns[0], *columns[1]][:count]


@lru_cache(maxsize=1)
def _singled_out(strokes: str, ink: str) -> Surface:
    image = drawing.picture_of("", SHEET.size).copy()
    image.blit(look.faded(drawing.picture_of(strokes, SHEET.size), lit=False))
    drawing.paint(image, " ".join(stroke for stroke in strokes.split() if stroke[0] == ink))
    return image


def _paint_word(word: str, canvas: Surface, face: Rect, touch: Touch | None) -> None:
    text.paragraph(canvas, word, face.inflate(-4, 0), scale=2, align="center", middle=True)
