"""A game explained in a few moving pictures, before it is played."""

from collections.abc import Sequence

from pygame import Rect, Surface, transform

from lanarcade.engine.show import Step
from lanarcade.engine.words import sentences, t

from ...gfx import look, motion, text
from ...gfx.art import has_sprite, sprite

AREA = Rect(8, 32, 624, 238)
TWIST = Rect(64, 274, 568, 49)
STEP_SECONDS, TURN_SECONDS = 3, 1.3  # All are up well before the countdown ends.


def draw_how_to(canvas: Surface, steps: Sequence[Step], age: float, twist: str = "") -> None:
    """Each step stays once it has come, so that a slow reader misses nothing. A twist's, the last, is there at once."""
    if twist and not steps[1:]:
        _draw_twist_alone(canvas, twist, steps[0], age)
        return
    if twist:
        look.panel(canvas, TWIST, "maroon", "yellow")
        news = sentences(t("TWIST: {twist}!", twist=twist.upper()), steps[-1].caption)
        text.paragraph(canvas, news, TWIST.inflate(-8, 0), "yellow", scale=2, least=2, align="center", middle=True)
        steps = steps[:-1]
    columns = 2 if len(steps) > 3 else 1
    slots = look.grid(AREA, columns, -(-len(steps) // columns), 6)
    for number, (slot, step) in enumerate(zip(slots, steps, strict=False)):
        since = age - number * STEP_SECONDS
        look.panel(canvas, slot, "night", "yellow" if 0 <= since < STEP_SECONDS else "plum")
        look.headline(
            canvas, str(number + 1), Rect(slot.x + 4, slot.y + 4, 20, 22), "yellow" if since >= 0 else "plum", 2
        )
        if since < 0:
            continue
        if columns == 1:
            stage, words = Rect(slot.x + 24, slot.y + 4, 250, slot.h - 8), Rect(slot.x + 280, slot.y, 336, slot.h)
        else:
            height = 2 * text.LINE * (3 if text.wrap(step.caption, slot.w - 12, 2)[2:] else 2) + 2
            words = Rect(slot.x + 6, slot.bottom - height, slot.w - 12, height)
            stage = Rect(slot.x, slot.y + 2, slot.w, words.y - slot.y - 2)
        text.paragraph(canvas, step.caption, words, scale=2, least=2, align="center", middle=True)
        _draw_pictures(canvas, stage, step, since)


def _draw_twist_alone(canvas: Surface, title: str, step: Step, age: float) -> None:
    look.panel(canvas, AREA, "maroon", "yellow")
    look.headline(canvas, t("THIS TIME, WITH A TWIST"), Rect(AREA.x, AREA.y + 4, AREA.w, 26), "white", 2)
    look.headline(canvas, title.upper(), Rect(AREA.x + motion.shake(age, 0.6), AREA.y + 30, AREA.w, 52), scale=4)
    _draw_pictures(canvas, Rect(AREA.x, AREA.y + 88, AREA.w, 68), step, age)
    words = Rect(AREA.x + 12, AREA.y + 160, AREA.w - 24, 74)
    text.paragraph(canvas, step.caption, words, scale=3, least=2, align="center", middle=True)


def _draw_pictures(canvas: Surface, stage: Rect, step: Step, age: float) -> None:
    size = min(stage.h, 64)
    before, after = (
        [_picture(name, size) for name in names if has_sprite(name)] for names in (step.before, step.after)
    )
    arrow = 26 * bool(after)
    left = stage.centerx - (sum(image.width + 2 for image in before + after) + arrow) // 2
    for index, image in enumerate(before):
        drop = round(14 * (1 - motion.ease(motion.progress(age, 0.15 * index, 0.4 + 0.15 * index))))
        left = look.place(canvas, image, midleft=(left, stage.centery - drop)).right + 2
    if after and age >= TURN_SECONDS:
        text.write(canvas, "▶", (left + arrow // 2, stage.centery), "yellow", scale=2, anchor="center")
        left += arrow
        pop = motion.progress(age, TURN_SECONDS, TURN_SECONDS + 0.4)
        for image in after:
            used = look.place(canvas, image, midleft=(left, stage.centery - round(8 * motion.hop(pop))))
            motion.burst(canvas, used.center, pop, 36, "yellow")
            left = used.right + 2


def _picture(name: str, size: int) -> Surface:
    """A long caption leaves less room for it."""
    image = sprite(name, max(min(size // max(sprite(name).size), 3), 1), "orange")
    return transform.scale_by(image, size / image.height) if image.height > size < 64 else image
