from collections import Counter

import pytest

from lanarcade.engine.model import Reply
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.tv_turns import MOST_WAIT
from lanarcade.engine.wiping import WIPED
from lanarcade.games.con_artist.answers import Style
from tests.con_artist.table import CARDS, RULES, Table

pytestmark = pytest.mark.quick
styled, gist = Style(["en"]).styled, Style(["en"]).gist
TRUTH = "THE REAL THING"


def at_picking(*fakes, **options):
    table = Table(len(fakes) + 1, rounds=1, **options)
    table.tell_truths()
    table.all_say(table.friends, *fakes)
    return table, table.subject, table.friends


def refusal(table, seat, value):
    with pytest.raises(Refusal) as caught:
        table.say(seat, value)
    return caught.value.reason


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Mum's  *famous* soup!!", "MUMS FAMOUS SOUP"),
        ("fish&chips.", "FISH AND CHIPS"),
        ("3.5% of a hot-dog, at 10:30", "3.5% OF A HOT DOG AT 10:30"),
        ("“Crème brûlée”", "CRÈME BRÛLÉE"),
        ("寿司。", "寿司"),
    ],
)
def test_every_answer_has_one_style(typed, shown):
    assert styled(typed) == shown


def test_answers_are_the_same_whatever_their_trimmings():
    assert len({gist(one) for one in ("a hot dog", "Hotdogs!", "THE HOT-DOG", "my hót dog")}) == 1
    assert len({gist(one) for one in ("a", "an", "bus", "bu", "3.5", "35", "か", "が")}) == 8


def test_a_round_pays_finders_fakers_and_the_subject_and_shows_the_truth_last():
    table, subject, (ann, bob, cat, dan) = at_picking("a goat", "Goats!", "zebra", "yak")
    assert table.prompt(cat).choices == ("A GOAT", TRUTH, "YAK", "ZEBRA")
    assert refusal(table, ann, "A GOAT") == refusal(table, bob, "A GOAT") == refusal(table, subject, TRUTH)
    table.all_say((subject, ann, bob, cat, dan), "YAK", TRUTH, "ZEBRA", "A GOAT", "A GOAT")
    table.run_to()
    assert [table.game.scores[seat] for seat in (subject, ann, bob, cat, dan)] == [1, 4, 2, 1, 0]
    verdicts = [scene["answers"][0]["text"] for scene in table.seen if scene["beat"] in ("exposed", "truth")]
    assert verdicts == ["ZEBRA", "A GOAT", TRUTH]
    feats = {award.title: counts for award, counts in table.game.view(None).feats().items()}
    assert (feats["Silver Tongue"][bob], feats["Mind Reader"][ann], feats["Crowd Pleaser"][dan]) == (2, 1, 1)


def test_a_fake_is_sent_back_with_the_reason():
    table = Table()
    table.tell_truths()
    ann = table.friends[0]
    assert refusal(table, ann, "Real things!") == "That is the truth! Write a fake."
    assert refusal(table, ann, "?!") == "Use some letters or numbers."
    assert "1 to 36 characters" in refusal(table, ann, "x" * 37)
    table.say(ann, "x" * 36)


def test_a_swapped_question_is_the_one_that_is_played_and_unseen_cards_go_back():
    table = Table(3, rounds=1)
    first = table.prompt(0)
    table.say(0, "")
    second = table.prompt(0)
    assert second.text != first.text
    with pytest.raises(Refusal, match="not being asked"):
        table.give("move", 0, Reply(first.id, "meant for the first"))
    seen = {first.text, *(table.prompt(seat).text for seat in range(3))}
    table.say(0, "mine")
    table.step()
    assert (table.subject, table.scene["question"]) == (0, second.text)
    table.run_to()
    assert {card.text for card in CARDS} - set(table.game.never_shown()) == seen


@pytest.mark.parametrize(("players", "rounds", "turns"), [(3, 6, 2), (3, 8, 2), (4, 6, 1), (3, 12, 4)])
def test_at_a_small_table_everyone_has_as_many_turns(players, rounds, turns):
    assert Counter(Table(players, rounds=rounds).play_out()) == dict.fromkeys(range(players), turns)


