"""A party and a quiz in WebKit and in Firefox, at an address that is not a secure context."""

import os
import shutil
import time
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from lanarcade.events.party.terms import USUAL_PLAYLIST
from lanarcade.games.built_in import GAMES
from lanarcade.games.turf.rules import Turf
from lanarcade.protocol.requests import BeginParty, BeginQuiz
from lanarcade.server.config import Limits
from tests.events.crowd import Crowd, like_a_bot
from tests.lessons.test_quiz import QuizRoom
from tests.support import Arcade
from tests.web.partygoer import ON_OFFER
from tests.web.phone import PATIENCE

ADDRESS = os.environ["LANARCADE_LAN_ADDRESS"]
PATIENT = Limits(hello_seconds=PATIENCE, silent_seconds=PATIENCE)
WATCH = """window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason}`));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));"""
MOVING = """return document.getAnimations()
    .some((it) => it.effect.getTiming().iterations !== Infinity && it.playState === "running");"""
MIDDLE = """const one = [...document.querySelectorAll("button:not([aria-disabled])")]
    .findLast((it) => (it.ariaLabel ?? it.innerText).split("\\n").includes(arguments[0]));
const box = one?.getBoundingClientRect();
return box && [box.x + box.width / 2, box.y + box.height / 2];"""


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Guest:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def enter(self, port):
        self.driver.set_window_size(500, 760)
        self.driver.get(f"http://{ADDRESS}:{port}/")
        self.run(WATCH)
        assert self.run("return isSecureContext") is False
        self.press("PLAY")
        self.sees("QUICK PLAY")

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.05).until(lambda _: condition())

    def sees(self, words):
        self.until(lambda: words.upper() in self.run("return document.body.innerText").upper())

    def drag(self, *points):
        actions = ActionBuilder(self.driver, duration=20)
        for number, (x, y) in enumerate(points):
            actions.pointer_action.move_to_location(int(x), int(y))
            if not number:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def press(self, *names):
        for name in names:
            self.until(lambda: self.run(MIDDLE, name) and not self.run(MOVING))
            time.sleep(0.5)  # A new screen ignores presses for a moment.
            self.drag(self.until(lambda: self.run(MIDDLE, name)))

    def type(self, words):
        field = self.until(lambda: self.driver.find_elements("css selector", "input"))[-1]
        field.send_keys(words + webdriver.Keys.ENTER)


@pytest.fixture(params=[webkit, firefox])
def guest(request):
    with request.param() as driver:
        yield Guest(driver)
        assert driver.execute_script("return faults") == []


class BriefTurf(Turf):
    """It ends once the browser has taken a cell."""

    def play(self, seat, move, now):
        super().play(seat, move, now)
        if any(row.move == "claim" for row in self.played):
            self._wait(0.001, now)


@pytest.mark.timeout(300)
def test_a_party(guest, lasting_locks):
    with Arcade(address="", games={**GAMES, "turf": BriefTurf}, pace=0.05, limits=PATIENT) as arcade:
        room, done, rng, bot = Crowd(arcade, 2), Counter(), Random(1), like_a_bot()
        room.habits = dict.fromkeys(room.players, lambda match: match.info.game != "turf" and bot(match))
        guest.enter(arcade.port)
        slow = {"move_time": 600}
        options = {
            "trivia": {"questions": 2, **slow},
            "turf": {"seconds": 600, "rounds": 1},
            "vault": slow,
            "heist": slow,
        }
        room.host.do(BeginParty(USUAL_PLAYLIST, options))

        def plays():
            kind, spots, _ = guest.run(f"return ({ON_OFFER})()")
            if kind == "scribble":
                (x, y), reach = spots[0], guest.run("return document.querySelector('.pad')?.clientWidth ?? 0") * 0.42
                guest.drag(*((x + reach * (-1) ** step, y + reach * (step / 3.5 - 1)) for step in range(8)))
            elif kind:
                guest.drag(rng.choice(spots))
            done[kind] += 1
            return room.event.phase == "over"

        for stage in range(len(USUAL_PLAYLIST)):
            room.until(lambda: plays() or room.event.stage > stage)
        guest.sees("PLAY AGAIN")
        assert all(done[kind] for kind in ("answer", "claim", "card", "scribble")), done


def test_a_quiz(guest):
    with Arcade(address="", limits=PATIENT) as arcade:
        room = QuizRoom(arcade)
        guest.enter(arcade.port)
        room.host.do(BeginQuiz("Test"))
        guest.sees("real name")
        guest.type("Zoe Lee")
        room.until(lambda: room.step.status.startswith("1"))
        room.next("names")
        for number, answer in enumerate((["Dog"], ["2", "4", "LOCK THEM IN"], "pentagono", "3,14", ["Tea"]), 1):
            guest.sees(f"Question {number}/5")
            if number == 3:
                assert (
                    guest.until(lambda: guest.run("return document.querySelector('.picture img')?.naturalWidth")) == 400
                )
            guest.type(answer) if isinstance(answer, str) else guest.press(*answer)
            guest.sees("1 of 1 have answered")
            room.ask(1, 1)
        guest.sees("You got 4 of 4 right.")
