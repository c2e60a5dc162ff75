"""What the room is shown: code, the countdown, the keys, the race and a chart's figures."""

from collections import defaultdict

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from lanarcade.engine.model import Reply
from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.words import t
from lanarcade.languages import language_for
from lanarcade.protocol.requests import BeginParty, BeginQuiz, EnterRace, GiveName, Steer
from tests.events.beats import beats
from tests.lessons.classroom import Classroom
from tests.web.host_page import HostTab, dedicated, link_of
from tests.web.phone import Phone, new_handset

pytestmark = pytest.mark.usefixtures("no_child")
JAPANESE = language_for("ja")
PROJECTOR = {"width": 1024, "height": 768}
LINES = [
    "def passed(marks):",
    "    return [name for name, mark in marks.items() if mark >= 50]",
    "",
    "print(passed({'Ann': 71, 'Bo': 49}))",
]
ENDLESS = "x = " + " + ".join(f"number_{at}" for at in range(20))
IS_WHOLE = """code => {
    const frame = code.closest(".shown, .question").getBoundingClientRect(), range = new Range();
    range.selectNodeContents(code);
    const text = range.getBoundingClientRect();
    return code.scrollWidth <= code.clientWidth + 1 && text.right <= frame.right && text.bottom <= frame.bottom;
}"""
SHOW_EVENT = "(event) => pageModule('/host/server.js').then(({ room, redraw }) => { room.event = event; redraw(); })"
OUT_OF_SIGHT = """(main) => [...main.querySelectorAll("li, p, h2, button")].filter((one) => {
    const box = one.getBoundingClientRect(), frame = main.getBoundingClientRect();
    return box.top < frame.top || box.bottom > frame.bottom || box.right > frame.right;
}).map((one) => one.textContent)"""
SIZE = "code => parseFloat(getComputedStyle(code).fontSize)"
IS_UNBROKEN = "code => new Set([...code.children].map(line => Math.round(line.offsetHeight / 4))).size === 1"


def coded(*lines):
    text = "\n".join(("What does this print?", "```python", *lines, "```"))
    return {"question": text, "choices": ["['Ann']", "['Bo']", "[]", "An error"], "correct": [1]}


def test_code_is_whole_and_legible_and_a_timed_question_counts_down(browser, recorded):
    with HostTab(browser, link_of(recorded), PROJECTOR) as host, new_handset(browser) as handset:
        room, phone = Classroom(recorded, 0), Phone(handset, recorded.port).enter()
        room.page("save-pack", title="Code", questions=[coded(*LINES), coded(ENDLESS)])
        room.page("packs")
        room.host.do(BeginQuiz("Code", {"timers": "same", "seconds": 600}))
        phone.type("Your real name", "Ann Lee")
        phone.tap("OK")
        host.sees("Students are joining")
        host.page.goto(host.page.url.replace("#room", "#projector"))
        room.until(lambda: room.step.status.startswith("1"))
        host.button("First question ▶").wait_for()
        host.page.keyboard.press("Enter")

        timer, code = host.page.get_by_role("timer"), host.page.locator("code")
        first = timer.text_content()
        assert first == "10:00" or first.startswith("9:")
        expect(timer).not_to_have_text(first)
        assert code.text_content() == "\n".join(LINES)
        assert code.evaluate(IS_WHOLE) and code.evaluate(IS_UNBROKEN) and code.evaluate(SIZE) >= 16
        small = phone.page.locator("code")
        assert small.evaluate(IS_WHOLE) and small.evaluate(SIZE) >= 14

        room.host.do(Steer("pause"))
        phone.sees("PAUSED")
        held = room.page("look")["countdown"][1]["left"]
        host.page.reload()
        expect(timer).to_have_text(f"{held // 60}:{held % 60:02}")
        room.host.do(Steer("resume"))

        host.button("Show the answer ▶").press("Enter")
        host.button("Next question ▶").wait_for()
        expect(timer).to_have_count(0)
        host.sees("Question 1 of 2")
        host.page.locator(".shown").click()
        host.page.keyboard.press("Enter")
        for shown, least in ((code, 16), (small, 14)):
            expect(shown).to_have_text(ENDLESS)
            assert shown.evaluate(IS_WHOLE) and shown.evaluate(SIZE) >= least
        phone.tap("An error")
        room.host.do(Steer("finish"))
        host.page.goto(host.page.url.replace("#projector", "#room"))
        heading = list(host.sheet("Marks")[0])[6]
        assert heading.startswith("Q1: What does this print? def passed(marks): return")
        assert "```" not in str(host.sheet("Every answer")) + host.page.content()


