"""Tests as teachers type them, and the rule that each line is used for what it is or shown as not used."""

import itertools
import json
import re
from random import Random

import pytest

from lanarcade.engine.marking import is_right, solution
from lanarcade.quiz.native import item_of, native, pack_bytes
from lanarcade.quiz.reading import read_bytes
from lanarcade.quiz.source import Hints, Source
from lanarcade.sheets.text import Unreadable
from tests.quiz.documents import canvas, canvas_item, equal, saved, word

FRUIT, BARKS = ("Fruit?", ("Leek", "Plum"), "Plum"), ("Barks?", ("Dog", "Hen"), "Dog")
METALS = ("Metals?", ("Tin", "Wool", "Iron"), "Tin + Iron")


def read(text):
    """A bar stands for the end of a line."""
    return read_bytes(text.replace("|", "\n").encode())


def gist(found):
    return [(one.text, one.choices, solution(one)) for one in found.questions]


@pytest.mark.parametrize(
    "text",
    [
        "1. Fruit?|A. Leek|B. Plum|ANS: B||2. Barks?|A. Dog|B. Hen|ANS: A",
        "1. Fruit?|a. Leek|b. Plum||2. Barks?|a. Dog|b. Hen||Answers:|1. B|2. A",
        "1. Fruit?|a. Leek|b. Plum|2. Barks?|a. Dog|b. Hen|ANSWER KEY|1-b, 2-a",
        "1. Fruit?|a. Leek|b. Plum|2. Barks?|a. Dog|b. Hen|1. B|2. A",
        "1. Fruit?|a. Leek|b. Plum|1. Barks?|a. Dog|b. Hen|Key|1. B) Plum|1. Dog",
        "#### Q1. Fruit?||- [ ] Leek|- [x] Plum||#### Q2. Barks?||- [x] Dog|- [ ] Hen",
        "**Question 1:** Fruit?||- A) Leek|- B) Plum||**Answer:** B||---|**Question 2**|Barks?|- Dog|- Hen|Answer: Dog",
        "1) Fruit?|A. Leek|B. Plum *|2) Barks?|A. Dog (correct)|B. Hen",
        "1.Fruit? a) Leek b) Plum|The correct answer is B.|2.Barks?|(a) Dog\t(b) Hen|Answer:|a",
        "1. Fruit?|1) Leek|2) Plum|Answer: 2|2. Barks?|1) Dog|2) Hen|Answer: 1",
        "1. Fruit? (Answer: B)|A. Leek|B. Plum|2. Barks?|A. Dog|B. Hen   Answer: A Dog",
        "1.1 Fruit?|а) Leek|б) Plum|Ответ: б|1.2 Barks?|а) Dog|б) Hen|Ответ: а",
    ],
)
def test_one_test_typed_in_many_ways(text):
    found = read(text)
    assert (gist(found), found.skipped, found.notes) == ([FRUIT, BARKS], (), ())


@pytest.mark.parametrize("gap", ["|", "||"])
def test_each_question_keeps_its_own_explanation(gap):
    found = read(f"1. Fruit?|A) Leek|B) Plum|Answer: B|Explanation: Sweet.{gap}2. Barks?|A) Dog|B) Hen|Answer: A")
    assert (gist(found), [one.explanation for one in found.questions]) == ([FRUIT, BARKS], ["Sweet.", ""])


@pytest.mark.parametrize(
    "stem",
    [
        "Sam has 3 plums.||How many?",
        "Consider:|1. Cats mew|2. Dogs mew|Which is true?",
        "Consider:|i) Cats mew||Which is true?",
        "What prints?|```|if x: {|    a) y||2. z|```",
    ],
)
def test_a_question_keeps_all_of_its_text(stem):
    found = read(f"1. {stem}|A) Leek|B) Plum|Answer: B||2. Barks?|A) Dog|B) Hen|Answer: A")
    assert [one.text.split() for one in found.questions] == [stem.replace("|", " ").split(), ["Barks?"]]
    assert found.questions[0].text.count("\n\n") == stem.count("||")


@pytest.mark.parametrize("key", ["Answers: B, A", "Answers|Question\tAnswer|1\tB|2\tA"])
def test_a_key_is_neither_the_last_questions_answer_nor_a_sheet(key):
    assert gist(read(f"1. Fruit?|a. Leek|b. Plum|2. Barks?|a. Dog|b. Hen|{key}")) == [FRUIT, BARKS]


@pytest.mark.parametrize(("picks", "kind"), [({}, "choice"), ({"several": "all"}, "several")])
def test_the_teacher_says_what_several_stars_mean(picks, kind):
    found = read_bytes(b"1. Metals?\n*a) Tin\nb) Wool\n*c) Iron", Source(Hints(picks=picks)))
    assert found.questions[0].kind == kind


