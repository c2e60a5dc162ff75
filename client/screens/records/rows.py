"""What the records' screens are drawn from: a match, a rank or a champion in a list, and their notices."""

from collections.abc import Sequence
from datetime import datetime

from pygame import Rect, Surface

from lanarcade.archive.titles import known_title
from lanarcade.engine.words import date, joined, listed, t, tn
from lanarcade.protocol.person import Person
from lanarcade.records.leaderboard import Rank, is_rated
from lanarcade.records.record import Record

from ...gfx import look, scenery, text
from ...gfx.art import sprite
from ...ui.widget import Touch

NOTICE = Rect(130, 70, 380, 230)
_COLUMNS = (128, 60, 8)  # The right edge of each column of a leaderboard, from the right edge of its row.
_MEDALS = ("gold", "slate", "orange")
_MOST_FACES = 3


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def paint_match(record: Record, canvas: Surface, row: Rect, touch: Touch) -> None:
    lit, outcome = touch.hovered or touch.focused, record.outcome
    look.rounded(canvas, "plum" if lit else "dusk", row)
    look.place(canvas, look.game_art("badge", record.game), center=(row.x + 14, row.centery))
    seats = sorted(range(len(record.roster)), key=outcome.places().__getitem__)
    faces, victors = seats[:_MOST_FACES], record.victors
    for index, seat in reversed(list(enumerate(faces))):
        mood = "happy" if seat in victors else "robbed" if victors and seat == seats[-1] else "idle"
        left = row.x + 28 + index * 36 // max(len(faces) - 1, 1)
        look.place(canvas, look.portrait(record.roster[seat], mood), bottomleft=(left, row.bottom))
    top, bottom = Rect(row.x + 104, row.y + 2, row.w - 226, 15), Rect(row.x + 104, row.y + 16, row.w - 226, 15)
    text.fit(canvas, record.verdict, top, "yellow" if victors else "white", bold=True)
    if len(seats) == 1:
        detail = t("Played alone") if outcome.honoured else t("Played alone, and not finished")
    elif len(seats) == 2:
        score = " - ".join(str(outcome.scores[seat]) for seat in seats)
        first, second = (record.roster[seat].name for seat in seats)
        if victors:
            detail = t("{score} against {name}", score=score, name=second)
        else:
            detail = joined(", ", [score, listed([first, second])])
        if outcome.forfeits:
            # Translators: As in "5 - 0 against Bob, who left".
            detail = t("{result}, who left", result=detail)
    else:
        scores = ", ".join(f"{record.roster[seat].name} {outcome.scores[seat]}" for seat in seats[:8])
        detail = t("{label}: {value}", label=tn("{count} player", "{count} players", len(seats)), value=scores)
    text.fit(canvas, detail, bottom, "mist")
    top, bottom = (Rect(line.right + 2, line.y, 96, line.h) for line in (top, bottom))
    text.fit(canvas, _when(record.ended), top, "mist", align="right")
    occasion = known_title(record.event_result.title) if record.event_result else clock(record.seconds)
    text.fit(canvas, occasion, bottom, "cyan" if record.event_result else "lilac", align="right")
    text.write(canvas, "▶", (row.right - 11, row.centery), "yellow" if lit else "lilac", anchor="center")


def draw_headings(canvas: Surface, first_row: Rect, headings: Sequence[str]) -> None:
    """In the title bar above the row."""
    for heading, inset, before in zip(headings, _COLUMNS, (_COLUMNS[0] + 64, *_COLUMNS), strict=False):
        slot = Rect(first_row.right - before + 3, first_row.y - 18, before - inset - 3, 14)
        text.fit(canvas, heading, slot, "mist", align="right")


def draw_rank(canvas: Surface, row: Rect, rank: Rank) -> None:
    draw_standing(canvas, row, rank.place, rank.person, (rank.rating, rank.played, rank.won))


