"""One question in several languages: dealing, showing, marking and storing it."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from lanarcade import languages
from lanarcade.engine import phrase_json
from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.library import Question, Translation
from lanarcade.engine.marking import is_right
from lanarcade.engine.phrase import ENGLISH, Language
from lanarcade.engine.refusal import Refusal
from lanarcade.events import inputs
from lanarcade.events.party.terms import USUAL_OPTIONS
from lanarcade.events.quiz.event import Quiz
from lanarcade.games.trivia.model import Answer, TriviaOptions
from lanarcade.games.trivia.rules import Trivia
from lanarcade.protocol.requests import BeginParty, BeginQuiz, Create, Join
from lanarcade.quiz import editing, translated
from lanarcade.quiz.json_files import fault_in
from lanarcade.quiz.native import item_of, native, pack_bytes
from lanarcade.quiz.packs import built_in
from lanarcade.quiz.reading import read_bytes
from lanarcade.quiz.source import Hints, Source
from lanarcade.quiz.stock import NO_LOANS, Stock
from tests.languages.test_question_files import filled_in
from tests.lessons.classroom import post
from tests.quiz.samples import SPANISH, bilingual, every_kind
from tests.rules.test_trivia_extras import asked_in, say


def read(data):
    return read_bytes(data, Source(Hints())).questions


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Spanish has all that translators are offered, Japanese only the animals, and the French file is damaged."""
    folder = tmp_path_factory.mktemp("languages")
    animals = filled_in(folder / "es").read_text(encoding="utf-8").partition("[[questions]] # Arts")[0]
    for tag, text in (("ja", animals.replace("¡", "〜")), ("fr", "[[")):
        (folder / tag).mkdir()
        (folder / tag / translated.QUESTIONS).write_text(text, encoding="utf-8")
    return tuple((tag, folder / tag / translated.QUESTIONS) for tag in ("es", "fr", "ja"))


@pytest.fixture(scope="module")
def library(files):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(translated, "_files", lambda: files)
        return dict(Stock(built_in()).for_match(NO_LOANS))


def dealt(library, tags, seed=1, **options):
    options, setup = TriviaOptions(**options), Setup(tuple(Entrant(language=tag) for tag in tags), seed, 1, library)
    return options, Trivia.draw_from(setup, options, {})


def marks_in(library, tags, reader, **options):
    """The first letter of each question that such a table is asked."""
    asked = asked_in(Trivia(*dealt(library, tags, **options), 0))
    return [Language(reader).say(one.text)[0] for one in asked]


def test_a_table_is_asked_what_all_can_read_and_otherwise_plays_on_in_english(library):
    assert marks_in(library, ["en", "es"], "es", questions=30, estimates=True) == ["¡"] * 30
    assert marks_in(library, ["es", "ja"], "ja", questions=30) == ["〜"] * 30
    assert 0 < marks_in(library, ["en", "en"], "es", questions=30).count("¡") < 30
    readable = sum(len(one.translations) == 2 and not one.estimate for one in library["Animals"])
    short = marks_in(library, ["es", "ja"], "ja", questions=50)
    assert short == ["〜"] * readable
    for tags, pack in (["ja", "es"], "Arts"), (["fr", "en"], ""):
        assert [mark.isascii() for mark in marks_in(library, tags, tags[0], pack=pack)] == [True] * 5


def test_a_table_is_told_of_a_short_match_and_of_english_questions(library):
    assert Trivia(*dealt(library, ["en", "es"]), 0).notices == []
    short = Trivia(*dealt(library, ["es", "ja"], questions=50), 0)
    told = f"Questions that everyone here can read: {short.view(None).questions}."
    assert short.notices == [(0, told), (1, told)]
    game = Trivia(*dealt(library, ["en", "fr"]), 0)
    asked_in(game)
    assert game.notices == [(1, "Some of these questions are only in English.")]


def test_a_latecomer_to_a_party_can_read_every_question_from_the_next_one_on():
    options = TriviaOptions(questions=12, estimates=True)
    setup = Setup((Entrant(), Entrant()), 1, 1, Stock(built_in()).for_match(NO_LOANS), in_event=True)
    setup = Trivia.draw_from(setup, options, {})

    def readable_by(*late):
        game = Trivia(options, setup, 0)
        for tag in late:
            game.join(Entrant(language=tag), 0)
        asked = [one.text for one in asked_in(game)]
        assert len(set(asked)) == 12 and set(game.never_shown()) == set(setup.texts) - set(asked)
        return [Language("ja").say(text) != text for text in asked[1:]]

    assert not all(readable_by()) and readable_by("en") == readable_by()
    assert all(readable_by("ja"))


