"""Checking a class list on the host's page."""

import pytest

from tests.web.host_page import HostTab, link_of

pytestmark = pytest.mark.usefixtures("no_child")
LIST = "Öğrenci No;Adı;Soyadı;Not\n4711;Işıl;Yıldız;9\n4712;Kai;Brandt;8\n4713;Test;Student;\nAverage;;;8,5"


def test_her_choices_last_through_a_reload_and_only_the_ticked_are_used(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        host.open("People")
        file = {"name": "7b.csv", "mimeType": "text/csv", "buffer": LIST.encode("cp1254")}
        host.page.locator(".list-import input[type=file]").set_input_files(file)
        host.page.get_by_label("Encoding").select_option(label="Turkish")
        host.sees("Işıl Yıldız")
        host.sees("2 students found, and 2 rows left out")
        host.page.get_by_label("Row 4", exact=True).click()
        host.sees("3 students found")
        host.page.get_by_label("Row 3", exact=True).click()
        host.sees("You left it out.")
        host.page.reload()
        host.sees("You left it out.")
        host.sees("Işıl Yıldız")
        host.page.set_viewport_size({"width": 375, "height": 700})
        assert not host.is_too_wide()
        host.click("Use this list")
        host.sees("Absent: 2")
        host.sees("Test Student")
