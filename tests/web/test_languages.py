"""A phone's language: picking another at any moment, typing in it, and saying things as the server does."""

import http.client
import json
import re
from gettext import c2py

import pytest
from playwright.sync_api import expect

from lanarcade.engine import words
from lanarcade.engine.library import Question
from lanarcade.engine.phrase import Language
from lanarcade.games.steal_share.model import Choose
from lanarcade.languages import language_for, tags
from lanarcade.protocol.requests import BeginClass, Chat, Join, Leave, SetPassword, SteerRace
from lanarcade.quiz.stock import Stock
from lanarcade.web.words import words_for
from tests.languages.made_up import TAG, english_in, label
from tests.support import eventually
from tests.web.ann import UNHURRIED, against_ann
from tests.web.phone import HOST, LANDSCAPE
from tests.web.wording import in_made_up

# Each word of a title is a text of its own.
NO_WORD_IS_BROKEN = """() => [...document.querySelectorAll(".cabinet b")].flatMap((title) => [...title.childNodes])
    .every((word) => {
        const range = new Range();
        range.selectNodeContents(word);
        return new Set([...range.getClientRects()].map((line) => line.top)).size <= 1;
    })"""
PICK = "({ pickLanguage }, tags) => Promise.all(tags.map(pickLanguage))"
PROFILE = "({ visit }) => visit.profile"
# Enter as Chrome reports it during a spelling, as Safari does just after one, and as it is otherwise.
ENTERS = """(input) => [{ isComposing: true }, { keyCode: 229 }, { keyCode: 13 }].map((more) =>
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", cancelable: true, ...more })))"""
POLISH = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"


def pick(phone, name):
    phone.page.locator(".globe").tap()
    phone.page.get_by_role("dialog").get_by_role("button", name=name).tap()


def shows(phone, text):
    phone.page.get_by_text(text, exact=True).first.wait_for()


def test_the_globe_changes_everything_in_mid_match_and_is_remembered(server, open_tab):
    phone = open_tab(locale=TAG).enter()
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.tap("Language and sound")
    phone.sees("Sound on")
    names = ["English", "Deutsch", "Español", "Français", "日本語", "Português (Brasil)", "简体中文"]
    assert set(phone.page.locator(".languages [lang]").all_inner_texts()) >= set(names)
    phone.answer("Mute")
    phone.sees("Sound off")
    phone.page.get_by_role("button", name="English").tap()
    shows(phone, "STEAL")
    phone.made_up = False
    phone.tap("How to play")
    expect(phone.page.locator("#dialog-title")).to_have_text("Steal or Share")
    phone.page.reload()
    phone.tap("STEAL")
    ann.play(Choose(1, "SHARE"))
    shows(phone, "YOU WIN!")
    assert ann.outcome().scores == (0, 5)

    phone.module("/languages.js", PICK, ["de", TAG])
    shows(phone, label("YOU WIN!"))
    phone.catch_up()
    assert phone.language_faults() == []
    phone.page.locator(".story .row button").first.tap()
    phone.made_up = True
    phone.lose_link()
    pick(phone, "English")
    phone.made_up = False
    phone.mend_link()
    expect(phone.page.locator("header h1")).to_have_text("Steal or Share")
    expect(phone.page.locator(".results")).to_have_count(0)


def test_a_result_that_has_outlasted_its_table_follows_the_globe(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, **UNHURRIED}))
    phone.tap("STEAL")
    host.sees(bool)
    host.play(Choose(1, "SHARE"))
    phone.button("TO THE PODIUM").wait_for()
    phone.page.wait_for_function(
        "({ mirror }) => !mirror.table", arg=phone.page.evaluate_handle("pageModule('/mirror.js')")
    )
    headline = phone.module("/visit.js", "({ visit }) => visit.result.verdict.headline")
    shows(phone, headline)
    phone.module("/languages.js", PICK, [TAG])
    expect(phone.page.get_by_text(headline, exact=True)).to_have_count(0)
    phone.button(label("TO THE PODIUM")).wait_for()
    phone.catch_up()
    assert phone.english() == []


