"""Which questions a match asks, and in what order."""

import re
from collections import Counter
from collections.abc import Set
from random import Random

from msgspec.structs import replace

from ...engine.dealing import Dealt, freshest, in_any_order, mark_of
from ...engine.game import Setup
from ...engine.library import Question
from .model import MIXED, Conduct, Rule, TriviaOptions

ESTIMATE_EVERY = 5  # Questions.
LEAST_FOR_A_WAGER = 3  # Questions in the match.
CANDIDATES = 20  # For each question of a mix, how many are looked at.
_REFERS_TO_OTHERS = re.compile(
    r"\b(?:of (?:these|them|those|the (?:following|choices|options|answers))|above|below)\b"
    r"|^(?:both|neither)\b|^(?:all|none)$|(?-i:\b[A-F] (?:and|or|&) [A-F]\b)",
    re.IGNORECASE,
)


def shuffled(question: Question, rng: Random, keep_last: bool = False) -> Question:
    """With its choices in a new order, unless their order means something."""
    true_or_false = {text.casefold() for text in question.choices} == {"true", "false"}
    choices = (text for one in question.wordings for text in one.choices)
    if true_or_false or question.kind == "poll" or any(map(_REFERS_TO_OTHERS.search, choices)):
        return question
    moved = len(question.choices) - (keep_last and len(question.choices) > 2)
    order = [*rng.sample(range(moved), moved), *range(moved, len(question.choices))]

    def in_order(texts: tuple[str, ...]) -> tuple[str, ...]:
        return texts and tuple(texts[index] for index in order)

    return replace(
        question,
        choices=in_order(question.choices),
        translations=tuple(replace(one, choices=in_order(one.choices)) for one in question.translations),
        correct=tuple(sorted(map(order.index, question.correct))),
    )


def pool_for(setup: Setup, options: TriviaOptions) -> tuple[str, list[Question]]:
    """With its pack's name. If that has been taken away, or has nothing that everyone can be asked, all are used."""

    def suits(one: Question) -> bool:
        return one.is_simple if setup.simple_questions else options.estimates or not one.estimate

    def pool(packs: list[str]) -> list[Question]:
        usable = (one for name in packs for one in setup.library.get(name, ()) if suits(one))
        return list({(one.text, one.choices, one.picture): one for one in usable}.values())

    chosen = pool([options.pack]) if options.pack != MIXED else []
    return (options.pack, chosen) if chosen else (MIXED, pool(list(setup.library)))


def drawn(setup: Setup, options: TriviaOptions, dealt: Dealt) -> Setup:
    """From those that everyone can read, unless there are none. Only the host's own may make up the number."""
    pack, pool = pool_for(setup, options)
    languages, rng = setup.languages, Random(setup.seed)
    readable = [one for one in pool if one.is_readable_in(languages)]
    chosen = _longest_waiting(in_any_order(readable, rng), options.questions, options.has_extras, dealt)
    if lacking := options.questions - len(chosen):
        others = [one for one in pool if not (one.is_readable_in(languages) or (one.subject and readable))]
        chosen += _longest_waiting(in_any_order(others, rng), lacking, options.has_extras, dealt)
    if any(one.classic for one in setup.entrants):  # Their protocol cannot carry one, and keeps its own pace.
        chosen = list(map(_unexplained, chosen))
    spares = _spares(in_any_order(readable, rng), chosen, dealt) if setup.in_event and not setup.in_lesson else []
    return replace(setup, library={pack: chosen}, spares=tuple(spares))


