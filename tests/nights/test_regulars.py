"""A server that remembers: the crown, the picture, and coming back on a new device."""

import pytest

from lanarcade.archive.nights import read_nights
from lanarcade.protocol.messages import LiveEvent, NightPicture, Notice, Recognised, RegularList, Remembered
from lanarcade.protocol.requests import (
    AskToBe,
    BeginClass,
    BeginParty,
    Eject,
    FetchPicture,
    GiveName,
    Goodbye,
    ListRegulars,
    LockDoor,
    Nod,
)
from lanarcade.reports.night_jobs import Remember
from lanarcade.server.lobby.regulars import FROM_A_HALL
from tests.events.crowd import Crowd, like_a_bot, points
from tests.lessons.classroom import post
from tests.nights.past import as_before, id_of, night
from tests.records.support import recording
from tests.support import eventually
from tests.term.teacher import SEVEN, Teacher

ANN, BOB = id_of("Ann"), id_of("Bob")


@pytest.fixture
def arcade(no_child):
    night("Ann", "Bob", "Cy", days_ago=30)
    with recording() as arcade:
        yield arcade


def newcomer(arcade, name="New phone", **hello):
    client = arcade.player(name, **hello)
    client.until(lambda mirror: mirror.remembered.champions)
    return client


def offered(client):
    client.do(ListRegulars())
    return [one.person.name for one in client.received(RegularList)[-1].regulars]


def recognised(arcade, host, client, regular):
    """The same device, once it has dialled again."""
    client.do(AskToBe(regular))
    host.do(Nod(client.id, regular))
    client.expect(Recognised)
    client.until(lambda _: client.ended)
    return arcade.rejoin(client)


def test_the_champion_comes_back_on_a_new_device_and_the_night_ends_with_a_picture(home):
    night("Ann", "Bob", days_ago=30)
    with recording() as arcade:
        crowd = Crowd(arcade, 0)
        phone = newcomer(arcade)
        assert phone.mirror.remembered.may_pick and offered(phone) == ["Ann", "Bob"]
        crowd.host.do(LockDoor())
        ann = recognised(arcade, crowd.host, phone, ANN)
        assert (ann.id, ann.mirror.welcome.name) == (ANN, "Ann")
        crowd.host.do(LockDoor(False))
        players = [ann, arcade.player("Bob", **as_before("Bob")), arcade.player("Cy")]
        crowd.habits = {player: like_a_bot() for player in players}
        assert ann.refusal(FetchPicture()) == "no_picture"
        crowd.host.do(BeginParty(("heist", "heist", "vault")))
        crowd.until(lambda: crowd.host.mirror.remembered.picture and ann.mirror.remembered.picture)
        told = [one for one in ann.received(LiveEvent) if one.phase == "playing"]
        assert {row.person.name for one in told for row in one.standings if row.person.crown} == {"Ann"}
        assert not ann.received(NightPicture)
        for _ in range(2):
            ann.do(FetchPicture())
        (picture,), (saved,) = ann.received(NightPicture), (home / "pictures").iterdir()
        assert (saved.name, saved.read_bytes()) == (f"games-night-{picture.stamp}.png", picture.png)
        assert any(str(saved.parent) in one.text for one in crowd.host.received(Notice))
        assert not any(str(saved.parent) in one.text for one in ann.received(Notice))
        final = points(crowd.event)
    season = read_nights().seasons[0]
    assert {row.person.name: row.nights for row in season.table} == {"Ann": 2, "Bob": 2, "Cy": 1}
    assert {one.person.player: one.points for one in season.nights[0].places} == final
    with recording() as arcade:
        assert arcade.rejoin(ann).id == ANN


def test_the_crown_moves_only_once_the_podium_has_shown_who_won(no_child, monkeypatch, home):
    monkeypatch.setattr("lanarcade.events.party.show.PODIUM_STEP_SECONDS", 1e9)
    monkeypatch.setattr("lanarcade.events.party.show.AWARD_SECONDS", 1e9)
    with recording(pace=0.0001) as arcade:
        crowd = Crowd(arcade, 2)
        crowd.habits = {player: like_a_bot() for player in crowd.players}
        crowd.host.do(BeginParty(("heist", "heist")))
        crowd.until(lambda: list((home / "pictures").glob("*.png")))
        late = arcade.player("Late")
        crowd.until(lambda: crowd.host.mirror.lobby.online == 4)
        assert crowd.event.unrevealed and late.refusal(FetchPicture()) == "no_picture"
        assert not crowd.host.received(Remembered)

        def show_the_winner(parts):
            """As the podium's last timer does, with nothing else to stir the room."""
            if drawn := parts.nights._held:
                parts.events.latest.event.unrevealed = 0
                parts.changed("")
            return drawn

        eventually(lambda: arcade.server._lobby.call(show_the_winner))
        late.until(lambda mirror: mirror.remembered.picture)


