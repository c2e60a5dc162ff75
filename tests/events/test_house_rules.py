"""What a host has decided outlasts a crash, for as long as the event does."""

from lanarcade.protocol.requests import Chat, Eject, LockDoor, Mute, Rename, RenamePlayer, SetPassword
from tests.events.crowd import Crowd
from tests.events.test_restart import journalled


def test_bans_mutes_names_the_password_and_the_lock_outlast_a_restart(home):
    with journalled(home) as arcade:
        first = Crowd(arcade, 2)
        rude, loud, silly = first.join("Rude", device="phone"), *first.players
        first.host.do(Mute(True, loud.id))
        first.quiz(questions=2)
        first.seated()
        for request in (Eject(rude.id, "id"), RenamePlayer(silly.id, "Sam"), SetPassword("swordfish"), LockDoor(True)):
            first.host.do(request)
    with journalled(home) as arcade:
        assert arcade.turned_away(player=rude.id, secret=rude.mirror.welcome.secret) == "banned"
        assert arcade.turned_away(device="phone", password="swordfish") == "banned"
        assert arcade.turned_away() == "password"
        assert arcade.turned_away(password="swordfish") == "locked"
        assert arcade.rejoin(loud).refusal(Chat("hi")) == "muted"
        sam = arcade.rejoin(silly)
        assert (sam.mirror.welcome.name, sam.refusal(Rename("Silly"))) == ("Sam", "not_host")


def test_a_password_that_no_host_changed_is_the_new_servers_own(home):
    with journalled(home) as arcade:
        Crowd(arcade, 2).quiz()
    with journalled(home, password="new") as arcade:
        assert arcade.turned_away() == "password"


def test_they_are_forgotten_once_the_event_is_over(home):
    with journalled(home) as arcade:
        crowd = Crowd(arcade, 2)
        crowd.quiz(questions=1)
        crowd.host.do(SetPassword("swordfish"))
        crowd.reach("over")
    with journalled(home) as arcade:
        assert not arcade.player().until(lambda mirror: mirror.games and mirror.house).password
