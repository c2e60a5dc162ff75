"""Finds what is wrong with the text of a frame: English left in the made-up language, and text that has no room."""

import re
from contextlib import ExitStack
from unittest import mock

import pygame

from lanarcade.client.gfx import glyphs, look, text
from lanarcade.languages import MADE_UP
from tests.languages.made_up import english_in


def faults(draw, typed=()):
    """Calls `draw()`, and returns a line for each fault. What people `typed` may be English, and may be cut short."""
    reader = _read(draw, typed)
    found = reader.found
    if text.language() is MADE_UP:
        found += [f"English {words} in {whole!r}" for whole in reader.texts if (words := reader.english(whole))]
    return list(dict.fromkeys(found))


def texts(draw):
    """All that `draw()` writes, as it is said."""
    return _read(draw, ()).texts


def _read(draw, typed):
    reader = _Reader(tuple(typed))
    text.speak(text.language())  # Pictures that hold text are forgotten, so they are drawn again.
    with ExitStack() as stack:
        for module, names in (text, "write fit paragraph wrap _cut"), (look, "rounded panel block dim"):
            for name in names.split():
                stack.enter_context(mock.patch.object(module, name, reader.spy(name, getattr(module, name))))
        draw()
    assert reader.texts, "Nothing was written."
    return reader


class _Reader:
    def __init__(self, typed):
        self.typed = typed
        self.found = []
        self.texts = []  # Whole, before any wrapping or cutting.
        self.fitting = None  # The text that `fit` or `paragraph` is drawing.
        self.wrapped = {}  # The whole text of each line that `wrap` gave.
        self.lines = []  # Those in view, each as its surface, its words and the box of its capitals.
        self.boxes = []  # Plates, panels and buttons, each as its surface and its rectangle.

    def spy(self, name, real):
        return lambda *given, **options: getattr(self, name)(real, *given, **options)

    def english(self, whole):
        piece = whole.rstrip("…").casefold()
        return [] if any(piece in one.casefold() for one in self.typed) else english_in(whole, self.typed)

    def is_typed(self, whole):
        for one in sorted(self.typed, key=len, reverse=True):
            whole = re.sub(re.escape(one), "", whole, flags=re.IGNORECASE)
        return not any(map(str.isalpha, whole))

    def fit(self, real, canvas, words, *rest, **options):
        self.fitting = text.said(words)
        self.texts.append(self.fitting)
        try:
            return real(canvas, words, *rest, **options)
        finally:
            self.fitting = None

    paragraph = fit

    def wrap(self, real, words, *rest, **options):
        lines = real(words, *rest, **options)
        self.wrapped |= dict.fromkeys(lines, text.said(words))
        return lines

    def _cut(self, real, words, *rest):
        whole, left = self.fitting or words, real(words, *rest)
        if not (self.typed and self.is_typed(whole)) and whole.strip():
            self.found.append(f"Cut short to {left!r}: {whole!r}")
        return left

    def write(self, real, canvas, words, *rest, scale=1, **options):
        box, words = real(canvas, words, *rest, scale=scale, **options), text.said(words)
        if self.fitting is None:
            self.texts.append(self.wrapped.get(words, words))
        if words.strip():
            top, height = glyphs.CAPITAL_TOP * scale, (glyphs.BASELINE - glyphs.CAPITAL_TOP) * scale
            self._place(canvas, words, pygame.Rect(box.x, box.y + top, box.w, height))
        return box

    def _place(self, canvas, words, letters):
        clip, faults = canvas.get_clip(), []
        if clip != canvas.get_rect() and not clip.top <= letters.centery < clip.bottom:
            return  # It has been scrolled out of view.
        sideways = letters.left < clip.left or letters.right > clip.right
        if (sideways or not canvas.get_rect().contains(letters)) and not (self.typed and self.is_typed(words)):
            faults.append(f"Off the edge: {words!r} at {letters}")
        under = [rect for surface, rect in self.boxes if surface is canvas and rect.collidepoint(letters.center)]
        if under and not under[-1].left <= letters.left <= letters.right <= under[-1].right:
            faults.append(f"Out of its box: {words!r} at {letters} in {under[-1]}")
        for surface, other, rect in self.lines:
            if surface is canvas and other != words and rect.colliderect(letters):
                faults.append(f"Overlap: {other!r} and {words!r}")
        self.found += faults
        self.lines.append((canvas, words, letters))

    def _cover(self, canvas, rect):
        self.lines = [line for line in self.lines if line[0] is not canvas or not line[2].colliderect(rect)]

    def rounded(self, real, canvas, colour, rect):
        self.boxes.append((canvas, rect.copy()))
        return real(canvas, colour, rect)

    def panel(self, real, canvas, rect, *rest, **options):
        self._cover(canvas, rect)
        self.boxes.append((canvas, rect.copy()))
        return real(canvas, rect, *rest, **options)

    def block(self, real, canvas, rect, *rest, **options):
        for surface, words, letters in self.lines:
            if surface is canvas and letters.colliderect(rect) and not rect.contains(letters):
                self.found.append(f"Under a button: {words!r} at {letters}")
        return self.panel(real, canvas, rect, *rest, **options)

    def dim(self, real, canvas, *area):
        self._cover(canvas, area[0] if area else canvas.get_rect())
        return real(canvas, *area)
