"""All that guests are sent while the host has a private pack. Its title and its every word hold MARK."""

import http.client

import pytest

from lanarcade.games.trivia.model import Answer, Asked
from lanarcade.protocol.messages import Notice, Unseated
from lanarcade.protocol.requests import (
    AddBot,
    BeginParty,
    BeginQuiz,
    ClaimHost,
    Configure,
    Create,
    GiveName,
    Join,
    Leave,
    QuickPlay,
    Ready,
    Retry,
    SitOut,
    Start,
    Steer,
    Vote,
    Watch,
)
from lanarcade.quiz.packs import Packs
from lanarcade.records.recorder import Recorder
from lanarcade.server.config import Limits
from tests.classic.terminal import Terminal
from tests.events.crowd import NO_EXTRAS
from tests.lessons.classroom import post
from tests.support import PATIENCE, Arcade, begin

pytestmark = pytest.mark.usefixtures("no_child")
MARK = "Zqxsecret"
TITLE = f"{MARK} exam"
FORMS = ({"lean": False, "scenes": ()}, {"lean": True}, {"lean": False, "program": True})
FUN = {"question": "Fun?", "type": "typed", "answers": ["Yes"]}


def questions(count):
    return [
        {"question": f"{MARK} {n}?", "choices": [f"{MARK} a", f"{MARK} b"], "correct": 1 + n % 2, "explanation": MARK}
        for n in range(count)
    ]


class School:
    """A host with a private pack of a thousand questions, which would be most of any draw that could reach it."""

    def __init__(self, arcade, write=True, **hello):
        self.arcade, self.outsiders = arcade, []
        self.host = arcade.host(**hello)
        self.saved = self.page("save-pack", title=TITLE, questions=questions(1000)) if write else None
        self.page("packs")
        self.host.until(lambda mirror: TITLE in offered(self.host))

    def page(self, route, **body):
        status, answer = post(self.arcade.port, route, body, self.arcade.server.config.host_secret)
        assert status == 200, answer
        return answer

    def share(self, shared):
        self.page("share-pack", name=TITLE, shared=shared)
        self.host.do(Leave())  # The lobby has heard of it by the time that this is answered.

    def guest(self, **hello):
        return self.arcade.player("Guest", **hello)

    def outsider(self, **hello):
        """A guest who must never be sent a word of the pack."""
        self.outsiders.append(guest := self.guest(**hello))
        return guest

    def check(self):
        for guest in self.outsiders:
            caught_up(guest)
            assert MARK.encode() not in guest.raw


def caught_up(client):
    assert client.refusal(Steer("pause")) == "not_host"
    return client


def offered(client):
    return [name for dial in client.mirror.games["trivia"].dials if dial.key == "pack" for name, _ in dial.stops]


def answer_all(*clients):
    """Plays their match to its end, and returns the questions' texts."""
    first = clients[0].until(lambda mirror: mirror.match and not mirror.match.outcome and mirror.match.view)
    texts = []
    for number in range(1, first.questions + 1):
        for client in clients:
            client.sees(lambda view, number=number: view.question.number == number and not view.reading)
            client.play(Answer(number, 0))
        texts.append(clients[0].view.question.text)
    clients[0].until(lambda mirror: not mirror.match or mirror.match.outcome)
    return texts


def is_private(texts):
    (found,) = {MARK in text for text in texts}
    return found


@pytest.fixture
def school():
    with Arcade(classic={"trivia": 0}, limits=Limits(settle_seconds=0)) as arcade:
        yield (school := School(arcade))
        school.check()


@pytest.mark.parametrize("form", FORMS)
def test_a_guest_cannot_see_it_pick_it_or_draw_it(school, form):
    guest = school.outsider(**form)
    named, unknown = (guest.ask(Create("trivia", {"pack": name})) for name in (TITLE, "No such pack"))
    assert (named.code, named.reason) == ("bad_option", unknown.reason)
    for request in (BeginQuiz(TITLE), BeginParty(("trivia",), {"trivia": {"pack": TITLE}})):
        assert guest.refusal(request) == "not_host"
    guest.do(Create("trivia", {"questions": 20}, ("hard",)))
    assert guest.refusal(Configure(options={"pack": TITLE})) == "bad_option"
    for _ in ("the match", "a rematch"):
        assert not is_private(answer_all(*begin([guest])))
        guest.outcome()


