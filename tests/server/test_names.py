import subprocess
import sys

import pytest

from lanarcade.protocol.messages import Said
from lanarcade.protocol.requests import Chat, Rename
from tests.support import Arcade

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.fixture
def arcade():
    with Arcade() as arcade:
        yield arcade


def name_of(client):
    return client.mirror.welcome.name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "A\u200dnn"),
        ("Ann", "\u0410nn"),
        ("\u0391nn", "\u0410nn"),
        ("Ann", "Ａｎｎ"),
        ("Ann", "Ann\ufe0f"),
        ("Ann", "Ann\u3164"),
        ("Ann Lee", "Ann\u2800Lee"),
        ("Ian", "\u0406an"),
        ("Zoë", "Zo\u0451"),
        ("Нина", "нина"),
        ("علي", "عل\u200dي"),
    ],
)
def test_a_name_that_looks_like_another_gets_a_number(arcade, first, second):
    assert [name_of(arcade.player(name)) for name in (first, second)] == [first, f"{second} 2"]


def test_names_that_look_different_are_left_alone(arcade):
    names = ["Al", "A1", "AI", "Zoe", "Zoë", "Анна", "Anna", "李明", "李朋", "🇫🇷", "🇩🇪", "דנה", "רנה"]
    assert [name_of(arcade.player(name)) for name in names] == names


def test_a_name_that_is_given_up_frees_its_lookalikes(arcade):
    arcade.player("\u0410nn").do(Rename("Bea"))
    assert name_of(arcade.player("Ann")) == "Ann"


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u115f\u1160", "\uffa0 \u2800", "\ufe0f", "\u0301", "\u200e"])
def test_a_name_or_a_line_must_show_something(arcade, blank):
    ann = arcade.player()
    assert ann.refusal(Rename(blank)) == ann.refusal(Chat(blank)) == "bad_text"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u200fדנה\u200e", "דנה"),
        ("\u2068Ann\u2069", "Ann"),
        ("\u202aAnn\u202c", "Ann"),
        ("Ann 🇫🇷", "Ann 🇫🇷"),
        (f"Ann {SCOTLAND}", f"Ann {SCOTLAND}"),
        ("Ann\U000e0067", "Ann"),
    ],
)
def test_what_keyboards_insert_is_no_error(arcade, typed, kept):
    ann = arcade.player(typed)
    ann.do(Chat(typed))
    ann.until(lambda _: ann.received(Said))
    assert [(said.name, said.text) for said in ann.received(Said)] == [(kept, kept)]


def test_ascii_names_never_load_the_list_of_lookalikes():
    script = "from lanarcade.server.people.lookalikes import *; import sys; likenesses('Ann'); print(*sys.modules)"
    assert "confusable" not in subprocess.check_output([sys.executable, "-c", script], text=True)
