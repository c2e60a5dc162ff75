"""What counts as a night, the season's table and the bounty."""

import io
import time
from collections import Counter

import pytest
from PIL import Image

from lanarcade.archive import nights
from lanarcade.archive.nights import read_nights
from lanarcade.archive.reading import read_event
from lanarcade.engine.drawing import Drawing
from lanarcade.events import inputs, orders
from lanarcade.events.party.screens import PartyScreens
from lanarcade.events.standings import totals
from lanarcade.lessons.students import Student
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Steer
from lanarcade.records.database import append, read_matches, records_file
from lanarcade.records.leaderboard import leaderboard
from lanarcade.records.record import Claim, Night, Placed, SeasonBegan
from lanarcade.records.season import seasons_of
from lanarcade.reports.moves import move_rows
from lanarcade.reports.night_jobs import Memory, Remember
from lanarcade.reports.night_picture import png_of, poster_of, save_picture
from tests.languages.made_up import TAG
from tests.nights.past import Evening, id_of, night
from tests.records.support import recording
from tests.released.test_second_release import Folder
from tests.support import eventually


def table(season=0):
    rows = read_nights().seasons[season].table
    return [(row.place, row.person.name, row.points, row.nights, row.wins) for row in rows]


def test_the_table_adds_up_the_nights_since_the_season_began():
    night("Ann", "Bob", "Cy", days_ago=60)
    night("Bob", "Ann", days_ago=30)
    first = [(1, "Bob", 16, 2, 1), (2, "Ann", 12, 2, 1), (3, "Cy", 2, 1, 0)]
    assert table() == first
    append(records_file(), [SeasonBegan(time.time() - 86400 * days) for days in (3, 2)])
    assert (table(), table(1), len(read_nights().seasons)) == ([], first, 2)
    assert list(Remember().run().champions) == [id_of("Bob")]
    night("Cy", "Bob")
    assert table() == [(1, "Cy", 10, 1, 1), (2, "Bob", 2, 1, 0)]
    assert [row.person.name for row in read_nights().seasons[1].table if row.person.crown] == ["Cy"]


@pytest.mark.parametrize("size", [2, 3, 6, 16, 40])
def test_a_night_of_any_size_is_worth_the_same(size):
    places = tuple(Placed(Person(f"p{at}", "", ""), at + 1, -at) for at in range(size))
    points = [row.points for row in seasons_of([Night("e", 0, 0, (), places)], (), {})[0].table]
    assert (points[0], points[-1], sum(points)) == (10, 2, 6 * size)


def test_a_party_that_was_given_up_or_had_one_person_or_one_game_counts_for_nothing():
    night("Ann", "Bob", days_ago=1)
    scores = {"Ann": 0, "Bob": 5}
    given_up = Evening(scores, ("heist",) * 3).game(scores)
    given_up.seat()
    given_up.hear(inputs.Asked(Steer("finish")))
    assert given_up.game(scores).event.ledger.over
    given_up.save()
    Evening(scores, ("heist",) * 3).game(scores).game(scores).save()
    Evening(scores, ("heist",)).game(scores).save()
    night("Bob", "Script", Script={"program": True})
    assert table() == [(1, "Ann", 10, 1, 1), (2, "Bob", 2, 1, 0)]


def test_a_dead_heat_leaves_the_crown_where_it_was():
    night("Ann", "Bob", days_ago=1)
    Evening(("Ann", "Bob")).game(scores := {"Ann": 1, "Bob": 1}).game(scores).save()
    assert table() == [(1, "Ann", 16, 2, 1), (2, "Bob", 8, 2, 0)]
    assert list(Remember().run().champions) == [id_of("Ann")]


def test_a_night_is_read_from_its_facts_only_once(monkeypatch):
    night("Ann", "Bob")
    first = read_nights()
    monkeypatch.setattr(nights, "read_event", None)
    assert read_nights() == first


@pytest.mark.parametrize("name", ["party", "class", "lesson", "quiz"])
def test_of_the_last_releases_events_only_a_party_is_a_night_and_looking_changes_nothing(home, name):
    event, before = Folder(home, name, "finished").event, records_file().read_bytes()
    known = read_nights()
    assert [one.event for one in known.nights] == [event] * (name == "party")
    if known.nights:
        points = totals(read_event(event).event)
        assert {one.person.player: one.points for one in known.nights[0].places} == points
        assert png_of(poster_of(known, event)).startswith(b"\x89PNG")
    assert records_file().read_bytes() == before