def test_the_picker_draws_every_name_in_the_pages_own_fonts_and_fetches_none(phone):
    fetched = []
    phone.page.on("request", lambda request: fetched.append(request.url))
    phone.tap("Language and sound")
    phone.sees("日本語")
    phone.page.evaluate("document.fonts.ready")
    assert phone.fonts_in(".languages [lang]") == {"Arcade", "Language Names"}
    assert [url for url in fetched if url.endswith(".woff2")] == []


def test_a_half_typed_answer_outlasts_a_change_and_enter_does_not_send_a_half_spelt_one(server, phone):
    question = Question(words.t("Who?"), (), (), kind="typed", answers=("Ada",))
    server.server.restock(Stock({"Own": [question]}))
    server.player("Bob").until(lambda mirror: any("Own" in dict(one.stops) for one in mirror.games["trivia"].dials))
    against_ann(server, phone, "trivia", questions=1, pack="Own")
    box = phone.page.locator(".controls input")
    box.fill("Ad")
    phone.module("/languages.js", PICK, [TAG])
    shows(phone, label("Who?"))
    expect(box).to_have_value("Ad")
    assert box.evaluate(ENTERS) == [False, False, True]


def test_the_door_follows_the_globe_with_its_suggested_name_and_its_question(server, open_tab):
    server.host().do(SetPassword("sesame"))
    phone = open_tab(locale=TAG)
    phone.sees("Pick a face")
    assert english_in(phone.module("/visit.js", PROFILE)["name"]) == []
    pick(phone, "English")
    expect(phone.page.get_by_label("Your name")).to_have_value(re.compile(r"^[A-Z][a-z]+ [A-Z][a-z]+$"))
    phone.page.get_by_role("button", name="PLAY", exact=True).tap()
    phone.page.get_by_label("Password").fill("ses")
    phone.module("/languages.js", PICK, [TAG])
    phone.page.get_by_text(re.compile(label("password"))).wait_for()
    expect(phone.page.get_by_label(label("Password"))).to_have_value("ses")


@in_made_up
def test_a_suggested_name_follows_its_face_on_the_server_too(server, open_tab):
    phone = open_tab()
    suggested = phone.module("/visit.js", PROFILE)
    ann = server.player(avatar=suggested["avatar"])
    phone.tap("PLAY")
    phone.sees("Someone here has that face already")
    given = phone.module("/visit.js", PROFILE)
    assert given["name"].lower().endswith(label(given["avatar"])) and given["avatar"] != suggested["avatar"]
    ann.until(lambda mirror: given["name"] in [one.name for one in mirror.lobby.people])


@in_made_up
def test_the_smaller_dialogs_and_the_race_are_translated_and_a_name_is_never_a_template(server, open_tab):
    name = "{0}{name}$&%s"
    other, host = server.player(name), server.host()
    server.server.set_way_in("up", f"http://{HOST}:{server.port}/")
    phone = open_tab(link=server.server.public_link, typed={server.server.public_link.partition("#")[2]})
    phone.type("Your name", "Guest")
    phone.tap("PLAY", re.compile("^Invite a friend"), "Close", "Change your name or avatar", "I AM SOMEONE ELSE")
    phone.tap("Close", "+ NEW TABLE", "Experiments…", "Close", "Chat")
    other.do(Chat("Hm"))
    phone.sees("Hm")
    phone.tap("heart", "Steal or Share")
    other.do(Join(other.until(lambda mirror: mirror.lobby.tables)[0].table))
    phone.page.locator(".seat").get_by_text(name).wait_for()
    other.do(Leave())
    shows(phone, label("{name} has left the table.", name=name))
    phone.tap("LEAVE")
    host.do(SteerRace("open"))
    phone.tap("How to play", "Close", "ENTER")
    phone.sees("You are in the next race.")
    phone.page.set_viewport_size(LANDSCAPE)
    assert phone.faults() + phone.language_faults() == []


