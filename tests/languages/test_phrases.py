"""Phrases, and the catalogues that say them."""

import copy
import json
import logging

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade import languages
from lanarcade.archive.file_names import file_stem
from lanarcade.engine import phrase_json
from lanarcade.engine.board import Board
from lanarcade.engine.phrase import ENGLISH, with_blanks_changed
from lanarcade.engine.words import date, decimal, joined, listed, ordinal, plural, sentences, t, tc, tn, versions
from lanarcade.languages import MADE_UP

pytestmark = pytest.mark.quick

POLISH = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgid "{name} takes {score}"
msgstr "{score} bierze {name}"

msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "jeden punkt"
msgstr[1] "{count} punkty"
msgstr[2] "{count} punktów"

msgctxt "door"
msgid "Open"
msgstr "Otwórz"

msgid "Open"
msgstr "Otwarte"

#, fuzzy
msgid "Shut"
msgstr "Może"

msgid "Ajar"
msgstr ""
"""


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """A language is a folder, and nothing more."""

    def forget():
        languages.tags.cache_clear()
        languages._read.cache_clear()

    def add(data=POLISH, tag="pl"):
        (tmp_path / tag).mkdir()
        (tmp_path / tag / "phrases.po").write_bytes(data.encode() if isinstance(data, str) else data)
        forget()
        return languages.language_for(tag)

    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    yield add
    forget()


def takes(name, count=1):
    return t("{name} takes {score}", name=name, score=plural(count, "point"))


def test_a_phrase_is_its_english_and_is_said_in_a_new_language(add_language):
    polish = add_language()
    assert takes("Ann", 22) == "Ann takes 22 points"
    assert [polish.say(takes("Ann", count)) for count in (1, 22, 12, -3)] == [
        f"{score} bierze Ann" for score in ("jeden punkt", "22 punkty", "12 punktów", "-3 punkty")
    ]
    assert [polish.say(one) for one in (tc("door", "Open"), t("Open"), t("Open").upper())] == [
        *("Otwórz", "Otwarte", "OTWARTE")
    ]
    assert polish.say(listed(["Ann", "Bob"])) == "Ann i Bob"
    assert languages.MADE_UP.say(listed(["Ann", "Bob", "Cy"])) == "Ann, Bob äänd Cy"
    assert polish.say(decimal(2.5, 2)) == "2,50"
    assert polish.say(date(1_750_000_000, "yMMMM")) == "czerwiec 2025"
    assert polish.say(versions("Cat", {"pl": "Kot"})) == "Kot"
    assert languages.own_name("pl") == "Polski"


def test_what_is_missing_empty_or_in_doubt_is_english(add_language):
    polish = add_language()
    unsaid = t("Shut"), t("Ajar"), tn("{count} egg", "{count} eggs", 2), versions("Cat", {"de": "Katze"})
    assert list(map(polish.say, unsaid)) == ["Shut", "Ajar", "2 eggs", "Cat"]


@pytest.mark.parametrize("name", ["{0}", "%s", "{score}", "{name.__class__}", "Open", '{"$":["upper","x"]}', "\\1"])
def test_a_name_is_shown_as_typed_and_stored_so(add_language, name):
    polish = add_language()
    stored = phrase_json.decode(phrase_json.encode(Board(takes(name), (name,))), Board)
    assert json.loads(polish.encode(stored)) == {"title": f"jeden punkt bierze {name}", "lines": [name]}


phrases = st.recursive(
    st.text(max_size=8) | st.integers(1, 130).map(ordinal) | st.floats(-9, 9).map(lambda one: decimal(one, 1)),
    lambda inner: st.one_of(
        st.builds(takes, inner, st.integers(-5, 500)),
        st.lists(inner, max_size=5).map(listed),
        st.lists(inner, max_size=3).map(lambda items: sentences(*items)),
        st.lists(inner, max_size=3).map(lambda items: joined(" · ", items)),
        inner.map(lambda one: one.upper()),
    ),
)


@given(phrases)
def test_a_phrase_that_has_been_stored_or_copied_is_said_the_same(phrase):
    for again in (phrase_json.decode(phrase_json.encode(phrase), str), copy.deepcopy(phrase), str(ValueError(phrase))):
        assert again == phrase == ENGLISH.say(phrase)
        assert languages.MADE_UP.say(again) == languages.MADE_UP.say(phrase)


@pytest.mark.parametrize("stored", ['["spell"]', "[]", '["entry", 1]', '["date", 1e99, "y"]', '["decimal", "x", 1]'])
def test_a_damaged_phrase_is_a_decoding_error(stored):
    with pytest.raises(msgspec.DecodeError):
        phrase_json.decode(f'{{"title":{{"$":{stored}}}}}', Board)


def test_changing_the_names_in_a_phrase_leaves_its_words():
    phrase = joined(" takes ", [takes("takes").upper(), listed(["takes", "Bob"])])
    changed = with_blanks_changed(phrase, lambda text: text.replace("takes", "X"))
    assert changed == "X TAKES 1 POINT takes X and Bob"
    assert "TÄÄKÉÉS" in languages.MADE_UP.say(changed)


@pytest.mark.parametrize(
    ("wish", "tag"),
    [
        *[("es-MX", "es"), ("ES_419", "es"), ("de_AT.UTF-8@euro", "de"), ("pt", "pt-BR"), ("pt-PT", "pt-BR")],
        *[("zh-CN", "zh-Hans"), ("zh-hans-SG", "zh-Hans"), ("ja-JP", "ja"), ("en-US", "en"), ("tlh", "en")],
        *[("", "en"), ("../es", "en"), ("es\n", "en"), ("e" * 10**6, "en"), (7, "en"), (["es"], "en"), (None, "en")],
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_wish_gets_its_nearest_language(wish, tag):
    assert languages.nearest_tag(wish) == tag


def test_the_first_wish_that_can_be_met_wins():
    assert languages.nearest_tag("tlh", "fr-CA", "de") == "fr"
    assert languages.nearest_tag("en-IE", "fr") == "en"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (POLISH.replace("bierze {name}", "bierze {imię}"), "Line 6 must have the same blanks"),
        (POLISH.replace("bierze {name}", "bierze"), "{name}, {score}"),
        (POLISH.replace('msgstr[2] "{count} punktów"\n', 'msgstr[2] "a"\nmsgstr[3] "b"\n'), "more translations"),
        (POLISH.replace("? 1 : 2", "? 1 : 3"), "Plural-Forms"),
        (POLISH.replace("plural=(", "plural=(open("), "plural"),
        (POLISH.replace('msgstr "Otwarte"', "Otwarte"), "Line 20"),
        (POLISH.replace('msgstr "Otwarte"', 'msgstr "Otwarte'), "Line 20"),
        (POLISH.replace('msgstr "Otwarte"', 'msgstr "Tak "jest" tu"'), "Line 20"),
        (POLISH.encode("cp1250"), "utf-8"),
        (POLISH.encode("utf-16"), ""),
        (b"\0" * 100, ""),
    ],
    ids=range(11),
)
def test_a_damaged_catalogue_is_reported_and_gives_english(add_language, caplog, data, cause):
    with caplog.at_level(logging.WARNING):
        assert add_language(data) is ENGLISH
    assert "pl/phrases.po" in caplog.text
    assert cause in languages.problem_with("pl")


def test_a_catalogue_as_notepad_saves_it_reads_the_same(add_language):
    assert (
        add_language(POLISH.replace("\n", "\r\n").encode("utf-8-sig")).entries == add_language(tag="cs").entries != {}
    )


def test_a_file_is_named_in_its_readers_language():
    stem = file_stem("7 B", t("Class quiz"), 1_800_000_000)
    assert stem.startswith("7-b-class-quiz-2027-01-1") and MADE_UP.say(stem).startswith("7-b-clääss-qüüîîz-2027-")
