"""The host's controls, chat, and names."""

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.messages import EMOTES, HouseRules, Notice, Said
from lanarcade.protocol.requests import (
    Chat,
    ClaimHost,
    Configure,
    Eject,
    Emote,
    Goodbye,
    Join,
    Leave,
    LockDoor,
    Mute,
    Nudge,
    Pardon,
    Ping,
    Ready,
    Rename,
    RenamePlayer,
    Watch,
)


def credentials(client):
    return {"player": client.id, "secret": client.mirror.welcome.secret}


def come_back(server, client):
    """Leaves for good, so that the server keeps no seat, and returns under the first name."""
    client.send(Goodbye())
    client.last_word()
    return server.rejoin(client)


def heard(client):
    client.do(Ping())
    return [said.text or said.emote for said in client.received(Said)]


def test_the_secret_makes_a_host_and_a_name_does_not(server):
    ann = server.player("Host")
    assert ann.refusal(LockDoor()) == "not_host"
    ann.do(ClaimHost(f" {server.server.config.host_secret}\n"))
    ann.do(LockDoor())
    assert ann.mirror.house == HouseRules(host=True, locked=True)


def test_a_removed_player_forfeits_and_may_come_back(server):
    ann, bob = server.match("deny-conquer")
    server.host().do(Eject(ann.id))
    assert (ann.last_word().code, bob.outcome().forfeits) == ("removed", (0,))
    assert server.rejoin(ann).id == ann.id


def test_one_who_is_removed_while_away_is_told_when_their_phone_dials_again(server):
    ann, bob = server.match("deny-conquer")
    ann.drop()
    bob.until(lambda mirror: mirror.table.members[0].away)
    server.host().do(Eject(ann.id))
    assert server.turned_away(**credentials(ann)) == "removed"
    assert server.rejoin(ann).id == ann.id


def test_a_ban_by_id_reaches_a_dropped_player_and_spares_their_address(server):
    host = server.host()
    ann, bob = server.match("deny-conquer")
    ann.drop()
    bob.until(lambda mirror: mirror.table.members[0].away)
    host.do(Eject(ann.id, "id"))
    assert (server.turned_away(**credentials(ann)), host.mirror.house.bans) == ("banned", 1)
    assert server.player("Cy").id
    host.do(Pardon())
    assert (server.rejoin(ann).id, host.mirror.house.bans) == (ann.id, 0)


def test_a_ban_by_address_spares_the_host_and_those_already_in(server):
    ann, bob = server.player(), server.player()
    server.host().do(Eject(ann.id, "address"))
    assert ann.last_word().code == server.turned_away() == "banned"
    bob.do(Leave())
    assert server.host().mirror.house.host


def test_a_command_needs_a_guest_or_a_table_that_is_there(server):
    host = server.host()
    assert host.refusal(Eject(host.id)) == host.refusal(Mute(player=host.id)) == "is_host"
    for command in (Eject("nobody"), Mute(player="nobody"), RenamePlayer("nobody", "Ann")):
        assert host.refusal(command) == "no_such_player"
    assert host.refusal(Nudge(99)) == "no_such_table"
    assert host.refusal(RenamePlayer(host.id, "a\nb")) == "bad_text"


def test_a_name_from_the_host_sticks(server):
    ann, bob = server.table("steal-share")
    server.host().do(RenamePlayer(ann.id, "Polite"))
    bob.until(lambda mirror: mirror.table.members[0].name == "Polite")
    assert "Polite" in ann.expect(Notice).text
    assert ann.refusal(Rename("Rude")) == "not_host"
    ann.do(Rename("Polite", "owl"))
    ann = come_back(server, ann)
    assert (ann.mirror.welcome.name, ann.refusal(Rename("Rude"))) == ("Polite", "not_host")


def test_a_lock_lets_back_those_who_were_in(server):
    ann = server.player()
    server.host().do(LockDoor())
    assert server.turned_away() == "locked"
    assert come_back(server, ann).mirror.house.locked
    assert server.host().id


