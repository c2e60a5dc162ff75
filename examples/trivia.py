"""Always picks the longest answer. Takes the server's address."""

import sys

from lanarcade.api import Answer, TriviaView, connect

with connect(*sys.argv[1:2], name="Long Shot") as arcade:
    arcade.create("trivia", questions=3, bots=["easy"])
    arcade.ready()
    for turn in arcade.turns(TriviaView):
        question = turn.view.question
        longest = max(question.choices, key=len)
        print(question.text, longest)
        arcade.play(Answer(question.number, question.choices.index(longest)))
    print(arcade.players, arcade.outcome)
