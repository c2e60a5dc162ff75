from lanarcade.games.three.model import Add, Automatic, right_addition
from lanarcade.protocol.requests import Play


def test_a_person_who_slips_once_plays_an_automatic_player_to_the_end(server):
    ann, bob = server.table("three")
    ann.play(Automatic(True))
    opening = bob.sees(lambda view: view.opening)
    assert bob.refusal(Play(Add(1, right_addition(opening + 1)))) == "wrong_move"
    while (view := bob.view).number != 1:
        bob.play(Add(view.turn, right_addition(view.number)))
        bob.sees(lambda later: later.number == 1 or later.turn == view.turn + 2)
    assert ann.outcome() == bob.outcome()
    assert ann.outcome().winners == (bob.view.chain[-1].seat,)
