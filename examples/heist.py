"""Keeps its promises in Heist, and traps anyone who stole last time. Takes the server's address."""

import sys

from lanarcade.api import HeistView, connect

with connect(*sys.argv[1:2], name="Sheriff") as arcade:
    arcade.create("heist", bots=["bandit", "saint", "sleeper"])
    arcade.ready()
    for turn in arcade.turns(HeistView):
        sides = turn.view.sides_of(turn.seat)
        partner = sides[1].seat if sides else -1  # The Butler, who fills an odd seat, has no record.
        thief = partner >= 0 and turn.view.records[partner].cards[-1:] == ("STEAL",)
        arcade.reply(2 if turn.view.beat == "choose" and thief and turn.view.traps else 0)
    print(arcade.players, arcade.outcome)