def test_every_built_in_pack_has_enough_for_a_party_that_reads_all_the_languages():
    for name, pack in Stock(built_in()).for_match(NO_LOANS).items():
        readable = [one for one in pack if one.is_simple and one.is_readable_in(set(languages.tags()))]
        assert len(readable) >= USUAL_OPTIONS["trivia"]["questions"], name


def test_a_hosts_own_question_passes_for_any_one_language():
    own = Question("¿Sí?", ("a", "b"), (0,))
    both = replace(own, translations=(Translation("en", "Yes?"),))
    assert own.is_readable_in({"es"}) and not own.is_readable_in({"es", "en"})
    assert both.is_readable_in({"es", "en-XA"}) and not both.is_readable_in({"es", "en", "ja"})


def test_choices_keep_their_places_and_a_stored_match_plays_the_same(library):
    for seed in range(5):
        options, setup = dealt(library, ["en", "es"], seed, questions=8, scoring="accuracy")
        runs = []
        for one in (setup, phrase_json.decode(phrase_json.encode(setup), type=Setup)):
            game = Trivia(options, one, 0)
            while not game.outcome:
                asked = game.view(1).question
                if asked.choices != ("True", "False"):
                    assert [Language("es").say(words) for words in asked.choices] == [f"¡{c}" for c in asked.choices]
                for seat in (0, 1):
                    game.play(seat, Answer(asked.number, seed % 2), game.timer.start)
                assert Language("es").say(game.view(1).reveal.explanation)[:1] in ("¡", "")
                if not game.outcome:
                    game.expire(game.deadline)
            assert game.scores[0] == game.scores[1]
            assert {Language("es").say(past.text)[0] for past in game.view(1).recap} == {"¡"}
            runs.append(phrase_json.encode(game.take_events()))
        assert runs[0] == runs[1]
        replayed = phrase_json.decode(runs[0])
        assert "¡".encode() in Language("es").encode(replayed) and "¡".encode() not in ENGLISH.encode(replayed)


def test_a_class_gets_the_built_in_questions_that_it_can_read_and_all_of_the_teachers_own(library):
    stock = inputs.Stock({}, {**library, "Own": read(pack_bytes("", bilingual()[:2] + every_kind()[2:]))}, {}, {})

    def asked(pack, here=(), **more):
        request = BeginQuiz(pack, **more)
        return Quiz.prepare(request, stock._replace(languages=frozenset(here)), Random(1)).terms.questions

    assert {bool(one.translations) for one in asked("Arts", ["en"])} == {True, False}
    assert (
        asked("Arts", ["es"]) == asked("Arts", language="es") == tuple(one for one in asked("Arts") if one.translations)
    )
    assert asked("Arts", ["ja"]) == asked("Arts")
    assert len(asked("Arts", ["es"], options={"questions": 50})) == 50
    assert len(asked("Own", ["en", "es"])) == 5


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("ガラス", ["ｶﾞﾗｽ", "ガラス。", "ガ ラ ス"], ["カラス", "ガラ", "がらす"]),
        ("東京", ["東京　"], ["京都", "東", "东京"]),
        ("ダ・ヴィンチ", ["ダヴィンチ", "ﾀﾞ･ｳﾞｨﾝﾁ"], ["ダ・ウィンチ"]),
        ("达·芬奇", ["达芬奇", "达•芬奇"], ["芬奇"]),
        ("Straße", ["STRASSE", "Ｓｔｒａｓｓｅ"], ["Strase"]),
        ("2,5", ["2.5", "２，５"], ["25"]),
    ],
)
def test_a_typed_answer_counts_in_any_of_the_questions_languages(key, right, wrong):
    question = Question(
        "?", (), (), kind="typed", answers=("Glass",), translations=(Translation("ja", "?", (), (key,)),)
    )
    assert [text for text in (*right, "glass", *wrong) if is_right(question, (), text)] == [*right, "glass"]


def test_a_number_may_be_written_as_anyone_at_the_table_writes_it():
    def scores(answer, text, *tags):
        pack = {"A": [Question("?", (), (), kind="number", answers=(answer,))]}
        game = Trivia(*dealt(pack, tags, scoring="accuracy"), 0)
        for seat in (0, 1):
            say(game, seat, text)
        return game.scores

    assert scores("1500", "1.500", "en", "de") == scores("1.5", "1.500", "en", "de") == [10, 10]
    assert scores("1500", "1.500", "en", "ja") == scores("1500", "1.50", "en", "de") == [0, 0]
    assert scores("-2.5", "ー２。５", "en", "ja") == scores("1500", "1\u202f500", "en", "fr") == [10, 10]


