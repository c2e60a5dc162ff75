"""The season, the nights' pictures and the host's nod, in the window."""

import pygame

from lanarcade.archive.nights import read_nights
from lanarcade.client.gfx import look
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.night_picture import TonightsPicture
from lanarcade.client.screens.records.nights import NightsScreen
from lanarcade.client.screens.regulars import WhoIsBack
from lanarcade.client.ui.settings import load_settings, settings_file
from lanarcade.engine.drawing import Drawing
from lanarcade.protocol.messages import Recognised
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import AskToBe, BeginParty, ClaimHost, Nod, SitOut
from tests.events.crowd import Crowd, like_a_bot
from tests.nights.past import id_of, night
from tests.records.support import recording


def test_records_has_the_season_and_each_nights_picture_and_starts_a_new_season(window, written, home):
    first = night("Ann", "Bob", "Cy", days_ago=30, drawings=(Drawing("01111aaaa", "cat"),))
    night("Bob", "Ann")
    window.click("RECORDS", "NIGHTS")
    screen = window.reaches(NightsScreen)
    window.widget(f"night {first}")
    assert {"SEASON 1", "Bob", "16", "Ann won"} <= set(written())
    window.click(f"night {first}", "SAVE THE PICTURE")
    window.dialog("SAVED")
    (saved,) = (home / "pictures").iterdir()
    assert first in saved.name and pygame.image.load(saved).height == 3 * screen.picture.image.height
    height = screen.picture.image.height
    window.click("OK", "WIPE…", "Wipe: 1. cat")
    window.until(lambda: screen.picture.image.height < height)
    assert pygame.image.load(saved).height == 3 * screen.picture.image.height and not window.find("WIPE…")
    window.click("season 1", "NEW SEASON", "START")
    window.widget("season 2")
    assert [len(season.nights) for season in read_nights().seasons] == [0, 2]


def test_the_host_nods_and_the_podium_leads_to_the_picture(window, written):
    night("Ann", "Bob", days_ago=30)
    with recording() as arcade:
        window.join(arcade)
        lobby = window.reaches(LobbyScreen)
        lobby.visit.session.send(ClaimHost(arcade.server.config.host_secret))
        lobby.visit.session.send(SitOut())
        crowd = Crowd(arcade, 2)
        ann, eve = crowd.players
        for guest, name in ((ann, "Ann"), (eve, "Bob")):
            guest.until(lambda mirror: mirror.remembered.may_pick)
            guest.do(AskToBe(id_of(name)))
        window.until(lambda: len(window.mirror.remembered.returning) == 2)
        assert window.top is lobby and "Champion: Ann" in written()
        window.click("nod")
        window.reaches(WhoIsBack)
        before = window.widget(f"NO {eve.id}").rect
        window.click(f"YES {ann.id}")
        window.until(lambda: len(window.mirror.remembered.returning) == 1)
        assert window.widget(f"NO {eve.id}").rect == before
        window.click(f"NO {eve.id}")
        window.reaches(LobbyScreen)
        ann.until(lambda _: ann.received(Recognised) and ann.ended)
        assert not eve.received(Recognised)

        crowd.habits = {player: like_a_bot() for player in (arcade.rejoin(ann), eve)}
        crowd.host.do(BeginParty(("heist", "heist")))
        crowd.until(lambda: crowd.host.mirror.remembered.picture)
        window.click("THE PICTURE")
        shown = window.reaches(TonightsPicture)
        assert window.until(lambda: shown.picture).image.width == 480


def test_a_regular_on_a_new_computer_picks_their_name(window, no_child):
    night("Ann", "Bob", days_ago=30)
    with recording() as arcade:
        host = arcade.host()
        window.join(arcade)
        window.click("PLAYED HERE BEFORE?", "Bob", "WAITING FOR THE HOST", "TAKE IT BACK", "PLAYED HERE BEFORE?", "Ann")
        host.until(lambda mirror: [one.regular.person.name for one in mirror.remembered.returning] == ["Ann"])
        host.do(Nod(window.mirror.welcome.player, id_of("Ann"), True))
        window.until(lambda: window.mirror.welcome.player == id_of("Ann") and window.mirror.remembered.champions)
        assert window.mirror.welcome.name == load_settings(settings_file()).name == "Ann"
        assert isinstance(window.top, LobbyScreen) and not window.find("PLAYED HERE BEFORE?")


def test_a_masked_player_wears_no_crown(window):
    def wears_one(avatar):
        plain, crowned = (look.portrait(Person("", "", avatar, crown=crown)) for crown in (False, True))
        return pygame.image.tobytes(plain, "RGBA") != pygame.image.tobytes(crowned, "RGBA")

    assert wears_one("cat") and not wears_one("masked")
