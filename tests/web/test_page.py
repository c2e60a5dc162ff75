"""A guest on a phone, in a real browser, against native clients."""

import re
from io import BytesIO
from random import Random

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.deny_conquer.model import Claim, Lock, Paint
from lanarcade.games.painting.brush import FARTHEST, NEAREST, WIDTHS, stroke
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Automatic, right_addition
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.messages import Said
from lanarcade.protocol.person import AVATARS, COLOURS
from lanarcade.protocol.requests import BeginClass, Chat, Create, Eject, Ready, Rename, SetPassword, Steer
from lanarcade.quiz.stock import Stock
from tests.web.ann import JOIN, UNHURRIED, WHOLE_CELL, against_ann, guest_in_lobby
from tools import make_web_font


def test_steal_or_share_goes_on_through_a_reload_and_a_lost_link(server, phone):
    assert phone.page.evaluate("isSecureContext") is False
    ann = against_ann(server, phone, "steal-share", rounds=3)
    phone.tap("STEAL")
    ann.play(Choose(1, "SHARE"))
    phone.sees("Round 2/3")
    assert phone.faults() == []

    phone.page.reload()
    phone.button("SHARE").focus()
    phone.page.keyboard.press("Enter")
    ann.play(Choose(2, "SHARE"))
    phone.sees("Round 3/3")
    expect(phone.button("SHARE")).to_be_focused()

    phone.page.evaluate("import('/visit.js').then(({ visit }) => visit.link.socket.close())")
    phone.tap("STEAL")
    ann.play(Choose(3, "STEAL"))
    assert ann.outcome().scores == (4, 9)
    phone.sees("YOU WIN!")
    expect(phone.page.get_by_role("row", name="Hits").get_by_role("cell")).to_have_text(["1 · 33.3%", "0 · 0.0%"])
    assert phone.faults() == []

    phone.tap("REMATCH")
    ann.do(Ready())
    phone.tap("PLAY WITH ALGORITHM")
    phone.answer(re.compile("^Always Steal"))
    for number in (1, 2, 3):
        ann.sees(lambda view, number=number: view.round == number and view.open)
        ann.play(Choose(number, "SHARE"))
    assert ann.outcome().scores == (0, 15)


def test_deny_and_conquer_by_finger(server, phone):
    ann = against_ann(server, phone, "deny-conquer", size=4, brush="thick")
    ann.sees(lambda view: view.open)
    ann.play(Lock(0), Paint(0, WHOLE_CELL))
    expect(phone.page.locator(".held .meter.green")).to_be_visible()
    assert phone.faults() == []

    phone.scribble(5, 4, rows=[10])
    phone.sees("Scribble!")
    own_dots = phone.page.evaluate(
        "import('/mirror.js').then((it) => it.mirror.match.scene.drawing.paint.toString(16))"
    )
    ann.sees(lambda view: view.held_by(1) and view.held_by(1).dots == own_dots)
    phone.touch("End")
    ann.sees(lambda view: not view.held_by(1))
    assert ann.view.scores == (0, 0)

    phone.scribble(5, 4)
    phone.sees("Enough! Let go.")
    phone.touch("End")
    ann.sees(lambda view: view.owners[5] == 1)

    for cell in sorted({*range(16)} - {5}):
        ann.play(Lock(cell), Paint(cell, WHOLE_CELL), Claim(cell))
    assert ann.outcome().scores == (15, 1)
    phone.sees("YOU LOSE")


