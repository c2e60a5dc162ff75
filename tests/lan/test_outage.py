"""A server that refuses connections is given up on, unless it has an event to take up again."""

import queue
from contextlib import closing

import pytest

from lanarcade.protocol.messages import Closed, LiveEvent, Welcome
from lanarcade.protocol.requests import VERSION, Hello
from lanarcade.remote import remote
from lanarcade.remote.dialling import Ended
from lanarcade.remote.remote import CaughtUp, Reconnecting, Remote
from tests.events.conftest import held  # noqa: F401 - a fixture
from tests.events.crowd import Crowd
from tests.lan.proxy import Proxy
from tests.support import PATIENCE


@pytest.mark.parametrize("in_event", [False, True])
def test_only_an_event_is_waited_for_and_then_with_one_reconnection(held, monkeypatch, in_event):  # noqa: F811
    monkeypatch.setattr(remote, "REDIAL_SECONDS", 0.002)
    monkeypatch.setattr(remote, "ABSENCE_SECONDS", 0)
    inbox, heard, refusals, dial = queue.Queue(), [], [], remote.dial

    def expect(kind):
        while not (heard and isinstance(heard[-1], kind)):
            heard.append(inbox.get(timeout=PATIENCE))

    def refusing(*arguments):
        if refusals:
            raise refusals.pop()
        return dial(*arguments)

    monkeypatch.setattr(remote, "dial", refusing)
    crowd = Crowd(held, 3)
    with Proxy(held.address) as proxy, closing(Remote(proxy.address, Hello(VERSION, "Ann"), inbox.put)):
        expect(CaughtUp)
        if in_event:
            crowd.lesson()
            expect(LiveEvent)
        refusals += [Ended(Closed("unreachable", "Nobody is hosting."))] * 10
        proxy.cut()
        proxy.restore()
        expect(Reconnecting)
        expect(CaughtUp if in_event else Closed)
    counts = [sum(isinstance(message, kind) for message in heard) for kind in (Reconnecting, Welcome)]
    assert counts == [1, 1 + in_event]
