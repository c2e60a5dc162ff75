"""One device, one player; and whatever is done to a player is said to them."""

from lanarcade.games.rps.model import Throw
from lanarcade.protocol.messages import Notice, Said
from lanarcade.protocol.requests import Chat, Configure, Eject, Join, Leave, Mute, QuickPlay, Ready, RenamePlayer
from lanarcade.server.lobby import table
from tests.support import Arcade


def test_a_mute_a_name_and_a_ban_follow_the_device(server):
    host, first = server.host(), server.player("Rude", device="phone")
    host.do(Mute(True, first.id))
    host.do(RenamePlayer(first.id, "Polite"))
    assert first.expect(Notice).text == "The host has muted you."
    second = server.player("Rude", device="phone")
    assert (second.mirror.welcome.name, second.mirror.house.silenced) == ("Polite 2", True)
    assert second.refusal(Chat("hi")) == "muted"
    host.do(Mute(False, second.id))
    first.do(Chat("hi"))
    host.do(Eject(first.id, "id"))
    assert second.last_word().code == server.turned_away(device="phone") == "banned"
    assert server.player("Other", device="tablet").mirror.welcome.name == "Other"


def test_changed_options_are_named_and_a_pick_is_remembered():
    with Arcade(prompts=True) as arcade:
        ann, bob = arcade.table("steal-share")
        bob.do(Ready(pick=200))
        assert arcade.rejoin(bob).until(lambda mirror: mirror.table).pick == 200
        bob = arcade.rejoin(bob)
        ann.do(Configure({"coins": 10}))
        assert bob.expect(Notice).text == "Starting coins is now: 10. Press READY again if that suits you."
        bob.forget()
        ann.do(Configure(game="three"))
        assert bob.expect(Notice).text == "The game is now Game of Three."


def test_chat_says_where_it_was_said(server):
    ann, bob = server.table("steal-share")
    ann.do(Chat("hi"))
    assert bob.expect(Said).table == ann.table.table


def test_quick_play_waits_for_more_unless_the_table_is_full(monkeypatch):
    monkeypatch.setattr(table, "GATHERING_SECONDS", 1000)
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
    assert b"returned" not in ann.raw  # A released client would drop the whole update.
