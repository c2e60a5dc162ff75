"""The drawing, bluffing and painting games in the made-up language, on a phone held either way up."""

import pytest
from msgspec.structs import replace

from lanarcade.games.built_in import GAMES
from lanarcade.server.net.connection import ClientConnection
from tests.languages.made_up import TAG
from tests.languages.moments import MOMENTS
from tests.web.test_forgery import sit_down

SHOWN = """async ({ mirror }, left) => {
    do await new Promise(requestAnimationFrame); while (mirror.match.left !== left);
    await new Promise(requestAnimationFrame);
}"""
UNHURRIED = {"forgery": {"move_time": 3600}, "con-artist": {"move_time": 3600}, "turf": {"seconds": 600}}


@pytest.mark.parametrize("name", MOMENTS)
def test_every_beat_is_translated_and_fits(server, open_tab, monkeypatch, name):
    """The phone sits in a match at which nothing happens, and is sent each beat of another."""
    links, speak = {}, ClientConnection.speak
    monkeypatch.setattr(ClientConnection, "speak", lambda link, one: links.update({one.tag: link}) or speak(link, one))
    phone, seats = open_tab(locale=TAG), GAMES[name].seating.least
    phone.type("Your name", "Guest")
    phone.tap("PLAY")
    phone.page.get_by_text(phone.reads("QUICK PLAY")).wait_for()
    rivals = server.table(name, seats - 1, seats=seats, **UNHURRIED.get(name, {}))
    sit_down(phone, rivals)
    phone.page.locator(f".play.{name}").wait_for()
    phone.page.locator(".easel .headline").wait_for(state="detached")
    faults = []
    for number, update in enumerate(one for one in MOMENTS[name]() if one.seat is not None):
        left = 2 - number / 100
        links[TAG].send(replace(update, match=rivals[0].match.info.match, timer=(left, 6)))
        phone.module("/mirror.js", SHOWN, left)
        if getattr(update.view, "beat", "") == "briefing" and number:
            faults += phone.language_faults()
            phone.module("/mirror.js", "({ mirror }) => { mirror.match.scene.peek = {}; }")
            phone.module("/frames.js", "({ redraw }) => redraw()")
        faults += phone.language_faults()
    assert not faults, "\n".join(dict.fromkeys(faults))
