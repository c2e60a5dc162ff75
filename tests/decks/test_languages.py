"""A table is dealt what everyone at it can read, and each language's file of cards is checked."""

import pytest

from lanarcade.archive.writing import MatchBegan
from lanarcade.decks.dealer import Dealer
from lanarcade.decks.history import History
from lanarcade.decks.translations import CARDS
from lanarcade.engine import phrase_json
from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.phrase import Language
from lanarcade.games.forgery.model import ForgeryOptions
from lanarcade.games.forgery.rules import Forgery
from lanarcade.protocol.messages import Update
from lanarcade.protocol.requests import Create, Join, SetLanguage, Watch
from tests.decks.translated import PROMPTS, WORDS, lines
from tests.forging import UNHURRIED, forger_among, keep_up
from tests.support import begin, eventually
from tools import card_files

SPANISH = "# Land animals = Animales\n" + lines(WORDS[:20], "es ") + f"{WORDS[20]} = * churro\n{WORDS[21]} = -\n"
JAPANESE = lines(WORDS[5:40], "ja ")


def dealt(folder, *tags, seed=0):
    entrants = tuple(Entrant(language=tag or "en", bot=not tag) for tag in tags)
    return Dealer(folder, History()).deal(Forgery, ForgeryOptions(rounds=10), Setup(entrants, seed))


def words(folder, *tags):
    cards = [card for seed in range(8) for card in dealt(folder, *tags, seed=seed).cards]
    return {word for card in cards for word in (card.text, *card.alike)}


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (("es", "ja", "en"), WORDS[5:20]),
        (("es", "en-XA"), WORDS[:20]),
        (("es", "es", ""), [*WORDS[:20], "churro"]),
        (("es", "fr"), WORDS[:20]),
    ],
)
def test_words_and_their_decoys_are_those_that_the_table_can_read(tmp_path, write_cards, tags, expected):
    write_cards(es=SPANISH, ja=JAPANESE)
    assert words(tmp_path, *tags) == set(expected)


def test_with_too_few_in_common_the_game_goes_on(tmp_path, write_cards):
    write_cards(es=lines(WORDS[:3], "es "))
    assert all(len({card.text, *card.alike}) == 12 for card in dealt(tmp_path, "es", "fr").cards)
    assert "churro" not in words(tmp_path, "en")


def test_a_journal_keeps_the_languages_and_every_version(tmp_path, write_cards):
    write_cards(es=SPANISH, ja=JAPANESE)
    setup = dealt(tmp_path, "es", "en")
    again = phrase_json.decode(phrase_json.encode(MatchBegan({}, setup)), type=MatchBegan).setup
    assert again.languages == {"es", "en"}
    for tag in ("es", "ja"):
        assert Language(tag).encode(again.cards) == Language(tag).encode(setup.cards) != Language().encode(setup.cards)


def test_the_hosts_own_words_are_not_translated_and_have_no_twin(tmp_path, write_cards):
    write_cards(es=SPANISH)
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "Pets.txt").write_text("cat\nes dog\n")
    said = [Language("es").say(word) for word in words(tmp_path, "es")]
    assert said.count("es dog") == 1 and "cat" in said and "es cat" not in said


def test_the_skeleton_is_filled_in_and_checked_and_loses_no_line(tmp_path):
    card_files.update(tmp_path)
    path = tmp_path / CARDS
    assert "cards.txt: 'cat' has no translation." in card_files.faults(tmp_path)
    entries = path.read_text().splitlines()
    path.write_text(full := "".join(f"{one} x{n}\n" if one[-1:] == "=" else "" for n, one in enumerate(entries)))
    assert card_files.faults(tmp_path) == []
    path.write_text(f"cat = gato\ndog = Gato\ndodo = dodo\nstray\nhorse = {'x' * 31}\n{full}")
    for _ in range(2):
        faults = " ".join(card_files.faults(tmp_path))
        assert all(one in faults for one in ("'Gato' already", "no 'dodo'", "needs the English", "than 30", "twice"))
        card_files.update(tmp_path)
    path.write_text(lines(PROMPTS[:5], "es "))
    assert "cards.txt: Only 5 of the prompts mean the same as the English, and 280 must." in card_files.faults(tmp_path)


def test_each_connection_reads_its_own_words_and_no_length_tells_the_forger(write_cards, request):
    write_cards(es=SPANISH, ja=JAPANESE.replace("ja ", "日本語"), de=lines(WORDS, "de "))
    server = request.getfixturevalue("server")
    ann, *others = (server.player(f"P{seat}", language=tag) for seat, tag in enumerate(("en", "es", "ja")))
    ann.do(Create("forgery", {"seats": 3} | UNHURRIED))
    for other in others:
        other.do(Join(ann.table.table))
    tv = server.player("TV", language="de")
    tv.do(Watch(ann.table.table))
    players = begin([ann, *others])
    assert [one.view.category for one in players] == ["Land animals", "Animales", "Land animals"]
    cards, forger = [one.view.card for one in players], forger_among(players)
    assert len({len(card.encode()) for card in cards}) == 1
    others[0].do(SetLanguage("de"))
    assert others[0].sees(lambda view: view.category == "Land animals" and view).card.strip()[:3] in ("de ", "")
    eventually(lambda: keep_up(players, forger) or ann.match.outcome)
    word, words = ann.view.word, tv.sees(lambda view: view.words)
    expected = [word, f"es {word}", f"日本語{word}"]
    assert [card.strip() for card in cards] == [one * (seat != forger) for seat, one in enumerate(expected)]
    english = next(one.view.words for one in ann.received(Update) if one.view and one.view.words)
    assert words == tuple(f"de {one}" for one in english) and tv.sees(lambda view: view.word) == f"de {word}"
