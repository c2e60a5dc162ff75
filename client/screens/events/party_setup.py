"""Where a host sets up a party: a night of so many minutes, or a playlist of their own."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.engine.options import Value
from lanarcade.engine.words import t, tn
from lanarcade.protocol.messages import GameInfo
from lanarcade.protocol.requests import MOST_GAMES, Begin, BeginParty

from ...gfx import look, text
from ...gfx.art import sprite
from ...session.visit import Visit
from ...ui.buttons import Button, Tile
from ...ui.dialogs import Action, Menu
from ...ui.option_list import PACK_TIP, option_column
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from .setup import BODY, Setup, summary_of

CARDS = Rect(16, 58, 608, 116)
ADD = Rect(16, 184, 130, 21)
OPTION = Rect(160, 184, 250, 20)
STORY = Rect(16, 178, 608, 30)
SWITCH = Rect(464, 208, 160, 24)
TIP = Rect(420, 178, 204, 28)
NIGHTS = {15: 5, 30: 9, 60: 16}  # By minutes, about how many games.


class PartySetup(Setup):
    """Every choice is saved as it is made, so it is there after BACK and at the next start.

    A pack is kept only for this visit. It may be a private one, which next month's guests must not be asked unawares.
    """

    title = t("PARTY")
    watching = t("Be the TV")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._settings, self._usual = self.app.settings, self._mirror.events["party"]
        self._packs = visit.party_packs  # By game.
        self._cards = Scroll(6)
        self._dials = Scroll(2)

    def request(self) -> Begin | None:
        options = {game.name: values for game in self._adjustable() if (values := self._options(game))}
        if not self._settings.own_playlist:
            return BeginParty(options=options, minutes=self._settings.minutes)
        playable = any(self._suits(name) for name in self._playlist) or not self.players
        return BeginParty(tuple(self._playlist), options, mingle=True) if self._playlist and playable else None

    def summary(self) -> str:
        games = tn("{count} game", "{count} games", sum(map(self._suits, self._playlist)))
        minutes = tn("{count} minute", "{count} minutes", self._settings.minutes)
        players = tn("{count} player", "{count} players", self.players)
        return summary_of(players, games if self._settings.own_playlist else minutes)

    def widgets(self) -> list[Widget]:
        own = self._settings.own_playlist
        widgets = self._playlist_widgets() if own else self._night_widgets()
        row = OPTION if own else Rect(ADD.x, SWITCH.y + 2, OPTION.w, OPTION.h)
        dials = [(game, spec) for game in self._adjustable() for spec in game.dials if spec.key in self._keys(game)]
        for index, (game, spec) in enumerate(self._dials.shown(dials)):
            named = replace(spec, label=t("{label}: {value}", label=game.title, value=spec.label))
            values = game.defaults | self._options(game)
            widgets += option_column(self.app, row.move(0, 23 * index), [named], values, partial(self._set, game))
        widgets += self._dials.buttons(OPTION.right + 46, OPTION.bottom + 8, len(dials))
        words = t("A TIMED NIGHT") if own else t("MY OWN PLAYLIST")
        switch = Button(SWITCH, words, partial(self._save, own_playlist=not own), "teal")
        return [*widgets, switch, *super().widgets()]

    def draw(self, canvas: Surface) -> None:
        own = self._settings.own_playlist
        self.heading = t("YOUR PLAYLIST: CLICK A GAME TO DROP IT") if own else t("HOW LONG HAVE YOU GOT?")
        super().draw(canvas)
        if not own:
            words = t("Whoever is last picks each game, and the Vault ends the night.")
            text.fit(canvas, words, STORY, "mist", scale=2, align="center")
        if self._adjustable() and any(screen.hosting for screen in self.app.screens):
            tip = TIP if own else Rect(ADD.x + OPTION.w + 6, SWITCH.y - 2, 190, 28)
            text.paragraph(canvas, PACK_TIP, tip, "lilac", middle=True)

    def _night_widgets(self) -> list[Widget]:
        return [
            Tile(
                slot,
                f"{minutes} minutes",
                partial(self._save, minutes=minutes),
                "gold" if minutes == self._settings.minutes else "blue",
                paint=partial(_paint_night, minutes, minutes == self._settings.minutes),
            )
            for slot, minutes in zip(look.grid(CARDS, len(NIGHTS), 1, 8), NIGHTS, strict=True)
        ]

    def _playlist_widgets(self) -> list[Widget]:
        playlist = self._playlist
        shown = self._cards.shown(list(enumerate(playlist)))
        tiles: list[Widget] = [
            Tile(
                slot,
                name,
                partial(self._save, playlist=(*playlist[:index], *playlist[index + 1 :])),
                "blue" if self._suits(name) else "dusk",
                paint=partial(_paint_game, index + 1, self._mirror.games[name], self._suits(name)),
                key=f"{name} {index + 1}" if name in playlist[:index] else name,
                toggles=True,
            )
            for slot, (index, name) in zip(look.grid(CARDS, max(len(shown), 5), 1), shown, strict=False)
        ]
        return [
            *tiles,
            *self._cards.buttons(BODY.right - 2, BODY.y + 1, len(playlist), "◀▶"),
            Button(ADD, t("+ ADD A GAME"), self._offer_games, "green", enabled=len(playlist) < MOST_GAMES),
            Button(ADD.move(0, 24), t("CLEAR"), partial(self._save, playlist=()), enabled=bool(playlist)),
        ]

    @property
    def _playlist(self) -> list[str]:
        """Less any game that this server does not have."""
        kept = self._settings.playlist
        return [name for name in (self._usual.playlist if kept is None else kept) if name in self._mirror.games]

    def _suits(self, name: str) -> bool:
        return max(self.players, 1) >= self._mirror.games[name].fewest

    def _adjustable(self) -> list[GameInfo]:
        names = dict.fromkeys(self._playlist) if self._settings.own_playlist else self._mirror.games
        return [game for name in names if self._keys(game := self._mirror.games[name])]

    def _keys(self, game: GameInfo) -> list[str]:
        """A night sets each game's length itself."""
        return [key for key in game.party_keys if self._settings.own_playlist or key == "pack"]

    def _options(self, game: GameInfo) -> dict[str, Value]:
        """Whatever is not in here is the server's to decide. A pack that has since been taken away is left out."""
        usual, kept = self._usual.options.get(game.name, {}), self._settings.party_options.get(game.name, {})
        kept = kept | self._packs.get(game.name, {})
        specs = {spec.key: spec for spec in game.dials if spec.key in self._keys(game)}
        allowed = {key: value for key, value in kept.items() if key in specs and specs[key].allows(value)}
        return (usual if self._settings.own_playlist else {}) | allowed

    def _set(self, game: GameInfo, key: str, value: Value) -> None:
        if key == "pack":
            self._packs[game.name] = {key: value}
            return
        kept = self._settings.party_options
        self._save(party_options=kept | {game.name: kept.get(game.name, {}) | {key: value}})

    def _save(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self._settings, name, value)
        self.app.settings_changed()

    def _offer_games(self) -> None:
        games = [game for game in self._mirror.games.values() if game.offered in ("cabinet", "party")]
        self.app.push(Menu(self.app, ADD, [Action(game.title, partial(self._add, game)) for game in games]))

    def _add(self, game: GameInfo) -> None:
        """A finale stays last."""
        playlist = self._playlist
        playlist.insert(len(playlist) - (bool(playlist) and self._mirror.games[playlist[-1]].finale), game.name)
        self._save(playlist=tuple(playlist))


