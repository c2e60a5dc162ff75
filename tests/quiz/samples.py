"""Pictures, and a quiz with every kind of question."""

import io
from random import Random

from PIL import Image, ImageDraw

from lanarcade.quiz.pictures import bounded, data_uri
from lanarcade.quiz.reading import MOST_BYTES, read_bytes
from lanarcade.quiz.source import Hints, Source, contents

CODE = "What does this print?\n```\nfor i in range(2):\n    x = i * 3\nprint(x)\n```"


def drawing(colour="red", size=(400, 300), kind="PNG", **options):
    picture = Image.new("RGB", size, "white")
    ImageDraw.Draw(picture).regular_polygon((size[0] // 2, size[1] // 2, min(size) // 3), 5, fill=colour)
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def noise(size):
    """It compresses as badly as a picture can."""
    Image.frombytes("RGB", size, Random(1).randbytes(size[0] * size[1] * 3)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def every_kind():
    return [
        {"question": "Which barks?", "choices": ["Cat", "Dog"], "correct": 2, "explanation": "Cats only mew."},
        {"question": "Which are even?", "type": "several", "choices": ["2", "3", "4"], "correct": [1, 3]},
        {"question": "Name it.", "type": "typed", "answers": ["Pentágono"], "picture": data_uri(bounded(drawing()))},
        {"question": "About how much is pi?", "type": "number", "answer": "3.1416", "tolerance": "0.01"},
        {"question": "Tea or milk?", "type": "poll", "choices": ["Tea", "Milk"]},
    ]


def read_file(path):
    return read_bytes(contents(path, MOST_BYTES), Source(Hints(), path.parent))


SPANISH = [
    {"question": "¿Cuál ladra?", "choices": ["Gato", "Perro"], "explanation": "Los gatos maúllan."},
    {"question": "¿Cuáles son pares?", "choices": ["dos", "tres", "cuatro"]},
    {"question": "¿Qué figura es?", "answers": ["Cinco lados"]},
    {"question": "¿Cuánto vale pi?"},
    {"question": "¿Té o leche?", "choices": ["Té", "Leche"]},
]


def bilingual():
    return [
        item | {"translations": [{"language": "es"} | words]} for item, words in zip(every_kind(), SPANISH, strict=True)
    ]
