from lanarcade.protocol.requests import Join, Nudge, Ready
from tests.con_artist.table import at, say
from tests.web.host_page import HostTab, link_of
from tests.web.phone import Phone, new_handset
from tests.web.test_every_screen import LONG_NAME, SEND

LONG = "grandmas wobbly marrow meatloaf no"


def create(phone, seats):
    options = {"seats": seats, "rounds": 1, "move_time": 3600}
    phone.module("/visit.js", SEND, [{"type": "create", "game": "con-artist", "options": options}, {"type": "ready"}])
    phone.sees("This game needs 3 people, and has no bots. Find 2 more.")
    assert phone.page.get_by_text("ADD BOT").count() == 0
    return phone.module("/mirror.js", "({ mirror }) => mirror.table.table")


def write(phone, words, button="LOCK IT IN"):
    phone.button(button).wait_for()  # The prompt before may have had a box too.
    phone.type("Your answer", words)
    phone.tap(button)


def test_the_truths_language_is_asked_for_at_a_table_with_several(server, phone):
    table = create(phone, 3)
    others = server.player("Bea", language="es"), server.player("Cat", language="de")
    for other in others:
        other.do(Join(table))
        other.do(Ready())
    write(phone, "custard", "SEND")
    for other in others:
        other.reply("flan")
    phone.button("Another language").wait_for()
    assert phone.faults() == []
    phone.tap("English")
    phone.sees("Waiting for Bea and Cat…")


def test_two_phones_play_a_round_and_the_hosts_page_wipes(browser, server, phone):
    table, host = create(phone, 3), server.host()
    with new_handset(browser) as second:
        bob, cat = Phone(second, server.port).enter("Bob"), server.player("Cat")
        bob.module("/visit.js", SEND, [{"type": "join", "table": table}, {"type": "ready"}])
        phone.sees("Find 1 more.")
        cat.do(Join(table))
        cat.do(Ready())
        phone.button("SWAP QUESTION").wait_for()
        first = phone.page.locator(".poser").inner_text()
        phone.tap("SWAP QUESTION")
        phone.page.locator(".poser").filter(has_not_text=first).wait_for()
        phone.type("Your answer", "x" * 39)
        phone.sees("That is 3 over the limit of 36 characters.")
        write(phone, "custard", "SEND")
        phone.sees("Waiting for Bob and Cat…")
        host.do(Nudge(table))
        phone.tap("Bob")
        phone.button("Bob").wait_for(state="detached")
        assert "Write a fake" not in phone.page.inner_text("main")
        write(bob, "A custard.")
        bob.sees("That is the truth! Write a fake.")
        write(bob, "<img src=x> 100%")
        say(cat, "faking", "rude word")
        bob.sees("RUDE WORD")
        assert bob.page.locator("button.slip[aria-disabled]").inner_text().startswith("<IMG SRC=X> 100%")
        with HostTab(browser, link_of(server)) as page:
            page.click("Wipe: RUDE WORD")
            for one in (phone, bob):
                one.sees("(wiped)")
                assert "rude" not in one.page.content().lower()
        say(cat, "picking", "<IMG SRC=X> 100%")
        bob.page.reload()
        bob.tap("CUSTARD")
        bob.sees("Silver Tongue")
        assert bob.module("/mirror.js", "({ mirror }) => mirror.match.outcome.scores") == [1, 3, 0]
        assert bob.errors == []


def test_each_beat_fits_at_a_full_table(server, open_tab, monkeypatch):
    monkeypatch.setattr("lanarcade.engine.phased._SHORTEST", 3600)  # Each beat lasts until the host moves it on.
    phone = open_tab().enter(LONG_NAME)
    table, host = create(phone, 12), server.host()
    friends = [server.player(f"Wilhelmina Wollo {letter}") for letter in "abcdefghijk"]
    for friend in friends:
        friend.do(Join(table))
        friend.do(Ready())
    write(phone, f"{LONG} z", "SEND")
    phone.sees("Waiting for")
    host.do(Nudge(table))
    phone.sees("Who do you trust")
    assert phone.faults() == []
    for friend, letter in zip(friends, "abcdefghijk", strict=True):
        say(friend, "faking", f"{LONG} {letter}")
    phone.sees("Which fake is your favourite?")
    assert phone.faults() == []
    for friend in friends:
        say(friend, "picking", f"{LONG} {'z' if friend is friends[0] else 'a'}".upper())
    for beat in ("opening", "landing", "exposed", "landing", "truth", "credits"):
        phone.sees(at(friends[0], beat)["caption"])
        assert beat not in ("exposed", "credits") or phone.faults() == []
        host.do(Nudge(table))
