from collections import Counter

import pytest

from lanarcade.engine.dealing import Card
from lanarcade.engine.drawing import PATTERNED_INKS
from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.model import Reply, Sketch
from lanarcade.engine.refusal import Refusal
from lanarcade.games.forgery.model import ForgeryOptions
from lanarcade.games.forgery.rules import ABSENT_SECONDS, STROKE_POINTS, Forgery

CARDS = tuple(Card(f"zebra{number}", "Animals", ("ant", "bee", "cow")) for number in range(11))


class Table:
    def __init__(self, players=4, seed=1, terms=(), cards=CARDS, **options):
        entrants = tuple(Entrant(name=f"P{seat}") for seat in range(players))
        self.game = Forgery(ForgeryOptions(**options), Setup(entrants, seed, cards=cards, terms=dict(terms)), 0)
        self.now = 0

    @property
    def view(self):
        return self.game.view(None)

    @property
    def forger(self):
        return self.game.sheet.forger

    @property
    def honest(self):
        return [seat for seat in self.view.order if seat != self.forger]

    def prompt(self, seat):
        return self.game.view(seat).prompt(seat)

    def expire(self):
        self.now = self.game.deadline
        self.game.expire(self.now)

    def reply(self, seat, value):
        self.game.take(seat, Reply(self.prompt(seat).id, value), self.now)

    def sketch(self, keep, more):
        seat = self.view.artist
        self.game.take(seat, Sketch(self.prompt(seat).id, keep, more), self.now)

    def reach(self, beat, idle=()):
        """Everyone but the idle draws, and nobody does anything else."""
        while self.view.beat != beat:
            assert not self.game.outcome
            if (artist := self.view.artist) not in (None, *idle, *self.game.gone):
                self.reply(artist, f"{PATTERNED_INKS[artist]}10102020")
            self.expire()
        return self.view

    def vote(self, votes):
        self.reach("voting")
        for voter, accused in votes.items():
            self.reply(voter, self.prompt(voter).choices.index(f"P{accused}"))

    def catch(self):
        self.vote(dict.fromkeys(self.honest, self.forger))

    def earned(self):
        view = self.reach("sold")
        return view.earned[self.forger], [view.earned[seat] for seat in self.honest]


def test_everyone_draws_twice_in_one_order():
    view = Table(5).reach("voting")
    assert [PATTERNED_INKS.index(stroke[0]) for stroke in view.strokes.split()] == [*view.order] * 2
    assert sorted(view.order) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("word", "earned"), [("zebra0", 3), ("bee", 0), (None, 0)])
def test_a_caught_forger_earns_three_by_naming_the_word(word, earned):
    table = Table()
    table.catch()
    table.reach("naming")
    assert table.prompt(table.forger).choices == ("ant", "bee", "cow", "zebra0")
    if word:
        table.reply(table.forger, table.prompt(table.forger).choices.index(word))
    assert table.earned() == (earned, [2, 2, 2])
    assert sum(row.earned for row in table.game.played) == sum(table.game.scores)


def test_a_tie_lets_the_forger_escape_and_a_right_vote_still_earns():
    table = Table()
    one, two, three = table.honest
    table.vote({one: table.forger, two: table.forger, three: one, table.forger: one})
    assert table.earned() == (5, [2, 2, 0])
    feats = {award.title: counts for award, counts in table.view.feats().items()}
    assert (feats["Master Forger"][table.forger], feats["Art Detective"][two]) == (1, 1)
    assert feats["Usual Suspect"][one] == 2


def test_a_forger_who_never_draws_earns_nothing_and_the_artists_are_paid():
    table = Table()
    table.reach("unmasked", idle=[table.forger])
    assert table.earned() == (0, [2, 2, 2])


@pytest.mark.parametrize("players", [3, 4])
def test_a_forger_who_leaves_can_still_be_found(players):
    table = Table(players)
    while table.forger not in table.view.suspects:
        table.reach("drawing")
        table.reply(table.view.artist, f"{PATTERNED_INKS[table.view.artist]}0000")
        table.expire()
    table.game.leave(table.forger, table.now)
    assert table.view.forger is None
    table.catch()
    assert table.game.deadline == table.now
    assert table.earned() == (0, [2] * (players - 1))
    table.expire()
    assert bool(table.game.outcome) == (players == 3)


