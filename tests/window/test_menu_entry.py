import configparser
import shutil
import subprocess
import sys

import pygame
import pytest

from lanarcade.client import menu_entry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="menu entries are for Linux")
needs_gio = pytest.mark.skipif(not shutil.which("gio"), reason="needs gio (Debian: libglib2.0-bin)")
AWKWARD = ["plain", "two words", 'it\'s "quoted"', "100%f $HOME `id`", "back\\slash=;#", "new\nline é"]
RED = (255, 0, 0, 255)


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    return tmp_path / "data"


@pytest.fixture
def icon():
    surface = pygame.Surface((16, 16), pygame.SRCALPHA)
    surface.set_at((0, 0), RED)
    return surface


def fields(entry):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(entry, encoding="utf-8")
    return parser["Desktop Entry"]


def echoing_program(path):
    path.parent.mkdir()
    path.write_text('#!/bin/sh\nprintf "%s|" "$0" "$@"\n')
    path.chmod(0o755)
    return path


def click(entry):
    return subprocess.run(["gio", "launch", entry], capture_output=True, text=True, check=True).stdout


def test_the_entry_starts_this_checkout_and_has_a_crisp_icon(icon, data_home):
    assert menu_entry.available()
    entry = menu_entry.install(icon)
    assert entry == data_home / "applications/lanarcade.desktop"
    assert fields(entry)["Name"] == "LAN Arcade"
    assert "run-client.sh" in fields(entry)["Exec"]
    picture = pygame.image.load(fields(entry)["Icon"])
    assert picture.get_size() == (256, 256)
    assert picture.get_at((15, 15)) == RED
    assert picture.get_at((16, 15)).a == 0


@needs_gio
@pytest.mark.parametrize("folder", AWKWARD)
def test_a_desktop_starts_the_launcher_wherever_it_is(folder, icon, tmp_path, monkeypatch):
    launcher = echoing_program(tmp_path / folder / "run-client.sh")
    monkeypatch.setattr(menu_entry, "LAUNCHER", launcher)
    assert click(menu_entry.install(icon)) == f"{launcher}|"


@needs_gio
@pytest.mark.parametrize("folder", AWKWARD)
def test_without_a_checkout_a_desktop_starts_this_python(folder, icon, tmp_path, monkeypatch):
    python = echoing_program(tmp_path / folder / "python")
    monkeypatch.setattr(menu_entry, "LAUNCHER", tmp_path / "run-client.sh")
    monkeypatch.setattr(sys, "executable", str(python))
    assert click(menu_entry.install(icon)) == f"{python}|-P|-m|lanarcade.client|"


@pytest.mark.parametrize("value", ["", "relative"])
def test_an_unusable_data_home_means_the_default(value, icon, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", value)
    assert menu_entry.install(icon).parent == tmp_path / "home/.local/share/applications"


def test_a_folder_that_cannot_be_made_is_an_os_error(icon, data_home):
    data_home.write_text("a file is in the way")
    with pytest.raises(NotADirectoryError):
        menu_entry.install(icon)


def test_a_path_that_is_not_utf8_is_an_os_error(icon, data_home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", f"{data_home}\udcff")
    with pytest.raises(OSError, match="not UTF-8"):
        menu_entry.install(icon)


def test_other_systems_have_no_menu_entry(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert not menu_entry.available()