def test_a_real_name_that_a_lesson_left_on_a_device_is_not_remembered():
    students = {id_of(name): Student(real) for name, real in (("Annika Lee", "Annika Lee"), ("Boris R.", "Boris Ray"))}
    event = night("Annika Lee", "Boris R.", "Cy", students=students, **{"Annika Lee": {"nickname": "Zorro"}})
    assert [name for _, name, *_ in table()] == ["Zorro", "Fox", "Cy"]
    memory = Remember().run()
    assert list(memory.regulars) == [id_of("Cy")]
    assert not any(name in f"{memory}{poster_of(read_nights(), event)}" for name in ("Annika", "Boris"))


def test_nights_on_a_device_that_is_recognised_later_count_for_the_regular():
    night("Ann", "Bob", days_ago=30)
    night("Annie", "Bob")
    append(records_file(), [Claim(id_of("Annie"), moved_to=id_of("Ann"))])
    assert table() == [(1, "Annie", 20, 2, 2), (2, "Bob", 4, 2, 0)]
    assert list(Remember().run().champions) == [id_of("Ann")]
    ranks = leaderboard(read_matches(records_file()).values(), "heist", read_nights().moved)
    assert [(rank.person.name, rank.played) for rank in ranks] == [("Annie", 4), ("Bob", 4)]


def test_the_bounty_goes_to_those_who_outscore_the_champion():
    evening = Evening(("Ann", "Bob", "Cy"), ("heist", "heist", "heist", "vault"), crowned=["Ann"])
    screens = PartyScreens(evening.event)

    def after(lost=(), **scores):
        evening.game(scores, lost)
        screens.refresh(evening.room)
        return {one.person.name: one.points for one in screens.live.standings}, screens.live.bounty

    told = [one for one in evening.orders if isinstance(one, orders.Notify)]
    assert len(told) == 3 and told[0].text == "Outscore Ann in a game for a bounty of +1."
    assert after(Bob=3, Ann=2, Cy=1) == ({"Bob": 11, "Ann": 6, "Cy": 2}, "Bounty! +1 for Bob.")
    assert after(Ann=3, Bob=3, Cy=1)[0] == {"Bob": 19, "Ann": 14, "Cy": 4}
    assert screens.live.bounty == "Nobody outscored the crown. No bounty!"
    assert after(["Ann"], Bob=3, Cy=2, Ann=0)[0] == {"Bob": 29, "Ann": 16, "Cy": 10}
    assert after(Ann=20, Bob=0, Cy=21)[0] == {"Ann": 36, "Cy": 31, "Bob": 29}
    assert [one.person.crown for one in screens.live.standings] == [True, False, False]
    saved, exported = read_event(evening.save()), Counter()
    for row in move_rows(saved):
        exported[row.player_id] += row.event_points
    assert totals(saved.event) == exported == totals(evening.event)


def test_the_bounty_is_the_same_at_every_table_of_a_large_room():
    names = [f"P{number}" for number in range(20)]
    evening = Evening(names, crowned=["P5"]).game({name: -number for number, name in enumerate(names)})
    fixtures = evening.event.ledger.fixtures.values()
    plain = {player: points for one in fixtures for player, points in zip(one.players, one.end.points, strict=True)}
    assert len(fixtures) == 2
    assert totals(evening.event) == {one: points + (points > plain[id_of("P5")]) for one, points in plain.items()}


def test_the_picture_has_the_nights_drawings_and_grows_to_hold_a_crowd():
    def picture(*names, **more):
        event = night(*names, **more)
        png = png_of(poster_of(read_nights(), event))
        assert len(png) < 100_000
        return Image.open(io.BytesIO(png)).convert("RGB")

    def ink(image):
        return sum(count for count, colour in image.getcolors() if colour == (0x35, 0xB9, 0x5A))

    bare, drawn = picture("Ann", "Bob"), picture("Ann", "Bob", drawings=(Drawing("30000ffbf", "A line"),))
    crowd = picture(*(f"{'小明 محمد W'[number % 9 :] * 2}{number}" for number in range(60)))
    assert bare.width == drawn.width == crowd.width == 1440 and bare.height < drawn.height < crowd.height
    assert ink(drawn) > ink(bare) + 2000


def test_a_name_from_another_server_cannot_lead_out_of_the_pictures_folder(home):
    assert save_picture("../../run.exe", b"") == home / "pictures" / "games-night-runexe.png"


def test_the_picture_is_drawn_in_the_hosts_language_whatever_the_guests_read(monkeypatch):
    event, jobs = night("Ann", "Bob"), []
    monkeypatch.setattr("lanarcade.server.live.nights.run_or_refuse", lambda job: jobs.append(job) or Memory())
    with recording() as arcade:
        arcade.player(), arcade.player(), arcade.host(language=TAG)
        arcade.server._lobby.call(lambda parts: parts.nights.read_again(event))
        job = eventually(lambda: next((job for job in jobs if job.ended), None))
    made_up, english = job.run().picture.png, Remember(event).run().picture.png
    assert made_up != english == png_of(poster_of(read_nights(), event))