def test_at_a_large_table_the_turns_go_to_whoever_is_furthest_behind():
    table = Table(12, rounds=5)
    subjects, scores = table.play_out(), [0] * 12
    assert len(set(subjects)) == len(subjects) == 5
    for turn, credits in enumerate(scene for scene in table.seen[:-1] if scene["beat"] == "credits"):
        assert scores[subjects[turn]] == min(scores[seat] for seat in range(12) if seat not in subjects[:turn])
        scores = [score + gain for score, gain in zip(scores, credits["gains"], strict=True)]
    assert scores == table.game.scores
    assert len({Table(12, seed, rounds=1).play_out()[0] for seed in range(8)}) > 3


def test_someone_idle_is_no_subject_and_is_soon_not_waited_for():
    table = Table(4, rounds=4)
    assert sorted(table.play_out(idle=[2])) == [0, 1, 3]
    assert sum(row.late for row in table.game.played) == 2 and table.scene["rounds"] == 3


@pytest.mark.parametrize("leaver", ["subject", "friend"])
def test_a_round_outlasts_a_leaver_even_at_a_table_of_three(leaver):
    table = Table(3, rounds=3)
    table.tell_truths()
    subject, (ann, bob) = table.subject, table.friends
    table.all_say((ann, bob), "goat", "yak")
    table.say(ann, TRUTH)
    table.give("leave", subject if leaver == "subject" else bob)
    assert table.play_out() == [subject] and table.game.scores[ann] >= 2


def test_with_no_truths_or_no_fakes_nobody_scores():
    silent, lazy = Table(), Table(rounds=1)
    lazy.tell_truths()
    for table in (silent, lazy):
        table.run_to()
        assert not any(table.game.scores) and "obody" in table.scene["caption"]


def test_whoever_picked_a_wiped_fake_picks_again_and_its_writers_earn_nothing():
    table, subject, (ann, bob, cat, dan) = at_picking("a rude word", "Rude words", "zebra", "yak")
    table.say(cat, "A RUDE WORD")
    table.now = table.game.deadline - 1
    table.wipe("A RUDE WORD")
    assert table.game.deadline >= table.now + 10 and refusal(table, cat, WIPED)
    table.all_say((ann, bob, cat, dan), "YAK", "YAK", TRUTH, "ZEBRA")
    since = len(table.seen)
    table.run_to()
    assert [table.game.scores[seat] for seat in (subject, ann, bob, cat, dan)] == [1, 0, 0, 3, 2]
    assert "rude" not in repr((table.seen[since:], table.game.played, table.game.board(ann))).lower()


@pytest.mark.parametrize("beat", ["picking", "exposed", "truth"])
def test_a_wiped_truth_voids_its_round(beat):
    table, _, friends = at_picking("goat", "yak")
    if beat == "picking":
        table.wipe(TRUTH)
        table.all_say(friends, "YAK", "GOAT")
    else:
        table.all_say(friends, "YAK", TRUTH)
        table.run_to(beat)
        table.wipe(TRUTH)
    table.run_to()
    assert table.game.scores == [0, 0, 0] and "wiped" in table.scene["caption"]


@pytest.mark.parametrize("released", [True, False])
def test_a_reveal_waits_for_the_tv_but_not_for_ever(released):
    table, _, friends = at_picking("goat", "yak", terms={"takes_turns": True})
    table.all_say(friends, TRUTH, TRUTH)
    assert table.game.view(None).tv() == ("waiting", 1) and table.game.deadline == table.now + MOST_WAIT
    assert "Another table" in table.game.board(0).lines[0] and not any(table.game.scores)
    table.give("release", detail=0)
    assert table.game.view(None).tv() == ("waiting", 1)
    table.give("release", detail=1) if released else table.step()
    table.run_to("credits")
    assert table.game.view(None).tv() == ("showing", 1)
    table.run_to()
    assert table.game.view(None).tv() == ("", 1)


def test_a_party_offers_only_lengths_that_are_played_in_full():
    for players in range(3, 13):
        for rounds in RULES.party.lengths(players):
            table = Table(players, rounds=rounds)
            table.tell_truths()
            assert table.scene["rounds"] == rounds
