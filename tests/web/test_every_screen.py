"""Every game is shown one update at a time, so that even a brief phase has its layout checked.

The phones are in the made-up language, which is longer than English and shows what was not translated.
"""

import calendar
from datetime import date

import pytest

from lanarcade.engine.library import Question
from lanarcade.games.built_in import GAMES
from lanarcade.languages import made_up
from lanarcade.protocol.requests import BeginLesson, GiveName, Steer
from lanarcade.quiz.stock import Stock
from tests.languages.made_up import TAG
from tests.web.conftest import patient_arcade
from tests.web.phone import Phone, new_handset
from tests.web.wording import in_made_up

LONG_NAME = "Wilhelmina Wollowmow"
BRIEF = {"move_time": 3600, "talk_time": 3600, "rounds": 3, "questions": 2, "wins": 1, "pack": "XYZ"}
PAINTING = {"deny-conquer": 8, "turf": 16}
HOLD_MESSAGES = """({ visit: { link } }) => {
    const receive = link.receive.bind(link);
    window.held = [];
    link.receive = (message) => (message.type === "pong" ? receive(message) : held.push(() => receive(message)));
}"""
# Takes in messages and answers prompts, until the match is in a phase that it has not been in before.
NEXT_PHASE = """async ({ mirror }) => {
    window.seen ??= new Set();
    for (let turn = 0; ; turn++) {
        const { prompt, scene } = mirror.match ?? {};
        if (held.length) held.shift()();
        else {
            const choice = turn % prompt?.choices?.length;
            if (prompt) scene.reply({ choice, text: "Hm", number: prompt.low }[prompt.kind] ?? 0);
            await new Promise((done) => setTimeout(done, 2));
        }
        const { view = {}, board, prompt: asked, outcome } = mirror.match ?? {};
        const phase = [view.beat, view.open, !view.reveal, board?.columns, asked?.kind, !asked, !outcome].join();
        if (seen.has(phase)) continue;
        seen.add(phase);
        await new Promise(requestAnimationFrame);
        return Boolean(outcome);
    }
}"""
SEND = "({ send }, requests) => requests.forEach((request) => send(request))"


@pytest.fixture
def server(lasting_locks):
    with patient_arcade(pace=0.005) as arcade:
        choices = tuple(map(made_up, ("A spider", "A tortoise", "A hare", "A hyena")))
        texts = map(made_up, ("Which of these spins a web to catch its food?", "Which has eight legs?"))
        questions = [Question(text, choices, (0,), explanation=made_up("It is no insect.")) for text in texts]
        arcade.server.restock(Stock({"XYZ": questions}))  # The built-in questions have no made-up version.
        yield arcade


def start(phone, game, players):
    about = phone.module("/mirror.js", "({ mirror }, game) => mirror.games.get(game)", game)
    options = {key: value for key, value in (BRIEF | {"seats": players}).items() if key in about["defaults"]}
    bots = [one["name"] for one in about["bots"][:1]] * (players - 1)
    create = {"type": "create", "game": game, "options": options, "bots": bots}
    phone.module("/visit.js", SEND, [create, {"type": "ready"}])


@pytest.mark.parametrize("game", sorted({name for name, game in GAMES.items() if game.bots} - {*PAINTING}))
@pytest.mark.parametrize("reduced_motion", ["no-preference"])
@in_made_up
def test_each_phase_of_a_game_fits(open_tab, game):
    phone = open_tab().enter(LONG_NAME)
    phone.module("/visit.js", HOLD_MESSAGES)
    phone.typed |= {*calendar.month_abbr[1:], "Sept"}  # The made-up language has English dates.
    start(phone, game, {"gauntlet": 1, "vault": 4, "public-goods": 4, "trivia": 4}.get(game, 2))
    while not phone.module("/mirror.js", NEXT_PHASE):
        phone.look_over()
    phone.look_over()
    phone.sees("REMATCH")
    assert phone.errors == [] and str(date.today()) not in phone.page.inner_text("body")


@pytest.mark.parametrize("game", PAINTING)
def test_a_full_table_of_painters_fits(browser, lasting_locks, game):
    with patient_arcade(pace=1) as arcade, new_handset(browser, locale=TAG) as handset:
        phone = Phone(handset, arcade.port).enter(LONG_NAME)
        start(phone, game, PAINTING[game])
        phone.page.locator(".easel").first.wait_for()
        assert phone.faults() + phone.language_faults() + phone.errors == []


@in_made_up
def test_a_lessons_instructions_and_check_fit(server, phone):
    host, ann = server.host(), server.player("Ann")
    host.do(BeginLesson("strangers-partners"))
    ann.do(GiveName("Ann Lee"))
    phone.type("Your real name", LONG_NAME)
    phone.tap("OK")
    phone.sees("YOU ARE IN")
    host.do(Steer("next"))
    phone.page.locator(".check").wait_for()
    assert phone.faults() + phone.language_faults() == []
    phone.page.locator(".check button").last.tap()
    phone.page.locator(".check .caption, .is-ready").wait_for()
    assert phone.faults() + phone.language_faults() == []
