"""Whatever a teacher types in a form, the refusal is in her words and not the decoder's."""

import pytest

from lanarcade.engine.game import make_options
from lanarcade.engine.refusal import Refusal
from lanarcade.games.built_in import GAMES
from lanarcade.languages import MADE_UP
from lanarcade.server.host_page.form_faults import in_words
from tests.languages.made_up import english_in
from tests.lessons.classroom import Classroom, post
from tests.quiz.samples import every_kind
from tests.support import Arcade


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_option_of_the_wrong_type_is_refused_by_its_label(game):
    for spec in game.option_specs({}):
        for value in (2.5, 10.5, 1.0, 1, 0, True, "2"):
            try:
                make_options(game, {spec.key: value}, {})
            except Refusal as refusal:
                assert refusal.reason.startswith(f"{spec.label} must be ") and "`" not in refusal.reason


def test_a_field_of_the_wrong_type_or_size_is_named():
    with Arcade() as arcade:
        room = Classroom(arcade, 0)
        room.page("save-pack", title="Test", questions=every_kind())
        room.page("packs")

        def reason(route, **body):
            return post(arcade.port, route, body, arcade.server.config.host_secret)[1]["reason"]

        assert [
            reason("command", type="begin_quiz", pack="Test", options={"seconds": 2.5}),
            reason("command", type="begin_party", playlist=["rps"] * 99),
            reason("command", type="set_password", password=5),
            reason("read-roster", text="Ann Lee", choices={"uses": ["name"], "first_row": 1e30}),
        ] == [
            "Usual time must be a whole number, not 2.5.",
            "The playlist must have at most 20 entries.",
            "The password must be text.",
            "The first row must be a whole number.",
        ]


def test_a_fields_name_is_in_the_hosts_language():
    for key in ("password", "playlist", "choices.first_row", "students"):
        for expected in ("`str`, got `int`", "`array` of length <= 20"):
            assert english_in(MADE_UP.say(in_words(f"Expected {expected} - at `$.{key}`"))) == []
