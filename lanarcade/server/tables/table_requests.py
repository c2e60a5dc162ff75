"""What players may ask of the tables. Each method is one request, and raises Refusal."""

import time

from ...engine.game import AnyGame
from ...engine.options import Options
from ...engine.refusal import Refusal
from ...engine.registry import find_bot, find_game
from ...engine.words import sentences, t, tn
from ...protocol import requests
from ...protocol.messages import Notice
from ...protocol.person import COLOURS
from ..clock import Clock
from ..people.player import Player, cause_of
from .classic_seating import seat_classic
from .table import Table
from .table_views import changed_options
from .tables import Tables, new_bot, require_free

GATHERING_SECONDS = 3  # How long Quick play waits for one more friend.


class TableRequests:
    def __init__(self, tables: Tables, clock: Clock) -> None:
        self._tables, self._menu, self._clock = tables, tables.menu, clock

    def create(self, player: Player, request: requests.Create) -> None:
        require_free(player)
        game = find_game(self._menu.games, request.game)
        options = self._menu.options(game, request.options, host=player.host)
        if len(request.bots) >= game.seating.seats(options):
            count = game.seating.seats(options)
            words = tn(
                "That table has {count} seat, and it is yours.",
                "That table has {count} seats, and one is yours.",
                count,
            )
            raise Refusal("table_full", words)
        bots = [find_bot(game.name, game.bots, name).name for name in request.bots]
        table = self._tables.new(game, options, self._menu.loans(game, request.options))
        # With bots already seated, being ready on arrival would leave no time to look at the options.
        table.sit(player, game.seating.ready_on_arrival and not bots)
        for name in bots:
            _add_bot(table, name)

    def quick_play(self, player: Player, request: requests.QuickPlay) -> None:
        game = find_game(self._menu.games, request.game)
        require_free(player)
        if player.classic:
            seat_classic(self._tables, player, game)
            return
        attended = (table for table in self._tables if table.game is game and not _is_deserted(table))
        standard = [table for table in attended if self._tables.is_standard(table)]
        table = next((table for table in standard if table.is_open), None)
        if table is None and standard and game.seating.one_quick_table:
            raise Refusal(
                "queue_full", t("The queue for {game} is full. You can make a new table.", game=game.about.title)
            )
        table = table or self._tables.new(game, self._menu.defaults[game.name])
        if (seconds := GATHERING_SECONDS * self._clock.pace) and table.lineup is None:
            table.gathers_until = time.monotonic() + seconds
            self._clock.later(seconds, table.start_if_ready)
        table.sit(player, game.seating.ready_on_arrival)

    def join(self, player: Player, request: requests.Join) -> None:
        table = self._tables.find(request.table)
        if player not in table.watchers:
            require_free(player)
        table.sit(player, table.game.seating.ready_on_arrival)

    def watch(self, player: Player, request: requests.Watch) -> None:
        table = self._tables.find(request.table)
        if (watched := self._tables.of(player)) and watched is not table and player in watched.watchers:
            watched.remove(player)
        require_free(player)
        table.watch(player)

    def leave(self, player: Player, _: requests.Leave) -> None:
        if table := self._tables.of(player):
            if table.manners.binding and player.seat:
                raise Refusal("running", t("A class quiz cannot be left. It ends when the host says so."))
            table.remove(player)

    def ready(self, player: Player, request: requests.Ready) -> None:
        table = _idle(self._seated_at(player))
        if not table.booking:  # An event seats them again when it is time.
            player.pick = player.pick if player.ready else request.pick  # Being ready locks the pick.
            player.ready = request.ready
            table.carry_on(player)

    def configure(self, player: Player, request: requests.Configure) -> None:
        table, menu = self._owned_by(player), self._menu
        game = table.game if request.game is None else find_game(menu.games, request.game)
        options = menu.options(game, request.options, table.options if game is table.game else None, player.host)
        people = sum(not member.bot for member in table.members)
        if game is not table.game and game.seating.seats(options) < people <= game.seating.most:
            options = menu.options(game, game.seating.room_for(people) | request.options, host=player.host)
        had_bots, staying = people < len(table.members), _staying(_idle(table), game, options)
        news = t("The game is now {game}.", game=game.about.title) if game is not table.game else ""
        news = news or changed_options(game.option_specs(menu.stock.shared), table.options, options)
        table.game, table.options, table.members = game, options, staying
        table.loans |= menu.loans(game, request.options)
        table.review_pack()
        for member in staying:
            if news and member is not player and (member.ready or not table.merger.is_overspent(cause_of(player))):
                member.send(Notice(sentences(news, t("Press READY again if that suits you.") if member.ready else "")))
            member.ready = bool(member.bot) or (member.classic and member.ready)
            if member.colour >= max(table.seats, len(COLOURS)):
                member.colour = table.free_colour()
        table.announce(player)
        if had_bots and game.bots and len(table.members) < 2:
            _add_bot(table, "")

    def add_bot(self, player: Player, request: requests.AddBot) -> None:
        _add_bot(self._owned_by(player), request.bot)

    def remove_bot(self, player: Player, request: requests.RemoveBot) -> None:
        table = self._owned_by(player)
        bot = next((member for member in table.members if member.bot and member.id == request.player), None)
        if bot is None:
            raise Refusal("no_such_bot", t("That bot is not at this table."))
        table.remove(bot)

    def start(self, player: Player, _: requests.Start) -> None:
        self._start_with_the_ready(_idle(self._owned_by(player)), player)

    def nudge(self, request: requests.Nudge) -> None:
        table = self._tables.find(request.table)
        if table.match:
            table.match.tell("hurry")
        elif not table.booking:
            self._start_with_the_ready(table, None)

    def wipe(self, request: requests.Wipe) -> None:
        self._tables.matches.wipe(self._tables.find(request.table), request.key)

    def _start_with_the_ready(self, table: Table, by: Player | None) -> None:
        """The owner counts as ready. Otherwise bots could be left alone at the table."""
        unready = [one for one in table.members if (one.away or not one.ready) and one is not table.owner]
        if len(table.members) - len(unready) < (least := table.game.seating.least):
            raise Refusal(
                "too_few",
                tn("A match needs {count} player who is ready.", "A match needs {count} players who are ready.", least),
            )
        for member in unready:
            member.ready = False
            table.members.remove(member)
            table.watchers.append(member)
            if table.loans and not member.host:
                member.send(Notice(t("The match began before you were ready, so you have left the table.")))
            else:
                member.send(Notice(t("The match began before you were ready, so you are watching.")))
            if member.classic and member.peer:  # No classic protocol has spectators.
                member.peer.close()
        for member in table.members:
            member.ready = True
        self._tables.matches.start(table, by)

    def _seated_at(self, player: Player) -> Table:
        table = self._tables.of(player)
        if table is None or player not in table.members:
            raise Refusal("not_seated", t("Take a seat at a table first."))
        return table

    def _owned_by(self, player: Player) -> Table:
        table = self._seated_at(player)
        if table.owner is not player or table.booking:
            raise Refusal("not_owner", t("Only the table's owner can do that."))
        return table


def _idle(table: Table) -> Table:
    if table.match:
        raise Refusal("running", t("Wait until this match is over."))
    return table


def _is_deserted(table: Table) -> bool:
    return not table.match and all(member.away or member.bot for member in table.members)


def _add_bot(table: Table, name: str) -> None:
    table.sit(new_bot(table.game, name), ready=True)


def _staying(table: Table, game: type[AnyGame], options: Options) -> list[Player]:
    """Who would keep a seat with this game and these options. Bots belong to their game."""
    if any(one.classic for one in table.members) and not (game is table.game and game.seating.suits_classic(options)):
        raise Refusal("classic", t("Someone here has a classic client, which cannot play that."))
    staying, seats = [one for one in table.members if game is table.game or not one.bot], game.seating.seats(options)
    if len(staying) > seats:
        words = tn(
            "{game} would have {count} seat, and {players} sit here.",
            "{game} would have {count} seats, and {players} sit here.",
            seats,
            game=game.about.title,
            players=len(staying),
        )
        raise Refusal("too_few_seats", words)
    return staying
