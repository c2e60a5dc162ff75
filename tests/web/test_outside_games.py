from playwright.sync_api import expect

from lanarcade.protocol.requests import Ready
from tests.addons.conftest import game_file, serve  # noqa: F401 - a fixture
from tests.web.conftest import PATIENT
from tests.web.phone import Phone, new_handset

EVERY_KIND = """
said = yield self.ask(text("Say something"))
picked = yield self.ask(choice("Tea or cake?", ["Tea", "Cake"]))
count = yield self.ask(number("How many?", 0, 9))
self.scores[1] = 1
yield self.show("Done", f"{said[1]} {picked[1]} {count[1]}", ["Cups"], {1: [count[1]]}, best=[1])
"""


def test_every_kind_of_prompt_is_answered_by_touch(browser, serve):  # noqa: F811
    arcade = serve({"mine": game_file(EVERY_KIND)}, limits=PATIENT)
    (rival,) = arcade.table("mine", 1, move_time=600)
    rival.do(Ready())
    with new_handset(browser) as handset:
        phone = Phone(handset, arcade.port).enter()
        phone.tap("Join Mine with Player 1", "READY")
        phone.type("Your answer", "<b>hi</b>")
        phone.page.reload()
        expect(phone.page.get_by_label("Your answer")).to_have_value("<b>hi</b>")
        phone.tap("LOCK IT IN")
        rival.reply("x")
        phone.tap("Cake")
        rival.reply(0)
        expect(phone.button("LOCK IT IN")).to_be_disabled()  # An untouched slider has chosen nothing.
        phone.page.get_by_label("Slide to choose").click(position={"x": 5, "y": 20})
        expect(phone.page.get_by_label("Your number")).to_have_value("0")
        phone.tap("One more", "One more")
        assert phone.faults() == []
        phone.page.reload()
        expect(phone.page.get_by_label("Your number")).to_have_value("2")
        for typed in ("1,5", "10", "two"):
            phone.type("Your number", typed)
            phone.module("/toasts.js", "(it) => it.clearToasts('red')")
            phone.tap("LOCK IT IN")
            phone.sees("Type a whole number from 0 to 9.")
        phone.type("Your number", "\N{FULLWIDTH DIGIT TWO}")
        phone.tap("LOCK IT IN")
        rival.reply(0)
        phone.sees("YOU WIN!")
        phone.sees("<b>hi</b> 1 2")
        assert phone.errors == []