def test_respondus():
    found = read(
        "Title: One|1. Fruit?|a. Leek|*b. Plum||Type: MR|2. Metals?|*a. Tin|b. Wool|*c. Iron||"
        "Type: F|3. Who?|a. Al|b. Bo||Type: MT|4. Match|a. x = y|b. z = w"
    )
    assert gist(found) == [FRUIT, METALS, ("Who?", (), "Al / Bo")]
    assert "matching" in found.skipped[0] and "Title: One" in found.notes[0]


def test_text2qti():
    found = read(
        "Quiz title: Things||Title: One|Points: 2|1.  Fruit?|a)  Leek|... No.|*b) Plum||2.  Barks?|... Woof.|*a) Dog|"
        "b)  Hen||3.  Metals?|[*] Tin|[ ] Wool|[*] Iron||4.  2+3?|=   5||5.  Root?|= 1.4 +- 0.1||6.  Who?|*   Santa"
    )
    assert gist(found) == [FRUIT, BARKS, METALS, ("2+3?", (), "5"), ("Root?", (), "1.4 ± 0.1"), ("Who?", (), "Santa")]
    assert (found.questions[0].points, found.questions[1].explanation) == (2, "Woof.")
    assert any("... No." in note for note in found.notes)


def test_a_star_may_be_part_of_a_choice():
    assert gist(read("Pointer?|A. int *|B. int|C. 2*3|ANSWER: A")) == [("Pointer?", ("int *", "int", "2*3"), "int *")]


@pytest.mark.parametrize(
    "text",
    [
        "1. Fruit?|B) Leek|C) Plum|Answer: C",
        "1. Fruit?|Leek|Plum|Answer: Plum",
        "1. Fruit?|*A) Leek|B) Plum|Answer: B",
        "1. Fruit?|A) Leek|B) Plum|Answer: B) Leek",
        "1. Fruit?|A) Leek|B) Plum|Answer: B|Answers:|1. A",
        "1. Least?|1) 2|2) 1|Answer: 2",
    ],
)
def test_a_question_that_is_in_doubt_is_not_asked(text):
    with pytest.raises(Unreadable, match="line 1"):
        read(text)


def test_gift_weights():
    found = read("Metals?{~%50%Tin ~%-100%Wool ~%50%Iron}||2+3?{#=%50%4:0 =5:0}")
    assert gist(found) == [METALS, ("2+3?", (), "5")] and "4:0" in found.notes[0]


def moodle(text, answers, kind="shortanswer", more=""):
    listed = "".join(f'<answer fraction="{share}"><text>{one}</text>{own}</answer>' for one, share, own in answers)
    return f'<question type="{kind}"><questiontext><text>{text}</text></questiontext>{listed}{more}</question>'


def test_moodles_wildcard_and_case_switch_are_kept_in_a_pack():
    gas, symbol = moodle("Gas?", [("*oxygen*", 100, "")]), moodle("Co?", [("Co", 100, "")], more="<usecase>1</usecase>")
    gas, symbol = both = read(f"<quiz>{gas}{symbol}</quiz>").questions
    assert [is_right(gas, (), text) for text in ("oxygen", "It is Oxygen gas", "air")] == [True, True, False]
    assert [is_right(symbol, (), text) for text in ("Co", "CO")] == [True, False]
    for data in (native(both).encode(), pack_bytes("Pack", [item_of(one) for one in both])):
        assert (read_bytes(data).questions, read_bytes(data).notes) == (both, ())


class Test:
    """Random questions in which every piece of text has a word of its own, and is meant for one place."""

    __test__ = False

    def __init__(self, seed):
        self.chance, self._numbers, self.strays = Random(seed), itertools.count(100), []
        self.questions = []
        for _ in range(self.chance.randint(2, 5)):
            choices = [self.word() for _ in range(self.chance.randint(2, 5))]
            self.questions.append((f"{self.word()}?", choices, self.chance.randrange(len(choices)), self.word()))

    def word(self):
        return f"W{next(self._numbers)}"

    def stray(self, *forms):
        """Sometimes, text that has no place in a question."""
        if self.chance.random() < 0.6:
            return []
        self.strays.append(self.word())
        return [self.chance.choice(forms or ["{}"]).replace("{}", self.strays[-1])]


def numbered_lines(test):
    pick = test.chance.choice
    number, letter = pick(["{}. ", "{}) ", "Q{}: ", "## {}. ", "**{}.** "]), pick(["{}) ", "{}. ", "({}) ", "- {}) "])
    way, letters = pick(["before", "after", "line", "key", "box"]), pick(["abcde", "ABCDE"])
    odd = ("{}", "Part B: {}", "Now turn over, {}.", "Source: {}", "Title: {}", "# {}", "Did you see {}?", "- {}")
    lines, key = test.stray(*odd), ["Answer key"]
    for count, (text, choices, right, why) in enumerate(test.questions, 1):
        lines += [
            *[""] * pick([0, 1]),
            number.format(count) + text,
            *test.stray("Difficulty: {}"),
            *[""] * pick([0, 1]),
        ]
        for at, choice in enumerate(choices):
            star = "*" * (at == right)
            label = f"- [{star or ' '}] " if way == "box" else letter.format(letters[at])
            lines += [
                {"before": star + label.lstrip("- ") + choice, "after": f"{label}{choice} {star}"}.get(
                    way, label + choice
                )
            ]
            lines += test.stray("... {}", "@ {}", "No, {}.")
        lines += [pick(["Answer: ", "ANS: ", "Correct answer: "]) + letters[right]] * (way == "line")
        (key if way == "key" else lines).extend(
            [f"{count}. {letters[right]}"] * (way == "key") + [f"Explanation: {why}"]
        )
        lines += [*[""] * pick([0, 1]), *test.stray(*odd)]
    return lines + (key + test.stray("{}", "99. {}") if way == "key" else [])


