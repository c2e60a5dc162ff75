"""A party between its matches: the standings, and a strip that says what the room is waiting for."""

from collections.abc import Mapping

from pygame import Rect, Surface

from lanarcade.engine.words import t, tn
from lanarcade.protocol.messages import GameInfo, LiveEvent

from ...gfx import look, text
from .following import with_address

STRIP = Rect(8, 268, 624, 52)


def progress_of(event: LiveEvent) -> str:
    if not event.minutes_left:
        return t("Game {game} of {games}", game=event.stage + 1, games=len(event.games))
    if event.stage + 1 == len(event.games):
        return t("The last game of the night")
    return tn("About a minute to go", "About {count} minutes to go", event.minutes_left)


def draw_strip(canvas: Surface, event: LiveEvent, games: Mapping[str, GameInfo], clock: str, address: str) -> None:
    """`address` is where to join, if nothing else on the screen says so."""
    look.panel(canvas, STRIP, "ink", "teal")
    if event.paused:
        words = STRIP.inflate(-12, -2)
        text.paragraph(canvas, event.pause_reason, words, "yellow", scale=2, align="center", middle=True)
        return
    name = event.games[event.stage]
    art = look.portrait(event.offer.picker, "thinking") if event.offer else look.game_art("badge", name, 2)
    look.place(canvas, art, center=(STRIP.x + 28, STRIP.centery))
    line = Rect(STRIP.x + 56, STRIP.y + 2, STRIP.w - 120, 24)
    title = games[name].title if name in games else name
    text.fit(canvas, _news(event, title), line, "yellow", scale=2, least=2, bold=True)
    note = with_address(progress_of(event), address)
    fits = address and text.width(note, 2) <= line.w + 60 * (not clock)
    text.fit(canvas, note if fits else progress_of(event), Rect(line.bottomleft, (line.w + 60, 24)), "mist", scale=2)
    look.headline(canvas, clock, Rect(line.right, STRIP.y, 60, STRIP.h), "white", 4)


def _news(event: LiveEvent, title: str) -> str:
    if event.offer:
        return t("{name} picks the next game", name=event.offer.picker.name)
    if event.phase != "playing":
        return t("Up next: {game}", game=title)
    if event.playing:
        return tn("{game}: {count} still playing", "{game}: {count} still playing", event.playing, game=title)
    if event.partner and event.partner[0] < event.partner[1]:
        return t(
            "New partners! Next is match {match} of {matches}", match=event.partner[0] + 1, matches=event.partner[1]
        )
    return t("The richest get the most points") if event.partner else t("{game} is over", game=title)
