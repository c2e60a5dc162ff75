"""Parties, over real sockets."""

from collections import Counter

import pytest

from lanarcade.protocol.messages import TableState, Update
from lanarcade.protocol.requests import BeginParty, Ready
from tests.events.crowd import Crowd, like_a_bot, points
from tests.support import ORIGINALS


def results(client):
    """The game, seat and outcome of each match that the client finished."""
    games = {table.match.match: table.game for table in client.received(TableState) if table.match}
    return [(games[one.match], one.seat, one.outcome) for one in client.received(Update) if one.outcome]


def worth(seat, outcome):
    """As docs/parties.md puts it: 2 points, and a share of 8 for each rival beaten, or half that for a tie."""
    mine, *rivals = ((one in outcome.winners, outcome.scores[one]) for one in (seat, *range(len(outcome.scores))))
    del rivals[seat]
    return round(2 + 8 * sum(1 if mine > rival else 0.5 if mine == rival else 0 for rival in rivals) / len(rivals))


def test_five_players_finish_all_five_games_and_the_podium_matches(server):
    crowd = Crowd(server, 5)
    crowd.habits = {player: like_a_bot() for player in crowd.players}
    crowd.host.do(BeginParty(ORIGINALS, {"trivia": {"questions": 3}, "deny-conquer": {"size": 4}}))
    podium = crowd.reach("over")
    for player in crowd.players:
        seen = {one.colour for table in player.received(TableState) for one in table.members if one.player == player.id}
        assert len(seen) == 1, "A player's colour changed between stages."
    expected = Counter()
    for player in crowd.players:
        assert player.until(lambda mirror: mirror.event.phase == "over" and mirror.event).standings == podium.standings
        assert [game for game, _, _ in results(player)] == list(ORIGINALS)
        assert not any(outcome.forfeits for _, _, outcome in results(player))
        expected[player.id] = sum(worth(seat, outcome) for _, seat, outcome in results(player))
    assert points(podium) == expected
    ranked = sorted(expected.values(), reverse=True)
    assert [(one.place, one.points) for one in podium.standings] == [(ranked.index(n) + 1, n) for n in ranked]


def test_a_one_game_event_bears_its_name(server):
    crowd = Crowd(server, 2)
    crowd.host.do(BeginParty(("steal-share",)))
    event = crowd.reach("over")
    assert (event.title, list(points(event).values())) == ("Steal or Share", [6, 6])


def test_taking_players_from_a_waiting_table_does_not_start_it(server):
    crowd = Crowd(server, 0)
    players = server.table("deny-conquer", 8, seats=8)
    for player in players[1:]:
        player.do(Ready())
    crowd.host.do(BeginParty(("steal-share",)))
    for player in players:
        player.until(lambda mirror: mirror.table and mirror.table.event)
        assert not any(table.match for table in player.received(TableState) if not table.event)


@pytest.mark.parametrize(
    ("begin", "code"),
    [
        (BeginParty(("chess",)), "unknown_game"),
        (BeginParty(("gauntlet",)), "bad_option"),
        (BeginParty(("rps",), {"chess": {}}), "unknown_game"),
        (BeginParty(("rps",), {"rps": {"colour": 1}}), "bad_option"),
        (BeginParty(("trivia",), {"trivia": {"seats": 2}}), "bad_option"),
        (BeginParty(("trivia",), {"trivia": {"pack": "missing"}}), "bad_option"),
    ],
)
def test_a_bad_party_is_refused(server, begin, code):
    assert Crowd(server, 2).host.refusal(begin) == code


def test_a_party_of_one_match_is_ranked_by_that_matchs_scores(server):
    crowd = Crowd(server, 3)
    crowd.habits = {player: like_a_bot() for player in crowd.players}
    crowd.host.do(BeginParty(("deny-conquer",), {"deny-conquer": {"size": 5}}))
    podium = crowd.reach("over")
    assert sum(points(podium).values()) == 25
    for player in crowd.players:
        player.until(lambda mirror: mirror.event.phase == "over")
        ((_, seat, outcome),) = results(player)
        assert points(podium)[player.id] == outcome.scores[seat]
