"""Back, Forward and a reload keep the host's place in the page."""

from playwright.sync_api import expect

from tests.lessons.classroom import Classroom
from tests.web.host_page import HostTab, dedicated


def test_back_and_a_reload_keep_a_record_and_the_history_holds_no_secret(browser):
    with dedicated("--pace", "0") as arcade, HostTab(browser, arcade.link) as host:
        room, secret = Classroom(arcade, 2), arcade.server.config.host_secret
        room.begin('game = "steal-share"\noptions = { rounds = 1 }')
        room.next("names", "instructions")
        room.at("debrief")
        host.open("Records")
        results = host.page.get_by_role("button", name="Results of")
        results.click()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.reload()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.go_back()
        expect(results).to_be_visible()
        host.page.go_forward()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.goto(host.page.url.partition("?")[0] + "?event=no-such/event")
        host.sees("That event is not in the records.")
        host.click("◀ All records")
        expect(results).to_be_visible()
        history = host.context.new_cdp_session(host.page).send("Page.getNavigationHistory")
        assert not any(secret in entry["url"] for entry in history["entries"])
