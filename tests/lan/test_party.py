"""Real servers, windows and consoles on a LAN."""

from lanarcade.games.steal_share.window import title_of
from tests.lan.test_discovery import sees, start


def serve(host):
    server = host.python("-m", "lanarcade", "serve", "--pace", 0, "--no-classic")
    server.expect("Press Ctrl-C")
    return server


def test_a_host_is_found_and_joined_and_a_match_outlives_a_cut(lan):
    ada, bo, cy = lan.host(subnets=(0, 1)), lan.host(subnets=(0, 1)), lan.host(subnets=(1,))
    bo.ip(f"route add blackhole {ada.addresses[0]}")  # The address that is tried first.
    serve(ada)
    window = bo.python("-m", "tests.lan.guest")
    bot = cy.python("-m", "lanarcade", "console", ada.addresses[1], "--bot", "always-share", "--matches", 1)
    assert window.expect("search:").split()[1:] == [f"{address}:7373" for address in ada.addresses]
    bot.expect("Waiting for an opponent")
    window.say("steal-share\nready")
    window.expect("done ready")
    bot.expect("Playing:")
    bo.cut()
    window.say("cut")
    window.expect("done cut")
    bo.restore()
    window.say(f"algorithm\n{title_of('always-steal')}\nscores")
    assert window.expect("scores (") == "scores (0, 75)"
    bot.expect("Guest: 75 coins")


def test_a_host_that_joins_the_network_later_is_found(lan):
    ada, bo = lan.host(subnets=()), lan.host()
    serve(ada)
    sees(start(ada, "find"), lambda hosts: hosts)
    address = ada.plug()
    assert sees(start(bo, "find"), lambda hosts: hosts)[0]["at"] == [f"{address}:7373"]


def test_a_failure_of_discovery_stops_neither_hosting_nor_joining(lan):
    ada, bo = lan.host(), lan.host()
    for selfish in [start(host, "occupy") for host in (ada, bo)]:
        selfish.expect("occupied")
    server = ada.python("-m", "lanarcade", "serve")
    server.expect("cannot announce itself")
    window = bo.python("-m", "tests.lan.guest", ada.address)
    assert "cannot search" in window.expect("search:")
    window.expect("joined")
    server.expect(f"connected from {bo.address}")


def test_the_interface_with_the_default_route_comes_first_and_finding_it_sends_nothing(lan):
    host = lan.host(subnets=(0, 1))
    host.ip("route add default via 10.77.1.254")
    script = "from lanarcade.server.addresses import own_addresses; print(own_addresses('')[0])"
    host.python("-c", script).expect(host.addresses[1])
    assert host.ip("-4 neighbour show") == ""  # To send anything, it would have had to ask after the router.