def draw_standing(canvas: Surface, row: Rect, place: int, person: Person, figures: tuple[int, int, int]) -> None:
    """The figures go under the headings."""
    look.rounded(canvas, "dusk", row)
    medal = Rect(row.x + 4, row.y + 5, 26, row.h - 10)
    if place <= len(_MEDALS):
        medal = look.block(canvas, medal, _MEDALS[place - 1], 2)
    text.fit(canvas, str(place), medal, align="center", bold=True, shadow="ink")
    mood = "happy" if place == 1 else "smug" if place <= len(_MEDALS) else "idle"
    look.place(canvas, look.portrait(person, mood), bottomleft=(row.x + 36, row.bottom))
    _draw_name(canvas, Rect(row.x + 76, row.y, row.w - 264, row.h), person, place == 1)
    rating, played, won = ((row.right - inset, row.centery) for inset in _COLUMNS)
    text.write(canvas, str(figures[0]), rating, "yellow", scale=2, anchor="midright", bold=True, shadow="ink")
    text.write(canvas, str(figures[1]), played, "mist", anchor="midright")
    text.write(canvas, str(figures[2]), won, "lime", anchor="midright")


def paint_champion(game: str, title: str, ranks: list[Rank], canvas: Surface, row: Rect, touch: Touch) -> None:
    look.rounded(canvas, "plum" if touch.hovered or touch.focused else "dusk", row)
    look.place(canvas, look.game_art("game", game), center=(row.x + 32, row.centery))
    top, bottom = Rect(row.x + 66, row.y + 10, 140, 16), Rect(row.x + 66, row.y + 26, 140, 16)
    text.fit(canvas, title, top, bold=True, shadow="ink")
    # Translators: How many players have a rating in a game.
    note = (
        tn("{count} rated", "{count} rated", len(ranks))
        if ranks
        else t("Up for grabs!")
        if is_rated(game)
        else t("Not rated")
    )
    text.fit(canvas, note, bottom, "lilac")
    if ranks:
        best = ranks[0]
        head = look.place(canvas, look.portrait(best.person, "happy"), bottomleft=(row.x + 206, row.bottom - 3))
        look.place(canvas, sprite("crown"), midbottom=(head.centerx, head.y))
        _draw_name(canvas, Rect(head.right + 8, row.y, row.right - head.right - 76, row.h), best.person, True)
        spot = (row.right - 8, row.centery)
        text.write(canvas, str(best.rating), spot, "yellow", scale=2, anchor="midright", bold=True, shadow="ink")


def draw_hall(canvas: Surface, title: str, problem: str, loaded: bool, right: int = look.HEADER_RIGHT) -> bool:
    """The backdrop and the header. Returns whether there are records to show, and says why if there are not."""
    canvas.blit(scenery.hall())
    look.header(canvas, title, right=right)
    if problem:
        draw_notice(canvas, NOTICE, "robbed", t("CANNOT READ THE RECORDS"), problem)
    elif not loaded:
        look.caption(canvas, t("Dusting off the trophies…"), Rect(NOTICE.x, NOTICE.centery, NOTICE.w, 18))
    return loaded and not problem


def draw_notice(canvas: Surface, box: Rect, mood: str, title: str, words: str) -> None:
    look.panel(canvas, box, edge="maroon" if mood == "robbed" else "plum")
    look.place(canvas, look.face("owl", mood, 2, "blue"), midtop=(box.centerx, box.y + 14))
    look.headline(canvas, title, Rect(box.x + 8, box.y + 84, box.w - 16, 26), scale=2)
    text.paragraph(canvas, words, Rect(box.x + 20, box.y + 118, box.w - 40, 72), "mist", align="center")


def _draw_name(canvas: Surface, area: Rect, person: Person, leads: bool) -> None:
    width = text.width(t("BOT")) + 23
    room = Rect(area.x, area.y, area.w - (width + 5) * person.bot, area.h)
    name = text.fit(canvas, person.name, room, "yellow" if leads else "white", bold=True, shadow="ink")
    if person.bot:
        tag = Rect(name.right + 5, area.centery - 8, width, 15)
        look.rounded(canvas, "navy", tag)
        look.place(canvas, sprite("robot"), midleft=(tag.x + 3, tag.centery))
        text.write(canvas, t("BOT"), (tag.right - 3, tag.centery), "cyan", anchor="midright")


def _when(ended: float) -> str:
    day, today, time = datetime.fromtimestamp(ended).date(), datetime.now().date(), date(ended, "Hm")
    if day.year != today.year:
        return date(ended)
    recent = {0: t("Today {time}", time=time), 1: t("Yesterday {time}", time=time)}
    return recent.get((today - day).days) or joined(" ", [date(ended, "MMMd"), time])