@pytest.mark.parametrize("size", [12, 64])
def test_the_race_is_whole_and_its_names_and_download_are_the_hosts(browser, server, size):
    room = Classroom(server, size)
    names = [f"=Student {chr(65 + at // 26)}{chr(97 + at % 26)}" for at in range(size)]
    room.page("set-roster", closed=True, students=[{"name": name} for name in names])
    for player, name in zip(room.players, names, strict=True):
        player.do(GiveName(name))
    with HostTab(browser, link_of(server), {"width": 1280, "height": 400}) as host:
        host.click("Start a strategy race")
        expect(host.page.get_by_role("heading", name="Strategy race")).to_be_in_viewport()
        host.page.set_viewport_size({"width": 1280, "height": 720})
        for at, player in enumerate(room.players):
            player.do(EnterRace((100, 100, at, 50, 50)))
        host.sees(f"{size} entrants")
        host.click("Race")
        rows = host.page.locator(".race tbody tr")
        expect(rows).to_have_count(size + 2, timeout=60_000)
        assert sorted(rows.locator("bdi", has_text="=Student").all_text_contents()) == names

        host.page.goto(host.page.url.replace("#room", "#projector"))
        expect(host.page.locator(".shown tbody tr")).to_have_count(size + 2)
        assert "=Student" not in host.page.content()
        assert host.page.locator(".shown").evaluate("frame => frame.scrollHeight <= frame.clientHeight")
        host.page.keyboard.press("Enter")
        host.page.get_by_label("Race 2").first.wait_for()
        host.page.go_back()
        told = room.players[0].until(lambda mirror: mirror.race.number == 2 and mirror.race)
        assert "=Student" not in str(told)

        sheet = host.sheet("Rankings")
        assert [row["race"] for row in sheet] == ["1"] * (size + 2) + ["2"] * (size + 2)
        assert not any(cell.startswith("=") for row in sheet for cell in row.values())
        own = next(row for row in sheet[::-1] if names[0] in row["name"])
        assert (int(own["place"]), float(own["coins_a_round"])) == (told.own.place, told.own.coins)
        assert host.download("Rankings (Excel)").startswith(b"PK")

        host.click("Close it")
        expect(rows).to_have_count(0)
        host.open("Records")
        assert host.sheet("Rankings") == sheet


def test_ultimatums_figures_say_what_each_is_a_share_of(browser, recorded):
    room, offers = Classroom(recorded, 6), defaultdict(iter((2, 5, 5)).__next__)

    def play(match):
        offer = offers[match.info.match]
        return match.prompt and Reply(match.prompt.id, offer if match.prompt.kind == "number" else int(offer == 2))

    room.habits = dict.fromkeys(room.habits, play)
    room.begin('game = "ultimatum"\noptions = { rounds = 1, pie = 10, move_time = 600 }')
    room.next("names", "instructions")
    room.at("debrief")
    with HostTab(browser, link_of(recorded)) as host:
        figures = host.page.locator("details", has_text="The figures")
        expect(figures.first).to_contain_text("Of all offers · In brackets: how many students.")
        expect(figures.first).to_contain_text("33.3% (1, few) · Rejected: 100%")
        expect(figures.last).to_contain_text("Rejected, of such offers ·")

        # Japanese needs no font of the computer's, in a chart or in the handout.
        host.page.locator(".language select").select_option("ja")
        axis = host.page.locator("svg.chart text", has_text=JAPANESE.say(t("Of all offers"))).first
        assert axis.evaluate("(it) => getComputedStyle(it).fontFamily").startswith("Ideographs-ja")
        handout = host.context.new_page()
        with host.page.expect_download() as waiting:
            host.click(JAPANESE.say(t("Handout")))
        handout.set_content(waiting.value.path().read_text(encoding="utf-8").replace('local("', 'local("No '))
        assert handout.evaluate("document.fonts.ready.then((all) => [...all].map((it) => it.status))") == ["loaded"]


def test_a_party_names_its_game_over_the_standings(browser):
    with dedicated() as arcade, HostTab(browser, arcade.link, PROJECTOR) as host:
        room = Classroom(arcade, 2)
        room.host.do(BeginParty(("trivia", "heist"), {"trivia": {"move_time": 3600}}))
        host.sees("Stage 1 of 2")
        host.page.evaluate("location.hash = 'projector'")
        expect(host.page.locator(".projector header")).to_contain_text("Trivia · Stage 1 of 2")
        expect(host.page.locator(".party").get_by_role("heading", name="Trivia")).to_be_visible()


def test_each_beat_of_a_night_fits_the_projector_and_no_winner_is_named_early(browser, server):
    night = beats(6)
    end = night["podium 0"]
    first, second, third = (one.person.name for one in end.standings[:3])
    with HostTab(browser, link_of(server), PROJECTOR) as host:
        host.sees("Start something")
        host.page.evaluate("location.hash = 'projector'")
        party = host.page.locator(".party")
        for live, words in (
            (night["standings"], "picks the next game."),
            (night["picking from 3"], "is picking…"),
            (night["award 2"], night["award 2"].prizes[1].feat),
            (end, f"{first} wins!"),
            (replace(end, unrevealed=2), "IN 2ND PLACE…"),
        ):
            host.page.evaluate(SHOW_EVENT, msgspec.json.decode(ENGLISH.encode(live)))
            expect(party.get_by_text(words)).to_be_visible()
            assert (words, party.locator("main").evaluate(OUT_OF_SIGHT)) == (words, [])
        steps = party.locator(".podium").inner_text()
        assert [name in steps for name in (first, second, third)] == [False, False, True]
