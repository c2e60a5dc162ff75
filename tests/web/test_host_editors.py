"""The editors of lessons and quizzes, in the hands of someone who double-clicks, copies and mistypes."""

import pytest
from playwright.sync_api import expect

from lanarcade.lessons.shelf import lessons_folder
from tests.lessons.classroom import Classroom
from tests.quiz.samples import every_kind
from tests.web.host_page import HostTab, link_of

pytestmark = pytest.mark.usefixtures("no_child")


def new_lesson(host, title):
    host.open("Lessons")
    host.click("New lesson")
    host.fill("Title", title)


def labels(host):
    return [field.input_value() for field in host.page.get_by_label("Label", exact=True).all()]


def test_a_double_click_or_a_second_enter_acts_once(browser, server):
    with HostTab(browser, link_of(server)) as host:
        new_lesson(host, "Clicked")
        host.button("Add a part").dblclick()
        assert labels(host) == ["Part 1", "Part 2"]
        host.button("Save the lesson").dblclick()
        host.sees("Clicked is saved.")
        new_lesson(host, "Entered")
        host.page.locator("form").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
        host.sees("Entered is saved.")
        host.open("Quizzes")
        host.click("New quiz")
        host.button("Duplicate").dblclick()
        expect(host.page.locator(".question-list li")).to_have_count(2)
        assert sum(url.endswith("/save-lesson") for url in host.urls) == 2
    assert len(list(lessons_folder().iterdir())) == 2


def test_parts_keep_distinct_labels_and_a_fraction_of_a_round_is_explained(browser, server):
    with HostTab(browser, link_of(server)) as host:
        new_lesson(host, "Noise")
        host.click("Add a part", "Remove part 1", "Add a part")
        assert labels(host) == ["Part 1", "Part 2"]
        host.page.get_by_label("Label", exact=True).first.fill("Part 3")
        host.click("Add a part", "Move up part 3", "Remove part 3")
        assert labels(host) == ["Part 3", "Part 4"]
        host.page.get_by_label("Split the class").last.check()
        second = host.page.get_by_role("group", name="Treatment 2")
        second.get_by_label("Noise").fill("10")
        second.get_by_label("Rounds").fill("2.5")
        host.click("Save the lesson")
        host.sees("Part 2, treatment 2: Rounds must be a whole number, not 2.5.")
        second.get_by_label("Rounds").fill("3")
        host.click("Save the lesson")
        listed = host.page.get_by_role("article").last
        expect(listed).to_contain_text("Split between Control and Treatment.")
        expect(listed.locator(".treatments li").last).to_contain_text("Rounds: 3")
        expect(listed.locator(".treatments li").last).to_contain_text("Noise: 10%")


def test_copies_and_untitled_quizzes_are_named_for_what_they_are(browser, server):
    title, room = "Cells and respiration, part 1", Classroom(server, 0)
    for one in (title, title, ""):
        room.page("save-pack", title=one, questions=every_kind())
    with HostTab(browser, link_of(server)) as host:
        host.open("Quizzes")
        host.click(f"Duplicate {title}", "Done", f"Duplicate {title}", "Done")
        own = host.page.get_by_role("article").filter(has_text="Duplicate").get_by_role("heading")
        expect(own).to_have_count(5)  # The list is shown as it was, until the server has sent it afresh.
        assert set(own.all_text_contents()) == {
            title,
            "Cells and respira…, part 1 (2)",
            "Cells and resp…, part 1 (copy)",
            "Cells and re…, part 1 (copy 2)",
            "Quiz 1",
        }
