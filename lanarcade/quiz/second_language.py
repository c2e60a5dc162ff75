"""The translations that a question in a JSON file may have. One that is not whole is reported, and left out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..engine.library import Question, Translation
from ..engine.words import t
from ..languages import nearest_tag, own_name
from ..sheets.text import clean, clean_lines, quoted
from .checks import LONGEST_QUESTION, Unusable, checked, checked_typed, question_text
from .source import Source


def with_translations(question: Question, item: Mapping[str, object], source: Source) -> Question:
    """`item` is what the question was read from."""
    given, found = item.get("translations") or [], dict[str, Translation]()
    if not isinstance(given, list) or not all(isinstance(one, dict) for one in given):
        source.note(t("The field {text} was not used.", text=quoted("translations")))
        return question
    for fields in given:
        name = str(fields.get("language", ""))
        tag = nearest_tag(name)
        known = tag.partition("-")[0] == name.lower().replace("_", "-").partition("-")[0]
        try:
            if not known:
                raise Unusable(t("the arcade does not have that language"))
            if tag in found:
                raise Unusable(t("{text} is given twice", text=quoted(name)))
            if translation := _translation(tag, fields, question, item.get("choices")):
                found[tag] = translation
        except Unusable as fault:
            name = own_name(tag) if known else quoted(name)
            source.note_here(t("the translation ({language}) is left out: {fault}", language=name, fault=str(fault)))
    return replace(question, translations=tuple(found.values())) if found else question


def _translation(tag: str, fields: Mapping[str, object], question: Question, own_choices: object) -> Translation | None:
    """None if nothing has been written. What was typed for another kind of question is passed over."""
    text, explanation = _texts([fields.get("question"), fields.get("explanation")])
    choices = _texts(fields.get("choices")) if question.choices and not question.is_true_or_false else []
    answers = _texts(fields.get("answers")) if question.kind == "typed" else []
    if not any([text, explanation, *choices, *answers]):
        return None
    if len(explanation) > LONGEST_QUESTION:
        raise Unusable(t("the explanation has more than {most} characters", most=LONGEST_QUESTION))
    translation = Translation(tag, question_text(text), explanation=explanation)
    if any(answers):
        return replace(translation, answers=checked_typed(text, answers).answers)
    if not any(choices):  # They may be numbers or names, which need no translation.
        return translation
    if _filled(choices) != _filled(_texts(own_choices) or question.choices):
        raise Unusable(t("it must translate every choice, or none"))
    return replace(translation, choices=checked(text, choices, (), kind="poll").choices)


def _texts(values: object) -> list[str]:
    if not isinstance(values := values or [], list) or not all(isinstance(one, str | bool | None) for one in values):
        raise Unusable(t("it holds something that is not text"))
    return ["" if one is None else clean_lines(str(one)) for one in values]


def _filled(choices: Sequence[str]) -> list[int]:
    return [place for place, choice in enumerate(choices) if clean(choice)]
