"""Tells a header in another language, or above flash cards, from a first question."""

import re
from collections.abc import Sequence

from ..engine.marking import folded
from .source import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(map(folded, text.split()))


_ASKED = _words(
    "q question term word front prompt vocabulary pregunta término palabra frage begriff wort vorderseite terme mot "
    "recto domanda termine pergunta questão termo vraag fråga spørsmål spørgsmål kysymys pytanie otázka kérdés soru "
    "întrebare вопрос термин слово питання ερώτηση سؤال السؤال שאלה 问题 問題 题目 질문 문제 प्रश्न pertanyaan"
)
_ANSWERED = _words(
    "answer ans key correct definition meaning back translation solution "
    "respuesta definición traducción antwort lösung bedeutung "
    "übersetzung rückseite réponse verso traduction risposta definizione resposta definição antwoord svar vastaus "
    "odpowiedź odpověď válasz cevap răspuns ответ определение перевод відповідь απάντηση جواب الجواب الإجابة תשובה "
    "答案 答え 정답 उत्तर jawaban"
)
_LANGUAGES = _words(
    "english spanish french german italian latin portuguese chinese japanese russian arabic dutch "
    "inglés español deutsch englisch französisch spanisch latein anglais français italiano"
)
_TITLE_WORDS = _ASKED | _ANSWERED | _LANGUAGES


def has_title_word(text: str) -> bool:
    return any(word.removesuffix("s") in _TITLE_WORDS or word in _TITLE_WORDS for word in _words(text))


def sides_in(cells: Sequence[str]) -> dict[int, Role]:
    """The question's column and the answer's, if the titles name exactly one of each."""
    words = [folded(re.sub(r"\(.*|:", "", cell[:40])) for cell in cells]
    asked, answered, languages = (
        [at for at, word in enumerate(words) if word in known or word.removesuffix("s") in known]
        for known in (_ASKED, _ANSWERED, _LANGUAGES)
    )
    if len(asked) == len(answered) == 1:
        return {asked[0]: "question", answered[0]: "correct"}
    return {languages[0]: "question", languages[1]: "correct"} if len(languages) == 2 == len(cells) else {}
