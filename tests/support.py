"""A real server on loopback, and a blocking client for it."""

import contextlib
import socket
import ssl
import threading
import time
from collections import deque
from itertools import count

import pytest
import trustme
from msgspec.structs import replace

from lanarcade.engine.model import Reply
from lanarcade.events.kinds import KINDS
from lanarcade.games.built_in import GAMES
from lanarcade.games.folders import game_folders
from lanarcade.protocol.address import Address
from lanarcade.protocol.codec import decode_message, encode
from lanarcade.protocol.messages import Accepted, Catalogue, Closed, Refused, Update
from lanarcade.protocol.requests import VERSION, Create, Hello, Join, Play, Ready
from lanarcade.remote.mirror import Mirror
from lanarcade.server.config import Config
from lanarcade.server.server import Server

PATIENCE = 15  # Seconds. Only a failing test waits this long.
ORIGINALS = ("steal-share", "deny-conquer", "trivia", "rps", "three")
# What the page says in its hello.
PAGE_HELLO = {
    "lean": True,
    "pictures": True,
    "scenes": tuple(one.name.replace("_", "-") for one in game_folders() if (one / "page.js").is_file()),
}
both_forms = pytest.mark.parametrize("lean", [True, False], ids=["lean", "full"])


def tried(condition, *arguments):
    """A waited-for condition's value. One that looks into something still to arrive does not hold yet."""
    try:
        return condition(*arguments)
    except AttributeError as error:
        if error.name and error.obj is None:
            return None
        raise


def eventually(condition, patience=PATIENCE):
    """Waits for something that no message announces, and returns the condition's value."""
    deadline = time.monotonic() + patience
    while not (value := tried(condition)):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.002)
    return value


