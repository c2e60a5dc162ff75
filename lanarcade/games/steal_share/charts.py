"""The record of a Steal or Share match: the strip, the log, the plot and the rates."""

from itertools import groupby

import pygame
from pygame import Rect, Surface

from ...engine.words import joined, percent, plural, t, tc
from ...remote.mirror import MatchState
from ..window_kit import PALETTE, look, sprite, text
from .model import LATE, StealShareView
from .scoring import SHARE, STEAL, Choice, Payoffs
from .wording import RESULTS, result_word

Sides = tuple[int, int]
LOG_ROWS = 18
_COLOURS = {SHARE: "green", STEAL: "red"}
_MOVES = {SHARE: tc("card", "Share"), STEAL: tc("card", "Steal")}
# Translators: In the log of moves: the player ran out of time.
_LATE = tc("move", "Late")
# Translators: The computer, which plays for someone who is away.
_STAND_IN = t("Stand-in")


def _icon(choice: Choice, scale: int = 1) -> Surface:
    return sprite(f"{choice.lower()}.{'small' if scale == 1 else 'medium'}")


def draw_strip(canvas: Surface, area: Rect, match: MatchState, view: StealShareView, sides: Sides, told: int) -> None:
    """Every round so far. Where icons would not fit, a share is a tall mark and a steal a short one."""
    look.panel(canvas, area, "ink")
    pitch = min((area.w - 24) / view.rounds, 28)
    for row, seat in enumerate(sides):
        y = area.y + 8 + row * 12
        look.place(canvas, look.emblem(match.person(seat)), center=(area.x + 10, y))
        choices = view.choices(seat)[:told]
        if pitch >= 10:
            for index in range(view.rounds):
                x = round(area.x + 20 + (index + 0.5) * pitch)
                if index < told:
                    look.place(canvas, _icon(choices[index]), center=(x, y))
                else:
                    look.fill(canvas, "yellow" if index == told else "dusk", (x - 1, y - 1, 3, 3))
        else:
            look.fill(canvas, "night", (area.x + 20, y - 5, area.w - 24, 10))
            done = 0
            for choice, run in groupby(choices):
                left, done = int(done * pitch), done + len(list(run))
                height = 10 if choice == SHARE else 5
                mark = (area.x + 20 + left, y + 5 - height, max(int(done * pitch) - left, 1), height)
                canvas.fill(PALETTE[_COLOURS[choice]], mark)


def draw_log(
    canvas: Surface,
    area: Rect,
    match: MatchState,
    view: StealShareView,
    sides: Sides,
    told: int,
    back: int,
    scale: int = 1,
) -> None:
    """The latest rounds, or those `back` rounds earlier."""
    look.panel(canvas, area, title=t("GAME LOG"))
    last, rows = told - back, LOG_ROWS // scale
    columns = [Rect(area.x + 28 + 62 * side, area.y + 17, 60, 13) for side in range(2)]
    for column, seat in zip(columns, sides, strict=True):
        if scale == 1:
            look.name_tag(canvas, match.person(seat), column, "mist", "left")
        else:
            look.place(canvas, look.emblem(match.person(seat)), center=column.center)
    choices = [view.choices(seat) for seat in sides]
    for row, index in enumerate(range(max(last - rows, 0), last)):
        y = area.y + 32 + row * 12 * scale
        moves = tuple((choices[side][index], view.past[seat][index]) for side, seat in enumerate(sides))
        canvas.blit(_log_row(area.w - 2, index + 1, moves, view.payoffs, scale), (area.x + 1, y))
    track = Rect(area.right - 3, area.y + 32, 2, 12 * LOG_ROWS)
    look.scrollbar(canvas, track, max(last - rows, 0), rows, told)
    if not told:
        text.paragraph(canvas, t("No rounds yet."), area, "plum", scale=scale, align="center", middle=True)


@text.kept(2 * LOG_ROWS)
def _log_row(width: int, number: int, moves: tuple[tuple[Choice, str], ...], payoffs: Payoffs, scale: int) -> Surface:
    """Each move is a choice, and its letter in the view. Where its word does not fit, the icon has to do."""
    row = Surface((width, 12 * scale))
    row.fill(PALETTE["ink" if number % 2 else "night"])
    text.fit(row, str(number), Rect(0, 0, 21 + 2 * scale, row.height), "lilac", scale=scale, align="right")
    for side, (choice, letter) in enumerate(moves):
        icon = look.place(row, _icon(choice, scale), midleft=(21 + 6 * scale + 62 * side, 6 * scale))
        earned = payoffs.coins(choice, moves[1 - side][0])
        coins = "0" if letter.islower() else f"{earned:+}"
        words = _STAND_IN if letter.islower() else joined(" ", (_LATE if letter == LATE else _MOVES[choice], coins))
        slot, ink = Rect(icon.right + 2, 0, 50, row.height), "lime" if choice == SHARE else "pink"
        text.fit(row, words if scale == 1 and text.width(words) <= slot.w else coins, slot, ink, scale=scale)
    return row


