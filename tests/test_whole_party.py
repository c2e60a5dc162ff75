"""A night from its lobby to its podium: a window is the TV, browsers are the phones, and each has its own language."""

from collections import Counter, defaultdict

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.session.connection import Login
from lanarcade.engine.inputs import apply
from lanarcade.engine.model import Reply
from lanarcade.engine.words import plural
from lanarcade.events.party.night import Night
from lanarcade.events.party.points import points_by_place
from lanarcade.events.party.terms import USUAL_PLAYLIST
from lanarcade.games.built_in import GAMES
from lanarcade.games.turf.rules import Turf
from lanarcade.server.config import Limits
from lanarcade.server.tables.lineup import Lineup
from tests.languages.real import own_and_foreign, questions, said
from tests.support import Arcade
from tests.web.partygoer import Partygoer
from tests.web.phone import LANDSCAPE, PATIENCE, chromium
from tests.window import proofread
from tests.window.driver import Driver

HOUR = 3600
LANGUAGES = {"Ann": "en", "Bob": "es", "Cy": "ja", "Host": "de"}
OPTIONS = {
    "trivia": {"questions": 3, "move_time": HOUR},
    "turf": {"seconds": 600, "rounds": 1},
    "heist": {"talk_time": HOUR, "move_time": HOUR},
    "vault": {"move_time": HOUR},
}


class BriefTurf(Turf):
    """It ends once everyone has taken a cell, however slow the browsers are."""

    def play(self, seat, move, now):
        super().play(seat, move, now)
        if len({row.seat for row in self.played if row.move == "claim"}) == len(self.entrants):
            self._wait(0.001, now)


class UsualNight(Night):
    """Whatever the clock says, the first on offer is the usual playlist's next. A game that returns has a twist."""

    def __init__(self, minutes, _):
        super().__init__(minutes, OPTIONS)

    def on_offer(self, stage, *_):
        return USUAL_PLAYLIST[stage], *(("rps", "three") if 0 < stage < len(USUAL_PLAYLIST) - 1 else ())

    def draw_twist(self, stage, game, *_):
        return game.party.twists[0].title if game.name in USUAL_PLAYLIST[:stage] else ""


@pytest.fixture
def matches(monkeypatch):
    """Each match's rules, options and setup, and all that happened to it."""
    noted = []

    def noting(match_id, game, options, players, setup, library, on_left, booking):
        noted.append((game, options, setup, inputs := []))
        write = lambda given: (inputs.append(given), booking.write and booking.write(given))  # noqa: E731
        return Lineup(match_id, game, options, players, setup, library, on_left, booking._replace(write=write))

    monkeypatch.setattr("lanarcade.server.tables.matches.Lineup", noting)
    return noted


def in_english(matches):
    """Plays the same moves with nobody but English speakers. By name: the totals, and each question and its answer."""
    totals, answers = Counter(), defaultdict(list)
    for rules, options, setup, inputs in matches:
        names = [one.name for one in setup.entrants]
        assert [one.language for one in setup.entrants] == [LANGUAGES[name] for name in names]
        entrants = (replace(one, language="en", points=one.points and totals[one.name]) for one in setup.entrants)
        game = rules(options, replace(setup, entrants=tuple(entrants)), 0)
        for given in inputs:
            if rules.name == "trivia" and isinstance(given.detail, Reply):
                view = game.view(given.seat)
                if given.detail.prompt == view.question.number and view.question.choices:
                    answers[names[given.seat]].append((view.question, view.question.choices[given.detail.value]))
            apply(game, given)
        paid = game.outcome.scores if rules.party.finale else points_by_place(game.outcome)
        totals.update(dict(zip(names, paid, strict=True)))
    return dict(totals), answers


def translated(tag, question, choice):
    if tag == "en" or choice in ("True", "False"):
        return said(tag, str.__str__(choice))
    wanted = question.text, set(question.choices)
    [entry] = [one for one in questions(tag) if (one.english.question, set(one.english.choices)) == wanted]
    return entry.choices[entry.english.choices.index(choice)]