def _spares(pool: list[Question], chosen: list[Question], dealt: Dealt) -> list[Question]:
    """For a latecomer of another language, one that has every translation for each that has not. None is a repeat."""
    most = max((len(one.translations) for one in pool if one.subject), default=0)
    wanted = Counter(one.estimate for one in chosen if one.subject and len(one.translations) < most)
    if not wanted:
        return []
    latest, taken = max(dealt.get(mark_of(one.text), 0) for one in chosen), {one.text for one in chosen}
    whole = (one for one in pool if one.subject and len(one.translations) == most and one.text not in taken)
    due = [one for one in whole if dealt.get(mark_of(one.text), 0) <= latest]
    return [one for kind, count in wanted.items() for one in [each for each in due if each.estimate == kind][:count]]


def take_spare(question: Question, spares: list[Question], languages: Set[str]) -> Question | None:
    """Removes one of the same kind from `spares`, if a built-in question cannot be read in all these languages."""
    if question.subject and not question.is_readable_in(languages):
        for place, spare in enumerate(spares):
            if spare.estimate == question.estimate and spare.is_readable_in(languages):
                return spares.pop(place)
    return None


def _unexplained(question: Question) -> Question:
    translations = tuple(replace(one, explanation="") for one in question.translations)
    return replace(question, explanation="", translations=translations)


def _longest_waiting(pool: list[Question], count: int, mixing: bool, dealt: Dealt) -> list[Question]:
    """A mix of kinds and subjects is picked only among equals."""
    waiting = freshest(pool, count * CANDIDATES, dealt)
    chosen = waiting[:count]
    if chosen and mixing:
        latest = dealt.get(mark_of(chosen[-1].text), 0)
        due = [one for one in chosen if dealt.get(mark_of(one.text), 0) < latest]
        equals = [one for one in waiting if dealt.get(mark_of(one.text), 0) == latest]
        chosen = due + _mixed(equals, len(chosen) - len(due))
    return chosen


def for_a_table(pool: list[Question], options: TriviaOptions, rng: Random) -> list[tuple[int, Question]]:
    count = min(options.questions, len(pool))
    if options.has_extras:
        asked = _mixed(rng.sample(pool, min(count * CANDIDATES, len(pool))), count)
    else:
        asked = rng.sample(pool, count)
    return [(0, shuffled(one, rng) if one.shuffle else one) for one in asked]


def rule_for(question: Question, options: TriviaOptions, wager: bool) -> Rule:
    if question.estimate:
        return "nearest"
    if wager and question.kind != "poll":
        return "wager"
    wrong = len(question.choices) - len(question.correct)
    return options.twist if question.kind == "choice" and (options.twist != "vanishing" or wrong > 1) else ""


def _mixed(candidates: list[Question], count: int) -> list[Question]:
    """In the order to ask them, with the kinds spaced out and as many subjects as there can be."""
    wanted = ["usual"] * count
    for sort, first, step in (("estimate", 2, ESTIMATE_EVERY), ("either", 4, 6)):
        for slot in range(first, count - 1, step):
            wanted[slot] = sort if wanted[slot] == "usual" else wanted[slot]
    left, subjects, asked = list(candidates), Counter[str](), {}
    # The last is chosen first, since it may be the wager.
    for slot in sorted(range(count), key=lambda slot: (slot < count - 1, wanted[slot] == "usual")):
        costs = [(_sort_of(one) != wanted[slot], one.estimate, subjects[one.subject]) for one in left]
        asked[slot] = left.pop(costs.index(min(costs)))
        subjects[asked[slot].subject] += 1
    return [asked[slot] for slot in range(count)]


def _sort_of(question: Question) -> str:
    return "estimate" if question.estimate else "either" if len(question.choices) == 2 else "usual"


def for_a_class(questions: list[Question], conduct: Conduct, rng: Random) -> list[tuple[int, Question]]:
    """Each with its number in the pack. A last choice stays last: it may be "all of the above", in any language."""
    numbered = [
        (number, shuffled(one, rng, not one.shuffle) if one.shuffle or conduct.order == "all" else one)
        for number, one in enumerate(questions, 1)
        if conduct.only in (0, number)
    ]
    return numbered if conduct.order == "written" else rng.sample(numbered, len(numbered))
