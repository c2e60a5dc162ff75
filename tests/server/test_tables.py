import pytest

from lanarcade.engine.model import Returned
from lanarcade.games.deny_conquer.model import Lock
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose, UseAlgorithm
from lanarcade.protocol.messages import Notice, Unseated, Update
from lanarcade.protocol.requests import (
    AddBot,
    Configure,
    Create,
    Goodbye,
    Hello,
    Join,
    Leave,
    Play,
    QuickPlay,
    Ready,
    RemoveBot,
    Rename,
    Start,
    Watch,
)
from lanarcade.server.tables import table_requests
from tests.support import Arcade, begin


def test_the_lobby_lists_people_and_tables_until_they_go(server):
    ann, twin = server.player("Ann"), server.player("ann")
    assert twin.mirror.welcome.name == "ann 2"
    ann.do(Create("deny-conquer", {"seats": 3}))
    ann.do(Rename("Anna", "owl"))
    twin.until(lambda mirror: [table.names for table in mirror.lobby.tables] == [("Anna",)])
    (listing,) = twin.mirror.lobby.tables
    assert (listing.seats, listing.open, listing.standard, twin.mirror.lobby.online) == (3, True, False, 2)
    ann.send(Goodbye())
    twin.until(lambda mirror: (mirror.lobby.tables, mirror.lobby.online) == ((), 1))


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (Create("chess"), "unknown_game"),
        (Create("steal-share", {"rounds": 1001}), "bad_option"),
        (Create("steal-share", {"rounds": 1.5}), "bad_option"),
        (Create("steal-share", {"rounds": True}), "bad_option"),
        (Create("steal-share", bots=("nobody",)), "unknown_bot"),
        (Create("steal-share", bots=("joss", "joss")), "table_full"),
        (Join(99), "no_such_table"),
        (Watch(99), "no_such_table"),
        (Ready(), "not_seated"),
        (Play(Lock(0)), "not_playing"),
        (Hello(1, "Ann"), "unexpected"),
    ],
)
def test_a_refused_request_leaves_nothing_behind(server, request_, code):
    ann = server.player()
    assert ann.refusal(request_) == code
    ann.do(Create("steal-share"))
    assert ann.table.table == 1


def test_only_the_owner_changes_options_and_that_clears_ready(server):
    ann, bob = server.table("steal-share", coins=5)
    assert server.player("Cy").refusal(Join(1)) == "table_full"
    assert bob.refusal(Create("steal-share")) == "at_a_table"
    bob.do(Ready())
    ann.until(lambda mirror: mirror.table.members[1].ready)
    assert {bob.refusal(request) for request in (Configure(), AddBot(), Start())} == {"not_owner"}
    ann.do(Configure({"rounds": 3}))
    bob.until(lambda mirror: mirror.table.options["rounds"] == 3)
    assert (bob.table.options["coins"], bob.mirror.me.ready) == (5, False)
    ann.do(Leave())
    bob.until(lambda mirror: mirror.owns_table)


def test_ready_locks_the_pick(server):
    ann, bob = server.table("steal-share")
    ann.do(Ready(pick=200))
    ann.do(Ready(pick=15))
    bob.do(Ready(pick=200))
    assert ann.sees(lambda view: view.rounds) == 200
    assert ann.refusal(Configure()) == ann.refusal(Ready()) == "running"


def test_a_table_stays_together_for_a_rematch_and_another_game(server):
    ann, bob = both = server.match("steal-share", rounds=1)
    ann.play(UseAlgorithm("always-steal"))
    bob.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == bob.outcome().scores == (5, 0)
    first = ann.match.info.match
    begin(both)
    assert (ann.view.scores, ann.view.may_automate) == ((0, 0), True)
    assert ann.refusal(Play(Choose(1, "STEAL"), first)) == "stale"
    assert ann.refusal(Play(Lock(0))) == "wrong_game"
    for client in both:
        client.play(Choose(1, "STEAL"))
    assert ann.outcome().scores == (1, 1)
    ann.do(Configure(game="deny-conquer"))
    assert begin(both)[1].view.size == 8


def test_quick_play_takes_the_oldest_open_standard_table_or_makes_one(server):
    for options in ({"coins": 5}, {}, {}):
        server.table("steal-share", 1, **options)
    players = [server.player() for _ in range(4)]
    for player in players:
        player.do(QuickPlay("steal-share"))
    assert [player.table.table for player in players] == [2, 3, 4, 4]


def test_latecomers_get_a_new_seat_and_never_a_used_colour(server, lasting_locks):
    ann, bob, _ = server.match("deny-conquer", 3)
    bob.do(Leave())
    dee = server.player("Dee")
    dee.do(Join(1))
    dee.play(Lock(7))
    ann.sees(lambda view: view.held_by(3))
    assert (dee.match.seat, ann.view.gone) == (3, (1,))
    assert [person.colour for person in ann.match.info.roster] == [0, 1, 2, 3]
    assert bob.refusal(Join(1)) == "table_full"


def test_start_takes_the_owner_and_the_ready_and_the_rest_watch(server):
    ann, bob = server.table("deny-conquer")
    assert ann.refusal(Start()) == "too_few"
    ann.do(AddBot())
    ann.do(AddBot())
    ann.do(Start())
    assert ann.outcome() == bob.outcome()
    assert (ann.match.seat, ann.mirror.owns_table, bob.match.seat) == (0, True, None)
    assert bob.received(Notice)


