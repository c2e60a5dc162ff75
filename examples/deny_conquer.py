"""Locks a free cell, scribbles over it and claims it. Takes the server's address."""

import sys

from lanarcade.api import Claim, DenyConquerView, Lock, Paint, Refused, connect

ZIGZAG = tuple((x, y) for y in range(0, 20, 2) for x in (0, 19))  # A cell is 20 dots wide and 20 high.

with connect(*sys.argv[1:2], name="Scribbler") as arcade:
    arcade.create("deny-conquer", size=4, seats=2, bots=["easy"])
    arcade.ready()
    for turn in arcade.turns(DenyConquerView):
        held = turn.view.held_by(turn.seat)
        cell = held.cell if held else turn.view.free_cells()[0]
        try:
            arcade.play(Lock(cell))
            arcade.play(Paint(cell, ZIGZAG))
            arcade.play(Claim(cell))
        except Refused as refusal:
            print(refusal.reason)  # Someone else may get there first.
    print(arcade.players, arcade.outcome)
