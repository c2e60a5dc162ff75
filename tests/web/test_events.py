"""A guest in a party or a class event."""

from playwright.sync_api import expect

from lanarcade.events.event import Event
from lanarcade.games.deny_conquer.model import Claim, Lock, Paint
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Automatic
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import (
    BeginClass,
    BeginParty,
    GiveName,
    Steer,
)
from tests.web.ann import UNHURRIED, WHOLE_CELL
from tests.web.steps import REAL_NAMES
from tests.web.wording import in_made_up


def test_the_offer_to_sit_out_goes_when_the_event_does(server, phone):
    host = server.host()
    host.do(BeginClass({"real_names": True}))
    phone.tap("Close", "SIT OUT")
    phone.sees("SIT OUT?")
    host.do(Steer("finish"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_party_of_all_five_games(server, phone):
    host = server.host()
    options = {
        "steal-share": {"rounds": 1, **UNHURRIED},
        "deny-conquer": {"size": 4, "brush": "thick"},
        "trivia": {"questions": 1, "estimates": False, **UNHURRIED},
        "rps": {"wins": 1, **UNHURRIED},
        "three": UNHURRIED,
    }
    host.do(BeginParty(tuple(options), options))

    def reach(game):
        host.until(lambda mirror: mirror.match and mirror.match.info.game == game)

    phone.tap("STEAL")
    reach("steal-share")
    host.play(Choose(1, "SHARE"))

    phone.sees("16 cells left")
    reach("deny-conquer")
    host.sees(lambda view: view.open)
    for cell in range(16):
        host.play(Lock(cell), Paint(cell, WHOLE_CELL), Claim(cell))

    phone.page.locator(".answers button").first.tap()
    reach("trivia")
    host.play(Answer(1, -1))

    phone.tap("PAPER")
    reach("rps")
    host.play(Throw(1, "rock"))

    phone.tap("AUTO")
    reach("three")
    host.play(Automatic(True))

    expect(phone.button("BACK TO THE LOBBY")).to_be_visible()
    standings = host.until(lambda mirror: mirror.event.phase == "over" and mirror.event.standings)
    assert phone.faults() == []
    if host.mirror.event.prizes:
        phone.tap("STANDINGS")
    expect(phone.page.locator(".standings .points")).to_have_text([str(one.points) for one in standings])
    assert phone.faults() == []


def test_an_anonymous_event_lists_every_stranger(server, phone):
    others = [server.host(), server.player("Ann"), server.player("Bob")]
    others[0].do(BeginClass({"rounds": 1, "pairings": 1, "anonymous": True, **UNHURRIED}))
    phone.sees("Round 1/1")
    table = phone.page.evaluate("pageModule('/mirror.js').then((it) => it.mirror.table.table)")
    others[0].do(Steer("pause"))
    expect(phone.page.locator(".veil")).to_contain_text("The host has")
    others[0].do(Steer("resume"))
    phone.tap("STEAL")
    [opponent] = [one for one in others if one.sees(bool) and one.table.table == table]
    opponent.play(Choose(1, "SHARE"))
    phone.tap("STANDINGS")
    expect(phone.page.locator(".next")).to_contain_text("2still playing")
    phone.sees("Stay here for the podium.")
    expect(phone.page.locator(".standings .name")).to_have_text(["Guest", "Somebody", "Somebody", "Somebody"])
    assert phone.faults() == []


def test_a_pause_leaves_the_last_answer_of_a_quiz_clear(server, phone, monkeypatch):
    monkeypatch.setattr(Event, "_clear", lambda *_: None)
    phone.page.evaluate("""pageModule("/scene.js").then(({ Scene }) => {
        Object.defineProperty(Scene.prototype, "busy", { get: () => !window.revealed });
    })""")
    host = server.host()
    host.do(BeginParty(("trivia",), {"trivia": {"questions": 1, "estimates": False, **UNHURRIED}}))
    phone.page.locator(".answers button").first.tap()
    host.sees(bool)
    host.play(Answer(1, -1))
    host.outcome()
    phone.page.evaluate("""async () => {
        const { mirror } = await pageModule("/mirror.js");
        while (!mirror.match.outcome) await new Promise(requestAnimationFrame);
    }""")
    host.do(Steer("pause"))
    expect(phone.page.get_by_role("alert")).to_have_text("Paused")
    phone.page.evaluate("window.revealed = true; pageModule('/frames.js').then((it) => it.redraw())")
    assert phone.faults() == []
    expect(phone.page.locator(".answers")).to_be_visible()
    expect(phone.page.locator(".veil")).to_have_count(0)
    host.do(Steer("resume"))
    expect(phone.button("STANDINGS")).to_be_visible()


def test_a_pupil_who_earned_nothing_is_shown_neither_a_defeat_nor_gold(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, **UNHURRIED}))
    host.sees(lambda view: view.open)
    host.play(Choose(1, "STEAL"))
    phone.tap("SHARE")
    phone.sees("+0 COINS")
    phone.sees("Nothing this time. The richest in the room wins.")
    expect(phone.page.locator(".takings > *")).to_have_count(1)
    assert phone.faults() == []


def test_a_guest_who_sits_out_still_does_after_a_reload(server, phone):
    host = server.host()
    host.do(REAL_NAMES)
    phone.tap("Close", "SIT OUT")
    phone.answer("SIT OUT")
    phone.sees("REJOIN CLASS EVENT")
    phone.page.reload()
    phone.tap("REJOIN CLASS EVENT")
    phone.sees("TYPE MY NAME")
    phone.page.reload()
    phone.sees("TYPE MY NAME")


@in_made_up
def test_a_class_event_from_real_names_to_the_podium(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, "real_names": True, **UNHURRIED}))
    phone.tap("Close", "SIT OUT")
    phone.answer("SIT OUT")
    phone.tap("REJOIN CLASS EVENT", "Close", "TYPE MY NAME")
    phone.type("Your real name", "Grace")
    phone.tap("OK")
    host.do(GiveName("Teacher"))
    phone.sees("Round 1/1")
    host.do(Steer("pause"))
    expect(phone.page.locator(".veil")).to_contain_text(phone.reads("The host has"))
    phone.look_over()
    host.do(Steer("resume"))
    phone.tap("STEAL")
    host.sees(bool)
    host.play(Choose(1, "SHARE"))
    phone.tap("TO THE PODIUM")
    phone.sees("Grace wins!")
    assert phone.faults() == []
    phone.page.reload()
    phone.sees("Grace wins!")
    phone.tap("BACK TO THE LOBBY")
    phone.sees("QUICK PLAY")
    phone.page.reload()
    phone.tap("PODIUM: CLASS EVENT")
    expect(phone.page.locator(".standings .name")).to_have_text(["Grace", "Teacher"])