def test_bots_come_and_go_and_change_with_the_game(server):
    ann = server.player()
    ann.do(Create("deny-conquer", bots=("easy", "easy")))
    assert [member.name for member in ann.table.members] == ["Ann", "Dabbler", "Dabbler 2"]
    assert ann.refusal(RemoveBot(ann.id)) == "no_such_bot"
    ann.do(RemoveBot(ann.table.members[1].player))
    ann.do(Configure(game="steal-share"))
    begin([ann])
    ann.play(UseAlgorithm("always-steal"))
    assert ann.outcome().scores == (19, 14)


def test_a_watcher_starts_with_a_full_view_cannot_play_and_is_told_when_all_have_left(server):
    ann, bob = server.match("steal-share")
    ann.play(Choose(1, "STEAL"))
    bob.play(Choose(1, "SHARE"))
    eve = server.player("Eve")
    eve.do(Watch(1))
    assert eve.expect(Update).view.scores == (5, 0)
    assert eve.refusal(Play(Choose(2, "STEAL"))) == "not_playing"
    ann.do(Leave())
    bob.do(Leave())
    assert "left" in eve.expect(Unseated).reason


def test_whoever_stays_gets_full_results(server):
    ann, bob = server.match("steal-share")
    bob.send(Goodbye())
    ann.play(Choose(1, "STEAL"))
    assert (ann.outcome().scores, ann.outcome().forfeits) == ((5, 0), (1,))
    assert [person.name for person in ann.match.info.roster] == ["Player 1", "Player 2"]


def test_the_move_time_runs_on_the_server():
    with Arcade(defaults={"steal-share": {"move_time": 0.01}}) as server:
        ann, _ = server.match("steal-share")
        assert (ann.outcome().forfeits, ann.view.past) == ((0, 1), ("LL", "LL"))


def test_a_dropped_player_rejoins_by_secret_alone(server):
    ann, bob = server.match("steal-share")
    ann.play(Choose(1, "STEAL"))
    ann.drop()
    bob.until(lambda mirror: mirror.table.members[0].away)
    for secret in ("", bob.mirror.welcome.secret):
        other = server.connect()
        other.send(Hello(1, "Player 1", player=ann.id, secret=secret))
        assert other.last_word().code == "bad_secret"
    back = server.rejoin(ann)
    assert (back.sees(lambda view: view.choice), back.match.seat) == ("STEAL", 0)
    again = server.rejoin(ann)
    assert back.last_word().code == "replaced"
    bob.play(Choose(1, "SHARE"))
    again.sees(lambda view: view.scores == (5, 0))
    assert not any(member.away for member in again.table.members)


def test_a_result_waits_for_a_dropped_player(server):
    ann, bob = server.match("steal-share", rounds=1)
    ann.play(Choose(1, "STEAL"))
    ann.drop()
    bob.until(lambda mirror: mirror.table.members[0].away)
    bob.play(Choose(1, "SHARE"))
    assert bob.outcome() == server.rejoin(ann).outcome()


def test_a_mirror_forgets_a_seat_that_a_new_welcome_does_not_restore(server):
    ann, _ = server.match("steal-share")
    ann.mirror.apply(ann.mirror.welcome, 0)
    assert (ann.table, ann.match) == (None, None)


@pytest.mark.parametrize(("game", "seats"), [("trivia", 5), ("deny-conquer", 5), ("rps", 8)])
def test_a_change_of_game_keeps_a_seat_for_everyone(server, game, seats):
    owner, *_ = server.table("trivia" if game == "deny-conquer" else "deny-conquer", 5, seats=6)
    assert owner.refusal(Configure(game="steal-share")) == "too_few_seats"
    owner.do(Configure(game=game))
    assert (owner.table.game, owner.table.seats, len(owner.table.members)) == (game, seats, 5)


def test_changed_options_are_named_and_a_pick_is_remembered():
    with Arcade() as arcade:
        ann, bob = arcade.table("steal-share")
        bob.do(Ready(pick=200))
        assert arcade.rejoin(bob).until(lambda mirror: mirror.table).pick == 200
        bob = arcade.rejoin(bob)
        ann.do(Configure({"coins": 10}))
        assert bob.expect(Notice).text == "Starting coins is now: 10. Press READY again if that suits you."
        bob.forget()
        ann.do(Configure(game="three"))
        assert bob.expect(Notice).text == "The game is now Game of Three."


def test_quick_play_waits_for_more_unless_the_table_is_full(monkeypatch):
    monkeypatch.setattr(table_requests, "GATHERING_SECONDS", 1000)
    with Arcade(pace=1, defaults={"rps": {"queue": 1}}) as arcade:
        friends = [arcade.player() for _ in range(3)]
        for friend in friends:
            assert friends[0].table is None or friends[0].table.match is None
            friend.do(QuickPlay("rps"))
        assert len(friends[2].table.match.roster) == 3


def test_quick_play_starts_once_it_has_waited():
    with Arcade(pace=0.01) as arcade:
        friends = [arcade.player() for _ in range(2)]
        for friend in friends:
            friend.do(QuickPlay("rps"))
        assert friends[0].until(lambda mirror: mirror.match).info.running


def test_someone_who_leaves_and_rejoins_a_match_is_listed_once_with_their_score(server):
    ann, bob = server.table("rps", wins=0)
    cat = server.player("Cat")
    cat.do(Join(ann.table.table))
    ann.play(Throw(1, "rock"))
    bob.play(Throw(1, "scissors"))
    ann.do(Leave())
    ann.do(Join(bob.table.table))
    ann.sees(lambda view: view.queue == (0,))
    assert (len(ann.match.info.roster), ann.match.seat, ann.view.scores, ann.view.gone) == (3, 0, (1, 0, 0), ())
    assert bob.expect(Returned).seat == 0
