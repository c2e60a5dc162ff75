"""Reading the real languages through their catalogues, so that a corrected translation breaks no test."""

import re
from functools import cache

from lanarcade.engine.phrase import BLANK, Phrase
from lanarcade.engine.words import t
from lanarcade.languages import FOLDER, PHRASES, language_for
from lanarcade.quiz.translated import QUESTIONS, entries_in


def said(tag, english):
    """Given a phrase, or the text of one that has no blanks."""
    return language_for(tag).say(english if isinstance(english, Phrase) else t(english))


@cache
def questions(tag):
    """Straight from the language's file."""
    return entries_in(FOLDER / tag / QUESTIONS)


def _shape(text, names=()):
    """With a mark in place of each blank, name or number."""
    for name in names:
        text = re.sub(rf"(?<![a-z]){re.escape(name)}(?![a-z])", "#", text, flags=re.IGNORECASE)
    return re.sub(r"\d+", "#", BLANK.sub("#", text)).strip().upper()


@cache
def _shapes(tag):
    if tag == "en":  # It has no folder, and is the key in any other's.
        texts, asked = [text for _, text in language_for("ja").entries], [one.english for one in questions("ja")]
        texts += re.findall('^msgid_plural "(.+)"$', (FOLDER / "ja" / PHRASES).read_text("utf-8"), re.MULTILINE)
    else:
        texts, asked = [form for forms in language_for(tag).entries.values() for form in forms], questions(tag)
    texts += [text for one in asked for text in (one.question, *one.choices, one.explanation)]
    return {shape for shape in map(_shape, texts) if sum(map(str.isalpha, shape)) > 1}


def own_and_foreign(texts, tag, others, names=()):
    """The texts that only this language has, and those that it lacks and one of the `others` has."""
    own, foreign = _shapes(tag), set().union(*(_shapes(other) for other in others if other != tag))
    shapes = {_shape(text, names) for text in texts}
    return shapes & (own - foreign), shapes & (foreign - own)