def test_nor_can_a_classic_client_or_a_browser_without_the_secret(school):
    terminal = Terminal(school.arcade.server.classic_ports["trivia"], "plain")
    guest = school.outsider()
    terminal.socket.sendall(b'{"type":"name","name":"Old"}\n')
    guest.until(lambda mirror: mirror.lobby.tables)
    guest.do(QuickPlay("trivia"))
    heard = b""
    while b'"question"' not in heard:
        heard += terminal.file.readline()
    terminal.drop()
    for route in ("packs", "open-pack", "pack-file", "share-pack", "look", "events"):
        status, answer = post(school.arcade.port, route, {"name": TITLE, "shared": True})
        assert status != 200
        heard += str(answer).encode()
    for path in ("/", "/host", f"/packs/{school.saved['file']}"):
        browser = http.client.HTTPConnection("127.0.0.1", school.arcade.port, timeout=PATIENCE)
        browser.request("GET", path)
        heard += browser.getresponse().read()
        browser.close()
    assert MARK.encode() not in heard


def test_all_packs_leaves_it_out_for_the_host_too(school):
    guest, host = school.outsider(), school.host
    host.do(BeginParty(("trivia",), {"trivia": {"questions": 20, **NO_EXTRAS}}))
    assert not is_private(answer_all(host, guest))


def test_a_guest_who_becomes_a_host_is_offered_it(school):
    guest = school.guest()
    guest.do(ClaimHost(school.arcade.server.config.host_secret))
    assert TITLE in offered(guest)


def test_nobody_can_watch_or_walk_into_the_hosts_own_match(school):
    host, early, late = school.host, school.outsider(lean=False), school.outsider(lean=True)
    host.do(Create("trivia", {"seats": 8}, ("easy",)))
    early.do(Watch(host.table.table))
    host.do(Configure(options={"pack": TITLE}))
    assert "private" in early.expect(Unseated).reason
    assert early.refusal(Watch(host.table.table)) == "not_host"
    late.do(Join(host.table.table))
    late.do(Ready(False))
    host.do(Start())
    assert "private" in late.expect(Unseated).reason
    assert late.refusal(Join(host.table.table)) == "table_full"
    assert late.refusal(Watch(host.table.table)) == "not_host"
    assert is_private(answer_all(host))


def test_a_guest_at_the_hosts_table_is_asked_only_when_she_says_so_and_never_learns_the_title(school):
    host, guest = school.host, school.guest()
    host.do(Create("trivia", {"pack": TITLE}))
    guest.do(Join(host.until(lambda mirror: mirror.table).table))
    assert "Press READY" in host.expect(Notice).text
    host.do(Configure(options={"pack": ""}))
    host.do(Configure(options={"pack": TITLE}))
    guest.do(Ready())
    assert "Pack is now: The host's own." in guest.received(Notice)[-1].text
    assert MARK.encode() not in guest.raw and guest.table.match is None
    host.do(Ready())
    assert is_private(answer_all(host, guest))
    guest.outcome()
    guest.do(Ready())
    assert not guest.table.match.running and TITLE.encode() not in guest.raw


@pytest.mark.parametrize("going", ["leaves", "drops", "leaves a match"])
def test_a_guest_who_inherits_the_hosts_table_does_not_inherit_the_pack(school, going):
    host, guest = school.host, school.guest()
    host.do(Create("trivia", {"pack": TITLE, "seats": 3}))
    guest.do(Join(host.until(lambda mirror: mirror.table).table))
    if going == "leaves a match":
        host.do(Start())
        guest.sees(lambda view: MARK in view.question.text)
    host.drop() if going == "drops" else host.do(Leave())
    guest.until(lambda mirror: mirror.table.owner == guest.id)
    if going == "leaves a match":
        answer_all(guest)
        guest.outcome()
        guest.forget()
    school.outsiders.append(guest)
    guest.do(AddBot("easy"))
    guest.do(Start())
    assert not is_private(answer_all(guest))


