"""Charts, cards and recaps, from moves that are made up."""

from random import Random

from lanarcade.engine.rows import Played
from lanarcade.events.lesson.results import debrief, live_charts
from lanarcade.games.experiments.teaching import Group
from lanarcade.lessons.plan import Part, Plan, Treatment

WORDS = {"H": "SHARE", "T": "STEAL"}


def pair(number, first, second, pairing=1):
    """A small letter is a stand-in's move."""
    rows = [
        Played(
            seat, index + 1, WORDS[own[index].upper()], 0, 1 - seat, WORDS[other[index].upper()], own[index].islower()
        )
        for index in range(len(first))
        for seat, (own, other) in enumerate(((first, second), (second, first)))
    ]
    return Group(pairing, (f"a{number}", f"b{number}"), rows)


def results(*parts, game="steal-share", **options):
    plan = Plan(title="T", parts=tuple(Part(f"P{index}", game, options=options) for index in range(len(parts))))
    return debrief("e", plan, {(index, 0): groups for index, groups in enumerate(parts)})


def points(chart, series=0):
    return [(chart.ticks[one.x], one.value, one.students, one.faint) for one in chart.series[series].points]


def test_a_collapse_among_a_few_students_is_faint_and_makes_no_card():
    found, _ = results([pair(n, "HHT", "HHT") for n in range(4)] + [pair(n, "HHt", "HHt") for n in range(4, 20)])
    assert points(found.charts[0]) == [("1", 100, 40, False), ("2", 100, 40, False), ("3", 0, 8, True)]
    assert found.cards == ()


def test_cards_quote_the_classs_figures():
    found, _ = results([pair(n, "HHHT", "HHTT") for n in range(10)], [pair(n, "TTTT", "HTTT") for n in range(10)])
    findings = [card.finding for card in found.cards]
    assert "Sharing was 62% in P0, against 12% in P1." in findings
    assert "Sharing in P0 went from 100% in round 1 to 0% in round 4." in findings
    assert points(found.charts[1]) == [("Was shared with", 60, 20, False), ("Was robbed", 0, 10, False)]


def test_a_class_that_tosses_coins_is_seldom_told_of_a_difference():
    rng = Random(1)

    def tossing():
        return [pair(n, *("".join(rng.choices("HT", k=8)) for _ in range(2))) for n in range(20)]

    titles = [[card.title for card in results(tossing(), tossing())[0].cards] for _ in range(40)]
    assert sum(found != ["Part by part"] for found in titles) <= 8


def test_a_game_of_one_round_is_plotted_by_pairing():
    found, _ = results([pair(n, "H", "HT"[pairing > 1], pairing) for pairing in (1, 2) for n in range(5)], rounds=1)
    assert found.charts[0].x_label == "Pairing"
    assert points(found.charts[0]) == [("1", 100, 10, False), ("2", 50, 10, False)]
    assert [(mark.label, mark.value) for mark in found.charts[0].marks] == [("Equilibrium", 0)]


def test_each_student_is_told_whom_they_played_like():
    found, recaps = results([pair(1, "HTHHT", "THHTT"), pair(2, "TTTTT", "HHHHT")])
    assert recaps["a1"].lines[0] == "You played most like Tit for Tat, in 5 of 5 moves."
    assert recaps["b2"].lines[0].startswith("You played most like Always Share, in 4 of 5 moves.")
    assert recaps["a2"].lines[1] == "P0: you shared 0% of the time. The class: 45%."
    assert found.population["always-share"] == 1 and sum(found.population.values()) == 4


def turns(number, *rows):
    return Group(1, (f"a{number}", f"b{number}"), [Played(seat, 1, move, role=role) for seat, role, move in rows])


def test_the_other_games_charts():
    trust = [turns(0, (0, "send", 4), (1, "return", 6)), turns(1, (0, "send", 4), (1, "return", 0))]
    assert points(results(trust, game="trust")[0].charts[0]) == [("4", 25, 2, True)]
    offers = [
        turns(n, (0, "offer", offer), (1, "answer", word))
        for n, (offer, word) in enumerate([(2, "REJECT"), (2, "ACCEPT"), (5, "ACCEPT"), (5, "ACCEPT")])
    ]
    spread = results(offers, game="ultimatum")[0].charts[0].series[0].points
    assert [(one.x, one.value, one.hatched) for one in spread] == [(2, 50, 25), (5, 50, 0)]
    giving = [
        turns(0, (0, "contribute", 20), (1, "contribute", 10)),
        turns(1, (0, "contribute", 0), (1, "contribute", 2)),
    ]
    whole, by_group = results(giving, game="public-goods")[0].charts
    assert (points(whole), [points(by_group, group)[0][1] for group in (0, 1)]) == ([("1", 40, 4, True)], [75, 5])


def test_a_small_class_is_shown_its_figures_and_no_conclusion():
    [card] = results([pair(0, "HH", "HH")], [pair(0, "TT", "HT")])[0].cards
    assert card.finding.startswith("Sharing was 100% in P0 and 25% in P1.") and "luck" in card.finding
    [card] = results([pair(0, "HH", "HH")], [pair(0, "TT", "HT")], neutral=True)[0].cards
    assert card.finding.startswith("Choosing A was 100% in P0")


def test_a_part_keeps_its_colour_and_theory_waits_for_the_debrief():
    parts = Part("Once", "steal-share", options={"rounds": 1}), Part("Often", "steal-share")
    plan, groups = Plan(title="T", parts=parts), {(0, 0): [pair(0, "H", "T")], (1, 0): [pair(0, "HT", "HH")]}
    lines, bars = debrief("e", plan, groups)[0].charts
    assert [(one.name, one.style) for one in lines.series + bars.series] == [("Once", 0), ("Often", 1), ("Often", 1)]
    assert lines.marks and not live_charts(plan, groups)["steal-share"].marks


def test_the_projector_does_not_tell_the_neutral_half_of_a_class_what_the_other_half_reads():
    halves = Treatment("One"), Treatment("Two", {"neutral": True})
    plan = Plan(title="T", parts=(Part("P", "steal-share", treatments=halves),))
    [chart] = live_charts(plan, {(0, side): [pair(side, "HT", "HH")] for side in (0, 1)}).values()
    assert (chart.title, chart.y_label) == ("Choosing A", "Chose A")