def test_nobody_waits_long_for_the_away_or_the_idle_and_a_large_table_has_short_turns():
    table = Table(10)
    first, second = table.reach("drawing").order[:2]
    assert table.game.deadline - table.now == 10
    table.game.drop(second, table.now)
    table.expire()
    assert table.view.artist == second and table.game.deadline == table.now
    table.reach("voting", idle=[first, second])
    assert {first, second}.isdisjoint(table.view.suspects)
    for seat in set(range(10)) - {first, second}:
        table.reply(seat, 0)
    assert table.game.deadline - table.now == ABSENT_SECONDS


def test_a_stroke_shows_live_can_be_redrawn_and_is_handed_in_when_time_runs_out():
    table = Table()
    seen = table.reach("drawing")
    ink = PATTERNED_INKS[seen.artist]
    table.game.take_events()
    for keep, more in (0, f"{ink}0101"), (5, "0202"), (0, f"{ink}3030"), (5, "4040"):
        table.sketch(keep, more)
        (event,) = table.game.take_events()
        seen = seen.after(event)
        assert event.light and seen == table.view
    assert table.prompt(seen.artist).drawn == f"{ink}30304040"
    table.expire()
    assert (table.view.strokes, table.view.wet) == (f"{ink}30304040", "")


@pytest.mark.parametrize(
    ("keep", "more", "code"),
    [
        (0, "{ink}0101 {ink}0202", "too_long"),
        (0, "{ink}" + "0101" * (STROKE_POINTS + 1), "too_long"),
        (0, "00101", "wrong_ink"),
        (0, "{ink}01c0", "wrong_kind"),
        (0, "{ink}0101\n", "wrong_kind"),
        (0, "{ink}010", "wrong_kind"),
        (9, "0101", "out_of_step"),
        (-1, "0101", "out_of_step"),
    ],
)
def test_a_bad_stroke_is_refused(keep, more, code):
    table = Table()
    ink = PATTERNED_INKS[table.reach("drawing").artist]
    with pytest.raises(Refusal) as caught:
        table.sketch(keep, more.format(ink=ink))
    assert caught.value.code == code and table.view.wet == ""


@pytest.mark.parametrize("players", [3, 4, 10])
def test_the_role_moves_round_but_nobody_can_be_ruled_out(players):
    forgers, firsts, repeats = Counter(), 0, 0
    for seed in range(300):
        table = Table(players, seed)
        before = table.forger
        forgers[before] += 1
        firsts += table.view.order[0] == before
        table.reach("sold")
        table.expire()
        repeats += table.forger == before
    assert min(forgers[seat] for seat in range(players)) > 300 / players / 2
    assert 0 < repeats < 300 / players * 0.65
    assert (firsts > 0) == (players == 3)  # Among three, an honest first artist would give the Forger away.


def test_a_wiped_picture_scores_nothing_is_made_up_for_and_is_not_kept():
    table = Table(rounds=1)
    rude = table.reach("voting")
    table.game.wipe(table.game.exhibits()[0].key, table.now)
    assert (table.view.beat, table.view.strokes, table.game.without_wiped(rude).strokes) == ("wiped", "", "")
    table.expire()
    assert (table.view.round, table.view.sheet, table.view.scores) == (1, 2, (0, 0, 0, 0))
    kept = table.reach("sold")
    table.expire()
    assert [(one.strokes, one.caption) for one in table.view.keepsakes()] == [(kept.strokes, "zebra1")]
    assert table.game.without_wiped(kept) == kept


def test_a_picture_wiped_late_keeps_its_points_and_leaves_the_gallery():
    table = Table(rounds=2)
    table.earned()
    key, scores = table.game.exhibits()[0].key, table.view.scores
    table.expire()
    table.game.wipe(key, table.now)
    table.game.halt()
    assert table.view.keepsakes() == () and table.view.scores == scores
    assert table.game.never_shown() == [card.text for card in CARDS[2:]]


def test_a_reveal_waits_for_its_turn_on_the_tv():
    table = Table(terms={"takes_turns": True})
    table.catch()
    table.expire()
    assert table.view.tv() == ("waiting", 1) and table.game.deadline > table.now + 60 and not table.view.votes
    table.game.release(1, table.now)
    table.expire()
    assert (table.view.beat, table.view.tv()) == ("replay", ("showing", 1))
    assert table.reach("briefing").tv() == ("", 1)