def test_a_shared_pack_is_anyones_until_it_is_taken_back(school):
    by_name, mixed, waiting, other = (school.guest() for _ in range(4))
    other.do(Create("trivia", {}, ("easy",)))
    begin([other])
    school.share(True)
    for guest, options in ((by_name, {"pack": TITLE}), (mixed, {"questions": 100}), (waiting, {"pack": TITLE})):
        guest.do(Create("trivia", options, ("easy",)))
    assert TITLE in offered(by_name) and MARK in begin([by_name])[0].view.question.text
    begin([mixed])
    school.share(False)
    for guest in (by_name, mixed):
        guest.outcome()
        assert "taken back" in guest.received(Notice)[0].text
    assert caught_up(other).table.match.running
    school.outsider().do(Watch(by_name.table.table))
    for guest in (by_name, mixed, waiting):
        caught_up(guest).forget()
        school.outsiders.append(guest)
        guest.do(Configure(options={"questions": 10}))
        assert TITLE not in offered(guest) and not is_private(answer_all(*begin([guest])))


def test_what_is_written_in_a_shared_pack_is_private(school):
    saved = school.page("save-pack", **school.saved, title=TITLE, questions=[FUN])
    assert school.page("packs")["packs"][0]["ready"] == 1
    school.share(True)
    guest = school.guest()
    guest.do(Create("trivia", {"pack": TITLE}, ("easy",)))
    school.page("save-pack", **saved, title=TITLE, questions=questions(3))
    assert not school.page("packs")["packs"][0]["shared"]
    caught_up(guest).forget()
    school.outsiders.append(guest)
    assert not is_private(answer_all(*begin([guest])))


def test_no_class_is_marked_on_a_file_that_has_two_readings(school, home):
    for name, answer in (("norms", "|x|"), ("plain", "x")):
        (home / "packs" / f"{name}.csv").write_text(f"question,answer,picture\nHow is it written?,{answer},gone.png\n")
    notes = {pack["name"]: pack.get("notes") for pack in school.page("packs")["packs"]}
    doubt, picture, *_ = notes["Norms"]
    assert "Is a bar (|) part" in doubt and "gone.png" in picture and notes["Plain"][0] == picture
    assert school.host.ask(BeginQuiz("Norms")).reason == doubt
    for route in ("open-pack", "pack-file"):  # A copy would hold one reading, as if she had picked it.
        status, answer = post(school.arcade.port, route, {"name": "Norms"}, school.arcade.server.config.host_secret)
        assert status == 400 and answer["reason"] == doubt
    school.host.do(BeginQuiz("Plain"))


def test_a_default_pack_that_is_taken_back_is_the_default_no_longer(tmp_path, home, monkeypatch):
    (file := tmp_path / f"{MARK}.txt").write_text(f"{MARK}?\nA) Yes\nB) No\nANSWER: A\n")
    packs = Packs(home / "packs")
    assert packs.add(file, keep=False, share=True).pack == MARK
    monkeypatch.setattr("lanarcade.server.server.Packs", lambda *_, **__: packs)
    with Arcade(defaults={"trivia": {"pack": MARK}}) as arcade:
        assert arcade.player().mirror.games["trivia"].defaults["pack"] == MARK
        packs.share(MARK, False)
        guests = [arcade.player(), arcade.player()]
        for guest in guests:
            guest.do(QuickPlay("trivia"))
        answer_all(*guests)
        assert MARK.encode() not in guests[0].raw + guests[1].raw


