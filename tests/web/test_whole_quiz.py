"""A quiz that is written, run and marked on the host's page."""

import base64
import json
from random import Random

import pytest

from lanarcade.engine.model import Reply
from lanarcade.protocol.requests import GiveName
from tests.lessons.classroom import Classroom
from tests.quiz.samples import CODE, drawing
from tests.web.host_page import HostTab, dedicated, link_of
from tests.web.phone import Phone, new_handset

PICK, SEVERAL, TRUTH = "Choices: pick one", "Choices: pick all that are right", "True or false"
TYPED, NUMBER, POLL = "A typed answer", "A number", "A poll"
# The kind, the question, what is filled in, and a right and a wrong reply.
QUIZ = [
    (PICK, "Which barks?", (["Cat", "Dog", "Hen"], "B"), 1, 2),
    (SEVERAL, "Which are even?", (["2", "3", "4", "5"], "AC"), "A,C", "A"),
    (TRUTH, "Ice floats.", "True", 0, 1),
    (TYPED, "Name this shape.", "Pentagon\nPentágono", " pentagono", "square"),
    (NUMBER, "About how much is pi?", ("3.14", "0.01"), "3,15", "3.16"),
    (PICK, CODE, (["0", "3", "6"], "B"), 1, 0),
    (POLL, "Tea or milk?", (["Tea", "Milk"], ""), 0, 1),
    (PICK, "What colour is this?", (["Red", "Blue"], "B"), 1, 0),
    (TYPED, "ما عاصمة مصر؟", "القاهرة", "القاهرة", "<b>no</b>"),
    (TRUTH, "=1+1 is three.", "False", 1, 0),
]
PASTE = """(field, data) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt());
    clipboardData.items.add(new File([bytes], "a.png", { type: "image/png" }));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def write(host, number, kind, text, answer):
    host.page.get_by_role("heading", name=f"Question {number}", exact=True).wait_for()
    host.page.get_by_label("Kind").select_option(label=kind)
    host.page.get_by_role("textbox", name="The question").fill(text)
    if kind == TYPED:
        host.fill("Accepted answers", answer)
    elif kind == NUMBER:
        host.fill("The number", answer[0])
        host.fill("Give or take", answer[1])
    elif kind == TRUTH:
        host.page.get_by_label(f"{answer} is right").check()
    else:
        for letter, words in zip("ABCD", answer[0], strict=False):
            host.page.get_by_role("textbox", name=f"Choice {letter}").fill(words)
        for letter in answer[1]:
            host.page.get_by_label(f"{letter} is right").check()


def new_quiz(host, title):
    host.open("Quizzes")
    host.click("New quiz")
    host.fill("Title of the quiz", title)


def is_saved(host):
    host.page.get_by_text("Saved", exact=True).wait_for()


def by_touch(phone, kind, answer, reply):
    if kind in (TYPED, NUMBER):
        phone.page.get_by_role("textbox").fill(reply)
        return phone.tap("LOCK IT IN")
    choices = ["True", "False"] if kind == TRUTH else answer[0]
    for place in ["ABCD".index(letter) for letter in reply.split(",")] if kind == SEVERAL else [reply]:
        phone.tap(choices[place])
    return phone.tap(*["LOCK THEM IN"] * (kind == SEVERAL))


@pytest.mark.timeout(400)
def test_a_quiz_is_written_run_and_marked(browser):
    with dedicated("--pace", "0.02") as arcade, HostTab(browser, arcade.link) as host, new_handset(browser) as handset:
        new_quiz(host, "Friday")
        for number, (kind, text, answer, *_) in enumerate(QUIZ, 1):
            host.click(*["Add a question"] * (number > 1))
            write(host, number, kind, text, answer)
            if number == 1:
                host.fill("Explanation", "Cats only mew.")
            elif number == 4:
                file = {"name": "shape.jpg", "mimeType": "image/jpeg", "buffer": drawing(kind="JPEG")}
                host.page.locator("input[type=file]").set_input_files(file)
            elif number == 8:
                field = host.page.get_by_role("textbox", name="The question")
                field.evaluate(PASTE, base64.b64encode(drawing("blue")).decode())
            if number in (4, 8):
                host.button("Remove the picture").wait_for()
        host.click("Done")
        exported = json.loads(host.download("Export Friday"))
        assert [bool(one.get("picture")) for one in exported["questions"]] == [n in (4, 8) for n in range(1, 11)]
        host.click("Start Friday")

        room, rng = Classroom(arcade, 0), Random(4)
        room.at("names")
        names = [f"Pupil {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(28)]
        knows = {name: [rng.random() < 0.7 for _ in QUIZ] for name in names}
        sent = {name: [None] * len(QUIZ) for name in names}

        def reply(name, number):
            sent[name][number - 1] = knows[name][number - 1]
            return QUIZ[number - 1][3 if knows[name][number - 1] else 4]

        def seat(client, name):
            room.habits[client] = lambda match: match.prompt and Reply(match.prompt.id, reply(name, match.prompt.id))
            return client

        pupils = [seat(room.join("Nickname", pictures=True), name) for name in names[1:]]
        for pupil, name in zip(pupils, names[1:], strict=True):
            pupil.do(GiveName(name))
        phone = Phone(handset, arcade.port)
        phone.type("Your name", "Guest")
        phone.tap("PLAY")
        phone.type("Your real name", names[0])
        phone.tap("OK")
        room.until(lambda: room.step.status.startswith("28"))
        host.click("First question ▶")
        for number, (kind, _, answer, *_) in enumerate(QUIZ, 1):
            phone.sees(f"Question {number}/10")
            if number in (4, 8):
                phone.page.get_by_alt_text("The question's picture").wait_for()
            if number == 6:
                assert phone.page.locator("code").text_content() == "for i in range(2):\n    x = i * 3\nprint(x)"
            by_touch(phone, kind, answer, reply(names[0], number))
            count = f"{27 if number in (3, 4, 5) else 28} of 28 answered"
            room.until(lambda: (room.step.progress, room.step.status) == (f"Question {number} of 10", count))
            host.sees(count)
            host.click("Show the answer ▶")
            if number == 1:
                phone.sees("Cats only mew.")
            elif number == 2:
                room.drop(pupils[0])
            elif number == 5:
                room.until(lambda: room.step.next == "NEXT QUESTION")
                seat(room.rejoin(pupils[0]), names[1])
            host.click("Next question ▶" if number < 10 else "Results ▶")

        def row(name):
            cells = ["" if one is None else str(int(one)) for one in sent[name]]
            cells[6] = "Tea" if sent[name][6] else "Milk"
            right = cells.count("1")
            return [name, str(right), "9", str(round(100 * right / 9)), str(cells.count("")), *cells]

        assert sent[names[1]][2:5] == [None] * 3
        assert sorted(list(one.values())[1:] for one in host.sheet("Marks")) == [row(name) for name in names]
        phone.sees(f"You got {row(names[0])[1]} of 9 right.")
        assert phone.errors == []


def test_what_is_saved_outlives_the_tab_and_a_killed_server(browser):
    with dedicated() as arcade:
        with HostTab(browser, arcade.link) as host:
            new_quiz(host, "Kept")
            write(host, 1, *QUIZ[0][:3])
            host.click("Add a question")
            write(host, 2, PICK, "Half writ", ([], ""))
            host.sees("Not ready yet. ")
            is_saved(host)
        arcade.process.kill()
    with dedicated() as arcade, HostTab(browser, arcade.link) as host:
        host.open("Quizzes")
        host.sees("1 question · 1 unfinished")
        host.click("Edit Kept")
        host.sees("2. Half writ")


def test_a_typed_answers_two_switches_are_kept(browser, server, no_child):
    with HostTab(browser, link_of(server)) as host:
        new_quiz(host, "Symbols")
        write(host, 1, TYPED, "Cobalt?", "Co*")
        for label in ("Capitals matter", "* stands for any text"):
            host.page.get_by_label(label).check()
        host.click("Done")
        (item,) = json.loads(host.download("Export Symbols"))["questions"]
        assert (item["answers"], item["match_case"], item["wildcards"]) == (["Co*"], True, True)


def test_a_second_editor_is_told_and_can_keep_both(browser, server, no_child):
    with HostTab(browser, link_of(server)) as one, HostTab(browser, link_of(server)) as other:
        new_quiz(one, "Shared")
        write(one, 1, *QUIZ[0][:3])
        one.sees("✓ Dog")
        is_saved(one)
        other.open("Quizzes")
        other.click("Edit Shared")
        other.sees("✓ Dog")
        one.fill("Explanation", "First")
        one.click("Done")
        one.button("Edit Shared").wait_for()
        other.fill("Explanation", "Second")
        other.click("Save mine as a copy", "Done")
        kept = (json.loads(other.download(f"Export {title}")) for title in ("Shared", "Shared (copy)"))
        assert [pack["questions"][0]["explanation"] for pack in kept] == ["First", "Second"]


def test_an_import_is_pointed_at_its_columns_and_ends_in_the_editor(browser, server, no_child):
    sheet = b"Vraag;Een;Twee;Goed;Beeld\nWelke zwemt?;Kip;Vis;2;vis.png\n"
    files = [("dieren.csv", "text/csv", sheet), ("vis.png", "image/png", drawing())]
    with HostTab(browser, link_of(server)) as host:
        host.open("Quizzes")
        chosen = [dict(zip(("name", "mimeType", "buffer"), file, strict=True)) for file in files]
        host.page.get_by_label("Import a file").set_input_files(chosen)
        host.sees("Point at the columns below.")
        for number, role in enumerate(("Question", "A choice", "A choice", "Right answer", "Picture"), 1):
            host.page.get_by_label(f"Column {number}").select_option(label=role)
        host.page.locator("tr.titles").wait_for()
        host.sees("✓ Vis")
        host.click("Open in the editor")
        host.page.get_by_alt_text("The question's picture").wait_for()
        assert host.page.get_by_label("B is right").is_checked()
