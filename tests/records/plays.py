"""A short match of each game over real sockets. Each returns the client that watched it."""

from lanarcade.games.built_in import GAMES
from lanarcade.games.deny_conquer.model import Claim, Lock, Paint
from lanarcade.games.painting.brush import GRID
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Add, right_addition
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import Leave, Watch


def _watched(arcade, game, **options):
    players = arcade.table(game, **options) if GAMES[game].ready_on_arrival else arcade.match(game, **options)
    players[0].until(lambda mirror: mirror.match)
    watcher = arcade.player("Watcher")
    watcher.do(Watch(players[0].table.table))
    watcher.until(lambda mirror: mirror.match)
    return *players, watcher


def steal_share(arcade):
    first, second, watcher = _watched(arcade, "steal-share", rounds=3, coins=10)
    for number, choice in enumerate(("SHARE", "STEAL", "STEAL"), 1):
        first.play(Choose(number, choice))
        second.play(Choose(number, "SHARE"))
    return watcher


def deny_conquer(arcade):
    first, second, watcher = _watched(arcade, "deny-conquer", size=4)
    scribble = tuple((x, y) for y in range(0, GRID, 2) for x in (0, GRID - 1))
    first.play(Lock(0), Paint(0, scribble), Claim(0), Lock(1), Paint(1, scribble[:2]))
    second.play(Lock(2), Paint(2, scribble[:1]), Claim(2))
    second.do(Leave())
    return watcher


def trivia(arcade):
    first, second, watcher = _watched(arcade, "trivia", questions=2)
    for number in (1, 2):
        first.play(Answer(number, 0))
        second.play(Answer(number, 1))
    return watcher


def rps(arcade):
    first, second, watcher = _watched(arcade, "rps", wins=1)
    for bout, hand in enumerate(("rock", "paper"), 1):
        first.play(Throw(bout, "rock"))
        second.play(Throw(bout, hand))
    return watcher


def three(arcade):
    *players, watcher = _watched(arcade, "three")
    number, turn = watcher.view.number, 1
    while number > 1:
        players[turn % 2].play(Add(turn, added := right_addition(number)))
        number, turn = (number + added) // 3, turn + 1
    return watcher


PLAYS = {"steal-share": steal_share, "deny-conquer": deny_conquer, "trivia": trivia, "rps": rps, "three": three}
