"""Nobody is matched against a player whose link is down."""

from lanarcade.protocol.requests import Join, QuickPlay


def dropped_while_waiting(server):
    ghost, witness = server.player("Ghost"), server.player("Witness")
    ghost.do(QuickPlay("three"))
    ghost.drop()
    witness.until(lambda mirror: any(person.away for person in mirror.lobby.people))
    return ghost, witness


def test_quick_play_passes_over_a_deserted_table(server):
    ghost, witness = dropped_while_waiting(server)
    witness.do(QuickPlay("three"))
    assert witness.table.table != ghost.table.table


def test_a_match_waits_for_a_ready_player_to_come_back(server):
    ghost, witness = dropped_while_waiting(server)
    witness.do(Join(ghost.table.table))
    assert witness.table.match is None
    back = server.rejoin(ghost)
    assert back.until(lambda mirror: mirror.match).seat == 0
    assert witness.until(lambda mirror: mirror.match).seat == 1