@pytest.mark.parametrize("pace", ["teacher", "self"])
def test_a_class_quiz_reaches_only_those_who_sit_it(school, pace):
    host, pupil, nameless = school.host, school.guest(), school.outsider(lean=True)
    screen, busy = school.outsider(sits_out=True), school.outsider()
    busy.do(Create("trivia", {}, ("easy",)))
    begin([busy])
    host.do(SitOut(True))
    host.do(BeginQuiz(TITLE, {"questions": 2, "pace": pace}))
    pupil.do(GiveName("Ann Lee"))
    assert MARK.encode() not in pupil.raw
    host.do(Steer("next"))
    pupil.sees(lambda view: MARK in view.question.text)
    for guest in (nameless, screen, school.outsider(program=True), school.outsider()):
        assert guest.refusal(Watch(pupil.table.table)) == "not_host"
        assert guest.refusal(Join(pupil.table.table)) == "table_full"
    pupil.play(Answer(1, 1))
    host.do(Steer("finish"))
    for client, title in ((host, TITLE), (pupil, TITLE), (screen, "Class quiz")):
        assert client.until(lambda mirror: mirror.event.phase == "over" and mirror.event).title == title
    assert nameless.refusal(Retry()) == "stale"
    pupil.do(Retry())
    assert school.outsider().refusal(Watch(pupil.until(lambda mirror: mirror.table).table)) == "not_host"


def party(school):
    school.host.do(SitOut(True))
    school.host.do(BeginParty(("trivia", "trivia"), {"trivia": {"pack": TITLE, "questions": 2}}))


def play_a_stage(guests):
    texts = answer_all(*guests)
    for guest in guests:
        guest.until(lambda mirror, ended=guest.match and guest.match.info.match: is_past(mirror, ended))
    return texts


def is_past(mirror, match):
    return not mirror.match or mirror.match.info.match != match


@pytest.mark.parametrize("voter", ["host", "guests"])
def test_a_party_asks_its_players_and_only_the_host_can_have_them_asked_again(school, voter):
    guests, screen = [school.guest(lean=False), school.guest(lean=True)], school.outsider(sits_out=True)
    party(school)
    assert screen.refusal(Watch(guests[0].until(lambda mirror: mirror.table).table)) == "not_host"
    assert is_private(play_a_stage(guests) + play_a_stage(guests))
    guests[0].until(lambda mirror: mirror.event.phase == "over")
    for client in guests if voter == "guests" else [school.host]:
        client.do(Vote("play_again"))
    assert is_private(play_a_stage(guests)) == (voter == "host")
    assert TITLE.encode() not in guests[0].raw + guests[1].raw


def test_a_party_stops_drawing_on_a_pack_that_is_taken_back(school):
    school.share(True)
    guests = [school.guest(), school.guest()]
    party(school)
    guests[0].sees(lambda view: MARK in view.question.text)
    school.share(False)
    for guest in guests:
        guest.until(lambda mirror: mirror.event.stage == 1 and mirror.match and not mirror.match.outcome)
    assert not is_private(answer_all(*guests))
    assert sum(MARK in asked.text for asked in guests[0].received(Asked)) <= 1


def test_a_party_keeps_its_pack_and_its_privacy_through_a_restart(home):
    with Recorder(pytest.fail) as recorder:
        school = School(Arcade(recorder=recorder))
        guests = [school.guest(), school.guest()]
        party(school)
        guests[0].sees(lambda view: MARK in view.question.text)
        school.arcade.close(for_good=False)
    with Recorder(pytest.fail) as recorder, Arcade(recorder=recorder) as arcade:
        guests = [arcade.rejoin(guest) for guest in guests]
        school = School(arcade, write=False, sits_out=True)
        table = guests[0].until(lambda mirror: mirror.table).table
        assert school.outsider(sits_out=True).refusal(Watch(table)) == "not_host"
        school.host.do(Steer("resume"))
        assert is_private(play_a_stage(guests) + play_a_stage(guests))
        school.check()


def test_a_quiz_that_is_picked_up_keeps_its_title_from_guests(home):
    with Recorder(pytest.fail) as recorder:
        school = School(Arcade(recorder=recorder))
        school.host.do(BeginQuiz(TITLE, {"questions": 2}))
        school.arcade.close(for_good=False)
    with Recorder(lambda _: None) as recorder, Arcade(recorder=recorder) as arcade:
        guest = arcade.player()
        guest.until(lambda mirror: mirror.event.paused)
        assert MARK.encode() not in guest.raw
