"""The Lab's bench, where a tournament is set up and run."""

import random
import threading
from contextlib import suppress
from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from pygame import Rect, Surface, Vector2

from lanarcade.botfile import bots_folder
from lanarcade.engine.options import OptionSpec, Value
from lanarcade.engine.words import joined, percent, sentences, t, tc, tn
from lanarcade.home import python_files
from lanarcade.tournament import BUILT_IN, Abandoned, Competitor, Results, RoundRobin, Terms
from lanarcade.tournament.saved import BadRun
from lanarcade.tournament.submissions import BadSubmissions, entrants_in

from ...gfx import dither, look, scenery, text
from ...gfx.art import PALETTE, sprite
from ...ui.app import App, Screen
from ...ui.buttons import Button, Tile, back_button
from ...ui.dialogs import Action, Dialog
from ...ui.option_list import option_column
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from ..exporting import open_folder
from .findings import FindingsScreen
from .page import MOST_ROWS
from .runs import open_run
from .styles import Character, cast_of

MOST_ENTRANTS = 64
REPEATS = 5
ROSTER = Rect(8, 36, 352, 270)
CARDS = look.grid(Rect(13, 56, 342, 246), 4, 4, 4)
ABOUT = Rect(8, 312, 352, 42)
RING = Rect(368, 36, 264, 236)
CONTROLS = Rect(368, 278, 264, 76)
FIRST_DIAL = Rect(374, 284, 154, 20)
RUN = Rect(536, 284, 90, 64)
DIALS = (
    OptionSpec(
        "rounds", t("Rounds"), tuple((n, str(n)) for n in (1, 2, 3, 5, 10, 15, 50, 200, 1000)), limits=(1, 1000)
    ),
    OptionSpec("noise", t("Noise"), tuple((n, percent(n / 100)) for n in (0, 1, 2, 5, 10, 20, 30, 50)), "%", (0, 50)),
)
_RIGHTS = t("This file runs with your rights.")
_HINTS = {
    DIALS[0].label: t("How long a match is. In a short one, a thief is gone before anyone can hit back."),
    DIALS[1].label: t("How often a choice comes out the wrong way. One slip can start a feud."),
    "run": t("Everyone meets everyone {times} times, their own twin included. Who ends up richest?", times=REPEATS),
    "own": t("Write a strategy in five lines of Python. Or drop a class's folder or zip here, or a saved run."),
}


class LabScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.picked = {entrant.name for entrant in BUILT_IN}
        self._values: dict[str, Value] = {"rounds": 200, "noise": 0}
        self._scroll = Scroll(len(CARDS), 4)
        self._running: RoundRobin | None = None
        self._over = 0
        self._dropped: list[Path] = []
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)  # For zips.
        self._cast = cast_of(BUILT_IN)
        self._read_folder()

    def widgets(self) -> list[Widget]:
        if self._running:
            return [Button(RUN, t("STOP"), self._stop, "red", scale=2, key="run", default=True), back_button(self.back)]
        places: list[Character | None] = [*self._cast, None]
        cards = [
            # Translators: Adds a strategy of your own.
            self._tile(slot, who) if who else Button(slot, t("+ YOURS"), self._explain_files, "teal", key="own")
            for slot, who in zip(CARDS, self._scroll.shown(places), strict=False)
        ]
        everyone = t("PICK NONE") if self.picked else t("PICK ALL")
        return [
            *cards,
            *self._scroll.buttons(ROSTER.right - 2, ROSTER.y + 1, len(places)),
            Button(Rect(556, 4, 80, 20), everyone, self._toggle_all, key="everyone"),
            *option_column(self.app, FIRST_DIAL, DIALS, self._values, self._values.__setitem__),
            Button(
                RUN,
                tc("start a tournament", "RUN"),
                self._run,
                "green",
                scale=2,
                key="run",
                default=True,
                enabled=len(self.picked) > 1,
            ),
            back_button(self.back),
        ]

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.WINDOWFOCUSGAINED and not self._running:
            self._read_folder()
        return self._scroll.handle(event, len(self._cast) + 1)

    def take_file(self, path: Path) -> bool:
        if self._running:
            self.app.toast(t("Wait for this run to end, or stop it, and then drop the file again."))
        else:
            self._take(path)
        return True

    def back(self) -> None:
        if self._running:
            self._stop()
        else:
            super().back()

    def closed(self) -> None:
        self._stop()
        self._scratch.cleanup()

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("THE LAB"), t("Which way of playing Steal or Share pays best?"))
        look.panel(canvas, ROSTER, title=t("STRATEGIES ({picked} IN)", picked=len(self.picked)))
        attended = self.focus.attended(self.widgets(), self.app.pointer)
        subject = attended.name if attended else "run"
        who = next((who for who in self._cast if subject == f"pick {who.name}"), None)
        self._draw_about(canvas, who, _HINTS.get(subject, _HINTS["run"]))
        self._draw_ring(canvas, who)
        look.panel(canvas, CONTROLS)
        count, foot = len(self.picked), FIRST_DIAL.move(0, 46)
        if self._running:
            for slot, character in zip(CARDS, self._scroll.shown(self._cast), strict=False):
                self._card(character, canvas, look.block(canvas, slot, "dusk"), Touch(False, False, False))
            look.bar(canvas, FIRST_DIAL.move(0, 14), self._over / self._running.matches, "green")
            words = tn(
                "{played} of {count} match", "{played} of {count} matches", self._running.matches, played=self._over
            )
        else:
            to_play = tn("{count} match to play", "{count} matches to play", count * (count + 1) // 2 * REPEATS)
            words = to_play if count > 1 else t("Pick two or more.")
        text.fit(canvas, words, foot, "lilac" if count > 1 else "yellow", align="center")

    def _tile(self, slot: Rect, who: Character) -> Tile:
        colour, paint = "plum" if who.name in self.picked else "dusk", partial(self._card, who)
        return Tile(slot, who.title, partial(self._toggle, who), colour, key=f"pick {who.name}", paint=paint)

    def _card(self, who: Character, canvas: Surface, face: Rect, touch: Touch) -> None:
        picked = who.name in self.picked
        mood = "happy" if picked and (touch.hovered or touch.focused) else "idle"
        look.place(canvas, look.faded(who.face(mood), picked), midtop=(face.centerx, face.y + 5))
        plate = Rect(face.x, face.bottom - 16, face.w, 16)
        look.fill(canvas, "night", plate)
        text.fit(canvas, who.title, plate.inflate(-2, 0), "white" if picked else "slate", align="center")
        if picked:
            look.place(canvas, sprite("check"), topright=(face.right - 3, face.y + 4))

    def _draw_about(self, canvas: Surface, who: Character | None, hint: str) -> None:
        look.panel(canvas, ABOUT)
        look.place(
            canvas,
            who.face("smug") if who else look.face("bot-custom", "thinking"),
            center=(ABOUT.x + 26, ABOUT.centery),
        )
        words = Rect(ABOUT.x + 52, ABOUT.y + 2, ABOUT.w - 58, ABOUT.h - 4)
        if who:
            text.fit(canvas, who.title.upper(), Rect(words.x, words.y + 1, words.w, 12), "yellow", bold=True)
            words = Rect(words.x, words.y + 13, words.w, 24)
        text.paragraph(canvas, (who.about or _RIGHTS) if who else hint, words, "mist", middle=True)

    def _draw_ring(self, canvas: Surface, attended: Character | None) -> None:
        """A line for every pairing. They light up as the run goes on."""
        look.panel(canvas, RING, "ink")
        dither.glow(canvas, "night", 10, (RING.x + 12, RING.y + 6, RING.w - 24, RING.h - 12))
        entered = self._entered()
        spots = {}
        for index, who in enumerate(entered):
            way = Vector2(0, -1).rotate(360 * index / len(entered))
            spots[who.name] = round(RING.centerx + way.x * 106), round(RING.centery + way.y * 95)
        lines: dict[str, list[tuple[str, str]]] = {"dusk": [], "teal": [], "yellow": []}
        pairings, crowded = list(combinations(spots, 2)), len(entered) > MOST_ROWS
        played = len(pairings) * self._over / self._running.matches if self._running else 0
        for number, pair in enumerate(pairings):
            if attended and attended.name in pair:
                lines["yellow"].append(pair)
            elif not crowded or number % (len(pairings) // 100) == 0:
                lines["teal" if number < played else "dusk"].append(pair)
        for colour, pairs in lines.items():
            for one, other in pairs:
                pygame.draw.line(canvas, PALETTE[colour], spots[one], spots[other])
        look.place(canvas, look.faded(sprite("trophy"), len(entered) > 1), center=RING.center)
        for who in entered:
            mood = "thinking" if self._running else "smug" if who == attended else "idle"
            x, y = spots[who.name]
            look.place(canvas, who.token() if crowded else who.face(mood, flip=x > RING.centerx), center=(x, y))

    def _read_folder(self) -> None:
        self._dropped = [path for path in self._dropped if path.exists()]
        with suppress(BadSubmissions, OSError):
            self._enter(self._dropped)

    def _enter(self, dropped: list[Path]) -> dict[Path, list[Competitor]]:
        found = entrants_in([*python_files(bots_folder()), *dropped], Path(self._scratch.name))
        files = dict.fromkeys(entrant for entrants in found.values() for entrant in entrants)
        self._cast = cast_of([*BUILT_IN, *files])
        self.picked &= {who.name for who in self._cast}
        return found

    def _take(self, path: Path) -> None:
        """A dropped folder or zip is a class, which takes the place of any other, and of whoever was picked."""
        try:
            if path.suffix.lower() == ".json":
                self.app.push(FindingsScreen(self.app, *open_run(path)))
                return
            if path.is_file() and path.suffix.lower() not in (".py", ".zip"):
                raise BadRun(t("{file} is not a .py file, a folder, a zip or a saved run.", file=path.name))
            is_class = path.suffix.lower() != ".py"
            earlier = (one for one in self._dropped if one != path and (one.suffix.lower() == ".py" or not is_class))
            dropped = [*earlier, path]
            names = [entrant.name for entrant in self._enter(dropped)[path]]
        except (BadRun, BadSubmissions, OSError) as fault:
            words = str(fault)
            if isinstance(fault, OSError):
                words = t("{file} cannot be read: {reason}.", file=path.name, reason=fault.strerror)
            self.app.push(Dialog(self.app, t("NOT TAKEN"), words))
            return
        kept = [] if is_class else sorted(self.picked - {*names})
        self._dropped, self.picked = dropped, {*[*names, *kept][:MOST_ENTRANTS]}
        self._scroll.show(next(at for at, who in enumerate(self._cast) if who.name in names))
        added = tn(
            "{count} entrant added. They run with your rights.",
            "{count} entrants added. They run with your rights.",
            len(names),
        )
        left_out = t("The Lab holds {most}, so the rest are not picked.", most=MOST_ENTRANTS)
        self.app.toast(sentences(added, left_out if names[MOST_ENTRANTS:] else ""))

    def _entered(self) -> list[Character]:
        return [who for who in self._cast if who.name in self.picked]

    def _toggle(self, who: Character) -> None:
        if who.name in self.picked or len(self.picked) < MOST_ENTRANTS:
            self.picked ^= {who.name}
        else:
            self.app.toast(
                t(
                    "The Lab holds {most}. Take one out, or use {command}.",
                    most=MOST_ENTRANTS,
                    command="lanarcade tournament",
                )
            )

    def _toggle_all(self) -> None:
        self.picked = set() if self.picked else {who.name for who in self._cast[:MOST_ENTRANTS]}

    def _explain_files(self) -> None:
        self._read_folder()
        # Translators: SHARE and STEAL are code here, and stay as they are.
        how = t("Save a .py file in\n{folder}\nwith a function that returns SHARE or STEAL:", folder=str(bots_folder()))
        drop = t("Or drop a folder or zip of them on this window.")
        care = t("A file runs with your rights, so pick only those you trust.")
        words = joined("\n\n", [how, 'def strategy(history, rng): return "SHARE"', sentences(drop, care)])
        try:
            bots_folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            words = t(
                "The folder {folder} could not be made: {reason}.", folder=str(bots_folder()), reason=error.strerror
            )
        self.app.push(Dialog(self.app, t("A BOT OF YOUR OWN"), words, Action(t("OK")), open_folder(bots_folder())))

    def _run(self) -> None:
        rounds, noise = int(self._values["rounds"]), int(self._values["noise"]) / 100
        terms = Terms(rounds, REPEATS, noise, seed=random.randrange(1_000_000))
        self._running = RoundRobin([who.entrant for who in self._entered()], terms)
        threading.Thread(target=self._play, args=(self._running,), name="lab", daemon=True).start()

    def _play(self, tournament: RoundRobin) -> None:
        """Runs off the frame loop."""
        try:
            results = tournament.play(None, lambda over: self.app.post(partial(self._advance, tournament, over)))
        except Abandoned:
            return
        self.app.post(partial(self._finish, tournament, results))

    def _advance(self, tournament: RoundRobin, over: int) -> None:
        if tournament is self._running:
            self._over = over

    def _finish(self, tournament: RoundRobin, results: Results) -> None:
        if tournament is not self._running:
            return
        self._stop()
        if results.names:
            self.app.push(FindingsScreen(self.app, results, {who.name: who for who in self._cast}))
        if results.faults:
            self.app.play("error")
            self.app.push(Dialog(self.app, t("DISQUALIFIED"), joined("\n", _reports(results))))

    def _stop(self) -> None:
        if self._running:
            self._running.stop()
        self._running, self._over = None, 0


def _reports(results: Results) -> list[str]:
    """Students' files often share a name, so each report says whose it is."""
    reports = [
        report if report.startswith(name) else t("{label}: {value}", label=name, value=report)
        for name, report in results.faults.items()
    ]
    more = t("And {number} more. SAVE writes a sheet with them all.", number=len(reports) - 5)
    return [*reports[:5], more] if reports[5:] else reports