def test_a_night_that_is_finished_by_closing_the_server_still_gets_its_picture(no_child, home):
    with recording() as arcade:
        crowd = Crowd(arcade, 2)
        crowd.habits = {player: like_a_bot() for player in crowd.players}
        crowd.host.do(BeginParty(("heist", "heist", "vault")))
        crowd.reach("playing", 2)
    assert len(list((home / "pictures").glob("*.png"))) == len(read_nights().nights) == 1


def test_a_regular_who_only_types_their_name_is_put_to_the_host(arcade):
    host = newcomer(arcade, "Host", host_secret=arcade.server.config.host_secret)
    phone, _ = newcomer(arcade, "bob"), newcomer(arcade, "Bob")
    phone.until(lambda mirror: mirror.remembered.asked == "Bob")
    assert [one.guest.player for one in host.until(lambda mirror: mirror.remembered.returning)] == [phone.id]
    host.do(Nod(phone.id, BOB))
    phone.until(lambda _: phone.ended)
    assert arcade.rejoin(phone).id == BOB


def only_in(game, habit):
    return lambda match: match.info.game == game and habit(match)


def test_a_guest_on_a_new_device_has_their_points_back_in_mid_party(server):
    crowd = Crowd(server, 3)
    crowd.habits = {player: only_in("heist", like_a_bot()) for player in crowd.players}
    gone = crowd.players[0]
    crowd.host.do(BeginParty(("heist", "trivia"), {"trivia": {"move_time": 3600}}))
    crowd.reach("playing", 1)
    gone.until(lambda mirror: mirror.match.info.game == "trivia")
    before, seat = points(crowd.event), gone.match.seat
    crowd.drop(gone)
    eventually(lambda: server.server._lobby.call(lambda parts: parts.people.get(gone.id).away))
    phone = server.player(gone.mirror.welcome.name)
    phone.until(lambda mirror: mirror.match and mirror.remembered.asked)
    crowd.host.do(Nod(phone.id, gone.id))
    phone.until(lambda _: phone.ended)
    back = server.rejoin(phone)
    assert back.until(lambda mirror: mirror.match).seat == seat
    crowd.until(lambda: points(crowd.event) == before and not any(one.person.away for one in crowd.event.standings))
    assert back.id == gone.id and before[gone.id]


def test_nobody_takes_a_name_without_the_nod(arcade):
    host, eve = arcade.host(), newcomer(arcade, "Eve")
    eve.do(AskToBe(BOB))
    (seen,) = host.until(lambda mirror: mirror.remembered.returning)
    assert (seen.guest.name, seen.regular.person.name) == ("Eve", "Bob")
    assert eve.refusal(Nod(eve.id, BOB)) == "not_host"
    eve.do(AskToBe(ANN))
    assert host.refusal(Nod(eve.id, BOB)) == "stale"
    host.do(Nod(eve.id, ANN, yes=False))
    assert host.refusal(Nod(eve.id, ANN)) == "stale"
    assert not any(one.returning for one in eve.received(Remembered))
    assert arcade.turned_away(player=ANN, secret=eve.mirror.welcome.secret) == "bad_secret"


def test_a_name_is_not_offered_while_its_owner_is_here_or_banned(arcade):
    host, eve = arcade.host(), newcomer(arcade, "Eve")
    eve.do(AskToBe(ANN))
    arcade.player("Ann", **as_before("Ann"))
    host.do(Eject(arcade.player("Bob", **as_before("Bob")).id, "id"))
    assert offered(eve) == ["Cy"]
    assert host.refusal(Nod(eve.id, ANN)) in ("stale", "no_such_player")
    assert {eve.refusal(AskToBe(one)) for one in (ANN, BOB, "nobody")} == {"no_such_player"}


