"""A kind of event that the server has never heard of."""

import re
from pathlib import Path

from lanarcade.events.event import Event, Prepared
from lanarcade.events.facts import Fact, Seating
from lanarcade.events.kinds import KINDS, Kind, by_name
from lanarcade.events.standings import totals
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import BeginEvent
from tests.events.crowd import Crowd, always, points
from tests.events.test_restart import journalled, regather


class KnockedOut(Fact, frozen=True, tag="knocked_out"):
    player: str


class Knockout(Event):
    """Pairs play Steal or Share, and the richer of each goes on to a final."""

    kind, terms_type, own_facts = "knockout", int, (KnockedOut,)

    @classmethod
    def prepare(cls, request, stock, rng):
        return Prepared("Knockout", request.options["rounds"])

    def _set_up(self):
        self.out = set()

    def _learn(self, fact):
        if isinstance(fact, KnockedOut):
            self.out.add(fact.player)

    def games(self):
        return ("steal-share",) * 2

    def seat(self, players):
        left, options = [one for one in players if one not in self.out], {"rounds": self.terms, "move_time": 3600}
        return [Seating("steal-share", options, tuple(left[at : at + 2])) for at in range(0, len(left), 2)]

    def _clear(self, fixture):
        self._note(KnockedOut(min(fixture.players, key=totals(self).__getitem__)))
        super()._clear(fixture)


WITH_IT = KINDS | by_name(Kind(Knockout))


def test_it_runs_through_a_crash_and_a_restart(home):
    with journalled(home, kinds=WITH_IT) as arcade:
        first = Crowd(arcade, 4)
        assert "knockout" in first.host.mirror.events
        ann, bob, cat, dan = first.players
        for thief in bob, cat:
            first.habits[thief] = lambda match: (
                match.seat is not None and not thieves_meet(match) and always("STEAL")(match)
            )

        def thieves_meet(match):
            return {one.player for one in match.info.roster} == {bob.id, cat.id}

        first.host.do(BeginEvent("knockout", {"rounds": 2}))
        first.until(lambda: thieves_meet(bob.match) and thieves_meet(cat.match))
        bob.play(Choose(1, "STEAL"))
    with journalled(home, kinds=WITH_IT) as arcade:
        crowd = regather(arcade, first)
        assert (crowd.event.event, crowd.event.title, crowd.event.paused) == (first.event.event, "Knockout", True)
        crowd.steer("resume")
        assert points(crowd.reach("over")) == {ann.id: 0, bob.id: 10 + 5 + 3, cat.id: 10 + 0 + 3, dan.id: 0}


def test_an_unknown_kind_is_refused(server):
    host = Crowd(server, 2).host
    assert [host.refusal(BeginEvent(kind)) for kind in ("knockout", "party")] == ["bad_option"] * 2


def test_no_file_that_runs_an_event_names_a_kind():
    server = Path(__file__).parents[2] / "lanarcade" / "server"
    files = [path for path in server.rglob("*.py") if path.parent.name != "host_page"]
    naming = re.compile(
        r"events\.(party|lesson|quiz)\b|Begin(Party|Class|Lesson|Quiz)\b|(event|began|request)\.kind (==|!=|in) "
    )
    assert len(files) > 30 and [path.name for path in files if naming.search(path.read_text(encoding="utf-8"))] == []