@pytest.mark.timeout(400)
def test_a_night_in_four_languages_is_played_by_touch_and_scored_as_in_english(lasting_locks, matches, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.programme.Night", UsualNight)
    monkeypatch.setattr("lanarcade.events.party.programme.PICK_SECONDS", HOUR)
    monkeypatch.setattr("lanarcade.events.party.show.HOW_TO_STEP_SECONDS", HOUR)
    monkeypatch.setenv("LANGUAGE", "de")
    limits = Limits(hello_seconds=PATIENCE, silent_seconds=PATIENCE)
    with (
        Arcade(games={**GAMES, "turf": BriefTurf}, pace=0.05, limits=limits) as arcade,
        chromium() as browser,
        Driver("Host") as tv,
    ):
        tv.app.as_shipped = True
        tv.app.push(Connecting(tv.app, Login((arcade.address,), host_secret=arcade.server.config.host_secret)))
        phones = [
            Partygoer(browser, arcade.port, "Ann"),
            Partygoer(browser, arcade.port, "Bob", locale="es-MX"),
            Partygoer(browser, arcade.port, "Cy", locale="ja-JP", viewport=LANDSCAPE),
        ]
        tv.until(lambda: tv.mirror.lobby.online == 4)
        tv.click("PARTY", "START")
        first, watched, on_tv = tv.until(lambda: tv.mirror.event).event, {}, {}

        def everyone_plays():
            event, match = tv.mirror.event, tv.mirror.match
            if match:
                watched[match.info.match] = match.info.game
                assert match.seat is None and not getattr(match.view, "card", None)
            moment = (
                event.stage,
                event.phase,
                event.how_to,
                bool(event.offer),
                event.unrevealed,
                match and match.seconds,
            )
            if moment not in on_tv:
                on_tv[moment] = proofread.texts(tv.app.draw)
            if match or event.phase != "playing":  # Or a brief match could be over before the TV had tuned in.
                for phone in phones:
                    phone.act()
            return event.phase == "over" and not event.unrevealed

        tv.until(everyone_plays, "the podium", 6 * PATIENCE)
        assert tuple(watched.values()) == USUAL_PLAYLIST
        tv.until(lambda: {"drumroll", "applause"} <= set(tv.app.sounds), "the podium's next frame")
        standings = tv.mirror.event.standings
        assert sorted(one.person.name for one in standings) == ["Ann", "Bob", "Cy"]
        totals, answers = in_english(matches)
        assert {one.person.name: one.points for one in standings} == totals
        for phone in phones:
            assert min(phone.done[kind] for kind in ("how-to", "answer", "claim", "card", "scribble")) >= 2
            phone.button("PLAY AGAIN").wait_for()
            assert standings[0].person.name in phone.page.locator(".podium li").first.inner_text()
            expect(phone.page.locator(".honours .caption")).to_contain_text(
                said(phone.tag, plural(totals[phone.name], "point"))
            )
            meant = {translated(phone.tag, *one) for one in answers[phone.name]}
            assert meant and meant <= set(phone.answers_tapped())
        assert sum(phone.done["bet"] > 0 for phone in phones) == 1
        assert sum(phone.done["pick"] for phone in phones) >= 3

        shown = {phone.name: phone.read for phone in phones} | {"Host": set().union(*on_tv.values())}
        for name, tag in LANGUAGES.items():
            own, foreign = own_and_foreign(shown[name], tag, LANGUAGES.values(), LANGUAGES)
            assert (name, foreign) == (name, set()) and len(own) >= 25

        for phone in phones[:2]:
            phone.tap("PLAY AGAIN")
        tv.until(lambda: tv.mirror.event.event != first, "another night", PATIENCE)
        phones[2].button("GOT IT").wait_for()
        assert [error for phone in phones for error in phone.errors] == []
