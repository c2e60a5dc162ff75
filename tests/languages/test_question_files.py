import json
import re

import pytest

from lanarcade.languages import Damaged
from lanarcade.quiz.packs import built_in
from lanarcade.quiz.translated import QUESTIONS, entries_in
from tools.question_files import OFFERED, faults, update


def filled_in(folder):
    """Puts a mark before each English text, as its translation."""
    update(folder)
    path = folder / QUESTIONS
    text = re.sub(r"(?m)^(question|choices|explanation) = .*\n", "", path.read_text(encoding="utf-8"))

    def both(line):
        value = json.loads(line[2])
        marked = f"¡{value}" if isinstance(value, str) else [f"¡{one}" for one in value]
        return f"{line[0]}\n{line[1]} = {json.dumps(marked, ensure_ascii=False)}"

    path.write_text(re.sub(r"(?m)^english\.(\w+) = (.*)", both, text), encoding="utf-8")
    return path


def test_translators_are_offered_enough_of_every_pack_and_kind(tmp_path):
    update(tmp_path)
    texts = [entry.english.question for entry in entries_in(tmp_path / QUESTIONS)]
    assert sorted(texts) == sorted(OFFERED.read_text(encoding="utf-8").splitlines()[1:])
    for pack in built_in().values():
        offered = [one for one in pack if one.text in texts]
        assert sum(not one.estimate for one in offered) >= 20
        assert sum(one.estimate for one in offered) >= 3
    assert faults(tmp_path) == ["questions.toml has 0 whole questions, and needs 300."]


def test_an_update_loses_nothing_and_a_check_names_each_fault(tmp_path):
    path = filled_in(tmp_path)
    assert faults(tmp_path) == []
    text = path.read_text(encoding="utf-8")
    for old, new in (
        ('"¡Elephant"', '""'),
        ('"Grow fungus on them"', '"Eat them"'),
        ('"¡It senses electricity"', '"a", "b"'),
    ):
        text = text.replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    before = entries_in(path)
    update(tmp_path)
    assert set(before) <= set(entries_in(path))
    assert [fault.rpartition(": ")[2] for fault in faults(tmp_path)] == [
        "Some of it is empty.",
        "It needs 4 choices, in the same order as the English.",
        "No built-in question has this English now.",
    ]


def test_a_damaged_file_is_reported_and_left_alone(tmp_path):
    (path := tmp_path / QUESTIONS).write_text('version = 1\n[[questions]]\nquestion = "a "b""\n', encoding="utf-8")
    with pytest.raises(Damaged):
        update(tmp_path)
    assert "line 3" in faults(tmp_path)[0]
    assert '"a "b""' in path.read_text(encoding="utf-8")
