"""The preview of a quiz's import, on the host's page."""

import json

import pytest
from playwright.sync_api import expect

from tests.quiz.samples import drawing
from tests.quiz.test_everyday_sheets import COVERED, NO_ZERO, TURKISH
from tests.web.host_page import HostTab, link_of

pytestmark = pytest.mark.usefixtures("no_child")


def choose(host, name, data):
    host.open("Quizzes")
    host.page.get_by_label("Import a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_pasted_text_waits_for_a_reading_and_keeps_her_choices_through_a_reload(browser, server):
    with HostTab(browser, link_of(server), {"width": 375, "height": 700}) as host:
        host.open("Quizzes")
        host.click("Paste questions")
        host.fill("Your questions", NO_ZERO + "Which is blue?,Grass,Sky,Coal,1\n")
        host.page.reload()
        host.click("Read the questions")
        for words in ("Which is a fruit?", "The answer is Kale", "The answer is Plum"):
            host.sees(words)
        expect(host.button("Open in the editor")).to_be_disabled()
        host.page.get_by_label("The first choice is 0").check()
        host.sees("✓ Plum")
        host.page.get_by_role("checkbox", name="Which barks?").uncheck()
        host.sees("2 of 3 questions ticked")
        host.page.reload()
        host.sees("2 of 3 questions ticked")
        assert host.page.get_by_label("The first choice is 0").is_checked() and not host.is_too_wide()
        with host.page.expect_request("**/save-pack") as saving:
            host.click("Open in the editor")
        kept = [one["choices"][one["correct"] - 1] for one in json.loads(saving.value.post_data)["questions"]]
        assert kept == ["Plum", "Sky"]


def test_a_copy_of_a_file_in_the_folder_waits_for_a_reading_and_has_its_pictures(browser, server, home):
    (folder := home / "packs").mkdir(parents=True, exist_ok=True)
    (folder / "sign.png").write_bytes(drawing())
    (folder / "norms.csv").write_text("question,answer,picture\nHow is it written?,abs|norm,sign.png\n")
    with HostTab(browser, link_of(server)) as host:
        host.open("Quizzes")
        host.click("Edit a copy of Norms")
        expect(host.button("Open in the editor")).to_be_disabled()
        host.page.get_by_label("It stands between answers that all count").check()
        with host.page.expect_request("**/save-pack") as saving:
            host.click("Open in the editor")
        saved = json.loads(saving.value.post_data)
        (question,) = saved["questions"]
        assert (saved["title"], question["answers"]) == ("Norms (mine)", ["abs", "norm"]) and question["picture"]


def test_the_sheet_the_header_and_the_columns_are_chosen(browser, server):
    with HostTab(browser, link_of(server)) as host:
        choose(host, "tiere.xlsx", COVERED)
        host.sees("Point at the columns below.")
        host.page.get_by_label("Sheet").select_option(label="Fragen")
        host.page.get_by_label("Header row").select_option(index=2)
        for number, role in enumerate(("Question", "A choice", "A choice", "Right answer"), 1):
            host.page.get_by_label(f"Column {number}").select_option(label=role)
        host.sees("✓ Hund")
        host.page.reload()
        for words in ("✓ Hund", "✓ Katze", "2 of 2 questions ticked", 'The sheet "Hinweise" was not used.'):
            host.sees(words)
        host.click("Cancel")
        host.page.reload()
        host.button("Paste questions").wait_for()


def test_the_encoding_and_the_separator_are_chosen_and_all_that_is_not_used_is_listed(browser, server):
    with HostTab(browser, link_of(server)) as host:
        choose(host, "şehir.csv", TURKISH)
        host.page.get_by_label("Encoding").select_option(label="Cyrillic")
        host.sees("✓ Эstanbul")
        host.page.get_by_label("Encoding").select_option(label="Turkish")
        host.sees("✓ İstanbul")
        host.click("Cancel")
        choose(host, "typed.csv", b"question,answer,notes\nA pet?,Cat/Dog,\n" + b",,stray\n" * 40)
        host.page.get_by_label("Separator in a cell").select_option(label="A slash /")
        host.sees("✓ Dog")
        assert host.page.get_by_text("was not used").count() == 40
