"""A quiz's marks as the whole room may see them."""

from collections.abc import Mapping, Sequence

from ...engine.chart import Card, Chart, Point, Series
from ...engine.library import Question
from ...engine.marking import LETTERS
from ...engine.phrase import Phrase
from ...engine.text import unfenced
from ...engine.words import joined, sentences, t, tc, tn, versions
from ...protocol.messages import Results
from .marks import Difficulty, QuizReport

HARDEST, HARD = 5, 80  # Cards are made for the few hardest, if under HARD% were right.
_CARD_LETTERS = 200


def for_the_room(event: str, title: str, found: QuizReport, questions: Sequence[Question]) -> Results:
    """It names nobody, and quotes no typed answer that only one pupil gave."""
    by_number: Mapping[int, Difficulty] = {
        one.number: one for one in found.questions if one.percent is not None and not one.left_out
    }
    numbers = sorted(by_number)
    points = tuple(
        Point(x, by_number[number].percent or 0, by_number[number].answered) for x, number in enumerate(numbers)
    )
    chart = Chart(
        t("How the class did"),
        "bars",
        t("Question"),
        t("Right, of those who answered"),
        tuple(map(str, numbers)),
        (Series(tc("how many answered correctly", "Right"), points),),
    )
    hard = [one for one in by_number.values() if (one.percent or 0) < HARD][:HARDEST]
    return Results(event, title, (chart,) * bool(points), tuple(_card(one, questions[one.number - 1]) for one in hard))


def progress(event: str, title: str, found: QuizReport) -> Results:
    """For pupils who work alone. It gives no answer away."""
    sizes = [sum(cell is not None for cell in pupil.cells) for pupil in found.pupils if pupil.present]
    reached = (sum(size > x for size in sizes) for x in range(len(found.numbers)))
    points = tuple(Point(x, round(100 * many / max(len(sizes), 1), 1), many) for x, many in enumerate(reached))
    ticks, bars = tuple(str(x + 1) for x in range(len(points))), (Series(t("Pupils"), points),)
    chart = Chart(t("How far the class has got"), "bars", t("Questions answered"), t("Of the class"), ticks, bars)
    return Results(event, title, (chart,))


def _card(found: Difficulty, question: Question) -> Card:
    wrong = [
        tn("{count} said {answer}.", "{count} said {answer}.", count, answer=brief(text, 60))
        for text, count, _ in found.wrong
        if count > 1
    ]
    choices = (joined(") ", [letter, brief(words, 40)]) for letter, words in zip(LETTERS, found.choices, strict=False))
    why = question.worded(lambda one: one.explanation) if found.key == found.pack_key else ""  # It explains that key.
    return Card(
        t("Question {number}: {percent}% right", number=found.number, percent=found.percent),
        joined("\n", [brief(found.text, _CARD_LETTERS), joined("   ", choices)]),
        sentences(t("The answer: {answer}.", answer=brief(found.solution, 80)), *wrong[:1], brief(why, _CARD_LETTERS)),
        question.picture,
    )


def brief(text: str, most: int) -> str:
    """On one line, and cut short in each language that it has."""
    if isinstance(text, Phrase) and text.form == "versions":
        original, by_tag = text.parts
        return versions(brief(original, most), {tag: brief(one, most) for tag, one in by_tag.items()})
    if isinstance(text, Phrase) and text.form == "joined":
        between, *items = text.parts
        return joined(between, (brief(one, most // len(items)) for one in items))
    if isinstance(text, Phrase):
        return text
    text = " ".join(unfenced(text).split())
    return text if len(text) <= most else text[: most - 1] + "…"
