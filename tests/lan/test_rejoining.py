"""A Remote behind a poor link, and in front of TLS."""

import contextlib
import logging
from queue import Queue

import pytest
import trustme

from lanarcade.games.steal_share.model import Choose, RoundScored
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import Accepted, Closed, Refused, Welcome
from lanarcade.protocol.requests import VERSION, Hello, Join, Ping, Play, Ready
from lanarcade.remote import remote
from lanarcade.remote.dialling import Untrusted
from lanarcade.remote.mirror import Mirror
from lanarcade.remote.profile import Profile
from lanarcade.remote.remote import CaughtUp, Reconnecting, Remote
from lanarcade.server.net.tls import fingerprint
from tests.lan.certificates import secure_arcade
from tests.lan.proxy import Proxy
from tests.support import PATIENCE, Arcade, eventually


class Guest:
    def __init__(self, address, profile=None, others=()):
        self.mirror, self.messages, self._inbox = Mirror(), [], Queue()
        self.remote = Remote(address, Hello(VERSION, "Guest"), self._inbox.put, profile, others)

    def read(self):
        self.messages.append(message := self._inbox.get(timeout=PATIENCE))
        self.mirror.apply(message, 0)
        return message

    def expect(self, kind):
        while not isinstance(message := self.read(), kind):
            assert not isinstance(message, Closed), message
        return message

    def sees(self, condition):
        while not (self.mirror.match and condition(self.mirror.match.view)):
            assert not isinstance(self.read(), Closed), self.messages[-1]
        return self.mirror.match.view

    def choose(self, number, choice):
        self.sees(lambda view: view.round == number and view.open)
        self.remote.send(Play(Choose(number, choice), self.mirror.match.info.match))

    def close(self):
        self.remote.close()


def greeting(address, profile):
    with contextlib.closing(Guest(address, profile)) as guest:
        return guest.read()


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(remote, "PING_SECONDS", 0.05)
    monkeypatch.setattr(remote, "REDIAL_SECONDS", 0.02)


@pytest.fixture
def lose_patience(monkeypatch):
    """Once it is called, a short silence ends the link that is up. Later links have the usual time."""
    dial, usual = remote.dial, remote.SILENT_SECONDS

    def dial_patiently(*arguments):
        monkeypatch.setattr(remote, "SILENT_SECONDS", usual)
        return dial(*arguments)

    monkeypatch.setattr(remote, "dial", dial_patiently)
    return lambda: monkeypatch.setattr(remote, "SILENT_SECONDS", 0.1)


@pytest.fixture
def duel(server):
    [rival] = server.table("steal-share", 1, rounds=4)
    rival.do(Ready())
    with Proxy(server.address) as proxy, contextlib.closing(Guest(proxy.address)) as guest:
        guest.remote.send(Join(rival.table.table))
        guest.remote.send(Ready())
        guest.sees(lambda view: view.open)
        yield rival, proxy, guest


def share(rival, number):
    rival.sees(lambda view: view.round == number and view.open)
    rival.play(Choose(number, "SHARE"))


@pytest.mark.parametrize("failure", [Proxy.cut, Proxy.black_hole])
def test_seat_score_and_view_come_back_every_time(duel, failure, lose_patience):
    rival, proxy, guest = duel
    me = guest.mirror.welcome.player
    for number in (1, 2, 3, 4):
        guest.choose(number, "STEAL")
        rival.sees(lambda view, number=number: view.round == number and view.committed[1])
        failure(proxy)
        share(rival, number)
        proxy.restore()
        if failure is Proxy.black_hole:
            lose_patience()
        guest.expect(Reconnecting)
        assert guest.expect(Welcome).player == me
        view = guest.sees(lambda view: view)
        assert (guest.mirror.match.seat, view.scores) == (1, (0, 5 * number))
        assert view.past == ("H" * number, "T" * number)
    assert guest.mirror.match.outcome == rival.outcome()
    assert rival.outcome().forfeits == ()


@pytest.mark.parametrize("failure", [Proxy.black_hole, Proxy.deafen], ids=["the move", "its answer"])
def test_a_move_counts_once_whatever_was_lost(duel, failure):
    rival, proxy, guest = duel
    share(rival, 1)
    guest.sees(lambda view: view.committed[0])
    failure(proxy)
    guest.choose(1, "STEAL")
    eventually(lambda: b'"STEAL"' in proxy.lost)
    proxy.cut()
    proxy.restore()
    guest.expect(Reconnecting)
    guest.expect(CaughtUp)
    guest.choose(2, "SHARE")
    share(rival, 2)
    assert guest.sees(lambda view: view.round == 3).past == ("HH", "TH")
    rival.sees(lambda view: view.round == 3)
    assert [scored.totals for scored in rival.received(RoundScored)] == [(0, 5), (3, 8)]
    assert not any(isinstance(message, Refused) for message in guest.messages)


