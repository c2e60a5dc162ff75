"""A quiz's marks as the whole room may see them."""

from collections.abc import Mapping, Sequence

from ...engine.chart import Card, Chart, Point, Series
from ...engine.library import Question
from ...engine.marking import LETTERS
from ...engine.text import unfenced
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
        "How the class did",
        "bars",
        "Question",
        "Right, of those who answered",
        tuple(map(str, numbers)),
        (Series("Right", points),),
    )
    hard = [one for one in by_number.values() if (one.percent or 0) < HARD][:HARDEST]
    return Results(event, title, (chart,) * bool(points), tuple(_card(one, questions[one.number - 1]) for one in hard))


def progress(event: str, title: str, found: QuizReport) -> Results:
    """For pupils who work alone. It gives no answer away."""
    sizes = [sum(cell is not None for cell in pupil.cells) for pupil in found.pupils if pupil.present]
    reached = (sum(size > x for size in sizes) for x in range(len(found.numbers)))
    points = tuple(Point(x, round(100 * many / max(len(sizes), 1), 1), many) for x, many in enumerate(reached))
    ticks, bars = tuple(str(x + 1) for x in range(len(points))), (Series("Pupils", points),)
    chart = Chart("How far the class has got", "bars", "Questions answered", "Of the class", ticks, bars)
    return Results(event, title, (chart,))


def _card(found: Difficulty, question: Question) -> Card:
    wrong = [f"{count} said {brief(text, 60)}." for text, count, _ in found.wrong if count > 1]
    choices = "   ".join(
        f"{letter}) {brief(words, 40)}" for letter, words in zip(LETTERS, question.choices, strict=False)
    )
    why = question.explanation if found.key == found.pack_key else ""  # It explains the pack's key.
    answer = [f"The answer: {brief(found.solution, 80)}.", *wrong[:1], brief(why, _CARD_LETTERS)]
    asked = f"{brief(question.text, _CARD_LETTERS)}\n{choices}"
    return Card(
        f"Question {found.number}: {found.percent}% right", asked.strip(), " ".join(answer).strip(), question.picture
    )


def brief(text: str, most: int) -> str:
    text = " ".join(unfenced(text).split())
    return text if len(text) <= most else text[: most - 1] + "…"
