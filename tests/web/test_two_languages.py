"""A teacher gives her quiz a second language. Her page and one phone are in the made-up language."""

import json

import pytest
from playwright.sync_api import expect

from lanarcade.languages import own_name, tags
from lanarcade.protocol.requests import GiveName
from tests.languages.made_up import TAG
from tests.lessons.classroom import Classroom
from tests.quiz.samples import bilingual, every_kind
from tests.web.host_page import HostTab, link_of

TYPED = {"Two", "Guest", "Ann Lee", "Bea Ruiz", "Host", "Hen", "Gallina", "Cat", "Dog", "Tea", "Milk", "Pentágono"}
TYPED |= {"Cats only mew.", "Ice floats.", "square", "Cinco lados", *(one["question"] for one in every_kind())}
TYPED |= set(map(own_name, tags()))


@pytest.mark.timeout(400)
def test_a_second_language_is_written_and_each_pupil_gets_their_own(browser, server, open_tab, no_child):
    first = {
        "question": "Which barks?",
        "choices": ["Hen", "Cat", "Dog"],
        "correct": 3,
        "explanation": "Cats only mew.",
    }
    truth = {"question": "Ice floats.", "choices": ["True", "False"], "correct": 1}
    Classroom(server, 0).page("save-pack", title="Two", questions=[first, *bilingual()[1:], truth])
    with HostTab(browser, link_of(server), locale=TAG, typed=TYPED) as host:
        host.open("Quizzes")
        host.click("Edit Two")
        expect(host.page.get_by_label(host.reads("Second language"))).to_have_value("Español")
        host.fill("The question, translated", "¿Cuál ladra?")
        host.fill("Choice A, translated", "Gallina")
        host.sees("it must translate every choice, or none")
        host.fill("Choice B, translated", "Gato")
        host.fill("Choice C, translated", "Perro")
        host.fill("The explanation, translated", "Los gatos maúllan.")
        expect(host.page.locator(".phone[lang=es]")).to_contain_text("Perro")
        host.click("Remove choice A", "Duplicate", "Move down")
        host.fill("Choice A, translated", "Minino")
        for place in 2, 3, 4, 6:
            host.page.locator(".question-list button").nth(place).click()
            host.sees(f"Question {place + 1}")
            assert host.language_faults() == []
        host.click("Done")
        pack = json.loads(host.download("Export Two"))
        choices = [one["translations"][0]["choices"] for one in pack["questions"][:3]]
        assert (pack["version"], choices) == (2, [["Gato", "Perro"], ["dos", "tres", "cuatro"], ["Minino", "Perro"]])
        assert "translations" not in pack["questions"][6]

        ann, bea = open_tab(locale=TAG, typed=TYPED).enter(), Classroom(server, 0).join("Bea", language="es")
        host.click("Start Two")
        ann.type("Your real name", "Ann Lee")
        ann.tap("OK")
        bea.until(lambda mirror: mirror.lesson)
        bea.do(GiveName("Bea Ruiz"))
        host.sees("2 students")
        host.click("FIRST QUESTION ▶")
        for number, reply in enumerate(
            (["Dog"], ["2", "4", "LOCK THEM IN"], ["Cat"], "square", "3,14", ["Tea"], ["True"]), 1
        ):
            ann.sees(f"Question {number}/7")
            if isinstance(reply, str):
                ann.page.get_by_role("textbox").fill(reply)
            ann.tap(*(["LOCK IT IN"] if isinstance(reply, str) else reply))
            ann.catch_up()
            host.catch_up()  # The question before had the same count.
            host.sees("1 of 2 answered")
            host.click("SHOW THE ANSWER ▶")
            ann.sees({3: "Not this time.", 4: "You said", 6: "1 voted."}.get(number, "Right!"))
            host.click("NEXT QUESTION ▶" if number < 7 else "RESULTS ▶")
        ann.sees("You got 4 of 6 right.")
        bea.until(lambda _: "¿Té o leche?" in bea.raw.decode())
        assert [
            words for words in ("¿Cuál ladra?", "Minino", "Los gatos maúllan.") if words not in bea.raw.decode()
        ] == []