def test_the_page_and_the_server_agree_on_plurals_lists_ordinals_and_decimals(open_tab):
    phone, counts = open_tab(), [0, 1, 2, 3, 5, 11, 12, 13, 21, 22, 23, 101, 111, 112, 200, 201, 1002, 1012, -1, -2]
    lists = [["Ann", "Bob", "Isa", "Cy", "Di"][:length] for length in range(1, 6)]
    forms = {("", "{count} coin"): ("{count} moneta", "{count} monety", "{count} monet")}
    polish = Language("pl", forms, c2py(POLISH))
    script = 'tn("{count} coin", "{count} coins", 1)'
    phone.page.route("**/page.pl.json", lambda route: route.fulfill(body=words_for(script, polish)))
    say = """async (it, [tag, counts, lists]) => {
        await it.speak(tag);
        return [
            ...counts.map((count) => it.plural(count, "coin")), ...counts.filter((count) => count > 0).map(it.ordinal),
            ...lists.map((names) => it.listed(names)), it.decimal(1234.5, 2), it.percent(0.125, 1),
        ];
    }"""
    phrases = [
        *(words.plural(count, "coin") for count in counts),
        *(words.ordinal(count) for count in counts if count > 0),
        *(*map(words.listed, lists), words.decimal(1234.5, 2), words.percent(0.125, 1)),
    ]
    for language in (*map(language_for, (*tags(), TAG)), polish):
        said = phone.module("/words.js", say, [language.tag, counts, lists])
        assert (language.tag, said) == (language.tag, [language.say(one) for one in phrases])

    read = "(it, cases) => cases.map((one) => `${it.numberIn(...one)}`)"
    for tag, cases in {
        "en": [("1,5", True, "1.5"), ("1,250", True, "1250"), ("1.250", True, "1.25"), ("1,2,3", True, "NaN")],
        "de": [("1,250", True, "1.25"), ("1.250", True, "1250"), ("1,250", False, "1250"), ("0.125", True, "0.125")],
        "ja": [("ー１２。５", True, "-12.5"), ("1e3", True, "NaN"), ("", True, "NaN"), ("1 2", True, "NaN")],
    }.items():
        phone.module("/words.js", "(it, tag) => it.speak(tag)", tag)
        assert phone.module("/numbers.js", read, [one[:2] for one in cases]) == [one[2] for one in cases]

    for junk in (json.dumps("<b>"), json.dumps({"a": 1}), "{", json.dumps("__proto__")):
        phone.page.evaluate("(junk) => localStorage.setItem('lanarcade.1.language', junk)", junk)
        assert phone.module("/words.js", "(it) => it.preferredLanguage()") == "en"


@pytest.mark.parametrize(("wishes", "tag"), [("tlh, en-XA;q=0.9, de;q=0.8", TAG), ("*, ;;,{{name}}", "en")])
def test_the_words_that_come_before_any_script_follow_the_browser(server, wishes, tag):
    for host, text in ((f"127.0.0.1:{server.port}", "The arcade needs JavaScript."), ("x.test", "Join by the address")):
        link = http.client.HTTPConnection("127.0.0.1", server.port)
        link.request("GET", "/", headers={"Host": host, "Accept-Language": wishes})
        page = link.getresponse().read().decode()
        link.close()
        assert language_for(tag).say(words.t(text)) in page and f'lang="{tag}"' in page


def test_a_japanese_or_chinese_title_breaks_only_between_words(phone):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    for name, title in (("日本語", "雑学クイズ"), ("简体中文", "石头剪刀布")):
        pick(phone, name)
        shows(phone, title)
        phone.page.evaluate("document.fonts.ready")
        eventually(lambda: phone.page.evaluate(NO_WORD_IS_BROKEN))
