"""The guest's opponent, on a native client."""

import re

from lanarcade.protocol.requests import Create, Ready

JOIN = re.compile("^Join ")
WHOLE_CELL = tuple((x, y) for y in range(1, 20, 3) for x in (0, 19))
UNHURRIED = {"move_time": 3600}  # No clock may run out, however slow the browser.


def guest_in_lobby(client):
    return client.until(lambda mirror: [one for one in mirror.lobby.people if one.name == "Guest"])[0]


def against_ann(server, phone, game, **options):
    """Ann has seat 0 in a running match, and the guest seat 1."""
    ann = server.player("Ann")
    ann.do(Create(game, options if game == "deny-conquer" else UNHURRIED | options))
    phone.tap(re.compile(f"^Join .* with {ann.mirror.welcome.name}$"))  # An earlier Ann's table may still be listed.
    if game in ("steal-share", "deny-conquer"):
        phone.tap("READY")
        ann.do(Ready())
    ann.sees(bool)
    phone.page.locator("main.play").wait_for()
    return ann
