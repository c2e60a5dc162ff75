"""What every event's set-up has in common, and a class event's."""

import math
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.engine.options import checked_options, specs_of
from lanarcade.engine.words import sentences, t, tn
from lanarcade.events.lesson.class_event import ClassOptions
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Begin, BeginClass, SitOut, UseClass

from ...gfx import look, scenery, text
from ...gfx.art import sprite
from ...gfx.qr import qr_code
from ...session.visit import Visit
from ...ui.app import Screen
from ...ui.buttons import Button, Stepper, back_button
from ...ui.dialogs import Action, Dialog, Menu
from ...ui.option_list import option_column
from ...ui.widget import Widget
from ..invitation import draw_address, draw_crowd

BODY = Rect(8, 36, 624, 204)
CLASS = Rect(BODY.right - 296, BODY.y - 1, 176, 17)
CLASS_OPTION = Rect(16, 60, 270, 22)
STORY = Rect(304, 60, 318, 170)
SUMMARY = Rect(8, 246, 352, 52)
PLAYING = Rect(16, 274, 200, 20)
BUSY = Rect(222, 274, 130, 20)
START = Rect(366, 246, 152, 52)
INVITE = Rect(524, 246, 108, 110)
CROWD = Rect(8, 308, 510, 48)


def summary_of(who: str, length: str) -> str:
    # Translators: As in "6 players, 30 minutes".
    return t("{who}, {length}", who=who, length=length)


def about_minutes(minutes: int) -> str:
    return tn("about {count} minute", "about {count} minutes", minutes)


def _can_play(person: Person) -> bool:
    return not (person.classic or person.away or person.sits_out)


class Setup(Screen):
    title: str
    heading: str
    # Translators: What the host does in an event: run it without playing.
    watching = t("Only host")
    waits_for_people = False  # Whether it can begin in an empty room.

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._visit, self._session, self._mirror = visit, visit.session, visit.mirror
        self._playing = False

    @property
    def is_for_a_class(self) -> bool:
        return self.waits_for_people

    def request(self) -> Begin | None:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    @property
    def busy(self) -> int:
        """How many are in a match, and so would miss the start."""
        lobby = self._mirror.lobby
        here = {one.name for one in lobby.people if _can_play(one)}
        # A listing names only its first few. Names are unique, and a table's own bots are not in the lobby.
        return sum(
            len(here.intersection(table.names)) + table.players - len(table.names)
            for table in lobby.tables
            if table.running
        )

    @property
    def players(self) -> int:
        me = self._mirror.welcome.player
        return sum(_can_play(one) for one in self._mirror.lobby.people if one.player != me) + self._playing

    @property
    def attendance(self) -> str:
        if enrolled := self._mirror.lessons.listed:
            return tn("{count} of {listed} here", "{count} of {listed} here", self.players, listed=enrolled)
        # Translators: How many students have joined.
        return tn("{count} here", "{count} here", self.players)

    def widgets(self) -> list[Widget]:
        ready = self.request() is not None and (self.players > 0 or self.waits_for_people)
        return [
            *self._class_picker(),
            Stepper(PLAYING, t("You"), t("Play too") if self._playing else self.watching, self._toggle_playing),
            Button(START, t("START"), self._start, "green", scale=3, default=True, enabled=ready),
            back_button(self.back),
        ]

    def draw(self, canvas: Surface) -> None:
        lobby = self._mirror.lobby
        canvas.blit(scenery.hall())
        look.header(
            canvas,
            self.title,
            t("Students can join now, or once you have started.")
            if self.waits_for_people
            else t("Everyone in the lobby is seated at once."),
        )
        look.panel(canvas, BODY, title=self.heading)
        look.panel(canvas, SUMMARY)
        words = self.summary() if self.players or self.waits_for_people else t("Nobody is here to play yet.")
        text.fit(canvas, words, Rect(SUMMARY.x + 10, SUMMARY.y + 3, SUMMARY.w - 20, 24), "yellow", scale=2)
        if busy := self.busy:
            text.fit(canvas, tn("{count} in a match", "{count} in a match", busy), BUSY, "orange", align="right")
        look.panel(canvas, INVITE, edge="teal")
        if self._visit.address:
            code = look.place(canvas, qr_code(self._visit.page, 90), midtop=(INVITE.centerx, INVITE.y + 4))
            draw_address(canvas, Rect(INVITE.x + 1, code.bottom, INVITE.w - 2, 14), self._visit.address)
        else:
            text.paragraph(
                canvas, t("Nobody else can join."), INVITE.inflate(-12, 0), "mist", align="center", middle=True
            )
        draw_crowd(canvas, CROWD, lobby.people, lobby.online, self._mirror.welcome.player)

    def _class_picker(self) -> list[Widget]:
        lessons = self._mirror.lessons
        if not (self.is_for_a_class and lessons.classes):
            return []
        choices = [
            Action(name, partial(self._session.send, UseClass(key)), "blue" if key == lessons.class_key else "plum")
            for key, name in (*lessons.classes, ("", t("No class list")))
        ]
        name = dict(lessons.classes).get(lessons.class_key)
        words = t("CLASS: {name}", name=name) if name else t("CLASS: none")
        return [Button(CLASS, words, lambda: self.app.push(Menu(self.app, CLASS, choices)), "teal", key="class")]

    def _toggle_playing(self, _step: int) -> None:
        self._playing = not self._playing

    def _start(self) -> None:
        if not self.busy:
            self._begin(end_matches=False)
            return
        words = tn(
            "In a match now: {count} player. If they play on, they miss the start.",
            "In a match now: {count} players. If they play on, they miss the start.",
            self.busy,
        )
        end, leave = partial(self._begin, end_matches=True), partial(self._begin, end_matches=False)
        choices = Action(t("LET THEM PLAY ON"), leave), Action(t("END THEIR MATCHES"), end, "orange")
        self.app.push(Dialog(self.app, t("SEAT EVERYONE?"), words, *choices))

    def _begin(self, end_matches: bool) -> None:
        if request := self.request():
            self._session.send(SitOut(not self._playing))
            self._session.send(replace(request, end_matches=end_matches))


