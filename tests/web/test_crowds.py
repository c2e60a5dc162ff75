"""The lean form: the page is sent only a few of a large room, and still shows the truth."""

from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import (
    BeginClass,
    BeginParty,
    Create,
    Join,
    Ready,
    SitOut,
    Steer,
)
from lanarcade.quiz.stock import Stock
from tests.web.ann import JOIN, UNHURRIED, against_ann
from tests.web.steps import REAL_NAMES

# Whether the guest's own row is outside the list that scrolls.
OWN_ROW_HIDDEN = """async (width) => {
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    const row = document.querySelector(".own");
    const [inner, outer] = [row, row.closest(".inside, .others")].map((one) => one.getBoundingClientRect());
    return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1 ? [width] : [];
}"""


def begin_quiz(server, others, questions):
    server.server.restock(
        Stock({"Easy": [Question(f"Which {n}?", ("Right", "Wrong"), (0,)) for n in range(questions)]})
    )
    crowd = [server.host(), *(server.player(f"Player {number}") for number in range(1, others))]
    crowd[0].until(lambda mirror: any("Easy" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    options = {"questions": questions, "pack": "Easy", "scoring": "speed", **UNHURRIED}
    crowd[0].do(BeginParty(("trivia",), {"trivia": options}))
    return crowd


def answer(clients, number, words):
    for one in clients:
        one.sees(lambda view: view.question.number == number)
        one.play(Answer(number, one.view.question.choices.index(words)))


def test_a_quiz_of_a_crowd_shows_the_true_counts_and_place(server, phone):
    crowd = begin_quiz(server, 23, 2)
    answer(crowd[:21], 1, "Right")
    phone.sees("21 of 24 have answered.")
    answer(crowd[21:], 1, "Wrong")
    phone.tap("Wrong")
    phone.sees("Question 2/2")
    phone.sees("You are 22nd of 24")
    expect(phone.page.locator(".desks .name").first).to_have_text("Guest")
    assert phone.faults() == []

    phone.page.reload()
    phone.sees("You are 22nd of 24")
    phone.module(
        "/scene.js", "({ Scene }) => { Object.defineProperty(Scene.prototype, 'busy', { get: () => !window.read }); }"
    )
    answer(crowd, 2, "Wrong")
    phone.tap("Right")
    expect(phone.button("Wrong").locator(".votes")).to_have_text("23")
    phone.module("/frames.js", "(it) => { window.read = true; it.redraw(); }")
    phone.sees("You came")
    phone.tap("TO THE PODIUM")
    expect(phone.page.locator(".standings h2")).to_contain_text("of 24")
    assert phone.faults() == []


def test_a_podium_shows_everyone_who_ties(server, phone):
    crowd = begin_quiz(server, 5, 1)
    answer(crowd[:1], 1, "Right")
    answer(crowd[1:], 1, "Wrong")
    phone.tap("Wrong")
    for leave in ("TO THE PODIUM", "BACK TO THE LOBBY"):
        phone.button(leave).wait_for()
        tied = phone.page.get_by_label("Tied in place 2").locator(".name")
        assert sorted(tied.all_inner_texts()) == ["Guest", *(f"Player {number}" for number in range(1, 5))]
        assert phone.page.get_by_label("Tied in place 2").evaluate("list => list.scrollHeight <= list.clientHeight + 1")
        assert phone.faults() == []
        phone.tap(leave)


def test_a_large_room_and_table_count_those_who_are_not_listed(server, phone):
    (owner,) = server.table("trivia", 1, seats=60)
    for number in range(34):
        server.player(f"Player {number + 2}").do(Join(owner.table.table))
    phone.tap(JOIN)
    phone.sees("and 20 more")
    phone.sees("24 free seats")
    server.host().do(BeginClass({"real_names": True}))
    phone.tap("Close")
    expect(phone.page.locator(".next")).to_contain_text("37still to type a name")
    expect(phone.page.locator(".standings h2")).to_contain_text("of 37")


def test_the_whole_past_is_shown_though_each_view_has_only_its_end(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=4)
    for number, choice in enumerate(("STEAL", "SHARE", "STEAL"), 1):
        phone.sees(f"Round {number}/4")
        phone.tap(choice)
        ann.play(Choose(number, "SHARE"))
    phone.sees("Round 4/4")
    assert phone.module("/mirror.js", "({ mirror }) => mirror.match.view.skipped") > 0
    marks = phone.page.get_by_role("group", name="Guest").locator("span img")
    expect(marks).to_have_count(3)
    assert marks.evaluate_all("(all) => all.map((one) => one.alt)") == ["STEAL", "SHARE", "STEAL"]


def test_a_stand_in_is_shown_as_one_and_earns_nothing(server, phone):
    host, ann = server.host(), server.player("Ann")
    host.do(SitOut())
    host.do(BeginClass({"rounds": 2, "pairings": 1, **UNHURRIED}))
    phone.sees("Round 1/2")
    ann.sees(bool)
    ann.drop()
    phone.tap("SHARE")
    phone.sees("Round 2/2")
    expect(phone.page.get_by_alt_text("by a stand-in")).to_have_count(1)
    host.do(Steer("pause"))
    expect(phone.page.locator(".veil")).to_contain_text(host.until(lambda mirror: mirror.event.pause_reason))
    host.do(Steer("resume"))
    phone.tap("SHARE")
    expect(phone.page.get_by_role("img", name="Ann earned 0")).to_be_visible()


def test_last_of_many_a_guest_answers_by_letter_and_sees_their_place(server, phone):
    server.server.restock(Stock({"One": [Question("Which?", ("Right", "Wrong"), (0,))]}))
    crowd = [server.player(f"Player {number}") for number in range(15)]
    crowd[0].until(lambda mirror: any("One" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    crowd[0].do(Create("trivia", {"questions": 1, "seats": 16, "pack": "One", "scoring": "speed", **UNHURRIED}))
    crowd[0].do(Ready(False))
    for one in crowd[1:]:
        one.do(Join(crowd[0].table.table))
    phone.tap(JOIN, "WAIT FOR ME", "READY")
    crowd[0].until(lambda mirror: len(mirror.table.members) == 16)
    crowd[0].do(Ready())
    phone.sees("Question 1/1")
    for one in crowd:
        one.sees(bool)
        one.play(Answer(1, one.view.question.choices.index("Right")))
    expect(phone.button("Wrong")).to_be_enabled()
    phone.page.keyboard.press("ab"[crowd[0].view.question.choices.index("Wrong")])
    phone.button("REMATCH").wait_for()
    assert phone.overflow(OWN_ROW_HIDDEN) == []


def test_a_guest_far_down_the_standings_sees_their_own_row(server, open_tab):
    host = server.host()
    for number in range(20):
        server.player(f"Player {number}")
    phone = open_tab().enter()
    host.do(REAL_NAMES)
    phone.tap("Close")
    assert phone.overflow(OWN_ROW_HIDDEN) == []
