"""Shares until the last round, against Tit for Tat. Takes the server's address."""

import sys

from lanarcade.api import Choose, StealShareView, connect

with connect(*sys.argv[1:2], name="Last Word") as arcade:
    arcade.create("steal-share", rounds=5, bots=["tit-for-tat"])
    arcade.ready()
    for turn in arcade.turns(StealShareView):
        view = turn.view
        arcade.play(Choose(view.round, "STEAL" if view.round == view.rounds else "SHARE"))
    print(arcade.players, arcade.outcome)
