"""The picture that a night ends with. It needs no window, so a server's child process draws it too."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from random import Random

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Rect, Surface

from lanarcade.engine.drawing import Drawing
from lanarcade.engine.verdict import victory
from lanarcade.engine.words import date, joined, listed, ordinal, plural, t, tn
from lanarcade.protocol.messages import Prize
from lanarcade.records.record import Night, Placed
from lanarcade.reports.night_picture import Poster

from .gfx import look, scenery, text
from .gfx.art import PALETTE, has_sprite, sprite
from .gfx.dither import beam, fade, glow
from .gfx.drawing import picture_of

WIDTH, ENLARGED = 480, 3
MOST_ON_STEPS, MOST_IN_CROWD, MOST_DRAWINGS = 5, 48, 12
_INSIDE = Rect(16, 0, WIDTH - 32, 0)
_STAGE_HEIGHT, _HEADING = 352, 30
_STEPS = ("gold", "slate", "orange")
_PAPERS = ("red", "yellow", "cyan", "pink", "green", "purple")

_Band = tuple[int, Callable[[Surface, Rect], None]]  # Its height, and what draws it.


def png_of(poster: Poster) -> bytes:
    return as_png(draw_poster(poster))


def as_png(drawn: Surface) -> bytes:
    image = Image.frombytes("RGB", drawn.size, pygame.image.tobytes(drawn, "RGB")).quantize(dither=Image.Dither.NONE)
    enlarged = image.resize((image.width * ENLARGED, image.height * ENLARGED), Image.Resampling.NEAREST)
    enlarged.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def draw_poster(poster: Poster) -> Surface:
    """It is as tall as it needs to be."""
    on_steps = _on_steps(poster.night.places)
    bands: list[_Band] = [
        (_STAGE_HEIGHT, partial(_draw_stage, poster, on_steps)),
        *_crowd(poster.night.places[len(on_steps) :]),
        *_awards(poster.prizes),
        *_gallery(poster.drawings),
        (46, partial(_draw_foot, poster)),
    ]
    canvas, top = Surface((WIDTH, sum(height for height, _ in bands))), 0
    look.fill(canvas, "night", canvas.get_rect())
    for y in range(_STAGE_HEIGHT + 6, canvas.height, 14):
        for x in range(y % 28 // 14 * 14, WIDTH, 28):
            look.fill(canvas, "dusk", (x, y, 2, 2))
    for height, draw in bands:
        draw(canvas, Rect(_INSIDE.x, top, _INSIDE.w, height))
        top += height
    _draw_frame(canvas)
    return canvas


def _on_steps(places: Sequence[Placed]) -> Sequence[Placed]:
    """A tie that does not fit stays together in the crowd, unless it is for first."""
    count = 0
    for place, tied in groupby(places, lambda one: one.place):
        size = len(list(tied))
        if place > len(_STEPS) or count + size > MOST_ON_STEPS:
            break
        count += size
    return places[: count or MOST_ON_STEPS]


def _draw_stage(poster: Poster, on_steps: Sequence[Placed], canvas: Surface, area: Rect) -> None:
    night, floor, chance = poster.night, area.bottom - 12, Random(poster.night.event)
    canvas.set_clip((0, 0, WIDTH, area.bottom))
    scenery.sunburst(canvas, "dusk", area.centerx, 196, 18)
    glow(canvas, "plum", 4, (area.centerx - 130, 76, 260, 240))
    glow(canvas, "plum", 10, (area.centerx - 84, 112, 168, 168))
    for x, target in ((34, 190), (WIDTH - 34, WIDTH - 190)):
        beam(canvas, "gold", 2, [(x - 4, 22), (x + 4, 22), (target + 90, floor), (target - 90, floor)])
    fade(canvas, "ink", (0, 0, WIDTH, 70), (12, 8, 4, 2, 1))
    for _ in range(130):
        size = chance.choice(((2, 3), (3, 2), (2, 2)))
        look.fill(canvas, chance.choice(_PAPERS), Rect((chance.randrange(WIDTH), chance.randrange(90, floor)), size))
    for left in range(0, WIDTH, 160):
        scenery.bunting(canvas, left, 4, ("red", "yellow", "teal", "purple"))
    canvas.set_clip(None)
    line = Rect(area.x, 30, area.w, 18)
    title = joined(" · ", [t("GAMES NIGHT"), date(night.at, "yMMMMd").upper()])
    text.fit(canvas, title, line, "cyan", scale=2, align="center", outline="ink")
    look.headline(canvas, _verdict(night), Rect(area.x, 54, area.w, 40), scale=4)
    look.fill(canvas, "maroon", (0, floor, WIDTH, 12))
    look.fill(canvas, "red", (0, floor, WIDTH, 3))
    look.fill(canvas, "gold", (0, floor + 10, WIDTH, 2))
    order = [*on_steps[1::2][::-1], *on_steps[::2]]  # The best stands in the middle.
    width = min(area.w // len(order), 148)
    for index, placed in enumerate(order):
        base = Rect(area.centerx - width * len(order) // 2 + width * index, floor + 2, width - 2, 0)
        _draw_step(canvas, base, placed, placed in night.winners)


def _verdict(night: Night) -> str:
    names = [one.person.name for one in night.winners]
    if len(names) > 2:
        return tn("{count} CHAMPION!", "{count} CHAMPIONS!", len(names))
    return victory(names) if names else t("A DEAD HEAT!")


def _draw_step(canvas: Surface, base: Rect, placed: Placed, won: bool) -> None:
    rank = placed.place - 1
    step = Rect(base.x, base.y - 116 + 18 * rank, base.w, 116 - 18 * rank)
    scale = min(4 if rank == 0 else 3, base.w // 32)
    who = look.portrait(replace(placed.person, crown=won), "happy" if rank == 0 else "smug", scale)
    head = look.place(canvas, who, midbottom=(step.centerx, step.y + 1))
    if won:
        for size, spot in ((2, head.topleft), (1, (head.right, head.y + 14)), (2, (head.right + 2, head.centery + 8))):
            look.place(canvas, sprite("sparkle.1", size, "yellow"), center=spot)
    face = look.block(canvas, step, _STEPS[rank])
    plate = Rect(face.x + 3, face.bottom - 50, face.w - 6, 47)
    number = Rect(face.x, face.y + 1, face.w, plate.y - face.y - 1)
    look.headline(canvas, str(placed.place), number, "white", 5 - rank - rank // 2)
    for x in (face.x + 24, face.right - 24) if won and face.w > 120 else ():
        look.place(canvas, sprite("trophy"), center=(x, number.centery))
    look.rounded(canvas, "ink", plate)
    name, colour = Rect(plate.x + 3, plate.y + 3, plate.w - 6, 26), "yellow" if won else "white"
    text.paragraph(canvas, placed.person.name, name, colour, scale=2, align="center", middle=True, bold=True)
    points = Rect(plate.x, plate.bottom - 17, plate.w, 14)
    text.fit(canvas, plural(placed.points, "point"), points, "mist", align="center")


def _rows(count: int, most: int) -> list[range]:
    """As few rows as hold them, and as even as they can be."""
    rows = -(-count // most)
    return [range(-(-count * row // rows), -(-count * (row + 1) // rows)) for row in range(rows)]


def _slots(area: Rect, count: int, width: int) -> list[Rect]:
    left = area.centerx - count * width // 2
    return [Rect(left + width * index + 2, area.y, width - 4, area.h) for index in range(count)]


def _crowd(others: Sequence[Placed]) -> list[_Band]:
    shown, scale = others[:MOST_IN_CROWD], 2 if len(others) <= 10 else 1
    rows = _rows(len(shown), 5 if scale == 2 else 6)
    width = min(_INSIDE.w // len(rows[0]), 148) if rows else 0

    def draw_row(row: range, canvas: Surface, area: Rect) -> None:
        for slot, placed in zip(_slots(area, len(row), width), shown[row.start : row.stop], strict=True):
            plate = Rect(slot.x, slot.bottom - 17 - 10 * scale, slot.w, 17 + 10 * scale)
            mood = ("happy", "idle", "smug")[(placed.place - 1) % 3]
            who = look.portrait(replace(placed.person, crown=placed.place == 1), mood, scale)
            look.place(canvas, who, midbottom=plate.midtop)
            look.panel(canvas, plate, "ink", "gold" if placed.place == 1 else "plum")
            upper = Rect(plate.x + 2, plate.y + 2, plate.w - 4, plate.h - 16)
            lower = Rect(upper.bottomleft, (upper.w, 12))
            text.fit(canvas, placed.person.name, upper, scale=scale, align="center")
            text.fit(canvas, joined(" · ", [ordinal(placed.place), placed.points]), lower, "lilac", align="center")

    def draw_rest(canvas: Surface, area: Rect) -> None:
        more = tn("and {count} more", "and {count} more", len(others) - len(shown))
        text.fit(canvas, more, area.move(0, 4), "mist", align="center")

    bands: list[_Band] = [(42 * scale + 23, partial(draw_row, row)) for row in rows]
    return [*bands, (18, draw_rest)] if others[MOST_IN_CROWD:] else bands


def _draw_heading(words: str, canvas: Surface, area: Rect) -> None:
    used = text.fit(canvas, words, area.move(0, 3), "pink", scale=2, align="center", bold=True, outline="ink")
    for left in (area.x + 4, used.right + 12):
        scenery.neon(canvas, "pink", "purple", left, used.centery + 1, used.x - area.x - 16)


def _awards(prizes: Sequence[Prize]) -> list[_Band]:
    def draw_row(row: range, canvas: Surface, area: Rect) -> None:
        for slot, index in zip(_slots(area.inflate(0, -4), len(row), area.w // 2), row, strict=True):
            _draw_prize(canvas, slot, prizes[index])

    rows: list[_Band] = [(52, partial(draw_row, row)) for row in _rows(len(prizes), 2)]
    return [(_HEADING, partial(_draw_heading, t("AWARDS"))), *rows] if rows else []


def _draw_prize(canvas: Surface, card: Rect, prize: Prize) -> None:
    look.panel(canvas, card, "ink", "gold")
    art, room = sprite(prize.sprite if has_sprite(prize.sprite) else "trophy"), Rect(card.x + 3, card.y + 5, 38, 38)
    times = room.w // max(art.size)
    size = (art.width * times, art.height * times) if times else art.get_rect().fit(room).size
    look.place(canvas, pygame.transform.scale(art, size), center=room.center)
    right = card.right - 3
    for person in prize.winners:
        right = look.place(canvas, look.portrait(person, "smug"), bottomright=(right, card.bottom - 1)).x + 16
    words, names = Rect(card.x + 43, card.y + 2, right - card.x - 61, 12), listed([one.name for one in prize.winners])
    text.fit(canvas, prize.title.upper(), Rect(words.topleft, (card.w - 46, 12)), "yellow", bold=True)
    text.fit(canvas, names, Rect(words.x, words.y + 13, words.w, 18), scale=2)
    text.fit(canvas, prize.feat, words.move(0, 32), "lilac")


def _gallery(drawings: Sequence[Drawing]) -> list[_Band]:
    """Of too many, some are taken from all through the night."""
    count = min(len(drawings), MOST_DRAWINGS)
    shown = [drawings[index * len(drawings) // count] for index in range(count)]
    columns = 2 if count in (1, 2, 4) else 3 if count <= 9 else 4
    width = _INSIDE.w // columns
    size = width - 16, (width - 16) * 3 // 4

    def draw_row(row: range, canvas: Surface, area: Rect) -> None:
        for slot, drawing in zip(_slots(area, len(row), width), shown[row.start : row.stop], strict=True):
            frame = Rect(slot.x + 1, slot.y + 2, size[0] + 10, size[1] + 11)
            paper = Rect((frame.x + 5, frame.y + 5), size)
            look.block(canvas, frame, "gold", 1)
            look.fill(canvas, "brown", paper.inflate(2, 2))
            canvas.blit(picture_of(drawing.strokes, size), paper)
            look.caption(canvas, drawing.caption, Rect(slot.x, frame.bottom - 4, slot.w, 15))

    rows: list[_Band] = [(size[1] + 28, partial(draw_row, row)) for row in _rows(count, columns)]
    return [(_HEADING, partial(_draw_heading, t("THE GALLERY"))), *rows] if rows else []


def _draw_foot(poster: Poster, canvas: Surface, area: Rect) -> None:
    strip = Rect(area.x, area.y + 10, area.w, 26)
    look.fill(canvas, "ink", (0, strip.y, WIDTH, strip.h + 10))
    text.fit(canvas, "LAN ARCADE", strip, "yellow", bold=True, shadow="maroon")
    which = t("Season {season}, night {night}", season=poster.season, night=poster.number)
    text.fit(canvas, which, strip, "mist", align="right")
    games = list(dict.fromkeys(poster.night.games))[:10]
    for slot, game in zip(_slots(strip.move(-16, 0), len(games), 22), games, strict=True):
        look.place(canvas, look.game_art("badge", game), center=slot.center)


def _draw_frame(canvas: Surface) -> None:
    """A marquee's, with its bulbs."""
    whole = canvas.get_rect()
    for inset, colour, thickness in ((0, "ink", 10), (2, "red", 7), (16, "maroon", 1)):
        pygame.draw.rect(canvas, PALETTE[colour], whole.inflate(-inset, -inset), thickness)
    across, down = (
        [3 + (length - 9) * bulb // (length // 16) for bulb in range(length // 16 + 1)] for length in whole.size
    )
    spots = [(x, y) for x in across for y in (down[0], down[-1])]
    for x, y in spots + [(x, y) for y in down for x in (across[0], across[-1])]:
        look.fill(canvas, "yellow", (x, y, 3, 3))
        look.fill(canvas, "white", (x + 1, y + 1, 1, 1))
