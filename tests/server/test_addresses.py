"""Where friends are told to join, as the computer changes network."""

from lanarcade.protocol.messages import Relocated
from tests.support import Arcade


def test_the_addresses_follow_the_network_and_never_offer_loopback(monkeypatch):
    """The server listens on loopback all the same: only what it reads of the interfaces is made up."""
    hosts = ["127.0.0.1"]
    monkeypatch.setattr("lanarcade.server.server.own_addresses", lambda _: hosts)
    monkeypatch.setattr("lanarcade.server.lobby.arrivals.is_loopback", lambda _: False)
    monkeypatch.setattr("lanarcade.server.lobby.arrivals.LOCATE_SECONDS", 0.01)
    with Arcade() as arcade:
        [ann] = arcade.table("steal-share", 1)
        assert (ann.mirror.welcome.addresses, ann.mirror.welcome.offline) == ((), True)
        hosts = ["192.0.2.7"]
        shown = (f"192.0.2.7:{arcade.port}",)
        ann.until(lambda mirror: not mirror.welcome.offline)
        assert ann.mirror.welcome.addresses == arcade.player("Bob").mirror.welcome.addresses == shown
        hosts = ["127.0.0.1"]
        ann.until(lambda mirror: mirror.welcome.offline)
        assert ann.received(Relocated) == [Relocated(shown), Relocated(())]


def test_a_server_kept_to_this_computer_is_not_called_offline(server):
    welcome = server.player().mirror.welcome
    assert (welcome.addresses, welcome.offline) == ((), False)
