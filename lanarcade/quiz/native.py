"""Writing questions as JSON: a bare list, or a pack, which has a version and a title and is what the editor keeps."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from ..engine.library import Question, Translation
from .json_files import PACK_MARK, PLAIN_PACK, TRANSLATED_PACK, unlettered
from .pictures import data_uri

Item = dict[str, Any]


def item_of(question: Question) -> Item:
    item: Item = {"question": question.text} | ({} if question.kind == "choice" else {"type": question.kind})
    correct = [place + 1 for place in question.correct]
    if question.kind == "number":
        item |= {"answer": question.answers[0], "tolerance": question.tolerance or "0"}
    elif question.kind == "typed":
        item["answers"] = list(question.answers)
    else:
        item |= {"choices": list(question.choices)} | (
            {"correct": correct if correct[1:] else correct[0]} if correct else {}
        )
    extras = {
        "time": question.seconds,
        "explanation": question.explanation,
        "match_case": question.match_case,
        "wildcards": question.wildcards,
        "picture": question.picture and data_uri(question.picture),
        "translations": list(map(_item_of_translation, question.translations)),
    }
    return item | {"points": question.points} | {key: value for key, value in extras.items() if value}


def _item_of_translation(one: Translation) -> Item:
    words = {"choices": list(one.choices), "answers": list(one.answers), "explanation": one.explanation}
    return {"language": one.language, "question": one.text} | {key: value for key, value in words.items() if value}


def native(questions: Sequence[Question]) -> str:
    lines = []
    for item in map(item_of, questions):
        if (choices := item.get("choices")) and unlettered(choices) != choices:  # Reading takes one set of labels away.
            item["choices"] = [f"{number}. {choice}" for number, choice in enumerate(choices, 1)]
        lines.append(f"  {json.dumps(item, ensure_ascii=False)}")
    return "[\n" + ",\n".join(lines) + "\n]\n"


def pack_bytes(title: str, items: Sequence[Item]) -> bytes:
    """An older arcade still opens a pack that has no translations. Its editor would put theirs out of step."""
    version = TRANSLATED_PACK if any(item.get("translations") for item in items) else PLAIN_PACK
    return (
        msgspec.json.format(
            msgspec.json.encode({"format": PACK_MARK, "version": version, "title": title, "questions": items})
        )
        + b"\n"
    )
