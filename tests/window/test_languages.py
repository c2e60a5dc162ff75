"""Which language the window speaks."""

import json
import subprocess
import sys

import pygame
import pytest

from lanarcade import languages
from lanarcade.client.gfx import text
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.ui.language_picker import LanguagePicker
from lanarcade.engine.library import Question
from lanarcade.games.steal_share.model import Choose
from lanarcade.quiz.stock import Stock
from tests.languages.made_up import TAG, label
from tests.window.driver import Driver


@pytest.fixture
def system(monkeypatch):
    """The desktop's languages, to be filled in."""
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: wishes)
    return (wishes := [])


def test_it_follows_the_system_until_a_language_is_picked(system, home):
    system += [{"language": "tlh", "country": None}, {"language": "es", "country": "MX"}]
    with Driver() as window:
        assert text.language().tag == "es"
        window.click("language")
        assert [row.label for row in window.top.widgets()] == list(map(languages.own_name, languages.tags()))
        window.click("Deutsch")
        assert text.language().tag == "de"
    stored = json.loads((home / "settings.json").read_text(encoding="utf-8"))
    assert (stored["version"], stored["language"]) == (1, "de")
    with Driver():
        assert text.language().tag == "de"


def test_a_damaged_catalogue_is_reported_and_the_window_is_in_english(system, tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl" / languages.PHRASES).write_text('msgid "Hello {name}"\nmsgstr "Witaj"\n')
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "tags", lambda: ("en", "pl"))
    monkeypatch.setattr(languages, "_read", languages._read.__wrapped__)
    system.append({"language": "pl", "country": "PL"})
    with Driver() as window:
        assert text.language().tag == "en"
        assert "pl/phrases.po cannot be used" in window.toasts[0]


def test_starting_in_english_loads_neither_babel_nor_the_large_fonts():
    script = """
import sys
from lanarcade.client.screens.title import Title
from lanarcade.client.ui.app import App
app = App()
app.push(Title(app))
app.draw()
assert not {"babel", "PIL.ImageFont"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_language_changes_in_mid_match_by_keyboard_and_outlasts_a_lost_link(window, server):
    [ann] = window.play_with(server, "steal-share", rounds=2)
    before = window.scene
    window.key(pygame.K_F2)
    window.reaches(LanguagePicker)
    window.tab_to("Français")
    window.key(pygame.K_RETURN)
    window.until(lambda: window.scene is not before)
    assert text.language().tag == "fr" and isinstance(window.top, MatchScreen)

    window.speak(TAG)
    window.until(lambda: window.mirror.games["steal-share"].title == label("Steal or Share"))
    welcome = window.mirror.welcome
    window._screen(Connecting).visit.session._remote._outbox.append(_LinkBreaker())
    window.until(lambda: window.mirror.welcome is not welcome and window.mirror.match)
    assert window.mirror.games["steal-share"].title == label("Steal or Share")
    ann.play(Choose(1, "SHARE"))
    window.click("STEAL")
    window.until(lambda: sum(window.view.scores) == 5)


@pytest.mark.parametrize("game", ["trivia", "con-artist"])
def test_a_half_typed_answer_outlasts_a_change(window, server, game):
    if game == "trivia":
        server.server.restock(Stock({"Own": [Question("Who?", (), (), kind="typed", answers=("Ada",))]}))
        server.player("Bob").until(lambda mirror: any("Own" in dict(one.stops) for one in mirror.games[game].dials))
        [ann] = server.table(game, 1, questions=1, pack="Own")
        window.join(server)
        window.click(f"join {ann.table.table}")
    else:
        window.play_with(server, game, 3, seats=4)
    window.click("reply")
    window.type("Ad")
    before = window.scene
    window.speak(TAG)
    window.until(lambda: window.scene is not before)
    window.type("a")
    assert window.widget("reply").draft.value == "Ada"


class _LinkBreaker:
    """As a request, it fails in the sending as a dead link does."""

    @property
    def ref(self):
        raise ConnectionResetError
