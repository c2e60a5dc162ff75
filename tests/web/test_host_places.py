"""Back, Forward and a reload keep the host's place in the page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.lessons.classroom import Classroom
from tests.quiz.samples import every_kind
from tests.web.host_page import HostTab, link_of

pytestmark = pytest.mark.usefixtures("no_child")


@contextmanager
def at_a_kept_quiz(browser, server):
    Classroom(server, 0).page("save-pack", title="Kept", questions=every_kind())
    with HostTab(browser, link_of(server)) as host:
        host.open("Quizzes")
        host.button("Edit Kept").wait_for()  # Or a test might hold back this first request for the list.
        yield host


def test_back_and_a_reload_keep_a_record_and_the_history_holds_no_secret(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        room, secret = Classroom(recorded, 2), recorded.server.config.host_secret
        room.begin('game = "steal-share"\noptions = { rounds = 1 }')
        room.next("names", "instructions")
        room.at("debrief")
        host.open("Records")
        results = host.page.get_by_role("button", name="Results of")
        results.click()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.reload()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.go_back()
        expect(results).to_be_visible()
        host.page.go_forward()
        expect(host.button("◀ All records")).to_be_visible()
        host.page.goto(host.page.url.partition("?")[0] + "?event=no-such/event")
        host.sees("That event is not in the records.")
        host.click("◀ All records")
        expect(results).to_be_visible()
        history = host.context.new_cdp_session(host.page).send("Page.getNavigationHistory")
        assert not any(secret in entry["url"] for entry in history["entries"])


def test_a_reload_keeps_the_question_and_back_leaves_the_quiz_saved(browser, server):
    with at_a_kept_quiz(browser, server) as host:
        host.click("Edit Kept")
        host.page.locator(".question-list button").nth(2).click()
        third = host.page.get_by_role("heading", name="Question 3")
        expect(third).to_be_visible()
        host.page.reload()
        expect(third).to_be_visible()
        host.fill("Explanation", "Typed at the last moment")
        host.page.go_back()
        expect(host.button("Edit Kept")).to_be_visible()
        host.page.go_forward()
        expect(third).to_be_visible()
        expect(host.page.get_by_label("Explanation")).to_have_value("Typed at the last moment")
        host.click("Done", "Delete Kept")
        expect(host.button("Edit Kept")).to_have_count(0)
        host.page.go_back()
        host.sees("This quiz has been deleted")
        expect(host.button("New quiz")).to_be_visible()


def test_a_quiz_that_comes_late_does_not_replace_what_has_been_typed_since(browser, server):
    with at_a_kept_quiz(browser, server) as host:
        with host.overtaking("open-pack", host.button("Edit Kept").click):
            host.open("Room")
            host.sees("Start something")
            host.open("Quizzes")
            host.click("Edit Kept")
            host.fill("Explanation", "Typed in between")
        assert host.page.get_by_label("Explanation").input_value() == "Typed in between"


def test_a_list_of_quizzes_that_comes_late_does_not_hide_a_newer_one(browser, server):
    with at_a_kept_quiz(browser, server) as host:
        with host.overtaking("packs", host.button("Duplicate Kept").click):
            host.click("Done")
            host.button("Edit Kept (copy)").wait_for()
        assert host.button("Edit Kept (copy)").is_visible()


def test_back_leaves_the_lesson_editor_and_loses_nothing(browser, server):
    with HostTab(browser, link_of(server)) as host:
        host.open("Lessons")
        host.click("New lesson")
        host.page.go_back()
        expect(host.button("New lesson")).to_be_visible()
        expect(host.button("Go on editing")).to_have_count(0)
        host.click("New lesson")
        host.fill("Title", "Half done")
        host.page.go_back()
        host.sees("Your changes to Half done are not saved.")
        host.click("Go on editing")
        expect(host.page.get_by_label("Title")).to_have_value("Half done")
        host.click("Save the lesson")
        host.sees("Half done is saved.")
        host.click("Edit Half done")
        host.page.reload()
        expect(host.page.get_by_label("Title")).to_have_value("Half done")


def test_an_answer_that_is_cut_off_is_told_as_no_answer(browser, recorded):
    with HostTab(browser, link_of(recorded)) as host:
        host.page.route("**/host/events", lambda route: route.fulfill(body='[{"event":'), times=1)
        host.open("Records")
        host.sees("The server did not answer.")
        host.click("Try again")
        host.sees("No event has been played on this computer yet.")
