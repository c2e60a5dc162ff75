"""Throws paper at a bot that is fond of rock. Takes the server's address."""

import sys

from lanarcade.api import RpsView, Throw, connect

with connect(*sys.argv[1:2], name="Paper Tiger") as arcade:
    arcade.create("rps", wins=3, bots=["easy"])
    arcade.ready()
    for turn in arcade.turns(RpsView):
        arcade.play(Throw(turn.view.bout, "paper"))
    print(arcade.players, arcade.outcome)