def test_a_move_that_is_known_to_have_arrived_is_not_sent_again(duel, caplog):
    caplog.set_level(logging.DEBUG, "lanarcade")
    _, proxy, guest = duel
    guest.choose(1, "STEAL")
    guest.remote.send(Ping(ref=1))
    guest.expect(Accepted)
    proxy.cut()
    proxy.restore()
    guest.expect(Reconnecting)
    guest.expect(CaughtUp)
    assert caplog.messages.count("-> Play") == 1


def test_a_profile_that_was_left_visiting_waits_for_a_window():
    def claim(stack, **how):
        return stack.enter_context(contextlib.closing(Profile(**how)))

    with contextlib.ExitStack() as stack:
        profiles = [claim(stack, resumes=True) for _ in range(3)]
        first, second, third = (profile.location for profile in profiles)
        profiles[1].set_visiting([Address("127.0.0.1")])
    for resumes, order in (True, [second, first]), (False, [first, third]):
        with contextlib.ExitStack() as stack:
            assert [claim(stack, resumes=resumes).location for _ in order] == order


@pytest.mark.parametrize("met_before", [False, True])
def test_a_full_tls_server_is_reported_as_full(tmp_path, monkeypatch, met_before):
    profile = Profile(lasting=False)
    with secure_arcade(tmp_path) as server:
        if met_before:
            profile.trust([server.address], fingerprint(server.server.config.tls[0]))
        monkeypatch.setattr("lanarcade.server.net.acceptor.SPARE_CONNECTIONS", -server.server.config.limits.clients)
        assert greeting(server.address, profile).code == "server_full"


def test_an_outage_that_never_ends_is_given_up(duel, monkeypatch):
    _, proxy, guest = duel
    monkeypatch.setattr("lanarcade.remote.remote.OUTAGE_SECONDS", 0.1)
    proxy.cut()
    assert guest.expect(Closed).code == "lost"


def test_each_address_is_tried_to_get_in_and_to_get_back(server):
    with Proxy(server.address) as first, Proxy(server.address) as second:
        first.cut()
        with contextlib.closing(Guest(first.address, others=[second.address])) as guest:
            me = guest.expect(Welcome).player
            first.restore()
            second.cut()
            assert guest.expect(Welcome).player == me


def test_a_profile_is_one_player_for_good_and_no_bot_shares_it(server):
    def players(*bots):
        with contextlib.ExitStack() as stack:
            profiles = [stack.enter_context(contextlib.closing(Profile(bot=bot))) for bot in bots]
            return [greeting(server.address, profile).player for profile in profiles]

    first, second = players("", "")
    bot, *people = players("joss", "", "")
    assert people == [first, second]
    assert len({first, second, bot}) == 3


@pytest.mark.parametrize(("name", "answer"), [("127.0.0.1", Welcome), ("elsewhere.invalid", Untrusted)])
def test_a_certificate_that_an_authority_vouches_for(tmp_path, monkeypatch, name, answer):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    profile = Profile(lasting=False)
    with secure_arcade(tmp_path, authority, name) as server, Proxy(server.address) as proxy:
        assert isinstance(greeting(proxy.address, profile), answer)
        with secure_arcade(tmp_path) as other:
            proxy.target = other.address
            assert greeting(proxy.address, profile).code == (
                "certificate_changed" if answer is Welcome else "untrusted"
            )


def test_a_certificate_is_trusted_once_and_neither_another_nor_none_will_do(tmp_path):
    with secure_arcade(tmp_path) as server, Proxy(server.address) as proxy:
        with contextlib.closing(Profile()) as profile:
            asked = greeting(proxy.address, profile)
            assert asked.fingerprint == fingerprint(server.server.config.tls[0])
            profile.trust([proxy.address], asked.fingerprint)
        with contextlib.closing(Profile()) as profile:
            with contextlib.closing(Guest(proxy.address, profile)) as guest:
                me = guest.expect(Welcome).player
                proxy.cut()
                proxy.restore()
                assert guest.expect(Welcome).player == me
            with secure_arcade(tmp_path) as changed, Arcade() as plain:
                for other, how in ((changed, "a different certificate"), (plain, "no longer uses TLS")):
                    proxy.target = other.address
                    assert how in greeting(proxy.address, profile).reason


def test_a_profile_whose_secret_is_refused_comes_in_as_someone_new(server):
    profile = Profile(lasting=False)
    first = greeting(server.address, profile)
    (known_as,) = profile._stored.secrets
    profile.remember(known_as, first.player, "not the secret")
    again = greeting(server.address, profile)
    assert again.player != first.player
    assert profile.credentials(known_as) == (again.player, again.secret)
