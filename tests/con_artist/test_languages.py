"""Con Artist at a table of several languages."""

import pytest

from lanarcade.engine.dealing import Card
from lanarcade.engine.phrase import Language
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import versions
from lanarcade.games.con_artist.answers import Style
from lanarcade.languages import MADE_UP
from tests.con_artist.table import Table
from tests.languages.made_up import english_in, label

CARDS = tuple(Card(versions(f"Q{number}", {"es": f"¿{number}?"})) for number in range(48))


@pytest.mark.parametrize(
    ("tag", "truth", "fake"),
    [
        ("es", "Las flores", "¡una FLOR!"),
        ("es", "pan y queso", "Pan & queso"),
        ("fr", "de l’eau", "Eaux"),
        ("de", "meine Katzen", "Die Katze"),
        ("pt-BR", "o meu gato", "uns gatos"),
        ("ja", "ねこです。", "ﾈｺ"),
        ("ja", "ｐｉｚｚａ", "a pizza"),
        ("zh-Hans", "我的猫", "一只猫！"),
    ],
)
def test_the_truth_is_sent_back_however_a_language_at_the_table_dresses_it(tag, truth, fake):
    table = Table(tags=("en", tag))
    table.all_say(range(4), *[truth] * 4)
    table.run_to("faking")
    with pytest.raises(Refusal, match="That is the truth"):
        table.say(table.friends[0], fake)
    table.say(table.friends[0], "something else")


def test_no_keyboard_or_other_language_leaves_its_mark():
    assert Style(["en", "ja"]).styled("「３ ｐｉｚｚａｓ」！") == Style(["en", "es"]).styled("¡3 pizzas!") == "3 PIZZAS"
    assert Style(["es"]).styled("pan & queso") == "PAN Y QUESO"
    assert Style(["en"]).gist("die hard") != Style(["en"]).gist("hard")
    assert len({Style(["it"]).gist(one) for one in ("la pizza", "la pasta", "pasta")}) == 3


def test_only_a_mixed_table_is_told_to_agree_on_a_language():
    told = ["one language" in Table(tags=tags).scene["caption"] for tags in (("en", "ja"), ("ja",), ("en", "en-XA"))]
    assert told == [True, False, False]


def test_a_mixed_table_has_one_way_of_writing_numbers():
    typed = ("1.5 m, 2,000 times, 50%", "1,5 m, 2.000 times, 50 %", "1,5 m, 2\u202f000 times, 50\u00a0%")
    assert set(map(Style(["de", "en", "fr"]).styled, typed)) == {"1.5 M 2.000 TIMES 50%"}
    assert Style(["de"]).styled("1,5 m") == "1,5 M"


@pytest.mark.parametrize(
    ("tags", "truth", "told"),
    [
        (("en", "ja"), "sushi", "in the agreed language"),
        (("en", "ja"), "寿司", "in Japanese"),
        (("ja", "zh-Hans"), "ｽｼ", "in Japanese"),
        (("en", "zh-Hans"), "寿司", "in Chinese"),
    ],
)
def test_fakes_are_asked_for_in_the_writing_that_would_give_the_truth_away(tags, truth, told):
    table = Table(tags=tags)
    table.all_say(range(4), *[truth] * 4)
    assert told in table.prompt(table.friends[0]).text and told in table.scene["caption"]


def test_a_swapped_question_and_a_wiped_caption_keep_their_languages():
    table = Table(cards=CARDS, tags=("en", "es"))
    for seat in range(4):
        table.say(seat, "")
    table.all_say(range(4), *["brr"] * 4)
    table.step()  # Nobody says which language that is.
    table.all_say(table.friends, "psst", "tsk", "P0")
    table.all_say(table.friends, "TSK", "PSST", "PSST")
    table.run_to("credits")
    table.wipe("PSST")
    assert Language("es").say(table.scene["question"]) == f"¿{table.scene['question'][1:]}?"
    lines = list(map(MADE_UP.say, table.game.board(None).lines))
    assert f"{label('(wiped)')} (P{table.friends[0]})" in lines and label("{answer} (the truth)", answer="BRR") in lines
    assert english_in(" ".join(lines)) == [] and b"PSST" not in MADE_UP.encode(table.game.view(None))


@pytest.mark.parametrize(
    ("said", "told"), [("Español", "Language: Español."), ("Another language", "in the agreed language")]
)
def test_fakes_are_asked_for_in_the_language_that_the_truth_is_said_to_be_in(said, told):
    table = Table(tags=("en", "es", "ja"))
    table.all_say(range(4), *["las flores"] * 4)
    assert table.prompt(0).choices == ("English", "Español", "Another language")
    table.all_say(range(4), *[said] * 4)
    assert told in table.prompt(table.friends[0]).text and told in table.scene["caption"]
