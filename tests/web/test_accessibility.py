"""The guest's pages and the host's, as axe-core judges them."""

from pathlib import Path

import pytest

from lanarcade.protocol.requests import BeginQuiz, GiveName, Leave
from tests.lessons.test_quiz import RIGHT, QuizRoom, saying
from tests.support import ORIGINALS
from tests.web.ann import against_ann
from tests.web.host_page import HostTab, link_of

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
pytestmark = pytest.mark.skipif(not AXE.exists(), reason="Needs npm install.")
SERIOUS = """async () => {
    for (const one of document.getAnimations()) if (one.effect.getTiming().iterations < 99) one.finish();
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${html.slice(0, 90)} ${any[0]?.message}`));
}"""


def serious(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    return page.evaluate(SERIOUS)


def test_the_way_in_and_each_original_game(server, open_tab):
    phone = open_tab()
    phone.button("PLAY").wait_for()
    assert serious(phone.page) + serious(phone.enter().page) == []
    phone.module("/games.js", "(it) => it.loadScenes()")
    for game in ORIGINALS:
        ann = against_ann(server, phone, game)
        phone.page.locator(f".play.{game}").wait_for()
        assert serious(phone.page) == [], game
        phone.tap("LEAVE")
        phone.answer("LEAVE")
        phone.sees("QUICK PLAY")
        ann.do(Leave())
        phone.sees("No tables yet")


def test_the_hosts_page_and_a_quiz(browser, server, phone, no_child):
    room, found = QuizRoom(server, saying(RIGHT)), []
    with HostTab(browser, link_of(server)) as host:
        for tab, words in {
            "People": "Paste the names",
            "Lessons": "Strangers",
            "Records": "Records",
            "Quizzes": "Animals",
        }.items():
            host.open(tab)
            host.sees(words)
            found += serious(host.page)
        host.click("Edit Test")
        host.sees("On a phone")
        found += serious(host.page)
        host.open("Room")
        room.host.do(BeginQuiz("Test"))
        phone.type("Your real name", "Zoe Lee")
        found += serious(phone.page)
        phone.tap("OK")
        room.players[0].do(GiveName("Ann Lee"))
        room.until(lambda: room.step.status.startswith("2"))
        room.next("names")
        phone.tap("Cat")
        room.press("SHOW THE ANSWER", "2 of")
        phone.sees("Cats only mew.")
        host.sees("hardest first")
        assert found + serious(host.page) + serious(phone.page) == []
