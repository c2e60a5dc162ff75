"""The least that serves classic Steal or Share: one thread and a selector, with no timers, checks or records."""

import selectors
import socket

COINS = {(b"SHARE", b"SHARE"): 3, (b"STEAL", b"STEAL"): 1, (b"STEAL", b"SHARE"): 5, (b"SHARE", b"STEAL"): 0}


class Player:
    other: "Player"

    def __init__(self, sock: socket.socket) -> None:
        self.socket = sock
        self.partial = self.move = b""
        self.pick = 15
        self.round = self.coins = self.hits = self.misses = 0


def start(first: Player, second: Player) -> None:
    first.other, second.other = second, first
    first.pick = second.pick = min(first.pick, second.pick)
    for player in (first, second):
        player.round = 1
        player.socket.send(b"OPPONENT_READY:true\nGAME_CONFIG:%d\nGAME_START\nROUND:1\n" % player.pick)


def score(pair: tuple[Player, Player]) -> None:
    for player in pair:
        earned = COINS[player.move, player.other.move]
        player.coins += earned
        player.hits += earned == 5
        player.misses += earned == 0
    for player in pair:
        other = player.other
        lines = b"RESULT:%s:%s:%d:%d\n" % (player.move, other.move, player.coins, other.coins)
        player.round += 1
        player.socket.send(lines + (b"ROUND:%d\n" % player.round if player.round <= player.pick else summary(player)))
    pair[0].move = pair[1].move = b""


def summary(player: Player) -> bytes:
    theirs = player.other.coins
    rates = (
        100 * count / player.pick for count in (player.hits, player.misses, player.pick - player.hits - player.misses)
    )
    verdict = b"DRAW" if player.coins == theirs else b"WIN" if player.coins > theirs else b"LOSE"
    counts = b"%d:%d:%d:%d" % (player.coins, theirs, player.hits, player.misses)
    return b"GAME_OVER\nFINAL_SUMMARY:%s:%s:%s\n" % (counts, b":".join(b"%.2f" % rate for rate in rates), verdict)


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    selector = selectors.DefaultSelector()
    selector.register(listener, selectors.EVENT_READ)
    print(listener.getsockname()[1], flush=True)
    waiting: list[Player] = []
    while True:
        for key, _ in selector.select():
            player = key.data
            if player is None:
                sock = listener.accept()[0]
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(sock, selectors.EVENT_READ, Player(sock))
            elif data := player.socket.recv(4096):
                *lines, player.partial = (player.partial + data).split(b"\n")
                for line in lines:
                    if player.round:
                        player.move = b"STEAL" if line == b"STEAL" else b"SHARE"
                        if player.other.move:
                            score((player, player.other))
                    elif line == b"ROUND_SELECTION:200":
                        player.pick = 200
                    elif line == b"READY_STATE:true" and waiting:
                        start(waiting.pop(), player)
                    elif line == b"READY_STATE:true":
                        waiting.append(player)
            else:
                selector.unregister(player.socket)
                player.socket.close()


if __name__ == "__main__":
    main()