class ClassSetup(Setup):
    title = t("CLASS EVENT")
    heading = t("STEAL OR SHARE IN PAIRS, RANKED BY COINS")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        values = visit.class_options  # They are changed in place, so they are there next time.
        self._event = self._mirror.events["class"]
        values.update(self._event.defaults | values)
        self._values = values

    @property
    def options(self) -> ClassOptions:
        return checked_options(ClassOptions, specs_of(ClassOptions), self._values)

    @property
    def is_for_a_class(self) -> bool:
        return self.options.real_names

    def request(self) -> BeginClass:
        return BeginClass(dict(self._values))

    def summary(self) -> str:
        minutes = math.ceil(self.options.likely_seconds(self.players) / 60)
        return summary_of(tn("{count} player", "{count} players", self.players), about_minutes(minutes))

    def widgets(self) -> list[Widget]:
        specs = [spec for spec in self._event.dials if spec.key != "pairings" or self.options.format == "random"]
        return option_column(self.app, CLASS_OPTION, specs, self._values, self._values.__setitem__) + super().widgets()

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        options = self.options
        look.panel(canvas, STORY, "ink", "dusk")
        for side, (avatar, mood, tint) in enumerate((("owl", "thinking", "red"), ("fox", "smug", "blue"))):
            who = look.face("ghost" if side and options.anonymous else avatar, mood, 2, tint, bool(side))
            look.place(canvas, who, midbottom=(STORY.centerx + (76 if side else -76), STORY.y + 76))
        look.place(canvas, sprite("coin-pile"), midbottom=(STORY.centerx, STORY.y + 76))
        look.fill(canvas, "gold", (STORY.x + 24, STORY.y + 76, STORY.w - 48, 2))
        opponents = tn(
            "Each player meets {count} random opponent.",
            "Each player meets {count} random opponents.",
            options.pairings,
        )
        story = sentences(
            opponents if options.format == "random" else t("Each player meets everyone else."),
            tn("A match has {count} round.", "A match has {count} rounds.", options.rounds),
            t("A bot fills an odd seat, and stands in for a dropout."),
            t("You can pause or finish early, and export every move afterwards."),
        )
        text.paragraph(
            canvas, story, Rect(STORY.x + 14, STORY.y + 84, STORY.w - 28, 80), "mist", align="center", middle=True
        )
