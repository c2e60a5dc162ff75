"""All the tables, and what players may ask of them. Only the lobby thread is here."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from msgspec.structs import asdict, replace

from ...engine.game import AnyGame, make_options
from ...engine.library import Library
from ...engine.options import Options, Value, specs_of
from ...engine.refusal import Refusal
from ...engine.registry import Games, find_bot, find_game
from ...events.class_event import ClassOptions
from ...events.party import USUAL_OPTIONS, USUAL_PLAYLIST
from ...events.quiz import QuizOptions
from ...protocol import requests
from ...protocol.messages import BotInfo, Catalogue, EventInfo, GameInfo, Listing, Notice
from ...quiz.stock import NO_LOANS, Loans, Stock
from ...records.record import Kept
from ..config import Config
from ..mailbox import Job
from ..match.thread import Match
from .classic_seating import ClassicSeating
from .merging import Later
from .people import unique_name
from .player import Player
from .table import Table
from .table_views import listing


class Tables:
    def __init__(
        self,
        config: Config,
        games: Games,
        stock: Stock,
        post: Callable[[Job], object],
        later: Later,
        changed: Callable[[], None],
        keep: Callable[[Kept], object],
    ) -> None:
        self.games = games
        self.pace = config.pace
        self.post, self.later = post, later
        self.cause = ""
        self.keep = keep
        self.tables: dict[int, Table] = {}
        self._changed = changed
        self._table_ids = count(1)
        self._match_ids = count(1)
        self._wanted = {
            name: make_options(game, config.defaults.get(name, {}), stock.packs) for name, game in self.games.items()
        }
        self._defaults = dict(self._wanted)
        self._party_options = {  # What the host has set for the whole server comes first.
            name: usual | {key: value for key, value in config.defaults.get(name, {}).items() if key in usual}
            for name, usual in USUAL_OPTIONS.items()
        }
        self.stock = stock
        self.restock(stock)
        self._matches: dict[Table, Match] = {}  # Those running, even if their table has closed.
        self.classic = ClassicSeating(self.tables, self._defaults, self.new_table)

    def next_match_id(self) -> int:
        return next(self._match_ids)

    def table_changed(self, table: Table) -> None:
        if not table.members:
            self.tables.pop(table.id, None)
        if table.match:
            self._matches[table] = table.match
        else:
            self._matches.pop(table, None)
        self._changed()

    def restock(self, stock: Stock) -> None:
        withdrawn, self.stock = stock.withdrawn_since(self.stock), stock
        for name, options in self._wanted.items():
            key = self.games[name].pack_option
            lost = key and getattr(options, key) not in stock.shared
            self._defaults[name] = replace(options, **{key: ""}) if lost else options
        self._catalogues = {host: self._catalogue_of(stock.seen_by(host)) for host in (False, True)}
        for table in list(self.tables.values()):
            if table.match and not (table.loans or table.in_lesson) and table.match.game.asks_any(withdrawn):
                table.match.tell("halt")
                for player in table.members + table.watchers:
                    player.send(Notice("The host has taken back some of this match's questions, so it ends here."))
            table.review_pack()

    def catalogue(self, player: Player) -> Catalogue:
        return self._catalogues[player.host]

    def _catalogue_of(self, library: Library) -> Catalogue:
        games = tuple(_describe(game, library, self._defaults[game.name]) for game in self.games.values())
        events = (
            EventInfo("class", specs_of(ClassOptions), asdict(ClassOptions())),
            EventInfo("party", (), {}, USUAL_PLAYLIST, self._party_options),
            EventInfo("lesson", (), {}),
            EventInfo("quiz", specs_of(QuizOptions), asdict(QuizOptions())),
        )
        return Catalogue(games, events)

    def listings(self, most: int) -> tuple[Listing, ...]:
        """Open tables first, so that a busy server still shows somewhere to sit."""
        tables = sorted(self.tables.values(), key=lambda table: not table.is_open)[:most]
        return tuple(listing(table, self._is_standard(table)) for table in sorted(tables, key=lambda t: t.id))

    def shut(self) -> None:
        for match in self._matches.values():
            match.tell("halt")
        for match in self._matches.values():
            if match.thread.is_alive():
                match.thread.join()

    def handle(self, player: Player, request: requests.Request) -> None:
        match request:
            case requests.Create():
                self._create(player, request)
            case requests.QuickPlay() if player.classic:
                _require_free(player)
                self.classic.seat(player, find_game(self.games, request.game))
            case requests.QuickPlay():
                self._quick_play(player, find_game(self.games, request.game))
            case requests.Join():
                self._join(player, self.find(request.table))
            case requests.Watch():
                table = self.find(request.table)
                if (watched := self.of(player)) and watched is not table and player in watched.watchers:
                    watched.remove(player)
                _require_free(player)
                table.watch(player)
            case requests.Leave():
                if (own := self.of(player)) and own.booking and own.booking.binding and player.seat:
                    raise Refusal("running", "A class quiz cannot be left. It ends when the host says so.")
                if own:
                    own.remove(player)
            case requests.Ready():
                self._seated_at(player).set_ready(player, request.ready, request.pick)
            case requests.Configure():
                self._configure(player, self._owned_by(player), request)
            case requests.AddBot():
                self._add_bot(self._owned_by(player), request.bot)
            case requests.RemoveBot():
                _remove_bot(self._owned_by(player), request.player)
            case requests.Start():
                self._owned_by(player).start_with_the_ready()
            case _:
                raise Refusal("unexpected", "That message makes no sense here.")

    def find(self, table_id: int) -> Table:
        if table_id not in self.tables:
            raise Refusal("no_such_table", "That table has closed.")
        return self.tables[table_id]

    def of(self, player: Player) -> Table | None:
        return self.tables.get(player.table) if player.table else None

    def options(
        self, game: type[AnyGame], changes: Mapping[str, Value], base: Options | None = None, host: bool = False
    ) -> Options:
        """Only a host's changes may name a private pack."""
        changed = make_options(game, changes, self.stock.seen_by(host))
        return replace(
            base or self._defaults[game.name], **{key: getattr(changed, key) for key in game.implied(changes)}
        )

    def loans(self, game: type[AnyGame], changes: Mapping[str, Value]) -> Loans:
        """For changes that `options` has allowed."""
        return self.stock.lend([changes.get(game.pack_option, "")])

    def new_table(self, game: type[AnyGame], options: Options, loans: Loans = NO_LOANS) -> Table:
        table = Table(next(self._table_ids), game, options, self)
        table.loans = loans
        self.tables[table.id] = table
        return table

    def new_bot(self, game: type[AnyGame], name: str, company: Sequence[Player]) -> Player:
        kind = find_bot(game.name, game.bots, name)
        title = unique_name(kind.title, {member.name.casefold() for member in company})
        return Player(f"bot-{secrets.token_hex(4)}", title, kind.avatar, bot=kind)

    def _seated_at(self, player: Player) -> Table:
        table = self.of(player)
        if table is None or player not in table.members:
            raise Refusal("not_seated", "Take a seat at a table first.")
        return table

    def _owned_by(self, player: Player) -> Table:
        table = self._seated_at(player)
        if table.owner is not player or table.booking:
            raise Refusal("not_owner", "Only the table's owner can do that.")
        return table

    def _add_bot(self, table: Table, name: str) -> None:
        table.sit(self.new_bot(table.game, name, table.members), ready=True)
        table.announce(table.owner)

    def _create(self, player: Player, request: requests.Create) -> None:
        _require_free(player)
        game = find_game(self.games, request.game)
        options = self.options(game, request.options, host=player.host)
        if len(request.bots) >= game.seating.seats(options):
            raise Refusal("table_full", f"That table has {game.seating.seats(options)} seats, and one is yours.")
        bots = [find_bot(game.name, game.bots, name).name for name in request.bots]
        table = self.new_table(game, options, self.loans(game, request.options))
        # With bots already seated, being ready on arrival would leave no time to look at the options.
        table.sit(player, game.seating.ready_on_arrival and not bots)
        for name in bots:
            self._add_bot(table, name)

    def _quick_play(self, player: Player, game: type[AnyGame]) -> None:
        _require_free(player)
        attended = (table for table in self.tables.values() if table.game is game and not table.is_deserted)
        standard = [table for table in attended if self._is_standard(table)]
        table = next((table for table in standard if table.is_open), None)
        if table is None and standard and game.seating.one_quick_table:
            raise Refusal("queue_full", f"The queue for {game.about.title} is full. You can make a new table.")
        table = table or self.new_table(game, self._defaults[game.name])
        table.gather()
        self._join(player, table)

    def _join(self, player: Player, table: Table) -> None:
        if player not in table.watchers:
            _require_free(player)
        table.sit(player, table.game.seating.ready_on_arrival)

    def _configure(self, player: Player, table: Table, request: requests.Configure) -> None:
        game = table.game if request.game is None else find_game(self.games, request.game)
        same = game is table.game
        options = self.options(game, request.options, table.options if same else None, player.host)
        people = sum(not member.bot for member in table.members)
        if not same and game.seating.seats(options) < people <= game.seating.most:  # The group stays together.
            options = self.options(game, game.seating.room_for(people) | request.options, host=player.host)
        had_bots = any(member.bot for member in table.members)
        table.configure(game, options, self.loans(game, request.options))
        if had_bots and len(table.members) < 2:
            self._add_bot(table, "")

    def _is_standard(self, table: Table) -> bool:
        return not table.booking and table.options == self._defaults[table.game.name]


def _describe(game: type[AnyGame], library: Library, defaults: Options) -> GameInfo:
    bots = tuple(BotInfo(kind.name, kind.title, kind.about, kind.avatar) for kind in game.bots)
    return GameInfo(
        game.name,
        game.about.title,
        game.about.card,
        game.option_specs(library),
        game.seating.picks,
        game.seating.pick_unit,
        bots,
        asdict(defaults),
        game.about.unit,
        game.seating.quorum(defaults),
        game.about.typed,
        game.about.closing,
        game.party.keys,
        cabinet=game.about.cabinet,
        practice_bots=game.about.practice_bots,
        offered=game.about.offered,
        how_to=game.about.how_to,
        finale=game.party.finale,
    )


def _require_free(player: Player) -> None:
    if player.table:
        raise Refusal("at_a_table", "Leave your table first.")


def _remove_bot(table: Table, player_id: str) -> None:
    bot = next((member for member in table.members if member.bot and member.id == player_id), None)
    if bot is None:
        raise Refusal("no_such_bot", "That bot is not at this table.")
    table.remove(bot)
    table.announce(table.owner)
