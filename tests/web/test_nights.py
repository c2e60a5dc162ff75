"""A regular's new phone, the host's nod, the season and the picture, in a browser."""

import calendar

from lanarcade.languages import made_up
from lanarcade.protocol.requests import BeginParty
from tests.events.crowd import Crowd, like_a_bot
from tests.languages.made_up import TAG
from tests.nights.past import id_of, night
from tests.records.support import recording
from tests.web.conftest import PATIENT
from tests.web.host_page import HostTab, link_of
from tests.web.phone import Phone, new_handset


def test_a_regular_is_recognised_and_keeps_the_nights_picture(browser, no_child, home, monkeypatch):
    night("<b>Ann</b>", "Bob", days_ago=30)
    with (
        recording(limits=PATIENT) as arcade,
        HostTab(browser, link_of(arcade)) as host,
        new_handset(browser, locale=TAG) as handset,
    ):
        phone = Phone(handset, arcade.port).enter("New phone")
        phone.typed |= set(calendar.month_abbr[1:]) | {"Sept"}  # The made-up language has English dates.
        phone.tap("PLAYED HERE BEFORE?")
        phone.sees("1 night, last on")
        phone.page.get_by_role("dialog").get_by_role("button", name="<b>Ann</b>").click()
        phone.sees("WAITING FOR THE HOST'S NOD")
        host.click("Yes, New phone is <b>Ann</b>")
        phone.page.locator(".crowd").get_by_alt_text(phone.reads("champion")).wait_for()
        phone.page.reload()
        phone.page.locator(".crowd .mine", has_text="<b>Ann</b>").wait_for()
        assert phone.module("/mirror.js", "({ mirror }) => mirror.welcome.player") == id_of("<b>Ann</b>")
        assert phone.button("PLAYED HERE BEFORE?").count() == 0

        phone.module("/visit.js", "({ sitOut }) => sitOut(true)")
        crowd = Crowd(arcade, 2)
        crowd.until(lambda: sum(one.sits_out for one in crowd.host.mirror.lobby.people) == 2)
        crowd.habits = {player: like_a_bot() for player in crowd.players}
        crowd.host.do(BeginParty(("heist", "heist")))
        crowd.until(lambda: crowd.host.mirror.remembered.picture)
        phone.tap("KEEP THE PICTURE")
        phone.sees("hold your finger on it")
        with phone.page.expect_download() as download:
            phone.page.get_by_role("link", name=phone.reads("SAVE IT")).click()
        (saved,) = (home / "pictures").iterdir()
        assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
            saved.name.replace("games-night", made_up("games-night")) if phone.made_up else saved.name,
            saved.read_bytes(),
        )

        host.open("Records")
        host.page.get_by_role("table").get_by_text("<b>Ann</b>").wait_for()
        host.page.get_by_role("button", name="Picture of").first.click()
        host.page.get_by_alt_text("The night's podium").wait_for()
        assert host.page.get_by_role("link", name="Download").get_attribute("download") == saved.name
        host.click("◀ All records", "Start a new season")
        host.sees("The next night is this season's first.")
        assert phone.errors == []
