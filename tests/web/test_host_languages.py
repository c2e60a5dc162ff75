"""Every place and dialog of the host's page, and the handout, in the made-up language.

With LANARCADE_SCREENS set to a folder, each is also pictured there.
"""

import calendar
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lanarcade.engine.chart import Chart, Mark, Point, Series
from lanarcade.engine.phrase import ENGLISH
from lanarcade.languages import own_name, tags
from lanarcade.protocol.requests import AskToBe, Create, EnterRace
from lanarcade.reports.svg import shapes, svg
from tests.languages.made_up import TAG, english_in
from tests.lessons.classroom import post, replying
from tests.lessons.test_quiz import RIGHT, WRONG
from tests.nights.past import id_of, night
from tests.quiz.samples import every_kind
from tests.quiz.test_everyday_sheets import NO_ZERO
from tests.records.support import recording
from tests.term.teacher import Teacher
from tests.web.conftest import PATIENT
from tests.web.host_page import LAPTOP, HostTab, link_of

NARROW = {"width": 375, "height": 700}
PROGRAMS = ("Excel", "Canvas", "Moodle", "Brightspace", "Blackboard", "Unicode", "UTF")
MONTHS = (*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept", "at")  # The made-up language has English dates.
TYPED = (
    *PROGRAMS,
    *MONTHS,
    *map(own_name, tags()),
    *("Host", "Nick", "Ann", "Lee", "Bo", "Bob", "Ray", "Rey", "Cy", "Young", "Di", "Moss", "Test"),
    *(one["question"] for one in every_kind()),
    *("Cat", "Dog", "Cats only mew.", "Pentágono", "PENTAGONO", "Five-sider", "Tea", "Milk"),
)
# Each label of a chart that leaves the picture, or runs into another on its line.
CROWDED = """() => [...document.querySelectorAll("svg")].flatMap((chart) => {
    const labels = [...chart.querySelectorAll("text")].map((one) => [one, one.getBBox()]);
    const meets = (one, box) => labels.some(([other, at]) =>
        other !== one && Math.abs(at.y - box.y) < 4 && at.x < box.x + box.width - 1 && box.x < at.x + at.width - 1);
    const { width, height } = chart.viewBox.baseVal;
    return labels.filter(([one, box]) => box.x < -1 || box.x + box.width > width + 1 || box.y + box.height > height + 1
        || meets(one, box)).map(([one]) => `${one.textContent} has no room in its chart`);
})"""


class Proofreader(HostTab):
    def __init__(self, browser, link):
        super().__init__(browser, link, locale=TAG, typed=TYPED)
        self.faults, self.questions = {}, []
        self.page.on("dialog", lambda dialog: self.questions.append(dialog.message))

    def check(self, words, sizes=(NARROW, LAPTOP)):
        self.sees(words)
        for size in sizes:
            self.page.set_viewport_size(size)
            self.page.evaluate("() => new Promise(requestAnimationFrame)")
            self.faults |= dict.fromkeys(self.language_faults(), words)
            if folder := os.environ.get("LANARCADE_SCREENS"):
                self.page.screenshot(path=Path(folder, f"host {size['width']} {words[:20]}.png"), full_page=True)

    def press(self, words):
        self.page.get_by_role("button", name=self.reads(words)).first.click()

    def unfold(self, words):
        self.page.locator("summary", has_text=self.reads(words)).first.click()

    def upload(self, label, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label(self.reads(label)).set_input_files(file)

    def read_apart(self, html, words):
        """A handout, or the page's charts, in a tab of their own."""
        page, self.page = self.page, self.context.new_page()
        self.page.set_content(html)
        self.check(words)
        self.faults |= dict.fromkeys(self.page.evaluate(CROWDED), words)
        self.page.close()
        self.page = page

    def pick_language(self, tag):
        self.page.locator(".language select").select_option(tag)
        expect(self.page.locator("html")).to_have_attribute("lang", tag)

    def all_faults(self):
        asked = [f"English in a dialog: {text!r}" for text in self.questions if english_in(text, self.typed)]
        return [f"At {words!r}: {fault}" for fault, words in self.faults.items()] + asked


@pytest.fixture
def teacher(monkeypatch, lasting_locks, no_child):
    monkeypatch.setattr("lanarcade.client.gfx.text._language", ENGLISH)  # Drawing a night's picture changes it.
    night("Ann", "Bob", days_ago=30)
    with recording(limits=PATIENT) as arcade:
        yield Teacher(arcade)


@pytest.mark.timeout(300)
def test_a_class_from_its_list_to_its_handout_and_its_deletion(browser, teacher):
    with Proofreader(browser, link_of(teacher.arcade)) as host:
        host.open("People")
        host.check("You do not need one")
        host.fill("Paste the names", "Ann Lee\t101\nBo Ray\t102\nCy Young\t103\nCy Young\t103")
        host.click("Read the list")
        host.check("students found")
        host.click("Use this list")
        host.fill("Paste the names", "Ann Lee\t101\nBo Rey\t102\nDi Moss\t104")
        host.click("Read the list", "Use this list")
        host.check("Is this a newer list of")
        host.click("Yes, replace its list")
        host.check("They keep their marks.")

        with teacher.visit({"101": RIGHT, "102": WRONG}):
            teacher.open()
            host.click("More about Ann Lee", "Code for a new device", "Rename")
            host.check("On the new device")
            host.click("Say who this is")
            host.check("This player is really")
            host.open("Room")
            host.click("FIRST QUESTION ▶")
            teacher.press("SHOW THE ANSWER", "2 of")
            host.check("Cats only mew.")
            teacher.press("NEXT QUESTION")
            teacher.ask(4, 2)
            teacher.reach("over")
            host.click("Change question 1", "Leave this question out", "Change question 3", "Accept Five-sider")
            host.press("change the mark of Bo")
            host.click("Mark right: question 2")
            host.unfold("3 corrections in force")
            host.unfold("Who is who")
            host.press("Change who")
            host.check("What you decide goes for everyone")
            host.click("Change question 2")
            host.check("Tick every choice")

        with teacher.visit({"101": None, "102": None}) as pupils:
            teacher.habits |= dict.fromkeys(pupils, replying(0))
            host.press("Start Strangers")
            host.click("INSTRUCTIONS ▶")
            host.check("BEGIN PLAYING")
            teacher.next("instructions", "results", "instructions")
            teacher.at("results")
            host.click("Finish early")
            host.unfold("The figures")
            host.check("To discuss")
        charts = host.page.locator(".chart").evaluate_all("(all) => all.map((one) => one.outerHTML)")
        host.read_apart("".join(charts), "In brackets")
        handout = host.download("Handout").decode()
        assert f'<html lang="{TAG}">' in handout
        host.read_apart(handout, "What we played")
        host.page.evaluate("location.hash = 'projector'")
        host.check("The debrief", [LAPTOP])
        host.page.go_back()

        host.open("Records")
        host.check("Games nights")
        host.press("Results of Test")
        host.check("Pupil by question")
        for event in teacher.page("events")[:2]:
            for route, body in (("file", {"kind": "moves"}), ("file", {"kind": "credit"}), ("gradebook-file", {})):
                asking = (
                    teacher.arcade.port,
                    route,
                    body | {"event": event["event"]},
                    link_of(teacher.arcade).partition("#")[2],
                )
                (status, sheet), english = post(*asking, **{"Accept-Language": TAG}), post(*asking)[1]
                if route == "gradebook-file":  # Only its name is translated.
                    assert "gradebook" in english.pop("name") and "gradebook" not in sheet.pop("name")
                assert (status, sheet) == (200, english)
        host.open("Classes")
        host.check("In use")
        host.page.get_by_role("link", name=host.reads("Gradebook of")).click()
        host.check("Counts in the total")
        host.page.get_by_role("link", name="Bo Rey").click()
        host.check("with no absences")
        host.click("Delete this student for good", "Rename", "Delete the class for good")
        host.check("Load a class list below")
        assert len(host.questions) == 6 and host.all_faults() == []


@pytest.mark.timeout(300)
def test_the_room_the_shelves_and_the_editors(browser, teacher, home):
    with Proofreader(browser, link_of(teacher.arcade).partition("#")[0]) as host:
        host.check("This page is for the host")
        host.fill("Host secret", teacher.arcade.server.config.host_secret)
        host.click("Sign in")
        guest = teacher.arcade.player("Cy")
        guest.do(Create("rps"))
        teacher.arcade.player("Di").do(AskToBe(id_of("Ann")))
        host.sees("Who is back?")
        host.check("Other tables")
        host.fill("The number on your phone", "1")
        host.click("Let it in")
        host.page.get_by_role("alert").wait_for()
        host.check("Start something")
        host.click("Start a strategy race")
        host.sees("0 entrants")
        guest.do(EnterRace((100,) * 5))
        host.sees("1 entrant")
        host.click("Race")
        host.check("The winner's way")
        host.page.evaluate("location.hash = 'projector'")
        host.check("Strategy race", [LAPTOP])
        host.page.go_back()
        host.click("Close it")

        host.open("Records")
        host.press("Picture of")
        host.check("Download")
        host.click("◀ All records", "Start a new season")
        host.check("The next night")

        host.open("Quizzes")
        host.typed |= {"pets", "otter", "newt", "empty"}
        host.upload("Add words for Forgery", "pets.txt", "otter\nnewt\n")
        host.sees("2 words for Forgery")
        host.upload("Add prompts for Con Artist", "empty.txt", "\n")
        host.check("That list cannot be used")
        assert [path.read_text() for path in home.rglob("pets.txt")] == ["otter\nnewt\n"]
        host.click("Delete pets.txt")
        expect(host.button("Delete pets.txt")).to_have_count(0)
        assert not list(home.rglob("pets.txt"))
        host.click("Edit Test")
        host.check("On a phone")
        host.click("Done", "Paste questions")
        host.check("Copy numbered questions")
        host.fill("Your questions", NO_ZERO)
        host.typed |= set(re.findall(r"[A-Za-z]+", NO_ZERO))
        host.click("Read the questions")
        host.check("This can be read in two ways")
        host.page.get_by_role("radio").first.check()
        host.check("2 of 2 questions ticked")
        host.click("Cancel")

        host.open("Lessons")
        host.check("Open a lesson file")
        host.click("New lesson")
        host.fill("Title", "Half done")
        host.page.get_by_label(host.reads("Split the class")).check()
        host.click("Add a part")
        host.check("Treatment 2")
        host.page.go_back()
        host.check("Your changes to")
        host.click("Go on editing")
        assert host.all_faults() == []

        host.pick_language("en")
        expect(host.page.get_by_label("Title", exact=True)).to_have_value("Half done")
        expect(host.page.get_by_label("Game", exact=False).first).to_contain_text("Steal or Share")
        host.page.reload()
        expect(host.page.get_by_label("Title", exact=True)).to_have_value("Half done")


@pytest.mark.parametrize(
    "words", ["Zusammenarbeit in der vorherigen Runde", "前のラウンドで相手に「奪われた」生徒の割合、全体"]
)
def test_long_labels_have_room_in_a_chart(browser, words):
    lines = tuple(Series(words, tuple(Point(x, 50, 100, True) for x in range(4)), style) for style in range(8))
    marks = Mark(words * 2, 80), Mark(words, 2, upright=True)
    charts = [
        Chart(words, "bars", words * 2, words * 2, (words,) * 4, some, marks, words) for some in (lines, lines[:2])
    ]
    with browser.new_page() as page:
        page.set_content("".join(svg(chart, width) for chart in charts for width in (400, 760)))
        assert page.evaluate(CROWDED) == []


def test_a_label_that_xml_forbids_still_makes_a_chart():
    words = "<b>&\x00\ufffe"
    chart = Chart(words, "bars", words, words, (words,), (Series(words, (Point(0, 50, 9),)),))
    assert "<b>&\ufffd\ufffd" in [one.words for one in shapes(chart, 400, ENGLISH).inside]