def test_trivia_shows_markup_as_text(server, phone):
    name, line = "<img src=x><b>&amp;", "<script>alert(1)</script> <a href=x>hi</a>"
    question = Question('<img src=x onerror="alert(1)"> &lt; <h1>?', ("<i>yes</i>", "</button>no"), (0,))
    server.server.restock(Stock({"Markup": [question]}))
    ann = server.player(name)
    ann.until(lambda mirror: any("Markup" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    ann.do(Create("trivia", {"questions": 1, "pack": "Markup", **UNHURRIED}))
    phone.tap(JOIN)
    phone.sees(question.text)
    phone.sees(name)
    assert phone.faults() == []

    phone.tap("Chat")
    ann.do(Chat(line))
    expect(phone.page.get_by_role("log")).to_have_text(f"{name} {line}")
    assert phone.nameless() == []
    phone.type("Say something", "<b>you too</b>")
    phone.tap("SEND", "heart")
    ann.until(lambda _: len(ann.received(Said)) == 3)
    assert [said.text or said.emote for said in ann.received(Said)] == [line, "<b>you too</b>", "heart"]

    phone.tap("<i>yes</i>")
    ann.sees(lambda view: view.answered)
    ann.play(Answer(1, ann.view.question.choices.index("</button>no")))
    assert ann.outcome().winners == (1,)
    phone.sees("YOU WIN!")
    phone.sees(question.text)
    expect(phone.page.locator("#arcade :is(script, a, img[src=x])")).to_have_count(0)


def test_game_of_three_by_hand_and_then_on_auto(server, phone):
    ann = against_ann(server, phone, "three")
    labels, right = ("0", "+1", "−1"), right_addition(ann.sees(lambda view: view.opening))
    phone.tap(labels[right - 1])
    phone.sees("Try again.")
    assert phone.faults() == []
    phone.tap(labels[right])
    assert ann.sees(lambda view: view.chain)[0].added == right
    phone.tap("AUTO")
    ann.play(Automatic(True))
    phone.sees("YOU WIN!" if ann.outcome().winners == (1,) else "YOU LOSE")
    assert ann.view.number == 1


def test_an_owner_sets_the_table(server, phone):
    phone.tap("+ NEW TABLE")
    phone.answer("Deny and Conquer")
    phone.tap("OPTIONS", "Board: next")
    assert phone.nameless() == []
    phone.sees("9 × 9")
    phone.tap("Close")
    expect(phone.button("OPTIONS")).to_be_focused()
    phone.tap("OPTIONS", "PLAY ANOTHER GAME")
    phone.answer("Steal or Share")
    phone.tap(re.compile("^ADD BOT"))
    phone.answer("Pavlov")
    phone.tap("Remove Pavlov", re.compile("^ADD BOT"))
    phone.answer("Joss")
    phone.tap("200 ROUNDS", "READY")
    phone.sees("Round 1/200")
    phone.sees("Joss")


def test_a_spectator_sees_the_match_and_has_no_moves(server, phone):
    first, second = server.match("steal-share", rounds=1, **UNHURRIED)
    phone.tap(re.compile("^Watch "))
    phone.sees("Waiting for Player 1 and Player 2")
    expect(phone.button("STEAL")).to_have_count(0)
    first.play(Choose(1, "SHARE"))
    second.play(Choose(1, "STEAL"))
    phone.sees("Player 2 wins!")
    phone.tap("LEAVE")
    phone.sees("Player 1, Player 2")


def test_a_class_event_from_real_names_to_the_podium(server, phone):
    host = server.host()
    host.do(BeginClass({"rounds": 1, "pairings": 1, "real_names": True, **UNHURRIED}))
    phone.tap("Close", "SIT OUT")
    phone.answer("SIT OUT")
    phone.tap("REJOIN CLASS EVENT", "Close", "TYPE MY NAME")
    phone.type("Your real name", "Grace")
    phone.tap("OK")
    host.do(Rename("Teacher"))
    phone.sees("Round 1/1")
    host.do(Steer("pause"))
    expect(phone.page.locator(".veil")).to_contain_text("The host has")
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


def test_a_password_is_asked_for_until_it_is_right(server, open_tab):
    server.host().do(SetPassword("sesame"))
    phone = open_tab()
    field = phone.page.get_by_label("Password")
    phone.tap("PLAY")
    expect(field).to_be_focused()
    for guess, answer in (("barley", "That is not the password."), ("sesame", "QUICK PLAY")):
        expect(field).to_have_value("")
        field.fill(guess)
        phone.tap("PLAY")
        phone.sees(answer)
    phone.page.reload()
    phone.sees("QUICK PLAY")


def test_a_guest_who_is_removed_does_not_dial_again(server, phone):
    host = server.host()
    host.do(Eject(guest_in_lobby(host).player))
    phone.sees("removed")
    dialled = phone.page.evaluate("""async () => {
        dispatchEvent(new Event("online"));
        document.dispatchEvent(new Event("visibilitychange"));
        return (await import("/visit.js")).visit.link.socket !== null;
    }""")
    assert not dialled


def test_the_page_agrees_with_the_server_on_dots_colours_and_avatars(open_tab):
    page, rng = open_tab().page, Random(1)
    cases = [
        ([[rng.randint(NEAREST, FARTHEST) for _ in "xy"] for _ in range(rng.randint(1, 6))], brush)
        for brush in WIDTHS
        for _ in range(100)
    ]
    brush = "import('/games/painting/brush.js')"
    script = f"(cases) => {brush}.then((it) => cases.map((one) => it.stroke(...one).toString(16)))"
    assert page.evaluate(script, cases) == [f"{stroke(*case):x}" for case in cases]
    assert page.evaluate("import('/visit.js').then((it) => it.AVATARS)") == list(AVATARS)
    colours = page.evaluate("import('/look.js').then((it) => it.range(8).map((colour) => it.colourOf({ colour })))")
    assert colours == [colour.lower() for colour in COLOURS]


@pytest.mark.parametrize(("name", "bold"), make_web_font.FILES.items())
def test_the_fonts_are_built_from_the_latest_grids(name, bold):
    def shapes(data):
        font = TTFont(BytesIO(data))
        return {
            code: (font["hmtx"][glyph], list(font["glyf"][glyph].getCoordinates(font["glyf"])[0]))
            for code, glyph in font.getBestCmap().items()
        }

    assert shapes((make_web_font.PAGE / name).read_bytes()) == shapes(make_web_font.build(bold))