def test_the_host_cannot_be_flooded(arcade):
    host, eve = arcade.host(), newcomer(arcade, "Eve", device="one")
    for regular in (ANN, BOB, ANN):
        eve.do(AskToBe(regular))
    assert eve.refusal(AskToBe(BOB)) == arcade.player("Eve", device="one").refusal(AskToBe(BOB)) == "slow_down"
    for _ in range(FROM_A_HALL - 3):
        arcade.player("Eve").do(AskToBe(ANN))
    assert arcade.player("Eve").refusal(AskToBe(ANN)) == "slow_down"
    host.until(lambda mirror: len(mirror.remembered.returning) == FROM_A_HALL - 2)
    assert not newcomer(arcade, "Cy").mirror.remembered.asked  # Coming in under the name is no way round.


def test_a_later_nod_undoes_a_mistaken_one(arcade):
    host = arcade.host()
    eve = recognised(arcade, host, newcomer(arcade, "Eve"), ANN)
    eve.send(Goodbye())
    eve.last_word()
    assert recognised(arcade, host, newcomer(arcade, "Ann"), ANN).mirror.welcome.name == "Ann"
    assert arcade.turned_away(player=ANN, secret=eve.mirror.welcome.secret) == "bad_secret"


def test_a_nod_never_gives_the_hosts_controls(arcade):
    phone = recognised(arcade, arcade.host(), newcomer(arcade), ANN)
    arcade.host(**as_before("Ann"))
    assert arcade.rejoin(phone).refusal(LockDoor()) == "not_host"


def test_someone_from_outside_with_no_invitation_is_told_nothing(no_child):
    night("Ann", "Bob")
    with recording(public_url="https://example.edu/", invitation="abc-def-ghj") as arcade:
        assert offered(newcomer(arcade, invitation="abc-def-ghj")) == ["Ann", "Bob"]
        assert arcade.turned_away() == "invitation"
        for request in (ListRegulars(), FetchPicture()):
            (stranger := arcade.connect()).send(request)
            stranger.until(lambda _: stranger.ended)
            assert {type(one).__name__ for one in stranger.messages} <= {"Closed", "Refused"}
        assert {post(arcade.port, route, {}, "guess")[0] for route in ("seasons", "night-picture", "new-season")} == {
            401
        }


def test_a_class_has_no_crown_and_a_student_is_no_regular(arcade):
    crowd, eve = Crowd(arcade, 0), newcomer(arcade, "Eve")
    ann = crowd.join("Ann", **as_before("Ann"))
    crowd.until(lambda: [one.name for one in crowd.host.mirror.lobby.people if one.crown] == ["Ann"])
    crowd.host.do(BeginClass({"anonymous": True}))
    crowd.seated(ann, eve)
    assert not any(one.crown for client in (ann, eve) for one in client.match.info.roster)
    assert not any(one.person.crown for one in crowd.reach("playing").standings)
    assert eve.refusal(ListRegulars()) == "not_now"
    crowd.steer("finish")
    crowd.reach("over")
    bob = arcade.player("Bob", **as_before("Bob"))
    bob.do(GiveName("Boris Ray"))
    bob.send(Goodbye())
    bob.last_word()
    assert offered(newcomer(arcade)) == ["Cy"]


def test_a_student_who_is_deleted_leaves_the_nights_and_their_saved_pictures(no_child, home):
    with recording() as arcade:
        teacher = Teacher(arcade)
        key = teacher.load(SEVEN, "7B")["key"]
        (pupil := teacher.join("Zorro", **as_before("Zorro"))).do(GiveName("Annika Lee"))
        teacher.habits[pupil] = None
        teacher.alone()
        teacher.seated(pupil)
        teacher.steer("finish")
        teacher.reach("over")
        event = night("Zorro", "Bob")
        before = Remember(event).run().picture.png
        teacher.page("delete-for-good", key=key, student=teacher.book(key)["rows"][0]["identity"])
        assert [row.person.name for row in read_nights().seasons[0].table] == ["Deleted student", "Bob"]
        (saved,) = (home / "pictures").iterdir()
        assert before != saved.read_bytes() == Remember(event).run().picture.png
        assert offered(newcomer(arcade)) == ["Bob"]