def draw_payoffs(canvas: Surface, area: Rect, payoffs: Payoffs, scale: int) -> None:
    look.panel(canvas, area, title=t("WHAT IT PAYS"))
    cases: tuple[tuple[str, Choice, Choice], ...] = (
        (t("Both share"), SHARE, SHARE),
        (t("One steals"), STEAL, SHARE),
        (t("Both steal"), STEAL, STEAL),
    )
    labelled = scale == 1 and all(text.width(label, narrow=True) < 64 for label, _, _ in cases)
    for row, (label, first, second) in enumerate(cases):
        y = area.y + 27 + row * 19
        if labelled:
            text.fit(canvas, label, Rect(area.x + 6, y - 7, 63, 14), "mist")
        left, pitch = (area.x + 70, 42) if labelled else (area.x + 14, 72)
        for x, mine, theirs in ((left, first, second), (left + pitch, second, first)):
            icon = look.place(canvas, _icon(mine, scale), midleft=(x, y))
            slot = Rect(icon.right + 2, y - 9, pitch - icon.w - 3, 18)
            text.fit(canvas, f"{payoffs.coins(mine, theirs):+}", slot, "yellow", scale=scale)


def draw_plot(
    canvas: Surface, area: Rect, match: MatchState, view: StealShareView, told: int, title: str = "", scale: int = 1
) -> None:
    look.panel(canvas, area, title=title)
    totals = [view.totals(seat) for seat in range(2)]
    reached = [total for series in totals for total in series[: None if title else told + 1]]
    low, high = min(reached), max(min(reached) + 1, *reached)
    rounds = max(len(view.past[0]), 1) if match.outcome else view.rounds
    left, top = (
        area.x + max(text.width(str(value), scale) for value in (low, high)) + 10,
        area.y + (20 if title else 4) + 4 * scale,
    )
    plot = Rect(left, top, area.right - left - 20, area.bottom - top - 4 - 12 * scale)
    for y, value in ((plot.top, high), (plot.centery, None), (plot.bottom, low)):
        look.fill(canvas, "dusk", (plot.x, y, plot.w, 1))
        text.write(
            canvas, "" if value is None else str(value), (plot.x - 4, y), "lilac", scale=scale, anchor="midright"
        )
    text.write(
        canvas, tc("on a chart, before the first round", "Start"), (plot.x, plot.bottom + 2), "lilac", scale=scale
    )
    text.write(
        canvas, t("Round {round}", round=rounds), (plot.right, plot.bottom + 2), "lilac", scale=scale, anchor="topright"
    )
    for seat, series in enumerate(totals):
        # Whoever is behind runs just under the other, so that close totals show both, the right way up.
        nudges = [
            -1 if (mine, -seat) > (theirs, seat - 1) else 1
            for mine, theirs in zip(series, totals[1 - seat], strict=True)
        ]
        points = [
            (plot.x + plot.w * index // rounds, plot.bottom - plot.h * (total - low) // (high - low) + nudges[index])
            for index, total in enumerate(series[: told + 1])
        ]
        person = match.person(seat)
        if len(points) > 1:
            pygame.draw.lines(canvas, PALETTE[look.colour_of(person)], False, points, 2)
        look.place(canvas, look.emblem(person), midleft=(points[-1][0] + 4, points[-1][1] + 4 * nudges[told]))


def draw_rates(canvas: Surface, area: Rect, match: MatchState, view: StealShareView, sides: Sides) -> None:
    look.panel(canvas, area)
    # Translators: Rounds in which the player stole from a sharer, was stolen from, or chose as the other did.
    labels = (t("Result"), t("Hits (stole)"), t("Misses (robbed)"), t("None (alike)"))
    for row, label in enumerate(labels):
        y = area.y + 21 + row * 17
        look.fill(canvas, "night" if row % 2 else "ink", (area.x + 1, y, area.w - 2, 17))
        text.fit(canvas, label, Rect(area.x + 7, y, 140, 17), "mist")
    for side, seat in enumerate(sides):
        column = Rect(area.x + 146 + 78 * side, area.y + 4, 76, 17)
        summary = view.summary(seat)
        counts = (summary.hits, summary.misses, summary.rounds - summary.hits - summary.misses)
        look.name_tag(canvas, match.person(seat), column)
        result = result_word(view, seat, match.outcome)
        verdict = RESULTS[result]
        if match.verdict and match.verdict.banked and result in ("WIN", "DRAW", "LOSE"):
            verdict = plural(view.scores[seat], "coin")  # Coins count across the room, and nobody beats their partner.
        text.fit(canvas, verdict, column.move(0, 17), "yellow", align="center", bold=True)
        for row, (count, rate) in enumerate(zip(counts, summary.rates, strict=True), 2):
            text.fit(canvas, joined(" · ", (count, percent(rate / 100, 1))), column.move(0, 17 * row), align="center")