def test_a_nudge_starts_without_the_unready(server):
    host = server.host()
    ann, bob, cy = server.table("deny-conquer", 3)
    assert host.refusal(Nudge(ann.table.table)) == "too_few"
    bob.do(Ready())
    host.do(Nudge(ann.table.table))
    assert [client.until(lambda mirror: mirror.match).seat for client in (ann, bob, cy)] == [0, 1, None]


def test_a_nudge_closes_a_stalled_round(server):
    ann, _ = server.match("steal-share", rounds=1, move_time=3600)
    ann.play(Choose(1, "STEAL"))
    server.host().do(Nudge(ann.table.table))
    assert (ann.outcome().scores, ann.view.past) == ((5, 0), ("T", "L"))


def test_muting_the_room_spares_only_the_host(server):
    host, ann = server.host(), server.player()
    host.do(Mute())
    assert ann.refusal(Chat("One")) == ann.refusal(Emote("wow")) == "muted"
    host.do(Chat("Two"))
    host.do(Mute(False))
    ann.do(Chat("Three"))
    assert heard(ann) == ["Two", "Three"]


def test_muting_one_player_outlasts_their_leaving(server):
    host, ann, bob = server.host(), server.player(), server.player()
    host.do(Mute(player=ann.id))
    ann = come_back(server, ann)
    assert ann.refusal(Chat("One")) == "muted"
    bob.do(Chat("Two"))
    host.do(Mute(False, ann.id))
    ann.do(Chat("Three"))
    assert heard(bob) == ["Two", "Three"]


def test_chat_stays_at_its_table_or_in_the_lobby(server):
    (ann, bob), (other, _) = server.table("steal-share"), server.table("steal-share")
    watcher, idler = server.player(), server.player()
    watcher.do(Watch(ann.table.table))
    ann.do(Chat("Table"))
    watcher.do(Emote(EMOTES[0]))
    idler.do(Chat("Lobby"))
    assert heard(bob) == heard(watcher) == ["Table", EMOTES[0]]
    assert (heard(other), heard(idler)) == ([], ["Lobby"])
    assert bob.expect(Said) == Said(ann.id, "Player 1", "Table", table=1)


@pytest.mark.parametrize(
    "line", [Chat(""), Chat("  "), Chat("x" * 201), Chat("a\nb"), Chat("\x1b[2J"), Chat("a\u202eb"), Emote("<b>")]
)
def test_bad_chat_reaches_nobody(server, line):
    ann = server.player()
    assert (ann.refusal(line), heard(ann)) == ("bad_text", [])


def test_chat_stays_text(server):
    ann = server.player()
    lines = ["é" * 200, '"}{"type":"closed"} <b>%s</b> \\n', "سلام 👩\u200d🚀"]
    for line in lines:
        ann.do(Chat(line))
    assert heard(ann) == lines


def test_a_chatterbox_is_slowed_and_nobody_else_is(server, no_refills):
    ann, bob = server.player(), server.player()
    for _ in range(6):
        ann.do(Chat("Hi"))
    assert ann.refusal(Emote("wow")) == come_back(server, ann).refusal(Chat("Hi")) == "slow_down"
    bob.do(Chat("Hush"))


def test_equal_names_are_told_apart(server):
    names = ["Ann", "ANN", " Ann ", "x" * 20, "x" * 20, "Zoé", "Zoe\u0301"]
    given = [server.player(name).mirror.welcome.name for name in names]
    assert given == ["Ann", "ANN 2", "Ann 3", "x" * 20, "x" * 18 + " 2", "Zoé", "Zoé 2"]


def test_a_table_passes_to_whoever_has_sat_longest_and_is_there(server):
    ann, bob, cy = server.table("deny-conquer", 3)
    ann.do(Leave())
    bob.do(Configure({"size": 5}))
    ann.do(Join(bob.table.table))
    assert ann.refusal(Configure({"size": 6})) == "not_owner"
    bob.drop()
    cy.until(lambda mirror: mirror.owns_table)
    cy.do(Configure({"size": 6}))
    assert server.rejoin(bob).until(lambda mirror: mirror.table).owner == bob.id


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


def test_chat_says_where_it_was_said(server):
    ann, bob = server.table("steal-share")
    ann.do(Chat("hi"))
    assert bob.expect(Said).table == ann.table.table
