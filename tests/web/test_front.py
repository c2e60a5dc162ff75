"""A phone's first minutes: its face, the cabinets, and the Gauntlet."""

from itertools import count

from lanarcade.protocol.person import TRAITS
from tests.web.layout import REAL_PHONES, resize

PROFILE = "({ visit }) => visit.profile"
# What the Gauntlet asks for, once it shows that many rounds as played.
ASKED_AFTER = """(played) => document.querySelectorAll(".history .record:first-child img").length === played
    && (document.querySelector(".line-up") ? "for a name"
        : document.querySelector(".held-cards button:not([aria-disabled])") && "for a card")"""


def test_a_suggested_face_gives_way_and_its_name_follows_but_a_chosen_face_is_kept(open_tab, server):
    phone = open_tab()
    phone.button("PLAY").wait_for()
    suggested = phone.module("/visit.js", PROFILE)
    ann = server.player(avatar=suggested["avatar"])
    phone.tap("PLAY")
    phone.sees("Someone here has that face already")
    given = phone.module("/visit.js", PROFILE)
    trait, animal = given["name"].split()
    assert given["avatar"] == animal.lower() != suggested["avatar"] and trait in TRAITS
    ann.until(
        lambda mirror: (given["name"], given["avatar"]) in [(one.name, one.avatar) for one in mirror.lobby.people]
    )

    phone.module("/visit.js", "({ switchPlayer }) => switchPlayer()")
    phone.tap(suggested["avatar"], "PLAY")
    phone.sees("QUICK PLAY")
    chosen = phone.module("/visit.js", PROFILE)
    assert chosen["avatar"] == suggested["avatar"] == chosen["name"].split()[1].lower()


def test_the_original_games_are_largest_and_a_gauntlets_guess_takes_two_taps(phone):
    for size in REAL_PHONES:
        resize(phone.page, size)
        boxes = {one.get_attribute("aria-label"): one.bounding_box() for one in phone.page.locator(".cabinet").all()}
        largest = sorted(boxes, key=lambda title: boxes[title]["width"] * boxes[title]["height"])[-2:]
        assert set(largest) == {"Steal or Share", "Deny and Conquer"}
        assert boxes["Heist"]["y"] == boxes["Steal or Share"]["y"]
        name, crowd = (phone.page.locator(one).bounding_box() for one in (".crowd .name", ".crowd"))
        assert name["y"] + name["height"] <= crowd["y"] + crowd["height"] + 0.5
    assert phone.faults() == []

    phone.tap("The Gauntlet", "READY")
    for played in count():
        if phone.page.wait_for_function(ASKED_AFTER, arg=played).json_value() == "for a name":
            break
        phone.tap("SHARE")
    phone.tap("Pavlov", "Tester")
    assert phone.faults() == []
    phone.tap("IT WAS TESTER!")
    phone.sees("Mask 2 of 5")
    assert phone.module("/mirror.js", "({ mirror }) => mirror.match.view.bouts[0].guess") == 7
