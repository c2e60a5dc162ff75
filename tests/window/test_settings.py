import pygame
import pytest

from tests.window.driver import Driver


def rename(window, name):
    window.tab_to("name")
    window.type(name)
    window.key(pygame.K_RETURN)


def test_the_default_name_is_the_same_next_time():
    with Driver() as window:
        name = window.app.name
    with Driver() as window:
        assert window.app.name == name != ""


def test_settings_and_the_last_address_are_remembered(server):
    with Driver() as window:
        window.click("SETTINGS", "owl")
        for setting in ("Volume", "Sound", "Motion"):
            window.tab_to(setting)
            window.key(pygame.K_RIGHT)
        rename(window, "Zoë")
        window.join(server)
    with Driver() as window:
        kept = window.app.settings
        assert (window.app.name, kept.avatar, kept.volume) == ("Zoë", "owl", 7)
        assert kept.muted and kept.reduce_motion
        window.click("JOIN")
        assert window.widget("address").draft.value == str(server.address)


def test_a_name_given_for_one_run_is_not_kept():
    with Driver("Just Today") as window:
        window.click("SETTINGS", "Volume", "DONE")
    with Driver() as window:
        assert window.app.name != "Just Today"


def test_a_blank_name_is_refused_in_words(window):
    name = window.app.name
    window.click("SETTINGS")
    rename(window, "   ")
    assert window.app.name == name
    assert f"You are still {name}" in window.toasts[0]


def test_a_new_name_reaches_the_others_at_the_table(window, server):
    [rival] = window.sit_with(server, "steal-share")
    window.click("settings")
    rename(window, "Renamed")
    rival.until(lambda mirror: "Renamed" in [member.name for member in mirror.table.members])


@pytest.mark.parametrize("data", [b"", b'{"version": 1, "na', b"\xff\x00", b"[]", b'{"version": 1, "volume": 99}'])
def test_damaged_settings_are_set_aside_and_mentioned(home, data):
    home.mkdir()
    (home / "settings.json").write_bytes(data)
    with Driver() as window:
        assert "was damaged" in window.toasts[0]
    assert [file.read_bytes() for file in home.glob("settings.json.damaged-*")] == [data]
    with Driver() as window:
        assert window.toasts == []


def test_newer_settings_are_left_alone(home):
    home.mkdir()
    data = b'{"version": 999, "name": {"first": "Future"}}'
    (home / "settings.json").write_bytes(data)
    with Driver() as window:
        assert "newer" in window.toasts[0]
        window.click("SETTINGS", "Volume")
        rename(window, "Present")
        assert window.app.name == "Present"
    assert (home / "settings.json").read_bytes() == data