def make_certificate(folder):
    """The files of a new certificate for 127.0.0.1 and its key, and a client context that trusts it."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    files = str(folder / "certificate.pem"), str(folder / "key.pem")
    issued.cert_chain_pems[0].write_to_path(files[0])
    issued.private_key_pem.write_to_path(files[1])
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(trust)
    return files, trust


class Client:
    """Reads only while it is waiting for something. It keeps every byte, message and event.

    It takes one message at a time, so what a test sees does not depend on how many happened to arrive together.
    """

    def __init__(self, port, tls=None):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="127.0.0.1")
        self.mirror = Mirror()
        self.raw = b""
        self.messages = []
        self.events = []
        self.ended = False
        self.unread = deque()  # Lines that have left the socket.
        self._partial = b""
        self._answers = {}
        self._refs = count(1)

    @property
    def id(self):
        return self.mirror.welcome.player

    @property
    def table(self):
        return self.mirror.table

    @property
    def match(self):
        return self.mirror.match

    @property
    def view(self):
        return self.mirror.match.view

    @property
    def raw_without_secret(self):
        """A secret is random letters, so it may hold any short word."""
        return self.raw.replace(self.mirror.welcome.secret.encode(), b"")

    def received(self, kind):
        return [item for item in self.messages + self.events if isinstance(item, kind)]

    def forget(self):
        self.raw, self.messages, self.events = b"", [], []

    def hello(self, name, **fields):
        self.send(Hello(VERSION, name, **PAGE_HELLO | fields))
        self.expect(Catalogue)
        return self

    def send(self, request):
        """Sends a request, or bytes exactly as they are."""
        self.socket.sendall(request if isinstance(request, bytes) else encode(request) + b"\n")

    def submit(self, request):
        """Sends a request with a fresh ref, which it returns."""
        ref = next(self._refs)
        self.send(replace(request, ref=ref))
        return ref

    def answer(self, ref):
        return self.until(lambda _: self._answers.get(ref))

    def ask(self, request):
        """The request's Accepted or Refused."""
        return self.answer(self.submit(request))

    def do(self, request):
        answer = self.ask(request)
        assert isinstance(answer, Accepted), answer

    def refusal(self, request):
        """The code with which the request is refused."""
        answer = self.ask(request)
        assert isinstance(answer, Refused), f"{request} was accepted."
        return answer.code

    def catch_up(self):
        """Reads all that has been sent so far. A ping would do too, but the server would then expect more of them."""
        assert self.refusal(Hello(VERSION, "Again")) == "unexpected"

    def play(self, *moves):
        for move in moves:
            self.do(Play(move))

    def reply(self, value):
        self.play(Reply(self.until(lambda mirror: mirror.match and mirror.match.prompt).id, value))

    def until(self, condition):
        """Reads until `condition(mirror)` holds, and returns its value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := tried(condition, self.mirror)):
            assert not self.ended, f"The connection ended after {self.messages[-3:]}"
            assert time.monotonic() < deadline, f"Still waiting after {self.messages[-3:]}"
            self.read()
        return value

    def sees(self, condition):
        """Reads until there is a view and `condition(view)` holds."""
        return self.until(lambda mirror: mirror.match and condition(mirror.match.view))

    def expect(self, kind):
        """The first message or event of this kind."""
        return self.until(lambda _: self.received(kind))[0]

    def outcome(self):
        """Reads until the match is over and the table is idle again."""
        return self.until(lambda mirror: mirror.match and not mirror.match.info.running and mirror.match.outcome)

    def last_word(self):
        """Reads until the server hangs up, and returns its Closed if it sent one."""
        self.until(lambda _: self.ended)
        return next(iter(self.received(Closed)), None)

    def hold_little(self):
        """For a client that will not read. The kernel would otherwise go on making room for what comes slowly."""
        getattr(self.socket, "wire", self.socket).setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)

    def drop(self):
        """Hangs up without a goodbye."""
        self.socket.close()

    def read(self):
        if not self.unread:
            data = b""
            with contextlib.suppress(ConnectionError):
                data = self.socket.recv(65536)
            self.ended = not data
            *lines, self._partial = (self._partial + data).split(b"\n")
            self.unread += lines
        if self.unread:
            self._take(self.unread.popleft())

    def _take(self, line):
        self.raw += line + b"\n"
        message = decode_message(line)
        assert message is not None, f"Cannot decode {line!r}"
        self.messages.append(message)
        self.events += message.events if isinstance(message, Update) else ()
        if isinstance(message, Accepted | Refused):
            self._answers[message.ref] = message
        self.mirror.apply(message, time.monotonic())


class Arcade:
    """A Server on a free loopback port, at pace 0. Keywords override its Config. It must leave no thread behind."""

    def __init__(self, make_client=Client, games=GAMES, recorder=None, kinds=KINDS, lean=True, **overrides):
        self._lean = lean
        self._make_client = make_client
        self._threads = set(threading.enumerate())
        self._clients = []
        self.server = Server(
            Config(**{"address": "127.0.0.1", "port": 0, "pace": 0, **overrides}),
            recorder=recorder,
            games=games,
            kinds=kinds,
        )
        self.port = self.server.port
        self.address = Address("127.0.0.1", self.port)

    def connect(self):
        """A client that has not said hello."""
        self._clients.append(client := self._make_client(self.port))
        return client

    def player(self, name="Ann", **fields):
        return self.connect().hello(name, **{"lean": self._lean} | fields)

    def host(self, **hello):
        return self.player("Host", host_secret=self.server.config.host_secret, **hello)

    def turned_away(self, **fields):
        """The code with which a hello is refused."""
        client = self.connect()
        client.send(Hello(VERSION, "Eve", **fields))
        return client.last_word().code

    def rejoin(self, client):
        welcome = client.mirror.welcome
        return self.player(welcome.name, player=welcome.player, secret=welcome.secret)

    def table(self, game, players=2, /, **options):
        """Clients seated at a new table, its owner first."""
        clients = [self.player(f"Player {number + 1}") for number in range(players)]
        clients[0].do(Create(game, options))
        for client in clients[1:]:
            client.do(Join(clients[0].table.table))
        for client in clients:
            client.until(lambda mirror: len(mirror.table.members) + mirror.table.unlisted == players)
        return clients

    def match(self, game, players=2, /, **options):
        """Clients in a running match, by seat, each with its first view."""
        return begin(self.table(game, players, **options))

    def settle(self):
        """Waits until the lobby has heard all that the matches have to say. Their players are told before it is."""
        lobby = self.server._lobby
        for match in lobby.call(lambda parts: list(parts.tables.matches._running)):
            match._mailbox.submit(lambda: None).exception(PATIENCE)
        lobby.call(lambda _: None)

    def close(self, for_good=True):
        for client in self._clients:
            client.drop()
        self.server.close(for_good)
        for thread in set(threading.enumerate()) - self._threads:
            if thread.name.startswith(("acceptor", "flusher", "lobby", "client", "match-")):
                thread.join(PATIENCE)  # A client's thread signs off a moment before it ends.
                assert not thread.is_alive(), f"The server left its {thread.name} thread running."

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def begin(clients):
    """Makes seated clients ready, and waits for each one's first view of the new match."""
    earlier = clients[0].table.match
    latest = earlier.match - earlier.running if earlier else 0
    for client in clients:
        arrived_ready = client.mirror.me.ready  # If so, the match may have begun by itself.
        answer = client.ask(Ready())
        assert isinstance(answer, Accepted) or (arrived_ready and answer.code == "running"), answer
    for client in clients:
        client.until(lambda mirror: mirror.match and mirror.match.info.match > latest)
    return clients
