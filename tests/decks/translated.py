"""A few translations of the decks, in the place of those that come with the arcade."""

import shutil

import pytest

from lanarcade import languages
from lanarcade.decks.lists import built_in
from lanarcade.decks.translations import CARDS, translated

WORDS, PROMPTS = ([card.text for card in built_in(deck)] for deck in ("words", "prompts"))


def lines(texts, mark):
    return "".join(f"{text} = {mark}{text[:70]}\n" for text in texts)


@pytest.fixture
def write_cards(tmp_path, monkeypatch):
    """Is given the text of each language's file, by its tag."""
    folder = tmp_path / "languages"

    def write(**texts):
        for tag in languages.tags()[1:]:
            (folder / tag).mkdir(parents=True, exist_ok=True)
            shutil.copy(shipped / tag / languages.PHRASES, folder / tag)
            (folder / tag / CARDS).write_text(texts.get(tag, ""), encoding="utf-8")
        monkeypatch.setattr(languages, "FOLDER", folder)
        translated.cache_clear()

    shipped = languages.FOLDER
    yield write
    translated.cache_clear()
