"""Makes the number a multiple of three. Takes the server's address."""

import sys

from lanarcade.api import Add, ThreeView, connect

with connect(*sys.argv[1:2], name="Divider") as arcade:
    arcade.create("three", bots=["normal"])
    arcade.ready()
    for turn in arcade.turns(ThreeView):
        arcade.play(Add(turn.view.turn, [0, -1, 1][turn.view.number % 3]))
    print(arcade.players, arcade.outcome)
