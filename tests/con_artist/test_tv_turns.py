from lanarcade.protocol.requests import BeginParty, Nudge, Ping
from tests.con_artist.table import at, say


def test_a_second_table_reveals_once_the_first_has_left_the_tv(server, monkeypatch):
    monkeypatch.setattr("lanarcade.engine.phased._SHORTEST", 3600)  # Each beat lasts until the host moves it on.
    tv, tables = server.host(sits_out=True), {}
    players = [server.player(f"P{number}") for number in range(13)]
    tv.do(BeginParty(("con-artist",), {"con-artist": {"rounds": 1, "move_time": 3600}}))
    for player in players:
        say(player, "truths", "custard")
        tables.setdefault(player.table.table, []).append(player)
    for table, seated in tables.items():
        friends = [one for one in seated if one.match.seat != at(one, "faking")["subject"]]
        for friend in friends:
            say(friend, "faking", "bagpipe")
        at(friends[0], "picking")
        tv.do(Nudge(table))
        seated[0].sees(lambda view: view.tv()[0])
    (first, [ann, *_]), (second, [bob, *_]) = tables.items()
    for beat in ("opening", "landing", "truth", "credits"):
        at(ann, beat)
        tv.until(lambda mirror: mirror.event.featured == first)
        bob.ask(Ping())
        assert bob.view.tv() == ("waiting", 1)
        tv.do(Nudge(first))
    assert at(bob, "opening") and bob.view.tv() == ("showing", 1)
    tv.until(lambda mirror: mirror.event.featured == second)