def test_translations_survive_every_way_of_writing_and_only_they_raise_the_version(tmp_path):
    questions = read(pack_bytes("T", bilingual()))
    assert [one.translations[0].text for one in questions] == [one["question"] for one in SPANISH]
    assert read(pack_bytes("T", list(map(item_of, questions)))) == read(native(questions).encode()) == questions
    receipt = {"file": "", "revision": ""}
    for items, version in (every_kind(), 1), (bilingual(), 2), (every_kind(), 1):
        receipt = editing.save_draft(tmp_path, editing.Draft(receipt["file"], receipt["revision"], "T", items))
        assert json.loads((tmp_path / receipt["file"]).read_bytes())["version"] == version
        assert editing.open_draft(tmp_path, receipt["file"])["questions"] == items
    (tmp_path / receipt["file"]).write_bytes(pack_bytes("T", []).replace(b'"version": 1', b'"version": 3'))
    with pytest.raises(Refusal, match="newer"):
        editing.open_draft(tmp_path, receipt["file"])


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ({"choices": ["Gato", "", ""]}, "every choice"),
        ({"choices": ["Gato", "Perro", ""]}, "every choice"),
        ({"choices": ["Gato", "", "Gato"]}, "twice"),
        ({"choices": "Gato"}, "not text"),
        ({"question": "", "explanation": "Porque sí"}, "no text"),
        ({"question": "x" * 2001}, "2000"),
        ({"language": "tlh"}, "does not have that language"),
        ({"language": None}, "does not have that language"),
        ({"language": "es-MX", "choices": ["Gato", "", "Perro"]}, ""),
    ],
)
def test_a_translation_that_is_not_whole_is_reported_and_its_question_is_still_asked(words, fault):
    translations = [{"language": "es", "question": "¿Cuál?"} | words]
    item = {"question": "Which?", "choices": ["Cat", "", "Dog"], "correct": 3, "translations": translations}
    [question] = read(pack_bytes("T", [item]))
    assert fault in fault_in(item) and bool(fault) == bool(fault_in(item))
    assert question.translations == (() if fault else (Translation("es", "¿Cuál?", ("Gato", "Perro")),))


def test_the_files_are_not_read_until_a_built_in_pack_is_looked_into(monkeypatch):
    readings, own = [], [Question("Which?", ("A", "B"), (0,))]
    monkeypatch.setattr(translated, "_files", lambda: readings.append("read") or ())
    library = Stock({**built_in(), "Own": own}).for_match(NO_LOANS)
    assert "Arts" in library and list(library) == [*built_in(), "Own"] and library["Own"] == own
    assert readings == []
    assert library["Arts"] is library["Arts"] and readings == ["read"]


def test_a_server_deals_from_the_files_and_copies_a_built_in_pack_in_the_hosts_language(server, files, monkeypatch):
    monkeypatch.setattr(translated, "_files", lambda: files)
    ann, bea = server.player(), server.player(language="ja")
    ann.do(Create("trivia", {"move_time": 3600}))
    bea.do(Join(ann.table.table))
    english, japanese = (one.until(lambda mirror: mirror.match and mirror.match.prompt) for one in (ann, bea))
    assert japanese.text == f"〜{english.text}"
    for tag, expected in ("en", set()), ("es", {"es"}):
        secret = server.server.config.host_secret
        _, copy = post(server.port, "open-pack", {"name": "Animals"}, secret, **{"Accept-Language": tag})
        assert {one["language"] for item in copy["questions"] for one in item.get("translations", ())} == expected


def test_a_party_asks_only_what_its_tv_can_show_too(server):
    pack = [Question(f"Number {number}?", ("A", "B"), (0,), subject="Arts") for number in range(100)]
    pack[0] = replace(pack[0], translations=(Translation("de", "Die Null?"),))
    server.server.restock(Stock({"Arts": pack}))
    ann, _, tv = server.player("Ann"), server.player("Bob"), server.host(language="de", sits_out=True)
    tv.do(BeginParty(("trivia",), {"trivia": {"questions": 1}}))
    assert ann.sees(lambda view: view.question.text) == "Number 0?"