def as_gift(test):
    blocks = []
    for text, choices, right, why in test.questions:
        answers = ("~="[at == right] + "".join([one, *test.stray("#{}")]) for at, one in enumerate(choices))
        blocks += [f"{text} {{{' '.join(answers)} ####{why}}}", *test.stray()]
    return "\n\n".join(blocks).encode()


def as_moodle(test):
    items = []
    for text, choices, right, why in test.questions:
        feedback = "<feedback><text>{}</text></feedback>"
        answers = [(one, 100 * (at == right), "".join(test.stray(feedback))) for at, one in enumerate(choices)]
        more = [f"<generalfeedback><text>{why}</text></generalfeedback>", *test.stray("<hint><text>{}</text></hint>")]
        items += [moodle(text, answers, "multichoice", "".join(more)), *test.stray("<note>{}</note>")]
    return f"<quiz>{''.join(items)}</quiz>".encode()


def as_json(test):
    items = [
        {"question": text, "choices": choices, "correct": right + 1, "explanation": why}
        | dict.fromkeys(test.stray(), 1)
        for text, choices, right, why in test.questions
    ]
    return json.dumps({"questions": items} | dict.fromkeys(test.stray(), 1)).encode()


def as_canvas(test):
    return canvas(
        *(
            canvas_item(
                "multiple_choice",
                text,
                equal(right),
                choices,
                [("general_fb", why), *(("0_fb", one) for one in test.stray())],
            )
            for text, choices, right, why in test.questions
        )
    )


def as_open_trivia_qa(test):
    lines = test.stray()
    test.questions = [(*one[:3], "") for one in test.questions]
    for text, choices, right, _ in test.questions:
        lines += ["", f"#Q {text}", f"^ {choices[right]}", *map(" ".join, zip("ABCDE", choices, strict=False))]
    return "\n".join(lines).encode()


WRITERS = {
    "numbered": (lambda test: "\n".join(numbered_lines(test)).encode(), 500),
    "word": (lambda test: saved(word(*numbered_lines(test))), 10),
    "gift": (as_gift, 50),
    "moodle": (as_moodle, 30),
    "json": (as_json, 30),
    "canvas": (as_canvas, 30),
    "opentriviaqa": (as_open_trivia_qa, 30),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_line_is_used_for_what_it_is_or_shown_as_not_used(name):
    write, runs = WRITERS[name]
    for seed in range(runs):
        data, source = write(test := Test(seed)), Source(Hints())
        found = read_bytes(data, source)
        got = [(one.text, list(one.choices), *one.correct, one.explanation) for one in found.questions]
        assert got == test.questions, data
        assert set(re.findall(r"W\d+", " ".join([*source.notes, *found.skipped]).upper())) == set(test.strays), data


def test_no_line_vanishes_whatever_the_order_of_the_lines():
    forms = [
        "1. {}?",
        "2. {}",
        "{}",
        "{}?",
        "A) {}",
        "*B) {}",
        "B) {}",
        "C) {}",
        "- {}",
        "[x] {}",
        "[ ] {}",
        "# {}",
        "",
    ]
    forms += [
        "Answer: {}",
        "Answer: B",
        "Explanation: {}",
        "... {}",
        "Title: {}",
        "Type: {}",
        "  {}",
        "Answers:",
        "1. A",
    ]
    for seed in range(1500):
        chance, source = Random(seed), Source(Hints())
        lines = [chance.choice(forms).format(f"W{100 + n}") for n in range(chance.randint(1, 9))]
        found = read_bytes("\n".join(["My quiz", *lines, "", "Q9. Barks?", "*A) Dog", "B) Hen"]).encode(), source)
        assert gist(found)[-1] == BARKS, lines
        seen = re.findall(r"W\d+", f"{found.questions} {[*source.notes]} {found.skipped}")
        # A question that is skipped is named by its first line, and takes the lines below it along.
        end = min((int(re.findall(r"\d+", one)[0]) for one in found.skipped), default=len(lines) + 2) - 2
        assert set(re.findall(r"W\d+", " ".join(one for one in lines[: max(end, 0)] if "Type" not in one))) <= set(
            seen
        ), lines