def _paint_night(minutes: int, chosen: bool, canvas: Surface, face: Rect, touch: Touch) -> None:
    glass = Rect(face.x + 3, face.y + 3, face.w - 6, 80)
    look.rounded(canvas, "ink" if chosen else "navy", glass)
    colour = "yellow" if chosen else "white"
    look.headline(canvas, str(minutes), Rect(glass.x, glass.y, glass.w, 58), colour, 5)
    text.fit(canvas, t("MINUTES"), Rect(glass.x, glass.y + 54, glass.w, 24), colour, scale=2, align="center")
    label = Rect(face.x, glass.bottom, face.w, face.bottom - glass.bottom)
    games = tn("About {count} game", "About {count} games", NIGHTS[minutes])
    text.fit(canvas, games, label, scale=2, align="center", shadow="ink")
    if chosen:
        text.write(canvas, "✓", (glass.x + 8, glass.y + 4), "lime", scale=2)


def _paint_game(number: int, game: GameInfo, suits: bool, canvas: Surface, face: Rect, touch: Touch) -> None:
    look.rounded(canvas, "navy", Rect(face.x + 3, face.y + 3, face.w - 6, 80))
    look.place(canvas, look.faded(look.game_art("game", game.name), suits), center=(face.centerx, face.y + 44))
    look.headline(canvas, str(number), Rect(face.x + 4, face.y + 6, 28, 20), scale=2)
    if not suits:
        needs = tn("Needs {count} person", "Needs {count} people", game.fewest)
        look.caption(canvas, needs, Rect(face.x + 3, face.y + 64, face.w - 6, 16), "orange")
    if touch.hovered or touch.focused:
        look.place(canvas, sprite("cross"), topright=(face.right - 7, face.y + 7))
    label = Rect(face.x + 2, face.bottom - 27, face.w - 4, 26)
    text.paragraph(canvas, game.title, label, align="center", middle=True, bold=True)
