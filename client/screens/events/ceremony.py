"""The end of a party: its awards one at a time, and then its podium from the bottom up."""

from collections.abc import Sequence

from pygame import Rect, Surface, transform

from lanarcade.engine.words import listed, ordinal, plural, t
from lanarcade.protocol.messages import LiveEvent, Prize, Standing

from ...gfx import look, motion, text
from ...gfx.art import has_sprite, sprite
from .finale import winners_headline

HEADLINE = Rect(40, 26, 560, 40)
STEPS, AWARDS = Rect(8, 70, 396, 248), Rect(412, 70, 220, 248)
TROPHY = Rect(24, 84, 180, 180)
WINNERS = Rect(216, 84, 412, 180)
FEAT = Rect(8, 282, 624, 40)
LINE, NUMBER_HEIGHT = 24, 22  # On a step.
SUSPENSE_SECONDS = 1.1  # An award is named before its winner is.
_METALS = ("gold", "slate", "orange")


def draw_award(canvas: Surface, prize: Prize, age: float) -> None:
    look.headline(canvas, prize.title.upper(), HEADLINE, scale=4)
    look.panel(canvas, TROPHY, "ink", "gold")
    drop = round(24 * (1 - motion.ease(motion.progress(age, 0, 0.5))))
    look.place(canvas, _art(prize, 128), center=(TROPHY.centerx, TROPHY.centery - drop))
    if age < SUSPENSE_SECONDS:
        look.place(canvas, look.face("masked", "idle", 4, "slate"), midbottom=(WINNERS.centerx, WINNERS.bottom - 50))
        look.headline(canvas, "???", Rect(WINNERS.x, WINNERS.bottom - 48, WINNERS.w, 48), "white")
        return
    pop = motion.progress(age, SUSPENSE_SECONDS, SUSPENSE_SECONDS + 0.5)
    for slot, person in zip(look.grid(WINNERS, len(prize.winners), 1), prize.winners, strict=True):
        foot = (slot.centerx, slot.bottom - 50 - round(12 * motion.hop(pop)))
        motion.burst(
            canvas, look.place(canvas, look.portrait(person, "smug", 4), midbottom=foot).center, pop, 90, "yellow"
        )
        plate = Rect(slot.x, slot.bottom - 48, slot.w, 48)
        look.panel(canvas, plate, "ink", look.colour_of(person))
        text.fit(canvas, person.name, plate.inflate(-8, 0), scale=3, least=2, align="center", bold=True)
    look.caption(canvas, prize.feat, FEAT, "yellow", scale=3)


def draw_ceremony(canvas: Surface, event: LiveEvent, standings: Sequence[Standing], partly: bool, age: float) -> None:
    """`age` counts from when the latest place was shown. With `partly`, there are more standings than are given."""
    if event.unrevealed:
        next_up = t("IN {place} PLACE…", place=ordinal(event.unrevealed).upper())
        words = t("AND THE WINNER IS…") if event.unrevealed == 1 else next_up
    else:
        words = winners_headline(event, partly)
        motion.confetti(canvas, age)
    look.headline(canvas, words, HEADLINE, scale=4)
    steps = [tied for place in (2, 1, 3) if (tied := [one for one in standings if one.place == place])]
    area = STEPS if event.prizes else STEPS.union(AWARDS)
    area = area.inflate(min(200 * len(steps) - area.w, 0), 0)
    for slot, tied in zip(look.grid(area, max(len(steps), 1), 1, 2), steps, strict=False):
        _draw_step(canvas, slot, tied, event, age)
    for row, prize in zip(look.grid(AWARDS, 1, max(len(event.prizes), 5), 2), event.prizes, strict=False):
        _draw_given(canvas, row, prize)


def _draw_step(canvas: Surface, slot: Rect, tied: Sequence[Standing], event: LiveEvent, age: float) -> None:
    """A masked step shows nothing of anyone's: no colour, no emblem, and not how many share it."""
    place = tied[0].place
    height = 170 - 22 * place
    step = Rect(slot.x, slot.bottom - height, slot.w, height)
    masked, won = place <= event.unrevealed, not event.unrevealed and place == 1
    if masked:
        look.place(canvas, look.face("masked", "idle", 2, "slate"), midbottom=(step.centerx, step.y + 1))
    for index, one in enumerate(shown := () if masked else tied[:4]):
        jump = round(8 * motion.hop((age * 2 + index / 3) % 1)) if won and age < 3 else 0
        foot = (step.x + 16 + (step.w - 32) * (2 * index + 1) // (2 * len(shown)), step.y + 1 - jump)
        head = look.place(canvas, look.portrait(one.person, "happy" if won else "smug", 2), midbottom=foot)
        if won:
            look.place(canvas, sprite("trophy"), midbottom=head.midtop)
    face = look.block(canvas, step, _METALS[place - 1])
    room = Rect(face.x + 8, 0, face.w - 16, 0)
    most_lines = max((face.h - NUMBER_HEIGHT) // LINE - 1, 2)
    names = "???" if masked else _names([one.person.name for one in tied], room.w, most_lines)
    room.h = LINE * min(max(len(text.wrap(names, room.w, 2)), 2), most_lines)
    room.bottom = face.bottom - 2 - LINE
    plate = Rect(face.x + 2, room.y, face.w - 4, room.h + LINE)
    number = Rect(face.x, face.y, face.w, plate.y - face.y)
    look.headline(canvas, str(place), number, "white", 3 if number.h > 36 else 2)
    look.rounded(canvas, "ink", plate)
    text.paragraph(canvas, names, room, scale=2, least=2, align="center", middle=True)
    if not masked:
        score = Rect(plate.x, plate.bottom - 24, plate.w, 24)
        text.fit(canvas, plural(tied[0].points, event.unit), score, "yellow", scale=2, least=2, align="center")


def _draw_given(canvas: Surface, row: Rect, prize: Prize) -> None:
    look.panel(canvas, row, "ink", "gold")
    look.place(canvas, _art(prize, 32), center=(row.x + 19, row.centery))
    upper = Rect(row.x + 38, row.centery - 22, row.w - 40, 24)
    text.fit(canvas, prize.title, upper, "yellow", scale=2, least=2)
    lower, names = upper.move(0, 19), listed([one.name for one in prize.winners])
    if prize.winners[1:] and text.width(names, 2) > lower.w:  # Their faces say it in less room.
        for index, person in enumerate(prize.winners):
            head = look.portrait(person, "smug")
            canvas.blit(head, (lower.x + 34 * index, lower.y + 2), (0, 6, head.width, row.bottom - lower.y - 3))
    else:
        text.fit(canvas, names, lower, scale=2, least=2)


def _names(names: list[str], width: int, most_lines: int) -> str:
    """A line each, if there is room, so that no name is split."""
    for words in ("\n".join(names), listed(names)):
        if not names[1:] or len(text.wrap(words, width, 2)) <= most_lines:
            return words
    # Translators: So many people tie for one place.
    return t("Shared by {players}", players=len(names))


def _art(prize: Prize, size: int) -> Surface:
    name = prize.sprite if has_sprite(prize.sprite) else "crown"
    if times := size // max(sprite(name).size):
        return sprite(name, times)
    return transform.scale(sprite(name), sprite(name).get_rect().fit(Rect(0, 0, size, size)).size)
